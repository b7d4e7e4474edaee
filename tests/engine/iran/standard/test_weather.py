"""The campaign's weather."""

import pytest

from engine.series.state import Conditions, Seas


@pytest.mark.rule("GSR 4.1")
@pytest.mark.parametrize(
    ("weather", "mines"), [("clear", {"strait": (1, 1)}), ("overcast", {"strait": (1, 1)}), ("storm", {})]
)
def test_an_opening_storm_forfeits_the_mines(opening, weather, mines):
    game = opening("persian-incursion")
    game.play("non-allied", f"weather dry {weather}")
    game.skip_until(lambda game: game.turn == 1)
    assert (game.get(Conditions).weather, game.get(Seas).mines) == (weather, mines)


@pytest.mark.rule("GSR 4.2")
@pytest.mark.parametrize(
    ("last", "season", "die", "now"),
    [
        ("storm", "wet", 7, "overcast"),
        ("storm", "dry", 9, "overcast"),
        ("storm", "wet", 4, "clear"),
        ("overcast", "wet", 7, "storm"),
        ("clear", "dry", 9, "storm"),
    ],
)
def test_no_storm_follows_a_storm(position, last, season, die, now):
    game = position("persian-incursion", at="weather", turn=2, weather=last, season=season, rolls=[die])
    assert game.get(Conditions).weather == now


@pytest.mark.rule("GSR 13.1", "SS4 1.2")
@pytest.mark.parametrize(("weather", "points"), [("clear", 5), ("overcast", 3), ("storm", 2)])
def test_only_the_non_allied_air_force_is_grounded_and_fractions_round_up(position, weather, points):
    """A roll of 2 on the first turn is 5 points for Iran, and 9 for the Allies."""
    game = position("persian-incursion", at="air-points", weather=weather, rolls=[2, 2])
    assert (game.track("air-points", "non-allied"), game.track("air-points", "allied")) == (points, 9)
