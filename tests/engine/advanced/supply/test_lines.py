"""Sources of supply, and the lines to them."""

import pytest

from engine.advanced.supply.lines import in_supply, reach
from engine.advanced.supply.state import Supplies
from engine.series.ground.retreat_paths import FRIENDLY_EDGES, retreats
from tests.engine.advanced.supply.coast import (
    ADVANTAGE,
    ALLIED,
    CHABAHAR,
    HELD,
    IRAN,
    OUT,
    SUPREMACY,
    enter_phase,
    marked,
    prepared,
    supply_phase,
    unsupplied,
)
from tests.positions import advanced


@pytest.mark.rule("GSR 11.1.1", "SR 15.2.11")
def test_an_iranian_city_supplies_for_six_motorized_points():
    assert unsupplied({"14IS": "3617", "18aG": "3717"}) == {"18aG"}


@pytest.mark.rule("GSR 11.1.1")
def test_a_primary_road_off_the_map_is_a_source_for_iran_alone_whoever_passed_there_last():
    held = dict.fromkeys(("6218", "5709", "6318"), ALLIED)
    assert unsupplied({"14IS": "5711"}, control=held) == set()
    assert unsupplied({"14IS": "5711", "3/25": "5709", "1/10": "6318"}, control=held) == {"14IS", "3/25", "1/10"}


@pytest.mark.rule("GSR 11.2")
def test_russians_use_irans_sources_and_the_commonwealth_uses_us_depots():
    assert unsupplied({"11Gds": "3617", "Depot-US/1": "5117", "1/1AUS": "4217", "2REP": "4318"}) == set()


@pytest.mark.rule("SR 19.1")
def test_a_depot_supplies_for_eight():
    assert unsupplied({"Depot-US/1": "6218", "3/25": "4717", "173": "4617"}, control=HELD) == {"173"}


@pytest.mark.rule("SR 27.3.2")
@pytest.mark.parametrize(("marker", "cut"), [(1, set()), (2, {"173"})])
def test_strike_2_cuts_a_depots_range_to_four(marker, cut):
    assert unsupplied({"Depot-US/1": "5117", "3/25": "4318", "173": "4217"}, strikes={"Depot-US/1": marker}) == cut


@pytest.mark.rule("SR 19.1")
@pytest.mark.parametrize(
    ("setting", "cut"),
    [
        ({}, {"173"}),
        ({"strikes": {"4318-beachhead": 2}}, {"173"}),
        ({"marks": {"BH1": ["no-supply"]}}, {"3/25", "173"}),
        ({"weather": "storm"}, {"3/25", "173"}),
        ({"sea": {"oman-inshore": "contested"}}, {"3/25", "173"}),
    ],
)
def test_a_beachhead_supplies_for_four_while_the_sea_is_controlled_and_calm(setting, cut):
    setting = {"sea": {"oman-inshore": ALLIED}} | setting
    assert unsupplied({"3/25": "5117", "173": "5217"}, beachheads=["4318"], **setting) == cut


@pytest.mark.rule("GSR 11.1.2", "SR 19.1.1")
@pytest.mark.parametrize(
    ("port", "box", "sea", "air", "fed"),
    [
        ("6218", "oman-inshore", "contested", {}, True),
        ("6018", "oman-inshore", "contested", {}, True),
        ("6218", "oman-inshore", IRAN, {}, False),
        ("3918", "oman-inshore", "contested", {}, False),
        ("3918", "oman-inshore", ALLIED, {}, True),
        ("1512", "gulf-inshore", ALLIED, {"air_holder": ALLIED, "air_level": "superiority"}, False),
        ("1512", "gulf-inshore", ALLIED, SUPREMACY, True),
        ("2507", "gulf-inshore", "contested", SUPREMACY, False),
    ],
)
def test_each_port_has_its_own_conditions(port, box, sea, air, fed):
    assert (not unsupplied({"3/25": port}, control={port: ALLIED}, sea={box: sea}, **air)) == fed


@pytest.mark.rule("GSR 11.1.2", "GSR 11.1.2.1")
def test_a_port_supplies_for_six_through_mines_but_not_when_destroyed():
    place = {"3/25": "5117", "173": "5017"}
    assert unsupplied(place, mines={"oman-inshore": (2,)}, strikes={"6218-port": 2}, **CHABAHAR) == {"173"}
    assert unsupplied(place, strikes={"6218-port": 3}, **CHABAHAR) == {"3/25", "173"}


