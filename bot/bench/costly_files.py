"""These are the costliest files that the limits allow. A `salt` makes each differ, so that none is remembered."""

import csv
import io
import json
from collections import Counter
from itertools import count

import scenarios
from bot.record.limits import LARGEST_FOR_REVIEW, MOST_EVENTS_A_TURN, MOST_KEPT_EVENTS
from bot.storage.entries import fingerprint
from engine.core.events import Delegated
from engine.core.tagged import dump
from engine.iran.playing_on import MOST_TURNS
from scenarios import packs
from scenarios.checks.sizes import MOST_SCENARIOS

_HEADER = "id,name,turns,sides,setup,sequence,like"
_ROOM_FOR_SALT = 10_000


def long_scenarios(salt: int, most: int) -> bytes:
    """Return up to `most` scenarios of the greatest length, whose trial games are the cost."""
    number = min(most, MOST_SCENARIOS - len(scenarios.load().scenarios))
    rows = (
        f"long-{n},Long {n} {salt},{MOST_TURNS},allied non-allied,campaign-setup,standard,persian-incursion"
        for n in range(number)
    )
    return "\n".join((_HEADER, *rows)).encode()


def many_ids() -> bytes:
    """Return a small zip whose cells list far more units than a pack may."""
    rows = (f"s{n},1,{' '.join(map(str, range(120)))},2507" for n in range(2000))
    return packs.zipped({"schedule.csv": "\n".join(("scenario,turn,units,where", *rows)).encode()})


def other_map(salt: int) -> bytes:
    """Return a change to a hex, after which a game shares neither its board nor its drawn map with any other."""
    return f"id,place\n2410,Suza {salt}\n".encode()


def whole_workbook() -> bytes:
    """Return all of the data as one workbook, with its largest tables in it twice."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    files = packs.export(scenarios.release())
    largest = sorted(files, key=lambda name: len(files[name]))[-8:]
    for name in (*files, *largest):
        sheet = workbook.create_sheet(name.removesuffix(".csv"))
        for row in csv.reader(io.StringIO(files[name].decode("utf-8-sig"))):
            sheet.append(row)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def largest_export(export: bytes) -> bytes:
    """Fill a finished game's export with one side's notes, to the most events and the largest size that is reviewed."""
    record = json.loads(export)
    del record["checksum"]
    first = sum(entry["audience"] == "allied" for entry in record["events"]) + 1
    turns = Counter(entry["turn"] for entry in record["events"])
    free = (turn for turn in count() for _ in range(MOST_EVENTS_A_TURN - turns[turn]))
    spare = MOST_KEPT_EVENTS - len(record["events"])
    bare = {"audience": "allied", "number": 10**5, "turn": 10, "event": dump(Delegated("allied", ""))}
    length = (LARGEST_FOR_REVIEW - _ROOM_FOR_SALT - len(json.dumps(record))) // spare - len(json.dumps(bare)) - 2
    note = dump(Delegated("allied", "x" * length))
    record["events"] += ({**bare, "number": first + n, "turn": next(free), "event": note} for n in range(spare))
    return json.dumps({**record, "checksum": fingerprint(record)}).encode()
