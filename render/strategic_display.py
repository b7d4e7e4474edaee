"""Draw the Strategic Display as one tall column: the seas from west to east, the boxes on land, and the tracks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import cast

from PIL import Image, ImageDraw

from engine.advanced.targets import Target, installations
from engine.components.board import Box
from engine.core.state import ARRIVING, ELIMINATED
from engine.insurgency.state import is_insurgency
from engine.iran.state import BOAT_BOXES, PATROL_BOATS
from engine.series.naval.control import sea_control
from engine.series.state import CONTESTED, Coalition, side_name
from engine.series.territory import controller, in_play
from render import counters
from render.arrows import sample
from render.badges import badge, on_target
from render.cache import Sprite, sprite
from render.canvas import blank, lay, put
from render.colours import (
    CARD,
    FAINT,
    GOLD,
    GREEN,
    GROUND,
    INK,
    NIGHT,
    PAPER,
    RED,
    SEA,
    SEA_CARD,
    SHORE,
    STRAIT_CARD,
    VIOLET,
    WHITE,
    Colour,
    mix,
    of_side,
)
from render.icons import Icon, icon, tag
from render.lettering import shortened, text
from render.markers import marker
from render.page import PAD, WIDTH, Group, flow
from render.palette import index
from render.pen import Pen
from render.roster import badge_key, badged
from render.scene import Scene
from render.tracks import track_rows, track_table

# The sea boxes leave room on their left for the lines that join them.
_LANE = 56
_SEA_WIDTH = WIDTH - _LANE - PAD
_TITLE = 54
_GAP = 10
_INSET = 14


def draw_display(scene: Scene) -> list[Image.Image | None]:
    view = scene.view
    boxes = scene.board.boxes
    worn = (kind for box in boxes for site in sites_in(scene, box) for kind in on_target(view, site.id))
    key = flow(badge_key(scene, boxes, worn), ground=CARD, pad=10)
    seas = _seas(scene) if sea_boxes(scene) else None
    return [seas, _lands(scene), key, _moves(scene), _off_board(scene), track_table(view, track_rows(view))]


def sites_in(scene: Scene, box: str) -> list[Target]:
    """Return the installations that the Advanced Game gives a box."""
    sites = installations(scene.view.components).values() if scene.view.scenario.advanced else ()
    return [site for site in sites if site.place == box]


def sea_boxes(scene: Scene) -> list[Box]:
    """Return the sea boxes in the order that a ship would pass them, from the innermost gulf out to the ocean."""
    if is_insurgency(scene.view):
        return []
    board = scene.board
    zones = list(dict.fromkeys(box.zone for box in reversed(board.boxes_of("at-sea")) if box.zone))
    ids = [board.box_in(zone, kind) for zone in zones[:1] for kind in ("inshore", "at-sea")]
    ids += [box.id for box in board.boxes_of("strait")]
    ids += [board.box_in(zone, kind) for zone in zones[1:] for kind in ("at-sea", "inshore")]
    ids += [box.id for box in board.boxes_of("at-sea") if not box.zone]
    return [board.boxes[id] for id in ids if id]


def land_boxes(scene: Scene) -> list[Box]:
    """Return the islands, Holding Boxes and Off Map Zones that are in use."""
    view = scene.view
    notes = scene.notes
    used = {*view.stacks(), *scene.markers, *notes.lit, *notes.interest}
    used |= {box for box in view.get(Coalition).boxes if scene.board.kind(box) == "holding"}
    used |= {box for box in scene.board.boxes if sites_in(scene, box)}
    boxes = [box for kind in ("island", "holding", "off-map") for box in scene.board.boxes_of(kind)]
    return [box for box in boxes if box.id in used or (box.kind == "island" and in_play(view, box.id))]


def _seas(scene: Scene) -> Image.Image:
    boxes = sea_boxes(scene)
    cards = [_sea_card(scene, box) for box in boxes]
    image = blank(WIDTH, sum(card.height + _GAP for card in cards) + 2 * PAD - _GAP, SEA)
    top = PAD
    level = {}
    for box, card in zip(boxes, cards, strict=True):
        _lay(image, scene, box, card, _LANE, top, card.height)
        level[box.id] = top + _TITLE // 2
        top += card.height + _GAP
    order = [box.id for box in boxes if box.kind != "strait"]
    draw = ImageDraw.Draw(image)
    for box in boxes:
        y = level[box.id]
        for other in (other for other in box.adjacent if level.get(other, 0) > y):
            x, inset = (36, 12) if (box.id, other) in pairwise(order) else (14, 0)
            start, end = y + inset, level[other] - inset
            bracket = (x, start, _LANE - 3, start), (x, start, x, end), (x, end, _LANE - 3, end)
            for left, top, right, bottom in bracket:
                draw.rectangle((left - 2, top - 2, right + 2, bottom + 2), index(NIGHT))
        if box.kind == "strait":
            lay(image, _junction(), (36, y), SEA)
    return image


@sprite
def _junction() -> Image.Image:
    """Draw the dot where the way between the gulfs passes through the Strait."""
    pen = Pen.sprite(40, 26, 1)
    pen.line([(0, 0), (20, 0)], VIOLET, 5)
    pen.disc((0, 0), 11, VIOLET, WHITE, 2)
    return pen.finish()


def _sea_card(scene: Scene, box: Box) -> Image.Image:
    mines = [marker(it, 48) for it in scene.markers.get(box.id, ()) if it.kind != "submarine"]
    submarines: list[Group] = [[marker(it, 104)] for it in scene.markers.get(box.id, ()) if it.kind == "submarine"]
    if box.kind == "strait":
        status = [text("mines" if mines else "no mines", 30), *mines]
        return _card(scene, box, status, [], _SEA_WIDTH, STRAIT_CARD)
    holder = sea_control(scene.view, box.id)
    control = tag(CONTESTED, 32, WHITE, INK, INK) if holder == CONTESTED else _holder(holder)
    status = [*mines, control] if box.zone else mines
    boats = scene.board.box_in(box.zone, "boats") if box.kind == "inshore" else ""
    rows = [_forces(scene, box), submarines, [_boats(scene, boats)] if boats else []]
    return _card(scene, box, status, rows, _SEA_WIDTH, SEA_CARD)


def _forces(scene: Scene, box: Box) -> list[Group]:
    """Group the units that carry nothing, and then each ship with its cargo."""
    units = [unit for unit in scene.stack(box.id) if unit.at == box.id]
    plain = [badged(scene, unit) for unit in units if not scene.stack(unit.id)]
    laden = [
        [badged(scene, unit), text("+", 40, SHORE), *(badged(scene, each) for each in cargo)]
        for unit in units
        if (cargo := scene.stack(unit.id))
    ]
    return [group for group in (plain, *laden) if group]


def _holder(side: str) -> Sprite:
    return tag(side_name(side), 32, of_side(side), WHITE, WHITE)


def _boats(scene: Scene, box: str) -> Group:
    level = scene.view.track(PATROL_BOATS, scene.board.zone(box))
    cells = [
        tag(f" {name} ", 36, RED, WHITE, INK) if n == level else tag(f" {name} ", 30, PAPER, FAINT, FAINT)
        for n, name in enumerate(BOAT_BOXES)
    ]
    title = tag("Patrol boats", 30, GREEN, WHITE) if box in scene.notes.lit else text("Patrol boats ", 30)
    return [title, *cells, *_news(scene, box)]


def _news(scene: Scene, box: str) -> list[Sprite]:
    words = [mark.words or mark.kind for mark in scene.notes.marks if mark.place == box]
    return [tag(each, 28, mix(RED, INK, 0.25), WHITE, WHITE) for each in words[-2:]]


def _card(
    scene: Scene, box: Box, status: Group, rows: Sequence[Sequence[Group]], width: int, ground: Colour
) -> Image.Image:
    news = [[each] for each in _news(scene, box.id)]
    panels = [panel for row in (news, *rows) if (panel := flow(row, width - 2 * _INSET, ground, 0))]
    image = blank(width, _TITLE + 4 + sum(panel.height + 10 for panel in panels), ground)
    right = width - 10
    for each in reversed(status):
        right -= each.width + 4
        put(image, each, right, (_TITLE + 4 - each.height) // 2)
    put(image, text(shortened(_name(box), 34, right - _INSET), 34), _INSET, 9)
    top = _TITLE + 2
    for panel in panels:
        image.paste(panel, (_INSET, top))
        top += panel.height + 10
    return image


def _name(box: Box) -> str:
    return box.name.removesuffix(" Box")


def _lay(image: Image.Image, scene: Scene, box: Box, card: Image.Image, left: int, top: int, height: int) -> None:
    """Paste a box's card in a rim that tells whether it is a choice, or in the news."""
    notes = scene.notes
    draw = ImageDraw.Draw(image)
    rim, thick = (GREEN, 8) if box.id in notes.lit else (GOLD, 5) if box.id in notes.interest else (NIGHT, 2)
    edges = left, top, left + card.width - 1, top + height - 1
    draw.rectangle(edges, index(PAPER))
    image.paste(card, (left, top))
    draw.rectangle(edges, None, index(rim), thick)


