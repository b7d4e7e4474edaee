"""`holiday`: stopping a game's clocks for a while."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from bot.games import holidays
from bot.games.holidays import ALLOWANCE
from bot.games.match import Match
from bot.games.roster import require_active
from bot.lines import Action
from bot.messages import Code, Span, User, paragraphs
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.register import Command
from bot.refusals import Refused
from bot.storage import alarms
from bot.storage.arrangements import Holiday, Person, Proposal
from bot.text import times
from bot.text.times import DAY, OFF, duration_words, moment_words
from engine.notation import clean

LONGEST_HOLIDAY = 45 * DAY
FARTHEST_HOLIDAY = 366 * DAY
_DATES = re.compile(r"(?:(?:from )?(.+?) )?(?:until|till|to|through|-) (.+)|(.+)")
# `20-25 march` and `march 20-25`, and `24 dec-2 jan`.
_DAY = r"([0-9]{1,2})(?:st|nd|rd|th)?"
_ONE_MONTH = re.compile(rf"(?:from )?([a-z]{{3,9}} )?{_DAY}(?: ?- ?| to ){_DAY}( [a-z]+)?")
_TIGHT_DASH = re.compile(r"(?<=[a-z])-(?=[0-9])|(?<=[0-9])-(?=[a-z])")
_LENGTHS = {"3 days": "3d", "A week": "1w", "Two weeks": "2w"}
_MOST_BOOKED = 5
_MOST_A_YEAR = 200


async def holiday(call: Call, text: str) -> None:
    call.player_sides()
    match = require_active(call.match)
    request = call.request
    now = call.services.clock()
    words = clean(text)
    sides = match.saved.sides_of(request.user)
    async with call.services.database.reading() as db:
        zone = (await alarms.reminders(db, request.user)).zone
    if not words:
        _offer_holidays(call, zone)
        return
    if words in (*OFF, "back", "over"):
        _come_back(call)
        return
    new = Holiday(Person(request.user, request.name), *_read(words, now, zone), tuple(sides))
    after = _with(match, new, now)
    if sum(each.who.user == request.user and each.ends > now for each in after) > _MOST_BOOKED:
        raise Refused("limit", f"You have {_MOST_BOOKED} holidays booked. ", Code("holiday off"), " cancels them.")
    if sum(each.sides == new.sides for each in after) > _MOST_A_YEAR:
        raise Refused("limit", f"A side has at most {_MOST_A_YEAR} holidays in a year.")
    if all(holidays.taken(match.saved, side, after, (new.begins, new.ends)) <= ALLOWANCE for side in sides):
        _go_away(call, new, zone)
        return
    what = f"asks for a holiday{_span(new, now, zone)}, past their side's {duration_words(ALLOWANCE)} a year"
    await propose(call, _LongHoliday(new.begins, new.ends, zone), what, every_side(call))


@dataclass(frozen=True)
class _LongHoliday(Terms):
    kind = "holiday"
    begins: float
    ends: float
    zone: str


@enacts(_LongHoliday)
def _granted(call: Call, proposal: Proposal) -> None:
    terms = _LongHoliday.of(proposal)
    sides = tuple(call.match.saved.sides_of(proposal.by.user))
    _go_away(call, Holiday(proposal.by, terms.begins, terms.ends, sides, agreed=True), terms.zone)


def _offer_holidays(call: Call, zone: str) -> None:
    match = call.match
    now = call.services.clock()
    known = match.details.pace.holidays
    ways = dict(_LENGTHS)
    if _booked(match, call.request.user, now):
        ways["I am back"] = "off"
    used = max(holidays.taken(match.saved, side, known, (now, now + ALLOWANCE)) for side in call.sides())
    days = int(max(0, ALLOWANCE - used) // DAY)
    left = f"Your side can take {days} more {'day' if days == 1 else 'days'} without asking."
    away = ([away_words(each, now, zone)] for each in known if each.ends > now)
    how: list[Span] = ["How long will you be away? You can give dates too: ", Code("holiday 24 Dec to 2 Jan")]
    buttons = (Action.HOLIDAY.button(label, length, game=match.code) for label, length in ways.items())
    call.say(*paragraphs(*away, [left], how), buttons=buttons)


def _go_away(call: Call, new: Holiday, zone: str) -> None:
    match = call.match
    now = call.services.clock()
    _set_holidays(match, _with(match, new, now))
    match.post(away_words(new, now, zone), " No deadline runs meanwhile." if match.details.pace.allowance else "")
    if new.who.user == call.request.user:
        call.say(f"You get no reminders of game {match.code} while you are away. ", Code("holiday off"), " ends it.")


def _come_back(call: Call) -> None:
    match = call.match
    request = call.request
    now = call.services.clock()
    if not (booked := _booked(match, request.user, now)):
        raise Refused("illegal", "You have no holiday in this game.")
    begun = [each for each in booked if each.begins <= now]
    _set_holidays(match, _without(match, begun or booked, now, now))
    match.post(f"{request.name} {'is no longer on holiday' if begun else 'is not going away after all'}.")
    call.say("Your holiday is over." if begun else "You have no holiday booked now.")


def _booked(match: Match, user: User, now: float) -> list[Holiday]:
    return [each for each in match.details.pace.holidays if each.who.user == user and each.ends > now]


def _with(match: Match, new: Holiday, now: float) -> list[Holiday]:
    """Return the game's holidays, with the new one in place of that player's others for the same days."""
    clashing = [each for each in _booked(match, new.who.user, now) if each.begins < new.ends and new.begins < each.ends]
    return [*_without(match, clashing, new.begins, now), new]


def _without(match: Match, dropped: list[Holiday], cut: float, now: float) -> list[Holiday]:
    """Return the holidays without those dropped. Of one that has begun, what comes before the cut still counts."""
    begun = [replace(each, ends=cut) for each in dropped if each.begins <= now]
    return [*(each for each in match.details.pace.holidays if each not in dropped), *begun]


def _set_holidays(match: Match, new: list[Holiday]) -> None:
    match.details.pace.holidays = new
    for wait in match.details.pace.waits.values():
        wait.warned = []
    match.changed = True


def _read(words: str, now: float, zone: str) -> tuple[float, float]:
    """Dates are in the player's own zone, and the last day is part of the holiday."""
    local = times.zone_named(zone)

    def dawn(day: date) -> float:
        return datetime.combine(day, time(), local).timestamp()

    today = datetime.fromtimestamp(now, local).date()
    if length := times.read_duration(words.removeprefix("for ")):
        begins = now
        ends = now + length
    elif days := _days(words, today - timedelta(seconds=LONGEST_HOLIDAY), today) or _days(words, today, today):
        begins = max(now, dawn(max(days[0], today)))
        ends = dawn(days[1] + timedelta(1))
    else:
        examples = (
            Code("holiday 10 days"),
            ", ",
            Code("holiday until Monday"),
            " or ",
            Code("holiday 24 Dec to 2 Jan"),
        )
        raise Refused("malformed", "Give a length, or dates that have not passed: ", *examples, ".")
    if ends - begins > LONGEST_HOLIDAY or begins - now > FARTHEST_HOLIDAY:
        raise Refused("limit", f"A holiday lasts at most {duration_words(LONGEST_HOLIDAY)}, and begins within a year.")
    return begins, ends


