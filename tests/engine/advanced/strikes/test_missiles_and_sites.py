"""Cruise and ballistic missiles, and Naval SSMs."""

from dataclasses import replace

import pytest

from engine.advanced.damage.events import Damaged
from engine.advanced.events import OperationRolled
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.targets import level
from engine.core.dice import net
from engine.iran.state import Missiles
from engine.series.clearing import take_control
from engine.series.territory import Presence, relocate
from tests.engine.advanced.flying import IRAN, blows, defenses, strike_phase
from tests.positions import advanced

CHINA = {"intervention": {"PRC": 2}, "tracks": {("cruise-missiles", "PRC"): 4}}


def missiles(*rolls, **setting):
    return strike_phase(*rolls, at="missile-strikes", **setting)


@pytest.mark.rule("SR 26.1.2")
def test_both_sides_declare_and_irans_are_rolled_first_and_no_result_counts_until_all_are_rolled():
    game = missiles(0, 0, 0, side="", place={"SAG1": "oman-sea"}, basing=["qatar"])
    assert set(game.waiting) == {"allied", IRAN}
    game.strike("allied", "cruise on 3918-airfield")
    game.play(IRAN, *["ballistic on udeid-airbase"] * 2)
    assert (blows(game), game.track("ballistic-missiles", IRAN), game.track("cruise-missiles", "US")) == ([], 33, 15)
    told = [event for event in game.play(IRAN, "done") if isinstance(event, StrikeRolled | Damaged)]
    assert [event.side for event in told[:3]] == [IRAN, IRAN, "allied"]
    assert [(event.target, event.level) for event in told[3:]] == [("udeid-airbase", 3), ("3918-airfield", 3)]


@pytest.mark.rule("SR 26.1")
@pytest.mark.parametrize(
    ("target", "cruise", "ballistic"),
    [
        ("2507-port", True, True),
        ("3918-airfield", True, True),
        ("2305-ssm", True, True),
        ("Depot-IRI/1", True, True),
        ("HQ-MoM", False, True),
        ("SAG-PRC", True, False),
        ("iran-detection", True, False),
        ("iran-sams", True, False),
        ("iran-missiles", True, False),
        ("iran-aaa", False, False),
        ("44QBH", False, False),
        ("2409-roads", False, False),
    ],
)
def test_each_kind_of_missile_has_its_targets(target, cruise, ballistic):
    theirs = {"Depot-IRI/1": "2409", "HQ-MoM": "2409", "44QBH": "2409", "SAG-PRC": "2411"}
    place = theirs | {"SAG1": "oman-sea", "173": "2309"}
    game = missiles(place=place, detected=[*theirs, "2305"], missiles={"2305": True})
    for weapon, allowed in (("cruise", cruise), ("ballistic", ballistic)):
        if allowed:
            game.play("allied", f"{weapon} on {target}")
        else:
            assert game.refuse("allied", f"{weapon} on {target}").rule == "SR 26.1"


@pytest.mark.rule("SR 26.1")
def test_a_missile_is_not_detected_and_only_a_ships_close_in_guns_fire_at_it():
    place = {"SAG1": "oman-sea", "CVN1": "oman-sea", "SAG-PRC": "oman-sea"}
    game = missiles(9, 9, 9, place=place, detected=["SAG-PRC"], air={"F-14/1": "superiority"})
    game.strike("allied", "cruise on 2706-airbase", "cruise on SAG-PRC")
    assert ([stage for stage, *_ in defenses(game)], len(blows(game))) == (["aaa"], 2)


@pytest.mark.rule("SR 26.1.2", "SR 24.9", "SR 27.8")
def test_a_cruise_missile_lowers_a_track_as_the_missiles_land():
    game = missiles(0, place={"SAG1": "oman-sea"})
    game.strike("allied", "cruise on iran-sams")
    assert (blows(game), game.track("sams", IRAN)) == ([("B", 0, "1")], 7)


