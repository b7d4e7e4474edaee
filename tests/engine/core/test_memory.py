"""What games share of the facts that they work out."""

from dataclasses import replace

import scenarios
from engine import new_game
from engine.core.dice import Dice
from engine.core.view import unchanging


def test_an_unchanging_fact_is_shared_only_under_the_same_data_and_scenario_and_sees_no_position():
    seen = []

    @unchanging
    def fact(view, word):
        seen.append((view.scenario.id, word, view.units, view.corners))
        return len(seen)

    data = scenarios.load()
    games = ((data, "qeshm"), (data, "qeshm"), (data, "any-old-port"), (replace(data), "qeshm"))
    first, *others = (new_game(components, id, (), Dice("seed"))[0] for components, id in games)
    assert first.units
    assert [fact(first, "a"), *(fact(game, "a") for game in others), fact(first, "b")] == [1, 1, 2, 3, 4]
    assert seen[0] == ("qeshm", "a", {}, {})
