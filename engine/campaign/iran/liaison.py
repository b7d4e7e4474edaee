"""What Iran's game is told of the campaign. It is part of that game's state, and only such a game has it."""

from dataclasses import dataclass, field

from engine.campaign.state import Force, Shipment
from engine.core.events import Event
from engine.core.state import Corner
from engine.series.state import Coalition


@dataclass(frozen=True, slots=True)
class Liaison(Corner):
    """`levels` are agreed, and take effect at the set-up or with the next turn; `score` is owed at the set-up.

    `sent` has every counter that the campaign has sent here, whether or not it has come, and `barred` those that the
    schedule must not bring. `tied` is the transport that transfers take, by the key of its limit.
    """

    tag = "liaison"
    season: str = ""
    levels: dict[str, int] = field(default_factory=dict)
    score: dict[str, int] = field(default_factory=dict)
    sent: dict[str, Force] = field(default_factory=dict)
    barred: tuple[str, ...] = ()
    shipments: tuple[Shipment, ...] = ()
    tied: dict[str, int] = field(default_factory=dict)
    # The levels that were agreed in play, as the schedules name them.
    late: tuple[str, ...] = ()
    # The powers whose combined Replacement Points are paid here, or None if this is the only theater.
    replacing: tuple[str, ...] | None = None
    # Whether the scenario names every nation that takes part, as Only the Dead does.
    closed: bool = False


def needs_placing(force: Force) -> bool:
    return force.ground and not force.aboard


def diverted(liaison: Liaison) -> tuple[str, ...]:
    """A unit that is sent to be placed has a line of its own in the schedule."""
    return tuple(id for id in liaison.barred if not (id in liaison.sent and needs_placing(liaison.sent[id])))


def opening_corners(liaison: Liaison) -> tuple[Corner, ...]:
    return liaison, Coalition(diverted=diverted(liaison))


@dataclass(frozen=True, slots=True)
class Dispatched(Event):
    """News came from the campaign."""

    tag = "dispatched"
    text: str
