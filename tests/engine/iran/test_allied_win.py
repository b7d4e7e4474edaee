"""A whole game of Qeshm If You Can, as orders. Iran sets up by default and then declines everything."""

import pytest

from engine.series.events import Captured
from tests.engine.situations import IRAN

# Each Allied order, with the rolls that follow it.
ORDERS = [
    ("base uae",),
    ("done",),  # No strikes: the marines stay aboard.
    # The initiative segments.
    ("drop 173 1/82 2/82 3/82 on 2409", 9, 0, 0, 0, 0),
    ("done",),
    ("attack 2310 with 1/82 2/82 3/82 air 4", 9, 0),
    ("advance",),
    ("attack 2410 with 173 air 4", 9, 0),
    # Exploitation.
    ("move 173 to 2509",),
    ("done",),
    ("attack 2608 with 173 support AH-64/82", 9, 0),
    ("attack 2209 with 1/82 2/82 3/82", 0),
    ("advance 1/82",),
    # The basic segments. Passing through 2408 is enough to take it.
    ("move 173 to 2309 via 2408",),
    ("move 2/82 3/82 to 2210",),
    ("done",),
    ("done", 0, 9, 0, 9),  # Both clearings.
]


@pytest.mark.rule("GSR 17.1.1", "SR 8.4", "SR 12.1")
def test_the_allies_take_qeshm_and_hold_it(opening):
    game = opening()
    for order, *rolls in ORDERS:
        game.skip_until(lambda game: IRAN not in game.waiting)
        game.rolls(*rolls).play("allied", order)
    game.skip_until(lambda game: game.outcome)
    assert (game.turn, game.outcome.winner) == (4, "allied")
    assert {notice.turn for notice in game.notices if isinstance(notice.event, Captured)} == {1}
    # Four towns, the airfield and two facilities; a division and three brigades; two facilities for four turns.
    assert game.track("victory-points", "allied") == (4 + 1 + 2 * 2) + (3 + 3) + 2 * 3 * 4
