"""The markers by themselves, in another theater's waters."""

import pytest

from engine.core.dice import net
from engine.core.state import ARRIVING, ELIMINATED
from engine.options.submarines import pool
from engine.options.submarines.pool import DUMMY, Boat, Hunters, Marker, Submarines
from tests.positions import position

SONG, HAN = Boat("Song", 4), Boat("Han", 5, cruise=True)
RED = "non-allied"


def afloat(*markers):
    game = position(at=None).game
    game.put(Submarines(markers))
    return game


@pytest.mark.rule("SS1 1.1.1")
def test_a_draw_takes_real_markers_until_the_cup_is_empty():
    game = afloat()
    pool.fill_cup(game, RED, "PRC", [SONG, SONG, HAN, DUMMY, DUMMY])
    first = pool.draw(game, RED, "PRC", 2, dummies=True)
    assert [sum(marker.dummy for marker in first), len(first)] == [2, 4]
    assert len(pool.draw(game, RED, "PRC", 5)) == 1
    assert {marker.at for marker in pool.markers(game)} == {ARRIVING}


@pytest.mark.rule("SS1 1.4")
def test_the_enemy_cannot_tell_which_marker_is_which():
    first, second = (
        Submarines((Marker(RED, 1, "PRC", HAN, real, bound=fake, spent=("x",)), Marker(RED, 2, "PRC", DUMMY, fake)))
        for real, fake in (("marianas", "ryukyus"), ("ryukyus", "marianas"))
    )
    assert first.seen_by("allied") == second.seen_by("allied") == first.seen_by(None)
    assert first.seen_by(RED) == first


@pytest.mark.rule("SS1 1.3.1")
def test_the_play_note_a_chinese_marker_in_the_northern_approaches():
    marker = Marker(RED, 1, "PRC", HAN, "northern-approaches")
    assert net(pool.survival_modifiers(afloat(marker), marker, Hunters(detection=-2))) == 2


@pytest.mark.rule("SS1 1.3.2")
@pytest.mark.parametrize(("total", "result"), [(3, "evades"), (4, "Strike 1"), (7, "Strike 2"), (8, "destroyed")])
def test_the_results(total, result):
    assert pool.RESULTS[pool.harm_for(SONG, total)] == result


@pytest.mark.rule("SS1 1.3.2", "SS1 2.2")
@pytest.mark.parametrize(
    ("nation", "combined", "back"), [("PRC", False, 4), ("PRC", True, 4), ("DPRK", False, None), ("DPRK", True, 6)]
)
def test_when_a_marker_sunk_on_turn_1_returns(nation, combined, back):
    game = afloat(marker := Marker(RED, 1, nation, SONG, "sea-of-japan"))
    assert pool.suffer(game, marker, pool.SUNK, pool.turns_away(game, nation, combined)).at == ELIMINATED
    returned = []
    for game.turn in range(1, 17):
        returned += [game.turn] * len(pool.bring_back(game, RED))
    assert returned == [back] * bool(back)
