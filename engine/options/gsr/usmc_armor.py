"""GSR 16.14: the Marines keep a tank battalion. It is a line in the schedules."""

from engine.core.option import Option
from engine.options.common import scheduled
from engine.series.state import ALLIED

OPTION = Option(
    "gsr-16.14",
    "USMC armor",
    "A Marine tank battalion arrives with the 3rd Marines.",
    scheduled("gsr-16.14"),
    chosen_by=ALLIED,
    group="forces",
    rank=90,
)
