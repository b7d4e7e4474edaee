"""The computer's orders, for the sides that it holds. It is given a side's view and nothing else."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import Future
from random import Random
from threading import Thread

from bot.games import roster
from bot.games.delegation import delegate
from bot.games.match import Match
from bot.storage.editions import load_packed
from bot.storage.entries import PUBLIC
from bot.storage.games import SavedGame
from bot.storage.history import UndoStep
from bot.text import side_title
from engine.core.orders import Order
from engine.core.view import View
from engine.players import computer_order
from engine.players.simple import passive_order

log = logging.getLogger(__name__)

# A run of orders is saved and posted together. Only public news ends one early, so its length tells no secret.
_MOST_NEWS = 120
_MOST_ORDERS = 600
# An order may take 2 seconds. The rest is for finding the passive one.
THINKING_SECONDS = 1.8
# After this much thought a run ends with its next public order, so that other people's work gets its turn.
_RUN_SECONDS = 3.0
_GLANCE_SECONDS = 0.05


def think(bundle: bytes, saved: SavedGame, undo: list[UndoStep]) -> list[Order]:
    """Choose a run of orders on a copy of the game, as a worker's job."""
    match = Match(saved, load_packed(bundle), undo)
    orders: list[Order] = []
    late = time.process_time() + _RUN_SECONDS
    news = _news(match)
    for side in _turns(match):
        if _news(match) > news and time.process_time() > late:
            break
        news = _news(match)
        orders.append(_give(match, side))
    return orders


def play_a_run(match: Match, orders: list[Order]) -> None:
    """Give the orders that `think` chose for this position."""
    for side, order in zip(_turns(match), orders, strict=False):
        match.play(side, order, "computer")


def _turns(match: Match) -> Iterator[str]:
    """Yield the side that owes each next order, until a person is needed or there is enough to tell."""
    enough = _news(match) + _MOST_NEWS
    for _ in range(_MOST_ORDERS):
        _hand_back(match)
        if not match.saved.computer_owes or _news(match) >= enough:
            return
        yield match.saved.computer_owes[0]
        _hand_back(match)
        delegate(match)


def _news(match: Match) -> int:
    return match.details.counts.get(PUBLIC, 0)


def _give(match: Match, side: str) -> Order:
    view = match.game.view(side)
    try:
        order = _choose_in_time(match.game.view(side), match.hint_source(side))
        match.play(side, order, "computer")
    except MemoryError:
        raise
    except TimeoutError:
        log.warning("The computer ran out of time for an order for %s in game %s", side, match.code)
    except Exception:
        log.exception("The computer could not think of an order for %s in game %s", side, match.code)
    else:
        return order
    order = passive_order(view)
    match.play(side, order, "computer")
    return order


def _choose_in_time(view: View, rng: Random) -> Order:
    """The engine has no clock, so it thinks in a thread that can be left behind. That has only a view to touch."""
    # Views share what they work out, and a search that is half done can't be shared between threads.
    view.memory = {}
    thought = Future[Order]()

    def choose() -> None:
        try:
            thought.set_result(computer_order(view, rng))
        except Exception as fault:
            thought.set_exception(fault)

    thread = Thread(target=choose, name="nextwar-thought", daemon=True)
    # Processor time, so that it plays no worse on a busy host.
    late = time.process_time() + THINKING_SECONDS
    try:
        thread.start()
    except RuntimeError:
        # The worker has no room for its stack. A fresh one will think properly, where this one could only pass.
        raise MemoryError from None
    while thread.is_alive() and time.process_time() < late:
        thread.join(_GLANCE_SECONDS)
    return thought.result(0)


def _hand_back(match: Match) -> None:
    terms = match.details.seating.last_turns
    for seat in [seat for seat in match.saved.seats if seat.computer and match.saved.active]:
        if match.details.turn > terms.get(seat.user.id, match.details.turn):
            roster.dismiss_computer(match, seat.side)
            match.post(f"The computer has handed {side_title(seat.side)} back.")
