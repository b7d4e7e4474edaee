import pytest
from PIL import ImageChops

import render
import scenarios
from engine.series.state import Conditions
from render import framing
from render.basemap import Sheet, basemap
from render.canvas import coloured
from render.grid import Frame, centre
from render.legend import legend
from render.pen import between

BOARD = scenarios.load().board


def printed(sheet, frame):
    return coloured(basemap(sheet, frame)).convert("RGB")


def watery(sheet, a, b):
    """Tell whether there is water on the way from one centre to the other."""
    (frame,) = framing.crops(sheet.board, {a: 1, b: 1}, 1)
    image = printed(sheet, frame)
    colours = (image.getpixel(frame.pixel(between(centre(a), centre(b), n / 40))) for n in range(41))
    return any(blue > red + 25 for red, _, blue in colours)


def test_a_channel_runs_along_an_all_sea_hexside():
    assert watery(Sheet(BOARD, wet=False), "2308", "2309")
    assert not watery(Sheet(BOARD, wet=False), "2309", "2310")


def test_rivers_run_only_in_the_wet_season():
    assert "river" in BOARD.between("2206", "2207")
    assert watery(Sheet(BOARD, wet=True), "2206", "2207")
    assert not watery(Sheet(BOARD, wet=False), "2206", "2207")


def test_an_edited_hex_is_drawn_as_edited(position, opened):
    bundle = dict(scenarios.release())
    bundle["hexes.csv"] = bundle["hexes.csv"].replace("2409,flat", "2409,urban")
    (published,) = render.look(position(), "2409")
    (edited,) = render.look(position(components=scenarios.load(bundle)), "2409")
    difference = ImageChops.difference(opened(published).convert("L"), opened(edited).convert("L"))
    left, top, right, bottom = difference.point(lambda value: 255 * (value > 24)).getbbox()
    assert 120 < right - left < 260
    assert 120 < bottom - top < 260


def test_hexes_out_of_play_are_dimmed():
    (frame,) = framing.crops(BOARD, {"2409": 1}, 1)
    spot = frame.at("2409", 0.3, 0.3)
    lit, dim = (printed(Sheet(BOARD, False, frozenset(out)), frame).getpixel(spot) for out in ([], ["2409"]))
    assert sum(dim) < 0.7 * sum(lit)


def test_the_header_tells_the_weather(position):
    clear, storm = (render.look(position((), Conditions(weather=sky)), "display") for sky in ("clear", "storm"))
    assert clear[0].data != storm[0].data


@pytest.mark.parametrize("hexes", [["2410"], ["0101", "6320"], ["0101", "0114"], ["3918", "6218"], list(BOARD.hexes)])
def test_frames_leave_no_hex_out(hexes):
    wide, readable = framing.overview(BOARD, hexes), framing.legible(BOARD, hexes, 4)
    for frames in (wide, readable):
        assert all(any(frame.holds(hex) for frame in frames) for hex in hexes)
    assert len(wide) <= 2
    assert len(readable) <= 4
    assert all(frame.radius >= 40 for frame in readable)


def test_the_first_crop_goes_to_what_matters_most():
    first, second = framing.crops(BOARD, {"1512": 1, "6218": 5, "6018": 1}, 3)
    assert (first.holds("6218"), first.holds("6018"), second.holds("1512")) == (True, True, True)


def test_beyond_the_map_is_blank():
    assert len(basemap(Sheet(BOARD, False), Frame(96, -2000, -2000, 100, 100)).getcolors()) == 1


def test_the_legend_fits_a_page():
    image = legend(scenarios.load())
    assert image.width == 1080
    assert 1000 < image.height < 2600
