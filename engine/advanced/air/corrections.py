"""Corrections to air units. They share their words with those to other units."""

import re
from dataclasses import replace

from engine.advanced.air.bases import natural_base
from engine.advanced.air.fights.state import Fight, pairs
from engine.advanced.air.forces import BOX_NAMES, Plane, add_plane, air_counters, base_name, change_planes, planes
from engine.advanced.air.interception import Interceptors
from engine.advanced.air.orders import Pairing
from engine.advanced.air.package import InFlight
from engine.advanced.air.posts import require_post, set_post
from engine.advanced.air.state import AirBox, AirForces, Squadron
from engine.advanced.state import HOME_BASE, IRAN_BASE
from engine.advanced.targets import RUNWAYS, installations, known
from engine.components.aircraft import Aircraft
from engine.core.errors import Illegal, Malformed, listed
from engine.core.game import Game
from engine.core.view import View
from engine.notation import find_place, find_target, quoted
from engine.series.air.points import has_air_units
from engine.series.corrections.units import present
from engine.series.state import Fighting
from engine.series.territory import owner
from engine.umpire.correction import Correction, bare, form

_TO = r" (?:to|at|in|on|aboard) (?:the )?"
_BOXES: dict[str, AirBox] = {
    **{box: box for box in BOX_NAMES if box not in ("mission", "eliminated")},
    "airsuperiority": "superiority",
}


def _counter(view: View, text: str) -> Aircraft | None:
    """A correction is to one counter, so a type alone will not do."""
    aircraft = air_counters(view).values()
    if counter := next((each for each in aircraft if bare(each.id) == bare(text)), None):
        return counter
    if alike := [each.id for each in aircraft if bare(each.type) == bare(text)]:
        raise Malformed(f"Which {quoted(text)}?", advice=f"Choose {listed(alike, most=20)}.")
    return None


def _present(view: View, counter: Aircraft) -> Plane:
    plane = planes(view).get(counter.id)
    if not (plane and plane.steps):
        raise Illegal(f"{counter.id} is not in the game", advice="Use 'umpire add'.")
    return plane


def _free(view: View, counter: Aircraft) -> Plane:
    plane = _present(view, counter)
    battle = view.get(Fighting).battle
    busy = {id for each in view.pending for id in getattr(each, "aircraft", ())}
    busy |= {id for package in view.get(InFlight).missions for id in (*package.flyers, *package.escorts)}
    busy |= {id for ids in (*view.get(Interceptors).sent.values(), *pairs(view)) for id in ids}
    busy |= set(view.get(Fight).interceptors)
    if battle and plane.box == "mission":
        busy |= {id for force in (battle.attacker, battle.defender) for id in (*force.aircraft, *force.escorts)}
    if plane.id in busy or (plane.box == "superiority" and any(isinstance(each, Pairing) for each in view.pending)):
        raise Illegal(f"{plane.id} is in the middle of something", advice="Finish or skip that first.")
    return plane


def _base(view: View, counter: Aircraft, text: str) -> str:
    side = view.scenario.side_of[counter.nation]
    carriers = {bare(unit.id): unit.id for unit in view.forces(side) if unit.counter.kind in ("cvn", "cv", "amph")}
    base = text if text in (IRAN_BASE, HOME_BASE) else carriers.get(bare(text)) or find_place(view, text)
    ashore = view.board.kind(base) == "holding" and owner(view, base) == side == view.allied
    if not (ashore or base in carriers.values() or (base in (IRAN_BASE, HOME_BASE) and side != view.allied)):
        raise Illegal(f"{counter.id} can't be based at {base_name(view, base)}", "GSR 13.6")
    return base


def _rebox(plane: Plane, box: AirBox) -> Correction:
    if plane.box == box:
        raise Illegal(f"{plane.id} is already {BOX_NAMES[box]}")
    what = f"Put {plane.id} {BOX_NAMES[box]}"
    return Correction(what, lambda game: change_planes(game, [plane.id], box=box), basis=plane.box)


