"""The simple facts that a line of a plan can depend on."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from engine.advanced.detection import detected
from engine.advanced.targets import TRACKS, known, level, stands
from engine.core.errors import Malformed, Refusal, listed
from engine.core.state import ELIMINATED
from engine.core.view import View
from engine.iran.patrol_boats import boxes_up
from engine.iran.state import Missiles
from engine.notation import find_place, find_target, find_unit, quoted
from engine.series.naval.control import sea_control
from engine.series.territory import controller, enemies_at
from engine.series.weather import weather

WEATHER, AT_MOST = "weather", "at most"


@dataclass(frozen=True, slots=True)
class Condition:
    """`state` is a word of PLACE_STATES or UNIT_STATES, a kind of weather, or `at` with a `place`.

    For a target of the Advanced Game it is a word of TARGET_STATES, or for a track AT_MOST with a number in `place`.
    """

    subject: str
    state: str
    negated: bool = False
    place: str = ""

    def __str__(self) -> str:
        if self.state == AT_MOST:
            return f"{self.subject} {'>' if self.negated else '<='} {self.place}"
        return f"{self.subject} is {'not ' if self.negated else ''}{self.state} {self.place}".strip()

    def holds(self, view: View) -> bool:
        if self.subject == WEATHER:
            return (weather(view) == self.state) != self.negated
        if self.state == "at":
            unit = view.units.get(self.subject)
            return bool(unit and self.place in (unit.at, view.place_of(unit))) != self.negated
        if self.state == AT_MOST:
            track = known(view, self.subject)
            return (view.track(TRACKS[track.kind][0], track.side) <= int(self.place)) != self.negated
        if self.state in TARGET_STATES and view.scenario.advanced:
            return TARGET_STATES[self.state](view, self.subject) != self.negated
        states = UNIT_STATES if self.subject in view.components.counters else PLACE_STATES
        return states[self.state](view, self.subject) != self.negated


def _holder(view: View, place: str) -> str:
    if view.board.kind(place) in ("at-sea", "inshore"):
        return sea_control(view, place)
    enemies = enemies_at(view, place, view.side or "")
    return enemies[0].side if enemies else controller(view, place)


def _occupied(view: View, place: str) -> bool:
    if view.board.kind(place) == "boats":
        return boxes_up(view, view.board.zone(place)) > 0
    enemy_site = place in view.get(Missiles).sites and controller(view, place) != view.side
    return enemy_site or any(view.hostile(view.side or "", unit.side) for unit in view.at(place))


PLACE_STATES: dict[str, Callable[[View, str], bool]] = {
    "held": lambda view, place: _holder(view, place) == view.side,
    "lost": lambda view, place: view.hostile(view.side or "", _holder(view, place)),
    "occupied": _occupied,
    "empty": lambda view, place: not _occupied(view, place),
    "detected": lambda view, place: place in view.get(Missiles).sites and view.get(Missiles).sites[place].detected,
}
UNIT_STATES: dict[str, Callable[[View, str], bool]] = {
    "eliminated": lambda view, id: id in view.units and view.units[id].at == ELIMINATED,
    "reduced": lambda view, id: id in view.units and view.units[id].in_play and view.units[id].reduced,
    "hurt": lambda view, id: id in view.units and (view.units[id].reduced or view.units[id].at == ELIMINATED),
    "alive": lambda view, id: id in view.units and view.units[id].in_play,
}


def destroyed(view: View, id: str) -> bool:
    return UNIT_STATES["eliminated"](view, id) if id in view.components.counters else not stands(view, known(view, id))


def _damaged(view: View, id: str) -> bool:
    return bool(level(view, id)) or destroyed(view, id) or UNIT_STATES["reduced"](view, id)


def _detected(view: View, id: str) -> bool:
    target = known(view, id)
    return stands(view, target) and detected(view, view.enemy(target.side or view.side or ""), target)


TARGET_STATES: dict[str, Callable[[View, str], bool]] = {
    "destroyed": destroyed,
    "damaged": _damaged,
    "intact": lambda view, id: not _damaged(view, id),
    "detected": _detected,
}
WEATHERS = ("clear", "overcast", "storm")
_SYNONYMS = {
    "ours": "held", "mine": "held", "taken": "held", "friendly": "held", "theirs": "lost", "enemy": "lost",
    "defended": "occupied", "vacant": "empty", "gone": "empty", "0": "empty", "dead": "eliminated",
    "struck": "damaged", "hit": "damaged", "undamaged": "intact", "sunk": "destroyed",
}  # fmt: skip

# The subject is matched lazily, so that an order can follow the condition with nothing between them.
PATTERN = (
    r"(?P<subject>.+?)(?: ?(?P<sign>[<>]=?) ?(?P<number>[0-9]{1,3})"
    r"| (?:is|are) (?:still )?(?P<not>not )?(?:(?:at|in) (?P<place>\S+?)|(?P<state>[a-z0-9]+)))"
)
_PLAINER = {
    r"\b(?:falls|has fallen)\b": "is lost",
    r"\b(is|are)n'?t\b": r"\1 not",
    r"\b(if|unless|until) (?:it'?s )?((?:not )?(?:destroyed|damaged|struck|intact|sunk|detected))\b": r"\1 it is \2",
    r"\b(?:(?:is|are) )?(?:at )?([0-9]+) or (?:less|lower|fewer)\b": r"<= \1",
    r"\b(?:(?:is|are) )?(?:at )?([0-9]+) or (?:more|higher)\b": r">= \1",
    r"(?:\b(?:is|are) )?(?:≤|=<|\bat most\b)": "<=",
    r"(?:\b(?:is|are) )?(?:≥|\bat least\b)": ">=",
    r"(?:\b(?:is|are) )?\b(?:below|under|less than)(?= [0-9])": "<",
    r"(?:\b(?:is|are) )?\b(?:above|over|more than)(?= [0-9])": ">",
}


def standard_wording(clause: str) -> str:
    """Rewrite the other ways to word a condition as PATTERN has them."""
    for wording, plain in _PLAINER.items() if re.search(r"\b(if|unless|until)\b", clause) else ():
        clause = re.sub(wording, plain, clause)
    return clause


def _comparison(view: View, found: re.Match[str], unless: bool, target: str) -> Condition:
    id = _target(view, found["subject"], target) if view.scenario.advanced else ""
    if not id or known(view, id).kind not in TRACKS:
        advice = "That is for the Advanced Game's tracks, as in 'if sams <= 5'."
        raise Malformed(f"I can't compare {quoted(found['subject'])} with a number", advice=advice)
    most = int(found["number"]) - (found["sign"] in ("<", ">="))
    return Condition(id, AT_MOST, found["sign"].startswith(">") != unless, str(most))


def _target(view: View, words: str, target: str) -> str:
    if words == "it" and not target:
        raise Malformed("Say what the condition is about", advice="For example: if 2706 airbase is destroyed.")
    return target if words == "it" else find_target(view, words, target)


def read_condition(view: View, found: re.Match[str], unless: bool, target: str = "") -> Condition:
    """`target` is that of the order, which is what `it` means."""
    if found["sign"]:
        return _comparison(view, found, unless, target)
    negated = bool(found["not"]) != unless
    words = found["subject"]
    if found["place"]:
        return Condition(find_unit(view, words), "at", negated, find_place(view, found["place"]))
    state = _SYNONYMS.get(found["state"], found["state"])
    if state in WEATHERS and words in (WEATHER, "the weather", "it"):
        return Condition(WEATHER, state, negated)
    if view.scenario.advanced and state in TARGET_STATES:
        return Condition(_target(view, words, target), state, negated)
    state = "eliminated" if state == "destroyed" else state
    if state in UNIT_STATES:
        return Condition(find_unit(view, words), state, negated)
    if state not in PLACE_STATES:
        advice = f"A place can be {listed(PLACE_STATES)}; a unit {listed((*UNIT_STATES, 'at a place'))}."
        if view.scenario.advanced:
            advice += f" A target can be {listed(TARGET_STATES)}."
        raise Malformed(f"I can't test whether something is {quoted(found['state'])}", advice=advice)
    try:
        place = find_place(view, words)
    except Refusal:
        if state not in ("lost", "empty"):
            raise
        return Condition(find_unit(view, words), "eliminated", negated)
    if place in view.components.counters:
        raise Malformed(f"{view.name(place)} is a ship", advice=f"Say where it is, as in '{place} is at gulf-sea'.")
    return Condition(place, state, negated)
