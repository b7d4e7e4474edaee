"""The random player and the passive one."""

from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, repeat
from random import Random
from typing import TypeVar

from engine.advanced.naval.orders import Engage
from engine.advanced.strikes.orders import Airstrike, AirStrikes
from engine.components.board import Board, kept_with_board
from engine.core.choices import completion, finished, legal_orders, offered, owed
from engine.core.orders import Done, Draft, Order, Slot, Word
from engine.core.view import View, remembered
from engine.iran.victory import objectives
from engine.series.decisions import Combat, Movement
from engine.series.orders import Assault, Attack, Auto, Defend, Disembark, Embark, Sail
from engine.series.territory import enemy_held

T = TypeVar("T")

# The chances of declining a decision at each order, and of adding a word to an order that is complete.
STOP, STOP_IN_SEGMENT = 0.25, 0.12
LONGER = 0.5

# How much likelier than others these are to be drawn. Left to even chances, the armies would hardly meet.
VERBS: dict[type[Order], int] = {Assault: 6, Sail: 3, Embark: 2, Disembark: 3, Attack: 6, Airstrike: 2, Engage: 2}
WATERS = {"inshore": 60, "at-sea": 5}
FRONT = 40


def passive_order(view: View, rng: Random | None = None) -> Order:
    """Decline whatever can be declined, and otherwise choose the first thing that is legal."""
    quiet = (finished(view, Draft(kind)) for kind in (Auto, Defend, Done))
    return next(filter(None, quiet), None) or next(legal_orders(view))


def random_order(view: View, rng: Random) -> Order:
    """Choose any order that `next_choices` can build, leaning toward the objectives and the enemy."""
    decision = owed(view)
    stop = STOP_IN_SEGMENT if isinstance(decision, Movement | Combat | AirStrikes) else STOP
    if rng.random() < stop and (done := finished(view, Draft(Done))):
        return done
    kinds = [kind for kind in view.rules.answers[type(decision)] if kind is not Done]
    verbs = _weighted_shuffle(kinds, [VERBS.get(kind, 1) for kind in kinds], rng)
    return next(filter(None, (_completed_at_random(view, Draft(kind), rng) for kind in verbs)), Done())


def _completed_at_random(view: View, draft: Draft, rng: Random) -> Order | None:
    """Complete a draft at random, or return None if no legal order begins that way."""
    order = finished(view, draft)
    while not order or rng.random() < LONGER:
        for slot, word in _words(view, draft, rng):
            longer = draft.plus(slot, word)
            if (whole := finished(view, longer)) or completion(view, longer):
                draft, order = longer, whole
                break
        else:
            break
    return order


def _words(view: View, draft: Draft, rng: Random) -> Iterator[tuple[Slot, Word]]:
    words: list[tuple[Slot, Word]] = []
    weights: list[int] = []
    for slot in draft.open_slots():
        if found := list(offered(view, draft, slot)):
            words += zip(repeat(slot), found)
            if slot.kind == "place":
                weights += map(_lures(view, view.side or "").get, found, repeat(1))
            else:
                # Another unit has to compete with every place that the order could go on to.
                weights += [FRONT if slot.kind == "unit" and slot.many else 1] * len(found)
    return _weighted_shuffle(words, weights, rng)


def _weighted_shuffle(items: list[T], weights: list[int], rng: Random) -> Iterator[T]:
    """Yield all the items in random order, the heavier likelier to come sooner."""
    while items:
        totals = list(accumulate(weights))
        index = bisect(totals, rng.random() * totals[-1])
        del weights[index]
        yield items.pop(index)


@remembered
def _lures(view: View, side: str) -> dict[Word, int]:
    return _around(view.board, enemy_held(view, side).union(objectives(view)))


@kept_with_board(most=16)
def _around(board: Board, aims: frozenset[str]) -> dict[Word, int]:
    weights: dict[Word, int] = {id: WATERS[box.kind] for id, box in board.boxes.items() if box.kind in WATERS}
    for place in aims:
        if board.kind(place) in ("land", "sea", "island"):
            weights.update(dict.fromkeys((place, *board.neighbours(place)), FRONT))
    return weights
