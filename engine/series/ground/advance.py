"""Advance after combat (SR 9.2.8, 9.9)."""

from collections.abc import Iterable
from dataclasses import replace

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View
from engine.series.casualties import survivors
from engine.series.decisions import Pursuit
from engine.series.ground.attack import battle
from engine.series.ground.column import terrain_of
from engine.series.ground.costs import HEIGHTS, going, river_between, unbridged_water
from engine.series.ground.retreat_paths import retreat_distance
from engine.series.ground.stacking import points
from engine.series.orders import Advance
from engine.series.territory import MAY_ENTER, Visit, enemies_at, ground_units, needs_clearing, relocate
from engine.series.weather import weather

RULES = Rules(rank=130)

ADVANCE_MOST = Constant("advance-most")
ADVANCE_MOST_MOUNTAIN = Constant("advance-most-mountain")


def advance_limit(view: View, place: str) -> int:
    """Return the stacking points of attackers that may advance, even if they are all of one division (SR 9.2.8)."""
    return view.const(ADVANCE_MOST_MOUNTAIN if terrain_of(view, place) == "mountain" else ADVANCE_MOST)


def room_left(view: View, decision: Pursuit) -> float:
    return advance_limit(view, decision.target) - decision.advanced


def who_attacked(view: View, units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.id in battle(view).attacker.units]


@RULES.step("advance")
def advance(game: Game, side: str) -> None:
    """Marines who have just landed there are the first of the advance (SR 9.9.4)."""
    fought = battle(game)
    target = fought.target
    if enemies_at(game, target, side):
        return
    attackers = survivors(game, fought.attacker.units)
    origins = dict.fromkeys((*(unit.at for unit in attackers), *fought.origins))
    stacks = (ground_units(game, place, side) for place in origins)
    followers = [unit for stack in stacks for unit in stack if not unit.counter.combatant and unit.face.movement]
    able = (unit.id for unit in (*attackers, *followers) if target in going(game, unit).strides(unit.at))
    landed = points(unit for unit in attackers if unit.at == target)
    _ask(game, Pursuit(side, target, tuple(dict.fromkeys(able)), landed))


def _ask(game: Game, decision: Pursuit) -> None:
    """Leave out the attackers that there is no more room for. Nobody else may go unless an attacker does."""
    units = game.pick(decision.units)
    attackers = who_attacked(game, units)
    barred = [unit for unit in attackers if unit.face.stacking > room_left(game, decision)]
    able = tuple(unit.id for unit in units if unit not in barred)
    if able and (decision.advanced or len(barred) < len(attackers)):
        game.ask(replace(decision, units=able))


def _why_no_breakthrough(view: View, unit: Unit) -> str:
    """Return why the unit can't go beyond the defender's hex at all, or nothing if it can (SR 9.9.1)."""
    fought = battle(view)
    if unit.counter.on_foot or unit.id not in fought.attacker.units:
        return "only motorized and mechanized attackers go one hex further"
    if weather(view) == "storm":
        return "nobody goes further in a storm"
    if fought.amphibious:
        return "nobody goes further after a landing"
    if needs_clearing(view, fought.target):
        return "nobody goes on from a city, an urban hex or an installation"
    if retreat_distance(view, fought.target) < 2 and survivors(view, fought.defender.units):
        return "the defenders fell back only one hex"
    return ""


def _has_gone_ahead(view: View, unit: Unit) -> bool:
    """Return whether the unit is where it is by this same advance. A battle from release 0.1 has no origins."""
    fought = battle(view)
    return unit.id in fought.attacker.units and bool(fought.origins) and unit.at not in fought.origins


def _why_not_to(view: View, unit: Unit, target: str, hex: str) -> str:
    """Return why the unit can't go on from the defender's hex to that one, or nothing if it can (SR 9.9.1)."""
    if hex not in going(view, unit).strides(target):
        return f"it could not move there from {view.name(target)}"
    if any(other.counter.holds_ground and not _has_gone_ahead(view, other) for other in view.at(hex)):
        return "the second hex has to be vacant"
    if needs_clearing(view, hex):
        return "the second hex can't be a city, an urban hex or an installation"
    in_the_heights = terrain_of(view, target) in HEIGHTS or terrain_of(view, hex) in HEIGHTS
    if unbridged_water(view, target, hex):
        return "it takes a bridge to go on over water"
    came_over_water = river_between(view, unit.at, target) or unbridged_water(view, unit.at, target)
    if (in_the_heights or came_over_water) and not view.board.road_between(target, hex):
        return "in highland and mountains, and after crossing water, it has to follow a road"
    return ""


