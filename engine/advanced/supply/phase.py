"""The supply phases: checking every unit, the order of the steps, airheads and emergency resupply (SR 19.0, 19.6)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from engine.advanced.state import UNSUPPLIED
from engine.advanced.supply.events import AirheadMarked
from engine.advanced.supply.lines import Means, draws_on, hq_source, in_supply, within_line
from engine.advanced.supply.orders import Airhead, Logistics, Resupply
from engine.advanced.supply.points import require_funds, spend_supply_points, supply_bill
from engine.advanced.supply.sources import air_troops, marker_nation, of_kind, require_airhead_site
from engine.advanced.supply.state import EMERGENCY, Supplies
from engine.advanced.supply.status import in_the_field, out_of_supply, set_marks
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View, with_corner
from engine.series import limits
from engine.series.rolls import roll_at_most
from engine.series.shown import BADGES, MAP_MARKERS, Badge, MapMarker
from engine.series.territory import held_by

RULES = Rules(rank=231)
RULES.may_decline(Logistics)

BADGES[EMERGENCY] = Badge("on emergency supply", "triangle", rank=35, letter="E")

Task = Literal["airhead", "convoys", "emergency", "salvage", "depot"]
# The steps of a supply phase in the card's order, each with its words. An airhead counts for the check, so is first.
TASKS: dict[Task, str] = {
    "airhead": "moving an airhead",
    "convoys": "making or converting MSUs",
    "emergency": "emergency resupply",
    "salvage": "salvaging",
    "depot": "building a new depot",
}

EMERGENCY_COST = Constant("emergency-cost")
EMERGENCY_HQ_COST = Constant("emergency-hq-cost")
EMERGENCY_BUDGET = Constant("emergency-budget")
EMERGENCY_MARKERS = Constant("emergency-markers")
EMERGENCY_UNIT = Constant("emergency-unit")
EMERGENCY_HQ = Constant("emergency-hq")
AIRHEAD_MARKER = Constants("airhead-marker-{}", ("us", "uk", "fr", "sa", "iri", "ru", "prc"))
RESUPPLIED = Limits[str]("phase", "resupplied {}")
EMERGENCY_SPENT = Limits[str]("phase", "emergency points {}")
TASK_BEGUN = Limits[tuple[str, str]]("phase", "supply step {} {}")
AIRHEAD_USED = Limits[str]("turn", "airhead used {}")


def supply_phases(view: View) -> list[str]:
    return [row.phase for row in view.scenario.sequence if row.step == "supply"]


def _consumers(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if unit.counter.ground]


def check_supply(game: Game, side: str) -> None:
    """Take off the markers of units that have a line again, and mark those that have none."""
    traced = [(unit, in_supply(game, unit)) for unit in _consumers(game, side)]
    set_marks(game, [unit for unit, fed in traced if fed and UNSUPPLIED in unit.marks], "supplied")
    set_marks(game, [unit for unit, fed in traced if not fed and UNSUPPLIED not in unit.marks], "unsupplied")
    _note_rations(game, side)


def _note_rations(game: Game, side: str) -> None:
    """Remember who lives on emergency resupply, since that bars replacements after its markers have gone."""
    supplies = game.get(Supplies)
    own = _consumers(game, side)
    fed = [unit for unit in own if not out_of_supply(game, unit)] if _emergency_markers(game, side) else []
    needy = (unit.id for unit in fed if in_supply(game, unit) and not _supplied_as_usual(game, unit))
    others = (id for id in supplies.on_rations if id in game.units and game.units[id].side != side)
    if (on_rations := tuple(sorted((*others, *needy)))) != supplies.on_rations:
        game.put(replace(supplies, on_rations=on_rations))


def _supplied_as_usual(view: View, unit: Unit) -> bool:
    """The stores that a unit lands with are emergency supplies, if that is what it took off with."""
    return in_supply(view, unit, Means(emergency=False, landings=unit.id not in view.get(Supplies).on_rations))


def _note_airheads(game: Game, side: str) -> None:
    """An airhead that anyone depends on in the first supply phase stays where it is for the turn (SR 19.1.2)."""
    supplies = game.get(Supplies)
    for nation in (nation for nation in supplies.airheads if game.scenario.side_of[nation] == side):
        others = {other: hex for other, hex in supplies.airheads.items() if other != nation}
        without = with_corner(game, replace(supplies, airheads=others))
        used = any(in_supply(game, unit) and not in_supply(without, unit) for unit in _consumers(game, side))
        limits.spend(game, AIRHEAD_USED[nation], used - limits.used(game, AIRHEAD_USED[nation]))


@RULES.step("supply")
def supply(game: Game, _: str) -> None:
    """The Advanced Game's first turn has no first supply phase."""
    phases = supply_phases(game)
    if game.scenario.advanced and game.turn == 1 and game.phase in phases[:1]:
        return
    second = game.phase in phases[1:]
    for side in game.scenario.sides:
        check_supply(game, side)
        if not second:
            _note_airheads(game, side)
    game.ask(*(Logistics(side, second) for side in game.scenario.sides))


