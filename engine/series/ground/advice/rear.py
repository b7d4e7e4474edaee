"""Where HQs and MSUs go: behind the combat units, once those have their orders."""

from engine.advanced.headquarters import subordinate
from engine.advanced.supply.lines import coverage, near_a_source, traces_to_a_source
from engine.core.view import Unit
from engine.series.ground.advice.aims import THREAT, Aims, danger, trek
from engine.series.ground.advice.move_plan import MovePlan, Posting
from engine.series.ground.zones import enemy_zones

# Only so many places are tried for each, since trying one is slow.
TRIED = 6


def follow_the_army(plan: MovePlan, aims: Aims) -> MovePlan:
    for unit in [unit for unit in plan.free.values() if unit.counter.kind in ("hq", "artillery", "msu")]:
        ways = (plan.way(unit, place) for place in _stations(plan, aims, unit)[:TRIED])
        plan.post(next(filter(None, ways), None) or Posting(unit, unit.at))
    return plan


def _stations(plan: MovePlan, aims: Aims, unit: Unit) -> list[str]:
    """An HQ follows its foremost unit, and an MSU the foremost that is out of supply. Both keep in supply."""
    view, side, focus = plan.view, plan.side, aims.focus(plan.view)
    going = {posting.unit.id: posting.place for posting in plan.postings}
    ashore = [
        each for each in plan.troops if each.counter.combatant and going.get(each.id, each.at) in view.board.hexes
    ]
    if unit.counter.guns:
        served, fed = [each for each in ashore if subordinate(view, each.counter, unit.counter)], coverage(view, side)
    else:
        served, fed = [each for each in ashore if not traces_to_a_source(view, each)], near_a_source(view, side)
    if not served:
        return []
    front = min((going.get(each.id, each.at) for each in served), key=lambda place: trek(view, place, focus))
    guarded, zones = {going.get(each.id, each.at) for each in ashore}, enemy_zones(view, side)
    places = guarded
    if unit.at in view.board.hexes or view.board.kind(unit.at) == "off-map":
        places = {unit.at, *plan.halts(unit)} & view.board.hexes.keys()
    near = sorted(places, key=lambda place: (place not in fed, trek(view, place, front), place != unit.at, place))
    safe = (place for place in near[: 4 * TRIED] if place in guarded or danger(view, side, place) > THREAT)
    return sorted(safe, key=lambda place: place in zones)
