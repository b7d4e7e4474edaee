"""A side split among its players. A unit goes with the smallest group of its that somebody has been given."""

from collections.abc import Iterator

from bot.games.match import Match
from bot.games.roster import seat_of
from bot.messages import User
from bot.storage.games import Seat
from engine.components.counters import Counter
from engine.core.errors import listed
from engine.core.orders import Draft, Order
from engine.series.reinforcements import schedule


def others_units(match: Match, side: str, user: User, order: Order) -> dict[str, Seat]:
    """Return the units in the order that a teammate commands, by name."""
    draft = Draft.of(order)
    counters = match.components.counters
    named = (str(id) for slot in order.grammar if slot.kind == "unit" for id in draft.all(slot.name))
    return {counters[id].name: seat for id in named if (seat := commander(match, side, id)) and seat.user != user}


def commander(match: Match, side: str, unit: str) -> Seat | None:
    charges = {each.group: each.user for each in match.details.seating.charges if each.side == side}
    counter = match.components.counters.get(unit)
    if counter is None or _side_of(match, counter) != side:
        return None
    return next((seat_of(match, side, charges[group]) for group in _groups(counter) if group in charges), None)


def whose(units: dict[str, Seat]) -> str:
    owners = listed(dict.fromkeys(seat.name for seat in units.values()), "and")
    return f"{listed(units, 'and')} {'is' if len(units) == 1 else 'are'} for {owners} to order."


def formations(match: Match, side: str) -> list[str]:
    """Return the side's groups, the largest kinds first."""
    ranks = zip(*(_groups(counter)[:0:-1] for counter in counters_of(match, side)), strict=True)
    return list(dict.fromkeys(group for rank in ranks for group in rank if group))


def _groups(counter: Counter) -> tuple[str, ...]:
    return counter.id, counter.formation, counter.division, counter.corps, counter.branch, counter.nation


def _side_of(match: Match, counter: Counter) -> str:
    return match.game.side_of(counter) if match.saved.state else match.scenario.side_of[counter.nation]


def counters_of(match: Match, side: str) -> Iterator[Counter]:
    """Yield the side's counters, even those yet to arrive, so that it can be split before its set-up."""
    arrivals = schedule(match.game.view()) if match.saved.state else match.scenario.arrivals
    counters = match.components.counters
    listed_ids = [each.unit for each in arrivals]
    ids = dict.fromkeys([*listed_ids, *(match.game.view().units if match.saved.state else ())])
    present = (counters[id] for id in ids if id in counters)
    return (counter for counter in present if _side_of(match, counter) == side)