def require_in_order(view: View, side: str, task: Task) -> None:
    """Refuse to go back to a step of the phase once a later one has begun."""
    steps = list(TASKS)
    for later in steps[steps.index(task) + 1 :]:
        if limits.used(view, TASK_BEGUN[side, later]):
            raise Illegal(f"In a supply phase, {TASKS[task]} comes before {TASKS[later]}", "SR 19.0")


def begin(game: Game, side: str, task: Task) -> None:
    limits.spend(game, TASK_BEGUN[side, task])


def has_marker(view: View, nation: str) -> bool:
    return nation.lower() in AIRHEAD_MARKER and bool(view.const(AIRHEAD_MARKER[nation.lower()]))


def airhead_users(view: View, side: str) -> dict[str, Unit]:
    """Return one of the air troops in the field for each of the side's nations that has a marker."""
    users: dict[str, Unit] = {}
    for unit in view.forces(side):
        if unit.counter.ground and in_the_field(view, unit.at) and air_troops(view, unit.counter):
            users.setdefault(marker_nation(view, unit.counter), unit)
    return {nation: unit for nation, unit in users.items() if has_marker(view, nation)}


def _airhead_nation(view: View, side: str, order: Airhead) -> str:
    if order.unit:
        unit = view.own(side, [order.unit])[0]
        if not air_troops(view, unit.counter):
            raise Illegal(f"{unit.name} is neither airborne nor air assault", "SR 19.1.2")
        if not has_marker(view, marker_nation(view, unit.counter)):
            raise Illegal(f"The nation of {unit.name} has no Airborne Supply marker", "SR 19.1.2")
        return marker_nation(view, unit.counter)
    if not (users := airhead_users(view, side)):
        raise Illegal("You have no airborne or air assault unit in the field whose nation has a marker", "SR 19.1.2")
    return next(iter(users))


@RULES.answer(Logistics, Airhead)
class MarkAirhead(Answer[Logistics, Airhead]):
    def check(self, view: View, decision: Logistics, order: Airhead) -> None:
        nation = _airhead_nation(view, decision.side, order)
        require_airhead_site(view, decision.side, order.to)
        if view.get(Supplies).airheads.get(nation) == order.to:
            raise Illegal(f"The marker is at {view.name(order.to)} already", "SR 19.1.2")
        if decision.second and limits.used(view, AIRHEAD_USED[nation]):
            raise Illegal("The marker has supplied units in this turn, and can't move until the next", "SR 19.1.2")
        require_in_order(view, decision.side, "airhead")

    def spend(self, game: Game, decision: Logistics, order: Airhead) -> None:
        supplies = game.get(Supplies)
        nation = _airhead_nation(game, decision.side, order)
        game.put(replace(supplies, airheads={**supplies.airheads, nation: order.to}))

    def apply(self, game: Game, decision: Logistics, order: Airhead) -> None:
        self.spend(game, decision, order)
        game.tell(AirheadMarked(decision.side, _airhead_nation(game, decision.side, order), order.to))
        check_supply(game, decision.side)
        if not decision.second:
            _note_airheads(game, decision.side)

    def offer(self, view: View, decision: Logistics, draft: Draft, slot: str) -> Iterable[str]:
        users = airhead_users(view, decision.side)
        if slot == "unit":
            return [unit.id for unit in users.values()] if len(users) > 1 else ()
        return held_by(view, view.board.runways, decision.side) if users else ()


