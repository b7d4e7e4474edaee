"""Whose word a correction takes, and the naming of a neutral umpire."""

from dataclasses import dataclass

from bot.commands.seat.channel import note_readers
from bot.games.match import Match
from bot.games.rights import speakers
from bot.games.roster import named_user, require_active
from bot.lines import Action
from bot.messages import Code, Mention, User
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.consent import Terms
from bot.refusals import Refused
from bot.storage.arrangements import Need, Person, Proposal
from bot.storage.games import NOWHERE
from bot.text import side_title
from engine.core.errors import listed
from engine.notation import clean


@dataclass(frozen=True)
class _Appointment(Terms):
    kind = "umpire"
    platform: str
    realm: str
    id: str
    name: str


def neutral_umpire(match: Match) -> Person | None:
    """Return the umpire, unless they have since taken a seat."""
    named = match.details.umpiring.neutral
    return named if named and named.user.platform != NOWHERE and match.rights.is_neutral(named.user) else None


def presiding(call: Call) -> bool:
    umpire = neutral_umpire(call.match)
    return umpire is not None and umpire.user == call.request.user


def must_agree(call: Call) -> list[Need]:
    """Return whose word it takes, which is nobody's for the neutral umpire or a lone player. Refuse an onlooker."""
    match = require_active(call.match)
    user = call.request.user
    if presiding(call):
        return []
    if not match.saved.sides_of(user):
        offer = Action.UMPIRE.button("Offer to umpire", "volunteer", game=match.code)
        raise Refused(
            "forbidden", f"Only the players of game {match.code} and their umpire can ask that.", buttons=[offer]
        )
    _require_every_side(match)
    # Someone who plays every side still shares the game with their teammates.
    needs = consent.every_side(call) or list(map(Need, match.saved.sides_of(user)))
    return needs if any(speakers(match.saved, need, user) for need in needs) else []


async def name(call: Call, text: str) -> None:
    match = call.match
    word = text.strip().removesuffix(" as umpire")
    if clean(word) in ("me", "myself"):
        await volunteer(call, "")
        return
    call.player_sides()
    needs = must_agree(call)
    if not word:
        raise Refused("malformed", "Who? Mention them, like this: ", Code("umpire name @carol"))
    user = named_user(call.request, word)
    # A mention brings an id and no name, except where names are ids.
    known = user.id == word.removeprefix("@")
    person = Person(user, user.id if known else f"user {user.id}")
    await _propose(call, person, f"wants {person.name} as the neutral umpire", needs)
    if not known and neutral_umpire(match) != person:
        match.post("The umpire would be ", Mention(user, person.name), ".")


async def volunteer(call: Call, _: str) -> None:
    _require_every_side(require_active(call.match))
    person = Person(call.request.user, call.request.name)
    await _propose(call, person, "offers to be the neutral umpire", consent.every_side(call))


def dismiss(call: Call, _: str) -> None:
    """It took every side to trust them, so any one can stop."""
    match = require_active(call.match)
    by = call.request.name
    if not presiding(call):
        call.player_sides()
    if (umpire := neutral_umpire(match)) is None:
        raise Refused("illegal", f"Game {match.code} has no neutral umpire.")
    told = (f"{by} has stood down",) if presiding(call) else (f"{by} has dismissed ", Mention(umpire.user, umpire.name))
    match.details.umpiring.neutral = None
    match.changed = True
    match.post(*told, " as umpire. A correction now needs every side to agree.")
    call.say(f"Game {match.code} has no neutral umpire now.")


async def _propose(call: Call, person: Person, what: str, needs: list[Need]) -> None:
    match, user = call.match, person.user
    await note_readers(call, user)
    _require_neutral(match, person)
    if (present := neutral_umpire(match)) and present.user == user:
        raise Refused("illegal", f"{present.name} is the umpire already.")
    terms = _Appointment(user.platform, user.realm, user.id, person.name)
    await consent.propose(call, terms, f"{what}, whose corrections would take effect at once", needs)


@consent.enacts(_Appointment)
def _named(call: Call, proposal: Proposal) -> None:
    match = call.match
    terms = _Appointment.of(proposal)
    person = Person(User(terms.platform, terms.realm, terms.id), terms.name)
    _require_neutral(match, person)
    match.details.umpiring.neutral = person
    match.changed = True
    match.post(
        Mention(person.user, person.name, ping=True),
        f" is the neutral umpire of game {match.code}, and sees no side's secrets. ",
        Code("umpire"),
        " lists what they can do, and any player can end it with ",
        Code("umpire dismiss"),
        ".",
    )
    call.say(f"{person.name} is now the umpire.")


def _require_neutral(match: Match, person: Person) -> None:
    if not match.rights.is_neutral(person.user):
        raise Refused(
            "illegal", f"{person.name} is not neutral: they play in this game, or have seen a side's secrets."
        )


def _require_every_side(match: Match) -> None:
    if free := [side_title(side) for side in match.scenario.sides if not match.saved.seats_of(side)]:
        raise Refused("illegal", f"That takes every side's word, and nobody has {listed(free)}.")
