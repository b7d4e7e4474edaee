"""Turns a letter's scene into pictures, off the event loop."""

import logging
from dataclasses import replace

from bot.delivery.easels import Easel, EaselApart
from bot.messages import Code, Message, Span
from bot.storage import Database, history
from bot.storage.editions import Editions
from bot.storage.letters import Letter

log = logging.getLogger(__name__)

LONGEST_QUEUE = 48


class Studio:
    """One that draws `apart` has a process of its own, which is worth its memory only to a bot with many games."""

    def __init__(self, editions: Editions, database: Database, apart: bool = False) -> None:
        self._database = database
        self._easel = EaselApart(editions) if apart else Easel(editions)
        self._queued = 0

    async def finish(self, letter: Letter) -> Message:
        """The message with its pictures or, if they cannot be drawn, with a note instead."""
        if letter.scene is None:
            return letter.message
        if self._queued >= LONGEST_QUEUE:
            return _without_picture(letter.message, "I am too busy to draw the map just now.")
        self._queued += 1
        try:
            past = await self._phases(letter.scene.replay) if letter.scene.replay else []
            files = await self._easel.draw(letter.scene, past)
        except Exception:
            log.exception("Could not draw a map")
            return _without_picture(letter.message, "I could not draw the map.")
        finally:
            self._queued -= 1
        return replace(letter.message, files=(*letter.message.files, *files))

    async def _phases(self, code: str) -> list[bytes]:
        async with self._database.reading() as db:
            return await history.packed_phases(db, code)

    def close(self) -> None:
        self._easel.close()


def _without_picture(message: Message, why: str) -> Message:
    note: tuple[Span, ...] = (f"\n{why} ", Code("units"), " lists where everything is.")
    return replace(message, text=(*message.text, *note))
