"""A game's seats: finding one by name, taking one, giving one up, and what has to change with it."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from bot.games.match import Match
from bot.games.rights import speakers
from bot.lines import Action, Line
from bot.messages import Request, User
from bot.refusals import Refused
from bot.storage.arrangements import LOBBY_PROPOSALS, Person, Proposal
from bot.storage.games import COMPUTER, SavedGame, Seat
from bot.text import side_title
from engine.core.errors import listed
from engine.notation import clean, quoted

_MENTION = re.compile(r"<@!?([0-9]{1,20}|[UW][0-9A-Z]{1,30})>")


def require_active(match: Match) -> Match:
    if not match.saved.active:
        raise Refused("illegal", f"Game {match.code} {'is over' if match.saved.stage == 'over' else 'was cancelled'}.")
    return match


def seat_of(match: Match, side: str, user: User) -> Seat | None:
    return next((seat for seat in match.saved.seats_of(side) if seat.user == user), None)


def teammates(match: Match, side: str, user: User) -> list[Seat]:
    return [seat for seat in match.saved.people_of(side) if seat.user != user]


def sit(match: Match, side: str, person: Person) -> None:
    seating = match.details.seating
    dismiss_computer(match, side)
    match.saved.seats.append(Seat(side, person.user, person.name))
    seating.spectators = [each for each in seating.spectators if each.user != person.user]
    # Whoever was asked about their other requests did not know that they would see this side's secrets.
    _report(match, lapse(match.saved, person.user))
    match.withdraw_proposals("start")
    for game in (match.saved, match.campaign):
        if game:
            end_managers_offers(game, person.user)
    match.changed = True


def substitute(match: Match, seat: Seat, person: Person) -> None:
    side = seat.side
    # Only someone new to the side gets a fresh deadline, or two friends could pass the seat to and fro for ever.
    if not match.rights.has_seen(side, person.user) and not teammates(match, side, seat.user):
        match.details.pace.waits.pop(side, None)
    if not seat_of(match, side, person.user):
        sit(match, side, person)
    stand(match, seat, person.user)
    match.post(f"{person.name} has taken over {side_title(side)}{whose(seat)}.")


def whose(seat: Seat) -> str:
    return "" if seat.vacant else f" from {seat.name}"


def seat_computer(match: Match, side: str, last_turn: int = 0) -> None:
    """It gives all the side's orders, to the end of that turn or of the game. The side's people keep their seats."""
    dismiss_computer(match, side)
    users = (User(*COMPUTER, "computer" if number == 1 else f"computer-{number}") for number in count(1))
    user = next(user for user in users if not match.saved.sides_of(user))
    match.saved.seats.append(Seat(side, user, "Computer"))
    match.details.seating.last_turns |= {user.id: last_turn} if last_turn else {}
    match.changed = True


def dismiss_computer(match: Match, side: str) -> None:
    for seat in [seat for seat in match.saved.seats_of(side) if seat.computer]:
        match.saved.seats.remove(seat)
        match.details.seating.last_turns.pop(seat.user.id, None)
        match.asked |= {side} & set(match.details.waiting)
        match.changed = True


def stand(match: Match, seat: Seat, heir: User | None = None) -> None:
    vacate(match.saved, seat, heir)
    if seat.side in match.details.seating.team_channels:
        for each in match.saved.people_of(seat.side):
            match.write_to(
                each.user,
                f"{seat.name} no longer plays {side_title(seat.side)} in game {match.code}. If they can read your"
                " team's channel, take them out of it.",
            )
    _report(match, lapse(match.saved, seat.user))
    match.changed = True


def keep_by_playing(match: Match, person: Person) -> None:
    """A player who gives an order has not vanished, so a manager's offer of their seat ends."""
    seating = match.details.seating
    if opened := [each for each in seating.vacancies if each.user == person.user and each.opened is not None]:
        seating.vacancies = [each for each in seating.vacancies if each not in opened]
        for channel in match.saved.channels:
            match.write_to(channel, f"{person.name} is playing on, so their seat is no longer on offer.")


def _report(match: Match, lapsed: list[Proposal]) -> None:
    for proposal in lapsed:
        news = f"Lapsed, since the seats have changed: {proposal.by.name} {proposal.what}."
        if proposal.private:
            match.write_to(proposal.by.user, f"Game {match.code}: {news}")
        else:
            match.post(news)


def welcome(match: Match, side: str, user: User) -> None:
    actions = (Action.STATUS, Action.MAP, Action.LOG, Action.SEAT) if match.saved.state else (Action.STATUS,)
    shown = (action.named_button(match.code, side) for action in actions)
    match.write_to(user, f"You now play {side_title(side)} in game {match.code}.", buttons=shown)


