"""Who fires ballistic missiles, cruise missiles and Naval SSMs, and how far (GSR 5.5.3.5.3, 14.0 to 14.2)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from engine.advanced.air.forces import in_box, one_of_each, own_planes, send
from engine.advanced.detection import strike_targets
from engine.advanced.nations import require_committed, withdrawing
from engine.advanced.state import BALLISTIC_MISSILES, CRUISE_MISSILES, LAUNCHED
from engine.advanced.strikes.declared import Missile, Weapon
from engine.advanced.strikes.missiles import can_be_aimed, launch, require_missile, require_pregame_left
from engine.advanced.strikes.orders import Ballistic, Cruise, MissileStrikes
from engine.advanced.targets import Target, known
from engine.components.board import Board, kept_with_board
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer, Rules, Value, allowed
from engine.core.view import Unit, View, remembered
from engine.iran.events import MissileFired
from engine.iran.gulf_allies import gulf_boxes
from engine.iran.missiles.firing import expend, require_launcher
from engine.iran.missiles.placement import gulf_of
from engine.iran.orders import Fire
from engine.iran.sorties import quarry
from engine.iran.state import DIEGO_GARCIA, IRAN, Missiles, coast_side
from engine.series import limits
from engine.series.naval.control import ships
from engine.series.territory import holding_boxes

O = TypeVar("O", bound=Order)  # noqa: E741

RULES = Rules(rank=175)
# The Gulf Ally whose missiles reach both coasts.
CENTRAL = "UAE"
# The navies whose ships carry cruise missiles.
CRUISE_NAVIES = ("US", "PRC")
BALLISTIC_SHOTS: Value[str, int] = Value()

BALLISTIC_MOST = Constant("ballistic-most")
BALLISTIC_COAST = Constant("ballistic-coast")
BALLISTIC_FIRED = Limits[str]("phase", "ballistic {}")


class Launcher(Answer[MissileStrikes, O]):
    """A launcher's order pays for one missile and declares it, which is all that it does."""

    def missile(self, view: View, side: str, order: O) -> Missile:
        raise NotImplementedError

    def pay(self, game: Game, missile: Missile) -> None:
        raise NotImplementedError

    def declare(self, game: Game, missile: Missile) -> None:
        self.pay(game, missile)
        launch(game, missile)

    def spend(self, game: Game, decision: MissileStrikes, order: O) -> None:
        self.declare(game, self.missile(game, decision.side, order))

    def apply(self, game: Game, decision: MissileStrikes, order: O) -> None:
        self.spend(game, decision, order)


def launcher_of(view: View, order: O) -> Launcher[O]:
    answer = view.rules.answers[MissileStrikes][type(order)]
    assert isinstance(answer, Launcher)
    return answer


@remembered
def missile_targets(view: View, side: str, weapon: Weapon) -> list[str]:
    """Return the detected targets of the kinds that a weapon can strike, in range or not."""
    return [id for id in strike_targets(view, side) if can_be_aimed(view, weapon, known(view, id))]


def ballistic_shots(view: View, side: str) -> int:
    """Return how many ballistic missiles a side has in hand."""
    return BALLISTIC_SHOTS(view, side, view.track(BALLISTIC_MISSILES, side))


@kept_with_board(most=8)
def _near_the_coast(board: Board, hexes: int) -> dict[str, set[str]]:
    """Return the hexes near the coast, by gulf."""
    near: dict[str, set[str]] = {}
    for hex in board.hexes.values():
        zones = {board.zone(id) for id in (hex.id, *board.neighbours(hex.id))} - {""} if hex.coastal else ()
        for zone in zones:
            near.setdefault(zone, set()).update(board.within(hex.id, hexes))
    return near


def _ashore(view: View) -> bool:
    return any(
        unit.counter.ground and view.board.kind(unit.at) in ("land", "island") for unit in view.forces(view.allied)
    )


