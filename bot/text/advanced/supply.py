"""Words for supply and repairs."""

from collections.abc import Iterator

from bot.text.phrases import MOST_NAMED, Line, chance, names, side_title
from bot.text.prompts import example, first_words
from bot.text.registry import REASONS, SPELT_OUT, asks, tells
from bot.text.targets import by_nation
from engine.advanced.air.forces import planes
from engine.advanced.state import BOAT_RESERVE, SUPPLY_POINTS, UNSUPPLIED
from engine.advanced.supply.events import SupplyChanged
from engine.advanced.supply.lines import SUPPLY_RANGE
from engine.advanced.supply.orders import Build, Logistics, Refit, Repair, Resupply
from engine.advanced.supply.phase import BUILD_COST, EMERGENCY_COST, EMERGENCY_HQ, EMERGENCY_UNIT
from engine.advanced.supply.repair import refit_bill, repair_bill
from engine.advanced.targets import known
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View

_SUPPLY = {
    "supplied": "back in supply",
    "unsupplied": "out of supply, so at half attack and movement ({rule})",
    "isolated": "isolated, and at risk of surrender (SR 19.7)",
    "relieved": "no longer isolated",
}
SPELT_OUT.update({"msu": "MSU", "usmc-msu": "USMC MSU"})
REASONS.update(
    build="it brings supply to units that need it",
    donate="Iran is running short of Supply Points",
    refit="it is the best of your damaged air units",
    repair="you have Supply Points to spare for it",
    reserve="that patrol boat track is the weaker",
    resupply="a unit that is out of supply fights badly",
)


@tells(SupplyChanged)
def supply_changed(components: Components, event: SupplyChanged) -> Iterator[str]:
    state = _SUPPLY[event.state].format(rule=event.rule)
    yield f"{side_title(event.side)} units {state}: {names(components, event.units)}."


@asks(Logistics, "spend Supply Points?", done="Spend no more")
def logistics(view: View, decision: Logistics) -> Iterator[Line]:
    uses = "repairs" if view.scenario.advanced else "restoring HQs and helicopters"
    yield f"Supply Points: {by_nation(view, decision.side, SUPPLY_POINTS) or 'none'}. They also pay for {uses}."
    if wanting := [unit.id for unit in view.forces(decision.side) if UNSUPPLIED in unit.marks]:
        yield (
            f"Out of supply: {listed(wanting, 'and', MOST_NAMED)}. An emergency roll costs "
            f"{view.const(EMERGENCY_COST)}, with a {chance(view.const(EMERGENCY_UNIT))} chance "
            f"({chance(view.const(EMERGENCY_HQ))} for an HQ)."
        )
    else:
        yield "All your units are in supply."
    yield (
        f"A depot costs {view.const(BUILD_COST['depot'])} and supplies units within "
        f"{view.const(SUPPLY_RANGE['depot'])} movement points. "
        f"An MSU costs {view.const(BUILD_COST['msu'])}, moves, and carries supply "
        f"{view.const(SUPPLY_RANGE['msu'])} further."
    )
    yield from example(view, Resupply, Build)


def repairs(view: View, side: str) -> Iterator[Line]:
    """Yield the lines on repairs for the prompt for replacements."""
    yield f"Supply Points: {by_nation(view, side, SUPPLY_POINTS) or 'none'}."
    bills = [f"{id} for {repair_bill(view, side, known(view, id)).cost}" for id in first_words(view, Repair)]
    if bills:
        yield f"To repair: {listed(bills, 'and', MOST_NAMED)}."
    if worn := [f"{id} for {refit_bill(view, planes(view)[id]).cost}" for id in first_words(view, Refit)]:
        yield f"To refit, with others of their types: {listed(worn, 'and', MOST_NAMED)}."
    if reserve := view.track(BOAT_RESERVE, side):
        yield f"Patrol boats in reserve: {reserve}."
