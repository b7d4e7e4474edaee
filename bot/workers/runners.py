"""A job runs in a worker process, within a budget, or in a thread of the bot's own."""

import asyncio
import io
import logging
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple

from bot.workers.child import JOB_HEADER, OUT_OF_MEMORY, OUTCOME_HEADER, Budget
from bot.workers.jobs import JobFailed, OverBudget, perform

log = logging.getLogger(__name__)

# By the clock. A process that has neither answered nor used up its processor time by then has hung.
LONGEST_WAIT = 240.0
_PIECE = 2**18
# Without these, glibc keeps much of what a large job has freed.
_THRIFTY = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": str(2**20), "MALLOC_TRIM_THRESHOLD_": str(2**22)}
_PROGRAM = "import sys; from bot.workers.child import serve; serve(*sys.argv[1:])"
_OUT_OF_TIME = -getattr(signal, "SIGPROF", 0) or None
# Compiled libraries abort when they are refused memory.
_OUT_OF_MEMORY = (OUT_OF_MEMORY, -signal.SIGABRT)


class ThreadRunner:
    """It runs one job at a time, with no budget."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="nextwar-worker")

    @property
    def pid(self) -> int | None:
        return None

    async def start(self) -> None:
        """A thread needs no preparation."""

    async def run(self, job: bytes) -> tuple[bytes, float]:
        """Return the job's outcome, and the seconds to charge for it."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, perform, io.BytesIO(job)), 0.0

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)


class ProcessRunner(ThreadRunner):
    """It replaces a process that has ended or hung. Where the host allows none, it uses a thread."""

    def __init__(self, budget: Budget, modules: Sequence[str] = ()) -> None:
        super().__init__()
        self._arguments = (*map(str, astuple(budget)), *modules)
        self._process: Process | None = None
        self._warned = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def start(self) -> None:
        if self._process:
            return
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **_THRIFTY}
        command = (sys.executable, "-P", "-c", _PROGRAM, *self._arguments)
        try:
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, env=environment, limit=2**20
            )
        except (OSError, NotImplementedError) as error:
            if not self._warned:
                log.warning("Could not start a worker process, so costly work shares this one's core: %s", error)
            self._warned = True

    async def run(self, job: bytes) -> tuple[bytes, float]:
        """Try a second process if the first ends, since what earlier jobs left in memory may be the cause."""
        status = None
        for _ in range(2):
            await self.start()
            if self._process is None:
                return await super().run(job)
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    try:
                        return await self._ask(self._process, job)
                    except (asyncio.IncompleteReadError, ConnectionError):
                        status = await self._process.wait()
            except TimeoutError:
                await self._stop()
                return pickle.dumps(JobFailed("A worker process hung.")), 0.0
            except asyncio.CancelledError:
                # Its answer would be taken for the next job's.
                await self._stop()
                raise
            await self._stop()
            # Running out of memory is how a worker is rid of what earlier jobs have left in its caches.
            level = logging.DEBUG if status == OUT_OF_MEMORY else logging.WARNING
            log.log(level, "A worker process has ended with status %s, so I am starting another", status)
            if status == _OUT_OF_TIME:
                return pickle.dumps(OverBudget.of("time")), float(self._arguments[0])
        failure = OverBudget.of("memory") if status in _OUT_OF_MEMORY else JobFailed("Two worker processes died.")
        return pickle.dumps(failure), float(self._arguments[0])

    async def close(self) -> None:
        await self._stop()
        await super().close()

    async def _ask(self, process: Process, job: bytes) -> tuple[bytes, float]:
        assert process.stdin and process.stdout
        process.stdin.write(JOB_HEADER.pack(len(job)))
        for start in range(0, len(job), _PIECE):
            process.stdin.write(job[start : start + _PIECE])
            await process.stdin.drain()
        length, seconds, ending = OUTCOME_HEADER.unpack(await process.stdout.readexactly(OUTCOME_HEADER.size))
        outcome = await process.stdout.readexactly(length)
        if ending:
            await self._stop()
        return outcome, seconds

    async def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
            if process.stdin:
                process.stdin.close()
