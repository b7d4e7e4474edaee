"""A Slack message as a user reads it."""

import re

from tests.standins.posts import Json, Post
from tests.standins.world import World


def read(world: World, channel: str | None, reader: str | None, message: Json) -> Post:
    def name(user_id: str) -> str:
        return world.named(user_id[1:])[1]

    elements = [element for section in _within(message, "rich_text") for element in section["elements"]]
    # Slack notifies for a mention in the blocks and for one in the text behind them.
    users = [element["user_id"] for element in elements if element["type"] == "user"]
    users += re.findall(r"<@(\w+)", message["text"])
    crowds = re.findall(r"<!(\w+)", message["text"])
    return Post(
        channel,
        reader,
        text="".join(f"@{name(part['user_id'])}" if part["type"] == "user" else part["text"] for part in elements),
        pings=tuple(dict.fromkeys([*map(name, users), *crowds])),
        buttons=tuple(button["text"]["text"] for button in controls(message, "button")),
        choices=tuple(one["text"]["text"] for menu in controls(message, "static_select") for one in menu["options"]),
        codes=tuple(part["text"] for part in elements if part.get("style", {}).get("code")),
        raw=message,
    )


def controls(message: Json, kind: str) -> list[Json]:
    return [control for control in _within(message, "actions") if control["type"] == kind]


def _within(message: Json, kind: str) -> list[Json]:
    return [element for block in message.get("blocks", []) if block["type"] == kind for element in block["elements"]]
