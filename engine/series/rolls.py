"""The commonest kind of roll, and modifiers whose amounts are in the data."""

from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.view import View
from engine.series.events import Tested
from engine.series.weather import weather


def roll_at_most(
    game: Game, most: int, what: str, results: tuple[str, str], rule: str, modifiers: tuple[Modifier, ...] = ()
) -> bool:
    """Make a roll that succeeds on a number or less. `results` are the words for success and for failure."""
    roll = game.roll(modifiers)
    passed = roll.total <= most
    game.tell(Tested(what, roll, most, results[not passed], rule))
    return passed


def modifier(view: View, constant: Constant, label: str, rule: str, times: object = 1) -> Modifier:
    """Make a modifier from a constant. `times` is a count or a condition."""
    return Modifier(view.const(constant) * (times if isinstance(times, int) else bool(times)), label, rule)


def weather_modifier(view: View, chart: Constants[str], rule: str) -> Modifier:
    now = weather(view)
    return Modifier(0 if now == "clear" else view.const(chart[now]), now, rule)


def effective(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple(each for each in modifiers if each.amount)
