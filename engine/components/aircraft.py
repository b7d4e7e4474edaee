"""The Advanced Game's air units, and the installations that are printed in the Strategic Display's boxes."""

from dataclasses import dataclass
from typing import Literal

from engine.components.board import Terrain
from engine.components.provenance import Provenance

Reach = Literal["short", "medium", "long", "unlimited"]
# missiles: fires in the stand-off round. long-range: in the round before it too. defensive: never fires.
# standoff: can strike from outside AAA. standoff-support: gives combat support from there too.
# cruise: launches cruise missiles. fair-weather: is not all-weather.
# home-defense: only air superiority and interception. replaceable: its steps can be bought back (GSR 8.6).
AirTrait = Literal[
    "missiles", "long-range", "defensive", "standoff", "stealth", "weasel", "cruise", "fair-weather",
    "home-defense", "replaceable", "standoff-support",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Ratings:
    air_combat: int
    support: int
    strike: int


@dataclass(frozen=True, slots=True)
class Aircraft:
    """A lower `pilot` is better. An air unit with a `carrier` is of its wing, and one of one step has no `reduced`."""

    id: str
    type: str
    nation: str
    service: str
    full: Ratings
    reduced: Ratings | None
    range: Reach
    pilot: int
    traits: tuple[AirTrait, ...]
    carrier: str
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class Installation:
    id: str
    name: str
    box: str
    kind: Literal["airbase", "airfield", "port", "nuclear"]
    terrain: Terrain
    provenance: Provenance
    # Whether it is a hardened airbase (SR 23.4.3).
    hardened: bool = False
