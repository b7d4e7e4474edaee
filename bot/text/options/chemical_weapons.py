"""Words for chemical weapons (GSR 16.8)."""

from collections.abc import Iterator

from bot.text.phrases import count, names, rolled
from bot.text.registry import section, tells
from engine.components import Components
from engine.core.view import View
from engine.options.gsr.chemical_weapons import ChemicalsRolled
from engine.series.ground.chemicals import CHEMICAL_EFFICIENCY, CHEMICAL_MOVEMENT, Chemicals


@tells(ChemicalsRolled)
def chemicals_rolled(components: Components, event: ChemicalsRolled) -> Iterator[str]:
    yield f"Iran has {count(event.points, 'Chemical Weapons Point')}, by its best roll (GSR 16.8):"
    for roll in event.rolls:
        yield from rolled(roll, "the best" if roll.value == event.points else "set aside")


@section("Chemical markers", rank=25)
def markers(view: View) -> Iterator[str]:
    if places := view.get(Chemicals).places:
        yield (
            f"{names(view.components, places)}: Efficiency {view.const(CHEMICAL_EFFICIENCY):+}, and "
            f"{view.const(CHEMICAL_MOVEMENT)} more to enter or leave, until the turn ends (SR 18.2.4)."
        )