@pytest.mark.rule("GSR 11.1.2", "SR 19.1.1")
def test_a_port_in_an_enemy_zone_is_no_source():
    setting = {"control": {"6018": ALLIED}, "sea": {"oman-inshore": ALLIED}}
    assert "3/25" in unsupplied({"3/25": "6018", "19Fajr": "6017"}, **setting)


@pytest.mark.rule("SR 19.2")
def test_only_a_combat_unit_keeps_an_enemy_zone_open():
    place = {"3/25": "5117", "19Fajr": "5516"}
    road = ("5417", "5517", "5617")
    assert "3/25" in unsupplied(place, **CHABAHAR)
    assert "3/25" not in unsupplied(place | dict(zip(("1/10", "2/10", "3/10"), road, strict=True)), **CHABAHAR)
    assert "3/25" in unsupplied(place | dict(zip(("1/10", "MSU-USMC", "3/10"), road, strict=True)), **CHABAHAR)


@pytest.mark.rule("SR 19.2")
def test_a_line_passes_an_enemy_installation_at_the_off_road_cost():
    setting = CHABAHAR | {"control": {"6218": ALLIED}}
    assert unsupplied({"3/25": "5117", "173": "5217"}, **setting) == {"3/25"}


@pytest.mark.rule("SR 19.2", "GSR 9.2")
def test_a_supplied_hq_passes_supply_four_points_to_its_own_units():
    assert unsupplied({"HQ-82": "5117", "3/25": "4318", "173": "4217", "1/7": "4918"}, **CHABAHAR) == {"173", "1/7"}
    assert unsupplied({"HQ-82": "5017", "3/25": "4918"}, **CHABAHAR) == {"HQ-82", "3/25"}


@pytest.mark.rule("SR 19.2")
def test_the_diagrams_longest_line_is_a_source_an_msu_an_hq_and_a_unit():
    place = {"MSU-US/1": "5117", "HQ-82": "4318", "3/25": "3517", "173": "3516"}
    assert unsupplied(place, **CHABAHAR) == {"173"}


@pytest.mark.rule("SR 19.2")
def test_an_hq_draws_only_on_a_higher_one():
    assert unsupplied({"HQ-MEF": "5117", "HQ-11MEU": "4318", "1/7": "3517"}, **CHABAHAR) == set()
    assert unsupplied({"HQ-82": "5117", "HQ-25": "4318"}, **CHABAHAR) == {"HQ-25"}


@pytest.mark.rule("SR 19.2.1")
def test_a_unit_that_lands_with_supplies_keeps_them_for_the_turn():
    place = {"173": "4217", "1/7": "4318", "1/82": "4417"}
    marks = {"173": ["by-air"], "1/7": ["by-assault"], "1/82": ["by-air", "unsupplied"]}
    assert unsupplied(place, marks=marks, phase="Second supply") == {"1/82"}


@pytest.mark.rule("SR 19.2.2", "SR 19.4.6")
def test_an_msu_beyond_a_source_passes_nothing_on_and_is_never_marked():
    assert unsupplied({"MSU-US/1": "5017", "3/25": "4918"}, **CHABAHAR) == {"3/25"}


@pytest.mark.rule("SR 19.2.3")
@pytest.mark.parametrize(("id", "fed"), [("3/25", True), ("1/25", False)])
def test_only_a_leg_unit_draws_on_the_next_hex_when_that_is_a_mountain(id, fed):
    assert (id not in unsupplied({"Depot-US/1": "4314", id: "4313"})) == fed


@pytest.mark.rule("SR 19.2.3")
@pytest.mark.parametrize("through", ["MSU-US/1", "HQ-25"])
def test_vehicles_draw_on_a_supplied_neighbour_at_any_cost(through):
    """In a storm a highland hex costs 6, which is more than an MSU or an HQ reaches."""
    place = {"Depot-US/1": "3715", through: "3716", "1/25": "3717"}
    game = supply_phase(place, weather="storm", strikes={"Depot-US/1": 2})
    assert "3717" not in reach(game.game, ALLIED, "3716", 4)
    assert marked(game) == set()


@pytest.mark.rule("SR 19.2.4")
def test_mountain_troops_trace_over_the_heights_on_foot():
    """Three highland hexes cost a truck 12."""
    assert unsupplied({"Depot-US/1": "4310", "1/10": "4313", "3/25": "4313"}) == {"3/25"}


