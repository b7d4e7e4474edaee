"""Movement and combat segments, and who may move in each (SR 8.5)."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, get_args

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Rules, Trigger, allowed
from engine.core.state import ARRIVING, Run, Waiting
from engine.core.view import Unit, View, with_units
from engine.series import limits
from engine.series.decisions import Combat, CombatKind, Movement, MovementKind
from engine.series.events import Manner, SegmentBegan
from engine.series.ground.efficiency import ELITE_EFFICIENCY, elite
from engine.series.ground.zones import FirstMovement, in_enemy_zone, zones_heeded
from engine.series.state import FOUGHT, MOVED
from engine.series.territory import MAY_ENTER, Visit

RULES = Rules(rank=60)

# The segments in which a unit in an enemy zone of control can't move, and what each is called in a refusal.
PINNING = {"elite": "react", "exploitation": "exploit"}


class Departure(NamedTuple):
    unit: Unit
    manner: Manner
    segment: MovementKind


class Trip(NamedTuple):
    unit: Unit
    to: str
    manner: Manner


MAY_MOVE: Check[Departure] = Check()
# Asked of a unit that may move, about where it would go.
MAY_GO: Check[Trip] = Check()
MOVEMENT_BEGAN: Trigger[Movement] = Trigger()
MOVEMENT_ENDED: Trigger[str] = Trigger()
COMBAT_BEGAN: Trigger[str] = Trigger()
COMBAT_ENDED: Trigger[str] = Trigger()


def _begin_movement(kind: MovementKind, game: Game, side: str) -> None:
    limits.renew(game, "segment")
    game.tell(SegmentBegan(side, "movement", kind))
    game.push(Waiting((Movement(side, kind),)), Run("end-movement", side))
    MOVEMENT_BEGAN(game, Movement(side, kind))


def _begin_combat(kind: CombatKind, game: Game, side: str) -> None:
    game.tell(SegmentBegan(side, "combat", kind))
    game.push(Waiting((Combat(side, kind),)), Run("end-combat", side))
    COMBAT_BEGAN(game, side)


for _movement in get_args(MovementKind):
    RULES.step(f"{_movement}-movement")(partial(_begin_movement, _movement))
for _combat in get_args(CombatKind):
    RULES.step(f"{_combat}-combat")(partial(_begin_combat, _combat))


@RULES.step("end-movement")
def end_movement(game: Game, side: str) -> None:
    MOVEMENT_ENDED(game, side)
    if game.turn and not game.get(FirstMovement).over:
        game.put(FirstMovement(over=True))
    game.unmark_all(MOVED)
    limits.renew(game, "segment")


@RULES.step("end-combat")
def end_combat(game: Game, side: str) -> None:
    game.unmark_all(FOUGHT)
    limits.renew(game, "segment")
    COMBAT_ENDED(game, side)


@RULES.on(MAY_MOVE)
def once_a_segment(view: View, departure: Departure) -> None:
    if MOVED in departure.unit.marks:
        raise Illegal(f"{departure.unit.name} has already moved in this segment", "SR 8.5.1")


@RULES.on(MAY_MOVE)
def elite_reaction(view: View, departure: Departure) -> None:
    if departure.segment != "elite":
        return
    unit = departure.unit
    if departure.manner != "march":
        raise Illegal("There is no air or sea movement in elite reaction", "SR 8.5")
    if not (elite(view, unit) or elite(_without_newcomers(view, unit), unit)):
        least = view.const(ELITE_EFFICIENCY)
        raise Illegal(f"{unit.name} is not elite: it takes Efficiency {least} to react", "SR 8.5")


def _without_newcomers(view: View, unit: Unit) -> View:
    """Leave out those that have joined a unit in this segment, since they hamper it only when that ends."""
    newcomers = [replace(other, at=ARRIVING) for other in view.at(unit.at) if MOVED in other.marks]
    return with_units(view, newcomers) if newcomers else view


@RULES.on(MAY_MOVE)
def pinned_by_a_zone(view: View, departure: Departure) -> None:
    """Light infantry can walk or sail out of a zone that it ignores, but can't be flown out of one (SR 8.2.4)."""
    unit = departure.unit
    if departure.segment not in PINNING or not unit.counter.ground or not in_enemy_zone(view, unit):
        return
    if unit.at in zones_heeded(view, unit, departure.manner):
        reason = f"{unit.name} can't {PINNING[departure.segment]} from an enemy zone of control"
        raise Illegal(reason, "SR 8.5.1.2", "Only light infantry can, by land or sea, from a hex that is not flat.")


def free_to_move(view: View, decision: Movement, manner: Manner, units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if may_move(view, decision, manner, unit)]


def may_move(view: View, decision: Movement, manner: Manner, unit: Unit) -> bool:
    return MOVED not in unit.marks and allowed(MAY_MOVE, view, Departure(unit, manner, decision.kind))


def require_may_go(
    view: View, decision: Movement, unit: Unit, manner: Manner, to: str, *, may_return: bool = False
) -> None:
    MAY_MOVE(view, Departure(unit, manner, decision.kind))
    if unit.at == to and not may_return:
        raise Illegal(f"{unit.name} is already at {view.name(to)}")
    MAY_ENTER(view, Visit(unit, to))
    MAY_GO(view, Trip(unit, to, manner))
