"""Words for nuclear roulette (SS4 3.1.3)."""

from collections.abc import Iterator

from bot.messages import Bold
from bot.text.advanced.nuclear import OTHER_ESCALATION
from bot.text.phrases import Line, side_title
from bot.text.registry import tells
from bot.text.targets import target_name
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.options.updates.roulette import OPTION, Roulette, WarheadPlaced, fatal_roll


@tells(WarheadPlaced)
def warhead_placed(components: Components, event: WarheadPlaced) -> Iterator[Line]:
    where = f" on {target_name(components, event.warhead.target)}, number {event.number} of this phase (SS4 3.1.3)."
    yield [Bold(f"{side_title(event.warhead.side)} Nuclear Attack marker"), where]


@OTHER_ESCALATION.add
def markers_so_far(view: View, _: None) -> Iterator[Line]:
    if OPTION.in_play(view):
        placed = listed((target_name(view.components, it.target) for it in view.get(Roulette).placed), "and")
        yield f"Markers placed so far: {placed or 'none'}. They are resolved once both sides decline."
        yield f"One more ends the world on {fatal_roll(view)} or less, and you lose (SS4 3.1.3)."