@pytest.mark.rule("GSR 11.1.3", "GSR 11.3", "SR 19.1.3")
def test_units_in_boxes_and_aboard_ship_are_in_supply():
    place = {"173": "uae", "3/25": "diego-garcia", "14IS": "omz1", "AMPH1": "oman-sea", "1/7": "AMPH1"}
    assert unsupplied(place, marks={"173": OUT, "1/7": OUT}) == set()


@pytest.mark.rule("GSR 11.3")
def test_a_unit_sheds_its_markers_on_reaching_a_box():
    game = advanced(place={"3/25": "6017"}, marks={"3/25": ["isolated", "unsupplied"]}, control=HELD).rolls(9, 9, 9)
    game.play(ALLIED, "airlift 3/25 to uae")
    assert game.where("3/25") == "uae"
    assert marked(game) == marked(game, "isolated") == set()


@pytest.mark.rule("GSR 11.4")
@pytest.mark.parametrize(
    ("sea", "weather", "cut"),
    [
        ("contested", "clear", set()),
        (ALLIED, "overcast", {"25Cdo", "44QBH"}),
        (IRAN, "clear", {"3/25"}),
        ("contested", "storm", {"25Cdo", "44QBH", "3/25"}),
    ],
)
def test_islands_are_supplied_by_sea_except_in_storms(sea, weather, cut):
    place = {"25Cdo": "lavan", "3/25": "siri", "44QBH": "2608"}
    assert unsupplied(place, sea={"gulf-inshore": sea}, weather=weather) == cut


@pytest.mark.rule("GSR 11.4")
def test_a_depot_on_an_island_does_instead_of_the_sea():
    place = {"44QBH": "2608", "Depot-IRI/1": "2409", "25Cdo": "lavan", "Depot-IRI/2": "lavan"}
    assert unsupplied(place, sea={"gulf-inshore": ALLIED}) == set()


@pytest.mark.rule("GSR 11.5.3")
def test_only_us_msus_make_a_chain():
    chain = {"MSU-US/1": "5117", "MSU-US/2": "4318", "3/25": "3517", "173": "3516"}
    assert unsupplied(chain, **CHABAHAR) == {"173"}
    iran = {"MSU-IRI/1": "3617", "MSU-IRI/2": "4318", "14IS": "4217", "18aG": "4717"}
    assert unsupplied(iran) == {"18aG"}


@pytest.mark.rule("GSR 11.5.2")
def test_the_marines_msu_feeds_only_marines_and_only_from_a_port():
    place = {"MSU-USMC": "5117", "1/7": "4318", "3/25": "4918"}
    assert unsupplied(place, **CHABAHAR) == {"3/25"}
    assert unsupplied(place | {"Depot-US/1": "6218"}) == {"1/7"}


@pytest.mark.rule("GSR 2.2")
@pytest.mark.parametrize(("depot", "end"), [("4714", "4711"), ("4708", "4709")])
def test_the_allies_retreat_toward_a_depot(depot, end):
    game = prepared({"173": "4710", "Depot-US/1": depot})
    assert set(retreats(game.game, game.units["173"])) == {end}


@pytest.mark.rule("GSR 2.2", "SR 27.7.2")
@pytest.mark.parametrize(
    ("setting", "edges"),
    [({}, {"6218"}), ({"airheads": {"US": "6017"}}, {"6218", "6017"}), ({"strikes": {"6218-port": 3}}, set())],
)
def test_an_airbase_is_a_friendly_edge_only_as_an_airhead_and_a_port_until_it_is_destroyed(setting, edges):
    assert set(FRIENDLY_EDGES(prepared({}, control=HELD, **ADVANTAGE, **setting).game, ALLIED)) == edges


@pytest.mark.rule("SR 19.2")
def test_an_enemy_helicopter_stops_a_line_until_its_hex_is_entered():
    place = {"3/25": "5117", "AH-1/1": "6017"}
    assert unsupplied(place, **CHABAHAR) == {"3/25"}
    assert unsupplied(place | {"1/10": "6017"}, **CHABAHAR) == set()


JASK = {"control": dict.fromkeys(("3918", "5911"), ALLIED), "sea": {"oman-inshore": IRAN}}


