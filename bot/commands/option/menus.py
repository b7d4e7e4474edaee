"""The lobby's pages of options: the groups, one group, and one option."""

from collections.abc import Iterable

from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, MOST_MENU_CHOICES, Bold, Button, Code, Menu, Message, Span, paragraphs
from bot.notify.lobby import available, options_in_force
from bot.referee.call import Call
from bot.storage.letters import Letter
from bot.text.options import MOST_DESCRIBED, described, option_of, price, ties, total
from engine.options import GROUPS, UPDATES, Option


def _change_button(match: Match, label: str, dropping: bool, word: str) -> Button:
    if dropping:
        return Action.OPTION_DROP.button(f"Drop {label}", word, game=match.code)
    return Action.OPTION_ADD.button(f"Add {label}", word, game=match.code)


def _show_button(match: Match, label: str, word: str) -> Button:
    return Action.OPTION_SHOW.button(label, word, game=match.code)


def _in_force(match: Match, option: Option) -> str:
    return next((word for word in match.details.options if option_of(word) is option), "")


def _switch(match: Match, option: Option) -> Button:
    if option.values:
        return _show_button(match, f"{option.name}...", option.id)
    return _change_button(match, option.name, bool(_in_force(match, option)), option.id)


def _line(match: Match, option: Option) -> list[Span]:
    word = _in_force(match, option)
    text = f"{described(match.components, match.scenario, word or option.id)} {ties(option)}".strip()
    return [Bold("In force:"), f" {text}"] if word else [text]


def _page(call: Call, head: Iterable[Span], options: list[Option], buttons: list[Button]) -> None:
    """A menu to each screenful, of which a group has one. After the start there is nothing to press."""
    match = call.match
    for start in range(0, len(options), MOST_MENU_CHOICES):
        part = options[start : start + MOST_MENU_CHOICES]
        text = paragraphs([] if start else list(head), *(_line(match, option) for option in part))
        menu = Menu("Add or drop an option", tuple(_switch(match, option) for option in part))
        call.add(Letter(Message(text, tuple(buttons), menu=menu) if match.saved.stage == "lobby" else Message(text)))


def show_groups(call: Call, sets: Iterable[str]) -> None:
    match = call.match
    options, chosen = available(match.scenario), options_in_force(match)
    if match.saved.stage != "lobby" or not options:
        call.say(*(chosen or ["This game has no options."]))
        return
    buttons = [Action.OPTION_ADD.button(f"Add the set '{name}'", name, game=match.code) for name in sets]
    if chosen:
        buttons.insert(0, Action.OPTION_SAVE.button("Save as usual", game=match.code))
    if len(options) <= MOST_DESCRIBED:
        head: list[Span] = [
            Bold("Options"),
            f" {total(match.components, match.scenario, match.details.options)}" * bool(chosen),
        ]
        _page(call, head, options, buttons[:MOST_BUTTONS])
        return
    groups = {group: members for group in GROUPS if (members := available(match.scenario, group))}
    lines: list[list[Span]] = [
        [Code(f"option show {group}"), f": {GROUPS[group]}, {_count(match, members)}"]
        for group, members in groups.items()
    ]
    pages = [_show_button(match, GROUPS[group], group) for group in groups]
    text = paragraphs([Bold("In force")], chosen or ["None."], [Bold("Groups")], *lines)
    call.say(*text, buttons=[*pages, *buttons][:MOST_BUTTONS])


def _count(match: Match, options: list[Option]) -> str:
    return f"{sum(bool(_in_force(match, option)) for option in options)} of {len(options)} chosen"


def show_group(call: Call, group: str) -> None:
    match = call.match
    if not (options := available(match.scenario, group)):
        call.say(f"{match.scenario.name} has no option in that group.")
        return
    buttons = [Action.OPTION.button("All groups", game=match.code)]
    if group == UPDATES:
        chosen = all(_in_force(match, option) for option in options)
        buttons.append(_change_button(match, "all the updates", chosen, UPDATES))
    head: list[Span] = [
        Bold(GROUPS[group]),
        f", {_count(match, options)}. {total(match.components, match.scenario, match.details.options)}",
    ]
    _page(call, head, options, buttons)


def show_option(call: Call, option: Option) -> None:
    match = call.match
    words = [f"{option.id}={value}" for value in option.values] or [option.id]
    buttons = [
        Action.OPTION_ADD.button(
            f"Add {word.partition('=')[2] or 'it'}: {price(match.components, match.scenario, word)}",
            word,
            game=match.code,
        )
        for word in words
        if word not in match.details.options
    ]
    buttons += [Action.OPTION_DROP.button("Drop it", option.id, game=match.code)] * bool(_in_force(match, option))
    buttons.append(_show_button(match, GROUPS[option.group], option.group))
    rule = Action.RULE.button("The rule", option.rule)
    call.say(*_line(match, option), buttons=[*(buttons if match.saved.stage == "lobby" else ()), rule])
