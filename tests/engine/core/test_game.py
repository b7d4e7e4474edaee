"""Orders, undo, rollback and forced decisions."""

import pytest

from engine.core.choices import check, legal_orders, next_choices
from engine.core.errors import Illegal, Malformed, OutOfTurn
from engine.core.events import PhaseEnded
from engine.core.orders import Done
from engine.core.ruleset import Rules
from engine.core.state import Run
from engine.forecasts.forecast import forecast
from engine.notation import parse
from engine.series.decisions import Combat, Movement
from engine.series.events import AirDefenseFired, SegmentBegan
from engine.series.orders import Attack, Drop, Move

DROP = Drop(("173",), "2409")


def test_a_side_that_owes_nothing_is_out_of_turn(position):
    game = position(place={"173": "2409", "44QBH": "2608"})
    with pytest.raises(OutOfTurn, match="not your turn"):
        game.game.play("non-allied", Done())


def test_a_finished_game_takes_no_orders(position):
    game = position(at="victory", turn=4)
    with pytest.raises(OutOfTurn, match="game is over"):
        game.game.play("allied", Done())


def test_an_order_for_another_segment_is_refused_with_what_would_do(position):
    refusal = position(place={"173": "2409", "44QBH": "2410"}).refuse("allied", "attack 2410 with 173")
    assert refusal.rule == "SR 3.0"
    assert "move" in refusal.advice
    assert "done" in refusal.advice


@pytest.mark.parametrize(
    ("order", "kind", "words"),
    [
        (Move(("44QBH",), "2509"), Illegal, "not your unit"),
        (Move(("1/82",), "2509"), Illegal, "not in play"),
        (Move(("nobody",), "2509"), Illegal, "not in play"),
        (Move(("173", "173"), "2509"), Illegal, "named twice"),
        (Move(("173",), "9999"), Illegal, "no way over land"),
        (Move((), "2509"), Malformed, "needs the units"),
        (Drop(("2/82",), "2509", escort=-1), Malformed, "negative"),
    ],
)
def test_a_refusal_changes_nothing(position, order, kind, words):
    game = position(place={"173": "2409", "2/82": "uae", "44QBH": "2608"}).game
    state, ledger = game.state, game.ledger
    with pytest.raises(kind, match=words):
        game.play("allied", order)
    assert (game.state, game.ledger) == (state, ledger)


def test_an_exception_in_a_step_leaves_the_game_as_it_was(position):
    def broken(game, _):
        game.roll()
        game.change("173", reduced=True)
        raise RuntimeError

    game, patch = position(place={"173": "2409"}).game, Rules()
    sound = game.rules
    patch.step("end-movement")(broken)
    game.rules = Rules(sound, patch)
    before = game.state, game.ledger, game.decisions
    with pytest.raises(RuntimeError):
        game.play("allied", Done())
    assert (game.state, game.ledger, game.decisions) == before
    game.rules = sound
    assert game.play("allied", Done()).notices == ()


def test_undo_never_repeats_a_roll(position):
    game = position(place={"173": "uae"}).game
    start, numbers = game.state, []
    for _ in range(3):
        events = [notice.event for notice in game.play("allied", DROP).notices]
        numbers += [event.roll.number for event in events if hasattr(event, "roll")]
        assert isinstance(events[0], AirDefenseFired)
        game.rewind(start)
    assert game.state == start
    assert numbers == list(range(1, len(numbers) + 1))


def test_undo_makes_earlier_buttons_stale(position):
    game = position(place={"173": "2409", "1/82": "2409"}).game
    start, first = game.state, game.view("allied").serial
    game.play("allied", Move(("173",), "2509"))
    second = game.view("allied").serial
    game.rewind(start)
    assert first < second < game.view("allied").serial


def test_only_an_order_with_no_roll_or_hand_off_can_be_taken_back(position):
    table = position(place={"173": "uae", "1/82": "2409", "2/82": "2409", "44QBH": "2507"}, at=None)
    game = table.game
    game.act(lambda: game.push(Run("basic-movement", "allied"), Run("basic-movement", "non-allied")))
    assert game.play("allied", Move(("1/82",), "2509")).reversible
    assert not game.play("allied", DROP).reversible
    assert not game.play("allied", Done()).reversible


def test_a_segment_with_nothing_to_do_is_not_asked(position):
    game = position(place={"173": "2409", "44QBH": "2507"}, at=("basic-combat", "basic-movement"))
    assert [event.activity for event in game.events(SegmentBegan)] == ["combat", "movement"]
    assert game.decisions == (Movement("allied", "basic"),)


def test_a_defense_a_loss_a_retreat_and_an_advance_with_one_answer_are_not_asked(position):
    game = position(place={"173": "2509", "44QBH": "2409"}, at="basic-combat")
    assert game.decisions == (Combat("allied", "basic"),)
    view = game.view("allied")
    (preview,) = forecast(view, parse(view, "attack 2409 with 173"))
    game.rolls(preview.results.index("-/1R")).play("allied", "attack 2409 with 173")
    assert (game.where("44QBH"), game.where("173"), game.decisions) == ("2209", "2409", ())


def test_every_order_that_the_choices_complete_is_legal(position):
    game = position(place={"173": "2409", "1/82": "2310", "44QBH": "2410"}, at="basic-combat")
    view = game.view("allied")
    orders = list(legal_orders(view))
    for order in orders:
        check(view, order)
    assert {order.units for order in orders if isinstance(order, Attack)} >= {("173",), ("1/82",), ("173", "1/82")}
    assert list(next_choices(game.view("non-allied"))) == []


def test_a_report_has_the_state_at_the_end_of_each_phase(opening):
    table = opening()
    table.play("non-allied", "auto")
    game = table.game
    report = game.play("allied", next(legal_orders(game.view("allied"))))
    ended = [notice.event.phase for notice in report.notices if isinstance(notice.event, PhaseEnded)]
    assert ended == [state.phase for state in report.checkpoints] == ["Set-up", "Weather", "Initiative"]


def test_the_audit_finds_a_position_that_no_orders_could_make(position):
    game = position(place={"173": "2411", "1/82": "2409", "44QBH": "2409"}, at=None)
    assert {"173 is at 2411", "1/82 shares 2409 with the enemy"} <= set(game.audit())
