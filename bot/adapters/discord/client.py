"""Each slash command, click, autocomplete and typed direct message from the gateway becomes a Request."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord

from bot.adapters.answering import Answering
from bot.adapters.discord.access import obstacle
from bot.adapters.discord.controls import CommandButton, CommandSelect
from bot.adapters.discord.errors import translated_errors
from bot.adapters.discord.markup import PLATFORM, Markdown
from bot.adapters.discord.posting import Poster
from bot.adapters.discord.tree import command_group
from bot.adapters.downloads import attachment
from bot.adapters.typed import typed_command
from bot.messages import Attachment, Button, Channel, Commands, Message, Request, User

log = logging.getLogger(__name__)

FILE_HOSTS = ("https://cdn.discordapp.com", "https://media.discordapp.net")

# Longer waits are handed back to the outbox. discord.py takes nothing lower.
_LONGEST_RATE_LIMIT_WAIT = 30.0
# So many ways to finish the last word come before the words that could follow it.
_LONGER_WORDS_SHOWN = 5


class Client(discord.Client):
    def __init__(self, commands: Commands, autocomplete_seconds: float) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT_WAIT,
            # Only a manager's roles are read from the server cache, which is no reason to wait for it to fill.
            guild_ready_timeout=0.01,
        )
        signatures = commands.signatures()
        self.connected = asyncio.Event()
        self.answering = Answering()
        self.poster = Poster(self, Markdown(signatures))
        self.tree = discord.app_commands.CommandTree(self)
        self.group = command_group(signatures, self._run_typed, self._complete)
        self.tree.add_command(self.group)
        self.add_dynamic_items(CommandButton, CommandSelect)
        self._commands = commands
        self._signatures = signatures
        self._autocomplete_seconds = autocomplete_seconds

    async def on_connect(self) -> None:
        self.connected.set()

    async def on_guild_join(self, server: discord.Guild) -> None:
        log.info("Added to the Discord server %r (%d)", server.name, server.id)

    async def on_message(self, message: discord.Message) -> None:
        text = typed_command(message.content, self._signatures)
        author = message.author
        files = _files(message.attachments)
        inbox = message.channel
        if not isinstance(inbox, discord.DMChannel) or author.bot or message.is_system():
            return
        if not (text or files):
            return
        request = Request(str(message.id), _user(author), author.display_name, None, text, files=files)
        self.answering.begin(request.id, lambda: self._answer_typed(inbox, request))

    def _run_typed(self, interaction: discord.Interaction, text: str) -> None:
        """A whole example may have been pasted into the text of `/nw order`."""
        pasted = text.lstrip("` ").lower().startswith("/nw")
        self.run_command(interaction, typed_command(text, self._signatures) if pasted else text)

    def run_command(self, interaction: discord.Interaction, text: str) -> None:
        self.answering.begin(str(interaction.id), lambda: self._answer(interaction, text))

    async def _answer(self, interaction: discord.Interaction, text: str) -> None:
        # If this fails, Discord tells the user that the command did, so it must not run.
        with translated_errors():
            await _acknowledge(interaction)
        if advice := await obstacle(interaction):
            messages: Sequence[Message] = (Message((advice,)),)
        else:
            messages = (await self._commands.handle(_request(interaction, text))).messages
        await self.poster.answer(interaction, messages)

    async def _answer_typed(self, channel: discord.DMChannel, request: Request) -> None:
        reply = await self._commands.handle(request)
        for index, message in enumerate(reply.messages):
            await self.poster.post(channel, message, f"answer/{request.id}/{index}")

    async def _complete(self, interaction: discord.Interaction, text: str) -> Sequence[Button]:
        """Discord trims what has been typed, so a last word that is finished may have had a space after it."""
        found: list[Button] = []
        try:
            async with asyncio.timeout(self._autocomplete_seconds):
                found += await self._commands.complete(_request(interaction, text))
                if _may_be_finished(text, found):
                    further = await self._commands.complete(_request(interaction, f"{text} "))
                    found[_LONGER_WORDS_SHOWN:_LONGER_WORDS_SHOWN] = further
        except TimeoutError:
            log.warning("Autocomplete took more than %g seconds", self._autocomplete_seconds)
        except Exception:
            log.exception("Autocomplete failed")
        return found


def _may_be_finished(text: str, found: Sequence[Button]) -> bool:
    if not text or text.endswith(" "):
        return False
    return not found or any(button.command.lower() == text.lower() for button in found)


async def _acknowledge(interaction: discord.Interaction) -> None:
    if interaction.data and interaction.data.get("component_type") == discord.ComponentType.select.value:
        # A select sends only a change of its value. An update that changes nothing clears it for the next pick.
        with suppress(discord.HTTPException):
            await interaction.response.edit_message()
            return
    # Without `thinking`, the answer to a click would overwrite the message that was clicked, for all to see.
    await interaction.response.defer(ephemeral=True, thinking=True)


def _user(user: discord.abc.User) -> User:
    return User(PLATFORM, "", str(user.id))


def _files(values: Iterable[object]) -> tuple[Attachment, ...]:
    files = (value for value in values if isinstance(value, discord.Attachment))
    return tuple(attachment(file.filename, file.size, file.url, FILE_HOSTS) for file in files)


def _request(interaction: discord.Interaction, text: str) -> Request:
    server = interaction.guild_id
    return Request(
        id=str(interaction.id),
        user=_user(interaction.user),
        name=interaction.user.display_name,
        channel=Channel(PLATFORM, str(server), str(interaction.channel_id)) if server else None,
        text=text,
        manager=interaction.permissions.manage_channels or interaction.permissions.administrator,
        files=_files(value for _, value in interaction.namespace),
        channel_only=not _manages_server(interaction),
    )


def _manages_server(interaction: discord.Interaction) -> bool:
    """Manage Channels can be granted in one channel alone. Only the server's roles, once they have come, can tell."""
    member = interaction.user
    here = interaction.permissions
    if not isinstance(member, discord.Member):
        return False
    return here.manage_guild or not member.guild.roles or member.guild_permissions.manage_channels
