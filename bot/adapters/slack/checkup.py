"""The checkup tries the tokens, and reads the app's scopes. It posts nothing, and opens no socket."""

import asyncio
from collections.abc import Sequence
from functools import partial

from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.slack.adapter import APP_TOKEN, BOT_TOKEN, sign_in, trying
from bot.adapters.slack.errors import call
from bot.connections import CannotConnect
from bot.findings import Finding

SCOPES = (
    *("channels:read", "chat:write", "commands", "files:read", "files:write"),
    *("groups:read", "im:history", "im:write", "mpim:read", "users:read"),
)


async def examine(tokens: Sequence[tuple[str, str]], seconds: float) -> list[Finding]:
    found = []
    tried = set[str]()
    for index, (bot_token, app_token) in enumerate(tokens):
        number = index + 1 if len(tokens) > 1 else 0
        checks = [partial(_workspace, bot_token)]
        if app_token not in tried:
            checks.append(partial(_app, app_token))
        tried.add(app_token)
        for check in checks:
            try:
                found.append(await asyncio.wait_for(check(number), seconds))
            except CannotConnect as failure:
                found.append(Finding("problem", str(failure)))
            except TimeoutError:
                found.append(Finding("problem", f"Slack did not answer within {seconds:g} seconds."))
    return found


async def _workspace(token: str, number: int) -> Finding:
    _, answer = await sign_in(token, number)
    header = next((str(value) for name, value in answer.headers.items() if name.lower() == "x-oauth-scopes"), None)
    name = repr(answer.get("team") or answer["team_id"])
    if header is None:
        return Finding("warning", f"Slack accepts {BOT_TOKEN} for workspace {name}, but did not list its scopes.")
    if lacks := [scope for scope in SCOPES if scope not in header.replace(",", " ").split()]:
        fix = "Paste docs/slack-manifest.yaml under App Manifest, and reinstall the app."
        return Finding("problem", f"In the Slack workspace {name} the app lacks the scopes {', '.join(lacks)}. {fix}")
    return Finding("ok", f"Slack accepts {BOT_TOKEN} for workspace {name}, with every scope.")


async def _app(token: str, number: int) -> Finding:
    client = AsyncWebClient(base_url=AsyncWebClient.BASE_URL, retry_handlers=[])
    with trying(APP_TOKEN, token, number):
        await call(lambda: client.apps_connections_open(app_token=token))
    return Finding("ok", f"Slack accepts {APP_TOKEN}.")