@pytest.mark.rule("GSR 14.0")
@pytest.mark.parametrize("weather", ["clear", "storm"])
def test_a_bomber_launches_one_cruise_missile_in_any_weather_and_goes_to_recovery(weather):
    game = missiles(0, air=["B-52/1", "F-15E/1"], weather=weather)
    assert game.refuse("allied", "cruise on 2706-airbase by F-15E/1").rule == "GSR 14.0"
    game.play("allied", "cruise on 2706-airbase by B-52/1")
    assert (game.plane("B-52/1").box, game.track("cruise-missiles", "US")) == ("recovery", 15)
    assert game.refuse("allied", "cruise on 2706-airbase by B-52/1").rule == "SR 22.1"
    game.play("allied", "done")
    assert (defenses(game), blows(game)) == ([], [("I", 0, "X")])


@pytest.mark.rule("GSR 14.0")
def test_each_american_or_chinese_ship_at_sea_launches_one_a_phase():
    place = {"SAG1": "oman-sea", "CVN1": "diego-garcia", "SAG-UK": "oman-sea"}
    game = missiles(place=place, intervention={"UK": 2})
    game.play("allied", "cruise on 3918-airfield with SAG1")
    for ship in place:
        assert game.refuse("allied", f"cruise on 3918-airfield with {ship}").rule == "GSR 14.0"


@pytest.mark.rule("GSR 14.1.1", "GSR 6.2.7.1")
@pytest.mark.parametrize(
    ("at", "target", "reached"),
    [
        ("gulf-sea", "dhafra-airbase", True),
        ("gulf-sea", "CVN1", True),
        ("gulf-sea", "diego-garcia-port", False),
        ("indian-ocean", "diego-garcia-port", True),
        ("indian-ocean", "CVN1", True),
        ("indian-ocean", "dhafra-airbase", False),
    ],
)
def test_a_ships_range(at, target, reached):
    game = missiles(9, 9, 9, side=IRAN, place={"SAG-PRC": at, "CVN1": "indian-ocean"}, detected=["CVN1"], **CHINA)
    if reached:
        game.strike(IRAN, f"cruise on {target} with SAG-PRC")
        assert len(blows(game)) == 1
    else:
        assert game.refuse(IRAN, f"cruise on {target} with SAG-PRC").rule == "GSR 14.1.1"


@pytest.mark.rule("GSR 14.1.1", "GSR 6.2.7.1")
def test_a_bombers_cruise_missile_reaches_diego_garcia_but_its_bombs_do_not():
    game = missiles(9, 9, side=IRAN, air=["H-6/1", "H-6/2"], **CHINA)
    game.strike(IRAN, "cruise on diego-garcia-port by H-6/1")
    assert blows(game) == [("D", 1, "")]
    game.run("air-strikes", side=IRAN)
    assert game.refuse(IRAN, "airstrike on diego-garcia-port with H-6/2").rule == "GSR 6.2.7.1"


@pytest.mark.rule("GSR 14.2")
def test_five_ballistic_missiles_a_phase_with_no_air_defense():
    game = missiles(*[9] * 5, side=IRAN, air=["H-6/1"], **CHINA)
    game.play(IRAN, *["ballistic on dhafra-airbase"] * 5)
    assert game.refuse(IRAN, "ballistic on dhafra-airbase").rule == "GSR 14.2"
    game.play(IRAN, "done")
    assert (game.track("ballistic-missiles", IRAN), defenses(game), len(blows(game))) == (30, [], 5)


@pytest.mark.rule("GSR 14.2.1", "SR 26.1.3")
def test_only_the_allies_go_site_busting():
    game = missiles(0, place={"SAG1": "oman-sea"})
    game.strike("allied", "cruise on iran-missiles")
    assert (blows(game), game.track("ballistic-missiles", IRAN)) == ([("D", 2, "1")], 34)
    game.run("special-operations")
    game.rolls(0, 0).play("allied", "raid iran-missiles", "done")
    assert game.track("ballistic-missiles", IRAN) == 32
    game.run("air-strikes", "special-operations", side=IRAN)
    assert game.refuse(IRAN, "raid allied-missiles").rule == "GSR 14.2.1"


