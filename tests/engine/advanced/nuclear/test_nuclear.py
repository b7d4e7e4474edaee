"""Nuclear weapons."""

import pytest

from engine.advanced.air.forces import planes
from engine.advanced.damage.events import CollateralRolled
from engine.advanced.headquarters import uses_left
from engine.advanced.nuclear.events import NuclearAttack
from engine.advanced.nuclear.orders import NuclearStrikes
from engine.advanced.state import Nuclear
from engine.advanced.targets import level
from engine.core.state import ELIMINATED
from engine.iran.state import Missiles
from engine.series import events
from engine.series.beachheads import beachheads
from engine.series.ground.efficiency import efficiency
from engine.series.naval.retreat import Refits
from engine.series.reinforcements import scheduled_places
from engine.series.state import Assaults, Coalition
from tests.positions import advanced, opening

ALLIED, IRAN = "allied", "non-allied"
BOMB, FLOWN = ["gsr-16.11"], ["gsr-16.11", "gsr-16.12"]


def released(**setting):
    game = advanced(at=None, **setting)
    game.put(Nuclear(released=True))
    game.run("nuclear-strikes")
    return game


def irans(options=BOMB, **setting):
    return advanced(at="nuclear-strikes", side=IRAN, options=options, **setting)


def after(*markers, at=None, **setting):
    game = advanced(at=None, season="dry", **setting)
    game.put(Nuclear(markers=markers))
    game.run(*[at] * bool(at))
    return game


def score(game, side):
    return game.track("victory-points", side), game.track("turn-points", side)


@pytest.mark.rule("GSR 14.3.1", "GSR 14.3.3.2")
@pytest.mark.parametrize(("die", "full"), [(2, True), (3, False)])
def test_only_irans_full_yield_releases_the_allies_in_the_same_phase(die, full):
    game = irans(place={"173": "5117"}, detected=["173"]).rolls(die)
    game.play(IRAN, "nuke 173 confirm")
    assert (game.last(NuclearAttack).full_yield, game.units["173"].reduced) == (full, full)
    assert (game.decisions == (NuclearStrikes(ALLIED),)) == full


@pytest.mark.rule("GSR 14.3.1", "GSR 16.8")
def test_chemical_weapons_release_the_allies():
    place = {"19Fajr": "5017", "HQ-MoM": "4918", "173": "5117"}
    game = advanced(
        place=place, options=["gsr-16.8"], tracks={("chemical-points", IRAN): 1}, at="basic-combat", side=IRAN
    )
    assert not game.get(Nuclear).released
    game.play(IRAN, "attack 5117 with 19Fajr support HQ-MoM chemical")
    assert game.get(Nuclear).released


@pytest.mark.rule("GSR 14.3.2", "GSR 14.3.3.1")
def test_the_allies_attack_as_often_as_their_points_last_and_get_no_more():
    game = released(tracks={("nuclear-weapons", ALLIED): 2})
    assert "confirm" in str(game.refuse(ALLIED, "nuke 2706-airbase"))
    game.rolls(9, 1, 9, 1).play(ALLIED, "nuke 2706-airbase confirm", "nuke natanz-nuclear confirm")
    game.run("allocations")
    assert (game.track("nuclear-weapons", ALLIED), game.decisions) == (0, ())


@pytest.mark.rule("GSR 14.3.3.1")
def test_the_allies_spare_cities_islands_and_what_they_have_not_detected():
    game = released(place={"14IS": "3812"}, air_holder=IRAN, air_level="advantage")
    for target in ("2507-port", "lavan-petroleum", "14IS", "iran-sams"):
        assert game.refuse(ALLIED, f"nuke {target} confirm").rule == "GSR 14.3.3.1"


@pytest.mark.rule("GSR 14.3.3.2")
@pytest.mark.parametrize(("dice", "full"), [([8], True), ([9, 0], True), ([9, 7], False)])
def test_an_allied_failure_gets_a_second_roll(dice, full):
    game = released().rolls(*dice)
    game.play(ALLIED, "nuke 3918-port confirm", "done")
    assert (game.get(Nuclear).markers, score(game, IRAN)[0]) == ((("3918",), 10) if full else ((), 0))


