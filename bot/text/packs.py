"""A list of changes, at a length that suits chat."""

from collections.abc import Sequence
from threading import Lock

from cachetools import LRUCache, cached

import scenarios
from bot.messages import Code, File, Span
from scenarios import Bundle, packs

_MOST_LINES = 20
_LONGEST_LINE = 240


def name_of(bundle: Bundle) -> str:
    """Return what a button calls the bundle."""
    return scenarios.digest(bundle)[:10]


@cached(
    LRUCache(2**20, lambda changes: 100 + sum(map(len, changes))),
    key=lambda before, after: (scenarios.digest(before), scenarios.digest(after)),
    lock=Lock(),
)
def compared(before: Bundle, after: Bundle) -> list[str]:
    """List how two bundles differ, once for each pair."""
    return packs.changes(before, after)


def counted(changes: Sequence[str]) -> str:
    return f"{len(changes) or 'no'} change{'' if len(changes) == 1 else 's'}"


def abridged(changes: Sequence[str]) -> bool:
    return len(changes) > _MOST_LINES or any(len(line) > _LONGEST_LINE for line in changes)


def listing(changes: Sequence[str]) -> list[Span]:
    lines = [line[:_LONGEST_LINE] + ("…" if len(line) > _LONGEST_LINE else "") for line in changes[:_MOST_LINES]]
    more = [f"… and {len(changes) - len(lines)} more."] if len(changes) > len(lines) else []
    return ["\n".join((*lines, *more))]


def in_full(changes: Sequence[str]) -> tuple[File, ...]:
    """Return the changes as a file, if `listing` cuts them short."""
    file = File("changes.txt", "\n".join((*changes, "")).encode(), f"All {counted(changes)}, one to a line")
    return (file,) if abridged(changes) else ()


def pack_in_use(bundle: Bundle) -> list[Span]:
    """Say how the data differs from the release's own, if it does."""
    if bundle == scenarios.release() or not (changes := compared(scenarios.release(), bundle)):
        return []
    return [f"It uses a pack with {counted(changes)} to the standard data: ", Code("pack changes"), " has the list."]


def lost_corrections(lost: Sequence[str]) -> list[Span]:
    """Name the corrections that a change of rules has left no place for, if there are any."""
    return [f"The new rules have no place for the pack's corrections to {'; '.join(lost)}."] if lost else []
