"""The strengths, odds, shifts and modifiers of a combat."""

from fractions import Fraction

import pytest

import scenarios
from engine.advanced.state import UNSUPPLIED
from engine.iran.state import Missiles, Site
from engine.series.events import BattleFought
from engine.series.ground.chart import round_odds
from engine.series.state import Assaults
from engine.series.territory import settle_clearing_markers
from tests.engine.series.ground.battlefield import HEX, RING, battle_with, facing, odds_of, preview, under
from tests.engine.situations import IRAN, stack

CITY = "4710:size=city"
RIVER = "4709-4710:river"
BASES = {"features": "4707:air=airbase 4712:air=airbase", "control": {"4707": "allied"}}


def landing(marines, ashore=None, defender="44QBH", beach="2410", **more):
    """Return the figures of an assault from the sea hex 2411, which others may join by land."""
    game = facing({"AMPH1": "2411", **stack("AMPH1", marines), **(ashore or {}), defender: beach}, **more)
    game.game.put(Assaults(dict.fromkeys(marines.split(), beach)))
    return preview(game, f"attack {beach} with {marines} {' '.join(ashore or ())}").odds


@pytest.mark.rule("SR 9.2.2", "SR 9.2.2.1", "SR 9.2.2.2")
@pytest.mark.parametrize(
    ("terrain", "attack", "defense", "ratio", "remainder"),
    [
        ("flat", 10, 5, 2, False),
        ("flat", 9, 5, Fraction(3, 2), True),
        ("flat", 3, 2, Fraction(3, 2), False),
        ("flat", 5, 4, 1, True),
        ("flat", 4, 4, 1, False),
        ("flat", 3, 4, Fraction(1, 2), False),
        ("flat", 6, 1, 6, False),
        ("flat", 7, 1, 6, True),
        ("flat", 15, 2, 6, True),
        ("flat", 1, 9, Fraction(1, 3), False),
        ("highland", 8, 1, 8, False),
        ("highland", 36, 1, 8, True),
    ],
)
def test_odds_round_down_and_stop_at_the_ends_of_the_row(terrain, attack, defense, ratio, remainder):
    assert round_odds(scenarios.load().charts.combat_columns[terrain], attack, defense) == (ratio, remainder)


@pytest.mark.rule("SR 9.2.2.1")
def test_9_against_5_is_one_and_a_half_to_one_with_a_remainder():
    odds = odds_of({**stack("4709", "1/82 2/82 3/82"), **stack(HEX, "8Najaf 1/1IH")})
    assert (odds.attack, odds.defense, odds.ratio, under("SR 9.2.2.1", odds.modifiers)) == (9, 5, "1.5:1", [-1])


@pytest.mark.rule("SR 9.2.2.2")
@pytest.mark.parametrize(
    ("terrain", "column"), [("flat", 5), ("rough", 4), ("marsh", 4), ("highland", 3), ("mountain", 2), ("urban", 1)]
)
def test_hopeless_odds_begin_on_the_first_column_of_the_terrain(terrain, column):
    odds = odds_of({"1/7": "4709", **stack(HEX, "8Najaf 44QBH")}, f"4710:{terrain}")
    assert (odds.ratio, odds.column) == ("1:3", column + 3)


@pytest.mark.rule("SR 9.2.3")
def test_shifts_are_netted_before_the_chart_stops_them():
    # 6:1 is column 13. Taken one at a time, +3 and -2 would end on 11.
    assert odds_of({**stack("4709", "1/82 2/82 3/82 173"), "44QBH": HEX}, CITY).column == 13
    # 1:3 in mountains is column 2, and Efficiency is -3.
    assert odds_of({"44QBH": "4709", **stack(HEX, "1/82 2/82")}, "4710:mountain", side=IRAN).column == 1


@pytest.mark.rule("SR 9.4")
def test_each_unit_is_rounded_up_by_itself():
    assert odds_of({**stack("4709", "1/82 2/82"), "44QBH": HEX}, RIVER).attack == 2 + 2
    assert odds_of({**stack("4709", "1/77 2/77"), "173": HEX}, side=IRAN).attack == 5 + 5


@pytest.mark.rule("SR 9.4")
def test_a_unit_is_halved_only_once():
    assert odds_of({"1/92": "4709", "173": HEX}, f"4710:highland {RIVER}", side=IRAN).attack == 2
    hungry = {"scenario": "tactical-surprise", "marks": {"8Najaf": [UNSUPPLIED]}}
    assert odds_of({"8Najaf": "4709", "173": HEX}, RIVER, side=IRAN, **hungry).attack == 2


