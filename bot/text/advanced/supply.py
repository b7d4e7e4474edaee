"""Words for supply and repairs."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import MOST_NAMED, Line, chance, count, located, name, names, side_title
from bot.text.prompts import REMINDERS, example, first_words
from bot.text.registry import MARKS, REASONS, SPELT_OUT, asks, tells
from bot.text.targets import by_nation, target_name
from engine.advanced.air.forces import planes
from engine.advanced.state import BOAT_RESERVE, SUPPLY_POINTS
from engine.advanced.supply import events, orders
from engine.advanced.supply.aircraft import refit_bill
from engine.advanced.supply.depots import BUILD_COST
from engine.advanced.supply.homeland import Raise, at_home, zones
from engine.advanced.supply.phase import (
    EMERGENCY_COST,
    EMERGENCY_HQ,
    EMERGENCY_HQ_COST,
    EMERGENCY_UNIT,
    emergency_points_left,
)
from engine.advanced.supply.repair import REPAIR_COST, repair_cost
from engine.advanced.supply.sources import SUPPLY_RANGE
from engine.advanced.supply.state import AT_HOME, EMERGENCY, SURRENDERED
from engine.advanced.supply.status import out_of_supply
from engine.advanced.targets import known
from engine.components import Components
from engine.core.choices import next_choices
from engine.core.errors import listed
from engine.core.orders import Draft
from engine.core.state import Decision
from engine.core.view import View
from engine.series.decisions import Movement, Replacements

_SUPPLY = {
    "supplied": "back in supply",
    "unsupplied": "out of supply, so at half attack and movement ({rule})",
    "isolated": "isolated, so at half strength and movement, and may surrender next turn (SR 19.7)",
    "relieved": "no longer isolated",
}
SPELT_OUT.update({"msu": "MSU", "usmc-msu": "USMC MSU"})
MARKS.update({EMERGENCY: "on emergency supply", SURRENDERED: "surrendered", AT_HOME: "waiting at home"})
REASONS.update(
    airhead="it supplies air troops for nothing",
    build="it brings supply to units that need it",
    consolidate="that type can't be replaced, and one whole unit fights better than two halves",
    donate="Iran is running short of Supply Points",
    refit="it is the best of your damaged air units",
    repair="you have Supply Points to spare for it",
    reserve="that patrol boat track is the weaker",
    resupply="a unit that is out of supply fights badly",
)


@tells(events.SupplyChanged)
def supply_changed(components: Components, event: events.SupplyChanged) -> Iterator[str]:
    state = _SUPPLY[event.state].format(rule=event.rule)
    yield f"{side_title(event.side)} units {state}: {names(components, event.units)}."


@tells(events.AirheadMarked)
def airhead_marked(components: Components, event: events.AirheadMarked) -> Iterator[str]:
    yield f"{components.nations[event.nation].name} opens an airhead {located(components, event.at)}."


@tells(events.SupplyUnitsConverted)
def converted(components: Components, event: events.SupplyUnitsConverted) -> Iterator[str]:
    fate = f"becomes {names(components, event.into)}" if event.into else "is salvaged"
    yield f"{name(components, event.unit)} {fate} {located(components, event.at)}."


@tells(events.RepairWaived)
def repair_waived(components: Components, event: events.RepairWaived) -> Iterator[str]:
    yield f"Left unrepaired this turn: {target_name(components, event.target)}."


@tells(events.AircraftConsolidated)
def consolidated(components: Components, event: events.AircraftConsolidated) -> Iterator[str]:
    yield f"{event.aircraft} is given up to bring {event.into} to full strength, in the Flown Box."


def _points(view: View, side: str) -> str:
    return f"Supply Points: {by_nation(view, side, SUPPLY_POINTS) or 'none'}."


@asks(orders.Logistics, "spend Supply Points?", done="Spend no more")
def logistics(view: View, decision: orders.Logistics) -> Iterator[Line]:
    uses = "repairs" if view.scenario.advanced else "restoring HQs and helicopters"
    yield f"{_points(view, decision.side)} They also pay for {uses}."
    if wanting := [unit.id for unit in view.forces(decision.side) if out_of_supply(view, unit)]:
        yield (
            f"Out of supply: {listed(wanting, 'and', MOST_NAMED)}. An emergency roll costs "
            f"{view.const(EMERGENCY_COST)}, with a {chance(view.const(EMERGENCY_UNIT))} chance "
            f"({view.const(EMERGENCY_HQ_COST)} and {chance(view.const(EMERGENCY_HQ))} for an HQ). "
            f"{count(emergency_points_left(view, decision.side), 'point')} may still go on that."
        )
    else:
        yield "All your units are in supply."
    if not decision.second:
        yield (
            f"An MSU carries supply {view.const(SUPPLY_RANGE['msu'])} movement points further. A depot costs "
            f"{view.const(BUILD_COST['depot'])} and supplies over {view.const(SUPPLY_RANGE['depot'])}, "
            "from the next supply phase."
        )
    steps = "" if decision.second else ", new depots"
    yield f"The order is fixed: airhead, MSUs, emergency rolls, salvage{steps}."
    yield from example(view, orders.Airhead, orders.Resupply, orders.Build)


@asks(orders.Repairs, "repairs", done="Repair no more")
def repairs(view: View, decision: orders.Repairs) -> Iterator[Line]:
    side = decision.side
    yield _points(view, side)
    if costs := [f"{id} for {repair_cost(view, side, known(view, id))}" for id in first_words(view, orders.Repair)]:
        yield f"To repair: {listed(costs, 'and', MOST_NAMED)}."
    if falling := list(first_words(view, orders.Neglect)):
        yield f"These recover a level for nothing, unless you neglect them: {listed(falling, 'and', MOST_NAMED)}."
    yield from example(view, orders.Repair)


def purchases(view: View, side: str) -> Iterator[Line]:
    """Yield the lines on Supply Points for the prompt for replacements."""
    yield _points(view, side)
    for id in first_words(view, orders.Repair):
        yield f"To buy back an Airmobile Point: repair {id}, for {view.const(REPAIR_COST['aircraft'])}."
    if worn := [f"{id} for {refit_bill(view, planes(view)[id]).cost}" for id in first_words(view, orders.Refit)]:
        yield f"To refit, at the cost of next turn's missions: {listed(worn, 'and', MOST_NAMED)}."
    if pairs := list(first_words(view, orders.Consolidate)):
        yield f"To consolidate, two of a type into one, for nothing: {listed(pairs, 'and', MOST_NAMED)}."
    if reserve := view.track(BOAT_RESERVE, side):
        yield f"Patrol boats in reserve: {reserve}."


@REMINDERS.add
def in_russia_or_china(view: View, decision: Decision) -> Iterator[Line]:
    if isinstance(decision, Replacements) and (fallen := next(next_choices(view, Draft(Raise)), None)):
        yield [Code(f"raise {fallen.word}"), " rebuilds it at home, for no Supply Points (GSR 8.8.1)."]
    if isinstance(decision, Movement) and (waiting := at_home(view, decision.side)):
        order = Code(f"place {' '.join(unit.id for unit in waiting)} at {zones(view, decision.side)[0]}")
        yield [order, " brings what waits at home to that or any other Off Map Zone (GSR 8.8.1)."]
