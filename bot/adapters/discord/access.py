"""The bot has to be invited to a server and able to post in a channel, or a game there would lose its record."""

import asyncio
import logging
from collections.abc import Awaitable

import aiohttp
import discord

from bot.adapters.discord.errors import HIDDEN

log = logging.getLogger(__name__)

PUBLIC_BOT = (
    "Anyone can add this bot to a Discord server of their own, and play on your machine. In the Developer Portal, set "
    "Install Link to None on the Installation page, then turn off Public Bot on the Bot page. It stays in the servers "
    "that it is in."
)
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)


# A look-up that Discord does not answer may not hold a command up for long.
_PATIENCE_SECONDS = 3.0
_NOT_INSTALLED = (
    "My commands are installed here, but I'm not a member of this server, so I can't post and haven't run that. "
    "Ask whoever runs me to invite me again, with the link that is now in my log: it has the bot scope."
)
_NOT_PERMITTED = (
    "I can't post here, so I haven't run that. Ask whoever manages this channel to give me View Channel, "
    "Send Messages, Send Messages in Threads and Attach Files, then try again."
)
_NOT_IN_THREAD = (
    "I'm not in this private thread, so I can't post here and haven't run that. Mention me in a message here, "
    "which adds me, then try again."
)
_LOCKED = "This thread is locked, so I can't post here and haven't run that. Ask a moderator to unlock it."


async def obstacle(interaction: discord.Interaction) -> str | None:
    """Return what to tell the user if the bot cannot post where the command was given."""
    client = interaction.client
    server = interaction.guild_id
    granted = interaction.app_permissions
    if server is None:
        return None
    # The list of servers fills some time after connecting, so an absence from it has to be confirmed.
    if client.get_guild(server) is None and await _is_hidden(client.http.get_guild(server, with_counts=False)):
        link = invitation(interaction.application_id)
        log.warning("Discord server %d has the commands but not the bot. Invite it with %s", server, link)
        return _NOT_INSTALLED
    if granted.administrator:
        return None
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    if not granted.view_channel or not (granted.send_messages_in_threads if thread else granted.send_messages):
        return _NOT_PERMITTED
    if thread is None or granted.manage_threads:
        return None
    if thread.locked:
        return _LOCKED
    if thread.is_private() and await _is_hidden(client.http.get_channel(thread.id)):
        return _NOT_IN_THREAD
    return None


async def _is_hidden(lookup: Awaitable[object]) -> bool:
    """If Discord does not say, the bot is taken to have access: a post that fails is kept."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await lookup
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        return isinstance(error, discord.HTTPException) and error.code in HIDDEN
    return False


def invitation(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=_PERMISSIONS, scopes=("bot", "applications.commands"))
