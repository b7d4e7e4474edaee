"""The order and decision for a nuclear attack."""

from dataclasses import dataclass

from engine.advanced.slots import PLAIN_TARGET
from engine.core.orders import Order, Slot
from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class Nuke(Order):
    tag = "nuke"
    summary = "Make a nuclear attack on a target's hex"
    example = "nuke 2706-airbase confirm"
    grammar = (PLAIN_TARGET, Slot("confirmed", "flag", "your confirmation", ("confirm", "confirmed")))
    target: str
    confirmed: bool


@dataclass(frozen=True, slots=True)
class NuclearStrikes(Decision):
    """The side may make nuclear attacks. It answers with `nuke` or `done`."""

    tag = "nuclear-strikes"
