"""Describe each picture in words, for those who cannot see it and for when it cannot be sent."""

from collections.abc import Iterable, Iterator, Sequence

from engine.advanced.air.forces import Plane
from engine.advanced.air.state import AirForces
from engine.core.view import Unit, View
from engine.iran.state import BOAT_BOXES, PATROL_BOATS
from engine.series.naval.control import sea_control
from engine.series.state import CONTESTED, side_name
from engine.series.territory import controller
from render.air_display import Panel, air_rows, alike, panels
from render.badges import on_target, worded
from render.cadres import in_words
from render.grid import Frame
from render.labels import gulf_name
from render.notes import Mark
from render.page import moment
from render.scene import Scene
from render.strategic_display import land_boxes, sea_boxes, sites_in
from render.tracks import Reading, track_rows

# Discord allows 1,024 UTF-16 units, and Slack's own field 1,000 characters.
LIMIT = 1000

_MARKS = {
    "battle": "Battle at",
    "target": "Attack on",
    "strike": "Strike on",
    "raid": "Special forces at",
    "nuclear": "Nuclear attack on",
    "source": "Supply at",
}


def of_map(scene: Scene, frames: Sequence[Frame], title: str) -> str:
    def shown(places: Iterable[str]) -> list[str]:
        hexes = (place for place in places if place in scene.board.hexes)
        return [hex for hex in hexes if any(frame.holds(hex, 0) for frame in frames)]

    notes = scene.notes
    said = [f"Marked: {', '.join(lit[:60])}{_more(len(lit) - 60)}"] if (lit := shown(sorted(notes.lit))) else []
    if supply := notes.supply:
        cut_off = (f"{id} at {scene.view.units[id].at}" for id in supply.cut_off)
        said.append(f"Cut off: {', '.join(cut_off) or 'nobody'}")
        supplied = len(shown(supply.everyone))
        said.append(f"{supplied} hexes here are in supply, and {len(shown(supply.some))} more for some units")
    said += [_mark(scene, mark) for mark in notes.marks if shown([mark.place]) and mark.kind != "cut-off"]
    said += [
        f"{arrow.number}: {arrow.manner} {arrow.path[0]} to {arrow.path[-1]}"
        for arrow in notes.arrows
        if arrow.number and shown(arrow.path)
    ]
    occupied = sorted(
        shown(scene.occupied), key=lambda hex: (not _grave(scene, hex), not scene.view.at(hex), -notes.interest[hex])
    )
    said += [f"{scene.board.name(hex)}: {_contents(scene, hex)}" for hex in occupied]
    for side in scene.view.scenario.belligerents:
        if held := shown(hex for hex, holder in scene.held.items() if holder == side):
            said.append(f"Under {side_name(side)} control: {', '.join(held)}")
        if entered := shown(hex for hex, claimant in scene.entered.items() if claimant == side):
            said.append(f"Entered by {side_name(side)} units, not yet taken: {', '.join(entered)}")
    return _within_limit(scene.view, title, said or ["No units here"])


def _grave(scene: Scene, hex: str) -> bool:
    """Tell whether a hex shows harm, which comes first since a long text is cut short."""
    return any(it.grave for it in scene.markers.get(hex, ())) or any(map(scene.badges, scene.stack(hex)))


def of_display(scene: Scene, title: str) -> str:
    return _within_limit(scene.view, title, list(_display(scene)))


def of_air(view: View, title: str) -> str:
    """Name the air units if there is room for them all, and otherwise count them."""
    tracks = list(_readings(view, air_rows(view)))
    boxes = list(panels(view))
    pairs = [f"{first} fights {second}" for first, second in view.get(AirForces).pairs]
    named = [*tracks, *(_panel(box, named=True) for box in boxes), *pairs]
    counted = [*tracks, *(_panel(box, named=False) for box in boxes), *pairs]
    return _within_limit(view, title, named if len(". ".join(named)) < LIMIT - 100 else counted)


def _panel(panel: Panel, named: bool) -> str:
    def units(flight: list[Plane]) -> str:
        names = (f"{name} (reduced)" if each[0].reduced else name for name, each in alike(flight).items())
        return " ".join(names) if named else str(len(flight))

    rows = (f"{name} {units(flight)}" for name, flight in panel.rows.items())
    return f"{panel.title}: {'; '.join(filter(None, (panel.note, *rows)))}"


def _mark(scene: Scene, mark: Mark) -> str:
    return f"{_MARKS.get(mark.kind, '')} {scene.board.name(mark.place)}: {mark.words}".strip(": ")


def _display(scene: Scene) -> Iterator[str]:
    view = scene.view
    if lit := sorted(scene.notes.lit & scene.board.boxes.keys()):
        yield f"Marked: {', '.join(map(scene.board.name, lit))}"
    yield from (_mark(scene, mark) for mark in scene.notes.marks if mark.place in scene.board.boxes)
    for box in (*sea_boxes(scene), *land_boxes(scene)):
        afloat = box.kind in ("at-sea", "inshore") and box.zone
        holder = sea_control(view, box.id) if afloat else controller(view, box.id) if box.kind == "island" else ""
        control = holder if holder in ("", CONTESTED) else f"{side_name(holder)} control"
        sites = (f"{it.name} ({worded(on)})" for it in sites_in(scene, box.id) if (on := on_target(view, it.id)))
        if parts := "; ".join(filter(None, (control, *sites, _contents(scene, box.id)))):
            yield f"{box.name.removesuffix(' Box')}: {parts}"
    for box in scene.board.boxes_of("boats"):
        yield f"Patrol boats in the {gulf_name(box.zone)}: {BOAT_BOXES[view.track(PATROL_BOATS, box.zone)]}"
    yield from _readings(view, track_rows(view))


def _readings(view: View, rows: Iterable[Reading]) -> Iterator[str]:
    for track, cells in rows:
        readings = (
            f"{side_name(side)} {cell}" for side, cell in zip(view.scenario.belligerents, cells, strict=True) if cell
        )
        yield f"{track}: {', '.join(readings)}"


def _contents(scene: Scene, place: str) -> str:
    units = [unit for unit in scene.stack(place) if unit.at == place]
    sides = dict.fromkeys(unit.side for unit in units)
    forces = (f"{side_name(side)} {', '.join(_unit(scene, u) for u in units if u.side == side)}" for side in sides)
    return "; ".join((*forces, *map(str, scene.markers.get(place, ()))))


def _unit(scene: Scene, unit: Unit) -> str:
    cargo = " ".join(_unit(scene, each) for each in scene.stack(unit.id))
    state = ", ".join(filter(None, ("reduced" if unit.reduced else "", in_words(unit), worded(scene.badges(unit)))))
    return unit.id + (f" ({state})" if state else "") + (f" (carrying {cargo})" if cargo else "")


def _more(count: int) -> str:
    return f" and {count} more" if count > 0 else ""


def _within_limit(view: View, title: str, sentences: Sequence[str]) -> str:
    """Join whole sentences for as long as they fit, and then say how many did not."""
    words = f"{' '.join(title[:160].split()).rstrip('.')}. {', '.join(filter(None, moment(view)[:2]))}."
    for n, sentence in enumerate(sentences):
        longer = f"{words} {sentence}."
        if len(longer.encode("utf-16-le", "replace")) // 2 > LIMIT - 16:
            return f"{words} And {len(sentences) - n} more."
        words = longer
    return words
