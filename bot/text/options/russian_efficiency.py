"""Words for Russian efficiency (GSR 16.13.3.1)."""

from collections.abc import Iterator

from bot.text.phrases import name, rolled
from bot.text.registry import tells
from engine.components import Components
from engine.options.gsr.russian_efficiency import EfficiencyRolled


@tells(EfficiencyRolled)
def efficiency_rolled(components: Components, event: EfficiencyRolled) -> Iterator[str]:
    yield f"Efficiency of {name(components, event.unit)} for this battle:"
    yield from rolled(event.roll, f"Efficiency {event.efficiency}")
