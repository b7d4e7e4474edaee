"""Words for hidden stacks (SR 13.2)."""

from collections.abc import Iterator

from bot.text.phrases import Line, count, name, place, side_title
from bot.text.registry import tells
from bot.text.status import MORE_CONDITIONS
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.options.series.hidden_stacks import OPTION, UnseenActed, stacks

_HOW = {
    "paradrop": " by paradrop",
    "airmobile": " by helicopter",
    "airlift": " by air transport",
    "sealift": " by sea transport",
}


@tells(UnseenActed)
def unseen_acted(components: Components, event: UnseenActed) -> Iterator[str]:
    units = count(event.count, f"hidden {side_title(event.side)} unit")
    end = place(components, event.path[-1])
    if event.what == "placed":
        yield f"{units} placed at {end}."
    elif event.what == "replaced":
        yield f"Replacements for {units} at {end}."
    else:
        yield f"{units} moved{_HOW.get(event.what, '')} from {name(components, event.path[0])} to {end}."


@MORE_CONDITIONS.add
def tops(view: View, _: None) -> Iterator[Line]:
    if not (view.side and OPTION.in_play(view)) or view.outcome:
        return
    shown = [f"{stack[0].id} at {at}" for at, stack in sorted(stacks(view, view.side).items()) if len(stack) > 1]
    if shown:
        yield f"Of your stacks the other side sees only {listed(shown, 'and', len(shown))} (SR 13.2)."
