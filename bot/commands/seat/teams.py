"""Joining a side that somebody holds, handing a seat to a substitute, and leaving."""

from dataclasses import dataclass

from bot.commands.seat import computer
from bot.commands.seat.channel import note_readers
from bot.games import roster
from bot.games.match import Match
from bot.games.roster import find_seat, named_user, tag
from bot.lines import Action
from bot.messages import Button, Code, Mention, Span, User
from bot.notify.lobby import lobby_buttons, seating
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, propose
from bot.referee.names import find_side
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Need, Proposal, Vacancy
from bot.storage.games import Seat
from bot.text import side_title
from bot.text.times import duration_words
from engine.core.errors import listed


@dataclass(frozen=True)
class _Joining(Terms):
    kind = "join"
    side: str
    # It keeps apart the same request from two people.
    who: str = ""


@dataclass(frozen=True)
class _Substitution(Terms):
    kind = "substitute"
    seat: str
    who: str = ""


async def join(call: Call, text: str) -> None:
    match = roster.require_active(call.match)
    user = call.request.user
    if not text:
        buttons = (Action.SEAT_JOIN.button(side_title(side), side, game=match.code) for side in match.scenario.sides)
        raise Refused("malformed", "Which side? ", *seating(match), buttons=buttons)
    side = find_side(match.sides, text)
    if not match.saved.people_of(side) and (vacant := [seat for seat in match.saved.seats_of(side) if seat.vacant]):
        await _ask_to_take(call, vacant[0])
        return
    await note_readers(call, user)
    needs = match.rights.needs_to_join(user, side)
    terms = _Joining(side, repr(user))
    await propose(call, terms, f"asks to join {side_title(side)}{_having_seen(call, side)}", needs)


async def _needs_to_join(call: Call, proposal: Proposal) -> list[Need]:
    await note_readers(call, proposal.by.user)
    return call.match.rights.needs_to_join(proposal.by.user, _Joining.of(proposal).side)


@enacts(_Joining, _needs_to_join)
def _joined(call: Call, proposal: Proposal) -> None:
    match = call.match
    side = _Joining.of(proposal).side
    person = proposal.by
    roster.sit(match, side, person)
    names = listed((seat.name for seat in match.saved.people_of(side)), "and")
    buttons = lobby_buttons(match) if match.saved.stage == "lobby" else ()
    match.post(f"{side_title(side)} is now played by {names}.", buttons=buttons)
    _greet(call, side, person.user)


async def take(call: Call, text: str) -> None:
    match = roster.require_active(call.match)
    user = call.request.user
    vacant = {seat.side for seat in match.saved.seats if seat.vacant}
    others = [seat for seat in match.saved.seats if seat.user != user and not (seat.computer and seat.side in vacant)]
    offered = [seat for seat in others if any(each.heir in (None, user) for each in match.rights.vacancies(seat))]
    only = offered[0] if len(offered) == 1 and not text else None
    seat = only or find_seat(call.request, others, text, Action.SEAT_TAKE.line(game=match.code))
    await (join(call, seat.side) if seat.computer else _ask_to_take(call, seat))


async def _ask_to_take(call: Call, seat: Seat) -> None:
    match = call.match
    user = call.request.user
    now = call.services.clock()
    await note_readers(call, user)
    needs = match.rights.needs_to_take(user, seat, now)
    terms = _Substitution(tag(seat), repr(user))
    what = f"asks to take over {side_title(seat.side)}{roster.whose(seat)}{_having_seen(call, seat.side)}"
    opened = [each for each in match.rights.vacancies(seat) if each.opened is not None and each.heir in (None, user)]
    await propose(call, terms, what, needs)
    if opened and Need(seat.side, seat.user) in needs:
        left = duration_words(match.rights.kept_until(seat, opened[0]) - now)
        call.say(
            f"{seat.name} has {left} left to keep the seat. After that, ask again.", buttons=[take_button(match, seat)]
        )


def _seat_asked_for(match: Match, proposal: Proposal) -> Seat:
    if seat := next((seat for seat in match.saved.seats if tag(seat) == _Substitution.of(proposal).seat), None):
        return seat
    raise Refused("stale", "That seat has changed hands.")


async def _needs_to_take(call: Call, proposal: Proposal) -> list[Need]:
    await note_readers(call, proposal.by.user)
    seat = _seat_asked_for(call.match, proposal)
    return call.match.rights.needs_to_take(proposal.by.user, seat, call.services.clock())


