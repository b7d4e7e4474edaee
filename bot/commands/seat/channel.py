"""`seat channel`: choosing a private channel for a side's secrets."""

from bot.games.roster import note_seen, teammates
from bot.games.team_channels import danger_now, note_visitors
from bot.lines import Action
from bot.messages import Bold, Code, TryLater, Undeliverable, User
from bot.referee.call import Call
from bot.refusals import Refused
from bot.text import side_title


async def choose(call: Call, side: str, confirmed: bool) -> None:
    match = call.match
    channel = call.request.channel
    title = side_title(side)
    how = (
        " Invite me to a private channel, and there give ",
        Code(str(Action.SEAT_CHANNEL.line(game=match.code))),
        ".",
    )
    if channel is None:
        raise Refused("illegal", "That command is for the channel that is to get your secrets.", *how)
    try:
        danger = await danger_now(call.services.database, call.services.readership, match.rights, side, channel)
    except (TryLater, Undeliverable) as failure:
        danger = f"I could not find out who can read it. {str(failure).rstrip('.')}"
    if danger:
        raise Refused("forbidden", f"I won't send {title} secrets here, because {danger}.", *how)
    if not confirmed:
        call.say(
            Bold(f"Everyone who can read this channel, now or later, will see the {title} secrets"),
            f" of game {match.code}: its prompts, maps and private news. No opponent can now, and I check that before"
            " each message.",
            buttons=[Action.SEAT_CHANNEL.button("Send our secrets here", "confirm", game=match.code, side=side)],
        )
        return
    async with call.services.database.reading() as db:
        await note_visitors(db, match)
    match.details.seating.team_channels[side] = channel
    match.changed = True
    off = Code(str(Action.SEAT_CHANNEL.line("off", game=match.code)))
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
        await note_visitors(db, match)
    channel = match.details.seating.team_channels.pop(side)
    match.changed = True
    match.write_to(channel, f"The secrets of game {match.code} no longer come here.")
    call.say("Your secrets go by direct message again.")


async def note_readers(call: Call, user: User) -> None:
    """Before a user is given a seat or trusted as neutral, find out whether they can read a side's channel."""
    match = call.found_campaign.iran if call.found_campaign else call.match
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
        await note_visitors(db, match)
