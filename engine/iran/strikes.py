"""Strike Points, and their use against patrol boats and missiles (GSR 13.2)."""

from collections.abc import Iterable

from engine.components.vocabulary import Constant, Limit, Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.decisions import Conversion, Strikes
from engine.iran.events import Struck
from engine.iran.missiles.sites import hit
from engine.iran.orders import Convert, Strike
from engine.iran.patrol_boats import boxes_up, move_marker, tracks
from engine.iran.state import STRIKE_POINTS, Missiles
from engine.series import limits
from engine.series.air.defense import Mission, air_defense, forbid_escort
from engine.series.air.points import CONVERTED, require_air_points
from engine.series.naval.control import battle_groups
from engine.series.state import AIR_POINTS_LEFT

RULES = Rules(rank=130)
RULES.may_decline(Conversion)
RULES.may_decline(Strikes)

STRIKE_POINTS_FREE = Constant("strike-points-free")
STRIKE_CONVERSION = Constant("strike-conversion")
STRIKE_MOST = Constant("strike-most")
STRUCK_DAMAGED = Limits[str]("turn", "struck damaged {}")
STRUCK = Limits[str]("turn", "struck {}")


def strike_targets(view: View) -> list[str]:
    afloat = (track for track in tracks(view) if boxes_up(view, view.board.zone(track)))
    return [*afloat, *(hex for hex, site in view.get(Missiles).sites.items() if site.detected)]


def hits_for(points: int, die: int) -> int:
    return 2 if die * 2 < points else 1 if die <= points else 0


@RULES.step("allocate-strike-points")
def allocate_strike_points(game: Game, side: str) -> None:
    given = game.fixed("strike-points")
    bombarding = sum(ship.side == side and game.board.kind(ship.at) == "sea" for ship in battle_groups(game))
    game.set_track(STRIKE_POINTS, side, 0)
    points = int(given) if given else game.const(STRIKE_POINTS_FREE) + bombarding
    game.add_to_track(STRIKE_POINTS, side, points, "this turn's allowance", "GSR 13.2.2")
    if (strike_targets(game) or game.get(Missiles).sites) and not game.fixed("no-conversion"):
        game.ask(Conversion(side, game.const(STRIKE_CONVERSION) if given else 1))


@RULES.answer(Conversion, Convert)
class ConvertPoints(Answer[Conversion, Convert]):
    def check(self, view: View, decision: Conversion, order: Convert) -> None:
        require_air_points(view, decision.side, order.points)
        if order.points % decision.rate:
            advice = f"Give up a multiple of {decision.rate}."
            raise Illegal(f"A Strike Point costs {decision.rate} Air Points", "GSR 13.2", advice)

    def apply(self, game: Game, decision: Conversion, order: Convert) -> None:
        game.close(decision)
        limits.spend(game, CONVERTED, order.points)
        game.add_to_track(AIR_POINTS_LEFT, decision.side, -order.points, "conversion", "GSR 13.2")
        game.add_to_track(STRIKE_POINTS, decision.side, order.points // decision.rate, "conversion", "GSR 13.2")

    def offer(self, view: View, decision: Conversion, draft: Draft, slot: str) -> Iterable[Word]:
        return range(decision.rate, view.track(AIR_POINTS_LEFT, decision.side) + 1, decision.rate)


@RULES.step("strikes")
def strikes(game: Game, side: str) -> None:
    game.ask(Strikes(side))


def _strike_on(view: View, target: str) -> Limit:
    """Damage is repaired when the turn ends, so only a second strike in it can hit a damaged marker (GSR 13.2.3)."""
    site = view.get(Missiles).sites.get(target)
    return STRUCK_DAMAGED[target] if site and site.damaged else STRUCK[target]


@RULES.answer(Strikes, Strike)
class StrikeTarget(Answer[Strikes, Strike]):
    def check(self, view: View, decision: Strikes, order: Strike) -> None:
        if order.target not in (targets := strike_targets(view)):
            advice = f"You can strike {listed(targets)}." if targets else ""
            if order.target in view.get(Missiles).sites:
                raise Illegal(f"The marker at {order.target} must be detected first", "GSR 5.5.3.3.3", advice)
            raise Illegal(f"There is nothing to strike at {view.name(order.target)}", "GSR 13.2.3", advice)
        if limits.used(view, _strike_on(view, order.target)):
            raise Illegal("Each target is struck once a turn, and a marker once more if that damages it", "GSR 13.2.3")
        if not 1 <= order.points <= view.const(STRIKE_MOST):
            raise Illegal(f"A strike takes 1 to {view.const(STRIKE_MOST)} Strike Points", "GSR 13.2.3")
        if order.points > (left := view.track(STRIKE_POINTS, decision.side)):
            raise Illegal(f"You have {left} Strike Point{'' if left == 1 else 's'} left", "GSR 13.2.2")
        forbid_escort(order.escort, "A strike")

    def spend(self, game: Game, decision: Strikes, order: Strike) -> None:
        limits.spend(game, _strike_on(game, order.target))
        game.add_to_track(STRIKE_POINTS, decision.side, -order.points)

    def apply(self, game: Game, decision: Strikes, order: Strike) -> None:
        self.spend(game, decision, order)
        fire = air_defense(game, Mission(decision.side, "strike", order.target))
        points = max(0, order.points - fire.points)
        roll = game.roll() if points else None
        hits = hits_for(points, roll.value) if roll else 0
        game.tell(Struck(order.target, order.points, points, roll, hits))
        if hits and order.target in tracks(game):
            move_marker(game, game.board.zone(order.target), -hits, "the strike")
        elif hits:
            hit(game, order.target, hits)

    def offer(self, view: View, decision: Strikes, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "target":
            return strike_targets(view)
        if slot == "points":
            return range(min(view.const(STRIKE_MOST), view.track(STRIKE_POINTS, decision.side)), 0, -1)
        return ()
