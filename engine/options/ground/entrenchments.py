"""SS4 4.20: two movement segments of digging make a hex harder to take, and to strike."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.headquarters import subordinate
from engine.advanced.strikes.table import STRIKE_MODIFIERS, Blow
from engine.advanced.supply.lines import reach
from engine.advanced.targets import GROUND
from engine.components.vocabulary import Constant, Mark
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer, allowed
from engine.core.state import Corner, Decision
from engine.core.view import Unit, View
from engine.notation import find_place
from engine.options.common import any_game
from engine.options.ground.common import UnitsChanged
from engine.options.series.supply import OPTION as SUPPLY
from engine.options.series.supply import in_supply
from engine.players.advice import ADVISED_LAST
from engine.series.decisions import Movement, MovementKind
from engine.series.ground.advice.aims import aims_of
from engine.series.ground.column import ATTACK_FACTORS, SHIFTS, Factor, Fighter, armor
from engine.series.ground.retreat import MAY_STAND
from engine.series.ground.zones import in_enemy_zone
from engine.series.orders import UNITS
from engine.series.rolls import modifier
from engine.series.segments import MAY_MOVE, MOVEMENT_BEGAN, MOVEMENT_ENDED, Departure, free_to_move
from engine.series.shown import BADGES, Badge
from engine.series.state import MOVED, Battle
from engine.series.territory import RELOCATED, Presence, ground_units
from engine.umpire.correction import Correction, form

OPTION = Option(
    "ss4-4.20",
    "Entrenchments",
    "Units that dig for two movement segments gain a column, blunt armor and strikes, and may refuse to retreat.",
    any_game,
    replaces=(armor,),
    group="ground",
    paid_to="",
    rank=760,
)
ENTRENCHING = Mark("entrenching")
ENTRENCHED = Mark("entrenched")
BADGES[ENTRENCHED] = Badge("entrenched", "trench", rank=40)
BADGES[ENTRENCHING] = Badge("entrenching", "half trench", rank=50)
RULE = "SS4 4.20"

ENTRENCH_HQ = Constant("entrench-hq")
ENTRENCH_SHIFT = Constant("entrench-shift")
ENTRENCH_STRIKE = Constant("entrench-strike")


@dataclass(frozen=True, slots=True)
class Digging(Corner):
    """This holds the present movement segment, and the places where digging began before it and can go on."""

    tag = "digging"
    segment: MovementKind = "basic"
    begun: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entrench(Order):
    tag = "entrench"
    summary = "Spend the units' move on digging in; it is finished if one stays put in its next segment"
    example = "entrench 44QBH"
    synonyms = ("dig",)
    grammar = (UNITS,)
    units: tuple[str, ...]


def works(units: Iterable[Unit]) -> Mark | None:
    """Return the furthest that any of the units has dug: one of the two marks, or nothing."""
    marks = {mark for unit in units for mark in unit.marks}
    return next((mark for mark in (ENTRENCHED, ENTRENCHING) if mark in marks), None)


def set_works(game: Game, units: Iterable[Unit], mark: Mark | None) -> None:
    for unit in units:
        if works([unit]) != mark:
            game.unmark(unit.id, ENTRENCHING, ENTRENCHED)
            if mark:
                game.mark([unit.id], mark)


def require_digger(view: View, unit: Unit, segment: MovementKind) -> None:
    if not unit.counter.combatant or view.board.kind(unit.at) not in ("land", "island"):
        raise Illegal(f"{unit.name} can't entrench: only combat units on the map or an island can", RULE)
    MAY_MOVE(view, Departure(unit, "march", segment))
    if view.scenario.advanced:
        most = view.const(ENTRENCH_HQ)
        hqs = (hq for hq in view.forces(unit.side) if hq.counter.kind == "hq")
        near = (hq for hq in hqs if unit.at in reach(view, unit.side, hq.at, most))
        if not any(subordinate(view, unit.counter, hq.counter) for hq in near):
            raise Illegal(f"{unit.name} must be within {most} motorized movement points of its HQ to entrench", RULE)
    elif SUPPLY.in_play(view) and not in_supply(view, unit):
        raise Illegal(f"{unit.name} must be within range of a supply source to entrench", RULE)


@OPTION.rules.answer(Movement, Entrench)
class DigIn(Answer[Movement, Entrench]):
    def check(self, view: View, decision: Movement, order: Entrench) -> None:
        for unit in view.own(decision.side, order.units):
            require_digger(view, unit, decision.kind)
            if ENTRENCHED in unit.marks:
                raise Illegal(f"{unit.name} is entrenched already", RULE)

    def apply(self, game: Game, decision: Movement, order: Entrench) -> None:
        game.mark(order.units, MOVED)
        for place in dict.fromkeys(unit.at for unit in game.pick(order.units)):
            _advance(game, decision.side, place, ENTRENCHED if place in game.get(Digging).begun else ENTRENCHING)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        ashore = (unit for unit in view.forces(decision.side) if view.board.kind(unit.at) in ("land", "island"))
        return [unit.id for unit in ashore if unit.counter.combatant and ENTRENCHED not in unit.marks]


def _advance(game: Game, side: str, place: str, mark: Mark | None) -> None:
    stack = ground_units(game, place, side)
    if works(stack) != mark:
        set_works(game, stack, mark)
        game.tell(UnitsChanged(tuple(unit.id for unit in stack), mark or "no longer entrenching", RULE))


@OPTION.rules.on(RELOCATED)
def works_stay_behind(game: Game, presence: Presence) -> None:
    """Those who come in share what they find. A hex that is left empty has to be begun again."""
    stack = ground_units(game, presence.place, presence.side)
    found = works(unit for unit in stack if unit.id not in presence.units)
    set_works(game, (unit for unit in game.pick(presence.units) if unit.counter.ground), found)
    if not found and presence.place in (digging := game.get(Digging)).begun:
        game.put(replace(digging, begun=tuple(place for place in digging.begun if place != presence.place)))


@OPTION.rules.on(MOVEMENT_BEGAN)
def take_stock(game: Game, segment: Movement) -> None:
    """A segment in which none of a stack may move is no break in its work."""
    begun = []
    for place in dict.fromkeys(unit.at for unit in game.forces(segment.side) if works([unit])):
        set_works(game, stack := ground_units(game, place, segment.side), works(stack))
        if works(stack) == ENTRENCHING and free_to_move(game, segment, "march", stack):
            begun.append(place)
    game.put(Digging(segment.kind, tuple(begun)))


@OPTION.rules.on(MOVEMENT_ENDED)
def dig_on(game: Game, side: str) -> None:
    """A unit that has stayed put is taken to have gone on digging."""
    digging = game.get(Digging)
    for place in digging.begun:
        if works(stack := ground_units(game, place, side)) == ENTRENCHING:
            dug = any(allowed(require_digger, game, unit, digging.segment) for unit in stack)
            _advance(game, side, place, ENTRENCHED if dug else None)
    game.put(Digging())


def entrenched(view: View, place: str, side: str) -> bool:
    return works(ground_units(view, place, side)) == ENTRENCHED


@OPTION.rules.on(SHIFTS)
def dug_in(view: View, fought: Battle) -> Iterator[Modifier]:
    yield modifier(view, ENTRENCH_SHIFT, "entrenched", RULE, entrenched(view, fought.target, fought.defender.side))


@OPTION.rules.on(ATTACK_FACTORS)
def armor_is_blunted(view: View, fighter: Fighter) -> Iterator[Factor]:
    blunted = entrenched(view, fighter.battle.target, fighter.battle.defender.side)
    yield from (factor for factor in armor(view, fighter) if not blunted or factor.times < 1)


@OPTION.rules.on(STRIKE_MODIFIERS)
def under_cover(view: View, blow: Blow) -> Iterator[Modifier]:
    target = blow.target
    covered = target.kind in GROUND and entrenched(view, target.place, target.side)
    yield modifier(view, ENTRENCH_STRIKE, "entrenched", RULE, covered)


@OPTION.rules.on(MAY_STAND)
def may_hold_on(view: View, fought: Battle, may: bool) -> bool:
    return may or entrenched(view, fought.target, fought.defender.side)


@OPTION.rules.on(ADVISED_LAST)
def advice(view: View, decision: Decision) -> Iterator[Order]:
    """Units that have been given nothing better to do dig in, if they are on the defensive or in contact."""
    if Entrench in view.rules.answers[type(decision)]:
        invading = aims_of(view, decision.side).invading
        idle = (unit for unit in view.forces(decision.side) if unit.counter.combatant and not works([unit]))
        yield from (Entrench((unit.id,)) for unit in idle if not invading or in_enemy_zone(view, unit))


@form(
    r"works (?:at )?(.+?) (entrenching|entrenched|none)", "works 2507 entrenched", "or entrenching or none (ss4-4.20)"
)
def correct(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    place = find_place(view, found[1])
    mark = next((mark for mark in (ENTRENCHING, ENTRENCHED) if mark == found[2]), None)
    ids = [unit.id for unit in view.at(place) if unit.counter.ground]
    if not ids or view.board.kind(place) not in ("land", "island"):
        raise Illegal(f"Nobody could be digging at {view.name(place)}")
    what = f"Set the units at {view.name(place)} to {mark or 'not entrenched'}"
    return Correction(what, lambda game: set_works(game, game.pick(ids), mark), basis=" ".join(ids))
