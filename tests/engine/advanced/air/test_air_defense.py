"""Detection, SAMs and AAA against strikes by air units and helicopters."""

from random import Random

import pytest

from engine.advanced.air.mission_events import Press, Pressing
from engine.advanced.air.posts import post_of
from engine.forecasts import forecast
from engine.players.doctrine import Doctrine, amend, consult
from engine.umpire import read_correction
from tests.engine.advanced.air.gunfire import amounts, columns, hindrances, raid, story
from tests.engine.advanced.flying import IRAN, defenses
from tests.positions import advanced

RAID = "airstrike on 2706-airbase with F-16/5"
ONE = {"air": ["F-16/5"]}
NORMAL = [("detection", "value 7"), ("sam", "value 5"), ("aaa", "value 0")]
LOCAL = [("detection", "local"), ("sam", "local"), ("aaa", "local")]


@pytest.mark.rule("SR 24.0", "SR 24.1", "SR 24.3", "SR 24.5.1", "SR 24.6.1")
def test_a_detected_mission_meets_sams_and_aaa_at_the_tracks_values():
    game = raid(RAID, 5, 5, 3, **ONE)
    assert defenses(game) == [("detection", "value 6", 0, "D"), ("sam", "value 8", 0, "2"), ("aaa", "value 2", 0, "1")]
    assert hindrances(game) == [3]
    assert game.plane("F-16/5").box == "flown"


@pytest.mark.rule("SR 24.5", "SR 24.3", "SR 24.5.1")
def test_each_air_unit_is_fired_at_and_strikes_before_the_next_and_bears_only_its_own_results():
    game = raid("airstrike on 2706-airbase with F-16/5 F-16/6", 5, 5, 9, 9, 9, 3, air=["F-16/5", "F-16/6"])
    assert story(game) == [
        "detection F-16/5 F-16/6",
        *("sam F-16/5", "aaa F-16/5", "strike F-16/5"),
        *("sam F-16/6", "aaa F-16/6", "strike F-16/6"),
    ]
    assert hindrances(game) == [2, 1]


@pytest.mark.rule("SR 24.5.1")
def test_escorts_are_not_fired_at():
    game = raid(f"{RAID} escort F-15C/1", 5, air={"F-16/5": "", "F-15C/1": "superiority"})
    assert story(game) == ["detection F-16/5", "sam F-16/5", "aaa F-16/5", "strike F-16/5"]


@pytest.mark.rule("SR 24.6", "SR 24.6.1")
@pytest.mark.parametrize(
    ("aaa", "die", "box", "reduced"), [(2, 1, "flown", False), (2, 0, "aborted", False), (3, 0, "flown", True)]
)
def test_aaa_fires_after_a_strike_that_normal_detection_missed(aaa, die, box, reduced):
    game = raid(RAID, 9, 9, die, tracks={("aaa", IRAN): aaa}, **ONE)
    assert story(game) == ["detection F-16/5", "strike F-16/5", "aaa F-16/5"]
    assert (game.plane("F-16/5").box, game.plane("F-16/5").reduced, hindrances(game)) == (box, reduced, [0])
    assert not any(isinstance(decision, Pressing) for decision in game.decisions)


@pytest.mark.rule("SR 24.6", "SR 15.2.8")
@pytest.mark.parametrize(("approach", "stages"), [("close", ["sam", "aaa"]), ("standoff", ["sam"])])
def test_standing_off_escapes_aaa_but_not_sams(approach, stages):
    game = raid(f"airstrike on 2706-airbase with F-15E/1 {approach}", 5, air=["F-15E/1"])
    assert [stage for stage, _ in columns(game)] == ["detection", *stages]


@pytest.mark.rule("SR 24.5")
def test_an_x_takes_a_step_and_the_unit_strikes_all_the_same():
    game = raid(RAID, 5, 0, **ONE)
    assert (game.plane("F-16/5").box, game.plane("F-16/5").reduced, hindrances(game)) == ("flown", True, [0])


