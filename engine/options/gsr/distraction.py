"""GSR 17.9, laid over any Advanced scenario. Its rules are in `engine.advanced.setup`."""

from engine.advanced.intervention import DISTRACTED
from engine.core.option import Option
from engine.core.view import View

OPTION = Option(
    "gsr-17.9",
    "Opportunity in Distraction",
    "China must intervene, and US ships and bombers may be diverted to Taiwan.",
    lambda scenario: scenario.advanced and not scenario.fixed("distraction", 0),
    rank=120,
)


@OPTION.rules.on(DISTRACTED)
def always(view: View, _: None, so_far: bool) -> bool:
    return True
