"""A game's record is exported as a JSON file."""

import io
import json
from collections.abc import Sequence

from bot.record.archive import pack_archive
from bot.storage.database import unpack
from bot.storage.editions import unpack_bundle
from bot.storage.entries import Entry, Json, checksum
from bot.storage.games import SavedGame
from bot.storage.records import StoredRecord
from engine.core.dice import PUBLIC, commitment
from engine.core.saving import load_ledger

KIND = "nextwar-export"
FORMAT = 1


def export_stored(game: SavedGame, side: str | None, bundle: bytes, past: StoredRecord) -> bytes:
    """Export a game, as a worker's job. Entries that were made after `game` was read are left out."""
    entries = [entry for entry in past.entries() if entry.number <= game.details.counts.get(entry.audience, 0)]
    states = ((phase.number, unpack(phase.state)) for phase in past.phases)
    archive = pack_archive(unpack_bundle(bundle), states) if game.stage == "over" else ""
    return export(game, entries, side, archive)


def _plain(entry: Entry) -> Json:
    return {"audience": entry.audience, "number": entry.number, "turn": entry.turn, "event": entry.event}


def export(game: SavedGame, entries: Sequence[Entry], side: str | None, archive: str = "") -> bytes:
    """Export what that side may see (None is the public), or everything, with the archive, once the game is over."""
    details = game.details
    over = game.stage == "over"
    record: Json = {
        "kind": KIND,
        "format": FORMAT,
        "game": game.code,
        "scenario": details.scenario,
        "options": list(details.options),
        "data": game.bundle,
        "players": [{"side": seat.side, "name": seat.name} for seat in game.seats],
        "view": "all" if over else side or "public",
        "turn": details.turn,
        "over": over,
        "winner": details.winner,
        "commitment": commitment(details.seed),
        "fixed_seed": details.fixed_seed,
        "running_hash": details.running_hash,
        "events": [_plain(entry) for entry in entries if over or game.may_read(side, entry)],
    }
    if over:
        record["seed"] = details.seed
        record["later_seeds"] = details.later_seeds
        record["phrases"] = [phrase for _, phrase in details.phrases]
        record["rolls"] = load_ledger(game.ledger).draws.get(PUBLIC, 0)
        record["state"] = json.loads(game.state)
        record["archive"] = archive
        record["checksum"] = checksum(record)
    # Written piece by piece, since a list of all the pieces would take ten times the file's size.
    file = io.BytesIO()
    file.writelines(piece.encode() for piece in json.JSONEncoder(indent=1, ensure_ascii=False).iterencode(record))
    file.write(b"\n")
    return file.getvalue()
