"""Naval detection, surface combat, patrol boats, submarines, and damage to ships."""

import pytest

from engine.advanced.events import OperationRolled
from engine.advanced.naval.events import ShipsSought
from engine.advanced.targets import level
from engine.core.dice import net
from engine.series.state import Seas
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, defenses, strike_phase
from tests.positions import advanced

GULF = "persian-gulf"
CHINA = {"PRC": 2}
AREA = ["area-detected"]


def boats(game):
    return game.track("patrol-boats", GULF)


@pytest.mark.parametrize(("roll", "result"), [(2, "point"), (3, "area"), (6, "area"), (7, "")])
def test_one_roll_detects_a_stack(roll, result):
    place = {"CVN1": "oman-sea", "SAG1": "oman-sea"}
    game = advanced(place=place, tracks={("awacs", IRAN): 0}, at="naval-detection", rolls=[roll])
    assert [(each.ships, each.result) for each in game.events(ShipsSought)] == [(("CVN1", "SAG1"), result)]
    marks = {"point": ("detected",), "area": ("area-detected",), "": ()}[result]
    assert game.units["CVN1"].marks == game.units["SAG1"].marks == marks


@pytest.mark.rule("GSR 5.5.6")
@pytest.mark.parametrize(
    ("at", "escorts", "setting", "amount"),
    [
        ("oman-sea", [], {}, 0),
        ("3012", [], {}, 0),
        ("gulf-sea", [], {}, -2),
        ("gulf-inshore", [], {}, -2),
        ("2412", [], {}, -2),
        ("oman-sea", ["SAG1", "CVN1"], {}, -3),
        ("oman-sea", [], {"weather": "overcast"}, 1),
        ("oman-sea", [], {"weather": "storm"}, 3),
        ("oman-sea", [], {"tracks": {("awacs", "allied"): 3}}, -3),
        ("oman-sea", [], {"air_holder": "allied", "air_level": "advantage"}, -1),
    ],
)
def test_the_modifiers_to_naval_detection(at, escorts, setting, amount):
    game = advanced(place=dict.fromkeys(["SAG-PRC", *escorts], at), intervention=CHINA, at="naval-detection", **setting)
    assert [net(each.roll.modifiers) for each in game.events(ShipsSought) if each.side == "allied"] == [amount]


def test_each_warship_strikes_one_detected_enemy_in_its_box_after_its_aaa():
    place = {"SAG1": "gulf-sea", "CVN1": "gulf-sea", "CVN2": "oman-sea", "SAG-PRC": "gulf-sea"}
    setting = {"place": place, "intervention": CHINA, "at": "surface-combat"}
    game = advanced(marks={"SAG-PRC": AREA}, strikes={"CVN1": 1}, **setting)
    assert game.refuse("allied", "engage SAG-PRC with CVN2").rule == "SR 17.0"
    game.rolls(4, 2).play("allied", "engage SAG-PRC with SAG1")
    assert game.refuse("allied", "engage SAG-PRC with SAG1").rule == "SR 17.0"
    game.rolls(9, 9).play("allied", "engage SAG-PRC with CVN1")
    assert defenses(game) == [("aaa", "value 2", -1, "1"), ("aaa", "value 2", -1, "")]
    assert (blows(game), level(game.game, "SAG-PRC")) == ([("E", 1, "1"), ("D", 1, "")], 1)
    assert not advanced(**setting).decisions


@pytest.mark.rule("GSR 3.3", "SR 12.1")
@pytest.mark.parametrize(("before", "roll"), [({"SAG-PRC": 2}, 6), ({"SAG-PRC": 1}, 2), ({}, 0)])
def test_a_third_level_or_an_x_sinks_a_ship(before, roll):
    place = {"SAG1": "gulf-sea", "SAG-PRC": "gulf-sea"}
    game = advanced(place=place, intervention=CHINA, detected=["SAG-PRC"], strikes=before, at="surface-combat")
    game.rolls(9, roll).play("allied", "engage SAG-PRC with SAG1")
    assert (game.units["SAG-PRC"].in_play, game.track("turn-points", "allied")) == (False, 5)
    game.run("replacements", side=IRAN)
    game.refuse(IRAN, "rebuild SAG-PRC at 2507")


@pytest.mark.rule("SR 12.1")
def test_a_carrier_takes_its_wing_down():
    setting = {"place": {"CVN1": "gulf-sea"}, "detected": ["CVN1"], "strikes": {"CVN1": 2}}
    game = strike_phase(9, 0, side=IRAN, air=["Su-24/1", "FA-18E/1"], **setting)
    game.play(IRAN, "airstrike on CVN1 with Su-24/1")
    assert (game.plane("FA-18E/1").box, game.track("turn-points", IRAN)) == ("eliminated", 10)


