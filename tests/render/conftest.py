import io

import pytest
from PIL import Image

import scenarios
from engine.core.ruleset import Rules
from engine.core.state import Piece, State
from engine.core.view import View


@pytest.fixture
def position():
    """Build a view with these units, given as `{place: "id id"}` or as pieces."""

    def build(stacks=(), *corners, scenario="qeshm", turn=1, phase="Basic movement and combat", components=None):
        if isinstance(stacks, dict):
            stacks = [Piece(id, place) for place, ids in stacks.items() for id in ids.split()]
        state = State(scenario, turn=turn, phase=phase, pieces=tuple(stacks), corners=corners)
        return View(components or scenarios.load(), Rules(), state)

    return build


@pytest.fixture
def opened():
    return lambda picture: Image.open(io.BytesIO(picture.data))
