"""A game's deadline, which every side has to agree to, and the holidays that pause it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from bot.commands.announcing import paragraphs
from bot.commands.call import Call, Command
from bot.commands.consent import enacts, every_side, propose
from bot.commands.match import Match
from bot.commands.pace import holidays, times
from bot.commands.pace.holidays import ALLOWANCE
from bot.commands.pace.schedule import MOST_MISSED, deadline_of
from bot.commands.pace.times import DAY, HOUR, OFF, duration_words, moment_words
from bot.commands.refusals import Refused
from bot.commands.seats.roster import require_active
from bot.messages import Button, Code, Span, User
from bot.storage import alarms
from bot.storage.arrangements import Holiday, Person, Proposal
from bot.text import side_title
from engine.notation import clean

__all__ = ["COMMANDS", "deadline", "holiday"]

SHORTEST, LONGEST = HOUR, 30 * DAY
LONGEST_HOLIDAY, FARTHEST_HOLIDAY = 45 * DAY, 366 * DAY
_DATES = re.compile(r"(?:(?:from )?(.+?) )?(?:until|till|to|through|-) (.+)|(.+)")
# `20-25 march` and `march 20-25`, and `24 dec-2 jan`.
_DAY = r"([0-9]{1,2})(?:st|nd|rd|th)?"
_ONE_MONTH = re.compile(rf"(?:from )?([a-z]{{3,9}} )?{_DAY}(?: ?- ?| to ){_DAY}( [a-z]+)?")
_TIGHT_DASH = re.compile(r"(?<=[a-z])-(?=[0-9])|(?<=[0-9])-(?=[a-z])")
_MOST_BOOKED, _MOST_A_YEAR = 5, 200
_DEADLINES = {"2 days": "2d", "4 days": "4d", "A week": "1w"}


async def deadline(call: Call, text: str) -> None:
    match, words = require_active(call.match), re.sub(r"^(of|after|in|every) ", "", clean(text))
    if not words:
        await _show(call)
        return
    call.player_sides()
    allowance = 0.0 if words in OFF else times.read_duration(words)
    if allowance is None or (words not in OFF and not SHORTEST <= allowance <= LONGEST):
        limits = f"{duration_words(SHORTEST)} to {duration_words(LONGEST)}"
        raise Refused("malformed", f"Give a time from {limits}, like ", Code("deadline 3 days"), ", or 'off'.")
    if allowance == match.details.pace.allowance:
        raise Refused("illegal", "That is in force already." if allowance else "This game has no deadline.")
    if not all(map(match.saved.seats_of, match.scenario.sides)):
        raise Refused("illegal", "Every side has to agree to a deadline, so propose it once every side is taken.")
    what = f"a deadline of {duration_words(allowance)}, after which doctrine plays" if allowance else "no deadline"
    propose(call, "deadline", f"proposes {what}", every_side(call), {"seconds": str(allowance)})


@enacts("deadline")
def _agreed(call: Call, proposal: Proposal) -> None:
    match, pace = call.match, call.match.details.pace
    pace.allowance, pace.agreed, pace.missed = float(proposal.terms["seconds"]), call.services.clock(), 0
    for wait in pace.waits.values():
        wait.warned = []
    match.changed = True
    match.post(*_rule(pace.allowance))
    call.say("The deadline is in force." if pace.allowance else "The deadline is lifted.")


def _rule(allowance: float) -> list[Span]:
    if not allowance:
        return ["This game has no deadline."]
    rule = f"A side has {duration_words(allowance)} each time that the game waits for it; then its doctrine plays. "
    return [rule, Code("holiday"), " stops the clock."]


async def _show(call: Call) -> None:
    match, pace, now = call.match, call.match.details.pace, call.services.clock()
    async with call.services.database.reading() as db:
        zone = (await alarms.reminders(db, call.request.user)).zone
        due = {side: time for side in pace.waits if (time := await deadline_of(db, match, side))}
    lines = [f"{side_title(side)} has until {moment_words(time, zone)}." for side, time in due.items()]
    lines += ["It rests until somebody gives an order."] * (pace.missed >= MOST_MISSED)
    lines += (_away(each, now, zone) for each in pace.holidays if each.ends > now)
    ways = {f"Propose {label.lower()}": f"deadline {words}" for label, words in _DEADLINES.items()}
    ways |= {"Propose none": "deadline off"} if pace.allowance else {}
    buttons = (Button(label, f"game {match.code} {command}") for label, command in ways.items() if call.sides())
    call.say(*paragraphs(_rule(pace.allowance), *([line] for line in lines)), buttons=buttons)


async def holiday(call: Call, text: str) -> None:
    call.player_sides()
    match, request, now = require_active(call.match), call.request, call.services.clock()
    words, sides = clean(text), match.saved.sides_of(request.user)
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
    terms = {"begins": str(new.begins), "ends": str(new.ends), "zone": zone}
    propose(call, "holiday", what, every_side(call), terms)


@enacts("holiday")
def _granted(call: Call, proposal: Proposal) -> None:
    terms, sides = proposal.terms, tuple(call.match.saved.sides_of(proposal.by.user))
    granted = Holiday(proposal.by, float(terms["begins"]), float(terms["ends"]), sides, agreed=True)
    _go_away(call, granted, terms["zone"])


def _offer_holidays(call: Call, zone: str) -> None:
    match, now = call.match, call.services.clock()
    known = match.details.pace.holidays
    ways = {"3 days": "3d", "A week": "1w", "Two weeks": "2w"}
    if _booked(match, call.request.user, now):
        ways["I am back"] = "off"
    used = max(holidays.taken(match.saved, side, known, (now, now + ALLOWANCE)) for side in call.sides())
    left = f"Your side can take {int(max(0, ALLOWANCE - used) // DAY)} more days without asking."
    away = ([_away(each, now, zone)] for each in known if each.ends > now)
    how: list[Span] = ["How long will you be away? You can give dates too: ", Code("holiday 24 Dec to 2 Jan")]
    buttons = (Button(label, f"game {match.code} holiday {length}") for label, length in ways.items())
    call.say(*paragraphs(*away, [left], how), buttons=buttons)


def _go_away(call: Call, new: Holiday, zone: str) -> None:
    match, now = call.match, call.services.clock()
    _set_holidays(match, _with(match, new, now))
    match.post(_away(new, now, zone), " No deadline runs meanwhile." if match.details.pace.allowance else "")
    if new.who.user == call.request.user:
        call.say(f"You get no reminders of game {match.code} while you are away. ", Code("holiday off"), " ends it.")


def _come_back(call: Call) -> None:
    match, request, now = call.match, call.request, call.services.clock()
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
    """What comes before the cut still counts, of a holiday that has begun."""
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
        begins, ends = now, now + length
    elif days := _days(words, today - timedelta(seconds=LONGEST_HOLIDAY), today) or _days(words, today, today):
        begins, ends = max(now, dawn(max(days[0], today))), dawn(days[1] + timedelta(1))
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
    """The first and the last. A first day that is named by its month is the next from `earliest`."""
    if (short := _ONE_MONTH.fullmatch(words)) and (month := (short[1] or short[4] or "").strip()):
        words = f"{short[2]} {month} to {short[3]} {month}"
    if not (dates := _DATES.fullmatch(_TIGHT_DASH.sub(" - ", words))):
        return None
    start = dates[1] or "today"
    first = times.read_date(start, earliest if re.search("[0-9]", start) else today)
    last = first and times.read_date(dates[2] or dates[3], first)
    return (first, last) if first and last and first <= last and today <= last < date.max else None


def _away(holiday: Holiday, now: float, zone: str) -> str:
    return f"{holiday.who.name} is on holiday{_span(holiday, now, zone)}."


def _span(holiday: Holiday, now: float, zone: str) -> str:
    start = f" from {moment_words(holiday.begins, zone)}" if holiday.begins > now else ""
    # A date that has just passed is read as next year's, which its player has to be able to see.
    far = f", in {duration_words((holiday.begins - now) // DAY * DAY)}" if holiday.begins - now > 60 * DAY else ""
    return f"{start} until {moment_words(holiday.ends, zone)}{far}"


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return (way for way in (*_DEADLINES.items(), ("None", "off")) if not words)


COMMANDS = (
    Command(
        "deadline",
        "deadline [3 days|off]",
        "Show the game's deadline, or propose one",
        deadline,
        details="Every side has to agree. When it passes, that side's doctrine plays until another side is needed."
        " Holidays and my own downtime do not count.",
        synonyms=("deadlines",),
        suggest=_suggest,
    ),
    Command(
        "holiday",
        "holiday [10 days|until DATE|off]",
        "Pause this game's deadlines, and your reminders of it",
        holiday,
        details="A side has 45 days in any year, and the others have to agree to more. The channel is told."
        " 'holiday 24 Dec to 2 Jan' books one ahead.",
        synonyms=("holidays", "vacation", "away"),
        suggest=_suggest,
    ),
)
