"""What the tutorial adds to a prompt: a lesson, if one is due, and a good order as the first button."""

from bot.commands.controls import Controls, Panel
from bot.commands.match import Match
from bot.messages import MOST_BUTTONS, Bold, Button, Code, Message, Span
from bot.text import asked
from bot.text.lessons import LESSONS, Lesson, lessons_for
from bot.text.phrases import stopped
from bot.text.reasons import reason
from engine.core.orders import Order
from engine.core.view import View
from engine.notation import write
from engine.series.decisions import Movement


def tutored(match: Match, controls: Controls, panel: Panel, asking: Message, order: Order) -> Message:
    view, given = controls.view, match.details.lessons
    assert given is not None
    words: list[Span] = [*asking.text, "\n"]
    if isinstance(view.decision, Movement):
        # The usual prompt lists every way to travel, and the lessons bring those in one by one.
        words = [asking.text[0], f"\nTurn {view.turn}: {stopped(asked(view, view.decision))}\n"]
    # A menu would be shown ahead of the first button.
    more = [controls.button("Choose for myself…", f"draft {write(panel.draft)}")] if panel.menu and panel.draft else []
    if lesson := _lesson(view, order, given):
        match.changed |= lesson.title not in given
        given[lesson.title] = view.serial
        words += ["\n", Bold(f"Lesson {list(given).index(lesson.title) + 1}: {lesson.title}"), f"\n{lesson.text}\n"]
        more.append(Button("More on this rule", f"game {match.code} rule {lesson.rule}"))
    words += ["The first button gives ", Code(write(order)), f", because {reason(view, order)}."]
    first = controls.give(order)
    others = [button for button in asking.buttons if button.command != first.command]
    return Message(tuple(words), (first, *more, *others)[:MOST_BUTTONS])


def _lesson(view: View, order: Order, given: dict[str, int]) -> Lesson | None:
    """A prompt that is shown again has the same one."""
    again = (lesson for lesson in LESSONS if given.get(lesson.title) == view.serial)
    return next(again, None) or next((each for each in lessons_for(view, order) if each.title not in given), None)