def _require_ballistic_range(view: View, side: str, place: str) -> None:
    board = view.board
    kind = board.kind(place)
    if side != view.allied:
        if kind not in ("land", "island") and place not in gulf_boxes(view):
            reason = "Non-Allied ballistic missiles reach the map, the islands and the Gulf Allies, and nothing else"
            raise Illegal(reason, "GSR 14.2.2")
        return
    if kind in ("land", "island") and _ashore(view):
        return
    coasts = _near_the_coast(board, view.const(BALLISTIC_COAST))
    hosts = (board.boxes[id] for id in holding_boxes(view, side) if id in gulf_boxes(view))
    for box in (box for box in hosts if not withdrawing(view, box.nation)):  # GSR 14.3.9
        zones = coasts if box.nation == CENTRAL else (box.zone,)
        if any(place in coasts.get(zone, ()) or (kind == "island" and board.zone(place) == zone) for zone in zones):
            return
    advice = "They fire from ground units on the map or an island, or from a Gulf Ally that has intervened."
    raise Illegal(f"{view.name(place)} is out of range of your ballistic missiles", "GSR 14.2.2", advice)


def _require_ballistic_left(view: View, side: str) -> None:
    require_pregame_left(view)
    if not view.track(BALLISTIC_MISSILES, side):
        raise Illegal("You have no Ballistic Missile Points", "GSR 14.2")
    if limits.used(view, BALLISTIC_FIRED[side]) >= (most := view.const(BALLISTIC_MOST)):
        raise Illegal(f"Each side fires {most} ballistic missiles a strike phase", "GSR 14.2")


@RULES.answer(MissileStrikes, Ballistic)
class FireBallistic(Launcher[Ballistic]):
    def missile(self, view: View, side: str, order: Ballistic) -> Missile:
        return Missile(side, "ballistic", "", order.target)

    def check(self, view: View, decision: MissileStrikes, order: Ballistic) -> None:
        if order.hq:
            raise Illegal("No HQ fires ballistic missiles: they come from your points", "GSR 14.2")
        _require_ballistic_left(view, decision.side)
        target = require_missile(view, self.missile(view, decision.side, order))
        _require_ballistic_range(view, decision.side, target.place)

    def pay(self, game: Game, missile: Missile) -> None:
        limits.spend(game, BALLISTIC_FIRED[missile.side])
        game.add_to_track(BALLISTIC_MISSILES, missile.side, -1)

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "target" and allowed(_require_ballistic_left, view, decision.side):
            return missile_targets(view, decision.side, "ballistic")
        return ()


def _require_points(view: View, nation: str, name: str, rule: str) -> None:
    require_committed(view, nation, name, rule)
    if not view.track(CRUISE_MISSILES, nation):
        raise Illegal(f"{view.components.nations[nation].name} has no Cruise Missile Points", "GSR 14.0")


def within_cruise_range(view: View, place: str, target: Target) -> bool:
    """Return whether a cruise missile from a ship in that place reaches a target (GSR 14.1.1)."""
    if view.board.zone(place):
        return target.place != DIEGO_GARCIA
    return target.place == DIEGO_GARCIA or (target.kind == "ship" and target.place == place)


def _require_launching_ship(view: View, ship: Unit, target: Target) -> None:
    if not ship.counter.warship or ship.counter.nation not in CRUISE_NAVIES:
        raise Illegal(f"{ship.name} carries no cruise missiles", "GSR 14.0")
    if view.board.kind(ship.at) not in ("sea", "inshore", "at-sea"):
        raise Illegal(f"{ship.name} is in port", "GSR 14.0")
    _require_points(view, ship.counter.nation, ship.name, "GSR 14.3.9.4")
    if limits.used(view, LAUNCHED[ship.id]):
        raise Illegal(f"{ship.name} has launched its cruise missile in this strike phase", "GSR 14.0")
    if not within_cruise_range(view, ship.at, target):
        raise Illegal(f"{target.name} is out of range of {ship.name}", "GSR 14.1.1")


def missile_bombers(view: View, side: str) -> list[str]:
    """Return a ready bomber of each type that can launch a cruise missile, whatever the weather (SR 22.2.1)."""
    return one_of_each(plane for plane in in_box(view, side, "ready") if plane.has("cruise"))


