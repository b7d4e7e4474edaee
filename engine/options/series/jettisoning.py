"""SR 29.4: an air unit that is engaged on a strike or support mission may drop its ordnance, and fight unburdened."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from engine.advanced.air.combat import armed_for, rating
from engine.advanced.air.fights.rounds import ROUND_BEGINS
from engine.advanced.air.fights.state import Fight, change_fight, intercepted, laden, opponents_of
from engine.advanced.air.forces import land, planes, require_among
from engine.advanced.air.interception import INTERCEPTION_ENDED
from engine.advanced.air.missions import update, without
from engine.advanced.air.package import Package
from engine.advanced.slots import AIRCRAFT
from engine.core.errors import listed
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Draft, Order
from engine.core.ruleset import Answer
from engine.core.state import Decision
from engine.core.view import View
from engine.options.air.common import AirNoted
from engine.options.common import two_air_forces
from engine.players.advice import advises, computer_order
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine

OPTION = Option(
    "sr-29.4",
    "Jettisoning ordnance",
    "An intercepted air unit may give up its strike or support, and then fights without the penalty for its load.",
    two_air_forces,
    group="air-war",
)
RULE = "SR 29.4"


@dataclass(frozen=True, slots=True)
class Jettisoning(Decision):
    """Before a round of air combat, engaged air units may drop their ordnance. The answer is `jettison` or `done`."""

    tag = "jettisoning"


@dataclass(frozen=True, slots=True)
class Jettison(Order):
    tag = "jettison"
    summary = "Drop the ordnance of intercepted air units (SR 29.4)"
    example = "jettison F-16/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


OPTION.rules.may_decline(Jettisoning)


def burdened(view: View) -> list[str]:
    """Return the air units that are engaged and still have their ordnance."""
    package = intercepted(view)
    strikers = package.strikers if package else ()
    return [id for id in strikers if id in planes(view) and laden(view, id) and opponents_of(view, id)]


@OPTION.rules.on(ROUND_BEGINS)
def before_each_round(game: Game, _: None) -> None:
    if ids := burdened(game):
        game.ask(Jettisoning(planes(game)[ids[0]].side))


@OPTION.rules.answer(Jettisoning, Jettison)
class DropOrdnance(Answer[Jettisoning, Jettison]):
    def check(self, view: View, decision: Jettisoning, order: Jettison) -> None:
        able = burdened(view)
        require_among(order.aircraft, able, "jettison now", RULE, f"Choose {listed(able)}.")

    def apply(self, game: Game, decision: Jettisoning, order: Jettison) -> None:
        game.close(decision)
        change_fight(game, unladen=(*game.get(Fight).unladen, *order.aircraft))
        game.tell(AirNoted(f"The ordnance of {listed(order.aircraft, 'and')} is jettisoned", RULE))

    def offer(self, view: View, decision: Jettisoning, draft: Draft, slot: str) -> Iterable[str]:
        return burdened(view)


@OPTION.rules.on(INTERCEPTION_ENDED)
def nothing_to_deliver(game: Game, package: Package) -> None:
    if ids := [id for id in game.get(Fight).unladen if id in package.flyers]:
        update(game, without(package, ids))
        land(game, ids)


@advises(Jettisoning)
def advice(view: View, decision: Jettisoning, rng: Random) -> Iterator[Order]:
    """Jettison only for a dogfight in which the air unit fires first, and is better at that than at striking."""

    def gains(id: str) -> bool:
        plane = planes(view)[id]
        first = all(rating(view, id) > rating(view, enemy) for enemy in opponents_of(view, id))
        fighter = armed_for(plane, "dogfight") and plane.ratings.air_combat > plane.ratings.strike + 1
        return view.get(Fight).round == "dogfight" and first and fighter

    yield Jettison(tuple(filter(gains, burdened(view))))


@answers(Jettisoning, "breaking-off")
def doctrine(view: View, decision: Jettisoning, _: Doctrine) -> Reply:
    order = computer_order(view, Random(0))
    return order, "the mission is worth more" if order == Done() else "it is worth more as a fighter"