@form(
    rf"(?:move|put|place|rebase|station) (.+?){_TO}(.+?)(?: box)?",
    "move F-16/1 to flown",
    "put an air unit in another box, or at another base",
    advanced=True,
)
def move(view: View, found: re.Match[str]) -> Correction | None:
    if not (counter := _counter(view, found[1])):
        return None
    plane = _free(view, counter)
    if box := _BOXES.get(bare(found[2])):
        return _rebox(plane, box)
    if (base := _base(view, counter, found[2])) == plane.base:
        raise Illegal(f"{plane.id} is already based at {base_name(view, base)}")
    what = f"Rebase {plane.id} from {base_name(view, plane.base)} to {base_name(view, base)}"
    return Correction(what, lambda game: change_planes(game, [plane.id], base=base))


@form(
    rf"add (.+?)(?:{_TO}(.+))?", "add F-16/3 at uae", "bring in an air unit, ready and at full strength", advanced=True
)
def add(view: View, found: re.Match[str]) -> Correction | None:
    if not (counter := _counter(view, found[1])):
        return None
    if not has_air_units(view):
        raise Illegal("This game has Air Points, and no air units", "SR 29.1")
    if (plane := planes(view).get(counter.id)) and plane.steps:
        raise Illegal(f"{plane.id} is already in the game", advice="Use 'umpire move'.")
    base = _base(view, counter, found[2]) if found[2] else natural_base(view, counter)
    if base == counter.carrier and not (base in view.units and view.units[base].in_play):
        raise Illegal(f"{counter.id} has no carrier to go to", "GSR 13.6", "Add the carrier, or name another base.")
    what = f"Add {counter.id} at {base_name(view, base)}, ready"
    return Correction(what, lambda game: add_plane(game, counter.id, Squadron(base)))


@form(r"(flip|ready|refresh|remove|eliminate) (.+)", "flip F-16/1", "likewise 'ready' and 'remove'", advanced=True)
def alter(view: View, found: re.Match[str]) -> Correction | None:
    if not (counter := _counter(view, found[2])):
        return None
    if found[1] == "flip":
        reduced = _present(view, counter).reduced
        if not counter.reduced:
            raise Illegal(f"{counter.id} has only one side")
        what = f"Flip {counter.id} to its {'full' if reduced else 'reduced'} side"
        return Correction(what, lambda game: change_planes(game, [counter.id], reduced=not reduced))
    plane = _free(view, counter)
    if found[1] in ("ready", "refresh"):
        return _rebox(plane, "ready")
    basis = str(view.get(AirForces).units[plane.id])
    return Correction(f"Remove {plane.id}", lambda game: change_planes(game, [plane.id], box="eliminated"), basis=basis)


@form(r"pilots? (.+) ([+-]?[0-3])", "pilot F-16/1 -1", "set the pilot skill that an air unit drew", advanced=True)
def pilot(view: View, found: re.Match[str]) -> Correction:
    if not (counter := _counter(view, found[1])):
        raise Malformed(f"{quoted(found[1])} is not an air unit")
    plane = _present(view, counter)
    skill = int(found[2])

    def change(game: Game) -> None:
        forces = game.get(AirForces)
        game.put(replace(forces, pilots={**forces.pilots, plane.id: skill}))

    return Correction(f"Set the pilot skill of {plane.id} at full strength to {skill}", change)


@form(
    r"runway lost (.+) (on|off)",
    "runway lost 2706-airbase on",
    "count a runway as newly captured or destroyed, when air units are next grounded",
    advanced=True,
)
def runway_lost(view: View, found: re.Match[str]) -> Correction:
    sites = (site for site in installations(view.components).values() if site.kind in RUNWAYS)
    site = next((site for site in sites if bare(site.id) == bare(found[1])), None)
    if site is None:
        raise Malformed(f"{quoted(found[1])} is not an airbase or an airfield", advice="Name one as 2706-airbase.")
    counted = found[2] == "on"

    def change(game: Game) -> None:
        forces = game.get(AirForces)
        others = tuple(id for id in forces.runways_lost if id != site.id)
        game.put(replace(forces, runways_lost=(*others, site.id) if counted else others))

    return Correction(f"{'Count' if counted else 'Stop counting'} {site.name} as newly lost", change)


@form(rf"post (.+?){_TO}(.+)", "post HQ-101 at minhad-airbase", "change where it stands in its box", advanced=True)
def post(view: View, found: re.Match[str]) -> Correction:
    unit = present(view, found[1])
    runway = find_target(view, found[2])
    require_post(view, unit, runway)
    what = f"Post {unit.name} at {known(view, runway).name}"
    return Correction(what, lambda game: set_post(game, unit.id, runway))
