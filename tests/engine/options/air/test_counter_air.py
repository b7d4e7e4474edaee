"""SS4 4.5.3.2: local air superiority with markers. The Allies go first, so theirs are the offensive ones."""

from random import Random

import pytest

from engine.advanced.air.events import ShotFired
from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.air.orders import Scramble
from engine.options.air.common import AirNoted
from engine.options.air.counter_air.markers import CounterAir, markers
from engine.options.air.counter_air.orders import Covering, Patrolling, Returning, Sweeping
from engine.options.air.strain import strain_of
from engine.players.advice import hints
from engine.series import limits
from engine.series.events import AirSuperioritySet
from tests.engine.advanced.air.dogfights import MISSES, fight_on
from tests.engine.advanced.flying import IRAN, blows, defenses
from tests.engine.options.air.patrols import AIR, AIR_PHASE, EAGLES, ON, assigned, on_patrol
from tests.positions import advanced

RAID = "airstrike on 2706-airbase with F-16/5"


@pytest.mark.rule("SS4 4.5.3.2", "SS4 4.5.3.2.1")
def test_a_marker_takes_up_to_four_fighters_in_secret():
    game = advanced(air=AIR, at=AIR_PHASE, options=ON)
    assert game.refuse("allied", f"assign F-22/1 {' '.join(EAGLES)}").rule == "SS4 4.5.3.2.1"
    assert "can't fire" in str(game.refuse("allied", "assign B-2/1"))
    game.play("allied", "assign 3 F-15C", "assign F-22/1", "assign F-15C/4 to 1")
    assert "already in OCA 2" in str(game.refuse("allied", "assign F-22/1"))
    assert [len(marker.aircraft) for marker in markers(game.view("allied"), "allied")] == [4, 1]
    assert game.view(IRAN).get(CounterAir) == game.view().get(CounterAir) == CounterAir()
    game.play("allied", "done")
    game.play(IRAN, "commit MiG-29/1 MiG-29/2")
    seen = game.view(IRAN).get(CounterAir).markers
    assert [(m.label, len(m.aircraft)) for m in seen] == [("OCA 1", 0), ("OCA 2", 0), ("DCA 1", 2)]
    assert game.plane("F-22/1").box == "ready"
    advanced(air=AIR, at=AIR_PHASE).refuse("allied", "assign F-22/1")


@pytest.mark.rule("SS4 4.5.3.2.1")
def test_the_side_with_the_initiative_has_the_offensive_markers():
    game = assigned(["F-22/1"], ["F-14/2"], initiative=IRAN)
    assert [marker.label for marker in game.get(CounterAir).markers] == ["DCA 1", "OCA 1"]


@pytest.mark.rule("SS4 4.5.3.2.2")
@pytest.mark.parametrize(("awacs", "first"), [(0, IRAN), (2, "allied")])
def test_the_side_without_awacs_or_else_the_second_places_first(awacs, first):
    assert assigned(["F-22/1"], ["F-14/2"], tracks={("awacs", IRAN): awacs}).decisions == (Patrolling(first),)


@pytest.mark.rule("SS4 4.5.3.2.2")
def test_friendly_markers_stay_more_than_four_hexes_apart_and_one_to_a_box():
    game = assigned(["F-22/1", "F-15C/1", "F-15C/2"], ["F-14/2", "MiG-29/1"])
    game.play(IRAN, "patrol 1 at 2701")
    assert game.refuse(IRAN, "patrol 2 at 2705").rule == "SS4 4.5.3.2.2"
    game.play(IRAN, "patrol 2 at 2706")
    game.play("allied", "patrol 1 at 2706", "patrol 2 at gulf-sea")
    assert "same box" in str(game.refuse("allied", "patrol 3 at gulf-sea"))
    assert game.refuse("allied", "patrol 3 at gulf-inshore").rule == "SS4 4.5.3.2.2"


@pytest.mark.rule("SS4 4.5.3.2.3")
@pytest.mark.parametrize(
    ("place", "at", "fired"),
    [
        ({}, "3009", [("detection", "local"), ("sam", "local")]),
        ({"HQ-82": "2608"}, "3009", [("detection", "value 7"), ("sam", "value 5")]),
        ({"HQ-82": "2508"}, "3009", [("detection", "local"), ("sam", "local")]),
        ({"SAG1": "3010"}, "3009", [("detection", "value 7"), ("sam", "value 5"), ("aaa", "value 0")]),
        ({"173": "3006"}, "3007", [("detection", "local"), ("sam", "local"), ("aaa", "local")]),
        ({"SAG1": "gulf-sea"}, "gulf-sea", [("detection", "value 7"), ("sam", "value 5")]),
        ({}, "uae", [("detection", "value 7"), ("sam", "value 5"), ("aaa", "value 0")]),
    ],
)
def test_what_fires_at_a_defensive_marker(place, at, fired):
    game = assigned([], ["F-14/2"], place=place)
    game.rolls(0, 9, 9).play(IRAN, f"patrol 1 at {at}")
    assert [each[:2] for each in defenses(game)] == fired


