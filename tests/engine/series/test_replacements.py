"""Replacement Points. The prices are those of the Replacement/Reconstitution table."""

import pytest

from engine.core.state import ELIMINATED
from tests.engine.situations import IRAN, moving, stack
from tests.positions import advanced, next_turn


def replacing(place, points, side=IRAN, **more):
    tracks = {("replacements", "IRI" if side == IRAN else "US"): points}
    return moving(place, at="replacements", side=side, tracks=tracks, **more)


def left(game, side=IRAN):
    return game.track("replacements", "IRI" if side == IRAN else "US")


@pytest.mark.rule("SR 11.0", "SR 11.1")
@pytest.mark.parametrize(
    ("unit", "side", "cost"),
    [
        ("44QBH", IRAN, 1),
        ("25Cdo", IRAN, 1),
        ("8Najaf", IRAN, 1),
        ("1/92", IRAN, 2),
        ("1/77", IRAN, 2),
        ("3AH", IRAN, 2),
        ("173", "allied", 2),
        ("1/101", "allied", 3),
    ],
)
def test_what_a_step_costs(unit, side, cost):
    spare = "14IS" if side == IRAN else "3/25"
    place = {unit: "4103", spare: "4103"}
    if cost > 1:
        poor = replacing(place, cost - 1, side, reduced=place)
        assert poor.refuse(side, f"restore {unit}").rule == "SR 11.0"
    game = replacing(place, cost + 1, side, reduced=place)
    game.play(side, f"restore {unit}")
    assert not game.units[unit].reduced
    assert left(game, side) == 1


@pytest.mark.rule("SR 11.0", "SR 11.2")
@pytest.mark.parametrize(
    ("unit", "side", "cost"),
    [
        ("44QBH", IRAN, 1),
        ("8Najaf", IRAN, 2),
        ("1/92", IRAN, 2),
        ("3AH", IRAN, 4),
        ("173", "allied", 4),
        ("1/101", "allied", 4),
    ],
)
def test_a_rebuilt_unit_returns_with_one_step(unit, side, cost):
    place = "2507" if side == IRAN else "uae"
    game = replacing({unit: ELIMINATED}, 5, side)
    game.play(side, f"rebuild {unit} at {place}")
    assert (game.where(unit), game.units[unit].steps, left(game, side)) == (place, 1, 5 - cost)


@pytest.mark.rule("SR 11.0")
def test_replacement_points_never_buy_a_helicopter():
    game = replacing(stack(ELIMINATED, "AH-64/82 1/7"), 9, "allied")
    assert game.refuse("allied", "rebuild AH-64/82 at uae").rule == "SR 11.0"


@pytest.mark.rule("SR 11.2")
def test_two_battalions_cost_half_of_a_brigade():
    game = replacing(stack(ELIMINATED, "1/7 2/7 3/7 1/4"), 5, "allied")
    balances = []
    for unit in ("1/7", "2/7", "3/7", "1/4"):
        game.play("allied", f"rebuild {unit} at uae")
        balances.append(left(game, "allied"))
    assert balances == [3, 3, 1, 1]


@pytest.mark.rule("SR 11.2")
def test_a_unit_gets_one_step_a_turn():
    game = replacing({"44QBH": ELIMINATED, "14IS": ELIMINATED}, 5)
    game.play(IRAN, "rebuild 44QBH at 2507")
    assert game.refuse(IRAN, "restore 44QBH").rule == "SR 11.2"
    game.play(IRAN, "done")
    next_turn(game).run("replacements", side=IRAN)
    game.play(IRAN, "restore 44QBH")
    assert game.units["44QBH"].steps == 2


@pytest.mark.rule("SR 11.2")
@pytest.mark.parametrize("place", ["2410", "2507", "2309", "4103"], ids=["town", "city", "installation", "by a friend"])
def test_where_a_unit_can_be_rebuilt(place):
    game = replacing({"44QBH": ELIMINATED, "14IS": "4102"}, 5)
    game.play(IRAN, f"rebuild 44QBH at {place}")
    assert game.where("44QBH") == place


@pytest.mark.rule("SR 11.2")
@pytest.mark.parametrize("place", ["2409", "2310", "2410"], ids=["open country", "airfield", "the enemy's town"])
def test_where_it_cannot(place):
    game = replacing({"44QBH": ELIMINATED}, 5, control={"2410": "allied"})
    assert game.refuse(IRAN, f"rebuild 44QBH at {place}").rule == "SR 11.2"


@pytest.mark.rule("SR 11.2")
def test_it_must_be_more_than_two_hexes_from_the_enemy():
    game = replacing({"44QBH": ELIMINATED, "14IS": "4104", "173": "4101"}, 5)
    assert "within 2 hexes" in game.refuse(IRAN, "rebuild 44QBH at 4103").reason
    game.play(IRAN, "rebuild 44QBH at 4204")
    assert game.where("44QBH") == "4204"


@pytest.mark.rule("SR 11.2", "GSR 8.8")
@pytest.mark.parametrize("place", ["2410", "2509"])
def test_the_allies_rebuild_in_a_holding_box_and_never_in_iran(place):
    game = replacing({"3/25": ELIMINATED, "173": "2409"}, 5, "allied", control={"2410": "allied", "2509": "allied"})
    assert game.refuse("allied", f"rebuild 3/25 at {place}").rule == "SR 11.2"
    game.play("allied", "rebuild 3/25 at uae")


