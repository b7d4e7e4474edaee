"""Airlifts, paradrops and airmobile moves under the Advanced Game's air defense."""

import pytest

from engine.advanced.air.defenses import Defenses, defenses, fire
from engine.advanced.air.mission_events import DefenseRolled, MissionFlown
from engine.advanced.air.package import MINE, Package
from engine.advanced.air.transports import move_package
from engine.advanced.targets import level
from engine.core.dice import net
from engine.series.air.defense import Mission
from engine.series.events import AirDefenseFired, ParadropRolled
from tests.engine.advanced.air.gunfire import MISSES, amounts, columns, moved, story
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced

NORMAL = [("detection", "value 6"), ("sam", "value 8"), ("aaa", "value 2")]
LOCAL = [("detection", "local"), ("sam", "local"), ("aaa", "local")]
DROP = "drop 173 on 3005"
ALLIED_AIR = {"air_holder": "allied", "air_level": "advantage"}
IRANIAN_AIR = {"air_holder": IRAN, "air_level": "advantage"}


@pytest.mark.rule("SR 24.3.4")
@pytest.mark.parametrize(("enemy", "expected"), [("3003", NORMAL), ("3002", NORMAL[:2])])
def test_a_drop_in_the_enemys_country_meets_normal_defense_with_aaa_only_near_its_units(enemy, expected):
    game = moved(DROP, 5, place={"173": "uae", "44QBH": enemy}, **ALLIED_AIR)
    assert (columns(game), amounts(game)) == (expected, [0, 0, -1][: len(expected)])
    assert game.where("173") == "3005"


@pytest.mark.rule("SR 24.3.4")
def test_or_near_its_installations():
    assert columns(moved("drop 173 on 2905", 5, place={"173": "uae"})) == NORMAL


@pytest.mark.rule("SR 24.3.4")
def test_a_flight_out_of_the_enemys_country_is_over_it_too():
    game = moved("airlift 173 to uae", 5, place={"173": "2706"}, control={"2706": "allied"})
    assert columns(game) == NORMAL[:2]


@pytest.mark.rule("SR 24.3.4")
@pytest.mark.parametrize(
    ("place", "air", "expected"),
    [
        ({}, {}, Defenses()),
        ({"173": "2905"}, IRANIAN_AIR, Defenses()),
        ({}, ALLIED_AIR, Defenses("normal", sams=False, aaa=False)),
        ({"173": "2905"}, ALLIED_AIR, Defenses("normal")),
        ({"HQ-82": "2905"}, {}, Defenses("local")),
        ({"HQ-82": "2905"}, IRANIAN_AIR, Defenses("local")),
        ({"HQ-82": "2905"}, ALLIED_AIR, Defenses("normal")),
        ({"SAG1": "2812"}, {}, Defenses("local")),
        ({"SAG1": "2812"}, ALLIED_AIR, Defenses("normal")),
    ],
)
def test_at_home_it_depends_on_the_air_and_on_what_is_near(place, air, expected):
    game = advanced(place={"25Cdo": "omz2", **place}, **air)
    assert defenses(game, Package(IRAN, "airlift", "2706", ("25Cdo",), origin="omz2")) == expected


@pytest.mark.rule("SR 24.3.4", "GSR 6.1.1.3")
@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ({}, Defenses()),
        ({"sea": {"gulf-sea": "allied"}}, Defenses("normal", aaa=False)),
        ({"control": {"siri": "allied"}}, Defenses("normal")),
        ({"place": {"SAG1": "gulf-inshore"}}, Defenses("normal", aaa=False, ships_only=True)),
    ],
)
def test_a_drop_on_an_island_flies_over_its_sea(setting, expected):
    assert defenses(advanced(**setting), Package(IRAN, "paradrop", "siri", (), origin="omz2")) == expected


