"""What several ground options share: the report that units have been marked."""

from dataclasses import dataclass

from engine.core.events import Event


@dataclass(frozen=True, slots=True)
class UnitsChanged(Event):
    """`state` is a phrase for what they are now."""

    tag = "units-changed"
    units: tuple[str, ...]
    state: str
    rule: str
