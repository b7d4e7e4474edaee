"""What the tests of the air war share.

Tactical Surprise gives Iran Detection 6, SAMs 8, AAA 2 and AWACS 2, and the Allies Detection 7, SAMs 6 and AAA 1.
"""

from functools import cache
from pathlib import Path

import scenarios
from engine import options
from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.strikes.events import StrikeRolled
from engine.core.dice import net
from tests.positions import advanced

IRAN = "non-allied"
# A mission's detection and AAA rolls, when neither does anything.
UNSEEN = (9, 9)


def strike_phase(*rolls, side="allied", at="air-strikes", **setting):
    return advanced(at=at, side=side, **setting).rolls(*rolls)


def defenses(game):
    """Stage, column, net modifier and result of each air defense roll."""
    return [(each.stage, each.column, net(each.roll.modifiers), each.result) for each in game.events(DefenseRolled)]


def blows(game):
    """Column, net modifier and result of each strike."""
    return [(each.column, net(each.roll.modifiers), each.result) for each in game.events(StrikeRolled)]


@cache
def _named_by_options():
    return "".join(file.read_text("utf-8") for file in Path(options.__file__).parent.rglob("*.py"))


def optional(counter):
    """Whether it is one that an option names, and that neither a schedule nor a carrier brings."""
    known = scenarios.load().scenarios.values()
    scheduled = any(arrival.unit == counter.id for each in known for arrival in (*each.arrivals, *each.air_arrivals))
    return not (scheduled or getattr(counter, "carrier", "")) and f'"{counter.id}"' in _named_by_options()


def spare(counter):
    """Transports, breakdown battalions and guns' motorized sides, which options bring, and the insurgencies' own."""
    motorized = counter.id.startswith("Arty/") and counter.id.endswith("M")
    of_options = counter.kind == "transport" or counter.formation == "Breakdown" or motorized
    return of_options or counter.nation == "INS"