def note_seen(game: SavedGame, side: str, users: Iterable[User]) -> bool:
    """Record that they have seen the side's secrets, and return whether that is news."""
    seen = game.details.seating.seen.setdefault(side, [])
    unrecorded = [user for user in dict.fromkeys(users) if user not in seen]
    seen += unrecorded
    return bool(unrecorded)


def vacate(game: SavedGame, seat: Seat, heir: User | None = None) -> None:
    """Their formations go to `heir`, who is seated already, or else back to the whole team."""
    details, seating, side = game.details, game.details.seating, seat.side
    game.seats.remove(seat)
    staying = [each for each in game.people_of(side) if each.user != heir]
    if seat.person and (game.people_of(side) or game.stage != "lobby"):
        note_seen(game, side, [seat.user])
    if not staying:
        seating.team_channels.pop(side, None)
    if not game.seats_of(side):
        details.delegations.pop(side, None)
    if not game.people_of(side):
        # There is nobody for the computer to hand the side back to.
        for each in game.seats_of(side):
            seating.last_turns.pop(each.user.id, None)
    if game.stage == "lobby":
        details.phrases = [each for each in details.phrases if game.seats_of(each[0])]
        details.proposals.open = [each for each in details.proposals.open if each.kind not in LOBBY_PROPOSALS]
    theirs = [each for each in seating.charges if (each.side, each.user) == (side, seat.user)]
    seating.charges = [each for each in seating.charges if each not in theirs]
    seating.charges += (replace(each, user=heir) for each in theirs if heir)
    seating.vacancies = [each for each in seating.vacancies if (each.side, each.user) != (side, seat.user)]


def end_managers_offers(game: SavedGame, manager: User | None = None) -> None:
    """End the offers of one manager, who is no longer above the game, or of all who were before it began."""
    seating = game.details.seating
    ended = [each for each in seating.vacancies if each.opened is not None and manager in (None, each.manager)]
    seating.vacancies = [each for each in seating.vacancies if each not in ended]


def lapse(game: SavedGame, user: User) -> list[Proposal]:
    """Close and return the proposals that a user who has left was making, or whose answer had to come from them."""

    def stands(proposal: Proposal) -> bool:
        heard = [need for need in proposal.needs if speakers(game, need, proposal.by.user)]
        theirs = [need for need in proposal.needs if need.user == user and need not in heard]
        answerable = heard and not theirs
        return bool(answerable or proposal.patient or proposal.granted) and proposal.by.user != user

    proposals = game.details.proposals
    lapsed = [each for each in proposals.open if not stands(each)]
    proposals.open = [each for each in proposals.open if each not in lapsed]
    return [each for each in lapsed if each.turn in (None, game.details.turn)]


def tag(seat: Seat) -> str:
    """Return one word that names a seat in a button, whatever its holder is called."""
    return "#" + hashlib.sha256(repr((seat.side, seat.user)).encode()).hexdigest()[:8]


def find_seat(request: Request, seats: Sequence[Seat], typed: str, command: Line) -> Seat:
    """Find a seat by name, mention or side. If that leaves several, `command` and a tag make a button for each."""
    typed = typed.strip()
    mention = _MENTION.fullmatch(typed)
    name = clean(typed).removeprefix("@")
    tests = (
        [seat for seat in seats if tag(seat) == name or (mention and seat.user.id == mention[1])],
        [seat for seat in seats if name in ("me", "myself") and seat.user == request.user],
        [seat for seat in seats if name and clean(seat.name) == name],
        [seat for seat in seats if seat.side == name.replace(" ", "-")],
        [seat for seat in seats if len(name) > 1 and clean(seat.name).startswith(name)],
    )
    found = next(filter(None, tests), [])
    if len(found) == 1:
        return found[0]
    labels = {tag(seat): f"{seat.name[:50]} ({side_title(seat.side)})" for seat in found or seats}
    buttons = [command.button(label, word) for word, label in labels.items()]
    if not buttons:
        raise Refused("illegal", "There is nobody to choose.")
    problem = f"I don't know {quoted(typed)} here. " if typed and not found else ""
    raise Refused("ambiguous" if found else "malformed", f"{problem}Who: {listed(labels.values())}?", buttons=buttons)


def named_user(request: Request, word: str) -> User:
    """Find someone with no seat. Anyone can take a name, so it takes a mention, except where names are ids."""
    caller = request.user
    if (mention := _MENTION.fullmatch(word)) and mention[1].isdecimal() == caller.id.isdecimal():
        return User(caller.platform, caller.realm, mention[1])
    if caller.id == request.name and (name := word.removeprefix("@")):
        return User(caller.platform, caller.realm, name)
    raise Refused("malformed", f"I can't tell who {quoted(word)} is. Type @ and pick them from the list.")
