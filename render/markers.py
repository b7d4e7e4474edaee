"""Find and draw the pieces that are not units: Naval SSMs, mines, clearing markers, beachheads, damage and flags."""

from dataclasses import dataclass, replace
from typing import Literal, cast

from PIL import Image

from engine.advanced.damage.state import NO_SUPPLY, Damage
from engine.advanced.state import UNSUPPLIED, Nuclear
from engine.advanced.targets import INSTALLATIONS, Target, describe, target_id
from engine.core.view import Unit, View
from engine.iran.state import Missiles, Site
from engine.series.beachheads import beachheads
from engine.series.covered import Covered
from engine.series.ground.bridges import blown_bridges
from engine.series.shown import MAP_MARKERS, MapMarker, MarkerKind
from engine.series.state import Seas, Territory, side_name
from render.badges import WORDS, among, badge, on_target
from render.cache import sprite
from render.canvas import put, stamp
from render.colours import CARD, FAINT, FLAME, GOLD, INK, PAPER, RED, RIVER, WESTERN, WHITE, mix, of_side
from render.icons import Icon, icon
from render.pen import Pen, rounded, star

_THINGS = ("bridge", "roads", "minefield")
_HULL = [
    (-0.38, 0), (-0.24, -0.06), (0.02, -0.06), (0.04, -0.15), (0.16, -0.15), (0.17, -0.06), (0.32, -0.06), (0.38, 0.01),
    (0.32, 0.08), (-0.24, 0.07),
]  # fmt: skip
_ROCKET = [(0.3, -0.3), (0.23, -0.1), (-0.06, 0.19), (-0.07, 0.32), (-0.32, 0.07), (-0.19, 0.06), (0.1, -0.23)]


@dataclass(frozen=True, slots=True)
class Marker:
    """A `struck` marker stands for a `thing` that is printed on the map, and is there to carry its `badges`."""

    kind: MarkerKind | Literal["missile", "mines", "clearing", "beachhead", "struck", "hidden"]
    side: str = ""
    value: int | None = None
    site: Site = Site(None)  # noqa: RUF009
    thing: str = ""
    badges: tuple[str, ...] = ()
    # The hex at the other end of a blown bridge.
    toward: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(WORDS[each] for each in self.badges)})" if self.badges else self.name

    @property
    def grave(self) -> bool:
        """Tell whether it shows harm, done or intended."""
        return self.kind in ("nuclear", "chemical", "gas") or bool({*self.badges} - {"revealed"})

    @property
    def name(self) -> str:
        if self.kind == "nuclear":
            return "unresolved nuclear attack" if self.side else "nuclear attack"
        if self.kind == "submarine":
            return " ".join(str(word) for word in (side_name(self.side), self.thing, "submarine", self.value) if word)
        if self.kind == "hidden":
            return f"{self.value} hidden {side_name(self.side)} unit{'' if self.value == 1 else 's'}"
        if self.kind == "chemical":
            return "persistent chemicals"
        if self.kind == "gas":
            return "chemical marker"
        if self.kind == "HQ bridge":
            return f"{side_name(self.side)} HQ bridge to {self.thing}"
        if self.kind == "counter-air":
            return f"{side_name(self.side)} {self.thing} {self.value}"
        if self.kind == "struck":
            if self.thing == "bridge" and "destroyed" in self.badges:
                return f"broken bridge to {self.toward}" if self.toward else "broken bridge"
            if self.thing == "roads" and any(each.startswith("strike") for each in self.badges):
                return "interdiction"
            return f"{self.thing} facility" if self.thing in ("petroleum", "nuclear") else self.thing
        if self.kind == "missile":
            what = {None: "hidden SSM marker", True: "real SSM", False: "dummy SSM"}[self.site.real]
            return ("damaged " if self.site.damaged else "") + ("detected " if self.site.detected else "") + what
        what = f"{side_name(self.side)} {self.kind}".strip()
        return what if self.value is None else f"{what} {self.value}"


