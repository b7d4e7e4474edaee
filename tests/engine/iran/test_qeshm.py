"""Qeshm If You Can: its set-up, its schedule and its special rules."""

import pytest

from engine.core.state import ELIMINATED
from engine.iran.decisions import StagingChoice, Strikes
from engine.series.decisions import Placement
from engine.series.events import AirPointsSet, AirSuperioritySet, Placed, SeaControlRolled, WeatherSet
from engine.series.naval.mines import mines
from engine.series.state import Conditions, Seas
from tests.engine.situations import IRAN, fight, moving, stack
from tests.positions import opening

pytestmark = pytest.mark.rule("GSR 17.1.1")

MAINLAND = "AH-1/1 AH-1/2 14IS 33aM 2IS 19Fajr 1/92 2/92 72Ind"
ISLAND = "1/23 2/23 44QBH 8Najaf"
MARINES = "1/1IH 2/1IH 3/1IH"
OBJECTIVES = ("2209", "2210", "2309", "2310", "2408", "2410", "2608")


@pytest.fixture(scope="module")
def quiet_game():
    return opening().skip_until(lambda game: game.outcome)


def test_iran_sets_up_first():
    (decision,) = opening().decisions
    assert isinstance(decision, Placement)
    assert (decision.side, sorted(decision.units)) == (IRAN, sorted(f"{MAINLAND} {ISLAND} {MARINES}".split()))


@pytest.mark.parametrize(
    ("units", "good", "bad"),
    [
        (MARINES, ("2507", "2606"), ("2706",)),
        (MAINLAND, ("6017", "2706"), ("2310", "omz1", "lavan")),
        (ISLAND, ("1911", "2608"), ("2208",)),
    ],
)
def test_where_iran_may_set_up(units, good, bad):
    for unit in units.split():
        game = opening()
        assert {game.refuse(IRAN, f"place {unit} at {place}").rule for place in bad} == {"GSR 17.1.1"}
        game.play(IRAN, *(f"place {unit} at {place}" for place in good))
        assert game.where(unit) == good[-1]


@pytest.mark.parametrize("box", ["uae", "qatar", "oman", "saudi-arabia"])
def test_the_allies_set_up_in_the_box_of_their_choice(box):
    game = opening()
    game.play(IRAN, "auto")
    assert game.decisions == (StagingChoice("allied"),)
    game.play("allied", f"base {box}")
    assert {unit.id: unit.at for unit in game.forces("allied")} == {
        **stack(box, "173 1/82 2/82 3/82 AH-64/82"),
        **stack("oman-sea", "CVN1 CVN2 SAG1 AMPH1"),
        **stack("AMPH1", "1/7 2/7 3/7 1/4 3-LAR AH-1Z/1"),
    }
    assert game.audit() == []


def test_the_allocations():
    game = opening()
    assert [game.track("airmobile-points", nation) for nation in ("IRI", "US")] == [4, 4]
    assert [game.track("patrol-boats", gulf) for gulf in ("persian-gulf", "gulf-of-oman")] == [2, 0]
    assert (game.track("submarine-threat", IRAN), game.track("asw", "allied")) == (2, 2)
    assert (mines(game, "strait"), game.track("air-transport", "allied")) == ((1, 1), 2)


def test_by_the_errata_the_allies_hold_every_box_and_play_begins_with_strikes():
    game = opening()
    game.play(IRAN, "auto")
    game.play("allied", "base uae")
    assert (set(game.get(Seas).control.values()), game.events(SeaControlRolled)) == ({"allied"}, [])
    assert (game.decisions, game.track("strike-points", "allied")) == ((Strikes("allied"),), 7)


