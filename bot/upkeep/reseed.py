"""Games that come from a copy get new dice. The old seed would repeat rolls that the players may have seen."""

from dataclasses import replace

from bot.games.seeds import secret
from bot.messages import Bold, Code, Message
from bot.storage import Database, Transaction, games, history, outbox
from bot.storage.entries import PUBLIC, Entry, extend_hash
from bot.storage.files import COPY, MOVED
from bot.storage.games import SavedGame
from bot.storage.letters import Addressed, Letter
from engine.core.dice import commitment
from engine.core.events import Reseeded
from engine.core.tagged import dump


async def reseed_if_copied(database: Database, now: float) -> None:
    """Give each unfinished game new dice if the database is a copy, whether restored or put in place by hand."""
    async with database.writing() as db:
        ((kind,),) = await db.rows("PRAGMA application_id")
        if kind not in (COPY, MOVED):
            return
        for (code,) in await db.rows("SELECT code FROM games WHERE stage IN ('lobby', 'playing')"):
            if game := await games.load_if_sound(db, code):
                await reseed(db, game, now, kind == MOVED, code)
        await db.run("PRAGMA application_id = 0")


async def reseed(db: Transaction, game: SavedGame, now: float, moved: bool, old_code: str) -> None:
    """Save the game with a new seed, and tell its channels. No order from before it can be taken back."""
    code = game.code
    details = game.details
    details.later_seeds.append(secret(details.present_seed if details.fixed_seed else None, "restored dice"))
    promise = commitment(details.present_seed)
    number = details.counts[PUBLIC] = details.counts.get(PUBLIC, 0) + 1
    entry = Entry(PUBLIC, number, details.turn, dump(Reseeded(promise)))
    details.running_hash = extend_hash(details.running_hash, entry)
    # An offer may have been withdrawn since a backup was taken, and nobody could keep a seat in a game that was moving.
    vacant = {seat.user for seat in game.seats if seat.vacant}
    offers = (each for each in details.seating.vacancies if moved or each.user in vacant)
    details.seating.vacancies = [each if each.opened is None else replace(each, opened=now) for each in offers]
    await games.save(db, game, now)
    await history.add_entries(db, code, [entry])
    await db.run("DELETE FROM undo WHERE game = ?", code)
    news = "has moved here from another host" if moved else "has been restored from a backup"
    text = (
        Bold(f"Game {code} {news}."),
        f" It was game {old_code}, and its earlier buttons no longer work. " if old_code != code else " ",
        "No order is lost: " if moved else "Any order given since the backup was taken is lost: ",
        Code("status"),
        f" shows where it stands.\nThe dice now come from a new seed. Its SHA-256: {promise}",
    )
    await outbox.add(db, code, (Addressed(channel, Letter(Message(text))) for channel in game.channels), now)
