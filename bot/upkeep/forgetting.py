"""What is kept about a user is deleted. Their games stay whole for the others, with nobody's name on their seat."""

import json
import secrets
from dataclasses import asdict, replace

from bot.games import holidays
from bot.games.rights import keyed_hash
from bot.games.roster import end_managers_offers, lapse, note_seen, tag, vacate
from bot.lines import Action
from bot.messages import Mention, Message, User
from bot.storage import Database, Transaction, alarms, games, outbox, reviews, servers
from bot.storage.arrangements import Proposal, Vacancy
from bot.storage.campaigns import Record
from bot.storage.games import VACANT, SavedGame, Seat, address
from bot.storage.letters import Addressed, Letter, pack_letter, unpack_letter
from bot.text import side_title
from bot.text.times import HOUR
from engine.campaign.theaters import title as theater_title

NAME = "A former player"
# Each table that is only about users, and its columns for one.
_TABLES = {
    **dict.fromkeys(("reminders", "guesses", "uploads", "pack_choices", "blocked"), "platform, realm, id"),
    "requests": "platform, realm, user",
    "sightings": "platform, user_realm, user",
}


async def forget(database: Database, user: User, now: float) -> int:
    """Return the number of games that named them."""
    async with database.writing() as db:
        codes = await db.rows(
            "SELECT code FROM games WHERE instr(details, ?1) UNION SELECT game FROM seats"
            " WHERE (platform, realm, id) = (?2, ?3, ?4)",
            # Without its closing brace it also finds the terms of a proposal that names an umpire.
            json.dumps(asdict(user), separators=(",", ":"), ensure_ascii=False).removesuffix("}"),
            *address(user),
        )
        for code in {*(code for (code,) in codes), *await _overheard(db, user)}:
            await _from_game(db, code, user, now)
        for table, columns in _TABLES.items():
            await db.run(f"DELETE FROM {table} WHERE ({columns}) = (?, ?, ?)", *address(user))
        await db.run("DELETE FROM outbox WHERE direct AND (platform, realm, address) = (?, ?, ?)", *address(user))
        await servers.prune_guesses(db, now - HOUR)
        await reviews.drop_all(db, user)
        await _from_starters(db, user)
    await database.scrub()
    return len(codes)


async def _overheard(db: Transaction, user: User) -> list[str]:
    """Return the unfinished games in which a side's own channel is one that the user has used."""
    rows = await db.rows(
        "SELECT code FROM games, json_each(iif(json_valid(details), details, '{}'), '$.seating.team_channels')"
        " JOIN sightings ON (platform, realm, channel) ="
        " (json_extract(value, '$.platform'), json_extract(value, '$.realm'), json_extract(value, '$.id'))"
        " WHERE stage IN ('lobby', 'playing') AND (platform, user_realm, user) = (?, ?, ?)",
        *address(user),
    )
    return [code for (code,) in rows]


async def _from_starters(db: Transaction, user: User) -> None:
    sql = "SELECT rowid, users FROM starters WHERE platform = ?1 AND ?2 IN ('', realm)"
    for row, users in await db.rows(sql, user.platform, user.realm):
        rest = [id for id in json.loads(users) if id != user.id]
        await db.run("UPDATE starters SET users = ? WHERE rowid = ?", json.dumps(rest), row)


def _anonymous(value: object, user: dict[str, str], nobody: dict[str, str]) -> object:
    """Replace the user wherever a game's details have them, and any name that is kept beside them."""
    if isinstance(value, list):
        return [_anonymous(item, user, nobody) for item in value]
    if not isinstance(value, dict):
        return value
    if value == user:
        return nobody
    named = {"name": NAME} if value.get("user") == user and "name" in value else {}
    return {key: _anonymous(item, user, nobody) for key, item in value.items()} | named


async def _from_game(db: Transaction, code: str, user: User, now: float) -> None:
    nobody = User(*VACANT, secrets.token_hex(4))
    if game := await games.load(db, code):
        channels = set(game.details.seating.team_channels.values())
        posts = _leave(game, user, nobody, now)
        for channel in channels - set(game.details.seating.team_channels.values()):
            await outbox.withdraw(db, code, channel, ["secret"])
        await _keep_hash(db, game, user)
        cleaned = _anonymous(json.loads(games.write_details(game.details)), asdict(user), asdict(nobody))
        game.details = games.read_details(json.dumps(cleaned))
        await games.save(db, game, now)
        await _from_letters(db, code, user, nobody)
        await outbox.add(db, code, posts, now)
        # The timer then works out its deadline afresh, and who answers its campaign's requests.
        if game.active and (game.details.pace.allowance or game.details.theater_of):
            await alarms.set_alarm(db, code, now)


