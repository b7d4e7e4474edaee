"""Attack helicopters: bases, missions and rebasing. The air is contested, so a 9 has no effect."""

import pytest

from engine.series.air.helicopters import missions_left
from engine.series.events import BattleFought
from tests.engine.situations import IRAN, fight, fighting, moving, stack

SAFE = [9] * 12
HELD = dict.fromkeys(("2310", "2706", "3207"), "allied")
APACHES = "AH-64/82 AH-64/101 AH-64/25 AH-64/10"
# Two combats within 12 hexes of Bandar Abbas's airbase.
TWO_FRONTS = {"AH-1/1": "2706", "44QBH": "3507", "173": "3508", "14IS": "3207", "1/82": "3208"}


def support(game):
    return [each.amount for each in game.last(BattleFought).odds.modifiers if each.rule == "SR 6.5.3"]


@pytest.mark.rule("SR 6.5.1", "SR 6.5.1.1", "GSR 6.2.3.9")
def test_an_airbase_takes_three_and_an_airfield_a_city_or_a_beachhead_one():
    helicopters = stack("uae", f"{APACHES} AH-1Z/1 AH-1Z/2 AH-1Z/3")
    game = moving(helicopters, control=HELD, beachheads=["2408"], rolls=SAFE)
    assert game.refuse("allied", f"fly {APACHES} to 2706").rule == "SR 6.5.1.1"
    game.play("allied", "fly AH-64/82 to 2310", "fly AH-64/101 AH-64/25 AH-64/10 to 2706")
    game.play("allied", "fly AH-1Z/1 to 3207", "fly AH-1Z/2 to 2408")
    for base in ("2310", "2706", "3207", "2408"):
        assert game.refuse("allied", f"fly AH-1Z/3 to {base}").rule == "SR 6.5.1.1"
    for place in ("2409", "2507"):
        assert game.refuse("allied", f"fly AH-1Z/3 to {place}").rule == "SR 6.5.1"


@pytest.mark.rule("SR 6.5.1")
def test_a_helicopter_supports_from_a_beachhead_but_not_from_open_ground():
    place = {"AH-64/82": "2408", "173": "2409", "44QBH": "2410"}
    order = "attack 2410 with 173 support AH-64/82"
    assert support(fight(place, order, 9, 9, beachheads=["2408"])) == [-2]
    assert fighting(place).refuse("allied", order).rule == "SR 6.5.1"


@pytest.mark.rule("SR 6.5.1.2", "GSR 6.2.3.9")
def test_it_rebases_at_twice_its_range_or_at_any_distance_by_a_holding_box():
    game = moving({"AH-1/1": "3207", "AH-1/2": "3918", "AH-1/3": "omz1"}, side=IRAN, scenario="persian-incursion")
    assert game.board.distance("3207", "5911") > 24 >= game.board.distance("3918", "6218")
    assert game.refuse(IRAN, "fly AH-1/1 to 5911").rule == "SR 6.5.1.2"
    game.play(IRAN, "fly AH-1/2 to 6218", "fly AH-1/3 to 6017")
    assert (game.where("AH-1/2"), game.where("AH-1/3")) == ("6218", "6017")


@pytest.mark.rule("SR 6.5.1.2", "SR 6.6.1.1")
@pytest.mark.parametrize(("roll", "where", "left"), [(9, "2706", 0), (4, "uae", 1)])
def test_rebasing_uses_every_mission_and_an_abort_only_one(roll, where, left):
    game = moving({"AH-64/82": "uae"}, control=HELD, rolls=[roll])
    game.play("allied", "fly AH-64/82 to 2706")
    assert (game.where("AH-64/82"), missions_left(game, game.units["AH-64/82"])) == (where, left)


@pytest.mark.rule("SR 6.5.1.2")
def test_a_helicopter_that_has_flown_cannot_rebase():
    game = fight(TWO_FRONTS, "attack 3508 with 44QBH support AH-1/1", 9, 5, side=IRAN)
    game.run("basic-movement", side=IRAN)
    assert game.refuse(IRAN, "fly AH-1/1 to 3207").rule == "SR 6.5.1.2"


