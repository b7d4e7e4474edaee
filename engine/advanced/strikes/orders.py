"""The orders and decisions of a strike phase."""

from dataclasses import dataclass

from engine.advanced.slots import PLAIN_TARGET, TARGET, WITH_AIRCRAFT
from engine.core.orders import Order, Slot
from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class Airstrike(Order):
    tag = "airstrike"
    summary = "Fly a strike, an interdiction or a mining mission"
    example = "airstrike on 2706-airbase with F-15E/1 F-15E/2 escort F-22/1"
    synonyms = ("bomb", "interdict")
    grammar = (
        TARGET,
        WITH_AIRCRAFT,
        Slot(
            "escorts",
            "aircraft",
            "escorts from the Air Superiority Box",
            ("escort", "escorts", "escorted"),
            many=True,
            optional=True,
        ),
        Slot("approach", "word", "standoff or close", optional=True),
    )
    target: str
    aircraft: tuple[str, ...]
    escorts: tuple[str, ...] = ()
    approach: str = ""


@dataclass(frozen=True, slots=True)
class Bombard(Order):
    tag = "bombard"
    summary = "Strike with a helicopter or an HQ"
    example = "bombard 8Najaf with AH-64/82"
    unused = "Targets for your helicopters and HQs"
    synonyms = ("shell",)
    grammar = (
        PLAIN_TARGET,
        Slot("unit", "unit", "the helicopter or HQ", ("with", "using")),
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
    grammar = (TARGET,)
    target: str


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
    """The side may launch missiles. It answers with `ballistic`, `cruise`, `fire` or `done`."""

    tag = "missile-strikes"


@dataclass(frozen=True, slots=True)
class AirStrikes(Decision):
    """Wild Weasels, other air units, helicopters, HQs and ships strike, in that order.

    The side answers with `airstrike`, `bombard`, `engage` or `done`.
    """

    tag = "air-strikes"
