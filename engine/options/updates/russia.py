"""SS4 3.1.4: Russia's airborne forces are reorganized, and the Tu-160 carries cruise missiles."""

from collections.abc import Mapping

from engine.advanced.air.forces import AIRCRAFT
from engine.components.aircraft import Aircraft
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import Schedule, alongside, brings, exchanged, with_trait
from engine.series.reinforcements import SCHEDULE

# Each new brigade, its HQ, and a brigade to come with in a game that has no HQs.
NEW_BRIGADES = (
    ("97/7Gds", "HQ-7Gds", "108/7Gds"),
    ("237/76Gds", "HQ-76Gds", "104/76Gds"),
    ("299/98Gds", "HQ-98Gds", "217/98Gds"),
    ("119/106Gds", "HQ-106Gds", "51/106Gds"),
)
INDEPENDENT = ("11Gds", "56Gds", "83Gds")

BRIGADES = Option(
    "ss4-3.1.4.1",
    "New Russian brigades",
    "Each of Russia's four airborne divisions comes with a third brigade.",
    brings(*(sister for _, _, sister in NEW_BRIGADES)),
    group="updates",
    rank=310,
)
DISBANDED = Option(
    "ss4-3.1.4.3",
    "No independent Russian brigades",
    "The 11th, 56th and 83rd Guards brigades never come.",
    brings(*INDEPENDENT),
    group="updates",
    rank=330,
)
BLACKJACK = Option(
    "ss4-3.1.4.4",
    "Tu-160 cruise missiles",
    "The Tu-160 can launch cruise missiles.",
    brings("Tu-160/1"),
    group="updates",
    rank=340,
)


@BRIGADES.rules.on(SCHEDULE)
def with_their_divisions(view: View, _: None, schedule: Schedule) -> Schedule:
    for id, *leaders in NEW_BRIGADES:
        for leader in leaders:
            schedule = alongside(schedule, leader, (id,), view.components.counters)
    return schedule


@DISBANDED.rules.on(SCHEDULE)
def struck_off(view: View, _: None, schedule: Schedule) -> Schedule:
    return exchanged(schedule, dict.fromkeys(INDEPENDENT, ""))


@BLACKJACK.rules.on(AIRCRAFT)
def missile_carrier(view: View, _: None, counters: Mapping[str, Aircraft]) -> Mapping[str, Aircraft]:
    return with_trait(counters, "Tu-160", "cruise")
