"""The games that release 0.1 saved, and how to read their positions from the present code."""

import copy
import csv
import hashlib
import io
import json
import lzma
import zipfile
from functools import cache
from pathlib import Path

from engine.core.state import Run
from tests.bot.room import Room

FOLDER = Path(__file__).parent / "release-0.1"
DATABASES = ("standard", "advanced", "variants", "arrangements", "unsent", "finished")
ONCE_REPLACEMENTS = ("air-rebasing", "demolition", "repairs")


def unpack(name, to):
    to.write_bytes(lzma.decompress((FOLDER / name).read_bytes()))
    return str(to)


@cache
def manifest(database):
    return json.loads(lzma.decompress((FOLDER / f"{database}.json.xz").read_bytes()))


def saved_game(database, channel):
    return next(game for game in manifest(database)["games"] if game["channel"] == channel)


class SavedRoom(Room):
    """A copy of a saved database. Its clock stands at the time of saving, so that no reminder or deadline is due."""

    def __init__(self, folder, database):
        super().__init__(folder, on_disk=True)
        unpack(f"{database}.db.xz", self.path)
        self.database = database
        self.channel = "table"

    def visit(self, channel):
        """Speak in that game's channel from now on, and return its manifest."""
        saved = saved_game(self.database, channel)
        self.channel = channel
        self.code = saved["code"]
        self.heard.clear()
        return saved

    async def say(self, user, text, **fields):
        usual = {"channel": self.channel, "now": manifest(self.database)["saved_at"]}
        return await super().say(user, text, **(usual | fields))

    async def export(self, user):
        """Return the path of the game's export."""
        return (await self.do(user, "export")).files(f"@{user}")[-1]

    async def record(self, user):
        return read_json(await self.export(user))

    async def owned_rows(self):
        """Return the rows of the channel's data that count as an owner's, by file and first cell."""
        (path,) = (await self.do("ann", "pack")).files("@ann")
        rows = {}
        with zipfile.ZipFile(path) as pack:
            for name in pack.namelist():
                for row in csv.DictReader(io.StringIO(pack.read(name).decode("utf-8-sig"))):
                    if row.get("provenance") == "owner":
                        rows[name, next(iter(row.values()))] = row
        return rows


def read_json(path):
    return json.loads(Path(path).read_bytes())


def running_hash(record, length):
    """Return the hash of an export's first public events, by the formula in docs/hosting.md."""
    running = record["commitment"]
    for entry in public_events(record)[:length]:
        value = [running, entry["number"], entry["turn"], entry["event"]]
        running = hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
    return running


def public_events(record):
    return [entry for entry in record["events"] if entry["audience"] == "public"]


def roll_numbers(value):
    """Yield the number of every roll anywhere in some events."""
    if isinstance(value, dict) and {"number", "faces"} <= value.keys():
        yield value["number"]
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from roll_numbers(item)


def named_steps(game):
    return [f"{step.name} {step.side}".strip() for step in reversed(game.agenda) if isinstance(step, Run)]


def check_position(game, saved):
    """The game is as its manifest says, but for what the rules now keep in another way."""
    found, expected = position(game), copy.deepcopy(saved["position"])
    if not game.outcome:
        translate_markers(game, found, expected)
        translate_wings(game, found, expected)
        # These questions were a part of replacements.
        found["interrupted"] = [each for each in found["interrupted"] if each[1] not in ONCE_REPLACEMENTS]
        # A mine in a sea box has gone to a hex of that gulf (SR 7.5.1).
        boxes = [place for place in expected["mines"] if place.endswith(("-sea", "-inshore"))]
        hexes = [place for place in found["mines"] if place not in expected["mines"]]
        for box in boxes:
            for _ in expected["mines"][box]:
                hex = next(hex for hex in hexes if game.board.zone(hex) == game.board.zone(box))
                hexes.remove(hex)
                found["mines"][box] = found["mines"].get(box, []) + found["mines"].pop(hex)
    assert found == expected


def translate_markers(game, found, expected):
    """An HQ's uses are marks, which the manifests don't hold. Some units can no longer have some marks."""

    def barred(unit):
        if unit.counter.helicopter:
            return ("strike-1", "strike-2")
        if unit.in_play and game.board.kind(unit.at) not in ("land", "island"):
            return ("unsupplied", "isolated")
        return ("unsupplied",) if unit.in_play and unit.counter.supply_unit else ()

    for described, left_out in ((found, lambda unit: ("used-1", "used-2")), (expected, barred)):
        marks = described["unit_markers"]
        kept = {id: [mark for mark in marks[id] if mark not in left_out(game.units[id])] for id in marks}
        described["unit_markers"] = {id: marks for id, marks in kept.items() if marks}


def translate_wings(game, found, expected):
    """The air units that went down with a ship are set aside in its Flown Box (SR 27.4.1)."""
    for id, (base, box, _) in expected["air_units"].items():
        sunk = base in game.units and not game.units[base].in_play
        if sunk and (box, found["air_units"][id][1]) == ("eliminated", "flown"):
            expected["air_units"][id][1] = "flown"


def position(game):
    """Describe a game as the manifests do."""

    def part(corner, field, default):
        return getattr(game.corners[corner], field) if corner in game.corners else default

    def strength(piece):
        return "reduced" if piece.reduced else "full"

    def site_flags(site):
        return [flag for flag in ("real", "revealed", "detected", "damaged") if getattr(site, flag)]

    draws = dict(game.ledger.draws)
    described = {
        "phase": game.phase,
        "owed": [[each.side, each.tag, getattr(each, "kind", "")] for each in game.decisions],
        "interrupted": [[each.side, each.tag] for each in game.pending if each not in game.decisions],
        "units": {unit.id: [unit.at, strength(unit)] for unit in game.units.values() if not unit.counter.beachhead},
        "unit_markers": {unit.id: unit.marks for unit in game.units.values() if unit.marks},
        "air_units": {id: [air.base, air.box, strength(air)] for id, air in part("air-forces", "units", {}).items()},
        "committed": part("air-forces", "committed", {}),
        "pairs": part("air-forces", "pairs", []),
        "counter_air": [[each.side, each.place, each.aircraft] for each in part("counter-air", "markers", [])],
        "tracks": part("tracks", "values", {}),
        "score": {side: game.track("victory-points", side) for side in game.scenario.sides},
        "weather": part("conditions", "weather", "clear"),
        "initiative": part("conditions", "initiative", ""),
        "control": part("territory", "control", {}),
        "clearing": {place: [each.side, each.value] for place, each in part("territory", "clearing", {}).items()},
        "beachheads": {unit.at: unit.side for unit in game.units.values() if unit.counter.beachhead},
        "sea_control": part("seas", "control", {}),
        "mines": part("seas", "mines", {}),
        "missile_sites": {place: site_flags(site) for place, site in part("missiles", "sites", {}).items()},
        "submarines": [[sub.side, sub.number, sub.at, sub.strikes] for sub in part("submarines", "markers", [])],
        "damage": part("damage", "levels", {}),
        "nuclear_markers": part("nuclear", "markers", []),
        "cadres": part("cadres", "strengths", {}),
        "rolls": draws.pop("public", 0),
        "secret_draws": draws,
    }
    return json.loads(json.dumps(described))
