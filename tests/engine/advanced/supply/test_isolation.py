"""Isolation and surrender."""

import pytest

from engine.components.charts import SIXTHS
from engine.core.state import ELIMINATED
from engine.series import events
from engine.series.ground.bridges import set_blown
from engine.series.ground.costs import allowance
from tests.engine.advanced.supply.coast import (
    ADVANTAGE,
    ALLIED,
    CHABAHAR,
    IRAN,
    ISOLATED,
    SUPREMACY,
    isolated,
    isolation_phase,
    marked,
    prepared,
    supply_phase,
)
from tests.positions import advanced

# Jask's one way out by land is held, and its besiegers trace to Chabahar.
JASK = {"14IS": "3918", "1/25": "3917"}
DRY_DOCK = {"sea": {"oman-inshore": IRAN}}


@pytest.mark.rule("SR 19.7.1", "GSR 10.1")
def test_a_unit_is_isolated_only_with_no_open_path_of_any_length():
    assert isolated({"14IS": "3918"}) == set()
    assert isolated(JASK, **CHABAHAR) == {"14IS"}


@pytest.mark.rule("SR 19.7.1")
def test_any_friendly_unit_opens_an_enemy_zone_for_the_path():
    assert "14IS" not in isolated(JASK | {"HQ-MoM": "4017"}, **CHABAHAR)


@pytest.mark.rule("SR 19.7.1")
def test_the_path_keeps_to_terrain_that_the_unit_can_enter():
    assert isolated({"Depot-US/1": "4314", "3/25": "4217", "1/25": "4217"}) == {"1/25"}


@pytest.mark.rule("SR 19.7.1", "SR 19.4.6")
def test_an_msu_saves_others_though_it_is_isolated_itself_and_a_depot_never_is():
    assert isolated(JASK | {"MSU-IRI/1": "3918"}, **CHABAHAR) == {"MSU-IRI/1"}
    assert isolated(JASK | {"Depot-IRI/1": "3918"}, **CHABAHAR) == set()


@pytest.mark.rule("SR 19.7.1")
def test_emergency_supply_prevents_it_and_so_does_a_line_to_any_hq_that_has_some():
    place = {"3/25": "4217", "HQ-MEF": "5117", "173": "4318", "1/10": "3717"}
    marks = dict.fromkeys(("1/10", "HQ-MEF"), ("emergency-supply",))
    assert isolated(place, marks=marks) == {"3/25"}


@pytest.mark.rule("SR 19.7.1")
def test_nobody_becomes_isolated_in_the_turn_of_its_landing():
    place = {"173": "4217", "1/7": "4318", "3/25": "4417"}
    assert isolated(place, marks={"173": ["by-air"], "1/7": ["by-assault"]}) == {"3/25"}


@pytest.mark.rule("GSR 10.1")
def test_a_road_off_the_map_saves_iran_when_its_cities_have_fallen():
    cities = dict.fromkeys(("1003", "2507", "2606", "3207", "6218"), ALLIED)
    assert isolated({"14IS": "3918"}, control=cities) == set()


@pytest.mark.rule("GSR 10.1")
def test_allies_trace_by_road_to_a_port_that_is_no_source_from_a_hex_beside_the_road_at_most():
    place = {"3/25": "3717", "1/10": "3716", "2/10": "3715"}
    assert isolated(place, control={"3918": ALLIED}, sea={"oman-inshore": "contested"}) == {"2/10"}
    assert isolated(place, control={"3918": ALLIED}, **DRY_DOCK) == set(place)
    assert isolated(place, **CHABAHAR) == set()


@pytest.mark.rule("GSR 10.1")
def test_only_airborne_and_airmobile_units_are_saved_from_the_air():
    place = {"173": "4217", "1/101": "5711", "16UK": "4318", "3/25": "5911"}
    field = {"control": {"5911": ALLIED}} | ADVANTAGE
    assert isolated(place, airheads={"US": "5911"}, **field) == {"3/25"}
    assert isolated(place, **field) == set(place)
    assert isolated(place, **SUPREMACY) == {"3/25"}


@pytest.mark.rule("GSR 10.1")
def test_qeshm_is_isolated_by_the_sea_unless_it_has_its_own_source():
    place = {"44QBH": "2608"}
    sea = {"gulf-inshore": ALLIED}
    assert isolated(place, sea={"gulf-inshore": "contested"}, weather="storm") == set()
    assert isolated(place, sea=sea) == {"44QBH"}
    assert isolated(place | {"Depot-IRI/1": "2409"}, sea=sea) == set()


@pytest.mark.rule("GSR 10.2")
@pytest.mark.parametrize(
    ("sea", "air", "cut"),
    [("contested", {}, set()), (ALLIED, {}, {"25Cdo"}), (IRAN, {}, {"3/25"}), (IRAN, SUPREMACY, set())],
)
def test_isolation_on_the_islands(sea, air, cut):
    place = {"25Cdo": "lavan", "Depot-IRI/1": "lavan", "3/25": "siri"}
    assert isolated(place, sea={"gulf-inshore": sea}, **air) == cut


@pytest.mark.rule("GSR 11.3")
def test_nobody_is_isolated_in_a_box():
    assert isolated({"173": "uae", "3/25": "diego-garcia", "14IS": "omz1"}) == set()


