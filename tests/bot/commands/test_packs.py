import io
import zipfile
from pathlib import Path

import pytest

import scenarios
from bot.adapters.table.console import Console
from bot.referee.finding import open_match
from engine.players.simple import passive_order
from scenarios import packs
from tests.scenarios.packs.packing import FORMAT_1, applied
from tests.standins import DiscordStandIn, SlackStandIn

STRONGER = "id;Attack\n173;9\n"
CHANGE = "units.csv, 173: attack 3 → 9"

pytestmark = pytest.mark.usefixtures("unrehearsed")


@pytest.fixture
def attached(tmp_path):
    def write(text=STRONGER, name="units.csv"):
        (tmp_path / name).write_text(text)
        return [str(tmp_path / name)]

    return write


async def attack_in(room, channel):
    (code,) = (await room.rows("SELECT game FROM channels WHERE id = ? AND present", channel))[0]
    return (await open_match(room.table.bot.referee._services, code)).components.counters["173"].full.attack


async def test_the_files_that_pack_gives_change_nothing_when_sent_back(room):
    files = (await room.do("ann", "pack")).files("@ann")
    assert {"units.csv", "hexes.csv"} <= set(zipfile.ZipFile(files[0]).namelist())
    answer = await room.do("ann", "pack", files=files)
    assert "no changes" in answer.text() and not answer.buttons()
    assert (await room.do("ann", "pack units")).files("@ann")[0].endswith("units.csv")
    assert "Did you mean apply?" in (await room.refuse("malformed", "ann", "pack aply")).text()


async def test_a_changed_attack_shows_in_the_odds_of_that_game_and_no_other(room, attached):
    async def odds(channel):
        await room.begin(channel=channel)
        match = await open_match(room.table.bot.referee._services, room.code)
        game = match.game
        while not (game.decisions[0].tag == "combat" and game.waiting == ("allied",)):
            if game.turn:
                game.change("173", at="2309")
            match.play(game.waiting[0], passive_order(game.view(game.waiting[0])))
        async with room.table.bot.database.writing() as db:
            await match.save(db, [], 0)
        return (await room.do("ann", "odds attack 2209 with 173", channel=channel)).text()

    offer = await room.do("ann", "pack", files=attached(), channel="ours")
    assert CHANGE in offer.text() and offer.readers == {"@ann"}
    await room.do("ann", offer.command("Apply"), channel="ours")
    assert "3 against" in await odds("theirs")
    assert "9 against" in await odds("ours")


async def test_a_channels_pack_is_for_its_next_game_alone(room, attached):
    await room.do("ann", "pack apply", files=attached())
    assert "a pack with 1 change" in (await room.do("bob", "new qeshm")).text("#table")
    assert CHANGE in (await room.do("cat", "pack changes")).text()
    await room.do("bob", "cancel")
    await room.do("bob", "new qeshm")
    assert await attack_in(room, "table") == 3


async def test_a_running_game_changes_when_every_side_agrees(room, attached):
    await room.begin()
    user, old_button = await room.hint()
    offer = await room.do("ann", "pack", files=attached())
    proposal = await room.do("ann", offer.command("Apply"))
    assert CHANGE in proposal.text("#table")
    await room.refuse("forbidden", "ann", proposal.command("Agree"))
    await room.refuse("forbidden", "cat", proposal.command("Agree"))
    assert CHANGE in (await room.do("bob", "pack changes")).text()
    assert await attack_in(room, "table") == 3
    agreed = await room.do("bob", proposal.command("Agree"))
    assert "has new data" in agreed.text("#table") and CHANGE in agreed.text("#table")
    assert await attack_in(room, "table") == 9
    await room.refuse("stale", user, old_button)
    await room.refuse("stale", "bob", proposal.command("Agree"))
    await room.do(*await room.hint())
    await room.do("bob", "pack reset")
    await room.do("ann", "agree")
    assert (await room.game()).components.digest == scenarios.load().digest


async def test_agreement_is_to_one_pack_and_can_be_withheld(room, attached):
    await room.begin()
    offer = await room.do("ann", "pack", files=attached())
    first = await room.do("ann", offer.command("Apply"))
    await room.do("ann", "pack apply", files=attached("id,attack\n173,20"))
    await room.refuse("stale", "ann", offer.command("Apply"))
    await room.refuse("stale", "bob", first.command("Agree"))
    await room.do("bob", "refuse")
    await room.refuse("illegal", "bob", "agree")
    await room.do("cat", "pack", files=attached())
    await room.refuse("forbidden", "cat", "pack apply")
    assert await attack_in(room, "table") == 3


