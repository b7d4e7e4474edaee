"""Strikes by Air Points, and Standard air defense against a strike phase's missions (SR 29.1.2).

They are declared, flown and rolled as any others are. Only the fire that they meet on the way differs.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air.defenses import FIRE, Fire, attack_helicopter
from engine.advanced.air.missions import MINE_LOST, SETTING_OUT, missions
from engine.advanced.air.package import MINE, MISSILES, Package, Stage
from engine.advanced.air.sortie import Approach
from engine.advanced.detection import strike_target
from engine.advanced.strikes.air import BLOW, FlyStrike, blow_of, declare, open_targets, require_declarable
from engine.advanced.strikes.attacks import fly_against_targets
from engine.advanced.strikes.mining import DropMines, FlyMines, mining_package
from engine.advanced.strikes.orders import AerialMining, Airmine, Airstrike, AirStrikes
from engine.advanced.strikes.table import Blow, rated_row, require_column
from engine.advanced.targets import known
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Word
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.view import View
from engine.notation.verbs import MEANT
from engine.options.series.air_points.orders import PointMine, PointStrike
from engine.series.air.defense import Mission, air_defense, escorts, require_escorts
from engine.series.air.points import require_air_points
from engine.series.state import AIR_POINTS_LEFT

RULES = Rules()
RULE = "SR 29.1.2"
REPLACED = (FlyStrike, FlyMines)

STRIKE_POINTS_MOST = Constant("points-striking-most")


@dataclass(frozen=True, slots=True)
class TooWeak(Event):
    """The strike chart has no column for the `points` that air defense has left."""

    tag = "too-weak"
    target: str
    points: int


@RULES.on(MEANT)
def by_the_usual_verbs(view: View, _: None, kind: type[Order]) -> type[Order]:
    return PointStrike if kind is Airstrike else PointMine if kind is Airmine else kind


def _with_points(package: Package, points: int) -> Package:
    """Air Points have no counter, so they fly under words for them."""
    flyers = (f"{points} Air Point{'' if points == 1 else 's'}",) if points else ()
    return replace(package, flyers=flyers, points=points)


def point_package(view: View, side: str, order: PointStrike) -> Package:
    place = known(view, order.target).place
    return _with_points(Package(side, "strike", place, (), target=order.target, escort=order.escort), order.points)


def most_striking(view: View, side: str) -> int:
    return min(view.const(STRIKE_POINTS_MOST), view.track(AIR_POINTS_LEFT, side))


@RULES.answer(AirStrikes, PointStrike)
class FlyPoints(Answer[AirStrikes, PointStrike]):
    def check(self, view: View, decision: AirStrikes, order: PointStrike) -> None:
        strike_target(view, decision.side, order.target)
        most = view.const(STRIKE_POINTS_MOST)
        if not 1 <= order.points <= most:
            raise Illegal(f"A strike takes 1 to {most} Air Points, besides its escort", RULE)
        require_escorts(view, order.escort)
        require_air_points(view, decision.side, order.points + order.escort)
        require_declarable(view, point_package(view, decision.side, order))

    def spend(self, game: Game, decision: AirStrikes, order: PointStrike) -> None:
        game.add_to_track(AIR_POINTS_LEFT, decision.side, -order.points - order.escort)
        declare(game, point_package(game, decision.side, order))

    def apply(self, game: Game, decision: AirStrikes, order: PointStrike) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: AirStrikes, draft: Draft, slot: str) -> Iterable[Word]:
        most = most_striking(view, decision.side)
        if slot == "target":
            return open_targets(view, decision.side) if most else ()
        return range(most, 0, -1) if slot == "points" else escorts(view, decision.side)


def mine_package(view: View, side: str, order: PointMine) -> Package:
    return replace(mining_package(view, side, Airmine(order.place)), escort=order.escort)


@RULES.answer(AerialMining, PointMine)
class FlyMinesWithPoints(Answer[AerialMining, PointMine]):
    def check(self, view: View, decision: AerialMining, order: PointMine) -> None:
        FlyMines().check(view, decision, Airmine(order.place, thicken=order.thicken))
        require_escorts(view, order.escort)
        require_air_points(view, decision.side, order.escort)

    def spend(self, game: Game, decision: AerialMining, order: PointMine) -> None:
        game.add_to_track(AIR_POINTS_LEFT, decision.side, -order.escort)

    def apply(self, game: Game, decision: AerialMining, order: PointMine) -> None:
        game.close(decision)
        self.spend(game, decision, order)
        game.push(Approach(mine_package(game, decision.side, order), DropMines(order.thicken)))

    def offer(self, view: View, decision: AerialMining, draft: Draft, slot: str) -> Iterable[Word]:
        return escorts(view, decision.side) if slot == "escort" else FlyMines().offer(view, decision, draft, slot)


@RULES.step("strike-missions")
def one_at_a_time(game: Game, side: str) -> None:
    """Nothing has to be detected first, so each mission is fired at just before it strikes."""
    for package in reversed(missions(game, side)):
        fly_against_targets(game, [package])


@RULES.on(FIRE)
def only_at_missiles(view: View, roll: tuple[Package, Stage], fire: Fire | None) -> Fire | None:
    """A ship's close-in guns are all that is left of Advanced air defense (SR 17.1.5)."""
    package, _ = roll
    return fire if package.task in MISSILES else None


def standard_mission(view: View, package: Package) -> Mission | None:
    """Return a mission as Standard air defense sees it, which takes no notice of missiles."""
    side = package.side
    if package.task in MISSILES:
        return None
    if package.task == "mining":
        return Mission(side, "mining", package.place, escort=package.escort)
    if package.task == "airlift":
        return Mission(side, "airlift", package.place, package.flyers)
    if attack_helicopter(view, package):
        return Mission(side, "helicopter-strike", package.place, package.flyers)
    track = not package.place or known(view, package.target).kind == "boats"
    return Mission(side, "strike", package.target if track else package.place, escort=package.escort)


@RULES.on(SETTING_OUT)
def under_standard_fire(game: Game, _: None, package: Package) -> Package:
    """The result comes off a strike's Air Points or its helicopter's rating, and stops anything else (SR 6.6.1.1)."""
    mission = standard_mission(game, package)
    if mission is None:
        return package
    turned_back = air_defense(game, mission).points
    if mission.flight == "strike":
        return _if_strong_enough(game, _with_points(package, max(0, package.points - turned_back)))
    if mission.flight == "helicopter-strike":
        helicopter = game.units[package.flyers[0]]
        if helicopter.in_play and helicopter.face.support > turned_back:
            return _if_strong_enough(game, replace(package, points=helicopter.face.support - turned_back))
    elif not turned_back:
        return package
    if MINE in package.flyers:
        MINE_LOST(game, package)
    return replace(package, flyers=())


def _if_strong_enough(game: Game, package: Package) -> Package:
    if not package.flyers or allowed(require_column, game, blow_of(game, package, package.flyers[0])):
        return package
    game.tell(TooWeak(package.target, package.points))
    return replace(package, flyers=())


@RULES.on(BLOW)
def with_what_is_left(view: View, package: Package, blow: Blow) -> Blow:
    return replace(blow, row=rated_row("helicopter", package.points)) if blow.helicopter and package.points else blow
