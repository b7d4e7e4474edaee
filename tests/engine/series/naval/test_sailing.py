"""Moving ships, contested sea movement, storms and naval support."""

from fractions import Fraction
from random import Random

import pytest

from engine.core.choices import check
from engine.core.ruleset import allowed
from engine.core.state import ELIMINATED
from engine.forecasts.forecast import forecast
from engine.notation import parse
from engine.players.doctrine.consulting import consult
from engine.players.doctrine.instructions import Doctrine
from engine.series.decisions import Losses
from engine.series.events import BattleFought, Moved, StepLost
from tests.engine.series.naval.waters import DISPUTED, OURS, THEIRS, levels, modifiers, rolled_for, sailing
from tests.engine.situations import IRAN, amounts, fight, fighting, moving, stack
from tests.positions import position
from tests.scenarios.packs.packing import unchecked

LOADED = {"AMPH1": "gulf-inshore", "1/7": "AMPH1"}


@pytest.mark.rule("SR 8.5.6.2", "SR 8.5.6.4")
@pytest.mark.parametrize(
    "path",
    [
        ("oman-sea", "gulf-sea", "gulf-inshore", "2411"),
        ("2411", "gulf-inshore", "gulf-sea"),
        ("indian-ocean", "oman-sea", "oman-inshore"),
        ("oman-sea", "indian-ocean", "diego-garcia"),
        ("2411", "3919"),
    ],
)
def test_a_ship_goes_by_each_kind_of_place_in_turn(path):
    game = sailing({"SAG1": path[0]})
    game.play("allied", f"sail SAG1 to {path[-1]}")
    assert (game.last(Moved).path, rolled_for(game)) == (path, [])


@pytest.mark.rule("SR 8.5.6.4")
@pytest.mark.parametrize(
    ("start", "end", "stop"),
    [
        ("indian-ocean", "gulf-sea", "oman-sea"),
        ("diego-garcia", "oman-sea", "indian-ocean"),
        ("oman-inshore", "gulf-inshore", "oman-sea"),
    ],
)
def test_a_ship_enters_one_at_sea_box_a_segment(start, end, stop):
    refusal = sailing({"SAG1": start}).refuse("allied", f"sail SAG1 to {end}")
    assert refusal.rule == "SR 8.5.6.4"
    assert f"Sail to {stop} first" in str(refusal)


@pytest.mark.rule("SR 8.5.6.4")
def test_no_ship_moves_in_elite_reaction():
    game = sailing({"SAG1": "oman-sea", "173": "2409"}, at="elite-movement")
    assert "elite" in game.refuse("allied", "sail SAG1 to gulf-sea").reason.lower()


@pytest.mark.rule("SR 8.5.6.1", "SR 8.5.6.2")
@pytest.mark.parametrize(("box", "gulfs"), [("oman", 0), ("uae", 1), ("qatar", 1), ("saudi-arabia", 1)])
def test_sea_transport_needs_no_ship_and_only_omans_port_is_outside_the_strait(box, gulfs):
    game = sailing({"173": "diego-garcia", "SAG1": "diego-garcia"}, boxes=[box])
    assert game.refuse("allied", f"sail 173 to {box}").rule == "SR 8.5.6.1"
    game.play("allied", f"ship 173 to {box}")
    assert game.last(Moved).path.count("gulf-sea") == gulfs


@pytest.mark.rule("SR 8.5.6.3", "GSR 2.8", "GSR 6.2.7.1")
def test_where_allied_ships_can_be():
    game = sailing({"SAG1": "gulf-inshore"}, control={"2507": "allied"})
    refusals = [game.refuse("allied", f"sail SAG1 to {to}").rule for to in ("2410", "uae", "2507")]
    assert refusals == ["SR 8.5.6.3", "SR 8.5.6.3", "GSR 6.2.7.1"]
    game.play("allied", "sail SAG1 to 2709")
    assert game.where("SAG1") == "2709"


@pytest.mark.rule("SR 8.5.6.3", "GSR 3.3")
def test_the_chinese_sag_uses_irans_ports():
    game = sailing({"SAG-PRC": "gulf-inshore"}, THEIRS, side=IRAN, control={"2606": "allied"})
    assert game.refuse(IRAN, "sail SAG-PRC to 2606").rule == "SR 8.5.6.3"
    game.play(IRAN, "sail SAG-PRC to 2507")
    assert (game.where("SAG-PRC"), game.audit()) == ("2507", [])


