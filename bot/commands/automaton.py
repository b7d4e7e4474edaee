"""The computer's orders, for the sides that it holds. It is given a side's view and nothing else."""

import logging
from concurrent.futures import Future
from random import Random
from threading import Thread

from bot.commands.delegating import delegate
from bot.commands.match import Match
from bot.commands.seats import roster
from bot.record.entries import PUBLIC
from bot.text import side_title
from engine.core.orders import Order
from engine.core.view import View
from engine.players import computer_order
from engine.players.simple import passive_order

log = logging.getLogger(__name__)

# A run of orders is saved and posted together. Only public news ends one early, so its length tells no secret.
_MOST_NEWS, _MOST_ORDERS = 120, 600
# An order may take 2 seconds. The rest is for finding the passive one.
THINKING_SECONDS = 1.8


def play_a_run(match: Match) -> None:
    """Until a person is needed, or there is enough to tell."""
    enough = match.details.counts.get(PUBLIC, 0) + _MOST_NEWS
    for _ in range(_MOST_ORDERS):
        _hand_back(match)
        if not match.saved.computer_owes or match.details.counts.get(PUBLIC, 0) >= enough:
            return
        _give(match, match.saved.computer_owes[0])
        _hand_back(match)
        delegate(match)


def _give(match: Match, side: str) -> None:
    view = match.game.view(side)
    try:
        match.play(side, _thought(match.game.view(side), match.hint_source(side)).result(THINKING_SECONDS), "computer")
    except TimeoutError:
        log.warning("The computer ran out of time for an order for %s in game %s", side, match.code)
        match.play(side, passive_order(view), "computer")
    except Exception:
        log.exception("The computer could not think of an order for %s in game %s", side, match.code)
        match.play(side, passive_order(view), "computer")


def _thought(view: View, rng: Random) -> Future[Order]:
    """The engine has no clock, so it thinks in a thread that can be left behind. That has only a view to touch."""
    # Views share what they work out, and a search that is half done can't be shared between threads.
    thought, view.memory = Future[Order](), {}

    def think() -> None:
        try:
            thought.set_result(computer_order(view, rng))
        except Exception as fault:
            thought.set_exception(fault)

    Thread(target=think, name="nextwar-thought", daemon=True).start()
    return thought


def _hand_back(match: Match) -> None:
    terms = match.details.seating.last_turns
    for seat in [seat for seat in match.saved.seats if seat.computer and match.saved.active]:
        if match.details.turn > terms.get(seat.user.id, match.details.turn):
            roster.dismiss_computer(match, seat.side)
            match.post(f"The computer has handed {side_title(seat.side)} back.")
