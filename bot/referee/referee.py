"""Runs a request: finds its game, takes that game's lock, runs each command, and saves it all in one transaction."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from bot.delivery import Dispatcher, Studio
from bot.games.computer import play_a_run, think
from bot.games.match import Match
from bot.games.rights import presides
from bot.games.team_channels import require_private
from bot.lines import Action, Line
from bot.messages import Attachment, Button, Code, Message, Reply, Request, Signature, User
from bot.notify.announcements import announce
from bot.notify.answer import Answer
from bot.notify.briefings import recall_unread, reply_scene
from bot.notify.prompts import prompt
from bot.notify.reminders import do_what_is_due
from bot.notify.routing import route
from bot.notify.schedule import keep_time
from bot.referee.batches import needs_preparing, prepare_batch, run_batch
from bot.referee.call import Call, Services
from bot.referee.campaigns import no_game, open_campaign, settle
from bot.referee.completion import completions
from bot.referee.computer_queue import Thinker
from bot.referee.finding import find_game, open_match
from bot.referee.invitations import invited_to
from bot.referee.register import Register
from bot.referee.syntax import line, lines, pieces, printable
from bot.refusals import Refused
from bot.storage import Database, alarms, campaigns, games, history, outbox, requests, servers
from bot.storage.editions import Editions
from bot.storage.entries import Entry
from bot.storage.games import Seat
from bot.storage.letters import Addressed, Letter
from bot.storage.sponsors import sponsor
from bot.workers import Background, Rejected, Workers
from engine.core.game import failed_step

log = logging.getLogger(__name__)

_LONGEST_NAME = 80
# No more files are made for a reply that holds this much. A file that is repeated is held once.
MOST_FILE_BYTES = 8 * 2**20
_NOBODY = User("", "", "")
_DISK_FULL = (
    "My disk is full, so I could not save that, and nothing has changed. Your game is safe. Ask whoever runs the bot"
    " to make room, then try again."
)


@dataclass(frozen=True, slots=True)
class Standing:
    """The public facts about a game that a script needs after each command."""

    waiting: tuple[Seat, ...] = ()
    turn: int | None = None
    over: bool = False
    winner: str | None = None
    code: str | None = None


@dataclass(slots=True)
class _Addressee:
    """The code of the game that a request turned out to be about, which outlives a failure."""

    code: str | None = None


class Referee:
    """Implements `bot.messages.Commands`."""

    def __init__(
        self,
        commands: Register,
        database: Database,
        editions: Editions,
        workers: Workers,
        studio: Studio,
        outbox: Dispatcher,
        clock: Callable[[], float],
        seed: str | None = None,
        gathers: bool = True,
    ) -> None:
        self._services = Services(
            database, editions, workers, clock, seed, commands, outbox.wake, outbox.readership, gathers
        )
        outbox.guard = partial(require_private, database, outbox.readership)
        self._database, self._studio, self._posted = database, studio, outbox.wake
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self.computer = Thinker(self._play_computer, self._sponsor, workers.shares, clock)

    def signatures(self) -> Sequence[Signature]:
        return self._services.commands.signatures()

    async def handle(self, request: Request) -> Reply:
        return await self._reply(request, _Addressee())

    async def handle_and_report(self, request: Request) -> tuple[Reply, Standing]:
        addressee = _Addressee()
        reply = await self._reply(request, addressee)
        return reply, await self.standing(request, addressee.code)

    async def standing(self, request: Request, code: str | None = None) -> Standing:
        """Of the game with that code, or else of the one that the request's channel or user implies."""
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
            call = await self._open(request, code, await self._campaign_of(code))
            call.line = last
            return await asyncio.to_thread(completions, call, printable(request.text))
        except Refused:
            return ()
        except Exception:
            log.exception("Could not complete a command")
            return ()

    async def attend(self, code: str, connected: Collection[str]) -> None:
        """Do what has fallen due in a game, as a request from nobody. `connected` has the platforms being served."""
        if (campaign := await self._campaign_of(code)) == code:
            # A campaign keeps no time of its own, but a restore sets every game's alarm.
            async with self._database.writing() as db:
                await alarms.set_alarm(db, code, None)
            return
        async with self._lock(campaign or code):
            call = await self._open(_unasked(), code, campaign)
            await do_what_is_due(self._database, call.match, connected, self._services.clock())
            await self._conclude(call, {})

    async def _sponsor(self, code: str) -> User:
        async with self._database.reading() as db:
            return await sponsor(db, code)

    async def _play_computer(self, code: str, person: User) -> None:
        """It thinks without the game's lock, so nobody waits. If the game has changed meanwhile, it thinks again."""
        campaign = await self._campaign_of(code)
        call = await self._open(_unasked(), code, campaign)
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
            await self._conclude(call, {})

    async def _campaign_of(self, found: str | Refused) -> str | None:
        async with self._database.reading() as db:
            return await campaigns.holding(db, found) if isinstance(found, str) else None

    async def _open(self, request: Request, found: str | Refused, campaign: str | None) -> Call:
        if campaign is None:
            match = await open_match(self._services, found) if isinstance(found, str) else found
            return Call(self._services, request, match)
        opened = await open_campaign(self._services, campaign, request)
        return Call(
            self._services, request, opened.iran if opened.iran and found != campaign else no_game(campaign), opened
        )

    async def _reply(self, request: Request, addressee: _Addressee) -> Reply:
        name = " ".join(printable(request.name[:_LONGEST_NAME]).split()) or "A player"
        try:
            with _fetched_once(request.files) as files:
                call = await self._run(replace(request, name=name, files=files), addressee)
        except Refused as refusal:
            return Reply((Message(refusal.text, refusal.buttons),), refusal.kind)
        except Exception as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                log.error("The disk is full, so commands are refused. Make room: the bot needs no restart.")
                return Reply((Message((_DISK_FULL,)),), "internal")
            reference = f"{secrets.randbelow(10**8):08}"
            log.exception("Reference %s: a request about game %s failed", reference, addressee.code)
            apology = (
                "Something went wrong on my side, and nothing has changed. Try again, or try another order. If it"
                f" keeps happening, give whoever runs the bot the reference number {reference}."
            )
            return Reply((way_past(apology, error, addressee.code),), "internal")
        return await self._finish(call)

    async def _finish(self, call: Call) -> Reply:
        """Make the reply's pictures and files, which is slow and needs no lock."""
        messages, error = [], call.refusal.kind if call.refusal else None
        sizes: dict[int, int] = {}
        for letter in call.letters:
            if (letter.scene or letter.file) and sum(sizes.values()) > MOST_FILE_BYTES:
                messages.append(Message(("That is as much as I attach to one answer, so ask for this file alone.",)))
                error = error or "limit"
                continue
            message = await self._studio.finish(letter, call.request.user)
            try:
                message = replace(message, files=(await letter.file(),)) if letter.file else message
            except Rejected as rejection:
                message, error = Message((rejection.reason,)), rejection.kind
            except Exception:
                log.exception("Could not make a file")
                message, error = (
                    Message(("Something went wrong on my side, so I could not make that file.",)),
                    "internal",
                )
            messages.append(message)
            sizes |= {id(file.data): len(file.data) for file in message.files}
        return Reply(tuple(messages), error)

    async def _prepare(self, request: Request, commands: list[Line]) -> None:
        found = await find_game(self._services, request, commands)
        await prepare_batch(await self._open(request, found, await self._campaign_of(found)), commands)

    async def _run(self, request: Request, addressee: _Addressee) -> Call:
        commands = lines(request.text)
        if needs_preparing(self._services, request, commands):
            await self._prepare(request, commands)
        async with AsyncExitStack() as held:
            # The first lock keeps a channel from opening two games at once, and its commands in the order they came.
            await held.enter_async_context(self._lock(request.channel or request.user))
            found = await self._find(request, commands, addressee)
            campaign = await self._campaign_of(found)
            if isinstance(found, str):
                # The theaters of a campaign share its lock.
                await held.enter_async_context(self._lock(campaign or found))
            call = await self._open(request, found, campaign)
            missed = await self._held_for(call)
            if commands[0].game and isinstance(call.found, Match) and not presides(request, call.found.saved):
                # Managing the channel that a request comes from gives no say over a game elsewhere.
                request = call.request = replace(request, manager=False)
            if missed is None:
                call.say("I have done that already, so nothing more has changed.")
                return call
            await run_batch(call, commands)
            await self._conclude(call, missed)
            if isinstance(call.found, Match) or call.found_campaign:
                addressee.code = call.found.code if isinstance(call.found, Match) else call.campaign.code
        return call

    async def _find(self, request: Request, commands: list[Line], addressee: _Addressee) -> str | Refused:
        """Return the code of the game that the request is about."""
        await self._note_sighting(request)
        invited = await invited_to(self._services, request, commands)
        found = invited or await find_game(self._services, request, commands)
        if isinstance(found, str):
            addressee.code = found
        return found

    async def _held_for(self, call: Call) -> dict[int, Letter] | None:
        """Return the news that could not reach the caller by direct message, or None if the request is a repeat."""
        code = call.found.code if isinstance(call.found, Match) else None
        async with self._database.reading() as db:
            held = await requests.held_unless_applied(db, call.request, code)
            if held is not None and call.found_campaign:
                held |= await outbox.held(db, call.campaign.code, call.request.user)
            return held

    async def _conclude(self, call: Call, missed: Mapping[int, Letter]) -> None:
        """Finish the answer, and save everything that the request has changed."""
        campaign = call.found_campaign
        if campaign:
            await settle(call, campaign)
        game = call.found if isinstance(call.found, Match) else campaign.iran if campaign else None
        # Nobody in Iran is reading the answer to a companion's command, so all of them are written to.
        answer = call if game is call.found else Answer(_unasked())
        mail: list[Addressed] = []
        if game:
            earlier = await self._recall(game) if game.phases or game.asked else []
            mail = await asyncio.to_thread(_word_it, game, answer, self._services.gathers, earlier)
        if call.refusal and answer is not call:
            call.say(*call.refusal.text, buttons=call.refusal.buttons)
        call.letters[:0] = missed.values()
        if not (missed or (game and game.unsaved) or (campaign and campaign.unsaved)):
            return
        now = self._services.clock()
        async with self._database.writing() as db:
            if campaign:
                await campaign.match.save(db, (), now)
            if game:
                mail = await route(db, game, answer.request.user, await keep_time(db, game, answer.request, mail, now))
                await game.save(db, mail, now)
            for id in missed:
                await outbox.remove(db, id)
            if (game and (game.changed or game.news)) or (campaign and campaign.match.unsaved):
                await requests.add(db, call.request, now)
        if campaign or (game and any(each.purpose != "run" for each in (*game.mail, *mail))):
            self._posted()
        self.computer.wake([game.code] if game and game.saved.computer_owes else ())

    async def _recall(self, match: Match) -> list[Entry]:
        """What has happened since the last phase ended, which the pictures show."""
        async with self._database.reading() as db:
            await recall_unread(db, match)
            return await history.entries(db, match.code, await history.last_phase_end(db, match.code))

    async def _note_sighting(self, request: Request) -> None:
        async with self._database.reading() as db:
            if request.channel is None or await servers.was_sighted(db, request.user, request.channel):
                return
        async with self._database.writing() as db:
            await servers.note_sighting(db, request.user, request.channel)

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


