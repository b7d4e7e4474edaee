"""Positions on the coast road, for tests of supply.

From Chabahar (6218), with the airbase at 6017 in friendly hands, 5117 is 6 movement points away, 5017 is 6.5, 4918 is
7, 4717 is 8, 4617 is 8.5, 4417 is 9.5, 4318 is 10, 4217 is 10.5, 4118 is 11, 3717 is 13, 3517 is 14 and 3516 is 14.5.
From Minab (3207), 3617 is 6 and 3717 is 6.5.
"""

from dataclasses import replace

import scenarios
from engine.advanced.supply.state import Supplies
from engine.series.state import Spent
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"
OUT, ISOLATED = ["unsupplied"], ["isolated"]
HELD = dict.fromkeys(("6218", "6017"), ALLIED)
CHABAHAR = {"control": HELD, "sea": {"oman-inshore": "contested"}}
ADVANTAGE = {"air_holder": ALLIED, "air_level": "advantage"}
SUPREMACY = {"air_holder": ALLIED, "air_level": "supremacy"}


def marked(game, mark="unsupplied"):
    return {id for id, unit in game.units.items() if mark in unit.marks}


def points(game, nation="US"):
    return game.track("supply-points", nation)


def prepared(place, airheads=None, **setting):
    """A position in the dry season, with no step run yet."""
    game = advanced(place=place, at=None, **({"season": "dry"} | setting))
    game.put(Supplies(airheads or {}))
    return game


def supply_phase(place, phase="First supply", **setting):
    return enter_phase(prepared(place, **({"turn": 2} | setting)), phase)


def enter_phase(game, phase):
    """Drop whatever is waiting, and begin a supply phase."""
    game.game.rewind(replace(game.game.state, agenda=(), phase=phase))
    game.put(replace(game.get(Spent), phase={}))
    game.run("supply")
    return game


def unsupplied(place, **setting):
    return marked(supply_phase(place, **setting))


def isolation_phase(place, rolls=(), **setting):
    game = prepared(place, **setting).rolls(*rolls)
    game.run("isolation")
    return game


def isolated(place, **setting):
    return marked(isolation_phase(place, **setting), "isolated")


def with_constant(name, value):
    """The game's data with one constant corrected, as a pack would."""
    components = scenarios.load()
    constants = {**components.constants, name: replace(components.constants[name], value=value)}
    return replace(components, constants=constants)
