"""What a plan is made of: its lines, and the stages that they are for."""

import re
from dataclasses import dataclass

from pydantic import TypeAdapter

from engine.advanced.air.orders import Commit, Commitment
from engine.advanced.decisions import ArtilleryStrikes, HqStrikes, Listening, SpecialOperations
from engine.advanced.naval.orders import NavalBombardment, SurfaceAction
from engine.advanced.strikes.orders import AirStrikes, MissileStrikes
from engine.core.errors import Malformed, listed
from engine.core.orders import Done, Order
from engine.core.state import Asked
from engine.core.view import View
from engine.iran.decisions import Conversion, Detection, Strikes
from engine.notation import did_you_mean, order_kind, quoted
from engine.players.plans.conditions import Condition
from engine.series.clearing import ClearingLead
from engine.series.decisions import Combat, Movement, Pursuit
from engine.series.naval.mines import MineClearance
from engine.series.naval.retreat import NavalRetreat
from engine.series.orders import Advance, Auto

MOST_LINES = 100

DONE, STAY = Done.tag, "stay"
# One order answers these. Ships that have still to retreat are asked about afresh.
ONE_ORDER = (ClearingLead.tag, MineClearance.tag, NavalRetreat.tag)


@dataclass(frozen=True, slots=True)
class Line:
    """A line is an order as it is typed, for the `number`th time that the side comes to a `stage`.

    With no order it is a stop. One that `repeats` is given for as long as its condition holds and it is legal.
    """

    stage: str
    number: int
    order: str
    condition: Condition | None = None
    repeats: bool = False

    @property
    def when(self) -> tuple[str, int]:
        return self.stage, self.number

    @property
    def follows_attack(self) -> bool:
        """Return whether the line says what to do if the attack before it empties the hex.

        It is left out if the attack does not. In a movement segment, `advance` follows a landing instead.
        """
        verb = self.order.partition(" ")[0]
        return verb == STAY or (verb == Advance.tag and self.stage == Combat.tag)

    @property
    def closes(self) -> bool:
        last = self.order.partition(" ")[0] in (DONE, Auto.tag, Commit.tag)
        return (last or (self.stage in ONE_ORDER and bool(self.order))) and not self.condition


@dataclass(frozen=True, slots=True)
class Plan:
    """Nothing in a plan is played unless it is `submitted`."""

    lines: tuple[Line, ...] = ()
    submitted: bool = False


def stage_title(stage: str) -> str:
    titles = {"elite": "elite reaction", "exploitation": "exploitation movement", "placement": "reinforcements"}
    titles |= {"commitment": "fighter commitment", "listening": "electronic detection"}
    titles |= {"hq-strikes": "HQ strikes", "displaced": "a helicopter that lost its base"}
    return titles.get(stage, stage.replace("-", " "))


def is_open(view: View, stage: str) -> bool:
    return any(decision.side == view.side and decision.stage == stage for decision in view.pending)


def upcoming(view: View, stage: str) -> int:
    """Return the number of the stage that the side is in, or else of its next."""
    return view.get(Asked).count(view.side or "", stage) + (not is_open(view, stage))


def still_ahead(view: View, plan: Plan) -> tuple[Line, ...]:
    """Return the lines whose time has not passed."""
    return tuple(line for line in plan.lines if line.number >= upcoming(view, line.stage))


_SAVED = TypeAdapter(Plan)


def save_plan(plan: Plan) -> str:
    return _SAVED.dump_json(plan).decode()


def load_plan(text: str) -> Plan:
    return _SAVED.validate_json(text)


# In the Advanced Game this heading stands for both halves of a strike phase.
STRIKES = Strikes.tag
STRIKE_PHASE = (MissileStrikes.tag, AirStrikes.tag)
# The steps after the air strikes in which ships, HQs and artillery `bombard`.
BOMBARDMENTS = (NavalBombardment.tag, HqStrikes.tag, ArtilleryStrikes.tag)
# Those that are much the same from turn to turn, in the order that they come in.
ROUTINE = (Listening.tag, Commitment.tag, SpecialOperations.tag, *STRIKE_PHASE, *BOMBARDMENTS, SurfaceAction.tag)

_ALIASES = {"exploit": "exploitation", "reaction": "movement", "basic": "movement", "reinforcements": "placement"}
_ALIASES |= {"mines": MineClearance.tag}
_ADVANCED_ALIASES = {
    "detection": Listening.tag,
    **dict.fromkeys(("commit", "fighters", "air-superiority"), Commitment.tag),
    **dict.fromkeys(("sof", "special-forces", "special-ops"), SpecialOperations.tag),
    **dict.fromkeys(("strike", "strike-phase"), STRIKES),
    "missiles": MissileStrikes.tag,
    **dict.fromkeys(("air", "airstrikes"), AirStrikes.tag),
}


def stages(view: View) -> dict[str, list[type[Order]]]:
    """Map each stage to the orders that it takes. Where several take an order, the first is the likeliest."""
    unasked = (Pursuit, Conversion, Detection, Strikes) if view.scenario.advanced else (Pursuit,)
    found = {kind.tag: list(answers) for kind, answers in view.rules.answers.items() if kind not in unasked}
    moves, attacks = found[Movement.tag], [*found[Combat.tag], Advance]
    strikes = {stage: found[stage] for stage in STRIKE_PHASE if stage in found}
    return {Movement.tag: moves, **strikes, **found, Combat.tag: attacks, "elite": moves, "exploitation": moves}


def stage_called(view: View, name: str) -> str:
    stage = name.replace(" ", "-")
    stage = (_ALIASES | (_ADVANCED_ALIASES if view.scenario.advanced else {})).get(stage, stage)
    if stage not in (*stages(view), STRIKES):
        advice = did_you_mean(stage, stages(view)) or f"There are {listed(stages(view), 'and', most=40)}."
        raise Malformed(f"A plan has no part called {quoted(name)}", advice=advice)
    return stage


def stage_named(view: View, clause: str) -> tuple[str, str]:
    """Return the stage that a clause begins with, if any, and the rest of it."""
    name = r"(?:air|missile|special|strike) (?:strikes|superiority|operations|forces|ops|phase)"
    name += r"|naval retreat|mine clearance|[a-z-]+"
    found = re.fullmatch(rf"(?:in |then )?({name})(?: reaction| movement| segment)? ?: ?(.*)", clause)
    # `sof` is an order under SS4 4.15, but before a colon it is the special operations phase.
    if found is None or (order_kind(found[1]) and found[1] not in (*stages(view), "sof")):
        return "", clause
    return stage_called(view, found[1]), found[2]
