"""Draw the panels under a map, which spread out its stacks and explain its arrows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from PIL import Image

from engine.core.view import Unit
from render import counters
from render.arrows import inks, sample
from render.badges import WORDS, among, badge
from render.cache import Sprite, sprite
from render.canvas import put
from render.colours import CARD, GOLD, GROUND, INK, SHADES, Colour, mix
from render.framing import CLOSE
from render.grid import Frame
from render.icons import tag
from render.lettering import text
from render.markers import marker
from render.overlay import sign
from render.page import Group, flow
from render.scene import Scene

SIGNS = {"strike": "strike", "raid": "special forces", "nuclear": "nuclear attack"}
MANNERS = {"march": "move", "airlift": "air transport", "sealift": "sea transport", "assault": "amphibious assault"}


def roster(scene: Scene, frames: Sequence[Frame]) -> Image.Image | None:
    """Show each stack's counters under a close crop, and every unit's id under a wider map, whose tokens say less."""
    close = frames[0].radius == CLOSE
    groups: list[Group] = []
    for hex in scene.occupied:
        stack = scene.stack(hex)
        others = scene.markers.get(hex, [])
        if not any(frame.holds(hex, 0 if close else -0.4) for frame in frames):
            continue
        plain = len(stack) + len(others) == 1 and any(frame.holds(hex, 0.55) for frame in frames)
        if plain and not any(map(scene.badges, stack)) and (close or not (stack or others[0].grave)):
            continue
        number = tag(hex, 30, GOLD, INK, INK) if hex in scene.objectives else text(f"{hex} ", 32, INK, "Black")
        pieces = (badged(scene, unit, whole=close) for unit in stack)
        discs = (marker(it, 88 if close else counters.CHIP + (14 if it.badges else 0)) for it in others)
        groups.append([number, *pieces, *discs])
    return flow(groups)


def badged(scene: Scene, unit: Unit, whole: bool = True) -> Sprite:
    """Draw a unit's counter or its chip, with its badges on the right."""
    if kinds := scene.badges(unit):
        return _with_badges(replace(unit, at=""), kinds, whole)
    return counters.counter(unit) if whole else counters.chip(unit)


@sprite
def _with_badges(unit: Unit, kinds: tuple[str, ...], whole: bool) -> Image.Image:
    piece = counters.counter(unit) if whole else counters.chip(unit)
    size, rows = (50, 2) if whole else (counters.CHIP, 1)
    image = Image.new("RGBA", (piece.width + size * -(-len(kinds) // rows) + 6, piece.height))
    put(image, piece, 0, 0)
    for n, kind in enumerate(kinds):
        put(image, badge(kind, size), piece.width - 2 + size * (n // rows), (size + 2) * (n % rows))
    return image


def badge_key(scene: Scene, places: Iterable[str], more: Iterable[str] = ()) -> list[Group]:
    """Explain each badge that is in these places."""
    kinds = set(more)
    for place in places:
        kinds.update(*map(scene.badges, scene.stack(place)), *(it.badges for it in scene.markers.get(place, ())))
    return [[badge(kind, 40), text(WORDS[kind], 30)] for kind in among(kinds)]


def key(scene: Scene, frames: Sequence[Frame]) -> Image.Image | None:
    shown = {hex for frame in frames for hex in frame.hexes(scene.board)}
    samples: dict[str, dict[tuple[Colour, Colour], Sprite]] = {}
    for arrow in scene.notes.arrows:
        if not shown.isdisjoint(arrow.path):
            samples.setdefault(arrow.manner, {})[inks(arrow)] = sample(arrow.manner, arrow.side)
    groups: list[Group] = [[*lines.values(), text(MANNERS.get(how, how), 30)] for how, lines in samples.items()]
    if scene.notes.supply:
        swatches = {words: mix(GROUND["flat"], ink, strength / 255) for words, (ink, strength) in SHADES.items()}
        groups += [[tag("   ", 36, ground, INK, INK), text(words, 30)] for words, ground in swatches.items()]
    kinds = {mark.kind for mark in scene.notes.marks if mark.place in shown and scene.view.scenario.advanced}
    groups += [[_small_sign(kind), text(words, 30)] for kind, words in SIGNS.items() if kind in kinds]
    groups += badge_key(scene, (hex for hex in scene.occupied if any(frame.holds(hex, -0.4) for frame in frames)))
    return flow(groups, ground=CARD, pad=10)


@sprite
def _small_sign(kind: str) -> Image.Image:
    return sign(kind, "", 32).image().resize((48, 48))
