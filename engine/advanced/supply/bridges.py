"""Repairing a blown bridge in the Advanced Game, which takes an HQ and a Supply Point (SR 27.10.2)."""

from engine.advanced.nations import leading_nation
from engine.advanced.state import SUPPLY_POINTS
from engine.advanced.supply.lines import of_kind, reach
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.series.ground.bridges import MAY_REPAIR, REPAIR_BEGAN, Attempt, bridge_name, contested, crew

RULES = Rules(rank=255)
RULE = "SR 27.10.2"

BRIDGE_REPAIR_HQ = Constant("bridge-repair-hq")
BRIDGE_REPAIR_SUPPLY = Constant("bridge-repair-supply")


@RULES.on(MAY_REPAIR)
def engineers_at_hand(view: View, attempt: Attempt) -> None:
    side = attempt.side
    name = bridge_name(attempt.bridge)
    most = view.const(BRIDGE_REPAIR_HQ)
    if not any(hq.at in reach(view, side, bank, most) for hq in of_kind(view, side, "hq") for bank in attempt.bridge):
        raise Illegal(f"It takes an HQ within {most} motorized movement points of {name}", RULE)
    if contested(view, attempt) and all(unit.counter.kind == "hq" for unit in crew(view, attempt)):
        raise Illegal(f"With the enemy at one end of {name}, it takes a unit other than an HQ at the other", RULE)
    if view.track(SUPPLY_POINTS, leading_nation(view, side)) < (cost := view.const(BRIDGE_REPAIR_SUPPLY)):
        raise Illegal(f"You have too few Supply Points: an attempt on a bridge costs {cost}", RULE)


@RULES.on(REPAIR_BEGAN)
def pay_for_the_attempt(game: Game, attempt: Attempt) -> None:
    cost = game.const(BRIDGE_REPAIR_SUPPLY)
    game.add_to_track(SUPPLY_POINTS, leading_nation(game, attempt.side), -cost, "work on a bridge", RULE)
