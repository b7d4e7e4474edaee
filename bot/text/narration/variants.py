"""Sentences for Bootless and The Oil Must Flow!"""

from collections.abc import Iterator

from bot.messages import Bold
from bot.text.narration.sentences import tells
from bot.text.phrases import Line, capital, name, roll_numbers, side_title
from bot.text.variants import choice_name, house_rules
from engine.components import Components
from engine.core.errors import listed
from engine.series.state import side_name
from engine.variants.bootless import HeadquartersPosted
from engine.variants.oil.bidding import BidsRanked, Claimed, HouseRulesApply
from engine.variants.oil.entry import PassageSet
from engine.variants.oil.rivalry import TurnOrderSet


@tells(HeadquartersPosted)
def headquarters_posted(components: Components, event: HeadquartersPosted) -> Iterator[str]:
    yield f"{name(components, event.unit)} is at {name(components, event.at)}, near the marker at {event.marker}."
    numbers, values = [roll.number for roll in event.rolls], " ".join(str(roll.value) for roll in event.rolls)
    yield f"  {capital(roll_numbers(numbers))}, a marker each: {values}. Roll #{event.lot.number} drew the road."


@tells(HouseRulesApply)
def house_rules_apply(components: Components, event: HouseRulesApply) -> Iterator[Line]:
    yield [Bold("House rules"), ", since our text lacks this scenario's special rules 3 to 13 (SS4 7.1.3):"]
    yield from (f"  {rule}" for rule in house_rules(components))
    yield "Until the sides are claimed, their names only mark your seats."


@tells(BidsRanked)
def bids_ranked(components: Components, event: BidsRanked) -> Iterator[str]:
    seat = " seat" * (event.prize == "sides")
    bids = (f"{side_name(side)}{seat} ({' + '.join(map(str, bid))})" for side, bid in event.bids)
    yield f"The order of choosing: {', '.join(bids)}."
    if event.lots:
        lots = listed((f"#{roll.number}: {roll.value}" for roll in event.lots), "and")
        yield f"  Nobody would pay to break the tie, so lots did. Roll {lots}."


@tells(Claimed)
def claimed(components: Components, event: Claimed) -> Iterator[str]:
    who = f"{side_name(event.side)} {'seat' if event.prize == 'sides' else 'side'}"
    yield f"The {who} takes {choice_name(event.choice)}."


@tells(PassageSet)
def passage_set(components: Components, event: PassageSet) -> Iterator[str]:
    how = f"roll #{event.roll.number}, on a die of {event.roll.faces} faces" if event.roll else "paid for"
    yield f"{side_title(event.side)} mechanized units come on turn {event.turn} ({how}; SS4 7.1.2)."


@tells(TurnOrderSet)
def turn_order_set(components: Components, event: TurnOrderSet) -> Iterator[str]:
    yield f"Turn order: {', '.join(map(side_name, event.sides))} (house rule)."
