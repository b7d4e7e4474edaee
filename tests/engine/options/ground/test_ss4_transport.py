"""Sea transport on the display, heavy lift, airborne limits and tiltrotors."""

from random import Random

import pytest

from engine.advanced.air.defenses import fire
from engine.advanced.air.package import Package
from engine.advanced.headquarters import uses_left
from engine.advanced.naval.events import ShipsSought
from engine.advanced.targets import level
from engine.components.charts import SIXTHS
from engine.players.advice import hints
from engine.series.air.airmobile import Trip, airmobile_range
from engine.series.ground.costs import allowance
from engine.series.ground.efficiency import efficiency
from engine.series.orders import Ship
from tests.engine.options.ground.aids import IRAN, US, next_segment
from tests.positions import advanced, position

OURS = dict.fromkeys(("oman-sea", "oman-inshore", "gulf-sea", "gulf-inshore"), US)
CARGO = {"1/25": "diego-garcia", "2/25": "diego-garcia", "HQ-82": "diego-garcia"}
NO_BOATS = {"persian-gulf": 0, "gulf-of-oman": 0}


def shipping(options=("ss4-4.10",), sea=None, place=None, **more):
    tracks = {("sea-transport", US): 1}
    setting = {"control": {"3918": US}, "sea": OURS | (sea or {}), "place": CARGO | (place or {}), "tracks": tracks}
    return advanced(options=options, patrol_boats=NO_BOATS, **setting, **more)


def sent(game, *orders):
    """Give each order in a segment of its own."""
    game.play(US, orders[0])
    for order in orders[1:]:
        next_segment(game)
        game.play(US, order)


@pytest.mark.rule("SS4 4.10")
def test_two_brigades_and_an_hq_take_three_transports():
    game = shipping()
    game.play(US, "ship 1/25 2/25 HQ-82 to 3918")
    assert [game.where(id) for id in CARGO] == ["TR1", "TR2", "TR3"]
    assert {game.where(f"TR{n}") for n in (1, 2, 3)} == {"indian-ocean"}
    next_segment(game)
    game.play(US, "ship 1/25 2/25 HQ-82 to oman-inshore")
    assert game.audit() == []
    next_segment(game)
    assert isinstance(hints(game.view(US), Random(0))[0], Ship)
    assert game.refuse(US, "fly HQ-82 to 3918").rule == "SS4 4.10"
    game.play(US, "ship 1/25 to 3918")
    assert (game.where("1/25"), "TR1" in game.units, "TR3" in game.units) == ("3918", False, True)
    assert game.refuse(US, "ship 2/25 to 3918").rule == "SR 8.5.7.4"


def test_without_the_option_they_arrive_at_once():
    game = shipping(options=())
    game.play(US, "ship 1/25 to 3918")
    assert game.where("1/25") == "3918"


@pytest.mark.rule("SS4 4.10")
def test_a_transport_enters_one_at_sea_box_a_segment_and_can_be_found_and_sunk():
    game = shipping()
    sent(game, "ship 1/25 to uae", "ship 1/25 to uae")
    assert game.where(game.where("1/25")) == "oman-sea"
    next_segment(game)
    game.play(US, "ship 1/25 to gulf-sea")
    assert game.where(game.where("1/25")) == "gulf-sea"
    game.rolls(0).run("naval-detection")
    assert game.last(ShipsSought).ships == ("TR1",)
    game.mark(["TR1"], "strike-2")
    game.run("submarine-sortie", side=IRAN)
    game.rolls(3).play(IRAN, "sortie TR1")
    assert game.where("1/25") == "eliminated"
    assert game.track("victory-points", IRAN) == game.const("vp-us-brigade")


@pytest.mark.rule("SS4 4.10")
@pytest.mark.parametrize(("escort", "column", "guns"), [("oman-inshore", "value 2", 2), ("oman-sea", "value 0", 0)])
def test_an_escort_lends_its_guns(escort, column, guns):
    game = shipping(place={"SAG1": escort})
    sent(game, "ship 1/25 to 3918", "ship 1/25 to oman-inshore")
    aaa = fire(game.game, Package(IRAN, "salvo", "oman-inshore", ("missile",), target="TR1"), "aaa")
    assert (aaa.column, len(aaa.modifiers)) == (column, guns)


@pytest.mark.rule("SS4 4.10", "SR 25.4", "SR 17.1.2")
def test_a_transport_may_sail_on_under_fire_and_is_then_searched_for():
    game = shipping(sea={"oman-sea": IRAN})
    sent(game, "ship 1/25 to indian-ocean")
    next_segment(game)
    game.rolls(5).play(US, "ship 1/25 to oman-sea")
    game.play(US, "continue")
    assert (game.where("TR1"), level(game.game, "TR1"), game.units["1/25"].reduced) == ("oman-sea", 1, True)
    game.play(US, "done")
    assert (game.last(ShipsSought).ships, game.last(ShipsSought).place) == (("TR1",), "oman-sea")


