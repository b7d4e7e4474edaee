"""The rest of the bot sees a chat platform as an `Adapter`."""

from typing import Protocol

from bot.messages import Courier

# Discord resets the token of a bot that connects 1,000 times in a day.
RECONNECT_SECONDS = 300.0


class CannotConnect(Exception):
    """A platform refused us or did not answer. The text gives an operator the cause and the fix, never a token."""


class Adapter(Courier, Protocol):
    """A connection to a chat platform is started once; a restart takes a new one."""

    async def start(self) -> None:
        """Return once connected, or raise `CannotConnect` with nothing left open."""

    async def wait_closed(self) -> None:
        """Return after `close`. Raise `CannotConnect` if the connection is lost for good."""

    async def close(self) -> None:
        """Finish the answers under way, then disconnect. Safe to call at any time, and twice."""
