"""The orders and decisions of the air war."""

from dataclasses import dataclass
from typing import Literal

from engine.advanced.slots import AIRCRAFT, WITH_AIRCRAFT
from engine.core.orders import Order, Slot
from engine.core.state import Decision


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
    summary = "Send fighters to the Air Superiority Box, in secret"
    example = "commit F-22/1 F-15C/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Pair(Order):
    tag = "pair"
    summary = "Match one of your fighters with one of the enemy's"
    example = "pair F-22/1 with MiG-29/1"
    grammar = (
        Slot("own", "aircraft", "your fighter"),
        Slot("enemy", "aircraft", "the enemy's fighter", ("with", "against", "vs", "v")),
    )
    own: str
    enemy: str


@dataclass(frozen=True, slots=True)
class Intercept(Order):
    tag = "intercept"
    summary = "Meet an enemy mission with fighters from the Air Superiority Box"
    example = "intercept with F-14/1"
    synonyms = ("scramble",)
    grammar = (WITH_AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Stationing(Decision):
    """The side may change the Basing Boxes that air units were set up in. It answers with `station` or `done`."""

    tag = "stationing"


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
    """The side sends fighters to the Air Superiority Box in secret. It answers with `commit`, `auto` or `done`."""

    tag = "commitment"


@dataclass(frozen=True, slots=True)
class Pairing(Decision):
    """The side matches one of its unpaired fighters with one of the enemy's. It answers with `pair` or `auto`."""

    tag = "pairing"


@dataclass(frozen=True, slots=True)
class Scramble(Decision):
    """Fighters in the Air Superiority Box may meet the mission in `InFlight`. The answer is `intercept` or `done`."""

    tag = "scramble"
