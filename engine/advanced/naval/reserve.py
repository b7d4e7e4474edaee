"""The patrol boat reserve (GSR 5.5.2.5)."""

from collections.abc import Iterable

from engine.advanced.naval.orders import Reserve
from engine.advanced.state import BOAT_RESERVE
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.patrol_boats import boxes_up, move_marker, require_track, tracks
from engine.iran.state import BOAT_BOXES
from engine.series import limits
from engine.series.decisions import Replacements

RULES = Rules(rank=222)

RESERVE_SENT = Limits[str]("turn", "reserve {}")


@RULES.answer(Replacements, Reserve)
class FromTheReserve(Answer[Replacements, Reserve]):
    def check(self, view: View, decision: Replacements, order: Reserve) -> None:
        if not view.track(BOAT_RESERVE, decision.side):
            raise Illegal("You have no patrol boats in reserve", "GSR 5.5.2.5")
        require_track(view, order.to)
        if limits.used(view, RESERVE_SENT[order.to]):
            raise Illegal("Each track takes one reserve a turn", "GSR 5.5.2.5")
        if boxes_up(view, view.board.zone(order.to)) == len(BOAT_BOXES) - 1:
            raise Illegal(f"The {view.name(order.to)} are at the top of their track", "GSR 5.5.2.5")

    def apply(self, game: Game, decision: Replacements, order: Reserve) -> None:
        limits.spend(game, RESERVE_SENT[order.to])
        game.add_to_track(BOAT_RESERVE, decision.side, -1)
        move_marker(game, game.board.zone(order.to), 1, "the reserve")

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return tracks(view)
