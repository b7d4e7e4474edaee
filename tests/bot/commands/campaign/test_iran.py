"""Iran as one theater of several."""

import shutil
from dataclasses import replace
from unittest.mock import patch

import pytest

from engine.advanced.air.forces import add_plane, change_planes, planes
from engine.advanced.air.orders import Receiving
from engine.advanced.air.state import Squadron
from engine.advanced.state import SOF_MARKERS, Nuclear
from engine.iran.state import DIEGO_GARCIA, Diplomacy
from engine.iran.transport import air_transport
from engine.notation import write
from engine.players.simple import passive_order
from engine.series.limits import LIMITS, Journey
from engine.series.state import MOVED, Conditions
from tests.bot.commands.campaign.playing import SUFFIXES, Theaters, last_order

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
    await war.arrange(lambda game: (game.change("CVN1", at="indian-ocean"), game.mark(["CVN1"], MOVED)))
    await war.granted("korea-a", "transfer CVN1 to korea")
    assert "CVN1" in (await war.game()).units
    await war.do("iran-a", "done")
    game = await war.idle(1)
    assert "CVN1" not in game.units and not any(plane.base == "CVN1" for plane in planes(game).values())
    assert [await war.where(id) for id in ("CVN1", "EA-18G/1")] == [("korea", None)] * 2
    await war.do("iran-a", "campaign transfer CVN1 to iran")
    assert sum(plane.base == "CVN1" for plane in planes(await war.game()).values()) == 4


@pytest.mark.rule("SS4 2.8", "SS4 2.3")
@pytest.mark.parametrize(("word", "track"), [("cruise", "cruise-missiles"), ("sof", "sof")])
async def test_missiles_and_markers_come_off_irans_track_in_the_reorganization_phase(war, word, track):
    had = (await war.game()).track(track, "US")
    await war.refuse("illegal", "iran-a", f"campaign send {had + 1} {word} to korea")
    assert "Reorganization Phase" in (await war.do("iran-a", f"campaign send 2 {word} to korea")).text()
    assert (await war.game()).track(track, "US") == had
    assert (await war.idle(1, "air-rebasing")).track(track, "US") == had - 2


async def test_a_transfer_that_cannot_be_saved_leaves_both_theaters_as_they_were(war, monkeypatch, caplog):
    async def fail(*_):
        raise OSError

    await war.idle(1, "air-rebasing")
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


@pytest.mark.rule("SS4 2.6.3.2", "SR 25.2")
async def test_air_units_rebase_out_of_iran_in_the_reorganization_phase(war):
    await war.do("iran-a", "campaign transfer F-15E/1 to korea")
    assert "F-15E/1" in planes(await war.game())
    assert "F-15E/1" not in planes(await war.idle(1, "air-rebasing"))
    assert "F-15E/1, by rebasing to the Flown Box (" in war.heard[-1].text("#korea")
    await war.arrange(lambda game: change_planes(game, ["F-15E/2"], box="flown"))
    assert "to the Abort Box" in (await war.do("iran-a", "campaign transfer F-15E/2 to korea")).text("#korea")


@pytest.mark.rule("SS4 2.6.3.2", "SR 25.2")
async def test_an_air_unit_rebases_into_irans_flown_box_at_a_base_of_its_owners_choice(war):
    await war.arrange(lambda game: game.put(Diplomacy(basing=("uae", "oman"))))
    await war.do("korea-a", "add 1 F-16")
    await war.do("iran-a", "campaign transfer F-16/7 to iran")
    (decision,) = (await war.idle(1, Receiving.tag)).decisions
    assert "F-16/7" in decision.aircraft
    await war.do("iran-a", "station F-16/7 at diego-garcia")
    plane = planes(await war.idle(2))["F-16/7"]
    assert (plane.base, plane.box) == (DIEGO_GARCIA, "flown")


@pytest.mark.rule("SS4 2.3", "SS4 2.6.3.2")
async def test_doctrine_does_not_play_past_the_transfers_and_nobody_is_asked(war):
    await war.do("iran-a", "campaign transfer F-15E/1 to korea; campaign send 1 sof to korea")
    await war.do("iran-n", "doctrine answer air-bases; answer repairs")
    await war.do("iran-a", "doctrine answer air-bases; answer repairs")
    while (game := await war.game()).turn == 1:
        side = game.waiting[0]
        assert game.decisions[0].tag != "air-rebasing"
        await war.do(f"iran-{SUFFIXES[side]}", write(passive_order(game.view(side))))
    korea = (await war.state()).fronts["korea"]
    assert (await war.where("F-15E/1"), [each.amount for each in korea.shipments]) == (("korea", 1), [1])


@pytest.mark.rule("SS4 2.3", "SR 20.4")
async def test_markers_from_another_theater_bring_their_own_counters(war):
    await war.arrange(lambda game: game.set_track(SOF_MARKERS, "US", 6))
    await war.do("iran-a", "campaign send 3 sof from korea to iran")
    assert (await war.idle(2, "listening")).track("sof", "US") == 9


@pytest.mark.rule("SS4 2.6.2.2")
async def test_a_ship_leaves_for_the_atlantic_from_anywhere_in_the_reorganization_phase(war):
    await war.do("iran-a", "campaign transfer CVN1 to poland")
    assert (await war.game()).units["CVN1"].at == "oman-sea"
    assert "CVN1" not in (await war.idle(1, "air-rebasing")).units
    assert await war.where("CVN1") == ("poland", 3)


