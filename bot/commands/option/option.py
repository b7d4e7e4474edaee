"""Choosing the optional rules before a game starts."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.commands.option import sets
from bot.commands.option.menus import show_group, show_groups, show_option
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Button, Code, Parameter, Span, paragraphs
from bot.notify.lobby import available, offered, options_in_force
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import LOBBY_PROPOSALS, Proposal
from bot.text import side_title
from bot.text.options import option_of, summary, total
from engine.components.scenario import Scenario
from engine.core.state import read_option
from engine.notation import clean, quoted
from engine.options import GROUPS, OPTIONS, UPDATES, lacking, resolve, spelled

_ADD, _DROP = ("add", "on"), ("drop", "off", "remove")
_KEEPING = {"save": sets.save, "forget": sets.forget, "sets": sets.show}
ALL = "all"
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
    scenario, ids = call.match.scenario, spelled(words)
    if not ids:
        show_groups(call, await sets.sets_of(call))
    elif ids[0] in GROUPS:
        show_group(call, ids[0])
    else:
        resolve(scenario, ids[:1])
        show_option(call, option_of(ids[0]))


async def _change(call: Call, typed: list[str], dropping: bool) -> None:
    """Whoever names a whole set proposes it to the other sides. One option of theirs is simply not one's to choose."""
    sides, match = call.player_sides(), call.in_lobby()
    before, saved = match.details.options, await sets.sets_of(call)
    words, unfit = sets.unpacked(match.scenario, saved, typed)
    wholesale = any(word in (*saved, ALL) for word in typed)
    if dropping:
        changes = _in_force(match, words, wholesale)
        after = _without(match.scenario, before, changes)
    else:
        after = resolve(match.scenario, [*before, *words])
        changes = [option_of(word).id for word in after if word not in before]
    if not changes:
        raise Refused("illegal", *(unfit or ["None of that is in force." if dropping else "That is in force already."]))
    for id in changes:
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
    match, after = call.match, _Options.of(proposal).options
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
    """The ids that these words name."""
    chosen, ids = [option_of(word) for word in match.details.options], list[str]()
    for word in words:
        named = [each.id for each in chosen if read_option(word).id in (each.id, ALL) or word == each.group == UPDATES]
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
