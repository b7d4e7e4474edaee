"""What Supply Points buy with the replacements, and deliberate damage (SR 27.9, 27.2.1, GSR 8.6, 8.8.1, 11.2.1)."""

from collections.abc import Iterable, Iterator

from engine.advanced.air.bases import bases_for
from engine.advanced.air.forces import Plane, change_planes, one_of_each, own_planes, planes
from engine.advanced.nations import POWERS, leading_nation, require_committed, supply_pool
from engine.advanced.state import HOME_BASE, REFITTED, SUPPLY_POINTS
from engine.advanced.strikes.damage import set_level
from engine.advanced.strikes.state import Damage
from engine.advanced.supply.events import AircraftRefitted
from engine.advanced.supply.orders import Donate, Refit, Repair
from engine.advanced.targets import (
    AIR_DEFENSES,
    RUNWAYS,
    Target,
    known,
    level,
    track_target,
)
from engine.components.vocabulary import Constant, Constants, Limits, Track
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules, Value
from engine.core.view import Unit, View
from engine.iran.state import DIEGO_GARCIA, IRAN
from engine.series import limits
from engine.series.decisions import Replacements
from engine.series.reinforcements import in_effect
from engine.series.replacements import BILLS, REBUILD_COST, RESTORE_COST, Bill, pool, price, require_payable
from engine.series.state import AIRMOBILE_POINTS, NON_ALLIED, REPLACEMENT_POINTS, Coalition
from engine.series.territory import DESTROYED

RULES = Rules(rank=250)
REFIT_COST: Value[Plane, int] = Value()

REPAIR_COST = Constants("repair-{}", ("aaa", "sams", "detection", "installation", "aircraft"))
REBUILD_HQ_POINTS = Constant("rebuild-hq-points")
AIR_ASSAULT_SUPPLY = Constant("air-assault-supply")
REPAIR_TRACKS_MOST = Constant("repair-tracks-most")
TRACK_REPAIRS = Limits[str]("turn", "track repairs {}")


def _pay(game: Game, bill: Bill, why: str, rule: str) -> None:
    game.add_to_track(bill.track, bill.nation, -bill.cost, why, rule)


def _allotted(view: View, track: Track, owner: str) -> int:
    """Return all that the scenario has given of a track so far, which repair never goes beyond."""
    given = (a for a in view.scenario.allocations if (a.track, a.owner) == (track, owner) and in_effect(view, a.needs))
    since = view.get(Coalition).since
    return sum(a.amount * sum(turn + since.get(a.needs, 1) - 1 <= view.turn for turn in a.turns) for a in given)


def _short_of_lift(view: View, side: str) -> str:
    """Iran can't replace its Airmobile Points (GSR 5.4)."""
    for nation in ("US",) if side == view.allied else POWERS:
        own = view.scenario.side_of[nation] == side
        if own and view.track(AIRMOBILE_POINTS, nation) < _allotted(view, AIRMOBILE_POINTS, nation):
            return nation
    raise Illegal("You have no lost Airmobile Point that can be replaced", "GSR 8.6")


def repair_bill(view: View, side: str, target: Target) -> Bill:
    if target.side != side:
        raise Illegal(f"That is not yours to repair: {target.name}", "SR 27.9")
    if target.kind == "airmobile":
        return Bill(SUPPLY_POINTS, _short_of_lift(view, side), view.const(REPAIR_COST["aircraft"]))
    if target.kind in AIR_DEFENSES:
        cost, most = view.const(REPAIR_COST[target.kind]), view.const(REPAIR_TRACKS_MOST)
        if view.track(target.track, side) >= _allotted(view, target.track, side):
            raise Illegal(f"The {target.name} track is at its full value", "SR 27.9")
        if limits.used(view, TRACK_REPAIRS[side]) + cost > most:
            raise Illegal(f"At most {most} Supply Points a turn go on the air defense tracks", "SR 27.9")
        return Bill(SUPPLY_POINTS, leading_nation(view, side), cost)
    if target.kind == "petroleum":
        raise Illegal("Petroleum facilities are never repaired", "GSR 2.7")
    if target.id in view.get(Damage).ruined:
        raise Illegal("What a nuclear attack destroyed is never repaired", "GSR 14.3.4")
    if target.kind not in (*RUNWAYS, "port") or level(view, target.id) < DESTROYED:
        advice = "Strike markers fall a level each turn by themselves."
        raise Illegal("Supply Points repair only a destroyed airbase, airfield or port, or a track", "SR 27.9", advice)
    return Bill(SUPPLY_POINTS, leading_nation(view, side), view.const(REPAIR_COST["installation"]))


@RULES.answer(Replacements, Repair)
class Mend(Answer[Replacements, Repair]):
    def check(self, view: View, decision: Replacements, order: Repair) -> None:
        bill = repair_bill(view, decision.side, known(view, order.target))
        require_committed(view, bill.nation, "Your side", "GSR 14.3.9.5")
        require_payable(view, [bill], "SR 27.9")

    def apply(self, game: Game, decision: Replacements, order: Repair) -> None:
        target = known(game, order.target)
        bill = repair_bill(game, decision.side, target)
        _pay(game, bill, f"repairing {target.name}", "SR 27.9")
        if target.kind == "airmobile":
            game.add_to_track(AIRMOBILE_POINTS, bill.nation, 1, "replacement", "GSR 8.6")
        elif target.kind in AIR_DEFENSES:
            limits.spend(game, TRACK_REPAIRS[decision.side], bill.cost)
            game.add_to_track(target.track, decision.side, 1, "repair", "SR 27.9")
        else:
            set_level(game, target.id, 2, "repair", "SR 27.9")

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return (*(track_target(decision.side, kind) for kind in (*AIR_DEFENSES, "airmobile")), *view.get(Damage).levels)


