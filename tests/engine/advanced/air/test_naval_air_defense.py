"""Ships' own Detection, SAMs and guns."""

import pytest

from engine.advanced.air.defenses import fire
from engine.advanced.air.mission_events import Batteries
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.air.umbrella import Umbrella, in_sight, umbrella
from tests.engine.advanced.air.gunfire import amounts, columns, hindrances, raid, story
from tests.engine.advanced.flying import IRAN, defenses
from tests.positions import advanced

NO_TRACKS = {("detection", "allied"): 0, ("sams", "allied"): 0}


def at_sea(target, place, *rolls, approach="close", air=None, **setting):
    order = f"airstrike on {target} with Su-24/1 {approach}"
    return raid(order, *rolls, side=IRAN, air={"Su-24/1": "", **(air or {})}, place=place, detected=[target], **setting)


def values(game):
    return [column.removeprefix("value ") for _, column in columns(game)]


@pytest.mark.rule("SR 17.1.5", "SR 17.1.5.1")
@pytest.mark.parametrize(
    ("ship", "expected"), [("CVN1", "8 8 3"), ("SAG1", "7 5 2"), ("AMPH1", "7 5 2"), ("CV-UK", "6 5 2")]
)
def test_a_ship_in_a_box_uses_its_own_values_whatever_the_tracks(ship, expected):
    tracks = {("detection", "allied"): 10, ("sams", "allied"): 10}
    assert values(at_sea(ship, {ship: "oman-sea"}, 5, tracks=tracks, intervention={"UK": 2})) == expected.split()


@pytest.mark.rule("SR 17.1.5")
def test_a_ship_in_port_is_defended_by_the_tracks():
    game = at_sea("CVN1", {"CVN1": "uae"}, 5)
    assert values(game) == ["7", "5", "0"]
    assert amounts(game)[-1] == 0


@pytest.mark.rule("SR 17.1.5", "GSR 5.5.2.3")
def test_patrol_boats_defend_themselves_as_other_ships():
    game = raid("airstrike on gulf-boats with F-16/5", 5, air=["F-16/5"])
    assert (values(game), amounts(game)[-1]) == (["5", "0", "0"], -1)


@pytest.mark.rule("SR 17.1.5.1.1")
@pytest.mark.parametrize(
    ("sag", "carrier", "expected"),
    [("oman-sea", "oman-sea", "8 8 2"), ("oman-sea", "oman-inshore", "7 5 2"), ("oman-inshore", "3619", "8 8 2")],
)
def test_a_ship_borrows_detection_and_sams_in_its_location_but_not_aaa(sag, carrier, expected):
    assert values(at_sea("SAG1", {"SAG1": sag, "CVN1": carrier}, 5)) == expected.split()


@pytest.mark.rule("SR 17.1.5.1", "GSR 6.1.1.3", "SR 24.3.1")
@pytest.mark.parametrize(("at", "expected"), [("gulf-inshore", ["8", "8"]), ("oman-sea", ["local"])])
def test_a_ship_inshore_covers_an_island_with_detection_and_sams(at, expected):
    game = raid("airstrike on 173 with F-4/1", 5, side=IRAN, air=["F-4/1"], place={"173": "siri", "CVN1": at})
    assert values(game) == expected


@pytest.mark.rule("SR 17.1.5.1")
@pytest.mark.parametrize(
    ("at", "target", "detection"),
    [
        ("gulf-sea", "dhafra-airbase", "8"),
        ("gulf-inshore", "dhafra-airbase", "8"),
        ("gulf-sea", "thumrait-airbase", "7"),
        ("oman-sea", "thumrait-airbase", "7"),
    ],
)
def test_only_in_restricted_waters_does_a_ship_engage_what_passes_through(at, target, detection):
    order = f"airstrike on {target} with F-4/1"
    game = raid(order, side=IRAN, air=["F-4/1"], place={"CVN1": at}, boxes=["uae", "oman"])
    assert values(game)[0] == detection


