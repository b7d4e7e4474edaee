"""Interception, until air/interception.py takes its place."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air import forces
from engine.advanced.air.combat import fight
from engine.advanced.air.defenses import defender, flight
from engine.advanced.air.missions import RETURNED, airborne, mission, update, without
from engine.advanced.air.orders import Intercept, Scramble
from engine.advanced.air.package import InFlight, Package
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Value, Verdict
from engine.core.state import Step
from engine.core.view import View

RULES = Rules(rank=121)
RULES.may_decline(Scramble)
HUNTERS: Value[Package, list[forces.Plane]] = Value()
MOST_HUNTERS: Value[Package, int] = Value()
SCRAMBLED: Verdict[Package, list[forces.Plane]] = Verdict()


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Interception(Step):
    tag = "old-interception"
    numbers: tuple[int, ...]

    def run(self, game: Game) -> None:
        if self.numbers[1:]:
            game.push(Interception(self.numbers[1:]))
        if self.numbers and (package := mission(game, self.numbers[0])).early:
            others = (each for each in game.get(InFlight).missions if each != package)
            game.put(InFlight((*others, package)))
            game.ask(Scramble(defender(game, package)))


def interception_order(view: View, package: Package) -> list[str]:
    """Return the flyers as interceptors meet them: the escorts, best first, then the heaviest strikers."""
    escorts = forces.best_fighters(forces.planes(view)[id] for id in package.escorts)
    laden = sorted(flight(view, package), key=lambda plane: -plane.ratings.strike)
    return [
        *(plane.id for plane in (*escorts, *laden)),
        *(id for id in package.flyers if id not in forces.planes(view)),
    ]


def could_intercept(view: View, package: Package) -> list[forces.Plane]:
    """Return the fighters that could intercept the mission, best first."""
    return forces.best_fighters(HUNTERS(view, package, forces.on_station(view, defender(view, package), package.place)))


def most_hunters(view: View, package: Package) -> int:
    return MOST_HUNTERS(view, package, len(interception_order(view, package)))


@RULES.answer(Scramble, Intercept)
class Interceptors(Answer[Scramble, Intercept]):
    def check(self, view: View, decision: Scramble, order: Intercept) -> None:
        able = could_intercept(view, airborne(view))
        for plane in forces.own_planes(view, decision.side, order.aircraft, "superiority"):
            if plane not in able:
                advice = f"Choose from {listed((each.id for each in able), 'and', most=30)}." if able else ""
                raise Illegal(f"{plane.id} can't meet this mission", "SR 24.0", advice)
        if len(order.aircraft) > (most := len(interception_order(view, airborne(view)))):
            raise Illegal(f"Each unit of the mission is met by one interceptor, so {most} at most", "SR 24.0")
        if len(order.aircraft) > (most := most_hunters(view, airborne(view))):
            raise Illegal(f"At most {most} may intercept this mission", "SR 24.0")

    def apply(self, game: Game, decision: Scramble, order: Intercept) -> None:
        game.close(decision)
        package = airborne(game)
        hunters = forces.best_fighters(forces.planes(game)[id] for id in order.aircraft)
        forces.send(game, hunters, "flown", "intercepting", "SR 24.0")
        for hunter, id in zip(SCRAMBLED(game, package, hunters), interception_order(game, package), strict=False):
            out = fight(game, hunter.id, id, laden=package.flyers)
            package = without(replace(package, intercepted=(*package.intercepted, id)), out)
        update(game, package)
        RETURNED(game, order.aircraft)

    def offer(self, view: View, decision: Scramble, draft: Draft, slot: str) -> Iterable[str]:
        return forces.one_of_each(could_intercept(view, airborne(view)), draft.all("aircraft"))
