"""Draw the manual's key to the pictures from their own parts: `python -m render.legend FILE`."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

import scenarios
from engine.advanced.air.forces import Plane
from engine.components import Components
from engine.components.counters import Counter
from engine.components.vocabulary import Mark
from engine.core.view import Unit
from engine.iran.state import Site
from engine.series.state import ALLIED, MOVED, NON_ALLIED, side_name
from render import counters, linework
from render.arrows import sample
from render.badges import WORDS, badge
from render.cache import Sprite, sprite
from render.canvas import png, put, stamp
from render.colours import CARD, GOLD, GROUND, INK, PAPER, SEA
from render.grid import hexagon
from render.icons import Icon, crossing, icon, tag
from render.lettering import text
from render.markers import Marker, contested_flag, flag, marker
from render.overlay import sign
from render.page import flow, stacked
from render.pen import Pen
from render.roster import MANNERS, SIGNS
from render.terrain import texture

Entry = tuple[Sprite, str]

_ICONS: tuple[Icon, ...] = ("town", "city", "port", "airfield", "airbase", "petroleum")
_MOVES = ("march", "attack", "advance", "retreat", "paradrop", "airmobile", "airlift", "sealift", "assault")
_SUBMARINES = {
    "hidden": "hidden submarine",
    "Kilo": "submarine",
    "Kilo picket": "picket",
    "dummy": "dummy submarine",
}


def legend(components: Components) -> Image.Image:
    sections = (_ground(), _lines(), _signs(), _units(components), _markers(), _events(), _advanced(components))
    rows = ([[_captioned(*entry)] for entry in section] for section in sections)
    return stacked(flow(row, ground=CARD if n % 2 else PAPER) for n, row in enumerate(rows))


@sprite
def _captioned(piece: Sprite, words: str) -> Image.Image:
    caption = text(words, 24, INK, "Semibold")
    image = Image.new("RGBA", (max(piece.width, caption.width), piece.height + caption.height))
    put(image, piece, (image.width - piece.width) // 2, 0)
    put(image, caption, (image.width - caption.width) // 2, piece.height)
    return image


def _ground() -> Iterator[Entry]:
    for terrain, colour in GROUND.items():
        pen = Pen.sprite(120, 120, 56)
        pen.shape(hexagon((0, 0)), colour, INK, 0.02)
        stamp(swatch := pen.finish(), texture(terrain, 56, 0), (60, 60))
        yield Sprite(swatch.copy), terrain


def _lines() -> Iterator[Entry]:
    line = [(-0.5, 0.0), (-0.17, 0.0), (0.17, 0.0), (0.5, 0.0)]

    def bridged(pen: Pen) -> None:
        linework.river(pen, [(0, -0.22), (0, 0.22)])
        linework.road(pen, "secondary", [line], 96)
        linework.bridge(pen, [(-0.87, 0), (0.87, 0)])

    painters: dict[str, Callable[[Pen], None]] = {
        "highway": lambda pen: linework.road(pen, "highway", [line], 96),
        "primary": lambda pen: linework.road(pen, "primary", [line], 96),
        "secondary": lambda pen: linework.road(pen, "secondary", [line], 96),
        "river": lambda pen: linework.river(pen, line),
        "bridge": bridged,
        "beach": lambda pen: linework.beach(pen, line),
        "all-sea side": lambda pen: pen.line(line, SEA, 0.3),
        "the Strait": lambda pen: linework.strait(pen, line),
    }
    for words, paint in painters.items():
        paint(pen := Pen.sprite(100, 52, 84))
        yield Sprite(pen.finish), words


def _signs() -> Iterator[Entry]:
    yield from ((icon(kind, 52), kind) for kind in _ICONS)
    yield icon("gate", 52), "helicopter gate"
    yield crossing((0, 1), 52), "crossing"


def _units(components: Components) -> Iterator[Entry]:
    def drawn(printed: Counter, reduced: bool = False, *marks: Mark) -> Sprite:
        return counters.counter(Unit(printed.id, components.nations[printed.nation].side, printed, "", reduced, marks))

    kinds: dict[str, Counter] = {}
    forces: dict[str, Counter] = {}
    for printed in (each for each in components.counters.values() if not each.beachhead):
        kind = printed.traits[0] if printed.traits and printed.kind == "infantry" else printed.kind
        kinds.setdefault(kind.upper() if printed.ship or kind in ("hq", "msu") else kind.replace("-", " "), printed)
        forces.setdefault(printed.branch or printed.nation, printed)
    yield from ((drawn(printed), words) for words, printed in kinds.items())
    brigade = next(printed for printed in components.counters.values() if printed.reduced)
    yield drawn(brigade, True), "reduced"
    yield drawn(brigade, False, MOVED), "marked"
    yield from ((drawn(printed), words) for words, printed in forces.items())


def _markers() -> Iterator[Entry]:
    sites = {
        "unknown": Site(None),
        "real": Site(True),
        "dummy": Site(False),
        "detected": Site(True, True, True),
        "damaged": Site(True, True, damaged=True),
    }
    yield from ((marker(Marker("missile", site=site), 88), words) for words, site in sites.items())
    yield marker(Marker("mines", value=2), 88), "mines"
    yield marker(Marker("clearing", ALLIED), 88), "clearing"
    yield marker(Marker("beachhead", ALLIED), 88), "beachhead"
    yield marker(Marker("struck", thing="bridge", badges=("destroyed",)), 88), "blown bridge"
    yield tag("2410", 40, GOLD, INK, INK), "objective"
    yield flag(ALLIED, 46), "Allied control"
    yield flag(NON_ALLIED, 46), "non-Allied control"
    yield contested_flag("", ALLIED, 46), "entered, not yet taken"
    yield from ((flag(side, 46), f"{side_name(side)} control") for side in ("ru", "prc"))


def _events() -> Iterator[Entry]:
    yield from ((sample(manner, ALLIED), MANNERS.get(manner, manner)) for manner in _MOVES)
    for kind, words in (("battle", "battle"), ("target", "to be attacked"), ("strike", "strike"), ("capture", "taken")):
        yield sign(kind, ALLIED, 40), words


def _advanced(components: Components) -> Iterator[Entry]:
    yield from ((badge(kind, 52), words) for kind, words in WORDS.items())
    for thing, level in (
        ("airbase", "strike-1"),
        ("port", "destroyed"),
        ("roads", "strike-1"),
        ("bridge", "destroyed"),
    ):
        struck = Marker("struck", thing=thing, badges=(level,))
        yield marker(struck, 88), struck.name if struck.name != thing else f"{thing}, {WORDS[level]}"
    yield marker(Marker("missile", site=Site(False, True), badges=("revealed",)), 88), "revealed dummy"
    yield marker(Marker("nuclear"), 88), "nuclear marker"
    yield marker(Marker("special forces", ALLIED), 88), "special forces"
    yield marker(Marker("HQ bridge", ALLIED), 88), "HQ bridge"
    yield marker(Marker("gas"), 88), "chemicals"
    yield marker(Marker("chemical"), 88), "persistent chemicals"
    yield marker(Marker("airhead", ALLIED), 88), "airhead"
    yield marker(Marker("THAAD", ALLIED), 88), "Saudi THAAD"
    yield marker(Marker("counter-air", ALLIED, 1, thing="DCA"), 88), "counter-air"
    for face, words in _SUBMARINES.items():
        yield marker(Marker("submarine", NON_ALLIED, thing=face), 88), words
    yield icon("nuclear", 52), "nuclear facility"
    signs = {"raid": SIGNS["raid"], "nuclear": SIGNS["nuclear"], "source": "supply source", "cut-off": "cut off"}
    yield from ((sign(kind, "", 40), words) for kind, words in signs.items())
    for printed in [each for each in components.aircraft.values() if each.reduced][:1]:
        for reduced in (False, True):
            plane = Plane(printed.id, components.nations[printed.nation].side, printed, "", "ready", reduced, False)
            yield counters.aircraft(plane.id, plane), "reduced" if reduced else "air unit"


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(png(legend(scenarios.load())))
