"""`option`: the pages of optional rules, and changing them before a game starts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.commands import option_sets
from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, MOST_MENU_CHOICES, Bold, Button, Code, Menu, Message, Parameter, Span, paragraphs
from bot.notify.lobby import available, offered, options_in_force
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import LOBBY_PROPOSALS, Proposal
from bot.storage.letters import Letter
from bot.text import side_title
from bot.text.options import MOST_DESCRIBED, described, option_of, price, summary, ties, total
from engine.components.scenario import Scenario
from engine.core.state import read_option
from engine.notation import clean, quoted
from engine.options import GROUPS, OPTIONS, UPDATES, Option, lacking, resolve, spelled

_ADD = ("add", "on")
_DROP = ("drop", "off", "remove")
_KEEPING = {"save": option_sets.save, "forget": option_sets.forget, "sets": option_sets.show}
_ALL = "all"
_MOST_PROPOSED = 40


async def option(call: Call, text: str) -> None:
    verb, rest = first_word(text)
    words = clean(rest if verb in (*_ADD, *_DROP, "list", "show") else text).split()
    if verb in _KEEPING:
        await _KEEPING[verb](call, rest)
    elif verb in ("", "list", "show") or (verb in GROUPS and verb != UPDATES):
        await _show(call, words)
    elif not words:
        raise Refused("malformed", "Which option? ", Code("option"), " lists them.")
    else:
        await _change(call, spelled(words), dropping=verb in _DROP)


async def _show(call: Call, words: list[str]) -> None:
    scenario = call.match.scenario
    ids = spelled(words)
    if not ids:
        _show_groups(call, await option_sets.sets_of(call))
    elif ids[0] in GROUPS:
        _show_group(call, ids[0])
    else:
        resolve(scenario, ids[:1])
        _show_option(call, option_of(ids[0]))


async def _change(call: Call, typed: list[str], dropping: bool) -> None:
    """Whoever names a whole set proposes it to the other sides. One option of theirs is simply not one's to choose."""
    sides = call.player_sides()
    match = call.in_lobby()
    before = match.details.options
    saved = await option_sets.sets_of(call)
    words, unfit = option_sets.unpacked(match.scenario, saved, typed)
    wholesale = any(word in (*saved, _ALL) for word in typed)
    if dropping:
        changes = _in_force(match, words, wholesale)
        after = _without(match.scenario, before, changes)
    else:
        after = resolve(match.scenario, [*before, *words])
        changes = [option_of(word).id for word in after if word not in before]
    if not changes:
        raise Refused("illegal", *(unfit or ["None of that is in force." if dropping else "That is in force already."]))
    for id in changes:
        if call.found_campaign and not dropping and not OPTIONS[id].in_campaigns:
            raise Refused("illegal", f"{OPTIONS[id].name} ({id}) can't be played in a campaign.")
        if not wholesale and not set(sides) & set(choosers := _choosers(match, id)):
            raise Refused("forbidden", f"{OPTIONS[id].name} ({id}) is for {side_title(choosers[0])} to choose.")
    needs = (need for need in every_side(call) if any(need.side in _choosers(match, id) for id in changes))
    if await propose(call, _Options(after), "proposes a change of options", needs, patient=True, most=_MOST_PROPOSED):
        match.post(*paragraphs(["The change would be:"], *_differences(match, after), unfit))
    elif unfit:
        match.post(*unfit)
    in_force = options_in_force(match) or ["No option is in force."]
    call.say(*in_force, buttons=_onward(match, changes))


@dataclass(frozen=True)
class _Options(Terms):
    kind = "options"
    options: tuple[str, ...]


@enacts(_Options)
def _changed(call: Call, proposal: Proposal) -> None:
    match = call.match
    after = _Options.of(proposal).options
    match.post(*paragraphs([f"{proposal.by.name} changed the options:"], *_differences(match, after)))
    match.details.options = after
    # Whatever else was proposed was for another game than this now is.
    match.withdraw_proposals(*LOBBY_PROPOSALS)


def _differences(match: Match, after: tuple[str, ...]) -> list[list[Span]]:
    before = match.details.options
    dropped = summary(match.components, match.scenario, [word for word in before if word not in after], "Drop")
    added = summary(match.components, match.scenario, [word for word in after if word not in before], "Add")
    return [[line] for line in (*dropped, *added, total(match.components, match.scenario, after))]


def _onward(match: Match, changes: list[str]) -> list[Button]:
    group = OPTIONS[changes[-1]].group
    return [
        Action.OPTION_SHOW.button(GROUPS[group], group, game=match.code),
        Action.OPTION.button("All options", game=match.code),
    ]


def _choosers(match: Match, id: str) -> tuple[str, ...]:
    side = OPTIONS[id].chosen_by
    return (side,) if side in match.scenario.sides else match.scenario.sides


def _in_force(match: Match, words: list[str], wholesale: bool) -> list[str]:
    """Return the ids of the options in force that these words name."""
    chosen = [option_of(word) for word in match.details.options]
    ids = list[str]()
    for word in words:
        named = [each.id for each in chosen if read_option(word).id in (each.id, _ALL) or word == each.group == UPDATES]
        if not (named or wholesale):
            raise Refused("illegal", f"{quoted(word)} is not in force. ", Code("option"), " lists those that are.")
        ids += named
    return ids


