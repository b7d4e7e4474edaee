"""Ballistic missiles, cruise missiles and Naval SSM strikes (GSR 5.5.3.5.3, 14.0 to 14.2)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air.forces import one_of_each, own_planes, ready, send
from engine.advanced.air.missions import Approach, come_home
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.detection import strike_target, strike_targets
from engine.advanced.intervention import provoke
from engine.advanced.nations import require_committed
from engine.advanced.state import BALLISTIC_MISSILES, CRUISE_MISSILES, LAUNCHED, MISSILES_FIRED
from engine.advanced.strikes.events import Launched
from engine.advanced.strikes.orders import Ballistic, Cruise, MissileStrikes
from engine.advanced.strikes.table import BALLISTIC, CRUISE, Blow, require_column, strike
from engine.advanced.targets import Target, known
from engine.components.board import Board, kept_with_board
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Rules, Value, allowed
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.iran.events import MissileFired
from engine.iran.gulf_allies import gulf_boxes
from engine.iran.missiles.firing import expend, require_launcher
from engine.iran.missiles.placement import gulf_of
from engine.iran.orders import Fire
from engine.iran.sorties import quarry
from engine.iran.state import DIEGO_GARCIA, Missiles, coast_side
from engine.series import limits
from engine.series.naval.control import ships
from engine.series.territory import holding_boxes

RULES = Rules(rank=170)
RULES.may_decline(MissileStrikes)
NAVAL_SSM = "Naval SSM"
# The Gulf Ally whose missiles reach both coasts.
CENTRAL = "UAE"
MAY_LAUNCH: Check[Package] = Check()
# Whether air defense gets to fire at a ballistic missile.
DEFENDED: Value[Package, bool] = Value()
BALLISTIC_SHOTS: Value[str, int] = Value()

MISSILE_STRIKE = Constant("missile-strike")
BALLISTIC_MOST = Constant("ballistic-most")
BALLISTIC_COAST = Constant("ballistic-coast")
PREGAME_MISSILES = Constant("pregame-missiles")
BALLISTIC_FIRED = Limits[str]("phase", "ballistic {}")


def ballistic_shots(view: View, side: str) -> int:
    """Return how many ballistic missiles a side has in hand."""
    return BALLISTIC_SHOTS(view, side, view.track(BALLISTIC_MISSILES, side))


@RULES.step("missile-strikes")
def missile_strikes(game: Game, side: str) -> None:
    game.ask(MissileStrikes(side))


def require_pregame_left(view: View) -> None:
    if not view.turn and limits.used(view, MISSILES_FIRED) >= (most := view.const(PREGAME_MISSILES)):
        raise Illegal(f"Iran makes {most} missile attacks before the game", view.scenario.rule)


@kept_with_board(most=8)
def _near_the_coast(board: Board, hexes: int) -> dict[str, set[str]]:
    """Return the hexes near the coast, by gulf."""
    near: dict[str, set[str]] = {}
    for hex in board.hexes.values():
        zones = {board.zone(id) for id in (hex.id, *board.neighbours(hex.id))} - {""} if hex.coastal else ()
        for zone in zones:
            near.setdefault(zone, set()).update(board.within(hex.id, hexes))
    return near


def _require_ballistic_range(view: View, side: str, place: str) -> None:
    board, kind = view.board, view.board.kind(place)
    if side != view.allied:
        if kind not in ("land", "sea", "island") and place not in gulf_boxes(view):
            reason = "Non-Allied ballistic missiles reach the map, the islands and the Gulf Allies, and nothing else"
            raise Illegal(reason, "GSR 14.2.2")
        return
    if kind in ("land", "sea", "island") and _ashore(view):
        return
    coasts = _near_the_coast(board, view.const(BALLISTIC_COAST))
    for box in (board.boxes[id] for id in holding_boxes(view, side) if id in gulf_boxes(view)):
        zones = coasts if box.nation == CENTRAL else (box.zone,)
        if any(place in coasts.get(zone, ()) or (kind == "island" and board.zone(place) == zone) for zone in zones):
            return
    advice = "They fire from ground units on the map or an island, or from a Gulf Ally that has intervened."
    raise Illegal(f"{view.name(place) or 'That'} is out of range of your ballistic missiles", "GSR 14.2.2", advice)


def _ashore(view: View) -> bool:
    return any(
        unit.counter.ground and view.board.kind(unit.at) in ("land", "island") for unit in view.forces(view.allied)
    )


def ballistic_blow(view: View, side: str, order: Ballistic) -> Blow:
    return Blow(side, BALLISTIC, BALLISTIC, known(view, order.target))


def ballistic_package(view: View, side: str, order: Ballistic) -> Package | None:
    """Return a ballistic missile's flight, if anything can stop it."""
    package = replace(missile_package(view, side, order.target), task="ballistic")
    return package if DEFENDED(view, package, False) else None