@pytest.mark.rule("GSR 14.3.4", "GSR 14.3.7", "GSR 14.3.8")
def test_a_full_yield_in_a_hex():
    place = {"1/88": "3918", "1/2": "3918", "Depot-IRI/1": "3918"}
    game = released(place=place, air=["F-7/1"], reduced=["F-7/1"], tracks={("nuclear-weapons", ALLIED): 1}).rolls(0, 4)
    game.play(ALLIED, "nuke 3918-port confirm")
    assert (game.units["1/88"].reduced, level(game, "1/88")) == (True, 2)
    assert game.where("1/2") == game.where("Depot-IRI/1") == ELIMINATED
    assert level(game, "3918-port") == level(game, "3918-airfield") == 3
    game.run("collateral-damage")
    collateral = game.last(CollateralRolled)
    assert (collateral.column, collateral.roll.total, collateral.result) == ("airfield X", 2, "Air")
    # The battalion, the depot, the airfield and the F-7 are 1 each, and the port is 2.
    assert (score(game, ALLIED), score(game, IRAN)) == ((6, 0), (10, 0))
    game.set_track("sams", IRAN, 1)
    game.run("repairs", side=IRAN)
    assert game.refuse(IRAN, "repair 3918-port").rule == "GSR 14.3.4"


@pytest.mark.rule("GSR 14.3.4", "GSR 14.3.8")
def test_iran_removes_a_beachhead_and_scores_nothing_for_its_own_port():
    game = irans(place={"173": "6018"}, detected=["173"], control={"6018": ALLIED}, beachheads=["6018"]).rolls(0)
    game.play(IRAN, "nuke 173 confirm")
    assert (beachheads(game), level(game, "6018-port")) == ({}, 3)
    assert (score(game, IRAN), score(game, ALLIED)) == ((0, 0), (40 + 10, 0))


@pytest.mark.rule("GSR 14.3.4", "GSR 16.12")
def test_in_a_holding_box_half_the_airborne_lose_a_step_and_the_rest_take_strike_2():
    place = dict.fromkeys(("1/82", "2/82", "3/82", "1/101", "3/25"), "uae")
    game = irans(FLOWN, place=place).rolls(0)
    game.play(IRAN, "nuke dhafra-airbase confirm")
    assert sorted((unit.reduced, level(game, unit.id)) for unit in game.at("uae")) == [(False, 2)] * 3 + [(True, 0)] * 2
    assert (game.units["3/25"].reduced, level(game, "dhafra-airbase"), level(game, "minhad-airbase")) == (False, 3, 0)


@pytest.mark.rule("GSR 14.3.8")
def test_even_a_dud_on_a_gulf_ally_costs_fifteen_and_brings_it_in():
    game = irans(FLOWN, boxes=()).rolls(9)
    game.play(IRAN, "nuke udeid-airbase confirm")
    assert (score(game, ALLIED), "qatar" in game.get(Coalition).boxes) == ((40 + 20 + 15, 0), True)


@pytest.mark.rule("GSR 14.3.4", "GSR 14.3.5.4", "GSR 16.12")
def test_a_point_detected_ship_is_destroyed_and_leaves_no_marker():
    place = {"SAG1": "oman-inshore", "CVN1": "oman-inshore"}
    game = irans(FLOWN, place=place, detected=["SAG1"], marks={"CVN1": ["area-detected"]}).rolls(0)
    assert game.refuse(IRAN, "nuke CVN1 confirm").rule == "GSR 14.3.3.1"
    game.play(IRAN, "nuke SAG1 confirm")
    assert (game.where("SAG1"), game.where("CVN1"), game.get(Nuclear).markers) == (ELIMINATED, "oman-inshore", ())
    assert score(game, IRAN) == (5, 0)


@pytest.mark.rule("GSR 16.11", "GSR 16.12")
@pytest.mark.parametrize(("options", "price", "weapons"), [([], 0, 0), (BOMB, 40, 3), (["gsr-16.12"], 60, 3)])
def test_the_price_of_irans_bomb(options, price, weapons):
    game = opening("tactical-surprise", options)
    assert (score(game, ALLIED), game.track("nuclear-weapons", IRAN)) == ((price, 0), weapons)


