"""Hints for what follows a nuclear attack."""

from collections.abc import Iterator
from random import Random

from engine.advanced.nuclear.withdrawal import Eviction
from engine.core.orders import Order
from engine.core.view import View
from engine.players.advice import advises
from engine.series.orders import Auto


@advises(Eviction)
def nearest(view: View, decision: Eviction, rng: Random) -> Iterator[Order]:
    yield Auto()
