"""What goes with a player who leaves a seat. It works on the saved game alone, so deleting a user can use it too."""

from collections.abc import Iterable
from dataclasses import replace

from bot.commands.seats.rights import speakers
from bot.messages import User
from bot.storage.arrangements import Proposal
from bot.storage.games import SavedGame, Seat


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
        details.votes.clear()
    theirs = [each for each in seating.charges if (each.side, each.user) == (side, seat.user)]
    seating.charges = [each for each in seating.charges if each not in theirs]
    seating.charges += (replace(each, user=heir) for each in theirs if heir)
    seating.vacancies = [each for each in seating.vacancies if (each.side, each.user) != (side, seat.user)]


def lapse(game: SavedGame, user: User) -> list[Proposal]:
    """Close and return the proposals that a user who has left was making, or whose answer had to come from them."""

    def stands(proposal: Proposal) -> bool:
        heard = [need for need in proposal.needs if speakers(game, need, proposal.by.user)]
        theirs = [need for need in proposal.needs if need.user == user and need not in heard]
        return bool(heard) and not theirs and proposal.by.user != user

    proposals = game.details.proposals
    lapsed = [each for each in proposals.open if not stands(each)]
    proposals.open = [each for each in proposals.open if each not in lapsed]
    return [each for each in lapsed if each.turn in (None, game.details.turn)]
