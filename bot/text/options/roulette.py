"""Words for nuclear roulette (SS4 3.1.3)."""

from collections.abc import Iterator

from bot.text.advanced.nuclear import OTHER_ESCALATION
from bot.text.phrases import Line
from engine.core.view import View
from engine.options.updates.roulette import OPTION, fatal_roll


@OTHER_ESCALATION.add
def next_marker(view: View, _: None) -> Iterator[Line]:
    if OPTION.in_play(view):
        yield f"One more ends the world on {fatal_roll(view)} or less, and you lose (SS4 3.1.3)."