def _lands(scene: Scene) -> Image.Image | None:
    lines = [[(box, _land_card(scene, box, width)) for box, width in line] for line in _land_lines(scene)]
    if not lines:
        return None
    heights = [max(card.height for _, card in line) for line in lines]
    image = blank(WIDTH, sum(heights) + _GAP * (len(lines) - 1) + 2 * PAD, GROUND["rough"])
    top = PAD
    for line, height in zip(lines, heights, strict=True):
        left = PAD
        for box, card in line:
            _lay(image, scene, box, card, left, top, height)
            left += card.width + _GAP
        top += height + _GAP
    return image


def _land_lines(scene: Scene) -> Iterator[list[tuple[Box, int]]]:
    """Yield each line's boxes with their widths. Those that hold little share a line."""
    room = WIDTH - 2 * PAD + _GAP
    lines: list[dict[Box, int]] = []
    for box in land_boxes(scene):
        title = text(_name(box), 34).width + sum(sprite.width + 4 for sprite in _land_status(scene, box)) + 16
        pieces = sum(sprite.width + 4 for group in _land_pieces(scene, box) for sprite in group)
        pieces += 22 * len(_land_pieces(scene, box))
        need = min(room, max(title, pieces) + 2 * _INSET + _GAP)
        if not lines or sum(lines[-1].values()) + need > room:
            lines.append({})
        lines[-1][box] = need
    for line in lines:
        spare = (room - sum(line.values())) // len(line)
        yield [(box, need + spare - _GAP) for box, need in line.items()]


