"""What all moves by air share: each stack runs the air defenses as one mission, and then lands (SR 6.6, 8.5)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, NamedTuple, TypeVar

from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Gather, Rules, Trigger, Value, allowed
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series.air.defense import ESCORTED, Mission, air_defense, escorts
from engine.series.air.forms import forbid_form, has_two_forms, in_form, other_form, take_form
from engine.series.decisions import Movement
from engine.series.ground.movement import companions
from engine.series.ground.stacking import require_room
from engine.series.limits import require_within_limits, use_limits
from engine.series.orders import Airlift, Drop, Fly
from engine.series.segments import may_move, require_may_go
from engine.series.state import AIR_POINTS_LEFT, BY_AIR, MOVED
from engine.series.territory import relocate

RULES = Rules(rank=175)

AirManner = Literal["paradrop", "airmobile", "airlift", "rebase"]
L = TypeVar("L", Airlift, Drop, Fly)


@dataclass(frozen=True, slots=True)
class Lift:
    """A lift is one unit's part in a move by air. `pool` and `reach` are its mission's.

    It lands in the `form` that is named, if any. A lift to where the unit is brings only its vehicles (SR 2.8.5.3).
    No abort turns back a helicopter that is `fleeing` (SR 6.5.1.3).
    """

    unit: str
    manner: AirManner
    to: str
    escort: int
    pool: str = ""
    reach: int = 0
    form: str = ""
    fleeing: bool = False
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


class CompanyRequest(NamedTuple):
    """This asks for the air units that could be named in a slot of a move by air."""

    side: str
    draft: Draft
    slot: str


# Just before a unit touches down, and once it has.
LANDING: Trigger[Lift] = Trigger()
LANDED: Trigger[Lift] = Trigger()
# The steps that carry out the lifts of one order.
TAKE_OFF: Value[list[Lift], Sequence[Step]] = Value()
COMPANY_OFFERS: Gather[CompanyRequest, Word] = Gather()


def by_mission(view: View, lifts: Iterable[Lift]) -> list[tuple[Lift, ...]]:
    """Units that begin and end together are one mission, and each helicopter is another (SR 6.6)."""
    groups: dict[str, list[Lift]] = {}
    for lift in lifts:
        groups.setdefault(lift.unit if lift.manner == "rebase" else view.units[lift.unit].at, []).append(lift)
    return [tuple(group) for group in groups.values()]


def mission_of(view: View, lifts: Sequence[Lift]) -> Mission:
    first = lifts[0]
    target = view.units[first.to].at if first.to in view.units else first.to
    units = tuple(lift.unit for lift in lifts)
    side = view.units[first.unit].side
    mission = Mission(side, first.manner, target, units, first.escort, first.pool, first.reach, fleeing=first.fleeing)
    return replace(mission, weasels=first.weasels, fighters=first.fighters)


def in_company(lifts: Iterable[Lift], order: Airlift | Drop | Fly) -> list[Lift]:
    """Return the lifts with the air units that their order names."""
    return [replace(lift, weasels=order.weasels, fighters=order.fighters) for lift in lifts]


def missions_of(view: View, lifts: Iterable[Lift]) -> list[Mission]:
    return [mission_of(view, group) for group in by_mission(view, lifts)]


def take_off(game: Game, lifts: list[Lift]) -> None:
    """Spend the escorts, and put the missions on the agenda."""
    groups = by_mission(game, lifts)
    game.add_to_track(AIR_POINTS_LEFT, game.units[lifts[0].unit].side, -lifts[0].escort * len(groups))
    game.push(*TAKE_OFF(game, lifts, [AirMove(group) for group in groups]))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class AirMove(Step):
    """This is one mission. If it is aborted, its move and whatever lifted it are spent (SR 6.6.1.1, 8.5.3.1)."""

    tag = "air-move"
    lifts: tuple[Lift, ...]

    def run(self, game: Game) -> None:
        fleeing = self.lifts[0].fleeing
        fire = air_defense(game, mission_of(game, self.lifts), ignoring_aborts=fleeing)
        if fleeing or not fire.points:
            land(game, self.lifts)


def land(game: Game, lifts: Iterable[Lift]) -> None:
    for lift in lifts:
        if not game.units[lift.unit].in_play:
            continue
        take_form(game, lift.unit, lift.form)
        if game.units[lift.unit].at != lift.to:
            _touch_down(game, lift)


def _touch_down(game: Game, lift: Lift) -> None:
    if lift.manner in ("paradrop", "airmobile"):
        game.mark([lift.unit], BY_AIR)
    LANDING(game, lift)
    if game.units[lift.unit].in_play:
        relocate(game, [lift.unit], (game.units[lift.unit].at, lift.to), lift.manner)
        LANDED(game, lift)


def _in_each_form(view: View, units: list[Unit]) -> Iterator[list[Unit]]:
    """Yield the units as they stand, and then in each form that they could land in instead (SR 2.8.5)."""
    yield units
    for form in dict.fromkeys(other_form(unit) for unit in units if has_two_forms(view, unit)):
        yield [in_form(view, unit, form) for unit in units]


def form_named(order: Airlift | Drop | Fly) -> str:
    return "" if isinstance(order, Airlift) else order.form


class ByAir(Answer[Movement, L], Generic[L]):
    manner: AirManner

    def manner_of(self, unit: Unit) -> AirManner:
        return self.manner

    def as_ordered(self, order: L) -> "ByAir[L]":
        """Return the answer that uses the lift which the order names, where there is a choice."""
        return self

    def require_able(self, view: View, unit: Unit) -> None:
        """Refuse a unit that cannot go this way from where it is."""
        raise NotImplementedError

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        raise NotImplementedError

    def landings(self, view: View, units: list[Unit]) -> Iterable[str]:
        """Return every place where the units can land, and perhaps some where they cannot."""
        raise NotImplementedError

    def require_lift(self, view: View, units: list[Unit], to: str) -> None:
        """Refuse more than there is left to carry. `to` is empty while that is not yet known."""
        require_within_limits(view, units, self.manner, to)

    def use_lift(self, game: Game, units: list[Unit], to: str) -> None:
        use_limits(game, units, self.manner, to)

    def carried(self, view: View, order: L) -> list[Unit]:
        """Return the order's units, in the form that they are to land in (SR 2.8.5)."""
        return [in_form(view, unit, form_named(order)) for unit in view.pick(order.units)]

    def lifts(self, view: View, decision: Movement, order: L) -> list[Lift]:
        form = form_named(order)
        units = view.pick(order.units)
        return in_company((Lift(u.id, self.manner_of(u), order.to, order.escort, form=form) for u in units), order)

    def check(self, view: View, decision: Movement, order: L) -> None:
        named = view.own(decision.side, order.units)
        if not any(has_two_forms(view, unit) for unit in named):
            forbid_form(named[0], form_named(order))
        units = self.carried(view, order)
        for unit in units:
            self.require_able(view, unit)
            require_may_go(view, decision, unit, self.manner_of(unit), order.to)
            self.require_landing(view, unit, order.to)
        self.as_ordered(order).require_lift(view, units, order.to)
        require_room(view, order.to, units)
        if order.escort or order.weasels or order.fighters:
            ESCORTED(view, missions_of(view, self.lifts(view, decision, order)))

    def spend(self, game: Game, decision: Movement, order: L) -> None:
        self.as_ordered(order).use_lift(game, self.carried(game, order), order.to)
        game.mark(order.units, MOVED)

    def apply(self, game: Game, decision: Movement, order: L) -> None:
        lifts = self.lifts(game, decision, order)
        self.spend(game, decision, order)
        take_off(game, lifts)

    def suppose(self, game: Game, decision: Movement, order: L) -> None:
        missions = by_mission(game, self.lifts(game, decision, order))
        self.spend(game, decision, order)
        game.add_to_track(AIR_POINTS_LEFT, decision.side, -order.escort * len(missions))
        for unit in game.pick(order.units):
            game.change(unit.id, at=order.to)
            take_form(game, unit.id, form_named(order))
            LANDED(game, Lift(unit.id, self.manner_of(unit), order.to, order.escort))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        chosen = view.pick(draft.all("units"))
        if slot == "units":
            fresh = (unit for unit in companions(view, decision.side, chosen) if MOVED not in unit.marks)
            able = (unit for unit in fresh if allowed(self.require_able, view, unit))
            return (unit.id for unit in able if may_move(view, decision, self.manner_of(unit), unit))
        if slot == "to":
            # Most limits do not depend on where they go, and asking first saves trying every hex.
            loads = (load for load in _in_each_form(view, chosen) if allowed(self.require_lift, view, load, ""))
            return next((self.landings(view, load) for load in loads), ())
        if slot == "form":
            return dict.fromkeys(other_form(unit) for unit in chosen if has_two_forms(view, unit))
        if slot == "escort":
            return escorts(view, decision.side)
        return COMPANY_OFFERS(view, CompanyRequest(decision.side, draft, slot))