@pytest.mark.rule("SR 24.5")
@pytest.mark.parametrize(("order", "box", "strikes"), [("press", "flown", [0]), ("done", "aborted", [])])
def test_a_unit_that_is_hit_may_turn_back_rather_than_face_heavy_aaa(order, box, strikes):
    game = raid(RAID, 5, 0, tracks={("aaa", IRAN): 3}, **ONE)
    assert game.decisions == (Pressing("allied", 1, "F-16/5", hit=True),)
    game.play("allied", order)
    assert (game.plane("F-16/5").box, hindrances(game)) == (box, strikes)


@pytest.mark.rule("SR 24.5")
@pytest.mark.parametrize(
    ("order", "die", "box", "reduced", "strikes"),
    [("done", 9, "aborted", False, []), ("press", 4, "flown", True, [0]), ("press", 5, "flown", False, [2])],
)
def test_an_aborted_unit_may_press_on(order, die, box, reduced, strikes):
    game = raid(RAID, 5, 2, die, **ONE)
    assert game.decisions == (Pressing("allied", 1, "F-16/5", hit=False),)
    game.play("allied", order)
    assert (game.plane("F-16/5").box, game.plane("F-16/5").reduced, hindrances(game)) == (box, reduced, strikes)


@pytest.mark.rule("SR 24.5", "SR 22.2.1.3")
def test_a_unit_that_a_hit_leaves_without_a_strike_rating_goes_home():
    game = raid("airstrike on 2706-airbase with FA-18E/1 close", 5, 0, air=["FA-18E/1"], place={"CVN1": "oman-sea"})
    assert (game.plane("FA-18E/1").box, hindrances(game)) == ("flown", [])


@pytest.mark.rule("SR 24.8", "SR 24.5.1")
@pytest.mark.parametrize(("die", "box"), [(3, "flown"), (0, "aborted")])
def test_a_screen_is_fired_at_too_but_a_number_does_nothing_to_it(die, box):
    game = raid(f"{RAID} F-16CJ/1", 5, 9, 9, 9, die, air=["F-16/5", "F-16CJ/1"])
    assert story(game)[3:] == ["strike F-16/5", "sam F-16CJ/1"]
    assert defenses(game)[-1][2:] == (2, "2" if die else "A")
    if not die:
        game.play("allied", "done")
    assert (game.plane("F-16CJ/1").box, hindrances(game)) == (box, [0])


@pytest.mark.rule("SR 24.5.1")
@pytest.mark.parametrize(("die", "box"), [(4, "eliminated"), (5, "flown")])
def test_an_aborted_screen_may_press_on(die, box):
    game = raid(f"{RAID} F-16CJ/1", 5, 9, 9, 9, 0, die, air=["F-16/5", "F-16CJ/1"])
    assert game.decisions == (Pressing("allied", 1, "F-16CJ/1", hit=False),)
    game.play("allied", "press")
    assert game.plane("F-16CJ/1").box == box


@pytest.mark.rule("GSR 1.3.1")
@pytest.mark.parametrize(("sams", "result"), [(0, "2"), (2, "2"), (4, "2"), (5, "A")])
def test_sam_values_up_to_four_share_a_column(sams, result):
    assert defenses(raid(RAID, 5, 2, tracks={("sams", IRAN): sams}, **ONE))[1][-1] == result


def on_the_173rd(*rolls, place=None, **setting):
    place = {"173": "3005", **(place or {})}
    order = "airstrike on 173 with F-4/1"
    return raid(order, *rolls, side=IRAN, air=["F-4/1"], place=place, detected=["173"], **setting)


@pytest.mark.rule("SR 24.3.1", "SR 24.2", "SR 24.5.2", "SR 24.6.2")
@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ({}, LOCAL),
        ({"place": {"HQ-82": "3003"}}, NORMAL),
        ({"place": {"HQ-82": "3002"}}, LOCAL),
        ({"place": {"173": "2905"}, "control": {"2706": "allied"}}, NORMAL),
        ({"place": {"173": "2905"}, "control": {"2706": "allied"}, "strikes": {"2706-airbase": 3}}, LOCAL),
        ({"place": {"173": "2905"}}, LOCAL),
        ({"place": {"173": "2410"}, "control": {"2310": "allied"}}, LOCAL),
    ],
)
def test_away_from_home_it_takes_an_hq_or_an_installation_to_give_normal_defense(setting, expected):
    assert columns(on_the_173rd(2 if expected is LOCAL else 5, **setting)) == expected


