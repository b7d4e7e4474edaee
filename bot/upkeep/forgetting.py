"""Deleting what is kept about a user. Their games stay whole for the others, with nobody's name on their seat."""

import json
import secrets
from dataclasses import asdict, replace

from bot.commands.seats.people import tag
from bot.messages import Button, Mention, Message, User
from bot.storage import Database, Transaction, games, outbox, reviews
from bot.storage.arrangements import Vacancy
from bot.storage.games import Seat, address
from bot.storage.letters import Addressed, Letter, pack_letter, unpack_letter
from bot.text import side_title

NAME = "A former player"
# Each table that is only about users, and its columns for one.
_TABLES = {
    **dict.fromkeys(("reminders", "guesses", "uploads", "pack_choices", "blocked"), "platform, realm, id"),
    "requests": "platform, realm, user",
    "sightings": "platform, user_realm, user",
}


async def forget(database: Database, user: User, now: float) -> int:
    """Returns the number of games that named them."""
    async with database.writing() as db:
        for table, columns in _TABLES.items():
            await db.run(f"DELETE FROM {table} WHERE ({columns}) = (?, ?, ?)", *address(user))
        await db.run("DELETE FROM outbox WHERE direct AND (platform, realm, address) = (?, ?, ?)", *address(user))
        await reviews.drop_all(db, user)
        await _from_starters(db, user)
        codes = await db.rows(
            "SELECT code FROM games WHERE instr(details, ?) UNION SELECT game FROM seats"
            " WHERE (platform, realm, id) = (?, ?, ?)",
            json.dumps(asdict(user), separators=(",", ":"), ensure_ascii=False),
            *address(user),
        )
        for (code,) in codes:
            await _from_game(db, code, user, now)
    await database.scrub()
    return len(codes)


async def _from_starters(db: Transaction, user: User) -> None:
    sql = "SELECT rowid, users FROM starters WHERE platform = ?1 AND ?2 IN ('', realm)"
    for row, users in await db.rows(sql, user.platform, user.realm):
        rest = [id for id in json.loads(users) if id != user.id]
        await db.run("UPDATE starters SET users = ? WHERE rowid = ?", json.dumps(rest), row)


def _anonymous(value: object, user: dict[str, str], nobody: dict[str, str]) -> object:
    """Wherever a game's details have the user, and any name that is kept beside them."""
    if isinstance(value, list):
        return [_anonymous(item, user, nobody) for item in value]
    if not isinstance(value, dict):
        return value
    if value == user:
        return nobody
    named = {"name": NAME} if value.get("user") == user and "name" in value else {}
    return {key: _anonymous(item, user, nobody) for key, item in value.items()} | named


async def _from_game(db: Transaction, code: str, user: User, now: float) -> None:
    nobody = User(outbox.NOWHERE, "", secrets.token_hex(4))
    ((details,),) = await db.rows("SELECT details FROM games WHERE code = ?", code)
    cleaned = json.dumps(_anonymous(json.loads(details), asdict(user), asdict(nobody)))
    await db.run("UPDATE games SET details = ? WHERE code = ?", cleaned, code)
    game = await games.load(db, code)
    assert game
    left = [Seat(side, nobody, NAME) for side in game.sides_of(user)]
    game.seats = [*(seat for seat in game.seats if seat.user != user), *left * (game.stage != "lobby")]
    seating = game.details.seating
    seating.spectators = [person for person in seating.spectators if person.user != nobody]
    # The wording of a proposal can name anyone, so none that is open is kept.
    game.details.proposals.open.clear()
    await _from_letters(db, code, user, nobody)
    for seat in left if game.stage == "playing" else ():
        seating.vacancies.append(Vacancy(seat.side, nobody))
        text = f"A player has had their data deleted. Anyone may take over {side_title(seat.side)} in game {code}."
        letter = Letter(Message((text,), (Button("Take over", f"game {code} seat take {tag(seat)}"),)))
        await outbox.add(db, code, (Addressed(channel, letter) for channel in game.channels), now)
    await games.save(db, game, now)


async def _from_letters(db: Transaction, code: str, user: User, nobody: User) -> None:
    await db.run("DELETE FROM outbox WHERE game = ? AND status = 'dead'", code)
    for id, blob in await db.rows("SELECT id, letter FROM outbox WHERE game = ?", code):
        letter = unpack_letter(blob)
        spans = letter.message.text
        text = tuple(
            Mention(nobody, NAME) if isinstance(span, Mention) and span.user == user else span for span in spans
        )
        cleaned = replace(letter, message=replace(letter.message, text=text))
        await db.run("UPDATE outbox SET letter = ? WHERE id = ?", pack_letter(cleaned), id)
