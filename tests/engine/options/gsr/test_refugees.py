from fractions import Fraction

import pytest

from engine.components.charts import SIXTHS
from engine.series.ground.costs import going

pytestmark = pytest.mark.rule("GSR 16.17")

OPTION = "gsr-16.17"
# Into flat and rough with no road, then along a secondary road, a primary road and a highway.
STRIDES = (("2806", "2906"), ("2905", "2804"), ("3914", "3915"), ("3917", "4017"), ("2604", "2605"))
USUAL, SLOW, SLOWEST = "1 3 1 1/2 1/3", "2 5 1 1 1/2", "2 6 1 3/2 1"


def costs(game, id):
    """Of a mechanized unit."""
    terrain = going(game.game, game.units[id])
    return " ".join(str(Fraction(terrain.strides(start)[end], SIXTHS)) for start, end in STRIDES)


@pytest.fixture
def game(position):
    place = {"173": "uae", "1/82": "uae", "1/25": "uae", "71Ind": "omz3", "14IS": "2806"}
    return position("persian-incursion", options=[OPTION], place=place, turn=3)


@pytest.mark.rule("SR 1.2")
@pytest.mark.parametrize(
    ("turn", "invader", "defender"),
    [(3, SLOW, SLOWEST), (4, SLOW, SLOWEST), (5, USUAL, SLOW), (6, USUAL, SLOW), (7, USUAL, USUAL), (12, USUAL, USUAL)],
)
def test_the_roads_clog_for_four_turns_from_the_first_landing(game, turn, invader, defender):
    game.rolls(9, 0).play("allied", "drop 173 on 4103")
    game.game.turn = turn
    game.rolls(9, 0).play("allied", "drop 1/82 on 4103")
    assert (costs(game, "1/25"), costs(game, "71Ind")) == (invader, defender)


def test_an_island_landing_does_not_start_it(game):
    game.rolls(9, 0).play("allied", "drop 173 on siri")
    assert costs(game, "1/25") == costs(game, "71Ind") == USUAL


def test_an_hq_alone_does_not_start_it(position):
    game = position("tactical-surprise", options=[OPTION], place={"HQ-82": "uae", "173": "uae"})
    game.rolls(9, 0).play("allied", "drop HQ-82 on 2509")
    assert (game.where("HQ-82"), game.track("landing-turn", "allied")) == ("2509", 0)
    game.rolls(9, 0).play("allied", "drop 173 on 2509")
    assert game.track("landing-turn", "allied") == 1


def test_a_march_falls_short(game):
    """Three flat hexes would cost 3 of its 4 points."""
    game.rolls(9, 0).play("allied", "drop 173 on 4103")
    game.run("basic-movement", side="non-allied")
    assert "needs 6 movement points" in str(game.refuse("non-allied", "move 14IS to 3107 via 2907 3006"))


def test_without_the_option_nothing_changes(position):
    game = position("persian-incursion", place={"173": "uae", "71Ind": "omz3"})
    game.rolls(9, 0).play("allied", "drop 173 on 4103")
    assert costs(game, "71Ind") == USUAL


def test_the_qeshm_crossing_is_no_road_and_so_costs_more_too(game):
    def crossing():
        return going(game.game, game.units["71Ind"]).costs["crossing"] // SIXTHS

    assert crossing() == 2
    game.rolls(9, 0).play("allied", "drop 173 on 4103")
    assert crossing() == 4
