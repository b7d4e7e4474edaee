"""Air units and helicopters in support of a combat (SR 23.5, GSR 13.4, 13.5).

An order gives numbers, as in the Standard Game, and the best suited air units are taken unless it names them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air import forces
from engine.advanced.air.bases import require_runway
from engine.advanced.air.company import (
    chosen_escorts,
    offer_company,
    require_company,
    require_screens,
)
from engine.advanced.air.gauntlet import Detect, Penetrate
from engine.advanced.air.interception import Interception
from engine.advanced.air.missions import FORMED, Delivery, launch, mission
from engine.advanced.air.package import Package
from engine.advanced.nations import bloc, withdrawing
from engine.core.dice import Modifier, net
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Word
from engine.core.ruleset import Rules, Value, allowed
from engine.core.view import View
from engine.series.ground import support
from engine.series.ground.attack import battle
from engine.series.ground.support import AIRCRAFT_MOST
from engine.series.state import Battle, Fighting, Force

RULES = Rules(rank=140)
RULE = "SR 23.5"

# Whether a nation's support counts in full.
FULL_SUPPORT: Value[str, bool] = Value()
# What a side's air units add to a combat, of the ratings that nothing else has halved.
AIR_SUPPORT: Value[Force, int] = Value()


def _in_full(view: View, force: Force, nation: str) -> bool:
    own = any(bloc(view, unit.counter.nation) == bloc(view, nation) for unit in view.pick(force.units))
    return FULL_SUPPORT(view, nation, own)


def support_value(view: View, force: Force, nation: str, value: int) -> int:
    """Halve air support, rounding down, where no unit of its nationality is fighting (GSR 13.5)."""
    return value if _in_full(view, force, nation) else value // 2


def _halved_already(plane: forces.Plane) -> bool:
    """No rating is halved twice (SR 22.2.1)."""
    return plane.weathered or plane.stretched


def _value(view: View, force: Force, plane: forces.Plane) -> int:
    rating = plane.ratings.support
    return rating if _halved_already(plane) else support_value(view, force, plane.counter.nation, rating)


def _require_willing(view: View, backing: support.Backing, nation: str, name: str) -> None:
    own = any(unit.counter.nation == nation for unit in view.pick(backing.force.units))
    if withdrawing(view, nation) and (backing.attacking or not own):
        raise Illegal(f"{name} is withdrawing, and supports only its own nation's defenders", "GSR 14.3.9")


@RULES.on(support.WITH_SUPPORT)
def best_suited(view: View, backing: support.Backing, force: Force) -> Force:
    flight = forces.own_planes(view, force.side, force.aircraft)
    company = forces.own_planes(view, force.side, (*force.escorts, *force.weasels))
    if len(flight) < force.air:
        able = (
            p for p in forces.available(view, force.side) if _value(view, force, p) and p not in (*flight, *company)
        )
        for plane in sorted(able, key=lambda p: (p.box != "ready", -_value(view, force, p), p.ratings.strike)):
            willing = allowed(_require_willing, view, backing, plane.counter.nation, plane.id)
            together = allowed(forces.require_coordinated, view, [*flight, *company, plane])
            if len(flight) < force.air and willing and together:
                flight.append(plane)
    screens = company[len(force.escorts) :]
    escorts = chosen_escorts(view, force.side, force.escorts, force.escort, (*flight, *screens), backing.target)
    force = replace(force, air=max(force.air, len(flight)), aircraft=tuple(plane.id for plane in flight))
    return replace(force, escort=max(force.escort, len(escorts)), escorts=escorts)


def _most(view: View, attacking: bool) -> int:
    return view.const(AIRCRAFT_MOST["attacking"] if attacking else AIRCRAFT_MOST["defending"])


@RULES.on(support.BACKINGS)
def enough_air_units(view: View, backing: support.Backing) -> None:
    force = backing.force
    if force.air > (most := _most(view, backing.attacking)):
        raise Illegal(f"At most {most} air unit{'' if most == 1 else 's'} may support the {backing.role} side", RULE)
    if force.air > len(force.aircraft):
        raise Illegal(f"You have {len(force.aircraft)} ready to fly that support together", "SR 22.1")
    flight = forces.own_flight(view, force.side, force.aircraft)
    for plane in flight:
        forces.require_flyable(view, plane)
        _require_willing(view, backing, plane.counter.nation, plane.id)
        forces.require_rating(plane, "support")
    company = []
    if force.escort or force.weasels:
        if not flight:
            raise Illegal("Escorts and Wild Weasels go only with air units: a helicopter flies alone", RULE)
        forces.own_planes(view, force.side, (*force.aircraft, *force.escorts, *force.weasels))
        company = require_company(view, force.side, force.escorts, force.escort, force.weasels, backing.target, RULE)
        require_screens(view, company[len(force.escorts) :], stand_ins=True)
    forces.require_coordinated(view, (*flight, *company))


@RULES.on(support.BACKINGS)
def willing_and_able(view: View, backing: support.Backing) -> None:
    for unit in view.own(backing.force.side, backing.force.support):
        _require_willing(view, backing, unit.counter.nation, unit.name)
        require_runway(view, unit)


@RULES.on(support.SUPPORT_OFFERS)
def offer_air_units(view: View, request: support.Request) -> Iterable[Word]:
    draft = request.draft
    if request.slot in ("weasels", "fighters"):
        flying = draft.one("air") or draft.one("aircraft")
        return offer_company(view, request.side, draft, request.slot, stand_ins=True) if flying else ()
    able = [plane for plane in forces.available(view, request.side) if plane.ratings.support]
    if request.slot == "aircraft":
        return forces.one_of_each(sorted(able, key=lambda plane: -plane.ratings.support), draft.all("aircraft"))
    return range(1, min(len(able), _most(view, request.attacking)) + 1) if request.slot == "air" else ()


@RULES.on(support.SUPPORT_COMMITTED)
def take_off(game: Game, force: Force) -> None:
    forces.change_planes(game, (*force.aircraft, *force.escorts, *force.weasels), box="mission")


def _rating(view: View, id: str) -> int:
    return view.units[id].face.support if id in view.units else forces.planes(view)[id].ratings.support


def rating_left(view: View, package: Package, id: str) -> int:
    """Return a flyer's Combat Support Rating, less what the defenses have taken off it (SR 23.5, 24.5.2)."""
    return max(0, _rating(view, id) - net(package.borne_by(id)))


