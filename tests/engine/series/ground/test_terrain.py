"""The terrain chart cell by cell, with rivers, roads and what is prohibited."""

import pytest

from engine.series.ground.costs import unbridged_water
from engine.series.ground.retreat_paths import retreats
from engine.series.territory import needs_clearing
from tests.engine.series.ground.fields import cost, painted
from tests.engine.situations import IRAN, fighting, moving, odds

# The card's columns: leg, light infantry, motorized and mechanized, each in other weather and in a storm.
COLUMNS = [(unit, weather) for unit in ("3/25", "173", "3-LAR", "1ArmBn") for weather in ("clear", "storm")]


def row(terrain, hexside="", columns=COLUMNS, start="flat"):
    """Return the cost from 4102 to 4103 in each column. Sea on both sides leaves no way round."""
    data = painted({"4102": start, "4103": terrain, "4002": "sea", "4202": "sea"}, {"4102 4103": hexside})
    setting = {"components": data, "season": "wet", "control": {"4102": "allied"}}
    games = ((unit, moving({unit: "4102"}, weather=sky, **setting)) for unit, sky in columns)
    return " ".join(str(cost(game, unit, "4103") or "P") for unit, game in games)


@pytest.mark.rule("SR 8.3", "SR 8.3.3", "SR 8.5.1")
@pytest.mark.parametrize(
    ("terrain", "printed"),
    [
        ("flat", "1 1 1 1 1 2 1 2"),
        ("rough", "2 3 2 2 3 5 3 4"),
        ("highland", "3 4 2 3 4 6 6 8"),
        ("marsh", "3 P 2 4 6 P 8 P"),
        ("mountain", "4 4 3 4 P P P P"),
        ("urban", "1 1 1 1 1 1 1 1"),
        ("sea", "P P P P P P P P"),
    ],
)
def test_the_cost_of_each_terrain(terrain, printed):
    assert row(terrain) == printed


@pytest.mark.rule("SR 8.3")
@pytest.mark.parametrize(
    ("terrain", "printed"), [("highland", "2 3"), ("mountain", "2 3"), ("rough", "2 3"), ("marsh", "3 P")]
)
def test_mountain_infantry_pays_less_on_the_heights(terrain, printed):
    assert row(terrain, columns=[("1/10", "clear"), ("1/10", "storm")]) == printed


@pytest.mark.rule("SR 8.3.2", "SR 8.3.3")
@pytest.mark.parametrize("terrain", ["mountain", "marsh", "urban"])
@pytest.mark.parametrize(
    ("road", "printed"),
    [
        ("secondary", "1 1 1 1 1 1 1 1"),
        ("primary", "1/2 1 1/2 1 1/2 1 1/2 1"),
        ("highway", "1/2 1 1/2 1 1/3 1/2 1/3 1/2"),
    ],
)
def test_a_road_replaces_the_cost_of_the_terrain(terrain, road, printed):
    assert row(terrain, road) == printed


@pytest.mark.rule("SR 8.3.2")
def test_a_road_helps_only_through_its_own_hexside():
    game = moving({"3/25": "4102"}, components=painted({"4103": "rough"}, {"4103 4104": "highway"}))
    assert cost(game, "3/25", "4103") == 2


@pytest.mark.rule("SR 8.3.1.5")
def test_from_one_urban_hex_to_the_next_is_a_primary_road():
    assert row("urban", start="urban") == "1/2 1 1/2 1 1/2 1 1/2 1"


@pytest.mark.rule("SR 8.3.1.1.2")
def test_a_river_adds_one_point_on_foot_and_two_for_vehicles_and_halves_an_attack():
    assert row("flat", "river") == "2 2 2 2 3 4 3 4"
    place = {"8Najaf": "2206", "1/7": "2207"}
    dry, wet = (odds(place, "attack 2207 with 8Najaf", side=IRAN, season=season) for season in ("dry", "wet"))
    assert wet.attack == -(-dry.attack // 2)


@pytest.mark.rule("SR 8.3.1.1.4", "SR 8.3.4")
def test_wherever_a_road_crosses_a_river_a_bridge_takes_the_cost_away():
    assert row("flat", "river secondary") == "1 1 1 1 1 1 1 1"


@pytest.mark.rule("GSR 2.6.1")
def test_the_crossing_adds_one_point_on_foot_and_two_for_vehicles_and_is_closed_in_a_storm():
    assert row("flat", "all_sea crossing") == "2 P 2 P 3 P 3 P"


@pytest.mark.rule("SR 8.3.1.8")
def test_an_all_water_hexside_is_crossed_only_by_a_bridge_and_never_attacked_across():
    assert row("flat", "all_sea") == "P P P P P P P P"
    assert row("flat", "all_sea bridge secondary") == "1 1 1 1 1 1 1 1"
    game = fighting({"173": "2308", "44QBH": "2408"})
    assert "2408" in str(game.refuse("allied", "attack 2408 with 173"))


@pytest.mark.rule("SR 8.3.1.1")
def test_only_light_infantry_retreats_over_a_river_with_no_bridge():
    rivers = {f"4103 {hex}": "river" for hex in ("4202", "4203", "4104", "4003", "4002")}
    place = {"1/7": "4102", "25Cdo": "4103", "44QBH": "4103"}
    game = moving(place, components=painted(sides=rivers), season="wet").game
    assert unbridged_water(game, "4103", "4104")
    assert retreats(game, game.units["25Cdo"])
    assert not retreats(game, game.units["44QBH"])
    bridged = moving(place, components=painted(sides={**rivers, "4103 4104": "river secondary"}), season="wet").game
    assert retreats(bridged, bridged.units["44QBH"])


@pytest.mark.rule("SR 8.3.1.2", "SR 8.3.1.3", "SR 8.3.1.4", "SR 8.3.1.5", "SR 8.3.1.6")
@pytest.mark.parametrize(
    ("feature", "installations", "cleared"),
    [
        ({"port": "Harbor"}, 1, True),
        ({"air": "airbase"}, 1, True),
        ({"installation": "petroleum"}, 1, True),
        ({"port": "Harbor", "air": "airbase"}, 2, True),
        ({"air": "airfield"}, 0, False),
        ({"size": "city"}, 0, True),
        ({"size": "town"}, 0, False),
    ],
)
def test_installations_and_cities_are_cleared_but_not_towns_and_airfields_and_none_slows_a_unit(
    feature, installations, cleared
):
    game = moving({"3/25": "4102"}, components=painted({"4103": feature}))
    assert game.board.hexes["4103"].installations == installations
    assert needs_clearing(game.game, "4103") == cleared
    assert cost(game, "3/25", "4103") == 1


@pytest.mark.rule("SR 8.3.3")
def test_a_refusal_names_prohibited_terrain():
    game = moving({"1/92": "2506", "44QBH": "2608"}, side=IRAN)
    assert game.refuse(IRAN, "move 1/92 to 2505").rule == "SR 8.3.3"
    assert game.refuse(IRAN, "move 44QBH to 2609").rule == "SR 8.3.3"
