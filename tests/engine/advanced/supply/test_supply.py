"""Lines of supply, depots, MSUs and isolation.

By the coast road from Chabahar (6218), 5117 is 6 movement points away, 5017 is 6.5, 4918 is 7, 4417 is 9.5, 4318 is 10,
4217 is 10.5, 4118 is 11, 3717 is 13, 3517 is 14 and 3516 is 14.5. From Minab (3207), 3617 is 6 and 3717 is 6.5.
"""

from random import Random

import pytest

from engine.advanced.supply.orders import Build
from engine.core.state import ELIMINATED
from engine.players.advice import hints
from engine.series import events
from engine.series.events import BattleFought
from engine.series.ground.efficiency import efficiency
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"
OUT, ISOLATED = ["unsupplied"], ["isolated"]
CHABAHAR = {"control": {"6218": ALLIED}, "sea": {"oman-inshore": "contested"}}
SUPREMACY = {"air_holder": ALLIED, "air_level": "supremacy"}


def marked(game, mark):
    return {id for id, unit in game.units.items() if mark in unit.marks}


def unsupplied(place, **setting):
    return marked(advanced(place=place, at="supply", season="dry", **setting), "unsupplied")


def isolated(place, **setting):
    return marked(advanced(place=place, at="isolation", season="dry", rolls=[0] * 4, **setting), "isolated")


@pytest.mark.rule("GSR 11.1.1")
def test_an_iranian_city_supplies_for_six_movement_points():
    assert unsupplied({"14IS": "3617", "18aG": "3717"}) == {"18aG"}


@pytest.mark.rule("GSR 11.1.1")
def test_a_primary_road_off_the_map_is_a_source_for_iran_alone():
    held = {"6218": ALLIED}
    assert unsupplied({"14IS": "5711"}, control=held) == set()
    assert unsupplied({"14IS": "5711"}, control=held | dict.fromkeys(("5709", "6318"), ALLIED)) == {"14IS"}
    assert unsupplied({"3/25": "5709"}, control={"5709": ALLIED}) == {"3/25"}


@pytest.mark.rule("GSR 11.2")
def test_russians_use_irans_sources_and_the_commonwealth_uses_us_depots():
    place = {"11Gds": "3617", "Depot-US/1": "5117", "1/1AUS": "4217", "2REP": "4318"}
    assert unsupplied(place) == set()


def test_a_depot_supplies_for_eight():
    assert unsupplied({"Depot-US/1": "6218", "3/25": "4717", "1/10": "4617"}) == {"1/10"}


def test_an_enemy_zone_cuts_the_line_unless_a_friend_stands_in_it():
    place = {"3/25": "5117", "19Fajr": "5516"}
    assert "3/25" in unsupplied(place, **CHABAHAR)
    assert "3/25" not in unsupplied(place | {"1/10": "5517", "2/10": "5617", "3/10": "5417"}, **CHABAHAR)


@pytest.mark.rule("GSR 11.1.2")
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
    place = {"3/25": "5117", "1/10": "5017"}
    assert unsupplied(place, mines={"oman-inshore": (2,)}, strikes={"6218-port": 2}, **CHABAHAR) == {"1/10"}
    assert unsupplied(place, strikes={"6218-port": 3}, **CHABAHAR) == {"3/25", "1/10"}


@pytest.mark.rule("GSR 11.1.2")
def test_a_port_in_an_enemy_zone_is_no_source():
    setting = {"control": {"6018": ALLIED}, "sea": {"oman-inshore": ALLIED}}
    assert "3/25" in unsupplied({"3/25": "6018", "19Fajr": "6017"}, **setting)


@pytest.mark.rule("GSR 11.1.3", "GSR 11.3")
def test_units_in_boxes_are_supplied_and_never_isolated():
    place = {"173": "uae", "3/25": "diego-garcia", "14IS": "omz1"}
    assert unsupplied(place, marks={"173": OUT}) == isolated(place) == set()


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


@pytest.mark.rule("GSR 11.4", "GSR 10.1")
def test_a_depot_on_qeshm_does_instead_of_the_sea():
    place, sea = {"44QBH": "2608"}, {"gulf-inshore": ALLIED}
    assert isolated(place, sea=sea) == {"44QBH"}
    place["Depot-IRI/1"] = "2409"
    assert unsupplied(place, sea=sea) == isolated(place, sea=sea) == set()


