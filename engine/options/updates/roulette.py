"""SS4 3.1.3: the sides place nuclear markers by turns, each at a greater risk, and then all are resolved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.advanced.nuclear.attacks import Detonate, detonate, expend_weapon, risk_of_global_war
from engine.advanced.nuclear.odds import ROLLS_BEFORE_YIELD
from engine.advanced.nuclear.orders import NuclearStrikes, Nuke
from engine.advanced.state import NUCLEAR_WEAPONS, Nuclear
from engine.advanced.targets import known, stands
from engine.core.choices import STAKES
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Order
from engine.core.state import Corner, Step
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most
from engine.options.common import advanced_war
from engine.series.rolls import roll_at_most
from engine.series.shown import MAP_MARKERS, MapMarker
from engine.series.state import ALLIED, NON_ALLIED

RULE = "SS4 3.1.3"
OUTCOMES = ("global thermonuclear war", "the world goes on")

OPTION = Option(
    "ss4-3.1.3",
    "Nuclear roulette",
    "The sides place nuclear markers by turns. Each one is likelier to end the world, and lose its side the game.",
    advanced_war,
    replaces=(risk_of_global_war,),
    group="updates",
    rank=300,
)


@dataclass(frozen=True, slots=True)
class Warhead:
    side: str
    target: str
    place: str


@dataclass(frozen=True, slots=True)
class Roulette(Corner):
    """This holds the strike phase's unresolved markers, and the sides that have declined since the last one."""

    tag = "roulette"
    placed: tuple[Warhead, ...] = ()
    declined: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class WarheadPlaced(Event):
    tag = "warhead-placed"
    warhead: Warhead
    number: int


def fatal_roll(view: View) -> int:
    """Return the highest roll that ends the world if one more marker is placed."""
    return len(view.get(Roulette).placed)


@OPTION.rules.step("nuclear-strikes")
def by_turns(game: Game, side: str) -> None:
    """The sequence names this step for each side, and the first is both sides' whole exchange."""
    if side == NON_ALLIED:
        game.push(Spin(side))


@OPTION.rules.inner_step
@dataclass(frozen=True, slots=True)
class Spin(Step):
    """A side has a chance to place a marker. When both have let theirs go by, the markers fall."""

    tag = "spin"
    side: str

    def run(self, game: Game) -> None:
        side, state = self.side, game.get(Roulette)
        if side in state.declined:
            game.put(Roulette())
            game.push(*(Burst(warhead) for warhead in state.placed))
            return
        # It has declined unless it places a marker.
        game.put(replace(state, declined=(*state.declined, side)))
        game.push(Spin(game.enemy(side)))
        if game.track(NUCLEAR_WEAPONS, side) and (side != ALLIED or game.get(Nuclear).released):
            game.ask(NuclearStrikes(side))

    def skip(self, game: Game) -> None:
        game.put(Roulette())


@OPTION.rules.answer(NuclearStrikes, Nuke)
class PlaceWarhead(Detonate):
    def apply(self, game: Game, decision: NuclearStrikes, order: Nuke) -> None:
        side, most = decision.side, fatal_roll(game)
        warhead = Warhead(side, order.target, known(game, order.target).place)
        game.close(decision)
        expend_weapon(game, side)
        game.put(Roulette((*game.get(Roulette).placed, warhead)))
        game.tell(WarheadPlaced(warhead, most + 1))
        if roll_at_most(game, most, "Escalation", OUTCOMES, RULE):
            game.end(game.enemy(side), "global thermonuclear war, lost by the side that placed the last marker", RULE)


@OPTION.rules.inner_step
@dataclass(frozen=True, slots=True)
class Burst(Step):
    """A marker stays in its hex even if an earlier one has killed what it was aimed at. One on a sunk ship is lost."""

    tag = "burst"
    warhead: Warhead

    def run(self, game: Game) -> None:
        target = known(game, self.warhead.target)
        if target.kind != "ship" or stands(game, target):
            detonate(game, self.warhead.side, replace(target, place=self.warhead.place))


@OPTION.rules.on(STAKES)
def risk_of_one_more(view: View, order: Order) -> Iterator[str]:
    if isinstance(order, Nuke):
        risk = min(100, 10 * (fatal_roll(view) + 1))
        yield f"Placing it has a {risk}% chance of starting a global war, which you lose ({RULE})."


@OPTION.rules.on(ROLLS_BEFORE_YIELD)
def odds(view: View, _: None) -> Iterator[Forecast]:
    yield at_most("Escalation", fatal_roll(view), OUTCOMES)


@OPTION.rules.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    return (MapMarker(warhead.place, "nuclear", warhead.side) for warhead in view.get(Roulette).placed)
