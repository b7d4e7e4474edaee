"""One edition of all the data. A game keeps the edition that it began with."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

from engine.components.aircraft import Aircraft, Installation
from engine.components.board import Board
from engine.components.charts import Charts, Figure, TrackScale
from engine.components.counters import Counter, Nation
from engine.components.scenario import Scenario

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False)
class Components:
    digest: str
    board: Board
    nations: Mapping[str, Nation]
    counters: Mapping[str, Counter]
    charts: Charts
    constants: Mapping[str, Figure]
    tracks: Mapping[str, TrackScale]
    scenarios: Mapping[str, Scenario]
    aircraft: Mapping[str, Aircraft]
    installations: Mapping[str, Installation]
    # The other counter of each unit that has two, of which one is in play at a time.
    second_forms: Mapping[str, Counter]
    # What has been worked out from it, which goes when it does.
    memory: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)


def kept_with_components(work: Callable[[Components], T]) -> Callable[[Components], T]:
    """Keep a function's result with its components, so that no cache keeps a pack in memory after its last use."""

    @wraps(work)
    def recall(components: Components) -> T:
        if (known := components.memory.get(work)) is None:
            known = components.memory[work] = work(components)
        return cast(T, known)

    return recall
