"""The supply phases' orders, and what being out of supply does."""

from dataclasses import replace
from random import Random

import pytest

from engine.advanced.damage.state import Damage
from engine.advanced.supply.orders import Build
from engine.advanced.targets import level
from engine.core.state import ELIMINATED, Run
from engine.players.advice import hints
from engine.series.casualties import TakeLosses, eliminate
from engine.series.events import BattleFought
from engine.series.ground.efficiency import efficiency
from engine.series.state import Battle, Fighting, Force
from tests.engine.advanced.supply.coast import (
    ALLIED,
    CHABAHAR,
    IRAN,
    OUT,
    enter_phase,
    marked,
    points,
    supply_phase,
    with_constant,
)
from tests.positions import advanced, opening

SECOND = "Second supply"


@pytest.mark.rule("SR 19.0")
def test_turn_1_has_only_its_second_supply_phase():
    game = supply_phase({"3/25": "4217"}, turn=1)
    assert (marked(game), game.decisions) == (set(), ())
    assert marked(enter_phase(game, SECOND)) == {"3/25"}


@pytest.mark.rule("SR 19.0", "SR 19.4", "GSR 11.5.1")
def test_the_second_phase_builds_nothing_but_a_us_msu_at_a_port():
    game = supply_phase({"Depot-US/1": "5117", "MSU-US/1": "5217"}, SECOND, **CHABAHAR)
    for order in ("build depot at 5217", "build msu at 5117", "split Depot-US/1", "establish MSU-US/1"):
        assert game.refuse(ALLIED, order).rule == "SR 19.4"
    game.play(ALLIED, "build msu at 6218", "salvage MSU-US/1")
    assert (game.where("MSU-US/2"), points(game)) == ("6218", 26 - 2 + 1)


@pytest.mark.rule("SR 19.0")
def test_the_steps_come_in_the_cards_order_and_a_new_depot_waits_for_the_next_check():
    game = supply_phase({"3/25": "4217", "MSU-US/1": "6218"}, **CHABAHAR)
    game.play(ALLIED, "build depot at 5117")
    for order in ("resupply 3/25", "build msu at 5117", "split Depot-US/1", "salvage MSU-US/1"):
        assert game.refuse(ALLIED, order).rule == "SR 19.0"
    assert marked(game) == {"3/25"}
    assert marked(enter_phase(game, SECOND)) == set()


@pytest.mark.rule("SR 19.3")
def test_nobody_spends_points_that_it_has_not():
    game = supply_phase({"Depot-US/1": "5117"}, tracks={("supply-points", "US"): 0})
    assert game.refuse(ALLIED, "build msu at 5117").rule == "SR 19.3"


@pytest.mark.rule("SR 19.4", "GSR 10.1")
def test_a_depot_sets_up_anywhere_in_iran():
    game = opening("tactical-surprise")
    game.skip_until(lambda game: any("Depot-IRI/1" in getattr(each, "units", ()) for each in game.decisions))
    game.play(IRAN, "place Depot-IRI/1 at 2310", "place Depot-IRI/2 at lavan")
    assert (game.where("Depot-IRI/1"), game.where("Depot-IRI/2")) == ("2310", "lavan")


@pytest.mark.rule("SR 19.4.1", "GSR 11.5.4")
def test_iran_makes_an_msu_for_one_point_at_a_depot_or_in_an_off_map_zone_but_not_in_a_city():
    game = supply_phase({"Depot-IRI/1": "3917"})
    assert game.refuse(IRAN, "build msu at 3207").rule == "SR 19.4.1"
    game.play(IRAN, "build msu at omz2", "build msu at 3917")
    assert (game.where("MSU-IRI/1"), game.where("MSU-IRI/2"), points(game, "IRI")) == ("omz2", "3917", 38)


