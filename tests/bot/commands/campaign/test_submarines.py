"""The companion theaters' hidden submarine markers."""

import re
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import replace
from random import Random

import pytest

from engine.campaign.submarines import fleets
from engine.core.dice import Dice
from engine.options.submarines.pool import DUMMY, Boat
from tests.bot.commands.campaign.playing import SUFFIXES, Theaters, campaign_of
from tests.bot.twins import received


async def markers(war, nation=None, real=False):
    (ocean,) = (await war.state()).oceans.values()
    held = [each for each in ocean.markers if each.at != "cup" and nation in (None, each.nation)]
    return [each for each in held if not (real and each.dummy)]


async def counts(war):
    return Counter(each.nation for each in await markers(war, real=True))


async def place_all(war, theater):
    """Each in the first box that is open to it, and the US's spread out."""
    state, ocean = (await war.opened()).war, fleets.ocean_of(theater)
    for side, suffix in SUFFIXES.items():
        waiting, orders = [each for each in await markers(war) if (each.side, each.at) == (side, "arriving")], []
        for index, marker in enumerate(waiting):
            seas = fleets.open_to(state, ocean, marker, entering=True)
            orders.append(f"sub {marker.number} to {seas[index % len(seas)]}")
        await war.do(f"{theater}-{suffix}", "; ".join([*orders, "ready"]))


async def begin(war, *theaters, words="", how=""):
    await war.open(*theaters, turn=0, words=words)
    await war.do(f"{theaters[0]}-a", f"subs on {how}")


def always(monkeypatch, die):
    draw = Dice.draw
    monkeypatch.setattr(
        Dice, "draw", lambda self, stream, *more: die if stream == "public" else draw(self, stream, *more)
    )


@pytest.mark.rule("SS1 1.1.1", "SS1 1.5.1", "SS1 1.5.2", "SS1 1.5.3")
@pytest.mark.parametrize(
    ("scenario", "start", "turn", "later"),
    [
        ("strategic", (3, 1, 1), 2, (4, 1, 1)),
        ("tactical", (4, 2, 1), 3, (5, 3, 2)),
        ("extended", (4, 3, 2), 4, (5, 5, 2)),
    ],
)
async def test_the_markers_come_by_the_schedule_at_level_2(war, scenario, start, turn, later):
    await begin(war, "taiwan", words=f"taiwan {scenario}")
    assert (await counts(war)).keys() == {"PRC", "ROC"}
    await war.do("taiwan-a", "intervene US 2 free; intervene JP 2 free")
    for expected, turns in ((start, 0), (start, turn - 1), (later, 1)):
        for _ in range(turns):
            await place_all(war, "taiwan")
        found = await counts(war)
        assert (found["PRC"], found["US"], found["JP"]) == expected


@pytest.mark.rule("SS1 1.1.2", "SS1 1.1.5", "SS1 1.1.6")
async def test_each_nation_keeps_to_its_waters(war):
    await begin(war, "korea")
    (rok, *_), (first, second, *_) = await markers(war, "ROK"), await markers(war, "US")
    await war.refuse("illegal", "korea-a", f"sub {rok.number} to marianas")
    await war.do("korea-a", f"sub {rok.number} to sea of japan; sub {first.number} to ECS")
    await war.refuse("illegal", "korea-a", f"sub {second.number} to east china sea")
    await war.refuse("illegal", "korea-a", "ready")
    await war.do("korea-a", f"sub {first.number} to sea of japan")
    await place_all(war, "korea")
    await war.do("korea-n", "intervene RU 1 free")
    russian = (await markers(war, "RU", real=True))[0].number
    assert "SS1 1.1.5" in (await war.refuse("illegal", "korea-n", f"sub {russian} to marianas")).text()
    await war.do("korea-n", f"sub {russian} northern approaches")
    await war.refuse("illegal", "korea-n", f"sub {russian} sea of japan")


