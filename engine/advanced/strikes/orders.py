"""The orders and decisions of a strike phase."""

from dataclasses import dataclass, replace

from engine.advanced.slots import PLAIN_TARGET, TARGET, WITH_AIRCRAFT
from engine.core.orders import Order, Slot
from engine.core.state import Decision

ESCORTS = Slot(
    "escorts",
    "aircraft",
    "escorts from the Air Superiority Box",
    ("escort", "escorts", "escorted"),
    many=True,
    optional=True,
)
SCREENS = Slot(
    "weasels", "aircraft", "Wild Weasels to suppress the defenses", ("screen", "screened"), many=True, optional=True
)
THICKEN = Slot("thicken", "flag", "thicken a marker in place of adding one", ("thicken", "denser"), optional=True)
APPROACH = Slot("approach", "word", "standoff, close or mixed", optional=True)


@dataclass(frozen=True, slots=True)
class Airstrike(Order):
    tag = "airstrike"
    summary = "Declare a strike or an interdiction by one or two air units"
    example = "airstrike on 2706-airbase with F-15E/1 F-15E/2 escort F-22/1"
    synonyms = ("bomb", "interdict")
    grammar = (
        TARGET,
        WITH_AIRCRAFT,
        ESCORTS,
        SCREENS,
        Slot("second", "target", "another track, for the second Wild Weasel", ("also",), optional=True),
        APPROACH,
    )
    target: str
    aircraft: tuple[str, ...]
    escorts: tuple[str, ...] = ()
    approach: str = ""
    weasels: tuple[str, ...] = ()
    second: str = ""


@dataclass(frozen=True, slots=True)
class Airmine(Order):
    tag = "airmine"
    summary = "Fly the strike phase's mining mission"
    example = "airmine strait escort F-14/1"
    grammar = (
        Slot("place", "place", "where"),
        replace(ESCORTS, keywords=(*ESCORTS.keywords, "with", "using")),
        SCREENS,
        THICKEN,
    )
    place: str
    escorts: tuple[str, ...] = ()
    weasels: tuple[str, ...] = ()
    thicken: bool = False


@dataclass(frozen=True, slots=True)
class Bombard(Order):
    tag = "bombard"
    summary = "Strike with a helicopter, a ship, an HQ or artillery"
    example = "bombard 8Najaf with AH-64/82"
    unused = "Targets that you could still bombard"
    synonyms = ("shell",)
    grammar = (
        PLAIN_TARGET,
        Slot("unit", "unit", "the unit that strikes", ("with", "using")),
        Slot("approach", "word", "standoff or close", optional=True),
    )
    target: str
    unit: str
    approach: str = ""


@dataclass(frozen=True, slots=True)
class Ballistic(Order):
    tag = "ballistic"
    summary = "Fire a ballistic missile"
    example = "ballistic on dhafra-airbase"
    synonyms = ("scud",)
    grammar = (TARGET, Slot("hq", "unit", "the HQ that fires it, under SS4 3.7", ("with", "using"), optional=True))
    target: str
    hq: str = ""


@dataclass(frozen=True, slots=True)
class Cruise(Order):
    tag = "cruise"
    summary = "Fire a cruise missile, from a ship unless you name a bomber"
    example = "cruise on iran-sams with SAG1"
    synonyms = ("tlam",)
    grammar = (
        TARGET,
        Slot("ship", "unit", "the ship that launches it", ("with", "using"), optional=True),
        Slot("bomber", "aircraft", "the bomber that launches it", ("by",), optional=True),
    )
    target: str
    ship: str = ""
    bomber: str = ""


@dataclass(frozen=True, slots=True)
class MissileStrikes(Decision):
    """The side declares its missiles. It answers with `ballistic`, `cruise`, `fire` or `done`."""

    tag = "missile-strikes"


@dataclass(frozen=True, slots=True)
class AirStrikes(Decision):
    """The side declares its air and helicopter strikes. It answers with `airstrike`, `bombard` or `done`."""

    tag = "air-strikes"


@dataclass(frozen=True, slots=True)
class AerialMining(Decision):
    """The side may fly one mining mission. It answers with `airmine` or `done`."""

    tag = "aerial-mining"
