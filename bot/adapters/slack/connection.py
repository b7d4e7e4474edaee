"""Slack sends its requests down a Socket Mode connection."""

import logging
import re
from collections.abc import Callable, Mapping
from typing import Any

import aiohttp
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.adapters.slack.blocks import ACTION_PREFIX, Json
from bot.adapters.slack.errors import BAD_TOKEN, call
from bot.adapters.slack.incoming import Incoming
from bot.adapters.slack.workspace import Workspace

log = logging.getLogger(__name__)

# Bolt warns that it is ignoring SLACK_BOT_TOKEN in the environment, which is as intended: that may be a list.
# Below that level it and the socket also log whole payloads, with the players' orders.
_bolt_log = log.getChild("bolt")
_bolt_log.setLevel(logging.ERROR)

# A socket that breaks without a word is noticed within two of these.
PING_SECONDS = 5.0
_HANDSHAKE_SECONDS = 30.0


class _Dialler(AsyncWebClient):
    """The SDK redials for ever, even with a revoked token. This reports the refusals that will not pass."""

    def __init__(self, refused: Callable[[str], None]) -> None:
        super().__init__(base_url=AsyncWebClient.BASE_URL)
        self._refused = refused

    async def apps_connections_open(self, *, app_token: str, **kwargs: Any) -> AsyncSlackResponse:
        try:
            return await super().apps_connections_open(app_token=app_token, **kwargs)
        except SlackApiError as error:
            if isinstance(error.response, AsyncSlackResponse) and error.response.get("error") in BAD_TOKEN:
                self._refused(error.response["error"])
            raise


class Connection:
    """It serves every workspace that shares an app token. `lost` is told why if it ends for good."""

    def __init__(
        self, app_token: str, workspaces: Mapping[str, Workspace], incoming: Incoming, lost: Callable[[str], None]
    ) -> None:
        self._workspaces = workspaces
        self._incoming = incoming

        # Not a method, because Bolt would try to supply its `self`.
        async def authorize(team_id: str | None) -> AuthorizeResult:
            identity = self._workspace(team_id).identity
            return AuthorizeResult(
                enterprise_id=None, team_id=identity.team, bot_id=identity.bot_id, bot_user_id=identity.bot_user
            )

        # The listeners only start a task, so Bolt may as well run them before acknowledging, which saves it polling.
        app = AsyncApp(
            name="nextwar",
            client=_Dialler(lost),
            authorize=authorize,
            process_before_response=True,
            logger=_bolt_log,
        )
        app.command("/nw")(self._on_command)
        app.action(re.compile(f"^{ACTION_PREFIX}"))(self._on_click)
        app.event("message")(self._on_message)
        self._handler = AsyncSocketModeHandler(app, app_token, logger=_bolt_log, ping_interval=PING_SECONDS)

    async def open(self) -> None:
        client = self._handler.client
        await client.aiohttp_client_session.close()
        client.aiohttp_client_session = self._dialling_session()
        # Asked for here because `connect` would swallow a refusal and try again.
        opened = await call(lambda: client.web_client.apps_connections_open(app_token=client.app_token))
        client.wss_uri = opened["url"]
        await client.connect()  # type: ignore[no-untyped-call]

    def _dialling_session(self) -> aiohttp.ClientSession:
        """A socket's URL works once, but after a failed handshake the SDK dials it again for as long as it has it."""

        async def forget_url(*_: object) -> None:
            self._handler.client.wss_uri = None

        tracing = aiohttp.TraceConfig()
        tracing.on_request_start.append(forget_url)
        return aiohttp.ClientSession(trace_configs=[tracing], timeout=aiohttp.ClientTimeout(total=_HANDSHAKE_SECONDS))

    async def close(self) -> None:
        await self._handler.close_async()  # type: ignore[no-untyped-call]

    def _workspace(self, team: str | None) -> Workspace:
        # In a channel shared between organisations, a payload can name the other one.
        return self._workspaces.get(team or "") or next(iter(self._workspaces.values()))

    async def _on_command(self, ack: AsyncAck, body: Json, context: AsyncBoltContext) -> None:
        # Empty, because an answer in the acknowledgement can make Slack show the channel what was typed.
        await ack()
        self._incoming.command(self._workspace(context.team_id), body)

    async def _on_click(self, ack: AsyncAck, body: Json, context: AsyncBoltContext) -> None:
        await ack()
        self._incoming.click(self._workspace(context.team_id), body)

    async def _on_message(self, body: Json, context: AsyncBoltContext) -> None:
        self._incoming.message(self._workspace(context.team_id), body)
