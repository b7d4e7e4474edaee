"""Tells Discord about `/nw`. Until that works, the command that an earlier start registered goes on working."""

import asyncio
import logging

from bot import connections
from bot.adapters.discord.client import Client
from bot.adapters.discord.errors import ContentRefused, translated_errors
from bot.connections import CannotConnect
from bot.messages import TryLater, Undeliverable

log = logging.getLogger(__name__)


async def register(client: Client, tried: asyncio.Event) -> None:
    """Keep trying, and set `tried` after the first try. Raises `CannotConnect` if the command itself is refused."""
    assert client.application_id is not None
    command = client.group.to_dict(client.tree)
    while True:
        try:
            with translated_errors():
                # A bulk update would have to repeat the application's other commands, such as an Entry Point.
                await client.http.upsert_global_command(client.application_id, command)  # type: ignore[arg-type]
            return
        except (TryLater, Undeliverable) as error:
            if type(error) is ContentRefused:
                raise CannotConnect(f"Discord refused the /nw command, which is a fault in the bot: {error}") from None
            asked = error.seconds if isinstance(error, TryLater) else None
            wait = asked or connections.RECONNECT_SECONDS
            log.warning("Could not register /nw. %s. Trying again in %g seconds.", error, wait)
        finally:
            tried.set()
        await asyncio.sleep(wait)
