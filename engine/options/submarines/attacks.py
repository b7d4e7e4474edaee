"""Torpedoes and cruise missiles from submarine markers (SS1 1.2.2, 1.2.3)."""

from collections.abc import Callable, Iterable

from engine.advanced.detection import strike_target, strike_targets
from engine.advanced.nations import require_committed
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.launchers import within_cruise_range
from engine.advanced.strikes.missiles import launch, require_missile
from engine.advanced.strikes.orders import MissileStrikes
from engine.advanced.strikes.table import Blow, strike
from engine.advanced.targets import Target, known
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Run
from engine.core.view import View
from engine.options.submarines import pool
from engine.options.submarines.navies import area, at_sea, boats_of, own_marker, require_free
from engine.options.submarines.orders import Subcruise, Torpedo, Torpedoes
from engine.options.submarines.pool import Marker
from engine.options.submarines.survival import SurvivalCheck, risk
from engine.series.naval.control import ships

RULES = Rules()
RULES.may_decline(Torpedoes)
TORPEDO, MISSILE = "SS1 1.2.2", "SS1 1.2.3"
SURFACE_COMBAT = "surface combat"
# The strike chart's last naval row.
STRONGEST = 3


def _occasion(view: View, rule: str) -> str:
    """A marker has a torpedo for each round of surface combat, and a missile for each strike phase."""
    return SURFACE_COMBAT if rule == TORPEDO else view.phase


def _require_hidden(view: View, marker: Marker, rule: str) -> None:
    require_free(view, marker, rule)
    require_committed(view, marker.nation, f"Sub {marker.number}", "GSR 14.3.9.4")
    if marker.revealed:
        raise Illegal(f"Sub {marker.number} has been revealed, and can't attack until next turn", rule)
    if _occasion(view, rule) in marker.spent:
        raise Illegal(f"Sub {marker.number} has already made its one attack", rule)


def _require_torpedo(view: View, marker: Marker, target: Target) -> None:
    _require_hidden(view, marker, TORPEDO)
    if area(view, target.place) != marker.at:
        raise Illegal(f"{target.name} is not in the waters of sub {marker.number}", TORPEDO)


def _require_launcher(view: View, marker: Marker) -> None:
    _require_hidden(view, marker, MISSILE)
    if not any(boat.cruise for boat in ([marker.boat] if marker.boat else boats_of(view, marker.nation))):
        raise Illegal(f"Sub {marker.number} carries no cruise missiles", MISSILE)


def _require_missile(view: View, marker: Marker, target: Target) -> None:
    """A submarine's missile has the reach of a ship in its box."""
    _require_launcher(view, marker)
    if not within_cruise_range(view, marker.at, target):
        raise Illegal(f"{target.name} is out of range of sub {marker.number}", "GSR 14.1.1")


def attacker(view: View, side: str, order: Torpedo | Subcruise) -> Marker:
    """Return the marker that attacks. Unless one is named, it is the likeliest to survive."""
    require: Callable[[View, Marker, Target], None] = (
        _require_missile if isinstance(order, Subcruise) else _require_torpedo
    )
    target = known(view, order.target)
    if order.submarine:
        require(view, marker := own_marker(view, side, order.submarine), target)
        return marker
    if able := [marker for marker in at_sea(view, side) if allowed(require, view, marker, target)]:
        return min(able, key=lambda marker: (risk(view, marker), -marker.boat.survivability) if marker.boat else (0, 0))
    advice = "It takes a real marker in range that is face down, no picket, and has not made its attack."
    raise Illegal(
        f"No submarine of yours can attack {target.name}", MISSILE if isinstance(order, Subcruise) else TORPEDO, advice
    )


def torpedo_blow(view: View, marker: Marker, ship: str) -> Blow:
    value = max(1, min(STRONGEST, marker.face.survivability // 2))
    return Blow(marker.side, "submarine", f"naval {value}", known(view, ship), marker.nation)


def _open_fire(game: Game, marker: Marker, what: str, rule: str) -> None:
    """The check comes after whatever is pushed next."""
    pool.change(game, marker, spent=(*marker.spent, _occasion(game, rule)))
    pool.show(game, marker, what, rule)
    game.push(SurvivalCheck(marker.side, marker.number))


@RULES.step("submarine-attacks")
def submarine_attacks(game: Game, side: str) -> None:
    game.push(Run("submarines-reload", side))
    game.ask(Torpedoes(side))


@RULES.step("submarines-reload")
def reload(game: Game, side: str) -> None:
    for marker in pool.markers(game, side):
        if SURFACE_COMBAT in marker.spent:
            pool.change(game, marker, spent=tuple(each for each in marker.spent if each != SURFACE_COMBAT))


@RULES.answer(Torpedoes, Torpedo)
class FireTorpedo(Answer[Torpedoes, Torpedo]):
    secret = True

    def check(self, view: View, decision: Torpedoes, order: Torpedo) -> None:
        if strike_target(view, decision.side, order.target).kind != "ship":
            raise Illegal("Torpedoes are for ships", TORPEDO)
        attacker(view, decision.side, order)

    def apply(self, game: Game, decision: Torpedoes, order: Torpedo) -> None:
        marker = attacker(game, decision.side, order)
        _open_fire(game, marker, f"attacks {game.name(order.target)}", TORPEDO)
        strike(game, torpedo_blow(game, marker, order.target))

    def offer(self, view: View, decision: Torpedoes, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "submarine":
            return [marker.number for marker in at_sea(view, decision.side)]
        return [ship.id for ship in ships(view) if view.hostile(decision.side, ship.side)]


@RULES.answer(MissileStrikes, Subcruise)
class FireMissile(Answer[MissileStrikes, Subcruise]):
    secret = True

    def check(self, view: View, decision: MissileStrikes, order: Subcruise) -> None:
        require_missile(view, Missile(decision.side, "cruise", "a submarine", order.target))
        attacker(view, decision.side, order)

    def apply(self, game: Game, decision: MissileStrikes, order: Subcruise) -> None:
        marker = attacker(game, decision.side, order)
        _open_fire(game, marker, "launches a cruise missile", MISSILE)
        launch(game, Missile(marker.side, "cruise", "a submarine", order.target, marker.nation))

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[Word]:
        armed = [marker.number for marker in at_sea(view, decision.side) if allowed(_require_launcher, view, marker)]
        return strike_targets(view, decision.side) if armed and slot == "target" else armed
