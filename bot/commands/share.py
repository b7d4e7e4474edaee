"""`share`: posting in the channel what the public may see."""

import re
from collections.abc import Awaitable, Callable, Iterator

from bot.messages import Code, Parameter
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.letters import Letter

# What a side (None is the public) sees, given the words after the command.
Look = Callable[[Call, str | None, str], Awaitable[Letter]]
# These can be shared. Each module puts its own look in `_LOOKS`.
_SHAREABLE = ("status", "units", "map", "log")
_LOOKS: dict[str, Look] = {}
_SHARED = re.compile(r"(?:^|\s)share\s*$", re.IGNORECASE)


def shareable(name: str, look: Look) -> Callable[[Call, str], Awaitable[None]]:
    """Let `share` post the look, and return the handler that shows it in private."""
    _LOOKS[name] = look

    async def run(call: Call, words: str) -> None:
        if _SHARED.search(words):
            await share(call, f"{name} {_SHARED.sub('', words)}")
        else:
            call.add(await look(call, call.viewer(), words))

    return run


async def share(call: Call, words: str) -> None:
    name, rest = first_word(words)
    if name and name not in _LOOKS:
        raise Refused("malformed", "I can share the status, units, map or log, like this: ", Code("share map qeshm"))
    match = call.match
    if not match.saved.channels:
        raise Refused("illegal", f"The channel of game {match.code} has gone on to another game.")
    if call.request.channel not in match.saved.channels and not match.saved.sides_of(call.request.user):
        raise Refused("forbidden", f"Only its players can post in the channel of game {match.code} from elsewhere.")
    names = [name] if name else ["status", "map"] if match.saved.state else ["status"]
    match.news += [await _LOOKS[each](call, None, rest) for each in names]
    call.say("I have posted the public view in the channel.")


def _suggest_look(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return ((name, name) for name in _SHAREABLE if not words)


COMMANDS = (
    Command(
        "share",
        "share [status|units|map|log]",
        "Post the public view in the channel",
        share,
        (Parameter("what", "status, units, map or log", required=False),),
        details="It never shows a secret, whoever asks. Alone, it posts the status and the map.",
        suggest=_suggest_look,
        rank=100,
    ),
)