@pytest.mark.rule("SS4 4.10", "SR 25.4")
def test_on_its_first_leg_too_one_transport_takes_the_marker_and_only_its_load_suffers():
    game = shipping(place={"1/25": "3918", "2/25": "3918"}, sea={"oman-sea": IRAN})
    game.rolls(5).play(US, "ship 1/25 2/25 to oman-sea", "continue on TR2")
    assert [(game.where(id), level(game.game, id)) for id in ("TR1", "TR2")] == [("oman-sea", 0), ("oman-sea", 1)]
    assert [(game.where(id), game.units[id].reduced) for id in ("1/25", "2/25")] == [("TR1", False), ("TR2", True)]


@pytest.mark.rule("SS4 4.10", "SR 27.4")
@pytest.mark.parametrize(
    ("rolls", "answers", "at"),
    [([9], ["done"], "uae"), ([4, 0], ["continue"], "2507"), ([4, 9], ["continue", "continue"], "eliminated")],
)
def test_a_crossing_in_one_segment_can_turn_back_get_through_or_be_sunk(rolls, answers, at):
    """The first roll is at +4, so a 4 is Strike 1. A 9 is Strike 2, which on top of that sinks the transport."""
    place = {"1/25": "uae", "2/25": "uae"}
    game = advanced(options=["ss4-4.10"], place=place, sea=OURS, control={"2507": US}, patrol_boats={"persian-gulf": 1})
    game.rolls(*rolls).play(US, "ship 1/25 to 2507")
    assert game.audit() == []
    game.play(US, *answers)
    assert (game.where("1/25"), "TR1" in game.units, game.audit()) == (at, False, [])


@pytest.mark.rule("SS4 4.10")
def test_it_sails_in_company_and_unloads_in_port():
    game = shipping(place={"SAG1": "oman-sea"})
    sent(game, "ship 1/25 to oman-sea", "ship 1/25 to oman-sea")
    next_segment(game)
    game.play(US, "sail TR1 SAG1 to diego-garcia")
    assert game.refuse(US, "ship 1/25 to 3918").rule == "SR 8.5.1"
    game.play(US, "done")
    assert (game.where("1/25"), "TR1" in game.units) == ("diego-garcia", False)


def weakness(game, id):
    unit = game.units[id]
    return unit.face.efficiency - efficiency(game.game, unit), unit.face.movement - allowance(game.game, unit) // SIXTHS


@pytest.mark.rule("SS4 4.18.1")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
@pytest.mark.parametrize("reduced", [(), ("1/25",)])
def test_a_heavy_brigade_takes_three_lifts(scenario, reduced):
    setting = {"place": {"1/25": "diego-garcia"}, "reduced": reduced, "rolls": [9] * 3}
    assert position(scenario, **setting).refuse(US, "airlift 1/25 to uae").rule == "SR 8.5.2"
    game = position(scenario, options=["ss4-4.18.1"], **setting)
    game.play(US, "airlift 1/25 to uae")
    if game.decisions:
        assert game.refuse(US, "ferry 1/25").rule == "SS4 4.18.1"
    for short in (2, 1):
        assert (game.units["1/25"].reduced, weakness(game, "1/25")) == (True, (short, short))
        next_segment(game)
        game.play(US, "ferry 1/25")
    assert (game.units["1/25"].reduced, weakness(game, "1/25")) == (bool(reduced), (0, 0))


@pytest.mark.rule("SS4 4.18.1", "SS4 4.18.2")
@pytest.mark.parametrize(("id", "mark"), [("1/25", "lift-1"), ("173", "jumped")])
@pytest.mark.parametrize(("strike", "total"), [(0, 1), (1, 2), (2, 2)])
def test_it_adds_to_a_strike_marker_up_to_two(id, mark, strike, total):
    strikes, options = {id: strike} if strike else {}, ["ss4-4.18.1", "ss4-4.18.2"]
    game = advanced(place={id: "2409"}, options=options, marks={id: [mark]}, strikes=strikes, at=None)
    assert weakness(game, id) == (total, total)


@pytest.mark.rule("SS4 4.18.1")
def test_a_further_lift_needs_an_airbase_in_reach():
    setting = {"place": {"1/25": "2606"}, "options": ["ss4-4.18.1"], "marks": {"1/25": ["lift-2"]}}
    assert "airbase" in str(advanced(**setting).refuse(US, "ferry 1/25"))
    assert advanced(**setting, control={"2706": US}).play(US, "ferry 1/25")


