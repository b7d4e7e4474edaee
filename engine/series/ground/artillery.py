"""Artillery in support of a combat (SR 9.5.6)."""

from collections.abc import Iterator
from math import inf

from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.casualties import survivors
from engine.series.ground.column import SHIFTS
from engine.series.ground.support import BACKINGS, SUPPORT_COMMITTED, Backing
from engine.series.state import Battle, Force
from engine.series.territory import under_clearing_marker

RULES = Rules(rank=95)
RULE = "SR 9.5.6"

SHIFT_ARTILLERY = Constant("shift-artillery")
ARTILLERY_MOST = Constants("artillery-{}", ("attacking", "defending"))
ARTILLERY_USES = Constant("artillery-uses")
GUN_FIRED = Limits[str]("turn", "artillery {}")


def batteries(view: View, force: Force) -> list[Unit]:
    return [unit for unit in survivors(view, force.support) if unit.counter.kind == "artillery"]


def _may_support(gun: Unit, unit: Unit) -> bool:
    return not gun.counter.formation or gun.counter.formation == unit.counter.formation


def _distance(view: View, a: str, b: str) -> float:
    if a == b:
        return 0
    return view.board.distance(a, b) if a in view.board.hexes and b in view.board.hexes else inf


def supported_place(view: View, gun: Unit, backing: Backing) -> str:
    """Return where the nearest unit that the artillery may support is, since its range is counted to that unit."""
    places = (view.place_of(unit) for unit in view.pick(backing.force.units) if _may_support(gun, unit))
    return min(places, key=lambda place: _distance(view, gun.at, place), default=backing.target)


@RULES.on(BACKINGS)
def for_their_own_formation(view: View, backing: Backing) -> None:
    """Artillery that is among the defenders is of its own formation, and so can always support itself."""
    force = backing.force
    guns = [unit for unit in view.own(force.side, force.support) if unit.counter.kind == "artillery"]
    if len(guns) > (most := view.const(ARTILLERY_MOST[backing.role])):
        units = "unit" if most == 1 else "units"
        raise Illegal(f"At most {most} artillery {units} may support the {backing.role} side", RULE)
    for gun in guns:
        if not any(_may_support(gun, unit) for unit in view.pick(force.units)):
            raise Illegal(f"{gun.name} supports only units of its own formation, {gun.counter.formation}", RULE)


@RULES.on(BACKINGS)
def artillery_ready(view: View, backing: Backing) -> None:
    """The Advanced Game has its own way with range and uses, because there the guns also strike."""
    for gun in batteries(view, backing.force):
        if limits.used(view, GUN_FIRED[gun.id]) >= (most := view.const(ARTILLERY_USES)):
            raise Illegal(f"{gun.name} gives support {most} times a turn", RULE)
        place = supported_place(view, gun, backing)
        if _distance(view, gun.at, place) > gun.face.range:
            reason = f"The unit to be supported, at {view.name(place)}, is not within {gun.face.range} hexes"
            raise Illegal(f"{reason} of {gun.name}", RULE)


@RULES.on(BACKINGS)
def not_from_under_a_marker(view: View, backing: Backing) -> None:
    """The Advanced Game lets guns that are clearing give support, as an HQ does."""
    if not backing.attacking or view.scenario.advanced:
        return
    for gun in batteries(view, backing.force):
        if under_clearing_marker(view, gun):
            raise Illegal(f"{gun.name} is under a Clearing marker, and can't support an attack", "SR 8.4.1.5")


@RULES.on(SUPPORT_COMMITTED)
def artillery_fires(game: Game, force: Force) -> None:
    for gun in batteries(game, force):
        limits.spend(game, GUN_FIRED[gun.id])


@RULES.on(SHIFTS)
def a_column_each(view: View, battle: Battle) -> Iterator[Modifier]:
    columns = view.const(SHIFT_ARTILLERY)
    yield from (Modifier(columns, gun.name, RULE) for gun in batteries(view, battle.attacker))
    yield from (Modifier(-columns, f"defending {gun.name}", RULE) for gun in batteries(view, battle.defender))