@enacts(_Substitution, _needs_to_take)
def _substituted(call: Call, proposal: Proposal) -> None:
    match, person = call.match, proposal.by
    seat = _seat_asked_for(match, proposal)
    roster.substitute(match, seat, person)
    if seat.user != call.request.user:
        match.write_to(seat.user, f"Game {match.code}: {person.name} has taken over {side_title(seat.side)} from you.")
    _greet(call, seat.side, person.user)


def offer(call: Call, text: str) -> None:
    side = call.own_side()
    match = roster.require_active(call.match)
    word, rest = first_word(text)
    named = (rest if word == "to" else text).strip()
    seat = roster.seat_of(match, side, call.request.user)
    assert seat
    heir = named_user(call.request, named) if named else None
    open_seat(match, seat, Vacancy(side, seat.user, heir), f"{seat.name} wants a substitute")
    call.say("You play on until somebody takes it. ", Code("seat keep"), " withdraws the offer.")


def open_seat(match: Match, seat: Seat, vacancy: Vacancy, why: str, when: str = "") -> None:
    """A manager's offer and the holder's own each replace only their like."""
    seating, heir = match.details.seating, vacancy.heir
    alike = [each for each in match.rights.vacancies(seat) if (each.opened is None) == (vacancy.opened is None)]
    seating.vacancies = [*(each for each in seating.vacancies if each not in alike), vacancy]
    match.changed = True
    who: Span = Mention(heir, heir.id, ping=True) if heir else "Anyone"
    match.post(f"{why}. ", who, f" may take over {side_title(seat.side)}{when}.", buttons=[take_button(match, seat)])


def take_button(match: Match, seat: Seat) -> Button:
    label = f"Take over {side_title(seat.side)}" if seat.vacant else f"Take over from {seat.name[:50]}"
    return Action.SEAT_TAKE.button(label, tag(seat), game=match.code)


def keep(call: Call, _: str) -> None:
    sides = call.player_sides()
    match = roster.require_active(call.match)
    seating, user = match.details.seating, call.request.user
    offers = [each for each in seating.vacancies if each.user == user and each.side in sides]
    lent = [side for side in sides if side in match.saved.computer_sides]
    if not offers and not lent:
        raise Refused("illegal", "Your seat is not on offer.")
    seating.vacancies = [each for each in seating.vacancies if each not in offers]
    match.changed = True
    if lent:
        computer.take_back(call, lent)
        return
    match.post(f"{call.request.name} is playing on, so their seat is no longer on offer.")
    call.say("You keep your seat.")


def leave(call: Call, text: str) -> None:
    sides = call.player_sides()
    match = roster.require_active(call.match)
    user = call.request.user
    if text:
        if (side := find_side(match.sides, text)) not in sides:
            raise Refused("forbidden", f"You are not playing {side_title(side)}.")
        sides = [side]
    alone = [
        side for side in sides if not roster.teammates(match, side, user) and side not in match.saved.computer_sides
    ]
    if match.saved.state and alone:
        ways = {"Find a substitute": Action.SEAT_OFFER, "Let the computer play": Action.SEAT_COMPUTER}
        ways |= {"Offer a draw": Action.DRAW, "Resign": Action.RESIGN}
        raise Refused(
            "illegal",
            f"Nobody else plays {side_title(alone[0])}, so the game could not go on. You can look for a substitute,"
            " let the computer play, offer a draw or resign.",
            buttons=(action.button(label, game=match.code, side=alone[0]) for label, action in ways.items()),
        )
    for seat in [seat for seat in match.saved.seats if seat.user == user and seat.side in sides]:
        roster.stand(match, seat)
    given_up = listed(map(side_title, sides), "and")
    buttons = () if match.saved.state else lobby_buttons(match)
    match.post(f"{call.request.name} has given up {given_up}.", buttons=buttons)
    call.say(f"You have given up {given_up}.")


def _having_seen(call: Call, side: str) -> str:
    """Return a clause that tells the sides why they are asked."""
    known = [side_title(other) for other in call.match.rights.sides_seen(call.request.user) if other != side]
    return f", having seen the {listed(known, 'and')} secrets" if known else ""


def _greet(call: Call, side: str, user: User) -> None:
    if user != call.request.user:
        roster.welcome(call.match, side, user)
        return
    call.say(f"You now play {side_title(side)} in game {call.match.code}.")
    call.prompt_due = True