@pytest.mark.rule("SS4 4.5.3.2.3")
def test_a_mountain_hides_a_marker_from_an_hq():
    board = advanced(at=None).board

    def quiet(column, row):
        return all(board.kind(f"{column:02}{row + step:02}") == "land" for step in range(4))

    peak = next(h for h in board.hexes.values() if h.terrain == "mountain" and quiet(h.column, h.row - 1))
    hq, marker = (f"{peak.column:02}{peak.row + step:02}" for step in (-1, 2))
    game = assigned([], ["F-14/2"], place={"HQ-82": hq})
    game.play(IRAN, f"patrol 1 at {marker}")
    assert defenses(game)[0][1] == "local"


@pytest.mark.rule("SS4 4.5.3.2.3")
def test_a_marker_that_sams_empty_is_removed():
    game = assigned(["F-22/1"], ["F-14/2"], place={"SAG1": "gulf-sea"})
    game.play(IRAN, "patrol 1 at gulf-sea")
    game.rolls(0, 2).play("allied", "patrol 1 at gulf-sea")
    game.play(IRAN, "done")
    assert (markers(game.game, IRAN), game.plane("F-14/2").box) == ([], "aborted")


@pytest.mark.rule("SS4 4.5.3.2.3", "SS4 4.5.3.2.4")
def test_a_near_miss_is_a_modifier_in_the_fight_and_then_removed():
    game = assigned(["F-15C/3"], ["F-14/2"], place={"SAG1": "gulf-sea"})
    game.play(IRAN, "patrol 1 at gulf-sea")
    game.rolls(0, 4).play("allied", "patrol 1 at gulf-sea")
    game.rolls(*MISSES).play("allied", "sweep 1 against 1")
    fight_on(game)
    strains = {s.firer: [m.amount for m in s.roll.modifiers if m.label == "strain"] for s in game.events(ShotFired)}
    assert (strains, strain_of(game.game, "F-14/2")) == ({"F-15C/3": [], "F-14/2": [2]}, 0)


@pytest.mark.rule("SS4 4.5.3.2.4")
def test_example_two_fighters_split_off_to_attack_a_marker_within_four_hexes():
    game = assigned([" ".join(EAGLES)], ["MiG-29/1", "F-14/2"])
    game.play(IRAN, "patrol 1 at 2706", "patrol 2 at 2701")
    game.rolls(9, 9).play("allied", "patrol 1 at 2710")
    assert (game.decisions, game.view("allied").get(CounterAir).markers[1].aircraft) == ((Sweeping("allied"),), ())
    assert "not within 4 hexes" in str(game.refuse("allied", "sweep 1 against 2"))
    game.play("allied", "sweep 1 against 1 with F-15C/3 F-15C/4")
    own = [(marker.place, marker.aircraft) for marker in markers(game.game, "allied")]
    assert own == [("2710", ("F-15C/1", "F-15C/2")), ("2706", ("F-15C/3", "F-15C/4"))]
    game.rolls(*[9] * 20).play("allied", "done")
    assert [each.stage for each in game.events(DefenseRolled) if each.side == "allied"].count("detection") == 2
    game.refuse("allied", "pair F-15C/1 with MiG-29/1")
    game.refuse("allied", "pair F-15C/3 with F-14/2")
    game.play("allied", "pair F-15C/3 with MiG-29/1", "done")
    assert {shot.firer for shot in fight_on(game).events(ShotFired)} == {"F-15C/3", "MiG-29/1"}


@pytest.mark.rule("SS4 4.5.3.2.5")
@pytest.mark.parametrize(("rolls", "points", "level"), [((0, 1), 5, "advantage"), ((0, 9, 9, 9, 9, 9), 3, "contested")])
def test_example_a_lead_of_five_points_is_air_advantage(rolls, points, level):
    # At long range, column up 1, a 0 destroys, for 3 points, and a 1 damages and aborts, for 2.
    game = assigned(["F-15C/3 F-15C/4"], ["MiG-29/1 MiG-29/2"])
    game.play(IRAN, "patrol 1 at gulf-sea")
    game.rolls(9, 9).play("allied", "patrol 1 at gulf-sea", "sweep 1 against 1")
    game.rolls(*rolls).play("allied", "pair F-15C/3 with MiG-29/1")
    fight_on(game)
    assert game.last(AirNoted).what == f"Air Superiority Points: Allied {points}, non-Allied 0"
    assert game.last(AirSuperioritySet).level == level
    assert game.track("awacs", "allied") == (level == "advantage")