@pytest.mark.rule("GSR 16.11", "GSR 14.3.3.1")
def test_without_aircraft_iran_has_one_attack_a_turn_on_a_land_hex():
    place = {"173": "5117", "1/7": "lavan", "SAG1": "oman-inshore"}
    game = irans(place=place, detected=list(place))
    for target in ("1/7", "SAG1", "dhafra-airbase"):
        assert game.refuse(IRAN, f"nuke {target} confirm").rule == "GSR 16.11"
    game.rolls(9).play(IRAN, "nuke 173 confirm")
    game.run("nuclear-strikes", side=IRAN)
    assert (game.track("nuclear-weapons", IRAN), game.decisions) == (2, ())


@pytest.mark.rule("GSR 14.3.5", "GSR 14.3.5.1", "GSR 14.3.5.1.1", "GSR 14.3.5.1.2")
def test_efficiency_falls_at_ground_zero_and_beside_it_for_good():
    place = {"173": "5117", "1/82": "5017", "2/82": "4918", "1/23": "3917", "2/23": "lavan", "3/82": "uae"}
    game = after("5117", "3917", "lavan", "uae", place=place, at="lift-markers")
    ratings = {id: efficiency(game, game.units[id]) for id in place}
    assert ratings == {"173": 7 - 3, "1/82": 7 - 2, "2/82": 7, "1/23": 6 - 4, "2/23": 6 - 4, "3/82": 7}


@pytest.mark.rule("GSR 14.3.5.2")
def test_entering_ground_zero_takes_a_leg_units_whole_move_and_vehicles_four_more():
    game = after("5117", place={"3/25": "5318", "1/10": "5217", "1/25": "5217", "173": "uae"}, at="basic-movement")
    game.refuse(ALLIED, "move 3/25 to 5117")
    game.play(ALLIED, "move 1/10 to 5117")
    # Half a point a hex, so 4 + 4 reach 4417, the eighth hex.
    game.refuse(ALLIED, "move 1/25 to 4318 via 5117")
    game.play(ALLIED, "move 1/25 to 4417 via 5117")
    assert (game.where("1/10"), game.where("1/25")) == ("5117", "4417")


@pytest.mark.rule("GSR 14.3.5.3")
def test_supply_is_traced_out_of_ground_zero_but_not_through_it():
    place = {"Depot-US/1": "3917", "3/25": "3617", "1/10": "3717"}
    game = after("3717", "3716", place=place, at="supply")
    assert [id for id in place if "unsupplied" in game.units[id].marks] == ["3/25"]


@pytest.mark.rule("GSR 14.3.6", "GSR 16.11")
def test_facilities_give_points_but_only_a_raid_on_the_marker_takes_weapons():
    game = advanced(options=BOMB, at="special-operations", strikes={"natanz-nuclear": 2}).rolls(0, 0, 1, 0)
    game.play(ALLIED, "raid natanz-nuclear", "raid iran-nukes", "done")
    assert (level(game, "natanz-nuclear"), score(game, ALLIED), game.track("nuclear-weapons", IRAN)) == (3, (42, 2), 2)


@pytest.mark.rule("GSR 14.3.9")
def test_a_nation_that_was_hit_adds_the_attacks_and_whoever_stays_goes_all_in():
    setting = {"place": {"2REP": "5117"}, "detected": ["2REP"], "boxes": (), "basing": ["oman"]}
    game = irans(intervention={"UK": 1, "FR": 3}, tracks={("victory-points", IRAN): 36}, **setting).rolls(0)
    game.play(IRAN, "nuke 2REP confirm")
    game.rolls(7, 7, 7).run("withdrawal-check")
    assert [test.roll.total for test in game.events(events.Tested)] == [7, 8, 7]
    assert (game.track("intervention", "UK"), game.track("intervention", "FR")) == (4, 0)
    assert ("oman" in game.get(Coalition).boxes, score(game, IRAN)[0]) == (True, 36 + 1)
    assert game.run("withdrawal-check") == []