def _days(words: str, earliest: date, today: date) -> tuple[date, date] | None:
    """Return the first day and the last. A first day that is named by its month is the next from `earliest`."""
    if (short := _ONE_MONTH.fullmatch(words)) and (month := (short[1] or short[4] or "").strip()):
        words = f"{short[2]} {month} to {short[3]} {month}"
    if not (dates := _DATES.fullmatch(_TIGHT_DASH.sub(" - ", words))):
        return None
    start = dates[1] or "today"
    first = times.read_date(start, earliest if re.search("[0-9]", start) else today)
    last = first and times.read_date(dates[2] or dates[3], first)
    return (first, last) if first and last and first <= last and today <= last < date.max else None


def away_words(holiday: Holiday, now: float, zone: str) -> str:
    return f"{holiday.who.name} is on holiday{_span(holiday, now, zone)}."


def _span(holiday: Holiday, now: float, zone: str) -> str:
    start = f" from {moment_words(holiday.begins, zone)}" if holiday.begins > now else ""
    # A date that has just passed is read as next year's, which its player has to be able to see.
    far = f", in {duration_words((holiday.begins - now) // DAY * DAY)}" if holiday.begins - now > 60 * DAY else ""
    return f"{start} until {moment_words(holiday.ends, zone)}{far}"


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return (way for way in (*_LENGTHS.items(), ("I am back", "off")) if not words)


COMMANDS = (
    Command(
        "holiday",
        "holiday [10 days|until DATE|off]",
        "Pause this game's deadlines, and your reminders of it",
        holiday,
        details="A side has 45 days in any year, and the others have to agree to more. The channel is told."
        " 'holiday 24 Dec to 2 Jan' books one ahead.",
        synonyms=("holidays", "vacation", "away"),
        suggest=_suggest,
        rank=290,
    ),
)
