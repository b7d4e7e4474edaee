"""Iran as one theater of several."""

import shutil

import pytest

from engine.advanced.air.forces import planes
from engine.iran.state import DIEGO_GARCIA
from engine.iran.transport import air_transport
from engine.series.limits import LIMITS, Journey
from tests.bot.commands.campaign.playing import Theaters

_BEGUN = {}


@pytest.fixture
async def war(tmp_path, tmp_path_factory, outlines, no_faults):
    """Iran's Extended Buildup beside Korea and Poland, all on turn 1, at the Allies' first movement."""
    if not _BEGUN:
        async with Theaters(tmp_path_factory.mktemp("begun"), on_disk=True) as room:
            await room.open("iran", "korea", "poland", words="iran extended korea poland")
            await room.advance("iran")
            await room.idle(1)
        _BEGUN.update(path=room.path, codes=(room.campaign, room.code, room.theaters))
    shutil.copy(_BEGUN["path"], tmp_path / "games.db")
    async with Theaters(tmp_path, on_disk=True) as room:
        room.campaign, room.code, room.theaters = _BEGUN["codes"]
        yield room


@pytest.fixture
async def lobby(tmp_path, outlines, no_faults):
    async with Theaters(tmp_path) as room:
        await room.open("iran", "taiwan", "poland", turn=0, words="iran strategic taiwan poland")
        yield room


@pytest.mark.rule("SS4 2.4.1")
async def test_china_declines_so_iran_asks_russia_who_chooses_the_forces(lobby):
    asked = await lobby.do("iran-n", "campaign intervene china 3")
    declined = await lobby.do("taiwan-n", asked.command("Decline", "@taiwan-n"), channel=None)
    assert "has refused" in declined.text("@iran-n")
    agreed = await lobby.granted("iran-n", "intervene russia 3")
    assert agreed.readers == {"@iran-n", "@taiwan-n", "@poland-n"}
    assert "RU 3" not in (await lobby.do("iran-a", "campaign")).text()
    await lobby.refuse("illegal", "poland-n", "setup 108/7Gds in iran")
    await lobby.do("poland-n", "hold 11Gds Tu-160/1; setup 108/7Gds in iran")
    await lobby.advance("iran")
    game = await lobby.idle(0, "movement", "non-allied")
    await lobby.refuse("illegal", "iran-n", "umpire rollback set-up")
    assert game.track("victory-points", "allied") == 40
    assert {unit.id for unit in game.forces("non-allied") if unit.counter.nation == "RU"} == {"108/7Gds", "Mi-28"}
    assert ("Tu-160/1" in planes(game), "Tu-22/1" in planes(game)) == (False, True)


@pytest.mark.rule("SS4 2.4.1")
async def test_at_level_4_the_set_up_has_no_limit(lobby):
    await lobby.do("poland-n", "intervene RU 4 in iran; setup 108/7Gds 247/7Gds 56Gds in iran")
    assert await lobby.where("56Gds") == ("iran", 0)


@pytest.mark.rule("SS4 2.6.3", "SS4 2.4")
async def test_iran_does_not_get_what_another_theater_has_first(lobby):
    told = await lobby.do("poland-a", "add 173; add 4 F-22")
    assert "Iran will not get F-22/1 and F-22/2" in told.text("@iran-a")
    await lobby.advance("iran")
    game = await lobby.idle(2)
    assert ("173" in game.units, "F-22/1" in planes(game), "F-16/1" in planes(game)) == (False, False, True)


@pytest.mark.rule("SS4 2.4.2", "SS4 2.8")
async def test_a_new_level_is_paid_at_once_and_brings_its_forces_next_turn(war):
    before = (await war.game()).track("victory-points", "allied")
    await war.granted("iran-n", "intervene PRC 3")
    assert (await war.game()).track("victory-points", "allied") == before + 56
    game = await war.idle(2)
    assert (game.track("intervention", "PRC"), "127/Abn" in game.units) == (3, False)
    game = await war.idle(3, "special-operations")
    starting = [each for each in game.scenario.allocations if (each.track, each.owner) == ("cruise-missiles", "PRC")]
    assert {"127/Abn", "SAG-PRC"} <= game.units.keys() and "J-10/1" in planes(game)
    assert game.track("cruise-missiles", "PRC") == sum(each.amount for each in starting if 0 in each.turns) > 0


@pytest.mark.rule("SS4 2.6.1")
async def test_a_unit_leaves_iran_with_its_transport_and_no_rollback_brings_it_back(war):
    game = await war.game()
    *going, left = [unit.id for unit in game.at(DIEGO_GARCIA) if unit.counter.on_foot and unit.face.stacking == 1][:5]
    await war.do("iran-a", f"campaign transfer {' '.join(going)} to korea")
    game = await war.game()
    assert not game.units.keys() & set(going) and await war.where(going[0]) == ("korea", 4)
    assert (await war.opened()).war.fronts["korea"].turn == 1 and game.audit() == []
    assert "air transport left" in (await war.refuse("illegal", "iran-a", f"campaign transfer {left} to korea")).text()
    capacity = air_transport(game, "allied").most
    assert [each.most for each in LIMITS(game, Journey(game.units[left], "airlift", "oman"))] == [capacity - len(going)]
    await war.refuse("illegal", "iran-a", "undo")
    assert "transfer" in (await war.refuse("illegal", "iran-a", "umpire rollback turn 1")).text()
    assert f"From Iran to Korea, arriving on turn 4: {going[0]}" in (await war.do("iran-n", "log")).text()