@pytest.mark.parametrize(
    ("flight", "approach", "mark", "amount"),
    [
        ("F-15E/4", "standoff", "area-detected", 0),
        ("F-15E/4", "standoff", "detected", -1),
        ("F-15E/4", "close", "area-detected", -1),
        ("FA-18F/4", "standoff", "area-detected", -1),
    ],
)
def test_an_air_strike_on_a_ship(flight, approach, mark, amount):
    place = {"CVN2": "oman-sea", "SAG-PRC": "gulf-sea"}
    game = strike_phase(9, 9, 9, air=[flight], place=place, marks={"SAG-PRC": [mark]}, intervention=CHINA)
    game.play("allied", f"airstrike on SAG-PRC with {flight} {approach}")
    assert blows(game)[0][1] == amount


def test_the_chart_for_ships_has_no_modifier_for_interception():
    air = {"Su-24/1": "", "F-16/5": "superiority"}
    game = strike_phase(0, *[9] * 5, side=IRAN, air=air, place={"SAG1": "gulf-sea"}, marks={"SAG1": AREA})
    game.play(IRAN, "airstrike on SAG1 with Su-24/1")
    game.play("allied", "intercept with F-16/5")
    assert blows(game) == [("C", 0, "")]


@pytest.mark.rule("GSR 3.3", "GSR 6.2.7.1")
def test_ships_are_repaired_a_level_a_turn_and_only_at_diego_garcia():
    place = {"SAG1": "diego-garcia", "CVN1": "indian-ocean", "SAG-PRC": "2508"}
    game = advanced(place=place, strikes=dict.fromkeys(place, 2), intervention=CHINA, at="lift-markers")
    assert [level(game.game, id) for id in place] == [1, 2, 2]


@pytest.mark.rule("GSR 6.2.7.1")
@pytest.mark.parametrize(("port", "levels"), [(1, [1, 0, 0]), (2, [2, 2, 1])])
def test_after_strike_2_the_port_mends_nothing_until_it_is_fully_repaired(port, levels):
    game = advanced(place={"SAG1": "diego-garcia"}, strikes={"SAG1": 2, "diego-garcia-port": port}, at=None)
    for expected in levels:
        game.run("lift-markers")
        assert level(game.game, "SAG1") == expected


@pytest.mark.rule("GSR 3.3")
@pytest.mark.parametrize("at", ["2412", "oman-inshore", "gulf-sea"])
def test_the_prc_sag_sets_up_anywhere_at_sea_but_the_indian_ocean(at):
    game = advanced(intervention=CHINA, turn=0, at="arrivals", side=IRAN)
    game.refuse(IRAN, "place SAG-PRC at indian-ocean")
    game.play(IRAN, f"place SAG-PRC at {at}")
    assert game.where("SAG-PRC") == at


@pytest.mark.rule("GSR 5.5.2.2.2")
@pytest.mark.parametrize(("boxes", "column"), [(2, "C"), (3, "D")])
def test_patrol_boats_shoot_first_and_the_ships_there_shoot_back(boxes, column):
    place = {"SAG1": "gulf-inshore", "AMPH1": "gulf-inshore", "CVN1": "gulf-sea", "AMPH2": "2412"}
    marks = {"SAG1": AREA, "CVN1": AREA}
    game = advanced(place=place, marks=marks, patrol_boats={GULF: boxes}, at="surface-combat")
    game.run("boat-sorties", side=IRAN)
    assert game.refuse(IRAN, "sortie against AMPH1").rule == "SR 17.0"
    assert game.refuse(IRAN, "sortie against CVN1").rule == "GSR 5.5.2.2"
    game.rolls(9, 4).play(IRAN, "sortie against SAG1")
    assert (defenses(game), blows(game)) == ([("aaa", "value 2", -2, "")], [(column, 0, "1")])
    assert game.refuse("allied", "engage gulf-boats with AMPH2").rule == "GSR 5.5.2.2.2"
    game.rolls(5).play("allied", "engage gulf-boats with AMPH1")
    assert (boats(game), len(blows(game))) == (boxes - 1, 2)


@pytest.mark.rule("GSR 5.5.2.3", "GSR 5.5.2.3.2")
@pytest.mark.parametrize(("roll", "left"), [(2, 2), (1, 1)])
def test_a_ship_in_a_sea_hex_hunts_the_boats_which_answer_at_their_old_value(roll, left):
    place = {"SAG1": "2412", "CVN1": "gulf-inshore"}
    game = advanced(place=place, patrol_boats={GULF: 3}, at="surface-combat")
    assert game.refuse("allied", "engage gulf-boats with CVN1").rule == "GSR 5.5.2.3.2"
    game.rolls(roll, 9, 5).play("allied", "engage gulf-boats with SAG1")
    assert (boats(game), blows(game)[1], level(game.game, "SAG1")) == (left, ("D", 0, "1"), 1)


