"""Light infantry going through the enemy. 173 has Efficiency 7."""

import pytest

from engine.advanced.targets import level
from engine.forecasts import forecast
from engine.notation import parse
from engine.series import events
from engine.series.state import Territory
from tests.positions import advanced

pytestmark = pytest.mark.rule("SR 16.1")

ALLIED = "allied"


def facing(**setting):
    return advanced(place={"173": "5117", "14IS": "5017"} | setting.pop("place", {}), **setting)


@pytest.mark.parametrize(("die", "at", "marker"), [(5, "4917", 0), (6, "5117", 1), (7, "5117", 2), (9, "5117", 2)])
def test_the_check_and_the_price_of_failing_it(die, at, marker):
    game = facing(place={"2/82": "uae"}).rolls(die)
    game.play(ALLIED, "infiltrate 173 to 4917")
    assert (game.where("173"), level(game, "173")) == (at, marker)
    assert "moved" in game.units["173"].marks


@pytest.mark.parametrize(
    ("start", "enemy", "to", "weather", "modifier"),
    [
        ("5117", "5017", "4917", "clear", 2),
        ("5117", "5017", "4917", "overcast", 1),
        ("5117", "5017", "4917", "storm", 1),
        ("2506", "2605", "2505", "clear", 2),
        ("2605", "2604", "2504", "clear", -2),
        ("2605", "2505", "2504", "overcast", -3),
    ],
)
def test_the_enemys_terrain_counts_and_not_the_destinations(start, enemy, to, weather, modifier):
    game = advanced(place={"173": start, "14IS": enemy}, weather=weather).rolls(3)
    game.play(ALLIED, f"infiltrate 173 to {to}")
    assert game.last(events.Tested).roll.total == 3 + modifier


def test_each_unit_of_a_stack_has_its_own_check():
    game = facing(place={"1/82": "5117"}).rolls(0, 9)
    game.play(ALLIED, "infiltrate 173 1/82 to 4917")
    assert (game.where("173"), game.where("1/82")) == ("4917", "5117")


@pytest.mark.parametrize(
    ("place", "order"),
    [
        ({"1/7": "5117"}, "1/7 to 4917"),
        ({"1/82": "5217"}, "1/82 to 4917"),
        ({"1/82": "4917"}, "173 to 4917"),
        ({}, "173 to 4817"),
        ({}, "173 to 4917 through 5016"),
        ({"173": "2806", "14IS": "2707"}, "173 to 2706"),
        ({"173": "2209", "14IS": "2208"}, "173 to 2207"),
        ({"173": "2207", "14IS": "2208"}, "173 to 2209"),
    ],
    ids=["not light", "not adjacent", "occupied", "too far", "no enemy", "needs clearing", "water in", "water out"],
)
def test_what_is_refused(place, order):
    assert facing(place=place).refuse(ALLIED, f"infiltrate {order}").rule == "SR 16.1"


def test_a_unit_must_begin_the_segment_there():
    game = facing(place={"173": "5217", "1/82": "uae"})
    game.play(ALLIED, "move 173 to 5117")
    assert "already moved" in str(game.refuse(ALLIED, "infiltrate 173 to 4917"))
    assert facing(marks={"173": ["half-move"]}).refuse(ALLIED, "infiltrate 173 to 4917").rule == "SR 16.1"


def test_a_second_marker_adds_to_the_first():
    game = facing(strikes={"173": 1}).rolls(5)
    game.play(ALLIED, "infiltrate 173 to 4917")
    assert level(game, "173") == 2


def test_the_odds():
    view = facing().view(ALLIED)
    (roll,) = forecast(view, parse(view, "infiltrate 173 to 4917"))
    assert [chance * 10 for chance in roll.chances.values()] == [6, 1, 3]


@pytest.mark.rule("SR 8.4.1.3")
def test_it_may_leave_a_clearing_marker_that_way_if_it_enters_no_enemy_zone():
    game = advanced(place={"173": "2706", "1/2": "2806"}).rolls(0)
    assert "2706" in game.get(Territory).clearing
    game.play(ALLIED, "infiltrate 173 to 2906")
    assert (game.where("173"), game.get(Territory).clearing) == ("2906", {})
    game = advanced(place={"173": "2706", "19Fajr": "2806"})
    assert game.refuse(ALLIED, "infiltrate 173 to 2906").rule == "SR 8.4.1.3"
