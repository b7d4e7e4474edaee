"""Corrections to the Advanced Game's markers, and to the strikes that have been declared."""

import re
from dataclasses import replace

from engine.advanced.air.missions import missions
from engine.advanced.damage.hits import set_level
from engine.advanced.damage.orders import Demolish
from engine.advanced.damage.state import Damage
from engine.advanced.state import AREA_DETECTED, DETECTED, ISOLATED, UNSUPPLIED
from engine.advanced.strikes.declared import Declared
from engine.advanced.strikes.missiles import NAMES
from engine.advanced.strikes.orders import AirStrikes
from engine.advanced.strikes.recall import recall_missile, recall_mission
from engine.advanced.targets import GROUND, INSTALLATIONS, TRACKS, Target, known, level, stands
from engine.components.vocabulary import Mark
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import View
from engine.notation import find_target
from engine.notation.targets import find_targets
from engine.series.corrections.units import present
from engine.series.state import side_name
from engine.series.territory import DESTROYED
from engine.umpire.correction import Correction, form, moment, one_of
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


def _aimed_at(view: View, text: str, declared: list[str]) -> Target:
    """Of the targets that a name could mean, one that has been declared is the one that is meant."""
    meant = [id for id in find_targets(view, text) if id in declared]
    return known(view, meant[0] if len(meant) == 1 else find_target(view, text))


@form(
    r"(?:recall|cancel) (?:the )?(strike|airstrike|air strike|helicopter) (?:on |at )?(.+)",
    "recall strike on 2706-airbase",
    "take back the last air strike declared on it; likewise 'helicopter'",
    advanced=True,
)
def recall_strike(view: View, found: re.Match[str]) -> Correction:
    if not any(isinstance(decision, AirStrikes) for decision in view.decisions):
        raise Illegal("A strike can be recalled only while strikes are being declared", advice="Use 'umpire rollback'.")
    target = _aimed_at(view, found[2], [each.target for each in missions(view)])
    by_helicopter = found[1] == "helicopter"
    kind = "helicopter strike" if by_helicopter else "air strike"
    against = (each for each in missions(view) if known(view, each.target).key == target.key)
    declared = [each for each in against if any(id in view.units for id in each.flyers) == by_helicopter]
    if not declared:
        raise Illegal(f"No {kind} has been declared on {target.name}")
    package = declared[-1]

    def change(game: Game) -> None:
        recall_mission(game, package.number)

    what = f"Recall the {side_name(package.side)} {kind} on {target.name}"
    return Correction(what, change, "course", f"{moment(view)} {package}")


@form(
    r"(?:recall|cancel) (?:the )?missile (?:on |at )?(.+)",
    "recall missile at 2706-airbase",
    "take back the last missile declared at it; its point stays spent",
    advanced=True,
)
def recall_shot(view: View, found: re.Match[str]) -> Correction:
    target = _aimed_at(view, found[1], [each.target for each in view.get(Declared).missiles])
    if not (declared := [each for each in view.get(Declared).missiles if each.target == target.id]):
        raise Illegal(f"No missile at {target.name} is still to be rolled")
    missile = declared[-1]
    what = f"Recall the {side_name(missile.side)} {NAMES[missile.weapon]} at {target.name}"
    return Correction(what, lambda game: recall_missile(game, missile), "course", f"{moment(view)} {declared}")


@can_be_done.register
def _demolish(order: Demolish, view: View, side: str) -> bool:
    target = known(view, order.target)
    return target.kind in (*INSTALLATIONS, "ssm") and stands(view, target)
