"""Doctrine in the Advanced Game's air war: commitment, pairings, interception and losses."""

from engine.advanced.air.advice import hunters
from engine.advanced.air.forces import Plane, planes
from engine.advanced.air.missions import airborne
from engine.advanced.air.orders import Commit, Commitment, Intercept, Pair, Pairing, Pick, Picking, Scramble
from engine.advanced.air.picking import natural_picks
from engine.advanced.air.superiority import fighters, natural_commitment, natural_pair, opponents, unpaired
from engine.core.orders import Done
from engine.core.view import View
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine

_ABLE = {"all": "you said to commit all", "best": "the best, as many as you said", "none": "you said to commit none"}


@answers(Commitment, "fighters")
def commit(view: View, decision: Commitment, doctrine: Doctrine) -> Reply:
    told = doctrine.first("commit")
    able = tuple(plane.id for plane in fighters(view, decision.side))
    if told and told.word in _ABLE:
        chosen, why = able if told.word == "all" else able[: told.number], _ABLE[told.word]
    else:
        chosen, why = natural_commitment(view, decision.side), "those that fight better than they strike"
    return Commit(chosen) if chosen else Done(), why


@answers(Pairing, "pairings")
def pair(view: View, decision: Pairing, doctrine: Doctrine) -> Reply:
    told = doctrine.first("pair")
    if told and told.word != "auto":
        own, theirs = unpaired(view, decision.side), opponents(view, decision.side)
        return Pair(own[0].id, theirs[0 if told.word == "best" else -1].id), f"you said to take on their {told.word}"
    return natural_pair(view, decision.side), "your best meets their best if it is a match, or else their weakest"


@answers(Scramble, "interception")
def scramble(view: View, decision: Scramble, doctrine: Doctrine) -> Reply:
    wishes = doctrine.said("intercept", place=airborne(view).place)
    when = next((told.word for told in wishes if told.word), doctrine.habits.intercepts)
    if when == "never":
        return Done(), "you said never to intercept"
    chosen = hunters(view, even=when == "even")[: next((t.number for t in wishes if t.number), None)]
    if not chosen:
        return Done(), "your fighters are outrated"
    return Intercept(chosen), "the fight is even or better" if when == "even" else "it always intercepts"


@answers(Picking, "air-losses")
def pick(view: View, decision: Picking, doctrine: Doctrine) -> Reply:
    wishes = doctrine.said("protect", "sacrifice")

    def rank(plane: Plane) -> int:
        """What was said of one air unit comes before what was said of its type."""
        named = (told for name in (plane.id, plane.counter.type) for told in wishes if told.unit == name)
        return next((1 if told.verb == "protect" else -1 for told in named), 0)

    flight = [planes(view)[id] for id in decision.aircraft]
    if flight[0].side != decision.side:
        return Pick(natural_picks(view, decision)), "those are the enemy's most useful"
    if not any(map(rank, flight)):
        return Pick(natural_picks(view, decision)), "those are the least useful"
    usual = natural_picks(view, Picking(decision.side, decision.aircraft, len(flight), decision.fate, "", ""))
    return Pick(tuple(sorted(usual, key=lambda id: rank(planes(view)[id])))[: decision.count]), "as you ranked them"
