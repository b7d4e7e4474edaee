"""An insurgency's turn: who is first, Air Points, supply, operations, the score and victory."""

from collections.abc import Iterator
from dataclasses import replace

from engine.advanced.headquarters import SUBORDINATE
from engine.advanced.supply.sources import SOURCES
from engine.components.counters import Counter
from engine.components.vocabulary import Constant, Constants
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import ELIMINATED
from engine.core.view import View
from engine.insurgency.cadres import return_to_the_cup
from engine.insurgency.hunting import manhunt
from engine.insurgency.operations import centers
from engine.insurgency.orders import Bookkeeping, Subversion
from engine.insurgency.packets import COUNTED
from engine.insurgency.state import COIN, HOUSE, INSURGENT, POINTS, is_cadre, manual
from engine.series.air.points import roll_air_points
from engine.series.scoring import award, worth_of_unit
from engine.series.sequence import ROLES
from engine.series.state import AIR_POINTS_LEFT, VICTORY_POINTS, Conditions
from engine.series.territory import controller

RULES = Rules(rank=80)

INSURGENCY_INCOME = Constant("insurgency-income")
VP_COIN_CITY = Constant("vp-coin-city")
VP_CADRE = Constants("vp-{}", ("dac", "pac"))
CENTERS_A_POINT = Constant("centers-a-point")


@RULES.on(ROLES)
def first_player(view: View, _: None, roles: dict[str, str]) -> dict[str, str]:
    """The first player is the side that has the initiative or last had it (SR 5.0), or else the COIN side."""
    conditions = view.get(Conditions)
    first = conditions.initiative or conditions.last_initiative or COIN
    return {"first": first, "second": view.enemy(first)}


@RULES.step("coin-air-points")
def coin_air_points(game: Game, _: str) -> None:
    """Air Points always come from the chart's first column. The insurgent has nothing in the air."""
    rolled = roll_air_points(game, COIN, 1, fair_weather=game.allied != COIN)  # GSR 13.1
    game.set_track(AIR_POINTS_LEFT, COIN, rolled.points)
    game.put(replace(game.get(Conditions), air_holder=COIN, air_level="supremacy"))
    game.tell(rolled)


@RULES.on(SOURCES)
def any_city_runway_or_port(view: View, side: str) -> Iterator[str]:
    for id, hex in view.board.hexes.items() if view.fixed("open-supply") else ():
        if (hex.size == "city" or hex.air or hex.port) and controller(view, id) == side:
            yield id


@RULES.on(SUBORDINATE)
def any_hq(view: View, pair: tuple[Counter, Counter], usual: bool) -> bool:
    return usual or bool(view.fixed("open-supply"))


@RULES.step("operations")
def operations(game: Game, side: str) -> None:
    if manual(game):
        game.ask(*(Bookkeeping(each, side) for each in (side, game.enemy(side))))
    if side == COIN:
        manhunt(game)
    elif not manual(game):
        game.ask(Subversion(side))


def held(view: View) -> list[str]:
    """Return the Population Centers that the insurgent controls."""
    return [id for id in centers(view) if controller(view, id) == INSURGENT]


def yields(view: View) -> dict[str, int]:
    """Return the victory points that each side would get for the map as it stands."""
    cities = sum(controller(view, id) == COIN for id in view.fixed("objective").split())
    return {COIN: cities * view.const(VP_COIN_CITY), INSURGENT: len(held(view)) // view.const(CENTERS_A_POINT)}


@RULES.step("count-losses")
def count_losses(game: Game, _: str) -> None:
    for unit in game.at(ELIMINATED):
        cadre = is_cadre(unit.counter)
        if COUNTED not in unit.marks and not manual(game):
            points = game.const(VP_CADRE[unit.counter.branch.lower()]) if cadre else worth_of_unit(game, unit)
            award(game, game.enemy(unit.side), points, f"eliminating {unit.name}", HOUSE, this_turn=True)
        if cadre:
            return_to_the_cup(game, unit.id)
        else:
            game.mark([unit.id], COUNTED)


@RULES.step("hearts-and-minds")
def hearts_and_minds(game: Game, _: str) -> None:
    if manual(game):
        game.ask(*(Bookkeeping(side) for side in game.scenario.sides))
        return
    reasons = {COIN: "the cities that it holds", INSURGENT: "the towns and cities that it holds"}
    for side, points in yields(game).items():
        award(game, side, points, reasons[side], HOUSE, this_turn=True)
    if game.turn < game.scenario.turns:
        game.add_to_track(POINTS, INSURGENT, game.const(INSURGENCY_INCOME), "the turn's income", HOUSE)


@RULES.step("victory")
def victory(game: Game, _: str) -> None:
    if game.turn >= game.scenario.turns:
        lead = game.track(VICTORY_POINTS, COIN) - game.track(VICTORY_POINTS, INSURGENT)
        margin = f"{abs(lead)} point{'' if abs(lead) == 1 else 's'}"
        if abs(lead) <= int(game.fixed("draw-margin") or 0):
            game.end(None, f"only {margin} between the sides", game.scenario.rule)
        else:
            game.end(COIN if lead > 0 else INSURGENT, f"a lead of {margin}", game.scenario.rule)
