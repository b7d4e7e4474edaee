"""Words for tactical Wild Weasels, and the strike that they share with HQ suppression (SS4 4.5.4, 4.5.5)."""

from collections.abc import Iterator

from bot.text.advanced.missions import MORE_SORTIES
from bot.text.phrases import Line
from bot.text.prompts import example
from engine.core.view import View
from engine.options.air import tactical_weasels
from engine.options.air.weasel_strikes import Suppress


@MORE_SORTIES.add
def weasels(view: View, side: str) -> Iterator[Line]:
    if screen := tactical_weasels.waiting_screen(view, side):
        yield f"{screen.id} will screen your next air mission that has room for it (SS4 4.5.4)."
    if view.decision and Suppress in view.rules.answers[type(view.decision)]:
        yield from example(view, Suppress)