@pytest.mark.rule("SR 4.1.3")
def test_in_a_storm_it_may_rebase_but_flies_no_mission():
    game = moving({"AH-1/1": "2706"}, side=IRAN, weather="storm")
    game.play(IRAN, "fly AH-1/1 to 3207")
    assert game.where("AH-1/1") == "3207"
    game = fighting(TWO_FRONTS, side=IRAN, weather="storm")
    assert game.refuse(IRAN, "attack 3508 with 44QBH support AH-1/1").rule == "SR 4.1.3"


def after_a_mission(**more):
    game = fight(TWO_FRONTS, "attack 3508 with 44QBH support AH-1/1", 9, 5, side=IRAN, **more)
    return game.skip_until(lambda game: game.decisions[0].tag == "combat")


@pytest.mark.rule("SR 6.5.2")
def test_one_mission_a_segment_and_two_a_turn():
    game = after_a_mission()
    assert "this segment" in game.refuse(IRAN, "attack 3208 with 14IS support AH-1/1").reason
    game.run("end-combat", "basic-combat", side=IRAN)
    game.rolls(9, 5).play(IRAN, "attack 3208 with 14IS support AH-1/1")
    assert missions_left(game, game.units["AH-1/1"]) == 0
    game.run("recover")
    assert missions_left(game, game.units["AH-1/1"]) == 2


@pytest.mark.rule("SR 4.1.2")
def test_one_mission_a_turn_in_overcast():
    game = after_a_mission(weather="overcast")
    game.run("end-combat", "basic-combat", side=IRAN)
    assert game.refuse(IRAN, "attack 3208 with 14IS support AH-1/1").rule == "SR 4.1.2"


@pytest.mark.rule("SR 6.5.3", "SR 2.4.2")
def test_a_helicopter_supports_within_its_range():
    # From 2310 it is 12 hexes to 3508 and 13 to 3608.
    place = {"AH-1/1": "2310", "44QBH": "3507", "173": "3508", "14IS": "3607", "1/82": "3608"}
    assert fighting(place, side=IRAN).refuse(IRAN, "attack 3608 with 14IS support AH-1/1").rule == "SR 6.5.3"
    assert support(fight(place, "attack 3508 with 44QBH support AH-1/1", 9, side=IRAN)) == [-1]


@pytest.mark.rule("SR 6.5.3", "SR 2.4.2")
def test_two_attack_and_one_defends():
    place = {**stack("uae", APACHES), **stack("2706", "AH-1/1 AH-1/2"), "173": "2409", "44QBH": "2410"}
    game = fighting(place, rolls=SAFE)
    assert game.refuse("allied", "attack 2410 with 173 support AH-64/82 AH-64/101 AH-64/25").rule == "SR 6.5.3"
    game.play("allied", "attack 2410 with 173 support AH-64/82 AH-64/101")
    assert game.refuse(IRAN, "defend support AH-1/1 AH-1/2").rule == "SR 6.5.3"
    game.play(IRAN, "defend support AH-1/1")
    assert support(game) == [-2, -2, 1]


@pytest.mark.rule("SR 6.5.5")
def test_an_amph_bases_one_helicopter_of_the_marine_corps():
    game = moving({**stack("uae", "AH-64/82 AH-1Z/1 AH-1Z/2"), "AMPH1": "2411"}, rolls=SAFE)
    assert game.refuse("allied", "fly AH-64/82 to AMPH1").rule == "SR 6.5.5"
    game.play("allied", "fly AH-1Z/1 to AMPH1")
    assert game.refuse("allied", "fly AH-1Z/2 to AMPH1").rule == "SR 6.5.5"


@pytest.mark.rule("SR 6.5.5")
def test_it_sails_with_its_ship_for_no_mission_and_flies_only_from_near_the_shore():
    sea = dict.fromkeys(("gulf-sea", "gulf-inshore"), "allied")
    place = {"AMPH1": "gulf-sea", "AH-1Z/1": "AMPH1", "173": "siri", "44QBH": "siri"}
    more = {"scenario": "persian-incursion", "sea": sea, "patrol_boats": {"persian-gulf": 0}}
    assert fighting(place, **more).refuse("allied", "attack siri with 173 support AH-1Z/1").rule == "SR 6.5.5"
    game = moving(place, at=("basic-movement", "basic-combat"), **more)
    game.rolls(0).play("allied", "sail AMPH1 to gulf-inshore", "done")
    assert missions_left(game, game.units["AH-1Z/1"]) == 2
    game.rolls(9).play("allied", "attack siri with 173 support AH-1Z/1")
    assert support(game) == [-1]
