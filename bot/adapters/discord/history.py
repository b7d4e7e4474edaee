"""Finds what a channel already has of a post. Discord forgets a nonce within minutes, and keeps none with a message."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.adapters.discord.errors import translated_errors
from bot.messages import TryLater, Undeliverable

log = logging.getLogger(__name__)

_MOST_READ = 100


@dataclass(frozen=True, slots=True)
class Outline:
    """What Discord gives back of a message as it was sent."""

    content: str
    controls: tuple[str, ...]
    files: int


async def parts_posted(
    channel: discord.abc.Messageable, bot: int, parts: Sequence[Outline], written: float, after: int
) -> int:
    """Return how many of the first parts are the bot's latest messages there.

    Only messages since the post was `written`, and newer than the message `after`, can be its own.
    """
    try:
        with translated_errors():
            recent = [message async for message in channel.history(limit=_MOST_READ)]
    except (TryLater, Undeliverable) as error:
        log.debug("Could not check for a repeat. %s", error)
        return 0
    own = [
        _outline(message)
        for message in reversed(recent)
        if message.author.id == bot and message.id > after and message.created_at.timestamp() >= written
    ]
    return next((count for count in range(len(parts), 0, -1) if own[-count:] == list(parts[:count])), 0)


def _outline(message: discord.Message) -> Outline:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    controls = tuple(control.custom_id or "" for row in rows for control in row.children)
    return Outline(message.content, controls, len(message.attachments))
