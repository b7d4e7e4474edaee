"""Orders come at a fixed rate across many games, whether or not the bot keeps up."""

import asyncio
import os
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from bot.bench.figures import Figure, PeakMemory, Sizes, p95
from bot.bench.pictures import draw
from bot.bench.rig import STANDARD, Move, Rig, clone, open_rig, store_games
from bot.storage.letters import Scene

_MAPS_EVERY = 10
# What has not been begun this long after the last order was due is given up.
_GRACE_SECONDS = 3.0
# A queue that is keeping up still wavers by a few.
_WAVER = 10


@dataclass(slots=True)
class _Order:
    """Times are seconds since the load began. One that never came is None."""

    move: Move
    due: float
    scene: Scene | None
    committed: float | None = None
    pictured: float | None = None


async def measure(sizes: Sizes, directory: Path) -> list[Figure]:
    async with open_rig(directory / "load.db", apart=True) as rig:
        games = await _prepare(rig, sizes)
        await store_games(rig, sizes.stored - sizes.games - 1)
        orders = [order for each in games.values() for order in each]
        rig.outbox.start()
        began = time.perf_counter()
        end = sizes.seconds + _GRACE_SECONDS
        async with asyncio.TaskGroup() as tasks:
            for name, own in games.items():
                tasks.create_task(_give(rig, name, own, began, end))
            queued = await _watch(rig, orders, began, sizes.seconds)
        peak = PeakMemory()
        peak.sample([os.getpid(), *rig.workers.pids()])
    ended = max(end, time.perf_counter() - began)
    commits = [(order.committed or ended) - order.due for order in orders]
    pictures = [(order.pictured or ended) - order.due for order in orders if order.scene]
    done = [order.committed for order in orders if order.committed]
    taken = len(done) / (sizes.seconds if len(done) == len(orders) and max(done) <= end else max(end, *done))
    growth = mean(queued[len(queued) * 3 // 4 :]) - mean(queued[: len(queued) // 4])
    memory = Figure("memory", f"Peak memory with {sizes.stored:,} games stored", peak.bytes / 1e6, "MB", most=300)
    return [
        Figure("load", f"Orders taken across {sizes.games} games", taken, "a second", least=sizes.rate),
        Figure("load-commit", "Under load, 95% committed within", 1000 * p95(commits), "ms", most=250),
        Figure("load-pictures", "Under load, 95% pictured within", 1000 * p95(pictures), "ms", most=1000),
        Figure("load-queues", f"Growth of the queues in {sizes.seconds} s", growth, "items", most=_WAVER),
        *([memory] if peak.bytes else []),
    ]


async def _prepare(rig: Rig, sizes: Sizes) -> dict[str, list[_Order]]:
    """Store copies of one game, spread evenly over its course, and return what each is to be told."""
    total = sizes.rate * sizes.seconds
    each = -(-total // sizes.games)
    await rig.begin(STANDARD)
    moves: list[Move] = []
    scenes: list[Scene | None] = []
    while (move := await rig.hint()) and move.turn <= sizes.turns:
        await rig.say(move.user, move.text)
        moves.append(move)
        scenes.append(await rig.deliver())
    if len(moves) < each:
        raise RuntimeError(f"Each game would need {each} orders, and has {len(moves)}. Give more --games.")
    shown = [scene for scene in scenes if scene]
    # A bot that has been running has drawn the printed map already.
    for scene in shown:
        await draw(rig, scene)
    starts = [game * (len(moves) - each + 1) // sizes.games for game in range(sizes.games)]
    names = [f"LOAD{game}" for game in range(sizes.games)]
    await rig.begin(STANDARD, "original")
    for index, move in enumerate(moves[: starts[-1] + 1]):
        clone(rig.path, "original", (name for name, start in zip(names, starts, strict=True) if start == index))
        await rig.say(move.user, move.text, "original")
    await rig.deliver()
    games: dict[str, list[_Order]] = {name: [] for name in names}
    for number in range(total):
        nth, game = divmod(number, sizes.games)
        scene_due = None if number % _MAPS_EVERY else shown[number // _MAPS_EVERY % len(shown)]
        games[names[game]].append(_Order(moves[starts[game] + nth], number / sizes.rate, scene_due))
    return games


async def _give(rig: Rig, name: str, orders: list[_Order], began: float, end: float) -> None:
    for order in orders:
        await asyncio.sleep(began + order.due - time.perf_counter())
        if time.perf_counter() - began > end:
            return
        await rig.say(order.move.user, order.move.text, name)
        order.committed = time.perf_counter() - began
        if order.scene and await draw(rig, order.scene):
            order.pictured = time.perf_counter() - began


async def _watch(rig: Rig, orders: list[_Order], began: float, seconds: int) -> list[int]:
    """Count the orders, pictures and posts that are waiting, at twenty moments."""
    queued = []
    for moment in range(1, 21):
        await asyncio.sleep(began + seconds * moment / 20 - time.perf_counter())
        now = time.perf_counter() - began
        waiting = sum(o.due <= now and (o.pictured if o.scene else o.committed) is None for o in orders)
        async with rig.database.reading() as db:
            ((posts,),) = await db.rows("SELECT count(*) FROM outbox WHERE status = 'pending'")
        queued.append(waiting + posts)
    return queued
