"""Which data is in force where a command is given."""

import asyncio
import logging

import scenarios
from bot.commands.pack import jobs
from bot.games.match import Match
from bot.messages import Channel
from bot.referee.call import Call, Services
from bot.storage import packs as stored
from bot.storage.arrangements import Person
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
    for place in (channel, stored.server_of(channel)) if channel else ():
        async with services.database.reading() as db:
            kept = await stored.kept(db, place)
        if kept:
            return await _brought_up_to_date(services, place, kept)
    return scenarios.release()


async def keep(services: Services, place: Channel, bundle: Bundle, by: Person | None = None) -> None:
    pinned = [await services.editions.store(each) for each in (bundle, scenarios.release())]
    async with services.database.writing() as db:
        await stored.keep(db, place, stored.KeptPack(*pinned))
        if by:
            await stored.note_choice(db, place, stored.Choice(by, services.clock()))


async def _brought_up_to_date(services: Services, place: Channel, kept: stored.KeptPack) -> Bundle:
    """A default must not keep a server from the scenarios and corrections of later releases."""
    bundle = await services.editions.bundle(kept.bundle)
    if kept.release == (await services.editions.current()).digest:
        return bundle
    origin = await services.editions.bundle(kept.release)
    try:
        bundle = await jobs.carry(services.workers, place, bundle, origin, scenarios.release())
    except Busy:
        raise
    except Rejected as error:
        log.warning("The pack of %s does not suit this release's data, so it stays as it was: %s", place, error.reason)
        return bundle
    await keep(services, place, bundle)
    return bundle
