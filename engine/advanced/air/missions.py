"""Flying a mission through detection, interception, SAMs and AAA (SR 24.0), and a paradrop's landing after it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air import forces
from engine.advanced.air.bases import lose_airmobile_point
from engine.advanced.air.combat import fight
from engine.advanced.air.defenses import SIGHTING, Stage, defender, fire, flight
from engine.advanced.air.mission_events import DefenseRolled, MissionFlown
from engine.advanced.air.orders import Intercept, Scramble
from engine.advanced.air.package import MISSILE, InFlight, Package
from engine.advanced.strikes.damage import LEVELS, harm
from engine.advanced.targets import known
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Trigger, Value, Verdict
from engine.core.state import Run, Step
from engine.core.view import View
from engine.series.air.lift import LANDING, Lift
from engine.series.air.paradrop import COLUMNS, DROP_MODIFIERS, drop_terrain
from engine.series.casualties import lose_step
from engine.series.events import ParadropRolled

RULES = Rules(rank=120)
RULES.may_decline(Scramble)
GUNS = {"sam": "SAMs", "aaa": "AAA"}

# A strike or support mission as it is formed, and any mission as it sets out.
FORMED: Value[None, Package] = Value()
SETTING_OUT: Verdict[None, Package] = Verdict()
# By the mission and how it was seen: whether it can be intercepted, and the steps that follow that.
INTERCEPTABLE: Value[tuple[Package, str], bool] = Value()
GUNFIRE: Value[Package, list[Step]] = Value()
# Those that a stage's fire can fall on.
EXPOSED: Value[tuple[Package, Stage], tuple[str, ...]] = Value()
# The fighters that could intercept a mission, how many of them may, and those that get to it.
HUNTERS: Value[Package, list[forces.Plane]] = Value()
MOST_HUNTERS: Value[Package, int] = Value()
SCRAMBLED: Verdict[Package, list[forces.Plane]] = Verdict()
# Air units that are back from a mission or an interception.
RETURNED: Trigger[tuple[str, ...]] = Trigger()


def airborne(view: View) -> Package:
    """Return the mission that is being flown."""
    package = view.get(InFlight).package
    assert package is not None
    return package


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Approach(Step):
    tag = "approach"
    package: Package

    def run(self, game: Game) -> None:
        package = self.package
        self.skip(game)
        if package.flyers != (MISSILE,):
            game.tell(MissionFlown(package))
        package = SETTING_OUT(game, None, package)
        seen = detect(game, package)
        game.put(InFlight(package := replace(package, detected=bool(seen))))
        game.push(*GUNFIRE(game, package, [*([Run("sam-fire")] if seen else []), Run("aaa-fire")]))
        if interceptable(game, package, seen):
            game.ask(Scramble(defender(game, package)))

    def skip(self, game: Game) -> None:
        game.put(InFlight(self.package))
        flying = (*self.package.flyers, *self.package.escorts)
        forces.change_planes(game, [id for id in flying if id in forces.planes(game)], box="mission")


def detect(game: Game, package: Package, against: tuple[str, ...] = ()) -> str:
    """Roll for detection, and return ED, D or nothing."""
    if not (radar := fire(game, package, "detection")):
        return ""
    roll = game.roll(radar.modifiers)
    seen = SIGHTING(game, package, game.charts.result(radar.chart, radar.column, roll.total))
    game.tell(DefenseRolled(package.side, "detection", radar.column, roll, seen, against=against))
    return seen


def interceptable(view: View, package: Package, seen: str) -> bool:
    return INTERCEPTABLE(view, (package, seen), seen == "ED" and package.flyers != (MISSILE,))


def come_home(game: Game) -> Package:
    """End the mission, and return what got through."""
    package = airborne(game)
    flying = tuple(id for id in (*package.flyers, *package.escorts) if id in forces.planes(game))
    forces.change_planes(game, [id for id in flying if forces.planes(game)[id].box == "mission"], box="flown")
    game.put(InFlight())
    RETURNED(game, flying)
    return package


def without(package: Package, out: Iterable[str]) -> Package:
    gone = set(out)
    parts = (package.flyers, package.escorts, package.weasels)
    flyers, escorts, weasels = (tuple(id for id in ids if id not in gone) for ids in parts)
    return replace(package, flyers=flyers, escorts=escorts, weasels=weasels)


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
        game.put(InFlight(package))
        RETURNED(game, order.aircraft)

    def offer(self, view: View, decision: Scramble, draft: Draft, slot: str) -> Iterable[str]:
        return forces.one_of_each(could_intercept(view, airborne(view)), draft.all("aircraft"))


@RULES.step("sam-fire")
def sam_fire(game: Game, _: str) -> None:
    game.put(InFlight(shoot(game, airborne(game), "sam")))


@RULES.step("aaa-fire")
def aaa_fire(game: Game, _: str) -> None:
    game.put(InFlight(shoot(game, airborne(game), "aaa")))


def shoot(game: Game, package: Package, stage: Stage, against: tuple[str, ...] = ()) -> Package:
    """A loss or an abort falls by lot on one of the mission's own units. Escorts stay clear."""
    if not package.flyers or not (guns := fire(game, package, stage)):
        return package
    roll = game.roll(guns.modifiers)
    victim = ""
    lot = None
    result = game.charts.result(guns.chart, guns.column, roll.total)
    if result in ("X", "A"):
        exposed = EXPOSED(game, (package, stage), package.flyers)
        lot = game.roll(faces=len(exposed)) if len(exposed) > 1 else None
        victim = exposed[lot.value if lot else 0]
    game.tell(DefenseRolled(package.side, stage, guns.column, roll, result, victim, lot, against))
    if result.isdigit():
        return replace(package, penalty=package.penalty + int(result))
    stopped = result and not _flies_on(game, package, victim, result, GUNS[stage])
    return without(package, [victim]) if stopped else package


def _flies_on(game: Game, package: Package, id: str, result: str, why: str) -> bool:
    if id in forces.planes(game):
        if result == "X":
            forces.damage_plane(game, id, why, "SR 24.0")
        else:
            forces.change_planes(game, [id], box="aborted")
        return forces.planes(game)[id].box not in ("aborted", "eliminated")
    if id in game.units and result == "X":
        lose_step(game, id, why, "SR 24.0")
        if package.task == "airmobile":
            lose_airmobile_point(game, package.side, why, "SR 24.0")
        return game.units[id].in_play
    return False


def drop_marker(view: View, to: str, total: int) -> int:
    return LEVELS[view.charts.result("advanced-paradrop", f"{COLUMNS[drop_terrain(view, to)]} strike", total)]


@RULES.on(LANDING)
def scattered(game: Game, lift: Lift) -> None:
    if lift.manner == "paradrop":
        roll = game.roll(DROP_MODIFIERS(game, lift))
        marker, target = drop_marker(game, lift.to, roll.total), known(game, lift.unit)
        game.tell(ParadropRolled(lift.unit, lift.to, drop_terrain(game, lift.to), roll, False, marker))
        harm(game, game.enemy(target.side), target, marker, "scattered in the drop", "SR 8.5.3")
