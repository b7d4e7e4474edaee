"""The patrol boat reserve (GSR 5.5.2.5)."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.advanced.damage.hits import WRECKED
from engine.advanced.naval.orders import Reserve
from engine.advanced.state import BOAT_RESERVE, PORTS_DESTROYED
from engine.advanced.targets import Target
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import Corner
from engine.core.view import View
from engine.iran.patrol_boats import boxes_up, move_marker, require_track, tracks
from engine.iran.state import BOAT_BOXES, coast_side
from engine.series import limits
from engine.series.decisions import Replacements
from engine.series.state import NON_ALLIED
from engine.series.territory import owner

RULES = Rules(rank=222)

RESERVE_SENT = Limits[str]("turn", "reserve {}")
PORTS_A_RESERVE = Constant("ports-a-reserve")


@dataclass(frozen=True, slots=True)
class LostHarbors(Corner):
    """These Iranian `ports` have been destroyed at some time, and so have counted against the reserve."""

    tag = "lost-harbors"
    ports: tuple[str, ...] = ()


@RULES.on(WRECKED)
def ports_cost_reserves(game: Game, target: Target) -> None:
    counted = game.get(LostHarbors).ports
    if target.kind != "port" or owner(game, target.place) != NON_ALLIED or target.id in counted:
        return
    game.put(LostHarbors((*counted, target.id)))
    game.add_to_track(PORTS_DESTROYED, NON_ALLIED, 1)
    if game.track(PORTS_DESTROYED, NON_ALLIED) % game.const(PORTS_A_RESERVE) == 0:
        game.add_to_track(BOAT_RESERVE, coast_side(game), -1, "ports destroyed", "GSR 5.5.2.5")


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
