"""Corrections to units. They do what they say and no more: nothing is rolled, scored or revealed."""

import re
from dataclasses import replace

from engine.advanced.air.forces import based_at
from engine.advanced.air.orders import Scramble
from engine.advanced.air.package import InFlight
from engine.advanced.damage.orders import Displaced
from engine.advanced.damage.state import NO_SUPPLY
from engine.advanced.naval.bombardment import HAS_BOMBARDED
from engine.advanced.naval.orders import Gauntlet
from engine.advanced.naval.retreat import LAID_UP
from engine.advanced.naval.salvoes import Salvoes
from engine.advanced.state import (
    AREA_DETECTED,
    DETECTED,
    HQ_STRUCK,
    HQ_SUPPORTED,
    ISOLATED,
    LAUNCHED,
    STRIKE_MARKS,
    UNSUPPLIED,
)
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Gather
from engine.core.state import ARRIVING, ELIMINATED, SAG_SIDE, SECOND_FORM
from engine.core.view import Unit, View
from engine.notation import find_place, find_unit
from engine.series.air.helicopters import FLEW
from engine.series.beachheads import beachheads
from engine.series.covered import Covered
from engine.series.decisions import AttackSupport, Defense, Losses, Placement, Pursuit, Withdrawal
from engine.series.ground.stacking import has_room
from engine.series.state import CROWDING, Assaults, Fighting, Spent, side_name
from engine.series.territory import (
    controller,
    needs_clearing,
    owner,
    set_control,
    settle_clearing_markers,
    takes_control,
)
from engine.umpire.correction import Correction, form, moment

# Before a hex number, the word can be left out.
_TO = r" (?:(?:to|at|in|on|aboard) |(?=[0-9]{4}$))"
# Being made ready leaves these on a unit.
_MARKERS = (*STRIKE_MARKS, DETECTED, AREA_DETECTED, UNSUPPLIED, ISOLATED, SECOND_FORM, SAG_SIDE, CROWDING, NO_SUPPLY)
LASTING_MARKS: Gather[None, str] = Gather()


def find_unhidden(view: View, text: str) -> str:
    """A correction is public, so it can't name a unit whose place is a secret."""
    id = find_unit(view, text)
    if id in view.get(Covered).units:
        advice = "Move the units above it off the stack first."
        raise Illegal(f"{view.name(id)} is hidden, so a correction can't name it", "SR 13.2", advice)
    return id


def present(view: View, text: str) -> Unit:
    id = find_unhidden(view, text)
    if id not in view.units or view.units[id].at == ELIMINATED:
        raise Illegal(f"{view.name(id)} is not in the game", advice="Use 'umpire add'.")
    return view.units[id]


def require_unengaged(view: View, id: str) -> None:
    """A decision that names a unit would be left with nothing to answer."""
    named = {id for each in view.pending if not isinstance(each, Placement) for id in getattr(each, "units", ())}
    named |= {id for each in view.pending if isinstance(each, Gauntlet) for id in each.voyage.units}
    named |= {each.unit for each in view.pending if isinstance(each, Displaced)}
    named |= {id for salvo in view.get(Salvoes).declared for id in (salvo.firer, salvo.target)}
    for package in view.get(InFlight).missions:
        named |= {*package.flyers, package.target, *(unit.id for unit in view.at(package.place))}
    battle = view.get(Fighting).battle
    mid_battle = (AttackSupport, Defense, Losses, Withdrawal, Pursuit, Scramble)
    if battle and any(isinstance(each, mid_battle) for each in view.pending):
        named |= {id for force in (battle.attacker, battle.defender) for id in (*force.units, *force.support)}
    if id in named or any(unit.id in named for unit in view.at(id)):
        raise Illegal(f"{view.name(id)} is in the middle of something", advice="Finish or skip that first.")


def require_element(view: View, id: str, place: str, *, overrun: bool = False) -> None:
    """With `overrun`, a ground unit may come upon enemy helicopters."""
    counter, carrier = view.components.counters[id], view.units.get(place)
    side, kind = view.side_of(counter), view.board.kind(place)
    if counter.ship:
        possible = kind in ("at-sea", "inshore", "sea", "holding")
    elif counter.beachhead:
        possible = kind == "land" and bool(view.board.zone(place)) and place not in beachheads(view)
    else:
        aboard = carrier and carrier.in_play and carrier.counter.kind == "amph" and carrier.side == side
        possible = bool(aboard) or kind in ("land", "holding", "off-map") or (kind == "island" and counter.ground)
    if not possible or (kind in ("holding", "off-map") and owner(view, place) != side):
        raise Illegal(f"{counter.name} can't be at {view.name(place)}")
    enemies = [unit for unit in view.at(place) if view.hostile(side, unit.side)]
    if kind == "land" and any(unit.counter.holds_ground or not (overrun and counter.ground) for unit in enemies):
        raise Illegal(f"Enemy units are at {view.name(place)}", advice="Move or remove them first.")


