"""Words for the Multi-Domain Task Force (SS4 4.12.4)."""

from collections.abc import Iterator

from bot.text.units import OTHER_FIRES
from engine.core.view import Unit, View
from engine.options.ground.task_force import MDTF


@OTHER_FIRES.add
def missiles(view: View, unit: Unit) -> Iterator[str]:
    if unit.id == MDTF:
        yield f"missiles within {unit.face.range} hexes"