@pytest.mark.rule("GSR 14.2.2")
@pytest.mark.parametrize("target", ["diego-garcia-airbase", "HQ-82"])
def test_irans_ballistic_missiles_reach_no_further_than_the_gulf_allies(target):
    game = missiles(side=IRAN, place={"HQ-82": "diego-garcia"}, detected=["HQ-82"])
    assert game.refuse(IRAN, f"ballistic on {target}").rule == "GSR 14.2.2"


@pytest.mark.rule("GSR 14.2.2")
@pytest.mark.parametrize(
    ("setting", "reached"),
    [
        ({"boxes": ["uae"]}, {"1512", "6218", "lavan"}),
        ({"boxes": ["oman"]}, {"6218"}),
        ({"boxes": ["qatar"]}, {"1512", "lavan"}),
        ({"boxes": ["saudi-arabia"]}, {"1512", "lavan"}),
        ({"boxes": [], "basing": ["uae"]}, set()),
        ({"boxes": [], "place": {"173": "siri"}}, {"1512", "6218", "lavan", "2302"}),
    ],
)
def test_allied_ballistic_ranges(setting, reached):
    """The design note: from the UAE they can't reach 2302, but do reach Chah Bahar."""
    for place in ("1512", "6218", "lavan", "2302", "omz1"):
        units = {"HQ-MoM": place, "SAG1": "oman-sea"} | setting.get("place", {})
        game = missiles(9, **setting | {"place": units}, detected=["HQ-MoM"])
        if place in reached:
            game.strike("allied", "ballistic on HQ-MoM")
            assert len(blows(game)) == 1
        else:
            assert game.refuse("allied", "ballistic on HQ-MoM").rule == "GSR 14.2.2"


@pytest.mark.rule("GSR 5.5.3.5.3", "GSR 5.5.3.5")
def test_a_naval_ssm_strikes_a_detected_ship_in_its_gulf_once_a_phase():
    place = {"CVN1": "gulf-sea", "SAG1": "gulf-sea", "CVN2": "oman-sea"}
    sites = {"2305": True, "2203": False}
    game = missiles(9, 3, side=IRAN, place=place, missiles=sites, detected=["CVN1", "CVN2"])
    assert game.refuse(IRAN, "fire 2305 at SAG1").rule == "SR 17.1.1"
    assert game.refuse(IRAN, "fire 2305 at CVN2").rule == "GSR 5.5.3.5"
    assert game.refuse(IRAN, "fire 2203 at CVN1").rule == "GSR 5.5.3.5"
    game.play(IRAN, "fire 2305 at CVN1")
    site = game.get(Missiles).sites["2305"]
    assert (site.revealed, site.detected, game.track("missile-points", IRAN)) == (True, False, 19)
    assert game.refuse(IRAN, "fire 2305 at CVN1").rule == "GSR 5.5.3.5"
    game.play(IRAN, "done")
    # Naval 2: +1 for not being American, +1 as a missile, -1 for point detection and -2 for Restricted Waters.
    assert (blows(game), level(game.game, "CVN1")) == ([("D", -1, "1")], 1)
    assert [stage for stage, *_ in defenses(game)] == ["aaa"]