@pytest.mark.rule("SS4 2.6.2.1")
async def test_a_ship_comes_through_the_indian_ocean_as_its_move(war):
    await war.do("korea-a", "add 2 SAG")
    await war.do("iran-a", "campaign transfer SAG2 to iran")
    await war.refuse("illegal", "iran-a", "sail SAG2 to oman-sea")
    await war.idle(1, "air-rebasing")
    await war.do("iran-a", "campaign transfer SAG3 to iran")
    assert await war.where("SAG3") == ("korea", None)


@pytest.mark.rule("SS4 2.6.1", "SR 4.1.3")
async def test_nothing_is_loaded_in_a_storm(war):
    await war.arrange(lambda game: game.put(replace(game.get(Conditions), weather="storm")))
    assert "storm" in (await war.do("iran-a", "campaign transfer 1/82 to korea")).text()
    assert await war.where("1/82") == ("iran", None)


@pytest.mark.rule("SS4 2.6.2", "GSR 16.9")
async def test_a_ship_takes_the_f_35b_that_is_based_on_it(war):
    def embark(game):
        game.change("AMPH1", at="indian-ocean")
        add_plane(game, "F-35B/1", Squadron("AMPH1"))

    await war.arrange(embark)
    await war.do("iran-a", "campaign transfer AMPH1 to korea")
    assert await war.where("F-35B/1") == ("korea", None)


@pytest.mark.rule("SS4 2.6.2", "SS4 2.6.3.1", "GSR 16.1.1")
async def test_a_carrier_takes_the_wing_that_it_really_has(tmp_path, outlines, no_faults):
    async with Theaters(tmp_path) as room:
        await room.gather("iran", "korea", words="iran extended korea")
        await room.do("iran-a", "option add gsr-16.1.1=1")
        await room.choose()
        await room.advance("korea")
        await room.advance("iran")
        wing = {plane.id for plane in planes(await room.idle(1)).values() if plane.base == "CVN1"}
        await room.arrange(lambda game: game.change("CVN1", at="indian-ocean"))
        await room.do("iran-a", "campaign transfer CVN1 to korea")
        assert {id for id, each in (await room.state()).forces.items() if each.theater == "korea"} == {"CVN1", *wing}
        assert any("F-35C" in id for id in wing)


@pytest.mark.rule("SS4 2.7", "SR 22.4")
@pytest.mark.parametrize("box", ["ready", "recovery"])
async def test_a_lent_bomber_goes_back_at_once_and_misses_a_turn_if_it_has_not_recovered(war, box):
    await war.do("korea-a", "add 1 B-52 turn 1")
    await war.do("iran-a", "campaign base B-52/4 national")
    await war.refuse("illegal", "iran-a", "campaign fly B-52/4")
    await war.idle(2)
    await war.do("iran-a", "campaign fly B-52/4")
    assert planes(await war.game())["B-52/4"].box == "ready"
    move = await last_order(war.table.bot.referee._services, war.code, 2, "air-rebasing")
    await war.arrange(lambda game: change_planes(game, ["B-52/4"], box=box))
    with patch("engine.advanced.air.bases.roll_at_most", return_value=False):
        await war.do(*move)
    assert await war.where("B-52/4") == ("", None)
    assert (await war.say("iran-a", "campaign fly B-52/4"))["ok"] == (box == "ready")


@pytest.mark.rule("SS4 2.4.2", "SS4 2.6.3.2", "GSR 14.3.9")
async def test_a_nation_that_has_withdrawn_from_iran_does_not_come_back(war):
    await war.granted("iran-n", "intervene RU 2")
    await war.do("poland-n", "add Su-57 RU air; like Su-57-RU/1 Su-30/1; transfer Su-57-RU/1 to iran")
    await war.arrange(lambda game: game.put(Nuclear(checked=True, withdrawing=("RU",))))
    await war.do("iran-n", "campaign")
    assert "withdrawn" in (await war.refuse("illegal", "iran-n", "campaign intervene RU 3")).text()
    game = await war.idle(2)
    assert (game.track("intervention", "RU"), await war.where("Su-57-RU/1")) == (0, ("iran", 1))


@pytest.mark.rule("SS4 2.11")
async def test_an_option_that_iran_has_is_not_paid_for_again(tmp_path, outlines, no_faults):
    async with Theaters(tmp_path) as room:
        await room.gather("iran", "taiwan", words="iran strategic taiwan")
        await room.do("iran-n", "option add ss4-4.13.2")
        assert "paid for" in (await room.refuse("illegal", "taiwan-n", "campaign option 4.13.2 everywhere")).text()


@pytest.mark.rule("SS4 2.8")
async def test_china_keeps_its_missile_reinforcements_if_iran_is_the_only_theater(tmp_path, outlines, no_faults):
    async with Theaters(tmp_path) as room:
        await room.open("iran", words="iran extended")
        await room.do("iran-n", "campaign intervene PRC 2")
        await room.advance("iran")
        had = (await room.idle(2)).track("cruise-missiles", "PRC")
        assert (await room.idle(3, "listening")).track("cruise-missiles", "PRC") > had
