"""The playing pieces, as printed."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.components.provenance import Provenance

Kind = Literal[
    "infantry", "commando", "airborne", "air-assault", "motorized", "mechanized", "armor",
    "artillery", "hq", "depot", "msu", "beachhead",
    "helicopter",
    "cvn", "cv", "sag", "amph", "transport",
]  # fmt: skip
Mobility = Literal["", "leg", "light", "motorized", "mechanized"]
Size = Literal["", "battalion", "brigade", "division", "hq", "supply"]
# An `amphibious` marine unit is one whose symbol has no anchor (SR 8.5.8.3).
# A `convertible` AMPH has a SAG on its back (SR 7.3.1.1).
Trait = Literal["marine", "amphibious", "mountain", "parachute", "convertible"]

SHIPS = ("cvn", "cv", "sag", "amph", "transport")


@dataclass(frozen=True, slots=True)
class Nation:
    """Nations of one `bloc` count as one for stacking and combat. `pool` is whose points its units draw on."""

    id: str
    name: str
    side: str
    bloc: str
    pool: str


@dataclass(frozen=True, slots=True)
class Face:
    """A face is one side of a counter.

    Halves are exact as floats. A helicopter has only `support` and `range`, which an HQ and a ship have too.
    """

    attack: int
    defense: int
    movement: int
    efficiency: int
    stacking: float
    support: int
    range: int


@dataclass(frozen=True, slots=True)
class Counter:
    """`division` matters for stacking, `formation` and `corps` for attacking together.

    A counter of one step has no `reduced`.
    """

    id: str
    name: str
    nation: str
    branch: str
    kind: Kind
    size: Size
    mobility: Mobility
    traits: tuple[Trait, ...]
    division: str
    formation: str
    corps: str
    full: Face
    reduced: Face | None
    aliases: tuple[str, ...]
    provenance: Provenance
    # These are asked far too often to be properties. A `combatant` is a combat unit (SR 2.2.2). What is `light`
    # infantry is airmobile-capable too, and an air assault unit is light infantry on foot (SR 8.5.1).
    ground: bool = field(init=False, repr=False, compare=False)
    combatant: bool = field(init=False, repr=False, compare=False)
    light: bool = field(init=False, repr=False, compare=False)
    ship: bool = field(init=False, repr=False, compare=False)
    helicopter: bool = field(init=False, repr=False, compare=False)
    beachhead: bool = field(init=False, repr=False, compare=False)
    holds_ground: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ground", bool(self.mobility))
        object.__setattr__(self, "combatant", self.ground and self.full.attack > 0)
        object.__setattr__(self, "light", self.mobility == "light" or self.kind == "air-assault")
        object.__setattr__(self, "ship", self.kind in SHIPS)
        object.__setattr__(self, "helicopter", self.kind == "helicopter")
        object.__setattr__(self, "beachhead", self.kind == "beachhead")
        object.__setattr__(self, "holds_ground", self.ground or self.beachhead)

    def as_sag(self) -> "Counter":
        """Return the back of a convertible AMPH, which is estimated to have the values of its front."""
        return replace(self, kind="sag")

    @property
    def warship(self) -> bool:
        return self.ship and self.kind != "transport"

    @property
    def guns(self) -> bool:
        """Return whether the unit supports and strikes from where it stands."""
        return self.kind in ("hq", "artillery")

    @property
    def troops(self) -> bool:
        """Return whether this is a ground unit that is no HQ, depot or MSU."""
        return self.ground and self.size not in ("hq", "supply")

    @property
    def supply_unit(self) -> bool:
        return self.kind in ("depot", "msu")

    @property
    def movement_class(self) -> Mobility:
        """Return the unit's column of the terrain chart."""
        return "light" if self.light else self.mobility

    @property
    def airborne(self) -> bool:
        return self.kind == "airborne" or "parachute" in self.traits

    @property
    def on_foot(self) -> bool:
        return self.mobility in ("leg", "light")

    @property
    def leg_type(self) -> bool:
        """Return whether it fights as a leg unit, as motorized infantry does."""
        return self.on_foot or self.kind in ("airborne", "air-assault", "motorized")

    @property
    def armored(self) -> bool:
        return self.kind in ("armor", "mechanized")
