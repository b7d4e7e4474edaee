"""Nothing keeps a pack's map in memory after its last use."""

import gc
from random import Random
from weakref import ref

import pytest

import render
import scenarios
from engine.components.board import Board, kept_with_board
from engine.core.dice import Dice
from engine.games import new_game
from engine.simulation import PLAYERS


def with_a_map_of_its_own(name):
    bundle = dict(scenarios.release())
    bundle["hexes.csv"] = bundle["hexes.csv"].replace("Laft", name)
    return scenarios.load(bundle)


def play_and_draw(components, scenario, orders):
    game, _ = new_game(components, scenario, (), Dice("memory"))
    rng = Random(1)
    for _ in range(orders):
        if game.waiting:
            side = game.waiting[0]
            game.play(side, PLAYERS["computer"](game.view(side), rng))
    assert render.look(game.view("allied"), "")
    return ref(components.board)


@pytest.mark.parametrize(("scenario", "orders"), [("qeshm", 80), ("tactical-surprise", 120)])
def test_a_board_that_was_played_on_and_drawn_is_freed(scenario, orders):
    board = play_and_draw(with_a_map_of_its_own(f"Laft of {scenario}"), scenario, orders)
    assert board() is not scenarios.load().board
    # The loader keeps the last few packs.
    scenarios.loader._load_other.cache_clear()
    gc.collect()
    assert board() is None


def test_a_board_keeps_only_its_latest_results():
    worked = []
    work = kept_with_board(most=2)(lambda board, number: worked.append(number))
    first, second = Board((), (), (), {}), Board((), (), (), {})
    for number in (1, 2, 1, 3, 2):
        work(first, number)
    work(second, 2)
    assert worked == [1, 2, 3, 2, 2]
