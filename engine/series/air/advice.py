"""Advice on helicopters that have to leave a base."""

from collections.abc import Iterator
from random import Random

from engine.core.orders import Order
from engine.core.view import Unit, View
from engine.players.advice import advises
from engine.series.air.flights import flight_length
from engine.series.air.helicopters import overfills
from engine.series.air.lost_bases import Rebasing, refuges
from engine.series.ground.advice.aims import FAR, THREAT, danger
from engine.series.orders import Fly
from engine.series.territory import ground_units


def best_refuges(view: View, decision: Rebasing, unit: Unit) -> list[str]:
    """Return the bases in reach: first those with room, then those that are safe, then the nearest."""

    def drawbacks(base: str) -> tuple[bool, bool, int]:
        place = view.units[base].at if base in view.units else base
        exposed = view.board.kind(base) == "land" and not ground_units(view, base, unit.side)
        length = flight_length(view, view.place_of(unit), place)
        return (
            overfills(view, base, [unit]),
            exposed and danger(view, unit.side, base) <= THREAT,
            FAR if length is None else length,
        )

    return sorted(refuges(view, unit, decision.cause), key=drawbacks)


@advises(Rebasing)
def rebasing(view: View, decision: Rebasing, rng: Random) -> Iterator[Order]:
    """To stay risks more than to run the air defenses, which a helicopter would have to do afterwards anyway."""
    for unit in view.pick(decision.units):
        yield from (Fly((unit.id,), base) for base in best_refuges(view, decision, unit))
