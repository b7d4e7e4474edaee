"""A Chemical Weapons marker stays in its hex for the rest of the turn (SR 18.2.4)."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.components.charts import SIXTHS
from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Corner
from engine.core.view import Unit, View
from engine.series.ground.costs import EXIT_TOLLS, TOLLS
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.shown import MAP_MARKERS, MapMarker

RULES = Rules(rank=78)

CHEMICAL_EFFICIENCY = Constant("chemical-efficiency")
CHEMICAL_MOVEMENT = Constant("chemical-movement")


@dataclass(frozen=True, slots=True)
class Chemicals(Corner):
    tag = "chemicals"
    places: tuple[str, ...] = ()


def gassed(view: View, place: str) -> bool:
    return place in view.get(Chemicals).places


def set_gassed(game: Game, place: str, marked: bool) -> None:
    others = tuple(other for other in game.get(Chemicals).places if other != place)
    game.put(Chemicals((*others, place) if marked else others))


@RULES.on(EFFICIENCY)
def in_protective_suits(view: View, unit: Unit, rating: int) -> int:
    """The marker spares neither side."""
    return rating + view.const(CHEMICAL_EFFICIENCY) if gassed(view, unit.at) else rating


def slow_going(view: View, _: object) -> Iterator[tuple[str, int]]:
    for place in view.get(Chemicals).places:
        yield place, view.const(CHEMICAL_MOVEMENT) * SIXTHS


RULES.on(TOLLS)(slow_going)
RULES.on(EXIT_TOLLS)(slow_going)


def remove_chemicals(game: Game, _: str) -> None:
    if game.get(Chemicals).places:
        game.put(Chemicals())


@RULES.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    return (MapMarker(place, "gas") for place in view.get(Chemicals).places)
