"""The orders and decisions that damage brings."""

from dataclasses import dataclass

from engine.advanced.slots import PLAIN_TARGET
from engine.core.orders import Order
from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class Demolish(Order):
    tag = "demolish"
    summary = "Try to wreck an installation or airfield of yours that the enemy is near"
    example = "demolish 2507-port"
    synonyms = ("sabotage",)
    grammar = (PLAIN_TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Demolition(Decision):
    """The side may damage its own installations. It is about to lose the places that are `falling`.

    It answers with `demolish` or `done`.
    """

    tag = "demolition"
    falling: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Displaced(Decision):
    """A helicopter leaves its base at `start`, with `fly`. Unless that is `destroyed`, `done` keeps it there."""

    tag = "displaced"
    unit: str
    start: str
    destroyed: bool
