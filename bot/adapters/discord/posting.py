"""A message goes to Discord in parts that fit, as a post or as the private answer to an interaction."""

import hashlib
import io
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from cachetools import LRUCache

from bot.adapters import Recent
from bot.adapters.discord.controls import control_ids, view_of
from bot.adapters.discord.errors import ContentRefused, RateLimited, translated_errors
from bot.adapters.discord.markup import Markdown, pinged
from bot.adapters.fallback import described, with_usable_controls
from bot.adapters.splitting import shorten, split_message
from bot.messages import File, Message, NotConnected, TryLater, Undeliverable

log = logging.getLogger(__name__)

_MOST_READ = 100


_CONTENT = 2000
_ALT_TEXT = 1024
_MOST_FILES = 10
_FILE_BYTES = 10 * 2**20
# A request may be 25 MiB, with its text and framing.
_REQUEST_BYTES = 24 * 2**20
_NONCE = 25

Destination = discord.DMChannel | discord.PartialMessageable


class Poster:
    def __init__(self, client: discord.Client, markdown: Markdown) -> None:
        self._client = client
        self._markdown = markdown
        # Discord remembers a nonce for minutes, and the outbox may wait longer than that between tries.
        self._sent = Recent()
        self._failed_uploads = Recent()
        self._began = time.time()
        self._tried = Recent()
        # For each destination, the id of the message that ended its last whole post.
        self._last_posts: LRUCache[int, int] = LRUCache(10_000)

    async def post(self, channel: Destination, message: Message, key: str) -> None:
        """A second call with the same key sends only what the first did not."""
        parts = self._parts(message)
        posted = await self._already_posted(channel, message, parts, key)
        last = 0
        for index, part in enumerate(parts[posted:], posted):
            last = await self._post_part(channel, part, f"{key}/{index}")
        self._last_posts[channel.id] = last or discord.utils.time_snowflake(discord.utils.utcnow(), high=True)

    async def _already_posted(self, channel: Destination, message: Message, parts: list[Message], key: str) -> int:
        """Return how many parts have arrived. Only a try that failed, or an earlier run's last, can have left any."""
        retry = not self._tried.add(key)
        if message.written is None or self._client.user is None:
            return 0
        if not retry and (message.written >= self._began or channel.id in self._last_posts):
            return 0
        outlines = [Outline(self._markdown(part.text).strip(), control_ids(part), len(part.files)) for part in parts]
        after = self._last_posts.get(channel.id, 0)
        return await parts_posted(channel, self._client.user.id, outlines, message.written, after)

    async def _post_part(self, channel: discord.abc.Messageable, part: Message, key: str) -> int:
        """Return the id of the last message that this sent, or 0."""
        sent = 0

        async def send(piece: Message, index: int) -> None:
            nonlocal sent
            # The text that replaces an upload shares its nonce, in case the upload arrived after all.
            nonce = hashlib.sha256(f"{key}/{index}".encode()).hexdigest()[:_NONCE]
            with translated_errors():
                sent = (await channel.send(nonce=nonce, suppress_embeds=True, **self._arguments(piece, "files"))).id

        if key not in self._sent:
            # An upload gets a second chance from the outbox before the picture is given up.
            await self._send_or_describe(part, send, worth_retrying=lambda: self._failed_uploads.add(key))
            self._sent.add(key)
        return sent

    async def answer(self, interaction: discord.Interaction, messages: Sequence[Message]) -> None:
        """Complete an interaction in private. What it will not carry goes by direct message."""
        # After an update, the original response is the message that was clicked, which everyone may be able to see.
        answered = interaction.response.type is discord.InteractionResponseType.message_update

        async def send(piece: Message, index: int) -> None:
            nonlocal answered
            with translated_errors():
                if answered:
                    await interaction.followup.send(ephemeral=True, **self._arguments(piece, "files"))
                else:
                    await interaction.edit_original_response(**self._arguments(piece, "attachments"))
            answered = True

        # Discord shows "thinking" until the first part arrives, so there has to be one.
        parts = [part for message in messages for part in self._parts(message)] or [Message(("Done.",))]
        for index, part in enumerate(parts):
            try:
                await self._send_or_describe(part, send, worth_retrying=lambda: False)
            except (Undeliverable, TryLater) as error:
                log.warning("The interaction failed, so the answer goes by direct message. %s", error)
                for number, rest in enumerate(parts[index:]):
                    await self._post_part(interaction.user, rest, f"answer/{interaction.id}/{number}")
                return

    async def _send_or_describe(
        self, part: Message, send: Callable[[Message, int], Awaitable[None]], worth_retrying: Callable[[], bool]
    ) -> None:
        try:
            await send(part, 0)
        except (RateLimited, NotConnected):
            raise
        except (ContentRefused, TryLater) as error:
            if not part.files or (isinstance(error, TryLater) and worth_retrying()):
                raise
            log.warning("Sending alt text in place of files; check that the bot has Attach Files. %s", error)
            for index, piece in enumerate(self._parts(described(part))):
                await send(piece, index)

    def _parts(self, message: Message) -> list[Message]:
        message = described(message, [file for file in message.files if not 0 < len(file.data) <= _FILE_BYTES])
        parts = split_message(with_usable_controls(message), self._markdown, _CONTENT)
        first, *others = _batches(message.files)
        if not others:
            return parts
        *leading, last = parts
        return [
            *leading,
            Message(last.text, files=first),
            *(Message((), files=batch) for batch in others[:-1]),
            replace(last, text=(), files=others[-1]),
        ]

    def _arguments(self, part: Message, files_as: str) -> dict[str, Any]:
        users = [discord.Object(user) for user in pinged(part.text)]
        arguments: dict[str, Any] = {
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
        }
        if part.text:
            arguments["content"] = self._markdown(part.text)
        if view := view_of(part):
            arguments["view"] = view
        if part.files:
            # Made afresh for each try: a discord.File that has been sent once is empty.
            arguments[files_as] = [
                discord.File(io.BytesIO(file.data), file.name, description=shorten(file.alt, _ALT_TEXT))
                for file in part.files
            ]
        return arguments


def _batches(files: Sequence[File]) -> list[tuple[File, ...]]:
    batches: list[tuple[File, ...]] = [()]
    for file in files:
        batch = (*batches[-1], file)
        if len(batch) <= _MOST_FILES and sum(len(member.data) for member in batch) <= _REQUEST_BYTES:
            batches[-1] = batch
        else:
            batches.append((file,))
    return batches


@dataclass(frozen=True, slots=True)
class Outline:
    """Discord gives back this much of a message as it was sent."""

    content: str
    controls: tuple[str, ...]
    files: int


async def parts_posted(
    channel: discord.abc.Messageable, bot: int, parts: Sequence[Outline], written: float, after: int
) -> int:
    """Return how many of the first parts are the bot's latest messages there.

    Discord forgets a nonce within minutes, and keeps none with a message. Only messages since the post was `written`,
    and newer than the message `after`, can be its own.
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
