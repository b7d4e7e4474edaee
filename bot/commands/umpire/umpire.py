"""The words after `umpire`."""

import re
from collections.abc import Awaitable, Callable, Iterator

from bot.commands.umpire import corrections, neutral, rollback
from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Button, Code, Span, paragraphs
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from engine.advanced.air.forces import planes
from engine.umpire import examples, step_titles

_BACK = re.compile(r"\s*(?:(?:roll|go)[\s-]*back|rewind|undo)\b(.*)", re.IGNORECASE | re.DOTALL)
_PEOPLE: dict[str, Callable[[Call, str], Awaitable[None] | None]] = {
    **dict.fromkeys(("name", "appoint", "neutral"), neutral.name),
    **dict.fromkeys(("volunteer", "me"), neutral.volunteer),
    **dict.fromkeys(("dismiss", "resign"), neutral.dismiss),
}
_FORMS = {
    "rollback turn 2 basic": "go back to the start of that phase; alone, it lists them",
    "name @carol": "a neutral umpire, whose corrections take effect at once",
    "volunteer": "offer to be that umpire",
    "dismiss": "do without them again",
}


def umpire(call: Call, text: str) -> Awaitable[None] | None:
    word, rest = first_word(text)
    if word in ("", "help"):
        _explain(call)
    elif back := _BACK.fullmatch(text):
        return rollback.request(call, back[1])
    elif word in _PEOPLE:
        return _PEOPLE[word](call, rest)
    elif word.startswith(("@", "<@")):
        return neutral.name(call, text)
    elif word in ("agree", "accept", "refuse", "reject"):
        return call.services.commands.game[word].run(call, rest)
    else:
        return corrections.request(call, text)
    return None


def _forms(call: Call) -> dict[str, str]:
    match = call.found if isinstance(call.found, Match) else None
    return (examples(match.scenario.advanced, match.details.options) if match else examples(False)) | _FORMS


def _explain(call: Call) -> None:
    forms: list[list[Span]] = [[Code(f"umpire {example}"), f": {meaning}"] for example, meaning in _forms(call).items()]
    head = "A correction takes effect when the other sides agree, or at once from a neutral umpire. All are public."
    foot: list[Span] = ["Join corrections to the position with ", Code("then"), "."]
    standing: list[list[Span]] = []
    buttons: list[Button] = []
    if isinstance(match := call.found, Match) and match.saved.active:
        named = neutral.neutral_umpire(match)
        user = call.request.user
        standing.append([f"The neutral umpire is {named.name}." if named else "This game has no neutral umpire."])
        for proposal in consent.visible_to(match, user):
            standing.append([Bold(f"{proposal.number}: "), *consent.describe(match, proposal)])
            buttons += consent.buttons_for(match, proposal, user)
        if match.saved.state:
            buttons.append(Action.UMPIRE.button("Roll back", "rollback", game=match.code))
    call.say(*paragraphs([head], *forms, foot, *standing), buttons=buttons[-MOST_BUTTONS:])


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        verbs = {example.split()[0]: meaning for example, meaning in reversed(_forms(call).items())}
        verbs |= {"set": "a track, the weather, the initiative or the air"}
        yield from ((f"{verb}: {meaning}", verb) for verb, meaning in sorted(verbs.items()))
        return
    view = call.started.game.view()
    if words == ["skip"]:
        yield from ((title, title) for title in step_titles(view.rules))
    elif words == ["set"]:
        yield from ((track.name, id) for id, track in view.components.tracks.items())
        yield from ((word.title(), word) for word in ("weather", "season", "initiative", "air"))
    elif words == ["add"]:
        absent = (
            each for id, each in view.components.counters.items() if not (id in view.units and view.units[id].in_play)
        )
        yield from ((counter.name, counter.id) for counter in absent)
        flying = {id for id, plane in planes(view).items() if plane.steps}
        yield from ((id, id) for id in view.components.aircraft if view.scenario.advanced and id not in flying)
    elif words in (["move"], ["flip"], ["ready"], ["remove"]):
        yield from ((unit.name, unit.id) for unit in view.units.values() if unit.in_play)
        yield from ((id, id) for id, plane in planes(view).items() if plane.steps)


COMMANDS = (
    Command(
        "umpire",
        "umpire [CORRECTION]",
        "Correct the game, allow a refused order, skip a step or roll back",
        umpire,
        details="It takes effect when the other sides agree, or at once from a neutral umpire whom they have named."
        " Alone, it lists every form. Try: umpire move 173 to 2310; umpire flip 173; umpire set vp allied 5;"
        " umpire allow ORDER; umpire skip; umpire roll; umpire rollback; umpire name @carol.",
        synonyms=("ump", "referee"),
        suggest=_suggest,
        rank=460,
    ),
)