@pytest.mark.rule("SR 7.3.5")
def test_a_sea_hex_holds_one_ship_and_a_box_any_number_of_either_side():
    game = sailing({**stack("gulf-inshore", "SAG1 CVN1"), "CVN2": "2411", "SAG-PRC": "gulf-sea"}, rolls=[0])
    assert game.refuse("allied", "sail SAG1 to 2411").rule == "SR 7.3.5"
    assert game.refuse("allied", "sail SAG1 CVN1 to 2412").rule == "SR 7.3.5"
    game.play("allied", "sail SAG1 CVN1 to gulf-sea")
    assert len(game.at("gulf-sea")) == 3


@pytest.mark.rule("SR 8.5.6.4", "SR 7.3.5")
def test_an_assault_group_rolls_as_a_stack_and_ends_in_different_hexes():
    game = sailing({**LOADED, **stack("gulf-inshore", "SAG1 CVN1")}, {"gulf-inshore": "contested"}, rolls=[7])
    assert game.refuse("allied", "sail AMPH1 SAG1 to 2411 escorts 2411").rule == "SR 7.3.5"
    assert game.refuse("allied", "sail AMPH1 SAG1 to gulf-sea escorts 2412").rule == "SR 8.5.6.4"
    game.play("allied", "sail AMPH1 SAG1 CVN1 to 2411 escorts 2413")
    assert (game.where("AMPH1"), game.where("SAG1"), modifiers(game)) == ("2411", "2413", [[-1, -1]])
    assert game.board.distance("2411", game.where("CVN1")) == 1


@pytest.mark.rule("SR 8.5.6.4.1")
@pytest.mark.parametrize(
    ("start", "end", "sea", "enemy", "rolls"),
    [
        ("oman-sea", "gulf-inshore", DISPUTED, "", []),
        ("oman-sea", "gulf-sea", {"gulf-sea": IRAN}, "", ["gulf-sea"]),
        ("gulf-sea", "oman-sea", {"gulf-sea": IRAN}, "", ["oman-sea"]),
        ("oman-sea", "gulf-inshore", {"gulf-sea": IRAN}, "", ["gulf-sea"]),
        ("oman-sea", "2411", THEIRS, "", ["gulf-sea", "gulf-inshore", "2411"]),
        ("oman-sea", "gulf-sea", {}, "gulf-sea", ["gulf-sea"]),
        ("oman-sea", "gulf-sea", {}, "oman-sea", ["gulf-sea"]),
        ("oman-sea", "gulf-inshore", {}, "gulf-sea", ["gulf-sea"]),
        ("gulf-inshore", "2411", {"gulf-inshore": "contested"}, "", ["2411"]),
        ("2411", "gulf-inshore", {"gulf-inshore": "contested"}, "", ["gulf-inshore"]),
        ("2411", "2413", {"gulf-inshore": "contested"}, "", ["2413"]),
        ("gulf-inshore", "2411", {}, "gulf-inshore", ["2411"]),
        ("2411", "2413", {}, "gulf-inshore", []),
        ("2411", "2413", {}, "2412", []),
    ],
)
def test_which_places_are_rolled_for(start, end, sea, enemy, rolls):
    game = sailing({"AMPH1": start, **({"SAG-PRC": enemy} if enemy else {})}, sea, rolls=[0] * 3)
    game.play("allied", f"sail AMPH1 to {end}")
    assert (rolled_for(game), game.where("AMPH1")) == (rolls, end)


@pytest.mark.rule("SR 8.5.6.4.1")
def test_an_enemy_ship_that_cannot_be_steered_around_contests_the_move():
    # The sea reaches Bandar Abbas (2606) only by 2607.
    game = sailing({"SAG-PRC": "2411", "SAG1": "2607"}, THEIRS, side=IRAN, rolls=[0])
    game.play(IRAN, "sail SAG-PRC to 2606")
    assert rolled_for(game) == ["2606"]


@pytest.mark.rule("SR 8.5.6.4.1", "SR 7.3.4")
@pytest.mark.parametrize(
    ("roll", "where", "lost"),
    [(5, "gulf-inshore", []), (6, "oman-sea", []), (8, "oman-sea", []), (9, "oman-sea", ["1/7"])],
)
def test_a_failed_roll_ends_where_the_move_began_and_only_cargo_suffers(roll, where, lost):
    game = sailing({"AMPH1": "oman-sea", "1/7": "AMPH1"}, THEIRS, rolls=[0, roll])
    game.play("allied", "sail AMPH1 to gulf-inshore")
    assert (game.where("AMPH1"), [event.unit for event in game.events(StepLost)]) == (where, lost)
    assert "already moved" in game.refuse("allied", "sail AMPH1 to indian-ocean").reason


