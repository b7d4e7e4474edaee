import pytest

import scenarios
from engine import new_game
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.notation import parse
from engine.players.simple import passive_order
from engine.series.beachheads import beachheads
from engine.series.state import Conditions, Seas
from engine.series.territory import claimant, controller
from engine.umpire import correct
from tests.engine.situations import IRAN


@pytest.fixture
def game():
    return new_game(scenarios.load(), "qeshm", (), Dice("umpire"))[0]


def points(game):
    return game.track("victory-points", "allied")


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("move 44 QBH 2310", lambda game: game.units["44QBH"].at == "2310"),
        ("add 173 at Laft", lambda game: (game.units["173"].at, controller(game, "2310")) == ("2209", "non-allied")),
        ("add 173 2310 then flip 173", lambda game: game.units["173"].reduced),
        ("move 44QBH to 2310 then remove 44QBH", lambda game: not game.units["44QBH"].in_play and not points(game)),
        ("Set Allied VP to 12", lambda game: points(game) == 12),
        ("set vp allied 5 then set vp allied +2 then set vp allied -1", lambda game: points(game) == 6),
        ("set weather to storm", lambda game: game.get(Conditions).weather == "storm"),
        ("control 2309 allies", lambda game: controller(game, "2309") == "allied"),
        ("entered 2410 allied", lambda game: (claimant(game, "2410"), controller(game, "2410")) == ("allied", IRAN)),
        ("first player iran", lambda game: game.get(Conditions).last_initiative == IRAN),
        ("mines strait 2 1", lambda game: game.get(Seas).mines["strait"] == (2, 1)),
        ("beachhead 2608", lambda game: "2608" in beachheads(game)),
        ("roll 1d10", lambda game: game.ledger.draws == {"public": 1}),
        ("roll a die", lambda game: game.ledger.draws == {"public": 1}),
        ("skip this step", lambda game: game.waiting == ("allied",)),
        ("end allied", lambda game: game.outcome.winner == "allied"),
    ],
)
def test_a_correction_does_what_it_says(game, text, holds):
    assert not game.outcome
    correct(game, text)
    assert holds(game)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("set vp allied -1", "runs from 0"),
        ("flip 173", "Use 'umpire add'"),
        ("add AMPH1 at 2310", "can't be at"),
        ("move 44QBH to 2310 then add 173 at 2310", "Enemy units"),
        ("set vp allied 1 then roll", "can't be joined"),
        ("roll d1", "2 to 1000 faces"),
    ],
)
def test_a_refused_correction_changes_nothing(game, text, said):
    before = game.state, game.ledger
    with pytest.raises(Refusal, match=said):
        correct(game, text)
    assert (game.state, game.ledger) == before


def test_a_move_that_was_refused_is_played_and_the_segment_goes_on(game):
    while game.decisions[0].tag != "movement" or game.waiting != ("non-allied",):
        game.play(game.waiting[0], passive_order(game.view(game.waiting[0])))
    with pytest.raises(Refusal):
        game.play("non-allied", parse(game.view("non-allied"), "move 44QBH to 0803"))
    decisions = game.decisions
    correct(game, "allow move 44QBH to 0803")
    assert (game.units["44QBH"].at, game.decisions) == ("0803", decisions)
