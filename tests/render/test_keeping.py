"""The caches, and the palette that they hold things in."""

from dataclasses import replace

import pytest
from PIL import Image

import render
from render import colours, counters, keeping, palette
from render.keeping import Store


def test_a_store_keeps_within_its_bytes_and_spares_what_is_in_use():
    store = Store(300)
    for n in range(20):
        store.add(n, f"value {n}", 100)
        assert store.get(0) == "value 0"
        assert store.bytes <= 300
    assert [n for n in range(20) if store.get(n)] == [0, 18, 19]


def test_a_store_draws_once_for_each_set_of_arguments():
    drawn = []
    square = Store(10_000).keep(lambda size: drawn.append(size) or Image.new("L", (size, size)))
    assert [square(size).width for size in (3, 4, 3)] == [3, 4, 3]
    assert drawn == [3, 4]


def test_pictures_are_the_same_when_nothing_is_kept(position, monkeypatch):
    view = position({"2410": "2/23", "uae": "173"})
    render.look(view, "display")
    usual = render.look(view, "display")
    for name in ("PIECES", "DRAFTS"):
        monkeypatch.setattr(getattr(keeping, name), "get", lambda key: None)
    assert render.look(view, "display") == usual


def test_a_counter_that_a_pack_has_changed_is_drawn_afresh(position):
    unit = position({"2410": "173"}).units["173"]
    stronger = replace(unit, counter=replace(unit.counter, full=replace(unit.face, attack=9)))
    assert counters.counter(unit).image().tobytes() != counters.counter(stronger).image().tobytes()


@pytest.mark.parametrize("inks", [colours.GROUND, colours.UNIFORMS])
def test_terrains_and_uniforms_keep_their_exact_colours(inks):
    assert {name: palette.colour_of(palette.index(ink)) for name, ink in inks.items()} == inks


@pytest.mark.parametrize("terrain", colours.GROUND)
def test_each_wash_looks_different_on_each_terrain(terrain):
    bare = palette.index(colours.GROUND[terrain])
    washed = [palette.tint(*wash)[bare] for wash in (*colours.SHADES.values(), colours.DIMMED)]
    assert len({bare, *washed}) == 5
