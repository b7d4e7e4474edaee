"""Words for vehicles that go by air (SS4 4.18.1)."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line
from bot.text.registry import MARKS
from bot.text.series.ground import UNFINISHED
from engine.core.errors import listed
from engine.core.view import View
from engine.options.ground.heavy_lift import LIFT_MARKS, PARTED, lifts_owed

MARKS.update(zip(LIFT_MARKS, ("one lift short", "two lifts short"), strict=True))
MARKS[PARTED] = "a step still to be flown in"


@UNFINISHED.add
def short_of_a_lift(view: View, side: str) -> Iterator[Line]:
    if ids := [unit.id for unit in view.forces(side) if lifts_owed(unit)]:
        yield [f"Short of a lift: {listed(ids, 'and')}. ", Code("ferry"), " flies in the rest."]
