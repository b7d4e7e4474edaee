"""Catching up: what a side has missed since it last acted, told in the message that says it is its turn."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot import text
from bot.games.delegation import delegation
from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Button, Code, Span
from bot.notify.prompts import prompt
from bot.storage import Transaction, history
from bot.storage.entries import PUBLIC, Entry, standing
from bot.storage.letters import Letter, Scene
from engine.core.events import Delegated, Event, GameEnded
from engine.core.tagged import load
from engine.series.events import AirDefenseFired, Moved, ParadropRolled, SegmentBegan

# What follows `log` to ask for a stretch of the public record.
STRETCH = re.compile(r"events ([0-9]{1,9})-([0-9]{1,9})")

Narrator = Callable[[Sequence[Entry]], list[Span]]

# Several screens on a phone. The channel and the log have the rest.
LONGEST_STORY = 3000
# With its prompt, a story up to this long is one message on Discord. A longer one is told without its arithmetic.
_LONGEST_IN_FULL = 900
_MODIFIERS = re.compile(r"\n  (?:Modifier|Shift) [^\n]*")
_DIE = re.compile(r":?\n  Roll #[^\n]*? ->")
_MOST_AT_THE_END = 30


async def recall_unread(db: Transaction, match: Match) -> None:
    """Load what the sides that are about to be written to have missed."""
    sides = match.scenario.sides if match.saved.stage == "over" else match.asked
    if marks := [delegation(match, side).briefed.get(PUBLIC, 0) for side in sides]:
        match.unread = await history.entries(db, match.code, min(marks))


def unread(match: Match, side: str) -> list[Entry]:
    mark = delegation(match, side).briefed
    entries = standing([*match.unread, *match.entries])
    return [
        entry for entry in entries if match.saved.may_read(side, entry) and entry.number > mark.get(entry.audience, 0)
    ]


def cannot_wait(match: Match, side: str, teammate: bool) -> list[Entry]:
    """Return the side's own news, for a player who did not bring it about, that no briefing is about to tell.

    What a plan or doctrine did waits for their turn, unless a `teammate` has just read it or the game is over.
    """
    if side in match.asked and side in match.details.waiting:
        return []
    fresh = [entry for entry in standing(match.entries) if not entry.public and match.saved.may_read(side, entry)]
    if any(entry.tag == GameEnded.tag for entry in match.entries):
        return [entry for entry in unread(match, side) if not entry.public][-_MOST_AT_THE_END:]
    return [entry for entry in fresh if teammate or entry.tag != Delegated.tag]


def mark_read(match: Match, sides: Iterable[str]) -> None:
    for side in sides:
        delegation(match, side).briefed = dict(match.details.counts)
        match.changed = True


def briefing(match: Match, side: str, narrate: Narrator) -> Letter:
    """Tell what the side has missed, then prompt it, with a picture of where those things happened."""
    missed = unread(match, side)
    asking = prompt(match, side)
    told = narrate(missed)
    cut = False
    if shortened := _length(told) > _LONGEST_IN_FULL:
        told, cut = _digest(missed, narrate)
    if told:
        heading = "Since you last acted" if delegation(match, side).briefed else "So far"
        earlier: list[Span] = ["The end of it: ", Code("log"), " has the rest.\n"] if cut else []
        log = [Action.LOG.button("Log", game=match.code, side=side)] if shortened else []
        log += details_button(match.code, missed)
        text = (Bold(heading), "\n", *earlier, *told, "\n\n", *asking.text)
        asking = replace(asking, text=text, buttons=(*asking.buttons[: MOST_BUTTONS - len(log)], *log))
    return Letter(asking, match.scene(side, missed))


def reply_scene(match: Match, side: str) -> Scene | None:
    """Return a picture for whoever has just acted, if the other side's plan has moved something in the meantime."""
    happened = standing(match.entries)
    opposed = any(e.public and e.tag == Moved.tag and e.event["side"] != side for e in happened)
    began = any(e.tag == SegmentBegan.tag for e in happened)
    return match.scene(side, happened) if opposed and began else None


def _length(told: Iterable[Span]) -> int:
    return sum(len(span if isinstance(span, str) else getattr(span, "text", "")) for span in told)


def _is_detail(entry: Entry) -> bool:
    """Return whether a digest can leave it out. Any step that it cost has an entry of its own."""
    if entry.tag == AirDefenseFired.tag:
        return not entry.event["result"]["points"] or entry.event["flight"].endswith("support")
    return entry.tag == ParadropRolled.tag


def _without_arithmetic(span: Span) -> Span:
    return _DIE.sub(" ->", _MODIFIERS.sub("", span)) if isinstance(span, str) else span


def _digest(entries: Sequence[Entry], narrate: Narrator) -> tuple[list[Span], bool]:
    """The oldest public news is left out until it fits. A side's own news is told nowhere else, so it stays."""
    entries = [entry for entry in entries if not _is_detail(entry)]
    start = 0
    while True:
        kept = [*(entry for entry in entries[:start] if not entry.public), *entries[start:]]
        told = [_without_arithmetic(span) for span in narrate(kept)]
        if _length(told) <= LONGEST_STORY or start == len(entries):
            return told, start > 0
        # At least a fifth of what is left, and nearly all that it is too long by.
        start += max(1, int((len(entries) - start) * max(0.2, 1 - 1.2 * LONGEST_STORY / _length(told))))


def details_button(code: str, entries: Iterable[Entry]) -> tuple[Button, ...]:
    """Return one button if a summary of these entries leaves out a roll, and otherwise none."""
    public = [entry for entry in standing(list(entries)) if entry.public]
    if not any(text.has_detail(load(Event, entry.event)) for entry in public if "roll" in entry.event):
        return ()
    return (Action.LOG.button("Every roll", "events", f"{public[0].number}-{public[-1].number}", game=code),)
