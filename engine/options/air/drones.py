"""SS4 4.1.10: Drone Strikes, which are cruise missiles that need no launcher and face all of the air defenses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.air.defenses import DEFENSES, Defenses, against_aircraft
from engine.advanced.air.forces import Plane
from engine.advanced.air.interception import HUNTERS
from engine.advanced.air.missions import INTERCEPTABLE
from engine.advanced.air.odds import gets_through
from engine.advanced.air.package import Package
from engine.advanced.nations import leading_nation, require_committed
from engine.advanced.slots import TARGET
from engine.advanced.state import CRUISE_MISSILES, SUPPLY_POINTS
from engine.advanced.strikes.advice import LAST_MISSILES, Wanted, effect, missile_shortlist
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.launchers import Launcher, missile_targets
from engine.advanced.strikes.missiles import missile_package, require_missile, require_pregame_left
from engine.advanced.strikes.odds import launch_odds
from engine.advanced.strikes.orders import MissileStrikes
from engine.advanced.strikes.table import CRUISE, Blow
from engine.advanced.supply.points import require_supply_points, spend_supply_points
from engine.advanced.turns import non_allied_first
from engine.components.vocabulary import Constant, Limits, Track
from engine.core.dice import Roll
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.ruleset import Answer, allowed
from engine.core.state import Run
from engine.core.view import View
from engine.forecasts.forecast import rolls_of
from engine.iran.state import DIEGO_GARCIA
from engine.options.air import missile_hunting
from engine.options.common import air_option, inserted
from engine.series import limits
from engine.series.advice import MORE_PURCHASES
from engine.series.decisions import Replacements
from engine.series.sequence import STEPS

OPTION = air_option(
    "4.1.10",
    "Drone strikes",
    "Both sides get drones: cruise missiles that need no launcher, but face AAA and fighters too.",
    "air-war",
    missile_hunting.RULES,
    rank=450,
)
RULE = "SS4 4.1.10"

DRONE_STRIKES = Track("drones")

DRONE_DICE = Constant("drone-dice")
DRONES_MOST = Constant("drones-most")
DRONES_A_POINT = Constant("drones-a-point")
DRONES_FLOWN = Limits[str]("phase", "drones {}")


@dataclass(frozen=True, slots=True)
class Drone(Order):
    tag = "drone"
    summary = "Launch a Drone Strike (SS4 4.1.10)"
    example = "drone on 2706-airbase"
    synonyms = ("drones",)
    grammar = (TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Restock(Order):
    tag = "restock"
    summary = "Spend Supply Points on more Drone Strikes (SS4 4.1.10)"
    example = "restock 2"
    grammar = (Slot("points", "number", "the Supply Points"),)
    points: int


@dataclass(frozen=True, slots=True)
class DronesRolled(Event):
    """The dice are added up, or where there is a `stock` of cruise missiles, taken from that."""

    tag = "drones-rolled"
    side: str
    rolls: tuple[Roll, ...]
    stock: int | None
    drones: int


@OPTION.rules.on(STEPS)
def with_the_allocations(view: View, phase: str, steps: list[Run]) -> list[Run]:
    return inserted(steps, "allocate-drones", ["intervention-allocations"], after=True)


@OPTION.rules.step("allocate-drones")
def allocate_drones(game: Game, _: str) -> None:
    """Of the non-Allied nations, only Russia and China have cruise missiles (GSR 14.1)."""
    for side in non_allied_first(game):
        if side == game.allied:
            stock = None
            rolls = tuple(game.roll() for _ in range(game.const(DRONE_DICE)))
            game.set_track(DRONE_STRIKES, side, sum(roll.value for roll in rolls))
        else:
            stock = sum(game.track(CRUISE_MISSILES, id) for id, whose in game.scenario.side_of.items() if whose == side)
            rolls = (game.roll(),)
            game.set_track(DRONE_STRIKES, side, stock - rolls[0].value)
        game.tell(DronesRolled(side, rolls, stock, game.track(DRONE_STRIKES, side)))


def require_drone(view: View, side: str) -> None:
    require_pregame_left(view)
    require_committed(view, leading_nation(view, side), "A drone", "GSR 14.3.9.4")
    if not view.track(DRONE_STRIKES, side):
        raise Illegal("You have no Drone Strikes left", RULE, "Buy more with your replacements: restock 1.")
    if limits.used(view, DRONES_FLOWN[side]) >= (most := view.const(DRONES_MOST)):
        raise Illegal(f"Each side launches {most} Drone Strikes in a strike phase", RULE)


@OPTION.rules.answer(MissileStrikes, Drone)
class LaunchDrone(Launcher[Drone]):
    def missile(self, view: View, side: str, order: Drone) -> Missile:
        return Missile(side, "drone", "", order.target, leading_nation(view, side))

    def check(self, view: View, decision: MissileStrikes, order: Drone) -> None:
        require_drone(view, decision.side)
        place = require_missile(view, self.missile(view, decision.side, order)).place
        if place == DIEGO_GARCIA or (view.board.kind(place) == "at-sea" and not view.board.zone(place)):
            raise Illegal(f"{view.name(place)} is beyond the reach of drones", RULE)

    def pay(self, game: Game, missile: Missile) -> None:
        limits.spend(game, DRONES_FLOWN[missile.side])
        game.add_to_track(DRONE_STRIKES, missile.side, -1)

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        return missile_targets(view, decision.side, "drone") if allowed(require_drone, view, decision.side) else ()


@OPTION.rules.on(DEFENSES)
def as_against_aircraft(view: View, package: Package, usual: Defenses) -> Defenses:
    return against_aircraft(view, package) if package.task == "drone" else usual


@OPTION.rules.on(INTERCEPTABLE)
def seen_in_time(view: View, sighting: tuple[Package, str], so_far: bool) -> bool:
    return so_far or (sighting[0].task, sighting[1]) == ("drone", "ED")


@OPTION.rules.on(HUNTERS)
def one_drone_each(view: View, package: Package, hunters: list[Plane]) -> list[Plane]:
    return missile_hunting.unspent(view, package, hunters) if package.task == "drone" else hunters


@OPTION.rules.answer(Replacements, Restock)
class BuyDrones(Answer[Replacements, Restock]):
    def check(self, view: View, decision: Replacements, order: Restock) -> None:
        if not order.points:
            raise Illegal("Spend at least one Supply Point", RULE)
        require_supply_points(view, leading_nation(view, decision.side), order.points, RULE)
        most = view.components.tracks[DRONE_STRIKES].most
        if view.track(DRONE_STRIKES, decision.side) + order.points * view.const(DRONES_A_POINT) > most:
            raise Illegal(f"The track holds {most} Drone Strikes", RULE)

    def apply(self, game: Game, decision: Replacements, order: Restock) -> None:
        self.spend(game, decision, order)

    def spend(self, game: Game, decision: Replacements, order: Restock) -> None:
        spend_supply_points(game, leading_nation(game, decision.side), order.points, "drones", RULE)
        game.add_to_track(
            DRONE_STRIKES, decision.side, order.points * game.const(DRONES_A_POINT), "Supply Points", RULE
        )

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[Word]:
        return range(1, min(5, view.track(SUPPLY_POINTS, leading_nation(view, decision.side))) + 1)


rolls_of.register(Drone, launch_odds)


# The least that a drone should bring.
WORTH_A_DRONE = 0.1
# Supply Points that are better kept for repairs.
KEPT = 10


@OPTION.rules.on(LAST_MISSILES)
def advice(view: View, wanted: Wanted) -> Iterator[Order]:
    side, kinds = wanted
    if not view.track(DRONE_STRIKES, side):
        return
    gains = {}
    for target, value in missile_shortlist(view, side, "drone", kinds).items():
        blow = Blow(side, CRUISE, CRUISE, target, leading_nation(view, side), cruise=True)
        flown = missile_package(view, Missile(side, "drone", "", target.id, leading_nation(view, side)))
        gains[target.id] = value * effect(view, blow) * gets_through(view, flown)
    yield from (Drone(id) for id in sorted(gains, key=lambda id: -gains[id]) if gains[id] >= WORTH_A_DRONE)


@OPTION.rules.on(MORE_PURCHASES)
def restocking(view: View, side: str) -> Iterator[Order]:
    funds = view.track(SUPPLY_POINTS, leading_nation(view, side))
    if view.track(DRONE_STRIKES, side) < view.const(DRONES_MOST) and funds > KEPT:
        yield Restock(1)
