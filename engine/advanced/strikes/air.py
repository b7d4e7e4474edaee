"""Declaring strikes by air units, Wild Weasels and helicopters (SR 23.0 to 23.3, 23.4.2, 24.9).

Nothing is rolled here. `attacks.py` flies the missions, once every side has declared all of its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.advanced.air import forces
from engine.advanced.air.bases import require_runway
from engine.advanced.air.company import free_escorts, free_screens, require_company, require_screens
from engine.advanced.air.forces import Plane
from engine.advanced.air.missions import FORMED, launch, missions
from engine.advanced.air.package import MINE, Package
from engine.advanced.detection import strike_target, strike_targets
from engine.advanced.nations import require_committed
from engine.advanced.strikes.orders import Airmine, Airstrike, AirStrikes, Bombard
from engine.advanced.strikes.table import UNSTRIKABLE, WEASEL, Blow, by_plane, by_unit, rated_row, require_column
from engine.advanced.targets import AIR_DEFENSES, GROUND, Target, describe, known
from engine.components.vocabulary import Constant, Limit, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Gather, Rules, Value, Verdict, allowed
from engine.core.view import Unit, View, remembered
from engine.iran.state import DIEGO_GARCIA
from engine.series import limits
from engine.series.air.helicopters import fly_mission, require_in_range, require_mission

RULES = Rules(rank=180)
RULES.may_decline(AirStrikes)
APPROACHES = ("standoff", "close", "mixed")
# Naval SSM markers are open to every kind of strike (GSR 5.5.3.4.2).
HELICOPTER_TARGETS = (*GROUND, "roads", "beachhead", "ssm")

# A Wild Weasel mission, with the target of each of its strikers.
MAY_HUNT: Check[tuple[Package, dict[str, str]]] = Check()
MAY_STRIKE: Check[Package] = Check()
# A mission as it is declared.
DECLARED: Verdict[None, Package] = Verdict()
# Whether a flyer can stand off from a target.
MAY_STAND_OFF: Value[tuple[str, Target], bool] = Value()
# Whether a helicopter may strike a target.
HELICOPTER_MAY_STRIKE: Value[tuple[Unit, Target], bool] = Value()
# A side's helicopters that may strike the air defense tracks, as Wild Weasels.
TRACK_HUNTERS: Gather[str, Unit] = Gather()
# A flyer's blow, by its mission.
BLOW: Value[Package, Blow] = Value()

MISSION_STRIKERS = Constant("mission-strikers")
STRUCK = Limits[tuple[str, str, str]]("phase", "{} sent {} at {}")


@RULES.step("air-strikes")
def air_strikes(game: Game, side: str) -> None:
    game.ask(AirStrikes(side))


def blow_of(view: View, package: Package, flyer: str, target: str = "") -> Blow:
    """Return the blow that one of a mission's strikers makes, at the mission's target unless another is given."""
    aimed = known(view, target or package.target)
    if flyer in view.units:
        blow = by_unit(view.units[flyer], aimed)
    elif package.points:
        blow = Blow(package.side, flyer, rated_row("air", package.points), aimed, points=package.points)
    else:
        blow = by_plane(forces.planes(view)[flyer], aimed)
    blow = replace(
        blow,
        row=WEASEL if package.weasel_strike else blow.row,
        standoff=package.stands_off(flyer),
        intercepted=flyer in package.intercepted,
        burdens=package.borne_by(flyer),
    )
    return BLOW(view, package, blow)


def can_stand_off(view: View, flyer: str, target: Target) -> bool:
    plane = forces.planes(view).get(flyer)
    return MAY_STAND_OFF(view, (flyer, target), bool(plane and plane.stands_off("strike")))


def _punished(view: View, target: Target) -> bool:
    """Return whether standing off from a target is barred, or costs more than it saves."""
    return target.kind in ("roads", "boats") or (target.kind in GROUND and view.units[target.id].counter.on_foot)


def approaching(view: View, package: Package, approach: str) -> Package:
    """Return a mission with each striker's choice to stand off or not (SR 15.2.8).

    Unless told, those that can stand off do so where the chart does not punish it. With `mixed`, only the first does.
    """
    target = known(view, package.target)
    able = [id for id in package.strikers if can_stand_off(view, id, target)]
    if approach == "close" or (not approach and _punished(view, target)):
        able = []
    elif approach == "mixed":
        able = able[:1]
    close = tuple(id for id in package.strikers if id not in able)
    return replace(package, standoff=bool(able), close=close if able else ())


def require_approach(view: View, package: Package, approach: str) -> None:
    if approach not in ("", *APPROACHES):
        raise Illegal("The approach is standoff, close or mixed", "SR 15.2.8")
    if approach in ("standoff", "mixed") and not package.standoff:
        raise Illegal(f"{view.name(package.strikers[0])} can't do that from stand-off range", "SR 15.2.8")


def offer_approaches(view: View, strikers: Sequence[str], target: Target | None) -> Sequence[str]:
    able = sum(can_stand_off(view, id, target) for id in strikers) if target else 0
    return APPROACHES[: able + 1] if able else ()


def allowance(view: View, package: Package) -> Limit:
    """Return the limit of one air strike, or of one helicopter strike, on a mission's target (SR 23.2)."""
    kind = "a helicopter" if package.strikers[0] in view.units else "air units"
    return STRUCK[package.side, kind, known(view, package.target).key]


