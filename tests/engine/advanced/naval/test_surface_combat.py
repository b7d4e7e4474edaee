"""Surface combat, sorties and bombardment."""

import pytest

from engine.advanced.naval.combat import engagements
from engine.advanced.naval.orders import Engage, NavalBombardment, SurfaceAction
from engine.advanced.naval.reach import clear_shot
from engine.advanced.targets import level
from engine.iran.decisions import BoatSortie, SubmarineSortie
from tests.engine.advanced.flying import IRAN, blows, defenses
from tests.positions import advanced

GULF = "persian-gulf"
AREA = ["area-detected"]
MISS = (9, 9)


def at_sea(place, seen=(), boats=0, threat=0, at="surface-combat", **setting):
    """The ships that are `seen` are area detected. There are no boats or submarines unless given."""
    return advanced(
        place=place,
        marks=dict.fromkeys(seen, AREA),
        patrol_boats={GULF: boats, "gulf-of-oman": 0},
        tracks={("submarine-threat", IRAN): threat},
        intervention={"PRC": 2},
        at=at,
        **setting,
    )


def boats(game):
    return game.track("patrol-boats", GULF)


DUEL = {"SAG1": "oman-sea", "SAG-PRC": "oman-sea"}


@pytest.mark.rule("SR 17.3")
@pytest.mark.parametrize("segment", ["initiative", "exploitation", "reaction", "basic"])
def test_both_sides_may_fire_at_the_end_of_every_combat_segment(segment):
    game = at_sea(DUEL, seen=DUEL, at=f"{segment}-combat")
    assert game.decisions == (SurfaceAction("allied", "detected"), SurfaceAction(IRAN, "detected"))


@pytest.mark.rule("SR 17.3")
def test_detected_ships_all_declare_and_then_fire_together():
    game = at_sea(DUEL, seen=DUEL)
    game.play("allied", "engage SAG-PRC with SAG1")
    assert blows(game) == []
    game.rolls(9, 0, 9, 2).play(IRAN, "engage SAG1 with SAG-PRC")
    assert [(stage, result) for stage, _, _, result in defenses(game)] == [("aaa", ""), ("aaa", "")]
    assert blows(game) == [("E", 0, "2"), ("D", 0, "1")]
    assert (level(game.game, "SAG-PRC"), level(game.game, "SAG1")) == (2, 1)
    assert all("detected" in game.units[id].marks for id in DUEL)


@pytest.mark.rule("SR 17.3", "SR 27.4")
def test_an_undetected_ship_fires_first_and_can_then_be_fired_on():
    game = at_sea(DUEL, seen=["SAG-PRC"])
    assert game.decisions == (SurfaceAction("allied", "undetected"),)
    game.rolls(9, 5).play("allied", "engage SAG-PRC with SAG1")
    assert game.decisions == (SurfaceAction(IRAN, "detected"),)
    game.rolls(*MISS).play(IRAN, "engage SAG1 with SAG-PRC")
    # Its own Strike 1, and a point detected target.
    assert blows(game)[1] == ("D", 1 - 1, "")


@pytest.mark.rule("SR 17.3", "SR 17.1.1")
def test_an_undetected_ship_that_holds_its_fire_is_left_alone():
    game = at_sea(DUEL, seen=["SAG-PRC"])
    game.play("allied", "done")
    assert game.decisions == ()
    assert at_sea(DUEL).decisions == ()


@pytest.mark.rule("SR 17.3", "SR 17.1.5.4")
def test_the_targets_guns_can_spoil_a_strike_and_each_ship_has_one():
    place = {**DUEL, "CVN1": "oman-sea"}
    game = at_sea(place, seen=["SAG-PRC"])
    game.play("allied", "engage SAG-PRC with SAG1")
    assert game.refuse("allied", "engage SAG-PRC with SAG1").rule == "SR 17.3"
    game.rolls(0).play("allied", "done")
    assert (defenses(game)[0][3], blows(game)) == ("A", [])


@pytest.mark.rule("SR 17.0", "SR 17.3")
@pytest.mark.parametrize(
    ("own", "enemy", "reached"),
    [
        ("gulf-sea", "gulf-inshore", False),
        ("gulf-inshore", "gulf-inshore", True),
        ("gulf-inshore", "2412", True),
        ("2412", "gulf-inshore", True),
        ("2412", "2512", True),
        ("gulf-inshore", "2507", False),
        ("diego-garcia", "indian-ocean", False),
    ],
)
def test_the_target_is_in_the_same_location_and_neither_is_in_port(own, enemy, reached):
    game = at_sea({"SAG1": own, "SAG-PRC": enemy}, seen=["SAG-PRC"])
    assert bool(game.decisions) == reached