@RULES.on(MAP_MARKERS)
def airheads_on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    for nation, hex in view.get(Supplies).airheads.items():
        yield MapMarker(hex, "airhead", view.scenario.side_of[nation])


def emergency_most(view: View, unit: Unit) -> int:
    return view.const(EMERGENCY_HQ if unit.counter.kind == "hq" else EMERGENCY_UNIT)


def emergency_cost(view: View, unit: Unit) -> int:
    return view.const(EMERGENCY_HQ_COST if unit.counter.kind == "hq" else EMERGENCY_COST)


def emergency_points_left(view: View, side: str) -> int:
    return view.const(EMERGENCY_BUDGET) - int(limits.used(view, EMERGENCY_SPENT[side]))


def _emergency_markers(view: View, side: str) -> int:
    return sum(EMERGENCY in unit.marks for unit in view.forces(side))


@RULES.answer(Logistics, Resupply)
class EmergencySupply(Answer[Logistics, Resupply]):
    def check(self, view: View, decision: Logistics, order: Resupply) -> None:
        side = decision.side
        units = view.own(side, order.units)
        for unit in units:
            if not out_of_supply(view, unit):
                raise Illegal(f"{unit.name} is in supply", "SR 19.6")
            if limits.used(view, RESUPPLIED[unit.id]):
                raise Illegal(f"{unit.name} has had its one roll in this phase", "SR 19.6")
        cost = sum(emergency_cost(view, unit) for unit in units)
        if cost > (left := emergency_points_left(view, side)):
            most = view.const(EMERGENCY_BUDGET)
            reason = (
                f"Emergency resupply takes at most {most} Supply Points a phase: {left} left, and this needs {cost}"
            )
            raise Illegal(reason, "SR 19.6")
        if _emergency_markers(view, side) + len(units) > (markers := view.const(EMERGENCY_MARKERS)):
            raise Illegal(f"You have only {markers} Emergency Supply markers", "SR 19.6")
        require_funds(view, (supply_bill(view, u.counter.nation, emergency_cost(view, u)) for u in units), "SR 19.6")
        require_in_order(view, side, "emergency")

    def spend(self, game: Game, decision: Logistics, order: Resupply) -> None:
        begin(game, decision.side, "emergency")
        for unit in game.pick(order.units):
            cost = emergency_cost(game, unit)
            spend_supply_points(game, unit.counter.nation, cost, "emergency supply", "SR 19.6")
            limits.spend(game, EMERGENCY_SPENT[decision.side], cost)
            limits.spend(game, RESUPPLIED[unit.id])

    def apply(self, game: Game, decision: Logistics, order: Resupply) -> None:
        """An HQ that gets its supplies is at once a source for its units."""
        self.spend(game, decision, order)
        for unit in game.pick(order.units):
            what = f"Emergency supply for {unit.name}"
            if roll_at_most(game, emergency_most(game, unit), what, ("it gets through", "it fails"), "SR 19.6"):
                game.mark([unit.id], EMERGENCY)
        cut_off = (unit for unit in _consumers(game, decision.side) if out_of_supply(game, unit))
        fed = [unit for unit in cut_off if _fed_in_emergency(game, unit)]
        set_marks(game, fed, "supplied")
        supplies = game.get(Supplies)
        game.put(replace(supplies, on_rations=tuple(sorted({*supplies.on_rations, *(unit.id for unit in fed)}))))

    def offer(self, view: View, decision: Logistics, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if out_of_supply(view, unit)]


def _fed_in_emergency(view: View, unit: Unit) -> bool:
    """Return whether a unit has an Emergency Supply marker, or draws on an HQ that is fed in that way."""
    if EMERGENCY in unit.marks:
        return True
    hqs = (hq for hq in of_kind(view, unit.side, "hq") if draws_on(view, unit, hq) and _fed_in_emergency(view, hq))
    return within_line(view, unit, (hq_source(view, hq) for hq in hqs))


@RULES.step("end-emergency-supply")
def end_emergency_supply(game: Game, _: str) -> None:
    game.unmark_all(EMERGENCY)