@pytest.mark.rule("GSR 5.5.3.3.2", "GSR 5.5.3.3.3")
def test_listening_reveals_a_marker_and_recon_detects_it_for_good():
    game = advanced(missiles={"2305": True}, air=["F-16/1"], at=("electronic-detection", "air-strikes"))
    game.rolls(4).play("allied", "listen 2305-ssm")
    site = game.view("allied").get(Missiles).sites["2305"]
    assert (site.real, site.revealed, site.detected) == (True, True, False)
    assert game.refuse("allied", "airstrike on 2305-ssm with F-16/1").rule == "GSR 5.5.3.3.3"
    game.run("special-operations", "lift-markers")
    game.rolls(3, 0).play("allied", "recon 2305-ssm", "done")
    rolled = game.last(OperationRolled)
    assert (rolled.column, net(rolled.roll.modifiers), rolled.result) == ("B", -1, "D")
    assert game.get(Missiles).sites["2305"].detected


@pytest.mark.rule("GSR 5.5.3.3.2", "GSR 5.5.3.3.3")
@pytest.mark.parametrize("to", ["2905", "3005 via 2905"])
@pytest.mark.parametrize(("unit", "finds"), [("173", True), ("HQ-82", False)])
def test_only_a_combat_unit_finds_a_marker_on_foot(unit, finds, to):
    game = advanced(missiles={"2905": False}, place={unit: "2805"})
    game.play("allied", f"move {unit} to {to}")
    assert ("2905" not in game.get(Missiles).sites) == finds


@pytest.mark.rule("GSR 5.5.3.4.2", "GSR 5.5.3.4.3")
def test_a_detected_marker_is_targeted_raided_and_struck():
    steps = ("special-operations", "air-strikes")
    game = advanced(missiles={"2305": True}, detected=["2305"], air=["F-15E/4"], at=steps)
    game.rolls(0, 0, 0, 0).play("allied", "mark 2305-ssm", "done")
    game.run("special-operations")
    game.rolls(2, 0).play("allied", "raid 2305-ssm", "done")
    assert (game.last(OperationRolled).column, level(game.game, "2305-ssm")) == ("D", 2)
    game.rolls(9, 6).strike("allied", "airstrike on 2305-ssm with F-15E/4")
    assert blows(game) == [("D", -2, "1")]
    assert (game.get(Missiles).sites, game.track("missile-points", IRAN)) == ({}, 19)


@pytest.mark.rule("GSR 5.5.3.4.2")
@pytest.mark.parametrize(("roll", "cleared"), [(9, True), (0, False)])
def test_ground_units_clear_a_marker(roll, cleared):
    game = advanced(missiles={"2305": True}, place={"173": "2204", "1/82": "2204"})
    game.play("allied", "move 173 1/82 to 2305")
    assert game.get(Missiles).sites["2305"].detected
    game.rolls(0 if cleared else 3, roll)
    game.run("clearing")
    assert ("2305" not in game.get(Missiles).sites) == cleared


@pytest.mark.rule("GSR 5.5.3", "SR 27.2.1")
@pytest.mark.parametrize("real", [True, False])
def test_a_marker_is_an_installation_that_iran_can_wreck(real):
    game = advanced(missiles={"2305": real, "3914": True}, place={"173": "2304"}, at="deliberate-damage")
    assert game.refuse(IRAN, "demolish 3914-ssm").rule == "SR 27.2.1"
    game.rolls(0).play(IRAN, "demolish 2305-ssm")
    assert (list(game.get(Missiles).sites), game.track("victory-points", "allied")) == (["3914"], 0)


@pytest.mark.rule("GSR 5.5.3.3.2", "GSR 5.5.3.4.2", "SS4 7.1")
def test_among_three_sides_any_rival_finds_and_clears_a_marker():
    game = advanced("oil-must-flow", at=None, place={"11Gds": "2304"}, missiles={"2305": True}, boxes=())
    game.put(replace(game.get(Missiles), keeper="prc"))
    game.act(lambda: relocate(game.game, ["11Gds"], ("2304", "2305"), "march"))
    assert game.get(Missiles).sites["2305"].detected
    game.act(lambda: take_control(game.game, Presence("ru", "2305")))
    assert not game.get(Missiles).sites
