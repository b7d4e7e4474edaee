"""The orders and decisions that spend Supply Points."""

from dataclasses import dataclass

from engine.advanced.slots import AIRCRAFT, PLAIN_TARGET
from engine.core.orders import Order, Slot
from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class Resupply(Order):
    tag = "resupply"
    summary = "Spend a Supply Point on an emergency supply roll for each unit"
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
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Donate(Order):
    tag = "donate"
    summary = "Give Russian or Chinese Supply Points to Iran"
    example = "donate 4"
    grammar = (Slot("points", "number", "the Supply Points"),)
    points: int


@dataclass(frozen=True, slots=True)
class Logistics(Decision):
    """The side spends Supply Points in a supply phase. It answers with `resupply`, `build` or `done`."""

    tag = "logistics"
