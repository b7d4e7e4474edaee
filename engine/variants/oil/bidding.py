"""Sealed bids for the sides, and then for Iran's branches (SS4 7.1, special rule 1)."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.components.vocabulary import Constant
from engine.core.dice import Roll
from engine.core.errors import Illegal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.ruleset import Answer, Rules
from engine.core.state import Allegiances, Corner, Decision, Step
from engine.core.view import View
from engine.series.scoring import award

RULES = Rules(rank=10)
RULE = "SS4 7.1.1"
BRANCHES = ("irgc", "irigf", "irin")
# Any other can be typed.
OFFERED = (0, 2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 50, 60)

Prize = Literal["sides", "branches"]

OIL_BID_MOST = Constant("oil-bid-most")


@dataclass(frozen=True, slots=True)
class Auction(Corner):
    """This holds, by bidder, the `bids` that have been opened, those still `sealed`, and what each has claimed."""

    tag = "auction"
    bids: dict[str, tuple[int, ...]] = field(default_factory=dict)
    sealed: dict[str, int] = field(default_factory=dict)
    claims: dict[str, str] = field(default_factory=dict)

    def seen_by(self, side: str | None) -> "Auction":
        return replace(self, sealed={bidder: bid for bidder, bid in self.sealed.items() if bidder == side})


@dataclass(frozen=True, slots=True)
class Deal(Corner):
    """Until sides are claimed, a side's id only marks a seat. This has the side that each seat went on to play."""

    tag = "deal"
    sides: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Bidding(Decision):
    """The side bids victory points in secret for an early choice, with `bid`. Any later `round` breaks a tie."""

    tag = "bidding"
    prize: Prize
    round: int


@dataclass(frozen=True, slots=True)
class Claiming(Decision):
    """The side takes one of the sides or Iranian branches that are `left`. It answers with `claim`."""

    tag = "claiming"
    prize: Prize
    left: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Bid(Order):
    tag = "bid"
    summary = "Bid an even number of victory points, in secret"
    example = "bid 4"
    grammar = (Slot("points", "number", "the victory points"),)
    points: int


@dataclass(frozen=True, slots=True)
class Claim(Order):
    tag = "claim"
    summary = "Take a side, or a branch of Iran's forces"
    example = "claim irgc"
    grammar = (Slot("choice", "word", "us, ru, prc, irgc, irigf or irin"),)
    choice: str


@dataclass(frozen=True, slots=True)
class HouseRulesApply(Event):
    tag = "house-rules-apply"


@dataclass(frozen=True, slots=True)
class BidsRanked(Event):
    """`bids` is in the order of choosing. `lots` broke a tie that nobody would pay to break."""

    tag = "bids-ranked"
    prize: Prize
    bids: tuple[tuple[str, tuple[int, ...]], ...]
    lots: tuple[Roll, ...]


@dataclass(frozen=True, slots=True)
class Claimed(Event):
    tag = "claimed"
    side: str
    prize: Prize
    choice: str


def _seal(prize: Prize, round: int) -> str:
    return f"{'the bid' if round == 1 else f'tie-break {round - 1}'} for {prize}"


def _call_for_bids(game: Game, prize: Prize, round: int, bidders: Iterable[str]) -> None:
    game.push(OpenBids(prize, round))
    game.ask(*(Bidding(side, prize, round) for side in bidders))


@RULES.step("bid-for-sides")
def bid_for_sides(game: Game, _: str) -> None:
    # The corner is there from the start, or its appearing in a view would tell of a bid.
    game.put(Auction())
    _call_for_bids(game, "sides", 1, game.scenario.sides)


@RULES.step("bid-for-branches")
def bid_for_branches(game: Game, _: str) -> None:
    game.put(Auction())
    _call_for_bids(game, "branches", 1, game.scenario.sides)


