"""Words for the bridges of HQs (SR 18.2.5)."""

from collections.abc import Iterator

from bot.text.advanced.status import MORE_RESOURCES
from bot.text.phrases import Line, name
from bot.text.registry import REASONS, tells
from bot.text.series.ground import UNFINISHED
from engine.advanced.hq_bridges import HqBridgeChanged, HqBridges
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View

REASONS.update(bridge="the army can then cross without wading")


@tells(HqBridgeChanged)
def hq_bridge_changed(components: Components, event: HqBridgeChanged) -> Iterator[str]:
    hq = name(components, event.hq)
    where = f"between {event.bridge[0]} and {event.bridge[1]}"
    sentences = {
        "ordered": f"{hq} will try to build a bridge {where} when the segment ends",
        "called off": f"{hq} builds no bridge {where} after all. {event.why}",
        "lifting": f"{hq} will take up its bridge {where} when the segment ends",
        "lifted": f"The bridge of {hq} {where} is taken up: {event.why}",
        "lost": f"The bridge of {hq} {where} is lost for good: {event.why}",
    }
    yield f"{sentences[event.change]} (SR 18.2.5)."


@UNFINISHED.add
def bridges_ordered(view: View, side: str) -> Iterator[Line]:
    for hq, (bank, far_bank) in view.get(HqBridges).ordered.items():
        yield f"When the segment ends, {hq} tries to bridge {bank} to {far_bank}."


@MORE_RESOURCES.add
def bridges_in_place(view: View, _: None) -> Iterator[Line]:
    bridges = view.get(HqBridges)
    if bridges.standing:
        yield f"HQ bridges: {', '.join(f'{a} to {b} ({hq})' for hq, (a, b) in bridges.standing.items())}."
    if bridges.lost:
        yield f"HQs that have lost their bridge: {listed(bridges.lost, 'and')}."
