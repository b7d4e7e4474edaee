"""A correction, from its words to its effect."""

import re
from dataclasses import dataclass

from bot.commands.umpire.neutral import must_agree, presiding
from bot.games.delegation import delegate
from bot.messages import Code
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.consent import Terms
from bot.refusals import Refused
from bot.storage.arrangements import Need, Proposal
from engine.core.errors import Refusal
from engine.games import ruleset
from engine.notation import clean
from engine.umpire import correct, read_correction, read_step

MOST_OPEN = 10


_OWN_DRAW = re.compile(r"(?:secret(?:ly)? (?:roll|draw)|draw|roll(?=.* secret))( d?[0-9]+)?(?: secretly| in secret)?")


@dataclass(frozen=True)
class _Correction(Terms):
    kind = "correction"
    text: str
    what: str
    basis: str = ""


async def request(call: Call, typed: str) -> None:
    match = call.match
    needs = must_agree(call)
    text = clean(typed)
    if not match.saved.state and text.startswith("skip "):
        await _request_in_lobby(call, needs, text.removeprefix("skip "))
        return
    if own := _OWN_DRAW.fullmatch(text):
        text = f"draw{own[1] or ''} for {_drawing_side(call)}"
    correction = read_correction(call.started.game.view(), text)
    await _put(call, needs, _Correction(text, correction.what, correction.basis))


def signed(call: Call) -> None:
    """Post who is making the correction, where no agreement has been posted."""
    call.match.post(f"{call.request.name}{', the neutral umpire,' if presiding(call) else ''} makes a correction.")


def made(call: Call, what: str, moved_on: bool) -> None:
    match = call.match
    held = match.saved.sides_of(call.request.user)
    if moved_on:
        delegate(match, present=held)
    call.say(f"Done: {what}.")
    call.prompt_due = call.prompt_due or (moved_on and bool(held))
    call.ended_unasked = None


def lapse(call: Call, proposal: Proposal, why: str) -> None:
    """Drop a correction that would no longer do what was agreed to."""
    told = f"Nothing was done, because the game has moved on since {proposal.by.name} asked. {why} Ask again with "
    call.match.post(told, Code("umpire"), " if it is still needed.")
    call.say("The game has moved on since that was asked, so it has lapsed.")


async def _request_in_lobby(call: Call, needs: list[Need], words: str) -> None:
    """A step of the set-up can fail before there is a position to correct."""
    step = read_step(
        ruleset(call.match.details.options, call.match.scenario.advanced, call.match.scenario.variant), words
    )
    if step in call.match.details.umpiring.excused:
        raise Refused("illegal", f"The step '{step}' is passed over already.")
    await _put(call, needs, _Correction(f"skip {step}", f"Pass over the step '{step}' whenever it fails"))


def _drawing_side(call: Call) -> str:
    if len(sides := call.sides()) != 1:
        example = Code(f"umpire draw for {call.match.scenario.sides[0]}")
        raise Refused("ambiguous", "Which side is to see it? Write it like ", example, ".")
    return sides[0]


async def _put(call: Call, needs: list[Need], terms: _Correction) -> None:
    match = call.match
    if not needs:
        signed(call)
        try:
            await call.run(_make, terms)
        except Refusal:
            match.news.pop()
            raise
        return
    await consent.propose(call, terms, f"asks for a correction: {terms.what}", needs, most=MOST_OPEN)


@consent.enacts(_Correction)
def _agreed(call: Call, proposal: Proposal) -> None:
    terms = _Correction.of(proposal)
    if call.match.saved.state:
        try:
            now = read_correction(call.match.game.view(), terms.text)
        except Refusal as refusal:
            lapse(call, proposal, refusal.cause)
            return
        if (now.what, now.basis) != (terms.what, terms.basis):
            lapse(call, proposal, "It would no longer do what it did then.")
            return
    _make(call, terms)


def _make(call: Call, terms: _Correction) -> None:
    match, text = call.match, terms.text
    if match.saved.state:
        made(call, terms.what, moved_on=match.overrule(lambda game: correct(game, text)))
        return
    match.details.umpiring.excused = (*match.details.umpiring.excused, text.removeprefix("skip "))
    match.changed = True
    match.post(f"Umpire's ruling: {terms.what}.")
    call.say(f"Done: {terms.what}.")
