"""Words for transports (SS4 4.10)."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line
from bot.text.series.ground import UNFINISHED
from engine.core.errors import listed
from engine.core.view import View
from engine.options.ground.sea_transport import transport_of
from engine.series.state import MOVED


@UNFINISHED.add
def aboard(view: View, side: str) -> Iterator[Line]:
    if ids := [unit.id for unit in view.forces(side) if MOVED not in unit.marks and transport_of(view, unit)]:
        yield [f"Aboard transports: {listed(ids, 'and')}. ", Code("ship"), " takes them on, or lands them."]
