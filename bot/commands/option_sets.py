"""`option save`, `forget` and `sets`: a group's usual options, saved under a name for the whole server."""

import re
from collections.abc import Mapping

from bot.games.match import Match
from bot.games.rights import manages
from bot.messages import Channel, Code, Span, paragraphs
from bot.referee.call import Call
from bot.refusals import Refused
from bot.storage import option_sets, servers
from bot.storage.option_sets import OptionSet
from engine.components.scenario import Scenario
from engine.core.errors import listed
from engine.core.state import read_option
from engine.notation import clean, quoted
from engine.options import GROUPS, OPTIONS, UPDATES, spelled

USUAL = "usual"
MOST_SETS = 20
_VERBS = ("add", "on", "drop", "off", "remove", "all", "list", "show", "save", "sets", "forget")


def _server(call: Call) -> Channel:
    """Return the game's own server, so that all of its players mean the same set."""
    channel = call.found.saved.channels[0] if isinstance(call.found, Match) else call.request.channel
    if channel is None:
        raise Refused("illegal", "Sets of options belong to a server. Give that command in one of its channels.")
    return servers.whole_server(channel)


async def sets_of(call: Call, server: Channel | None = None) -> dict[str, OptionSet]:
    async with call.services.database.reading() as db:
        return await option_sets.saved(db, server or _server(call))


def unpacked(scenario: Scenario, sets: Mapping[str, OptionSet], words: list[str]) -> tuple[list[str], list[Span]]:
    """Replace each set's name by its options, and add a line on those that the scenario does not have."""
    found = list[str]()
    unfit = list[str]()
    for word in spelled(words):
        if word == USUAL and word not in sets:
            raise Refused("illegal", "No usual set is saved here. Choose options, then give ", Code("option save"), ".")
        if word not in sets:
            found.append(word)
        for saved in sets[word].options if word in sets else ():
            option = OPTIONS.get(read_option(saved).id)
            (found if option and option.applies(scenario) else unfit).append(saved)
    return found, [f"Left out, since {scenario.name} has no such option: {listed(unfit, 'and')}."] if unfit else []


def _name(text: str) -> str:
    name = clean(text).strip() or USUAL
    if not re.fullmatch(r"[a-z]{2,20}(-[a-z]{1,20})?", name) or name in (*_VERBS, *GROUPS, UPDATES, "gsr"):
        raise Refused("malformed", f"{quoted(name)} can't be a set's name. Use a word of your own, such as 'fridays'.")
    return name


def _require_owner(call: Call, kept: OptionSet | None) -> None:
    if kept and kept.owner != call.request.user.id and not manages(call.request, _server(call)):
        advice = "Only they or a manager can change it. Save yours under another name: "
        raise Refused("forbidden", f"Someone else saved '{kept.name}'. {advice}", Code("option save NAME"), ".")


async def save(call: Call, text: str) -> None:
    call.player_sides()
    name = _name(text)
    options = call.match.details.options
    server = _server(call)
    if not options:
        raise Refused("illegal", "This game has no options to save.")
    async with call.services.database.writing() as db:
        sets = await option_sets.saved(db, server)
        _require_owner(call, sets.get(name))
        if name not in sets and len(sets) >= MOST_SETS:
            raise Refused("limit", f"A server keeps {MOST_SETS} sets. Make room with ", Code("option forget NAME"), ".")
        await option_sets.save(db, server, OptionSet(name, call.request.user.id, options))
    use = Code(f"new {call.match.scenario.id} {name}")
    call.say(f"This game's options are saved as '{name}'. To open a game with them: ", use)


async def forget(call: Call, text: str) -> None:
    name = _name(text)
    server = _server(call)
    async with call.services.database.writing() as db:
        if (kept := (await option_sets.saved(db, server)).get(name)) is None:
            raise Refused("illegal", f"No set is saved as '{name}'. ", Code("option sets"), " lists them.")
        _require_owner(call, kept)
        await option_sets.forget(db, server, name)
    call.say(f"'{name}' is forgotten. It had {' '.join(kept.options)}.")


async def show(call: Call, _: str) -> None:
    lines: list[list[Span]] = [[Code(name), f": {' '.join(it.options)}"] for name, it in (await sets_of(call)).items()]
    call.say(*(paragraphs(*lines) or ("No set is saved here. ", Code("option save"), " keeps a game's options.")))
