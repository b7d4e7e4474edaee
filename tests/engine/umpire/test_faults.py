from dataclasses import replace
from functools import cache

import pytest

from engine.iran.decisions import GulfAllies
from engine.series.naval.control import SEA_CONTROL_GAINED, set_sea_control
from engine.series.state import Conditions
from tests.engine.umpire.breaking import added_kinds, finish, first_meetings, kinds_of_step
from tests.engine.umpire.fuzzing import meddle
from tests.positions import opening

# The short scenarios first. More games are played only until every kind of step has been met.
GAMES = [(name, seed) for seed in range(12) for name in ("qeshm", "any-old-port", "persian-incursion")]


def _ship_driven_out():
    """Random games seldom take a box from under a ship."""
    game = opening("persian-incursion").skip_until(lambda game: game.turn).game
    game.change("AMPH1", at="2411")
    set_sea_control(game, "gulf-inshore", "non-allied")
    game.act(lambda: SEA_CONTROL_GAINED(game, "gulf-inshore"))
    return game.state, game.ledger, None, game.dice


def _gulf_allies_asked():
    """Only the Advanced scenarios roll for them."""
    game = opening("persian-incursion").game
    game.act(lambda: game.ask(GulfAllies("allied")))
    return game.state, game.ledger, None, game.dice


def _mixed_stack_hit():
    """Random games seldom fly air assault troops and others into an asterisk together."""
    table = opening("qeshm").skip_until(lambda game: game.decisions[0].tag == "movement")
    game = table.game
    game.put(replace(game.get(Conditions), air_holder="", air_level="contested"))
    game.change("173", at="uae")
    game.add("1/101", "uae")
    table.rolls(0).play("allied", "fly 173 1/101 to 2509")
    return game.state, game.ledger, None, game.dice


def _lead_to_choose():
    """Random games seldom clear with a small stack of different units."""
    table = opening("qeshm").skip_until(lambda game: game.decisions[0].tag == "movement")
    game = table.game
    game.change("173", at="3207")
    game.change("1/7", at="3207")
    table.rolls(3).run("clearing")
    return game.state, game.ledger, None, game.dice


def _between_two_bridges():
    """Random games seldom roll for one bridge with another still to try."""
    table = opening("qeshm").skip_until(lambda game: game.decisions[0].tag == "movement")
    game = table.game
    game.change("173", at="1809")
    table.play("allied", "blow 1710 to 1809 now")
    return game.state, game.ledger, None, game.dice


STAGED = {
    "decision:bridge-work": _between_two_bridges,
    "decision:clearing": _lead_to_choose,
    "decision:gulf-allies": _gulf_allies_asked,
    "decision:naval-retreat": _ship_driven_out,
    "lose-its-lift": _mixed_stack_hit,
}


@pytest.mark.parametrize("title", kinds_of_step())
def test_players_get_past_a_fault_in_any_kind_of_step_and_finish(title):
    meetings = (met[title] for met in map(_met, GAMES) if title in met)
    meeting = STAGED[title]() if title in STAGED else next(meetings, None)
    assert meeting, "no game comes to this step"
    game, corrections = finish(title, *meeting)
    assert corrections
    assert game.outcome
    assert game.audit() == []


@pytest.mark.parametrize(("scenario", "turns"), [("oil-must-flow", 0), ("down-with-the-ayatollah", 1)])
def test_players_get_past_a_fault_in_a_variants_own_steps(scenario, turns):
    met = first_meetings(scenario, 0, turns=turns)
    titles = sorted(added_kinds() & met.keys())
    assert titles
    for title in titles:
        game, corrections = finish(title, *met[title], until=lambda game: True)
        assert corrections, title
        assert game.audit() == []


def test_absurd_corrections_are_made_or_refused_and_play_goes_on():
    assert len(meddle("qeshm", seed=1, turns=2)) > 10


@cache
def _met(game):
    return first_meetings(*game)