@pytest.mark.rule("SS1 1.6", "SS1 1.6.1")
async def test_in_vietnam_britain_and_france_have_one_marker_each_at_level_2(war):
    await begin(war, "vietnam")
    await war.do("vietnam-a", "intervene UK 2 free; intervene FR 1 free")
    found = await counts(war)
    assert (found["UK"], found["FR"], found["VN"] > 0) == (1, 0, True)


@pytest.mark.rule("SS1 3.1", "SS1 3.2", "SS1 3.3", "SS1 3.4", "SS1 3.5", "SS1 3.6")
async def test_polands_markers_come_with_their_ships_and_their_nations(war):
    await begin(war, "poland")
    assert await counts(war) == {"US": 1, "PL": 1, "RU": 4}
    assert sorted(each.boat.nuclear for each in await markers(war, "RU", real=True)) == [False] * 3 + [True]
    await war.do(
        "poland-a", "add CVN1 SAG1 AMPH1 CVN-FR; add AMPH-UK turn 1; intervene DE 1 free; intervene sweden 1 free"
    )
    assert await counts(war) == {"US": 3, "PL": 1, "RU": 4, "FR": 1, "DE": 1, "SW": 1}
    baltic = {"Bornholm Basin", "Southern Baltic", "Northern Baltic"}
    entries = {"PL": {"Southern Baltic"}, "DE": {"North Sea", "Bornholm Basin"}, "SW": baltic - {"Bornholm Basin"}}
    for marker in await markers(war, real=True):
        offered = (await war.do(f"poland-{SUFFIXES[marker.side]}", f"sub {marker.number}")).buttons()
        usual = {"North Sea"} if marker.boat.nuclear else baltic
        assert {each["label"].removeprefix("To ") for each in offered} == entries.get(marker.nation, usual)
    await place_all(war, "poland")
    assert (await counts(war))["UK"] > 0


@pytest.mark.rule("SS1 3.7", "SS1 1.3.1", "SS1 1.3.2", "SS1 2.1")
async def test_a_nuclear_boat_in_the_baltic_is_hunted_at_plus_2_and_sunk_for_3_points(war, monkeypatch):
    await begin(war, "poland", how="combined")
    await place_all(war, "poland")
    boat = next(each for each in await markers(war, "RU") if each.boat.nuclear)
    await war.do("poland-a", "sub hunters southern baltic sag 1 cvn 1; set threat 4")
    always(monkeypatch, 7)
    text = (await war.do("poland-n", f"sub {boat.number} to southern baltic; sub {boat.number} attack")).text("#poland")
    assert f"naval strike value of {boat.boat.survivability // 2}" in text
    assert "SAGs and CVs +1, enemy CVNs +2, enemy submarine marker +2, nuclear, in the Baltic +2 = 14" in text
    assert "returns on turn 4. 3 VP Allied" in text and "Submarine Threat of Poland is now 3" in text


@pytest.mark.rule("SS1 1.2.1", "SS1 1.2.3", "SS1 1.2.4", "SS1 1.3.2.1", "SS1 1.4")
async def test_a_marker_that_is_hit_goes_to_port_and_is_mended(war, monkeypatch):
    await begin(war, "taiwan")
    await place_all(war, "taiwan")
    chinese = await markers(war, "PRC")
    dummy, boat = next(each for each in chinese if each.dummy), next(each for each in chinese if not each.dummy)
    await war.refuse("illegal", "taiwan-n", f"sub {dummy.number} reveal")
    await war.do("taiwan-n", f"sub {dummy.number} picket; sub {boat.number} to northern approaches")
    await war.refuse("illegal", "taiwan-n", f"sub {boat.number} home")
    always(monkeypatch, boat.boat.survivability - 2)
    hit = await war.do("taiwan-n", f"sub {boat.number} reveal")
    assert "these waters +2" in hit.text() and "Strike 1" in hit.text()
    await war.refuse("illegal", "taiwan-n", f"sub {boat.number} cruise")
    await war.do("taiwan-n", hit.command("Send sub"))
    await war.advance("taiwan")
    assert [(each.at, each.strikes) for each in await markers(war) if each.at == "port"] == [("port", 0)]


