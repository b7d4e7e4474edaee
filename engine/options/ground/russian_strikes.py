"""SS4 4.14.4: Russian pilots are practised at air strikes."""

from collections.abc import Iterator

from engine.advanced.strikes.table import STRIKE_MODIFIERS, Blow
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_game
from engine.series.rolls import modifier
from engine.series.state import NON_ALLIED

OPTION = Option(
    "ss4-4.14.4",
    "Russian strike experience",
    "Russian pilots are a step more skilled in air strikes.",
    lambda scenario: advanced_game(scenario) and not scenario.fixed("distraction", 0),
    chosen_by=NON_ALLIED,
    excludes=("gsr-17.9",),
    group="intervention",
    rank=690,
)

EXPERIENCE_STRIKE = Constant("experience-strike")
EXPERIENCE_BEST = Constant("experience-best")


@OPTION.rules.on(STRIKE_MODIFIERS)
def practised(view: View, blow: Blow) -> Iterator[Modifier]:
    if blow.plane and blow.plane.counter.nation == "RU":
        room = blow.plane.pilot > view.const(EXPERIENCE_BEST)
        yield modifier(view, EXPERIENCE_STRIKE, "strike experience", "SS4 4.14.4", room)
