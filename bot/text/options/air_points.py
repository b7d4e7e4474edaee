"""Words for strikes by Air Points (SR 29.1)."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.advanced.strikes import OTHER_MINING, OTHER_STRIKERS, Strikers
from bot.text.phrases import Line
from bot.text.prompts import example
from bot.text.registry import REASONS, SPELT_OUT, tells
from bot.text.series.air import air_points_left
from bot.text.targets import target_name
from engine.advanced.strikes.air import open_targets
from engine.components import Components
from engine.core.view import View
from engine.options.series.air_points import OPTION
from engine.options.series.air_points.missions import STRIKE_POINTS_MOST, TooWeak, most_striking
from engine.options.series.air_points.orders import PointMine, PointStrike
from engine.series.air.defense import ESCORTS_MOST, column_words, escorts, fire_column

SPELT_OUT.update(pointstrike="air strike", pointmine="lay mines")
REASONS.update(
    pointstrike="of the targets left, this should bring the most for each Air Point",
    pointmine="the marker should get through, and the mines lie in the enemy's way",
)


@tells(TooWeak)
def too_weak(components: Components, event: TooWeak) -> Iterator[str]:
    yield f"A strike value of {event.points} is too little to harm {target_name(components, event.target)} (SR 29.1.2)."


@OTHER_STRIKERS.add
def air_points(view: View, side: str) -> Iterator[Strikers]:
    if not OPTION.in_play(view):
        return
    lines: list[Line] = [f"{air_points_left(view, side)} They also pay for combat support and escorts."]
    able = most_striking(view, side)
    if able:
        size = f"up to {view.const(STRIKE_POINTS_MOST)}, and {view.const(ESCORTS_MOST)} more as its escort"
        lines.append(f"A strike takes {size}. Those that pass air defense are its strike value (SR 29.1.2).")
        lines.append(f"Air defense column: {column_words(fire_column(view, side))}.")
    yield Strikers(lines, open_targets(view, side) if able else [], PointStrike)


@OTHER_MINING.add
def mining(view: View, side: str) -> Iterator[Line]:
    if OPTION.in_play(view):
        yield "Any result of air defense loses a marker for good."
        if able := escorts(view, side):
            yield [f"{air_points_left(view, side)} Add up to ", Code(f"escort {able[-1]}"), "."]
        yield from example(view, PointMine)
