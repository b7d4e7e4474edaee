"""The referee takes a game's lock and runs a request under it, for a player, the timer or the computer."""

import asyncio
import logging
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from bot.delivery import Dispatcher, PictureMaker
from bot.games.carried import carry_on, tell_companions
from bot.games.computer import play_a_run, think
from bot.games.match import Match
from bot.games.rights import presides
from bot.games.team_channels import require_private
from bot.lines import Line
from bot.messages import Attachment, Button, Message, Reply, Request, Signature, User
from bot.notify.reminders import do_what_is_due
from bot.referee.batches import needs_preparing, prepare_batch, run_batch
from bot.referee.call import Call, Services
from bot.referee.campaigns import campaign_holding, open_call
from bot.referee.completion import completions
from bot.referee.computer_queue import ComputerQueue
from bot.referee.finding import find_game, note_sighting
from bot.referee.invitations import invited_to
from bot.referee.register import Register
from bot.referee.replies import failure_reply, finish_reply
from bot.referee.saving import conclude, held_for, request_from_nobody
from bot.referee.syntax import line, lines, pieces, printable
from bot.refusals import Refused
from bot.storage import Database, alarms, games
from bot.storage.editions import Editions
from bot.storage.games import Seat, sponsor
from bot.workers import Background, Workers

log = logging.getLogger(__name__)

_LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Standing:
    """These are the public facts about a game that a script needs after each command."""

    waiting: tuple[Seat, ...] = ()
    turn: int | None = None
    over: bool = False
    winner: str | None = None
    code: str | None = None


@dataclass(slots=True)
class _Addressee:
    """It keeps the code of the game that a request turned out to be about, even if the request fails."""

    code: str | None = None


