"""SS4 4.16: ships are worth little to a land battle, and carriers nothing."""

from dataclasses import replace

from engine.advanced.naval.bombardment import MAY_BOMBARD
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.option import Option
from engine.core.view import Unit, View
from engine.options.common import any_game
from engine.series.ground.support import BACKINGS, SUPPORT, Backing
from engine.series.state import Force

OPTION = Option(
    "ss4-4.16",
    "Less naval gunfire",
    "A SAG or an AMPH gives 1 in support of a combat, and a carrier gives none.",
    any_game,
    group="sea",
    paid_to="",
    rank=710,
)

GUNFIRE_MOST = Constant("gunfire-most")


@OPTION.rules.on(BACKINGS)
def no_carriers(view: View, backing: Backing) -> None:
    for unit in view.own(backing.force.side, backing.force.support):
        if unit.counter.kind in ("cvn", "cv"):
            raise Illegal(f"{unit.name} is a carrier, and can't support a combat", "SS4 4.16")


@OPTION.rules.on(SUPPORT)
def one_each(view: View, force: Force, parts: dict[str, Modifier]) -> dict[str, Modifier]:
    ships = (id for id in parts if id in view.units and view.units[id].counter.ship)
    most = view.const(GUNFIRE_MOST)
    return parts | {id: replace(parts[id], amount=min(most, parts[id].amount), rule="SS4 4.16") for id in ships}


@OPTION.rules.on(MAY_BOMBARD)
def nor_bombardment(view: View, ship: Unit) -> None:
    if ship.counter.kind in ("cvn", "cv"):
        raise Illegal(f"{ship.name} is a carrier, and can't bombard", "SS4 4.16")
