"""`serve`, `table`, and `nextwar` alone."""

import asyncio
import logging
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.adapters import Adapter, CannotConnect
from bot.adapters.table import run_table
from bot.app import Bot
from bot.cli.arguments import Failure
from bot.logs import start_logging
from bot.settings import BadSettings, Settings
from bot.storage import StorageError
from bot.throttle import Throttled

log = logging.getLogger(__name__)

_TABLE_DATABASE = Path("table.db")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (BadSettings, CannotConnect, StorageError) as error:
        raise Failure(str(error)) from None


def serve_or_play(arguments: Namespace) -> None:
    with explained():
        if Settings.read().has_tokens:
            serve(arguments)
            return
        print("No Discord or Slack token is set (see .env.example), so this is the terminal table.\n", flush=True)
        # A person would not expect to lose a game by leaving; a script would not expect to find one.
        run_table(_TABLE_DATABASE if sys.stdin.isatty() else None, Path("out"), None, greet=True)


def table(arguments: Namespace) -> None:
    with explained():
        run_table(arguments.db, arguments.out, arguments.seed, as_json=arguments.jsonl)


def serve(_: Namespace) -> None:
    with explained():
        settings = Settings.read()
        if not settings.has_tokens:
            raise Failure(
                "There is nothing to serve. Set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, in the"
                " environment or in .env. 'nextwar table' needs no token."
            )
        start_logging(settings.nextwar_log, settings.tokens)
        asyncio.run(serve_until_stopped(settings))


async def serve_until_stopped(settings: Settings) -> None:
    workspaces = settings.slack()
    bot = await Bot.open(settings.nextwar_db, draws_apart=True)
    backups = asyncio.create_task(settings.backups.run(time.time))
    try:
        commands = Throttled(bot.referee, time.monotonic)

        def adapter(platform: str) -> Adapter:
            if platform == "discord":
                from bot.adapters.discord import DiscordAdapter

                return DiscordAdapter(settings.discord, commands)
            from bot.adapters.slack import SlackAdapter

            return SlackAdapter(workspaces, commands)

        wanted = {"discord": settings.discord, "slack": workspaces}
        serving = asyncio.create_task(bot.serve([adapter(name) for name in wanted if wanted[name]], adapter))
        for number in (signal.SIGINT, signal.SIGTERM):
            # Windows has no such handlers; there Ctrl-C cancels this task, and with it the one it awaits.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, _stop, serving)
        with suppress(asyncio.CancelledError):
            await serving
        log.info("Stopped")
    finally:
        backups.cancel()
        await bot.close()


def _stop(serving: asyncio.Task[None]) -> None:
    """A second signal must not cut off the order that the first is waiting for."""
    if not serving.cancelling():
        serving.cancel()
