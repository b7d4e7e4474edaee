"""Choose the pictures that answer each request."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from engine.advanced.air.events import AircraftHit, AircraftMoved, AircraftStationed
from engine.advanced.air.mission_events import MissionFlown
from engine.advanced.air.orders import Commitment, Pairing
from engine.advanced.air.shown import AIR_DECISIONS
from engine.advanced.state import AWACS
from engine.advanced.strikes.events import Launched
from engine.advanced.targets import AIR_DEFENSES
from engine.core.errors import listed
from engine.core.events import Event, PhaseEnded, TrackChanged
from engine.core.view import View
from engine.insurgency.state import COIN, is_insurgency
from engine.iran.decisions import MissilePlacement
from engine.iran.events import LayoutChanged
from engine.iran.missiles.placement import legal_sites
from engine.series.air.points import has_air_units
from engine.series.events import AirSuperioritySet
from engine.series.shown import SUPPLY_AREA
from engine.series.state import side_name
from render import alt_text, framing
from render.air_display import draw_air
from render.canvas import Picture, png
from render.grid import Frame
from render.notes import Notes, of_events, of_plan, of_supply, standing
from render.overlay import draw_map
from render.page import header, stacked
from render.roster import key, roster
from render.scene import Scene
from render.strategic_display import draw_display

MOST = 4
_STRIKE_CROPS = 3
_DISPLAY = "Strategic Display"
_AIR = "Air display"
# The air display follows the phases that have one of these steps.
_AIR_STEPS = ("air-combat", "air-strikes", "missile-strikes")
_AIR_NEWS = (AircraftMoved, AircraftHit, AircraftStationed, AirSuperioritySet)


def report(view: View, events: Sequence[Event]) -> list[Picture]:
    """Draw an overview, close crops of where these things happened, and the Strategic Display if they touched it.

    If they happened nowhere on the board, draw the position as it stands. There are at most four pictures.
    """
    if isinstance(view.decision, MissilePlacement) and any(isinstance(event, LayoutChanged) for event in events):
        return look(view)
    scene = Scene(view, of_events(view, events))
    notes = scene.notes
    if view.scenario.advanced:
        return _advanced_report(scene, events)
    if not notes.interest and not notes.tracks_changed:
        return _position(scene, MOST - 2)
    display = [_display(scene)] if notes.touch_display(view) else []
    frames = framing.crops(view.board, notes.interest, MOST - 1 - len(display))
    return [_overview(scene), *_crops(scene, frames), *display]


def _advanced_report(scene: Scene, events: Sequence[Event]) -> list[Picture]:
    """An Advanced turn has many phases, so the channel gets only the pictures with news. A player gets the map too."""
    view = scene.view
    notes = scene.notes
    asked = isinstance(view.decision, (Commitment, Pairing, *AIR_DECISIONS(view, None)))
    air = [_air(view)] if has_air_units(view) and (asked or _air_changed(view, events)) else []
    display = [_display(scene)] if notes.touch_display(view) or (view.side and not notes.interest) else []
    if (air or display) and not view.side and not notes.hexes(view):
        return [*display, *air]
    room = MOST - 1 - len(display) - len(air)
    struck = Counter(mark.place for mark in notes.marks if mark.kind in ("strike", "raid", "nuclear"))
    if struck.keys().isdisjoint(view.board.hexes) or any(mark.kind == "battle" for mark in notes.marks):
        crops = _crops(scene, framing.crops(view.board, notes.interest, room))
    else:
        crops = _strike_crops(scene, {place: notes.interest[place] for place in struck}, room)
    return [_overview(scene), *crops, *display, *air]


def _strike_crops(scene: Scene, places: Mapping[str, int], room: int) -> list[Picture]:
    """Draw shallow crops that share a picture, since strikes fall far apart."""
    frames = framing.crops(scene.board, places, _STRIKE_CROPS, least=400)
    shares = [share for n in range(room) if (share := frames[n::room])]
    titles = (listed(dict.fromkeys(_focus(scene, frame) for frame in share), "and") for share in shares)
    return [
        _map(scene, share, f"close-{n}", f"Around {title}")
        for n, (share, title) in enumerate(zip(shares, titles, strict=True), 1)
    ]


def _air_changed(view: View, events: Sequence[Event]) -> bool:
    """Tell whether the air display changed in the air and naval phase or a strike phase."""
    phases = {each.phase for each in (*view.scenario.setup, *view.scenario.sequence) if each.step in _AIR_STEPS}
    changed = False
    for event in (*events, PhaseEnded(view.phase)):
        match event:
            case PhaseEnded(phase=phase):
                if changed and phase in phases:
                    return True
                changed = False
            case TrackChanged(track=track):
                changed |= track in (AWACS, *AIR_DEFENSES)
            case MissionFlown(package=package):
                changed |= any(id in view.components.aircraft for id in (*package.flyers, *package.escorts))
            case Launched(launcher=launcher):
                changed |= launcher in view.components.aircraft
            case _:
                changed |= isinstance(event, _AIR_NEWS)
    return False


def has_supply(view: View) -> bool:
    return view.scenario.advanced or is_insurgency(view) or bool(view.rules.hooks.get(SUPPLY_AREA))


def look(view: View, where: str = "") -> list[Picture]:
    """Draw the whole position, a hex close up, or, for a box or `display`, the Strategic Display.

    A unit's id stands for its place. The Advanced Game also has `air` and `supply`, which is both sides' for the
    public. Anything else raises ValueError.
    """
    if has_air_units(view) and where == "air":
        return [_air(view)]
    if has_supply(view) and where == "supply":
        sides = [COIN] if is_insurgency(view) else [view.side] if view.side else view.scenario.sides
        return [picture for side in sides for picture in _supply(view, side, MOST // len(sides))]
    scene = Scene(view, standing(view))
    if not where:
        if isinstance(view.decision, MissilePlacement):
            return highlight(view, legal_sites(view), "Where Naval SSMs can hide")
        return _position(scene, MOST)
    place = view.place_of(view.units[where]) if where in view.units else where
    if place in view.board.hexes:
        scene.notes.interest[place] += 1
        return [_map(scene, framing.crops(view.board, {place: 1}, 1), place, view.board.name(place))]
    if place in view.board.boxes:
        scene.notes.interest[place] += 1
    elif where != "display" and where not in view.units:
        raise ValueError(f"There is no place {where!r}")
    return [_display(scene)]


def highlight(view: View, places: Iterable[str], caption: str) -> list[Picture]:
    """Mark these hexes and boxes, with every hex's number large enough to read. A ship stands for its box."""
    lit = frozenset(view.place_of(view.units[place]) if place in view.units else place for place in places)
    return _marked(Scene(view, Notes(lit=lit)), "choices", caption)


