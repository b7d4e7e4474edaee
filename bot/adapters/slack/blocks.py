"""Messages are written in Block Kit.

Text goes in a rich text block, whose elements are literal. Slack's mrkdwn has no way to escape `*`, `_` or `~`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.adapters.fallback import with_usable_controls
from bot.adapters.splitting import shorten, split_message
from bot.adapters.typed import is_command
from bot.messages import Bold, Code, Mention, Message, Signature, Span

PLATFORM = "slack"
ACTION_PREFIX = "nw:"

Json = dict[str, Any]

_TEXT = 3000
_LABEL = 75
_PLACEHOLDER = 150


def with_slash_commands(message: Message, signatures: Sequence[Signature]) -> Message:
    """Put `/nw` before each whole command."""
    text = tuple(
        Code(f"/nw {span.text}") if isinstance(span, Code) and is_command(span.text, signatures) else span
        for span in message.text
    )
    return replace(message, text=text)


def parts_of(message: Message) -> list[Message]:
    return split_message(with_usable_controls(message), _notification, _TEXT)


def payload(part: Message, mark: str = "") -> Json:
    """Return the body for chat.postMessage or a response URL, without the files. Slack keeps the `mark`, unseen."""
    blocks: list[Json] = []
    if part.text:
        section = {"type": "rich_text_section", "elements": [_element(span) for span in part.text]}
        blocks.append({"type": "rich_text", "elements": [section]})
    if controls := _controls(part):
        blocks.append({"type": "actions", "elements": controls})
    if mark and blocks:
        blocks[0]["block_id"] = mark
    return {
        "text": _notification(part.text) or "Choose:",
        "blocks": blocks,
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


def clicked_command(action: Json) -> str:
    if action["type"] == "static_select":
        return str(action["selected_option"]["value"]).partition(":")[2]
    return str(action["value"])


def _notification(spans: Sequence[Span]) -> str:
    """Return the text for notifications and screen readers, where only Slack's control characters are special."""
    return "".join(
        f"<@{span.user.id}>" if isinstance(span, Mention) and _pings(span) else _escape(_words(span)) for span in spans
    )


def _escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _pings(mention: Mention) -> bool:
    return mention.ping and mention.user.platform == PLATFORM


def _words(span: Span) -> str:
    match span:
        # Slack has no mention that stays silent.
        case Mention():
            return span.name or span.user.id
        case Bold(text) | Code(text):
            return text
        case _:
            return span


def _element(span: Span) -> Json:
    if isinstance(span, Mention) and _pings(span):
        return {"type": "user", "user_id": span.user.id}
    element: Json = {"type": "text", "text": _words(span)}
    if isinstance(span, Bold | Code):
        element["style"] = {"bold" if isinstance(span, Bold) else "code": True}
    return element


def _controls(part: Message) -> list[Json]:
    # Action ids and option values have to be unique, and two labels may share a command: hence the index in each.
    controls: list[Json] = [
        {
            "type": "button",
            "action_id": f"{ACTION_PREFIX}{index}",
            "text": _plain(button.label, _LABEL),
            "value": button.command,
            **({} if index else {"style": "primary"}),
        }
        for index, button in enumerate(part.buttons)
    ]
    if part.menu:
        options = [
            {"text": _plain(choice.label, _LABEL), "value": f"{index}:{choice.command}"}
            for index, choice in enumerate(part.menu.choices)
        ]
        prompt = _plain(part.menu.prompt or "Choose", _PLACEHOLDER)
        controls.append(
            {"type": "static_select", "action_id": f"{ACTION_PREFIX}menu", "placeholder": prompt, "options": options}
        )
    return controls


def _plain(text: str, limit: int) -> Json:
    return {"type": "plain_text", "text": shorten(text, limit), "emoji": False}
