"""Theater weapons: every missile is declared, then all are rolled, and then all take effect (SR 17.1, 26.1).

Whatever fires one checks it with `require_missile`, and declares it with `launch`.
"""

from dataclasses import dataclass, replace

from engine.advanced.air.missions import Delivery, mission
from engine.advanced.air.package import MISSILE, Package, Task
from engine.advanced.air.sortie import Approach
from engine.advanced.detection import strike_target
from engine.advanced.intervention import provoke
from engine.advanced.strikes.declared import Declared, Missile, MissileHit, Weapon
from engine.advanced.strikes.events import GoingIn, Launched
from engine.advanced.strikes.orders import MissileStrikes
from engine.advanced.strikes.table import BALLISTIC, CRUISE, Blow, apply_result, rated_row, require_column, roll_strike
from engine.advanced.targets import INSTALLATIONS, Target, known
from engine.components.vocabulary import Constant, Limit
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Rules
from engine.core.state import Run, Step
from engine.core.view import View
from engine.series import limits

RULES = Rules(rank=170)
RULES.may_decline(MissileStrikes)
MAY_LAUNCH: Check[Missile] = Check()

MISSILE_STRIKE = Constant("missile-strike")
PREGAME_MISSILES = Constant("pregame-missiles")
MISSILES_FIRED = Limit("phase", "missiles")

NAMES: dict[Weapon, str] = {"ballistic": BALLISTIC, "cruise": CRUISE, "anti-ship": "Naval SSM", "drone": "drone"}
# A Naval SSM flies as a cruise missile does (GSR 5.5.3.5.3).
TASKS: dict[Weapon, Task] = {"ballistic": "ballistic", "cruise": "cruise", "anti-ship": "cruise", "drone": "drone"}
# What missiles of both kinds can be aimed at. A Naval SSM marker is an installation (GSR 5.5.3).
FIXED_TARGETS = (*INSTALLATIONS, "ssm", "beachhead", "depot")
CRUISE_TARGETS = (*FIXED_TARGETS, "ship", "detection", "sams", "missiles")


@RULES.step("missile-strikes")
def missile_strikes(game: Game, side: str) -> None:
    """No missile has any effect until all are declared, so the sides are asked together."""
    game.ask(*(MissileStrikes(each) for each in ((side,) if side else game.scenario.sides)))


def require_pregame_left(view: View) -> None:
    if not view.turn and limits.used(view, MISSILES_FIRED) >= (most := view.const(PREGAME_MISSILES)):
        raise Illegal(f"Iran makes {most} missile attacks before the game", view.scenario.rule)


def can_be_aimed(view: View, weapon: Weapon, target: Target) -> bool:
    """Return whether a target is of a kind that the weapon can strike (SR 26.1)."""
    if weapon == "ballistic":
        return target.kind in FIXED_TARGETS or (target.id in view.units and view.units[target.id].counter.guns)
    return target.kind == "ship" if weapon == "anti-ship" else target.kind in CRUISE_TARGETS


_ADVICE: dict[Weapon, str] = {
    "ballistic": "Its targets are installations, airfields, beachheads, depots, HQs and artillery.",
    "cruise": "Its targets are installations, airfields, beachheads, depots, ships, Detection, SAMs and missiles.",
    "anti-ship": "Its targets are ships.",
}


def require_missile(view: View, missile: Missile) -> Target:
    """Return a missile's target, if the missile can be aimed at it. Its range is its launcher's concern."""
    require_pregame_left(view)
    target = strike_target(view, missile.side, missile.target)
    if target.kind == "boats":
        raise Illegal("Only air units, warships and special forces attack patrol boats", "GSR 5.5.2.3")
    if not can_be_aimed(view, missile.weapon, target):
        advice = _ADVICE.get(missile.weapon, _ADVICE["cruise"])
        raise Illegal(f"A {NAMES[missile.weapon]} can't be aimed at {target.name}", "SR 26.1", advice)
    if target.kind == "ship" and view.board.kind(target.place) in ("holding", "land", "island"):
        raise Illegal(f"{target.name} is in port, where only air units can strike it", "SR 17.1")
    require_column(view, missile_blow(view, missile))
    MAY_LAUNCH(view, missile)
    return target


def declared_missiles(view: View, side: str) -> list[Missile]:
    return [missile for missile in view.get(Declared).missiles if missile.side == side]


def launch(game: Game, missile: Missile, announce: bool = True) -> None:
    """Declare a missile. Nothing is rolled yet, so a plan can call this too."""
    declared = game.get(Declared)
    game.put(replace(declared, missiles=(*declared.missiles, missile)))
    limits.spend(game, MISSILES_FIRED)
    if announce:
        game.tell(Launched(missile.side, missile.weapon, missile.launcher, missile.target))


def missile_package(view: View, missile: Missile) -> Package:
    place = known(view, missile.target).place
    return Package(missile.side, TASKS[missile.weapon], place, (MISSILE,), target=missile.target)


def missile_blow(view: View, missile: Missile, package: Package | None = None) -> Blow:
    """Return a missile's blow, with whatever it has met on its flight in `package`."""
    weapon = missile.weapon
    if weapon == "anti-ship":
        row = rated_row("naval", view.const(MISSILE_STRIKE))
    else:
        row = BALLISTIC if weapon == "ballistic" else CRUISE
    blow = Blow(missile.side, NAMES[weapon], row, known(view, missile.target), missile.nation)
    burdens = package.borne_by(MISSILE) if package else ()
    return replace(blow, cruise=weapon != "ballistic", burdens=burdens, warhead=missile.warhead)


@RULES.step("missile-impacts")
def missile_impacts(game: Game, _: str) -> None:
    """The non-Allied side's are rolled first, and each side's in the order that it declared them."""
    declared = game.get(Declared)
    missiles = sorted(declared.missiles, key=lambda missile: missile.side == game.allied)
    game.put(replace(declared, missiles=()))
    game.push(*map(MissileFlies, missiles), Run("missile-results"))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class MissileFlies(Step):
    tag = "missile-flies"
    missile: Missile

    def run(self, game: Game) -> None:
        package = missile_package(game, self.missile)
        game.push(Approach(package, MissileArrives(self.missile)))
        provoke(game, known(game, package.target))
        game.tell(GoingIn(package, NAMES[self.missile.weapon]))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class MissileArrives(Delivery):
    tag = "missile-arrives"
    missile: Missile

    def run(self, game: Game) -> None:
        if amount := roll_strike(game, missile_blow(game, self.missile, mission(game, self.mission))):
            declared = game.get(Declared)
            game.put(replace(declared, hits=(*declared.hits, MissileHit(self.missile, amount))))


@RULES.step("missile-results")
def missile_results(game: Game, _: str) -> None:
    declared = game.get(Declared)
    game.put(replace(declared, hits=()))
    game.push(*(Detonate(hit) for hit in declared.hits))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Detonate(Step):
    tag = "detonate"
    hit: MissileHit

    def run(self, game: Game) -> None:
        apply_result(game, missile_blow(game, self.hit.missile), self.hit.amount)