@pytest.mark.rule("GSR 11.5.3")
def test_only_us_msus_make_a_chain():
    chain = {"MSU-US/1": "5117", "MSU-US/2": "4318", "3/25": "3517", "1/10": "3516"}
    assert unsupplied(chain, **CHABAHAR) == {"1/10"}
    iran = {"MSU-IRI/1": "3617", "MSU-IRI/2": "4318", "14IS": "4217", "18aG": "4717"}
    assert unsupplied(iran) == {"18aG"}


@pytest.mark.rule("GSR 9.2")
def test_a_supplied_hq_passes_supply_to_its_own_units():
    assert unsupplied({"HQ-82": "5117", "3/25": "4318", "1/10": "4217", "1/7": "4918"}, **CHABAHAR) == {"1/10", "1/7"}


@pytest.mark.rule("GSR 11.5.2")
def test_the_marines_msu_feeds_only_marines_and_only_from_a_port():
    place = {"MSU-USMC": "5117", "1/7": "4318", "3/25": "4918"}
    assert unsupplied(place, **CHABAHAR) == {"3/25"}
    assert unsupplied(place | {"Depot-US/1": "6218"}) == {"1/7"}


@pytest.mark.rule("GSR 11.5.2")
def test_the_marines_msu_lands_free_with_an_assault():
    place, sea = {"AMPH1": "oman-inshore", "1/7": "AMPH1"}, {"oman-sea": ALLIED, "oman-inshore": ALLIED}
    steps = ("basic-movement", "basic-combat")
    game = advanced(place=place | {"173": "uae"}, sea=sea, patrol_boats={"gulf-of-oman": 0}, at=steps)
    assert game.refuse(ALLIED, "build usmc-msu at 5618").rule == "GSR 11.5"
    game.play(ALLIED, "sail AMPH1 to 5619", "assault 5618 with 1/7", "done", "beachhead")
    assert hints(game.view(ALLIED), Random(0))[0] == Build("usmc-msu", "5618")
    game.play(ALLIED, "build usmc-msu at 5618")
    assert (game.where("MSU-USMC"), game.track("supply-points", "US")) == ("5618", 26)


@pytest.mark.rule("GSR 11.5.1")
def test_an_msu_costs_two_points_in_a_supply_port_and_a_depot_works_at_once():
    setting = CHABAHAR | {"control": dict.fromkeys(("6218", "3918", "5117"), ALLIED)}
    game = advanced(place={"3/25": "4217"}, at="supply", season="dry", **setting)
    assert game.refuse(ALLIED, "build msu at 3918").rule == "GSR 11.5"
    game.play(ALLIED, "build msu at 6218")
    assert (game.where("MSU-US/1"), game.track("supply-points", "US")) == ("6218", 24)
    assert marked(game, "unsupplied") == {"3/25"}
    game.play(ALLIED, "build depot at 5117")
    assert (marked(game, "unsupplied"), game.track("supply-points", "US")) == (set(), 22)


@pytest.mark.rule("GSR 11.5.4")
def test_iran_builds_msus_in_cities_and_off_map_zones():
    game = advanced(at="supply")
    assert game.refuse(IRAN, "build msu at 3918").rule == "GSR 11.5"
    game.play(IRAN, "build msu at omz2", "build msu at 3207")
    assert (game.where("MSU-IRI/1"), game.where("MSU-IRI/2")) == ("omz2", "3207")
    assert game.track("supply-points", "IRI") == 36


@pytest.mark.parametrize(
    ("id", "die", "fed"), [("3/25", 5, True), ("3/25", 6, False), ("HQ-82", 2, True), ("HQ-82", 3, False)]
)
def test_emergency_supply(id, die, fed):
    game = advanced(place={id: "4217", "1/10": "3717"}, at="supply").rolls(die)
    game.play(ALLIED, f"resupply {id}")
    assert (id not in marked(game, "unsupplied"), game.track("supply-points", "US")) == (fed, 25)
    assert game.refuse(ALLIED, f"resupply {id}").rule == "SR 19.0"


