"""The questions of Bootless and The Oil Must Flow!"""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, capital, count
from bot.text.prompts.questions import asks
from bot.text.targets import nation_name
from engine.advanced.intervention import FULL, NATIONS, price
from engine.core.view import View
from engine.variants.oil.bidding import BRANCHES, Auction, Bidding, Claiming
from engine.variants.oil.entry import NAVY, Passage, most_hastened
from engine.variants.opening import FRIENDS, Friends

_SIDES = {
    "us": "the strongest in the air and at sea, but it has to get ashore",
    "ru": "paratroops and a tank division, from the north",
    "prc": "paratroops and a group army, from the north-east",
}


def _about(view: View, choice: str) -> str:
    if choice in _SIDES:
        return _SIDES[choice]
    counters = view.components.counters
    turns = [a.turn for a in view.scenario.arrivals if counters[a.unit].branch == choice.upper()]
    coast = ", with the patrol boats and Naval SSMs" * (choice.upper() == NAVY)
    return f"{count(turns.count(0), 'unit')} at the start and {len(turns) - turns.count(0) or 'none'} later{coast}"


def _choices(view: View, choices: tuple[str, ...]) -> Iterator[Line]:
    for choice in choices:
        yield ["  ", Code(choice), f": {_about(view, choice)}"]


@asks(Friends, "call in the Commonwealth or France?")
def friends(view: View, decision: Friends) -> Iterator[Line]:
    if len(view.scenario.sides) == 1:
        yield "Each that you call in lowers your victory by one level (SS4 7.3), whatever its Intervention Level."
        yield "Level 1 brings special forces, and 2 adds air units and ships."
        yield ["For example: ", Code("intervene cw 2")]
        return
    yield f"A higher level brings more forces. Your opponents split its price. Levels 1 to {FULL} cost:"
    for word in FRIENDS:
        prices = ", ".join(str(price(view, NATIONS[word], level)) for level in range(1, FULL + 1))
        yield ["  ", Code(word), f" {capital(nation_name(view.components, NATIONS[word]))}: {prices}"]
    yield ["For example: ", Code("intervene cw 1 fr 1")]


def _bidding(view: View, decision: Bidding) -> str:
    prize = "a side" if decision.prize == "sides" else "an Iranian branch"
    return f"bid for {prize}, in secret" if decision.round == 1 else f"bid again to break the tie for {prize}"


@asks(Bidding, _bidding)
def bidding(view: View, decision: Bidding) -> Iterator[Line]:
    if earlier := view.get(Auction).bids.get(decision.side):
        yield f"This goes on top of your {sum(earlier)}. If none of you adds anything, lots decide."
    else:
        yield "The highest bid chooses first, from:"
        yield from _choices(view, view.scenario.sides if decision.prize == "sides" else BRANCHES)
    final = view.const("oil-last-intact")
    yield f"Win or lose, each opponent gets half your bid. A facility held at the end is worth {final} (SS4 7.1.1)."


@asks(Claiming, lambda view, asked: f"claim {'a side' if asked.prize == 'sides' else 'an Iranian branch'}")
def claiming(view: View, decision: Claiming) -> Iterator[Line]:
    yield from _choices(view, decision.left)


@asks(Passage, "pay to bring the mechanized units in sooner?")
def passage(view: View, decision: Passage) -> Iterator[Line]:
    yield (
        f"They are due with the reinforcements of turn {decision.turn}. You can gain up to "
        f"{count(most_hastened(view, decision), 'turn')}, each of which gives both opponents "
        f"{view.const('oil-entry-price')} VP (SS4 7.1.2)."
    )
