"""Retreats on the proving ground, where Iranian armor drives the Allies out of 4710 from 4709."""

from engine.series.decisions import Combat
from engine.series.ground.retreat_paths import retreats
from tests.engine.series.ground.battlefield import HEX, facing, preview, strike
from tests.engine.situations import IRAN, stack

CITY = "4710:size=city"
HILL = "4710:highland"
# Single battalions and brigades have no zones of control, so these only block the way.
WALL = {"1/30": "4809", "2/30": "4810", "3/30": "4610", "14IS": "4609"}
AIR = {("air-points", "allied"): 1}
LIFT = {("airmobile-points", "US"): 1}


def ways(place, features="", unit="3/25", **more):
    game = facing({unit: HEX, **place}, features, **more)
    return retreats(game.view("allied"), game.units[unit])


def driven_out(place, features="", *later, target=HEX, start="4709", **more):
    """Return the game after a result of -/1R, which costs the lead unit a step."""
    attackers = stack(start, "1/92 2/92 3/92 3/88")
    game = facing({**attackers, **place}, features, side=IRAN, **more)
    for count in range(1, 5):
        order = f"attack {target} with {' '.join(list(attackers)[:count])}"
        if "-/1R" in preview(game, order, IRAN).results:
            return strike(game, order, "-/1R", *later, side=IRAN)
    raise AssertionError("No such attack can bring -/1R")


def over(game):
    return game.decisions == (Combat(IRAN, "basic"),)
