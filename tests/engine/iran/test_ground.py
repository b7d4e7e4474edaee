"""The map's special places, rivers, weather and Iran's divided command."""

import pytest

from engine.series.events import Moved, WeatherSet
from engine.series.ground.retreat_paths import retreats
from engine.series.state import Conditions
from tests.engine.situations import IRAN, amounts, fighting, moving, odds, stack


def by_rule(found, rule):
    return [modifier.amount for modifier in found.modifiers if modifier.rule == rule]


@pytest.mark.rule("GSR 1.2.1")
@pytest.mark.parametrize(
    ("side", "ours", "theirs"),
    [("allied", "173 16UK 1/1AUS 2REP 1SA 1UAE 1QA", "44QBH"), (IRAN, "44QBH 11Gds 127/Abn", "173")],
)
def test_each_nation_answers_to_its_side(side, ours, theirs):
    for unit in ours.split():
        game = moving({unit: "2409", theirs: "2608"}, side=side)
        game.play(side, f"move {unit} to 2408")
        assert "not your unit" in game.refuse(side, f"move {theirs} to 2509").reason


@pytest.mark.rule("GSR 2.5")
@pytest.mark.parametrize(("weather", "to", "needs"), [("storm", "3105", "5 1/2"), ("clear", "3207", "4 1/2")])
def test_between_the_halves_of_bandar_abbas_is_half_a_point_in_any_weather(weather, to, needs):
    game = moving({"1/1IH": "2507"}, side=IRAN, weather=weather)
    assert f"needs {needs} " in game.refuse(IRAN, f"move 1/1IH to {to}").reason


@pytest.mark.rule("GSR 2.6")
@pytest.mark.parametrize(("start", "to"), [("2407", "2408"), ("2308", "2309"), ("2208", "2309")])
def test_qeshm_is_an_island(start, to):
    game = moving({"1/92": start}, side=IRAN)
    game.play(IRAN, f"move 1/92 to {to}")
    assert "2208 2209" in " ".join(game.last(Moved).path)


@pytest.mark.rule("GSR 2.6.1")
def test_the_crossing_carries_any_number_of_units_in_the_middle_of_their_moves():
    # The highway to 2208 costs 1/2, the flat at 2209 costs 1 and 1 for the crossing, and the road to 2310 costs 1.
    game = moving(stack("2308", "8Najaf 19Fajr") | {"14IH": "2207", "5Nasr": "2208"}, side=IRAN)
    assert game.refuse(IRAN, "move 8Najaf to 2410").rule == "GSR 2.6.1"
    game.play(IRAN, "move 8Najaf 19Fajr to 2310", "move 14IH to 2209", "move 5Nasr to 2410")
    assert [game.where(id) for id in ("19Fajr", "14IH", "5Nasr")] == ["2310", "2209", "2410"]


@pytest.mark.rule("GSR 2.6.1")
def test_the_crossing_is_open_in_elite_reaction_and_closed_in_a_storm():
    game = moving({"173": "2208"}, at="elite-movement")
    game.play("allied", "move 173 to 2209")
    assert game.where("173") == "2209"
    assert "closed" in moving({"173": "2208"}, weather="storm").refuse("allied", "move 173 to 2209").reason


@pytest.mark.rule("GSR 2.6.1")
def test_only_leg_and_marine_units_attack_across_at_half_strength():
    place = {**stack("2208", "1/92 19Fajr"), "1/7": "2209"}
    assert fighting(place, side=IRAN).refuse(IRAN, "attack 2209 with 1/92").rule == "GSR 2.6.1"
    assert odds(place, "attack 2209 with 19Fajr", side=IRAN).attack == 2
    # Motorized infantry is a leg type on the unit identification card.
    assert odds({"13Demi": "2209", "1/1IH": "2208"}, "attack 2208 with 13Demi").attack == 1
    # Each unit is halved and rounded up, as over a river.
    marines = {**stack("2209", "3-LAR 1/7 2/7 3/7"), "44QBH": "2208"}
    assert odds(marines, "attack 2208 with 3-LAR 1/7 2/7 3/7").attack == 4


@pytest.mark.rule("GSR 2.6.1")
@pytest.mark.parametrize(
    ("unit", "weather", "may"), [("25Cdo", "clear", True), ("44QBH", "clear", False), ("25Cdo", "storm", False)]
)
def test_only_light_infantry_retreats_across(unit, weather, may):
    ring = {"1/7": "2309", "2/7": "2310", "3/7": "2210", "1/4": "2110"}
    game = moving({**ring, unit: "2209"}, weather=weather).game
    assert bool(retreats(game, game.units[unit])) == may


@pytest.mark.rule("GSR 2.9")
@pytest.mark.parametrize(("season", "needs", "attack"), [("wet", "7", 2), ("dry", "6", 3)])
def test_rivers_run_only_in_the_wet_season(season, needs, attack):
    # 2 for rough 2406, 4 for the mountain at 2306, and 1 for the river between them.
    game = moving({"1/7": "2506"}, season=season)
    assert f"needs {needs} " in game.refuse("allied", "move 1/7 to 2306 via 2406").reason
    assert odds({"173": "2207", "44QBH": "2206"}, "attack 2206 with 173", season=season).attack == attack


@pytest.mark.rule("GSR 4.0")
@pytest.mark.parametrize(
    ("season", "roll", "weather"),
    [
        ("wet", 4, "clear"),
        ("wet", 5, "overcast"),
        ("wet", 6, "overcast"),
        ("wet", 7, "storm"),
        ("dry", 6, "clear"),
        ("dry", 8, "overcast"),
        ("dry", 9, "storm"),
    ],
)
def test_the_weather_table(position, season, roll, weather):
    game = position("persian-incursion", at="weather", turn=2, season=season, rolls=[roll])
    assert game.get(Conditions).weather == weather


@pytest.mark.rule("GSR 4.0")
def test_iran_chooses_the_season_and_the_opening_weather(opening):
    game = opening("persian-incursion")
    game.play(IRAN, "weather dry overcast")
    assert game.last(WeatherSet) == WeatherSet("overcast", "dry")


@pytest.mark.rule("GSR 3.1", "GSR 7.2")
@pytest.mark.parametrize(
    ("units", "rivalry"), [("44QBH 14IS", []), ("44QBH 25Cdo", [1]), ("1/1IH 3AH", [1]), ("44QBH 25Cdo 1/1IH", [2])]
)
def test_each_extra_branch_is_one(units, rivalry):
    found = odds({**stack("4102", units), "1/7": "4103"}, f"attack 4103 with {units}", side=IRAN)
    assert by_rule(found, "GSR 7.2") == rivalry


@pytest.mark.rule("GSR 7.3")
@pytest.mark.parametrize(
    ("units", "modifiers"),
    [("1/92 72Ind 37Ind", []), ("1/88 38Ind", []), ("1/88 72Ind", [1]), ("72Ind 38Ind", [1]), ("1/92 71Ind", [])],
)
def test_an_independent_brigade_is_no_extra_formation_in_its_corps(units, modifiers):
    found = odds({**stack("4102", units), "1ArmBn": "4103"}, f"attack 4103 with {units}", side=IRAN)
    assert [amount for amount in amounts(found.modifiers) if amount > 0] == modifiers