@pytest.mark.rule("GSR 11.5.1", "GSR 11.5.2")
def test_a_us_msu_costs_two_at_a_supply_port_and_one_at_a_depot():
    game = supply_phase({"Depot-US/1": "5117"}, **CHABAHAR)
    assert game.refuse(ALLIED, "build usmc-msu at 5117").rule == "GSR 11.5.2"
    game.play(ALLIED, "build msu at 6218", "build usmc-msu at 6218")
    assert points(game) == 22
    game.play(ALLIED, "build msu at 5117")
    assert points(game) == 21


@pytest.mark.rule("SR 19.4.1", "SR 27.1.1", "SR 27.3.1")
def test_a_depot_splits_free_into_two_msus_that_keep_its_markers_but_not_its_detection():
    game = supply_phase({"Depot-IRI/1": "3917"}, strikes={"Depot-IRI/1": 1}, detected=["Depot-IRI/1"])
    game.put(replace(game.get(Damage), targeted={"Depot-IRI/1": 1}))
    game.play(IRAN, "split Depot-IRI/1")
    assert {unit.id: unit.marks for unit in game.at("3917")} == dict.fromkeys(("MSU-IRI/1", "MSU-IRI/2"), ("strike-1",))
    assert (game.get(Damage).targeted, points(game, "IRI")) == ({"MSU-IRI/1": 1, "MSU-IRI/2": 1}, 40)


@pytest.mark.rule("SR 19.4.2", "SR 27.3.1")
def test_an_msu_becomes_a_depot_for_two_where_a_source_reaches_it():
    game = supply_phase({"MSU-US/1": "5117", "MSU-US/2": "4918"}, strikes={"MSU-US/1": 1}, **CHABAHAR)
    assert game.refuse(ALLIED, "establish MSU-US/2").rule == "SR 19.4.2"
    game.play(ALLIED, "establish MSU-US/1")
    assert ([unit.id for unit in game.at("5117")], level(game, "Depot-US/1"), points(game)) == (["Depot-US/1"], 1, 24)


@pytest.mark.rule("SR 27.3.2")
def test_strike_2_bars_every_conversion():
    place = {"Depot-IRI/1": "3917", "MSU-IRI/1": "3207"}
    game = supply_phase(place, strikes=dict.fromkeys(place, 2))
    for order in ("split Depot-IRI/1", "establish MSU-IRI/1", "salvage Depot-IRI/1", "salvage MSU-IRI/1"):
        assert game.refuse(IRAN, order).rule == "SR 27.3.2"
    assert game.refuse(IRAN, "build msu at 3917").rule == "SR 19.4.1"


@pytest.mark.rule("SR 19.4.3", "SR 19.3")
def test_salvage_gives_two_for_a_depot_and_one_for_an_msu():
    game = supply_phase({"Depot-IRI/1": "3917", "MSU-IRI/1": "3207", "14IS": "3207"})
    assert game.refuse(IRAN, "salvage 14IS").rule == "SR 19.4.3"
    game.play(IRAN, "salvage Depot-IRI/1 MSU-IRI/1")
    assert (set(game.units), points(game, "IRI"), game.track("victory-points", ALLIED)) == ({"14IS"}, 43, 0)


@pytest.mark.rule("SR 19.4.4")
def test_a_depot_costs_four_in_any_hex_that_a_source_reaches_outside_enemy_zones():
    game = supply_phase({"19Fajr": "5218", "MSU-US/1": "5617"}, **CHABAHAR)
    for hex in ("5217", "4717"):
        assert game.refuse(ALLIED, f"build depot at {hex}").rule == "SR 19.4.4"
    game.play(ALLIED, "build depot at 5718")
    assert (game.where("Depot-US/1"), points(game)) == ("5718", 22)


@pytest.mark.rule("SR 19.4.4", "GSR 11.4")
def test_a_depot_is_built_from_another_or_from_qeshms_boats():
    game = supply_phase({"Depot-IRI/1": "3917"}, sea={"gulf-inshore": "contested"})
    game.play(IRAN, "build depot at 2310", "build depot at 4417")
    assert (game.where("Depot-IRI/2"), game.where("Depot-IRI/3")) == ("2310", "4417")


