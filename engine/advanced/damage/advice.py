"""Advice on wrecking installations, and on helicopters that have lost the use of their base."""

from collections.abc import Iterator
from random import Random

from engine.advanced.air.posts import Post, open_posts
from engine.advanced.damage.demolition import threatened
from engine.advanced.damage.helicopters import new_bases
from engine.advanced.damage.orders import Demolish, Demolition, Displaced
from engine.core.orders import Order
from engine.core.view import View
from engine.players.advice import advises
from engine.series.ground.advice.aims import danger
from engine.series.naval.advice import SAFE
from engine.series.orders import Fly


@advises(Demolition)
def demolitions(view: View, decision: Demolition, rng: Random) -> Iterator[Order]:
    """Only what is about to change hands is worth wrecking."""
    yield from (Demolish(site.id) for site in threatened(view, decision.side) if site.place in decision.falling)


@advises(Displaced)
def departures(view: View, decision: Displaced, rng: Random) -> Iterator[Order]:
    """Another runway of its own box comes first, and then the nearest base that no enemy is close to."""
    yield from (Post(decision.unit, runway) for runway in open_posts(view, view.units[decision.unit]))
    found = sorted(new_bases(view, decision), key=lambda base: danger(view, decision.side, base) <= SAFE)
    yield from (Fly((decision.unit,), base) for base in found)