@pytest.mark.rule("SR 24.3.4", "SR 23.6", "GSR 5.5.5.3")
@pytest.mark.parametrize(
    ("where", "place", "expected"),
    [
        ("2607", {}, Defenses("local", aaa=False)),
        ("2607", {"HQ-82": "2409"}, Defenses("local", aaa=False)),
        ("2607", {"HQ-82": "2509"}, Defenses("normal")),
        ("2607", {"SAG1": "2812"}, Defenses("normal")),
        ("strait", {}, Defenses("normal", sams=False, aaa=False)),
    ],
)
def test_mining_escapes_normal_defense_only_along_a_friendly_coast(where, place, expected):
    assert defenses(advanced(place=place), Package(IRAN, "mining", where, (MINE,))) == expected


@pytest.mark.rule("SR 24.5")
@pytest.mark.parametrize("die", [2, 5, 7])
def test_an_abort_or_a_number_turns_back_the_whole_mission_after_one_roll(die):
    game = moved("drop 173 1/82 on 3005", 5, die, place={"173": "uae", "1/82": "uae", "2/82": "uae"})
    assert story(game) == ["detection 173 1/82", "sam 173 1/82"]
    assert (game.where("173"), game.where("1/82")) == ("uae", "uae")
    assert "already moved" in game.refuse("allied", DROP).reason


@pytest.mark.rule("SR 24.5")
@pytest.mark.parametrize(("order", "where"), [("press", "3005"), ("done", "uae")])
def test_an_x_costs_the_mission_one_step_and_it_may_go_on(order, where):
    game = moved("drop 173 1/82 on 3005", 5, 0, 0, 0, place={"173": "uae", "1/82": "uae"})
    game.play("allied", "lose 1/82", order)
    assert [(unit.at, unit.reduced) for unit in game.pick(["173", "1/82"])] == [(where, False), (where, True)]


@pytest.mark.rule("SR 24.6", "SR 24.3.4")
@pytest.mark.parametrize(("die", "reduced"), [(1, True), (2, False)])
def test_aaa_fires_at_an_undetected_drop_once_it_is_down(die, reduced):
    game = moved("drop 173 on 2905", 9, 0, die, place={"173": "uae"}, tracks={("aaa", IRAN): 3})
    assert (game.where("173"), game.units["173"].reduced) == ("2905", reduced)


@pytest.mark.rule("SR 24.3", "SR 24.5", "SR 24.6", "SR 25.1.1")
def test_landing_in_an_enemy_zone_helps_every_roll_against_it():
    game = moved(DROP, 6, place={"173": "uae", "1/92": "3004", "2/92": "3004"})
    assert (amounts(game), net(game.last(ParadropRolled).roll.modifiers)) == ([-1, -1, -2], 1)


@pytest.mark.rule("SR 25.1.1", "SR 8.5.3")
@pytest.mark.parametrize(
    ("hex", "die", "marker"), [("2409", 8, 0), ("2409", 9, 1), ("2509", 5, 0), ("2509", 6, 1), ("2509", 9, 2)]
)
def test_a_bad_landing_gives_a_strike_marker_and_costs_no_step(hex, die, marker):
    game = moved(f"drop 173 on {hex}", 9, die, place={"173": "uae"})
    assert (game.where("173"), level(game, "173"), game.units["173"].reduced) == (hex, marker, False)


def airmobile(order, *rolls, place=None, **setting):
    return moved(order, *rolls, place={"173": "2706", **(place or {})}, control={"2706": "allied"}, **setting)


@pytest.mark.rule("SR 24.3.3")
@pytest.mark.parametrize(
    ("start", "enemy", "die", "expected"),
    [
        ("3002", "3508", 2, LOCAL),
        ("3002", "3004", 2, LOCAL),
        ("3002", "3901", 2, LOCAL[:2]),
        ("3002", "3508", 3, LOCAL[:1]),
    ],
)
def test_an_airmobile_move_meets_local_defense_with_aaa_if_detected_near_guns_at_either_end(
    start, enemy, die, expected
):
    game = airmobile("fly 173 to 3308", die, place={"173": start, "44QBH": enemy})
    assert (columns(game), amounts(game)) == (expected, [0, 0, -1][: len(expected)])