def _unasked() -> Request:
    return Request(secrets.token_hex(12), _NOBODY, "", None, "")


def _word_it(match: Match, answer: Answer, gathers: bool, earlier: list[Entry]) -> list[Addressed]:
    """Finish the caller's answer, and return what the others are to be sent."""
    mail = announce(match, answer, gathers, earlier) if match.news else []
    held = match.saved.sides_of(answer.request.user)
    prompted = [side for side in match.saved.people_owe if answer.prompt_due and side in held]
    if answer.refusal:
        answer.say(*answer.refusal.text, buttons=() if prompted else answer.refusal.buttons)
    for side in prompted:
        answer.add(Letter(prompt(match, side), reply_scene(match, side)))
    return mail


def way_past(apology: str, error: Exception, code: str | None) -> Message:
    """Of the error it tells only the step, whose name is no secret."""
    if code is None:
        return Message((apology,))
    if step := failed_step(error):
        advice = f"\nThe step '{step}' failed. To get past it, have ", Code(f"umpire skip {step}")
        button = Action.UMPIRE.button("Ask to skip that step", "skip", step, game=code)
        return Message((apology, *advice, " agreed, then give your command again."), (button,))
    text = (apology, "\nIf no order works, ", Code("umpire skip"), " asks to pass over the decision.")
    return Message(text, (Action.UMPIRE.button("Umpire", game=code),))
