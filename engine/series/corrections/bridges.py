"""The correction that blows a bridge, or puts it back."""

import re

from engine.components.board import span
from engine.core.errors import Illegal
from engine.core.view import View
from engine.notation import find_place
from engine.series.ground.bridges import all_bridges, blown_bridges, bridge_name, set_blown
from engine.umpire.correction import Correction, form


@form(r"(?:set )?bridge (\S+) (?:to |and )?(\S+) (?:to )?(blown|intact)", "bridge 2107 2207 blown", "or intact")
def bridge(view: View, found: re.Match[str]) -> Correction:
    ends = span(find_place(view, found[1]), find_place(view, found[2]))
    if ends not in all_bridges(view):
        raise Illegal(f"No road crosses a flowing river between {view.name(ends[0])} and {view.name(ends[1])}")
    down = found[3] == "blown"
    if down == (ends in blown_bridges(view)):
        raise Illegal(f"That bridge is {found[3]} already")
    return Correction(f"Mark {bridge_name(ends)} as {found[3]}", lambda game: set_blown(game, ends, down))