def aims_of_strikers(package: Package) -> dict[str, str]:
    """Return the target of each striker in a declared mission."""
    others = dict(package.other_targets)
    return {id: others.get(id, package.target) for id in package.strikers}


def require_declarable(view: View, package: Package, aims: dict[str, str] | None = None) -> None:
    """Make the checks that every strike mission has to pass."""
    aims = aims or dict.fromkeys(package.strikers, package.target)
    target = known(view, package.target)
    if package.side != view.allied and target.place == DIEGO_GARCIA:
        raise Illegal("Only Russian and Chinese cruise missiles reach Diego Garcia", "GSR 6.2.7.1")
    if not package.weasel_strike and limits.used(view, allowance(view, package)):
        reason = f"{target.name[0].upper()}{target.name[1:]} takes one air strike and one helicopter strike a phase"
        raise Illegal(reason, "GSR 5.5.2.3.1" if target.kind == "boats" else "SR 23.2")
    for flyer, id in aims.items():
        require_column(view, blow_of(view, package, flyer, id))
    MAY_STRIKE(view, package)
    if package.weasel_strike:
        MAY_HUNT(view, (package, aims))


def declare(game: Game, package: Package, aims: dict[str, str] | None = None) -> None:
    """Put a strike mission in the air. Nothing is rolled yet, so a plan can call this too."""
    if not package.weasel_strike:
        limits.spend(game, allowance(game, package))
    others = tuple((id, to) for id, to in (aims or {}).items() if to != package.target)
    launch(game, DECLARED(game, None, replace(package, other_targets=others)))


def _on_missions(view: View, side: str) -> set[str]:
    """Those of a concealed mission are still in their boxes (SR 29.2.1)."""
    return {id for package in missions(view, side) for id in (*package.flyers, *package.escorts)}


def uncommitted(view: View, side: str, planes: Iterable[Plane]) -> list[Plane]:
    busy = _on_missions(view, side)
    return [plane for plane in planes if plane.id not in busy]


def require_crews(view: View, package: Package) -> None:
    """Check a mission's air units: where they come from, whether they can fly, and how many there are (SR 23.1)."""
    side = package.side
    strikers = forces.own_flight(view, side, [id for id in package.strikers if id != MINE])
    if len(strikers) > (most := view.const(MISSION_STRIKERS)):
        raise Illegal(f"At most {most} air units strike in one mission", "SR 23.1")
    company = require_company(view, side, package.escorts, 0, package.weasels, package.place, "SR 23.1")
    require_screens(view, company[len(package.escorts) :], stand_ins=package.task == "strike")
    for plane in strikers:
        forces.require_flyable(view, plane)
        require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.2")
    flight = forces.own_planes(view, side, [plane.id for plane in (*strikers, *company)])
    busy = _on_missions(view, side)
    for plane in flight:
        if plane.id in busy:
            raise Illegal(f"{plane.id} is already on a mission", "SR 23.1")
    if package.task == "strike":
        forces.require_coordinated(view, flight)


