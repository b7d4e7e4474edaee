"""Which decisions doctrine answers and under what name, and putting a decision to a side's doctrine."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from engine.advanced.air.fights.state import Fight
from engine.advanced.air.mission_events import Batteries, Pressing
from engine.advanced.air.orders import Scramble
from engine.advanced.air.package import InFlight, Package
from engine.core.choices import check, completion, owed
from engine.core.errors import Refusal
from engine.core.game import ASKED_ANYWAY
from engine.core.orders import Done, Draft, Order
from engine.core.ruleset import allowed
from engine.core.state import Decision
from engine.core.view import View
from engine.players.advice import hints
from engine.players.doctrine.description import words_for
from engine.players.doctrine.instructions import Doctrine, Instruction, Misfit, Verb
from engine.players.simple import passive_order
from engine.series.air.lost_bases import Rebasing
from engine.series.decisions import Defense, Foothold
from engine.series.ground.column import work_out
from engine.series.naval.mines import SWEEPS, MineClearance
from engine.series.naval.retreat import NavalRetreat
from engine.series.state import Fighting

D = TypeVar("D", bound=Decision)

# An answer, and a clause that says why.
Reply = tuple[Order, str]


@dataclass(frozen=True, slots=True)
class Topic:
    """A topic that is `only_if` a verb is a side's own phase, which is the player's until such an instruction.

    A decision that is `weighty` would destroy or risk something of the player's, so a preset waits for the player.
    """

    name: str
    reply: Callable[[View, Any, Doctrine], Reply]
    only_if: Verb | None = None
    weighty: Callable[[View, Any], bool] | None = None


# The decisions that interrupt the other side's turn. Any other is answered only if the player says so, or is away.
TOPICS: dict[type[Decision], Topic] = {}
# The orders that are not by themselves worth a wait in elite reaction, each with the topic to be asked about, if any.
MINOR_REACTIONS: dict[type[Order], str] = {}

SEGMENTS = ("movement", "elite", "exploitation", "combat")
# The Advanced Game's other chances to attack, which can be passed like segments.
PHASES = (
    "special-forces",
    "surface-action",
    "missile-strikes",
    "air-strikes",
    "naval-bombardment",
    "hq-strikes",
    "artillery-strikes",
    "aerial-mining",
    "nuclear-strikes",
    "demolition",
)


def answers(
    decision: type[D], name: str, only_if: Verb | None = None, weighty: Callable[[View, D], bool] | None = None
) -> Callable[[Callable[[View, D, Doctrine], Reply]], Callable[[View, D, Doctrine], Reply]]:
    def register(reply: Callable[[View, D, Doctrine], Reply]) -> Callable[[View, D, Doctrine], Reply]:
        TOPICS[decision] = Topic(name, reply, only_if, weighty)
        return reply

    return register


def topic_of(decision: Decision) -> str:
    return TOPICS[type(decision)].name if type(decision) in TOPICS else decision.stage


def routine(decision: Decision, doctrine: Doctrine) -> bool:
    """Return whether doctrine answers a decision without an `answer` instruction."""
    topic = TOPICS.get(type(decision))
    return bool(topic and (topic.only_if is None or doctrine.said(topic.only_if)))


def _weighty(view: View, decision: Decision) -> bool:
    topic = TOPICS.get(type(decision))
    return bool(topic and topic.weighty and topic.weighty(view, decision))


def _instructed(decision: Decision, doctrine: Doctrine) -> bool:
    topic = TOPICS.get(type(decision))
    return bool(topic and topic.only_if and doctrine.said(topic.only_if))


def topic_names(view: View) -> list[str]:
    """Return every topic that a player can have asked or answered, segments apart."""
    names = (TOPICS[kind].name if kind in TOPICS else kind.tag for kind in view.rules.answers)
    return [name for name in dict.fromkeys(names) if name not in SEGMENTS]


def follow(view: View, instruction: Instruction, order: Order) -> None:
    """Raise a misfit unless the order that an instruction calls for is legal."""
    try:
        check(view, order)
    except Refusal as refusal:
        raise Misfit(instruction, refusal.reason) from None


def first_legal(view: View, orders: Iterable[Order]) -> Order | None:
    return next((order for order in orders if allowed(check, view, order)), None)


@dataclass(frozen=True, slots=True)
class Ruling:
    """A ruling is a legal order, and a clause that tells its owner why."""

    order: Order
    why: str


@dataclass(frozen=True, slots=True)
class Referral:
    """The player is asked after all. `why` is a sentence that gives the reason."""

    why: str


def consult(
    view: View, doctrine: Doctrine, rng: Random, *, present: bool = False, absent: bool = False
) -> Ruling | Referral | None:
    """Return what doctrine makes of the decision, or None if the decision is simply the player's.

    A player who is `present` has just given an order, so asking keeps nobody waiting. For one who is `absent`, past a
    deadline, there is always a ruling. `rng` draws lots where the player has said so or is absent. It makes secret
    choices, so the other side must be unable to foresee it.
    """
    decision = owed(view)
    topic, told = topic_of(decision), _standing(view, decision, doctrine)
    passes = next((each for each in doctrine.said("pass") if each.word in (topic, "all")), None)
    # What is said of that phase by name comes before 'pass all'.
    named = passes and passes.word == "all" and ((told and told.word) or _instructed(decision, doctrine))
    passing = topic in SEGMENTS or (topic in PHASES and passes and not named)
    if passing:
        told = passes
    if not absent:
        if not (told or present) and doctrine.habits.answers and _idle_reaction(view, decision, doctrine):
            return Ruling(Done(), "no unit can react")
        if told and told.verb == "ask":
            if present or not routine(decision, doctrine):
                return None
            return Referral(f"Your doctrine says: {words_for(told)}.")
        if not told and (present or not doctrine.habits.answers or not routine(decision, doctrine)):
            return None
        if not told and _weighty(view, decision):
            return None
    try:
        if passing:
            return _passed(view, told)
        if type(decision) in TOPICS:
            return _by_topic(view, decision, doctrine)
        return _by_hint(view, topic, None if absent else told, rng)
    except Misfit as misfit:
        why = f"'{words_for(misfit.instruction)}' does not fit: {misfit.why}"
        if not absent:
            return Referral(f"Your doctrine stopped, because {why}.")
        rest = tuple(other for other in doctrine.instructions if other != misfit.instruction)
        ruling = consult(view, replace(doctrine, instructions=rest), rng, absent=True)
        assert isinstance(ruling, Ruling)
        return Ruling(ruling.order, f"the deadline passed, and {why}")


def _missions_at_issue(view: View, decision: Decision) -> list[Package]:
    """Return the missions in the air that a decision is about."""
    numbers: tuple[int, ...] = (view.get(Fight).mission,)
    if isinstance(decision, Scramble):
        numbers = decision.missions
    elif isinstance(decision, Pressing | Batteries):
        numbers = (decision.mission,)
    return [package for package in view.get(InFlight).missions if package.number in numbers]


def _idle_reaction(view: View, decision: Decision, doctrine: Doctrine) -> bool:
    """Return whether this is an elite reaction with only minor orders, which the player has not asked to see."""
    asked = {told.word for told in doctrine.said("ask")}
    if decision.stage != "elite" or "" in asked or ASKED_ANYWAY(view, decision, False):
        return False
    minor = {Done, *(kind for kind, topic in MINOR_REACTIONS.items() if topic not in asked)}
    kinds = view.rules.answers[type(decision)].items()
    others = (kind for kind, answer in kinds if kind not in minor and answer.worth_asking(view, decision))
    return not any(completion(view, Draft(kind)) for kind in others)


def _standing(view: View, decision: Decision, doctrine: Doctrine) -> Instruction | None:
    """Return what the player has said about being asked this."""
    battle = view.get(Fighting).battle
    units = [*getattr(decision, "units", ()), *((*battle.attacker.units, *battle.defender.units) if battle else ())]
    place = battle.target if battle else getattr(decision, "to", "")
    if not battle and (packages := _missions_at_issue(view, decision)):
        places = [package.place for package in packages]
    elif isinstance(decision, NavalRetreat | Rebasing):
        places = [unit.at for unit in view.pick(decision.units)]
    elif isinstance(decision, MineClearance):
        places = [sweep.place for sweep in SWEEPS(view, decision.side)]
    elif isinstance(decision, Foothold):
        places = [decision.target]
    else:
        places = [place]
    said = [told for each in places for told in doctrine.said("ask", "answer", place=each, units=units)]
    said.sort(key=lambda told: not told.place)
    strengths = work_out(view, battle) if battle and isinstance(decision, Defense) else None
    ratio = strengths.attack // strengths.defense if strengths else 0
    fitting = (told for told in said if told.word in (topic_of(decision), "") and told.number <= ratio)
    return next(fitting, None)


def _passed(view: View, told: Instruction | None) -> Ruling:
    """A segment with an attack that has to be made can't be passed."""
    if told is None:
        return Ruling(passive_order(view), "the deadline passed")
    follow(view, told, Done())
    return Ruling(Done(), "you said to pass")


def _by_topic(view: View, decision: Decision, doctrine: Doctrine) -> Ruling:
    order, why = TOPICS[type(decision)].reply(view, decision, doctrine)
    check(view, order)
    return Ruling(order, why)


def _by_hint(view: View, topic: str, told: Instruction | None, rng: Random) -> Ruling:
    """Some hints are drawn by lot. That is a guess, which 'answer everything' is not enough to allow."""
    untouched = rng.getstate()
    order = hints(view, rng)[0]
    if rng.getstate() == untouched:
        return Ruling(order, "it is what a hint would suggest")
    if told and not told.word:
        raise Misfit(told, f"it would have to guess. 'doctrine answer {topic}' lets it draw lots")
    return Ruling(order, "it was drawn by lot")
