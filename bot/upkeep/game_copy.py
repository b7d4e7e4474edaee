"""One game's rows are copied from one database to another, under the same code or a new one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.messages import Button, Code
from bot.storage import StorageError, Transaction, games
from bot.storage.database import unpack
from bot.storage.games import SavedGame
from bot.storage.letters import pack_letter, unpack_letter

# A row of these gets its number from the table, which other games share.
_NUMBERED = {"entries": "position", "outbox": "id"}


async def family_of(db: Transaction, code: str) -> list[SavedGame]:
    """Return the game and, in a campaign, its other half. Apart, a unit might be in both or in neither."""
    try:
        if (game := await games.load(db, code)) is None:
            return []
        partner = game.details.theater_of or (game.details.campaign.iran if game.details.campaign else "")
        other = await games.load(db, partner) if partner else None
    except ValueError:
        raise StorageError(f"Game {code} is damaged there. 'nextwar restore BACKUP --game {code}' mends it.") from None
    return [game, other] if other else [game]


async def copy_family(
    source: Transaction, target: Transaction, family: Sequence[SavedGame], codes: Mapping[str, str]
) -> None:
    """Copy the games and their unsent posts. `codes` gives each game's code in the target."""
    for game in family:
        await _copy_bundles(source, target, game)
    for table in ("games", *await games.tables(source)):
        await _copy_rows(source, target, table, codes)
    if any(old != new for old, new in codes.items()):
        for code in codes.values():
            await _follow_codes(target, code, codes)


async def _copy_bundles(source: Transaction, target: Transaction, game: SavedGame) -> None:
    """Copy the game's data, any that a player has proposed, and any that an unsent map is drawn from."""
    texts = [game.bundle, games.dump(game)]
    for (letter,) in await source.rows("SELECT letter FROM outbox WHERE game = ? AND status != 'dead'", game.code):
        texts.append(unpack(letter))
    digests = [digest for (digest,) in await source.rows("SELECT digest FROM bundles")]
    for digest in (digest for digest in digests if any(digest in text for text in texts)):
        rows = await source.rows("SELECT digest, files FROM bundles WHERE digest = ?", digest)
        await target.run_each("INSERT OR IGNORE INTO bundles VALUES (?, ?)", rows)


async def _copy_rows(source: Transaction, target: Transaction, table: str, codes: Mapping[str, str]) -> None:
    key = "code" if table == "games" else "game"
    names = [name for (name,) in await source.rows("SELECT name FROM pragma_table_info(?)", table)]
    others = [name for name in names if name not in (key, _NUMBERED.get(table))]
    columns = ", ".join([key, *others])
    marks = ", ".join("?" * len(codes))
    rows = await source.rows(f"SELECT {columns} FROM {table} WHERE {key} IN ({marks}) ORDER BY rowid", *codes)
    await target.run_each(
        f"INSERT INTO {table} ({columns}) VALUES (?{', ?' * len(others)})",
        ((codes[code], *rest) for code, *rest in rows),
    )


async def _follow_codes(db: Transaction, code: str, codes: Mapping[str, str]) -> None:
    """Make a copied game name itself and its other half by their new codes."""
    game = await games.load(db, code)
    assert game
    game.details.theater_of = codes.get(game.details.theater_of, "")
    if campaign := game.details.campaign:
        campaign.iran = codes.get(campaign.iran, "")
    ((updated,),) = await db.rows("SELECT updated FROM games WHERE code = ?", code)
    await games.save(db, game, updated)
    for id, letter in await db.rows("SELECT id, letter FROM outbox WHERE game = ? AND status != 'dead'", code):
        await db.run("UPDATE outbox SET letter = ? WHERE id = ?", _readdressed(letter, codes), id)


def _readdressed(packed: bytes, codes: Mapping[str, str]) -> bytes:
    def command(text: str) -> str:
        return re.sub(r"(?<=^game )\w+", lambda code: codes.get(code[0], code[0]), text)

    def buttons(listed: tuple[Button, ...]) -> tuple[Button, ...]:
        return tuple(replace(button, command=command(button.command)) for button in listed)

    letter = unpack_letter(packed)
    message = letter.message
    scene = letter.scene
    text = tuple(Code(command(span.text)) if isinstance(span, Code) else span for span in message.text)
    menu = replace(message.menu, choices=buttons(message.menu.choices)) if message.menu else None
    message = replace(message, text=text, buttons=buttons(message.buttons), menu=menu)
    if scene:
        scene = replace(scene, replay=codes.get(scene.replay, ""), campaign=codes.get(scene.campaign, ""))
    return pack_letter(replace(letter, message=message, scene=scene))
