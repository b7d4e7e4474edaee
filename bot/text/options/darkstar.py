"""Words for the SR-72 (SS4 4.4.1)."""

from collections.abc import Iterator

from bot.text.advanced.operations import MORE_LOOKS
from bot.text.phrases import Line
from bot.text.prompts import example
from engine.core.view import View
from engine.options.air import darkstar
from engine.options.air.darkstar import Overfly


@MORE_LOOKS.add
def overflight(view: View, side: str) -> Iterator[Line]:
    if darkstar.OPTION.in_play(view) and (lines := list(example(view, Overfly))):
        again = "Another SR-72 flight finds its target on an even roll. On an odd one the aircraft is lost for good."
        yield again if darkstar.overflights(view) else "The SR-72 has one more roll, which is free. Fly it first."
        yield from lines
