import pytest

from engine.series.state import Seas

pytestmark = pytest.mark.rule("GSR 16.18")

MINES = {"strait": (2, 2), "2411": (2,), "3919": (1,)}


def after_clearing(position, dice, mines=MINES, weather="storm", options=("gsr-16.18",), **more):
    game = position("persian-incursion", options=options, mines=mines, weather=weather, at=None, **more)
    game.rolls(*dice).run("clear-mines")
    return game.get(Seas).mines


@pytest.mark.parametrize(
    ("dice", "strait", "gulf"),
    [((3, 3, 3, 0), (1, 1), (1,)), ((4, 3, 4, 0), (2, 1), (2,)), ((4, 4, 0, 0), (2, 2), (1,))],
)
def test_a_storm_rolls_against_each_dense_marker_and_no_other(position, dice, strait, gulf):
    assert after_clearing(position, dice) == {"strait": strait, "2411": gulf, "3919": (1,)}


@pytest.mark.parametrize("case", [{"weather": "overcast"}, {"weather": "clear"}, {"options": ()}])
def test_it_takes_a_storm_and_the_option(position, case):
    assert after_clearing(position, [0] * 4, **case) == MINES


def test_the_minesweepers_still_have_their_roll(position):
    assert after_clearing(position, (0, 0), {"3919": (2,)}, sea={"oman-inshore": "allied"}, turn=2) == {}
