"""Reminders, warnings and deadlines: when each falls, and what the timer then does. A restart loses none."""

import asyncio
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.games import holidays
from bot.games.delegation import delegate
from bot.games.holidays import Period, expiry, periods
from bot.games.match import Match
from bot.games.roster import keep_by_playing
from bot.lines import Action
from bot.messages import Bold, Code, Message, Request, Span, User
from bot.notify.prompts import prompt, waiting_for
from bot.notify.teammates import has_finished
from bot.storage import Database, Transaction, alarms, outbox
from bot.storage.alarms import Reminders
from bot.storage.arrangements import Pace, Person, Wait
from bot.storage.entries import ORDER_GIVEN, TAKEN_BACK
from bot.storage.games import NOWHERE
from bot.storage.letters import Addressed, Letter
from bot.text import side_title
from bot.text.times import DAY, HOUR, MINUTE, duration_words, moment_words, zone_named
from engine.core.errors import listed
from engine.core.events import RolledBack, Umpired

# The most time that a side is sure of after the bot has been away, or has been unable to reach it.
GRACE = 12 * HOUR
# After this many deadlines in a row, nobody is playing, and the game is left for them to come back to.
MOST_MISSED = 6
_WEEK = 7 * DAY
_GIVING_UP = 60 * DAY


@dataclass(frozen=True, slots=True)
class Duty:
    """It holds a player whom the game waits for, and when each thing is next due for them, if ever."""

    side: str
    user: User
    zone: str
    reminder: float | None
    warning: float | None
    deadline: float | None


async def keep_time(
    db: Transaction, match: Match, request: Request, mail: list[Addressed], now: float
) -> list[Addressed]:
    """Start and stop the sides' clocks after a request, and set the game's alarm. Prompts gain their deadline."""
    if not match.changed:
        return mail
    callers = match.saved.sides_of(request.user)
    acted = {entry.audience for entry in match.entries if entry.tag == ORDER_GIVEN} & set(callers)
    if acted:
        keep_by_playing(match, Person(request.user, request.name))
    _note_waits(match, callers, acted, now)
    holidays.tidy(match.saved, now)
    owed = await duties(db, match, now)
    times = (time for duty in owed for time in (duty.reminder, duty.warning, duty.deadline) if time is not None)
    await alarms.set_alarm(db, match.code, min(times, default=None))
    notes = {duty.user: f"\nDeadline: {moment_words(duty.deadline, duty.zone)}." for duty in owed if duty.deadline}
    return [_with_note(each, notes) for each in mail]


async def duties(db: Transaction, match: Match, now: float) -> list[Duty]:
    pace = match.details.pace
    found: list[Duty] = []
    for side, wait in pace.waits.items():
        if side in match.saved.computer_sides:
            continue
        deadline = await deadline_of(db, match, side)
        if not (people := match.saved.people_of(side)):
            # Doctrine plays for a vacant seat when its time is up, but there is nobody to remind.
            found += (Duty(side, seat.user, "UTC", None, None, deadline) for seat in match.saved.seats_of(side))
        for user in (seat.user for seat in people):
            chosen = await alarms.reminders(db, user)
            warning = _warning(pace, wait, chosen, deadline, now) if deadline and user not in wait.warned else None
            reminder = None if has_finished(match, side, user) else _reminder(pace, wait, user, chosen, now)
            found.append(Duty(side, user, chosen.zone, reminder, warning, deadline))
    return found


async def deadline_of(db: Transaction, match: Match, side: str) -> float | None:
    pace = match.details.pace
    if not pace.allowance or pace.missed >= MOST_MISSED or side not in pace.waits or side in match.saved.computer_sides:
        return None
    start = max(pace.waits[side].since, pace.agreed)
    outages = await alarms.outages(db, {seat.user.platform for seat in match.saved.seats_of(side)}, start)
    due = expiry(start, pace.allowance, [*periods(pace), *outages])
    # A player who had minutes left when the bot went away cannot know the minute at which it comes back.
    for began, ended in sorted(outages):
        if began < due:
            due = max(due, ended + min(ended - began, GRACE, pace.allowance))
    return max(due, pace.waits[side].spared_until)


def _note_waits(match: Match, callers: list[str], acted: set[str], now: float) -> None:
    """The clock runs on while the computer stands in, so lending it the side and taking that back gains no time."""
    pace = match.details.pace
    afresh = _given_new_time(match, callers)
    waiting = match.details.waiting if match.saved.stage == "playing" else ()
    kept = {side: wait for side, wait in pace.waits.items() if side not in afresh} | _resumed(match, now)
    handed_over = {side: (wait, now) for side, wait in pace.waits.items() if side not in waiting}
    pace.suspended = {
        side: each
        for side, each in (pace.suspended | handed_over).items()
        if side not in waiting and match.can_take_back(side)
    }
    pace.waits = {side: kept.get(side) or Wait(now, now) for side in waiting}
    for side in acted & set(waiting):
        pace.waits[side].acted = now
    if acted:
        pace.missed = 0


def _given_new_time(match: Match, callers: list[str]) -> set[str]:
    """Nothing that a side can do alone and then take back earns it time, or it could wind its clock back for ever."""
    if match.phases and not match.undo:
        return set(match.details.waiting)
    orders = (entry for entry in match.entries if entry.tag == ORDER_GIVEN)
    ruled = any(entry.tag in (Umpired.tag, RolledBack.tag) for entry in match.entries)
    if ruled or any(order.audience not in callers for order in orders):
        return match.asked
    return match.asked - set(callers)