class Referee:
    """It implements `bot.messages.Commands`."""

    def __init__(
        self,
        commands: Register,
        database: Database,
        editions: Editions,
        workers: Workers,
        picture_maker: PictureMaker,
        outbox: Dispatcher,
        clock: Callable[[], float],
        seed: str | None = None,
        gathers: bool = True,
    ) -> None:
        self._services = Services(
            database, editions, workers, clock, seed, commands, outbox.wake, outbox.readership, gathers
        )
        outbox.guard = partial(require_private, database, outbox.readership)
        self._database = database
        self._picture_maker = picture_maker
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self.computer = ComputerQueue(self._play_computer, self._sponsor, workers.shares, clock)

    def signatures(self) -> Sequence[Signature]:
        return self._services.commands.signatures()

    async def handle(self, request: Request) -> Reply:
        return await self._reply(request, _Addressee())

    async def handle_and_report(self, request: Request) -> tuple[Reply, Standing]:
        addressee = _Addressee()
        reply = await self._reply(request, addressee)
        return reply, await self.standing(request, addressee.code)

    async def standing(self, request: Request, code: str | None = None) -> Standing:
        """Report on the game with that code, or else on the one that the request's channel or user implies."""
        try:
            found = code or await find_game(self._services, request, [Line("", "")])
            async with self._database.reading() as db:
                game = await games.load(db, found) if isinstance(found, str) else None
        except Exception:
            log.exception("Could not read a game")
            return Standing()
        if game is None:
            return Standing()
        seats = (seat for side in game.details.waiting for seat in game.seats_of(side) if not seat.vacant)
        waiting = tuple(seat for seat in seats if seat.computer or seat.side in game.people_owe)
        return Standing(waiting, game.details.turn, game.stage == "over", game.details.winner, game.code)

    async def complete(self, request: Request) -> Sequence[Button]:
        try:
            *_, previous = lines(request.text)
            last = line(pieces(request.text)[-1], previous)
            code = await find_game(self._services, request, [last])
            call = await open_call(self._services, request, code, await campaign_holding(self._services, code))
            call.line = last
            return await asyncio.to_thread(completions, call, printable(request.text))
        except Refused:
            return ()
        except Exception:
            log.exception("Could not complete a command")
            return ()

    async def attend(self, code: str, connected: Collection[str]) -> None:
        """Do what has fallen due in a game, as a request from nobody. `connected` has the platforms being served."""
        if (campaign := await campaign_holding(self._services, code)) == code:
            # A campaign keeps no time of its own, but a restore sets every game's alarm.
            async with self._database.writing() as db:
                await alarms.set_alarm(db, code, None)
            return
        async with self._lock(campaign or code):
            call = await open_call(self._services, request_from_nobody(), code, campaign)
            await do_what_is_due(self._database, call.match, connected, self._services.clock())
            self.computer.wake(await conclude(call, {}))

    async def carry_on(self) -> None:
        """Tell each game that a migration has carried over to new rules. A fault in one holds up no other."""
        async with self._database.reading() as db:
            codes = await games.carried(db)
        for code in codes:
            try:
                await self._carry_on(code)
            except Exception:
                log.exception("Could not tell game %s of the new rules", code)

    async def _carry_on(self, code: str) -> None:
        campaign = await campaign_holding(self._services, code)
        async with self._lock(campaign or code):
            call = await open_call(self._services, request_from_nobody(), code, campaign)
            if campaign == code:
                tell_companions(call.campaign)
            else:
                await asyncio.to_thread(carry_on, call.match)
            self.computer.wake(await conclude(call, {}))

    async def _sponsor(self, code: str) -> User:
        async with self._database.reading() as db:
            return await sponsor(db, code)

    async def _play_computer(self, code: str, person: User) -> None:
        """It thinks without the game's lock, so nobody waits. If the game has changed meanwhile, it thinks again."""
        campaign = await campaign_holding(self._services, code)
        call = await open_call(self._services, request_from_nobody(), code, campaign)
        if not call.match.saved.computer_owes:
            return
        read = [call.match.saved, *([call.campaign.saved] if call.found_campaign else ())]
        bundle = await self._services.editions.packed(call.match.saved.bundle)
        orders = await self._services.workers.slow(
            Background("games", person), think, bundle, call.match.saved, call.match.undo
        )
        await asyncio.to_thread(play_a_run, call.match, orders)
        async with self._lock(campaign or code):
            async with self._database.reading() as db:
                overtaken = [game for game in read if await games.revision(db, game.code) != game.revision]
            if overtaken:
                self.computer.wake([code])
                return
            self.computer.wake(await conclude(call, {}))

    async def _reply(self, request: Request, addressee: _Addressee) -> Reply:
        name = " ".join(printable(request.name[:_LONGEST_NAME]).split()) or "A player"
        try:
            with _fetched_once(request.files) as files:
                call = await self._run(replace(request, name=name, files=files), addressee)
        except Refused as refusal:
            return Reply((Message(refusal.text, refusal.buttons),), refusal.kind)
        except Exception as error:
            return failure_reply(error, addressee.code)
        return await finish_reply(self._picture_maker, call)

    async def _prepare(self, request: Request, commands: list[Line]) -> None:
        found = await find_game(self._services, request, commands)
        call = await open_call(self._services, request, found, await campaign_holding(self._services, found))
        await prepare_batch(call, commands)

    async def _run(self, request: Request, addressee: _Addressee) -> Call:
        commands = lines(request.text)
        if needs_preparing(self._services, request, commands):
            await self._prepare(request, commands)
        async with AsyncExitStack() as held:
            # The first lock keeps a channel from opening two games at once, and its commands in the order they came.
            await held.enter_async_context(self._lock(request.channel or request.user))
            found = await self._find(request, commands, addressee)
            campaign = await campaign_holding(self._services, found)
            if isinstance(found, str):
                # The theaters of a campaign share its lock.
                await held.enter_async_context(self._lock(campaign or found))
            call = await open_call(self._services, request, found, campaign)
            missed = await held_for(call)
            if commands[0].game and isinstance(call.found, Match) and not presides(request, call.found.saved):
                # Managing the channel that a request comes from gives no say over a game elsewhere.
                request = call.request = replace(request, manager=False)
            if missed is None:
                call.say("I have done that already, so nothing more has changed.")
                return call
            await run_batch(call, commands)
            self.computer.wake(await conclude(call, missed))
            if isinstance(call.found, Match) or call.found_campaign:
                addressee.code = call.found.code if isinstance(call.found, Match) else call.campaign.code
        return call

    async def _find(self, request: Request, commands: list[Line], addressee: _Addressee) -> str | Refused:
        """Return the code of the game that the request is about."""
        await note_sighting(self._services, request)
        invited = await invited_to(self._services, request, commands)
        found = invited or await find_game(self._services, request, commands)
        if isinstance(found, str):
            addressee.code = found
        return found

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


@contextmanager
def _fetched_once(files: Sequence[Attachment]) -> Iterator[tuple[Attachment, ...]]:
    """Yield attachments that are downloaded once, however often they are fetched, and let go of them afterwards."""
    downloads: dict[int, asyncio.Future[bytes]] = {}

    def fetch(index: int) -> asyncio.Future[bytes]:
        if index not in downloads:
            downloads[index] = asyncio.ensure_future(files[index].fetch())
        return downloads[index]

    try:
        yield tuple(replace(file, fetch=partial(fetch, index)) for index, file in enumerate(files))
    finally:
        downloads.clear()
