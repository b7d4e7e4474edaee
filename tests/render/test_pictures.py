from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

import render
import scenarios
from engine.components.charts import CombatResult
from engine.core.state import ELIMINATED
from engine.series.events import BattleFought, Captured, MinesChanged, Moved, TurnBegan
from engine.series.state import Assaults
from render import canvas, framing, palette
from render.colours import MATTE
from render.notes import Notes
from render.scene import Scene
from tests.positions import opening

QESHM = {"2410": "2/23", "2409": "173", "2208": "14IS 19Fajr", "gulf-inshore": "AMPH1", "AMPH1": "1/7 2/7"}
BATTLE = BattleFought("allied", "2410", ("2409",), None, None, CombatResult(1, 2, True))


def names(pictures):
    return [picture.name for picture in pictures]


def test_a_report_with_no_news_shows_the_position(position):
    expected = ["t1-overview.png", "t1-close-1.png", "t1-display.png"]
    assert names(render.report(position(QESHM), [TurnBegan(1)])) == expected


def test_the_set_up_overview_has_the_hexes_that_the_prompt_names():
    view = opening("qeshm").view("non-allied")
    (frame,) = framing.overview(view.board, Scene(view, Notes()).overview_hexes())
    assert all(frame.holds(hex) for hex in ("2507", "2606", "2209"))


def test_a_battle_gets_a_close_look_and_no_display(position):
    overview, close = render.report(position(QESHM), [BATTLE, Captured("allied", "2410")])
    assert overview.name == "t1-overview.png"
    assert close.alt.startswith("Around Suza. Turn 1 of 4, Basic movement and combat. Battle at Suza (2410): 1/2R.")
    assert "Bandar-e Pol (2208): non-Allied 19Fajr, 14IS." in close.alt


def test_news_at_sea_gets_the_display_and_no_close_look(position):
    overview, display = render.report(position(QESHM), [MinesChanged("strait", (), laid=False)])
    assert names([overview, display]) == ["t1-overview.png", "t1-display.png"]
    assert "Allied AMPH1 (carrying 1/7 2/7)" in display.alt


def test_each_manner_of_moving_looks_different(position):
    view = position(QESHM)
    manners = ("march", "paradrop", "airmobile", "retreat", "advance")
    closes = [render.report(view, [Moved("allied", ("173",), ("2608", "2509", "2409"), m)])[1] for m in manners]
    assert len({close.data for close in closes}) == len(manners)


def test_a_move_from_a_ship_that_has_since_sunk_is_drawn_without_its_start(position):
    view = position({"2410": "1/7", ELIMINATED: "AMPH1"})
    pictures = render.report(view, [Moved("allied", ("1/7",), ("AMPH1", "2410"), "assault")])
    assert names(pictures) == ["t1-overview.png", "t1-close-1.png"]


def test_a_declared_assault_stays_on_the_map(position):
    (close,) = render.look(position(QESHM, Assaults({"1/7": "2410"})), "2410")
    assert "Attack on Suza (2410)" in close.alt


def test_every_counter_at_once_stays_within_the_platforms_limits(position, opened):
    components = scenarios.load()
    land = [hex.id for hex in components.board.hexes.values() if hex.land][::4]
    view = position(dict(zip(land, components.counters, strict=False)), scenario="persian-incursion")
    pictures = render.report(view, [Moved("allied", (), ("uae", hex), "paradrop") for hex in land[::9]])
    assert len(pictures) == len(set(names(pictures))) == 4
    for picture in pictures:
        image = opened(picture)
        assert (image.format, image.mode, image.width) == ("PNG", "P", 1080)
        assert image.height < 4000
        assert len(picture.data) < 1_000_000
        assert len(picture.alt) <= 1000
    assert pictures[0].alt.endswith(" more.")


def test_a_picture_keeps_its_palette_and_its_pixels():
    image = canvas.blank(30, 20, MATTE)
    image.putpixel((29, 19), 7)
    saved = Image.open(BytesIO(canvas.png(image)))
    assert (saved.format, saved.mode, saved.tobytes()) == ("PNG", "P", image.tobytes())
    assert bytes(saved.getpalette()) == palette.rgb()


def test_the_same_view_gives_the_same_bytes_on_any_thread(position):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: render.report(position(QESHM), [BATTLE]), range(3))
    assert others == [first, first]


@pytest.mark.parametrize(("where", "name"), [("2410", "2410"), ("173", "2409"), ("uae", "display"), ("1/7", "display")])
def test_looking_at_a_place_or_a_unit(position, where, name):
    assert names(render.look(position(QESHM), where)) == [f"t1-{name}.png"]


def test_looking_at_nowhere(position):
    with pytest.raises(ValueError, match="no place '9999'"):
        render.look(position(QESHM), "9999")


def test_highlighted_hexes_and_boxes(position):
    on_map, display = render.highlight(position(QESHM), ["2509", "2408", "uae"], "Where 173 can go")
    assert "Marked: 2408, 2509." in on_map.alt
    assert "Marked: UAE." in display.alt


def test_highlighting_nothing_under_an_endless_caption(position):
    (picture,) = render.highlight(position(QESHM), [], "word\n" * 20_000)
    assert len(picture.alt) <= 1000


def test_a_plan_numbers_its_moves(position):
    moves = [(("2409", "2509"), "march"), (("AMPH1", "2311"), "assault")]
    on_map, _ = render.plan(position(QESHM), moves, ["2410"])
    assert "Attack on Suza (2410). 1: march 2409 to 2509. 2: assault gulf-inshore to 2311." in on_map.alt
