"""Exports are fetched, read and forged here."""

import asyncio
import gzip
import json
from pathlib import Path

from bot.storage.entries import Entry, extend_hash, fingerprint

EXPORT = gzip.decompress((Path(__file__).parent / "formats/export-1.json.gz").read_bytes())


async def exported(room, user):
    (path,) = (await room.do(user, "export")).files(f"@{user}")
    return json.loads(await asyncio.to_thread(Path(path).read_bytes))


def events(record, tag):
    return [entry["event"] for entry in record["events"] if entry["event"]["tag"] == tag]


def forged(record):
    """Put the file's own hashes right, as a careful forger would."""
    record["running_hash"] = record["commitment"]
    for entry in (Entry(**entry) for entry in record["events"] if entry["audience"] == "public"):
        record["running_hash"] = extend_hash(record["running_hash"], entry)
    del record["checksum"]
    return {**record, "checksum": fingerprint(record)}


def altered(**changes):
    """Return EXPORT with those parts changed, and its checksum put right."""
    record = {key: value for key, value in (json.loads(EXPORT) | changes).items() if key != "checksum"}
    return json.dumps({**record, "checksum": fingerprint(record)}).encode()
