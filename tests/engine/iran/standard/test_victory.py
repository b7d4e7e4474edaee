"""Petroleum, automatic victory and the campaign's last count."""

import pytest

from engine.iran.missiles.sites import change_site
from engine.series import events
from engine.series.events import BattleFought, ClearingRolled
from engine.series.state import Conditions
from engine.series.territory import controller

FACILITIES = ("2210", "2309", "2406", "2407", "2705", "3517", "lavan", "siri")


def points(game, track="victory-points"):
    return game.track(track, "allied"), game.track(track, "non-allied")


@pytest.fixture
def counting(position):
    def set_up(allied=0, iran=0, taken=FACILITIES, at="victory", **more):
        tracks = {("victory-points", "allied"): allied, ("victory-points", "non-allied"): iran}
        return position("persian-incursion", at=at, tracks=tracks, control=dict.fromkeys(taken, "allied"), **more)

    return set_up


@pytest.mark.rule("GSR 2.7")
@pytest.mark.parametrize(
    ("taken", "total", "this_turn"),
    [((), (0, 16), (0, 0)), (("2407", "siri"), (6, 12), (6, 0)), (FACILITIES, (24, 0), (24, 0))],
)
def test_eight_facilities_pay_each_turn_but_count_toward_the_initiative_only_for_the_allies(
    counting, taken, total, this_turn
):
    game = counting(taken=taken, at="petroleum")
    assert (points(game), points(game, "turn-points")) == (total, this_turn)


@pytest.mark.rule("GSR 2.7", "GSR 17.1.3")
@pytest.mark.parametrize(("held", "initiative"), [(3, ""), (4, "allied")])
def test_twelve_points_in_a_turn_win_the_initiative(counting, held, initiative):
    game = counting(taken=FACILITIES[:held], at=("petroleum", "initiative"), turn=2, initiative="allied")
    assert game.get(Conditions).initiative == initiative


@pytest.mark.rule("GSR 2.7")
def test_a_facility_is_an_installation_to_clear_but_not_an_extra_one(position):
    game = position("persian-incursion", place={"173": "2806", "1/82": "2806"})
    game.play("allied", "move 173 1/82 to 2705 via 2805")
    assert controller(game.game, "2705") == "non-allied"
    game.rolls(0, 0).run("clearing")
    assert game.last(ClearingRolled).roll.total == 0 + (7 - 3) - 1
    assert controller(game.game, "2705") == "allied"


@pytest.mark.rule("GSR 2.7")
def test_a_facility_is_no_shelter_to_its_defenders(position):
    game = position("persian-incursion", place={"173": "3617", "14IS": "3517"}, at="basic-combat").rolls(4)
    game.play("allied", "attack 3517 with 173")
    assert game.last(BattleFought).roll.total == 4


@pytest.mark.rule("GSR 15.2", "SR 12.2")
@pytest.mark.parametrize("turn", [1, 5, 8, 16])
def test_a_lead_of_ninety_may_win_outright(counting, turn):
    game = counting(100, 10, turn=turn, rolls=[0], missiles={"2604": False})
    assert (game.outcome.winner, game.outcome.rule) == ("allied", "GSR 15.2")


@pytest.mark.rule("GSR 15.2", "SR 12.2")
@pytest.mark.parametrize(
    "case",
    [
        {"allied": 99, "iran": 10, "turn": 4},
        {"iran": 200, "turn": 4},
        {"allied": 200, "turn": 4, "missiles": {"2109": True}},
    ],
    ids=["too small a lead", "never for Iran", "a real marker remains"],
)
def test_no_roll_for_automatic_victory(counting, case):
    game = counting(rolls=[0], **case)
    assert (game.outcome, game.events(events.Tested)) == (None, [])


@pytest.mark.rule("SR 12.2")
def test_each_attempt_is_easier(counting):
    game = counting(90, turn=4, at=None)
    for miss in (1, 4, 4, 5, 5, 6):
        game.rolls(miss).run("victory")
    assert ([test.most for test in game.events(events.Tested)], game.outcome) == ([0, 3, 3, 4, 4, 5], None)
    game.rolls(5).run("victory")
    assert game.outcome.winner == "allied"


@pytest.mark.rule("GSR 15.3")
def test_iran_ends_with_ten_for_each_facility_and_each_undamaged_real_marker(counting):
    missiles = {"2108": True, "2109": True, "2604": False, "3914": True}
    game = counting(taken=FACILITIES[3:], turn=16, missiles=missiles, at=None)
    change_site(game.game, "2108", revealed=True, detected=True, damaged=True)
    game.run("victory")
    assert points(game) == (0, 30 + 20)


@pytest.mark.rule("GSR 17.1.3")
@pytest.mark.parametrize(
    ("margins", "level"),
    [((41, 59), "marginal"), ((60, 89), "substantive"), ((90, 109), "decisive"), ((110, 500), "overwhelming")],
)
def test_the_victory_levels(counting, margins, level):
    for margin in margins:
        for winner, totals in (("allied", (margin + 5, 5)), ("non-allied", (5, margin + 5))):
            outcome = counting(*totals, turn=16, rolls=[9]).outcome
            assert (outcome.winner, outcome.reason.split()[0]) == (winner, level)


@pytest.mark.rule("GSR 17.1.3")
@pytest.mark.parametrize("totals", [(0, 0), (40, 0), (0, 40)])
def test_forty_points_or_less_is_a_draw(counting, totals):
    assert counting(*totals, turn=16).outcome.winner is None
    assert counting(*totals, turn=15).outcome is None
