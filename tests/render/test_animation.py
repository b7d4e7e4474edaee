import pytest

import render
from render import animation

ROUTE = ["1912", "2011", "2111", "2210", "2310", "2409", "2509", "2608"]


def test_a_frame_for_each_change(position, opened):
    picture = render.replay([position({hex: "173"}) for hex in ("2310", "2310", "2409", "2509")])
    image = opened(picture)
    assert (picture.name, image.format, image.n_frames) == ("replay.gif", "GIF", 3)
    assert picture.alt == "An animated map of Qeshm If You Can, from turn 1 to turn 1."


def test_each_frame_shows_its_position_whole(position, opened):
    """The file holds only what changed, yet a unit that has gone leaves nothing behind."""
    start, end = position({"2310": "173", "2509": "2/23"}), position({"2310": "173", "2409": "1/82"})
    film, still = opened(render.replay([start, end])), opened(render.replay([end]))
    film.seek(1)
    assert film.convert("RGB").tobytes() == still.convert("RGB").tobytes()
    assert (film.info["loop"], film.info["duration"]) == (0, 4000)


def test_one_position_is_enough_and_none_is_not(position, opened):
    assert opened(render.replay([position()])).n_frames == 1
    with pytest.raises(ValueError, match="needs a position"):
        render.replay([])


def test_frames_are_dropped_until_it_can_be_uploaded(position, opened, monkeypatch):
    views = [position({hex: "173"}) for hex in ROUTE]
    whole = len(render.replay(views).data)
    monkeypatch.setattr(animation, "_MOST_BYTES", whole - 1)
    shorter = render.replay(views)
    assert len(shorter.data) < whole
    assert opened(shorter).n_frames == 4
