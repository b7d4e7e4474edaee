"""Which orders a side may take back. No printed rule says, so this follows the table: what nobody has acted on."""

from collections.abc import Iterable

from engine.core.game import Game, Report
from engine.core.orders import Done, Order
from engine.core.state import Decision
from engine.series.decisions import Combat, Movement


def went_unseen(game: Game, report: Report, before: tuple[Decision, ...]) -> bool:
    """Return whether the order just played was a secret one. That must not change what another side can take back."""
    public = any(notice.audience is None for notice in report.notices)
    return report.reversible and not public and game.decisions == before


def is_revocable(game: Game, side: str, order: Order, report: Report, before: Iterable[Decision]) -> bool:
    """An order that ends a segment can be taken back too, so long as nothing has been rolled or revealed."""
    segments = [each for each in before if each.side == side and isinstance(each, Movement | Combat)]
    ended = isinstance(order, Done) or any(segment not in game.pending for segment in segments)
    return report.reversible or (ended and not report.settled and not game.outcome)


def answered(sides: list[str], decisions: Iterable[Decision]) -> int:
    """Return how many of these sides' revocable orders, oldest first, now stand because they are answered."""
    deciding = {decision.side for decision in decisions}
    return max((index + 1 for index, side in enumerate(sides) if side not in deciding), default=0)
