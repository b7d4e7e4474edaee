"""Words for overstacked hexes, and for blowing and repairing bridges."""

from collections.abc import Iterator

from bot.text.phrases import Line, side_title
from bot.text.registry import REASONS, asks, tells
from bot.text.series.ground import UNFINISHED
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.series.ground.bridges import Attempt, BridgeAttempt, Bridges, BridgeWork, blown_bridges, bridge_name
from engine.series.ground.stacking import excess, overstacked

REASONS.update(blow="the enemy would have to wade the river", mend="it opens the road again")


def _task(attempt: Attempt) -> str:
    return f"{'repair' if attempt.repair else 'blow'} {bridge_name(attempt.bridge)}"


@tells(BridgeAttempt)
def bridge_attempt(components: Components, event: BridgeAttempt) -> Iterator[str]:
    attempt = event.attempt
    if event.lapsed:
        yield f"{side_title(attempt.side)} attempt to {_task(attempt)} is called off. {event.lapsed}"
    else:
        yield f"{side_title(attempt.side)} units will try to {_task(attempt)} when the segment ends (SR 8.3.4)."


@asks(BridgeWork, "try another bridge?", done="No more")
def bridge_work(view: View, decision: BridgeWork) -> Iterator[Line]:
    yield "Your movement is over. Each further attempt to blow or repair a bridge is rolled at once (SR 8.3.4)."


@UNFINISHED.add
def attempts_ordered(view: View, side: str) -> Iterator[Line]:
    if attempts := view.get(Bridges).attempts:
        yield f"When the segment ends, those who are still there try to {listed(map(_task, attempts), 'and')}."


@UNFINISHED.add
def crowded_hexes(view: View, side: str) -> Iterator[Line]:
    if hexes := [f"{view.name(hex)} by {excess(view, hex, side)}" for hex in overstacked(view, side)]:
        yield f"Overstacked, which costs Efficiency and closes the roads: {listed(hexes, 'and')} (SR 8.1.1.1)."


def bridges_down(view: View) -> Iterator[Line]:
    if bridges := blown_bridges(view):
        yield f"Blown bridges: {', '.join(f'{a} to {b}' for a, b in bridges)}."