def _refit_base(view: View, plane: Plane) -> str:
    """An air unit that was eliminated comes back at its nation's own base."""
    return plane.base if plane.steps else bases_for(view, plane.counter)[-1]


def refit_bill(view: View, plane: Plane) -> Bill:
    nation = plane.counter.nation
    free = _refit_base(view, plane) == (DIEGO_GARCIA if nation == "US" else HOME_BASE)
    return Bill(
        SUPPLY_POINTS,
        supply_pool(view, nation),
        0 if free else REFIT_COST(view, plane, view.const(REPAIR_COST["aircraft"])),
    )


@RULES.answer(Replacements, Refit)
class RefitAircraft(Answer[Replacements, Refit]):
    def check(self, view: View, decision: Replacements, order: Refit) -> None:
        flight = own_planes(view, decision.side, order.aircraft)
        for plane in flight:
            require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.5")
            if not plane.has("replaceable"):
                raise Illegal(f"{plane.id} is not of a type that its nation can replace", "GSR 8.6")
            if not plane.steps and plane.counter.nation not in ("US", *POWERS):
                raise Illegal(f"{plane.id} is eliminated, and only the US, Russia and China rebuild theirs", "GSR 8.6")
            if plane.steps and not plane.reduced:
                raise Illegal(f"{plane.id} is at full strength", "GSR 8.6")
            if limits.used(view, REFITTED[plane.id]):
                raise Illegal(f"{plane.id} gets one step a turn", "GSR 8.6")
            if (ship := plane.counter.carrier) and not (ship in view.units and view.units[ship].in_play):
                raise Illegal(f"{plane.id} has no carrier to go to", "GSR 13.6")
        require_payable(view, (refit_bill(view, plane) for plane in flight), "GSR 8.6")

    def apply(self, game: Game, decision: Replacements, order: Refit) -> None:
        for plane in own_planes(game, decision.side, order.aircraft):
            bill = refit_bill(game, plane)
            _pay(game, bill, "", "")
            limits.spend(game, REFITTED[plane.id])
            if plane.steps:
                change_planes(game, [plane.id], reduced=False)
            else:
                base, reduced = _refit_base(game, plane), bool(plane.counter.reduced)
                change_planes(game, [plane.id], base=base, box="flown", reduced=reduced)
            game.tell(AircraftRefitted(plane.id, not plane.steps, bill.cost))

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        worn = (p for p in planes(view).values() if p.side == decision.side and (p.reduced or not p.steps))
        return one_of_each((p for p in worn if not limits.used(view, REFITTED[p.id])), draft.all("aircraft"))


@RULES.on(BILLS)
def hqs_and_helicopters(view: View, wanted: tuple[Unit, str]) -> Iterator[Bill]:
    """Russia and China rebuild theirs at home for nothing, and they come in by an Off Map Zone."""
    unit, what = wanted
    counter = unit.counter
    at_home = counter.nation in POWERS and what == "rebuild" and view.board.kind(unit.at) == "off-map"
    replaceable = counter.helicopter and (counter.nation in POWERS or (counter.nation, counter.branch) == ("US", "USA"))
    if counter.kind == "hq" or replaceable:
        cost = view.const(
            REPAIR_COST["aircraft"] if replaceable else RESTORE_COST["hq"] if what == "restore" else REBUILD_COST["hq"]
        )
        yield Bill(SUPPLY_POINTS, supply_pool(view, counter.nation), 0 if at_home else cost)
    if counter.kind == "hq" and what == "rebuild":
        yield Bill(REPLACEMENT_POINTS, pool(view, unit), view.const(REBUILD_HQ_POINTS))


@RULES.on(BILLS)
def intrinsic_airmobile(view: View, wanted: tuple[Unit, str]) -> Iterator[Bill]:
    """Supply Points take the place of some of its Replacement Points (SR 11.0)."""
    unit, what = wanted
    if unit.counter.kind == "air-assault":
        supply = view.const(AIR_ASSAULT_SUPPLY)
        yield Bill(REPLACEMENT_POINTS, pool(view, unit), max(0, price(view, unit, what) - supply))
        yield Bill(SUPPLY_POINTS, supply_pool(view, unit.counter.nation), supply)


def _donor(view: View) -> str:
    return max(POWERS, key=lambda nation: view.track(SUPPLY_POINTS, nation))


@RULES.answer(Replacements, Donate)
class GiveToIran(Answer[Replacements, Donate]):
    def check(self, view: View, decision: Replacements, order: Donate) -> None:
        if decision.side != NON_ALLIED or not order.points:
            raise Illegal("Only Russia and China give Supply Points, and at least one", "GSR 11.2.1")
        require_committed(view, _donor(view), "Your side", "GSR 14.3.9.5")
        require_payable(view, [Bill(SUPPLY_POINTS, _donor(view), order.points)], "GSR 11.2.1")

    def apply(self, game: Game, decision: Replacements, order: Donate) -> None:
        _pay(game, Bill(SUPPLY_POINTS, _donor(game), order.points), "aid to Iran", "GSR 11.2.1")
        game.add_to_track(SUPPLY_POINTS, IRAN, order.points, "aid", "GSR 11.2.1")

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[Word]:
        return range(view.track(SUPPLY_POINTS, _donor(view)), 0, -1) if decision.side == NON_ALLIED else ()