@pytest.mark.rule("SR 24.3.3")
@pytest.mark.parametrize(("near", "rolls"), [("173", 0), ("HQ-82", 1)])
def test_at_home_it_is_safe_unless_an_enemy_hq_is_near(near, rolls):
    game = moved("fly 25Cdo to 3308", side=IRAN, place={"25Cdo": "2706", near: "3508"}, **ALLIED_AIR)
    assert (len(columns(game)), game.where("25Cdo")) == (rolls, "3308")


@pytest.mark.rule("SR 24.3.3", "SR 8.5.4.3")
@pytest.mark.parametrize(("sam", "where", "rolls"), [(9, "3308", 4), (3, "3005", 2)])
def test_troops_picked_up_beside_the_enemy_are_fired_at_there_too(sam, where, rolls):
    game = airmobile("fly 173 to 3308", 3, sam, place={"173": "3005", "1/92": "3004", "2/92": "3004"})
    assert (game.where("173"), len(columns(game)), amounts(game)[:2]) == (where, rolls, [-1, -1])


@pytest.mark.rule("SR 24.5")
def test_an_x_destroys_one_of_the_airmobile_points_that_carry_it():
    game = airmobile("fly 173 to 3308", 2, 0)
    game.play("allied", "press")
    assert (game.where("173"), game.units["173"].reduced, game.track("airmobile-points", "US")) == ("3308", True, 4)


@pytest.mark.rule("SR 25.1")
def test_two_air_units_go_along_as_escorts_or_wild_weasels():
    air = {"F-16CJ/1": "", "F-15E/1": "", "F-15C/1": "superiority", "F-22/1": "superiority"}
    game = advanced(place={"173": "uae", "1/82": "qatar"}, air=air, boxes=["uae", "qatar"])
    assert game.refuse("allied", f"{DROP} escort 2 screen F-16CJ/1").rule == "SR 25.1"
    assert game.refuse("allied", f"{DROP} screen F-15E/1").rule == "SR 15.2.9"
    assert game.refuse("allied", "drop 173 1/82 on 3005 screen F-16CJ/1").rule == "SR 25.1"
    assert game.refuse("allied", "drop 173 1/82 on 3005 escort 2").rule == "SR 25.1"
    game.rolls(5, *MISSES).play("allied", f"{DROP} screen F-16CJ/1 escort F-15C/1")
    assert (story(game), amounts(game)) == (["detection 173", "sam 173", "sam F-16CJ/1"], [0, 2, 2])
    assert [game.plane(id).box for id in air] == ["flown", "ready", "flown", "superiority"]


@pytest.mark.rule("SR 25.1", "SR 24.3")
def test_each_stack_is_a_mission_with_its_own_escort():
    air = {"F-15C/1": "superiority", "F-22/1": "superiority"}
    game = moved(
        "drop 173 1/82 on 3005 escort 1", place={"173": "uae", "1/82": "qatar"}, air=air, boxes=["uae", "qatar"]
    )
    flown = [(each.package.flyers, each.package.escorts) for each in game.events(MissionFlown)]
    assert flown == [(("173",), ("F-22/1",)), (("1/82",), ("F-15C/1",))]


@pytest.mark.rule("SR 25.1")
def test_an_airmobile_move_cant_be_intercepted_but_can_be_screened():
    game = airmobile("fly 173 to 3308 screen F-16CJ/1", 0, air={"F-16CJ/1": "", "MiG-29/1": "superiority"})
    assert (game.where("173"), amounts(game)[:2]) == ("3308", [1, 2])


@pytest.mark.rule("SR 6.5.1.3", "SR 24.3.2")
def test_a_helicopter_that_flees_meets_local_defense_and_ignores_an_abort():
    game = moved("move 173 to 2310", place={"173": "2410", "AH-1/1": "2310"})
    game.rolls(0, 1, *MISSES).play(IRAN, "fly AH-1/1 to 2706")
    assert (columns(game), game.where("AH-1/1")) == (LOCAL, "2706")


def driven_back(**setting):
    place = {"1/101": "3005", "1/92": "3004", "2/92": "3004", "3/92": "3105", "1/88": "3106", "2/88": "3106"}
    game = advanced(place=place, control={"2706": "allied"}, at="basic-combat", side=IRAN, **setting)
    game.rolls(4).play(IRAN, "attack 3005 with 1/92 2/92 3/92 1/88 2/88")
    return game