def beyond(view: View, unit: Unit, target: str) -> list[str]:
    """Return the hexes that the unit can go on to from the defender's."""
    if _why_no_breakthrough(view, unit):
        return []
    return [hex for hex in view.board.neighbours(target) if not _why_not_to(view, unit, target, hex)]


def advancing(view: View, decision: Pursuit, order: Advance) -> list[Unit]:
    """Return the named units, or else as many of the attackers as there is room for."""
    if order.units:
        return view.own(decision.side, order.units)
    to = order.to or decision.target
    waiting = view.pick(decision.units)
    units: list[Unit] = []
    for unit in who_attacked(view, waiting) or waiting:
        able = to == decision.target or to in beyond(view, unit, decision.target)
        if able and points(who_attacked(view, [*units, unit])) <= room_left(view, decision):
            units.append(unit)
    return units


def least_advance(view: View, decision: Pursuit) -> Advance | Done:
    """Return the order that moves least: the weakest attacker, from a stack if it can be, unless one has gone in."""
    if decision.advanced:
        return Done()

    def missed(unit: Unit) -> tuple[bool, int]:
        return len(ground_units(view, unit.at, unit.side)) == 1, unit.face.defense

    return Advance((min(who_attacked(view, view.pick(decision.units)), key=missed).id,))


@RULES.answer(Pursuit, Advance)
class Pursue(Answer[Pursuit, Advance]):
    def check(self, view: View, decision: Pursuit, order: Advance) -> None:
        target = decision.target
        to = order.to or target
        units = advancing(view, decision, order) or view.pick(decision.units)
        for unit in units:
            if unit.id not in decision.units:
                raise Illegal(f"{unit.name} can't advance", "SR 9.9", f"These can: {listed(decision.units, 'and')}.")
            if to != target and (why := _why_no_breakthrough(view, unit) or _why_not_to(view, unit, target, to)):
                raise Illegal(f"{unit.name} can't advance to {view.name(to)}: {why}", "SR 9.9.1")
            MAY_ENTER(view, Visit(unit, to))
        attackers = who_attacked(view, units)
        if not attackers and not decision.advanced:
            raise Illegal("At least one of the units that attacked has to advance", "SR 9.9")
        if points(attackers) > room_left(view, decision):
            most = advance_limit(view, target)
            total = decision.advanced + points(attackers)
            raise Illegal(f"{most} stacking points of attackers may advance, and this would make {total:g}", "SR 9.2.8")

    def apply(self, game: Game, decision: Pursuit, order: Advance) -> None:
        game.close(decision)
        units = advancing(game, decision, order)
        path = tuple(dict.fromkeys((decision.target, order.to or decision.target)))
        for origin in dict.fromkeys(unit.at for unit in units):
            relocate(game, [unit.id for unit in units if unit.at == origin], (origin, *path), "advance")
        # Once vehicles have gone on through, the rest may still follow.
        if len(path) > 1:
            rest = tuple(id for id in decision.units if all(unit.id != id for unit in units))
            _ask(game, replace(decision, units=rest, advanced=decision.advanced + points(units)))

    def offer(self, view: View, decision: Pursuit, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "units":
            return decision.units if len(decision.units) > 1 else ()
        units = view.pick(id for id in draft.all("units") or decision.units if id in decision.units)
        return dict.fromkeys(hex for unit in units for hex in beyond(view, unit, decision.target))


@RULES.answer(Pursuit, Done)
class StayBehind(Answer[Pursuit, Done]):
    """One attacker has to advance (SR 9.9), so until one has, this keeps back all but the weakest."""

    def worth_asking(self, view: View, decision: Pursuit) -> bool:
        return bool(decision.advanced)

    def check(self, view: View, decision: Pursuit, order: Done) -> None:
        if isinstance(least := least_advance(view, decision), Advance):
            Pursue().check(view, decision, least)

    def apply(self, game: Game, decision: Pursuit, order: Done) -> None:
        if isinstance(least := least_advance(game, decision), Advance):
            Pursue().apply(game, decision, least)
        else:
            game.close(decision)
