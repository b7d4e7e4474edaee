"""The charts for ground units: clearing."""

import math
import re
from collections.abc import Iterator

from bot.text.calculator.query import Lookup, Query, chart
from engine.core.dice import Modifier
from engine.iran.ground import CLEARING_IRAN
from engine.series.air.lost_bases import CAPTURED_HELICOPTER_DAMAGED, CAPTURED_HELICOPTER_DESTROYED
from engine.series.clearing import (
    CLEARING_AFTER_ASSAULT,
    CLEARING_AFTER_FLIGHT,
    CLEARING_COMBINED_ARMS,
    CLEARING_EXTRA_INSTALLATION,
    CLEARING_LEAST,
    CLEARING_MOST,
    CLEARING_RECAPTURE,
    CLEARING_SAFE,
)
from engine.series.state import CAPTURED_POINT_LOST


@chart(
    "clearing efficiency=7 site=city stack=2 iran",
    "marker=N efficiency=N site=urban|city|installation|island stack=N installations=N assault flight iran"
    " combined recapture",
    "clear",
)
def clearing(query: Query) -> Iterator[Lookup]:
    """The marker is hidden until the roll, so without one it answers for each."""
    least, most = query.const(CLEARING_LEAST), query.const(CLEARING_MOST)
    short = _shortfall(query)
    hindered = query.has("iran") and not query.has("recapture")
    failure = "not cleared, and a step is lost" if short else "not cleared"

    def against(marker: int) -> Lookup:
        modifiers = (
            Modifier(query.number("efficiency", marker) - marker, "efficiency", "SR 8.4.1.1"),
            Modifier(-short, "short of a safe stack", "SR 8.4.1.1"),
            query.modifier("installations", CLEARING_EXTRA_INSTALLATION, _additional_installations(query)),
            query.modifier("assault", CLEARING_AFTER_ASSAULT),
            query.modifier("flight", CLEARING_AFTER_FLIGHT),
            query.modifier("combined", CLEARING_COMBINED_ARMS, label="combined arms"),
            query.modifier("recapture", CLEARING_RECAPTURE, label="retaking its own"),
            query.modifier("iran", CLEARING_IRAN, int(hindered), label="in Iran"),
        )
        title = f"Clearing a marker of {marker} (SR 8.4.1.2)"
        return Lookup(title, lambda _, total: "cleared" if total >= marker else failure, modifiers)

    markers = [query.number("marker", None, least, most)] if query.has("marker") else range(least, most + 1)
    return map(against, markers)


def _additional_installations(query: Query) -> int:
    """In a city or an urban hex, even the first installation is an additional one (SR 8.4.1.1)."""
    built_up = query.has("site") and query.word("site") in ("urban", "city")
    return max(0, query.number("installations") - (0 if built_up else 1))


def _shortfall(query: Query) -> int:
    if not query.has("stack"):
        return 0
    if not re.fullmatch(r"[0-9]{1,2}(\.[05])?", query.word("stack")):
        raise query.refusal("'stack' is stacking points, such as 2 or 1.5")
    safe = query.const(CLEARING_SAFE[query.word("site").replace("island", "installation")])
    return max(0, math.ceil(safe - float(query.word("stack"))))


@chart("overrun helicopter", "helicopter", "capture")
def overrun(query: Query) -> Iterator[Lookup]:
    def fate(_: int, total: int) -> str:
        if not query.has("helicopter"):
            return "one is lost" if total <= query.const(CAPTURED_POINT_LOST) else "none is lost"
        if total <= query.const(CAPTURED_HELICOPTER_DESTROYED):
            return "it is destroyed"
        return "it loses a step" if total <= query.const(CAPTURED_HELICOPTER_DAMAGED) else "it escapes"

    if query.has("helicopter"):
        yield Lookup("A helicopter on a captured base (SR 6.5.4)", fate)
    else:
        yield Lookup("Air Points caught at a captured airbase (SR 6.3.1)", fate)
