"""The caches stay within their bounds and change no picture, and the palette keeps the inks apart."""

from dataclasses import replace

import pytest
from cachetools import LRUCache
from PIL import Image

import render
from render import cache, colours, counters, palette


def test_a_cache_keeps_within_its_bytes_and_spares_what_is_in_use():
    megabyte = cache.cached_in(cache.DRAFTS)(lambda n: Image.new("RGBA", (500, 500)))
    first = [megabyte(n) for n in range(2)]
    for n in range(2, 20):
        megabyte(n)
        assert megabyte(0) is first[0]
        assert cache.DRAFTS.currsize <= 5_000_000
    assert megabyte(1) is not first[1]


def test_a_function_draws_once_for_each_set_of_arguments_and_shares_nothing_with_another():
    drawn = []
    square = cache.cached_in(cache.DRAFTS)(lambda size: drawn.append(size) or Image.new("L", (size, size)))
    strip = cache.cached_in(cache.DRAFTS)(lambda size: Image.new("L", (size, 1)))
    assert [square(size).width for size in (3, 4, 3)] == [3, 4, 3]
    assert strip(3).height == 1
    assert drawn == [3, 4]


def test_pictures_are_the_same_when_nothing_is_kept(position, monkeypatch):
    view = position({"2410": "2/23", "uae": "173"})
    render.look(view, "display")
    usual = render.look(view, "display")
    monkeypatch.setattr(LRUCache, "__setitem__", lambda *_: None)
    cache.PIECES.clear()
    cache.DRAFTS.clear()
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