def _require_ballistic_left(view: View, side: str) -> None:
    require_pregame_left(view)
    if not view.track(BALLISTIC_MISSILES, side):
        raise Illegal("You have no Ballistic Missile Points", "GSR 14.2")
    if limits.used(view, BALLISTIC_FIRED[side]) >= (most := view.const(BALLISTIC_MOST)):
        raise Illegal(f"Each side fires {most} ballistic missiles a strike phase", "GSR 14.2")


@RULES.answer(MissileStrikes, Ballistic)
class FireBallistic(Answer[MissileStrikes, Ballistic]):
    def check(self, view: View, decision: MissileStrikes, order: Ballistic) -> None:
        _require_ballistic_left(view, decision.side)
        target = missile_target(view, decision.side, order.target)
        require_column(view, ballistic_blow(view, decision.side, order))
        _require_ballistic_range(view, decision.side, target.place)

    def spend(self, game: Game, decision: MissileStrikes, order: Ballistic) -> None:
        side = decision.side
        limits.spend(game, BALLISTIC_FIRED[side])
        limits.spend(game, MISSILES_FIRED)
        game.add_to_track(BALLISTIC_MISSILES, side, -1)
        game.tell(Launched(side, "ballistic", "", order.target))

    def apply(self, game: Game, decision: MissileStrikes, order: Ballistic) -> None:
        side = decision.side
        self.spend(game, decision, order)
        if package := ballistic_package(game, side, order):
            game.push(Approach(package), Impact(BALLISTIC, BALLISTIC))
        else:
            strike(game, ballistic_blow(game, side, order))
        provoke(game, known(game, order.target))

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        return strike_targets(view, decision.side) if allowed(_require_ballistic_left, view, decision.side) else ()


def missile_target(view: View, side: str, id: str) -> Target:
    target = strike_target(view, side, id)
    if target.kind == "minefield":
        raise Illegal("Missiles lay no mines", "SR 7.5.1")
    if target.kind == "boats":
        raise Illegal("Only air units, warships and special forces attack patrol boats", "GSR 5.5.2.3")
    return target


def _require_points(view: View, nation: str, name: str) -> None:
    require_committed(view, nation, name, "GSR 14.3.9.4")
    if not view.track(CRUISE_MISSILES, nation):
        raise Illegal(f"{view.components.nations[nation].name} has no Cruise Missile Points", "GSR 14.0")


def _require_launching_ship(view: View, ship: Unit, target: Target) -> None:
    if not ship.counter.warship or view.board.kind(ship.at) in ("holding", "land"):
        raise Illegal(f"{ship.name} is not a ship at sea", "GSR 14.0")
    _require_points(view, ship.counter.nation, ship.name)
    if limits.used(view, LAUNCHED[ship.id]):
        raise Illegal(f"{ship.name} has launched its cruise missile in this strike phase", "GSR 14.0")
    ocean = target.place == DIEGO_GARCIA or (target.kind == "ship" and target.place == ship.at)
    if target.place == DIEGO_GARCIA if view.board.zone(ship.at) else not ocean:
        raise Illegal(f"{target.name} is out of range of {ship.name}", "GSR 14.1.1")


def launcher(view: View, side: str, order: Cruise) -> tuple[str, str]:
    """Return the launcher's id and nation. Unless one is named it is a ship if any can, since that costs no mission."""
    target = known(view, order.target)
    if order.ship and order.bomber:
        raise Illegal("Name a ship or a bomber, not both", "GSR 14.0")
    if order.ship:
        _require_launching_ship(view, view.own(side, [order.ship])[0], target)
        return order.ship, view.units[order.ship].counter.nation
    if order.bomber:
        (plane,) = own_planes(view, side, [order.bomber], "ready")
        if not plane.has("cruise"):
            raise Illegal(f"{plane.id} carries no cruise missiles", "GSR 14.0")
        _require_points(view, plane.counter.nation, plane.id)
        return plane.id, plane.counter.nation
    by_ship = (replace(order, ship=ship.id) for ship in ships(view) if ship.side == side)
    by_air = (replace(order, bomber=plane.id) for plane in ready(view, side) if plane.has("cruise"))
    for named in (*by_ship, *by_air):
        if allowed(launcher, view, side, named):
            return launcher(view, side, named)
    advice = (
        "It takes a Cruise Missile Point, and a ready bomber or a ship in range that has not launched in this phase."
    )
    raise Illegal("You have nothing to launch it", "GSR 14.0", advice)


