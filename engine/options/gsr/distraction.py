"""GSR 17.9, laid over any Advanced scenario. Its rules are in `engine.advanced.setup`."""

from engine.core.option import Option

OPTION = Option(
    "gsr-17.9",
    "Opportunity in Distraction",
    "China must intervene, and US ships and bombers may be diverted to Taiwan.",
    lambda scenario: scenario.advanced and not scenario.fixed("distraction", 0),
    rank=120,
)
