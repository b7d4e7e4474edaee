"""Build the board from its four files."""

from collections.abc import Mapping
from weakref import WeakValueDictionary

from engine.components.board import Board, Box, Hex, around
from engine.components.counters import Nation
from scenarios.rows import HARDENED_AIRBASE, BoxRow, GateRow, HexRow, HexsideRow
from scenarios.tables import require, rows

_FILES = ("boxes.csv", "hexes.csv", "hexsides.csv", "gates.csv")
# Most packs leave the map alone, and share the release's.
_IN_USE: WeakValueDictionary[object, Board] = WeakValueDictionary()


def read_board(bundle: Mapping[str, str], nations: Mapping[str, Nation]) -> Board:
    key = (tuple(map(bundle.get, _FILES)), frozenset(nations))
    if (board := _IN_USE.get(key)) is None:
        board = _IN_USE[key] = _board(bundle, frozenset(nations))
    return board


def _board(bundle: Mapping[str, str], nations: frozenset[str]) -> Board:
    boxes = _boxes(bundle, nations)
    hexes = _hexes(bundle, nations, boxes)
    hexsides = rows(bundle, "hexsides.csv", HexsideRow)
    for row in hexsides:
        require(row.a in hexes, "hexsides.csv", row, "a", f"there is no hex {row.a}")
        touches = row.b in boxes or (row.b in hexes and row.b in around(row.a))
        require(touches, "hexsides.csv", row, "b", f"{row.b} is not a hex next to {row.a}, nor an Off Map Zone")
    gates = {}
    for gate in rows(bundle, "gates.csv", GateRow):
        require(gate.box in boxes, "gates.csv", gate, "box", f"there is no box {gate.box}")
        ids = _gate_hexes(gate, boxes[gate.box], hexes)
        require(all(id in hexes for id in ids), "gates.csv", gate, "hexes", "one of these is not a hex of the map")
        gates[gate.box] = dict.fromkeys(ids, gate.cost)
    return Board(hexes.values(), boxes.values(), ((row.a, row.b, row.feature) for row in hexsides), gates)


def _boxes(bundle: Mapping[str, str], nations: frozenset[str]) -> dict[str, Box]:
    read = rows(bundle, "boxes.csv", BoxRow)
    boxes = {row.id: Box(**row.model_dump(exclude={"line"})) for row in read}
    for row in read:
        require(not row.nation or row.nation in nations, "boxes.csv", row, "nation", f"no nation is {row.nation}")
        for column, others in (("adjacent", row.adjacent), ("arrows", row.arrows)):
            for other in others:
                mutual = other in boxes and row.id in getattr(boxes[other], column)
                require(mutual, "boxes.csv", row, column, f"{other} must be a box that lists {row.id} in turn")
    return boxes


def _hexes(bundle: Mapping[str, str], nations: frozenset[str], boxes: Mapping[str, Box]) -> dict[str, Hex]:
    zones = {box.zone for box in boxes.values()} - {""}
    hexes: dict[str, Hex] = {}
    for row in rows(bundle, "hexes.csv", HexRow):
        sea = row.terrain == "sea"
        require(row.id not in hexes, "hexes.csv", row, "id", f"hex {row.id} is listed twice")
        require(sea or row.nation in nations, "hexes.csv", row, "nation", "a land hex needs a nation, such as IRI")
        zoned = row.zone in zones or not (row.zone or sea or row.port or row.beach)
        require(zoned, "hexes.csv", row, "zone", f"a sea, port or beach hex needs one of {', '.join(sorted(zones))}")
        require(not row.off_map or row.off_map in boxes, "hexes.csv", row, "off_map", f"no box is {row.off_map}")
        fields = row.model_dump(exclude={"line"})
        if row.air == HARDENED_AIRBASE:
            fields.update(air="airbase", hardened=True)
        hexes[row.id] = Hex(**fields)
    return hexes


def _gate_hexes(gate: GateRow, box: Box, hexes: Mapping[str, Hex]) -> list[str]:
    if gate.hexes == ("sea",):
        return [hex.id for hex in hexes.values() if not hex.land and hex.zone == box.zone]
    if gate.hexes == ("edge",):
        return [hex.id for hex in hexes.values() if hex.off_map == box.id]
    return list(gate.hexes)