@pytest.mark.rule("SR 19.1.2")
def test_an_airhead_supplies_its_nations_air_troops_for_four_as_soon_as_it_is_marked():
    """From Jask, 4717 is 4.5 movement points away."""
    place = {"173": "4617", "1/101": "4517", "1/82": "4717", "3/25": "3917", "16UK": "4017"}
    game = supply_phase(place, **JASK, **ADVANTAGE)
    assert marked(game) == set(place)
    game.play(ALLIED, "airhead 3918")
    assert marked(game) == {"1/82", "3/25", "16UK"}


@pytest.mark.rule("SR 19.1.2")
@pytest.mark.parametrize(
    ("more", "setting", "reason"),
    [
        ({}, {}, "air advantage"),
        ({}, ADVANTAGE | {"control": {}}, "control no"),
        ({"19Fajr": "3917"}, ADVANTAGE, "zone of control"),
        ({}, ADVANTAGE | {"strikes": {"3918-airfield": 2}}, "Strike 2"),
    ],
)
def test_an_airhead_needs_the_air_and_a_quiet_working_runway(more, setting, reason):
    place = {"173": "4017"} | more
    assert reason in str(supply_phase(place, **(JASK | setting)).refuse(ALLIED, "airhead 3918"))
    assert "173" in unsupplied(place, airheads={"US": "3918"}, **(JASK | setting))


@pytest.mark.rule("SR 19.1.2")
def test_a_nation_without_a_marker_has_no_airhead():
    game = supply_phase({"16UK": "4017"}, **JASK, **ADVANTAGE)
    assert "no Airborne Supply marker" in str(game.refuse(ALLIED, "airhead 3918 for 16UK"))


@pytest.mark.rule("SR 19.1.2")
def test_russia_has_an_airhead_under_its_own_air():
    air = {"air_holder": IRAN, "air_level": "advantage"}
    game = supply_phase({"11Gds": "4017"}, intervention={"RU": 3}, **air)
    game.play(IRAN, "airhead 3918")
    assert (marked(game), game.get(Supplies).airheads) == (set(), {"RU": "3918"})


@pytest.mark.rule("SR 19.1.2")
@pytest.mark.parametrize("hq", ["HQ-82", "HQ-101"])
def test_an_hq_that_an_airhead_feeds_supplies_only_airborne_and_light_units(hq):
    place = {hq: "4617", "173": "4918", "2Gurka": "4918", "3/25": "4918"}
    assert unsupplied(place, airheads={"US": "3918"}, **JASK, **ADVANTAGE) == {"3/25"}


@pytest.mark.rule("SR 19.1.2")
def test_a_marker_that_has_fed_anyone_stays_for_the_turn():
    game = supply_phase({"173": "4017", "1/82": "5811"}, airheads={"US": "3918"}, **JASK, **ADVANTAGE)
    game.play(ALLIED, "airhead 5911")
    assert marked(game) == {"173"}
    assert "supplied units in this turn" in str(enter_phase(game, "Second supply").refuse(ALLIED, "airhead 3918"))


@pytest.mark.rule("SR 19.1.2")
def test_a_marker_that_fed_nobody_moves_in_the_second_phase():
    game = supply_phase({"1/82": "5811"}, airheads={"US": "3918"}, **JASK, **ADVANTAGE)
    enter_phase(game, "Second supply").play(ALLIED, "airhead 5911")
    assert marked(game) == set()


@pytest.mark.rule("SR 29.5")
@pytest.mark.parametrize(("options", "cut"), [([], {"3/25", "173"}), (["sr-29.5"], {"173"})])
def test_with_the_option_the_82nds_hq_supplies_over_five(options, cut):
    assert unsupplied({"HQ-82": "5117", "3/25": "4118", "173": "4017"}, options=options, **CHABAHAR) == cut


@pytest.mark.rule("SR 29.5")
def test_with_the_option_an_hq_that_gives_no_support_supplies_over_three():
    place = {"MDTF1": "5117", "3/25": "4517", "173": "4417"}
    assert unsupplied(place, options=["sr-29.5"], **CHABAHAR) == {"173"}


@pytest.mark.rule("GSR 16.17")
def test_refugees_shorten_a_line():
    """The invader's primary roads cost 1 a hex, and 4318 is eight hexes from 5117."""
    place = {"Depot-US/1": "5117", "3/25": "4318", "173": "4217"}
    game = prepared(place, options=["gsr-16.17"], tracks={("landing-turn", ALLIED): 1})
    assert [in_supply(game.game, game.units[id]) for id in ("3/25", "173")] == [True, False]
