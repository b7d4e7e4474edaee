"""Corrections to Naval SSM markers and the Gulf Allies' boxes, and this theater's orders that can be allowed."""

import re

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import View
from engine.iran.events import SiteChanged
from engine.iran.gulf_allies import open_box, require_gulf_box
from engine.iran.missiles.sites import change_site, remove_site
from engine.iran.orders import Convert, Detect, Sortie, Strike
from engine.iran.state import Missiles
from engine.iran.strikes import strike_targets
from engine.notation import find_place
from engine.series.state import Coalition
from engine.umpire.correction import Correction, form
from engine.umpire.feasibility import can_be_done


@form(r"(?:missile|ssm) (?:at )?(.+?) (detect|remove)", "missile 2105 detect", "or 'remove'; either shows what it is")
def missile(view: View, found: re.Match[str]) -> Correction:
    hex = find_place(view, found[1])
    if hex not in view.get(Missiles).sites:
        raise Illegal(f"There is no Naval SSM marker at {view.name(hex)}")

    def change(game: Game) -> None:
        real = game.get(Missiles).sites[hex].real
        if real and found[2] == "detect":
            change_site(game, hex, revealed=True, detected=True)
            game.reveal(SiteChanged(hex, "detected"))
        else:
            remove_site(game, SiteChanged(hex, "destroyed" if real else "dummy"))

    cost = " and counts as destroying it if it is real" if found[2] == "remove" else ""
    return Correction(f"{found[2].capitalize()} the Naval SSM marker at {hex}, which reveals it{cost}", change)


@form(r"open (.+)", "open uae", "let the Allies use a Gulf Ally's Holding Box")
def holding_box(view: View, found: re.Match[str]) -> Correction:
    require_gulf_box(view, box := find_place(view, found[1]))
    if box in view.get(Coalition).boxes:
        raise Illegal(f"{view.name(box)} is open already")
    return Correction(f"Open the Holding Box of {view.name(box)}", lambda game: open_box(game, box))


@can_be_done.register
def _always(order: Convert | Detect, view: View, side: str) -> bool:
    return True


@can_be_done.register
def _strike(order: Strike, view: View, side: str) -> bool:
    return order.target in strike_targets(view)


@can_be_done.register
def _sortie(order: Sortie, view: View, side: str) -> bool:
    return any(unit.id == order.ship and unit.counter.ship for unit in view.forces(view.enemy(side)))