@pytest.mark.rule("SR 7.3.4")
def test_an_empty_ship_loses_nothing():
    game = sailing({"AMPH1": "oman-sea"}, THEIRS, rolls=[9])
    game.play("allied", "sail AMPH1 to gulf-sea")
    assert (game.where("AMPH1"), game.events(StepLost)) == ("oman-sea", [])


@pytest.mark.rule("SR 8.5.6.4.1")
def test_a_chosen_loss_says_why():
    game = sailing({"AMPH1": "oman-sea", **stack("AMPH1", "1/7 2/7")}, THEIRS, rolls=[9])
    game.play("allied", "sail AMPH1 to gulf-sea")
    assert isinstance(game.decisions[0], Losses)
    game.play("allied", "lose 2/7")
    assert (game.last(StepLost).unit, game.last(StepLost).rule) == ("2/7", "SR 8.5.6.4.1")


@pytest.mark.rule("SR 8.5.6.4.1", "SR 7.3.2")
@pytest.mark.parametrize(
    ("others", "amount"),
    [
        ({"CVN1": "gulf-sea"}, [-1]),
        ({"SAG1": "gulf-inshore", "SAG-PRC": "gulf-sea"}, [-1, 1]),
        ({"AMPH2": "gulf-sea", "SAG1": "2411", "CVN1": "oman-sea", "SAG-PRC": "2507"}, []),
    ],
)
def test_carriers_and_sags_in_either_box_of_the_zone_count(others, amount):
    game = sailing({"AMPH1": "gulf-sea", **others}, {"gulf-inshore": IRAN})
    game.play("allied", "sail AMPH1 to gulf-inshore")
    assert modifiers(game) == [amount]


@pytest.mark.rule("SR 8.5.6.4.1")
def test_the_inshore_box_counts_on_entering_its_open_sea_or_its_hexes_but_not_itself():
    game = sailing({"AMPH1": "oman-sea"}, THEIRS, rolls=[0] * 3)
    game.play("allied", "sail AMPH1 to 2411")
    assert modifiers(game) == [[1], [], [1]]


@pytest.mark.rule("SR 8.5.6.4.1", "SR 7.4.1", "SR 7.4.2")
@pytest.mark.parametrize(("side", "ship", "amount"), [("allied", "SAG1", [-3, -1, -1, 2]), (IRAN, "SAG-PRC", [-1, 1])])
def test_supremacy_counts_for_either_side_and_the_levels_only_for_the_allies(side, ship, amount):
    sea = DISPUTED | {"gulf-sea": IRAN if side == "allied" else "allied"}
    air = {"air_holder": "allied", "air_level": "supremacy"}
    game = sailing({ship: "oman-sea"}, sea, side=side, tracks=levels(asw=3, threat=2), **air)
    game.play(side, f"sail {ship} to gulf-sea")
    assert modifiers(game) == [amount]


@pytest.mark.rule("SR 8.5.6.4.1")
def test_a_pack_corrects_the_voyage_modifiers():
    data = unchecked({"constants.csv": "name,value\nvoyage-warship,2\nvoyage-inshore,3\nvoyage-supremacy,4"})
    game = sailing({"SAG1": "oman-sea"}, THEIRS, components=data, air_holder="allied", air_level="supremacy")
    game.play("allied", "sail SAG1 to gulf-sea")
    assert modifiers(game) == [[-4, -2, 3]]


@pytest.mark.rule("SR 8.5.6.4.1")
def test_the_odds_of_a_voyage_multiply_its_rolls():
    view = sailing({"AMPH1": "oman-sea"}, THEIRS).view("allied")
    chances = [roll.chances["arrives"] for roll in forecast(view, parse(view, "sail AMPH1 to gulf-inshore"))]
    assert chances == [Fraction(5, 10), Fraction(6, 10), Fraction(3, 10)]


def test_a_ship_that_sails_on_under_fire_makes_the_rest_of_its_rolls():
    game = sailing({"AMPH1": "oman-sea"}, THEIRS, scenario="tactical-surprise", rolls=[5, 5])
    game.play("allied", "sail AMPH1 to gulf-inshore", "continue")
    assert (rolled_for(game), game.where("AMPH1")) == (["gulf-sea", "gulf-inshore"], "gulf-inshore")