def _without(scenario: Scenario, words: tuple[str, ...], ids: list[str]) -> tuple[str, ...]:
    """Whatever needs a dropped option goes with it, whoever chose that."""
    kept = {option_of(word).id: word for word in words if option_of(word).id not in ids}
    orphans = [id for id in kept if lacking(scenario, id, kept)]
    return _without(scenario, tuple(kept.values()), orphans) if orphans else tuple(kept.values())


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    match = call.match
    if not words:
        yield from (("Add an option", "add"), ("Drop an option", "drop"), ("Show a group or an option", "show"))
        yield from (("Save this game's options", "save"), ("List the saved sets", "sets"), ("Forget a set", "forget"))
    elif words[0] in _DROP:
        yield from ((option_of(word).name, option_of(word).id) for word in match.details.options)
    elif words[0] == "show":
        yield from ((title, group) for group, title in GROUPS.items() if available(match.scenario, group))
    elif words[0] not in _KEEPING:
        yield from ((label, word) for label, word in offered(match.scenario) if word not in match.details.options)


def _change_button(match: Match, label: str, dropping: bool, word: str) -> Button:
    if dropping:
        return Action.OPTION_DROP.button(f"Drop {label}", word, game=match.code)
    return Action.OPTION_ADD.button(f"Add {label}", word, game=match.code)


def _show_button(match: Match, label: str, word: str) -> Button:
    return Action.OPTION_SHOW.button(label, word, game=match.code)


def _chosen_word(match: Match, option: Option) -> str:
    return next((word for word in match.details.options if option_of(word) is option), "")


def _switch(match: Match, option: Option) -> Button:
    if option.values:
        return _show_button(match, f"{option.name}...", option.id)
    return _change_button(match, option.name, bool(_chosen_word(match, option)), option.id)


def _line(match: Match, option: Option) -> list[Span]:
    word = _chosen_word(match, option)
    text = f"{described(match.components, match.scenario, word or option.id)} {ties(option)}".strip()
    return [Bold("In force:"), f" {text}"] if word else [text]


def _page(call: Call, head: Iterable[Span], options: list[Option], buttons: list[Button]) -> None:
    """Show the options with a menu to each screenful. After the start there is nothing to press."""
    match = call.match
    for start in range(0, len(options), MOST_MENU_CHOICES):
        part = options[start : start + MOST_MENU_CHOICES]
        text = paragraphs([] if start else list(head), *(_line(match, option) for option in part))
        menu = Menu("Add or drop an option", tuple(_switch(match, option) for option in part))
        call.add(Letter(Message(text, tuple(buttons), menu=menu) if match.saved.stage == "lobby" else Message(text)))


def _show_groups(call: Call, sets: Iterable[str]) -> None:
    match = call.match
    options = available(match.scenario)
    chosen = options_in_force(match)
    if match.saved.stage != "lobby" or not options:
        call.say(*(chosen or ["This game has no options."]))
        return
    buttons = [Action.OPTION_ADD.button(f"Add the set '{name}'", name, game=match.code) for name in sets]
    if chosen:
        buttons.insert(0, Action.OPTION_SAVE.button("Save as usual", game=match.code))
    if len(options) <= MOST_DESCRIBED:
        head: list[Span] = [
            Bold("Options"),
            f" {total(match.components, match.scenario, match.details.options)}" if chosen else "",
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
    return f"{sum(bool(_chosen_word(match, option)) for option in options)} of {len(options)} chosen"


def _show_group(call: Call, group: str) -> None:
    match = call.match
    if not (options := available(match.scenario, group)):
        call.say(f"{match.scenario.name} has no option in that group.")
        return
    buttons = [Action.OPTION.button("All groups", game=match.code)]
    if group == UPDATES:
        chosen = all(_chosen_word(match, option) for option in options)
        buttons.append(_change_button(match, "all the updates", chosen, UPDATES))
    head: list[Span] = [
        Bold(GROUPS[group]),
        f", {_count(match, options)}. {total(match.components, match.scenario, match.details.options)}",
    ]
    _page(call, head, options, buttons)


def _show_option(call: Call, option: Option) -> None:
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
    if _chosen_word(match, option):
        buttons.append(Action.OPTION_DROP.button("Drop it", option.id, game=match.code))
    buttons.append(_show_button(match, GROUPS[option.group], option.group))
    rule = Action.RULE.button("The rule", option.rule)
    call.say(*_line(match, option), buttons=[*(buttons if match.saved.stage == "lobby" else ()), rule])


COMMANDS = (
    Command(
        "option",
        "option [add|drop OPTION...] [show GROUP] [save|forget NAME] [sets]",
        "List the optional rules, or change them before the start",
        option,
        (
            Parameter("change", "add, drop, show, save", required=False),
            Parameter("options", "Their ids", required=False),
        ),
        details="Most belong to one side, which pays for them. The rest need every side to agree. 'updates' is all the"
        " series updates. A saved set's name works wherever an id does.",
        synonyms=("options",),
        subcommands=(*_ADD, *_DROP, "list", "show", *_KEEPING),
        suggest=_suggest,
        rank=50,
    ),
)
