"""GSR 16.17: refugees clog the roads for four turns from the first Allied landing, the defender's worst."""

from fractions import Fraction
from math import ceil

from engine.advanced.supply.lines import LINE_COSTS
from engine.components.charts import SIXTHS
from engine.components.vocabulary import Track
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import Unit, View
from engine.series.ground.costs import COSTS, Costs
from engine.series.state import NON_ALLIED
from engine.series.territory import ENTERED, Presence

OPTION = Option(
    "gsr-16.17",
    "Refugees",
    "Ground movement is slower for four turns from the first Allied landing, and slowest for Iran.",
    lambda scenario: True,
    rank=100,
)

OFF_ROAD = ("flat", "rough", "marsh", "highland", "mountain", "urban", "river or ferry", "crossing")
ONE_AND_A_HALF = Fraction(3, 2)

LANDING_TURN = Track("landing-turn")


@OPTION.rules.on(ENTERED)
def first_landing(game: Game, presence: Presence) -> None:
    """Only a combat unit sets the refugees going."""
    invading = presence.side != NON_ALLIED and any(unit.counter.combatant for unit in game.pick(presence.units))
    if invading and presence.place in game.board.hexes and not game.track(LANDING_TURN, game.allied):
        game.add_to_track(LANDING_TURN, game.allied, game.turn, "refugees take to the roads", "GSR 16.17")


@OPTION.rules.on(COSTS)
def slowed(view: View, unit: Unit, costs: Costs) -> Costs:
    return clogged_roads(view, unit.side, costs)


@OPTION.rules.on(LINE_COSTS)
def clogged_roads(view: View, side: str, costs: Costs) -> Costs:
    """Lines of supply are traced as trucks move, so they are shortened too."""
    landed = view.track(LANDING_TURN, view.allied)
    # It eases a level every two turns, and the invader starts a level better off.
    level = (1 if side != NON_ALLIED else 2) - (view.turn - landed) // 2 if landed else 0
    if all(cost is None for cost in costs.values()):
        return costs  # A depot goes nowhere.
    if level == 2:
        roads = {"primary road": int(ONE_AND_A_HALF * SIXTHS), "highway": costs["secondary road"]}
        return {**costs, **_off_road(costs, Fraction(2)), **roads}
    if level == 1:
        lesser = {"primary road": costs["secondary road"], "highway": costs["primary road"]}
        return {**costs, **_off_road(costs, ONE_AND_A_HALF), **lesser}
    return costs


def _off_road(costs: Costs, times: Fraction) -> Costs:
    """Each cost is rounded up to a whole movement point (SR 1.2)."""
    return {terrain: SIXTHS * ceil(cost * times / SIXTHS) for terrain in OFF_ROAD if (cost := costs[terrain])}
