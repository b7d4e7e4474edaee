"""Advice on counter-air markers."""

from collections.abc import Iterator
from random import Random

from engine.core.orders import Done, Order
from engine.core.view import View
from engine.options.air.counter_air.battle import natural_sweeps
from engine.options.air.counter_air.orders import Patrolling, Sweeping
from engine.options.air.counter_air.placing import natural_patrol
from engine.players.advice import advises
from engine.series.orders import Auto


@advises(Patrolling)
def patrols(view: View, decision: Patrolling, rng: Random) -> Iterator[Order]:
    yield from (natural_patrol(view, decision.side), Auto())


@advises(Sweeping)
def sweeps(view: View, decision: Sweeping, rng: Random) -> Iterator[Order]:
    yield from (*natural_sweeps(view, decision.side), Done())