@RULES.on(support.SUPPORT)
def by_their_ratings(view: View, force: Force, parts: dict[str, Modifier]) -> dict[str, Modifier]:
    """The air units are of one nationality, and it is their total that is halved."""

    def brought(id: str) -> int:
        return _rating(view, id) if force.arrived is None else force.arrived.get(id, 0)

    value = 0
    if force.aircraft:
        flight = [forces.planes(view)[id] for id in force.aircraft]
        whole = sum(brought(plane.id) for plane in flight if not _halved_already(plane))
        value = AIR_SUPPORT(view, force, whole) if _in_full(view, force, flight[0].counter.nation) else whole // 2
        value += sum(brought(plane.id) for plane in flight if _halved_already(plane))
    rated = {support.AIR: Modifier(value, " and ".join(id for id in force.aircraft if brought(id)), RULE)}
    for unit in view.pick(force.support):
        if unit.counter.helicopter:
            rated[unit.id] = Modifier(
                support_value(view, force, unit.counter.nation, brought(unit.id)), unit.name, RULE
            )
    return parts | rated


def support_packages(view: View, force: Force, target: str) -> list[Package]:
    """Return a side's missions: the air units together, and each helicopter alone."""
    helicopters = (unit.id for unit in view.pick(force.support) if unit.counter.helicopter)
    packages = [Package(force.side, "support", target, (id,)) for id in helicopters]
    if force.aircraft:
        flyers = (*force.aircraft, *force.weasels)
        packages.insert(0, Package(force.side, "support", target, flyers, force.escorts, weasels=force.weasels))
    return [FORMED(view, None, package) for package in packages]


def supported(view: View, package: Package) -> Force:
    fought = battle(view)
    return fought.attacker if fought.attacker.side == package.side else fought.defender


def _with_force(fought: Battle, force: Force) -> Battle:
    return replace(fought, attacker=force) if force.side == fought.attacker.side else replace(fought, defender=force)


@RULES.step("support-fire")
def support_fire(game: Game, _: str) -> None:
    """Both sides' missions are all looked for before any is intercepted or fired at (SR 24.1)."""
    fought = battle(game)
    numbers: tuple[int, ...] = ()
    for force in (fought.attacker, fought.defender):
        numbers += tuple(launch(game, package) for package in support_packages(game, force, fought.target))
        game.put(Fighting(_with_force(battle(game), replace(force, arrived={}))))
    if numbers:
        game.push(Detect(numbers), Interception(numbers), *(Penetrate(number, GiveSupport()) for number in numbers))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class GiveSupport(Delivery):
    """What a flyer brings is settled now, whatever AAA does to it afterwards (SR 24.6)."""

    tag = "give-support"

    def run(self, game: Game) -> None:
        package = mission(game, self.mission)
        force = supported(game, package)
        arrived = {**(force.arrived or {}), self.flyer: rating_left(game, package, self.flyer)}
        game.put(Fighting(_with_force(battle(game), replace(force, arrived=arrived))))