@pytest.mark.rule("GSR 11.2")
def test_us_points_serve_the_french_but_irans_do_not_serve_russians():
    game = advanced(place={"2REP": "4217", "11Gds": "3917"}, at="supply", intervention={"RU": 3, "FR": 3}).rolls(0)
    assert "Russia" in str(game.refuse(IRAN, "resupply 11Gds"))
    game.play(ALLIED, "resupply 2REP")
    assert game.track("supply-points", "US") == 25


def test_out_of_supply_halves_movement_and_attack_and_costs_two_efficiency():
    game = advanced(place={"3/25": "5117"}, marks={"3/25": OUT}, season="dry")
    assert efficiency(game, game.units["3/25"]) == 5
    game.refuse(ALLIED, "move 3/25 to 4617")
    game.play(ALLIED, "move 3/25 to 4717")
    place = {"3/25": "5117", "1/10": "5117", "14IS": "5017"}
    game = advanced(place=place, marks={"3/25": OUT, "1/10": OUT}, at="basic-combat")
    game.play(ALLIED, "attack 5017 with 3/25 1/10")
    assert game.last(BattleFought).odds.attack == 2 + 2


@pytest.mark.rule("GSR 10.1")
def test_an_iranian_unit_is_isolated_only_with_no_open_path_of_any_length():
    assert isolated({"14IS": "3918"}) == set()
    ring = {"1/25": "3917", "2/25": "3817"}
    assert "14IS" in isolated({"14IS": "3918"} | ring)


@pytest.mark.rule("GSR 10.1")
def test_allied_units_trace_by_road_to_a_port_from_a_hex_beside_it_at_most():
    assert isolated({"3/25": "3717", "1/10": "3716", "2/10": "3715"}, **CHABAHAR) == {"2/10"}
    assert isolated({"3/25": "3717"}, control={"6218": ALLIED}) == {"3/25"}


@pytest.mark.rule("GSR 10.1")
def test_a_unit_that_its_hq_supplies_across_country_is_not_isolated():
    place = {"Depot-US/1": "3506", "3/25": "4304"}
    assert isolated(place) == {"3/25"}
    assert isolated(place | {"HQ-82": "4003"}) == set()


@pytest.mark.rule("GSR 10.1")
def test_only_airborne_and_airmobile_units_are_saved_from_the_air():
    place = {"173": "5811", "1/101": "5711", "3/25": "5911"}
    assert isolated(place, control={"5911": ALLIED}, air_holder=ALLIED, air_level="superiority") == {"3/25"}
    assert isolated(place, air_holder=ALLIED, air_level="superiority") == set(place)
    assert isolated(place, **SUPREMACY) == {"3/25"}


@pytest.mark.rule("GSR 10.2")
@pytest.mark.parametrize(
    ("sea", "air", "cut"),
    [("contested", {}, set()), (ALLIED, {}, {"25Cdo"}), (IRAN, {}, {"3/25"}), (IRAN, SUPREMACY, set())],
)
def test_isolation_on_the_islands(sea, air, cut):
    assert isolated({"25Cdo": "lavan", "3/25": "siri"}, sea={"gulf-inshore": sea}, **air) == cut


@pytest.mark.parametrize(("die", "where"), [(4, "3918"), (5, ELIMINATED)])
def test_an_isolated_unit_next_to_the_enemy_checks_its_efficiency_or_surrenders(die, where):
    place = {"14IS": "3918", "1/25": "3917", "2/25": "3817", "25Cdo": "lavan"}
    sea = {"oman-inshore": ALLIED, "gulf-inshore": ALLIED}
    game = advanced(place=place, at="isolation", rolls=[die], control={"6218": ALLIED}, sea=sea, season="dry")
    assert [test.most for test in game.events(events.Tested)] == [4]
    assert (game.where("14IS"), game.where("25Cdo")) == (where, "lavan")


def test_isolation_halves_the_defense():
    game = advanced(place={"3/25": "5117", "19Fajr": "5017"}, marks={"19Fajr": ISOLATED}, at="basic-combat")
    game.play(ALLIED, "attack 5017 with 3/25")
    assert game.last(BattleFought).odds.defense == 2
