"""A run of simulated games reports its progress and its totals."""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from engine.simulation import Summary

_Z = NormalDist().inv_cdf(0.975)
_QUIET_SECONDS = 10.0


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's score interval at 95%, which stays honest when a side wins every game or none."""
    centre = wins + _Z**2 / 2
    scale = games + _Z**2
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)


def results(sides: Sequence[str], games: Sequence[Summary], by_points: bool) -> Iterator[str]:
    winners = Counter(game.winner for game in games)
    yield f"Of {len(games)} {'game' if len(games) == 1 else 'games'}, with 95% confidence intervals:"
    # In a game for one, the side that the bot runs can win too.
    for side in (*sides, *sorted((each for each in winners if each not in sides), key=lambda each: each is None)):
        low, high = win_interval(winners[side], len(games))
        yield f"  {side or 'no winner'}: {winners[side]}, {winners[side] / len(games):.0%} ({low:.0%} to {high:.0%})"
    if by_points and len(games) > 1 and len(sides) > 1:
        for side in sides[:1] if len(sides) == 2 else sides:
            leads = [_lead(game, side) for game in games]
            mean = fmean(leads)
            reach = _student(len(leads) - 1) * stdev(leads) / sqrt(len(leads))
            yield f"  mean lead of {side}: {mean:+.0f} points ({mean - reach:+.0f} to {mean + reach:+.0f})"


def _lead(game: Summary, side: str) -> int:
    return game.points[side] - max((points for other, points in game.points.items() if other != side), default=0)


def _student(freedom: int) -> float:
    """Return the t of a 95% interval. From three degrees of freedom, Fisher's expansion is within 3%."""
    series = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    return {1: 12.706, 2: 4.303}.get(freedom, series)


class Progress:
    """It prints a line on standard error now and then. A short run has none."""

    def __init__(self, games: int) -> None:
        self.finished = 0
        self._games = games
        self._began = self._shown = time.monotonic()

    def show(self, turn: int) -> None:
        if (now := time.monotonic()) - self._shown < _QUIET_SECONDS:
            return
        self._shown = now
        spent = now - self._began
        left = f", about {_span(spent / self.finished * (self._games - self.finished))} left" if self.finished else ""
        print(f"Game {self.finished + 1} of {self._games}, turn {turn}: {_span(spent)} so far{left}", file=sys.stderr)


def _span(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