def _resumed(match: Match, now: float) -> dict[str, Wait]:
    """A side that takes back its hand-off has the time that it had left, not a new allowance."""
    undone = {entry.event["side"] for entry in match.entries if entry.tag == TAKEN_BACK}
    suspended = match.details.pace.suspended.items()
    return {
        side: replace(wait, since=wait.since + now - when, acted=now)
        for side, (wait, when) in suspended
        if side in undone
    }


def _reminder(pace: Pace, wait: Wait, user: User, chosen: Reminders, now: float) -> float | None:
    active = max(wait.acted, chosen.changed)
    last = max(active, dict(wait.reminded).get(user, 0.0))
    if not chosen.every or last - active > _GIVING_UP:
        return None
    due = _after_quiet(chosen, max(now, last + (chosen.every if last - active < _WEEK else max(chosen.every, _WEEK))))
    for began, ended in periods(pace, user):
        if began <= due < ended:
            due = _after_quiet(chosen, ended)
    return due


def _warning(pace: Pace, wait: Wait, chosen: Reminders, deadline: float, now: float) -> float | None:
    """Return when to warn: with a quarter of the time left, or sooner if that would be in their quiet hours."""
    due = deadline - min(pace.allowance / 4, DAY)
    if quiet := _quiet_around(chosen, due):
        due = quiet[0] - MINUTE
    # Any sooner, and the prompt itself has just said it.
    due = _after_quiet(chosen, max(due, now, max(wait.since, pace.agreed) + pace.allowance / 4))
    return due if due < deadline else None


def _after_quiet(chosen: Reminders, moment: float) -> float:
    return quiet[1] if (quiet := _quiet_around(chosen, moment)) else moment


def _quiet_around(chosen: Reminders, moment: float) -> Period | None:
    return next((period for period in _quiet_periods(chosen, moment) if period[0] <= moment < period[1]), None)


def _quiet_periods(chosen: Reminders, moment: float) -> Iterator[Period]:
    """Yield yesterday's and today's quiet hours by the clock on the wall, which summer time can shift."""
    midnight = datetime.fromtimestamp(moment, zone_named(chosen.zone)).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    length = timedelta(minutes=(chosen.quiet_until - chosen.quiet_from) % (24 * 60))
    for days in (-1, 0):
        begins = midnight + timedelta(days=days, minutes=chosen.quiet_from)
        yield begins.timestamp(), (begins + length).timestamp()


def _with_note(mail: Addressed, notes: dict[User, str]) -> Addressed:
    if mail.purpose not in ("prompt", "briefing") or not isinstance(mail.to, User) or mail.to not in notes:
        return mail
    message = replace(mail.letter.message, text=(*mail.letter.message.text, notes[mail.to]))
    return replace(mail, letter=replace(mail.letter, message=message))


async def do_what_is_due(database: Database, match: Match, connected: Collection[str], now: float) -> None:
    """`connected` has the platforms that the bot is serving."""
    async with database.reading() as db:
        owed = await duties(db, match, now)
        users = dict.fromkeys(duty.user for duty in owed if duty.user.platform != NOWHERE)
        cut_off = {user for user in users if user.platform not in connected or await alarms.is_backed_up(db, user)}
        blocked = {user for user in users if await outbox.advice_for(db, user)}
    await asyncio.to_thread(_act, match, owed, cut_off, blocked, now)


def _act(match: Match, owed: list[Duty], cut_off: set[User], blocked: set[User], now: float) -> None:
    """The `blocked` take no direct messages, so the channel mentions them, with nothing but what it knows."""
    # Even with nothing due, saving the game sets its next alarm.
    match.changed = True
    waits = match.details.pace.waits
    expired = list(dict.fromkeys(duty.side for duty in owed if _has_come(duty.deadline, now)))
    spared = [side for side in expired if any(duty.user in cut_off for duty in owed if duty.side == side)]
    for side in spared:
        waits[side].spared_until = now + GRACE
        waits[side].warned = []
    if late := [side for side in expired if side not in spared]:
        _play_for(match, late)
    told = set(cut_off)
    for duty in owed:
        warning = _has_come(duty.warning, now)
        current = duty.side in match.details.waiting and duty.side not in (*late, *match.asked)
        if current and (warning or _has_come(duty.reminder, now)):
            wait = waits[duty.side]
            wait.reminded = [*(each for each in wait.reminded if each[0] != duty.user), (duty.user, now)]
            if warning:
                wait.warned.append(duty.user)
            # One that could not be sent now would only pile up behind the last.
            if duty.user not in told:
                told.add(duty.user)
                match.mail.append(Addressed(duty.user, Letter(_reminder_message(match, duty, now)), "prompt"))
                if duty.user in blocked:
                    status = Action.STATUS.button("Show my prompt", game=match.code)
                    match.post("Reminder: ", *waiting_for(match, [duty.side], [duty.user]), buttons=[status])


def _has_come(time: float | None, now: float) -> bool:
    return time is not None and time <= now


def _play_for(match: Match, late: list[str]) -> None:
    pace = match.details.pace
    sides = listed(map(side_title, late), "and")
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


def _reminder_message(match: Match, duty: Duty, now: float) -> Message:
    waited = duration_words(now - match.details.pace.waits[duty.side].since)
    words: list[Span] = [Bold("Reminder:"), f" game {match.code} has waited for you for {waited}."]
    if duty.deadline:
        left = duration_words(duty.deadline - now)
        when = moment_words(duty.deadline, duty.zone)
        words.append(f" Your deadline is in {left}, on {when}; then your doctrine plays.")
    asking = prompt(match, duty.side)
    words += [" ", Code("remind"), " changes when I write.\n", *asking.text]
    return Message(tuple(words), asking.buttons or (Action.STATUS.button("Status", game=match.code),), asking.menu)
