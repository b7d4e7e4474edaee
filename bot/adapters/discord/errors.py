"""Discord's refusals are translated for the outbox."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.messages import DirectMessagesBlocked, NotConnected, TryLater, Undeliverable, Unreachable

_ALLOW_DIRECT_MESSAGES = (
    "Discord won't let me send you direct messages. Open this server's menu, choose Privacy Settings and turn on "
    "Direct Messages; and unblock me if you have blocked me."
)
_BLOCKED = {50007, 50278}
_OPENING_TOO_FAST = 40003
_MISSING_PERMISSIONS = 50013
_EXPIRED = {10015, 50027}
# Only these cost a post. They tell of its size or form, its files, or a filter that its words have tripped.
_ABOUT_CONTENT = {20009, 30015, 40005, 50006, 50035, 50045, 50046, 50110, 200000, 240000}
_TOO_LARGE = 413
HIDDEN = {10003, 10004, 50001}
_CAUSES = {
    10003: "the channel no longer exists",
    10004: "the bot is no longer in the server; invite it again",
    10013: "the user no longer exists",
    50001: "the bot cannot see the channel; give it View Channel, mention it there if that is a private thread, "
    "or invite it again if it was removed",
    _MISSING_PERMISSIONS: "the bot may not post there; give it Send Messages and Send Messages in Threads",
    50083: "the thread is archived; reopen it",
    160005: "the thread is locked; unlock it",
}


class RateLimited(TryLater):
    """This says nothing against the message itself, unlike other passing failures."""


class ContentRefused(Undeliverable):
    """The destination is there, and might take the same message without its files."""


class NotPermitted(ContentRefused, Unreachable):
    """Discord does not say whether it is the files or any message that the bot may not post."""


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise RateLimited("Discord's rate limit", error.retry_after) from error
    except discord.HTTPException as error:
        raise _translate(error) from error
    except (aiohttp.ClientError, OSError) as error:
        # The error's own text can hold a URL, and an interaction's URL holds its token.
        raise TryLater(f"Discord could not be reached ({type(error).__name__})") from error


def _translate(error: discord.HTTPException) -> Exception:
    if error.code in _BLOCKED:
        return DirectMessagesBlocked(_ALLOW_DIRECT_MESSAGES)
    if error.status == 429 or error.code == _OPENING_TOO_FAST:
        wait = error.response.headers.get("Retry-After", "")
        return RateLimited("Discord's rate limit", float(wait) if wait.replace(".", "", 1).isdecimal() else None)
    if error.code in _EXPIRED:
        return Unreachable("The interaction has expired")
    if error.status == 401:
        return NotConnected("Discord no longer accepts DISCORD_TOKEN")
    if error.status >= 500:
        return TryLater(f"Discord answered with HTTP {error.status}")
    # With no code, the text is a proxy's page, which differs each time.
    cause = _CAUSES.get(error.code, error.text) if error.code else "no reason given"
    reason = f"Discord refused the request: {cause} (error {error.code or error.status})"
    if error.code == _MISSING_PERMISSIONS:
        return NotPermitted(reason)
    if error.code in _CAUSES:
        return Unreachable(reason)
    if error.code in _ABOUT_CONTENT or error.status == _TOO_LARGE:
        return ContentRefused(reason)
    return TryLater(reason)
