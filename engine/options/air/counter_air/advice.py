"""Advice on counter-air markers."""

from collections.abc import Iterator
from random import Random

from engine.advanced.air.interception import interceptors_of
from engine.advanced.air.missions import mission
from engine.core.orders import Done, Order
from engine.core.view import View
from engine.options.air.counter_air.battle import natural_sweeps
from engine.options.air.counter_air.duty import could_join
from engine.options.air.counter_air.orders import Covering, CoverWith, Patrolling, Returning, Sweeping
from engine.options.air.counter_air.placing import natural_patrol
from engine.players.advice import advises
from engine.series.orders import Auto


@advises(Patrolling)
def patrols(view: View, decision: Patrolling, rng: Random) -> Iterator[Order]:
    yield from (natural_patrol(view, decision.side), Auto())


@advises(Sweeping)
def sweeps(view: View, decision: Sweeping, rng: Random) -> Iterator[Order]:
    yield from (*natural_sweeps(view, decision.side), Done())


@advises(Covering)
def escorts(view: View, decision: Covering, rng: Random) -> Iterator[Order]:
    """Give the mission an escort for each interceptor."""
    package = mission(view, decision.mission)
    free = [plane.id for plane in could_join(view, package)]
    wanted = len(interceptors_of(view, package.number)) - len(package.escorts)
    yield from (CoverWith(tuple(free[:number])) for number in range(wanted, 0, -1))


@advises(Returning)
def returns(view: View, decision: Returning, rng: Random) -> Iterator[Order]:
    yield Done()
