"""Positions off Qeshm. Sea hex 2411 lies off the beaches at 2410 and 2311, and 2211 off 2311, 2210 and 2111.

2311 is flat and empty, and 2210 has a tanker terminal to clear.
"""

from dataclasses import replace
from functools import cache

import scenarios
from engine.components.counters import Face
from engine.players.simple import passive_order
from engine.series.decisions import Defense
from tests.engine.situations import moving, stack

US = "allied"
MARINES = "1/7 2/7 3/7 1/4"
SEGMENTS = ("basic-movement", "basic-combat")
OPEN_SEAS = {
    "patrol_boats": {"persian-gulf": 0, "gulf-of-oman": 0},
    "sea": dict.fromkeys(("oman-sea", "oman-inshore", "gulf-sea", "gulf-inshore"), US),
    "tracks": {("submarine-threat", "non-allied"): 0},
}


def face(attack, defense, movement, efficiency, stacking):
    return Face(attack, defense, movement, efficiency, stacking, 0, 0)


@cache
def with_values(*counters):
    """Return the game's data with other values on some counters, each given as (id, full face, reduced face)."""
    components = scenarios.load()
    changed = {id: replace(components.counters[id], full=full, reduced=back) for id, full, back in counters}
    return replace(components, counters={**components.counters, **changed})


def garrison():
    """Return the data with 44 QBH as a 2-2-4 of Efficiency 4 and 8 Najaf as a 4-4-4, whatever they are estimated at."""
    return with_values(
        ("44QBH", face(2, 2, 4, 4, 1), face(1, 1, 4, 4, 1)), ("8Najaf", face(4, 4, 4, 4, 2), face(2, 2, 4, 4, 1))
    )


def at_sea(place=(), **more):
    return moving(dict(place), **{**OPEN_SEAS, "components": garrison(), **more})


def afloat(place=(), ship="gulf-inshore", **more):
    """Return a position in which AMPH1 carries four battalions."""
    return at_sea({"AMPH1": ship, **stack("AMPH1", MARINES), **dict(place)}, **more)


def attack(game, order, *rolls):
    """Attack, and let the defender decline whatever it is asked."""
    side = game.waiting[0]
    game.rolls(*rolls).play(side, order)
    if isinstance(game.decisions[0], Defense):
        game.play(game.waiting[0], "defend")
    while game.waiting and game.waiting[0] != side:
        defender = game.waiting[0]
        game.notices += game.game.play(defender, passive_order(game.view(defender))).notices


def ids_at(game, place):
    return [unit.id for unit in game.at(place)]
