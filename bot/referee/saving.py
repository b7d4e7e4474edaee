"""The end of a request: its messages are written, and saved with its changes in one transaction."""

import asyncio
import secrets
from collections.abc import Mapping

from bot.games.match import Match
from bot.messages import Request, User
from bot.notify.announcements import announce
from bot.notify.answer import Answer
from bot.notify.briefings import recall_unread, reply_scene
from bot.notify.prompts import prompt
from bot.notify.reminders import keep_time
from bot.notify.routing import route
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.campaigns import settle
from bot.storage import Database, history, outbox, requests
from bot.storage.entries import Entry
from bot.storage.letters import Addressed, Letter

_NOBODY = User("", "", "")


def request_from_nobody() -> Request:
    return Request(secrets.token_hex(12), _NOBODY, "", None, "")


def _write_messages(match: Match, answer: Answer, gathers: bool, earlier: list[Entry]) -> list[Addressed]:
    """Finish the caller's answer, and return what the others are to be sent."""
    mail = announce(match, answer, gathers, earlier) if match.news else []
    held = match.saved.sides_of(answer.request.user)
    prompted = [side for side in match.saved.people_owe if answer.prompt_due and side in held]
    if answer.refusal:
        answer.say(*answer.refusal.text, buttons=() if prompted else answer.refusal.buttons)
    for side in prompted:
        answer.add(Letter(prompt(match, side), reply_scene(match, side)))
    return mail


async def held_for(call: Call) -> dict[int, Letter] | None:
    """Return the news that could not reach the caller by direct message, or None if the request is a repeat."""
    code = call.found.code if isinstance(call.found, Match) else None
    async with call.services.database.reading() as db:
        held = await requests.held_unless_applied(db, call.request, code)
        if held is not None and call.found_campaign:
            held |= await outbox.held(db, call.campaign.code, call.request.user)
        return held


async def conclude(call: Call, missed: Mapping[int, Letter]) -> list[str]:
    """Finish the answer and save all that has changed. Return the codes of the games that the computer owes."""
    campaign = call.found_campaign
    if campaign:
        await settle(call, campaign)
    game = call.found if isinstance(call.found, Match) else campaign.iran if campaign else None
    # Nobody in Iran is reading the answer to a companion's command, so all of them are written to.
    answer = call if game is call.found else Answer(request_from_nobody())
    mail: list[Addressed] = []
    if game:
        consent.lapse_unanswerable(game)
        earlier = await _recall(call.services.database, game) if game.phases or game.asked else []
        mail = await asyncio.to_thread(_write_messages, game, answer, call.services.gathers, earlier)
    if call.refusal and answer is not call:
        call.say(*call.refusal.text, buttons=call.refusal.buttons)
    call.letters[:0] = missed.values()
    if not (missed or (game and game.unsaved) or (campaign and campaign.unsaved)):
        return []
    now = call.services.clock()
    async with call.services.database.writing() as db:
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
        call.services.posted()
    return [game.code] if game and game.saved.computer_owes else []


async def _recall(database: Database, match: Match) -> list[Entry]:
    """Load what has happened since the last phase ended, which the pictures show."""
    async with database.reading() as db:
        await recall_unread(db, match)
        return await history.entries(db, match.code, await history.last_phase_end(db, match.code))
