"""GSR 16.3: US combat units are a point less efficient, except at clearing."""

from collections.abc import Iterator

from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.option import Option
from engine.core.view import Unit, View
from engine.options.common import advanced_war
from engine.series.clearing import CLEARING_MODIFIERS, Operation
from engine.series.ground.efficiency import EFFICIENCY, efficiency, floored
from engine.series.ground.stacking import excess
from engine.series.state import NON_ALLIED

OPTION = Option(
    "gsr-16.3",
    "US readiness",
    "US combat units have one less Efficiency, except in clearing operations.",
    advanced_war,
    chosen_by=NON_ALLIED,
    group="forces",
    rank=170,
)

US_READINESS = Constant("us-readiness")


def _rust(view: View, unit: Unit) -> int:
    return view.const(US_READINESS) if unit.counter.nation == "US" and unit.counter.combatant else 0


@OPTION.rules.on(EFFICIENCY)
def out_of_practice(view: View, unit: Unit, rating: int) -> int:
    return rating + _rust(view, unit)


def _in_practice(view: View, unit: Unit) -> int:
    """Return the rating without this option. A unit that is at the floor either way gains nothing."""
    rating = EFFICIENCY(view, unit, unit.face.efficiency - _rust(view, unit))
    return floored(view, rating - excess(view, unit.at, unit.side))


@OPTION.rules.on(CLEARING_MODIFIERS)
def practised_at_clearing(view: View, operation: Operation) -> Iterator[Modifier]:
    leads = view.pick([operation.lead]) if operation.lead else operation.units
    lowered = max(efficiency(view, unit) for unit in leads)
    whole = max(_in_practice(view, unit) for unit in leads)
    yield Modifier(whole - lowered, "US units clear at full Efficiency", "GSR 16.3")