def leaving(at, **setting):
    """The Commonwealth has failed its check, and the UAE has stayed."""
    game = advanced(at=None, intervention={"UK": 4}, **setting)
    game.put(Nuclear(detonated=True))
    game.rolls(8, 0).run("withdrawal-check", *[at] * bool(at))
    return game


@pytest.mark.rule("GSR 14.3.9.1", "GSR 14.3.9.2", "GSR 14.3.9.3", "GSR 14.3.9.4")
def test_those_who_are_leaving_do_not_attack_or_support_an_attack():
    place = {"16UK": "5618", "173": "5618", "14IS": "5617", "AH-64/16UK": "6017", "SAG-UK": "5619", "HQ-3Cdo": "5717"}
    game = leaving("basic-combat", place=place | {"2REP": "5717"}, air=["Typhoon-UK/1"], control={"6017": ALLIED})
    assert game.refuse(ALLIED, "attack 5617 with 16UK").rule == "GSR 14.3.9.1"
    for support in ("cas Typhoon-UK/1", "support AH-64/16UK", "support SAG-UK", "support HQ-3Cdo"):
        assert game.refuse(ALLIED, f"attack 5617 with 173 2REP {support}").rule.startswith("GSR 14.3.9")


@pytest.mark.rule("GSR 14.3.9.1", "GSR 14.3.9.2", "GSR 14.3.9.3")
def test_they_support_only_the_defense_of_their_own():
    place = {"16UK": "5618", "173": "5717", "19Fajr": "5617", "8Najaf": "5617", "AH-64/16UK": "6017"}
    setting = {"air": ["Typhoon-UK/1", "F-16/1"], "control": {"6017": ALLIED}}
    game = leaving(None, place=place, **setting)
    game.run("basic-combat", side=IRAN)
    game.play(IRAN, "attack 5717 with 19Fajr")
    for support in ("cas Typhoon-UK/1", "support AH-64/16UK"):
        assert game.refuse(ALLIED, f"defend {support}").rule.startswith("GSR 14.3.9")
    game = leaving(None, place=place, **setting)
    game.run("basic-combat", side=IRAN)
    game.play(IRAN, "attack 5618 with 19Fajr")
    game.rolls(9, 9, 9, 9).play(ALLIED, "defend cas Typhoon-UK/1 support AH-64/16UK")
    assert game.plane("Typhoon-UK/1").box == "flown"


@pytest.mark.rule("GSR 14.3.9.2", "GSR 14.3.9.3", "GSR 14.3.9.4", "GSR 14.3.9.5")
def test_they_make_no_strikes_and_their_markers_are_idle():
    place = {"14IS": "5617", "AH-64/16UK": "6017", "SAG-UK": "oman-inshore"}
    setting = {"air": ["Typhoon-UK/1", "F-16/1"], "control": {"6017": ALLIED}, "tracks": {("sof", "UK"): 1}}
    game = leaving("air-strikes", place=place, detected=["14IS"], **setting)
    assert game.refuse(ALLIED, "airstrike on 14IS with Typhoon-UK/1").rule == "GSR 14.3.9.2"
    assert game.refuse(ALLIED, "bombard 14IS with AH-64/16UK").rule == "GSR 14.3.9.3"
    fleet = leaving("surface-combat", place={"SAG-UK": "2211", "SAG1": "2211"})
    assert fleet.refuse(ALLIED, "engage gulf-boats with SAG-UK").rule == "GSR 14.3.9.4"
    game.run("special-operations")
    game.refuse(ALLIED, "raid iran-sams by uk")
    assert game.track("sof", "UK") == 1


@pytest.mark.rule("GSR 14.3.9", "GSR 14.3.9.6")
def test_at_the_end_of_the_turn_they_go_and_no_more_come():
    place = {"16UK": "5618", "2RAR": "uae", "AMPH-UK": "oman-sea", "1/7": "AMPH-UK"}
    game = leaving("withdrawals", place=place, air=["F-35A-AU/1", "F-16/1"], tracks={("sof", "UK"): 1}, turn=2)
    game.play(ALLIED, "auto")
    assert (list(game.units), game.where("1/7"), list(planes(game))) == (["1/7"], "uae", ["F-16/1"])
    assert game.track("sof", "UK") == 0
    game.run("air-arrivals", "arrivals")
    assert not {"1/1AUS", "Typhoon-UK/2"} & {*game.units, *planes(game)}


