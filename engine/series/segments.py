"""Movement and combat segments, and who may move in each (BR 1.1, 2.4, 2.5)."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, get_args

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Rules, Trigger, allowed
from engine.core.state import Run, Waiting
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.decisions import Combat, CombatKind, Movement, MovementKind
from engine.series.events import Manner, SegmentBegan
from engine.series.ground.efficiency import efficiency
from engine.series.ground.stacking import require_fit
from engine.series.ground.zones import in_enemy_zone
from engine.series.state import FOUGHT, MOVED
from engine.series.territory import MAY_ENTER, Visit, ground_units

RULES = Rules(rank=60)

# Counted in the segment's limits for as long as stacks may be too large.
MOVING = "moving"

ELITE_EFFICIENCY = Constant("elite-efficiency")


class Departure(NamedTuple):
    unit: Unit
    manner: Manner
    segment: MovementKind


MAY_MOVE: Check[Departure] = Check()
MOVEMENT_BEGAN: Trigger[Movement] = Trigger()
MOVEMENT_ENDED: Trigger[str] = Trigger()
COMBAT_ENDED: Trigger[str] = Trigger()


def _begin_movement(kind: MovementKind, game: Game, side: str) -> None:
    limits.renew(game, "segment")
    limits.spend(game, "segment", MOVING)
    game.tell(SegmentBegan(side, "movement", kind))
    game.push(Waiting((Movement(side, kind),)), Run("end-movement", side))
    MOVEMENT_BEGAN(game, Movement(side, kind))


def _begin_combat(kind: CombatKind, game: Game, side: str) -> None:
    game.tell(SegmentBegan(side, "combat", kind))
    game.push(Waiting((Combat(side, kind),)), Run("end-combat", side))


for _movement in get_args(MovementKind):
    RULES.step(f"{_movement}-movement")(partial(_begin_movement, _movement))
for _combat in get_args(CombatKind):
    RULES.step(f"{_combat}-combat")(partial(_begin_combat, _combat))


@RULES.step("end-movement")
def end_movement(game: Game, side: str) -> None:
    MOVEMENT_ENDED(game, side)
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
        raise Illegal(f"{departure.unit.name} has already moved in this segment", "BR 2.1")


@RULES.on(MAY_MOVE)
def elite_reaction(view: View, departure: Departure) -> None:
    if departure.segment != "elite":
        return
    unit, least = departure.unit, view.const(ELITE_EFFICIENCY)
    if departure.manner != "march":
        raise Illegal("There is no air or sea movement in elite reaction", "BR 2.4")
    if efficiency(view, unit) < least:
        raise Illegal(f"{unit.name} is not elite: it takes Efficiency {least} to react", "BR 2.4")
    if in_enemy_zone(view, unit):
        raise Illegal(f"{unit.name} can't react from an enemy zone of control", "BR 2.4")


@RULES.on(MAY_MOVE)
def exploitation(view: View, departure: Departure) -> None:
    unit = departure.unit
    heavy = unit.counter.ground and unit.counter.mobility != "light"
    if departure.segment == "exploitation" and heavy and in_enemy_zone(view, unit):
        raise Illegal(f"{unit.name} can't exploit from an enemy zone of control: only light infantry can", "BR 2.5")


def free_to_move(view: View, decision: Movement, manner: Manner, units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if may_move(view, decision, manner, unit)]


def may_move(view: View, decision: Movement, manner: Manner, unit: Unit) -> bool:
    return MOVED not in unit.marks and allowed(MAY_MOVE, view, Departure(unit, manner, decision.kind))


def require_may_go(view: View, decision: Movement, unit: Unit, manner: Manner, to: str) -> None:
    MAY_MOVE(view, Departure(unit, manner, decision.kind))
    if unit.at == to:
        raise Illegal(f"{unit.name} is already at {view.name(to)}")
    MAY_ENTER(view, Visit(unit, to))


def require_room_by_the_end(view: View, decision: Movement, units: Iterable[Unit], to: str) -> None:
    """Stacking is checked when the segment ends, so those who can still leave do not count (BR 2.2)."""
    there = ground_units(view, to, decision.side)
    leaving = free_to_move(view, decision, "march", there) if view.board.kind(to) == "land" else []
    require_fit(view, to, [*units, *(unit for unit in there if unit not in leaving)])
