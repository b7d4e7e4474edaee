"""These tests draw positions that the rules have reached."""

from dataclasses import replace
from random import Random

import pytest

import engine
import render
import scenarios
from engine.core.dice import Dice
from engine.iran.decisions import MissilePlacement
from engine.iran.missiles.placement import legal_sites
from engine.iran.orders import Hide
from engine.iran.state import Missiles, Site
from engine.series.orders import Auto
from engine.simulation import PLAYERS


def play_until(scenario, reached):
    """Return the game, and the public events of its latest turn."""
    game, _ = engine.new_game(scenarios.load(), scenario, (), Dice("pictures"))
    rng, notices = Random(1), []
    while not game.outcome and not reached(game):
        side = game.waiting[0]
        notices += game.play(side, PLAYERS["random"](game.view(side), rng)).notices
    return game, [notice.event for notice in notices if notice.seen_by(None) and notice.turn >= game.turn - 1]


def hiding():
    game, _ = play_until("persian-incursion", lambda game: isinstance(game.decisions[0], MissilePlacement))
    return game


@pytest.mark.parametrize("scenario", ["qeshm", "any-old-port"])
def test_a_turn_of_random_play_can_be_reported(scenario):
    game, events = play_until(scenario, lambda game: game.turn == 2)
    pictures = render.report(game.view(), events)
    assert [picture.name for picture in (pictures[0], pictures[-1])] == ["t2-overview.png", "t2-display.png"]
    assert len(pictures) <= 4
    assert all(len(picture.alt) <= 1000 and len(picture.data) < 1_000_000 for picture in pictures)


def test_only_iran_sees_which_missiles_are_real():
    game = hiding()
    game.play("non-allied", Auto())
    missiles = game.get(Missiles)
    site = next(iter(missiles.sites))

    def seen(side):
        view = game.view(side)
        return render.fingerprint(view), render.look(view, site), render.report(view, []) if side == "allied" else []

    before = {side: seen(side) for side in (None, "allied", "non-allied")}
    game.put(replace(missiles, sites={hex: Site(not it.real) for hex, it in missiles.sites.items()}))
    assert seen(None) == before[None]
    assert seen("allied") == before["allied"]
    assert seen("non-allied")[1][0].data != before["non-allied"][1][0].data


def test_iran_hides_its_missiles_on_a_map_of_the_legal_hexes():
    game = hiding()
    legal = legal_sites(game)
    public = render.look(game.view(), legal[0])
    game.play("non-allied", Hide(marker="dummy", hexes=(legal[0],)))
    words = " ".join(picture.alt for picture in render.look(game.view("non-allied")))
    assert [hex for hex in legal if hex not in words] == []
    assert "dummy SSM" in words
    assert render.look(game.view(), legal[0]) == public
