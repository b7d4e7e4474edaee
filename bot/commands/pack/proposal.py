"""Changing the data of a game that is open. It takes every side that has a player."""

import asyncio
from dataclasses import dataclass

import scenarios
from bot.games.match import Match
from bot.messages import Bold, Code, Span, paragraphs
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.consent import Terms
from bot.refusals import Refused
from bot.storage.arrangements import LOBBY_PROPOSALS, Proposal
from bot.text.packs import abridged, compared, counted, listing
from engine.core.state import State
from scenarios import Bundle, checks

_MOST_MISFITS = 8


@dataclass(frozen=True)
class _Pack(Terms):
    kind = "pack"
    # The digest of the data, and the sides that had a player when it was proposed.
    data: str
    seated: tuple[str, ...]


def proposed(match: Match) -> list[str]:
    """The digests of the data that awaits agreement, the oldest first."""
    return [_Pack.of(proposal).data for proposal in consent.pending(match) if proposal.kind == _Pack.kind]


async def misfits(match: Match, bundle: Bundle) -> list[str]:
    def judge() -> list[str]:
        state = match.game.state if match.saved.state else State(match.scenario.id, match.details.options)
        return checks.misfits(match.components, scenarios.load(bundle), state)[:_MOST_MISFITS]

    return await asyncio.to_thread(judge)


async def propose(call: Call, match: Match, bundle: Bundle) -> None:
    request = call.request
    if not (match.saved.stage == "lobby" and (request.manager or request.user == match.details.creator)):
        call.player_sides()
    if scenarios.digest(bundle) == match.saved.bundle:
        raise Refused("illegal", f"Game {match.code} has that data already.")
    if reasons := await misfits(match, bundle):
        raise Refused("illegal", "\n".join((f"Game {match.code} can't take this pack as it stands:", *reasons)))
    changes = await _changes(call, bundle)
    digest = await call.services.editions.store(bundle)
    what, terms = f"proposes a pack with {counted(changes)} to the data", _Pack(digest, _seated(match))
    if await consent.propose(call, terms, what, consent.every_side(call)):
        match.post(*_listed(["The pack would change:"], changes))


@consent.enacts(_Pack)
async def _adopt(call: Call, proposal: Proposal) -> None:
    match, editions = call.match, call.services.editions
    terms = _Pack.of(proposal)
    bundle = await editions.bundle(terms.data)
    # Play and seating went on while the others thought it over.
    newcomers = set(_seated(match)) - set(terms.seated)
    if reasons := ["Someone has joined who was not asked."] if newcomers else await misfits(match, bundle):
        again: list[Span] = [Code("pack apply"), " proposes it again."]
        match.post(*paragraphs([f"Game {match.code} can't take the pack now."], ["\n".join(reasons)], again))
        return
    after = ["Earlier buttons no longer work, and earlier orders can't be undone."] if match.saved.state else []
    match.post(*paragraphs(_listed([Bold(f"Game {match.code} has new data:")], await _changes(call, bundle)), after))
    # Whatever was agreed to start the game, and any other pack, was for the old data.
    match.withdraw_proposals(_Pack.kind, *LOBBY_PROPOSALS)
    await asyncio.to_thread(match.adopt, await editions.pinned(terms.data))
    call.say(f"The pack is now in force in game {match.code}.")
    call.prompt_due = bool(match.saved.state)


def _seated(match: Match) -> tuple[str, ...]:
    return tuple(side for side in match.scenario.sides if match.saved.seats_of(side))


async def _changes(call: Call, bundle: Bundle) -> list[str]:
    return await asyncio.to_thread(compared, await call.services.editions.bundle(call.match.saved.bundle), bundle)


def _listed(heading: list[Span], changes: list[str]) -> tuple[Span, ...]:
    rest: list[Span] = [Code("pack changes"), " has the whole list."] if abridged(changes) else []
    return paragraphs(heading, listing(changes), rest)