@pytest.mark.rule("SR 25.1", "SR 9.8.2")
def test_air_units_can_be_named_to_go_with_a_retreat_by_helicopter():
    game = driven_back(air={"F-16CJ/1": "", "F-15C/1": "superiority"})
    game.rolls(*MISSES).play("allied", "retreat 1/101 to 2706 flying screen F-16CJ/1 escort F-15C/1")
    flown = game.last(MissionFlown).package
    assert (flown.weasels, flown.escorts, game.plane("F-16CJ/1").box) == (("F-16CJ/1",), ("F-15C/1",), "flown")


@pytest.mark.rule("SR 25.1", "SR 2.8.5.3")
def test_and_with_the_flight_that_brings_a_russian_unit_its_vehicles():
    game = advanced(place={"11Gds": "3005"}, air={"Su-27/1": "superiority iran"}, intervention={"RU": 3}, side=IRAN)
    game.refuse(IRAN, "switch 11Gds escort Su-27/1")
    game.rolls(0).play(IRAN, "switch 11Gds by paradrop escort Su-27/1")
    assert (game.last(MissionFlown).package.escorts, game.plane("Su-27/1").box) == (("Su-27/1",), "flown")


@pytest.mark.rule("SR 25.1")
@pytest.mark.parametrize("company", ["escort 1", "screen F-16CJ/1"])
def test_none_goes_with_a_helicopter_that_rebases(company):
    air = {"F-16CJ/1": "", "F-15C/1": "superiority"}
    game = advanced(place={"AH-64/82": "uae"}, control={"2706": "allied"}, air=air)
    assert game.refuse("allied", f"fly AH-64/82 to 2706 {company}").rule == "SR 25.1"


@pytest.mark.rule("SR 24.5", "SR 25.1")
def test_a_screen_that_is_aborted_as_the_troops_take_off_may_press_on_to_their_landing():
    place = {"173": "3005", "1/92": "3004", "2/92": "3004", "HQ-92": "3003"}
    game = airmobile("fly 173 to 3308 screen F-16CJ/1", 0, 9, 9, 1, place=place, air=["F-16CJ/1"])
    game.rolls(5, *MISSES).play("allied", "press")
    assert (game.where("173"), game.plane("F-16CJ/1").box) == ("3308", "flown")


@pytest.mark.rule("SR 24.5")
@pytest.mark.parametrize(("around", "amount"), [(5, 0), (6, -1)])
def test_sams_fire_better_at_a_drop_that_has_to_pass_over_enemy_units(around, amount):
    ring = advanced().board.neighbours("3005")[:around]
    enemies = dict(zip(("1/92", "2/92", "3/92", "1/88", "2/88", "3/88"), ring, strict=False))
    game = moved(DROP, 5, place={"173": "uae", **enemies})
    rolls = game.events(DefenseRolled)[:2]
    assert [sum(m.amount for m in each.roll.modifiers if "over" in m.label) for each in rolls] == [0, amount]


@pytest.mark.rule("SR 24.3", "SR 6.5.1.2")
def test_a_helicopter_that_rebases_has_twice_its_range_to_go_round_the_enemy():
    # The one straight way is down the column, and is the whole of an AH-64's range of 16.
    game = advanced(place={"AH-64/82": "3902", "44QBH": "3910"})
    flights = (
        Package("allied", "strike", "3918", ("AH-64/82",)),
        move_package(game, Mission("allied", "rebase", "3918", ("AH-64/82",))),
    )
    labels = ([each.label for each in fire(game, flight, "detection").modifiers] for flight in flights)
    assert ["over an enemy unit" in each for each in labels] == [True, False]


@pytest.mark.rule("SR 9.8.2", "SR 24.3.3")
def test_a_retreat_by_helicopter_meets_this_games_air_defense_and_is_not_turned_back():
    game = driven_back()
    game.rolls(0, 2, *MISSES).play("allied", "retreat 1/101 to 2706 flying")
    assert (columns(game), game.events(AirDefenseFired), game.where("1/101")) == (LOCAL, [], "2706")
