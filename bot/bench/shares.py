"""Another game's `status` and `map` are timed on an idle bot, and while one user does their worst."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from bot.app import Bot
from bot.bench import costly_files, greedy
from bot.bench.figures import Figure, PeakMemory, Sizes, p95
from bot.bench.piped import PLATFORM, Nowhere, worded
from bot.bench.rig import ADVANCED, HOME, SEED, STANDARD, clone, open_rig
from bot.messages import Channel, Request, User
from bot.throttle import Throttled
from engine.core.saving import load_state, save_state
from engine.series.state import Spent

_DATABASE = "shares.db"
_COMMANDS = ("status", "map")
# Copies of the other game, so that none of its players asks often enough to meet a limit.
_OTHERS = [f"OTHER{number}" for number in range(50)]
_PAUSE_SECONDS = 0.1
_COMPUTER_GAMES = 40
_LATE_TURN = 10

Timings = dict[str, list[float]]


async def measure(sizes: Sizes, directory: Path) -> list[Figure]:
    # In another process, so that the memory that it takes is not counted as the bot's.
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        player = await asyncio.wrap_future(process.submit(_prepare_apart, sizes, directory))
    # `serve` has these in memory too.
    for adapter in ("discord", "slack"):
        import_module(f"bot.adapters.{adapter}")
    bot = await Bot.open(directory / _DATABASE, SEED, apart=True)
    try:
        bot.outbox.add(Nowhere())
        bot.outbox.start()
        others = _Others(bot, player)
        await others.time(_after(min(3, sizes.seconds)))
        idle = await others.time(_after(sizes.seconds / 4))
        busy = await _under_load(bot, others, sizes, directory)
    finally:
        await bot.close()
    figures = [figure for command in _COMMANDS for figure in _figures(command, idle[command], busy[command])]
    if peak := others.peak.bytes:
        figures.append(Figure("shares-memory", "Peak memory of all the bot's processes", peak / 1e6, "MB", most=400))
    return figures


class _Others:
    """The players of the other game go through the same limits as under `serve`."""

    def __init__(self, bot: Bot, player: str) -> None:
        self.commands = Throttled(bot.referee, time.monotonic, bot.workers.shares)
        self.peak = PeakMemory()
        self._bot = bot
        self._player = player
        self._numbers = count()

    async def time(self, enough: Callable[[], bool]) -> Timings:
        timings: Timings = {command: [] for command in _COMMANDS}
        while True:
            name = _OTHERS[next(self._numbers) % len(_OTHERS)]
            await self.alter(name)
            for command in _COMMANDS:
                await asyncio.sleep(_PAUSE_SECONDS)
                timings[command].append(await self._ask(name, command))
            self.peak.sample([os.getpid(), *self._bot.workers.pids()])
            if enough():
                return timings

    async def alter(self, channel: str) -> None:
        """Give a game a public tally that none has had, so that its pictures are not remembered."""
        async with self._bot.database.writing() as db:
            sql = "SELECT code, state FROM games WHERE code = (SELECT game FROM channels WHERE id = ?)"
            ((code, text),) = await db.rows(sql, channel)
            state = load_state(text)
            spent = next((each for each in state.corners if isinstance(each, Spent)), Spent())
            altered = replace(spent, turn={**spent.turn, "bench": next(self._numbers)})
            state = replace(state, corners=(*(each for each in state.corners if each is not spent), altered))
            await db.run("UPDATE games SET state = ? WHERE code = ?", save_state(state), code)

    async def _ask(self, name: str, command: str) -> float:
        user = User(PLATFORM, name, self._player)
        request = Request(f"{command}-{next(self._numbers)}", user, user.id, Channel(PLATFORM, name, name), command)
        began = time.perf_counter()
        reply = await self.commands.handle(request)
        if reply.error or (command == "map" and not reply.messages[-1].files):
            raise RuntimeError(f"Another game's '{command}' failed: {worded(reply.messages[-1])}")
        return time.perf_counter() - began


async def _under_load(bot: Bot, others: _Others, sizes: Sizes, directory: Path) -> Timings:
    """Time the other game until the seconds are up and every kind of request has been answered."""
    user = greedy.Greedy(others.commands, directory, sizes.turns + 1, partial(others.alter, HOME))
    late = _after(sizes.seconds)
    bot.timer.start()
    tasks = [asyncio.create_task(work) for work in (user.send_for_ever(), user.type_for_ever())]
    try:
        return await others.time(lambda: (late() and user.rounds > 0) or any(task.done() for task in tasks))
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task


def _after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def _figures(command: str, idle: list[float], busy: list[float]) -> list[Figure]:
    figures = []
    statistics: dict[str, Callable[[list[float]], float]] = {"median": median, "95%": p95}
    for name, statistic in statistics.items():
        times = f"{1000 * statistic(busy):.1f} ms against {1000 * statistic(idle):.1f}"
        id = f"{command}-{name.removesuffix('%')}"
        figures.append(
            Figure(id, f"Another's {command}, {name}: {times}", statistic(busy) / statistic(idle), "times", 3)
        )
    return figures


def _prepare_apart(sizes: Sizes, directory: Path) -> str:
    return asyncio.run(_prepare(sizes, directory))


async def _prepare(sizes: Sizes, directory: Path) -> str:
    """Write the games and the files, and return the player who is to move in the other game."""
    async with open_rig(directory / _DATABASE) as rig:
        await rig.begin(STANDARD, "other")
        await rig.skip_to(2, "other")
        player = await rig.mover("other")
        clone(rig.path, "other", _OTHERS)
        await rig.begin(ADVANCED)
        await rig.skip_to(min(max(1, sizes.turns), _LATE_TURN))
        # A move can be taken back, so it can be given again and again.
        while (move := await rig.hint()) and not (move.user == greedy.USER.id and move.text.startswith("move")):
            await rig.say(move.user, move.text)
        clone(rig.path, HOME, ["ENDED"])
        await rig.say("ann", "resign confirm", "ENDED")
        export = (await rig.ask("ann", "export", "ENDED")).messages[-1].files[0].data
        for number in range(min(_COMPUTER_GAMES, sizes.games)):
            opening = f"new {ADVANCED}; seat computer allied; seat computer non-allied; start"
            await rig.ask(greedy.USER.id, opening, f"computer-{number}", realm=HOME)
        await rig.deliver()
    (directory / greedy.EXPORT).write_bytes(costly_files.largest_export(export))
    (directory / greedy.WORKBOOK).write_bytes(costly_files.whole_workbook())
    (directory / greedy.ZIP).write_bytes(costly_files.many_ids())
    return player
