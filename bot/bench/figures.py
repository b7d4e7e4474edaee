"""A part is given sizes to measure at, and returns figures."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Sizes:
    """`turns` is where games stop, `stored` how many are in the database, and `games` how many are under load."""

    turns: int
    stored: int
    games: int
    rate: int
    seconds: int


@dataclass(frozen=True, slots=True)
class Figure:
    """Its target is the `most` or the `least` that it may be."""

    id: str
    title: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None

    @property
    def met(self) -> bool:
        return (self.most is None or self.value <= self.most) and (self.least is None or self.value >= self.least)


def p95(values: Sequence[float]) -> float:
    """Return the least of them that 95% do not exceed."""
    return sorted(values)[(len(values) * 95 - 1) // 100]


class PeakMemory:
    """This is the sum of each process's own peak, which no moment's total exceeds. It is 0 except on Linux.

    The interpreter and its libraries are in memory once, so they are counted for the first process only.
    """

    def __init__(self) -> None:
        self._peaks: dict[int, int] = {}

    @property
    def bytes(self) -> int:
        return sum(self._peaks.values())

    def sample(self, pids: Sequence[int | None]) -> None:
        """The first of `pids` is the bot's. A process that replaces another has the same place among them."""
        counted = 0
        for place, pid in enumerate(pids):
            with suppress(OSError, KeyError):
                lines = re.findall(r"(\w+):\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
                sizes = {name: int(size) * 1024 for name, size in lines}
                peak = sizes["VmHWM"] - min(sizes["RssFile"], counted)
                counted = counted or sizes["RssFile"]
                self._peaks[place] = max(self._peaks.get(place, 0), peak)
