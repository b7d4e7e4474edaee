"""Words for chemical weapons (GSR 16.8)."""

from collections.abc import Iterator

from bot.text.phrases import count, rolled
from bot.text.registry import tells
from engine.components import Components
from engine.options.gsr.chemical_weapons import ChemicalsRolled


@tells(ChemicalsRolled)
def chemicals_rolled(components: Components, event: ChemicalsRolled) -> Iterator[str]:
    yield f"Iran has {count(event.points, 'Chemical Weapons Point')}, by its best roll (GSR 16.8):"
    for roll in event.rolls:
        yield from rolled(roll, "the best" if roll.value == event.points else "set aside")
