"""Each part of `nextwar bench` at its smallest. No test looks at how long anything took."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from bot.bench import orders, shares, speed
from bot.bench.figures import Figure, Sizes, p95
from bot.cli import main
from bot.workers import pool

TINY = Sizes(turns=0, stored=5, games=2, rate=4, seconds=1)


@pytest.mark.parametrize(
    ("part", "turns", "targets"),
    [
        ("orders", 1, {"order": 30, "stored": 1.3, "late": 1.5, "database": 10}),
        ("pictures", 0, {"pictures": 100, "plain": 1, "picture-size": 500}),
        ("load", 0, {"load": 4, "load-commit": 250, "load-pictures": 1000, "load-queues": 10, "memory": 300}),
        ("shares", 0, {"status-median": 3, "status-95": 3, "map-median": 3, "map-95": 3, "shares-memory": 400}),
    ],
)
def test_a_part_gives_its_figures(part, turns, targets, tmp_path: Path, monkeypatch):
    monkeypatch.setattr(orders, "ADVANCED", "qeshm")
    monkeypatch.setattr(pool, "OWN_BURST", 1000)
    monkeypatch.setattr(pool, "QUICK_BURST", 1000)
    # A thread has the rules and the data loaded already.
    monkeypatch.setattr(shares, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))
    # A worker at its usual low priority would wait for every other test that is running.
    monkeypatch.setattr(pool, "SLOW", replace(pool.SLOW, niceness=0))
    figures = speed.measure(part, replace(TINY, turns=turns), tmp_path)
    assert {figure.id: figure.most or figure.least for figure in figures} == targets
    assert all(figure.value > 0 for figure in figures if figure.id != "load-queues")


def test_a_named_part_runs_alone_as_json(capsys):
    assert main(["bench", "random", "--json", "--seconds", "1", "--turns", "1"]) == 0
    printed = json.loads(capsys.readouterr().out)
    (figure,) = printed["figures"]
    assert "Python 3" in printed["hardware"]
    assert (figure["id"], figure["least"], figure["met"]) == ("random", 1000, figure["value"] >= 1000)


def test_each_figure_is_printed_beside_its_target(capsys, monkeypatch):
    monkeypatch.setattr(speed, "run", lambda part, _: [Figure(part, "Slow", 31, "ms", most=30)])
    assert main(["bench"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[1:] if line]
    assert lines[::2] == ["orders", "pictures", "load", "random", "shares"]
    assert set(lines[1::2]) == {"Slow 31 ms at most 30 MISSED"}


def test_an_unknown_part_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["bench", "order"])
    assert "'order' is not one of orders, pictures, load, random, shares and kills" in capsys.readouterr().err


@pytest.mark.parametrize(("count", "expected"), [(1, 1), (20, 19), (21, 20), (100, 95)])
def test_the_95th_percentile(count, expected):
    assert p95(range(count, 0, -1)) == expected
