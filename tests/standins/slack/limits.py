"""What Slack refuses or truncates."""

import re

from tests.standins.posts import Json
from tests.standins.world import length, require, require_length

RESPONSE_USES = 5
RESPONSE_SECONDS = 30 * 60


def check_message(body: Json) -> None:
    text, blocks = body.get("text", ""), body.get("blocks", [])
    require_length(text, 4000, "text")
    bare = re.sub(r"&(?:amp|lt|gt);|<[@#!][^<>]+>", "", text)
    require(not re.search("[&<>]", bare), "text must escape &, < and >")
    require(not body.get("link_names"), "link_names turns bare names into pings")
    require(len(blocks) <= 50, "a message may have 50 blocks")
    for block in blocks:
        require(length(block.get("block_id", "")) <= 255, "a block id may have 255 characters")
        require(block["type"] in ("rich_text", "actions"), f"the stand-in has no block of type {block['type']}")
        require(block["elements"], "a block cannot be empty")
        if block["type"] == "actions":
            _check_actions(block["elements"])
        else:
            _check_rich_text(block["elements"])


def _check_rich_text(sections: list[Json]) -> None:
    for section in sections:
        require(section["type"] == "rich_text_section" and section["elements"], "a section cannot be empty")
        texts = [element["text"] for element in section["elements"] if element["type"] == "text"]
        require(all(texts), "a text element cannot be empty")
        require(length("".join(texts)) <= 3000, "a section may have 3,000 characters")


def _check_actions(actions: list[Json]) -> None:
    require(len(actions) <= 25, "a block may have 25 actions")
    require(len({action["action_id"] for action in actions}) == len(actions), "action ids must differ")
    for action in actions:
        require_length(action["action_id"], 255, "an action id")
        if action["type"] == "button":
            _check_label(action["text"], 75, "a button's text")
            require_length(action["value"], 2000, "a button's value")
            continue
        options = action["options"]
        _check_label(action["placeholder"], 150, "a placeholder")
        require(0 < len(options) <= 100, "a select must have 1 to 100 options")
        require(len({option["value"] for option in options}) == len(options), "option values must differ")
        for option in options:
            _check_label(option["text"], 75, "an option's label")
            require_length(option["value"], 150, "an option's value")


def _check_label(label: Json, most: int, what: str) -> None:
    require(label["type"] == "plain_text", f"{what} must be plain text")
    require_length(label["text"], most, what)