@pytest.mark.rule("SR 11.1")
def test_no_step_comes_back_in_an_enemy_zone():
    game = replacing({"44QBH": "4103", "14IS": ELIMINATED, **stack("4102", "173 1/82")}, 3, reduced=["44QBH"], turn=2)
    assert "zone of control" in game.refuse(IRAN, "restore 44QBH").reason


@pytest.mark.rule("SR 11.1")
@pytest.mark.parametrize("gap", [False, True])
def test_no_step_comes_back_to_a_unit_that_is_surrounded(position, gap):
    ring = position(at=None).board.neighbours("4103")
    battalions = dict(zip(("1/7", "2/7", "3/7", "1/4", "2/4", "3/4"), ring[gap:], strict=False))
    game = replacing({"44QBH": "4103", "14IS": ELIMINATED, **battalions}, 3, reduced=["44QBH"], turn=2)
    if gap:
        game.play(IRAN, "restore 44QBH")
        assert not game.units["44QBH"].reduced
    else:
        assert "surrounded" in game.refuse(IRAN, "restore 44QBH").reason


@pytest.mark.rule("SR 11.1")
def test_enemy_zones_surround_a_unit_that_is_in_none():
    # Each stack is two hexes away, and beside two of the six.
    besiegers = {**stack("4001", "173 1/82"), **stack("4303", "2/82 3/82"), **stack("4004", "1/25 3/25")}
    game = replacing({"44QBH": "4103", "14IS": ELIMINATED, **besiegers}, 3, reduced=["44QBH"], turn=2)
    assert "surrounded" in game.refuse(IRAN, "restore 44QBH").reason


@pytest.mark.rule("SR 11.1")
def test_an_enemy_helicopter_helps_to_surround_a_unit(position):
    ring = [hex for hex in position(at=None).board.neighbours("2409") if hex != "2310"]
    besiegers = {"AH-64/82": "2310", **dict(zip(("1/7", "2/7", "3/7", "1/4", "2/4"), ring, strict=True))}
    place = {"44QBH": "2409", "14IS": ELIMINATED, **besiegers}
    game = replacing(place, 3, reduced=["44QBH"], turn=2, control={"2310": "allied"})
    assert "surrounded" in game.refuse(IRAN, "restore 44QBH").reason


@pytest.mark.rule("SR 11.1")
def test_the_sea_helps_to_surround_a_unit(position):
    board = position(at=None).board
    land = [hex for hex in board.neighbours("6218") if board.hexes[hex].land]
    assert len(land) < 6
    battalions = dict(zip(("1/7", "2/7", "3/7", "1/4", "2/4"), land, strict=False))
    game = replacing({"44QBH": "6218", "14IS": ELIMINATED, **battalions}, 3, reduced=["44QBH"], turn=2)
    assert "surrounded" in game.refuse(IRAN, "restore 44QBH").reason


@pytest.mark.rule("SR 11.0")
def test_points_are_saved_from_turn_to_turn(opening):
    game = opening()
    game.skip_until(lambda game: game.turn == 4)
    assert (left(game), left(game, "allied")) == (3 + 3, 1)


@pytest.mark.rule("SR 11.0", "GSR 8.7")
def test_each_nation_spends_only_its_own_points():
    units = "173 1/82 16UK 1UAE"
    game = replacing(stack("uae", units), 9, "allied", reduced=units.split())
    assert "United Kingdom" in game.refuse("allied", "restore 16UK").reason
    assert "Emirates" in game.refuse("allied", "restore 1UAE").reason
    game.play("allied", "restore 173")
    assert left(game, "allied") == 7


@pytest.mark.rule("SR 11.0")
@pytest.mark.parametrize(
    ("order", "replacement_points", "supply_points"),
    [("restore 1/101", 2, 1), ("rebuild 2/101 at uae", 3, 1), ("restore HQ-MEF", 0, 1), ("rebuild HQ-82 at uae", 1, 2)],
)
def test_in_the_advanced_game_supply_points_pay_a_part(order, replacement_points, supply_points):
    place = {**stack("uae", "1/101 HQ-MEF"), **stack(ELIMINATED, "2/101 HQ-82")}
    tracks = {("replacements", "US"): 9, ("supply-points", "US"): 9}
    game = advanced(place=place, reduced=["1/101", "HQ-MEF"], tracks=tracks, at="replacements")
    game.play("allied", order)
    assert (9 - left(game, "allied"), 9 - game.track("supply-points", "US")) == (replacement_points, supply_points)


@pytest.mark.rule("SR 11.2", "GSR 5.5.3")
def test_a_naval_ssm_marker_is_an_installation_to_rebuild_at():
    game = replacing({"44QBH": ELIMINATED}, 3, scenario="persian-incursion", missiles={"2305": True})
    assert game.refuse(IRAN, "rebuild 44QBH at 2304").rule == "SR 11.2"
    game.play(IRAN, "rebuild 44QBH at 2305")
    assert game.where("44QBH") == "2305"


@pytest.mark.rule("SR 11.2")
def test_a_helicopter_is_a_friendly_unit_to_rebuild_beside():
    game = replacing({"44QBH": ELIMINATED, "AH-1/1": "2310"}, 3)
    game.play(IRAN, "rebuild 44QBH at 2409")
    assert game.where("44QBH") == "2409"