@pytest.mark.rule("GSR 14.3.9.7")
def test_guests_of_a_gulf_ally_that_leaves_move_to_another_box():
    place = {"173": "uae", "AH-64/82": "uae", "1UAE": "uae"}
    game = advanced(at=None, place=place, air={"F-16/1": "uae", "F-16-UAE/1": "uae"}, boxes=("uae", "oman"))
    game.put(Nuclear(detonated=True))
    game.rolls(9, 0).run("withdrawal-check", "withdrawals")
    assert game.refuse(ALLIED, "place 173 at uae").rule == "GSR 14.3.9.7"
    game.play(ALLIED, "place 173 at diego-garcia", "auto")
    assert {id: unit.at for id, unit in game.units.items()} == {"173": "diego-garcia", "AH-64/82": "oman"}
    assert {id: plane.base for id, plane in planes(game).items()} == {"F-16/1": "oman"}


@pytest.mark.rule("GSR 14.3.10")
@pytest.mark.parametrize(
    ("level", "unit", "dice", "ends"),
    [
        (3, "11Gds", [0, 1], True),
        (3, "11Gds", [0, 2], False),
        (2, "14IS", [0, 0], True),
        (2, "14IS", [0, 1], False),
        (2, "14IS", [9, 9, 0], True),
        (1, "14IS", [0, 0], False),
    ],
)
def test_global_thermonuclear_war_is_lost_by_the_allies(level, unit, dice, ends):
    game = released(place={unit: "5117"}, detected=[unit], intervention={"RU": level}).rolls(*dice)
    game.play(ALLIED, f"nuke {unit} confirm", "done")
    assert (game.outcome and game.outcome.winner) == (IRAN if ends else None)


@pytest.mark.rule("GSR 14.3.3.1", "GSR 14.3.3.2")
def test_the_sides_place_by_turns_and_nothing_falls_until_both_have_stopped():
    game = advanced(at=None, options=BOMB, place={"173": "5117"}, detected=["173"])
    game.put(Nuclear(released=True))
    game.run("nuclear-strikes", side=IRAN)
    game.play(IRAN, "done")
    game.play(ALLIED, "nuke 3918-port confirm")
    game.play(IRAN, "nuke 173 confirm")
    assert (game.decisions, game.events(NuclearAttack)) == ((NuclearStrikes(ALLIED),), [])
    game.rolls(0, 9).play(ALLIED, "done")
    assert [(each.side, each.full_yield) for each in game.events(NuclearAttack)] == [(ALLIED, True), (IRAN, False)]


@pytest.mark.rule("GSR 14.3.8")
def test_nobody_scores_for_the_naval_ssm_that_irans_own_bomb_destroys():
    game = irans(place={"173": "5117"}, detected=["173"], missiles={"5117": True}).rolls(0)
    game.play(IRAN, "nuke 173 confirm")
    assert (game.get(Missiles).sites, score(game, ALLIED), score(game, IRAN)) == ({}, (40 + 10, 0), (0, 0))


def su_27_caught(escalation):
    """The bomb hits no Russian unit, but its collateral damage can take only the Su-27."""
    game = released(air={"Su-27/1": "iran"}, intervention={"RU": 2}, boxes=()).rolls(0)
    game.play(ALLIED, "nuke 3918-port confirm", "done")
    assert not game.events(events.Tested)
    game.rolls(4, escalation).run("collateral-damage")
    assert game.plane("Su-27/1").reduced
    return game


@pytest.mark.rule("GSR 14.3.10", "GSR 14.3.7")
@pytest.mark.parametrize(("die", "winner"), [(1, IRAN), (2, None)])
def test_collateral_damage_to_a_russian_unit_risks_the_world_as_a_hit_does(die, winner):
    game = su_27_caught(die)
    assert (game.outcome and game.outcome.winner) == winner