@pytest.mark.rule("SR 9.4.1", "GSR 2.9")
@pytest.mark.parametrize(
    ("features", "season", "attack"),
    [(RIVER, "wet", 2 + 4), (f"{RIVER} 4709-4710:bridge 4709-4710:primary", "wet", 2 + 4), (RIVER, "dry", 4 + 4)],
)
def test_a_river_halves_only_those_who_cross_it_bridged_or_not(features, season, attack):
    assert odds_of({"8Najaf": "4709", "14IH": "4711", "173": HEX}, features, side=IRAN, season=season).attack == attack


@pytest.mark.rule("SR 9.4.1", "SR 9.4.2")
def test_a_landing_halves_each_marine_and_gives_armor_no_advantage():
    assert landing("1ArmBn 3-LAR 1/7", {"173": "2409"}).attack == 2 + 1 + 1 + 3


@pytest.mark.rule("SR 9.4.2", "SR 9.4.3", "SR 9.4.4")
@pytest.mark.parametrize(
    ("features", "defenders", "armor", "mechanized"),
    [
        ("", "173", 8, 5),
        ("4710:rough", "173", 8, 5),
        ("4710:size=town", "13Demi", 8, 5),
        ("", "3-LAR", 4, 3),
        ("", "173 1/25", 4, 3),
        ("", "1ArmBn", 4, 3),
        (CITY, "173", 4, 3),
        ("4710:urban", "173", 4, 3),
        (RIVER, "173", 2, 2),
        ("4710:marsh", "173", 2, 2),
        ("4710:highland", "1/25", 2, 2),
        ("4710:mountain 4709-4710:secondary", "173", 2, 2),
    ],
)
def test_armor_and_mechanized_by_terrain(features, defenders, armor, mechanized):
    game = facing({**stack("4709", "1/92 1/77"), **stack(HEX, defenders)}, features, side=IRAN)
    found = [preview(game, f"attack 4710 with {unit}", IRAN).odds.attack for unit in ("1/92", "1/77")]
    assert found == [armor, mechanized]


@pytest.mark.rule("SR 9.4.3", "SR 9.4.4")
@pytest.mark.parametrize("features", ["", "4710:highland"])
def test_motorized_infantry_attacks_as_it_is(features):
    assert odds_of({"13Demi": "4709", "44QBH": HEX}, features).attack == 2


@pytest.mark.rule("SR 9.4.3", "SR 9.4.4")
@pytest.mark.parametrize(("features", "attack"), [("", 3), ("4710:highland", 1)])
def test_the_marines_armored_cavalry_is_a_mechanized_type(features, attack):
    assert odds_of({"3-LAR": "4709", "44QBH": HEX}, features).attack == attack


@pytest.mark.rule("SR 9.4.2", "GSR 2.6.1")
def test_marine_armor_has_no_advantage_over_the_crossing():
    assert odds_of({"1ArmBn": "2209", "44QBH": "2208"}, target="2208").attack == 2


@pytest.mark.rule("SR 9.4.5")
def test_leg_and_motorized_units_are_doubled_in_urban_terrain_once_it_is_cleared():
    place = {"44QBH": "4709", **stack(HEX, "173 3-LAR 1/25")}
    assert odds_of(place, "4710:urban", side=IRAN, control={HEX: "allied"}).defense == 8 + 4 + 5
    game = facing(place, "4710:urban", side=IRAN)
    settle_clearing_markers(game.game)
    assert preview(game, "attack 4710 with 44QBH", IRAN).odds.defense == 4 + 2 + 5


@pytest.mark.rule("SR 9.5.1", "SR 9.2.3")
def test_each_side_names_the_lead_whose_efficiency_counts():
    place = {**stack("4709", "1/82 2/82"), **stack(HEX, "25Cdo 44QBH")}
    game = facing(place, reduced=["2/82"])
    assert game.refuse("allied", "attack 4710 with 1/82 lead 2/82").rule == "SR 9.5.1"
    assert under("SR 9.5.1", preview(game, "attack 4710 with 1/82 2/82 lead 2/82").odds.shifts) == [6 - 5]
    fought = battle_with(game, "attack 4710 with 1/82 2/82", 9, defend="defend lead 44QBH")
    assert under("SR 9.5.1", fought.odds.shifts) == [7 - 4]


@pytest.mark.rule("SR 9.5.1")
def test_efficiency_is_worth_at_most_four_columns_right_and_three_left():
    # Two points over the limit leave the divisions with Efficiency 2.
    place = {"173": "4709", **stack(HEX, "8Najaf 14IH 19Fajr")}
    assert under("SR 9.5.1", odds_of(place).shifts) == [4]
    assert under("SR 9.5.1", preview(facing(place, side=IRAN), "attack 4709 with 8Najaf", IRAN).odds.shifts) == [-3]


@pytest.mark.rule("SR 9.5.1")
def test_a_combat_unit_leads_if_there_is_one():
    game = facing({"AMPH1": "2411", **stack("AMPH1", "HQ-82 1/7"), "44QBH": "2410"})
    game.game.put(Assaults(dict.fromkeys(("HQ-82", "1/7"), "2410")))
    assert game.refuse("allied", "attack 2410 with 1/7 lead HQ-82").rule == "SR 9.5.1"


