"""Rewrites the rows of each game and kept pack. What is damaged stays as it is, and stops nothing else."""

import json
import logging
import sqlite3
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

import scenarios
from bot.storage.carrying import bundles
from bot.storage.carrying.delegations import carried_doctrine, carried_plan
from bot.storage.carrying.playing import Converter
from bot.storage.carrying.states import Json, load_old_state
from bot.storage.database import Transaction, pack, unpack
from bot.storage.editions import pack_bundle, unpack_bundle
from engine.core.errors import Refusal
from engine.core.game import Game
from engine.core.saving import save_state
from engine.options import resolve
from engine.players.doctrine.instructions import load_doctrine, save_doctrine
from engine.players.plans.plan import load_plan, save_plan
from scenarios.packs import Carried, first_release

log = logging.getLogger(__name__)

_UNFINISHED = ("lobby", "playing")


async def carry_everything(db: Transaction) -> None:
    data = _Data(db)
    for (code,) in await db.rows("SELECT code FROM games WHERE stage != 'moved'"):
        async with _apart(db, f"game {code}"):
            await _carry_game(db, data, code)
    for id, realm, bundle in await db.rows("SELECT rowid, realm, bundle FROM packs"):
        async with _apart(db, f"a pack of the server {realm}"):
            await _carry_kept_pack(db, data, id, bundle)
    for id, packed in await db.rows("SELECT id, letter FROM outbox WHERE status != 'dead'"):
        async with _apart(db, f"the unsent message {id}"):
            await _carry_letter(db, data, id, packed)
    await _mark_uploads(db)


@asynccontextmanager
async def _apart(db: Transaction, what: str) -> AsyncIterator[None]:
    """Keep all of the block's changes or none. Only a failure of the database itself stops the migration."""
    await db.run("SAVEPOINT carrying")
    try:
        yield
    except sqlite3.Error:
        raise
    except Exception as error:
        # The error's text might quote a secret.
        log.error("Could not carry %s over to the new rules (%s), so it stays as it was.", what, type(error).__name__)
        await db.run("ROLLBACK TO carrying")
    await db.run("RELEASE carrying")


class _Data:
    """This reads the old bundles and stores the new."""

    def __init__(self, db: Transaction) -> None:
        self._db = db

    async def packed(self, digest: str) -> bytes:
        ((packed,),) = await self._db.rows("SELECT files FROM bundles WHERE digest = ?", digest)
        return bytes(packed)

    async def store(self, bundle: scenarios.Bundle) -> str:
        digest = scenarios.digest(bundle)
        if not await self._db.row("SELECT 1 FROM bundles WHERE digest = ?", digest):
            await self._db.run("INSERT INTO bundles VALUES (?, ?)", digest, pack_bundle(bundle))
        return digest


async def _carry_game(db: Transaction, data: _Data, code: str) -> None:
    ((digest, stage, text, state),) = await db.rows(
        "SELECT bundle, stage, details, state FROM games WHERE code = ?", code
    )
    details: Json = json.loads(text)
    packed = await data.packed(digest)
    carried = _data_for(packed, stage, details)
    if stage in _UNFINISHED:
        lost = [*carried.lost, *await _carry_proposed_packs(data, stage, details)]
        details["carried"] = list(dict.fromkeys(lost))
        _carry_doctrines(carried.bundle, details)
    if state and stage == "playing":
        converter = Converter(unpack_bundle(packed), carried.bundle, details["scenario"])
        await _carry_past(db, code, converter)
        game = converter.converted(state)
        _carry_plans(game, details)
        state = save_state(game.state)
    elif state:
        await _carry_past(db, code, partial(_for_looking, carried.bundle))
        state = _for_looking(carried.bundle, state)
    await db.run(
        "UPDATE games SET bundle = ?, details = ?, state = ? WHERE code = ?",
        *(await data.store(carried.bundle), json.dumps(details, ensure_ascii=False), state, code),
    )