@pytest.mark.rule("SR 19.4.5")
def test_the_counters_are_the_limit_and_a_lost_one_comes_back():
    place = {"MSU-IRI/1": "omz1", "MSU-IRI/2": "omz1", "MSU-IRI/3": ELIMINATED}
    game = supply_phase(place)
    game.play(IRAN, "build msu at omz2")
    assert (game.where("MSU-IRI/3"), game.refuse(IRAN, "build msu at omz2").rule) == ("omz2", "SR 19.4.5")


@pytest.mark.rule("GSR 11.5.2")
def test_the_marines_msu_lands_free_with_an_assault():
    place = {"AMPH1": "oman-inshore", "1/7": "AMPH1", "173": "uae"}
    sea = {"oman-sea": ALLIED, "oman-inshore": ALLIED}
    game = advanced(place=place, sea=sea, patrol_boats={"gulf-of-oman": 0}, at=("basic-movement", "basic-combat"))
    game.refuse(ALLIED, "build usmc-msu at 5618")
    game.play(ALLIED, "sail AMPH1 to 5619", "assault 5618 with 1/7", "done", "beachhead")
    assert hints(game.view(ALLIED), Random(0))[0] == Build("usmc-msu", "5618")
    game.play(ALLIED, "build usmc-msu at 5618")
    assert (game.where("MSU-USMC"), points(game)) == ("5618", 26)


@pytest.mark.rule("SR 25.3", "SR 19.4.7")
def test_an_msu_drives_and_is_shipped_but_a_depot_stays():
    place = {"MSU-US/1": "5117", "Depot-US/1": "5117", "MSU-US/2": "diego-garcia"}
    sea = {"oman-sea": ALLIED, "oman-inshore": ALLIED}
    game = advanced(place=place, control=CHABAHAR["control"], sea=sea, patrol_boats={"gulf-of-oman": 0}, season="dry")
    assert game.refuse(ALLIED, "move Depot-US/1 to 5017").rule == "SR 19.4.7"
    game.rolls(0, 0, 0).play(ALLIED, "move MSU-US/1 to 4318", "ship MSU-US/2 to 6218")
    assert (game.where("MSU-US/1"), game.where("MSU-US/2")) == ("4318", "6218")


def overrun(defenders, step, steps, **more):
    """Play a result against Iranians at 5117, whom 1/25 attacks from 5017."""
    game = advanced(place={"1/25": "5017"} | dict.fromkeys(defenders, "5117") | more, at=None, season="dry")
    lead = defenders[0]
    fought = Battle("5117", Force(ALLIED, ("1/25",), "1/25"), Force(IRAN, tuple(defenders), lead), origins=("5017",))
    game.put(Fighting(fought))
    results = [TakeLosses(tuple(defenders), steps, lead), *([Run(step, IRAN)] if step else [])]
    game.rolls(0, 0, 0).act(lambda: game.push(*results))
    return game


@pytest.mark.rule("SR 19.4.7")
def test_supply_units_lose_steps_last_even_as_the_lead_and_each_gives_the_victor_a_point():
    game = overrun(["MSU-IRI/1", "14IS"], "", 2)
    assert (game.where("14IS"), game.where("MSU-IRI/1"), points(game)) == (ELIMINATED, "5117", 26)
    game = overrun(["14IS", "MSU-IRI/1", "Depot-IRI/1"], "", 4)
    assert (game.at("5117"), points(game)) == ((), 28)


@pytest.mark.rule("SR 19.4.7")
def test_a_retreat_costs_the_depot_but_not_the_msu():
    game = overrun(["MSU-IRI/1", "Depot-IRI/1"], "retreat", 0)
    game.skip_until(lambda game: not game.decisions)
    assert (game.where("Depot-IRI/1"), points(game)) == (ELIMINATED, 27)
    assert game.board.distance(game.where("MSU-IRI/1"), "5117") == 2


