"""The orders and decisions that spend Supply Points."""

from dataclasses import dataclass, replace

from engine.advanced.air.orders import Station
from engine.advanced.slots import AIRCRAFT, PLAIN_TARGET
from engine.core.orders import Order, Slot
from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class Resupply(Order):
    tag = "resupply"
    summary = "Spend Supply Points on an emergency supply roll for each unit"
    example = "resupply 173"
    unused = "Units that you could resupply"
    grammar = (Slot("units", "unit", "the units", many=True),)
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Build(Order):
    tag = "build"
    summary = "Spend Supply Points on a depot or a Mobile Supply Unit"
    example = "build depot at 2507"
    grammar = (Slot("what", "word", "depot, msu or usmc-msu"), Slot("to", "place", "where", ("at", "in", "on")))
    what: str
    to: str


@dataclass(frozen=True, slots=True)
class Airhead(Order):
    tag = "airhead"
    summary = "Put an Airborne Supply marker on an airbase or airfield, to supply your air troops"
    example = "airhead 2706"
    grammar = (
        Slot("to", "place", "the airbase or airfield"),
        Slot("unit", "unit", "a unit of the nation whose marker it is", ("for",), optional=True),
    )
    to: str
    unit: str = ""


@dataclass(frozen=True, slots=True)
class Split(Order):
    tag = "split"
    summary = "Turn a depot into two Mobile Supply Units"
    example = "split Depot-US/1"
    grammar = (Slot("unit", "unit", "the depot"),)
    unit: str


@dataclass(frozen=True, slots=True)
class Establish(Order):
    tag = "establish"
    summary = "Spend Supply Points to turn a Mobile Supply Unit into a depot"
    example = "establish MSU-US/1"
    grammar = (Slot("unit", "unit", "the MSU"),)
    unit: str


@dataclass(frozen=True, slots=True)
class Salvage(Order):
    tag = "salvage"
    summary = "Turn depots and Mobile Supply Units back into Supply Points"
    example = "salvage MSU-US/1"
    grammar = (Slot("units", "unit", "the depots and MSUs", many=True),)
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Neglect(Order):
    tag = "neglect"
    summary = "Keep the Strike marker on one of your installations from falling this turn"
    example = "neglect 2507-port"
    grammar = (PLAIN_TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Repair(Order):
    tag = "repair"
    summary = "Spend Supply Points on an air defense track, a destroyed airbase or port, or an Airmobile Point"
    example = "repair iran-sams"
    grammar = (PLAIN_TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Refit(Order):
    tag = "refit"
    summary = "Buy back a step for each air unit"
    example = "refit F-16/1"
    grammar = (AIRCRAFT, replace(Station.grammar[-1], optional=True))
    aircraft: tuple[str, ...]
    base: str = ""


@dataclass(frozen=True, slots=True)
class Consolidate(Order):
    tag = "consolidate"
    summary = "Give up one reduced air unit to bring another of its type to full strength"
    example = "consolidate F-16/2 into F-16/1"
    grammar = (
        Slot("aircraft", "aircraft", "the air unit to give up"),
        Slot("into", "aircraft", "the air unit to keep", ("into",)),
    )
    aircraft: str
    into: str


@dataclass(frozen=True, slots=True)
class Donate(Order):
    tag = "donate"
    summary = "Give Russian or Chinese Supply Points to Iran"
    example = "donate 4"
    grammar = (Slot("points", "number", "the Supply Points"),)
    points: int


@dataclass(frozen=True, slots=True)
class Logistics(Decision):
    """The side spends Supply Points in a supply phase. A turn's `second` allows less than its first."""

    tag = "logistics"
    second: bool = False


@dataclass(frozen=True, slots=True)
class Repairs(Decision):
    """The side mends its air defenses and installations in the Reorganization Phase."""

    tag = "repairs"
