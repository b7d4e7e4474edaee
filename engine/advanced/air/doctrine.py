"""Doctrine in the Advanced Game's air war: bases, commitment, air combat, interception and losses."""

import re
from random import Random

from engine.advanced.air.advice import HOPELESS, better_source, breaking_off, by_threat, hunters, intercept_order
from engine.advanced.air.fights.engaging import natural_engagement, openings, order_to_engage
from engine.advanced.air.fights.state import intercepted
from engine.advanced.air.forces import Plane, planes
from engine.advanced.air.mission_events import Batteries, Press, Pressing, TrackFrom
from engine.advanced.air.orders import (
    Aiming,
    BreakingOff,
    Commit,
    Commitment,
    Disengage,
    Evasion,
    Pairing,
    Pick,
    Picking,
    Receiving,
    Relocating,
    Scramble,
)
from engine.advanced.air.picking import natural_picks
from engine.advanced.air.superiority import fighters, natural_commitment
from engine.core.orders import Done
from engine.core.state import Decision
from engine.core.view import View
from engine.players.advice import computer_order
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import VOCABULARIES, Doctrine, Instruction, Vocabulary
from engine.series.orders import Auto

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
    if decision.optional:
        return Auto(), "a free fighter joins in unless it is well outrated"
    if intercepted(view):
        return natural_engagement(view, decision), "your best meets their best escort, or else their heaviest"
    if told and told.word != "auto":
        own, theirs = next(iter(openings(view, decision.side).items()))
        enemy = theirs[0 if told.word == "best" else -1]
        return order_to_engage(view, own, enemy), f"you said to take on their {told.word}"
    return natural_engagement(view, decision), "your best meets their best if it is a match, or else their weakest"


@answers(Aiming, "pairings")
def aim(view: View, decision: Aiming, doctrine: Doctrine) -> Reply:
    return Auto(), "each fires at the one that it has the advantage over, or else the weaker"


@answers(BreakingOff, "breaking-off")
def break_off(view: View, decision: BreakingOff, doctrine: Doctrine) -> Reply:
    told = doctrine.first("disengage")
    if told and not told.number:
        return Done(), "you said never to break off"
    margin = told.number if told else HOPELESS
    order = breaking_off(view, decision.side, margin)
    return order, f"{'none is' if order == Done() else 'they are'} outrated by {margin} or more"


@answers(Evasion, "breaking-off")
def evade(view: View, decision: Evasion, doctrine: Doctrine) -> Reply:
    if (told := doctrine.first("disengage")) and not told.number:
        return Done(), "you said never to break off"
    return Disengage(mission=True), "flying on would cost a step"


@answers(Scramble, "interception")
def scramble(view: View, decision: Scramble, doctrine: Doctrine) -> Reply:
    why = "your fighters are outrated"
    for package in by_threat(view, decision):
        wishes = doctrine.said("intercept", place=package.place)
        when = next((told.word for told in wishes if told.word), doctrine.habits.intercepts)
        most = next((told.number for told in wishes if told.number), None)
        if when == "never":
            why = "you said never to intercept"
        elif chosen := hunters(view, package, even=when == "even")[:most]:
            order = intercept_order(view, decision, package, chosen)
            return order, "the fight is even or better" if when == "even" else "it always intercepts"
    return Done(), why


def station(view: View, decision: Decision, doctrine: Doctrine) -> Reply:
    order = computer_order(view, Random(0))
    return order, "all can fly from where they are" if order == Done() else "it can't fly from where it is"


answers(Receiving, "air-bases")(station)
answers(Relocating, "air-bases")(station)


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


@answers(Pressing, "pressing")
def press(view: View, decision: Pressing, doctrine: Doctrine) -> Reply:
    if told := doctrine.first("press"):
        return (Press(), "you said to press on") if told.word == "always" else (Done(), "you said never to press on")
    if decision.hit:
        return Press(), "what has lost a step goes on"
    return Done(), "an attack is not worth an even chance of losing a step"


@answers(Batteries, "batteries")
def track(view: View, decision: Batteries, doctrine: Doctrine) -> Reply:
    return TrackFrom(better_source(view, decision)), "it gives the stronger defense"


def _press(found: re.Match[str], _: object) -> Instruction:
    return Instruction("press", word="never" if found["never"] else "always")


def _words(told: Instruction, at: str) -> str | None:
    return f"{told.word} press on" if told.verb == "press" else None


VOCABULARIES.append(
    Vocabulary(
        "the Advanced Game",
        lambda scenario: scenario.advanced,
        [(r"(?:always |(?P<never>never |don't ))?press(?: on)?", _press)],
        {"always press on": "through SAMs and AAA (or 'never press on'); otherwise only what is hit goes on"},
        _words,
    )
)
