"""Words for jettisoning ordnance (SR 29.4)."""

from collections.abc import Iterator

from bot.text.advanced.air_combat import rated
from bot.text.phrases import Line
from bot.text.prompts import example
from bot.text.registry import REASONS, asks
from engine.advanced.air.combat import AIR_COMBAT_LADEN
from engine.advanced.air.fights.state import Fight, opponents_of
from engine.core.view import View
from engine.options.series.jettisoning import Jettison, Jettisoning, burdened

REASONS["jettison"] = "it is worth more as a fighter"


@asks(Jettisoning, "jettison ordnance?", done="Keep it")
def jettisoning(view: View, decision: Jettisoning) -> Iterator[Line]:
    yield (
        f"The {view.get(Fight).round} round is next. An air unit that jettisons fires without its "
        f"{view.const(AIR_COMBAT_LADEN):+}, and gives up its mission (SR 29.4)."
    )
    for id in burdened(view):
        yield f"  {rated(view, [id])} faces {rated(view, opponents_of(view, id))}"
    yield from example(view, Jettison)
