"""What a side is shown when it owes a decision, and how everyone else is told whose turn it is."""

import logging
from collections.abc import Collection

from bot import text
from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Code, Mention, Message, Span, User
from bot.notify.controls import Controls, Panel
from bot.text.lessons import LESSONS, Lesson, lessons_for
from bot.text.phrases import stopped
from bot.text.reasons import reason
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
            return _tutored(match, controls, panel, asking, suggestions(match, controls.view)[0])
        return asking
    except Exception:
        log.exception("Could not word the prompt for %s in game %s", side, match.code)
        return Message((heading, "\nIt is your turn."), (Action.HINT.button("Hint", game=match.code, side=side),))


def so_far(panel: Panel) -> list[Span]:
    if panel.draft is None:
        return []
    ask = f"Choose {panel.slot.description}." if panel.slot else "Nothing happens until you give it."
    return ["So far: ", Code(write(panel.draft)), f". {ask}", *([f"\n{panel.warning}"] if panel.warning else ())]


def suggestions(match: Match, view: View) -> list[Order]:
    """Return at least one legal order for the view's decision, best first."""
    assert view.side
    try:
        orders = [order for order in hints(view, match.hint_source(view.side)) if allowed(check, view, order)]
    except Exception:
        log.exception("Could not think of a hint for %s in game %s", view.side, match.code)
        orders = []
    return orders or [order for choice in next_choices(view) if (order := completion(view, choice.draft))]


def waiting_for(match: Match, sides: Collection[str] | None = None, ping: Collection[User] = ()) -> list[Span]:
    """Return a line for each open decision, or for each of these sides'. It holds nothing secret."""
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


def _tutored(match: Match, controls: Controls, panel: Panel, asking: Message, order: Order) -> Message:
    view, given = controls.view, match.details.lessons
    assert given is not None
    words: list[Span] = [*asking.text, "\n"]
    if isinstance(view.decision, Movement):
        # The usual prompt lists every way to travel, and the lessons bring those in one by one.
        words = [asking.text[0], f"\nTurn {view.turn}: {stopped(text.asked(view, view.decision))}\n"]
    # A menu would be shown ahead of the first button.
    more = (
        [controls.button("Choose for myself…", Action.DRAFT, write(panel.draft))] if panel.menu and panel.draft else []
    )
    if lesson := _lesson(view, order, given):
        match.changed |= lesson.title not in given
        given[lesson.title] = view.serial
        words += ["\n", Bold(f"Lesson {list(given).index(lesson.title) + 1}: {lesson.title}"), f"\n{lesson.text}\n"]
        more.append(Action.RULE.button("More on this rule", lesson.rule, game=match.code))
    words += ["The first button gives ", Code(write(order)), f", because {reason(view, order)}."]
    first = controls.give(order)
    others = [button for button in asking.buttons if button.command != first.command]
    return Message(tuple(words), (first, *more, *others)[:MOST_BUTTONS])


def _lesson(view: View, order: Order, given: dict[str, int]) -> Lesson | None:
    """A prompt that is shown again has the same one."""
    again = (lesson for lesson in LESSONS if given.get(lesson.title) == view.serial)
    return next(again, None) or next((each for each in lessons_for(view, order) if each.title not in given), None)
