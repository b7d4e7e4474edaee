"""A private channel that a side's secrets go to. The platform is asked who can read it, before each secret too."""

from collections.abc import Awaitable, Callable, Collection

from bot.games.match import Match
from bot.games.rights import Rights
from bot.games.roster import note_seen
from bot.messages import Channel, Readership, Undeliverable, User
from bot.storage import Database, Transaction, games, servers
from bot.text import side_title

# It asks a channel's platform which of some users can read it.
AskPlatform = Callable[[Channel, Collection[User]], Awaitable[Readership]]

_NO_READERS = Readership(everyone=False, readers=frozenset())


async def close_unsafe(db: Transaction, match: Match) -> None:
    """Stop using any side's channel that an opponent has turned up in."""
    await note_visitors(db, match)
    channels = match.details.seating.team_channels
    for side, channel in list(channels.items()):
        if danger := await _danger(db, match.rights, side, channel, _NO_READERS):
            del channels[side]
            match.changed = True
            for seat in match.saved.people_of(side):
                match.write_to(
                    seat.user,
                    f"I have stopped sending the {side_title(side)} secrets of game {match.code} to your channel,"
                    f" because {danger}. What is there already may have been read.",
                )


async def require_private(database: Database, ask: AskPlatform, code: str, channel: Channel) -> None:
    """Raise `Undeliverable` if a secret that is about to go there could be read by the wrong people."""
    async with database.reading() as db:
        game = await games.load(db, code)
        campaign = await games.load(db, game.details.theater_of) if game else None
    sides = [side for side, own in game.details.seating.team_channels.items() if own == channel] if game else []
    if not (game and sides):
        raise Undeliverable("It is no longer that side's channel")
    for side in sides:
        if danger := await danger_now(database, ask, Rights(game, sides, campaign), side, channel):
            raise Undeliverable(f"I did not send it there, because {danger}")


async def note_visitors(db: Transaction, match: Match) -> None:
    """Whoever has used a side's channel has seen its secrets."""
    for side, channel in match.details.seating.team_channels.items():
        match.changed |= note_seen(match.saved, side, await servers.sighted_in(db, channel))


async def danger_now(database: Database, ask: AskPlatform, rights: Rights, side: str, channel: Channel) -> str:
    opponents: Collection[User] = {seat.user for seat in rights.opponents(side)}
    readership = await ask(channel, opponents)
    async with database.reading() as db:
        return await _danger(db, rights, side, channel, readership)


async def _danger(db: Transaction, rights: Rights, side: str, channel: Channel, readership: Readership) -> str:
    readers = readership.readers.union(await servers.sighted_in(db, channel))
    if danger := rights.danger(side, channel, Readership(readership.everyone, readers)):
        return danger
    return "another game has been posted in it" if await games.in_channel(db, channel) else ""