@pytest.mark.rule("SR 24.2", "SR 24.6")
def test_a_mission_that_local_detection_misses_meets_no_aaa():
    assert story(on_the_173rd(3)) == ["detection F-4/1", "strike F-4/1"]


@pytest.mark.rule("SR 24.2", "SR 24.3")
def test_awacs_does_not_help_local_detection():
    assert amounts(on_the_173rd(3, tracks={("awacs", "allied"): 4})) == [0]


@pytest.mark.rule("SR 24.3.1")
def test_a_strike_on_a_track_meets_normal_defense():
    game = raid("airstrike on iran-sams with F-16/5", 5, **ONE)
    assert columns(game) == [("detection", "value 6"), ("sam", "value 8"), ("aaa", "value 2")]


@pytest.mark.rule("SR 18.2.3", "SR 19.5", "SR 19.7.2")
@pytest.mark.parametrize(("marks", "amount"), [([], -1), (["unsupplied"], 0), (["isolated"], 0)])
def test_an_hq_helps_detection_and_sams_unless_it_is_cut_off(marks, amount):
    game = on_the_173rd(5, place={"HQ-82": "3003", "HQ-101": "3004"}, marks={"HQ-82": marks, "HQ-101": marks})
    assert (columns(game), amounts(game)) == (NORMAL, [amount, amount, 0])


@pytest.mark.rule("SR 24.3", "SR 24.5", "SR 24.6", "SR 24.7")
@pytest.mark.parametrize(
    ("flight", "setting", "expected"),
    [
        ("F-16/5", {}, [0, 0, 0]),
        ("F-16/5", {"tracks": {("awacs", IRAN): 1}}, [0, 0, 0]),
        ("F-16/5", {"tracks": {("awacs", IRAN): 2}}, [-1, 0, 0]),
        ("F-16/5", {"tracks": {("awacs", IRAN): 4}}, [-3, 0, 0]),
        ("F-16/5", {"weather": "overcast"}, [1, 0, 2]),
        ("F-16/5", {"weather": "storm"}, [3, 3, 3]),
        ("F-16/5 F-16CJ/1 F-16CJ/2", {}, [2, 4, 0, 4, 4]),
        ("F-35A/1", {}, [5, 3, 3]),
        ("F-35A/1 F-16/5", {}, [0, 3, 3, 0, 0]),
    ],
)
def test_the_modifiers_of_each_roll(flight, setting, expected):
    game = raid(f"airstrike on 2706-airbase with {flight} close", 5 - expected[0], air=flight.split(), **setting)
    assert amounts(game) == expected


@pytest.mark.rule("SR 24.3")
def test_an_escort_that_is_not_stealthy_gives_a_stealthy_mission_away():
    game = raid("airstrike on 2706-airbase with F-35A/1 escort F-15C/1", air={"F-35A/1": "", "F-15C/1": "superiority"})
    assert amounts(game) == [0]


@pytest.mark.rule("SR 24.3")
def test_a_mission_in_the_mountains_is_harder_to_detect():
    assert amounts(on_the_173rd(place={"173": "2704"})) == [1]


@pytest.mark.rule("SR 24.3.2", "SR 24.2", "SR 24.6.2")
@pytest.mark.parametrize(("die", "expected"), [(3, LOCAL), (4, LOCAL[:1])])
def test_a_helicopter_meets_only_local_defense_even_in_the_enemys_country(die, expected):
    place = {"AH-64/82": "uae", "44QBH": "2410"}
    game = raid("bombard 44QBH with AH-64/82", die, place=place, detected=["44QBH"])
    assert (columns(game), amounts(game)) == (expected, [-1, 0, -1][: len(expected)])


@pytest.mark.rule("SR 24.3.2")
@pytest.mark.parametrize(("at", "rolls"), [("3003", 1), ("3002", 0)])
def test_at_home_a_helicopter_is_looked_for_only_near_the_enemy(at, rolls):
    game = raid("bombard 3005-roads with AH-1/1", side=IRAN, place={"AH-1/1": "2706", "173": at}, detected=["173"])
    assert len(columns(game)) == rolls


