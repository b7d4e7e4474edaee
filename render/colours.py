"""Allied counters are light and non-Allied ones dark, so the sides differ in any light and to any eye."""

from engine.components.board import Terrain
from engine.series.state import ALLIED

Colour = tuple[int, int, int]
# An ink, and how strongly it is laid on, out of 255.
Wash = tuple[Colour, int]

INK: Colour = (34, 32, 30)
FAINT: Colour = (108, 100, 88)
WHITE: Colour = (255, 255, 255)
PAPER: Colour = (246, 241, 228)
CARD: Colour = (228, 219, 197)
NIGHT: Colour = (30, 42, 54)
MARGIN: Colour = (62, 74, 84)
GOLD: Colour = (255, 200, 40)
RED: Colour = (200, 30, 30)
FLAME: Colour = (255, 128, 24)
BLUE: Colour = (20, 84, 186)
VIOLET: Colour = (118, 48, 150)
GREEN: Colour = (8, 122, 66)

SEA: Colour = (134, 184, 208)
SHOAL: Colour = (159, 202, 218)
SHALLOWS: Colour = (190, 224, 230)
SHORE: Colour = (56, 108, 138)
RIVER: Colour = (48, 128, 200)
ISLET: Colour = (170, 172, 168)
SAND: Colour = (255, 226, 110)
SEA_CARD: Colour = (222, 240, 242)
STRAIT_CARD: Colour = (228, 214, 234)
# Between the map's grounds, for the edges of things that may lie on any of them.
MATTE: Colour = (196, 194, 168)

SHINGLE: Colour = (160, 110, 20)
REEDS: Colour = (62, 112, 72)
ROOFS: Colour = (74, 60, 54)
CITY: Colour = (250, 214, 96)
TRACK: Colour = (112, 84, 56)
KERB: Colour = (84, 66, 48)
HIGHWAY: Colour = (240, 150, 84)
HIGHWAY_KERB: Colour = (120, 52, 24)
DETAILS = (SHINGLE, REEDS, ROOFS, CITY, TRACK, KERB, HIGHWAY, HIGHWAY_KERB)

SHADES = {"in supply": ((90, 230, 130), 110), "for some units": ((255, 240, 90), 130), "no supply": (NIGHT, 84)}
DIMMED = MARGIN, 150

GROUND: dict[Terrain, Colour] = {
    "sea": SEA,
    "flat": (240, 229, 194),
    "rough": (222, 205, 152),
    "marsh": (174, 202, 160),
    "highland": (204, 174, 122),
    "mountain": (172, 138, 104),
    "urban": (200, 194, 188),
}

# By branch, or else by nation.
UNIFORMS: dict[str, Colour] = {
    "USA": (178, 210, 146),
    "USMC": (146, 200, 248),
    "USN": (214, 224, 236),
    "US": (204, 216, 180),
    "USAF": (190, 226, 240),
    "UK": (244, 200, 150),
    "AU": (244, 226, 112),
    "FR": (196, 184, 248),
    "SA": (146, 228, 200),
    "QA": (244, 184, 204),
    "UAE": (252, 250, 240),
    "IRIGF": (158, 36, 34),
    "IRGC": (38, 42, 40),
    "IRIN": (98, 44, 124),
    "IRI": (158, 36, 34),
    "RU": (128, 72, 16),
    "PRC": (12, 94, 92),
}

# The sides that have the Allies' look.
WESTERN = (ALLIED, "us", "coin")
SIDES: dict[str, Colour] = {"ru": (150, 78, 8), "prc": (6, 112, 104)}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Blend a `share` of the other colour into the first."""
    red, green, blue = (round(old + (new - old) * share) for old, new in zip(colour, other, strict=True))
    return red, green, blue


def relief(ground: Colour) -> tuple[Colour, Colour]:
    """Return a ground's shadow and its highlight."""
    return mix(ground, (70, 44, 20), 0.36), mix(ground, WHITE, 0.3)


def of_side(side: str) -> Colour:
    return BLUE if side in WESTERN else SIDES.get(side, RED)


def uniform(branch: str, nation: str, side: str) -> tuple[Colour, Colour]:
    """Return a counter's ground and its ink. A nation that fights for the other side takes that side's shade."""
    ground = UNIFORMS.get(branch) or UNIFORMS.get(nation) or FAINT
    light = sum(ground) > 450
    if side in WESTERN:
        return (ground if light else mix(ground, WHITE, 0.65)), INK
    if side in SIDES and nation.lower() != side:
        return mix(ground, UNIFORMS[side.upper()], 0.7), WHITE
    return (mix(ground, INK, 0.65) if light else ground), WHITE
