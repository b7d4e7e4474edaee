"""A campaign's picture, its backups, and forgetting one of its players."""

import io
import re

import pytest
from PIL import Image

from tests.bot.commands.campaign.playing import Theaters
from tests.bot.hosts import nextwar

pytestmark = pytest.mark.usefixtures("sketches", "no_faults")


async def test_the_picture_has_each_theaters_turn_and_score_and_what_is_in_transit(tmp_path):
    async with Theaters(tmp_path) as war:
        await war.open("korea", "poland", turn=0)
        await war.advance("korea")
        await war.do("korea-a", "score allied 12; add 1/82; transfer 1/82 to poland")
        (message,) = (await war.do("poland-n", "campaign share")).to("#poland")
    facts = "Korea: turn 1, Allied 12, non-Allied 0. Poland: setting up, Allied 0, non-Allied 0."
    assert message["alt"] == [f"Campaign {war.campaign}. {facts} Korea to Poland, turn 5: 1/82."]
    assert Image.open(io.BytesIO((tmp_path / message["files"][0]).read_bytes())).width == 1080


async def test_restoring_iran_restores_its_campaign_too(tmp_path, outlines):
    async with Theaters(tmp_path, on_disk=True) as war:
        await war.open("iran", "korea", turn=0)
        await war.advance("iran")
        assert await nextwar("backup", tmp_path / "copy.db", "--db", war.path) == 0
        await war.do("iran-a", "campaign redirect 3/101 to korea")
        seed = (await war.opened()).war.dice.seed
    assert await nextwar("restore", tmp_path / "copy.db", "--game", war.code, "--db", war.path) == 0
    async with war:
        assert "restored from a backup" in (await war.do("korea-a", "roll")).text("#korea")
        assert ((await war.force("3/101")).theater, (await war.opened()).war.dice.seed != seed) == ("iran", True)
        assert await war.rows("SELECT * FROM alarms WHERE game = ?", war.campaign) == []


async def test_a_campaign_that_moves_to_a_host_which_has_its_codes_stays_joined(tmp_path, outlines):
    async with Theaters(tmp_path / "old", on_disk=True) as war:
        await war.gather("iran", "korea")
    async with Theaters(tmp_path / "new", "another", on_disk=True) as other:
        await other.do("ann", "new qeshm")
        async with other.table.bot.database.writing() as db:
            await db.run("INSERT INTO games SELECT ?, 1, bundle, 'over', 0, details, '', '' FROM games", war.code)
    assert await nextwar("restore", war.path, "--game", war.campaign, "--db", other.path) == 0
    async with other:
        assert "Allied: iran-a" in (await other.do("korea-a", "status")).text()
        assert f"Campaign {war.campaign}" in (await other.do("iran-a", "campaign")).text()


async def test_a_player_is_forgotten_and_another_takes_the_seat(tmp_path, outlines):
    async with Theaters(tmp_path, on_disk=True) as war:
        await war.open("korea", "poland")
        await war.do("poland-a", "campaign leader FR me")
        await war.do("poland-a", "add 1/82; transfer 1/82 to korea")
        gone = await war.do("poland-a", "forget me confirm")
        assert not any(b"poland-a" in path.read_bytes() for path in tmp_path.glob("games.db*"))
        asked = await war.do("zoe", gone.command("Take over", "#poland"), channel="poland")
        await war.do("korea-a", asked.command("Approve"), channel=None)
        assert re.search("Allied: zoe.*FR zoe", (await war.do("zoe", "status", channel="poland")).text(), re.DOTALL)
        assert "no open requests" in (await war.do("korea-a", "requests")).text()