@pytest.mark.rule("GSR 14.3.9", "GSR 13.9", "GSR 14.3.9.5")
def test_collateral_damage_adds_to_the_withdrawal_roll_and_russia_takes_its_awacs_and_lift():
    game = su_27_caught(9)
    game.set_track("awacs", IRAN, 4)
    game.set_track("airmobile-points", "RU", 2)
    game.rolls(7).run("withdrawal-check")
    assert (game.track("intervention", "RU"), game.track("awacs", IRAN)) == (0, 2)
    assert game.track("airmobile-points", "RU") == 0


@pytest.mark.rule("GSR 14.3.9.1")
@pytest.mark.parametrize("held", [True, False])
def test_marines_who_are_leaving_land_only_where_nobody_opposes_them(held):
    place = {"AMPH-UK": "gulf-inshore", "40/3Cdo": "AMPH-UK"} | ({"44QBH": "2608"} if held else {})
    seas = {"gulf-inshore": ALLIED, "gulf-sea": ALLIED}
    game = leaving("basic-movement", place=place, sea=seas, mines={}, patrol_boats={"persian-gulf": 0})
    game.rolls(*[0] * 5).play(ALLIED, "sail AMPH-UK to 2609")
    if held:
        assert game.refuse(ALLIED, "assault 2608 with 40/3Cdo").rule == "GSR 14.3.9.1"
    else:
        game.play(ALLIED, "assault 2608 with 40/3Cdo")
        assert game.get(Assaults).targets == {"40/3Cdo": "2608"}


@pytest.mark.rule("GSR 15.3")
def test_at_the_end_a_destroyed_facility_scores_like_a_damaged_one():
    def final(strikes):
        game = advanced(at=None, turn=16, strikes=strikes, missiles={})
        game.run("victory")
        return game.track("victory-points", IRAN)

    assert final({}) == final({"2309-petroleum": 2}) == final({"2309-petroleum": 3}) == 8 * 10


@pytest.mark.rule("SR 27.3.2")
def test_an_hq_that_survives_loses_a_use():
    game = irans(place={"HQ-82": "5117"}, detected=["HQ-82"]).rolls(0)
    game.play(IRAN, "nuke HQ-82 confirm")
    assert uses_left(game, game.units["HQ-82"]) == 1


@pytest.mark.rule("GSR 14.3.10")
def test_the_world_is_still_rolled_for_when_the_runway_has_no_collateral_damage_to_come():
    game = released(intervention={"RU": 2}, strikes={"3918-airfield": 2}).rolls(0, 0)
    game.play(ALLIED, "nuke 3918-port confirm", "done")
    assert game.outcome.winner == IRAN


@pytest.mark.rule("GSR 14.3.10", "GSR 16.11")
def test_by_the_errata_the_side_that_placed_first_loses_the_global_war():
    game = irans(place={"173": "5117", "11Gds": "4317"}, detected=["173", "11Gds"], intervention={"RU": 3}).rolls(0)
    game.play(IRAN, "nuke 173 confirm")
    game.rolls(0, 2).play(ALLIED, "nuke 11Gds confirm", "done")
    assert game.outcome.winner == ALLIED


@pytest.mark.rule("GSR 14.3.10", "GSR 14.3.4")
def test_a_helicopter_elsewhere_in_the_zone_is_unharmed():
    game = released(place={"Mi-28": "omz3"}, intervention={"RU": 3}).rolls(0, 1)
    game.play(ALLIED, "nuke natanz-nuclear confirm", "done")
    assert (game.outcome, game.where("Mi-28"), game.get(Nuclear).affected) == (None, "omz3", ())


@pytest.mark.rule("GSR 14.3.4")
def test_in_a_box_all_airborne_units_count_and_a_lost_step_clears_the_marker():
    game = released(place={"133/Abn": "omz3"}, strikes={"133/Abn": 1}, intervention={"PRC": 1}).rolls(0)
    game.play(ALLIED, "nuke natanz-nuclear confirm", "done")
    assert (game.units["133/Abn"].reduced, level(game, "133/Abn")) == (True, 0)


