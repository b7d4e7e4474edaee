"""Repairing a blown bridge in the Advanced Game, which takes an HQ and a Supply Point (SR 27.10.2)."""

from engine.advanced.nations import leading_nation
from engine.advanced.state import Nuclear
from engine.advanced.supply.lines import reach
from engine.advanced.supply.points import require_supply_points, spend_supply_points
from engine.advanced.supply.sources import of_kind
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.series.ground.bridges import MAY_REPAIR, REPAIR_BEGAN, Attempt, bridge_name, crew
from engine.series.territory import enemy_occupied, under_clearing_marker

RULES = Rules(rank=255)
RULE = "SR 27.10.2"

BRIDGE_REPAIR_HQ = Constant("bridge-repair-hq")
BRIDGE_REPAIR_SUPPLY = Constant("bridge-repair-supply")


def gets_to(view: View, hq: Unit, bank: str) -> bool:
    """The chart asks for the HQ's support range as well as its line."""
    line = reach(view, hq.side, bank, view.const(BRIDGE_REPAIR_HQ))
    return hq.at in line and view.board.distance(hq.at, bank) <= hq.face.range


@RULES.on(MAY_REPAIR)
def engineers_at_hand(view: View, attempt: Attempt) -> None:
    side = attempt.side
    name = bridge_name(attempt.bridge)
    if any(bank in view.get(Nuclear).markers for bank in attempt.bridge):
        raise Illegal("What a nuclear attack destroyed is never repaired", "GSR 14.3.4")
    hqs = (hq for hq in of_kind(view, side, "hq") if not under_clearing_marker(view, hq))  # SR 8.3.4.2
    if not any(gets_to(view, hq, bank) for hq in hqs for bank in attempt.bridge):
        most = view.const(BRIDGE_REPAIR_HQ)
        reason = f"It takes an HQ within {most} motorized movement points of {name}, and within its range"
        raise Illegal(reason, RULE, "One that is under a Clearing marker can't do it.")
    opposed = not enemy_occupied(view, side).isdisjoint(attempt.bridge)
    if opposed and all(unit.counter.kind == "hq" for unit in crew(view, attempt)):
        raise Illegal(f"With the enemy at one end of {name}, it takes a unit other than an HQ at the other", RULE)
    require_supply_points(view, leading_nation(view, side), view.const(BRIDGE_REPAIR_SUPPLY), RULE)


@RULES.on(REPAIR_BEGAN)
def pay_for_the_attempt(game: Game, attempt: Attempt) -> None:
    cost = game.const(BRIDGE_REPAIR_SUPPLY)
    spend_supply_points(game, leading_nation(game, attempt.side), cost, "work on a bridge", RULE)
