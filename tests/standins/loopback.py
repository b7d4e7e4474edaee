"""Keeps the chat libraries away from the live services."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.discord import client
from bot.adapters.slack import workspace

# No client can dial this scheme, so one that is started outside a stand-in fails without opening a socket.
_NOWHERE = "unplugged://stand-in/"
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy")
_SLACK_FILE_HOSTS = workspace.FILE_HOSTS

Route.BASE = _NOWHERE
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(_NOWHERE)
AsyncWebClient.BASE_URL = _NOWHERE
client.FILE_HOSTS = workspace.FILE_HOSTS = ()


@contextmanager
def discord_at(port: int) -> Iterator[None]:
    with (
        patch.object(Route, "BASE", f"http://127.0.0.1:{port}/api/v10"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/gateway")),
        patch.object(client, "FILE_HOSTS", (f"http://127.0.0.1:{port}",)),
    ):
        yield


@contextmanager
def slack_at(port: int, second_port: int = 0) -> Iterator[None]:
    ports = {"https://files.slack.com": port, "https://files-origin.slack.com": second_port or port}
    file_hosts = tuple(f"http://127.0.0.1:{ports[host]}" for host in _SLACK_FILE_HOSTS)
    # The SDK sends even loopback traffic to a proxy, whatever NO_PROXY says.
    proxies = {name: os.environ.pop(name) for name in _PROXIES if name in os.environ}
    try:
        with (
            patch.object(AsyncWebClient, "BASE_URL", f"http://127.0.0.1:{port}/api/"),
            patch.object(workspace, "FILE_HOSTS", file_hosts),
        ):
            yield
    finally:
        os.environ.update(proxies)
