"""Which pictures a scene asks for."""

import engine
import render
from bot.messages import File
from bot.storage.database import unpack
from bot.storage.editions import load_packed
from bot.storage.letters import Scene
from engine.campaign.secrets import load_campaign
from engine.components import Components
from engine.core.dice import Dice
from engine.core.events import Event
from engine.core.saving import load_state
from engine.core.state import Ledger, State
from engine.core.tagged import load
from engine.core.view import View

# Twice the frames that a replay can have, since it drops those in which nothing has moved.
_MOST_PAST = 300


def view_of(components: Components, state: State, side: str | None) -> View:
    """Looking at a state rolls nothing, so it needs neither the seed nor the ledger."""
    return engine.resume(components, state, Ledger(), Dice("")).view(side)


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
