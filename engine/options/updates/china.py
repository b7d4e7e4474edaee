"""SS4 3.1.6: China's attack helicopter is the Z-21."""

from engine.core.option import Option
from engine.core.view import View
from engine.options.common import Schedule, brings, exchanged
from engine.series.reinforcements import SCHEDULE

OLD, NEW = "Zhi-10", "Z-21"

OPTION = Option(
    "ss4-3.1.6", "Z-21 helicopter", "The heavier Z-21 replaces China's Zhi-10.", brings(OLD), group="updates", rank=350
)


@OPTION.rules.on(SCHEDULE)
def re_equip(view: View, _: None, schedule: Schedule) -> Schedule:
    return exchanged(schedule, {OLD: NEW}) if NEW in view.components.counters else schedule