def markers(view: View) -> dict[str, list[Marker]]:
    """Return the markers in each place."""
    territory = view.get(Territory)
    missiles = view.get(Missiles)
    sites = missiles.sites | {hex: Site(real) for hex, real in missiles.layout.items()}
    placed = [
        *((pile.place, Marker("hidden", pile.side, pile.under)) for pile in view.get(Covered).piles),
        *((hex, _site(view, hex, site)) for hex, site in sites.items()),
        *((at, Marker("clearing", it.side, it.value)) for at, it in territory.clearing.items()),
        *((at, _beachhead(view, it)) for at, it in beachheads(view).items()),
        *((at, Marker("mines", value=density)) for at, mines in view.get(Seas).mines.items() for density in mines),
        *((a, Marker("struck", thing="bridge", badges=("destroyed",), toward=b)) for a, b in blown_bridges(view)),
        *((at, Marker("nuclear")) for at in dict.fromkeys(view.get(Nuclear).markers)),
        *((it.place, _of_a_feature(it)) for it in MAP_MARKERS(view, None)),
        *((it.place, _on(view, it)) for it in _struck(view)),
    ]
    found: dict[str, list[Marker]] = {}
    for place, it in sorted(placed, key=lambda pair: pair[0]):
        found.setdefault(place, []).append(it)
    return found


def _on(view: View, target: Target) -> Marker:
    return Marker("struck", thing=target.kind, badges=on_target(view, target.id), toward=target.far_bank)


def _beachhead(view: View, unit: Unit) -> Marker:
    cut_off = (UNSUPPLIED,) if NO_SUPPLY in unit.marks else ()
    return Marker("beachhead", unit.side, badges=on_target(view, target_id(unit.at, "beachhead")) + cut_off)


def _of_a_feature(it: MapMarker) -> Marker:
    return Marker(it.kind, it.side, it.number, thing=it.face, badges=among(it.badges))


def _site(view: View, hex: str, site: Site) -> Marker:
    if not view.scenario.advanced:
        return Marker("missile", site=site)
    badges = on_target(view, target_id(hex, "ssm")) + (("revealed",) if site.revealed and not site.detected else ())
    return Marker("missile", site=replace(site, damaged=False), badges=badges)


def _struck(view: View) -> list[Target]:
    """Return the damaged and targeted things, but for installations in boxes, which the display always shows."""
    damage = view.get(Damage)
    return [
        target
        for id in sorted({*damage.levels, *damage.targeted, *damage.ruined})
        if (target := describe(view, id))
        and (target.kind in _THINGS or (target.kind in INSTALLATIONS and target.place in view.board.hexes))
    ]


