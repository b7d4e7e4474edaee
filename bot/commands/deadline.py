"""`deadline`: how long a side may take, which every side has to agree to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.commands.holiday import away_words
from bot.games.roster import require_active
from bot.lines import Action
from bot.messages import Code, Span, paragraphs
from bot.notify.reminders import MOST_MISSED, deadline_of
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.register import Command
from bot.refusals import Refused
from bot.storage import alarms
from bot.storage.arrangements import Proposal
from bot.text import side_title, times
from bot.text.times import DAY, HOUR, OFF, duration_words, moment_words
from engine.notation import clean

SHORTEST = HOUR
LONGEST = 30 * DAY
_DEADLINES = {"2 days": "2d", "4 days": "4d", "A week": "1w"}


async def deadline(call: Call, text: str) -> None:
    match = require_active(call.match)
    words = re.sub(r"^(of|after|in|every) ", "", clean(text))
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
    await propose(call, _Deadline(allowance), f"proposes {what}", every_side(call))


@dataclass(frozen=True)
class _Deadline(Terms):
    kind = "deadline"
    seconds: float


@enacts(_Deadline)
def _agreed(call: Call, proposal: Proposal) -> None:
    match, pace = call.match, call.match.details.pace
    pace.allowance = _Deadline.of(proposal).seconds
    pace.agreed = call.services.clock()
    pace.missed = 0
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
    match = call.match
    pace = match.details.pace
    now = call.services.clock()
    async with call.services.database.reading() as db:
        zone = (await alarms.reminders(db, call.request.user)).zone
        due = {side: time for side in pace.waits if (time := await deadline_of(db, match, side))}
    lines = [f"{side_title(side)} has until {moment_words(time, zone)}." for side, time in due.items()]
    if pace.missed >= MOST_MISSED:
        lines.append("It rests until somebody gives an order.")
    lines += (away_words(each, now, zone) for each in pace.holidays if each.ends > now)
    ways = {f"Propose {label.lower()}": words for label, words in _DEADLINES.items()}
    ways |= {"Propose none": "off"} if pace.allowance else {}
    buttons = (Action.DEADLINE.button(label, words, game=match.code) for label, words in ways.items() if call.sides())
    call.say(*paragraphs(_rule(pace.allowance), *([line] for line in lines)), buttons=buttons)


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
        rank=210,
    ),
)