def offer_helpers(view: View, side: str, place: str, draft: Draft, slot: str) -> list[str]:
    """Return words for a mission's escorts or its screening Wild Weasels."""
    if slot == "escorts":
        free = free_escorts(view, side, (), place)
    else:
        free = sorted(
            free_screens(view, side, stand_ins=draft.kind is not Airmine), key=lambda plane: plane.ratings.strike
        )
    named = (*draft.all("aircraft"), *draft.all("escorts"), *draft.all("weasels"))
    return forces.one_of_each(uncommitted(view, side, free), named)


def _ready_first(plane: Plane) -> tuple[int, ...]:
    return plane.box != "ready", -plane.ratings.strike, plane.pilot


def strike_package(view: View, side: str, order: Airstrike) -> Package:
    """Wild Weasels strike when they go at a track by themselves. Among other air units they screen (SR 23.0)."""
    target = known(view, order.target)
    weasels = tuple(id for id in order.aircraft if forces.planes(view)[id].has("weasel"))
    weasel_strike = target.kind in AIR_DEFENSES and weasels == order.aircraft
    screens = order.weasels if weasel_strike else (*weasels, *order.weasels)
    strikers = (id for id in order.aircraft if id not in screens)
    package = Package(side, "strike", target.place, (*strikers, *screens), order.escorts, order.target)
    package = replace(package, weasels=screens, weasel_strike=weasel_strike)
    return FORMED(view, None, approaching(view, package, order.approach))


def strike_aims(package: Package, order: Airstrike) -> dict[str, str]:
    first, *others = package.strikers
    return {first: order.target, **dict.fromkeys(others, order.second or order.target)}


def _require_second_target(view: View, package: Package, id: str) -> None:
    if not package.weasel_strike or len(package.strikers) < 2:
        raise Illegal("Only two Wild Weasels in one mission can take separate tracks", "SR 23.3")
    if (second := strike_target(view, package.side, id)).kind not in AIR_DEFENSES:
        raise Illegal("Wild Weasels strike only air defense tracks", "SR 23.0")
    if second.side != known(view, package.target).side:
        raise Illegal("A mission goes against one side's air defenses", "SR 23.3")


@RULES.answer(AirStrikes, Airstrike)
class FlyStrike(Answer[AirStrikes, Airstrike]):
    def check(self, view: View, decision: AirStrikes, order: Airstrike) -> None:
        side = decision.side
        if known(view, order.target).kind == "minefield":
            raise Illegal("Mines are laid by a mission of their own, at the end of the strike phase", "SR 23.6")
        strike_target(view, side, order.target)
        forces.own_planes(view, side, (*order.aircraft, *order.weasels))
        package = strike_package(view, side, order)
        if not package.strikers:
            advice = "Add an air unit for them to screen."
            raise Illegal("Wild Weasels strike only air defense tracks", "SR 23.0", advice)
        require_crews(view, package)
        for id in () if package.weasel_strike else package.strikers:
            forces.require_rating(forces.planes(view)[id], "strike")
        if order.second:
            _require_second_target(view, package, order.second)
        require_approach(view, package, order.approach)
        require_declarable(view, package, strike_aims(package, order))

    def spend(self, game: Game, decision: AirStrikes, order: Airstrike) -> None:
        package = strike_package(game, decision.side, order)
        declare(game, package, strike_aims(package, order))

    def apply(self, game: Game, decision: AirStrikes, order: Airstrike) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: AirStrikes, draft: Draft, slot: str) -> Iterable[str]:
        side = decision.side
        chosen = draft.all("aircraft")
        target = describe(view, draft.one("target"))
        if slot == "target":
            return air_targets(view, side)
        if slot == "aircraft":
            return forces.one_of_each(sorted(armed(view, side), key=_ready_first), chosen)
        if slot == "second":
            weasels = [id for id in chosen if (plane := forces.planes(view).get(id)) and plane.has("weasel")]
            tracks = _tracks(view, side) if len(weasels) > 1 else ()
            return [id for id in tracks if id != draft.one("target")]
        if slot == "approach":
            return offer_approaches(view, chosen, target)
        return offer_helpers(view, side, target.place if target else "", draft, slot)


