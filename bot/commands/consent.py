"""Anything that takes effect only once others agree: it is proposed, answered with buttons, and then enacted."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from bot.commands.announcing import paragraphs
from bot.commands.call import Call, Command
from bot.commands.match import Match
from bot.commands.refusals import Refused
from bot.commands.seats.rights import speakers
from bot.messages import Button, Code, Mention, Span, User
from bot.storage.arrangements import Need, Person, Proposal
from bot.storage.games import Seat
from bot.text import side_title
from engine.core.errors import listed

__all__ = ["COMMANDS", "buttons_for", "describe", "enacts", "every_side", "pending", "propose", "visible_to"]

# It runs in the call of whoever agreed last. It may refuse, and the proposal then stays open.
Enact = Callable[[Call, Proposal], Awaitable[None] | None]

# It returns whose word the proposal takes as things stand now. If it refuses, the proposal lapses.
Needs = Callable[[Call, Proposal], Awaitable[list[Need]]]

MOST_OPEN = 20

_ENACT: dict[str, Enact] = {}
_NEEDS: dict[str, Needs] = {}


def enacts(kind: str, needs: Needs | None = None) -> Callable[[Enact], Enact]:
    def register(enact: Enact) -> Enact:
        _ENACT[kind] = enact
        if needs:
            _NEEDS[kind] = needs
        return enact

    return register


def every_side(call: Call) -> list[Need]:
    """Those that the caller does not speak for."""
    held = call.match.saved.sides_of(call.request.user)
    return [Need(side) for side in call.match.scenario.sides if side not in held]


def propose(
    call: Call,
    kind: str,
    what: str,
    needs: Iterable[Need],
    terms: Mapping[str, str] | None = None,
    *,
    this_turn: bool = False,
    private: bool = False,
    alongside: bool = False,
) -> Awaitable[None] | None:
    """With nobody to ask it is enacted at once, and to propose what is already put to the caller is to agree to it.

    Unless `alongside`, it replaces the caller's earlier one of that kind. A private one needs one side's players.
    """
    match, by = call.match, Person(call.request.user, call.request.name)
    turn = match.details.turn if this_turn else None
    proposal = Proposal(0, kind, by, what, dict(terms or {}), list(dict.fromkeys(needs)), turn, private)
    others = [each for each in pending(match) if alongside or (each.kind, each.by.user) != (kind, by.user)]
    for same in (each for each in pending(match) if (each.kind, each.terms) == (kind, proposal.terms)):
        if _answers(match, same, by.user):
            return _consider(call, same)
        if same.by.user == by.user:
            proposal.needs = [need for need in proposal.needs if need not in same.agreed]
            proposal.agreed = same.agreed
        if same.by.user == by.user and _unheard(match, proposal) == _unheard(match, same):
            raise Refused("illegal", "You have asked already. ", *describe(match, same), buttons=[_undo(match, same)])
        if same.by.user != by.user and _unheard(match, proposal) == _unheard(match, same):
            raise Refused("illegal", "That has been asked already. ", *describe(match, same))
    if not _unheard(match, proposal):
        return _enact(call, proposal, others)
    # Only onlookers are limited, so that they cannot crowd out the players.
    if not match.saved.sides_of(by.user) and sum(not each.private for each in others) >= MOST_OPEN:
        raise Refused("limit", f"Game {match.code} has {MOST_OPEN} requests waiting for an answer. Try again later.")
    counts, audience = match.details.proposals.counts, proposal.needs[0].side if private else ""
    counts[audience] = counts.get(audience, 0) + 1
    # Private numbers are even and public ones odd, so that neither series shows a gap for the other.
    proposal.number = 2 * counts[audience] - (not private)
    match.details.proposals.open, match.changed = [*others, proposal], True
    _put(match, proposal)
    call.say(f"I have asked {_whom(match, proposal)}. ", Code(f"refuse {proposal.number}"), " withdraws it.")
    return None


def pending(match: Match) -> list[Proposal]:
    if not match.saved.active:
        return []
    current = (each for each in match.details.proposals.open if each.turn in (None, match.details.turn))
    return [each for each in current if _unheard(match, each)]


def visible_to(match: Match, user: User) -> list[Proposal]:
    return [each for each in pending(match) if not each.private or each.by.user == user or _answers(match, each, user)]


def describe(match: Match, proposal: Proposal) -> list[Span]:
    return [f"{proposal.by.name} {proposal.what}. It needs {_whom(match, proposal)} to agree."]


def buttons_for(match: Match, proposal: Proposal, user: User) -> list[Button]:
    """Labelled to be told apart from those of other proposals."""
    if proposal.by.user == user:
        return [replace(_undo(match, proposal), label=f"Withdraw: {proposal.kind}")]
    about = f"{proposal.by.name[:40]}, {proposal.kind}"
    choices = _choices(match, proposal) if _answers(match, proposal, user) else ()
    return [replace(button, label=f"{button.label}: {about}") for button in choices]


def agree(call: Call, text: str) -> Awaitable[None] | None:
    return _consider(call, _named(call, text))


def refuse(call: Call, text: str) -> None:
    match, request = call.match, call.request
    proposal = _named(call, text, own=True)
    match.details.proposals.open.remove(proposal)
    match.changed = True
    if proposal.by.user == request.user:
        if not proposal.private:
            match.post(f"Withdrawn: {proposal.by.name} {proposal.what}.")
        call.say("You have withdrawn it.")
        return
    _report(match, proposal, f" {proposal.what}, but {request.name} has refused.")
    call.say("You have refused.")


def _consider(call: Call, proposal: Proposal) -> Awaitable[None] | None:
    return _accept_if_allowed(call, proposal) if proposal.kind in _NEEDS else _accept(call, proposal, proposal.needs)


async def _accept_if_allowed(call: Call, proposal: Proposal) -> None:
    """Seats may have changed and secrets been seen since it was put, so whose word it takes is asked again."""
    match = call.match
    try:
        needs = await _NEEDS[proposal.kind](call, proposal)
        asked = {need.side for need in (*proposal.needs, *proposal.agreed)}
        if any(need.side not in asked and _speakers(match, proposal, need) for need in needs):
            raise Refused("stale", "It now takes the word of a side that was not asked, so ask again.")
    except Refused as refusal:
        if refusal.kind == "internal":
            raise
        match.details.proposals.open.remove(proposal)
        match.changed = True
        match.post(f"Lapsed, since it is no longer allowed: {proposal.by.name} {proposal.what}.")
        match.write_to(proposal.by.user, f"Your request in game {match.code} has lapsed. ", *refusal.text)
        call.say("That is no longer allowed, so it has lapsed.")
        return
    if enacting := _accept(call, proposal, needs):
        await enacting


def _accept(call: Call, proposal: Proposal, needs: list[Need]) -> Awaitable[None] | None:
    match, name = call.match, call.request.name
    answered = _answers(match, proposal, call.request.user)
    agreed = [*proposal.agreed, *answered, *(Need(need.side) for need in answered)]
    after = replace(proposal, needs=[need for need in dict.fromkeys(needs) if need not in agreed], agreed=agreed)
    if _unheard(match, after):
        proposal.needs, proposal.agreed = after.needs, agreed
        match.changed = True
        if not proposal.private:
            match.post(f"{name} agrees. ", *describe(match, proposal), buttons=_choices(match, proposal))
        call.say(f"You have agreed. It still needs {_whom(match, proposal)}.")
        return None
    posted, written, said = len(match.news), len(match.mail), list(call.letters)
    call.say("You have agreed.")
    _report(match, proposal, f" {proposal.what}, and {name} agrees.")
    try:
        return _enact(call, proposal, [each for each in pending(match) if each is not proposal])
    except Exception:
        del match.news[posted:], match.mail[written:]
        call.letters = said
        raise


def _enact(call: Call, proposal: Proposal, others: list[Proposal]) -> Awaitable[None] | None:
    """Only the `others` stay open, unless it is refused."""
    match, proposals = call.match, call.match.details.proposals
    before, proposals.open = proposals.open, others
    try:
        done = _ENACT[proposal.kind](call, proposal)
    except Exception:
        proposals.open = before
        raise
    match.changed = True
    return done


def _named(call: Call, text: str, own: bool = False) -> Proposal:
    """One that the caller can answer or, with `own`, withdraw."""
    match, user = call.match, call.request.user
    known = visible_to(match, user)
    theirs = [each for each in known if _answers(match, each, user) or (own and each.by.user == user)]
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


def _speakers(match: Match, proposal: Proposal, need: Need) -> list[Seat]:
    return speakers(match.saved, need, proposal.by.user)


def _unheard(match: Match, proposal: Proposal) -> list[Need]:
    """Return the words that are still wanted, of those who can give one. Whoever takes a seat later is asked too."""
    return [need for need in proposal.needs if _speakers(match, proposal, need)]


def _answers(match: Match, proposal: Proposal, user: User) -> list[Need]:
    needs = _unheard(match, proposal)
    return [need for need in needs if any(seat.user == user for seat in _speakers(match, proposal, need))]


def _whom(match: Match, proposal: Proposal) -> str:
    needs = _unheard(match, proposal)
    names = (listed(seat.name for seat in _speakers(match, proposal, need)) for need in needs)
    parties = (f"{name} ({side_title(need.side)})" for name, need in zip(names, needs, strict=True))
    return listed(dict.fromkeys(parties), "and")


def _put(match: Match, proposal: Proposal) -> None:
    asked = {seat.user: seat.name for need in _unheard(match, proposal) for seat in _speakers(match, proposal, need)}
    text = [*describe(match, proposal), " Press a button, or type ", Code(f"agree {proposal.number}"), "."]
    if proposal.private:
        for user in asked:
            match.write_to(user, f"Game {match.code}: ", *text, buttons=_choices(match, proposal))
        return
    mentions: list[Span] = [span for user, name in asked.items() for span in (Mention(user, name, ping=True), " ")]
    match.post(*mentions[:-1], ": ", *text, buttons=_choices(match, proposal))


def _report(match: Match, proposal: Proposal, outcome: str) -> None:
    by = Mention(proposal.by.user, proposal.by.name, ping=True)
    if proposal.private:
        match.write_to(by.user, f"Game {match.code}: ", by, outcome)
    else:
        match.post(by, outcome)


def _choices(match: Match, proposal: Proposal) -> list[Button]:
    return [Button(word.title(), f"game {match.code} {word} {proposal.number}") for word in ("agree", "refuse")]


def _undo(match: Match, proposal: Proposal) -> Button:
    return Button("Withdraw", f"game {match.code} refuse {proposal.number}")


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    known = () if words else visible_to(call.match, call.request.user)
    return ((f"{each.by.name} {each.what}", str(each.number)) for each in known)


COMMANDS = (
    Command(
        "agree",
        "agree [N]",
        "Agree to what another player has asked",
        agree,
        details="'seat' lists what is waiting for an answer. Any one player speaks for a side.",
        synonyms=("accept", "approve"),
        suggest=_suggest,
    ),
    Command(
        "refuse",
        "refuse [N]",
        "Refuse what another player has asked, or withdraw your own request",
        refuse,
        synonyms=("reject", "disagree"),
        suggest=_suggest,
    ),
)
