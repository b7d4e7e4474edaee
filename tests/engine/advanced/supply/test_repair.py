"""The Reorganization Phase: its order, markers that fall, and repairs."""

import pytest

from engine.advanced.damage.hits import set_level
from engine.advanced.damage.state import Damage
from engine.advanced.state import Nuclear
from engine.advanced.supply.lines import coverage
from engine.advanced.targets import level
from engine.core.ruleset import allowed
from engine.series.ground.bridges import Attempt, broken_bridges, require_possible, set_blown
from engine.series.state import Spent
from tests.engine.advanced.supply.coast import ALLIED, CHABAHAR, IRAN, points
from tests.positions import advanced


def repairing(**setting):
    return advanced(at=("lift-markers", "repairs"), season="dry", **setting)


def finish(game):
    return game.skip_until(lambda game: not game.decisions)


@pytest.mark.rule("SR 27.9")
@pytest.mark.parametrize("scenario", ["tactical-surprise", "oil-must-flow"])
def test_reorganization_follows_the_card(scenario):
    card = ["recover-aircraft", "recover", "clearing", "hex-control", "end-emergency-supply", "lift-markers", "repairs"]
    rows = advanced(at=None).components.scenarios[scenario].sequence
    steps = [row.step for row in rows if row.phase == "Reorganization"]
    assert [step for step in steps if step in card] == card
    assert steps[-1] == "check-runways"


@pytest.mark.rule("SR 27.9.2")
def test_detection_and_sams_cost_two_and_aaa_four_with_at_most_four_a_turn():
    game = repairing(tracks={("sams", IRAN): 5, ("detection", IRAN): 5}, strikes={"2706-airbase": 3})
    game.play(IRAN, "repair iran-sams")
    assert "At most 4" in str(game.refuse(IRAN, "repair iran-aaa"))
    game.play(IRAN, "repair iran-detection")
    assert "At most 4" in str(game.refuse(IRAN, "repair iran-sams"))
    assert (game.track("sams", IRAN), game.track("detection", IRAN), points(game, "IRI")) == (6, 6, 36)
    game.play(ALLIED, "repair allied-aaa")
    assert (game.track("aaa", ALLIED), points(game)) == (2, 22)


@pytest.mark.rule("SR 27.9.2")
def test_a_track_rises_above_its_start_but_not_off_its_end():
    game = repairing(tracks={("sams", IRAN): 9, ("aaa", IRAN): 3})
    game.play(IRAN, "repair iran-sams")
    assert game.track("sams", IRAN) == 10
    for track in ("sams", "aaa"):
        assert "no higher" in str(game.refuse(IRAN, f"repair iran-{track}"))


@pytest.mark.rule("SR 27.9.1", "GSR 2.7")
@pytest.mark.parametrize("id", ["2706-airbase", "2507-airfield", "2507-port"])
def test_two_points_bring_a_ruin_to_strike_2_where_it_stays_this_turn(id):
    game = repairing(strikes={id: 3, "6017-airbase": 2, "2407-petroleum": 3})
    assert game.refuse(IRAN, "repair 2407-petroleum").rule == "GSR 2.7"
    assert game.refuse(IRAN, "repair 6017-airbase").rule == "SR 27.9.1"
    assert game.refuse(ALLIED, f"repair {id}").rule == "SR 27.9.1"
    game.play(IRAN, f"repair {id}")
    assert (level(finish(game), id), points(game, "IRI")) == (2, 38)


@pytest.mark.rule("SR 27.9.1")
def test_a_runway_is_under_repair_until_its_marker_has_gone():
    game = repairing()
    set_level(game.game, "2706-airbase", 3, "")
    game.play(IRAN, "repair 2706-airbase")
    states = []
    for _ in range(3):
        states.append(finish(game).get(Damage).under_repair("2706-airbase"))
        game.put(Spent())
        game.run("lift-markers", "repairs")
    assert states == [True, True, False]


@pytest.mark.rule("SR 27.9.1", "GSR 2.7")
def test_markers_fall_a_level_but_not_destroyed_ones_nor_petroleums():
    strikes = {"14IS": 2, "2706-airbase": 2, "2507-port": 1, "6017-airbase": 3, "2407-petroleum": 1, "3917-roads": 2}
    game = finish(repairing(place={"14IS": "4217"}, strikes=strikes))
    assert [level(game, id) for id in strikes] == [1, 1, 0, 3, 1, 1]


