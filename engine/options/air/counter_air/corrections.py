"""Corrections to counter-air markers and their fighters."""

import re
from dataclasses import replace

from engine.advanced.air.forces import planes
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import View
from engine.notation import find_place
from engine.options.air.counter_air import OPTION
from engine.options.air.counter_air.markers import CounterAir, keep
from engine.options.air.strain import add_strain, strain_of
from engine.umpire.correction import Correction, bare, form


@form(
    r"(oca|dca) ?(\d{1,2}) (?:to|at) (.+)", "oca 2 to 2507", "move a counter-air marker", advanced=True, needs=OPTION.id
)
def move_marker(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    label, place = f"{found[1].upper()} {int(found[2])}", find_place(view, found[3])
    if not any(marker.label == label and marker.place for marker in view.get(CounterAir).markers):
        raise Illegal(f"{label} is not on the board")

    def change(game: Game) -> None:
        for marker in game.get(CounterAir).markers:
            if marker.label == label:
                keep(game, replace(marker, place=place))

    return Correction(f"Move {label} to {view.name(place)}", change)


@form(
    r"strain (.+) \+?([0-4])",
    "strain F-14/1 0",
    "set a fighter's modifier in air combat",
    advanced=True,
    needs=OPTION.id,
)
def strain(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    aloft = (plane.id for plane in planes(view).values() if plane.box == "superiority")
    id = next((id for id in aloft if bare(id) == bare(found[1])), "")
    amount = int(found[2])
    if not id:
        raise Illegal("Name one fighter that is on patrol, as F-14/1")
    return Correction(
        f"Set the strain on {id} to {amount}", lambda game: add_strain(game, id, amount - strain_of(game, id))
    )