def _takes(view: View, unit: Unit, place: str) -> bool:
    ashore = takes_control(view, unit) and view.board.kind(place) == "land"
    return ashore and controller(view, place) != unit.side and not needs_clearing(view, place)


def _effects(view: View, unit: Unit, place: str) -> str:
    taken = f", which becomes {side_name(unit.side)}" if _takes(view, unit, place) else ""
    return taken + ("" if has_room(view, place, [unit]) else " (overstacked)")


def _put(game: Game, id: str, place: str) -> None:
    unit = game.change(id, at=place)
    game.unmark(id, CROWDING)
    assaults = game.get(Assaults)
    staying = {other: beach for other, beach in assaults.targets.items() if id not in (other, game.units[other].at)}
    game.put(replace(assaults, targets=staying))
    if _takes(game, unit, place):
        set_control(game, place, unit.side)
    settle_clearing_markers(game)


@form(rf"(?:move|put|place) (.+?){_TO}(.+)", "move 173 to 2310", "put a unit anywhere that it can be")
def move(view: View, found: re.Match[str]) -> Correction:
    unit, place = present(view, found[1]), find_place(view, found[2])
    if unit.at == place:
        raise Illegal(f"{unit.name} is already at {view.name(place)}")
    require_unengaged(view, unit.id)
    require_element(view, unit.id, place)
    origin = "" if unit.at == ARRIVING else f" from {view.name(unit.at)}"
    what = f"Move {unit.name}{origin} to {view.name(place)}{_effects(view, unit, place)}"
    return Correction(what, lambda game: _put(game, unit.id, place))


@form(rf"add (.+?){_TO}(.+)", "add 45Cdo at 2507", "bring in any counter, at full strength")
def add(view: View, found: re.Match[str]) -> Correction:
    id, place = find_unhidden(view, found[1]), find_place(view, found[2])
    if id in view.units and view.units[id].in_play:
        raise Illegal(f"{view.name(id)} is already in the game", advice="Use 'umpire move'.")
    require_unengaged(view, id)
    require_element(view, id, place)
    counter = view.components.counters[id]
    unit = Unit(id, view.side_of(counter), counter, place, False, ())

    def change(game: Game) -> None:
        game.add(id, place)
        _put(game, id, place)

    return Correction(f"Add {unit.name} at {view.name(place)}{_effects(view, unit, place)}", change)


@form(r"flip (.+)", "flip 8Najaf", "turn a unit over")
def flip(view: View, found: re.Match[str]) -> Correction:
    unit = present(view, found[1])
    if not unit.counter.reduced:
        raise Illegal(f"{unit.name} has only one side")
    # Until the roll, nothing rests on its strength.
    if not any(isinstance(decision, Defense) for decision in view.decisions):
        require_unengaged(view, unit.id)
    crowded = "" if has_room(view, unit.at, [replace(unit, reduced=not unit.reduced)]) else " (overstacked)"

    def change(game: Game) -> None:
        game.change(unit.id, reduced=not unit.reduced)

    return Correction(f"Flip {unit.name} to its {'full' if unit.reduced else 'reduced'} side{crowded}", change)


@form(r"(?:ready|refresh) (.+)", "ready 173", "let a unit move, fight or fly again; or 'ready all'")
def ready(view: View, found: re.Match[str]) -> Correction:
    unit = None if found[1] == "all" else present(view, found[1])
    lasting = (*_MARKERS, *LASTING_MARKS(view, None))

    def change(game: Game) -> None:
        for id in [unit.id] if unit else list(game.units):
            game.change(id, marks=tuple(mark for mark in game.units[id].marks if mark in lasting))
            spent = game.get(Spent)
            uses = [each[id].key for each in (HQ_STRUCK, HAS_BOMBARDED, LAID_UP, LAUNCHED)]
            phase, turn = ({key: n for key, n in each.items() if key not in uses} for each in (spent.phase, spent.turn))
            segment = {key: n for key, n in spent.segment.items() if not key.startswith(FLEW[id, ""].key)}
            segment.pop(HQ_SUPPORTED[id].key, None)
            game.put(replace(spent, segment=segment, phase=phase, turn=turn))

    return Correction(f"Let {unit.name if unit else 'every unit'} move, fight or fly again", change, basis=moment(view))


@form(r"(?:remove|eliminate) (.+)", "remove 44QBH", "eliminate a unit, for no victory points")
def remove(view: View, found: re.Match[str]) -> Correction:
    unit = present(view, found[1])
    require_unengaged(view, unit.id)
    if view.at(unit.id) or based_at(view, unit.id):
        raise Illegal(f"{unit.name} has units aboard", advice="Move or remove them first.")
    return Correction(f"Remove {unit.name}", lambda game: _put(game, unit.id, ELIMINATED), basis=str(unit.piece))