def missile_package(view: View, side: str, target: str) -> Package:
    return Package(side, "cruise", known(view, target).place, (MISSILE,), target=target)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Impact(Step):
    """A missile or a salvo strikes, if air defense has not stopped it."""

    tag = "impact"
    striker: str
    row: str
    nation: str = ""

    def blow(self, view: View, package: Package) -> Blow:
        target, unit = known(view, package.target), view.units.get(self.striker)
        blow = Blow(package.side, self.striker, self.row, target, self.nation, unit=unit, penalty=package.penalty)
        return replace(blow, cruise=package.task in ("cruise", "drone"), burdens=package.borne_by(MISSILE))

    def run(self, game: Game) -> None:
        if (package := come_home(game)).flyers:
            strike(game, self.blow(game, package))

    def skip(self, game: Game) -> None:
        come_home(game)


@RULES.answer(MissileStrikes, Cruise)
class FireCruise(Answer[MissileStrikes, Cruise]):
    def check(self, view: View, decision: MissileStrikes, order: Cruise) -> None:
        require_pregame_left(view)
        require_column(view, Blow(decision.side, CRUISE, CRUISE, missile_target(view, decision.side, order.target)))
        launcher(view, decision.side, order)
        MAY_LAUNCH(view, missile_package(view, decision.side, order.target))

    def _launcher(self, view: View, side: str, order: Cruise) -> tuple[str, str]:
        """A launcher that is named is taken unchecked, since an umpire may have allowed it."""
        id = order.ship or order.bomber or launcher(view, side, order)[0]
        return id, (view.components.counters.get(id) or view.components.aircraft[id]).nation

    def spend(self, game: Game, decision: MissileStrikes, order: Cruise) -> None:
        side = decision.side
        id, nation = self._launcher(game, side, order)
        limits.spend(game, LAUNCHED[id])
        limits.spend(game, MISSILES_FIRED)
        game.add_to_track(CRUISE_MISSILES, nation, -1)
        game.tell(Launched(side, "cruise", id, order.target))
        if id not in game.units:
            send(game, own_planes(game, side, [id]), "recovery", "launching a cruise missile", "GSR 14.0")

    def apply(self, game: Game, decision: MissileStrikes, order: Cruise) -> None:
        side = decision.side
        _, nation = self._launcher(game, side, order)
        self.spend(game, decision, order)
        game.push(Approach(missile_package(game, side, order.target)), Impact(CRUISE, CRUISE, nation))
        provoke(game, known(game, order.target))

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        side = decision.side
        if slot == "ship":
            return [ship.id for ship in ships(view) if ship.side == side]
        if slot == "bomber":
            return one_of_each(plane for plane in ready(view, side) if plane.has("cruise"))
        armed = any(view.track(CRUISE_MISSILES, id) for id, whose in view.scenario.side_of.items() if whose == side)
        return strike_targets(view, side) if armed else ()


def ssm_impact(view: View) -> Impact:
    return Impact(NAVAL_SSM, f"naval {view.const(MISSILE_STRIKE)}")


@RULES.answer(MissileStrikes, Fire)
class FireAtShip(Answer[MissileStrikes, Fire]):
    def check(self, view: View, decision: MissileStrikes, order: Fire) -> None:
        if decision.side != coast_side(view):
            raise Illegal("Only Iran has Naval SSMs", "GSR 5.5.3", "Use 'cruise' or 'ballistic'.")
        require_pregame_left(view)
        require_launcher(view, order.site)
        if not order.box:
            raise Illegal("Say which ship it strikes", "GSR 5.5.3.5.3", f"For example: fire {order.site} at CVN1")
        ship = quarry(view, decision.side, order.box, "GSR 5.5.3.5.3")
        strike_target(view, decision.side, ship.id)
        if view.board.zone(ship.at) != gulf_of(view, order.site) or view.board.kind(ship.at) == "holding":
            raise Illegal(f"{ship.name} is not at sea in the gulf that {order.site} covers", "GSR 5.5.3.5")

    def apply(self, game: Game, decision: MissileStrikes, order: Fire) -> None:
        limits.spend(game, MISSILES_FIRED)
        expend(game, MissileFired(order.site, order.box, "ship"))
        game.push(Approach(missile_package(game, decision.side, order.box)), ssm_impact(game))

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if decision.side != coast_side(view):
            return ()
        return (
            view.get(Missiles).sites
            if slot == "site"
            else [ship.id for ship in ships(view) if ship.side == view.allied]
        )
