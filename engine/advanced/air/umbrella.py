"""Ships' own air defense values, and the missions that they reach (SR 17.1.5)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.advanced.air.forces import planes
from engine.advanced.air.package import Package
from engine.advanced.state import HOME_BASE, IRAN_BASE
from engine.components.board import Board, kept_with_board
from engine.components.vocabulary import Constant, Constants
from engine.core.ruleset import Value
from engine.core.view import Unit, View, remembered, unchanging
from engine.iran.missiles.placement import gulf_of
from engine.iran.state import GULF_OF_OMAN, PERSIAN_GULF, STRAIT
from engine.iran.strait import strait_hexes

AT_SEA = ("sea", "inshore", "at-sea")
CLASSES = ("us-carrier", "us", "major", "other")
# The navies that have a row of their own on the chart, besides the US.
MAJOR_NAVIES = ("UK", "FR", "PRC")

NAVAL_DETECTION = Constants("naval-detection-{}", CLASSES)
NAVAL_SAMS = Constants("naval-sams-{}", CLASSES)
NAVAL_AAA = Constants("naval-aaa-{}", CLASSES)
UMBRELLA_HEXES = Constant("umbrella-hexes")

# The ship whose values defend a ship: itself, unless it has an escort.
GUARDIAN: Value[None, Unit] = Value()


class Umbrella(NamedTuple):
    """These are the best values of the ships that reach a mission. `sams` is 0 if only their radars do."""

    detection: int
    sams: int


class Guns(NamedTuple):
    """These are the close-in guns of a ship that is attacked. `row` is empty for a ship that has none to speak of."""

    value: int
    row: str


def naval_row(ship: Unit) -> str:
    if not ship.counter.warship:
        return "other"
    if ship.counter.nation == "US":
        return "us-carrier" if ship.counter.kind == "cvn" else "us"
    return "major" if ship.counter.nation in MAJOR_NAVIES else "other"


def _values(view: View, row: str) -> Umbrella:
    return Umbrella(view.const(NAVAL_DETECTION[row]), view.const(NAVAL_SAMS[row]))


def close_in_guns(view: View, package: Package) -> Guns | None:
    """Return the guns of the naval unit that a mission attacks, unless it is in port (SR 17.1.5, 17.1.5.4).

    A Patrol Boat Track is a naval unit to those that attack it (GSR 5.5.2.3).
    """
    if view.board.kind(package.target) == "boats":
        return Guns(view.const(NAVAL_AAA["other"]), "other")
    ship = view.units.get(package.target)
    if not (ship and ship.counter.ship and view.board.kind(ship.at) in AT_SEA):
        return None
    ship = GUARDIAN(view, None, ship)
    if not ship.counter.warship:
        return Guns(0, "")  # SS4 4.10
    return Guns(view.const(NAVAL_AAA[naval_row(ship)]), naval_row(ship))


@remembered
def _warships(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if unit.counter.warship and view.board.kind(unit.at) in AT_SEA]


def umbrella(view: View, package: Package, side: str) -> Umbrella | None:
    """Return the values that a side's ships bring against a mission, if any ship's radar reaches it."""
    found = [*_of_the_target(view, package, side), *_from_sea_hexes(view, package, side)]
    boxed = [ship for ship in _warships(view, side) if ship.at in view.board.boxes]
    boxes = _watched_boxes(view, package) if boxed else ()
    found += (_values(view, naval_row(ship)) for ship in boxed if ship.at in boxes)
    if not found:
        return None
    return Umbrella(max(each.detection for each in found), max(each.sams for each in found))


def _of_the_target(view: View, package: Package, side: str) -> Iterator[Umbrella]:
    """A ship in a box has the values of any other in its Location (SR 17.1.5.1.1).

    An Inshore Box is one Location with its sea hexes (SR 17.1.2).
    """
    if (guns := close_in_guns(view, package)) is None:
        return
    yield _values(view, guns.row or "other")
    board = view.board
    if package.place in board.boxes:
        for ship in _warships(view, side):
            offshore = ship.at in board.hexes and board.box_in(board.zone(ship.at), "inshore") == package.place
            if offshore or ship.at == package.place:
                yield _values(view, naval_row(ship))


def _from_sea_hexes(view: View, package: Package, side: str) -> Iterator[Umbrella]:
    """Each value reaches twice as many hexes, unless a mountain is in the way (SR 17.1.5.1.2, 17.1.5.1.5)."""
    board = view.board
    for ship in (ship for ship in _warships(view, side) if ship.at in board.hexes):
        values = _values(view, naval_row(ship))
        for hex in hexes_of(view, package.place):
            distance = board.distance(ship.at, hex)
            if distance <= values.detection * view.const(UMBRELLA_HEXES) and in_sight(board, ship.at, hex):
                yield values if distance <= values.sams * view.const(UMBRELLA_HEXES) else values._replace(sams=0)


def hexes_of(view: View, place: str) -> Iterable[str]:
    """Return the hexes that ranges to a place are counted to. The Strait is the hexes along its line."""
    if place == STRAIT:
        return _strait(view)
    return (place,) if place in view.board.hexes else ()


@unchanging
def _strait(view: View) -> tuple[str, ...]:
    return tuple(sorted(strait_hexes(view)))


def straight_line(board: Board, start: str, end: str) -> Iterator[list[str]]:
    """Yield each hex that the line between two others crosses, or the two whose side it runs along."""

    def cube(id: str) -> tuple[int, int, int]:
        hex = board.hexes[id]
        row = hex.row - (hex.column + 1) // 2
        return hex.column, row, -hex.column - row

    length = board.distance(start, end)
    crossed = [start]
    for step in range(1, length):
        aims = [a * (length - step) + b * step for a, b in zip(cube(start), cube(end), strict=True)]
        onward = {id for hex in crossed for id in board.neighbours(hex)}
        misses = {id: sum((length * at - aim) ** 2 for at, aim in zip(cube(id), aims, strict=True)) for id in onward}
        crossed = [id for id, miss in misses.items() if miss == min(misses.values())]
        yield crossed


@kept_with_board(most=4096)
def in_sight(board: Board, start: str, end: str) -> bool:
    """Return whether the straight line between two hexes neither crosses a mountain nor runs along its side."""
    return all(board.hexes[id].terrain != "mountain" for crossed in straight_line(board, start, end) for id in crossed)


def _watched_boxes(view: View, package: Package) -> list[str]:
    """Return the boxes whose ships may defend against a mission that does not attack them (SR 17.1.5.1)."""
    board = view.board
    boxes = _restricted_waters_crossed(view, package)
    if board.kind(package.place) == "island":
        boxes.append(board.box_in(board.zone(package.place), "inshore"))
    return boxes


def _restricted_waters_crossed(view: View, package: Package) -> list[str]:
    """A mission goes round the Persian Gulf unless it begins or ends there, or flies from shore to shore."""
    lanes = {1: view.board.box_in(PERSIAN_GULF, "inshore"), 2: view.board.box_in(PERSIAN_GULF, "at-sea")}
    end = _way_across(view, package.place)
    crossed: set[int] = set()
    for origin in _origins(view, package):
        ends = [each for each in (_way_across(view, origin), end) if each is not None]
        crossed.update(range(min(ends), max(ends) + 1) if ends else ())
    return [box for lane, box in lanes.items() if lane in crossed]


def _origins(view: View, package: Package) -> list[str]:
    """Return where the flyers set out. A missile traces no path, and nor does what is still taking off."""
    if package.leaving:
        return []
    if package.origin:
        return [package.origin]
    bases = [planes(view)[id].base for id in package.flyers if id in planes(view)]
    bases += (id for id in package.flyers if id in view.units)
    return [view.place_of(view.units[base]) if base in view.units else base for base in bases]


def _way_across(view: View, place: str) -> int | None:
    """Return how far across the Persian Gulf a place is, from Iran at 0 to the far shore at 3, if it is on the way."""
    kind = view.board.kind(place)
    if kind == "land":
        return None if gulf_of(view, place) == GULF_OF_OMAN else 0
    if kind == "off-map" or place in (IRAN_BASE, HOME_BASE):
        return 0
    if view.board.zone(place) != PERSIAN_GULF:
        return None
    return {"sea": 1, "inshore": 1, "at-sea": 2, "island": 2, "holding": 3}.get(kind)
