"""`seat assign`, `release`, `ask` and `done`: splitting a side by formation, and ordering it as a whole."""

import re
from dataclasses import dataclass, replace

from bot.games.formations import counters_of, formations, others_units
from bot.games.match import Match
from bot.games.roster import find_seat
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Code
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, propose
from bot.referee.orders import as_meant, give, ordering_side
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Charge, Need, Proposal
from bot.text import side_title
from engine.core.choices import check
from engine.core.errors import listed
from engine.notation import clean, did_you_mean, order_kind, parse, quoted, write

_LONGEST_NAME = 4
_TO = re.compile(r"(.*?)(?:^|\s)to\s+(.+)", re.IGNORECASE)


def assign(call: Call, side: str, text: str) -> None:
    """Give formations to the caller, unless the text says to whom."""
    match = call.match
    seats = match.saved.seats_of(side)
    if len(seats) == 1:
        raise Refused("illegal", f"Only you play {side_title(side)}. A teammate can ask with ", Code("seat join"), ".")
    typed, who = split.groups() if (split := _TO.fullmatch(text)) else (text, "me")
    line = Action.SEAT_ASSIGN.line(game=match.code, side=side)
    if not typed.strip():
        names = formations(match, side)
        raise Refused(
            "malformed",
            f"Which? You can name {', '.join(names)}, or a single unit. For example: ",
            Code(f"seat assign {names[-1]} to {seats[-1].name}"),
            buttons=[line.button(f"Take {name}", name) for name in names][-MOST_BUTTONS:],
        )
    groups = _read(match, side, typed)
    seat = find_seat(call.request, seats, who, line.then(*groups, "to"))
    seating = match.details.seating
    kept = [each for each in seating.charges if each.side != side or each.group not in groups]
    seating.charges = [*kept, *(Charge(side, seat.user, group) for group in groups)]
    match.changed = True
    change = f"{seat.name} commands {listed(groups, 'and')} for {side_title(side)}."
    match.post(change if seat.user == call.request.user else f"{call.request.name} says that {change}")
    call.say(f"{change} Units that nobody has been given are anyone's to order.")


def release(call: Call, side: str, text: str) -> None:
    match, seating = call.match, call.match.details.seating
    groups = None if clean(text) in ("", "all") else _read(match, side, text)
    freed = [each for each in seating.charges if each.side == side and (groups is None or each.group in groups)]
    if not freed:
        raise Refused("illegal", "Nobody has been given that. ", Code("seat"), " shows who commands what.")
    seating.charges = [each for each in seating.charges if each not in freed]
    match.changed = True
    names = listed((each.group for each in freed), "and")
    match.post(f"{call.request.name} has given {names} back to the whole {side_title(side)} team.")
    call.say(f"You have given {names} back to the whole team.")


def _read(match: Match, side: str, text: str) -> list[str]:
    names = formations(match, side)
    nations = match.components.nations
    spellings = {_key(name): counter.id for counter in counters_of(match, side) for name in (counter.name, counter.id)}
    spellings |= {_key(name.split()[0]): name for name in names if _is_distinct(name, names)}
    spellings |= {_key(nations[name].name): name for name in names if name in nations}
    spellings |= {_key(name): name for name in names}
    words = [word for word in clean(text).split() if word not in ("and", "the")]
    found = []
    while words:
        spans = range(min(len(words), _LONGEST_NAME), 0, -1)
        if not (count := next((count for count in spans if _key(" ".join(words[:count])) in spellings), 0)):
            advice = did_you_mean(words[0], names) or f"They are {', '.join(names)}."
            raise Refused("malformed", f"{quoted(words[0])} is not one of your side's formations. {advice}")
        found.append(spellings[_key(" ".join(words[:count]))])
        del words[:count]
    if not found:
        raise Refused("malformed", f"Which? You can name {', '.join(names)}, or a single unit.")
    return list(dict.fromkeys(found))


def _is_distinct(name: str, names: list[str]) -> bool:
    return sum(other.split()[0] == name.split()[0] for other in names) == 1


def _key(name: str) -> str:
    """Spell a name so that `82nd Airborne` is the same as `82 Abn`."""
    short = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", clean(name)).replace("airborne", "abn")
    return re.sub(r"[^\w/]", "", short)


async def ask(call: Call, text: str) -> None:
    if not text:
        raise Refused("malformed", "Give the order after it, like this: ", Code("seat ask attack 2209 with 173 1/82"))
    side = ordering_side(call, order_kind(first_word(as_meant(call, text))[0]))
    match = call.match
    view = match.game.view(side)
    order = parse(view, text)
    check(view, order)
    needs = (Need(side, seat.user) for seat in others_units(match, side, call.request.user, order).values())
    terms = _JointOrder(side, view.serial, write(order))
    await propose(call, terms, f"wants to order '{terms.order}'", needs, this_turn=True, private=True)


def end_segment(call: Call, _: str) -> None:
    give(call, "done", jointly=True)


@dataclass(frozen=True)
class _JointOrder(Terms):
    kind = "order"
    side: str
    serial: int
    order: str


@enacts(_JointOrder)
def _given(call: Call, proposal: Proposal) -> None:
    terms = _JointOrder.of(proposal)
    if call.match.serial(terms.side) != terms.serial:
        raise Refused("stale", "Your side has acted since that was asked, so I did nothing with it.")
    call.line = replace(call.line, side=terms.side)
    give(call, terms.order, jointly=True)