@RULES.answer(Bidding, Bid)
class MakeBid(Answer[Bidding, Bid]):
    secret = True

    def check(self, view: View, decision: Bidding, order: Bid) -> None:
        if order.points > (most := view.const(OIL_BID_MOST)):
            raise Illegal(f"A bid is at most {most}", RULE)
        if order.points % 2:
            advice = f"Bid {order.points - 1} or {order.points + 1}."
            raise Illegal("A bid is an even number, since your two opponents share it", RULE, advice)

    def apply(self, game: Game, decision: Bidding, order: Bid) -> None:
        game.close(decision)
        auction = game.get(Auction)
        game.put(replace(auction, sealed={**auction.sealed, decision.side: order.points}))
        game.seal(decision.side, _seal(decision.prize, decision.round), f"{order.points} VP")

    def offer(self, view: View, decision: Bidding, draft: Draft, slot: str) -> Iterable[Word]:
        return OFFERED


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class OpenBids(Step):
    """Those who are tied bid again. If none of them adds anything, lots settle it."""

    tag = "open-bids"
    prize: Prize
    round: int

    def run(self, game: Game) -> None:
        auction = game.get(Auction)
        game.unseal(_seal(self.prize, self.round))
        bids = {side: auction.bids.get(side, ()) for side in game.scenario.sides}
        bids |= {side: (*bids[side], bid) for side, bid in auction.sealed.items()}
        game.put(Auction(bids))
        tied = [side for side in game.scenario.sides if list(bids.values()).count(bids[side]) > 1]
        if tied and (self.round == 1 or any(auction.sealed.get(side) for side in tied)):
            _call_for_bids(game, self.prize, self.round + 1, tied)
            return
        lots, drawn = list[Roll](), list[str]()
        while len(tied) > 1:
            lots.append(game.roll(faces=len(tied)))
            drawn.append(tied.pop(lots[-1].value))
        ranked = sorted(dict.fromkeys((*drawn, *game.scenario.sides)), key=bids.__getitem__, reverse=True)
        game.tell(BidsRanked(self.prize, tuple((side, bids[side]) for side in ranked), tuple(lots)))
        game.push(*(TakePick(side, self.prize) for side in ranked), Settle(self.prize))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class TakePick(Step):
    tag = "take-pick"
    side: str
    prize: Prize

    def run(self, game: Game) -> None:
        game.ask(Claiming(self.side, self.prize, _left(game, self.prize)))


def _left(view: View, prize: Prize) -> tuple[str, ...]:
    taken = view.get(Auction).claims.values()
    return tuple(each for each in (view.scenario.sides if prize == "sides" else BRANCHES) if each not in taken)


@RULES.answer(Claiming, Claim)
class MakeClaim(Answer[Claiming, Claim]):
    def check(self, view: View, decision: Claiming, order: Claim) -> None:
        if order.choice not in decision.left:
            reason = f"That is not one of the {decision.prize} that are left"
            raise Illegal(reason, RULE, f"Claim {listed(decision.left)}.")

    def apply(self, game: Game, decision: Claiming, order: Claim) -> None:
        game.close(decision)
        auction = game.get(Auction)
        game.put(replace(auction, claims={**auction.claims, decision.side: order.choice}))
        game.tell(Claimed(decision.side, decision.prize, order.choice))

    def offer(self, view: View, decision: Claiming, draft: Draft, slot: str) -> Iterable[Word]:
        return decision.left


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Settle(Step):
    """Each player gets half of all that the other two have bid."""

    tag = "settle-bids"
    prize: Prize

    def run(self, game: Game) -> None:
        # An umpire may have passed over a claim.
        for side in (side for side in game.scenario.sides if side not in game.get(Auction).claims):
            left = _left(game, self.prize)
            MakeClaim().apply(game, Claiming(side, self.prize, left), Claim(left[0]))
        auction = game.get(Auction)
        if self.prize == "sides":
            game.put(Deal(auction.claims))
        else:
            game.put(Allegiances({branch.upper(): side for side, branch in auction.claims.items()}))
        game.put(Auction())
        bidders = {auction.claims[seat] if self.prize == "sides" else seat: seat for seat in auction.claims}
        for side in game.scenario.sides:
            points = sum(sum(bids) for seat, bids in auction.bids.items() if seat != bidders[side]) // 2
            award(game, side, points, f"the others' bids for {self.prize}", RULE)