@pytest.mark.rule("SR 19.4.7")
def test_an_msu_that_must_retreat_into_an_enemy_zone_is_lost_without_a_roll():
    game = overrun(["MSU-IRI/1"], "retreat", 0, **{"2/25": "5217", "173": "5115", "1/82": "5115"})
    game.skip_until(lambda game: not game.decisions)
    assert (game.where("MSU-IRI/1"), points(game)) == (ELIMINATED, 27)


@pytest.mark.rule("SR 19.4.7")
def test_a_depot_that_is_bombed_gives_no_point():
    game = advanced(place={"Depot-IRI/1": "5117"}, at=None)
    eliminate(game.game, "Depot-IRI/1")
    assert points(game) == 26


@pytest.mark.rule("SR 19.6")
@pytest.mark.parametrize(
    ("id", "die", "fed", "cost"),
    [("3/25", 5, True, 1), ("3/25", 6, False, 1), ("HQ-82", 2, True, 3), ("HQ-82", 3, False, 3)],
)
def test_emergency_supply_has_one_roll_a_phase(id, die, fed, cost):
    game = supply_phase({id: "4217", "1/7": "3717"}, **CHABAHAR).rolls(die)
    game.play(ALLIED, f"resupply {id}")
    assert (id not in marked(game), id in marked(game, "emergency-supply"), points(game)) == (fed, fed, 26 - cost)
    assert game.refuse(ALLIED, f"resupply {id}").rule == "SR 19.6"


@pytest.mark.rule("SR 19.6")
def test_three_points_a_phase_buy_three_units_or_one_hq():
    place = {"3/25": "4217", "173": "4217", "1/82": "4318", "2/82": "4318", "HQ-82": "3717"}
    game = supply_phase(place, **CHABAHAR).rolls(9, 9, 9, 0)
    game.play(ALLIED, "resupply 3/25")
    assert "2 left" in str(game.refuse(ALLIED, "resupply HQ-82"))
    game.play(ALLIED, "resupply 173 1/82")
    assert "0 left" in str(game.refuse(ALLIED, "resupply 2/82"))
    enter_phase(game, SECOND).play(ALLIED, "resupply 3/25")
    assert "3/25" not in marked(game)


@pytest.mark.rule("SR 19.6")
def test_a_resupplied_hq_feeds_its_units_at_once_and_until_reorganization():
    game = supply_phase({"HQ-82": "4217", "3/25": "3717", "1/7": "4118"}).rolls(0)
    game.play(ALLIED, "resupply HQ-82")
    assert marked(game) == marked(enter_phase(game, SECOND)) == {"1/7"}
    game.run("end-emergency-supply")
    assert marked(game, "emergency-supply") == set()
    assert marked(enter_phase(game, "First supply")) == {"HQ-82", "3/25", "1/7"}


@pytest.mark.rule("SR 19.6")
def test_the_markers_are_a_limit():
    place = {"3/25": "4217", "173": "4217"}
    game = supply_phase(place, components=with_constant("emergency-markers", 1), **CHABAHAR).rolls(0)
    game.play(ALLIED, "resupply 3/25")
    assert "markers" in str(game.refuse(ALLIED, "resupply 173"))


@pytest.mark.rule("GSR 11.2")
def test_us_points_serve_the_french_but_irans_do_not_serve_russians():
    game = supply_phase({"2REP": "4217", "11Gds": "3917"}, intervention={"RU": 3, "FR": 3}).rolls(0)
    assert "Russia" in str(game.refuse(IRAN, "resupply 11Gds"))
    game.play(ALLIED, "resupply 2REP")
    assert points(game) == 25