@pytest.mark.rule("SR 9.5.2", "SR 8.4.1.5")
def test_a_city_is_two_columns_except_under_a_clearing_marker_where_it_still_counts_otherwise():
    place = {"1/92": "4709", "173": HEX}
    assert under("SR 9.5.2", odds_of(place, CITY, side=IRAN, control={HEX: "allied"}).shifts) == [-2]
    game = facing(place, CITY, side=IRAN)
    settle_clearing_markers(game.game)
    odds = preview(game, "attack 4710 with 1/92", IRAN).odds
    assert (under("SR 9.5.2", odds.shifts), odds.attack, under("SR 9.6.7", odds.modifiers)) == ([], 4, [1])


@pytest.mark.rule("SR 9.5.3")
def test_exploitation_is_two_columns():
    assert under("SR 9.5.3", odds_of({"173": "4709", "44QBH": HEX}, at="exploitation-combat").shifts) == [-2]


@pytest.mark.rule("SR 9.5.5")
@pytest.mark.parametrize(
    ("marines", "ashore", "shift"),
    [("1/7", {}, [-1]), ("1/7 2/7 3-LAR", {"173": "2409"}, [-1]), ("1/7 3-LAR", {"173": "2409"}, [])],
    ids=["alone", "half by land", "more than half"],
)
def test_a_landing_is_one_column_unless_most_of_the_strength_comes_by_land(marines, ashore, shift):
    assert under("SR 9.5.5", landing(marines, ashore).shifts) == shift


@pytest.mark.rule("SR 9.6.1")
@pytest.mark.parametrize(("defending", "balance"), [(0, -6), (1, -6), (2, -6), (3, -5)])
def test_support_is_netted_and_then_held_to_six(defending, balance):
    # The attacker has 4 Air Points and two helicopters of 2 each; the defender's third point is a helicopter.
    ours = stack("4707", "AH-64/82 AH-64/101")
    air = {("air-points", "allied"): 4, ("air-points", IRAN): 2}
    game = facing({"173": "4709", "44QBH": HEX, **ours, "AH-1/1": "4712"}, tracks=air, **BASES)
    defend = f"defend air {min(2, defending)} {'support AH-1/1' if defending > 2 else ''}"
    order = f"attack 4710 with 173 air 4 support {' '.join(ours)}"
    assert sum(each.amount for each in battle_with(game, order, *[9] * 12, defend=defend).odds.modifiers) == balance


@pytest.mark.rule("SR 9.6.1")
def test_two_helicopters_attack_and_one_defends():
    ours = stack("4707", "AH-64/82 AH-64/101 AH-64/25")
    game = facing({"173": "4709", "44QBH": HEX, **ours, **stack("4712", "AH-1/1 AH-1/2")}, **BASES)
    assert "At most 2" in game.refuse("allied", f"attack 4710 with 173 support {' '.join(ours)}").reason
    game.play("allied", "attack 4710 with 173 support AH-64/82 AH-64/101")
    assert "At most 1" in game.refuse(IRAN, "defend support AH-1/1 AH-1/2").reason
    game.rolls(*[9] * 12).play(IRAN, "defend support AH-1/1")
    assert [each.amount for each in game.last(BattleFought).odds.modifiers] == [-2, -2, 1]


@pytest.mark.rule("SR 9.6.2", "GSR 2.7")
@pytest.mark.parametrize(
    ("start", "target", "amount"),
    [("2409", "2410", 1), ("2409", "2310", 1), ("2805", "2706", 1), ("3917", "3918", 3), ("2409", "2309", 0)],
    ids=["town", "airfield", "airbase", "town, airfield and port", "petroleum"],
)
def test_each_town_airfield_and_installation_is_one(start, target, amount):
    assert sum(under("SR 9.6.2", odds_of({"3/25": start, "44QBH": target}, target=target).modifiers)) == amount


@pytest.mark.rule("SR 9.6.2")
@pytest.mark.parametrize(("control", "amounts"), [({}, []), ({"2410": "allied"}, [1])])
def test_a_town_helps_only_a_defender_that_controls_it(control, amounts):
    odds = odds_of({"44QBH": "2409", "3/25": "2410"}, side=IRAN, target="2410", control=control)
    assert under("SR 9.6.2", odds.modifiers) == amounts


@pytest.mark.rule("SR 9.6.3")
@pytest.mark.parametrize(("hexes", "amounts"), [(2, []), (3, [-1]), (4, [-1]), (5, [-2]), (6, [-2])])
def test_attacking_from_several_hexes(hexes, amounts):
    ring = dict(zip(["1/30", "2/30", "3/30", "44QBH", "18aG", "14IS"], RING[:hexes], strict=False))
    assert under("SR 9.6.3", odds_of({**ring, "173": HEX}, side=IRAN).modifiers) == amounts


