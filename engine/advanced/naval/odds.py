"""The odds of surface combat, and of sorties by patrol boats and submarines."""

from collections.abc import Iterator
from dataclasses import replace

from engine.advanced.air.package import Package
from engine.advanced.naval.orders import Engage
from engine.advanced.naval.salvoes import Salvo
from engine.advanced.naval.sorties import boat_salvo, sortied, torpedo
from engine.advanced.strikes.odds import mission, unopposed
from engine.advanced.strikes.table import Blow
from engine.core.choices import owed
from engine.core.view import View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.iran.decisions import SubmarineSortie
from engine.iran.orders import Sortie
from engine.iran.patrol_boats import tracks


def _salvo(view: View, salvo: Salvo) -> Iterator[Forecast]:
    def blows(there: View, left: Package) -> list[Blow]:
        return [salvo.blow(there, left) for _ in left.strikers]

    return mission(view, salvo.package(view), blows)


@rolls_of.register
def _engage(order: Engage, view: View) -> Iterator[Forecast]:
    yield from _salvo(view, Salvo(owed(view).side, order.ship, order.target))
    if order.target in tracks(view) and not sortied(view, view.board.zone(order.target)):
        first, *rest = _salvo(view, boat_salvo(view, order.ship))
        yield replace(first, title=f"The patrol boats fire back, at this ship or another. {first.title}")
        yield from rest


def sortie(view: View, order: Sortie) -> Iterator[Forecast]:
    if isinstance(view.decision, SubmarineSortie):
        return unopposed(view, torpedo(view, view.decision.side, order.ship))
    return _salvo(view, boat_salvo(view, order.ship))
