import json
from collections import Counter

import pytest

from bot.cli import figures, main
from engine.simulation import Summary


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    # From Newcombe, "Two-sided confidence intervals for the single proportion" (1998), table I.
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_the_interval_of_a_win_rate_is_wilsons(wins, games, interval):
    assert figures.win_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def test_a_run_ends_with_each_sides_win_rate(capsys):
    assert main(["simulate", "qeshm", "--players", "passive", "--games", "2"]) == 0
    assert "  allied: 0, 0% (0% to 66%)\n  non-allied: 2, 100% (34% to 100%)" in capsys.readouterr().out


def test_progress_and_rates_keep_out_of_the_json_lines(capsys, monkeypatch):
    monkeypatch.setattr(figures, "_QUIET_SECONDS", 0)
    assert main(["simulate", "qeshm", "--players", "passive,computer", "--turns", "1", "--games", "2", "--json"]) == 0
    shown = capsys.readouterr()
    assert [json.loads(line)["seed"] for line in shown.out.splitlines()] == [0, 1]
    assert "Game 2 of 2, turn 1" in shown.err
    assert "no winner: 2" in shown.err


def test_a_game_for_one_counts_irans_wins_and_has_no_lead():
    games = [Summary(winner, 15, 1, 0, 0, Counter(), {"allied": 0}) for winner in (None, "non-allied", "allied")]
    _, *rows = figures.results(["allied"], games, by_points=True)
    assert [row.split(",")[0].strip() for row in rows] == ["allied: 1", "non-allied: 1", "no winner: 1"]
