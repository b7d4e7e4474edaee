"""Corrections to the Advanced Game's markers."""

import re
from dataclasses import replace

from engine.advanced.damage.hits import set_level
from engine.advanced.damage.orders import Demolish
from engine.advanced.damage.state import Damage
from engine.advanced.state import AREA_DETECTED, DETECTED, ISOLATED, UNSUPPLIED
from engine.advanced.targets import GROUND, INSTALLATIONS, TRACKS, Target, known, level, stands
from engine.components.vocabulary import Mark
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import View
from engine.notation import find_target
from engine.series.corrections.units import present
from engine.series.territory import DESTROYED
from engine.umpire.correction import Correction, form, one_of
from engine.umpire.feasibility import can_be_done

_LEVELS = {"0": 0, "none": 0, "off": 0, "1": 1, "2": 2, "x": DESTROYED, "destroyed": DESTROYED}
_MARKS = {UNSUPPLIED: "Out of Supply", ISOLATED: "Isolated", DETECTED: "Detected", AREA_DETECTED: "Area Detected"}
# What can be destroyed and still be there to mend.
_LASTING = (*INSTALLATIONS, "bridge")


def _target(view: View, text: str) -> Target:
    target = known(view, find_target(view, text))
    if target.kind in TRACKS or target.kind in ("boats", "minefield"):
        raise Illegal(f"No marker goes on {target.name}", advice="Use 'umpire set' or 'umpire mines'.")
    if not stands(view, target) and not level(view, target.id) == DESTROYED:
        raise Illegal(f"That is not on the board: {target.name}")
    return target


@form(
    r"(?:set )?(?:damage|strike|interdiction) (?:on |at |of |to )?(.+?) (?:to )?(\d|none|off|x|destroyed)",
    "damage 2706-airbase 2",
    "the Strike marker on anything: 0, 1, 2 or destroyed",
    advanced=True,
)
def damage(view: View, found: re.Match[str]) -> Correction:
    target, new = _target(view, found[1]), _LEVELS[one_of(found[2], list(_LEVELS), "a Strike marker")]
    if new == DESTROYED and target.kind not in _LASTING:
        advice = "Use 'umpire remove UNIT', 'umpire missile HEX remove' or 'umpire beachhead HEX off'."
        raise Illegal("Only an installation or a bridge is marked as destroyed", advice=advice)
    if new == (old := level(view, target.id)):
        raise Illegal(f"That is how it is marked already: {target.name}")

    def change(game: Game) -> None:
        set_level(game, target.id, new, "the umpire's ruling", "")
        marked = game.get(Damage)
        game.put(replace(marked, ruined=tuple(id for id in marked.ruined if id != target.id)))

    marker = "Interdiction" if target.kind == "roads" else "Strike"
    words = ("undamaged", f"{marker} 1", f"{marker} 2", "destroyed")
    return Correction(f"Change {target.name} from {words[old]} to {words[new]}", change)


@form(
    r"(?:set )?targeted (?:on |at )?(.+?) (?:to )?-?(\d|none|off)",
    "targeted 2706-airbase 1",
    "its marker: 0, 1 or 2",
    advanced=True,
)
def targeted(view: View, found: re.Match[str]) -> Correction:
    target, new = _target(view, found[1]), _LEVELS[one_of(found[2], list(_LEVELS)[:5], "a Targeted marker")]

    def change(game: Game) -> None:
        markers = {**game.get(Damage).targeted, target.key: new}
        game.put(replace(game.get(Damage), targeted={id: value for id, value in markers.items() if value}))

    what = f"Set the Targeted marker on {target.name} to {-new or 'none'}"
    return Correction(what, change, basis=str(view.get(Damage).targeted.get(target.key)))


@form(
    r"(mark|unmark) (.+?) (?:as )?(out of supply|area detected|\S+?)(?: (on|off))?",
    "mark 173 unsupplied",
    "or isolated, detected or area-detected; 'unmark' takes it off",
    advanced=True,
)
def mark(view: View, found: re.Match[str]) -> Correction:
    word = Mark.stored(one_of(UNSUPPLIED if found[3] == "out of supply" else found[3], list(_MARKS), "a marker"))
    unit = present(view, found[2])
    placed = found[1] == "mark" and found[4] != "off"
    bearers = {AREA_DETECTED: ("ship",), DETECTED: (*GROUND, "ship")}.get(word, GROUND)
    if placed and known(view, unit.id).kind not in bearers:
        raise Illegal(f"{unit.name} can't have that marker")
    if placed == (word in unit.marks):
        raise Illegal(f"{unit.name} has {'that marker already' if placed else 'no such marker'}")

    def change(game: Game) -> None:
        game.change(unit.id, marks=tuple(sorted({*game.units[unit.id].marks} ^ {word})))

    return Correction(
        f"{'Put' if placed else 'Take'} the {_MARKS[word]} marker {'on' if placed else 'off'} {unit.name}", change
    )


@can_be_done.register
def _demolish(order: Demolish, view: View, side: str) -> bool:
    target = known(view, order.target)
    return target.kind in INSTALLATIONS and stands(view, target)
