"""SS4 4.17: each side has a few attacks by unmanned boats, against ships that are pinpointed off its ports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from engine.advanced.naval.combat import OPENING_ATTACKS
from engine.advanced.state import DETECTED
from engine.advanced.strikes.advice import shortlist
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.missiles import launch
from engine.advanced.strikes.odds import missile_odds
from engine.components.vocabulary import Constant, Track
from engine.core.choices import check, owed
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Draft, Order, Slot
from engine.core.ruleset import Answer, allowed
from engine.core.state import Decision, Run
from engine.core.view import View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.iran.sorties import quarry
from engine.options.common import advanced_game
from engine.players.advice import advises
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.naval.control import ships
from engine.series.sequence import OPENED, first_side
from engine.series.territory import controller, destroyed
from engine.series.weather import weather

OPTION = Option(
    "ss4-4.17",
    "Unmanned boats",
    "Each side has four attacks on a pinpointed ship in a sea hex near one of its ports.",
    advanced_game,
    group="sea",
    paid_to="",
    rank=720,
)
RULE = "SS4 4.17"

USV_THREAT = Track("usv-threat")

USV_ATTACKS = Constant("usv-attacks")
USV_RANGE = Constant("usv-range")


@dataclass(frozen=True, slots=True)
class DroneBoats(Decision):
    """The side may attack with drone boats. It answers with `usv` or `done`."""

    tag = "drone-boats"


@dataclass(frozen=True, slots=True)
class Usv(Order):
    tag = "usv"
    summary = "Attack a ship with unmanned boats"
    example = "usv on SAG1"
    synonyms = ("auv",)
    grammar = (Slot("target", "target", "the ship", ("on", "at", "against")),)
    target: str


@OPTION.rules.on(OPENED)
def stock(game: Game, _: None) -> None:
    for side in game.scenario.sides:
        game.set_track(USV_THREAT, side, game.const(USV_ATTACKS))


@OPTION.rules.on(OPENING_ATTACKS)
def before_all_else(view: View, _: None, steps: list[Run]) -> list[Run]:
    sides = sorted(view.scenario.sides, key=lambda side: side != first_side(view))
    return [*(Run("drone-boats", side) for side in sides), *steps]


@OPTION.rules.step("drone-boats")
def drone_boats(game: Game, side: str) -> None:
    if weather(game) != "storm" and game.track(USV_THREAT, side):
        game.ask(DroneBoats(side))


def swarm(view: View, side: str, ship: str) -> Missile:
    """The attack is a Naval SSM's, with its modifiers."""
    return Missile(side, "anti-ship", "unmanned boats", ship, "US" if side == view.allied else "")


OPTION.rules.may_decline(DroneBoats)


@OPTION.rules.answer(DroneBoats, Usv)
class SendDrones(Answer[DroneBoats, Usv]):
    def check(self, view: View, decision: DroneBoats, order: Usv) -> None:
        ship = quarry(view, decision.side, order.target, RULE)
        most = view.const(USV_RANGE)
        if view.board.kind(ship.at) != "sea" or DETECTED not in ship.marks:
            raise Illegal(f"{ship.name} must be in a sea hex, and point detected", RULE)
        held = (port for port in view.board.ports if controller(view, port) == decision.side)
        ports = (port for port in held if not destroyed(view, port, "port"))  # SR 27.7.2
        if all(view.board.distance(port, ship.at) > most for port in ports):
            raise Illegal(f"{ship.name} is not within {most} hexes of a port of yours that stands", RULE)

    def apply(self, game: Game, decision: DroneBoats, order: Usv) -> None:
        game.close(decision)
        game.add_to_track(USV_THREAT, decision.side, -1, f"an attack on {game.name(order.target)}", RULE)
        launch(game, swarm(game, decision.side, order.target))
        game.push(Run("missile-impacts"))

    def offer(self, view: View, decision: DroneBoats, draft: Draft, slot: str) -> Iterable[str]:
        return [ship.id for ship in ships(view) if view.hostile(decision.side, ship.side)]


@rolls_of.register
def odds(order: Usv, view: View) -> Iterator[Forecast]:
    return missile_odds(view, swarm(view, owed(view).side, order.target))


@advises(DroneBoats)
def advice(view: View, decision: DroneBoats, rng: Random) -> Iterator[Order]:
    hostile = (ship.id for ship in ships(view) if view.hostile(decision.side, ship.side))
    reached = [id for id in hostile if allowed(check, view, Usv(id))]
    yield from (Usv(target.id) for target in shortlist(view, decision.side, reached))


@answers(DroneBoats, "drone-boats")
def by_doctrine(view: View, decision: DroneBoats, doctrine: Doctrine) -> Reply:
    order = next(advice(view, decision, Random(0)), None)
    return (order, "it is the best ship in reach") if order else (Done(), "no ship in reach is worth it")
