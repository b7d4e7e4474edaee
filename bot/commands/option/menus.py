"""The lobby's pages of options: the groups, one group, and one option."""

from collections.abc import Iterable

from bot.games.match import Match
from bot.messages import MOST_BUTTONS, MOST_MENU_CHOICES, Bold, Button, Code, Menu, Message, Span, paragraphs
from bot.notify.lobby import available, options_in_force
from bot.referee.call import Call
from bot.storage.letters import Letter
from bot.text.options import MOST_DESCRIBED, described, option_of, price, ties, total
from engine.options import GROUPS, UPDATES, Option


def _button(match: Match, label: str, words: str = "") -> Button:
    return Button(label, f"game {match.code} option {words}".strip())


def _in_force(match: Match, option: Option) -> str:
    return next((word for word in match.details.options if option_of(word) is option), "")


def _switch(match: Match, option: Option) -> Button:
    if option.values:
        return _button(match, f"{option.name}...", f"show {option.id}")
    verb = "drop" if _in_force(match, option) else "add"
    return _button(match, f"{verb.capitalize()} {option.name}", f"{verb} {option.id}")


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
    buttons = [_button(match, f"Add the set '{name}'", f"add {name}") for name in sets]
    if chosen:
        buttons[:0] = [_button(match, "Save as usual", "save")]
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
    pages = [_button(match, GROUPS[group], f"show {group}") for group in groups]
    text = paragraphs([Bold("In force")], chosen or ["None."], [Bold("Groups")], *lines)
    call.say(*text, buttons=[*pages, *buttons][:MOST_BUTTONS])


def _count(match: Match, options: list[Option]) -> str:
    return f"{sum(bool(_in_force(match, option)) for option in options)} of {len(options)} chosen"


def show_group(call: Call, group: str) -> None:
    match = call.match
    if not (options := available(match.scenario, group)):
        call.say(f"{match.scenario.name} has no option in that group.")
        return
    buttons = [_button(match, "All groups")]
    if group == UPDATES:
        verb = "drop" if all(_in_force(match, option) for option in options) else "add"
        buttons.append(_button(match, f"{verb.capitalize()} all the updates", f"{verb} {UPDATES}"))
    head: list[Span] = [
        Bold(GROUPS[group]),
        f", {_count(match, options)}. {total(match.components, match.scenario, match.details.options)}",
    ]
    _page(call, head, options, buttons)


def show_option(call: Call, option: Option) -> None:
    match = call.match
    words = [f"{option.id}={value}" for value in option.values] or [option.id]
    buttons = [
        _button(
            match,
            f"Add {word.partition('=')[2] or 'it'}: {price(match.components, match.scenario, word)}",
            f"add {word}",
        )
        for word in words
        if word not in match.details.options
    ]
    buttons += [_button(match, "Drop it", f"drop {option.id}")] * bool(_in_force(match, option))
    buttons += [_button(match, GROUPS[option.group], f"show {option.group}")]
    rule = Button("The rule", f"rule {option.rule}")
    call.say(*_line(match, option), buttons=[*(buttons if match.saved.stage == "lobby" else ()), rule])
