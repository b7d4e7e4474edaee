"""Draw the air display: the fight for the air, each Basing Box, and the losses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw

from engine.advanced.air.forces import Plane, base_name, in_box, planes
from engine.advanced.air.shown import FORMATIONS
from engine.advanced.air.state import AirBox, AirForces
from engine.advanced.state import AAA, AWACS, DETECTION_TRACK, SAMS
from engine.advanced.targets import track_target
from engine.core.view import View
from engine.series.state import Conditions, side_name
from render import badges
from render.cache import PIECES, cached_in, sprite
from render.canvas import blank, put
from render.colours import CARD, FAINT, GOLD, GREEN, INK, NIGHT, PAPER, RED, VIOLET, WHITE, Colour, of_side
from render.counters import aircraft
from render.icons import tag
from render.lettering import shortened, text
from render.markers import flag
from render.page import PAD, WIDTH, flow, stacked
from render.palette import index
from render.tracks import Reading, track_table

SEALED = "Your sealed choice"
_BOXES: dict[AirBox, str] = {
    "ready": "Ready",
    "mission": "In the air",
    "flown": "Flown",
    "aborted": "Aborted",
    "recovery": "Recovery",
}
_INKS = {"Ready": GREEN, "In the air": VIOLET, "Aborted": RED, "Recovery": INK, SEALED: VIOLET}
_KEY = "Air combat-support-strike, range (Short, Medium, Long, Unlimited), pilot"


@dataclass(frozen=True, slots=True)
class Panel:
    """A panel is a box with its air units in rows. `side` is empty for one that both sides use."""

    title: str
    rows: dict[str, list[Plane]]
    side: str = ""
    note: str = ""


def air_rows(view: View) -> list[Reading]:
    sides = view.scenario.belligerents
    conditions = view.get(Conditions)
    level = [conditions.air_level if conditions.air_holder in ("", side) else "" for side in sides]
    rows = [("In the air", level)]
    for track in (AWACS, DETECTION_TRACK, SAMS, AAA):
        marks = (badges.worded(badges.on_target(view, track_target(side, track))) for side in sides)
        cells = [f"{view.track(track, side)} {words}".strip() for side, words in zip(sides, marks, strict=True)]
        rows.append((view.components.tracks[track].name, cells))
    return rows


def panels(view: View) -> Iterator[Panel]:
    sides = view.scenario.sides
    forces = view.get(AirForces)
    aloft = {side_name(side): in_box(view, side, "superiority") for side in sides}
    sealed = [planes(view)[id] for id in forces.committed.get(view.side or "", ()) if id in planes(view)]
    formations = FORMATIONS(view, None)
    held = {id for formation in formations for id in formation.held}
    aloft = {name: [plane for plane in flight if plane.id not in held] for name, flight in aloft.items()}
    if not formations or any(aloft.values()):
        yield _panel("Air Superiority Box", {**aloft, SEALED: sealed})
    for formation in formations:
        where = view.name(formation.place).removesuffix(" Box") or "not placed"
        note = where if formation.held else f"{where}, secret"
        yield _panel(f"{side_name(formation.side)} {formation.label}", formation.rows, formation.side, note)
    for side in sides:
        own = [plane for plane in planes(view).values() if plane.side == side and plane.steps]
        for base in sorted({plane.base for plane in own}, key=lambda base: (base in view.units, base)):
            rows = {name: [p for p in own if (p.base, p.box) == (base, box)] for box, name in _BOXES.items()}
            title = base_name(view, base)
            note = "no runways" if base in forces.without_runways else ""
            if base in forces.sunk:
                title = f"{base} air wing"
                note = "set aside"
            elif carrier := view.units.get(base):
                title = f"{base} air wing"
                note = view.name(carrier.at).removesuffix(" Box")
                note += ", ratings halved" if any(plane.stretched for plane in own if plane.base == base) else ""
            yield _panel(title, rows, side, note)
    yield _panel("Losses", {side_name(side): [_whole(p) for p in in_box(view, side, "eliminated")] for side in sides})


def _whole(plane: Plane) -> Plane:
    return replace(plane, reduced=False, stretched=False, weathered=False)


def _panel(title: str, rows: dict[str, list[Plane]], side: str = "", note: str = "") -> Panel:
    rows = {name: flight for name, flight in rows.items() if flight}
    return Panel(title, rows, side, note or ("" if rows else "all aloft" if side else "none"))


def alike(flight: Sequence[Plane]) -> dict[str, list[Plane]]:
    """Group the air units that differ only in their numbers, under a name that has them all: `F-15E/1,2`."""
    groups: dict[object, list[Plane]] = {}
    for plane in sorted(flight, key=lambda plane: (_stem(plane), plane.reduced, len(plane.id), plane.id)):
        shared = _stem(plane), plane.ratings, plane.reduced, plane.pilot, plane.counter.range, plane.counter.service
        groups.setdefault(shared, []).append(plane)
    return {
        ",".join((first.id, *(p.id.rpartition("/")[2] for p in rest))): [first, *rest]
        for first, *rest in groups.values()
    }


def _stem(plane: Plane) -> str:
    return plane.id.rpartition("/")[0] or plane.id


def draw_air(view: View) -> list[Image.Image | None]:
    pairs = [[text(f"{first} v {second}", 30)] for first, second in view.get(AirForces).pairs]
    key = flow([[text(_KEY, 30, INK, "Semibold")]], ground=CARD, pad=10)
    cards = [_card(panel) for panel in panels(view)]
    paired = flow([[tag("Paired", 30, GOLD, INK)], *pairs], ground=CARD, pad=10) if pairs else None
    return [track_table(view, air_rows(view)), cards[0], paired, *cards[1:], key]


def _card(panel: Panel) -> Image.Image:
    rows = (
        [_label(name), *(aircraft(label, each[0]) for label, each in alike(flight).items())]
        for name, flight in panel.rows.items()
    )
    bar = _bar(panel.title, panel.note, panel.side, of_side(panel.side) if panel.side else NIGHT)
    return stacked([bar, *(flow([row], ground=CARD if n % 2 else PAPER, pad=8) for n, row in enumerate(rows))])


@sprite
def _label(name: str) -> Image.Image:
    """Pad a row's name to a common width, so that the counters line up."""
    words = tag(name, 30, _INKS.get(name, FAINT), WHITE)
    image = Image.new("RGBA", (max(160, words.width + 8), words.height))
    put(image, words, 4, 0)
    return image


@cached_in(PIECES)
def _bar(title: str, note: str, side: str, ground: Colour) -> Image.Image:
    image = blank(WIDTH, 52, ground)
    aside = text(note, 30, WHITE, "Semibold")
    left = PAD + 46 if side else PAD
    if side:
        put(image, flag(side, 38), PAD, 8)
    put(image, text(shortened(title, 36, WIDTH - left - aside.width - 2 * PAD), 36, WHITE), left, 6)
    put(image, aside, WIDTH - PAD - aside.width, 10)
    ImageDraw.Draw(image).line((0, 0, WIDTH, 0), index(WHITE), 2)
    return image
