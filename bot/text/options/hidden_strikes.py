"""Words for hidden strikes (SR 29.2.1)."""

from collections.abc import Iterator

from bot.text.phrases import count, side_title
from bot.text.registry import tells
from bot.text.targets import flyers, target_name
from engine.components import Components
from engine.options.series.hidden_strikes import HiddenStrike, StrikeCounted


@tells(HiddenStrike)
def hidden_strike(components: Components, event: HiddenStrike) -> Iterator[str]:
    target = target_name(components, event.target)
    if event.aircraft:
        yield f"Your strike on {target} is by {flyers(components, event.aircraft)}, which the enemy does not know."
    else:
        yield f"{side_title(event.side)} air strike on {target} is declared (SR 29.2.1)."


@tells(StrikeCounted)
def strike_counted(components: Components, event: StrikeCounted) -> Iterator[str]:
    weasel = "with a Wild Weasel" if event.weasel else "and no Wild Weasel"
    yield f"The strike on {target_name(components, event.target)} has {count(event.count, 'air unit')}, {weasel}."