def plan(view: View, arrows: Sequence[tuple[Sequence[str], str]], targets: Iterable[str] = ()) -> list[Picture]:
    """Draw each path as an arrow of its manner, numbered from 1, and a sight on each place to be attacked."""
    return _marked(Scene(view, of_plan(view, arrows, targets)), "plan", "Your plan")


def _marked(scene: Scene, name: str, title: str) -> list[Picture]:
    hexes = scene.notes.hexes(scene.view)
    display = [_display(scene, title)] if scene.notes.touch_display(scene.view) else []
    frames = framing.legible(scene.board, hexes, MOST - len(display)) if hexes else []
    return [*_numbered(scene, frames, name, title), *display] or [_overview(scene, title)]


def _supply(view: View, side: str, most: int) -> list[Picture]:
    scene = Scene(view, of_supply(view, side))
    reached = scene.notes.supply.everyone if scene.notes.supply else ()
    frames = framing.legible(view.board, sorted({*scene.notes.hexes(view), *reached}) or scene.overview_hexes(), most)
    return _numbered(scene, frames, f"supply-{side}", f"{side_name(side)} supply")


def _numbered(scene: Scene, frames: Sequence[Frame], name: str, title: str) -> list[Picture]:
    return [
        _map(scene, [frame], f"{name}-{n}", title if len(frames) == 1 else f"{n}/{len(frames)} {title}")
        for n, frame in enumerate(frames, 1)
    ]


def _air(view: View) -> Picture:
    image = stacked([header(view, _AIR), *draw_air(view)])
    return Picture(f"t{view.turn}-air.png", png(image), alt_text.of_air(view, _AIR))


def _position(scene: Scene, crops: int) -> list[Picture]:
    """Draw the whole position, with close crops of the objectives and of the side that has come to take them."""
    view = scene.view
    interest = Counter(dict.fromkeys(scene.objectives, 4)) + scene.notes.interest
    for hex in scene.occupied:
        for unit in view.at(hex):
            at_home = view.scenario.side_of.get(view.board.hexes[hex].nation) == unit.side
            interest[hex] += 1 if at_home else 4
    return [_overview(scene), *_crops(scene, framing.crops(view.board, interest, crops)), _display(scene)]


def _overview(scene: Scene, title: str = "") -> Picture:
    frames = framing.overview(scene.board, scene.overview_hexes())
    return _map(scene, frames, "overview", title or scene.view.scenario.name)


def _crops(scene: Scene, frames: Sequence[Frame]) -> list[Picture]:
    return [_map(scene, [frame], f"close-{n}", f"Around {_focus(scene, frame)}") for n, frame in enumerate(frames, 1)]


def _focus(scene: Scene, frame: Frame) -> str:
    """Name the town nearest to what matters most in a frame or, with none near, give that hex's number."""
    board = scene.board
    hexes = frame.hexes(scene.board, 0.8)
    middle = max(hexes, key=lambda hex: (scene.notes.interest[hex], hex in scene.objectives, len(scene.view.at(hex))))
    return next((town for hex in board.within(middle, 2) if hex in hexes and (town := board.hexes[hex].place)), middle)


def _map(scene: Scene, frames: Sequence[Frame], name: str, title: str) -> Picture:
    maps = stacked((draw_map(scene, frame) for frame in frames), gap=10)
    image = stacked([header(scene.view, title), maps, key(scene, frames), roster(scene, frames)])
    return Picture(f"t{scene.view.turn}-{name}.png", png(image), alt_text.of_map(scene, frames, title))


def _display(scene: Scene, title: str = _DISPLAY) -> Picture:
    image = stacked([header(scene.view, title), *draw_display(scene)])
    return Picture(f"t{scene.view.turn}-display.png", png(image), alt_text.of_display(scene, title))
