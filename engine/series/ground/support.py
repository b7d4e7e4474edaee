"""Air Points, helicopters and ships in support of a combat (SR 9.2.4, 9.2.5, 9.6.1)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.components.vocabulary import Constants
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Check, Gather, Rules, Trigger, Value
from engine.core.view import View
from engine.series.air.defense import Mission, air_defense, escorts, forbid_escort
from engine.series.air.helicopters import fly_mission, require_in_range
from engine.series.air.points import has_air_units, require_air_points
from engine.series.casualties import survivors
from engine.series.naval.gunfire import require_gunfire
from engine.series.state import AIR_POINTS_LEFT, FOUGHT, RETREATED, Force

RULES = Rules(rank=90)
AIR = "air"

HELICOPTERS_MOST = Constants("helicopters-{}", ("attacking", "defending"))
AIR_POINTS_MOST = Constants("air-{}", ("attacking", "defending"))
AIRCRAFT_MOST = Constants("aircraft-{}", ("attacking", "defending"))


@dataclass(frozen=True, slots=True)
class Backing:
    force: Force
    target: str
    attacking: bool

    @property
    def role(self) -> str:
        return _role(self.attacking)


@dataclass(frozen=True, slots=True)
class Request:
    """A request asks for the words that can go in a slot of an attack or a defense."""

    side: str
    draft: Draft
    slot: str
    attacking: bool


# Turns the numbers in an order into the counters that they stand for.
WITH_SUPPORT: Value[Backing, Force] = Value()
BACKINGS: Check[Backing] = Check()
SUPPORT_OFFERS: Gather[Request, Word] = Gather()
SUPPORT_COMMITTED: Trigger[Force] = Trigger()
# What each part of a side's support is worth before air defense, as a positive amount, by the key of `turned_back`.
SUPPORT: Value[Force, dict[str, Modifier]] = Value()


def _role(attacking: bool) -> str:
    return "attacking" if attacking else "defending"


def with_support(view: View, force: Force, target: str, attacking: bool) -> Force:
    return WITH_SUPPORT(view, Backing(force, target, attacking), force)


@RULES.on(BACKINGS)
def enough_air_points(view: View, backing: Backing) -> None:
    force, role = backing.force, _role(backing.attacking)
    if force.aircraft or force.escorts or force.weasels:
        raise Illegal("This game has no air units", "SR 6.2.1", "Give a number of Air Points, as 'air 2'.")
    if force.air > (most := view.const(AIR_POINTS_MOST[role])):
        raise Illegal(f"At most {most} Air Points may support the {role} side", "SR 6.2.1")
    forbid_escort(force.escort, "Combat support")
    require_air_points(view, force.side, force.air)


def require_support(view: View, force: Force, target: str, attacking: bool) -> None:
    role = _role(attacking)
    BACKINGS(view, Backing(force, target, attacking))
    units = view.own(force.side, force.support)
    helicopters = [unit for unit in units if unit.counter.helicopter]
    if len(helicopters) > (most := view.const(HELICOPTERS_MOST[role])):
        raise Illegal(f"At most {most} helicopter{'s' * (most != 1)} may support the {role} side", "SR 6.5.3")
    if force.escort and not (force.air or helicopters):
        raise Illegal("There is nothing in the air to escort", "SR 6.2.2")
    for unit in units:
        if RETREATED in unit.marks and unit.at == target:
            raise Illegal(f"{unit.name} has just retreated there, and adds nothing to the defense", "SR 9.8.6")
        if unit.counter.helicopter:
            require_in_range(view, unit, target)
        elif unit.counter.warship:
            require_gunfire(view, unit, target)
        elif not unit.counter.guns:
            able = (
                "HQs, artillery, helicopters and ships"
                if view.scenario.advanced
                else "artillery, helicopters and ships"
            )
            raise Illegal(f"{unit.name} can't give support: only {able} can", "SR 9.2.4")


def offer_support(view: View, side: str, draft: Draft, slot: str, attacking: bool) -> Iterable[Word]:
    if slot == "support":
        return [unit.id for unit in view.forces(side) if not unit.counter.ground or unit.counter.guns]
    if slot == "escort":
        return escorts(view, side) if has_air_units(view) else ()
    return SUPPORT_OFFERS(view, Request(side, draft, slot, attacking))


@RULES.on(SUPPORT_OFFERS)
def offer_air_points(view: View, request: Request) -> Iterable[Word]:
    most = min(view.const(AIR_POINTS_MOST[_role(request.attacking)]), view.track(AIR_POINTS_LEFT, request.side))
    return range(1, most + 1) if request.slot == "air" else ()


def commit_support(game: Game, force: Force) -> None:
    game.add_to_track(AIR_POINTS_LEFT, force.side, -force.air)
    for unit in game.pick(force.support):
        if unit.counter.helicopter:
            fly_mission(game, unit)
        elif unit.counter.ship:
            game.mark([unit.id], FOUGHT)
    SUPPORT_COMMITTED(game, force)


def missions(view: View, force: Force, target: str) -> dict[str, Mission]:
    """Return what air defense fires at: the Air Points together, and each helicopter."""
    flights = {AIR: Mission(force.side, "air-support", target)} if force.air else {}
    for unit in view.pick(force.support):
        if unit.counter.helicopter:
            flights[unit.id] = Mission(force.side, "helicopter-support", target, (unit.id,))
    return flights


def under_fire(game: Game, force: Force, target: str) -> Force:
    fired = {key: air_defense(game, mission).points for key, mission in missions(game, force, target).items()}
    return replace(force, turned_back=fired)


def support_modifiers(view: View, force: Force, attacking: bool) -> Iterator[Modifier]:
    sign, whose = (-1, "") if attacking else (1, "defending ")
    parts = {AIR: Modifier(force.air, f"{whose}air", "SR 6.2.1")}
    for unit in survivors(view, force.support):
        if not unit.counter.ground:
            parts[unit.id] = Modifier(
                unit.face.support, unit.name, "SR 6.5.3" if unit.counter.helicopter else "SR 7.3.6"
            )
    left = ((part, part.amount - force.turned_back.get(key, 0)) for key, part in SUPPORT(view, force, parts).items())
    yield from (replace(part, amount=sign * points) for part, points in left if points > 0)


def air_limit(view: View, role: str) -> int:
    """Return the most air support that the `attacking` or the `defending` side may have."""
    return view.const((AIRCRAFT_MOST if has_air_units(view) else AIR_POINTS_MOST)[role])