@pytest.mark.rule("SR 24.3", "SR 24.5")
def test_a_helicopter_that_must_pass_over_the_enemy_is_easier_to_find_and_hit():
    place = {"AH-1/1": "2706", "173": "3901"} | dict(zip(("1/82", "2/82"), ("3801", "3902"), strict=True))
    game = raid("bombard 173 with AH-1/1", 3, side=IRAN, place=place, detected=["173"])
    assert amounts(game) == [-2, -1, -1]


@pytest.mark.rule("GSR 6.2.6")
@pytest.mark.parametrize(("target", "amount"), [("shiraz-airbase", -1), ("44QBH", 0)])
def test_an_installation_in_an_off_map_zone_is_near_an_hq(target, amount):
    game = raid(f"airstrike on {target} with F-16/5", 5, place={"44QBH": "omz2"}, detected=["44QBH"], **ONE)
    assert amounts(game) == [amount, amount, 0]


@pytest.mark.rule("GSR 6.2.6", "GSR 6.2.1")
@pytest.mark.parametrize(
    ("hqs", "target", "amount"),
    [
        ([], "dhafra-airbase", 0),
        (["HQ-82"], "dhafra-airbase", -1),
        (["HQ-82"], "minhad-airbase", 0),
        (["HQ-82"], "HQ-82", -1),
        (["HQ-82", "HQ-101"], "minhad-airbase", -1),
    ],
)
def test_in_a_gulf_ally_an_hq_guards_only_itself_and_its_airbase(hqs, target, amount):
    order = f"airstrike on {target} with F-4/1"
    game = raid(order, side=IRAN, air=["F-4/1"], place=dict.fromkeys(hqs, "uae"), detected=hqs)
    assert defenses(game)[0][1:3] == ("value 7", amount)


@pytest.mark.rule("GSR 6.2.1", "GSR 6.2.2.2", "GSR 6.2.6")
def test_an_hq_changes_airbase_for_its_whole_move_and_chooses_freely_as_it_arrives():
    game = advanced(place={"HQ-82": "uae", "HQ-101": "qatar", "173": "uae"}, boxes=["uae", "qatar", "saudi-arabia"])
    assert game.refuse("allied", "post 173 at minhad-airbase").rule == "GSR 6.2.1"
    assert game.refuse("allied", "post HQ-82 at udeid-airbase").rule == "GSR 6.2.1"
    game.play("allied", "post HQ-82 at minhad-airbase", "move HQ-101 to saudi-arabia", "post HQ-101 at kharj-airbase")
    assert [post_of(game, game.units[id]) for id in ("HQ-82", "HQ-101")] == ["minhad-airbase", "kharj-airbase"]
    for order in ("move HQ-82 to qatar", "post HQ-82 at dhafra-airbase", "post HQ-101 at dhahran-airbase"):
        assert "already moved" in game.refuse("allied", order).reason


@pytest.mark.parametrize(
    ("said", "sam", "answer"),
    [("", 2, "done"), ("", 0, "press"), ("always press on", 2, "press"), ("never press on", 0, "done")],
)
def test_doctrine_goes_on_after_a_hit_but_not_through_an_abort_unless_told(said, sam, answer):
    game = raid(RAID, 5, sam, tracks={("aaa", IRAN): 3}, **ONE)
    view = game.view("allied")
    doctrine = amend(view, Doctrine(), said) if said else Doctrine()
    assert consult(view, doctrine, Random(0)).order.tag == answer


@pytest.mark.rule("SR 24.5")
def test_the_odds_of_pressing_on_are_even():
    view = raid(RAID, 5, 2, **ONE).view("allied")
    (roll,) = forecast(view, Press())
    assert roll.results == ("loses a step",) * 5 + ("goes on at +2",) * 5


def test_an_umpire_can_change_an_hqs_runway():
    game = advanced(place={"HQ-82": "uae"})
    game.act(lambda: read_correction(game.view(), "post HQ-82 at minhad-airbase").change(game.game))
    assert post_of(game, game.units["HQ-82"]) == "minhad-airbase"
