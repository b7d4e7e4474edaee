"""Words for Russia's strategic reserve (SS4 3.1.4.2)."""

from collections.abc import Iterator

from bot.text.phrases import Line, count
from bot.text.registry import asks
from engine.core.view import View
from engine.options.updates.strategic_reserve import StrategicReserve, price


@asks(StrategicReserve, "call up the 104th Guards Airborne Division?", done="Not this turn")
def strategic_reserve(view: View, decision: StrategicReserve) -> Iterator[Line]:
    paid = "the Allies" if len(view.scenario.sides) == 2 else "your opponents, between them,"
    cost = f"gives {paid} {count(price(view), 'victory point')}" if price(view) else "is free while the Allies lead"
    yield f"It comes with this turn's reinforcements, and {cost}. You can also wait for a later turn (SS4 3.1.4.2)."