async def swap_faces(war, side, rng):
    """Another deal of the same markers, each of which is still where it was."""
    services = war.table.bot.referee._services
    opened = await campaign_of(services, war.campaign)
    ocean = opened.record.state.oceans["pacific"]
    for nation in {each.nation for each in ocean.markers if each.side == side}:
        own = [each for each in ocean.markers if each.nation == nation and each.at != "cup"]
        faces = [DUMMY, Boat("Other", 3), *(each.boat for each in own[2:])]
        rng.shuffle(faces)
        dealt = dict(zip(own, faces, strict=True))
        ocean.markers = tuple(replace(each, boat=dealt.get(each, each.boat)) for each in ocean.markers)
    opened.note_position()
    async with services.database.writing() as db:
        await opened.match.save(db, (), 0)


@pytest.mark.parametrize(("keeper", "seed"), [("allied", 1), ("non-allied", 2)])
async def test_which_markers_are_real_shows_in_nothing(tmp_path, outlines, no_faults, keeper, seed):
    """The same public moves in two campaigns, whose markers have other faces and other numbers."""
    rng, (rival,) = Random(seed), SUFFIXES.keys() - {keeper}
    user = f"taiwan-{SUFFIXES[keeper]}"
    async with AsyncExitStack() as stack:
        twins = [await stack.enter_async_context(Theaters(tmp_path / name)) for name in "ab"]
        for war in twins:
            await begin(war, "taiwan")
            await war.do("taiwan-a", "intervene US 2 free")
            await place_all(war, "taiwan")
        await swap_faces(twins[1], keeper, rng)
        assert await markers(twins[0]) != await markers(twins[1])

        async def alike(name, *texts, **fields):
            a, b = [await war.say(name, text, **fields) for war, text in zip(twins, texts * 2, strict=False)]
            assert (received([a], user), a["error"]) == (received([b], user), b["error"]), texts
            return a

        for turn in (1, 2):
            own = [each for each in await markers(twins[0]) if each.side == keeper and each.nation != "ROC"]
            for marker in rng.sample([each for each in own if each.in_play], 3):
                what = rng.choice(["picket", *(sea for sea in fleets.WATERS["pacific"] if sea != marker.at)])
                assert (await alike(user, f"sub {marker.number} {what}"))["ok"]
            for prier in (f"taiwan-{SUFFIXES[rival]}", "eve") * (turn == 2):
                for text in (
                    "subs",
                    "status",
                    "log",
                    "team",
                    "map",
                    "share",
                    "sub 1",
                    "sub 9 reveal",
                    "games",
                    "export",
                ):
                    await alike(prier, text, channel="taiwan")
                await alike(prier, "campaign sub ", channel="taiwan", complete=True)
            await alike("taiwan-a", "ready")
            told = await alike("taiwan-n", "ready")
        assert re.search("Taiwan, turn 3", told.text())


@pytest.mark.rule("SS1 2.1", "SS1 2.3")
async def test_a_ship_that_arrives_raises_its_level_and_each_turn_gives_the_difference(war):
    await begin(war, "poland", how="combined")
    await place_all(war, "poland")
    await war.do("poland-n", "set asw 1; set threat 3; add 1 RU SAG turn 1")
    told = (await war.advance("poland")).text("#poland")
    assert "Submarine Threat of Poland is now 4" in told
    lead = (gauges := (await war.state()).fronts["poland"].gauges)["submarine-threat"] - gauges["asw"]
    assert f"{lead} in the non-Allied side's favor (SS1 2.3)" in told
    assert "port that is fully repaired (SS1 2.1)" in told


@pytest.mark.rule("SS1 1.2.2")
async def test_a_marker_attacks_after_each_of_a_turns_five_combat_segments(war, monkeypatch):
    await begin(war, "taiwan")
    await place_all(war, "taiwan")
    boat = next(each for each in await markers(war, "PRC") if not each.dummy and each.boat.survivability >= 5)
    always(monkeypatch, 0)
    for _ in range(5):
        await war.do("taiwan-n", f"sub {boat.number} attack")
    await war.refuse("illegal", "taiwan-n", f"sub {boat.number} attack")