async def _keep_hash(db: Transaction, game: SavedGame, user: User) -> None:
    """Otherwise a player could have their data deleted, and come back as a stranger to the other side."""
    seating = game.details.seating
    for side, channel in seating.team_channels.items():
        if await servers.was_sighted(db, user, channel):
            note_seen(game, side, [user])
    for side, seen in seating.seen.items():
        if user in seen:
            seen.remove(user)
            seating.forgotten[side] = list(dict.fromkeys([*seating.forgotten.get(side, ()), keyed_hash(game, user)]))


def _leave(game: SavedGame, user: User, nobody: User, now: float) -> list[Addressed]:
    """Take the user out of the game, and return the posts that say what follows."""
    details = game.details
    seats = [seat for seat in game.seats if seat.user == user]
    if not game.active:
        game.seats = [Seat(seat.side, nobody, NAME) if seat in seats else seat for seat in game.seats]
        details.proposals.open.clear()
        return []
    details.seating.spectators = [each for each in details.seating.spectators if each.user != user]
    named = [each for each in details.proposals.open if _names(each, user, seats)]
    details.proposals.open = [each for each in details.proposals.open if each not in named]
    end_managers_offers(game, user)
    if details.campaign:
        return _leave_campaign(game, details.campaign, user)
    messages = [_give_up(game, seat, nobody) for seat in seats]
    holidays.tidy(game, now)
    messages += (_lapsed(each) for each in (*named, *lapse(game, user)) if not each.private)
    if details.umpiring.neutral and details.umpiring.neutral.user == user:
        details.umpiring.neutral = None
        messages.append(Message((f"The umpire has had their data deleted, so game {game.code} has none.",)))
    return [Addressed(channel, Letter(message)) for message in messages for channel in game.channels]


def _lapsed(proposal: Proposal) -> Message:
    why = "since someone who was party to it has had their data deleted"
    return Message((f"Request {proposal.number} ({proposal.kind}) has lapsed, {why}.",))


def _names(proposal: Proposal, user: User, seats: list[Seat]) -> bool:
    """Return whether it is for their seat, or would make them the umpire."""
    return proposal.terms.get("seat") in [tag(seat) for seat in seats] or asdict(user).items() <= proposal.terms.items()


def _give_up(game: SavedGame, seat: Seat, nobody: User) -> Message:
    """A side that has nobody else keeps a vacant seat, which is on offer."""
    side = seat.side
    title = side_title(seat.side)
    vacant = Seat(seat.side, nobody, NAME)
    news = "A player has had their data deleted."
    if len(game.people_of(side)) > 1:
        vacate(game, seat)
        return Message((f"{news} Their teammates play {title} on in game {game.code}.",))
    if game.stage == "lobby":
        vacate(game, seat)
        return Message(
            (f"{news} They no longer play {title} in game {game.code}.",),
            (Action.SEAT.button("Seats", game=game.code),),
        )
    game.seats.insert(game.seats.index(seat), vacant)
    vacate(game, seat)
    game.details.seating.vacancies.append(Vacancy(side, nobody))
    buttons = [Action.SEAT_TAKE.button("Take over", tag(vacant), game=game.code)]
    if side not in game.computer_sides:
        buttons.append(Action.SEAT_COMPUTER.button("Let the computer play", side, game=game.code))
    return Message((f"{news} Anyone may take over {title} in game {game.code}.",), tuple(buttons))


def _leave_campaign(game: SavedGame, record: Record, user: User) -> list[Addressed]:
    """Iran's game tells its own channels."""
    posts = []
    for member in (each for each in record.members if each.user == user):
        side = side_title(member.side)
        theater = theater_title(member.theater)
        join = Action.CAMPAIGN_JOIN.button("Take over", member.theater, member.side)
        news = f"A player has had their data deleted, and no longer plays {side} in {theater}."
        posts.append(Addressed(record.venues[member.theater], Letter(Message((news,), (join,)))))
    for seat in [seat for seat in game.seats if seat.user == user]:
        vacate(game, seat)
    record.members = [each for each in record.members if each.user != user]
    proposals = game.details.proposals
    for proposal in (each for each in proposals.open if each.by.user == user and not each.private):
        posts += (Addressed(channel, Letter(_lapsed(proposal))) for channel in set(record.venues.values()))
    proposals.open = [each for each in proposals.open if each.by.user != user]
    record.leaders = {nation: leader for nation, leader in record.leaders.items() if leader.user != user}
    return posts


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
