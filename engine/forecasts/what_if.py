"""Views of what might be, for trying an order before its time. They hold nothing that the real view does not."""

from dataclasses import replace

from engine.advanced import decisions as advanced
from engine.advanced.air.fights.state import Fight
from engine.advanced.air.orders import Pair, Pairing
from engine.advanced.air.state import AirForces
from engine.advanced.naval.orders import NavalBombardment, SurfaceAction
from engine.advanced.nuclear.orders import NuclearStrikes
from engine.advanced.strikes.orders import AirStrikes, Bombard, MissileStrikes
from engine.advanced.supply.orders import Logistics, Repairs
from engine.core.errors import Illegal
from engine.core.orders import Order
from engine.core.ruleset import Gather
from engine.core.state import Decision
from engine.core.view import View, _fresh, with_corner, with_units
from engine.iran.decisions import Detection, Strikes
from engine.series.decisions import Combat, Movement, Replacements
from engine.series.naval.amphibious import as_a_segment_begins
from engine.series.naval.mines import MineClearance
from engine.series.state import FOUGHT, MOVED, Spent

_ADVANCED_STAGES = (
    advanced.Listening,
    advanced.SpecialOperations,
    SurfaceAction,
    NuclearStrikes,
    MissileStrikes,
    AirStrikes,
    NavalBombardment,
    advanced.HqStrikes,
    advanced.ArtilleryStrikes,
    Logistics,
    Repairs,
)
# A side's further decisions whose orders can be tried before their time.
MORE_STAGES: Gather[str, Decision] = Gather()


def at_stage(view: View, stage: str, afresh: bool = True) -> View | None:
    """Suppose that the side came to that stage now, or went back to it. Return None if that cannot be pictured."""
    side = view.side or ""
    decision = next(
        (d for d in (*(() if afresh else view.pending), *_stages(view)) if (d.side, d.stage) == (side, stage)), None
    )
    if decision is None:
        return None
    rested = (
        replace(u, marks=tuple(mark for mark in u.marks if mark not in (MOVED, FOUGHT))) for u in view.units.values()
    )
    spent = replace(view.get(Spent), segment={})
    if view.scenario.advanced and not isinstance(decision, Movement | Combat):
        spent = replace(spent, phase={})
    other = with_corner(with_units(view, rested), spent) if afresh else _fresh(view)
    if afresh and isinstance(decision, Movement):
        other = with_corner(other, as_a_segment_begins(other, side))
    other.decisions = (decision,)
    return other


def when_asked_for(view: View, kind: type[Order]) -> View:
    """Return the view itself if that kind of order can be given now, else the same position at a time when it can."""
    if view.decision and kind in view.rules.answers[type(view.decision)]:
        return view
    if kind is Pair and view.scenario.advanced:
        return _all_aloft(view)
    stage = next((d.stage for d in _stages(view) if kind in view.rules.answers.get(type(d), ())), "")
    if other := at_stage(view, stage):
        return other
    raise Illegal(f"'{kind.tag}' can be tried only when you are asked for it")


def bombardment_stage(view: View, order: Bombard) -> str:
    """Helicopters, ships, HQs and artillery each `bombard` in a step of their own."""
    counter = view.components.counters.get(order.unit)
    if counter and counter.ship:
        return NavalBombardment.tag
    guns = {"hq": advanced.HqStrikes.tag, "artillery": advanced.ArtilleryStrikes.tag}
    return guns.get(counter.kind if counter else "", AirStrikes.tag)


def when_it_bombards(view: View, order: Bombard) -> View:
    """Return the view itself if it is that unit's time to bombard, else the same position at a time when it is."""
    stage = bombardment_stage(view, order)
    return view if view.decision and view.decision.stage == stage else at_stage(view, stage) or view


def _all_aloft(view: View) -> View:
    """Any air unit can be tried against any other, which is most use before they are committed."""
    forces = view.get(AirForces)
    aloft = {id: replace(each, box="superiority") for id, each in forces.units.items() if each.box != "eliminated"}
    other = with_corner(view, replace(forces, units=forces.units | aloft, pairs=()), Fight())
    other.decisions = (Pairing(view.side or ""),)
    return other


def _stages(view: View) -> list[Decision]:
    side = view.side or ""
    segments: list[Decision] = [
        Movement(side, "basic"),
        Movement(side, "elite"),
        Movement(side, "exploitation"),
        Combat(side, "basic"),
    ]
    if side == view.allied:
        segments.append(MineClearance(side))
    if view.scenario.advanced:
        segments += MORE_STAGES(view, side)
        return [*segments, *(kind(side) for kind in _ADVANCED_STAGES), Replacements(side)]
    return [*segments, Strikes(side), Detection(side), Replacements(side)]
