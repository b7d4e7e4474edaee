"""What an Interdiction marker does to movement (SR 23.4.4)."""

from collections.abc import Iterator

from engine.advanced.damage.state import Damage
from engine.advanced.targets import read_target
from engine.components.charts import SIXTHS
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.series.ground.costs import INTERDICTED

RULES = Rules(rank=165)


@RULES.on(INTERDICTED)
def a_point_for_each_level(view: View, _: None) -> Iterator[tuple[str, int]]:
    for id, marker in view.get(Damage).levels.items():
        place, kind = read_target(id)
        if kind == "roads":
            yield place, marker * SIXTHS