def _land_status(scene: Scene, box: Box) -> Group:
    if box.kind != "island":
        return [text("Holding Box", 28, FAINT, "Semibold")] if box.kind == "holding" else []
    worn = (badge(kind, 48) for site in sites_in(scene, box.id) for kind in on_target(scene.view, site.id))
    facility = [icon(box.installation, 40), *worn] if box.installation else []
    return [*facility, _holder(controller(scene.view, box.id))]


def _land_pieces(scene: Scene, box: Box) -> list[Group]:
    sites = [_site(scene, site) for site in sites_in(scene, box.id) if box.kind != "island"]
    return [*sites, *_forces(scene, box), *([marker(it, 88)] for it in scene.markers.get(box.id, ()))]


def _site(scene: Scene, site: Target) -> Group:
    name = text(site.name.removesuffix(" facility").removesuffix(f" {site.kind}"), 30, INK, "Semibold")
    return [icon(cast(Icon, site.kind), 40), name, *(badge(kind, 48) for kind in on_target(scene.view, site.id))]


def _land_card(scene: Scene, box: Box, width: int) -> Image.Image:
    return _card(scene, box, _land_status(scene, box), [_land_pieces(scene, box)], width, PAPER)


def _moves(scene: Scene) -> Image.Image | None:
    """List the moves that begin or end in a box, which the map cannot show whole."""
    board = scene.board
    groups = []
    for arrow in scene.notes.arrows:
        ends = arrow.path[0], arrow.path[-1]
        if any(end in board.boxes for end in ends):
            names = (_name(board.boxes[end]) if end in board.boxes else end for end in ends)
            start, end = (text(name, 28, INK, "Semibold") for name in names)
            number = [tag(str(arrow.number), 32, NIGHT, WHITE)] if arrow.number else []
            groups.append([*number, start, sample(arrow.manner, arrow.side), end])
    return flow(groups, ground=CARD, pad=12)


def _off_board(scene: Scene) -> Image.Image | None:
    groups = [
        [text(f"{title} ", 30), *(counters.chip(replace(unit, reduced=False)) for unit in units)]
        for title, place in (("Arriving", ARRIVING), ("Eliminated", ELIMINATED))
        if (units := sorted(scene.stack(place), key=lambda unit: unit.side))
    ]
    return flow(groups)
