"""The adapter connects to Slack's workspaces, delivers and closes."""

import asyncio
import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot import connections
from bot.adapters import plausible
from bot.adapters.slack.blocks import PLATFORM, with_slash_commands
from bot.adapters.slack.connection import Connection
from bot.adapters.slack.errors import WORKSPACE_CAUSES, BadToken, Refused, call
from bot.adapters.slack.incoming import Incoming
from bot.adapters.slack.workspace import Identity, Workspace
from bot.connections import CannotConnect
from bot.messages import Channel, Commands, Message, NotConnected, Readership, TryLater, User

log = logging.getLogger(__name__)

BOT_TOKEN, APP_TOKEN = "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"
_FIXES = {
    BOT_TOKEN: "Install the app, then copy the Bot User OAuth Token (xoxb-…) from its OAuth & Permissions page.",
    APP_TOKEN: "Under Basic Information, generate an App-Level Token (xapp-…) with the scope connections:write.",
}
_CHECK_NETWORK = "Check that this machine can reach slack.com."


class SlackAdapter:
    """`tokens` holds a bot token and an app token for each workspace."""

    platform = PLATFORM

    def __init__(
        self,
        tokens: Sequence[tuple[str, str]],
        commands: Commands,
        *,
        connect_seconds: float = 30.0,
        share_seconds: float = 10.0,
    ) -> None:
        self._tokens = [(bot.strip(), app.strip()) for bot, app in tokens]
        self._connect_seconds = connect_seconds
        self._share_seconds = share_seconds
        self._signatures = commands.signatures()
        self._incoming = Incoming(commands)
        self._workspaces: dict[str, Workspace] = {}
        self._signed_in: set[int] = set()
        self._by_app: dict[str, dict[str, Workspace]] = {}
        self._connections: dict[str, Connection] = {}
        self._rejoining: asyncio.Task[None] | None = None
        self._hanging_up: list[asyncio.Task[None]] = []
        self._running = False
        self._ended = asyncio.Event()
        self._failure: CannotConnect | None = None

    async def start(self) -> None:
        try:
            await self._connect()
        except BaseException:
            await self.close()
            raise
        self._running = True

    async def _connect(self) -> None:
        if not self._tokens:
            raise CannotConnect(f"There is no Slack workspace to join. Set {BOT_TOKEN} and {APP_TOKEN}.")
        failures = await self._join_all()
        if not self._connections:
            raise failures[0]
        if failures:
            self._rejoining = asyncio.create_task(self._rejoin(failures))

    async def _rejoin(self, failures: list[CannotConnect]) -> None:
        """One workspace's bad token must not keep the others down, nor a passing failure keep that one out."""
        while failures:
            for failure in failures:
                log.error("%s The other workspaces are being served.", failure)
            await asyncio.sleep(connections.RECONNECT_SECONDS)
            failures = await self._join_all()
        log.warning("Now connected to every Slack workspace")

    async def _join_all(self) -> list[CannotConnect]:
        failures = []
        for index in range(len(self._tokens)):
            try:
                async with asyncio.timeout(self._connect_seconds):
                    await self._join(index)
            except CannotConnect as failure:
                failures.append(failure)
            except TimeoutError:
                silence = f"Slack did not answer within {self._connect_seconds:g} seconds. {_CHECK_NETWORK}"
                failures.append(CannotConnect(silence))
        return failures

    async def _join(self, index: int) -> None:
        """Slack sends a payload down any one of an app's connections, so workspaces that share an app share one."""
        bot_token, app_token = self._tokens[index]
        served = self._by_app.setdefault(app_token, {})
        if index not in self._signed_in:
            workspace = await self._sign_in(index, bot_token)
            served[workspace.identity.team] = workspace
            self._signed_in.add(index)
        if app_token not in self._connections:
            with trying(APP_TOKEN, app_token, self._number(index)):
                connection = Connection(app_token, served, self._incoming, partial(self._lose, index))
                try:
                    await connection.open()
                except BaseException:
                    await connection.close()
                    raise
            self._connections[app_token] = connection

    async def _sign_in(self, index: int, token: str) -> Workspace:
        client, found = await sign_in(token, self._number(index))
        identity = Identity(found["team_id"], found["bot_id"], found["user_id"])
        if identity.team in self._workspaces:
            raise CannotConnect(f"{BOT_TOKEN} holds two tokens for workspace {identity.team}. Remove one.")
        workspace = self._workspaces[identity.team] = Workspace(client, identity, self._share_seconds)
        return workspace

    def _number(self, index: int) -> int:
        return index + 1 if len(self._tokens) > 1 else 0

    def _lose(self, index: int, code: str) -> None:
        """One workspace removing the app must not end the games in the others."""
        app_token = self._tokens[index][1]
        if not self._running or app_token not in self._connections:
            return
        self._hanging_up.append(asyncio.create_task(self._connections.pop(app_token).close()))
        failure = _refusal(APP_TOKEN, self._number(index), code)
        if self._connections:
            log.error("%s", failure)
        else:
            self._failure = failure
            self._ended.set()

    async def wait_closed(self) -> None:
        await self._ended.wait()
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        self._running = False
        if self._rejoining:
            self._rejoining.cancel()
            await asyncio.wait([self._rejoining])
        # Answers travel by HTTP, so hanging up first stops new requests without losing any.
        while self._connections:
            await self._connections.popitem()[1].close()
        await asyncio.gather(*self._hanging_up)
        await self._incoming.answering.finish()
        self._ended.set()

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        workspace = self._workspace(to.realm)
        message = with_slash_commands(message, self._signatures)
        if isinstance(to, User):
            await workspace.write(to.id, message, key)
        else:
            await workspace.post(to.id, message, key)

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        return await self._workspace(channel.realm).readership(channel, users)

    def _workspace(self, team: str) -> Workspace:
        if not self._running:
            raise NotConnected("Not connected to Slack")
        if team not in self._workspaces:
            raise NotConnected(f"{BOT_TOKEN} holds no working token for Slack workspace {team}")
        return self._workspaces[team]


async def sign_in(token: str, number: int) -> tuple[AsyncWebClient, AsyncSlackResponse]:
    """Return a client, and who it is."""
    # The SDK's own retry posts twice when a reply is lost, so retrying is left to `call` and the outbox.
    client = AsyncWebClient(token, base_url=AsyncWebClient.BASE_URL, retry_handlers=[])
    with trying(BOT_TOKEN, token, number):
        found = await call(client.auth_test)
        if not found.get("bot_id"):
            raise BadToken("not a bot's token")
    return client, found


@contextmanager
def trying(setting: str, token: str, number: int) -> Iterator[None]:
    """`number` is the token's place in its setting, or 0 if it is the only one."""
    if not plausible(token):
        raise _refusal(setting, number, "malformed")
    try:
        yield
    except (BadToken, Refused) as error:
        raise _refusal(setting, number, error.code) from None
    except TryLater as error:
        raise CannotConnect(f"Could not connect to Slack: {error}. {_CHECK_NETWORK}") from None


def _refusal(setting: str, number: int, code: str) -> CannotConnect:
    which = f"token {number} of {setting}" if number else setting
    if code in WORKSPACE_CAUSES:
        return CannotConnect(f"Slack refused {which} ({code}): {WORKSPACE_CAUSES[code]}.")
    return CannotConnect(f"Slack refused {which} ({code}). {_FIXES[setting]}")
