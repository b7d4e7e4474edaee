"""Where pictures are drawn: in threads, or in a second process, which can use a second core."""

import asyncio
import faulthandler
import logging
import os
import signal
import threading
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process

import scenarios
from bot.delivery.drawing import draw
from bot.logs import described
from bot.messages import File
from bot.storage.editions import Editions
from bot.storage.letters import Scene
from engine.components import Components

log = logging.getLogger(__name__)

_THREADS = 2
_MOST_EDITIONS = 8
# A process that takes this long over one scene is taken to have hung.
LONGEST_DRAWING = 60.0


class DrawingFailed(Exception):
    """Its text is the second process's traceback, with what may be secret left out."""


class Easel:
    def __init__(self, editions: Editions) -> None:
        self._editions = editions
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="nextwar-draw")

    async def draw(self, scene: Scene, past: list[bytes]) -> list[File]:
        components = await self._editions.pinned(scene.bundle)
        return await asyncio.get_running_loop().run_in_executor(self._threads, draw, components, scene, past)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


class EaselApart(Easel):
    """A process that has died or hung is replaced. Where the host allows none, it draws in threads."""

    def __init__(self, editions: Editions) -> None:
        super().__init__(editions)
        self._turn = asyncio.Lock()
        self._process = _start()

    async def draw(self, scene: Scene, past: list[bytes]) -> list[File]:
        async with self._turn:
            for last_try in (False, True):
                if self._process is None:
                    break
                try:
                    return await self._ask(self._process, scene, past)
                except BrokenProcessPool:
                    log.warning("The process that draws the maps has ended, so I am starting another")
                    self._process = _start()
                    if last_try:
                        raise
        return await super().draw(scene, past)

    async def _ask(self, process: Executor, scene: Scene, past: list[bytes]) -> list[File]:
        run = asyncio.get_running_loop().run_in_executor
        files = await run(process, _draw_there, scene, past, None)
        if files is None:
            files = await run(process, _draw_there, scene, past, await self._editions.bundle(scene.bundle))
        return files or []

    def close(self) -> None:
        super().close()
        if self._process:
            self._process.shutdown(cancel_futures=True)


def _start() -> Executor | None:
    try:
        process = ProcessPoolExecutor(1, get_context("spawn"), _settle_in)
        # So that the first picture does not wait for the imports.
        process.submit(os.getpid)
    except (OSError, NotImplementedError) as error:
        log.warning("Could not start a process to draw the maps, so they share this one's core: %s", error)
        return None
    return process


# The rest runs in the second process.

_editions: dict[str, Components] = {}


def _settle_in() -> None:
    # Ctrl-C and systemd signal every process, and the bot may need a last picture before it stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if bot := parent_process():
        bot.join()
        os._exit(0)


def _draw_there(scene: Scene, past: list[bytes], bundle: scenarios.Bundle | None) -> list[File] | None:
    """None if it needs the scene's bundle."""
    faulthandler.dump_traceback_later(LONGEST_DRAWING, exit=True)
    try:
        components = scenarios.load(bundle) if bundle else _editions.pop(scene.bundle, None)
        if components is None:
            return None
        _editions[scene.bundle] = components
        if len(_editions) > _MOST_EDITIONS:
            del _editions[next(iter(_editions))]
        return draw(components, scene, past)
    except Exception as error:
        report = described(error)
    finally:
        faulthandler.cancel_dump_traceback_later()
    # Raised here, it has no cause, whose text the pool would send along.
    raise DrawingFailed(report)