@pytest.mark.rule("SS4 4.5.3.2.6")
def test_only_two_escorts_from_within_two_hexes():
    game = on_patrol(("allied", "2708", *EAGLES[:3]), ("allied", "2703", "F-22/1"), air=["F-16/5"])
    assert "too far" in str(game.refuse("allied", f"{RAID} escort F-22/1"))
    assert game.refuse("allied", f"{RAID} escort {' '.join(EAGLES[:3])}").rule == "SR 23.1"
    game.play("allied", f"{RAID} escort F-15C/1 F-15C/2")


@pytest.mark.rule("SS4 4.5.3.2.6")
def test_a_marker_at_sea_covers_the_islands():
    game = on_patrol(("allied", "gulf-sea", "F-22/1"), air=["F-16/5"])
    game.refuse("allied", f"{RAID} escort F-22/1")
    game.play("allied", "airstrike on lavan-petroleum with F-16/5 escort F-22/1")


@pytest.mark.rule("SS4 4.5.3.2.6")
@pytest.mark.parametrize(("station", "asked"), [("2704", True), ("2703", False)])
def test_any_detection_lets_two_fighters_nearby_intercept(station, asked):
    fighters = ("MiG-29/1", "MiG-29/2", "F-14/2")
    game = on_patrol((IRAN, station, *fighters), air=["F-16/4", "F-16/5", "F-16/6"])
    game.rolls(5, 9, 9).strike("allied", f"{RAID} F-16/4")
    assert (game.decisions == (Scramble(IRAN, (1,)),)) == asked
    if asked:
        assert "At most 2" in str(game.refuse(IRAN, f"intercept with {' '.join(fighters)}"))


@pytest.mark.rule("SS4 4.5.3.2.6")
def test_an_escort_goes_back_twice_and_is_then_flown():
    strikers = ["F-16/4", "F-16/5", "F-16/6"]
    game, after = on_patrol(("allied", "2706", "F-22/1"), air=strikers, at="end-clashes").rolls(*[9] * 9), []
    for id in strikers:
        limits.renew(game.game, "phase")
        game.run("air-strikes")
        game.strike("allied", f"airstrike on 2706-airbase with {id} escort F-22/1")
        after.append((game.plane("F-22/1").box, strain_of(game.game, "F-22/1")))
        if game.decisions:
            game.play("allied", "done")
    assert after == [("superiority", 1), ("superiority", 2), ("flown", 0)]
    assert markers(game.game, "allied") == []


@pytest.mark.rule("SS4 4.5.3.2.6")
def test_its_owner_may_choose_the_flown_box_for_an_escort():
    game = on_patrol(("allied", "2706", "F-22/1", "F-22/2"), air=["F-16/5"]).rolls(*MISSES)
    game.strike("allied", f"{RAID} escort F-22/1")
    assert game.decisions == (Returning("allied", ("F-22/1",)),)
    assert game.refuse("allied", "retire F-22/2").rule == "SS4 4.5.3.2.6"
    game.play("allied", "retire F-22/1")
    assert (game.plane("F-22/1").box, markers(game.game, "allied")[0].aircraft) == ("flown", ("F-22/2",))


@pytest.mark.rule("SS4 4.5.3.2.6")
@pytest.mark.parametrize(("awacs", "last"), [(0, True), (1, False)])
def test_the_side_with_awacs_or_else_the_first_chooses_its_escorts_after_the_interceptors(awacs, last):
    placed = ("allied", "2706", "F-16/1"), (IRAN, "2706", "F-4/1")
    game = on_patrol(*placed, air=["F-16/5"], tracks={("awacs", IRAN): awacs}).rolls(0, *MISSES)
    game.strike("allied", RAID)
    game.play(IRAN, "intercept with F-4/1")
    assert (game.decisions == (Covering("allied", 1),)) == last
    if last:
        game.play("allied", "cover with F-16/1")
    assert game.events(ShotFired)[0].target == ("F-16/1" if last else "F-16/5")


@pytest.mark.rule("SS4 4.5.3.2.6")
def test_a_fighter_spoils_a_cruise_missile_that_nobody_detected():
    game = on_patrol((IRAN, "2706", "F-7/1"), at="missile-strikes", place={"SAG1": "gulf-sea"}).rolls(9, 9)
    game.strike("allied", "cruise on 2706-airbase")
    game.play(IRAN, "intercept with F-7/1")
    assert (blows(game), strain_of(game.game, "F-7/1")) == ([("I", 1, "")], 1)


