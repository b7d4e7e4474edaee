"""GSR 16.13.4.1: the J-20 and J-31 come with China's first fighters."""

from engine.advanced.air.bases import AIR_SCHEDULE
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import Schedule, alongside, brings
from engine.series.state import NON_ALLIED

FIRST_FIGHTER = "J-10/1"

OPTION = Option(
    "gsr-16.13.4.1",
    "Chinese stealth fighters",
    "A J-20 and a J-31 are ready from the start, if China starts at level 2 or more.",
    brings(FIRST_FIGHTER),
    chosen_by=NON_ALLIED,
    group="intervention",
    levels=("PRC:2",),
    rank=230,
)


@OPTION.rules.on(AIR_SCHEDULE)
def with_the_first_fighters(view: View, _: None, schedule: Schedule) -> Schedule:
    if not OPTION.in_play(view):
        return schedule
    return alongside(schedule, FIRST_FIGHTER, ("J-20/1", "J-31/1"), view.components.aircraft)