@pytest.mark.rule("GSR 14.3.4")
@pytest.mark.parametrize("target", ["SAG-PRC", "3918-port"])
def test_a_ship_in_port_goes_with_its_hex(target):
    game = released(place={"SAG-PRC": "3918", "1/88": "3918"}, detected=["SAG-PRC"]).rolls(0)
    game.play(ALLIED, f"nuke {target} confirm", "done")
    assert (game.where("SAG-PRC"), game.units["1/88"].reduced, level(game, "3918-port")) == (ELIMINATED, True, 3)


@pytest.mark.rule("GSR 14.3.3.1", "GSR 16.12")
def test_an_island_is_a_target_though_nobody_on_it_is_detected():
    game = irans(FLOWN, place={"173": "lavan"}, weather="storm").rolls(0)
    game.play(IRAN, "nuke 173 confirm")
    assert game.get(Nuclear).markers == ("lavan",)


@pytest.mark.rule("GSR 14.3.8")
def test_the_helicopter_on_a_sunken_ship_counts_for_no_initiative():
    game = irans(FLOWN, place={"AMPH1": "oman-inshore", "AH-1Z/1": "AMPH1"}, detected=["AMPH1"]).rolls(0, 0)
    game.play(IRAN, "nuke AMPH1 confirm")
    assert (game.where("AH-1Z/1"), score(game, IRAN)[1]) == (ELIMINATED, 0)


def uae_leaving(*steps, **setting):
    game = advanced(at=None, boxes=("uae", "qatar"), **setting)
    game.put(Nuclear(detonated=True))
    game.rolls(9, 0).run("withdrawal-check", *steps)
    return game


@pytest.mark.rule("GSR 14.3.9", "GSR 14.3.9.7")
def test_a_gulf_ally_that_withdraws_takes_no_more_units_but_lets_them_out():
    game = uae_leaving("basic-movement", place={"173": "uae", "1/82": "qatar"})
    for order in ("move 1/82 to uae", "airlift 1/82 to uae"):
        game.refuse(ALLIED, order)
    game.play(ALLIED, "move 173 to qatar")
    game = uae_leaving("arrivals", turn=2)
    unit = next(id for id in game.decisions[0].units if "qatar" in scheduled_places(game, id))
    assert game.refuse(ALLIED, f"place {unit} at uae").rule == "GSR 14.3.9"


@pytest.mark.rule("GSR 14.3.9", "GSR 14.2.2")
def test_no_ballistic_missile_is_fired_from_a_gulf_ally_that_withdraws():
    game = uae_leaving("missile-strikes")
    assert game.refuse(ALLIED, "ballistic 6218-port").rule == "GSR 14.2.2"


@pytest.mark.rule("GSR 14.3.9")
def test_a_sunken_ship_does_not_come_back_to_a_nation_that_withdraws():
    game = leaving(None, place={"SAG-UK": ELIMINATED}, turn=6)
    game.put(Refits({"SAG-UK": 6}))
    game.run("allocations")
    assert game.where("SAG-UK") == ELIMINATED


@pytest.mark.rule("GSR 14.3.3.1", "SR 21.1")
def test_a_helicopter_alone_is_a_target_when_an_enemy_is_next_to_it():
    place = {"AH-64/82": "3207", "173": "5117"}
    unseen = irans(place=place, control={"3207": ALLIED}, detected=["173"])
    assert "detected first" in str(unseen.refuse(IRAN, "nuke AH-64/82 confirm"))
    game = irans(place={**place, "44QBH": "3206"}, control={"3207": ALLIED}).rolls(0)
    game.play(IRAN, "nuke AH-64/82 confirm")
    assert (game.get(Nuclear).markers, game.units["AH-64/82"].reduced) == (("3207",), True)


@pytest.mark.rule("GSR 14.3.3.1", "GSR 16.12")
def test_an_island_is_a_target_though_iran_still_holds_it():
    grounded = irans(place={"173": "5117"}, detected=["173"])
    assert "aerial delivery" in str(grounded.refuse(IRAN, "nuke lavan confirm"))
    game = irans(FLOWN).rolls(0)
    game.play(IRAN, "nuke lavan confirm")
    assert (game.get(Nuclear).markers, level(game, "lavan-petroleum")) == (("lavan",), 3)
