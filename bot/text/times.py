"""Lengths of time, hours of the day, dates and time zones: as people type them, and as they are told them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from bot.refusals import Refused
from engine.notation import did_you_mean, quoted

MINUTE, HOUR, DAY = 60.0, 3600.0, 86400.0
OFF = ("off", "none", "never", "no", "stop", "cancel", "end")

_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * DAY),
    "fortnight": 14 * DAY,
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {**{word: n for n, word in enumerate(_NUMBERS, 1)}, "a": 1, "an": 1, "other": 2, "half a": 0.5}
_ADVERBS = {"hourly": "an hour", "daily": "a day", "weekly": "a week"}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_NUMBER = r"[0-9]{1,5}(?:\.[0-9]{1,3})?"
_PART = re.compile(rf"(?:({_NUMBER}) ?|({'|'.join(_COUNTS)}) )?({'|'.join(_UNITS)})(?![a-z]) ?(?:and )?")

_CLOCK = r"(noon|midnight|[0-9]{1,2}(?:[:.h]?[0-9]{2})?)h? ?([ap])?(?:\.?m\b\.?)?"
HOURS = re.compile(rf"(?:from |between )?\b{_CLOCK} ?(?:-|to|until|till|and| ) ?{_CLOCK}(?![0-9a-z])")

# People say EST all year round, so each stands for its region and follows its summer time.
_REGIONS = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst uk",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist india",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
    "UTC": "utc gmt z",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


def read_duration(text: str) -> float | None:
    """Read cleaned text such as `12h`, `2 days`, `1d 12h`, `daily` or `twice a day`."""
    for adverb, words in _ADVERBS.items():
        text = text.replace(adverb, words)
    if often := re.fullmatch(r"(?:(once|twice|thrice)|([1-9][0-9]?) ?(?:times|x)) (?:per )?(.+)", text):
        whole = _sum_of_parts(often[3])
        return whole and whole / (_TIMES[often[1]] if often[1] else int(often[2]))
    return _sum_of_parts(text)


def _sum_of_parts(text: str) -> float | None:
    total, at = 0.0, 0
    while part := _PART.match(text, at):
        total = total + (float(part[1]) if part[1] else _COUNTS.get(part[2], 1)) * _UNITS[part[3]]
        at = part.end()
    return total if at == len(text) and text else None


def duration_words(seconds: float) -> str:
    minutes = max(0, round(seconds / MINUTE))
    if minutes >= 24 * 60:
        days, hours = divmod(round(minutes / 60), 24)
        parts = {"day": days, "hour": hours}
    else:
        parts = {"hour": minutes // 60, "minute": minutes % 60}
    return " ".join(f"{count} {unit}{'s' if count > 1 else ''}" for unit, count in parts.items() if count) or "a moment"


def read_hours(found: re.Match[str]) -> tuple[int, int]:
    """Read a match of `HOURS` as minutes after midnight."""
    start, start_half, end, end_half = found.groups()
    until = _minutes(end, end_half)
    begins = _minutes(start, start_half)
    # `11-7` is a night: nobody means to be quiet for twenty hours.
    if not start_half and not start.startswith("0") and until < begins < 13 * 60 and start != "noon":
        begins = (begins + 12 * 60) % (24 * 60)
    if begins == until:
        raise Refused("malformed", "Quiet hours have to end at another time than they begin.")
    return begins, until


def _minutes(clock: str, half: str | None) -> int:
    digits = re.sub(r"\D", "", {"noon": "12", "midnight": "0"}.get(clock, clock))
    hour, minute = (int(digits), 0) if len(digits) < 3 else (int(digits[:-2]), int(digits[-2:]))
    if minute > 59 or hour > (12 if half else 24) or (hour == 24 and minute):
        raise Refused("malformed", f"{quoted(clock)} is not a time of day.")
    return ((hour % 12 + 12 * (half == "p")) if half else hour % 24) * 60 + minute


def hour_words(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def read_zone(text: str) -> str | None:
    """Read `europe/berlin`, `new york`, `est` or `utc+5:30` as a name that `zone_named` takes."""
    if (offset := _OFFSET.fullmatch(text)) and int(offset[2]) <= 14:
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    return _zones().get(re.sub(r"[ _]", "", text.removesuffix(" time")))


def zone_advice(text: str) -> str:
    cities = (name.rpartition("/")[2].replace("_", " ") for name in _zones().values())
    return did_you_mean(text.rpartition("/")[2], cities)


@cache
def _zones() -> dict[str, str]:
    # The signs of the Etc/GMT zones are the reverse of what anyone means by them.
    names = sorted((name for name in available_timezones() if not name.startswith("Etc/")), reverse=True)
    zones = {key.lower().replace("_", ""): name for name in names for key in (name.rpartition("/")[2], name)}
    return zones | {word: name for name, words in _REGIONS.items() for word in words.split()}


def zone_named(name: str) -> tzinfo:
    """A zone that the host's tables have lost counts as UTC, rather than stop a game."""
    if offset := _OFFSET.fullmatch(name.lower()):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(shift if offset[1] == "+" else -shift)
    with suppress(ZoneInfoNotFoundError):
        return ZoneInfo(name)
    return UTC


def moment_words(moment: float, zone: str = "UTC") -> str:
    local = datetime.fromtimestamp(moment, zone_named(zone))
    return f"{local:%a} {local.day} {local:%b %H:%M} {local.tzname()}"


def read_date(text: str, today: date) -> date | None:
    """Read `2027-01-03`, `3 jan`, `january 3rd`, `monday` or `tomorrow` as the next such day.

    `3/1` is not read, since it could be either of two days.
    """
    words = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b|\b(the|of|next)\b", "", text).split()
    if words in (["today"], ["now"], ["tomorrow"]):
        return today + timedelta(words == ["tomorrow"])
    if len(words) == 1 and (weekday := _place_in(_WEEKDAYS, words[0])):
        return today + timedelta((weekday - today.isoweekday() - 1) % 7 + 1)
    with suppress(ValueError):
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return date.fromisoformat(text)
        months = [month for word in words if (month := _place_in(_MONTHS, word))]
        numbers = sorted(int(word) for word in words if re.fullmatch(r"[0-9]{1,4}", word))
        if len(months) == 1 and len(numbers) in (1, 2) and len(words) == 1 + len(numbers):
            passed = (months[0], numbers[0]) < (today.month, today.day)
            return date(numbers[1] if numbers[1:] else today.year + passed, months[0], numbers[0])
    return None


def _place_in(names: str, word: str) -> int:
    """Return the position, from 1, of the name that a word begins, or 0 if it begins none."""
    return next((place for place, name in enumerate(names.split(), 1) if len(word) > 2 and name.startswith(word)), 0)