def _carry_doctrines(bundle: scenarios.Bundle, details: Json) -> None:
    for kept in details.get("delegations", {}).values():
        if kept["doctrine"]:
            scenario = scenarios.load(bundle).scenarios[details["scenario"]]
            kept["doctrine"] = save_doctrine(carried_doctrine(scenario, load_doctrine(kept["doctrine"])))


def _carry_plans(game: Game, details: Json) -> None:
    for side, kept in details.get("delegations", {}).items():
        for field in ("plan", "unplayed", "past"):
            if kept[field]:
                kept[field] = save_plan(carried_plan(game, side, load_plan(kept[field])))


def _data_for(packed: bytes, stage: str, details: Json) -> Carried:
    """A lobby has not begun with any data yet. A campaign has, since it lists its forces when it is opened."""
    if stage == "lobby" and not (details.get("campaign") or details.get("theater_of")):
        carried = bundles.afresh(packed)
        if carried and _can_begin(carried, details):
            return carried
    return bundles.under_way(packed)


def _can_begin(carried: Carried, details: Json) -> bool:
    try:
        resolve(scenarios.load(carried.bundle).scenarios[details["scenario"]], details["options"])
    except (KeyError, Refusal):
        return False
    return True


async def _carry_proposed_packs(data: _Data, stage: str, details: Json) -> list[str]:
    """Point each open proposal of a pack at its new data, and return the corrections that they lose."""
    lost: list[str] = []
    for proposal in details.get("proposals", {}).get("open", []):
        if proposal["kind"] == "pack":
            carried = _data_for(await data.packed(proposal["terms"]["data"]), stage, details)
            proposal["terms"]["data"] = await data.store(carried.bundle)
            lost += carried.lost
    return lost


def _for_looking(bundle: scenarios.Bundle, text: str) -> str:
    return save_state(load_old_state(scenarios.load(bundle), text))


async def _carry_past(db: Transaction, code: str, convert: Callable[[str], str]) -> None:
    """Convert the states that undo, rollback and earlier maps use. One that is damaged costs the game only that."""
    for table, order in (("phases", "number"), ("undo", "depth")):
        converted = []
        for id, packed in await db.rows(f"SELECT rowid, state FROM {table} WHERE game = ? ORDER BY {order}", code):
            try:
                converted.append((pack(convert(unpack(packed))), id))
            except (ValueError, KeyError, TypeError, zlib.error):
                log.error("Game %s has an earlier position that can't be read, so that stays as it was.", code)
        await db.run_each(f"UPDATE {table} SET state = ? WHERE rowid = ?", converted)


async def _carry_letter(db: Transaction, data: _Data, id: int, packed: bytes) -> None:
    letter = json.loads(unpack(packed))
    if not (scene := letter.get("scene")):
        return
    bundle = bundles.under_way(await data.packed(scene["bundle"])).bundle
    scene["bundle"] = await data.store(bundle)
    if not scene.get("campaign"):
        scene["state"] = _for_looking(bundle, scene["state"])
    await db.run("UPDATE outbox SET letter = ? WHERE id = ?", pack(json.dumps(letter)), id)


async def _carry_kept_pack(db: Transaction, data: _Data, id: int, digest: str) -> None:
    """A pack that does not suit the new data keeps its own, and still knows which of that are its corrections."""
    packed = await data.packed(digest)
    carried = bundles.afresh(packed)
    origin = scenarios.release()
    if carried is None:
        carried = bundles.under_way(packed)
        origin = bundles.under_way(pack_bundle(first_release.data())).bundle
    values = (await data.store(carried.bundle), await data.store(origin), "\n".join(carried.lost), id)
    await db.run("UPDATE packs SET bundle = ?, release = ?, lost = ? WHERE rowid = ?", *values)


async def _mark_uploads(db: Transaction) -> None:
    """Add a pack.csv to each user's last upload, so that it is read as release 0.1's whatever it looks like."""
    await db.run(
        "INSERT INTO uploads SELECT platform, realm, id, 'pack.csv', ?, max(created) FROM uploads"
        " GROUP BY platform, realm, id",
        b"format\n%d\n" % first_release.FORMAT,
    )
