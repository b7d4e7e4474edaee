"""The supply phase: markers and what they do, emergency supply, depots and MSUs (SR 19.0, GSR 11.2, 11.5)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import Literal

from engine.advanced.nations import require_committed, supply_pool
from engine.advanced.state import ISOLATED, SUPPLY_POINTS, UNSUPPLIED
from engine.advanced.supply.events import SupplyChanged
from engine.advanced.supply.lines import MARINES, cities, in_supply, near_a_source, supplied_beachheads, supply_ports
from engine.advanced.supply.orders import Build, Logistics, Resupply
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.choices import CAUTIONS, Caution
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer, Rules
from engine.core.state import Decision
from engine.core.view import Unit, View, remembered, with_units
from engine.series import limits
from engine.series.beachheads import BEACHHEAD_SUPPLIED, beachheads
from engine.series.decisions import Combat, Movement
from engine.series.events import Placed
from engine.series.ground.column import ATTACK_FACTORS, HALF, Factor, Fighter
from engine.series.ground.costs import ALLOWANCE, COSTS, Costs
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.ground.stacking import require_room_to_deploy
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Airlift, Drop, Fly, Move, Ship
from engine.series.reinforcements import schedule
from engine.series.replacements import Bill, require_payable
from engine.series.rolls import roll_at_most
from engine.series.segments import MAY_MOVE, Departure
from engine.series.state import BY_ASSAULT, MOVED
from engine.series.supply_lines import SUPPLY_LINE
from engine.series.territory import MAY_ENTER, Visit, controller, holding_boxes

RULES = Rules(rank=230)
RULES.may_decline(Logistics)
BUILT = ("depot", "msu", "usmc-msu")

UNSUPPLIED_EFFICIENCY = Constant("unsupplied-efficiency")
EMERGENCY_COST = Constant("emergency-cost")
EMERGENCY_UNIT = Constant("emergency-unit")
EMERGENCY_HQ = Constant("emergency-hq")
BUILD_COST = Constants("build-{}", ("depot", "msu"))
RESUPPLIED = Limits[str]("phase", "resupplied {}")


def set_marks(
    game: Game,
    units: Sequence[Unit],
    state: Literal["supplied", "unsupplied", "isolated", "relieved"],
    rule: str = "SR 19.0",
) -> None:
    """Set the supply markers of units that are all of one side. Supply ends isolation too."""
    dropped = {"supplied": (UNSUPPLIED, ISOLATED), "relieved": (ISOLATED,)}.get(state)
    for unit in units:
        if dropped:
            game.change(unit.id, marks=tuple(mark for mark in game.units[unit.id].marks if mark not in dropped))
        else:
            game.mark([unit.id], UNSUPPLIED if state == "unsupplied" else ISOLATED)
    if units:
        game.tell(SupplyChanged(units[0].side, tuple(unit.id for unit in units), state, rule))


def _trace(game: Game, side: str, *, cutting: bool) -> None:
    traced = [(unit, in_supply(game, unit)) for unit in game.forces(side) if unit.counter.ground]
    set_marks(game, [unit for unit, fed in traced if fed and UNSUPPLIED in unit.marks], "supplied")
    set_marks(
        game, [unit for unit, fed in traced if cutting and not fed and UNSUPPLIED not in unit.marks], "unsupplied"
    )


@RULES.step("supply")
def supply(game: Game, _: str) -> None:
    for side in game.scenario.sides:
        _trace(game, side, cutting=True)
    game.ask(*(Logistics(side) for side in game.scenario.sides))


def wanting(view: View, unit: Unit, mark: str = UNSUPPLIED) -> bool:
    """A marker means nothing in a box or aboard ship (GSR 11.3)."""
    return mark in unit.marks and view.board.kind(unit.at) in ("land", "island")


@RULES.on(ATTACK_FACTORS)
def short_of_shells(view: View, fighter: Fighter) -> Iterator[Factor]:
    if wanting(view, fighter.unit):
        yield Factor(HALF, "out of supply", "SR 19.0")


@RULES.on(ALLOWANCE)
def short_of_fuel(view: View, unit: Unit, points: int) -> int:
    return ceil(points / 2) if wanting(view, unit) else points


@RULES.on(EFFICIENCY)
def short_of_everything(view: View, unit: Unit, rating: int) -> int:
    return rating + view.const(UNSUPPLIED_EFFICIENCY) * wanting(view, unit)


@RULES.on(MAY_MOVE)
def depots_stay(view: View, departure: Departure) -> None:
    if departure.unit.counter.kind == "depot":
        raise Illegal(f"{departure.unit.name} can't move", "SR 19.0")


@RULES.on(COSTS)
def nor_retreat(view: View, unit: Unit, costs: Costs) -> Costs:
    return dict.fromkeys(costs) if unit.counter.kind == "depot" else costs


def emergency_most(view: View, unit: Unit) -> int:
    return view.const(EMERGENCY_HQ if unit.counter.kind == "hq" else EMERGENCY_UNIT)


def _emergency_bill(view: View, unit: Unit) -> Bill:
    return Bill(SUPPLY_POINTS, supply_pool(view, unit.counter.nation), view.const(EMERGENCY_COST))


@RULES.answer(Logistics, Resupply)
class EmergencySupply(Answer[Logistics, Resupply]):
    def check(self, view: View, decision: Logistics, order: Resupply) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            require_committed(view, supply_pool(view, unit.counter.nation), unit.name, "GSR 14.3.9.5")
            if UNSUPPLIED not in unit.marks:
                raise Illegal(f"{unit.name} is in supply", "SR 19.0")
            if limits.used(view, RESUPPLIED[unit.id]):
                raise Illegal(f"{unit.name} has had its one roll in this phase", "SR 19.0")
        require_payable(view, (_emergency_bill(view, unit) for unit in units), "SR 19.0")

    def apply(self, game: Game, decision: Logistics, order: Resupply) -> None:
        for unit in game.pick(order.units):
            bill, what = _emergency_bill(game, unit), f"Emergency supply for {unit.name}"
            game.add_to_track(bill.track, bill.nation, -bill.cost, "emergency supply", "SR 19.0")
            limits.spend(game, RESUPPLIED[unit.id])
            if roll_at_most(game, emergency_most(game, unit), what, ("it gets through", "it fails"), "SR 19.0"):
                set_marks(game, [unit], "supplied")

    def offer(self, view: View, decision: Logistics, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if UNSUPPLIED in unit.marks]


@remembered
def spare(view: View, side: str, what: str) -> Unit | None:
    """Return the next counter of that kind that is not on the board, and is not due."""
    due = {arrival.unit for arrival in schedule(view) if arrival.turn >= max(1, view.turn)}
    for id, counter in view.components.counters.items():
        fits = counter.kind == what.removeprefix("usmc-") and (counter.branch == MARINES) == (what == "usmc-msu")
        free = id not in due and not (id in view.units and view.units[id].in_play)
        if fits and free and view.scenario.side_of[counter.nation] == side:
            return Unit(id, side, counter, "", False, ())
    return None


@RULES.on(BEACHHEAD_SUPPLIED)
def beachhead_in_supply(view: View, beachhead: Unit, supplied: bool) -> bool:
    return supplied and beachhead.at in supplied_beachheads(view, beachhead.side)


def _marines_landed(view: View) -> list[str]:
    landed = (unit for unit in view.forces(view.allied) if unit.counter.branch == MARINES and BY_ASSAULT in unit.marks)
    return list(dict.fromkeys(unit.at for unit in landed if unit.at in beachheads(view)))


def building_sites(view: View, decision: Decision, what: str) -> list[str]:
    side = decision.side
    if not isinstance(decision, Logistics):
        return _marines_landed(view) if (side, what) == (view.allied, "usmc-msu") else []
    if what == "depot":
        held = (hex for hex in sorted(near_a_source(view, side) & view.board.roads) if controller(view, hex) == side)
        return [hex for hex in held if hex not in enemy_zones(view, side)]
    return supply_ports(view) if side == view.allied else [*cities(view, side), *holding_boxes(view, side)]


@RULES.answer(Combat, Build)
@RULES.answer(Movement, Build)
@RULES.answer(Logistics, Build)
class BuildSupply(Answer[Decision, Build]):
    """Outside a supply phase only the Marines' MSU is built. It comes ashore with them for nothing (GSR 11.5.2)."""

    def check(self, view: View, decision: Decision, order: Build) -> None:
        if order.what not in BUILT:
            raise Illegal(f"You can build a {listed(BUILT)}", "SR 19.0")
        if not (unit := spare(view, decision.side, order.what)):
            raise Illegal(f"You have no {order.what} counter left to build", "SR 19.0")
        if order.to not in (sites := building_sites(view, decision, order.what)):
            advice = f"You can at {listed(sites)}." if sites else "You have no place for one now."
            rule = "SR 19.0" if order.what == "depot" else "GSR 11.5"
            raise Illegal(f"You can't build that at {view.name(order.to)}", rule, advice)
        MAY_ENTER(view, Visit(unit, order.to))
        require_room_to_deploy(view, order.to, [unit])
        require_payable(view, [self._bill(view, decision, unit)], "SR 19.0")

    def _bill(self, view: View, decision: Decision, unit: Unit) -> Bill:
        cost = view.const(BUILD_COST[unit.counter.kind]) * isinstance(decision, Logistics)
        return Bill(SUPPLY_POINTS, unit.counter.nation, cost)

    def apply(self, game: Game, decision: Decision, order: Build) -> None:
        unit = spare(game, decision.side, order.what)
        assert unit is not None
        bill = self._bill(game, decision, unit)
        game.add_to_track(bill.track, bill.nation, -bill.cost, f"building {unit.name}", "SR 19.0")
        game.add(unit.id, order.to)
        game.tell(Placed(decision.side, (unit.id,), order.to))
        if isinstance(decision, Movement):
            game.mark([unit.id], MOVED)
        elif isinstance(decision, Logistics):
            _trace(game, decision.side, cutting=False)

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        return BUILT if slot == "what" else building_sites(view, decision, draft.one("what"))


def cut_off_by(view: View, order: Order, in_supply: Callable[[View, Unit], bool] = in_supply) -> list[Unit]:
    """Return the units that a move cuts off, whether they go or are left behind. Nothing is supposed captured."""
    if not (view.side and isinstance(order, Move | Airlift | Drop | Fly | Ship)):
        return []
    after = with_units(view, (replace(unit, at=order.to) for unit in view.pick(order.units)))
    wanting = (unit for unit in after.forces(view.side) if unit.counter.ground and not in_supply(after, unit))
    return [unit for unit in wanting if in_supply(view, view.units[unit.id])]


@RULES.on(CAUTIONS)
def out_of_supply(view: View, order: Order) -> Iterator[Caution]:
    if view.scenario.advanced and (names := [unit.name for unit in cut_off_by(view, order)]):
        text = (
            f"That leaves {listed(names, 'and', most=24)} out of supply. Unless a line is opened by the next supply "
            "phase, attack and movement are halved (SR 19.0)."
        )
        yield Caution(text, f"It leaves {listed(names, 'and')} out of supply (SR 19.0).", "Out of supply")


@RULES.on(SUPPLY_LINE)
def by_the_advanced_rules(view: View, unit: Unit, _: bool) -> bool:
    return in_supply(view, unit)
