"""Hints and doctrine answer for a side in a test."""

from random import Random

import pytest

from engine.core.choices import check
from engine.notation import write
from engine.players import hints
from engine.players.doctrine import Doctrine, amend, consult


def advised(game, side, seed=0):
    return [write(order) for order in hints(game.view(side), Random(seed))]


def follow(game, until=lambda game: game.outcome):
    """Press the first hint. The others must be legal too."""
    rng = Random(0)
    for _ in range(2000):
        if until(game):
            return game
        view = game.view(game.waiting[0])
        orders = hints(view, rng)
        assert 1 <= len(set(orders)) == len(orders) <= 3
        for order in orders:
            check(view, order)
        game.notices += game.game.play(view.side, orders[0]).notices
    pytest.fail("the hints go round in circles")


def verdict(game, side, text="", **how):
    view = game.view(side)
    return consult(view, amend(view, Doctrine(), text), Random(0), **how)


def doctrine_order(game, side, text="", **how):
    return write(verdict(game, side, text, **how).order)
