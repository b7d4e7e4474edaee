"""Moving the players to the sides that they have claimed, in a scenario where they bid for them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.storage.games import SavedGame

T = TypeVar("T")


def reseat(saved: SavedGame, deal: Mapping[str, str]) -> bool:
    """Seat everyone by the `deal`, which has a side for each seat of the lobby, and return whether it is new."""
    details, seating = saved.details, saved.details.seating
    if deal == seating.deal:
        return False
    moves = {seating.deal.get(seat, seat): deal.get(seat, seat) for seat in (*deal, *seating.deal)}

    def moved(by_side: dict[str, T]) -> dict[str, T]:
        return {moves.get(side, side): value for side, value in by_side.items()}

    saved.seats[:] = [replace(seat, side=moves[seat.side]) for seat in saved.seats]
    seating.vacancies = [replace(each, side=moves[each.side]) for each in seating.vacancies]
    seating.seen = moved(seating.seen)
    seating.team_channels = moved(seating.team_channels)
    seating.forgotten = moved(seating.forgotten)
    details.pace.holidays = [
        replace(each, sides=tuple(map(moves.__getitem__, each.sides))) for each in details.pace.holidays
    ]
    seating.deal = dict(deal)
    seating.charges = []
    seating.finished = []
    details.delegations = moved(details.delegations)
    details.pace.waits = moved(details.pace.waits)
    # What a side's earlier player was told in private is not for its new one.
    seating.dealt |= {side: details.counts.get(side, 0) for side, new in moves.items() if new != side}
    for kept in details.delegations.values():
        kept.referred = -1
    details.pace.suspended = {}
    return True