@pytest.mark.rule("GSR 5.5.2.3", "GSR 5.5.2.3.1")
@pytest.mark.parametrize(("roll", "left"), [(9, 3), (4, 2), (2, 1)])
def test_one_air_strike_a_phase_on_each_track(roll, left):
    game = strike_phase(*UNSEEN, roll, air=["B-1/1", "F-16/1"], patrol_boats={GULF: 4})
    game.play("allied", "airstrike on gulf-boats with B-1/1")
    assert (blows(game)[0][:2], boats(game)) == (("E", -3), left)
    assert game.refuse("allied", "airstrike on gulf-boats with F-16/1").rule == "GSR 5.5.2.3.1"
    game.rolls(*UNSEEN, 9).play("allied", "airstrike on oman-boats with F-16/1")
    assert len(blows(game)) == 2


@pytest.mark.rule("GSR 5.5.2.3", "GSR 5.5.2.3.3")
def test_special_forces_raid_patrol_boats_but_never_target_them():
    game = advanced(patrol_boats={GULF: 4}, at="special-operations")
    assert game.refuse("allied", "mark gulf-boats").rule == "GSR 5.5.2.3"
    game.rolls(1, 0).play("allied", "raid gulf-boats", "done")
    rolled = game.last(OperationRolled)
    assert (rolled.column, net(rolled.roll.modifiers), boats(game)) == ("B", 1, 3)


@pytest.mark.rule("GSR 5.5.2.5")
def test_each_track_takes_one_reserve_a_turn():
    game = advanced(patrol_boats={GULF: 0, "gulf-of-oman": 1}, at="replacements", side=IRAN)
    game.play(IRAN, "reserve gulf-boats")
    assert game.refuse(IRAN, "reserve gulf-boats").rule == "GSR 5.5.2.5"
    game.play(IRAN, "reserve oman-boats")
    assert (boats(game), game.track("patrol-boats", "gulf-of-oman"), game.track("boat-reserve", IRAN)) == (1, 2, 1)


@pytest.mark.rule("GSR 5.5.2.5")
def test_every_two_ports_destroyed_cost_a_reserve():
    game, left = strike_phase(air=["B-1/1", "B-1/2", "B-2/1"]), []
    for port, bomber in (("3918", "B-1/1"), ("6018", "B-1/2"), ("2507", "B-2/1")):
        game.rolls(9, 0).play("allied", f"airstrike on {port}-port with {bomber}")
        left.append(game.track("boat-reserve", IRAN))
    assert left == [3, 2, 2]


@pytest.mark.rule("GSR 5.5.4", "GSR 5.5.4.2")
def test_a_submarine_makes_a_naval_2_strike_on_a_detected_ship_with_no_aaa():
    place = {"CVN1": "gulf-sea", "SAG1": "gulf-sea", "CVN2": "oman-sea"}
    game = advanced(place=place, marks={"CVN1": AREA, "CVN2": AREA}, at="submarine-sortie", side=IRAN)
    assert game.refuse(IRAN, "sortie against SAG1").rule == "SR 17.0"
    assert game.refuse(IRAN, "sortie against CVN2").rule == "GSR 5.5.4"
    game.rolls(5).play(IRAN, "sortie against CVN1")
    assert (defenses(game), blows(game)) == ([], [("D", 0, "1")])
    assert (game.track("submarine-threat", IRAN), game.decisions) == (3, ())


@pytest.mark.parametrize(
    ("roll", "order", "at", "marker"),
    [(4, "continue", "gulf-sea", 1), (6, "continue", "gulf-sea", 2), (9, "done", "oman-sea", 0)],
)
def test_a_ship_under_fire_aborts_or_takes_a_strike_marker(roll, order, at, marker):
    """A Submarine Threat of 4 against an ASW Level of 1 adds 3."""
    game = advanced(place={"AMPH1": "oman-sea"}, sea={"oman-sea": "allied", "gulf-inshore": "contested"})
    game.rolls(roll).play("allied", "sail AMPH1 to gulf-sea", order)
    assert (game.where("AMPH1"), level(game.game, "AMPH1")) == (at, marker)


@pytest.mark.rule("GSR 5.5.5.3")
def test_an_aircraft_lays_a_mine_but_not_in_the_strait_under_allied_supremacy():
    game = strike_phase(side=IRAN, air=["F-4/1"], air_holder="allied", air_level="supremacy")
    assert game.refuse(IRAN, "airstrike on strait-minefield with F-4/1").rule == "GSR 5.5.5.3"
    game.play(IRAN, "airstrike on 2507-minefield with F-4/1")
    assert game.get(Seas).mines == {"2507": (1,)}