@pytest.mark.rule("SR 17.1.5.1.2")
@pytest.mark.parametrize(
    ("ship", "at", "expected"),
    [
        ("CVN1", "1713", Umbrella(8, 8)),
        ("CVN1", "1613", None),
        ("SAG1", "2113", Umbrella(7, 6)),
        ("SAG1", "2013", Umbrella(7, 0)),
        ("SAG1", "1913", Umbrella(7, 0)),
        ("SAG1", "1813", None),
    ],
)
def test_from_a_sea_hex_each_value_reaches_twice_as_many_hexes(ship, at, expected):
    game = advanced(place={ship: at})
    assert umbrella(game, Package(IRAN, "strike", "3312", ()), "allied") == expected


def under_the_umbrella(ship_at, *rolls, **setting):
    place = {"173": "3312", "SAG1": ship_at}
    return raid(
        "airstrike on 173 with F-4/1", *rolls, side=IRAN, air=["F-4/1"], place=place, detected=["173"], **setting
    )


@pytest.mark.rule("SR 17.1.5.1.3", "SR 17.1.5.1.4", "SR 17.1.5.1.2")
@pytest.mark.parametrize(
    ("at", "tracks", "expected"),
    [
        ("2113", NO_TRACKS, "7 5 0"),
        ("2113", {("detection", "allied"): 0, ("sams", "allied"): 9}, "7 9 0"),
        ("2113", {("detection", "allied"): 9, ("sams", "allied"): 0}, "9 5 0"),
        ("1913", NO_TRACKS, "7 0 0"),
        ("1813", NO_TRACKS, "local"),
    ],
)
def test_under_an_umbrella_each_roll_takes_the_better_of_ship_and_track(at, tracks, expected):
    assert values(under_the_umbrella(at, 5, tracks=tracks)) == expected.split()


@pytest.mark.rule("SR 17.1.5.1.3")
@pytest.mark.parametrize(("source", "column", "result"), [("ships", "value 7", "ED"), ("land", "value 9", "D")])
def test_the_side_of_a_ship_in_a_sea_hex_chooses_between_a_better_radar_and_early_warning(source, column, result):
    game = at_sea("SAG1", {"SAG1": "2812"}, 6, tracks={("detection", "allied"): 9})
    assert game.decisions == (Batteries("allied", 1, "detection"),)
    assert "ships or land" in game.refuse("allied", "track from space").reason
    game.play("allied", f"track from {source}")
    assert defenses(game)[0] == ("detection", column, -1, result)


@pytest.mark.rule("SR 17.1.5.1.3", "SR 17.1.5.3")
@pytest.mark.parametrize(("source", "reduced", "strikes"), [("ships", False, []), ("land", True, [0])])
def test_and_between_stopping_a_stand_off_strike_and_hitting_the_air_unit(source, reduced, strikes):
    game = at_sea("SAG1", {"SAG1": "2812"}, 6, 0, approach="standoff")
    assert game.decisions == (Batteries("allied", 1, "sam"),)
    game.play("allied", f"track from {source}")
    assert (game.plane("Su-24/1").reduced, hindrances(game)) == (reduced, strikes)


@pytest.mark.rule("SR 17.1.5.1.4")
@pytest.mark.parametrize(("task", "id"), [("airmobile", "25Cdo"), ("strike", "AH-1/1")])
def test_an_umbrella_brings_local_defense_against_helicopters(task, id):
    package = Package(IRAN, task, "3312", (id,), origin="3205")
    for at, column in (("2113", "local"), ("1813", None)):
        radar = fire(advanced(place={"SAG1": at, id: "3205"}), package, "detection")
        assert (radar and radar.column) == column


