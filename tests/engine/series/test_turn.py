"""The sequence of play, initiative, weather and reinforcements."""

from itertools import pairwise

import pytest

from engine.core.events import PhaseBegan
from engine.series.air.helicopters import missions_left
from engine.series.events import AirPointsSet, Placed, SegmentBegan, WeatherSet
from engine.series.sequence import Phase, first_side
from engine.series.state import Conditions
from tests.engine.situations import IRAN, moving
from tests.positions import next_turn

BASIC = [(side, activity, "basic") for side in ("allied", IRAN) for activity in ("movement", "combat")]


def a_turn(turn, **more):
    game = next_turn(moving({}, at=None, turn=turn - 1, **more))
    game.skip_until(lambda game: game.turn > turn or game.outcome)
    return [notice.event for notice in game.notices if notice.turn == turn]


def segments(events):
    return [(event.side, event.activity, event.kind) for event in events if isinstance(event, SegmentBegan)]


@pytest.mark.rule("SR 3.0")
def test_a_turn_with_the_initiative():
    events = a_turn(1)
    assert [event.phase for event in events if isinstance(event, PhaseBegan)] == [
        "Weather",
        "Initiative",
        "Air and naval",
        "Initiative movement and combat",
        "Basic movement and combat",
        "Reorganization",
        "Reinforcement and replacement",
        "Victory determination",
    ]
    assert segments(events) == [
        ("allied", "movement", "initiative"),
        ("allied", "combat", "initiative"),
        (IRAN, "movement", "elite"),
        ("allied", "movement", "exploitation"),
        ("allied", "combat", "exploitation"),
        (IRAN, "movement", "reaction"),
        (IRAN, "combat", "reaction"),
        *BASIC,
    ]


@pytest.mark.rule("SR 3.0", "SR 5.0")
@pytest.mark.parametrize(("last", "order"), [("allied", BASIC), (IRAN, BASIC[2:] + BASIC[:2])])
def test_a_contested_turn_has_only_the_basic_phase_and_the_last_to_hold_the_initiative_goes_first(last, order):
    assert segments(a_turn(3, initiative=last)) == order


@pytest.mark.rule("SR 5.0")
def test_the_first_player_stays_first_through_several_contested_turns(position):
    game = position("persian-incursion", turn=9, at=("initiative", "initiative"), initiative=IRAN)
    assert (game.get(Conditions).initiative, first_side(game)) == ("", IRAN)


@pytest.mark.rule("SR 5.0")
def test_the_side_with_the_initiative_goes_first():
    found = segments(a_turn(4, tracks={("turn-points", IRAN): 1}))
    assert (found[0], found[-4:]) == ((IRAN, "movement", "initiative"), BASIC[2:] + BASIC[:2])


@pytest.mark.rule("SR 3.0")
@pytest.mark.parametrize(
    "order",
    [
        "weather initiative detect-missiles air-points allocate-strike-points air-superiority strikes sea-control"
        " clear-mines initiative-movement",
        "basic-combat recover clearing hex-control arrivals replacements petroleum victory",
    ],
)
def test_the_steps_come_in_the_order_of_the_card(opening, order):
    steps = [row.step for row in opening().scenario.sequence]
    assert all(steps.index(a) < steps.index(b) for a, b in pairwise(order.split()))


@pytest.mark.rule("SR 3.0", "GSR 17.1.1", "GSR 17.1.2")
@pytest.mark.parametrize("scenario", ["qeshm", "any-old-port"])
def test_the_short_scenarios_begin_with_the_strikes(opening, scenario):
    game = opening(scenario).skip_until(lambda game: game.turn == 1)
    assert game.decisions[0].tag == "strikes"
    assert game.ledger.draws.get("public", 0) == 0


@pytest.mark.rule("SR 3.0", "SR 10.0", "SR 11.0")
@pytest.mark.parametrize(("first", "second"), [("allied", IRAN), (IRAN, "allied")])
def test_the_second_player_reinforces_first_and_the_first_player_replaces_first(position, first, second):
    points = {("replacements", "US"): 3, ("replacements", "IRI"): 3}
    place = {"173": "uae", "44QBH": "2410"}
    game = position(place=place, reduced=place, tracks=points, turn=2, at=None, initiative=first)
    game.act(lambda: game.push(Phase("Reinforcement and replacement")))
    asked = []
    while game.decisions:
        asked.append((game.decisions[0].side, game.decisions[0].tag))
        game.play(asked[-1][0], "auto" if asked[-1][1] == "placement" else "done")
    assert asked == [(second, "placement"), (first, "placement"), (first, "replacements"), (second, "replacements")]


