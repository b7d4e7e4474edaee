"""Words for Allied ballistic missiles (SS4 3.7)."""

from collections.abc import Iterator

from bot.text.advanced.strikes import OTHER_BALLISTICS
from bot.text.phrases import MOST_NAMED, Line
from engine.core.errors import listed
from engine.core.view import View
from engine.options.updates.allied_missiles import BALLISTIC_HQ_RANGE, OPTION, launchers


@OTHER_BALLISTICS.add
def fired_by_hqs(view: View, side: str) -> Iterator[Line]:
    if side == view.allied and OPTION.in_play(view) and (able := launchers(view)):
        hqs = listed((hq.name for hq in able), "and", most=MOST_NAMED)
        yield f"Ballistic missiles: one each from {hqs}, within {view.const(BALLISTIC_HQ_RANGE)} hexes (SS4 3.7)."
