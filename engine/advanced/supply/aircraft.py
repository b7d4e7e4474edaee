"""Replacing air units and Airmobile Points, and aid to Iran (SR 27.9.3.3, 27.9.3.4, GSR 8.6, 11.2.1)."""

from collections import Counter
from collections.abc import Iterable

from engine.advanced.air.bases import bases_for, draw_by_lot
from engine.advanced.air.forces import Plane, change_planes, one_of_each, own_planes, planes
from engine.advanced.nations import POWERS, require_committed
from engine.advanced.state import HOME_BASE, REFITTED, SUPPLY_POINTS
from engine.advanced.supply.events import AircraftConsolidated, AircraftRefitted
from engine.advanced.supply.orders import Consolidate, Donate, Refit, Repair
from engine.advanced.supply.points import require_funds, require_supply_points, spend_supply_points, supply_bill
from engine.advanced.supply.repair import REPAIR_COST
from engine.advanced.targets import known, track_target
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules, Value
from engine.core.view import View
from engine.iran.state import DIEGO_GARCIA, IRAN
from engine.series import limits
from engine.series.decisions import Replacements
from engine.series.reinforcements import in_effect
from engine.series.replacements import Bill
from engine.series.state import AIRMOBILE_POINTS, NON_ALLIED, Coalition

RULES = Rules(rank=252)
RULE = "SR 27.9.3.3"

# Whether Supply Points can buy an air unit a step, and how many it takes.
REFITTABLE: Value[Plane, bool] = Value()
REFIT_COST: Value[Plane, int] = Value()


def _refit_base(view: View, plane: Plane, wanted: str = "") -> str:
    """An eliminated air unit comes back like a reinforcement, and at its nation's own base unless another is named."""
    if plane.steps:
        return plane.base
    bases = bases_for(view, plane.counter)
    if not wanted:
        return bases[-1]
    if base := next((base for base in bases if base.lower() == wanted.lower()), ""):
        return base
    raise Illegal(f"{plane.id} can't be rebuilt at {wanted[:40]}", "GSR 8.4", f"It can be at {listed(bases)}.")


def refit_bill(view: View, plane: Plane, base: str = "") -> Bill:
    """The US pays nothing at Diego Garcia, nor do Russia and China at home (GSR 8.6)."""
    nation = plane.counter.nation
    free = _refit_base(view, plane, base) == (DIEGO_GARCIA if nation == "US" else HOME_BASE)
    return supply_bill(view, nation, 0 if free else REFIT_COST(view, plane, view.const(REPAIR_COST["aircraft"])))


def _alike(plane: Plane) -> tuple[str, ...]:
    counter = plane.counter
    return counter.nation, counter.type, counter.service, counter.carrier


def _lots(view: View, plane: Plane) -> list[Plane]:
    """Return the eliminated air units that are drawn from when one of that type is rebuilt."""
    lost = (each for each in planes(view).values() if not each.steps and not limits.used(view, REFITTED[each.id]))
    return [each for each in lost if _alike(each) == _alike(plane)]


def _draw(game: Game, plane: Plane) -> Plane:
    """Draw lots, unless the counters differ only in their numbers."""
    lots = _lots(game, plane)
    if len({each.pilot - each.reduced for each in lots}) == 1:
        return plane if plane in lots else lots[0]
    return planes(game)[draw_by_lot(game, [each.id for each in lots])]


@RULES.answer(Replacements, Refit)
class RefitAircraft(Answer[Replacements, Refit]):
    def check(self, view: View, decision: Replacements, order: Refit) -> None:
        flight = own_planes(view, decision.side, order.aircraft)
        for plane in flight:
            require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.5")
            if not REFITTABLE(view, plane, plane.has("replaceable")):
                raise Illegal(f"{plane.id} is not of a type that its nation can replace", "GSR 8.6")
            if plane.steps and not plane.reduced:
                raise Illegal(f"{plane.id} is at full strength", RULE)
            if limits.used(view, REFITTED[plane.id]):
                raise Illegal(f"{plane.id} gets one step a turn", RULE)
            if plane.steps and order.base:
                raise Illegal(f"{plane.id} gets its step where it is based", RULE, "Leave out the base.")
            base = _refit_base(view, plane, order.base)
            if base == plane.counter.carrier and not (base in view.units and view.units[base].in_play):
                raise Illegal(f"{plane.id} has no carrier to go to", "GSR 13.6")
        require_funds(view, (refit_bill(view, plane, order.base) for plane in flight), RULE)

    def spend(self, game: Game, decision: Replacements, order: Refit) -> None:
        for plane in own_planes(game, decision.side, order.aircraft):
            bill = refit_bill(game, plane, order.base)
            game.add_to_track(bill.track, bill.nation, -bill.cost)

    def apply(self, game: Game, decision: Replacements, order: Refit) -> None:
        """Whatever gets a step goes to the Flown Box."""
        self.spend(game, decision, order)
        for named in own_planes(game, decision.side, order.aircraft):
            cost = refit_bill(game, named, order.base).cost
            plane = named if named.steps else _draw(game, named)
            reduced = not plane.steps and bool(plane.counter.reduced)
            change_planes(game, [plane.id], base=_refit_base(game, plane, order.base), box="flown", reduced=reduced)
            limits.spend(game, REFITTED[plane.id])
            game.tell(AircraftRefitted(plane.id, not plane.steps, cost))

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "base":
            first = planes(view).get(draft.one("aircraft"))
            return [base.lower() for base in bases_for(view, first.counter)[:-1]] if first and not first.steps else ()
        own = [p for p in planes(view).values() if p.side == decision.side and not limits.used(view, REFITTED[p.id])]
        worn = (plane.id for plane in own if plane.steps and plane.reduced)
        return [*worn, *one_of_each((plane for plane in own if not plane.steps), draft.all("aircraft"))]


