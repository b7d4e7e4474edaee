"""Allowances that run out: so many stacking points a segment, so many uses a turn."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from engine.components.vocabulary import Constant, Limit, Period
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Gather, Value
from engine.core.view import Unit, View
from engine.series.events import Manner
from engine.series.state import Spent

HELICOPTERS_A_POINT = Constant("helicopters-a-stacking-point")


def renew(game: Game, span: Period) -> None:
    game.put(replace(game.get(Spent), **{span: {}}))


class TransportLimit(NamedTuple):
    """A limit is in stacking points. `name` begins a sentence, and tells it from every other limit of the side."""

    side: str
    name: str
    most: int
    span: Period
    rule: str

    @property
    def key(self) -> str:
        return f"{self.side}:{self.name}"

    def left(self, view: View) -> float:
        return max(0, self.most - used(view, self))


def used(view: View, limit: Limit | TransportLimit) -> float:
    spent: dict[str, float] = getattr(view.get(Spent), limit.span)
    return spent.get(limit.key, 0)


def spend(game: Game, limit: Limit | TransportLimit, amount: float = 1) -> None:
    spent = game.get(Spent)
    game.put(replace(spent, **{limit.span: {**getattr(spent, limit.span), limit.key: used(game, limit) + amount}}))


class Journey(NamedTuple):
    """The `party` is all who go together, where that is known."""

    unit: Unit
    manner: Manner
    to: str
    party: tuple[Unit, ...] = ()


LIMITS: Gather[Journey, TransportLimit] = Gather()
# Those of them that bind.
LIMITED: Value[Journey, tuple[TransportLimit, ...]] = Value()


def bulk(view: View, unit: Unit) -> float:
    """Return the stacking points that it takes to carry a unit (SR 8.5.7.3)."""
    return 1 / view.const(HELICOPTERS_A_POINT) if unit.counter.helicopter else unit.face.stacking


def require_within_limits(view: View, units: Iterable[Unit], manner: Manner, to: str) -> None:
    for limit, points in demands(view, units, manner, to).items():
        require_left(view, limit, points)


def require_left(view: View, limit: TransportLimit, points: float) -> None:
    if points > (left := limit.left(view)):
        most = "1 stacking point" if limit.most == 1 else f"{limit.most} stacking points"
        raise Illegal(f"{limit.name} takes {most} a {limit.span}: {left:g} left, and this needs {points:g}", limit.rule)


def use_limits(game: Game, units: Iterable[Unit], manner: Manner, to: str) -> None:
    for limit, points in demands(game, units, manner, to).items():
        spend(game, limit, points)


def demands(view: View, units: Iterable[Unit], manner: Manner, to: str) -> dict[TransportLimit, float]:
    found: dict[TransportLimit, float] = {}
    party = tuple(units)
    for unit in party:
        journey = Journey(unit, manner, to, party)
        for limit in LIMITED(view, journey, LIMITS(view, journey)):
            found[limit] = found.get(limit, 0) + bulk(view, unit)
    return found
