"""The data of a channel's next game: who may choose it, and what that game's opening post says of it."""

import asyncio

import scenarios
from bot.commands.pack.sources import keep
from bot.games.rights import manages, require_starter
from bot.messages import Channel, Code, Span
from bot.referee.call import Call
from bot.refusals import Refused
from bot.storage import packs as stored
from bot.storage.arrangements import Person
from bot.text.packs import pack_in_use
from scenarios import Bundle


async def require_chooser(call: Call, channel: Channel) -> None:
    """Refuse anyone who may not start games there, or who would undo what somebody else has lately chosen."""
    request = call.request
    async with call.services.database.reading() as db:
        await require_starter(db, call.request, channel)
        choice = await stored.choice(db, channel)
    if choice is None or choice.by.user == request.user or manages(request, channel):
        return
    if call.services.clock() < choice.made + stored.CHOICE_SECONDS:
        raise Refused(
            "forbidden",
            f"{choice.by.name} has chosen the data of the next game here. For {stored.CHOICE_DAYS} days only they or a"
            " channel manager can change that. You can open a game with ",
            Code("new"),
            ", and change its data in the lobby.",
        )


async def choose(call: Call, channel: Channel, bundle: Bundle) -> None:
    await keep(call.services, channel, bundle, Person(call.request.user, call.request.name))


async def data_notice(call: Call, channel: Channel, bundle: Bundle) -> list[Span]:
    """Say how the data of a game that is being opened differs from the standard or the default, and who chose it."""
    async with call.services.database.reading() as db:
        chosen = await stored.kept(db, channel)
        choice = await stored.choice(db, channel)
        default = await stored.kept(db, stored.server_of(channel))
    notice = await asyncio.to_thread(pack_in_use, bundle)
    if chosen is None:
        return notice
    name = choice.by.name if choice else "Somebody"
    if bundle != scenarios.release():
        return [*notice, f" {name} chose it for this game."]
    instead = ", in place of this server's default pack" if default else ""
    return [f"It uses the standard data{instead}. {name} chose that with ", Code("pack reset"), "."]
