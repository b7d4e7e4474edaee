"""Words and status for Bootless and The Oil Must Flow!"""

from collections.abc import Iterator

from bot.messages import Bold, Code
from bot.text.labels import WORD_LABELS
from bot.text.phrases import Line, capital, count, modifier_list, name, names, roll_numbers, side_title
from bot.text.prompts import REMINDERS
from bot.text.registry import REASONS, SPELT_OUT, asks, tells
from bot.text.status import MORE_CONDITIONS, OTHER_VICTORY
from bot.text.targets import nation_name
from engine.adoption import Adopt, on_offer
from engine.advanced.intervention import FULL, NATIONS, price
from engine.advanced.nations import POWERS
from engine.components import Components
from engine.core.errors import listed
from engine.core.orders import Slot, Word
from engine.core.state import Allegiances, Decision, read_option
from engine.core.view import View
from engine.iran.state import Missiles
from engine.iran.victory import objectives
from engine.options import OPTIONS
from engine.series.decisions import Placement
from engine.series.state import VICTORY_POINTS, Coalition, side_name
from engine.series.territory import controller
from engine.variants import bootless
from engine.variants.bootless import HeadquartersPosted
from engine.variants.oil.bidding import BRANCHES, Auction, Bidding, BidsRanked, Claimed, Claiming, HouseRulesApply
from engine.variants.oil.entry import NAVY, OIL_ENTRY_PRICE, Passage, PassageSet, Withheld, may_stay_home, most_hastened
from engine.variants.oil.game import paid_by
from engine.variants.oil.rivalry import TurnOrder, TurnOrderSet
from engine.variants.oil.victory import LAST_TURN, OIL_EACH_TURN, OIL_ENDS_FROM, OIL_ENDS_ON, OIL_LAST_INTACT, yields
from engine.variants.opening import FRIENDS, Friends

_CHOICES = {"us": "the US", "ru": "Russia", "prc": "China"}
SPELT_OUT.update(irgc="IRGC", irigf="IRIGF", irin="IRIN")
REASONS.update(
    bid="it is a modest price, drawn at random so that nobody can guess it",
    claim="it is the strongest of those left",
    hasten="those units then arrive in time to reach the petroleum",
)


def choice_name(choice: str) -> str:
    """Return the name of a side or a branch."""
    return _CHOICES.get(choice) or f"the {choice.upper()}"


def house_rules(components: Components) -> list[str]:
    first, roll = (components.constants[name].value for name in (OIL_ENDS_FROM, OIL_ENDS_ON))
    return [
        "Season and weather are rolled. Before the game, each side moves and fights once.",
        "There is no initiative. The sides take each phase in order of victory points, most first.",
        "An Iranian unit whose place a rival holds sets up nearby. You control what you set up in.",
        "The IRIN brings the patrol boats and Naval SSMs. They stand down if the US has it.",
        "On an island that all three share, one rival is fought at a time.",
        "Fighters pair with any rival's, and the air level compares the two largest forces.",
        "A mission meets its target's air defense, else a nearby rival's, else Iran's. Detection is shared.",
        "Iranian units are always in supply. Russia and China also trace to their runways and free road exits.",
        f"From turn {first}, a roll of {roll} or less makes a turn the last.",
    ]


@MORE_CONDITIONS.add
def conditions(view: View, _: None) -> Iterator[Line]:
    if branches := view.get(Allegiances).branches:
        yield f"Iran's branches: {', '.join(f'{branch} {side_name(side)}' for branch, side in branches.items())}."
    if order := view.get(TurnOrder).sides:
        yield f"Turn order: {', '.join(map(side_name, order))}."
    for nation in POWERS if view.scenario.guests else ():
        if (turn := view.get(Coalition).since.get(nation, -1)) >= view.turn:
            yield f"{side_title(view.scenario.side_of[nation])} mechanized units come on turn {turn}."


@OTHER_VICTORY.add
def _bootless(view: View, _: None) -> Iterator[Line]:
    if view.scenario.variant != "bootless":
        return
    missiles = view.get(Missiles)
    yield f"{count(missiles.real_left, 'real Naval SSM')} left, among {count(len(missiles.sites), 'marker')}."
    if not view.outcome:
        yield f"Find one with recon, then strike it. Finishing this turn would rate '{bootless.victory_level(view)}'."
        turns = listed(map(str, bootless.deadlines(view)[:-1]), "and")
        yield f"The level falls after turns {turns}, and Iran wins after turn {view.scenario.turns} (SS4 7.3)."
    if shifts := bootless.shifts(view):
        yield f"Shifts: {modifier_list(shifts)}."


