"""Strikes by air units, helicopters and HQs, and mining from the air (SR 23.6, SR 18.2, 23.0, GSR 5.5.2.3.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air import forces
from engine.advanced.air.bases import require_runway
from engine.advanced.air.defenses import weasels
from engine.advanced.air.missions import FORMED, Approach, come_home
from engine.advanced.air.package import Package
from engine.advanced.air.support import SPARE_ESCORTS, free_escorts
from engine.advanced.detection import strike_target, strike_targets
from engine.advanced.headquarters import require_hq_ready, use_hq
from engine.advanced.intervention import provoke
from engine.advanced.nations import require_committed
from engine.advanced.strikes.orders import Airstrike, AirStrikes, Bombard
from engine.advanced.strikes.table import Blow, by_plane, by_unit, require_column, strike
from engine.advanced.targets import AIR_DEFENSES, GROUND, Target, describe, known
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Gather, Rules, Value, allowed
from engine.core.state import Step
from engine.core.view import Unit, View, remembered
from engine.iran.mining import require_unwatched
from engine.iran.state import DIEGO_GARCIA, STRAIT
from engine.series import limits
from engine.series.air.helicopters import fly_mission, require_in_range
from engine.series.naval.mines import lay_mines, thickened

RULES = Rules(rank=180)
RULES.may_decline(AirStrikes)
STAGES = ("Wild Weasels", "Air strikes", "Helicopters", "HQs", "Ships")
MAY_STRIKE: Check[Package] = Check()
# Whether a helicopter can strike from stand-off range.
LONG_ARMED: Value[Unit, bool] = Value()

# Whether a mission whose order does not say stands off.
STANDS_OFF: Value[Airstrike, bool] = Value()
# A side's helicopters that may strike the air defense tracks, as Wild Weasels.
TRACK_HUNTERS: Gather[str, Unit] = Gather()

MISSION_MOST = Constant("mission-most")
STAGE_REACHED = Limits[str]("phase", "stage {}")
BOATS_STRUCK = Limits[str]("phase", "struck {}")


@RULES.step("air-strikes")
def air_strikes(game: Game, side: str) -> None:
    game.ask(AirStrikes(side))


def require_in_order(view: View, side: str, stage: str) -> None:
    reached = int(limits.used(view, STAGE_REACHED[side]))
    if STAGES.index(stage) < reached:
        raise Illegal(f"{stage} come before {STAGES[reached].replace('Air', 'air')} in a strike phase", "SR 23.0")


def reach_stage(game: Game, side: str, stage: str) -> None:
    limits.spend(game, STAGE_REACHED[side], STAGES.index(stage) - limits.used(game, STAGE_REACHED[side]))


def strikers(target: Target, flight: Iterable[forces.Plane]) -> list[forces.Plane]:
    """Against anything but an air defense track, a Wild Weasel only screens the others."""
    return [plane for plane in flight if target.kind in AIR_DEFENSES or not plane.has("weasel")]


def _stage(flight: Iterable[forces.Plane]) -> str:
    return STAGES[not all(plane.has("weasel") for plane in flight)]


def _punished(view: View, id: str) -> bool:
    kind = known(view, id).kind
    return (kind in GROUND and view.units[id].counter.on_foot) or kind in ("roads", "minefield", "boats")


def stands_off(view: View, order: Airstrike) -> bool:
    """Unless told, a mission stands off if all can and the chart does not punish it."""
    if order.approach:
        return order.approach == "standoff"
    punished = _punished(view, order.target)
    return STANDS_OFF(
        view, order, not punished and all(forces.planes(view)[id].has("standoff") for id in order.aircraft)
    )


def strike_package(view: View, side: str, order: Airstrike) -> Package:
    place = known(view, order.target).place
    package = Package(side, "strike", place, order.aircraft, order.escorts, order.target, stands_off(view, order))
    return FORMED(view, None, package)


def _require_reachable(view: View, side: str, target: Target) -> None:
    if side != view.allied and target.place == DIEGO_GARCIA:
        raise Illegal("Only Russian and Chinese cruise missiles reach Diego Garcia", "GSR 6.2.7.1")
    if target.kind == "boats" and limits.used(view, BOATS_STRUCK[target.id]):
        raise Illegal("Air units strike each Patrol Boat Track once a strike phase", "GSR 5.5.2.3.1")
    if target.kind == "minefield":
        if target.place == STRAIT:
            require_unwatched(view)
        thickened(view, target.place)


def _require_striker(view: View, plane: forces.Plane, target: Target) -> None:
    forces.require_flyable(view, plane)
    require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.2")
    if not (plane.ratings.strike or plane.has("weasel")):
        raise Illegal(f"{plane.id} has no strike rating", "SR 23.0")
    ocean = view.board.kind(target.place) == "at-sea" and not view.board.zone(target.place)
    if ocean and plane.side != view.allied and plane.counter.range in ("short", "medium"):
        raise Illegal(f"{plane.id} lacks the range for the Indian Ocean", "GSR 13.3")
    if strikers(target, [plane]) and target.kind != "minefield":
        require_column(view, by_plane(plane, target, standoff=False))


@RULES.answer(AirStrikes, Airstrike)
class FlyStrike(Answer[AirStrikes, Airstrike]):
    def check(self, view: View, decision: AirStrikes, order: Airstrike) -> None:
        side = decision.side
        target = strike_target(view, side, order.target)
        _require_reachable(view, side, target)
        flight = forces.own_flight(view, side, order.aircraft)
        spare = [plane.id for plane in SPARE_ESCORTS(view, side) if plane not in flight]
        forces.own_planes(view, side, [id for id in order.escorts if id not in spare], "superiority")
        escorts = forces.own_planes(view, side, order.escorts)
        if len(flight) + len(escorts) > (most := view.const(MISSION_MOST)):
            raise Illegal(f"A mission has at most {most} air units, escorts included", "SR 23.0")
        for plane in flight:
            _require_striker(view, plane, target)
            if order.approach == "standoff" and (not plane.has("standoff") or target.kind == "minefield"):
                raise Illegal(f"{plane.id} can't do that from stand-off range", "SR 24.0")
        for plane in escorts:
            forces.require_escort(plane)
            if plane.id not in spare and plane not in forces.on_station(view, side, target.place):
                raise Illegal(f"{plane.id} is on patrol too far from {target.name} to escort this", "SR 23.0")
            require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.2")
        if order.approach not in ("", "standoff", "close"):
            raise Illegal("The approach is standoff or close", "SR 24.0")
        if not strikers(target, flight):
            raise Illegal(
                "Wild Weasels strike only air defense tracks", "SR 23.0", "Add an air unit for them to screen."
            )
        forces.require_coordinated(view, (*flight, *escorts))
        require_in_order(view, side, _stage(flight))
        MAY_STRIKE(view, Package(side, "strike", target.place, order.aircraft, order.escorts, order.target))

    def spend(self, game: Game, decision: AirStrikes, order: Airstrike) -> None:
        reach_stage(game, decision.side, _stage(forces.planes(game)[id] for id in order.aircraft))
        limits.spend(game, BOATS_STRUCK[order.target])

    def suppose(self, game: Game, decision: AirStrikes, order: Airstrike) -> None:
        self.spend(game, decision, order)
        forces.change_planes(game, (*order.aircraft, *order.escorts), box="flown")

    def apply(self, game: Game, decision: AirStrikes, order: Airstrike) -> None:
        self.spend(game, decision, order)
        game.push(Approach(strike_package(game, decision.side, order)), Deliver())
        provoke(game, known(game, order.target))

    def offer(self, view: View, decision: AirStrikes, draft: Draft, slot: str) -> Iterable[str]:
        side, chosen = decision.side, draft.all("aircraft")
        armed = [plane for plane in forces.available(view, side) if plane.ratings.strike or plane.has("weasel")]
        if slot == "target":
            return strike_targets(view, side) if armed and allowed(require_in_order, view, side, STAGES[1]) else ()
        if slot == "aircraft":
            return forces.one_of_each(
                sorted(armed, key=lambda plane: (plane.box != "ready", -plane.ratings.strike, plane.pilot)), chosen
            )
        if slot == "escorts":
            target = describe(view, draft.one("target"))
            return forces.one_of_each(
                free_escorts(view, side, (), target.place if target else ""), draft.all("escorts")
            )
        able = all(id in forces.planes(view) and forces.planes(view)[id].has("standoff") for id in chosen)
        return ("standoff", "close") if able else ()


def blows(view: View, package: Package) -> list[Blow]:
    """Return the strikes that a mission rolls for. Mines are laid without a roll."""
    target = known(view, package.target)
    struck = (
        by_unit(view.units[id], target)
        if id in view.units
        else by_plane(forces.planes(view)[id], target, package.standoff)
        for id in package.flyers
        if target.kind != "minefield" and id not in package.weasels
    )
    return [
        replace(
            blow,
            standoff=package.standoff,
            intercepted=blow.striker in package.intercepted,
            penalty=package.penalty,
            burdens=package.borne_by(blow.striker),
        )
        for blow in struck
    ]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Deliver(Step):
    """Each unit that got through strikes in turn."""

    tag = "deliver"

    def run(self, game: Game) -> None:
        package = come_home(game)
        target = known(game, package.target)
        for blow in blows(game, package):
            strike(game, blow)
        for id in package.flyers if target.kind == "minefield" else ():
            if id not in weasels(game, package) and allowed(thickened, game, target.place):
                lay_mines(game, target.place)

    def skip(self, game: Game) -> None:
        come_home(game)


def helicopter_package(view: View, side: str, order: Bombard) -> Package:
    wanted = order.approach == "standoff" if order.approach else not _punished(view, order.target)
    standoff = wanted and LONG_ARMED(view, view.units[order.unit], False)
    return Package(side, "strike", known(view, order.target).place, (order.unit,), (), order.target, standoff)


@remembered
def _within_range(view: View, side: str, place: str) -> list[str]:
    """Return the helicopters and HQs that could strike there."""
    able = (unit for unit in view.forces(side) if unit.counter.helicopter or unit.counter.guns)
    return [u.id for u in able if allowed(require_hq_ready if u.counter.ground else require_in_range, view, u, place)]


def _unit_stage(unit: Unit, target: Target) -> str:
    return "HQs" if unit.counter.ground else STAGES[0] if target.kind in AIR_DEFENSES else "Helicopters"


@RULES.answer(AirStrikes, Bombard)
class UnitStrikes(Answer[AirStrikes, Bombard]):
    def check(self, view: View, decision: AirStrikes, order: Bombard) -> None:
        (unit,) = view.own(decision.side, [order.unit])
        target = strike_target(view, decision.side, order.target)
        if not (unit.counter.helicopter or unit.counter.guns):
            raise Illegal(f"{unit.name} can't bombard: only helicopters and HQs can", "SR 23.0")
        require_committed(view, unit.counter.nation, unit.name, "GSR 14.3.9.3")
        require_in_order(view, decision.side, _unit_stage(unit, target))
        if target.kind == "minefield":
            raise Illegal("Helicopters and HQs lay no mines", "SR 7.5.1")
        if order.approach not in ("", "standoff", "close"):
            raise Illegal("The approach is standoff or close", "SR 24.0")
        if order.approach == "standoff" and not LONG_ARMED(view, unit, False):
            raise Illegal(f"{unit.name} can't do that from stand-off range", "SR 24.0")
        require_column(view, by_unit(unit, target))
        require_runway(view, unit)
        if target.kind not in AIR_DEFENSES or unit not in TRACK_HUNTERS(view, decision.side):
            (require_hq_ready if unit.counter.ground else require_in_range)(view, unit, target.place)

    def spend(self, game: Game, decision: AirStrikes, order: Bombard) -> None:
        unit, target = game.units[order.unit], known(game, order.target)
        reach_stage(game, decision.side, _unit_stage(unit, target))
        if unit.counter.ground:
            use_hq(game, unit.id, target.place)
        else:
            fly_mission(game, unit)

    def apply(self, game: Game, decision: AirStrikes, order: Bombard) -> None:
        unit = game.units[order.unit]
        self.spend(game, decision, order)
        if unit.counter.ground:
            strike(game, by_unit(unit, known(game, order.target)))
        else:
            game.push(Approach(helicopter_package(game, decision.side, order)), Deliver())

    def offer(self, view: View, decision: AirStrikes, draft: Draft, slot: str) -> Iterable[str]:
        hunters = [unit.id for unit in TRACK_HUNTERS(view, decision.side)]
        if slot == "unit":
            target = describe(view, draft.one("target"))
            if target and target.kind in AIR_DEFENSES:
                return hunters
            return _within_range(view, decision.side, target.place) if target else ()
        long_armed = [unit.id for unit in view.forces(decision.side) if LONG_ARMED(view, unit, False)]
        if slot == "approach":
            return ("standoff", "close") if draft.one("unit") in long_armed else ()
        kinds = ("land", "island", "sea") if long_armed else ("land", "island")
        targets = (known(view, id) for id in strike_targets(view, decision.side))
        return [t.id for t in targets if view.board.kind(t.place) in kinds or (hunters and t.kind in AIR_DEFENSES)]
