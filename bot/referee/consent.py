"""Anything that takes effect only once others agree: it is proposed, answered with buttons, and then enacted."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import ClassVar, Self

from bot.games.match import Match
from bot.games.rights import speakers
from bot.lines import Action
from bot.messages import Button, Code, Mention, Span, User, paragraphs
from bot.referee.call import Call
from bot.refusals import Refused
from bot.storage.arrangements import Need, Person, Proposal
from bot.storage.games import Seat
from bot.text import side_title
from engine.core.errors import listed

# It runs in the call of whoever agreed last. It may refuse, and the proposal then stays open.
Enact = Callable[[Call, Proposal], Awaitable[None] | None]
# It returns whose word the proposal takes as things stand now. If it refuses, the proposal lapses.
Needs = Callable[[Call, Proposal], Awaitable[list[Need]]]

MOST_OPEN = 20
_READERS: dict[object, Callable[[str], object]] = {
    str: str,
    int: int,
    float: float,
    tuple[str, ...]: lambda text: tuple(text.split()),
}


@dataclass(frozen=True)
class Terms:
    """Each kind of proposal has a subclass, whose fields are strings, numbers or tuples of words."""

    kind: ClassVar[str]

    @classmethod
    def of(cls, proposal: Proposal) -> Self:
        readers = {field.name: _READERS[field.type] for field in fields(cls)}
        return cls(**{name: readers[name](text) for name, text in proposal.terms.items() if name in readers})

    def stored(self) -> dict[str, str]:
        return {name: " ".join(value) if isinstance(value, tuple) else str(value) for name, value in vars(self).items()}


@dataclass(frozen=True, slots=True)
class _Kind:
    enact: Enact
    needs: Needs | None


_KINDS: dict[str, _Kind] = {}


def enacts(terms: type[Terms], needs: Needs | None = None) -> Callable[[Enact], Enact]:
    def register(enact: Enact) -> Enact:
        _KINDS[terms.kind] = _Kind(enact, needs)
        return enact

    return register


def every_side(call: Call) -> list[Need]:
    """Return the sides that the caller does not speak for."""
    return call.match.rights.needs_of_others(call.request.user, call.services.clock())


async def propose(
    call: Call,
    terms: Terms,
    what: str,
    needs: Iterable[Need],
    *,
    this_turn: bool = False,
    private: bool = False,
    patient: bool = False,
    most: int = 1,
) -> bool:
    """Put it to those whose word it takes, and return whether it was put.

    With nobody to ask it is enacted at once, and to propose what is already put to the caller is to agree to it. A
    person can have `most` of a kind open; where that is one, the new one replaces the old.
    """
    match = call.match
    by = Person(call.request.user, call.request.name)
    kind = terms.kind
    turn = match.details.turn if this_turn else None
    proposal = Proposal(0, kind, by, what, terms.stored(), list(dict.fromkeys(needs)), turn, private, patient=patient)
    own = [each for each in pending(match) if (each.kind, each.by.user) == (kind, by.user)]
    others = [each for each in pending(match) if most > 1 or each not in own]
    for same in (each for each in pending(match) if (each.kind, each.terms) == (kind, proposal.terms)):
        if answers(match, same, by.user):
            await accept(call, same)
            return False
        if same in own:
            proposal.needs = [need for need in proposal.needs if need not in same.agreed]
            proposal.agreed = same.agreed
            others = [each for each in others if each is not same]
        if _unheard(match, proposal) == _unheard(match, same):
            buttons = buttons_for(match, same, by.user)
            asked = "You have asked already. " if same in own else "That has been asked already. "
            raise Refused("illegal", asked, *describe(match, same), buttons=buttons)
    if not _unheard(match, proposal):
        await _enact(call, proposal, others)
        return False
    if 1 < most <= len(own):
        raise Refused("limit", f"You have {most} of those waiting for an answer. ", Code("refuse"), " withdraws one.")
    # Onlookers share one limit, so that they cannot crowd out the players.
    onlookers = [each for each in others if not match.saved.sides_of(each.by.user)]
    if not match.saved.sides_of(by.user) and len(onlookers) >= MOST_OPEN:
        raise Refused("limit", f"There are {MOST_OPEN} requests waiting for an answer. Try again later.")
    match.details.proposals.open = others
    keep_open(match, proposal)
    put(match, proposal)
    withdraw = Code(f"{_replies(match)[1]} {proposal.number}")
    call.say(f"I have asked {_whom(match, proposal)}. ", withdraw, " withdraws it.")
    return True


def keep_open(match: Match, proposal: Proposal) -> None:
    """Private numbers are even and public ones odd, so that neither series shows a gap for the other."""
    proposals = match.details.proposals
    if not proposal.number:
        audience = proposal.needs[0].side if proposal.private else ""
        proposals.counts[audience] = proposals.counts.get(audience, 0) + 1
        proposal.number = 2 * proposals.counts[audience] - (0 if proposal.private else 1)
    proposals.open.append(proposal)
    match.changed = True


def pending(match: Match) -> list[Proposal]:
    if not match.saved.active:
        return []
    current = (each for each in match.details.proposals.open if each.turn in (None, match.details.turn))
    return [each for each in current if each.granted or _unheard(match, each)]


def visible_to(match: Match, user: User) -> list[Proposal]:
    return [each for each in pending(match) if not each.private or _is_party(match, each, user)]


def answers(match: Match, proposal: Proposal, user: User) -> list[Need]:
    """Return the words still wanted that this user can give."""
    needs = _unheard(match, proposal)
    return [need for need in needs if any(seat.user == user for seat in _speakers(match, proposal, need))]


def describe(match: Match, proposal: Proposal) -> list[Span]:
    state = "It is agreed, and waits for Iran" if proposal.granted else f"It needs {_whom(match, proposal)} to agree"
    return [f"{proposal.by.name} {proposal.what}. {state}."]


def buttons_for(match: Match, proposal: Proposal, user: User) -> list[Button]:
    """Return the user's buttons for it, labelled to be told apart from those of other proposals."""
    choices = _choices(match, proposal)
    if answers(match, proposal, user):
        return [replace(each, label=f"{each.label}: {proposal.by.name[:40]}, {proposal.kind}") for each in choices]
    return [replace(choices[1], label=f"Withdraw: {proposal.kind}")] if _is_party(match, proposal, user) else []


