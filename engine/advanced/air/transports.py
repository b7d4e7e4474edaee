"""Moves by air under the Advanced Game's air defense, and its paradrops (SR 24.3.3, 24.3.4, 25.1, 25.1.1)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.advanced.air.company import free_escorts, offer_company, require_company, require_screens
from engine.advanced.air.gauntlet import Detect, Penetrate, detection
from engine.advanced.air.interception import Interception
from engine.advanced.air.missions import Delivery, launch, mission, update
from engine.advanced.air.package import Package, Task
from engine.advanced.damage.hits import LEVELS, harm
from engine.advanced.targets import known
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Word
from engine.core.ruleset import Rules
from engine.core.state import Step
from engine.core.view import View
from engine.series.air.defense import ESCORTED, ESCORTS, Mission, beside_enemy_combat_unit, helicopter_reach
from engine.series.air.lift import COMPANY_OFFERS, LANDING, TAKE_OFF, CompanyRequest, Lift, by_mission, land, mission_of
from engine.series.air.paradrop import COLUMNS, DROP_MODIFIERS, drop_terrain
from engine.series.events import ParadropRolled
from engine.series.ground.evacuation import FLOWN_OUT

RULES = Rules(rank=145)
RULE = "SR 25.1"
TASKS: dict[str, Task] = {"paradrop": "paradrop", "airlift": "airlift", "airmobile": "airmobile", "rebase": "rebase"}


@RULES.on(ESCORTS)
def from_the_air_superiority_box(view: View, side: str, _: int) -> int:
    return len(free_escorts(view, side))


@RULES.on(COMPANY_OFFERS)
def offer_escorts_and_screens(view: View, request: CompanyRequest) -> Iterable[Word]:
    return offer_company(view, request.side, request.draft, request.slot, stand_ins=False)


def _escorts(view: View, move: Mission) -> tuple[str, ...]:
    """Return the escorts that are named, and the best of the rest. Any nations may fly these together (GSR 13.4)."""
    others = [plane.id for plane in free_escorts(view, move.side, (), move.target) if plane.id not in move.fighters]
    return (*move.fighters, *others[: max(0, move.escort - len(move.fighters))])


@RULES.on(ESCORTED)
def enough_escorts(view: View, moves: list[Mission]) -> None:
    """Each stack is a mission, with escorts of its own."""
    move = moves[0]
    if move.flight == "rebase" and (move.escort or move.fighters or move.weasels):
        raise Illegal("A helicopter rebases alone: air units go only with moves of troops", RULE)
    if len(moves) > 1 and (move.fighters or move.weasels):
        raise Illegal("The air units that you name go with one mission", RULE, "Give each stack its own order.")
    company = require_company(view, move.side, _escorts(view, move), move.escort, move.weasels, move.target, RULE)
    require_screens(view, [plane for plane in company if plane.id in move.weasels], stand_ins=False)
    if (wanted := move.escort * len(moves)) > (free := len(free_escorts(view, move.side, (), move.target))):
        raise Illegal(f"These {len(moves)} missions need {wanted} escorts, and you have {free}", RULE)


def move_package(view: View, move: Mission) -> Package:
    """Return a move by air as a mission that is bound for its landing."""
    package = Package(move.side, TASKS[move.flight], move.target, (*move.units, *move.weasels), _escorts(view, move))
    origin = move.target if move.leaving else move.start(view)
    reach = helicopter_reach(view, move) if move.flight == "rebase" else move.reach
    package = replace(package, weasels=move.weasels, origin=origin, reach=reach, pool=move.pool)
    return replace(package, leaving=move.leaving, fleeing=move.fleeing or move.leaving)


def legs(view: View, package: Package) -> list[Package]:
    """Return the mission at each place where it meets air defense, in turn.

    A helicopter that flees meets it at its base (SR 6.5.1.3). Troops that are flown from beside an enemy combat unit
    meet it there as well as where they land (SR 8.5.4.3).
    """
    taking_off = replace(package, place=package.origin, leaving=True)
    if package.fleeing:
        return [taking_off]
    flown = package.task == "airmobile" and package.origin != package.place
    return (
        [taking_off, package] if flown and beside_enemy_combat_unit(view, package.side, package.origin) else [package]
    )


@RULES.on(TAKE_OFF)
def stack_by_stack(view: View, lifts: list[Lift], _: Sequence[Step]) -> Sequence[Step]:
    return [Transport(group) for group in by_mission(view, lifts)]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Transport(Step):
    """This is one mission. If it is aborted, its move and whatever lifted it are spent."""

    tag = "transport"
    lifts: tuple[Lift, ...]

    def run(self, game: Game) -> None:
        package = move_package(game, mission_of(game, self.lifts))
        number = launch(game, package)
        *earlier, last = legs(game, package)
        steps: list[Step] = []
        for leg in (*earlier, last):
            steps.append(FlyTo(number, leg.place, leg.leaving))
            steps += detection(number) if steps[1:] else [Detect((number,))]
            steps.append(Interception((number,)))
            steps.append(Penetrate(number, Touchdown(self.lifts)) if leg is last else Penetrate(number, onward=True))
        game.push(*steps)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class FlyTo(Step):
    tag = "fly-to"
    number: int
    place: str
    leaving: bool

    def run(self, game: Game) -> None:
        update(game, replace(mission(game, self.number), place=self.place, leaving=self.leaving))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Touchdown(Delivery):
    tag = "touchdown"
    lifts: tuple[Lift, ...]

    def run(self, game: Game) -> None:
        aboard = mission(game, self.mission).flyers
        land(game, [lift for lift in self.lifts if lift.unit in aboard])


@RULES.on(FLOWN_OUT)
def fired_at_as_they_go(game: Game, move: Mission) -> None:
    """A retreat by helicopter may cost a step, but is never turned back (SR 9.8.2)."""
    number = launch(game, move_package(game, move))
    game.push(Detect((number,)), Interception((number,)), Penetrate(number))


def drop_marker(view: View, to: str, total: int) -> int:
    return LEVELS[view.charts.result("advanced-paradrop", f"{COLUMNS[drop_terrain(view, to)]} strike", total)]


@RULES.on(LANDING)
def scattered(game: Game, lift: Lift) -> None:
    if lift.manner == "paradrop":
        roll = game.roll(DROP_MODIFIERS(game, lift))
        marker = drop_marker(game, lift.to, roll.total)
        target = known(game, lift.unit)
        game.tell(ParadropRolled(lift.unit, lift.to, drop_terrain(game, lift.to), roll, False, marker))
        harm(game, game.enemy(target.side), target, marker, "scattered in the drop", "SR 25.1.1")
