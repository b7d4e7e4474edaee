"""`backup`, `restore`, `move` and `forget` work on the database."""

import asyncio
import shlex
import time
from argparse import Namespace
from pathlib import Path

from bot.cli.arguments import Failure
from bot.cli.errors import explained, read_settings, warn_of_tilde
from bot.messages import User
from bot.storage import Database, files
from bot.upkeep import backups, forgetting
from bot.upkeep.move import move_game
from bot.upkeep.restore import restore_all, restore_game


def _database(arguments: Namespace) -> Path:
    warn_of_tilde(arguments.db)
    return Path(arguments.db or read_settings().nextwar_db)


def _games(count: int) -> str:
    return f"{count} {'game' if count == 1 else 'games'}"


def backup(arguments: Namespace) -> None:
    with explained():
        count = backups.back_up(_database(arguments), arguments.file)
    print(f"Backed up {_games(count)} to {arguments.file}. It holds their secrets, so keep it private.")


def restore(arguments: Namespace) -> None:
    with explained():
        database = _database(arguments)
        now = time.time()
        if arguments.game:
            code = asyncio.run(restore_game(arguments.file, database, arguments.game.strip().upper(), now))
            print(f"Restored game {code} into {database}.")
        else:
            count, aside = restore_all(arguments.file, database, now)
            kept = f" What was there is now {aside}." if aside else ""
            print(f"Restored {_games(count)} into {database}.{kept}")
    print("When the bot starts, it tells each unfinished game's channel, and announces a new seed.")


def move(arguments: Namespace) -> None:
    code = arguments.code.strip().upper()
    with explained():
        codes = asyncio.run(move_game(_database(arguments), code, arguments.file, time.time()))
    print(f"Moved {' and '.join(codes)} to {arguments.file}. It has every secret, so keep it private and safe.")
    print(f"On the new host, stop the bot and run: nextwar restore {shlex.quote(arguments.file.name)} --game {code}")


def forget(arguments: Namespace) -> None:
    if (arguments.platform == "slack") != bool(arguments.workspace):
        raise Failure("A Slack user needs --workspace, and no other takes it.")
    with explained():
        path = _database(arguments)
        files.read_only(path).close()
        count = asyncio.run(_forget(path, User(arguments.platform, arguments.workspace, arguments.user)))
    print(f"Deleted what was kept about {arguments.user}, and took their name off {_games(count)}.")


async def _forget(path: Path, user: User) -> int:
    async with await Database.open(path) as database:
        return await forgetting.forget(database, user, time.time())