def test_the_reinforcement_schedule(quiet_game):
    arrived = {}
    for notice in quiet_game.notices:
        if isinstance(notice.event, Placed) and notice.turn:
            arrived.setdefault((notice.turn, notice.event.side), set()).update(notice.event.units)
    assert arrived == {
        (1, IRAN): {"18aG", "14IH"},
        (2, IRAN): {"25Cdo", "35Cdo", "37Ind"},
        (2, "allied"): {"1/101", "CVN3", "AMPH2", "1/3", "2/3", "3/3", "2/4", "AH-1Z/2"},
        (3, "allied"): {"2/101", "3/101", "AH-64/101", "CVN4", "AMPH3", "1/1", "2/1", "3/1", "3/4", "1-LAR"},
    }
    assert quiet_game.track("air-transport", "allied") == 4


@pytest.mark.parametrize(("turn", "points"), [(1, [0, 0]), (2, [3, 0]), (3, [3, 1]), (4, [0, 0])])
def test_replacement_points(position, turn, points):
    game = position(at="allocations", turn=turn)
    assert [game.track("replacements", nation) for nation in ("IRI", "US")] == points


def test_the_printed_air_points_and_superiority(quiet_game):
    assert [event.points for event in quiet_game.events(AirPointsSet)] == [8, 4, 10, 3, 12, 2, 14, 1]
    assert quiet_game.events(AirSuperioritySet) == [AirSuperioritySet("allied", "superiority")] * 4


def test_air_points_that_are_shot_down_come_back():
    game = fight(
        {"173": "4102", "44QBH": "4103"}, "attack 4103 with 173 air 1", 0, 8, tracks={("air-points", "allied"): 1}
    )
    game.run("air-points")
    assert (game.track("lost-air-points", "allied"), game.track("air-points", "allied")) == (0, 8)


@pytest.mark.parametrize(
    ("turn", "ours", "theirs", "holder"),
    [(1, 0, 9, "allied"), (2, 0, 9, "allied"), (3, 9, 0, ""), (4, 3, 2, "allied"), (4, 2, 3, IRAN), (4, 2, 2, "")],
)
def test_initiative(position, turn, ours, theirs, holder):
    tracks = {("turn-points", "allied"): ours, ("turn-points", IRAN): theirs}
    assert position(at="initiative", turn=turn, tracks=tracks).get(Conditions).initiative == holder


@pytest.mark.parametrize(
    ("turn", "roll", "weather"), [(1, 9, "clear"), (2, 4, "clear"), (3, 5, "overcast"), (4, 9, "overcast")]
)
def test_a_wet_season_with_no_storms(position, turn, roll, weather):
    told = position(at="weather", turn=turn, rolls=[roll]).last(WeatherSet)
    assert (told.weather, told.season) == (weather, "wet")


@pytest.mark.parametrize(
    "order", ["airlift 33aM to omz1", "fly 33aM to omz3", "fly AH-1/1 to omz3", "drop 33aM on siri"]
)
def test_the_off_map_zones_and_islands_are_out_of_play(order):
    assert moving(stack("2706", "33aM AH-1/1"), side=IRAN).refuse(IRAN, order).rule == "GSR 17.1.1"


def test_nothing_is_rebuilt_outside_the_play_area():
    game = moving({"44QBH": ELIMINATED}, at="replacements", side=IRAN, tracks={("replacements", "IRI"): 2})
    assert "omz" not in game.refuse(IRAN, "rebuild 44QBH at omz1").advice


@pytest.mark.parametrize("kept", [None, *OBJECTIVES])
def test_the_allies_need_every_town_airfield_and_facility_on_qeshm(position, kept):
    control = {place: "allied" for place in OBJECTIVES if place != kept}
    assert position(at="victory", turn=4, control=control).outcome.winner == (IRAN if kept else "allied")


def test_there_is_no_automatic_victory_and_the_game_lasts_four_turns(position, quiet_game):
    tracks = {("victory-points", "allied"): 999}
    assert position(at="victory", turn=3, control=dict.fromkeys(OBJECTIVES, "allied"), tracks=tracks).outcome is None
    assert position(at="victory", turn=4, tracks=tracks, rolls=[0]).outcome.winner == IRAN
    assert (quiet_game.turn, quiet_game.outcome.winner) == (4, IRAN)
