"""Sailing on under fire, and the patrol boat reserve (SR 25.4, GSR 5.5.2.5)."""

from collections.abc import Iterable
from dataclasses import replace

from engine.advanced.naval.orders import Continue, Gauntlet, Reserve
from engine.advanced.state import BOAT_RESERVE
from engine.advanced.strikes.damage import harm, set_level
from engine.advanced.targets import known, level
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.patrol_boats import boxes_up, move_marker, require_track, tracks
from engine.iran.state import BOAT_BOXES
from engine.series import limits
from engine.series.casualties import survivors
from engine.series.decisions import Replacements
from engine.series.naval.voyages import TURNED_BACK, Result, Voyage

RULES = Rules(rank=220)
RULES.may_decline(Gauntlet)

RESERVE_SENT = Limits[str]("turn", "reserve {}")


@RULES.on(TURNED_BACK)
def abort_or_take_a_strike(game: Game, outcome: tuple[Voyage, Result]) -> None:
    voyage, result = outcome
    game.ask(Gauntlet(voyage.side, voyage, 1 if result == "aborts" else 2))


@RULES.answer(Gauntlet, Continue)
class SailOn(Answer[Gauntlet, Continue]):
    def apply(self, game: Game, decision: Gauntlet, order: Continue) -> None:
        game.close(decision)
        voyage, why = decision.voyage, "contested sea movement"
        for unit in survivors(game, voyage.units):
            if unit.counter.helicopter:
                set_level(game, unit.id, min(2, level(game, unit.id) + decision.level), why, "SR 25.4")
            else:
                harm(game, game.enemy(unit.side), known(game, unit.id), decision.level, why, "SR 25.4", scores=False)
        if afloat := tuple(unit.id for unit in survivors(game, voyage.units)):
            berths = tuple(berth for id, berth in zip(voyage.units, voyage.berths, strict=False) if id in afloat)
            game.push(replace(voyage, units=afloat, berths=berths, passed=voyage.passed or len(voyage.places)))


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
