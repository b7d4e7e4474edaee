"""The odds of strikes, searches, sorties, missiles and diplomacy."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from engine.advanced.naval.odds import sortie
from engine.advanced.strikes.odds import launch_odds
from engine.advanced.strikes.orders import MissileStrikes
from engine.core.choices import owed
from engine.core.dice import FACES
from engine.core.view import View, with_corner
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of
from engine.iran.decisions import BoatSortie, SeaDenial
from engine.iran.gulf_allies import pressure_modifiers
from engine.iran.missiles.firing import boxes_in_range
from engine.iran.missiles.sites import MISSILE_DETECTED
from engine.iran.orders import Detect, Fire, Pressure, Sortie, Strike, Transfer
from engine.iran.patrol_boats import transfer_is_contested, transfer_stage
from engine.iran.sorties import SORTIE_HITS, SUBMARINE_HITS
from engine.iran.state import Missiles
from engine.iran.strikes import hits_for
from engine.series.air.defense import Mission
from engine.series.air.odds import fire_results, under_fire
from engine.series.naval.odds import contested, sea_control_forecast

HITS = ("no damage", "one hit", "two hits")


@rolls_of.register
def _strike(order: Strike, view: View) -> list[Forecast]:
    mission = Mission(owed(view).side, "strike", order.target)
    spread: dict[str, Fraction] = defaultdict(Fraction)
    for fire in fire_results(view, mission):
        points = max(0, order.points - fire.points)
        for die in range(FACES):
            spread[HITS[hits_for(points, die) if points else 0]] += Fraction(1, FACES * FACES)
    title = f"Strike on {view.name(order.target)} with {order.points}"
    return [
        *under_fire(view, mission),
        one_roll(f"{title}, if all get through", (), lambda die: HITS[hits_for(order.points, die)]),
        Forecast("All told", spread=tuple(spread.items())),
    ]


@rolls_of.register
def _search(order: Detect, view: View) -> list[Forecast]:
    most = view.const(MISSILE_DETECTED)
    return [at_most(f"Search for the marker at {hex}", most, ("found", "not found")) for hex in order.hexes]


@rolls_of.register
def _transfer(order: Transfer, view: View) -> list[Forecast]:
    return [contested(view, transfer_stage(view, order))] if transfer_is_contested(view) else []


@rolls_of.register
def _sortie(order: Sortie, view: View) -> Iterable[Forecast]:
    if view.scenario.advanced:
        return sortie(view, order)
    most = view.const(SORTIE_HITS if isinstance(view.decision, BoatSortie) else SUBMARINE_HITS)
    return [at_most(f"Sortie against {view.name(order.ship)}", most, ("it is damaged", "a miss"))]


@rolls_of.register
def _missile(order: Fire, view: View) -> Iterable[Forecast]:
    if isinstance(view.decision, MissileStrikes):
        return launch_odds(order, view)
    if not isinstance(view.decision, SeaDenial):
        return []
    box, missiles = order.box or boxes_in_range(view, order.site)[0], view.get(Missiles)
    fired = replace(missiles, fired={**missiles.fired, box: missiles.fired.get(box, 0) + 1})
    return [sea_control_forecast(with_corner(view, fired), box)]


@rolls_of.register
def _pressure(order: Pressure, view: View) -> list[Forecast]:
    return [
        at_most(f"Pressure on {view.name(order.box)}", 0, ("it agrees", "it refuses"), pressure_modifiers(view, order))
    ]
