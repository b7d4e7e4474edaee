"""What the timer does for a game whose alarm has rung."""

import asyncio
from collections.abc import Collection

from bot.games.delegation import delegate
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Bold, Code, Message, Span, User
from bot.notify.prompts import prompt, waiting_for
from bot.notify.schedule import GRACE, MOST_MISSED, Duty, duties
from bot.storage import Database, alarms, outbox
from bot.storage.letters import Addressed, Letter
from bot.text import side_title
from bot.text.times import duration_words, moment_words
from engine.core.errors import listed


async def do_what_is_due(database: Database, match: Match, connected: Collection[str], now: float) -> None:
    """`connected` has the platforms that the bot is serving."""
    async with database.reading() as db:
        owed = await duties(db, match, now)
        users = dict.fromkeys(duty.user for duty in owed if duty.user.platform != outbox.NOWHERE)
        cut_off = {user for user in users if user.platform not in connected or await alarms.is_backed_up(db, user)}
        blocked = {user for user in users if await outbox.advice_for(db, user)}
    await asyncio.to_thread(_act, match, owed, cut_off, blocked, now)


def _act(match: Match, owed: list[Duty], cut_off: set[User], blocked: set[User], now: float) -> None:
    """The `blocked` take no direct messages, so the channel mentions them, with nothing but what it knows."""
    # Even with nothing due, saving the game sets its next alarm.
    match.changed, waits = True, match.details.pace.waits
    expired = list(dict.fromkeys(duty.side for duty in owed if _has_come(duty.deadline, now)))
    spared = [side for side in expired if any(duty.user in cut_off for duty in owed if duty.side == side)]
    for side in spared:
        waits[side].spared_until, waits[side].warned = now + GRACE, []
    if late := [side for side in expired if side not in spared]:
        _play_for(match, late)
    told = set(cut_off)
    for duty in owed:
        warning = _has_come(duty.warning, now)
        current = duty.side in match.details.waiting and duty.side not in (*late, *match.asked)
        if current and (warning or _has_come(duty.reminder, now)):
            wait = waits[duty.side]
            wait.reminded = [*(each for each in wait.reminded if each[0] != duty.user), (duty.user, now)]
            wait.warned += [duty.user] * warning
            # One that could not be sent now would only pile up behind the last.
            if duty.user not in told:
                told.add(duty.user)
                match.mail.append(Addressed(duty.user, Letter(_reminder(match, duty, now)), "prompt"))
                if duty.user in blocked:
                    status = Action.STATUS.button("Show my prompt", game=match.code)
                    match.post("Reminder: ", *waiting_for(match, [duty.side], [duty.user]), buttons=[status])


def _has_come(time: float | None, now: float) -> bool:
    return time is not None and time <= now


def _play_for(match: Match, late: list[str]) -> None:
    pace, sides = match.details.pace, listed(map(side_title, late), "and")
    match.post(f"The deadline has passed for {sides}, so doctrine plays until another side is needed.")
    for user in dict.fromkeys(seat.user for seat in match.saved.seats if seat.side in late):
        match.write_to(
            user,
            f"Your deadline in game {match.code} has passed, so your doctrine has played for you. You are still in the"
            " game, and ",
            Code("holiday"),
            " stops the clock if you are away.",
            buttons=[Action.LOG.button("What happened", game=match.code)],
        )
    delegate(match, absent=late)
    pace.waits = {side: wait for side, wait in pace.waits.items() if side not in late}
    pace.missed += 1
    if pace.missed == MOST_MISSED and match.saved.active:
        match.post(f"That is {MOST_MISSED} deadlines in a row, so there will be no more until somebody gives an order.")


def _reminder(match: Match, duty: Duty, now: float) -> Message:
    waited = duration_words(now - match.details.pace.waits[duty.side].since)
    words: list[Span] = [Bold("Reminder:"), f" game {match.code} has waited for you for {waited}."]
    if duty.deadline:
        left, when = duration_words(duty.deadline - now), moment_words(duty.deadline, duty.zone)
        words.append(f" Your deadline is in {left}, on {when}; then your doctrine plays.")
    asking = prompt(match, duty.side)
    words += [" ", Code("remind"), " changes when I write.\n", *asking.text]
    return Message(tuple(words), asking.buttons or (Action.STATUS.button("Status", game=match.code),), asking.menu)
