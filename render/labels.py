"""Write a map's words: hex numbers, results, place names, gates and ways off the map."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import ceil, dist, floor

from PIL import Image

from engine.components.board import Board, Terrain, around, kept_with_board
from render.arrows import Route
from render.cache import Sprite
from render.canvas import Cutout, cutout, lay, scatter
from render.colours import (
    BLUE,
    GOLD,
    GREEN,
    GROUND,
    INK,
    MARGIN,
    MATTE,
    NIGHT,
    PAPER,
    SEA,
    SHORE,
    VIOLET,
    WHITE,
    Colour,
    Wash,
    mix,
    of_side,
)
from render.grid import HEIGHT, Frame, bounds, centre
from render.icons import icon, tag
from render.lettering import measure, text
from render.linework import exit_side
from render.notes import Mark
from render.pen import Point, between, length, stretch
from render.scene import Scene

_CHOICE = mix(GREEN, INK, 0.15)
# How far above a hex's centre its number is, in radii.
_NUMBER = -0.7
# How dark a hex's number is on each terrain.
_NUMBER_INK = {"sea": 0.54, "flat": 0.68, "mountain": 0.86}


class Labels:
    """Each label is placed where it covers no other. A name with no room is left out; a number never is."""

    def __init__(self, image: Image.Image, scene: Scene, frame: Frame) -> None:
        self._image = image
        self._scene = scene
        self._frame = frame
        self._board = scene.board
        self._size = round(min(28, 15 + frame.radius * 0.2))
        self._hexes = frame.hexes(scene.board, -0.4)
        self._number_size = round(min(27, 5 + frame.radius * 0.29))
        self._taken: list[tuple[float, float, float, float]] = []
        self._placed: list[tuple[Sprite, Point, Colour]] = []

    def avoid(self, at: Point, width: int, height: int) -> None:
        self._taken.append((at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2))

    def pin(self, sprite: Sprite, at: Point) -> None:
        """Place a sprite exactly there, whatever it covers."""
        self._placed.append((sprite, at, MATTE))
        self.avoid(at, sprite.width - 4, sprite.height - 8)

    def write(self, routes: Sequence[Route]) -> None:
        tagged = self._tags()
        self._routes(routes)
        self._names()
        self._exits()
        self._waters()
        self._numbers(tagged)
        for sprite, spot, ground in self._placed:
            lay(self._image, sprite, spot, ground)

    def _place(self, sprite: Sprite, spots: Sequence[Point], always: bool = False, ground: Colour = MATTE) -> bool:
        """Place a sprite at the first spot that is free, and return whether there was one."""
        width, height = sprite.width - 6, sprite.height - 12
        least, most = width / 2 + 4, self._frame.width - width / 2 - 4
        inside = [(max(least, min(x, most)), y) for x, y in spots]
        free = (spot for spot in inside if self._free(spot, width, height))
        if spot := next(free, inside[0] if always else None):
            self._placed.append((sprite, spot, ground))
            self.avoid(spot, width, height)
        return spot is not None

    def _free(self, spot: Point, width: int, height: int) -> bool:
        x, y = spot
        left, top, right, bottom = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        for west, north, east, south in self._taken:
            if west < right and left < east and north < bottom and top < south:
                return False
        return top > 0 and bottom < self._frame.height

    def _by(self, hex: str, label: Sprite) -> list[Point]:
        """List the spots for a hex's label: under it first, and never so far off as to seem another's."""
        frame = self._frame
        x, y = frame.at(hex)
        covered = hex in self._scene.occupied
        below = frame.radius * (0.56 if covered else 0.34) + self._size * (0.5 if frame.radius > 70 else 0.62)
        near = [(x + label.width * share, y + below) for share in (0, 0.2, -0.2, 0.4, -0.4)]
        if frame.radius > 50:
            return near
        aside = frame.radius * 0.7 + label.width / 2
        return [*near, (x + aside, y), (x - aside, y), (x, y - below - (self._size * 0.6 if covered else 0))]

    def _tags(self) -> set[str]:
        """Put on plates the numbers of the hexes that a player is likely to name, and return those hexes."""
        scene = self._scene
        frame = self._frame
        wanted = {*scene.occupied, *scene.objectives, *scene.notes.interest, *scene.notes.lit}
        # A city's blocks and roads would swallow a bare number.
        wanted |= {hex for hex in self._hexes if self._board.hexes[hex].size == "city"} - scene.sheet.dimmed
        for hex in (hex for hex in self._hexes if hex in wanted):
            if hex in scene.notes.lit:
                plate = _number_plate(hex, min(30, round(frame.radius * 0.58)), _CHOICE, WHITE)
            else:
                ground = GOLD if hex in scene.objectives else PAPER
                plate = _number_plate(hex, min(28, self._number_size + 4), ground, INK)
            x, y = frame.at(hex, 0, _NUMBER)
            spot = x, y - (2 if frame.radius > 70 else 4 if hex in scene.occupied else -2)
            self.pin(plate, spot)
        return wanted

    def _numbers(self, tagged: set[str]) -> None:
        """Number every other hex. On a wide map, a number that would be half hidden is left out."""
        scene = self._scene
        frame = self._frame
        lift = _NUMBER + 0.06 if frame.radius < 60 else _NUMBER
        hidden = set() if frame.radius > 70 else {hex for taken in self._taken for hex in self._under(taken, lift)}
        washed = self._hexes if scene.notes.lit or scene.notes.supply else scene.sheet.dimmed.intersection(self._hexes)
        washes = {id: scene.washes(id) for id in washed}
        figures = cache(partial(_figures, self._number_size))
        aside = round(measure("0", self._number_size, "Semibold"))
        laid: list[tuple[Cutout, int, int]] = []
        for id in self._hexes:
            if id not in tagged and id not in hidden:
                terrain = self._board.hexes[id].terrain
                over = washes.get(id, ())
                x, y = frame.at(id, 0, lift)
                if frame.radius < 40 or over or id not in self._board.roads:
                    # In halves, since a wide map has a thousand numbers but few columns and rows.
                    laid.append((figures(id[:2], terrain, over), x - aside, y))
                    laid.append((figures(id[2:], terrain, over), x + aside, y))
                else:
                    laid.append((figures(id, terrain, over, halo=True), x, y))
        scatter(self._image, laid)

    def _under(self, label: tuple[float, float, float, float], lift: float) -> Iterator[str]:
        """Yield the hexes whose numbers a label touches."""
        frame = self._frame
        size = self._number_size
        left, top, right, bottom = label
        x, y = ((left + right) / 2 + frame.left) / frame.radius, ((top + bottom) / 2 + frame.top) / frame.radius - lift
        across, down = ((right - left) / 2 + size) / frame.radius, (bottom - top + size) / 2 / frame.radius
        for column in range(ceil((x - across) / 1.5), floor((x + across) / 1.5) + 1):
            drop = 0 if column % 2 else 0.5
            for row in range(ceil((y - down) / HEIGHT - drop), floor((y + down) / HEIGHT - drop) + 1):
                yield f"{column:02}{row:02}"

    def _routes(self, routes: Sequence[Route]) -> None:
        frame = self._frame
        named = set()
        for route in routes:
            total = length(route.line)
            points = [stretch(route.line, total * share, total)[0] for share in (0.62, 0.5, 0.75, 0.38, 0.25)]
            spots = [spot for spot in map(frame.pixel, points) if self._shows(spot)]
            if route.arrow.number and spots:
                reach = frame.radius * 0.7
                spots += [(x + dx, y + dy) for x, y in spots for dx, dy in ((0, reach), (reach, 0), (-reach, 0))]
                self._place(tag(str(route.arrow.number), 34, NIGHT, WHITE, WHITE), spots, always=True)
            x, y = frame.pixel(route.box_at)
            if route.box and (route.box, x, y) not in named and self._shows((x, y)):
                named.add((route.box, x, y))
                box = self._board.boxes[route.box]
                words = {"inshore": "Inshore", "at-sea": "At Sea"}.get(box.kind, box.name)
                self._place(tag(words, self._size - 2, WHITE, of_side(route.arrow.side), INK), [(x, y)])

    def _shows(self, spot: Point) -> bool:
        return 0 < spot[0] < self._frame.width and 0 < spot[1] < self._frame.height

    def _names(self) -> None:
        scene = self._scene
        hexes = self._board.hexes
        shown = [hex for hex in self._frame.hexes(self._board, 0.1) if hex not in scene.sheet.dimmed]
        results: dict[str, list[Mark]] = {}
        for mark in scene.notes.marks:
            if mark.words and mark.place in shown:
                results.setdefault(mark.place, []).append(mark)
        for id, marks in results.items():
            ground = of_side(marks[-1].side) if marks[-1].side else INK
            result = tag(", ".join(mark.words for mark in marks[-2:]), self._size, ground, WHITE, WHITE)
            self._place(result, self._by(id, result), always=True)
        written = set()
        named = (id for id in shown if hexes[id].place)
        for id in sorted(named, key=lambda id: (hexes[id].size != "city", id not in scene.objectives, id)):
            hex = hexes[id]
            city = hexes[id].size == "city"
            if self._frame.holds(id, 0.5) and (hex.place not in written or self._frame.radius > 70):
                name = text(hex.place, self._size + 2 if city else self._size, INK, "Black" if city else "Bold", PAPER)
                if self._place(name, self._by(id, name)):
                    written.add(hex.place)

    def _exits(self) -> None:
        board = self._board
        frame = self._frame
        shown = [hex for hex in frame.hexes(board, 0.3) if hex not in self._scene.sheet.dimmed]
        edge = [hex for hex in shown if board.hexes[hex].off_map]
        by_road = [hex for hex in edge if board.road_between(hex, board.hexes[hex].off_map)]
        for hex in by_road + edge[1::4]:
            beyond = centre(around(hex)[exit_side(board, hex)])
            spot = frame.pixel(between(centre(hex), beyond, 0.5 + 11 / frame.radius))
            ink = WHITE if hex in by_road else mix(MARGIN, WHITE, 0.75)
            plate = tag(board.name(board.hexes[hex].off_map), self._size - 3, NIGHT if hex in by_road else MARGIN, ink)
            self._place(plate, [spot], ground=MARGIN)
        for box, gates in board.gates.items():
            if board.kind(box) == "holding":
                for hex in (hex for hex in gates if hex in shown):
                    lay(self._image, icon("gate", round(8 + frame.radius * 0.4)), frame.at(hex))
                    cost = text(f"{board.name(box)} {gates[hex]} MP", self._size - 4, BLUE, halo=WHITE)
                    self._place(cost, self._by(hex, cost))

    def _waters(self) -> None:
        frame = self._frame
        inside = set(frame.hexes(self._board, 0.9)) - self._scene.sheet.dimmed
        for words, hexes, kind in _water_names(self._board):
            shown = (hex for hex in hexes if hex in inside)
            if (spots := [frame.at(hex, 0, 0.1) for hex in shown]) and (frame.radius > 40 or kind != "islet"):
                ink = VIOLET if kind == "strait" else mix(SHORE, INK, 0.3)
                size, halo = (self._size - 5, None) if kind == "islet" else (self._size, SEA)
                self._place(text(words, size, ink, "SemiboldIt", halo), spots)


def _figures(size: int, figures: str, terrain: Terrain, washes: tuple[Wash, ...], halo: bool = False) -> Cutout:
    ground, ink = _number_inks(terrain, washes)
    return cutout(text(figures, size, ink, "Semibold", ground if halo else None), ground)


@cache
def _number_inks(terrain: Terrain, washes: tuple[Wash, ...]) -> tuple[Colour, Colour]:
    ground = GROUND[terrain]
    for ink, strength in washes:
        ground = mix(ground, ink, strength / 255)
    return ground, mix(ground, INK, _NUMBER_INK.get(terrain, 0.72))


def _number_plate(hex: str, size: int, ground: Colour, ink: Colour) -> Sprite:
    return tag(hex, size, ground, ink, mix(ground, INK, 0.55))


@kept_with_board(most=1)
def _water_names(board: Board) -> list[tuple[str, list[str], str]]:
    """Return each name with the hexes where it may be written, best first, and the kind of thing it names."""
    seas = [hex for hex in board.hexes.values() if not hex.land]

    def central(hexes: list[str]) -> list[str]:
        left, top, right, bottom = bounds(hexes)
        return sorted(hexes, key=lambda hex: dist(centre(hex), ((left + right) / 2, (top + bottom) / 2)))

    def open_water(hex: str) -> bool:
        near = [board.hexes[id] for id in board.within(hex, 1)]
        return len(near) > 5 and not any(other.land or other.landmass or other.id in banks for other in near)

    banks = sorted({a for (a, _), features in board.hexsides.items() if "strait" in features})
    names = [(box.name, central(banks), "strait") for box in board.boxes_of("strait") if banks]
    for islet in sorted({hex.landmass for hex in seas} - {""}):
        names.append((islet, central([hex.id for hex in seas if hex.landmass == islet]), "islet"))
    for box in board.boxes_of("at-sea"):
        if water := [hex.id for hex in seas if hex.zone == box.zone and open_water(hex.id)]:
            names.append((gulf_name(box.zone).upper(), central(water), "gulf"))
    return names


def gulf_name(zone: str) -> str:
    return zone.replace("-", " ").title().replace(" Of ", " of ")