def storm(place, sea, **more):
    return position("persian-incursion", place=place, sea=sea, at="weather", turn=2, season="wet", rolls=[9], **more)


@pytest.mark.rule("SR 8.5.6.5", "SR 4.1.3")
@pytest.mark.parametrize(
    ("ship", "start", "sea", "end"),
    [
        ("SAG1", "2411", OURS, "gulf-sea"),
        ("SAG1", "gulf-sea", OURS, "gulf-sea"),
        ("SAG1", "gulf-inshore", OURS | {"gulf-sea": "contested"}, "oman-sea"),
        ("SAG1", "oman-sea", DISPUTED, "indian-ocean"),
        ("SAG1", "diego-garcia", OURS, "diego-garcia"),
        ("SAG-PRC", "gulf-sea", THEIRS, "gulf-sea"),
        ("SAG-PRC", "2507", THEIRS, "2507"),
    ],
)
def test_a_storm_sends_ships_to_the_nearest_friendly_shelter(ship, start, sea, end):
    assert storm({ship: start}, sea).where(ship) == end


@pytest.mark.rule("SR 8.5.6.5", "SR 4.1.3")
@pytest.mark.parametrize(
    ("start", "sea", "usual", "chosen", "barred"),
    [("2411", THEIRS, "gulf-sea", "2507", "gulf-inshore"), ("3920", OURS, "3918", "3918", "oman-sea")],
)
def test_the_owner_chooses_among_the_shelters_of_a_ships_own_gulf(start, sea, usual, chosen, barred):
    game = storm({"SAG-PRC": start}, sea, tracks=levels(threat=3))
    assert consult(game.view(IRAN), Doctrine("default"), Random(0)).order.to == usual
    assert game.refuse(IRAN, f"sail SAG-PRC to {barred}").rule == "SR 8.5.6.5"
    game.play(IRAN, f"sail SAG-PRC to {chosen}")
    assert (game.where("SAG-PRC"), game.track("submarine-threat", IRAN)) == (chosen, 3)


@pytest.mark.rule("SR 8.5.6.4.1")
def test_ships_in_port_at_diego_garcia_do_not_modify_a_roll():
    game = sailing({"AMPH1": "indian-ocean", "SAG-PRC": "indian-ocean", "SAG1": "diego-garcia"})
    game.play("allied", "sail AMPH1 to diego-garcia")
    assert modifiers(game) == [[1]]


@pytest.mark.rule("SR 8.5.6.5")
@pytest.mark.parametrize("chosen", ["indian-ocean", "gulf-sea"])
def test_the_owner_chooses_between_shelters_that_are_equally_near(chosen):
    game = storm({"SAG1": "oman-sea"}, OURS | {"oman-sea": "contested"})
    game.play("allied", f"sail SAG1 to {chosen}")
    assert game.where("SAG1") == chosen


@pytest.mark.rule("SR 8.5.6.5", "GSR 3.3")
def test_a_ship_with_no_shelter_is_lost():
    ports = dict.fromkeys(("1512", "2507", "2606", "3918", "6018", "6218"), "allied")
    assert storm({"SAG-PRC": "2411"}, OURS, control=ports).where("SAG-PRC") == ELIMINATED


@pytest.mark.rule("SR 8.5.6.5", "SR 4.1.3")
def test_no_ship_moves_in_a_storm():
    game = moving({"SAG1": "indian-ocean", "173": "2409"}, weather="storm")
    assert "storm" in game.refuse("allied", "sail SAG1 to diego-garcia").reason


BATTLES = {"173": "2409", "8Najaf": "2410", "1/82": "2310", "14IS": "2311"}


@pytest.mark.rule("SR 2.4.3", "SR 7.3.6", "SR 7.3.2")
def test_a_ship_supports_one_combat_a_segment_out_to_its_range():
    for ship, at in (("CVN1", "2412"), ("SAG1", "2413"), ("SAG1", "gulf-inshore")):
        assert (
            fighting({**BATTLES, ship: at}).refuse("allied", f"attack 2410 with 173 support {ship}").rule == "SR 7.3.6"
        )
    game = fight({**BATTLES, "SAG1": "2412"}, "attack 2410 with 173 support SAG1", 9)
    assert [each.amount for each in game.last(BattleFought).odds.modifiers if each.label == "SAG1"] == [-3]
    assert "already" in game.refuse("allied", "attack 2311 with 1/82 support SAG1").reason