@pytest.mark.rule("SR 19.5")
def test_out_of_supply_halves_movement_and_attack_rounding_up_and_costs_one_efficiency():
    game = advanced(place={"3/25": "5117"}, marks={"3/25": OUT}, season="dry")
    assert efficiency(game, game.units["3/25"]) == 6
    game.refuse(ALLIED, "move 3/25 to 4617")
    game.play(ALLIED, "move 3/25 to 4717")
    place = {"3/25": "5117", "1/10": "5117", "19Fajr": "5017"}
    game = advanced(place=place, marks=dict.fromkeys(place, OUT), at="basic-combat")
    game.play(ALLIED, "attack 5017 with 3/25 1/10")
    odds = game.last(BattleFought).odds
    assert (odds.attack, odds.defense) == (2 + 2, 4)


@pytest.mark.rule("SR 19.5")
@pytest.mark.parametrize("segment", ["elite-movement", "exploitation-movement"])
def test_out_of_supply_bars_reaction_and_exploitation(segment):
    game = advanced(place={"3/25": "5117", "173": "5117"}, marks={"3/25": OUT}, at=segment)
    assert game.refuse(ALLIED, "move 3/25 to 5017").rule == "SR 19.5"


@pytest.mark.rule("SR 19.5")
@pytest.mark.parametrize(("marks", "rule"), [({}, None), ({"1/101": OUT}, "SR 8.5.4")])
def test_air_assault_troops_that_are_out_of_supply_need_airmobile_points(marks, rule):
    setting = {"control": {"3918": ALLIED}, "tracks": {("airmobile-points", "US"): 0}}
    game = advanced(place={"1/101": "3918"}, marks=marks, **setting)
    if rule:
        assert game.refuse(ALLIED, "fly 1/101 to 4217").rule.startswith(rule)
        game.set_track("airmobile-points", "US", 1)
    game.rolls(9, 9, 9).play(ALLIED, "fly 1/101 to 4217")
    assert game.where("1/101") == "4217"


@pytest.mark.rule("SR 19.6", "SR 19.2")
def test_a_resupplied_hq_feeds_a_lower_ones_units_at_once():
    game = supply_phase({"HQ-MEF": "5117", "HQ-11MEU": "4318", "1/7": "3517"}).rolls(0)
    game.play(ALLIED, "resupply HQ-MEF")
    assert marked(game) == set()


@pytest.mark.rule("SR 19.4.1", "SR 8.1.1.1")
def test_a_depot_with_a_garrison_splits_though_that_overstacks_its_hex():
    game = supply_phase({"Depot-IRI/1": "3917", "14IS": "3917"})
    game.play(IRAN, "split Depot-IRI/1")
    assert {unit.id for unit in game.at("3917")} == {"14IS", "MSU-IRI/1", "MSU-IRI/2"}


@pytest.mark.rule("GSR 11.5.2")
def test_the_marines_msu_goes_to_any_beachhead_but_only_in_the_segment_of_an_assault():
    place = {"AMPH1": "oman-inshore", "1/7": "AMPH1", "AMPH2": "4319", "173": "4318", "14IS": "4217"}
    setting = {"sea": {"oman-sea": ALLIED, "oman-inshore": ALLIED}, "patrol_boats": {"gulf-of-oman": 0}}

    def landed():
        game = advanced(place=place, beachheads=["4318"], at=("basic-movement", "basic-combat"), **setting)
        game.play(ALLIED, "sail AMPH1 to 5619", "assault 5618 with 1/7", "done", "beachhead")
        return game

    game = landed()
    game.play(ALLIED, "build usmc-msu at 4318")
    assert game.where("MSU-USMC") == "4318"
    game = landed().skip_until(lambda game: not game.decisions)
    game.run("basic-combat")
    assert game.refuse(ALLIED, "build usmc-msu at 5618").rule == "GSR 11.5.2"


@pytest.mark.rule("SR 19.4.4", "GSR 11.4")
def test_boats_bring_no_depot_to_a_part_of_qeshm_that_the_side_has_never_reached():
    game = supply_phase({"173": "2409"}, sea={"gulf-inshore": ALLIED})
    assert game.refuse(ALLIED, "build depot at 1912").rule == "SR 19.4.4"
    game.play(ALLIED, "build depot at 2409")
    assert game.where("Depot-US/1") == "2409"