@pytest.mark.rule("SR 27.9.1")
@pytest.mark.parametrize(("depot", "fed"), [({}, False), ({"Depot-IRI/1": "3917"}, True)])
def test_an_installation_needs_a_line_to_its_holders_source(depot, fed):
    game = repairing(place=depot, strikes={"3918-port": 3, "3918-airfield": 2})
    if fed:
        game.play(IRAN, "repair 3918-port")
    else:
        assert "No line of supply" in str(game.refuse(IRAN, "repair 3918-port"))
    assert level(finish(game), "3918-airfield") == (1 if fed else 2)


@pytest.mark.rule("SR 27.9.1")
def test_the_allies_repair_what_they_have_captured():
    game = repairing(strikes={"6017-airbase": 3}, **CHABAHAR)
    game.play(ALLIED, "repair 6017-airbase")
    assert (level(game, "6017-airbase"), points(game)) == (2, 24)


@pytest.mark.rule("SR 27.9.1")
def test_nobody_has_to_let_a_marker_fall():
    game = repairing(strikes={"2706-airbase": 2, "2507-port": 2})
    assert game.refuse(ALLIED, "neglect 2507-port").rule == "SR 27.9.1"
    game.play(IRAN, "neglect 2507-port")
    assert (level(finish(game), "2507-port"), level(game, "2706-airbase")) == (2, 1)


def at_the_bridge(hq, **setting):
    """The bridge between 4118 and 4217 is down."""
    game = advanced(place={"HQ-MoM": hq, "14IS": "3207"}, at=None, season="wet", **setting)
    set_blown(game.game, ("4118", "4217"), down=True)
    game.run("basic-movement", side=IRAN)
    return game


@pytest.mark.rule("SR 27.10.2")
def test_the_hq_that_mends_a_bridge_needs_its_range_as_well_as_its_line():
    """Its range is 3, and 4617 is four hexes but only 2 movement points from 4217."""
    assert at_the_bridge("4617").refuse(IRAN, "mend 4118 to 4217").rule == "SR 27.10.2"
    game = at_the_bridge("4517")
    game.rolls(6).play(IRAN, "mend 4118 to 4217", "done")
    assert (broken_bridges(game.game), points(game, "IRI")) == ([], 39)


@pytest.mark.rule("SR 27.10.2", "GSR 14.3.4")
def test_a_bridge_at_ground_zero_is_never_mended():
    game = at_the_bridge("4517")
    game.put(Nuclear(markers=("4118",)))
    assert game.refuse(IRAN, "mend 4118 to 4217").rule == "GSR 14.3.4"


@pytest.mark.rule("SR 27.10.2.1")
def test_a_bridges_marker_falls_with_no_line_of_supply():
    game = advanced(at=None, season="wet")
    set_level(game.game, "4118-4217-bridge", 2, "")
    game.run("lift-markers")
    assert level(game, "4118-4217-bridge") == 1


@pytest.mark.rule("SR 27.9.1")
def test_markers_fall_before_a_repaired_port_is_a_source():
    """The depot reaches Chabahar, but only the port reaches the chain of MSUs that leads to Jask."""
    setting = CHABAHAR | {"control": dict.fromkeys(("6218", "6017", "3918"), ALLIED)}
    place = {"Depot-US/1": "6011", "MSU-US/1": "5117", "MSU-US/2": "4318"}
    game = repairing(place=place, strikes={"6218-port": 3, "3918-airfield": 2}, **setting)
    game.play(ALLIED, "repair 6218-port")
    assert "3918" in coverage(game.game, ALLIED)
    assert level(finish(game), "3918-airfield") == 2


@pytest.mark.rule("SR 27.10.2", "SR 8.3.4.2")
@pytest.mark.parametrize(("holder", "able"), [(ALLIED, True), (IRAN, False)])
def test_an_hq_under_a_clearing_marker_mends_nothing(holder, able):
    game = advanced(place={"HQ-82": "3918", "173": "3918"}, control={"3918": holder}, at=None, season="wet")
    set_blown(game.game, ("4118", "4217"), down=True)
    assert allowed(require_possible, game.game, Attempt(ALLIED, ("4118", "4217"), repair=True)) == able
