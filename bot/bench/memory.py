"""The memory of several processes together, as Linux reports it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path


class Peak:
    """The sum of each process's own peak, which no moment's total exceeds. It is 0 on other systems.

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
