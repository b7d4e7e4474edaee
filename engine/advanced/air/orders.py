"""The orders and decisions of the air war."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.slots import AIRCRAFT, WITH_AIRCRAFT
from engine.core.orders import Order, Slot
from engine.core.state import Decision

OWN = Slot("own", "aircraft", "your fighter")


@dataclass(frozen=True, slots=True)
class Station(Order):
    tag = "station"
    summary = "Move air units to another Basing Box"
    example = "station F-16/1 at uae"
    grammar = (
        AIRCRAFT,
        Slot(
            "base",
            "word",
            "diego-garcia, oman, qatar, saudi-arabia, uae, iran, omz3, omz4, home, amph1, amph2, amph3, amph4 or cv-uk",
            ("at", "to", "in"),
        ),
    )
    aircraft: tuple[str, ...]
    base: str


@dataclass(frozen=True, slots=True)
class Pick(Order):
    tag = "pick"
    summary = "Choose the air units that are grounded or lose a step"
    example = "pick F-4/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Commit(Order):
    tag = "commit"
    summary = "Send fighters to the Air Superiority Box"
    example = "commit F-22/1 F-15C/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Pair(Order):
    tag = "pair"
    summary = "Engage an enemy air unit with one of your fighters"
    example = "pair F-22/1 with MiG-29/1"
    grammar = (OWN, Slot("enemy", "aircraft", "the enemy's air unit", ("with", "against", "vs", "v")))
    own: str
    enemy: str


@dataclass(frozen=True, slots=True)
class Chase(Order):
    tag = "chase"
    summary = "Set an interceptor on a mission's transports, helicopter or minelayers"
    example = "chase F-14/1"
    grammar = (OWN,)
    own: str


@dataclass(frozen=True, slots=True)
class Aim(Order):
    tag = "aim"
    summary = "Choose which of its two opponents an air unit fires at in this round"
    example = "aim F-14/1 at F-16/1"
    grammar = (OWN, Slot("enemy", "aircraft", "its target", ("at", "on", "against")))
    own: str
    enemy: str


@dataclass(frozen=True, slots=True)
class Disengage(Order):
    tag = "disengage"
    summary = "Break off from air combat: these air units abort, or the mission itself does"
    example = "disengage F-4/1"
    grammar = (
        Slot("aircraft", "aircraft", "the air units", many=True, optional=True),
        Slot("mission", "flag", "all of the mission but its escorts", ("mission",), optional=True),
    )
    aircraft: tuple[str, ...] = ()
    mission: bool = False


@dataclass(frozen=True, slots=True)
class Intercept(Order):
    tag = "intercept"
    summary = "Meet an enemy mission with fighters from the Air Superiority Box"
    example = "intercept with F-14/1"
    synonyms = ("scramble",)
    grammar = (Slot("mission", "number", "the mission's number", ("mission",), optional=True), WITH_AIRCRAFT)
    aircraft: tuple[str, ...]
    mission: int = 0


@dataclass(frozen=True, slots=True)
class Stationing(Decision):
    """The side may change the Basing Boxes that air units were set up in. It answers with `station` or `done`."""

    tag = "stationing"


@dataclass(frozen=True, slots=True)
class Receiving(Decision):
    """The side may choose other Basing Boxes for these reinforcements. It answers with `station` or `done`."""

    tag = "air-reinforcements"
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Relocating(Decision):
    """Air units and unused helicopters may rebase. The side answers with `station`, `fly` or `done`."""

    tag = "air-rebasing"


@dataclass(frozen=True, slots=True)
class Picking(Decision):
    """The side picks `count` of these air units, which may be the enemy's, to be grounded or lose a step.

    It answers with `pick` or `auto`.
    """

    tag = "picking"
    aircraft: tuple[str, ...]
    count: int
    fate: Literal["ground", "damage", "abort"]
    why: str
    rule: str


@dataclass(frozen=True, slots=True)
class Commitment(Decision):
    """The side sends fighters to the Air Superiority Box. It answers with `commit`, `auto` or `done`."""

    tag = "commitment"


@dataclass(frozen=True, slots=True)
class Pairing(Decision):
    """The side chooses an engagement, with `pair`, `chase` or `auto`. If that is `optional`, `done` declines."""

    tag = "pairing"
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Aiming(Decision):
    """The side chooses a target for each air unit that has two opponents. It answers with `aim` or `auto`."""

    tag = "aiming"


@dataclass(frozen=True, slots=True)
class BreakingOff(Decision):
    """After a round of air combat the side may abort some of its flyers. It answers with `disengage` or `done`."""

    tag = "breaking-off"


@dataclass(frozen=True, slots=True)
class Evasion(Decision):
    """Intercepted transports turn back, with `disengage`, or lose a step and fly on, with `done`."""

    tag = "evasion"


@dataclass(frozen=True, slots=True)
class Scramble(Decision):
    """Fighters may meet the missions that have these numbers. The side answers with `intercept` or `done`."""

    tag = "scramble"
    missions: tuple[int, ...] = ()