@pytest.mark.rule("SR 10.0")
def test_a_reinforcement_arrives_at_the_end_of_the_turn_that_lists_it(opening):
    game = opening().skip_until(lambda game: game.turn == 2 and game.phase == "Basic movement and combat")
    assert "1/101" not in game.units
    game.skip_until(lambda game: game.turn == 3)
    placed = (notice for notice in game.notices if isinstance(notice.event, Placed))
    assert [notice.turn for notice in placed if "1/101" in notice.event.units] == [2]


@pytest.mark.rule("SR 5.1")
@pytest.mark.parametrize(("turn", "holder"), [(1, "allied"), (2, "allied"), (3, ""), (4, IRAN)])
def test_the_scenario_settles_the_early_turns_whatever_was_scored(position, turn, holder):
    game = position(turn=turn, at="initiative", tracks={("turn-points", IRAN): 30})
    assert game.get(Conditions).initiative == holder


def initiative_after(position, before, allied, iranian):
    points = {("turn-points", "allied"): allied, ("turn-points", IRAN): iranian}
    game = position("persian-incursion", turn=9, at="initiative", initiative=before, tracks=points)
    assert (game.track("turn-points", "allied"), game.track("turn-points", IRAN)) == (0, 0)
    return game.get(Conditions).initiative


@pytest.mark.rule("SR 5.1.1", "GSR 17.1.3")
@pytest.mark.parametrize(
    ("allied", "iranian", "after"),
    [(12, 11, "allied"), (11, 0, ""), (40, 12, ""), (0, 12, IRAN)],
    ids=["just enough", "neither", "both", "straight across"],
)
def test_after_an_initiative_turn_it_goes_to_the_only_side_with_12_points(position, allied, iranian, after):
    assert initiative_after(position, "allied", allied, iranian) == after


@pytest.mark.rule("SR 5.1.2")
@pytest.mark.parametrize(("allied", "iranian", "after"), [(1, 0, "allied"), (20, 21, IRAN), (15, 15, ""), (0, 0, "")])
def test_after_a_contested_turn_it_goes_to_the_higher_score(position, allied, iranian, after):
    assert initiative_after(position, "", allied, iranian) == after


@pytest.mark.rule("SR 4.0")
def test_the_weather_is_rolled_from_the_second_turn(position):
    first = position("persian-incursion", at="weather", weather="overcast").last(WeatherSet)
    assert (first.weather, first.roll) == ("overcast", None)
    second = position("persian-incursion", turn=2, at="weather", weather="overcast", rolls=[0]).last(WeatherSet)
    assert (second.weather, second.roll.value) == ("clear", 0)


@pytest.mark.rule("SR 4.1.1", "SR 4.1.2", "SR 4.1.3")
@pytest.mark.parametrize(("weather", "missions"), [("clear", 2), ("overcast", 1), ("storm", 0)])
def test_helicopter_missions_by_weather(weather, missions):
    game = moving({"AH-1/1": "2706"}, at=None, weather=weather)
    assert missions_left(game.game, game.units["AH-1/1"]) == missions


@pytest.mark.rule("SR 4.1.3")
@pytest.mark.parametrize("order", ["drop 173 on 2409", "fly 173 to 2409", "assault 2410 with 1/7"])
def test_what_a_storm_forbids(order):
    game = moving({"173": "uae", "AMPH1": "2411", "1/7": "AMPH1"}, weather="storm")
    assert game.refuse("allied", order).rule == "SR 4.1.3"


@pytest.mark.rule("SR 4.1.3")
def test_a_storm_slows_the_roads():
    game = moving({"173": "2208"}, weather="storm")
    # Four highway hexes at 1 each, and the half point within Bandar Abbas.
    assert "needs 4 1/2" in game.refuse("allied", "move 173 to 2706").reason


@pytest.mark.rule("SR 3.0")
@pytest.mark.parametrize(("first", "second"), [("allied", IRAN), (IRAN, "allied")])
def test_the_first_player_rolls_for_air_points_first(position, first, second):
    game = position("persian-incursion", at="air-points", initiative=first)
    assert [event.side for event in game.events(AirPointsSet)] == [first, second]
