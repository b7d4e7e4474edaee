"""The escorts and Wild Weasels that go along with combat support or a move by air (SR 23.1, 23.5, 25.1)."""

from collections.abc import Iterable, Sequence

from engine.advanced.air import forces
from engine.advanced.air.forces import Plane
from engine.advanced.nations import require_committed, withdrawing
from engine.core.errors import Illegal
from engine.core.orders import Draft
from engine.core.ruleset import Gather, Value, allowed
from engine.core.view import View
from engine.series.air.defense import ESCORTS_MOST

# A side's air units that may escort from outside the Air Superiority Box.
SPARE_ESCORTS: Gather[str, Plane] = Gather()
# Whether an air unit that is no Wild Weasel may fly Defense Suppression for a strike or combat support.
MAY_SCREEN: Value[Plane, bool] = Value()


def _able_escorts(view: View, side: str, place: str) -> list[Plane]:
    aloft = (*forces.on_station(view, side, place), *SPARE_ESCORTS(view, side))
    return [p for p in aloft if allowed(forces.require_escort, p) and not withdrawing(view, p.counter.nation)]


def free_escorts(view: View, side: str, like: Sequence[Plane] = (), place: str = "") -> list[Plane]:
    """Return the free escorts that can fly with the others, best first."""
    free = (plane for plane in _able_escorts(view, side, place) if plane not in like)
    return forces.best_fighters(plane for plane in free if allowed(forces.require_coordinated, view, [plane, *like]))


def chosen_escorts(
    view: View, side: str, named: Sequence[str], number: int, like: Sequence[Plane], place: str
) -> tuple[str, ...]:
    """Return the escorts that are named, and the best of the rest up to a number in all."""
    chosen = forces.own_planes(view, side, named)
    while len(chosen) < number and (free := free_escorts(view, side, (*like, *chosen), place)):
        chosen.append(free[0])
    return tuple(plane.id for plane in chosen)


def require_company(
    view: View, side: str, escorts: Sequence[str], wanted: int, weasels: Sequence[str], place: str, rule: str
) -> list[Plane]:
    """Return a mission's escorts and screens, or refuse them. `wanted` is the number of escorts that was asked for."""
    if max(wanted, len(escorts)) + len(weasels) > (most := view.const(ESCORTS_MOST)):
        raise Illegal(f"At most {most} air units go along as escorts and Wild Weasels", rule)
    if wanted > len(escorts):
        raise Illegal(f"The Air Superiority Box has {len(escorts)} that can escort this", rule)
    company = forces.own_planes(view, side, (*escorts, *weasels))
    for plane in company:
        require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.2")
    for plane in company[: len(escorts)]:
        forces.require_escort(plane)
        if plane not in _able_escorts(view, side, place):
            forces.own_planes(view, side, [plane.id], "superiority")
            raise Illegal(f"{plane.id} is on patrol too far from {view.name(place)} to escort this", rule)
    for plane in forces.own_flight(view, side, weasels):
        forces.require_flyable(view, plane)
    return company


def require_screens(view: View, screens: Sequence[Plane], stand_ins: bool) -> None:
    """Refuse any that is no Wild Weasel, but for one that an option lets stand in, if the mission takes those."""
    others = [plane for plane in screens if not plane.has("weasel")]
    for plane in others:
        if not (stand_ins and MAY_SCREEN(view, plane, False)):
            raise Illegal(f"{plane.id} is not a Wild Weasel", "SR 15.2.9")
    if len(others) > 1:
        raise Illegal("A mission has one tactical Wild Weasel at most", "SS4 4.5.4")


def free_screens(view: View, side: str, stand_ins: bool = False) -> list[Plane]:
    able = forces.available(view, side)
    return [plane for plane in able if plane.has("weasel") or (stand_ins and MAY_SCREEN(view, plane, False))]


def offer_company(view: View, side: str, draft: Draft, slot: str, stand_ins: bool) -> Iterable[str]:
    if slot == "weasels":
        return forces.one_of_each(free_screens(view, side, stand_ins), (*draft.all(slot), *draft.all("aircraft")))
    return forces.one_of_each(free_escorts(view, side), draft.all(slot)) if slot == "fighters" else ()
