"""The paradrop chart's Advanced columns."""

import pytest

from engine.advanced.targets import level
from tests.positions import advanced


@pytest.mark.rule("SR 8.5.3")
@pytest.mark.parametrize(
    ("hex", "die", "marker"), [("2409", 8, 0), ("2409", 9, 1), ("2509", 5, 0), ("2509", 6, 1), ("2509", 9, 2)]
)
def test_a_bad_landing_gives_a_strike_marker_and_costs_no_step(hex, die, marker):
    game = advanced(place={"173": "uae"}).rolls(9, 9, die)
    game.play("allied", f"drop 173 on {hex}")
    assert (game.where("173"), level(game, "173"), game.units["173"].reduced) == (hex, marker, False)
