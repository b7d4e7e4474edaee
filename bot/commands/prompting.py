"""What a side is shown when it owes a decision, and how everyone else is told whose turn it is."""

import logging
from collections.abc import Collection

from bot import text
from bot.commands.controls import Controls, Panel
from bot.commands.match import Match
from bot.commands.tutoring import tutored
from bot.messages import Bold, Button, Code, Mention, Message, Span, User
from bot.text.phrases import stopped
from engine.core.choices import check, completion, next_choices
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.forecasts import unused
from engine.notation import write
from engine.players import hints
from engine.series.decisions import Movement

log = logging.getLogger(__name__)


def prompt(match: Match, side: str) -> Message:
    """A fault in wording a prompt must not cost the order that led to it, or the game would be stuck there."""
    heading = Bold(f"Game {match.code}, {text.side_title(side)}")
    try:
        controls = Controls(match, side)
        panel = controls.opening()
        words = (*text.prompt(controls.view), *(("\n", *so_far(panel)) if panel.draft and panel.draft.words else ()))
        # The other prompts list what there is to do, so only this one can hide what `done` would waste.
        if isinstance(controls.view.decision, Movement):
            words += tuple(f"\n{left}" for left in unused(controls.view))
        asking = Message((heading, "\n", *words), panel.buttons, panel.menu)
        if match.details.lessons is not None and side == controls.view.allied:
            return tutored(match, controls, panel, asking, suggestions(match, controls.view)[0])
        return asking
    except Exception:
        log.exception("Could not word the prompt for %s in game %s", side, match.code)
        return Message((heading, "\nIt is your turn."), (Button("Hint", f"game {match.code} as {side} hint"),))


def so_far(panel: Panel) -> list[Span]:
    if panel.draft is None:
        return []
    ask = f"Choose {panel.slot.description}." if panel.slot else "Nothing happens until you give it."
    return ["So far: ", Code(write(panel.draft)), f". {ask}", *([f"\n{panel.warning}"] if panel.warning else ())]


def suggestions(match: Match, view: View) -> list[Order]:
    """At least one legal order for the view's decision, best first."""
    assert view.side
    try:
        orders = [order for order in hints(view, match.hint_source(view.side)) if allowed(check, view, order)]
    except Exception:
        log.exception("Could not think of a hint for %s in game %s", view.side, match.code)
        orders = []
    return orders or [order for choice in next_choices(view) if (order := completion(view, choice.draft))]


def waiting_for(match: Match, sides: Collection[str] | None = None, ping: Collection[User] = ()) -> list[Span]:
    """A line for each open decision, or for each of these sides'. It holds nothing secret."""
    view = match.game.view()
    spans: list[Span] = []
    for decision in view.decisions:
        if sides is None or decision.side in sides:
            spans.append("\nWaiting for " if spans else "Waiting for ")
            seats = [seat for seat in match.saved.seats_of(decision.side) if not seat.vacant]
            for seat in seats:
                spans += [Mention(seat.user, seat.name, ping=seat.user in ping), " "]
            if not seats:
                spans.append("a substitute or the computer ")
            spans.append(f"({text.side_title(decision.side)}): {stopped(text.asked(view, decision))}")
    return spans
