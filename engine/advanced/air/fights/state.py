"""Who is in the air combat that is going on, who faces whom, and the ways out of it (SR 22.6.4, 24.4.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from engine.advanced.air import forces
from engine.advanced.air.combat import LOAD
from engine.advanced.air.events import Round
from engine.advanced.air.missions import mission, update, without
from engine.advanced.air.package import TRANSPORTS, Package
from engine.advanced.air.state import AirForces
from engine.advanced.state import AWACS
from engine.core.game import Game
from engine.core.state import Corner
from engine.core.view import View
from engine.series.sequence import first_side

Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Fight(Corner):
    """A fight is one interception, or the whole of the combat for air superiority. Its pairs are in `AirForces`."""

    tag = "air-fight"
    # The number of the mission that is intercepted, or 0.
    mission: int = 0
    interceptors: tuple[str, ...] = ()
    round: Round = "long range"
    # Those that have been in an engagement, and those that have dropped their ordnance (SR 29.4).
    engaged: tuple[str, ...] = ()
    unladen: tuple[str, ...] = ()
    # Each is a flyer and the opponent that it has the advantage over: now, and in the next round.
    advantages: Pairs = ()
    gained: Pairs = ()
    # Of this round: the sides that engage no more, the target of each that has two, those that have fired, and
    # those in whose engagement anyone has.
    holding: tuple[str, ...] = ()
    aims: dict[str, str] = field(default_factory=dict)
    fired: tuple[str, ...] = ()
    under_fire: tuple[str, ...] = ()


def change_fight(game: Game, **changes: Any) -> None:
    game.put(replace(game.get(Fight), **changes))


def pairs(view: View) -> Pairs:
    return view.get(AirForces).pairs


def set_pairs(game: Game, engaged: Iterable[tuple[str, str]]) -> None:
    game.put(replace(game.get(AirForces), pairs=tuple(engaged)))


def opponents_of(view: View, id: str) -> list[str]:
    return [second if first == id else first for first, second in pairs(view) if id in (first, second)]


def engagements(view: View) -> list[tuple[str, ...]]:
    """Return the flyers of each engagement, which is one against one or two against one."""
    found: list[tuple[str, ...]] = []
    for pair in pairs(view):
        joined = next((index for index, ids in enumerate(found) if set(pair) & set(ids)), None)
        if joined is None:
            found.append(pair)
        else:
            found[joined] = tuple(dict.fromkeys((*found[joined], *pair)))
    return found


def intercepted(view: View) -> Package | None:
    number = view.get(Fight).mission
    return mission(view, number) if number else None


def charges(package: Package) -> tuple[str, ...]:
    """Return the flyers that a mission's escorts protect. All that it carries is one of them."""
    carried = package.task in TRANSPORTS and package.strikers
    return (LOAD, *package.weasels) if carried else package.flyers


def side_of(view: View, id: str) -> str:
    """Return a flyer's side. Only the intercepted side has any that is no air unit."""
    if plane := forces.planes(view).get(id):
        return plane.side
    return mission(view, view.get(Fight).mission).side


def laden(view: View, id: str) -> bool:
    package = intercepted(view)
    armed = package is not None and package.task in ("strike", "support") and id in package.strikers
    return armed and id not in view.get(Fight).unladen


def least_aware_first(view: View) -> list[str]:
    """Return the sides with the AWACS advantage last, or else the turn's first side (SR 22.6.1, 22.6.6)."""
    return sorted(view.scenario.sides, key=lambda side: (view.track(AWACS, side), side == first_side(view)))


def leave(game: Game, ids: Iterable[str]) -> None:
    """Take flyers out of the fight, and out of their mission. An air unit that has no other box goes home."""
    gone = tuple(ids)
    set_pairs(game, (pair for pair in pairs(game) if not set(pair) & set(gone)))
    if package := intercepted(game):
        change_fight(game, interceptors=tuple(id for id in game.get(Fight).interceptors if id not in gone))
        update(game, without(package, (*gone, *(package.strikers if LOAD in gone else ()))))
        forces.land(game, gone)


def turn_back(game: Game, ids: Iterable[str]) -> None:
    """Abort flyers. Carried units and helicopters stay where they set out from."""
    gone = tuple(ids)
    forces.abort(game, gone)
    leave(game, gone)
