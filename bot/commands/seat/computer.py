"""Giving a side to the computer, for good or for a while, and taking it back."""

import re
from dataclasses import astuple, dataclass

from bot.games import roster
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Code, paragraphs
from bot.notify.lobby import free_sides, lobby_buttons, next_step
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, propose
from bot.referee.names import find_side
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Proposal
from bot.text import side_title
from engine.core.errors import listed

_OFF = ("off", "stop", "no")
_TERM = re.compile(r"(.*?)\s*(?:\bfor\s+)?(?:\b([0-9]{1,3}|a|one|this)\s*turns?|(to the end))", re.IGNORECASE)


async def computer(call: Call, text: str) -> None:
    match = roster.require_active(call.match)
    words = text.casefold().split()
    if not (call.sides() or call.request.manager or call.request.user == match.details.creator):
        raise Refused("forbidden", "Only its players, whoever opened it or a channel manager can seat the computer.")
    if set(words) & set(_OFF):
        _dismiss(call, " ".join(word for word in words if word not in _OFF))
        return
    named, turns, to_the_end = term.groups() if (term := _TERM.fullmatch(" ".join(words))) else (text, "", "")
    side = find_side(match.sides, named) if named.strip() else _obvious_side(call)
    people = match.saved.people_of(side)
    if side in match.saved.computer_sides and not (people and (turns or to_the_end)):
        raise Refused("illegal", f"The computer has {side_title(side)} already.")
    if match.details.theater_of and not match.saved.seats_of(side):
        raise Refused("illegal", "In a campaign a person has to command each side. The computer can stand in for them.")
    if turns and not people:
        raise Refused("illegal", f"Nobody else has {side_title(side)}, so the computer would have to play it all.")
    turn = max(1, match.details.turn)
    last = turn + (int(turns) if turns.isdecimal() else 1) - 1 if turns else 0
    if turns and last < turn:
        raise Refused("malformed", "It stands in for one turn or more: ", Code(f"seat computer {side} for 1 turn"))
    # With nobody left to wait for, the game would be over before its player could think again.
    if match.saved.state and not (turns or to_the_end) and _is_last(match, side):
        last = turn
    needs = match.rights.needs_for_computer(call.request.user, side, call.services.clock())
    await propose(call, _Computer(side, last), f"asks that the computer play {side_title(side)}{_term(last)}", needs)


@dataclass(frozen=True)
class _Computer(Terms):
    kind = "computer"
    side: str
    # The last turn that it plays, or 0 for the whole game.
    last: int


@enacts(_Computer)
def _seated(call: Call, proposal: Proposal) -> None:
    match = call.match
    side, last = astuple(_Computer.of(proposal))
    roster.seat_computer(match, side, last)
    news = f"The computer plays {side_title(side)}{_term(last)}."
    if match.saved.stage == "lobby" and not match.details.theater_of:
        match.post(*paragraphs([news], next_step(match)), buttons=lobby_buttons(match))
    else:
        match.post(news)
    if not (people := match.saved.people_of(side)):
        call.say(news)
        return
    line = Action.SEAT_COMPUTER.line(side, game=match.code)
    buttons = [line.button("Take it back", "off")]
    if last:
        buttons.append(line.button("Let it finish", "to the end"))
    kept = (f"{news} You keep your seat: ", Code("seat computer off"), " takes the side back.")
    for seat in (seat for seat in people if seat.user != call.request.user):
        match.write_to(seat.user, f"Game {match.code}: ", *kept, buttons=buttons)
    if roster.seat_of(match, side, call.request.user):
        call.say(*kept, buttons=buttons)
    else:
        call.say(news)


def take_back(call: Call, sides: list[str]) -> None:
    """Take the caller's own sides back from the computer."""
    match = call.match
    for side in sides:
        roster.dismiss_computer(match, side)
    match.post(f"{call.request.name} has taken {listed(map(side_title, sides), 'and')} back from the computer.")
    call.say("You are in command again.")
    call.prompt_due = True


def _dismiss(call: Call, named: str) -> None:
    match = call.match
    sides = [find_side(match.sides, named)] if named else match.scenario.sides
    if not (played := [side for side in sides if side in match.saved.computer_sides]):
        raise Refused("illegal", f"The computer is not playing {side_title(sides[0]) if named else 'in this game'}.")
    if own := [side for side in played if side in call.sides()]:
        take_back(call, own)
    elif not match.saved.state and (vacant := [side for side in played if not match.saved.people_of(side)]):
        for side in vacant:
            roster.dismiss_computer(match, side)
        news = f"The computer has given up {listed(map(side_title, vacant), 'and')}."
        match.post(*paragraphs([news], next_step(match)), buttons=lobby_buttons(match))
        call.say(news)
    else:
        ways = ("Only a player of that side can take it back. ", Code(f"seat join {played[0]}"), " asks to be one.")
        raise Refused("forbidden", *ways)


def _obvious_side(call: Call) -> str:
    match = call.match
    sides = free_sides(match) or call.sides() or list(match.scenario.sides)
    if len(sides) > 1:
        rest = first_word(call.line.rest)[1]
        buttons = (Action.SEAT_COMPUTER.button(side_title(s), s, rest, game=match.code) for s in sides)
        raise Refused("ambiguous", f"For which side: {listed(map(side_title, sides))}?", buttons=buttons)
    return sides[0]


def _is_last(match: Match, side: str) -> bool:
    return set(match.scenario.sides) <= {side, *match.saved.computer_sides}


def _term(last: int) -> str:
    return f" until the end of turn {last}" if last else ""
