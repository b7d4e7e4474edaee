"""Tell whether two positions look the same."""

import hashlib

from engine.advanced.air.shown import FORMATIONS
from engine.advanced.air.state import AirForces
from engine.advanced.damage.state import Damage
from engine.core.view import View
from engine.iran.state import PATROL_BOATS
from engine.series.naval.control import sea_control
from engine.series.state import FOUGHT, HALF_MOVE, MAY_ADVANCE, MOVED, Coalition
from engine.series.territory import controller
from render.notes import standing
from render.scene import Scene
from render.strategic_display import sea_boxes
from render.tracks import track_rows

PASSING = {MOVED, FOUGHT, HALF_MOVE, MAY_ADVANCE}


def fingerprint(view: View) -> str:
    """Hash all that the pictures show but the header, the marks that last a segment, and limits used up."""
    scene = Scene(view, standing(view))
    units = [(u.id, u.at, u.reduced, sorted({*u.marks} - PASSING)) for u in view.units.values()]
    shown = (
        view.components.digest,
        view.scenario.id,
        scene.sheet.wet,
        sorted(units),
        scene.markers,
        sorted(view.get(Damage).levels.items()),
        sorted(view.get(Damage).targeted.items()),
        sorted(view.get(AirForces).units.items()),
        view.get(AirForces).without_runways,
        FORMATIONS(view, None),
        scene.objectives,
        scene.held,
        scene.entered,
        scene.notes.arrows,
        scene.notes.marks,
        [sea_control(view, box.id) for box in sea_boxes(scene) if box.kind != "strait"],
        [controller(view, box.id) for box in view.board.boxes_of("island")],
        [view.track(PATROL_BOATS, box.zone) for box in view.board.boxes_of("boats")],
        sorted(view.get(Coalition).boxes),
        # The Initiative Phase moves nothing on the board, so it should not cost the channel another set of maps.
        [row for row in track_rows(view) if row[0] != "Initiative"],
    )
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:32]
