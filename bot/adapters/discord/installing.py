"""How the bot gets into a server, and who may put it there."""

import discord

PUBLIC_BOT = (
    "Anyone can add this bot to a Discord server of their own, and play on your machine. In the Developer Portal, set "
    "Install Link to None on the Installation page, then turn off Public Bot on the Bot page. It stays in the servers "
    "that it is in."
)

_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)


def invitation(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=_PERMISSIONS, scopes=("bot", "applications.commands"))
