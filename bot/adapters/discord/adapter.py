"""The adapter connects to Discord, registers `/nw`, delivers and closes."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

import aiohttp
import discord

from bot import connections
from bot.adapters import plausible
from bot.adapters.discord.access import PUBLIC_BOT
from bot.adapters.discord.client import Client
from bot.adapters.discord.errors import ContentRefused, translated_errors
from bot.adapters.discord.markup import PLATFORM
from bot.adapters.discord.posting import Destination
from bot.adapters.discord.readers import readership
from bot.connections import CannotConnect
from bot.messages import Channel, Commands, Message, NotConnected, Readership, TryLater, Undeliverable, User

log = logging.getLogger(__name__)

_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. In the Developer Portal, open the application's Bot page, choose Reset Token "
    "and copy the new one (it is not the client secret or the public key)."
)
_CHECK_NETWORK = "Check that this machine can reach discord.com and gateway.discord.gg."
_AUTHENTICATION_FAILED = 4004
_REGISTERING_SECONDS = 5.0

# The bot has no use for voice, so the warnings that its libraries are missing would only mislead an operator.
discord.VoiceClient.warn_nacl = False
discord.VoiceClient.warn_dave = False


class DiscordAdapter:
    """This `Adapter` serves one Discord application, in any number of servers."""

    platform = PLATFORM

    def __init__(
        self, token: str, commands: Commands, *, connect_seconds: float = 30.0, autocomplete_seconds: float = 2.0
    ) -> None:
        self._token = token.strip()
        self._connect_seconds = connect_seconds
        self._client = Client(commands, autocomplete_seconds)
        self._gateway: asyncio.Task[None] | None = None
        self._registering: asyncio.Task[None] | None = None
        self._ended = asyncio.Event()
        self._failure: CannotConnect | None = None

    async def start(self) -> None:
        try:
            await self._connect()
        except BaseException:
            await self.close()
            raise

    async def _connect(self) -> None:
        require_plausible(self._token)
        try:
            async with asyncio.timeout(self._connect_seconds):
                await self._client.login(self._token)
                await self._begin_registering()
                self._gateway = asyncio.create_task(self._listen())
                await self._client.connected.wait()
        except TimeoutError:
            raise CannotConnect(
                f"Discord did not answer within {self._connect_seconds:g} seconds. {_CHECK_NETWORK}"
            ) from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            raise explain(error) from None
        if self._failure:
            raise self._failure
        if self._client.application and self._client.application.bot_public:
            log.warning(PUBLIC_BOT)

    async def _begin_registering(self) -> None:
        """Wait a little for the first try, which a rate limit can draw out."""
        tried = asyncio.Event()
        self._registering = asyncio.create_task(self._register(tried))
        with suppress(TimeoutError):
            await asyncio.wait_for(tried.wait(), _REGISTERING_SECONDS)
        if self._failure:
            raise self._failure

    async def _register(self, tried: asyncio.Event) -> None:
        try:
            await _register_command(self._client, tried)
        except CannotConnect as failure:
            self._failure = failure
            self._ended.set()

    async def _listen(self) -> None:
        """discord.py reconnects by itself, and gives up only when trying again cannot help."""
        try:
            await self._client.connect()
        except Exception as error:
            self._failure = explain(error)
        finally:
            self._ended.set()
            # Wakes `start`, if it is still waiting.
            self._client.connected.set()

    async def wait_closed(self) -> None:
        await self._ended.wait()
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        if self._registering:
            self._registering.cancel()
            await asyncio.wait([self._registering])
        await self._client.answering.finish()
        await self._client.close()
        if self._gateway:
            self._gateway.cancel()
            await asyncio.wait([self._gateway])
        self._ended.set()

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        self._require_connection()
        channel: Destination
        if isinstance(to, User):
            with translated_errors():
                channel = await self._client.create_dm(discord.Object(int(to.id)))
        else:
            channel = self._client.get_partial_messageable(int(to.id))
        # A nonce belongs to its author, not to a channel, so the destination has to be part of it.
        await self._client.poster.post(channel, message, f"{to.id}/{key}")

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        self._require_connection()
        return await readership(self._client, channel, users)

    def _require_connection(self) -> None:
        if not self._client.connected.is_set() or self._client.is_closed():
            raise NotConnected("Not connected to Discord")


def require_plausible(token: str) -> None:
    if not plausible(token):
        raise CannotConnect(_BAD_TOKEN)


def explain(error: Exception) -> CannotConnect:
    if isinstance(error, discord.LoginFailure):
        return CannotConnect(_BAD_TOKEN)
    if isinstance(error, discord.ConnectionClosed):
        if error.code == _AUTHENTICATION_FAILED:
            return CannotConnect(_BAD_TOKEN)
        return CannotConnect(f"Discord closed the connection for good, with gateway code {error.code}.")
    if isinstance(error, discord.RateLimited):
        return CannotConnect(f"Discord's rate limit keeps the bot out for {error.retry_after:.0f} seconds.")
    if isinstance(error, discord.HTTPException):
        return CannotConnect(f"Discord answered with HTTP {error.status}. Try again in a few minutes.")
    return CannotConnect(f"Could not connect to Discord ({type(error).__name__}). {_CHECK_NETWORK}")


async def _register_command(client: Client, tried: asyncio.Event) -> None:
    """Keep trying, and set `tried` after the first try. Raise `CannotConnect` if the command itself is refused.

    Until this works, the command that an earlier start registered goes on working.
    """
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