def _launcher(view: View, side: str, order: Cruise) -> str:
    """Return the launcher. Unless one is named it is a ship if any can, since that costs no mission."""
    target = known(view, order.target)
    if order.ship and order.bomber:
        raise Illegal("Name a ship or a bomber, not both", "GSR 14.0")
    if order.ship:
        _require_launching_ship(view, view.own(side, [order.ship])[0], target)
        return order.ship
    if order.bomber:
        (plane,) = own_planes(view, side, [order.bomber], "ready")
        if not plane.has("cruise"):
            raise Illegal(f"{plane.id} carries no cruise missiles", "GSR 14.0")
        _require_points(view, plane.counter.nation, plane.id, "GSR 14.3.9.2")
        return plane.id
    by_ship = (replace(order, ship=ship.id) for ship in ships(view) if ship.side == side)
    by_air = (replace(order, bomber=id) for id in missile_bombers(view, side))
    for named in (*by_ship, *by_air):
        if allowed(_launcher, view, side, named):
            return named.ship or named.bomber
    advice = (
        "It takes a Cruise Missile Point, and a ready bomber or a ship in range that has not launched in this phase."
    )
    raise Illegal("You have nothing to launch it", "GSR 14.0", advice)


@RULES.answer(MissileStrikes, Cruise)
class FireCruise(Launcher[Cruise]):
    def missile(self, view: View, side: str, order: Cruise) -> Missile:
        """A launcher that is named is taken unchecked, since an umpire may have allowed it."""
        id = order.ship or order.bomber or _launcher(view, side, order)
        nation = (view.components.counters.get(id) or view.components.aircraft[id]).nation
        return Missile(side, "cruise", id, order.target, nation)

    def check(self, view: View, decision: MissileStrikes, order: Cruise) -> None:
        require_missile(view, Missile(decision.side, "cruise", order.ship or order.bomber, order.target))
        _launcher(view, decision.side, order)

    def pay(self, game: Game, missile: Missile) -> None:
        limits.spend(game, LAUNCHED[missile.launcher])
        game.add_to_track(CRUISE_MISSILES, missile.nation, -1)

    def declare(self, game: Game, missile: Missile) -> None:
        super().declare(game, missile)
        if missile.launcher not in game.units:
            bomber = own_planes(game, missile.side, [missile.launcher])
            send(game, bomber, "recovery", "launching a cruise missile", "GSR 14.0")

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        side = decision.side
        if slot == "ship":
            return [ship.id for ship in ships(view) if ship.side == side]
        if slot == "bomber":
            return missile_bombers(view, side)
        armed = any(view.track(CRUISE_MISSILES, id) for id, whose in view.scenario.side_of.items() if whose == side)
        return missile_targets(view, side, "cruise") if armed else ()


@RULES.answer(MissileStrikes, Fire)
class FireAtShip(Launcher[Fire]):
    def missile(self, view: View, side: str, order: Fire) -> Missile:
        return Missile(side, "anti-ship", order.site, order.box, IRAN)

    def check(self, view: View, decision: MissileStrikes, order: Fire) -> None:
        if decision.side != coast_side(view):
            raise Illegal("Only Iran has Naval SSMs", "GSR 5.5.3", "Use 'cruise' or 'ballistic'.")
        require_launcher(view, order.site)
        if not order.box:
            raise Illegal("Say which ship it strikes", "GSR 5.5.3.5.3", f"For example: fire {order.site} at CVN1")
        ship = quarry(view, decision.side, order.box, "GSR 5.5.3.5.3")
        require_missile(view, self.missile(view, decision.side, order))
        if view.board.zone(ship.at) != gulf_of(view, order.site):
            raise Illegal(f"{ship.name} is not in the gulf that {order.site} covers", "GSR 5.5.3.5")

    def declare(self, game: Game, missile: Missile) -> None:
        """Revealing the marker tells of the launch."""
        expend(game, MissileFired(missile.launcher, missile.target, "ship"))
        launch(game, missile, announce=False)

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if decision.side != coast_side(view):
            return ()
        return view.get(Missiles).sites if slot == "site" else missile_targets(view, decision.side, "anti-ship")
