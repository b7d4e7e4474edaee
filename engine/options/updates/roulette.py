"""SS4 3.1.3: each nuclear marker risks the end of the world as it is placed, and more than the one before."""

from collections.abc import Iterator

from engine.advanced.nuclear.attacks import PLACED
from engine.advanced.nuclear.escalation import OUTCOMES, after_the_blast, end_the_world, risk_of_global_war
from engine.advanced.nuclear.events import Warhead
from engine.advanced.nuclear.odds import ROLLS_BEFORE_YIELD
from engine.advanced.nuclear.orders import Nuke
from engine.advanced.state import NUCLEAR_ATTACKS
from engine.core.choices import STAKES
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Order
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most
from engine.options.common import advanced_war
from engine.series import limits

RULE = "SS4 3.1.3"

OPTION = Option(
    "ss4-3.1.3",
    "Nuclear roulette",
    "Each nuclear marker that is placed is likelier to end the world, and lose its side the game.",
    advanced_war,
    replaces=(after_the_blast, risk_of_global_war),
    group="updates",
    rank=300,
)


def fatal_roll(view: View) -> int:
    """Return the highest roll that ends the world if one more marker is placed."""
    return int(limits.used(view, NUCLEAR_ATTACKS))


@OPTION.rules.on(PLACED)
def at_once(game: Game, warhead: Warhead) -> None:
    end_the_world(game, warhead.side, fatal_roll(game) - 1, RULE)


@OPTION.rules.on(STAKES)
def risk_of_one_more(view: View, order: Order) -> Iterator[str]:
    if isinstance(order, Nuke):
        risk = min(100, 10 * (fatal_roll(view) + 1))
        yield f"Placing it has a {risk}% chance of starting a global war, which you lose ({RULE})."


@OPTION.rules.on(ROLLS_BEFORE_YIELD)
def odds(view: View, _: None) -> Iterator[Forecast]:
    yield at_most("Escalation", fatal_roll(view), OUTCOMES)
