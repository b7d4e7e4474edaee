"""An adapter keeps track of the answers that it is working on, so that closing can let them finish."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.adapters import Recent
from bot.messages import TryLater, Undeliverable

log = logging.getLogger(__name__)

_GRACE_SECONDS = 10.0


def task_name(request_id: str) -> str:
    return f"nextwar-answer-{request_id}"


class Answering:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._seen = Recent()
        self._finishing = False

    def begin(self, request_id: str, answer: Callable[[], Awaitable[None]]) -> None:
        """Answer in the background, unless this is a redelivery, or comes so late that it would be cut off."""
        if not self._finishing and self._seen.add(request_id):
            task = asyncio.create_task(_logging_failure(request_id, answer), name=task_name(request_id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        self._finishing = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_GRACE_SECONDS)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def _logging_failure(request_id: str, answer: Callable[[], Awaitable[None]]) -> None:
    try:
        await answer()
    except (Undeliverable, TryLater) as error:
        log.warning("Could not answer request %s: %s", request_id, error)
    except Exception:
        log.exception("Could not answer request %s", request_id)
