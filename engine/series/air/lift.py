"""What air transport, paradrop and airmobile movement share: each unit runs the air defenses, then lands (BR 3)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Trigger, Value, allowed
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series.air.defense import ESCORTED, Mission, air_defense, escorts
from engine.series.air.helicopters import fly_mission, require_berths
from engine.series.decisions import Movement
from engine.series.ground.movement import companions
from engine.series.ground.stacking import require_room
from engine.series.limits import require_within_limits, use_limits
from engine.series.orders import Airlift, Drop, Fly
from engine.series.segments import may_move, require_may_go
from engine.series.state import AIR_POINTS_LEFT, BY_AIR, MOVED
from engine.series.territory import relocate

AirManner = Literal["paradrop", "airmobile", "airlift", "rebase"]
L = TypeVar("L", Airlift, Drop, Fly)


@dataclass(frozen=True, slots=True)
class Lift(Step):
    """A unit that is turned back has used its move, and its share of the limit."""

    tag = "lift"
    unit: str
    manner: AirManner
    to: str
    escort: int

    def mission(self, view: View) -> Mission:
        target = view.units[self.to].at if self.to in view.units else self.to
        return Mission(view.units[self.unit].side, self.manner, target, self.unit, self.escort)

    def run(self, game: Game) -> None:
        if not air_defense(game, self.mission(game)).points and game.units[self.unit].in_play:
            self.land(game)

    def land(self, game: Game) -> None:
        if self.manner in ("paradrop", "airmobile"):
            game.mark([self.unit], BY_AIR)
        LANDING(game, self)
        if game.units[self.unit].in_play:
            relocate(game, [self.unit], (game.units[self.unit].at, self.to), self.manner)


# Just before it touches down.
LANDING: Trigger[Lift] = Trigger()
# The steps that carry out the lifts of one order.
TAKE_OFF: Value[list[Lift], Sequence[Step]] = Value()


class ByAir(Answer[Movement, L], Generic[L]):
    manner: AirManner

    def manner_of(self, unit: Unit) -> AirManner:
        return self.manner

    def require_able(self, view: View, unit: Unit) -> None:
        """Refuse a unit that cannot go this way from where it is."""
        raise NotImplementedError

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        raise NotImplementedError

    def landings(self, view: View, unit: Unit) -> Iterable[str]:
        """Return every place where the unit can land, and perhaps some where it cannot."""
        raise NotImplementedError

    def lifts(self, view: View, order: L) -> list[Lift]:
        return [Lift(unit.id, self.manner_of(unit), order.to, order.escort) for unit in view.pick(order.units)]

    def check(self, view: View, decision: Movement, order: L) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            self.require_able(view, unit)
            require_may_go(view, decision, unit, self.manner_of(unit), order.to)
            self.require_landing(view, unit, order.to)
        require_within_limits(view, [unit for unit in units if unit.counter.ground], self.manner, order.to)
        ESCORTED(view, Mission(decision.side, self.manner, order.to, escort=order.escort))
        require_room(view, order.to, units)
        require_berths(view, order.to, units)

    def apply(self, game: Game, decision: Movement, order: L) -> None:
        game.add_to_track(AIR_POINTS_LEFT, decision.side, -order.escort)
        for unit in game.pick(order.units):
            if unit.counter.helicopter:
                fly_mission(game, unit)
            else:
                use_limits(game, [unit], self.manner, order.to)
        game.mark(order.units, MOVED)
        lifts = self.lifts(game, order)
        game.push(*TAKE_OFF(game, lifts, lifts))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        chosen = view.pick(draft.all("units"))
        if slot == "units":
            fresh = (unit for unit in companions(view, decision.side, chosen) if MOVED not in unit.marks)
            able = (unit for unit in fresh if allowed(self.require_able, view, unit))
            return (unit.id for unit in able if may_move(view, decision, self.manner_of(unit), unit))
        if slot == "to":
            # Most limits do not depend on where they go, and asking first saves trying every hex.
            ground = [unit for unit in chosen if unit.counter.ground]
            return (
                self.landings(view, chosen[0]) if allowed(require_within_limits, view, ground, self.manner, "") else ()
            )
        return escorts(view, decision.side)
