"""A letter's scene is drawn by the workers, just before it is sent."""

import logging
from collections.abc import Hashable
from dataclasses import replace

import engine
import render
from bot.messages import Code, File, Message, Span
from bot.storage import Database, history
from bot.storage.database import unpack
from bot.storage.editions import Editions, load_packed
from bot.storage.letters import Letter, Scene
from bot.workers import Busy, OverBudget, Workers
from engine.campaign.secrets import load_campaign
from engine.components import Components
from engine.core.dice import Dice
from engine.core.events import Event
from engine.core.saving import load_state, save_state
from engine.core.state import Ledger, State
from engine.core.tagged import load
from engine.core.view import View, known_state

# Twice the frames that a replay can have, since it drops those in which nothing has moved.
_MOST_PAST = 300

log = logging.getLogger(__name__)


class PictureMaker:
    def __init__(self, editions: Editions, database: Database, workers: Workers) -> None:
        self._editions = editions
        self._database = database
        self._workers = workers

    async def add_to(self, letter: Letter, account: Hashable) -> Message:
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
        if not scene.campaign:
            # Workers remember results by their arguments, so a secret in those would show in how fast a map comes.
            seen = view_of(await self._editions.pinned(scene.bundle), load_state(scene.state), scene.side)
            scene = replace(scene, state=save_state(_all_that_shows(seen)))
        past: list[bytes] = []
        if scene.replay:
            async with self._database.reading() as db:
                past = await history.packed_phases(db, scene.replay)
        run = self._workers.slow if scene.costly else self._workers.quick
        return await run(account, draw, bundle, scene, past)


def _without_picture(message: Message, why: str) -> Message:
    note: tuple[Span, ...] = (f"\n{why} ", Code("units"), " lists where everything is.")
    return replace(message, text=(*message.text, *note))


def view_of(components: Components, state: State, side: str | None) -> View:
    """Looking at a state rolls nothing, so it needs neither the seed nor the ledger."""
    return engine.resume(components, state, Ledger(), Dice("")).view(side)


def _all_that_shows(view: View) -> State:
    """A secret order may make a corner that looks untouched, so neither those nor the corners' order are kept."""
    corners = tuple(corner for _, corner in sorted(view.corners.items()) if corner != type(corner)())
    return replace(known_state(view), corners=corners, outcome=view.outcome)


def draw(bundle: bytes, scene: Scene, past: list[bytes]) -> list[File]:
    """Draw a scene, as a worker's job. `past` has the packed states that a replay begins with."""
    if scene.campaign:
        picture = render.campaign(load_campaign(scene.state), scene.campaign)
        return [File(picture.name, picture.data, picture.alt)]
    components = load_packed(bundle)
    view = view_of(components, load_state(scene.state), scene.side)
    if scene.replay:
        step = 1 + len(past) // _MOST_PAST
        earlier = [view_of(components, load_state(unpack(state)), scene.side) for state in past[::step]]
        pictures = [render.replay([*earlier, view])]
    elif scene.caption:
        pictures = render.highlight(view, scene.lit, scene.caption)
    elif scene.arrows or scene.targets:
        pictures = render.plan(view, scene.arrows, scene.targets)
    elif scene.where is None:
        pictures = render.report(view, [load(Event, event) for event in scene.events])
    else:
        pictures = render.look(view, scene.where)
    return [File(picture.name, picture.data, picture.alt) for picture in pictures]