async def test_a_lobby_asks_only_those_who_have_joined(room, attached):
    await room.do("ann", "new qeshm")
    await room.do("ann", "pack apply", files=attached())
    assert await attack_in(room, "table") == 9
    await room.do("bob", "join allied")
    await room.do("ann", "pack reset")
    assert await attack_in(room, "table") == 9
    await room.do("bob", "agree")
    assert await attack_in(room, "table") == 3


async def test_a_pack_that_does_not_fit_the_position_is_not_offered(room, attached):
    await room.begin()
    offer = await room.do("ann", "pack", files=attached("scenario,units,remove\nqeshm,44QBH,yes", "schedule.csv"))
    assert "removes 44 QBH" in offer.text() and not offer.buttons()
    await room.refuse("illegal", "ann", "pack apply")


async def test_a_pack_lapses_if_play_has_made_it_unfit(room, attached):
    await room.begin()
    await room.do("ann", "pack apply", files=attached("scenario,units,remove\nqeshm,173,yes", "schedule.csv"))
    await room.reach("placement", "allied")
    assert "can't take the pack now" in (await room.do("bob", "agree")).text("#table")
    assert (await room.game()).components.digest == scenarios.load().digest


async def test_a_bad_pack_is_refused_whole(room, attached):
    await room.begin()
    files = [*attached(), *attached("id,terrain\n803,jungle", "hexes.csv")]
    answer = await room.refuse("malformed", "ann", "pack apply", files=files)
    assert "hexes.csv, row 2, column terrain" in answer.text()
    await room.refuse("limit", "ann", "pack", files=attached("x" * 2**22))
    await room.refuse("illegal", "ann", "pack apply")


async def test_a_manager_keeps_a_default_through_a_later_release(room, attached, monkeypatch):
    await room.do("ann", "pack", files=attached())
    await room.refuse("forbidden", "ann", "pack default")
    offer = await room.do("meg", "pack", files=attached(), manager=True)
    await room.do("meg", offer.command("Keep"), manager=True)
    await room.do("bob", "new qeshm", channel="one")
    later = applied({"units.csv": "id,defense\n173,8"}).bundle
    monkeypatch.setattr(scenarios, "release", lambda: later)
    monkeypatch.setattr(scenarios.loader, "release", lambda: later)
    table = Path((await room.do("bob", "pack units", channel="two")).files("@bob")[0])
    assert packs.apply(later, packs.read_paths([table])).changes == (CHANGE,)
    await room.refuse("forbidden", "ann", "pack default clear")
    await room.do("meg", "pack default clear", manager=True)
    await room.do("bob", "new qeshm", channel="two")
    assert (await attack_in(room, "one"), await attack_in(room, "two")) == (9, 3)


async def test_a_person_at_the_table_attaches_a_folder_and_plays_its_scenario(room):
    console = Console(room.table, 80)
    for line in (f"attach '{FORMAT_1}'", "1", "scenarios; new raid; join allied; join non-allied; start"):
        shown = "".join(text for _, text in await console.answer(line))
    assert "Raid on Qeshm" in shown and "has started" in shown
    assert "there is no file" in "".join(text for _, text in await console.answer("attach nowhere.csv"))


@pytest.mark.parametrize("platform", [DiscordStandIn, SlackStandIn])
async def test_files_sent_by_direct_message_are_used_in_a_channel(room, platform):
    async with platform() as chat:
        room.table.bot.outbox.add(await chat.connect(room.table.bot.referee))
        await chat.type("ann", "pack")
        assert "units.csv" in zipfile.ZipFile(io.BytesIO(chat.private("ann").files[0].data)).namelist()
        assert CHANGE in (await chat.write("ann", "", chat.file_host.add("units.csv", STRONGER.encode()))).text
        await chat.press("ann", await chat.type("ann", "pack show"), "Apply to the next game")
        await chat.type("ann", "new qeshm")
        await room.table.bot.outbox.drain()
        assert "a pack with 1 change" in chat.channel().text
        assert await attack_in(room, chat.address().id) == 9


async def test_discord_takes_a_file_as_an_option(room):
    async with DiscordStandIn() as chat:
        await chat.connect(room.table.bot.referee)
        file = chat.file_host.add("pack.zip", packs.zipped({"units.csv": STRONGER.encode()}))
        answer = await chat.slash("ann", "pack", {"file": file})
        assert CHANGE in answer.text and answer.buttons == ("Apply to the next game",)


async def test_an_oversized_file_is_never_fetched(room):
    async with SlackStandIn() as chat:
        await chat.connect(room.table.bot.referee)
        answer = await chat.write("ann", "pack", chat.file_host.add("units.csv", b"x" * 2**22))
        assert "at most 2 MB" in answer.text and chat.file_host.fetched == []
