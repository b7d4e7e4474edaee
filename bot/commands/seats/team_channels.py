"""A private channel that a side's secrets go to. The platform is asked who can read it, before each secret too."""

from collections.abc import Collection

from bot.commands.call import Call, Services
from bot.commands.match import Match
from bot.commands.refusals import Refused
from bot.commands.seats.leaving import note_seen
from bot.commands.seats.rights import Rights
from bot.commands.seats.roster import teammates
from bot.messages import Bold, Button, Channel, Code, Readership, TryLater, Undeliverable, User
from bot.storage import Transaction, games, servers
from bot.text import side_title

_UNASKED = Readership(everyone=False, readers=frozenset())


async def choose(call: Call, side: str, confirmed: bool) -> None:
    match, channel, title = call.match, call.request.channel, side_title(side)
    how = (" Invite me to a private channel, and there give ", Code(f"game {match.code} seat channel"), ".")
    if channel is None:
        raise Refused("illegal", "That command is for the channel that is to get your secrets.", *how)
    try:
        danger = await _danger_now(call.services, match.rights, side, channel)
    except (TryLater, Undeliverable) as failure:
        danger = f"I could not find out who can read it. {str(failure).rstrip('.')}"
    if danger:
        raise Refused("forbidden", f"I won't send {title} secrets here, because {danger}.", *how)
    if not confirmed:
        call.say(
            Bold(f"Everyone who can read this channel, now or later, will see the {title} secrets"),
            f" of game {match.code}: its prompts, maps and private news. No opponent can now, and I check that before"
            " each message.",
            buttons=[Button("Send our secrets here", f"game {match.code} as {side} seat channel confirm")],
        )
        return
    async with call.services.database.reading() as db:
        await _note_visitors(db, match)
    match.details.seating.team_channels[side], match.changed = channel, True
    off = Code(f"game {match.code} seat channel off")
    match.write_to(channel, f"The {title} secrets of game {match.code} now come here. ", off, " stops it.")
    for seat in teammates(match, side, call.request.user):
        news = f"{call.request.name} has had the {title} secrets of game {match.code} sent to a channel. "
        match.write_to(seat.user, news, off, " stops it.")
    call.say("From now on they come here, in place of direct messages to whoever has given a command here.")


async def stop(call: Call, side: str) -> None:
    match = call.match
    if side not in match.details.seating.team_channels:
        raise Refused("illegal", f"{side_title(side)} has no channel of its own.")
    async with call.services.database.reading() as db:
        await _note_visitors(db, match)
    channel, match.changed = match.details.seating.team_channels.pop(side), True
    match.write_to(channel, f"The secrets of game {match.code} no longer come here.")
    call.say("Your secrets go by direct message again.")


async def note_readers(call: Call, user: User) -> None:
    """Before a user is given a seat or trusted as neutral, find out whether they can read a side's channel."""
    match = call.sitting.match if call.sitting else call.match
    if match is None:
        return
    for side, channel in match.details.seating.team_channels.items():
        try:
            readership = await call.services.readership(channel, [user])
        except Undeliverable:
            continue
        except TryLater:
            raise Refused("internal", "I could not reach the platform to check that, so try again soon.") from None
        if readership.everyone or user in readership.readers:
            match.changed |= note_seen(match.saved, side, [user])
    async with call.services.database.reading() as db:
        await _note_visitors(db, match)


async def close_unsafe(db: Transaction, match: Match) -> None:
    """Stop using any side's channel that an opponent has turned up in."""
    await _note_visitors(db, match)
    channels = match.details.seating.team_channels
    for side, channel in list(channels.items()):
        if danger := await _danger(db, match.rights, side, channel, _UNASKED):
            del channels[side]
            match.changed = True
            for seat in match.saved.people_of(side):
                match.write_to(
                    seat.user,
                    f"I have stopped sending the {side_title(side)} secrets of game {match.code} to your channel,"
                    f" because {danger}. What is there already may have been read.",
                )


async def require_private(services: Services, code: str, channel: Channel) -> None:
    """Raise `Undeliverable` if a secret that is about to go there could be read by the wrong people."""
    async with services.database.reading() as db:
        game = await games.load(db, code)
        campaign = await games.load(db, game.details.theater_of) if game else None
    sides = [side for side, own in game.details.seating.team_channels.items() if own == channel] if game else []
    if not (game and sides):
        raise Undeliverable("It is no longer that side's channel")
    for side in sides:
        if danger := await _danger_now(services, Rights(game, sides, campaign), side, channel):
            raise Undeliverable(f"I did not send it there, because {danger}")


async def _note_visitors(db: Transaction, match: Match) -> None:
    """Whoever has used a side's channel has seen its secrets."""
    for side, channel in match.details.seating.team_channels.items():
        match.changed |= note_seen(match.saved, side, await servers.sighted_in(db, channel))


async def _danger_now(services: Services, rights: Rights, side: str, channel: Channel) -> str:
    opponents: Collection[User] = {seat.user for seat in rights.opponents(side)}
    readership = await services.readership(channel, opponents)
    async with services.database.reading() as db:
        return await _danger(db, rights, side, channel, readership)


async def _danger(db: Transaction, rights: Rights, side: str, channel: Channel, readership: Readership) -> str:
    readers = readership.readers.union(await servers.sighted_in(db, channel))
    if danger := rights.danger(side, channel, Readership(readership.everyone, readers)):
        return danger
    return "another game has been posted in it" if await games.in_channel(db, channel) else ""