@pytest.mark.rule("SS4 2.6.1", "SS4 2.6.2.1", "SS4 2.6.3.2", "SS4 2.3")
async def test_counters_and_points_arrive_in_iran_as_they_left(war):
    await war.do("poland-a", "add 1/2 US like 1/10; add 2/2 US leg; reduce 1/2; add 1 F-16")
    await war.do("korea-a", "add 1 CVN")
    assert "values" in (await war.refuse("illegal", "iran-a", "campaign transfer 2/2 to iran")).text()
    sof = (await war.game()).track("sof", "US")
    await war.do("iran-a", "campaign transfer 1/2 F-16/7 CVN5 to iran; campaign send 3 sof from korea to iran")
    assert (await war.game()).units["CVN5"].at == "indian-ocean"
    await war.restart()
    game = await war.idle(2, "special-operations")
    assert ("F-16/7" in planes(game), sum(plane.base == "CVN5" for plane in planes(game).values())) == (True, 4)
    assert game.track("sof", "US") >= sof + 3 and "1/2-US" not in game.units
    game = await war.idle(4, "special-operations")
    assert (game.units["1/2-US"].reduced, game.units["1/2-US"].side, game.audit()) == (True, "allied", [])
    assert await war.where("1/2-US") == ("iran", None)


@pytest.mark.rule("SS4 2.6.2", "SS4 2.6.2.1")
async def test_a_carrier_leaves_from_the_indian_ocean_with_its_wing_at_the_next_segment(war):
    await war.refuse("illegal", "iran-a", "campaign transfer CVN1 to korea")
    await war.do("iran-a", "sail CVN1 to indian-ocean")
    await war.granted("korea-a", "transfer CVN1 to korea")
    assert "CVN1" in (await war.game()).units
    await war.do("iran-a", "done")
    game = await war.idle(1)
    assert "CVN1" not in game.units and not any(plane.base == "CVN1" for plane in planes(game).values())
    assert [await war.where(id) for id in ("CVN1", "EA-18G/1")] == [("korea", None)] * 2
    await war.do("iran-a", "campaign transfer CVN1 to iran")
    assert sum(plane.base == "CVN1" for plane in planes(await war.game()).values()) == 4


@pytest.mark.rule("SS4 2.8")
async def test_missiles_come_off_irans_track(war):
    had = (await war.game()).track("cruise-missiles", "US")
    await war.refuse("illegal", "iran-a", f"campaign send {had + 1} cruise to korea")
    await war.do("iran-a", "campaign send 2 cruise to korea")
    assert (await war.game()).track("cruise-missiles", "US") == had - 2


async def test_a_transfer_that_cannot_be_saved_leaves_both_theaters_as_they_were(war, monkeypatch, caplog):
    async def fail(*_):
        raise OSError

    await war.do("korea-a", "status")
    before = await war.contents()
    monkeypatch.setattr("bot.games.match.Match.save", fail)
    assert (await war.say("iran-a", "campaign transfer B-52/1 to korea"))["error"] == "internal"
    assert await war.contents() == before
    caplog.clear()


async def test_a_player_of_one_side_cannot_take_a_seat_of_the_other_in_iran(lobby):
    await lobby.do("iran-n", "seat leave")
    await lobby.refuse("forbidden", "taiwan-a", "join non-allied", channel="iran")


async def test_a_manager_who_closes_iran_in_its_lobby_frees_the_other_channels(lobby):
    closed = await lobby.do("boss", "manage close confirm", channel="iran", manager=True)
    assert "campaign" in closed.text("#taiwan")
    await lobby.do("taiwan-a", "new qeshm")


async def test_a_teammate_sees_iran_as_their_side_does_and_the_end_of_iran_is_noted(war):
    assert (await war.do("korea-n", "map iran"))["messages"][0]["alt"][0].startswith("non-allied")
    assert (await war.do("eve", "map iran", channel="korea"))["messages"][0]["alt"][0].startswith("public")
    ended = await war.do("iran-n", "resign confirm")
    assert "The war in Iran is over: Allied victory" in ended.text("#korea")
    await war.do("iran-a", "campaign transfer CVN1 to korea")
    assert await war.where("CVN1") == ("korea", None)


@pytest.mark.rule("SS4 2.5.2")
async def test_iran_has_the_combined_replacement_rate_in_place_of_its_own(war):
    game = await war.idle(3, "special-operations")
    rates = game.components.charts.combined_replacements
    assert (rates[1]["US"], min(turn for turn in rates if turn > 1)) == (1, 3)
    # Extended Buildup's own schedule gives the US 3 from turn 4, and Iran 3 in every turn.
    game = await war.idle(5, "special-operations")
    assert game.track("replacements", "US") == 2 * rates[1]["US"] + 2 * rates[3]["US"]
    assert game.track("replacements", "IRI") == 4 * 3


@pytest.mark.rule("SS4 2.6.3.1", "SS4 4.13.2")
async def test_only_one_j_36_flies_in_the_whole_war(tmp_path, outlines, no_faults):
    async with Theaters(tmp_path) as room:
        await room.gather("iran", "taiwan", words="iran strategic taiwan")
        await room.do("iran-n", "option add ss4-4.13.2")
        await room.choose()
        await room.granted("iran-n", "intervene PRC 2")
        assert "pool has 1" in (await room.refuse("illegal", "taiwan-n", "add 1 J-36")).text()
