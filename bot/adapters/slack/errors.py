"""Slack's refusals are translated for the outbox."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.messages import NotConnected, TryLater, Undeliverable, Unreachable

T = TypeVar("T")

BAD_TOKEN = {
    "account_inactive",
    "invalid_auth",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}
NOT_A_MEMBER = {"not_in_channel", "channel_not_found"}

_PASSING = {"fatal_error", "internal_error", "request_timeout", "service_unavailable", "team_added_to_org"}
# Only these cost a post, or its files.
_ABOUT_CONTENT = {
    *("invalid_arguments", "invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "no_text"),
    *("blocked_file_type", "file_type_not_allowed", "file_upload_size_restricted", "storage_limit_reached"),
    *("file_uploads_disabled", "file_uploads_except_images_disabled", "slack_connect_file_upload_sharing_blocked"),
}
WORKSPACE_CAUSES = {
    "accesslimited": "the workspace does not allow this machine's address; ask an admin to allow it",
    "message_limit_exceeded": "the workspace is sending too many messages",
    "org_login_required": "the workspace is moving to Enterprise Grid",
}
_CAUSES = {
    "not_in_channel": "the bot is not in the channel; invite it with /invite",
    "channel_not_found": "the channel is gone, or is private and the bot is not in it; invite it with /invite",
    "is_archived": "the channel is archived; unarchive it",
    "restricted_action": "the bot may not post there; ask an admin to allow it",
    "restricted_action_read_only_channel": "the channel is read-only; ask its manager to let the bot post",
    "restricted_action_thread_only_channel": "the channel takes only replies; ask its manager to let the bot post",
    "ekm_access_denied": "an admin has suspended messages there",
    "user_disabled": "the user's account is deactivated",
    "missing_scope": "the app lacks a scope; paste the current manifest and reinstall it",
}
_TRIES = 3
_LONGEST_WAIT = 5.0


class Refused(Exception):
    """`code` is Slack's own word for why."""

    def __init__(self, code: str) -> None:
        cause = _CAUSES.get(code) or WORKSPACE_CAUSES.get(code)
        super().__init__(
            f"Slack refused the request: {cause} ({code})" if cause else f"Slack refused the request: {code}"
        )
        self.code = code


class ContentRefused(Refused, Undeliverable):
    """Another message would be taken there."""


class Closed(Refused, Unreachable):
    """Any message would be refused there."""


class RefusedForNow(Refused, TryLater):
    """Nothing says that the message or the channel is at fault."""


class RateLimited(TryLater):
    """Slack did nothing with the request, so it is safe to repeat."""


class BadToken(NotConnected):
    def __init__(self, code: str) -> None:
        super().__init__(f"Slack does not accept the token ({code})")
        self.code = code


async def call(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, sitting out short rate limits. A failure is `Refused` or `TryLater`."""
    for _ in range(_TRIES - 1):
        try:
            return await _once(request)
        except RateLimited as limit:
            if limit.seconds is None or limit.seconds > _LONGEST_WAIT:
                raise
            await asyncio.sleep(limit.seconds)
    return await _once(request)


async def _once(request: Callable[[], Awaitable[T]]) -> T:
    try:
        return await request()
    except SlackApiError as error:
        response = error.response
        if not isinstance(response, AsyncSlackResponse):
            raise TryLater("Slack's answer could not be read") from error
        code = response.data.get("error", "") if isinstance(response.data, dict) else ""
        raise failure(response.status_code, code, response.headers) from error
    except (SlackRequestError, aiohttp.ClientError, OSError) as error:
        # The error's own text can hold a response URL, which is a secret.
        raise TryLater(f"The request to Slack failed ({type(error).__name__})") from error


def failure(status: int, code: str, headers: Mapping[str, str]) -> Exception:
    if status == 429 or code in ("ratelimited", "rate_limited"):
        wait = next((str(value) for name, value in headers.items() if name.lower() == "retry-after"), "")
        return RateLimited("Slack's rate limit", float(wait) if wait.isdecimal() else None)
    if code in BAD_TOKEN:
        return BadToken(code)
    if status >= 500 or code in _PASSING or not code:
        return TryLater(f"Slack answered with HTTP {status} {code}".strip())
    if code in _CAUSES:
        return Closed(code)
    return ContentRefused(code) if code in _ABOUT_CONTENT else RefusedForNow(code)
