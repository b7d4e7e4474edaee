"""What a retreat changes for the segment's later combats (SR 9.1, 9.8.6)."""

from collections.abc import Sequence

from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.state import RETREATED
from engine.series.territory import enemy_held

ATTACKED = Limits[str]("segment", "attacked {}")
REFUGE = Limits[str]("segment", "refuge {}")
RETREAT_BETWEEN = Limits[tuple[str, str]]("segment", "retreat from {} to {}")


def attacked(view: View, place: str) -> bool:
    return bool(limits.used(view, ATTACKED[place]))


def take_refuge(game: Game, units: Sequence[Unit], to: str) -> None:
    """Units that join friends can't help to defend them (SR 9.8.6). Those that find the hex empty defend it as usual.

    Units that come from the same combat are not the friends who were there already, even if they arrive first.
    """
    same_retreat = RETREAT_BETWEEN[units[0].at, to]
    if not any(other.counter.holds_ground for other in game.at(to)):
        limits.spend(game, same_retreat)
        if not attacked(game, to):
            limits.spend(game, REFUGE[to])
    for unit in units:
        if limits.used(game, same_retreat):
            game.unmark(unit.id, RETREATED)
        else:
            game.mark([unit.id], RETREATED)


def is_refuge(view: View, place: str) -> bool:
    """Return whether a hex was empty until units retreated there in this segment."""
    return bool(limits.used(view, REFUGE[place]))


def require_contact(view: View, unit: Unit, target: str) -> None:
    """Refuse an attack on units that have just retreated, by one that had no enemy to attack before they came."""
    if is_refuge(view, target) and not _began_in_contact(view, unit):
        raise Illegal(f"{unit.name} can't attack: it was next to no enemy when this segment began", "SR 9.1")


def _began_in_contact(view: View, unit: Unit) -> bool:
    """Return whether a unit that has yet to attack was next to any enemy when the segment began (SR 9.1)."""
    held = enemy_held(view, unit.side)
    around = view.board.neighbours(view.place_of(unit))
    return any((hex in held or attacked(view, hex)) and not is_refuge(view, hex) for hex in around)