@pytest.mark.rule("SR 9.6.3")
def test_a_ships_hex_is_not_one_of_them():
    assert under("SR 9.6.3", landing("1/7", {"1/82": "2409", "2/82": "2310"}).modifiers) == []


def together(ids, side, **more):
    ring = dict(zip(ids.split(), RING, strict=False))
    return odds_of({**ring, "3/25" if side == IRAN else "14IH": HEX}, side=side, **more).modifiers


@pytest.mark.rule("SR 9.6.5", "GSR 7.1")
@pytest.mark.parametrize(
    ("ids", "side", "amounts"),
    [
        ("1/82 16UK 2REP", "allied", []),
        ("1/82 1UAE", "allied", [2]),
        ("1SA 1UAE", "allied", [1]),
        ("1/30 11Gds", IRAN, [1]),
        ("1/30 127/Abn", IRAN, [2]),
    ],
)
def test_several_nations(ids, side, amounts):
    found = together(ids, side, scenario="persian-incursion")
    assert [*under("SR 9.6.5", found), *under("GSR 7.1", found)] == amounts


@pytest.mark.rule("SR 9.6.6", "GSR 7.1", "GSR 7.3")
@pytest.mark.parametrize(
    ("ids", "side", "amounts"),
    [
        ("1/82 2/82", "allied", []),
        ("1/82 173", "allied", []),
        ("1/82 1/101", "allied", [1]),
        ("1/82 2REP", "allied", [1]),
        ("1/82 1/101 1/10", "allied", [2]),
        ("1/82 1/101 1/10 1/25 1/7", "allied", [3]),
        ("1/92 71Ind", IRAN, []),
        ("1/92 37Ind 72Ind", IRAN, []),
        ("37Ind 72Ind", IRAN, []),
        ("1/92 38Ind", IRAN, [1]),
    ],
)
def test_each_extra_formation_is_one_up_to_three_and_independents_are_none(ids, side, amounts):
    assert under("SR 9.6.6", together(ids, side)) == amounts


@pytest.mark.rule("SR 9.6.7")
@pytest.mark.parametrize(
    ("attackers", "defender", "features", "amounts"),
    [
        ("173", "25Cdo", "", []),
        ("173", "25Cdo", CITY, [-1, 1]),
        ("173 1/82", "44QBH", "4710:rough", [-1]),
        ("1/101", "44QBH", "4710:marsh", [-1]),
        ("3/25", "25Cdo", "4710:highland", [1]),
        ("1/10", "44QBH", "4710:rough", []),
        ("1/10", "44QBH", "4710:highland", [-1]),
        ("1/10 173", "44QBH", "4710:mountain", [-1]),
    ],
)
def test_light_and_mountain_infantry_earn_one_modifier_a_side(attackers, defender, features, amounts):
    assert under("SR 9.6.7", odds_of({**stack("4709", attackers), defender: HEX}, features).modifiers) == amounts


@pytest.mark.rule("SR 9.6.7")
def test_light_infantry_earns_nothing_as_it_lands():
    game = facing({"AMPH1": "2211", "2Gurka": "AMPH1", "44QBH": "2210"})
    game.game.put(Assaults({"2Gurka": "2210"}))
    odds = preview(game, "attack 2210 with 2Gurka").odds
    assert (odds.terrain, under("SR 9.6.7", odds.modifiers)) == ("rough", [])


@pytest.mark.rule("SR 9.6.2", "GSR 5.5.3")
@pytest.mark.parametrize(
    ("real", "revealed", "amounts"), [(True, False, [1]), (True, True, [1]), (False, False, [1]), (False, True, [])]
)
def test_a_naval_ssm_marker_is_an_installation_until_it_proves_a_dummy(real, revealed, amounts):
    game = facing({"3/25": "4709", "44QBH": HEX}, scenario="persian-incursion")
    game.game.put(Missiles({HEX: Site(real, revealed=revealed)}))
    assert under("SR 9.6.2", battle_with(game, "attack 4710 with 3/25", 9).odds.modifiers) == amounts


@pytest.mark.rule("SR 9.6.1")
def test_two_hqs_add_their_strength_to_an_attack():
    place = {**stack("4709", "1/82 1/101"), **stack("4708", "HQ-82 HQ-101 HQ-10"), "8Najaf": HEX}
    game = facing(place, scenario="tactical-surprise")
    order = "attack 4710 with 1/82 1/101 support HQ-82 HQ-101"
    assert "At most 2 HQs" in game.refuse("allied", f"{order} HQ-10").reason
    assert preview(game, order).odds.attack == 6 + sum(hq.face.support for hq in game.pick(["HQ-82", "HQ-101"]))
