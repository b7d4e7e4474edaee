"""The orders of the Advanced Game, as players type them."""

from dataclasses import dataclass

from engine.advanced.slots import PLAIN_TARGET
from engine.core.orders import Order, Slot
from engine.series.orders import TO, UNITS

MARKER = Slot("nation", "word", "us, uk, fr, is, sa, qa, uae, iri, ru, prc or hou", ("by",), optional=True)


def _level(nation: str, name: str, *keywords: str) -> Slot:
    return Slot(nation, "number", f"the level of {name}, 0 to 4", (nation, *keywords), optional=True)


@dataclass(frozen=True, slots=True)
class Intervene(Order):
    tag = "intervene"
    summary = "Choose Intervention Levels"
    example = "intervene cw 2 fr 1"
    grammar = (
        _level("cw", "the Commonwealth", "commonwealth", "uk"),
        _level("fr", "France", "france"),
        _level("ru", "Russia", "russia"),
        _level("prc", "China", "china"),
    )
    cw: int = 0
    fr: int = 0
    ru: int = 0
    prc: int = 0


@dataclass(frozen=True, slots=True)
class Listen(Order):
    tag = "listen"
    summary = "Try electronic detection of HQs, artillery and Naval SSM markers"
    example = "listen HQ-MoM 2105-ssm"
    unused = "Targets that you could listen for"
    grammar = (
        Slot("targets", "target", "the units and markers", many=True),
        Slot("nation", "word", "iri, ru or prc", ("by",), optional=True),
    )
    targets: tuple[str, ...]
    nation: str = ""


@dataclass(frozen=True, slots=True)
class Recon(Order):
    tag = "recon"
    summary = "Send special forces to detect a unit or a Naval SSM"
    example = "recon 2105-ssm"
    synonyms = ("scout",)
    grammar = (PLAIN_TARGET, MARKER)
    target: str
    nation: str = ""


@dataclass(frozen=True, slots=True)
class Mark(Order):
    tag = "mark"
    summary = "Send special forces to target something for this turn's strikes"
    example = "mark 2706-airbase"
    synonyms = ("designate",)
    grammar = (PLAIN_TARGET, MARKER)
    target: str
    nation: str = ""


@dataclass(frozen=True, slots=True)
class Raid(Order):
    tag = "raid"
    summary = "Send special forces on a raid"
    example = "raid iran-sams by is"
    grammar = (
        PLAIN_TARGET,
        MARKER,
        Slot("apart", "flag", "roll by itself, and not as part of a joint mission", ("apart",), optional=True),
    )
    target: str
    nation: str = ""
    apart: bool = False


@dataclass(frozen=True, slots=True)
class Wait(Order):
    tag = "wait"
    summary = "Let the other side take its turn at listening or special forces, before you go on"
    example = "wait"


@dataclass(frozen=True, slots=True)
class Stepwise(Order):
    tag = "stepwise"
    summary = "Pick each special forces mission when it is time to roll one"
    example = "stepwise"


@dataclass(frozen=True, slots=True)
class Resolve(Order):
    tag = "resolve"
    summary = "Roll one of your special forces missions"
    example = "resolve 2"
    grammar = (Slot("number", "number", "the mission's number"),)
    number: int


@dataclass(frozen=True, slots=True)
class Infiltrate(Order):
    tag = "infiltrate"
    summary = "Slip light infantry through an enemy's hex; in an insurgency, slip a cadre into a town or city"
    example = "infiltrate 25Cdo to 2907 through 2906"
    final = True
    grammar = (UNITS, TO, Slot("through", "place", "the enemy's hex", ("through", "via"), optional=True))
    units: tuple[str, ...]
    to: str
    through: str = ""