def put(match: Match, proposal: Proposal) -> None:
    """Ask those who can answer it."""
    seats = (seat for need in _unheard(match, proposal) for seat in _speakers(match, proposal, need))
    asked = {seat.user: seat.name for seat in seats}
    agree = Code(f"{_replies(match)[0]} {proposal.number}")
    text = [*describe(match, proposal), " Press a button, or type ", agree, "."]
    buttons = _choices(match, proposal)
    if proposal.private:
        for user in asked:
            match.write_to(user, _heading(match), *text, buttons=buttons)
        return
    mentions: list[Span] = [span for user, name in asked.items() for span in (Mention(user, name, ping=True), " ")]
    match.post(*([*mentions[:-1], ": "] if mentions else []), *text, buttons=buttons)


def named(call: Call, text: str, to_withdraw: bool = False) -> Proposal:
    """Return the proposal that the text names, of those that the caller can answer or withdraw."""
    match, user = call.match, call.request.user
    known = visible_to(match, user)
    theirs = [each for each in known if (_is_party if to_withdraw else answers)(match, each, user)]
    if number := re.fullmatch(r"#?([0-9]{1,9})", text.strip()):
        if found := [each for each in theirs if each.number == int(number[1])]:
            return found[0]
        if other := next((each for each in known if each.number == int(number[1])), None):
            raise Refused("forbidden", "That is not for you to answer. ", *describe(match, other))
        raise Refused("stale", "That has been settled, withdrawn or overtaken, so I did nothing.")
    if not theirs:
        raise Refused("illegal", "Nothing is waiting for your answer.")
    # Without a number, the caller might answer something newer than what they have read.
    if len(theirs) > 1 or text.strip().casefold() not in ("", theirs[0].kind):
        buttons = (button for each in theirs for button in buttons_for(match, each, user))
        raise Refused("ambiguous", *paragraphs(["Which?"], *(describe(match, p) for p in theirs)), buttons=buttons)
    return theirs[0]


async def accept(call: Call, proposal: Proposal) -> None:
    match, name = call.match, call.request.name
    if (needs := await _needs_now(call, proposal)) is None:
        return
    answered = answers(match, proposal, call.request.user)
    agreed = [*proposal.agreed, *answered, *(Need(need.side) for need in answered)]
    rest = [need for need in dict.fromkeys(needs) if need not in agreed]
    if _unheard(match, replace(proposal, needs=rest)):
        proposal.needs = rest
        proposal.agreed = agreed
        match.changed = True
        if not proposal.private:
            match.post(f"{name} agrees. ", *describe(match, proposal), buttons=_choices(match, proposal))
        call.say(f"You have agreed. It still needs {_whom(match, proposal)}.")
        return
    posted = len(match.news)
    written = len(match.mail)
    said = list(call.letters)
    call.say("You have agreed.")
    _report(match, proposal, f" {proposal.what}, and {name} agrees.")
    try:
        await enact(call, proposal)
    except Exception:
        del match.news[posted:], match.mail[written:]
        call.letters = said
        raise


