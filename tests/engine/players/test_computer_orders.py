"""The computer's orders depend on its own view alone."""

from random import Random

import pytest

from engine.advanced.air.forces import in_box
from engine.iran.state import Missiles
from engine.players import computer_order, hints
from engine.players.simple import passive_order
from tests.positions import advanced, opening


def orders_of(side, table, until):
    """The opponent does the same in any game: nothing that it can decline."""
    game, rng, given = table.game, Random(1), []
    while not game.outcome and not until(game):
        mover = game.waiting[0]
        order = (computer_order if mover == side else passive_order)(game.view(mover), rng)
        given += [order] * (mover == side)
        game.play(mover, order)
    return given


def test_its_order_is_the_first_hint():
    view = opening("qeshm").game.view("non-allied")
    assert computer_order(view, Random(0)) == hints(view, Random(0))[0]


@pytest.mark.rule("GSR 17.1.2")
def test_as_iran_it_plays_the_same_whichever_port_is_the_target():
    played = []
    for port in ("3918", "6218"):
        table = opening("any-old-port")
        orders_of("non-allied", table, lambda game: game.waiting == ("allied",))
        table.play("allied", f"target {port}")
        played.append(orders_of("non-allied", table, lambda game: False))
    assert played[0] == played[1]
    assert len(played[0]) > 10


@pytest.mark.rule("GSR 5.5.3.1")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
def test_as_the_allies_it_plays_the_same_whichever_missiles_are_real(scenario):
    def hidden(game):
        return {hex: site.real for hex, site in game.get(Missiles).sites.items()}

    def laying(game):
        return any(decision.tag == "missile-placement" for decision in game.decisions)

    model = opening(scenario)
    orders_of("allied", model, laying)
    model.play("non-allied", "auto")
    first = hidden(model.game)
    zone = model.game.board.zone
    # The computer searches the ends of the coast first, and finding either site ends the comparison.
    real, dummy = next(
        (a, b)
        for a in sorted(first)[5:-5]
        for b in sorted(first)[5:-5]
        if first[a] and not first[b] and zone(a) == zone(b)
    )
    played = []
    for layout in (first, first | {real: False, dummy: True}):
        table = opening(scenario)
        orders_of("allied", table, laying)
        for word, kind in (("real", True), ("dummy", False)):
            table.play("non-allied", f"hide {word} {' '.join(hex for hex in layout if layout[hex] is kind)}")
        table.play("non-allied", "done")
        assert hidden(table.game) == layout

        def found_out(game):
            return game.turn > 1 or any(
                hidden(game.view("allied")).get(hex, False) is not None for hex in (real, dummy)
            )

        played.append(orders_of("allied", table, found_out))
    assert played[0] == played[1]
    assert len(played[0]) > 5


@pytest.mark.rule("GSR 17.2.1.1")
@pytest.mark.parametrize(
    ("side", "other", "secret"), [("allied", "non-allied", "ru 4"), ("non-allied", "allied", "cw 4")]
)
def test_it_calls_in_the_same_friends_whatever_the_enemy_has_chosen(side, other, secret):
    advised = []
    for order in ("done", f"intervene {secret}"):
        table = opening("tactical-surprise")
        table.play(other, order)
        advised.append(hints(table.view(side), Random(0)))
    assert advised[0] == advised[1]
    assert advised[0][0].tag == "intervene"


@pytest.mark.parametrize(
    ("side", "other", "secret"), [("allied", "non-allied", "F-14/1"), ("non-allied", "allied", "F-22/1")]
)
def test_it_commits_the_same_fighters_whatever_the_enemy_has_committed(side, other, secret):
    committed = []
    for order in ("done", f"commit {secret}"):
        table = advanced(air=["F-22/1", "F-15C/1", "F-14/1", "MiG-29/1"], at="commit-fighters", options=["sr-29.2.2"])
        table.play(other, order)
        table.game.play(side, computer_order(table.view(side), Random(0)))
        committed.append([plane.id for plane in in_box(table.game, side, "superiority")])
    assert committed[0] == committed[1]
    assert committed[0]
