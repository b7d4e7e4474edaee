"""Hints and doctrine for pressing on under fire, and for choosing between ships' values and the tracks."""

import re
from collections.abc import Iterator
from random import Random

from engine.advanced.air.defenses import land_and_naval_values
from engine.advanced.air.forces import in_box
from engine.advanced.air.mission_events import Batteries, Press, Pressing, TrackFrom
from engine.advanced.air.missions import mission
from engine.core.orders import Done, Order
from engine.core.view import View
from engine.players.advice import advises
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import VOCABULARIES, Doctrine, Instruction, Vocabulary


@advises(Pressing)
def pressing(view: View, decision: Pressing, rng: Random) -> Iterator[Order]:
    """An even chance of losing a step is too much to pay for one attack, but a step that is lost is paid already."""
    yield from (Press(), Done()) if decision.hit else (Done(), Press())


@answers(Pressing, "pressing")
def press(view: View, decision: Pressing, doctrine: Doctrine) -> Reply:
    if told := doctrine.first("press"):
        return (Press(), "you said to press on") if told.word == "always" else (Done(), "you said never to press on")
    if decision.hit:
        return Press(), "what has lost a step goes on"
    return Done(), "an attack is not worth an even chance of losing a step"


def better_source(view: View, decision: Batteries) -> str:
    """Ships' radars are worth a point or two less if there are fighters to send. Their SAMs harm no air unit."""
    land, naval = land_and_naval_values(view, mission(view, decision.mission), decision.roll)
    if decision.roll == "detection":
        return "ships" if in_box(view, decision.side, "superiority") else "land"
    return "land" if land >= naval - 2 else "ships"


@advises(Batteries)
def batteries(view: View, decision: Batteries, rng: Random) -> Iterator[Order]:
    yield TrackFrom(better_source(view, decision))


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
