"""Words for entrenchments (SS4 4.20)."""

from collections.abc import Iterator

from bot.text.phrases import MOST_NAMED, Line
from bot.text.series.ground import UNFINISHED
from engine.core.errors import listed
from engine.core.view import View
from engine.options.ground.entrenchments import ENTRENCHING
from engine.series.state import MOVED


@UNFINISHED.add
def still_digging(view: View, side: str) -> Iterator[Line]:
    if ids := [unit.id for unit in view.forces(side) if ENTRENCHING in unit.marks and MOVED not in unit.marks]:
        yield f"Entrenching, and will finish if they stay put: {listed(ids, 'and', MOST_NAMED)}."