@pytest.mark.rule("SR 19.7.2")
@pytest.mark.parametrize("marks", [ISOLATED, ["isolated", "unsupplied"]])
def test_isolation_halves_everything_once_rounding_down(marks):
    place = {"3/25": "5117", "1/7": "5117", "1/88": "5017"}
    game = advanced(place=place, marks=dict.fromkeys(place, marks), at="basic-combat")
    assert allowance(game.game, game.units["3/25"]) == 2 * SIXTHS
    game.play(ALLIED, "attack 5017 with 3/25 1/7")
    odds = game.last(events.BattleFought).odds
    assert (odds.attack, odds.defense) == (1 + 1, 1)


@pytest.mark.rule("SR 19.7.2")
def test_a_strike_marker_counts_before_the_halving():
    game = advanced(place={"1/25": "5117"}, marks={"1/25": ISOLATED}, strikes={"1/25": 2}, at=None)
    assert allowance(game.game, game.units["1/25"]) == (8 - 2) // 2 * SIXTHS


@pytest.mark.rule("SR 19.7.3")
def test_the_marker_comes_off_in_the_isolation_phase_before_any_roll_and_not_in_a_supply_phase():
    setting = {"marks": {"14IS": ISOLATED}}
    assert marked(supply_phase({"14IS": "3207"}, **setting), "isolated") == {"14IS"}
    game = isolation_phase({"14IS": "3207"}, **setting)
    assert (marked(game, "isolated"), game.events(events.Tested)) == (set(), [])


@pytest.mark.rule("SR 19.7.4")
def test_a_unit_does_not_roll_in_the_turn_that_it_is_cut_off():
    assert isolation_phase(JASK, **CHABAHAR).events(events.Tested) == []


@pytest.mark.rule("SR 19.7.4")
@pytest.mark.parametrize(("die", "where", "scored"), [(5, "lavan", 0), (6, ELIMINATED, 2)])
def test_it_checks_its_efficiency_with_no_enemy_near_and_surrender_scores_double(die, where, scored):
    game = isolation_phase({"25Cdo": "lavan"}, [die], marks={"25Cdo": ISOLATED}, sea={"gulf-inshore": ALLIED})
    assert (game.where("25Cdo"), game.track("victory-points", ALLIED)) == (where, scored)


@pytest.mark.rule("SR 19.7.4")
def test_a_unit_that_surrendered_is_never_rebuilt():
    place = {"25Cdo": "lavan", "35Cdo": ELIMINATED}
    setting = {"sea": {"gulf-inshore": ALLIED}, "tracks": {("replacements", "IRI"): 4}}
    game = isolation_phase(place, [9], marks={"25Cdo": ISOLATED}, **setting)
    game.run("replacements", side=IRAN)
    assert game.refuse(IRAN, "rebuild 25Cdo at omz1").rule == "SR 19.7.4"


@pytest.mark.rule("SR 19.7.4")
def test_when_a_pockets_msu_surrenders_the_rest_are_marked_and_its_counter_is_free():
    game = isolation_phase(JASK | {"MSU-IRI/1": "3918"}, [9], marks={"MSU-IRI/1": ISOLATED}, **CHABAHAR)
    assert marked(game, "isolated") == {"14IS"}
    game.run("supply")
    game.play(IRAN, "build msu at omz1")
    assert game.where("MSU-IRI/1") == "omz1"


@pytest.mark.rule("GSR 10.1", "SR 27.7.2")
@pytest.mark.parametrize(("marker", "cut"), [(2, set()), (3, {"3/25"})])
def test_a_destroyed_port_saves_nobody(marker, cut):
    assert isolated({"3/25": "5117"}, strikes={"6218-port": marker}, **CHABAHAR) == cut


@pytest.mark.rule("GSR 10.1", "SR 8.3.4.1.2")
@pytest.mark.parametrize(("down", "cut"), [(False, set()), (True, {"3/25"})])
def test_a_broken_bridge_cuts_the_road_to_a_port(down, cut):
    """Jask is no source with the sea contested. The enemy blocks both ways round."""
    place = {"3/25": "4417", "HQ-MoM": "4216", "HQ-SoS": "4617"}
    game = prepared(place, season="wet", control={"3918": ALLIED}, sea={"oman-inshore": "contested"})
    set_blown(game.game, ("4118", "4217"), down=down)
    game.run("isolation")
    assert marked(game, "isolated") == cut


@pytest.mark.rule("SR 19.7.1")
def test_in_a_storm_only_light_infantry_has_a_path_into_a_marsh():
    assert isolated({"Depot-US/1": "3108", "173": "3107", "3/25": "3107"}, weather="storm") == {"3/25"}


@pytest.mark.rule("SR 19.7.1", "SR 19.7.4", "SR 19.6")
def test_of_two_units_that_rolled_for_emergency_supply_each_is_relieved_once_it_has_a_way_out():
    game = supply_phase({"3/25": "4217", "1/10": "4318"}).rolls(0, 9)
    game.play(ALLIED, "resupply 3/25 1/10")
    game.run("isolation", "end-emergency-supply")
    assert marked(game, "isolated") == {"1/10"}
    game.rolls(0).run("isolation")
    assert marked(game, "isolated") == {"3/25", "1/10"}
    game.add("Depot-US/1", "4417")
    game.run("supply", "isolation")
    game.skip_until(lambda game: not marked(game, "isolated") or not game.decisions)
    assert marked(game) == marked(game, "isolated") == set()


@pytest.mark.rule("SS4 4.25.2")
@pytest.mark.parametrize(("options", "cut"), [([], {"3/25"}), (["ss4-4.25=iii"], set())])
def test_with_the_army_of_2030_a_us_units_path_may_end_at_any_hq(options, cut):
    assert isolated({"3/25": "4217", "HQ-1AUS": "5117", "2REP": "4318"}, options=options) == cut | {"HQ-1AUS", "2REP"}
