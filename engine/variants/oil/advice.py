"""Advice on bids, claims and hastening in The Oil Must Flow!"""

from collections.abc import Iterator
from random import Random

from engine.advanced.strikes.advice import SPECIAL_WORTH
from engine.advanced.targets import Target
from engine.core.orders import Done, Order
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.players.advice import advises
from engine.variants.oil.bidding import Bid, Bidding, Claim, Claiming
from engine.variants.oil.entry import Hasten, Passage, most_hastened

# The best first.
CLAIMS = ("us", "ru", "prc", "irgc", "irigf", "irin")
# A losing bid is paid too, so no one amount is best.
BIDS = {"sides": (0, 10, 20, 30, 40), "branches": (0, 4, 8, 12, 16)}
TIE_BREAKS = (0, 2)
# Mechanized units that come by this turn have time to reach the petroleum.
IN_TIME = 4
RULES = Rules()


@advises(Bidding)
def bids(view: View, decision: Bidding, rng: Random) -> Iterator[Order]:
    """Propose the bids in random order, or the hint would be no secret."""
    amounts = BIDS[decision.prize] if decision.round == 1 else TIE_BREAKS
    yield from map(Bid, rng.sample(amounts, len(amounts)))


@advises(Claiming)
def claims(view: View, decision: Claiming, rng: Random) -> Iterator[Order]:
    yield from (Claim(choice) for choice in CLAIMS if choice in decision.left)


@advises(Passage)
def passages(view: View, decision: Passage, rng: Random) -> Iterator[Order]:
    if decision.turn > IN_TIME:
        yield Hasten(decision.turn - IN_TIME)
    yield from (Done(), Hasten(most_hastened(view, decision)))


@RULES.on(SPECIAL_WORTH)
def only_petroleum_scores(view: View, target: Target, worth: float | None) -> float | None:
    """There is no gain in wrecking what no rival uses."""
    return 0 if target.kind == "nuclear" or target.side not in view.scenario.sides else worth
