"""Gives a letter its pictures and files, which the workers make."""

import logging
from collections.abc import Hashable
from dataclasses import replace

from bot.delivery.drawing import draw
from bot.messages import Code, File, Message, Span
from bot.storage import Database, history
from bot.storage.editions import Editions
from bot.storage.letters import Letter, Scene
from bot.workers import Busy, OverBudget, Workers

log = logging.getLogger(__name__)


class Studio:
    def __init__(self, editions: Editions, database: Database, workers: Workers) -> None:
        self._editions = editions
        self._database = database
        self._workers = workers

    async def finish(self, letter: Letter, account: Hashable) -> Message:
        """Return the message with its pictures or, if they cannot be drawn, with a note instead."""
        if letter.scene is None:
            return letter.message
        try:
            files = await self._draw(letter.scene, account)
        except Busy:
            return _without_picture(letter.message, "I am too busy to draw the map just now.")
        except OverBudget:
            return _without_picture(letter.message, "That map is too much for me to draw.")
        except Exception:
            log.exception("Could not draw a map")
            return _without_picture(letter.message, "I could not draw the map.")
        return replace(letter.message, files=(*letter.message.files, *files))

    async def _draw(self, scene: Scene, account: Hashable) -> list[File]:
        bundle = await self._editions.packed(scene.bundle)
        past: list[bytes] = []
        if scene.replay:
            async with self._database.reading() as db:
                past = await history.packed_phases(db, scene.replay)
        run = self._workers.slow if scene.costly else self._workers.quick
        return await run(account, draw, bundle, scene, past)


def _without_picture(message: Message, why: str) -> Message:
    note: tuple[Span, ...] = (f"\n{why} ", Code("units"), " lists where everything is.")
    return replace(message, text=(*message.text, *note))
