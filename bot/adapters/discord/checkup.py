"""The checkup tries the token, and reads the bot's rights in each server. It posts nothing, and opens no gateway."""

import asyncio

import aiohttp
import discord

from bot.adapters.discord.access import PUBLIC_BOT, invitation
from bot.adapters.discord.adapter import explain, require_plausible
from bot.connections import CannotConnect
from bot.findings import Finding

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}


async def examine(token: str, seconds: float) -> list[Finding]:
    try:
        require_plausible(token)
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(seconds):
            await client.login(token)
            servers = await client.http.get_guilds(200)
            application = client.application or await client.application_info()
    except CannotConnect as failure:
        return [Finding("problem", str(failure))]
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        return [Finding("problem", str(explain(error)))]
    noun = "server" if len(servers) == 1 else "servers"
    found = [Finding("ok", f"Discord accepts the token. The bot is in {len(servers)} {noun}.")]
    if application.bot_public:
        # A host who serves several servers may mean to be open to more.
        found.append(Finding("warning" if len(servers) > 1 else "problem", PUBLIC_BOT))
    if application.interactions_endpoint_url:
        fix = "Empty it under General Information in the Developer Portal."
        found.append(Finding("problem", f"The Interactions Endpoint URL is set, so no command reaches the bot. {fix}"))
    if not servers:
        found.append(Finding("warning", f"The bot is in no Discord server. Invite it: {invitation(application.id)}"))
    for server in servers:
        granted = discord.Permissions(int(server.get("permissions", 0)))
        if not granted.administrator and (
            lacks := [name for flag, name in PERMISSIONS.items() if not getattr(granted, flag)]
        ):
            text = f"In the Discord server {server['name']!r} the bot lacks {', '.join(lacks)}."
            found.append(Finding("problem", f"{text} Grant that to its role, or in each game's channel."))
    return found