@sprite
def marker(it: Marker, size: int) -> Image.Image:
    """Draw a marker round, so that it is not taken for a unit. The smaller it is, the more of it a badge takes."""
    if not it.badges:
        return _face(it, size)
    image = Image.new("RGBA", (size, size))
    small = round(size * (0.52 if size >= 70 else 0.66))
    image.alpha_composite(_face(it, round(size * (0.82 if size >= 70 else 0.74))), (0, size // 6))
    for kind, top in reversed(list(zip(it.badges, (0, size - small), strict=False))):
        put(image, badge(kind, small), size - small, top)
    return image


def _thing(it: Marker, size: int) -> Image.Image:
    pen = Pen.sprite(size, size, size)
    pen.disc((0, 0), 0.49, PAPER, INK, 0.04)
    if it.thing == "bridge":
        pen.line([(0, -0.38), (0, 0.38)], RIVER, 0.16)
        for y in (-1, 1):
            for x in (-1, 1):
                inner = 0 if it.name == it.thing else 0.14
                pen.line([(x * 0.34, y * 0.22), (x * 0.25, y * 0.11), (x * inner, y * 0.11)], INK, 0.07)
    elif it.thing == "roads":
        pen.shape([(-0.08, -0.42), (0.08, -0.42), (0.26, 0.38), (-0.26, 0.38)], FAINT)
        pen.box((-0.38, -0.14, 0.38, 0.06), RED if it.name != it.thing else WHITE, INK, 0.025)
    elif it.thing == "minefield":
        pen.shape(star((0, 0), 0.38, 0.22, 8), INK)
    image = pen.finish()
    if it.thing in INSTALLATIONS:
        stamp(image, icon(cast(Icon, it.thing), round(size * 0.74)), (size / 2, size / 2))
    return image


def _face(it: Marker, size: int) -> Image.Image:
    if it.kind == "struck":
        return _thing(it, size)
    pen = Pen.sprite(size, size, size)
    worded = size >= 70
    if it.kind == "nuclear":
        pen.disc((0, 0), 0.49, INK, RED, 0.07)
        pen.shape([(-0.05, -0.05), (0.05, -0.05), (0.08, 0.22), (0.24, 0.3), (-0.24, 0.3), (-0.08, 0.22)], FLAME)
        for x, y, radius in ((-0.18, -0.1, 0.12), (0.18, -0.1, 0.12), (0, -0.16, 0.18)):
            pen.disc((x, y), radius, GOLD)
    elif it.kind == "special forces":
        pen.disc((0, 0), 0.49, INK, of_side(it.side), 0.09)
        pen.write((0, 0), "SOF", 0.42, WHITE, room=0.7, weight="Black")
    elif it.kind == "hidden":
        pen.disc((0, 0), 0.49, of_side(it.side), WHITE, 0.05)
        pen.write((0, 0), f"+{it.value}", 0.58, WHITE, room=0.72, weight="Black")
    elif it.kind == "THAAD":
        pen.disc((0, 0), 0.49, WHITE, of_side(it.side), 0.07)
        pen.shape([(x * 0.66, y * 0.66 - 0.14) for x, y in _ROCKET], of_side(it.side))
        pen.write((0, 0.19), "THAAD", 0.24, INK, room=0.66)
    elif it.kind == "airhead":
        pen.disc((0, 0), 0.49, WHITE, of_side(it.side), 0.07)
        canopy = [(-0.3, -0.06), (-0.24, -0.24), (-0.1, -0.34), (0.1, -0.34), (0.24, -0.24), (0.3, -0.06)]
        pen.shape(canopy, of_side(it.side))
        pen.line([(-0.28, -0.06), (0, 0.18), (0.28, -0.06)], INK, 0.04)
        pen.box((-0.11, 0.14, 0.11, 0.34), INK)
    elif it.kind == "chemical":
        pen.disc((0, 0), 0.49, GOLD, INK, 0.06)
        pen.write((0, 0), "PCW", 0.42, INK, room=0.76, weight="Black")
    elif it.kind == "gas":
        pen.disc((0, 0), 0.49, GOLD, INK, 0.06)
        pen.write((0, 0), "CW", 0.5, INK, room=0.72, weight="Black")
    elif it.kind == "HQ bridge":
        pen.disc((0, 0), 0.49, WHITE, of_side(it.side), 0.09)
        pen.line([(0, -0.38), (0, 0.38)], RIVER, 0.16)
        for y in (-1, 1):
            pen.line([(-0.33, y * 0.2), (-0.24, y * 0.1), (0.24, y * 0.1), (0.33, y * 0.2)], of_side(it.side), 0.08)
    elif it.kind == "counter-air":
        pen.disc((0, 0), 0.49, WHITE, of_side(it.side), 0.09)
        pen.shape([(0, -0.42), (0.3, -0.06), (0, -0.16), (-0.3, -0.06)], of_side(it.side))
        mission = it.thing if worded else it.thing[0]
        pen.write((0, 0.14), f"{mission}{it.value}", 0.28 if worded else 0.46, INK, room=0.7)
    elif it.kind == "missile":
        _missile(pen, it.site, worded)
    elif it.kind == "submarine":
        _hull(pen, it)
    elif it.kind == "mines":
        pen.disc((0, 0), 0.49, FLAME, INK, 0.03)
        pen.shape(star((0, 0), 0.44, 0.24, 8), INK)
        pen.disc((0, 0), 0.3, INK)
        pen.write((0, 0), str(it.value), 0.52, WHITE)
    elif it.kind == "clearing":
        pen.disc((0, 0), 0.49, WHITE, of_side(it.side), 0.07)
        value = "?" if it.value is None else str(it.value)
        if worded:
            pen.write((0, -0.16), "CLEAR", 0.23, INK, room=0.68)
            pen.write((0, 0.15), value, 0.46, of_side(it.side))
        else:
            pen.write((0, 0), f"C{value}", 0.54, INK, room=0.68)
    else:
        pen.disc((0, 0), 0.49, of_side(it.side), WHITE, 0.04)
        pen.write((0, -0.1), "BH", 0.44, WHITE)
        pen.line(rounded([(-0.3 + n / 10, 0.22 + 0.05 * (-1) ** n) for n in range(7)]), WHITE, 0.05)
    return pen.finish()


def _hull(pen: Pen, it: Marker) -> None:
    """Draw a submarine. A picket lies upside down, as on the table."""
    face = it.thing.removesuffix(" picket")
    up = -1 if it.thing.endswith(" picket") else 1
    ground, ink = (CARD, INK) if face == "dummy" else (of_side(it.side), WHITE)
    pen.disc((0, 0), 0.49, ground, of_side(it.side) if ground == CARD else WHITE, 0.05)
    pen.shape([(x, y * up - 0.03) for x, y in _HULL], ink)
    pen.write((0, 0.24), "?" if face == "hidden" else face, 0.22, ink, room=0.62)
    if it.value:
        pen.write((0, -0.31), str(it.value), 0.26, ink)


def _missile(pen: Pen, site: Site, worded: bool) -> None:
    faces = {None: (FAINT, WHITE, "SSM?"), True: (RED, WHITE, "SSM"), False: (CARD, INK, "dummy")}
    ground, ink, word = faces[site.real]
    pen.disc((0, 0), 0.49, INK)
    pen.disc((0, 0), 0.46, ground, GOLD if site.detected else WHITE, 0.09 if site.detected else 0.03)
    lift, scale = (-0.11, 0.72) if worded else (0, 0.95)
    if site.real is None and not worded:
        pen.write((0, 0), "?", 0.8, ink, weight="Black")
    else:
        rocket = [(x * scale, y * scale + lift) for x, y in _ROCKET]
        pen.shape(rocket, None if site.real is False else ink, ink, 0.035)
    if worded:
        pen.write((0, 0.23), word, 0.25, ink, room=0.6)
    if site.detected:
        for x, y in ((1, 0), (-1, 0), (0, -1)):
            pen.line([(x * 0.3, y * 0.3), (x * 0.46, y * 0.46)], GOLD, 0.06)
    if site.damaged:
        pen.shape(star((0.2, -0.2), 0.28, 0.14, 7), FLAME, INK, 0.03)


@sprite
def flag(side: str, size: int) -> Image.Image:
    """Draw the sign of who holds a place. Each side's has its own shape."""
    pen = Pen.sprite(size, size, size)
    if side == "ru":
        pen.shape([(0, -0.46), (0.47, 0.42), (-0.47, 0.42)], of_side(side), WHITE, 0.06)
        pen.disc((0, 0.13), 0.12, WHITE)
    elif side == "prc":
        pen.box((-0.42, -0.42, 0.42, 0.42), of_side(side), WHITE, 0.06)
        pen.box((-0.15, -0.15, 0.15, 0.15), GOLD)
    elif side in WESTERN:
        pen.disc((0, 0), 0.48, of_side(side), WHITE, 0.06)
        pen.shape(star((0, 0.01), 0.35, 0.14), WHITE)
    else:
        pen.shape(star((0, 0), 0.47, 0.47, 2), mix(of_side(side), INK, 0.15), WHITE, 0.06)
        pen.box((-0.2, -0.06, 0.2, 0.06), WHITE)
    return pen.finish()


@sprite
def contested_flag(holder: str, claimant: str, size: int) -> Image.Image:
    """Draw the sign of a place that has been entered but not yet taken: a small flag in a ring, over any holder's."""
    pen = Pen.sprite(size, size, size)
    pen.disc((0, 0), 0.48, WHITE, of_side(claimant), 0.09)
    ring = pen.finish()
    stamp(ring, flag(claimant, round(size * 0.6)), (size / 2, size / 2))
    if not holder:
        return ring
    shift = round(size * 0.55)
    image = Image.new("RGBA", (size + shift, size))
    image.alpha_composite(flag(holder, size).image())
    image.alpha_composite(ring, (shift, 0))
    return image
