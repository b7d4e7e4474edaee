"""`serve`, `table`, and `nextwar` alone run the bot."""

import asyncio
import logging
import signal
import sys
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from bot.adapters.table import run_table
from bot.app import Bot
from bot.cli.arguments import Failure
from bot.cli.errors import explained, read_settings, warn, warn_of_tilde
from bot.connections import Adapter
from bot.logs import start_logging
from bot.settings import Settings, unknown_settings
from bot.throttle import Throttled
from bot.upkeep import disks

log = logging.getLogger(__name__)

_TABLE_DATABASE = Path("table.db")


def serve_or_play(_: Namespace) -> None:
    with explained():
        settings = read_settings()
        if settings.has_tokens:
            _serve(settings)
            return
        print("No Discord or Slack token is set (see .env.example), so this is the terminal table.\n", flush=True)
        # A person would not expect to lose a game by leaving; a script would not expect to find one.
        run_table(_TABLE_DATABASE if sys.stdin.isatty() else None, Path("out"), None, greet=True)


def table(arguments: Namespace) -> None:
    with explained():
        warn_of_tilde(arguments.db)
        run_table(arguments.db, arguments.out, arguments.seed, as_json=arguments.jsonl)


def serve(_: Namespace) -> None:
    with explained():
        _serve(read_settings())


def _serve(settings: Settings) -> None:
    _require_lasting_disks(settings)
    if not settings.has_tokens:
        raise Failure(
            "There is nothing to serve. Set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, in the"
            " environment or in .env. 'nextwar table' needs no token."
        )
    # A host who has games keeps serving them. One who is setting up has nothing to lose, and is watching.
    misspelt = [unknown.name for unknown in unknown_settings() if unknown.misspelt]
    if misspelt and not settings.nextwar_db.exists():
        raise Failure(f"Correct or remove {', '.join(misspelt)} before the first start.")
    start_logging(settings.nextwar_log, settings.tokens)
    asyncio.run(serve_until_stopped(settings))


def _require_lasting_disks(settings: Settings) -> None:
    problems = []
    for finding in disks.examine(settings.backups, disks.Machine.local()):
        if finding.level == "problem":
            problems.append(finding.text)
        else:
            warn(finding.text)
    if problems:
        raise Failure(f"The bot has not started. {' '.join(problems)}")


async def serve_until_stopped(settings: Settings) -> None:
    workspaces = settings.slack()
    bot = await Bot.open(settings.nextwar_db, apart=True)
    backups = asyncio.create_task(settings.backups.run(time.time))
    try:
        commands = Throttled(bot.referee, time.monotonic, bot.workers.shares)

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