@pytest.mark.rule("SR 17.3")
def test_between_sea_hexes_the_range_is_ten_and_land_blocks_it():
    game = at_sea({}).game
    assert [clear_shot(game, "0714", hex) for hex in ("1714", "1814")] == [True, False]
    assert game.board.kind("2508") == game.board.kind("2012") == "sea"
    assert not clear_shot(game, "2508", "2012")


@pytest.mark.rule("SR 17.3")
def test_a_line_may_pass_through_a_coastal_hex_by_its_water_hexsides():
    game = at_sea({"SAG1": "2508", "SAG-PRC": "2510"}, detected=["SAG-PRC"]).game
    assert game.board.kind("2509") == "land"
    assert Engage("SAG-PRC", "SAG1") in engagements(game, SurfaceAction("allied"))


@pytest.mark.rule("GSR 5.5.2.2.2", "GSR 5.5.6", "SR 17.1.4")
@pytest.mark.parametrize(("boxes", "column"), [(2, "C"), (3, "D")])
def test_patrol_boats_shoot_first_and_the_ships_there_shoot_back(boxes, column):
    place = {"SAG1": "gulf-inshore", "AMPH1": "gulf-inshore", "CVN1": "gulf-sea"}
    game = at_sea(place, seen=["SAG1", "CVN1"], boats=boxes)
    game.refuse(IRAN, "sortie against AMPH1")
    assert game.refuse(IRAN, "sortie against CVN1").rule == "GSR 5.5.2.2"
    game.rolls(9, 6).play(IRAN, "sortie against SAG1")
    assert (blows(game), level(game.game, "SAG1")) == ([(column, -2, "1")], 1)
    game.rolls(9, 7).play("allied", "engage gulf-boats with AMPH1")
    assert boats(game) == boxes - 1
    assert game.refuse("allied", "engage gulf-boats with CVN1").rule == "GSR 5.5.2.3.2"
    game.rolls(*MISS).play("allied", "engage gulf-boats with SAG1")
    assert len(blows(game)) == 3


@pytest.mark.rule("GSR 5.5.2.2.2", "GSR 5.5.4")
def test_boats_sortie_in_every_step_and_the_submarine_once_a_turn():
    game = at_sea({"SAG1": "gulf-inshore"}, seen=["SAG1"], boats=2, threat=4, at="basic-combat")
    game.rolls(*MISS, 9).play(IRAN, "sortie against SAG1", "sortie against SAG1")
    game.play("allied", "done")
    game.run("basic-combat")
    assert game.decisions == (BoatSortie(IRAN),)
    game.play(IRAN, "done")
    assert game.decisions == ()


@pytest.mark.rule("GSR 5.5.2.3", "GSR 5.5.2.3.2")
@pytest.mark.parametrize(("roll", "left"), [(8, 3), (3, 2), (0, 1)])
@pytest.mark.parametrize("seen", [[], ["SAG1"]])
def test_boats_that_made_no_sortie_are_attacked_from_a_sea_hex_and_fire_back_at_their_old_value(roll, left, seen):
    game = at_sea({"SAG1": "2412", "CVN1": "gulf-inshore"}, seen=seen, boats=4)
    if seen:
        game.play(IRAN, "done")
    assert game.refuse("allied", "engage gulf-boats with CVN1")
    game.rolls(9, roll, *MISS).play("allied", "engage gulf-boats with SAG1")
    assert (boats(game), [column for column, _, _ in blows(game)]) == (left, ["E", "D"])


@pytest.mark.rule("GSR 5.5.2.3.2")
def test_iran_picks_the_ship_that_its_boats_fire_back_at():
    place = {"SAG1": "2412", "AMPH1": "gulf-inshore", "CVN1": "gulf-sea"}
    game = at_sea(place, seen=place, boats=4)
    game.play(IRAN, "done")
    game.play("allied", "engage gulf-boats with SAG1")
    assert game.refuse(IRAN, "sortie against CVN1").rule == "GSR 5.5.2.3.2"
    game.rolls(*MISS, 9, 6).play(IRAN, "sortie against AMPH1")
    assert level(game.game, "AMPH1") == 1


