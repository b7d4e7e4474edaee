"""What a view is told of the units that it can't see, in a game with hidden stacks (SR 13.2)."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.core.state import Corner
from engine.core.view import View


class Pile(NamedTuple):
    """A side has `under` more counters beneath the one that shows. Whether they all have a `zone` is no secret."""

    side: str
    place: str
    under: int
    zone: bool


@dataclass(frozen=True, slots=True)
class Covered(Corner):
    """Only a view has this. `units` are the ids that it lacks, which anyone could work out from the schedule."""

    tag = "covered"
    units: tuple[str, ...] = ()
    piles: tuple[Pile, ...] = ()


def covered_at(view: View, place: str, side: str) -> int:
    return sum(pile.under for pile in view.get(Covered).piles if (pile.side, pile.place) == (side, place))
