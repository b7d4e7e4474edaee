"""Ending a segment on a side that is split by formation, so that one player's `done` wastes no teammate's units."""

from collections.abc import Iterator

from bot.games.formations import commander
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Code, User
from bot.notify.answer import Answer
from bot.notify.controls import Controls
from bot.storage.arrangements import Finished
from bot.storage.games import Seat
from engine.core.choices import next_choices
from engine.core.errors import listed
from engine.core.orders import Done, Draft
from engine.core.view import View
from engine.series.decisions import Combat, Movement


def ends_own_part(match: Match, answer: Answer, side: str) -> bool:
    """Return whether the caller's `done` leaves the segment open for a teammate. If so, note it and answer it."""
    user, seating = answer.request.user, match.details.seating
    if not seating.charges or not (segment := _segment(match, side)):
        return False
    commanders = dict.fromkeys(commander(match, side, id) for id in _able(match.game.view(side)))
    busy = [
        seat
        for seat in commanders
        if seat and seat.person and seat.user != user and not has_finished(match, side, seat.user)
    ]
    if not busy:
        return False
    controls = Controls(match, side)
    if not has_finished(match, side, user):
        kept = (each for each in seating.finished if (each.side, each.user) != (side, user))
        seating.finished = [*kept, Finished(side, user, segment)]
        match.changed = True
        for seat in busy:
            _tell(match, controls, seat, answer.request.name)
    answer.say(
        f"Your part is done. The segment stays open for {listed((seat.name for seat in busy), 'and')}, whose units can"
        " still act. ",
        Code("seat done"),
        " ends it for the whole side.",
        buttons=[controls.button("End it for everyone", Action.SEAT_DONE)],
    )
    answer.prompt_due = False
    return True


def has_finished(match: Match, side: str, user: User) -> bool:
    marks = [each.segment for each in match.details.seating.finished if (each.side, each.user) == (side, user)]
    return bool(marks) and _segment(match, side) in marks


def _tell(match: Match, controls: Controls, seat: Seat, name: str) -> None:
    orders = controls.button("Give orders", Action.ORDER)
    news = f"Game {match.code}: {name} has finished this segment. It ends when you give "
    match.write_to(seat.user, news, Code("done"), ".", buttons=[orders, controls.order_button("End segment", Done())])


def _segment(match: Match, side: str) -> str:
    """Return a name for the side's open segment that outlasts the battles within it, or nothing."""
    view = match.game.view(side)
    if isinstance(decision := view.decision, Movement | Combat):
        return f"{view.turn} {view.phase} {decision.tag} {decision.kind}"
    return ""


def _able(view: View) -> Iterator[str]:
    """Yield the units that some legal order could name first."""
    for verb in next_choices(view):
        yield from _first_units(view, verb.draft)


def _first_units(view: View, draft: Draft) -> Iterator[str]:
    slot = draft.missing()
    if slot is None or not any(each.kind == "unit" for each in draft.kind.grammar):
        return
    for choice in (choice for choice in next_choices(view, draft) if choice.slot == slot):
        yield from [str(choice.word)] if slot.kind == "unit" else _first_units(view, choice.draft)
