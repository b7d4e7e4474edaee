"""Naval detection, surface combat, patrol boats, submarines, and damage to ships."""

import pytest

from engine.advanced.events import OperationRolled
from engine.advanced.targets import level
from engine.core.dice import net
from engine.series.state import Seas
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, strike_phase
from tests.positions import advanced

GULF = "persian-gulf"
CHINA = {"PRC": 2}
AREA = ["area-detected"]


def boats(game):
    return game.track("patrol-boats", GULF)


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


@pytest.mark.rule("GSR 3.3")
@pytest.mark.parametrize("at", ["2412", "oman-inshore", "gulf-sea"])
def test_the_prc_sag_sets_up_anywhere_at_sea_but_the_indian_ocean(at):
    game = advanced(intervention=CHINA, turn=0, at="arrivals", side=IRAN)
    game.refuse(IRAN, "place SAG-PRC at indian-ocean")
    game.play(IRAN, f"place SAG-PRC at {at}")
    assert game.where("SAG-PRC") == at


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


@pytest.mark.rule("GSR 5.5.5.3")
def test_an_aircraft_lays_a_mine_but_not_in_the_strait_under_allied_supremacy():
    game = strike_phase(side=IRAN, air=["F-4/1"], air_holder="allied", air_level="supremacy")
    assert game.refuse(IRAN, "airstrike on strait-minefield with F-4/1").rule == "GSR 5.5.5.3"
    game.play(IRAN, "airstrike on 2507-minefield with F-4/1")
    assert game.get(Seas).mines == {"2507": (1,)}
