"""Air units in support of a combat, and as escorts to a lift (SR 9.6.1, SR 23.0, GSR 13.4, 13.5).

An order gives numbers, as in the Standard Game, and the best suited air units are taken unless it names them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from engine.advanced.air import forces
from engine.advanced.air.bases import require_runway
from engine.advanced.air.missions import FORMED, Approach, come_home
from engine.advanced.air.package import InFlight, Package
from engine.advanced.nations import bloc, withdrawing
from engine.core.dice import Modifier, net
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Word
from engine.core.ruleset import Gather, Rules, Value, allowed
from engine.core.state import Step
from engine.core.view import View
from engine.series.air.defense import ESCORTED, ESCORTS, ESCORTS_MOST, Mission
from engine.series.air.lift import TAKE_OFF, Lift, land, mission_of
from engine.series.air.paradrop import DROP_MODIFIERS
from engine.series.ground import support
from engine.series.ground.attack import battle
from engine.series.ground.chart import SUPPORT_MOST
from engine.series.ground.support import AIRCRAFT_MOST
from engine.series.state import Fighting, Force

RULES = Rules(rank=140)

# Whether a nation's support counts in full.
FULL_SUPPORT: Value[str, bool] = Value()
# A side's air units that may escort from outside the Air Superiority Box.
SPARE_ESCORTS: Gather[str, forces.Plane] = Gather()


def support_value(view: View, force: Force, nation: str, value: int) -> int:
    """Halve air support, rounding down, where no unit of its nationality is fighting (GSR 13.5)."""
    own = any(bloc(view, unit.counter.nation) == bloc(view, nation) for unit in view.pick(force.units))
    return value if FULL_SUPPORT(view, nation, own) else value // 2


def _value(view: View, force: Force, plane: forces.Plane) -> int:
    return support_value(view, force, plane.counter.nation, plane.ratings.support)


def _require_willing(view: View, backing: support.Backing, nation: str, name: str) -> None:
    own = any(unit.counter.nation == nation for unit in view.pick(backing.force.units))
    if withdrawing(view, nation) and (backing.attacking or not own):
        raise Illegal(f"{name} is withdrawing, and supports only its own nation's defenders", "GSR 14.3.9")


def free_escorts(view: View, side: str, like: Sequence[forces.Plane] = (), place: str = "") -> list[forces.Plane]:
    """Return the free escorts that can fly with the others, best first."""
    aloft = (*forces.on_station(view, side, place), *SPARE_ESCORTS(view, side))
    free = (plane for plane in aloft if not plane.has("home-defense") and plane not in like)
    willing = (plane for plane in free if not withdrawing(view, plane.counter.nation))
    return forces.best_fighters(plane for plane in willing if allowed(forces.require_coordinated, view, [plane, *like]))


@RULES.on(support.WITH_SUPPORT)
def best_suited(view: View, backing: support.Backing, force: Force) -> Force:
    flight = forces.own_planes(view, force.side, force.aircraft)
    able = (plane for plane in forces.available(view, force.side) if _value(view, force, plane) and plane not in flight)
    for plane in sorted(
        able, key=lambda plane: (plane.box != "ready", -_value(view, force, plane), plane.ratings.strike)
    ):
        willing = allowed(_require_willing, view, backing, plane.counter.nation, plane.id)
        if len(flight) < force.air and willing and allowed(forces.require_coordinated, view, [*flight, plane]):
            flight.append(plane)
    escorts = tuple(plane.id for plane in free_escorts(view, force.side, flight, backing.target)[: force.escort])
    return replace(force, air=max(force.air, len(flight)), aircraft=tuple(p.id for p in flight), escorts=escorts)


def _most(view: View, attacking: bool) -> int:
    return view.const(AIRCRAFT_MOST["attacking"] if attacking else AIRCRAFT_MOST["defending"])


@RULES.on(support.BACKINGS)
def enough_air_units(view: View, backing: support.Backing) -> None:
    force, most = backing.force, _most(view, backing.attacking)
    if force.air > most:
        role = "attacking" if backing.attacking else "defending"
        raise Illegal(f"At most {most} air unit{'' if most == 1 else 's'} may support the {role} side", "SR 9.6.1")
    if force.air > len(force.aircraft):
        raise Illegal(f"You have {len(force.aircraft)} ready to fly that support together", "SR 22.1")
    flight = forces.own_flight(view, force.side, force.aircraft)
    for plane in flight:
        forces.require_flyable(view, plane)
        _require_willing(view, backing, plane.counter.nation, plane.id)
        if not plane.ratings.support:
            raise Illegal(f"{plane.id} has no combat support rating", "SR 9.6.1")
    for unit in view.own(force.side, force.support):
        _require_willing(view, backing, unit.counter.nation, unit.name)
        require_runway(view, unit)
    forces.require_coordinated(view, flight)
    _require_escorts(view, force.escort, len(force.escorts))


def _require_escorts(view: View, wanted: int, free: int) -> None:
    if wanted > (most := view.const(ESCORTS_MOST)):
        raise Illegal(f"At most {most} fighters may escort a mission", "SR 23.0")
    if wanted > free:
        raise Illegal(f"The Air Superiority Box has {free} that can escort this", "SR 23.0")


@RULES.on(support.SUPPORT_OFFERS)
def offer_air_units(view: View, request: support.Request) -> Iterable[Word]:
    able = [plane for plane in forces.available(view, request.side) if plane.ratings.support]
    if request.slot == "aircraft":
        return forces.one_of_each(sorted(able, key=lambda plane: -plane.ratings.support), request.draft.all("aircraft"))
    return range(1, min(len(able), _most(view, request.attacking)) + 1) if request.slot == "air" else ()


@RULES.on(support.SUPPORT_COMMITTED)
def take_off(game: Game, force: Force) -> None:
    forces.change_planes(game, (*force.aircraft, *force.escorts), box="mission")


@RULES.on(support.SUPPORT)
def by_their_ratings(view: View, force: Force, parts: dict[str, Modifier]) -> dict[str, Modifier]:
    """The air units are of one nationality, and it is their total that is halved."""
    flight = [forces.planes(view)[id] for id in force.aircraft]
    total = sum(plane.ratings.support for plane in flight)
    value = support_value(view, force, flight[0].counter.nation, total) if flight else 0
    rated = {support.AIR: Modifier(value, " and ".join(force.aircraft), "SR 9.6.1")}
    for unit in view.pick(id for id in parts if id != support.AIR):
        if unit.counter.helicopter:
            value = support_value(view, force, unit.counter.nation, parts[unit.id].amount)
            rated[unit.id] = replace(parts[unit.id], amount=value)
    return parts | rated


def support_packages(view: View, force: Force, target: str) -> dict[str, Package]:
    """Return the missions by their key in `turned_back`: the air units together, and each helicopter.

    The escorts go with the first.
    """
    flyers = {support.AIR: force.aircraft} if force.aircraft else {}
    flyers |= {unit.id: (unit.id,) for unit in view.pick(force.support) if unit.counter.helicopter}
    return {
        key: FORMED(view, None, Package(force.side, "support", target, ids, () if index else force.escorts))
        for index, (key, ids) in enumerate(flyers.items())
    }


@RULES.step("support-fire")
def support_fire(game: Game, _: str) -> None:
    fought, steps = battle(game), list[Step]()
    for force, attacking in ((fought.attacker, True), (fought.defender, False)):
        for key, package in support_packages(game, force, fought.target).items():
            steps += (Approach(package), SupportArrives(attacking, key))
    game.push(*steps)


def reinforced(view: View, force: Force, key: str, package: Package) -> Force:
    """Return the force with what is left of one of its missions."""
    flyers = tuple(id for id in package.flyers if id not in package.weasels)
    lost = package.penalty + sum(net(package.borne_by(id)) for id in flyers) if flyers else view.const(SUPPORT_MOST)
    aircraft = flyers if key == support.AIR else force.aircraft
    return replace(force, aircraft=aircraft, turned_back={**force.turned_back, key: lost})


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SupportArrives(Step):
    tag = "support-arrives"
    attacking: bool
    key: str

    def run(self, game: Game) -> None:
        package = come_home(game)
        fought = battle(game)
        force = reinforced(game, fought.attacker if self.attacking else fought.defender, self.key, package)
        game.put(Fighting(replace(fought, attacker=force) if self.attacking else replace(fought, defender=force)))

    def skip(self, game: Game) -> None:
        come_home(game)


@RULES.on(ESCORTS)
def from_the_air_superiority_box(view: View, side: str, _: int) -> int:
    return len(free_escorts(view, side))


@RULES.on(ESCORTED)
def enough_escorts(view: View, missions: list[Mission]) -> None:
    mission = missions[0]
    _require_escorts(
        view, mission.escort, len(free_escorts(view, mission.side, (), mission.target)) if mission.escort else 0
    )


def lift_package(view: View, lifts: Sequence[Lift]) -> Package:
    """The units of one order fly as one mission."""
    mission = mission_of(view, lifts)
    escorts = tuple(plane.id for plane in free_escorts(view, mission.side, (), mission.target)[: mission.escort])
    return Package(mission.side, lifts[0].manner, mission.target, tuple(lift.unit for lift in lifts), escorts)


@RULES.on(TAKE_OFF)
def as_one_mission(view: View, lifts: list[Lift], _: Sequence[Step]) -> Sequence[Step]:
    return Approach(lift_package(view, lifts)), Touchdown(tuple(lifts))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Touchdown(Step):
    tag = "touchdown"
    lifts: tuple[Lift, ...]

    def run(self, game: Game) -> None:
        package = game.get(InFlight).package
        land(game, [lift for lift in self.lifts if lift.fleeing or (package and lift.unit in package.flyers)])
        come_home(game)

    def skip(self, game: Game) -> None:
        come_home(game)


@RULES.on(DROP_MODIFIERS)
def scattered_by_fire(view: View, lift: Lift) -> Iterator[Modifier]:
    if package := view.get(InFlight).package:
        yield Modifier(package.penalty, "SAMs and AAA", "SR 24.0")