@pytest.mark.rule("SR 17.1.5.1.5")
def test_a_mountain_on_the_line_or_beside_it_masks_a_ship():
    game = advanced(place={"CVN1": "3011"})
    assert umbrella(game, Package(IRAN, "strike", "3511", ()), "allied")
    assert not umbrella(game, Package(IRAN, "strike", "4011", ()), "allied")
    assert in_sight(game.board, "3605", "3805")
    assert not in_sight(game.board, "3606", "3806")


@pytest.mark.rule("SR 17.1.5.1.6")
@pytest.mark.parametrize(("at", "amount"), [("3112", -1), ("3012", 0)])
def test_a_ship_within_two_hexes_helps_detection_and_sams(at, amount):
    assert amounts(under_the_umbrella(at, 5)) == [amount, amount, 0]


@pytest.mark.rule("SR 17.1.5.2")
def test_any_detection_by_the_ships_under_attack_lets_fighters_intercept():
    game = at_sea("SAG1", {"SAG1": "oman-sea"}, 8, air={"F-15C/1": "superiority"})
    assert defenses(game) == [("detection", "value 7", -1, "ED")]
    assert [(decision.side, decision.tag) for decision in game.decisions] == [("allied", "scramble")]


@pytest.mark.rule("SR 17.1.5.2")
def test_but_not_their_detection_of_a_strike_on_the_land():
    assert defenses(under_the_umbrella("2113", 7, tracks=NO_TRACKS))[0] == ("detection", "value 7", 0, "D")


@pytest.mark.rule("SR 17.1.5.3")
@pytest.mark.parametrize(("die", "result", "strikes"), [(1, "X", []), (2, "A", [0]), (4, "2", [2])])
def test_ships_sams_fire_at_a_stand_off_strike_and_not_at_the_air_unit(die, result, strikes):
    game = at_sea("SAG1", {"SAG1": "oman-sea"}, 5, die, approach="standoff")
    assert (defenses(game)[1][-1], hindrances(game)) == (result, strikes)
    assert (game.plane("Su-24/1").box, game.plane("Su-24/1").reduced) == ("flown", False)


@pytest.mark.rule("SR 17.1.5.3", "SR 17.1.5.4")
@pytest.mark.parametrize("rolls", [(5, 1), (5, 9, 2)])
def test_an_air_unit_that_comes_close_is_hit_by_sams_or_guns(rolls):
    ship = "SAG1" if len(rolls) == 2 else "CVN1"
    game = at_sea(ship, {ship: "oman-sea"}, *rolls)
    assert (game.plane("Su-24/1").reduced, hindrances(game)) == (True, [0])


@pytest.mark.rule("SR 17.1.5.4")
@pytest.mark.parametrize(("die", "result", "strikes"), [(2, "X", []), (3, "A", []), (5, "2", [2])])
def test_close_in_guns_fire_before_a_stand_off_strike_even_if_it_is_undetected(die, result, strikes):
    game = at_sea("CVN1", {"CVN1": "oman-sea"}, 9, die, approach="standoff")
    assert story(game)[:2] == ["detection Su-24/1", "aaa Su-24/1"]
    assert (defenses(game)[1][2:], hindrances(game)) == ((-2, result), strikes)
    assert (game.plane("Su-24/1").box, game.plane("Su-24/1").reduced) == ("flown", False)


@pytest.mark.rule("SR 17.1.5.4", "SR 26.1")
@pytest.mark.parametrize("task", ["cruise", "salvo"])
def test_they_are_all_that_fires_at_a_missile_or_a_salvo(task):
    game = advanced(place={"SAG-PRC": "oman-sea"}, intervention={"PRC": 2})
    package = Package("allied", task, "oman-sea", (MISSILE,), target="SAG-PRC")
    assert not fire(game, package, "detection")
    assert not fire(game, package, "sam")
    guns = fire(game, package, "aaa")
    assert (guns.column, [each.amount for each in guns.modifiers]) == ("value 2", [-1, -1])
    assert not fire(game, Package("allied", task, "2706", (MISSILE,), target="2706-airbase"), "aaa")
