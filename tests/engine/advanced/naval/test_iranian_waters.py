"""China's SAG, and the patrol boats as a target and in reserve."""

import pytest

from engine.advanced.damage.hits import set_level
from engine.advanced.events import OperationRolled
from engine.core.dice import net
from tests.engine.advanced.flying import IRAN, blows, strike_phase
from tests.engine.advanced.hits import hit
from tests.positions import advanced

GULF = "persian-gulf"
CHINA = {"PRC": 2}


def boats(game):
    return game.track("patrol-boats", GULF)


@pytest.mark.rule("GSR 3.3")
@pytest.mark.parametrize("at", ["2412", "oman-inshore", "gulf-sea"])
def test_the_prc_sag_sets_up_anywhere_at_sea_but_the_indian_ocean(at):
    game = advanced(intervention=CHINA, turn=0, at="arrivals", side=IRAN)
    game.refuse(IRAN, "place SAG-PRC at indian-ocean")
    game.play(IRAN, f"place SAG-PRC at {at}")
    assert game.where("SAG-PRC") == at


@pytest.mark.rule("GSR 5.5.2.3", "GSR 5.5.2.3.1")
def test_one_air_strike_a_phase_on_each_track():
    game = strike_phase(air=["B-1/1", "F-15E/1"], patrol_boats={GULF: 4})
    game.play("allied", "airstrike on gulf-boats with B-1/1")
    game.refuse("allied", "airstrike on gulf-boats with F-15E/1")
    game.rolls(9, 9, 9, 0, 9, 9).strike("allied", "airstrike on oman-boats with F-15E/1")
    assert (len(blows(game)), boats(game)) == (2, 1)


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
    game = advanced(at=None)
    left = [hit(game, f"{port}-port", "X").track("boat-reserve", IRAN) for port in ("3918", "6018", "2507")]
    assert left == [3, 2, 2]


@pytest.mark.rule("GSR 5.5.2.5")
def test_a_port_that_is_destroyed_twice_is_one_port():
    game = hit(advanced(at=None), "3918-port", "X")
    set_level(game.game, "3918-port", 0, "repair")
    assert hit(game, "3918-port", "X").track("boat-reserve", IRAN) == 3