@OTHER_VICTORY.add
def _oil(view: View, _: None) -> Iterator[Line]:
    if view.scenario.variant != "oil":
        return
    last = [view.const(name) for name in LAST_TURN]
    yield [
        f"A petroleum facility pays {view.const(OIL_EACH_TURN)} a turn, and {last[-1]} to {last[0]} on the last,"
        f" which can be any from turn {view.const(OIL_ENDS_FROM)}. The most points win. House rules: ",
        Code("rule ss4 7.1.3"),
    ]
    goals = objectives(view)

    def held(side: str) -> str:
        return listed((view.name(goal) for goal in goals if controller(view, goal) == side), "and", len(goals))

    for side in view.scenario.sides:
        points, final = view.track(VICTORY_POINTS, side), sum(yields(view, side, last=True))
        ending = f" The last turn would add {final}." if final and not view.outcome else ""
        yield f"{side_title(side)}: {count(points, 'VP')}, holding {held(side) or 'no facility'}.{ending}"
    if unclaimed := held(view.scenario.unseated[0]):
        yield f"In no player's hands: {unclaimed}."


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
    seat = " seat" if event.prize == "sides" else ""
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
    coast = ", with the patrol boats and Naval SSMs" if choice.upper() == NAVY else ""
    return f"{count(turns.count(0), 'unit')} at the start and {len(turns) - turns.count(0) or 'none'} later{coast}"


def _choices(view: View, choices: tuple[str, ...]) -> Iterator[Line]:
    for choice in choices:
        yield ["  ", Code(choice), f": {_about(view, choice)}"]


def _options(view: View, side: str) -> Iterator[Line]:
    if offered := on_offer(view, side):
        yield ["Before you answer, you may ", Code("adopt"), " options. Each opponent gets half of the price:"]
    for option in offered:
        paid = paid_by(side, option.id, cost := option.cost(view.components))
        terms = f"you get {cost} VP" if side in paid else f"{cost} VP" if cost else "free"
        yield ["  ", Code(option.id), f" {option.name}: {terms}"]


@WORD_LABELS.add
def by_name(view: View, chosen: tuple[Slot, Word]) -> Iterator[str]:
    slot, word = chosen
    if slot in Adopt.grammar:
        id, value = read_option(str(word))
        yield f"{OPTIONS[id].name} ({value})" if value else OPTIONS[id].name


@asks(Friends, "call in the Commonwealth or France?", done="Go without them")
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
    yield from _options(view, decision.side)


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
    final = view.const(OIL_LAST_INTACT)
    yield f"Win or lose, each opponent gets half your bid. A facility held at the end is worth {final} (SS4 7.1.1)."


@asks(Claiming, lambda view, asked: f"claim {'a side' if asked.prize == 'sides' else 'an Iranian branch'}")
def claiming(view: View, decision: Claiming) -> Iterator[Line]:
    yield from _choices(view, decision.left)


def _passage(view: View, decision: Passage) -> str:
    return "pay to bring the mechanized units in sooner?" if most_hastened(view, decision) else "choose any options?"


@asks(Passage, _passage, done="Go on to the set-up")
def passage(view: View, decision: Passage) -> Iterator[Line]:
    if turns := most_hastened(view, decision):
        yield (
            f"They are due with the reinforcements of turn {decision.turn}. You can gain up to "
            f"{count(turns, 'turn')}, each of which gives both opponents {view.const(OIL_ENTRY_PRICE)} VP (SS4 7.1.2)."
        )
    yield from _options(view, decision.side)


@REMINDERS.add
def staying_home(view: View, decision: Decision) -> Iterator[Line]:
    if isinstance(decision, Placement) and (ids := may_stay_home(view, decision.side)):
        yield [Code(f"withhold {ids[0]}"), " sets a unit up at home, out of harm's way, to come in later (SS4 7.1)."]


@tells(Withheld)
def withheld(components: Components, event: Withheld) -> Iterator[str]:
    yield f"Set up at home, to come in by 'place' in a movement segment: {names(components, event.units)} (SS4 7.1)."
