"""Half a move on the ground, which is what transport can leave to a unit (SR 8.5.2, 8.5.7.1, 8.5.7.2)."""

from collections.abc import Sequence

from engine.components.vocabulary import Limit, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.segments import MAY_MOVE, MOVEMENT_ENDED, Departure
from engine.series.state import HALF_MOVE, MOVED

RULES = Rules(rank=75)

AIRLIFTS = Limit("segment", "airlifts")
# The number of the airlift that carried a unit.
AIRLIFT_OF = Limits[str]("segment", "airlift of {}")


def number_airlifts(game: Game, units: Sequence[Unit]) -> None:
    """Record who is flown with whom. The units of one order that start together are one airlift."""
    for start in dict.fromkeys(unit.at for unit in units):
        limits.spend(game, AIRLIFTS)
        number = limits.used(game, AIRLIFTS)
        for unit in units:
            if unit.at == start:
                limits.spend(game, AIRLIFT_OF[unit.id], number - limits.used(game, AIRLIFT_OF[unit.id]))


def party(view: View, unit: Unit) -> tuple[str, float | None]:
    """Return what is the same for all who may march as one stack: their hex, and any transport that brought them."""
    return unit.at, limits.used(view, AIRLIFT_OF[unit.id]) if HALF_MOVE in unit.marks else None


def allow_half_move(game: Game, id: str) -> None:
    game.unmark(id, MOVED)
    game.mark([id], HALF_MOVE)


@RULES.on(MAY_MOVE)
def only_on_the_ground(view: View, departure: Departure) -> None:
    if HALF_MOVE in departure.unit.marks and departure.manner != "march":
        reason = f"{departure.unit.name} came by air or sea transport, and can only march in this segment"
        raise Illegal(reason, "SR 8.5.2")


@RULES.on(MOVEMENT_ENDED)
def lapses(game: Game, _: str) -> None:
    game.unmark_all(HALF_MOVE)
