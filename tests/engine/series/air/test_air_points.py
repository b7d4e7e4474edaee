"""Air Points and air superiority. The chart is estimated, so most tests compare one roll with another."""

import pytest

from engine.players import plans
from engine.series.events import AirPointsSet, AirSuperioritySet, BattleFought
from tests.engine.situations import IRAN, fighting, moving
from tests.positions import position


def rolled(*dice, turn=2, **more):
    return position("persian-incursion", at="air-points", turn=turn, rolls=dice, **more)


def points(game):
    return game.track("air-points", "allied"), game.track("air-points", IRAN)


def level(allied, iranian):
    tracks = {("air-points", "allied"): allied, ("air-points", IRAN): iranian}
    return position("persian-incursion", at="air-superiority", turn=5, tracks=tracks).last(AirSuperioritySet)


def air(game):
    return [each.amount for each in game.last(BattleFought).odds.modifiers if each.rule == "SR 6.2.1"]


@pytest.mark.rule("SR 6.1", "SR 6.4")
def test_the_printed_example():
    game = rolled(4, 6, turn=1)
    game.run("air-superiority")
    assert points(game) == (7, 3)
    assert game.last(AirSuperioritySet) == AirSuperioritySet("allied", "advantage")


@pytest.mark.rule("SR 6.1")
def test_the_chart_has_a_row_for_each_face_and_columns_for_turns_one_to_six_seven_and_ten():
    chart = rolled().charts.air_points
    assert list(chart) == list(range(10))
    assert all(list(row[side]) == [1, 2, 3, 4, 5, 6, 7, 10] for row in chart.values() for side in ("allied", IRAN))
    for turn, column in ((6, 6), (9, 7), (16, 10)):
        assert points(rolled(3, 0, turn=turn)) == (chart[3]["allied"][column], chart[0][IRAN][column])


@pytest.mark.rule("SR 6.1")
def test_each_airbase_in_enemy_hands_adds_one_to_the_roll_and_an_airfield_nothing():
    game = rolled(4, 2, control=dict.fromkeys(("2706", "6017", "2310"), "allied"))
    assert [event.roll.total for event in game.events(AirPointsSet)] == [4, 4]
    assert points(game) == points(rolled(4, 4))


@pytest.mark.rule("SR 6.1", "SR 6.3", "SR 4.1.2", "SR 4.1.3", "GSR 13.1")
@pytest.mark.parametrize(("weather", "left"), [("clear", 13), ("overcast", 7), ("storm", 4)])
def test_losses_come_off_before_the_weather_which_spares_the_allies(weather, left):
    tracks = {("extra-air-points", IRAN): 12, ("lost-air-points", IRAN): 2}
    assert points(rolled(4, 6, turn=1, tracks=tracks, weather=weather)) == (7, left)


@pytest.mark.rule("SR 6.2")
def test_unused_points_are_not_carried_over():
    assert points(rolled(4, 6, turn=1, tracks={("air-points", "allied"): 5})) == (7, 3)


@pytest.mark.rule("SR 6.4")
@pytest.mark.parametrize(
    ("lead", "name"),
    [(3, "contested"), (4, "advantage"), (7, "advantage"), (8, "superiority"), (15, "superiority"), (16, "supremacy")],
)
def test_the_difference_gives_the_level(lead, name):
    assert level(lead + 1, 1).level == name


@pytest.mark.rule("SR 6.3")
def test_a_side_with_no_points_counts_as_having_one():
    assert level(4, 0).level == "contested"
    assert level(0, 5) == AirSuperioritySet(IRAN, "advantage")


@pytest.mark.rule("SR 6.2", "SR 6.2.1", "SR 6.6.1.1")
def test_four_points_attack_and_two_defend_less_those_turned_back():
    game = fighting({"173": "4102", "44QBH": "4103"}, tracks={("air-points", "allied"): 7, ("air-points", IRAN): 4})
    assert game.refuse("allied", "attack 4103 with 173 air 5").rule == "SR 6.2.1"
    game.play("allied", "attack 4103 with 173 air 4")
    assert game.refuse(IRAN, "defend air 3").rule == "SR 6.2.1"
    game.rolls(1, 9).play(IRAN, "defend air 2")
    assert air(game) == [-3, 2]
    assert points(game) == (3, 2)


@pytest.mark.rule("SR 6.2")
def test_no_more_can_be_spent_than_is_left():
    game = fighting({"173": "4102", "44QBH": "4103"}, tracks={("air-points", "allied"): 1})
    assert game.refuse("allied", "attack 4103 with 173 air 2").rule == "SR 6.2"


@pytest.mark.rule("SR 6.2.2")
def test_combat_support_and_strikes_cannot_be_escorted():
    tracks = {("air-points", "allied"): 7, ("air-points", IRAN): 4, ("strike-points", "allied"): 3}
    game = fighting({"173": "4102", "44QBH": "4103"}, tracks=tracks)
    assert game.refuse("allied", "attack 4103 with 173 air 2 escort 1").rule == "SR 6.2.2"
    game.play("allied", "attack 4103 with 173 air 2")
    assert game.refuse(IRAN, "defend air 1 escort 1").rule == "SR 6.2.2"
    game = position(at="strikes", tracks=tracks, patrol_boats={"persian-gulf": 2})
    assert game.refuse("allied", "strike gulf-boats with 3 escort 1").rule == "SR 6.2.2"


@pytest.mark.rule("SR 6.2.2")
def test_each_mission_of_an_order_pays_for_its_own_escorts_of_two_at_most():
    place = {"173": "uae", "1/82": "uae", "2/82": "qatar"}
    game = moving(place, boxes=("uae", "qatar"), tracks={("air-points", "allied"): 3}, rolls=[8] * 5)
    assert game.refuse("allied", "drop 173 on 4103 escort 3").rule == "SR 6.2.2"
    assert game.refuse("allied", "drop 173 1/82 2/82 on 4103 escort 2").rule == "SR 6.2"
    game.play("allied", "drop 173 1/82 2/82 on 4103 escort 1")
    assert game.track("air-points", "allied") == 1


@pytest.mark.rule("SR 6.3.2", "GSR 17.1.1")
@pytest.mark.parametrize(("scenario", "lost"), [("persian-incursion", 1), ("qeshm", 0)])
def test_an_asterisk_against_support_destroys_a_point_unless_the_scenario_fixes_them(scenario, lost):
    game = fighting({"173": "4102", "44QBH": "4103"}, scenario=scenario, tracks={("air-points", "allied"): 4})
    game.rolls(0).play("allied", "attack 4103 with 173 air 4")
    assert air(game) == [-3]
    assert game.track("lost-air-points", "allied") == lost


@pytest.mark.rule("SR 6.2.2")
@pytest.mark.parametrize(("points", "doubts"), [(2, [2]), (3, [])])
def test_a_plan_pays_for_the_escorts_of_each_mission(points, doubts):
    place = {"173": "uae", "1/82": "qatar", "2/82": "uae"}
    view = moving(place, boxes=("uae", "qatar"), tracks={("air-points", "allied"): points}).view("allied")
    plan = plans.extend(view, plans.Plan(), "drop 173 1/82 on 4103 escort 1; drop 2/82 on 4104 escort 1")
    assert list(plans.sketch(view, plan).doubts) == doubts
