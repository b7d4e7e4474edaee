"""SR 12.2.1: an automatic victory needs the initiative."""

from engine.components.scenario import Scenario
from engine.core.option import Option
from engine.core.view import View
from engine.iran.victory import MAY_ROLL_FOR_VICTORY
from engine.series.state import Conditions


def _can_be_won_outright(scenario: Scenario) -> bool:
    return "automatic-victory" in scenario.special_rules


OPTION = Option(
    "sr-12.2.1",
    "Victory needs the initiative",
    "A side rolls for automatic victory only in a turn in which it has the initiative.",
    _can_be_won_outright,
)


@OPTION.rules.on(MAY_ROLL_FOR_VICTORY)
def only_with_the_initiative(view: View, side: str, may: bool) -> bool:
    return may and view.get(Conditions).initiative == side
