"""Which data is in force where a command is given, and who may choose it for a channel's next game."""

import asyncio
import logging

import scenarios
from bot.games.match import Match
from bot.games.rights import manages, require_starter
from bot.messages import Channel, Code, Span, paragraphs
from bot.referee import pack_jobs
from bot.referee.call import Call, Services
from bot.refusals import Refused
from bot.storage import packs as stored
from bot.storage.arrangements import Person
from bot.storage.servers import whole_server
from bot.text.packs import lost_corrections, pack_in_use
from bot.workers import Busy, Rejected
from engine.components import Components
from scenarios import Bundle

log = logging.getLogger(__name__)


def open_game(call: Call) -> Match | None:
    """Return the game addressed, unless it is over. Raises the refusal for a code that names none."""
    found = call.match if call.line.game else call.found
    return found if isinstance(found, Match) and found.saved.active else None


async def data_here(call: Call) -> Bundle:
    if match := open_game(call) or (call.match if call.line.game else None):
        return await call.services.editions.bundle(match.saved.bundle)
    return await data_for_new_game(call.services, call.request.channel)


async def components_for_new_game(call: Call) -> Components:
    return await asyncio.to_thread(scenarios.load, await data_for_new_game(call.services, call.request.channel))


async def data_for_new_game(services: Services, channel: Channel | None) -> Bundle:
    """Return the channel's own pack, else the server's default, else the release's data."""
    for place in (channel, whole_server(channel)) if channel else ():
        async with services.database.reading() as db:
            kept = await stored.kept(db, place)
        if kept:
            return await _brought_up_to_date(services, place, kept)
    return scenarios.release()


async def lost_for_new_game(services: Services, channel: Channel) -> list[Span]:
    """Name the corrections that the channel's pack, or else the server's, has lost to a later release."""
    async with services.database.reading() as db:
        kept = await stored.kept(db, channel) or await stored.kept(db, whole_server(channel))
    return lost_corrections(kept.lost if kept else ())


async def keep(
    services: Services, place: Channel, bundle: Bundle, by: Person | None = None, lost: tuple[str, ...] = ()
) -> None:
    digest, release = [await services.editions.store(each) for each in (bundle, scenarios.release())]
    async with services.database.writing() as db:
        await stored.keep(db, place, stored.KeptPack(digest, release, lost))
        if by:
            await stored.note_choice(db, place, stored.Choice(by, services.clock()))


async def _brought_up_to_date(services: Services, place: Channel, kept: stored.KeptPack) -> Bundle:
    """A default must not keep a server from the scenarios and corrections of later releases."""
    bundle = await services.editions.bundle(kept.bundle)
    if kept.release == (await services.editions.current()).digest:
        return bundle
    origin = await services.editions.bundle(kept.release)
    try:
        carried = await pack_jobs.carry(services.workers, place, bundle, origin, scenarios.release())
    except Busy:
        raise
    except Rejected as error:
        log.warning("The pack of %s does not suit this release's data, so it stays as it was: %s", place, error.reason)
        return bundle
    await keep(services, place, carried.bundle, lost=(*kept.lost, *carried.lost))
    return carried.bundle


async def require_chooser(call: Call, channel: Channel) -> None:
    """Refuse anyone who may not start games there, or who would undo what somebody else has lately chosen."""
    request = call.request
    async with call.services.database.reading() as db:
        await require_starter(db, request, channel)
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
    return [*paragraphs(await _choice_notice(call, channel, bundle), await lost_for_new_game(call.services, channel))]


async def _choice_notice(call: Call, channel: Channel, bundle: Bundle) -> list[Span]:
    async with call.services.database.reading() as db:
        chosen = await stored.kept(db, channel)
        choice = await stored.choice(db, channel)
        default = await stored.kept(db, whole_server(channel))
    notice = await asyncio.to_thread(pack_in_use, bundle)
    if chosen is None:
        return notice
    name = choice.by.name if choice else "Somebody"
    if bundle != scenarios.release():
        return [*notice, f" {name} chose it for this game."]
    instead = ", in place of this server's default pack" if default else ""
    return [f"It uses the standard data{instead}. {name} chose that with ", Code("pack reset"), "."]
