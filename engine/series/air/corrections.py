"""What an umpire can set of the rules for flying."""

import re

from engine.core.game import Game
from engine.core.view import View
from engine.series.air.forms import forbid_form, has_two_forms, take_form
from engine.series.corrections.units import present, require_unengaged
from engine.umpire.correction import Correction, form


@form(r"form (.+) (light|motorized)", "form 11Gds motorized", "which counter a Russian airborne unit uses; or 'light'")
def set_form(view: View, found: re.Match[str]) -> Correction:
    unit = present(view, found[1])
    wanted = found[2]
    if not has_two_forms(view, unit):
        forbid_form(unit, wanted)
    require_unengaged(view, unit.id)

    def change(game: Game) -> None:
        take_form(game, unit.id, wanted)

    return Correction(f"Make {unit.name} {wanted}", change)