def armed(view: View, side: str) -> list[Plane]:
    """Return the air units that are free to strike."""
    free = uncommitted(view, side, forces.available(view, side))
    return [plane for plane in free if plane.ratings.strike or plane.has("weasel")]


def _tracks(view: View, side: str) -> list[str]:
    return [id for id in strike_targets(view, side) if known(view, id).kind in AIR_DEFENSES]


def open_targets(view: View, side: str) -> list[str]:
    """Return the detected targets that air units can reach, and that the side has not yet sent any against."""
    targets = (known(view, id) for id in strike_targets(view, side))
    reached = (target for target in targets if target.kind not in UNSTRIKABLE and target.place != DIEGO_GARCIA)
    return [target.id for target in reached if not limits.used(view, STRUCK[side, "air units", target.key])]


def air_targets(view: View, side: str) -> list[str]:
    free = armed(view, side)
    tracks = _tracks(view, side) if any(plane.has("weasel") for plane in free) else []
    others = open_targets(view, side) if any(not plane.has("weasel") for plane in free) else []
    return list(dict.fromkeys((*tracks, *others)))


def helicopter_package(view: View, side: str, order: Bombard) -> Package:
    """A helicopter flies alone (SR 23.4.2)."""
    target = known(view, order.target)
    package = Package(side, "strike", target.place, (order.unit,), target=order.target)
    return approaching(view, replace(package, weasel_strike=target.kind in AIR_DEFENSES), order.approach)


def _may_strike(view: View, unit: Unit, target: Target) -> bool:
    if target.kind in AIR_DEFENSES:
        return unit in TRACK_HUNTERS(view, unit.side)
    return HELICOPTER_MAY_STRIKE(view, (unit, target), target.kind in HELICOPTER_TARGETS)


@remembered
def free_helicopters(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if unit.counter.helicopter and allowed(require_mission, view, unit)]


@RULES.answer(AirStrikes, Bombard)
class HelicopterStrikes(Answer[AirStrikes, Bombard]):
    def check(self, view: View, decision: AirStrikes, order: Bombard) -> None:
        (unit,) = view.own(decision.side, [order.unit])
        target = strike_target(view, decision.side, order.target)
        if not unit.counter.helicopter:
            advice = "Ships, HQs and artillery have their turn after the air strikes."
            raise Illegal(f"{unit.name} is not an attack helicopter", "SR 23.4.2", advice)
        require_committed(view, unit.counter.nation, unit.name, "GSR 14.3.9.3")
        require_mission(view, unit)
        if not _may_strike(view, unit, target):
            advice = "Helicopters strike ground units, beachheads, Naval SSMs and roads."
            raise Illegal(f"{unit.name} can't strike {target.name}", "SR 23.2", advice)
        require_runway(view, unit)
        if target.place:
            require_in_range(view, unit, target.place)
        package = helicopter_package(view, decision.side, order)
        require_approach(view, package, order.approach)
        require_declarable(view, package)

    def spend(self, game: Game, decision: AirStrikes, order: Bombard) -> None:
        declare(game, helicopter_package(game, decision.side, order))
        fly_mission(game, game.units[order.unit])

    def apply(self, game: Game, decision: AirStrikes, order: Bombard) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: AirStrikes, draft: Draft, slot: str) -> Iterable[str]:
        free = free_helicopters(view, decision.side)
        if slot == "unit":
            return [unit.id for unit in free]
        if slot == "approach":
            return offer_approaches(view, draft.all("unit"), describe(view, draft.one("target")))
        targets = (known(view, id) for id in (strike_targets(view, decision.side) if free else ()))
        return (target.id for target in targets if any(_may_strike(view, unit, target) for unit in free))