@pytest.mark.rule("SR 7.3.1", "SR 7.3.3", "SR 7.3.6")
@pytest.mark.parametrize("ship", ["AMPH1", "CVN1"])
def test_an_amph_or_a_carrier_supports_a_defense(ship):
    place = {"1/7": "2311", "44QBH": "2410", ship: "2411"}
    game = fight(place, "attack 2311 with 44QBH", side=IRAN, defend=f"defend support {ship}")
    assert amounts(each for each in game.last(BattleFought).odds.modifiers if each.label == ship) == [2]


@pytest.mark.rule("SR 7.3.6")
@pytest.mark.parametrize(
    ("enemy", "stops"), [("1414", True), ("1314", False), ("gulf-inshore", False), ("2507", False)]
)
def test_an_enemy_ship_in_a_sea_hex_within_ten_stops_support(enemy, stops):
    view = fighting({**BATTLES, "SAG1": "2411", "SAG-PRC": enemy}).view("allied")
    assert allowed(check, view, parse(view, "attack 2410 with 173 support SAG1")) != stops


@pytest.mark.rule("SR 7.3.6", "GSR 6.1.1.2")
@pytest.mark.parametrize(("enemy", "stops"), [("gulf-inshore", True), ("2411", False)])
def test_an_enemy_ship_in_the_same_inshore_box_stops_support_of_an_island(enemy, stops):
    place = {"173": "siri", "44QBH": "siri", "SAG1": "gulf-inshore", "SAG-PRC": enemy}
    view = fighting(place, scenario="persian-incursion").view("allied")
    assert allowed(check, view, parse(view, "attack siri with 173 support SAG1")) != stops


def kinds(game):
    return [game.board.kind(place) if place in game.board.hexes else place for place in game.last(Moved).path]


@pytest.mark.rule("SR 8.5.6.4")
@pytest.mark.parametrize(
    ("start", "end", "way"),
    [
        ("oman-inshore", "2411", ["oman-inshore", "sea", "sea"]),
        ("indian-ocean", "2411", ["indian-ocean", "oman-sea", "oman-inshore", "sea", "sea"]),
        ("2411", "oman-sea", ["sea", "sea", "oman-inshore", "oman-sea"]),
        ("gulf-inshore", "3919", ["gulf-inshore", "sea", "sea"]),
    ],
)
def test_a_ship_reaches_the_other_gulf_by_the_coast_without_a_second_at_sea_box(start, end, way):
    game = sailing({"SAG1": start})
    game.play("allied", f"sail SAG1 to {end}")
    assert kinds(game) == way


@pytest.mark.rule("SR 8.5.6.4", "SR 8.5.6.4.1")
@pytest.mark.parametrize(("word", "rolls"), [("", ["gulf-sea"]), (" coast", [])])
def test_the_player_chooses_between_the_open_sea_and_the_coast(word, rolls):
    game = sailing({"SAG1": "oman-sea"}, {"gulf-sea": IRAN}, rolls=[0])
    game.play("allied", f"sail SAG1 to 2411{word}")
    assert (game.where("SAG1"), rolled_for(game)) == ("2411", rolls)


@pytest.mark.rule("SR 8.5.6.4", "GSR 5.5.5.1")
def test_the_coast_is_no_way_round_the_straits_mines():
    game = sailing({"AMPH1": "oman-inshore"}, mines={"strait": (2, 1)}, rolls=[4])
    game.play("allied", "sail AMPH1 to 2411")
    assert (game.where("AMPH1"), modifiers(game)) == ("oman-inshore", [[-1, 3]])


@pytest.mark.rule("SR 8.5.6.4")
@pytest.mark.parametrize(("start", "end"), [("oman-sea", "gulf-inshore"), ("gulf-sea", "2411"), ("2411", "3919")])
def test_only_a_voyage_between_a_hex_and_the_other_gulfs_boxes_has_a_way_by_the_coast(start, end):
    assert "no other way" in sailing({"SAG1": start}).refuse("allied", f"sail SAG1 to {end} coast").reason


@pytest.mark.rule("SR 8.5.6.4.1", "SR 9.7.1")
def test_any_unit_of_the_cargo_may_take_the_step():
    game = sailing(stack("diego-garcia", "173 1/7"), {"gulf-sea": IRAN}, rolls=[9], tracks=levels(threat=4))
    game.play("allied", "ship 173 1/7 to uae", "lose 1/7")
    assert (game.where("1/7"), game.units["173"].steps) == (ELIMINATED, 2)