@pytest.mark.rule("GSR 5.5.4", "GSR 5.5.4.2")
def test_a_submarine_makes_a_naval_2_strike_on_a_detected_ship_with_no_guns():
    place = {"CVN1": "gulf-sea", "SAG1": "gulf-sea", "CVN2": "oman-sea"}
    game = at_sea(place, seen=["CVN1", "CVN2"], threat=4)
    assert game.decisions == (SubmarineSortie(IRAN),)
    game.refuse(IRAN, "sortie against SAG1")
    assert game.refuse(IRAN, "sortie against CVN2").rule == "GSR 5.5.4"
    game.rolls(7).play(IRAN, "sortie against CVN1")
    assert (defenses(game), blows(game), game.track("submarine-threat", IRAN)) == ([], [("D", -2, "1")], 3)


def offshore(place, **setting):
    return at_sea(place, at="naval-bombardment", **setting)


@pytest.mark.rule("SR 17.5", "SR 17.1.2")
def test_a_ship_bombards_once_with_its_support_rating_and_no_air_defense():
    """A US SAG's 3 in flat terrain is the fifth column."""
    game = offshore(
        {"SAG1": "2411", "AMPH1": "2510", "44QBH": "2410", "8Najaf": "2409"},
        detected=["44QBH", "8Najaf"],
        strikes={"SAG1": 1},
    )
    assert game.board.hexes["2410"].terrain == "flat"
    game.rolls(4).play("allied", "bombard 44QBH with SAG1")
    assert (defenses(game), blows(game), game.units["SAG1"].marks) == ([], [("E", 1, "1")], (*AREA, "strike-1"))
    assert game.refuse("allied", "bombard 8Najaf with SAG1").rule == "SR 17.5"
    assert game.refuse("allied", "bombard 44QBH with AMPH1").rule == "SR 17.5"
    game.play("allied", "bombard 8Najaf with AMPH1")


@pytest.mark.rule("SR 17.5")
@pytest.mark.parametrize("target", ["2706-airbase", "lavan-petroleum", "iran-sams", "gulf-boats"])
def test_nothing_out_of_range_no_track_and_no_naval_unit(target):
    game = offshore({"SAG1": "2411"}, boats=2)
    assert game.refuse("allied", f"bombard {target} with SAG1").rule == "SR 17.5"


@pytest.mark.rule("SR 17.5")
def test_from_an_inshore_box_only_its_islands():
    game = offshore({"SAG1": "gulf-inshore"})
    assert game.refuse("allied", "bombard 2310-airfield with SAG1").rule == "SR 17.5"
    game.play("allied", "bombard lavan-petroleum with SAG1")
    assert offshore({"SAG1": "gulf-sea", "CVN1": "oman-inshore", "CVN2": "diego-garcia"}).decisions == ()


@pytest.mark.rule("SR 17.5")
@pytest.mark.parametrize(
    ("own", "enemy", "free"),
    [
        ("2411", "2613", False),
        ("2411", "0714", True),
        ("2508", "2012", True),
        ("2508", "2510", False),
        ("2508", "2507", False),
        ("gulf-inshore", "gulf-inshore", False),
    ],
)
def test_an_enemy_ship_with_a_clear_shot_prevents_it(own, enemy, free):
    game = offshore({"SAG1": own, "SAG-PRC": enemy})
    assert (NavalBombardment("allied") in game.decisions) == free


@pytest.mark.rule("SR 17.5")
def test_the_sides_take_turns_the_non_allied_first():
    place = {"SAG1": "gulf-inshore", "CVN1": "gulf-inshore", "SAG-PRC": "2411"}
    game = offshore(place, control={"2310": "allied"})
    assert game.waiting == (IRAN,)
    game.play(IRAN, "bombard 2310-airfield with SAG-PRC")
    game.play("allied", "bombard lavan-petroleum with SAG1", "bombard siri-petroleum with CVN1")
    assert (len(blows(game)), game.decisions) == (3, ())


@pytest.mark.rule("SS4 4.16")
def test_with_less_gunfire_a_carrier_does_not_bombard_and_a_sag_keeps_its_value():
    game = offshore({"SAG1": "2411", "CVN1": "2510"}, options=["ss4-4.16"])
    assert game.refuse("allied", "bombard 2310-airfield with CVN1").rule == "SS4 4.16"
    game.play("allied", "bombard 2310-airfield with SAG1")
    assert blows(game)[0][0] == "D"
