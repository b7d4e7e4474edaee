"""Sending interceptors against the missions that were detected early (SR 17.1.5.2, 24.4, 24.4.1)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.advanced.air import forces
from engine.advanced.air.defenses import defender
from engine.advanced.air.events import Scrambled
from engine.advanced.air.fights.rounds import three_rounds
from engine.advanced.air.fights.state import Fight
from engine.advanced.air.missions import disclose, mission
from engine.advanced.air.orders import Intercept, Scramble
from engine.advanced.air.package import MISSILES, Package
from engine.components.vocabulary import Constant
from engine.core.choices import owed
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Gather, Rules, Trigger, Value, allowed
from engine.core.state import Corner, Run, Step
from engine.core.view import Unit, View
from engine.series.naval.loading import in_port
from engine.series.naval.voyages import sea_box

RULES = Rules(rank=121)
RULES.may_decline(Scramble)
RULE = "SR 24.4"

INTERCEPTORS_MOST = Constant("interceptors-most")

# The fighters that could intercept a mission, and how many of them may.
HUNTERS: Value[Package, list[forces.Plane]] = Value()
MOST_HUNTERS: Value[Package, int] = Value()
# What happens to a mission and its interceptors before they fight.
BEFORE_THE_FIGHT: Gather[Package, Step] = Gather()
# A mission's air combat is over, and its `Fight` has not yet been put away.
INTERCEPTION_ENDED: Trigger[Package] = Trigger()
# A fighter meets a missile or a drone, and stays in its box.
MEETS_A_MISSILE: Trigger[tuple[Package, str]] = Trigger()


@dataclass(frozen=True, slots=True)
class Interceptors(Corner):
    """This holds the fighters that are sent against each mission, by its number, until they fight."""

    tag = "interceptors"
    sent: dict[int, tuple[str, ...]] = field(default_factory=dict)


def interceptors_of(view: View, number: int) -> tuple[str, ...]:
    return view.get(Interceptors).sent.get(number, ())


def _ship_struck(view: View, package: Package) -> Unit | None:
    ship = view.units.get(package.target) if package.task == "strike" else None
    return ship if ship and ship.counter.ship and ship.in_play and not in_port(view, ship) else None


def _on_deck(view: View, package: Package, side: str) -> list[forces.Plane]:
    """Return the ready fighters of the ships that are where the target is, if that is a ship (SR 17.1.5.2)."""
    if (ship := _ship_struck(view, package)) is None:
        return []
    waters = sea_box(view.board, ship.at)
    afloat = (plane for plane in forces.ready(view, side) if plane.naval)
    near = (plane for plane in afloat if sea_box(view.board, view.units[plane.base].at) == waters)
    return [plane for plane in near if allowed(forces.require_fighter, view, plane)]


def could_intercept(view: View, package: Package) -> list[forces.Plane]:
    """Return the fighters that could intercept the mission, best first."""
    side = defender(view, package)
    busy = {id for ids in view.get(Interceptors).sent.values() for id in ids}
    able = (*forces.on_station(view, side, package.place), *_on_deck(view, package, side))
    return forces.best_fighters(HUNTERS(view, package, [plane for plane in able if plane.id not in busy]))


def most_hunters(view: View, package: Package) -> int:
    return MOST_HUNTERS(view, package, 1 if package.task in MISSILES else view.const(INTERCEPTORS_MOST))


def unmet(view: View, numbers: Sequence[int]) -> list[Package]:
    """Return those of the missions that have no interceptors yet, and could have."""
    waiting = (mission(view, number) for number in numbers if not interceptors_of(view, number))
    return [package for package in waiting if could_intercept(view, package)]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Interception(Step):
    """All the interceptors are sent before any of them fights (SR 24.4)."""

    tag = "interception"
    numbers: tuple[int, ...]

    def run(self, game: Game) -> None:
        early = unmet(game, [number for number in self.numbers if mission(game, number).early])
        by_side: dict[str, list[int]] = {}
        for package in early:
            by_side.setdefault(defender(game, package), []).append(package.number)
        if early:
            game.push(*(MeetMission(package.number) for package in early))
            game.ask(*(Scramble(side, tuple(numbers)) for side, numbers in by_side.items()))


def asked_about(view: View, order: Intercept) -> Package:
    """Return the mission that an order is for: the one that it names, or else the first that is left."""
    decision = owed(view)
    assert isinstance(decision, Scramble)
    return _mission_meant(view, decision, order.mission)


def _mission_meant(view: View, decision: Scramble, number: int) -> Package:
    waiting = unmet(view, decision.missions)
    if package := next((each for each in waiting if number in (0, each.number)), None):
        return package
    advice = f"Choose mission {listed((str(each.number) for each in waiting), most=30)}." if waiting else ""
    raise Illegal(f"You can't intercept mission {number} now" if number else "No mission is left to meet", RULE, advice)


@RULES.answer(Scramble, Intercept)
class SendInterceptors(Answer[Scramble, Intercept]):
    def check(self, view: View, decision: Scramble, order: Intercept) -> None:
        package = _mission_meant(view, decision, order.mission)
        able = could_intercept(view, package)
        for plane in forces.own_planes(view, decision.side, order.aircraft):
            if plane not in able:
                advice = f"Choose from {listed((each.id for each in able), 'and', most=30)}."
                raise Illegal(f"{plane.id} is {forces.BOX_NAMES[plane.box]}, and can't meet this mission", RULE, advice)
        if len(order.aircraft) > (most := most_hunters(view, package)):
            raise Illegal(f"At most {most} may intercept this mission", RULE)

    def apply(self, game: Game, decision: Scramble, order: Intercept) -> None:
        package = _mission_meant(game, decision, order.mission)
        game.put(Interceptors({**game.get(Interceptors).sent, package.number: order.aircraft}))
        if package.task not in MISSILES:
            forces.change_planes(game, order.aircraft, box="mission")
            game.tell(Scrambled(decision.side, order.aircraft, package.seen_by(None)))
        if not unmet(game, decision.missions):
            game.close(decision)

    def offer(self, view: View, decision: Scramble, draft: Draft, slot: str) -> Iterable[Word]:
        waiting = unmet(view, decision.missions)
        if slot == "mission":
            return [package.number for package in waiting] if len(waiting) > 1 else ()
        meant = [package for package in waiting if draft.number("mission") in (0, package.number)]
        return forces.one_of_each(could_intercept(view, meant[0]), draft.all("aircraft")) if meant else ()


def _release(game: Game, number: int) -> tuple[str, ...]:
    ids = interceptors_of(game, number)
    game.put(Interceptors({each: sent for each, sent in game.get(Interceptors).sent.items() if each != number}))
    return ids


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class MeetMission(Step):
    tag = "meet-mission"
    number: int

    def run(self, game: Game) -> None:
        if not interceptors_of(game, self.number):
            return
        if mission(game, self.number).task in MISSILES:
            for id in _release(game, self.number):
                MEETS_A_MISSILE(game, (mission(game, self.number), id))
            return
        disclose(game, self.number)
        game.push(*BEFORE_THE_FIGHT(game, mission(game, self.number)), JoinBattle(self.number))

    def skip(self, game: Game) -> None:
        forces.land(game, _release(game, self.number))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class JoinBattle(Step):
    tag = "join-battle"
    number: int

    def run(self, game: Game) -> None:
        ids = tuple(id for id in _release(game, self.number) if forces.planes(game)[id].box == "mission")
        game.put(Fight(self.number, ids))
        game.push(*three_rounds(reengaging=True), Run("interceptors-home"), Run("end-air-fight"))

    def skip(self, game: Game) -> None:
        forces.land(game, _release(game, self.number))


@RULES.step("interceptors-home")
def interceptors_home(game: Game, _: str) -> None:
    """Naval air that has defended a ship is ready again (SR 17.1.5.2). The escorts go home with their mission."""
    fight = game.get(Fight)
    if _ship_struck(game, mission(game, fight.mission)):
        forces.change_planes(game, [id for id in fight.interceptors if forces.planes(game)[id].naval], box="ready")
    forces.land(game, fight.interceptors)
    INTERCEPTION_ENDED(game, mission(game, fight.mission))
