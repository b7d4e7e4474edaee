"""`remind`: each player's own reminders, which hold for all of that player's games."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import replace

from bot.lines import Action
from bot.messages import Code, Span, paragraphs
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage import alarms
from bot.storage.alarms import Reminders
from bot.text import times
from bot.text.times import DAY, HOUR, OFF
from engine.notation import clean, quoted

SHORTEST = HOUR
LONGEST = 14 * DAY
_EXAMPLE = "remind every 12h quiet 22-7 Berlin"
_FILLERS = re.compile(r"(?<!\S)(me|please|every|each|after|in|my|is|time ?zone|zone|tz|interval)(?!\S)|[=]|:(?= |$)")
_QUIET = re.compile(r"\b(?:quiet(?: hours?)?|not|sleep|dnd)\b")
_NO_QUIET = re.compile(rf"\bquiet(?: hours?)? (?:{'|'.join(OFF)})\b|\bno quiet(?: hours?)?")
_SHORTCUTS = {"Every 12 hours": "12h", "Daily": "daily", "Every 3 days": "3d", "Never": "off"}


async def remind(call: Call, text: str) -> None:
    word, rest = first_word(text)
    if (other := call.services.commands.game.get(word)) and other.name in ("deadline", "holiday"):
        await call.run(other.run, rest)
        return
    user = call.request.user
    now = call.services.clock()
    database = call.services.database
    async with database.reading() as db:
        chosen = await alarms.reminders(db, user)
    if word:
        # The first look at the list of zones reads hundreds of files.
        chosen = replace(await asyncio.to_thread(_changed, chosen, clean(text)), changed=now)
        async with database.writing() as db:
            await alarms.set_reminders(db, user, chosen)
    buttons = [Action.REMIND.button(label, words) for label, words in _SHORTCUTS.items()]
    quiet = chosen.quiet_from != chosen.quiet_until
    buttons.append(
        Action.REMIND.button("No quiet hours" if quiet else "Quiet at night", "quiet", "off" if quiet else "22-8")
    )
    call.say(*_described(chosen, now, with_example=not word), buttons=buttons)


def _changed(chosen: Reminders, text: str) -> Reminders:
    """The interval, the quiet hours and the zone can come in any order."""
    text = " ".join(_FILLERS.sub(" ", text).split())
    if text in ("default", "reset"):
        return Reminders()
    text, none = _NO_QUIET.subn(" ", text)
    if none:
        chosen = replace(chosen, quiet_from=0, quiet_until=0)
    elif quiet := _QUIET.search(text):
        if not (hours := times.HOURS.match(after := text[quiet.end() :].lstrip())):
            raise Refused("malformed", "Give quiet hours like this: ", Code("remind quiet 10pm to 7:30am"))
        begins, until = times.read_hours(hours)
        chosen = replace(chosen, quiet_from=begins, quiet_until=until)
        text = f"{text[: quiet.start()]} {after[hours.end() :]}"
    words = [word for word in text.split() if word != "and"]
    while words:
        chosen, words = _first_setting(chosen, words)
    return chosen


def _first_setting(chosen: Reminders, words: list[str]) -> tuple[Reminders, list[str]]:
    for count in range(min(len(words), 6), 0, -1):
        phrase = " ".join(words[:count])
        rest = words[count:]
        if phrase in (*OFF, "0", "on"):
            return replace(chosen, every=(chosen.every or Reminders().every) if phrase == "on" else 0), rest
        if (every := times.read_duration(phrase + ("h" if phrase.isdecimal() else ""))) is not None:
            if not SHORTEST <= every <= LONGEST:
                limits = f"{times.duration_words(SHORTEST)} and {times.duration_words(LONGEST)}"
                raise Refused("malformed", f"Choose an interval between {limits}, or ", Code("remind off"), ".")
            return replace(chosen, every=every), rest
        if zone := times.read_zone(phrase):
            return replace(chosen, zone=zone), rest
    problem = (
        f"I can't read {quoted(' '.join(words))} as an interval or a time zone. {times.zone_advice(' '.join(words))}"
    )
    raise Refused("malformed", f"{problem.strip()} Nothing has changed. For example: ", Code(_EXAMPLE))


def _described(chosen: Reminders, now: float, with_example: bool) -> tuple[Span, ...]:
    every = re.sub(r"^1 (\w+)$", r"\1", times.duration_words(chosen.every))
    often = f"I remind you each time that a game has waited another {every} for you"
    hours = f"{times.hour_words(chosen.quiet_from)} to {times.hour_words(chosen.quiet_until)}"
    quiet = chosen.quiet_from != chosen.quiet_until
    unset: list[Span] = [" If that is wrong, name a city: ", Code("remind zone New York")]
    return paragraphs(
        [f"{often if chosen.every else 'I send you no reminders, except one before a deadline'}."],
        [f"Quiet hours: {hours if quiet else 'none'}."],
        [
            f"Time zone: {chosen.zone}, where it is {times.moment_words(now, chosen.zone)}.",
            *(unset if quiet and chosen.zone == "UTC" else ()),
        ],
        ["This holds for all your games. To change it: ", Code(_EXAMPLE)] if with_example else [],
    )


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if words[-1:] == ["quiet"]:
        yield from (("From 22:00 to 08:00", "22-8"), ("No quiet hours", "off"))
    elif not words:
        yield from (*_SHORTCUTS.items(), ("Hours with no reminders", "quiet"), ("Your time zone", "zone"))


COMMANDS = (
    Command(
        "remind",
        "remind [every 12h] [quiet 22-7] [ZONE]",
        "When I remind you that it is your turn",
        remind,
        details="It is daily until you change it, and holds for all your games. A zone is a city, an abbreviation or"
        " an offset: New York, CET, UTC+2. 'remind off' stops them. See also 'deadline' and 'holiday'.",
        synonyms=("reminder", "reminders", "timezone"),
        suggest=_suggest,
        rank=360,
    ),
)
