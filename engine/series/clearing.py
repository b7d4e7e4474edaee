"""Clearing a city, installation or island (BR 2.6)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series.casualties import TakeLosses
from engine.series.events import ClearingRolled
from engine.series.ground.efficiency import best, efficiency
from engine.series.ground.stacking import points
from engine.series.state import BY_AIR, BY_ASSAULT, ClearingMarker, Territory
from engine.series.territory import capture, ground_units, settle_clearing_markers

RULES = Rules(rank=140)

CLEARING_LEAST = Constant("clearing-least")
CLEARING_MOST = Constant("clearing-most")
CLEARING_SAFE = Constants("clearing-safe-{}", ("urban", "city", "installation"))
CLEARING_EXTRA_INSTALLATION = Constant("clearing-extra-installation")
CLEARING_AFTER_ASSAULT = Constant("clearing-after-assault")
CLEARING_AFTER_FLIGHT = Constant("clearing-after-flight")


@dataclass(frozen=True, slots=True)
class Operation:
    place: str
    units: tuple[Unit, ...]
    marker: int


CLEARING_MODIFIERS: Modifiers[Operation] = Modifiers()


def marker_values(view: View) -> range:
    return range(view.const(CLEARING_LEAST), view.const(CLEARING_MOST) + 1)


def shortfall(view: View, operation: Operation) -> int:
    """Return the whole stacking points by which the units fall short of the safe stack, rounded up."""
    hex = view.board.hexes.get(operation.place)
    kind = "urban" if hex and hex.terrain == "urban" else "city" if hex and hex.size == "city" else "installation"
    return max(0, view.const(CLEARING_SAFE[kind]) - int(points(operation.units)))


@RULES.on(CLEARING_MODIFIERS)
def clearing_chart(view: View, operation: Operation) -> Iterator[Modifier]:
    rating = efficiency(view, best(view, operation.units))
    yield Modifier(rating - operation.marker, f"Efficiency {rating} less the marker", "BR 2.6")
    yield Modifier(-shortfall(view, operation), "below the safe stack", "BR 2.6")
    if hex := view.board.hexes.get(operation.place):
        # A petroleum facility is never an extra one (GSR 2.7). In a city every other installation is.
        others = hex.installations - (hex.installation == "petroleum")
        extra = others if hex.city_or_urban else max(0, others - 1)
        yield Modifier(extra * view.const(CLEARING_EXTRA_INSTALLATION), "extra installation", "BR 2.6")
    if any(BY_ASSAULT in unit.marks for unit in operation.units):
        yield Modifier(view.const(CLEARING_AFTER_ASSAULT), "after an amphibious assault", "BR 2.6")
    if any(BY_AIR in unit.marks for unit in operation.units):
        yield Modifier(view.const(CLEARING_AFTER_FLIGHT), "after a paradrop or airmobile move", "BR 2.6")


@RULES.step("clearing")
def clearing(game: Game, _: str) -> None:
    game.push(*(Clear(place) for place in sorted(game.get(Territory).clearing)))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Clear(Step):
    tag = "clear"
    place: str

    def run(self, game: Game) -> None:
        territory, draw = game.get(Territory), None
        # An umpire can take the marker away while an earlier operation's loss is being chosen.
        if self.place not in territory.clearing:
            return
        side, value = territory.clearing[self.place].side, territory.clearing[self.place].value
        if value is None:
            draw = game.roll(faces=len(marker_values(game)))
            value = marker_values(game)[draw.value]
            game.put(replace(territory, clearing={**territory.clearing, self.place: ClearingMarker(side, value)}))
        operation = Operation(self.place, tuple(ground_units(game, self.place, side)), value)
        roll = game.roll(CLEARING_MODIFIERS(game, operation))
        game.tell(ClearingRolled(side, self.place, draw, value, roll, roll.total >= value))
        if roll.total >= value:
            capture(game, side, self.place)
            settle_clearing_markers(game)
        elif shortfall(game, operation):
            ids, lead = tuple(unit.id for unit in operation.units), best(game, operation.units).id
            game.push(TakeLosses(ids, 1, lead, "failing to clear with less than the safe stack", "BR 2.6"))
