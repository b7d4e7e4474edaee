"""Draw a whole game as an animation."""

from collections.abc import Sequence

from PIL import Image, ImageChops
from PIL.GifImagePlugin import getdata, getheader

from engine.core.view import View
from engine.series.state import side_name
from render import framing
from render.canvas import Picture, coloured
from render.grid import Frame
from render.notes import Notes
from render.overlay import draw_map
from render.page import header, stacked
from render.palette import CLEAR
from render.scene import Scene

# Discord takes 10 MiB.
_MOST_BYTES = 8_000_000
_MOST_FRAMES = 150
_FRAME_MS = 800
_LAST_MS = 4000
_SAME = [255] + [0] * 255
_LEAVE_IN_PLACE = 1
_GIF_TRAILER = b";"


def replay(views: Sequence[View]) -> Picture:
    """Return a GIF of one or more positions in order, with an arrow for each unit that has moved."""
    if not views:
        raise ValueError("A replay needs a position")
    scenes = _scenes(views)
    frames = framing.overview(views[0].board, {hex for scene in scenes for hex in scene.overview_hexes()})
    most = _MOST_FRAMES
    while len(data := _gif(_thinned(scenes, most), frames)) > _MOST_BYTES:
        most = min(most, len(scenes)) // 2
    last = views[-1]
    alt = f"An animated map of {last.scenario.name}, from turn {views[0].turn} to turn {last.turn}."
    if outcome := last.outcome:
        alt += f" Result: {side_name(outcome.winner)} victory." if outcome.winner else " A draw."
    return Picture("replay.gif", data, alt)


def _scenes(views: Sequence[View]) -> list[Scene]:
    """Make a scene of each position in which the map or the turn has changed."""
    scenes = [Scene(views[0], Notes())]
    for view in views[1:]:
        before = scenes[-1]
        scene = Scene(view, Notes())
        for unit in view.units.values():
            if (was := before.view.units.get(unit.id)) and was.at != unit.at and was.at in view.board.hexes:
                scene.notes.arrow(view, (was.at, unit.at), "march", unit.side)
        if view is views[-1] or _on_map(scene) != _on_map(before):
            scenes.append(scene)
    return scenes


def _on_map(scene: Scene) -> object:
    stacks = {hex: [(unit.id, unit.reduced) for unit in scene.stack(hex)] for hex in scene.occupied}
    return scene.view.turn, stacks, scene.markers, scene.held, scene.entered


def _thinned(scenes: Sequence[Scene], most: int) -> Sequence[Scene]:
    if len(scenes) <= most:
        return scenes
    return [scenes[n * (len(scenes) - 1) // (most - 1)] for n in range(most)]


def _gif(scenes: Sequence[Scene], frames: Sequence[Frame]) -> bytes:
    """Encode a frame at a time. `Image.save` holds them all, and took 237 MB against 112 MB for 16 turns."""
    parts: list[bytes] = []
    before = None
    for scene in scenes:
        maps = stacked((draw_map(scene, frame) for frame in frames), gap=10)
        still = stacked([header(scene.view, scene.view.scenario.name), maps])
        if before is None:
            parts += getheader(coloured(still.copy()), info={"loop": 0, "optimize": False})[0]
        change, corner = (still, (0, 0)) if before is None else _change(before, still)
        duration = _LAST_MS if scene is scenes[-1] else _FRAME_MS
        parts += getdata(change, corner, duration=duration, transparency=CLEAR, disposal=_LEAVE_IN_PLACE)
        before = still
    return b"".join((*parts, _GIF_TRAILER))


def _change(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Return the part that differs, transparent wherever it does not, and its top left corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    part = after.crop(box)
    part.paste(CLEAR, mask=difference.crop(box).point(_SAME, "1"))
    return part, box[:2]
