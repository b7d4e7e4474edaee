"""Holidays stop a game's clocks. Each side has an allowance of them, past which the other sides have to agree."""

from collections.abc import Iterable
from dataclasses import replace

from bot.messages import User
from bot.storage.arrangements import Holiday, Pace
from bot.storage.games import SavedGame
from bot.text.times import DAY

Period = tuple[float, float]

YEAR = 365 * DAY
# What one side may take in any year without asking.
ALLOWANCE = 45 * DAY


def periods(pace: Pace, user: User | None = None) -> list[Period]:
    return sorted((each.begins, each.ends) for each in pace.holidays if user in (None, each.who.user))


def expiry(start: float, allowance: float, pauses: Iterable[Period]) -> float:
    """Return when that much time will have run, with the clock stopped during the pauses, which may overlap."""
    due = start + allowance
    counted = start
    for began, ended in sorted(pauses):
        if began < due and ended > counted:
            due = due + ended - max(began, counted)
            counted = ended
    return due


def taken(game: SavedGame, side: str, holidays: Iterable[Holiday], around: Period) -> float:
    """Return the most of the side's allowance that the holidays use in any year that touches that period."""
    own = (each for each in holidays if side in (each.sides or game.sides_of(each.who.user)) and not each.agreed)
    away = sorted((each.begins, each.ends) for each in own)
    starts = (began for began, _ in away if around[0] - YEAR < began < around[1])
    return max((_length(away, start, start + YEAR) for start in starts), default=0.0)


def tidy(game: SavedGame, now: float) -> None:
    """End the holidays of those who have left, and drop those that no clock or allowance counts any more."""
    pace = game.details.pace
    clocks = (*pace.waits.values(), *(wait for wait, _ in pace.suspended.values()))
    oldest = min([now - YEAR, *(wait.since for wait in clocks)])
    ended = (
        each if _is_still_playing(game, each) else replace(each, ends=min(each.ends, now)) for each in pace.holidays
    )
    pace.holidays = [each for each in ended if each.ends > max(oldest, each.begins)]


def _is_still_playing(game: SavedGame, holiday: Holiday) -> bool:
    held = set(game.sides_of(holiday.who.user))
    return bool(held) and held.issuperset(holiday.sides)


def _length(away: list[Period], start: float, end: float) -> float:
    """Days on which several teammates are away count once."""
    total = 0.0
    for began, ended in away:
        if (overlap := min(ended, end) - max(began, start)) > 0:
            total += overlap
            start = ended
    return total