def test_hints_alone_get_through_the_air_phase_and_the_markers_come_off():
    game = advanced(air=AIR, at=AIR_PHASE, options=ON, place={"173": "2310", "44QBH": "2410"})
    while game.waiting:
        view = game.view(game.waiting[0])
        game.notices += game.game.play(view.side, hints(view, Random(0))[0]).notices
    assert game.events(ShotFired)
    game.run("recover")
    assert game.get(CounterAir) == CounterAir()


@pytest.mark.rule("SS4 4.5.3.2.2", "GSR 13.3")
def test_irans_markers_go_in_any_at_sea_box_but_not_to_diego_garcia():
    game = assigned([], ["F-14/2"])
    assert game.refuse(IRAN, "patrol 1 at diego-garcia").rule == "GSR 6.2.7.1"
    game.rolls(9).play(IRAN, "patrol 1 at indian-ocean")
    assert [marker.place for marker in markers(game.game, IRAN)] == ["indian-ocean"]


@pytest.mark.rule("SS4 4.5.3.2.3", "GSR 5.5.3")
@pytest.mark.parametrize("site", [True, False])
def test_a_naval_ssm_is_an_installation_whose_guns_fire_at_a_marker(site):
    board = advanced(at=None).board

    def bare(id):
        return all(not (board.hexes[near].air or board.hexes[near].installations) for near in board.within(id, 1))

    place = next(id for id, hex in board.hexes.items() if hex.nation == "IRI" and bare(id))
    game = assigned(["F-15C/1"], [], missiles={place: True} if site else None)
    game.rolls(0, 9, 9).play("allied", f"patrol 1 at {place}")
    assert ("aaa" in [each[0] for each in defenses(game)]) == site


@pytest.mark.rule("SS4 4.5.3.2.3", "SR 12.1.2")
@pytest.mark.parametrize(("marker", "guns"), [(2, True), (3, False)])
def test_a_destroyed_airbase_has_no_guns_to_fire_at_a_marker(marker, guns):
    game = assigned(["F-15C/1"], [], strikes={"2706-airbase": marker})
    game.rolls(0, 9, 9).play("allied", "patrol 1 at 2806")
    assert ("aaa" in [each[0] for each in defenses(game)]) == guns


@pytest.mark.rule("SS4 4.5.3.2.6", "SR 17.1.5.2")
def test_naval_air_that_defends_a_ship_from_a_marker_goes_back_to_it():
    setting = {"place": {"CVN1": "gulf-sea"}, "detected": ["CVN1"], "tracks": {("awacs", IRAN): 0}}
    game = on_patrol(("allied", "gulf-sea", "FA-18E/1"), air=["Su-24/1"], at="end-clashes", **setting)
    game.run("air-strikes", side=IRAN)
    game.rolls(0, *[19] * 9).strike(IRAN, "airstrike on CVN1 with Su-24/1")
    game.play("allied", "intercept with FA-18E/1")
    fight_on(game)
    assert game.decisions == (Returning("allied", ("FA-18E/1",)),)
    assert (game.plane("FA-18E/1").box, strain_of(game.game, "FA-18E/1")) == ("superiority", 1)


@pytest.mark.rule("SS4 4.5.3.2.6", "GSR 16.7")
def test_a_ready_escort_may_be_chosen_after_the_interceptors_too():
    setting = {"tracks": {("awacs", IRAN): 0}, "options": [*ON, "gsr-16.7"]}
    game = on_patrol((IRAN, "2706", "F-4/1"), air=["F-16/5", "F-16/1"], **setting).rolls(0, *MISSES)
    game.strike("allied", RAID)
    game.play(IRAN, "intercept with F-4/1")
    game.play("allied", "cover with F-16/1")
    assert game.events(ShotFired)[0].target == "F-16/1"


@pytest.mark.rule("SS4 4.5.3.2.6", "SR 29.2.1")
def test_the_escort_of_a_hidden_strike_joins_no_other():
    placed = ("allied", "2706", "F-16/1", "F-16/2"), (IRAN, "2706", "F-4/1", "F-4/2")
    setting = {"tracks": {("awacs", IRAN): 0}, "options": [*ON, "sr-29.2.1"]}
    game = on_patrol(*placed, air=["F-16/5", "F-16/6"], **setting).rolls(0, 0, *MISSES)
    game.strike("allied", RAID, "airstrike on iran-sams with F-16/6 escort F-16/1")
    game.play(IRAN, "intercept mission 1 with F-4/1", "done")
    assert game.refuse("allied", "cover with F-16/1").rule == "SR 23.1"
    game.play("allied", "cover with F-16/2")
