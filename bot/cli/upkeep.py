"""`backup`, `restore` and `forget`."""

import asyncio
import time
from argparse import Namespace
from pathlib import Path

from bot.cli.arguments import Failure
from bot.cli.errors import explained, read_settings, warn_of_tilde
from bot.messages import User
from bot.storage import Database, files
from bot.upkeep import backups, forgetting, restoring


def _database(arguments: Namespace) -> Path:
    warn_of_tilde(arguments.db)
    return Path(arguments.db or read_settings().nextwar_db)


def _games(count: int) -> str:
    return f"{count} game{'s' * (count != 1)}"


def backup(arguments: Namespace) -> None:
    with explained():
        count = backups.back_up(_database(arguments), arguments.file)
    print(f"Backed up {_games(count)} to {arguments.file}. It holds their secrets, so keep it private.")


def restore(arguments: Namespace) -> None:
    with explained():
        database, now = _database(arguments), time.time()
        if arguments.game:
            code = asyncio.run(restoring.restore_game(arguments.file, database, arguments.game.strip().upper(), now))
            print(f"Restored game {code} into {database}.")
        else:
            count, aside = restoring.restore_all(arguments.file, database, now)
            print(f"Restored {_games(count)} into {database}." + f" What was there is now {aside}." * bool(aside))
    print("When the bot starts, it tells each unfinished game's channel, and announces a new seed.")


def forget(arguments: Namespace) -> None:
    if (arguments.platform == "slack") != bool(arguments.workspace):
        raise Failure("A Slack user needs --workspace, and no other takes it.")
    with explained():
        path = _database(arguments)
        files.read_only(path).close()
        count = asyncio.run(_forget(path, User(arguments.platform, arguments.workspace, arguments.user)))
    print(f"Deleted what was kept about {arguments.user}, and took their name off {_games(count)}.")


async def _forget(path: Path, user: User) -> int:
    database = await Database.open(path)
    try:
        return await forgetting.forget(database, user, time.time())
    finally:
        await database.close()
