"""No unit is hidden, however crowded its place."""

import pytest
from PIL import ImageChops

import render
from render import counters, pictures
from render.palette import inked

CROWD = "173 1/82 2/82 3/82 1/7 2/7 3/7 1/4 3-LAR AH-1Z/1 AH-64/82 1/101"


@pytest.fixture
def canvases(monkeypatch):
    """Collect the pictures as they are drawn, before they are compressed."""
    drawn = []
    monkeypatch.setattr(pictures, "png", lambda image: drawn.append(image) or b"")
    return drawn


def shows(canvas, sprite):
    """Tell whether all of a sprite but its rim is somewhere on the canvas."""
    face = inked(sprite.image().convert("RGB")).crop((8, 8, sprite.width - 8, sprite.height - 8))
    row = face.height // 3
    needle, pixels = face.crop((0, row, face.width, row + 1)).tobytes(), canvas.tobytes()
    found = -1
    while (found := pixels.find(needle, found + 1)) >= 0:
        y, x = divmod(found, canvas.width)
        if not ImageChops.difference(face, canvas.crop((x, y - row, x + face.width, y - row + face.height))).getbbox():
            return True
    return False


@pytest.mark.parametrize(
    ("stacks", "where"),
    [
        ({"2410": CROWD, "2409": "2/23", "2310": "8Najaf 44QBH"}, "2410"),
        ({"2507": "AMPH1", "AMPH1": CROWD}, "2507"),
        ({"oman-sea": "CVN1 AMPH1", "AMPH1": CROWD}, "display"),
        ({"uae": CROWD, "omz1": "2/23", "omz2": "44QBH", "lavan": "8Najaf"}, "display"),
    ],
)
def test_every_counter_is_shown_whole(position, canvases, stacks, where):
    view = position(stacks)
    (picture,) = render.look(view, where)
    assert [unit.id for unit in view.units.values() if not shows(canvases[0], counters.counter(unit))] == []
    assert all(id in picture.alt for id in view.units)


def test_the_overview_names_every_unit_on_the_map(position, canvases):
    view = position({"2410": CROWD, "2409": "2/23", "2706": "8Najaf 44QBH"})
    render.report(view, [])
    assert [unit.id for unit in view.units.values() if not shows(canvases[0], counters.chip(unit))] == []


def test_a_unit_elsewhere_is_not_shown(position, canvases):
    view = position({"2410": "1/82", "uae": "2/82"})
    render.look(view, "2410")
    assert not shows(canvases[0], counters.counter(view.units["2/82"]))