def decline(call: Call, proposal: Proposal) -> None:
    match, request = call.match, call.request
    match.details.proposals.open.remove(proposal)
    match.changed = True
    if proposal.by.user != request.user:
        _report(match, proposal, f" {proposal.what}, but {request.name} has refused.")
        call.say("You have refused.")
        return
    if not proposal.private:
        match.post(f"Withdrawn: {proposal.by.name} {proposal.what}.")
    call.say("You have withdrawn it.")


def lapse(match: Match, proposal: Proposal, *why: Span) -> None:
    """Close it unanswered. Only its proposer is told why, since the reason can be a secret."""
    match.details.proposals.open.remove(proposal)
    match.changed = True
    if not proposal.private:
        match.post(f"Lapsed: {proposal.by.name} {proposal.what}.")
    lapsed = f"Request {proposal.number} has lapsed: {proposal.by.name} {proposal.what}. "
    match.write_to(proposal.by.user, _heading(match), lapsed, *why)


def lapse_unanswerable(match: Match) -> None:
    """Close the proposals that nobody is left to answer, so that none comes back for whoever sits down next."""
    answerable = pending(match)
    for proposal in list(match.details.proposals.open) if match.saved.active else ():
        if proposal not in answerable and proposal.turn in (None, match.details.turn):
            lapse(match, proposal, "Nobody is left to answer it.")


async def enact(call: Call, proposal: Proposal) -> None:
    await _enact(call, proposal, [each for each in pending(call.match) if each is not proposal])


async def _enact(call: Call, proposal: Proposal, others: list[Proposal]) -> None:
    """Only the `others` stay open, unless it is refused."""
    match, proposals = call.match, call.match.details.proposals
    before = proposals.open
    proposals.open = others
    try:
        await call.run(_KINDS[proposal.kind].enact, proposal)
    except Exception:
        proposals.open = before
        raise
    match.changed = True


async def _needs_now(call: Call, proposal: Proposal) -> list[Need] | None:
    """Seats may have changed and secrets been seen since it was put. Return None if it has lapsed for that."""
    if (ask := _KINDS[proposal.kind].needs) is None:
        return proposal.needs
    try:
        needs = await ask(call, proposal)
        asked = {need.side for need in (*proposal.needs, *proposal.agreed)}
        if any(need.side not in asked and _speakers(call.match, proposal, need) for need in needs):
            raise Refused("stale", "It now takes the word of a side that was not asked, so ask again.")
    except Refused as refusal:
        if refusal.kind == "internal":
            raise
        lapse(call.match, proposal, *refusal.text)
        call.say("That is no longer allowed, so it has lapsed.")
        return None
    return needs


def _speakers(match: Match, proposal: Proposal, need: Need) -> list[Seat]:
    return speakers(match.saved, need, proposal.by.user)


def _unheard(match: Match, proposal: Proposal) -> list[Need]:
    """Return the words that are still wanted, of those who can give one. Whoever takes a seat later is asked too."""
    awaited = [need for need in proposal.needs if proposal.patient and not match.saved.seats_of(need.side)]
    heard_from = (need for need in proposal.needs if need in awaited or _speakers(match, proposal, need))
    return [] if proposal.granted else list(heard_from)


def _is_party(match: Match, proposal: Proposal, user: User) -> bool:
    asked = (seat.user for need in proposal.needs for seat in _speakers(match, proposal, need))
    return user in (proposal.by.user, *asked)


def _whom(match: Match, proposal: Proposal) -> str:
    def party(need: Need) -> str:
        names = listed(seat.name for seat in _speakers(match, proposal, need))
        return f"{names} ({side_title(need.side)})" if names else side_title(need.side)

    return listed(dict.fromkeys(map(party, _unheard(match, proposal))), "and")


def _report(match: Match, proposal: Proposal, outcome: str) -> None:
    by = Mention(proposal.by.user, proposal.by.name, ping=True)
    if proposal.private:
        match.write_to(by.user, _heading(match), by, outcome)
    else:
        match.post(by, outcome)


def _heading(match: Match) -> str:
    return f"{'Campaign' if match.is_campaign else 'Game'} {match.code}: "


def _replies(match: Match) -> tuple[Action, Action]:
    return (Action.CAMPAIGN_APPROVE, Action.CAMPAIGN_DECLINE) if match.is_campaign else (Action.AGREE, Action.REFUSE)


def _choices(match: Match, proposal: Proposal) -> list[Button]:
    return [reply.button(reply.split()[-1].title(), proposal.number, game=match.code) for reply in _replies(match)]