@pytest.mark.rule("SS4 4.18.2")
@pytest.mark.parametrize(("options", "short"), [(["ss4-4.18.2"], 1), ([], 0)])
def test_a_jump_weakens_until_supply_comes(options, short):
    tracks = {(track, IRAN): 0 for track in ("detection", "sams", "aaa")}
    game = advanced(place={"173": "uae"}, options=options, sea={"gulf-inshore": IRAN}, tracks=tracks, rolls=[9, 0])
    game.play(US, "drop 173 on 2409")
    next_segment(game)
    assert weakness(game, "173") == (short, short)
    game.add("Depot-US/1", "2409")
    next_segment(game)
    assert weakness(game, "173") == (0, 0)


@pytest.mark.rule("SS4 4.18.2")
def test_a_unit_that_jumped_is_held_back_like_one_under_strike_1():
    place = {"173": "4217", "3/25": "4217"}
    game = advanced(place=place, marks={"173": ["jumped"]}, options=["ss4-4.18.2"], at="exploitation-movement")
    assert game.refuse(US, "move 173 to 4318").rule == "SR 27.3.1"


@pytest.mark.rule("SS4 4.18.2", "SR 27.3.1")
def test_an_hq_that_jumped_is_a_use_short_for_as_long_as_it_has_the_marker():
    tracks = {(track, IRAN): 0 for track in ("detection", "sams", "aaa")}
    setting = {"sea": {"gulf-inshore": IRAN}, "tracks": tracks, "rolls": [9, 0]}
    game = advanced(place={"HQ-82": "uae"}, options=["ss4-4.18.2"], **setting)
    game.play(US, "drop HQ-82 on 2409")
    assert uses_left(game.game, game.units["HQ-82"]) == 1
    game.run("recover-guns")
    assert uses_left(game.game, game.units["HQ-82"]) == 1


@pytest.mark.rule("SS4 4.18.2", "SR 27.3.2")
def test_an_hq_that_jumped_and_has_strike_1_moves_one_hex():
    game = advanced(place={"HQ-82": "4217"}, marks={"HQ-82": ["jumped"]}, strikes={"HQ-82": 1}, options=["ss4-4.18.2"])
    assert game.refuse(US, "move HQ-82 to 4417").rule == "SR 27.3.2"


@pytest.mark.rule("SS4 4.18.1", "SR 8.5.2")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
def test_a_heavy_unit_marches_on_with_half_of_what_its_marker_leaves(scenario):
    """Its reduced side has 6 movement points."""
    setting = {"place": {"1/25": "uae"}, "control": {"6017": US}, "rolls": [9] * 3}
    game = position(scenario, options=["ss4-4.18.1"], **setting)
    game.play(US, "airlift 1/25 to 6017")
    assert allowance(game.game, game.units["1/25"]) == (6 - 2) // 2 * SIXTHS


@pytest.mark.rule("SS4 4.18.1", "SR 8.5.2.2")
@pytest.mark.parametrize(("side", "id", "start"), [(US, "1/25", "uae"), (IRAN, "133/Abn", "2706")])
def test_with_heavy_lift_vehicles_still_need_an_airbase(side, id, start):
    game = advanced(place={id: start}, control={"3918": side}, options=["ss4-4.18.1"], side=side)
    assert game.refuse(side, f"airlift {id} to 3918").rule == "SR 8.5.2.2"


@pytest.mark.rule("SS4 4.19", "SR 19.7.2", "SR 27.3.1")
@pytest.mark.parametrize(("marks", "hexes"), [([], 48), (["strike-1"], 47), (["isolated"], 24)])
def test_markers_shorten_the_range_of_tiltrotors_too(marks, hexes):
    game = advanced(place={"1/101": "3918"}, marks={"1/101": marks}, options=["ss4-4.19"], at=None)
    assert airmobile_range(game.game, Trip((game.units["1/101"],), "4217")) == hexes


@pytest.mark.rule("SS4 4.19")
def test_us_units_fly_48_hexes_but_not_from_a_ship():
    place = {"1/101": "2507", "173": "2507", "16UK": "2507", "AMPH1": "2609", "1/7": "AMPH1"}
    setting = {"place": place, "control": {"2507": "allied"}, "tracks": {("airmobile-points", "US"): 4}}
    game = advanced(options=["ss4-4.19"], **setting)
    far = next(
        id for id, hex in game.board.hexes.items() if hex.terrain == "flat" and id > "58" and not hex.installations
    )
    assert "have 24" in str(advanced(**setting).refuse(US, f"fly 1/101 to {far}"))
    assert all("have 24" in str(game.refuse(US, f"fly {id} to {far}")) for id in ("16UK", "1/7"))
    game.rolls(9, 9).play(US, f"fly 1/101 173 to {far}")
    assert (game.where("1/101"), game.track("victory-points", IRAN)) == (far, 10)