def _kin(plane: Plane) -> tuple[str, ...]:
    return plane.counter.nation, plane.counter.type, plane.base


def mergeable(view: View, side: str) -> list[Plane]:
    """Return the side's reduced air units that share their nation, type and base with another."""
    worn = [plane for plane in planes(view).values() if plane.side == side and plane.steps and plane.reduced]
    counts = Counter(map(_kin, worn))
    return [plane for plane in worn if counts[_kin(plane)] > 1]


@RULES.answer(Replacements, Consolidate)
class ConsolidateAircraft(Answer[Replacements, Consolidate]):
    def check(self, view: View, decision: Replacements, order: Consolidate) -> None:
        given, kept = own_planes(view, decision.side, [order.aircraft, order.into])
        for plane in (given, kept):
            if not (plane.steps and plane.reduced):
                raise Illegal(f"{plane.id} is not a reduced air unit", "SR 27.9.3.4")
        if _kin(given) != _kin(kept):
            raise Illegal("The two have to be of one nation and type, and in one Basing Box", "SR 27.9.3.4")
        if limits.used(view, REFITTED[kept.id]):
            raise Illegal(f"{kept.id} has just been rebuilt, and can't come to full strength in this turn", RULE)

    def spend(self, game: Game, decision: Replacements, order: Consolidate) -> None:
        change_planes(game, [order.aircraft], box="eliminated")
        change_planes(game, [order.into], box="flown", reduced=False)

    def apply(self, game: Game, decision: Replacements, order: Consolidate) -> None:
        self.spend(game, decision, order)
        game.tell(AircraftConsolidated(order.aircraft, order.into))

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return [plane.id for plane in mergeable(view, decision.side)]


def _allotted(view: View, nation: str) -> int:
    """Return the Airmobile Points that the scenario has given a nation so far, which replacements never exceed."""
    rows = (row for row in view.scenario.allocations if (row.track, row.owner) == (AIRMOBILE_POINTS, nation))
    given = (row for row in rows if in_effect(view, row.needs))
    since = view.get(Coalition).since
    return sum(a.amount * sum(turn + since.get(a.needs, 1) - 1 <= view.turn for turn in a.turns) for a in given)


def short_of_lift(view: View, side: str) -> str:
    """Return the side's nation that has lost Airmobile Points. Iran can't replace its own (GSR 8.6)."""
    for nation in ("US", *POWERS):
        if view.scenario.side_of[nation] == side and view.track(AIRMOBILE_POINTS, nation) < _allotted(view, nation):
            return nation
    raise Illegal("You have no lost Airmobile Point that can be replaced", "GSR 8.6")


@RULES.answer(Replacements, Repair)
class ReplaceAirmobilePoint(Answer[Replacements, Repair]):
    def check(self, view: View, decision: Replacements, order: Repair) -> None:
        target = known(view, order.target)
        if target.kind != "airmobile" or target.side != decision.side:
            advice = "Tracks and installations are repaired earlier, in the Reorganization Phase."
            raise Illegal("With the replacements, 'repair' buys back only your Airmobile Points", "SR 27.9", advice)
        require_supply_points(view, short_of_lift(view, decision.side), view.const(REPAIR_COST["aircraft"]), RULE)

    def spend(self, game: Game, decision: Replacements, order: Repair) -> None:
        nation = short_of_lift(game, decision.side)
        spend_supply_points(game, nation, game.const(REPAIR_COST["aircraft"]), "an Airmobile Point", RULE)
        game.add_to_track(AIRMOBILE_POINTS, nation, 1, "replacement", RULE)

    def apply(self, game: Game, decision: Replacements, order: Repair) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return (track_target(decision.side, "airmobile"),)


def _donor(view: View) -> str:
    return max(POWERS, key=lambda nation: view.track(SUPPLY_POINTS, nation))


@RULES.answer(Replacements, Donate)
class GiveToIran(Answer[Replacements, Donate]):
    def check(self, view: View, decision: Replacements, order: Donate) -> None:
        if decision.side != NON_ALLIED or not order.points:
            raise Illegal("Only Russia and China give Supply Points, and at least one", "GSR 11.2.1")
        require_supply_points(view, _donor(view), order.points, "GSR 11.2.1")

    def spend(self, game: Game, decision: Replacements, order: Donate) -> None:
        spend_supply_points(game, _donor(game), order.points, "aid to Iran", "GSR 11.2.1")
        game.add_to_track(SUPPLY_POINTS, IRAN, order.points, "aid", "GSR 11.2.1")

    def apply(self, game: Game, decision: Replacements, order: Donate) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[Word]:
        return range(view.track(SUPPLY_POINTS, _donor(view)), 0, -1) if decision.side == NON_ALLIED else ()
