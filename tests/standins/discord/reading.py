"""A Discord message as a user reads it."""

import re

from bot.messages import File
from tests.standins.discord.limits import BUTTON, SELECT
from tests.standins.posts import Json, Post
from tests.standins.world import World

# Cruder than Discord, and greedier: any mark left unescaped vanishes, so a test of the text notices it.
_TOKEN = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|`(?P<code>[^`]+)`|<@!?(?P<user>\d+)>"
    r"|<[^<>\s]+>|\[[^\]]*\]\([^)]*\)|^ *(?:#{1,3}|-#?|>+|\d+\.) |[*_~|`\u200b]",
    re.MULTILINE,
)


def read(world: World, channel: str | None, reader: str | None, message: Json, files: tuple[File, ...]) -> Post:
    def shown(token: re.Match[str]) -> str:
        return f"@{world.named(token['user'])[1]}" if token["user"] else token["escaped"] or token["code"] or ""

    return Post(
        channel,
        reader,
        text=_TOKEN.sub(shown, message["content"]),
        pings=_pings(world, message),
        buttons=tuple(button["label"] for button in controls(message, BUTTON)),
        choices=tuple(option["label"] for select in controls(message, SELECT) for option in select["options"]),
        files=files,
        codes=tuple(token["code"] for token in _TOKEN.finditer(message["content"]) if token["code"]),
        raw=message,
    )


def controls(message: Json, kind: int) -> list[Json]:
    return [control for row in message["components"] for control in row["components"] if control["type"] == kind]


def _pings(world: World, message: Json) -> tuple[str, ...]:
    content = message["content"]
    allowed = message.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
    parsed, listed = allowed.get("parse", []), set(map(str, allowed.get("users", [])))
    users = [user for user in re.findall(r"<@!?(\d+)>", content) if "users" in parsed or user in listed]
    crowds = re.findall(r"@(everyone|here)", content) if "everyone" in parsed else []
    roles = re.findall(r"<@(&\d+)>", content) if "roles" in parsed else []
    return tuple(dict.fromkeys([*(world.named(user)[1] for user in users), *crowds, *roles]))
