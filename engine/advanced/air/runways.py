"""Air units that are grounded because their runways are struck, lost or all closed (SR 22.6.1, GSR 13.6.1, 13.7)."""

from dataclasses import replace
from math import ceil

from engine.advanced.air.bases import base_of
from engine.advanced.air.forces import base_name, based_at
from engine.advanced.air.picking import PickAircraft
from engine.advanced.air.state import AirForces
from engine.advanced.damage.state import Damage
from engine.advanced.state import IRAN_BASE
from engine.advanced.targets import RUNWAYS, Target, installations, level, runways_in
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import View, unchanging
from engine.series.state import NON_ALLIED
from engine.series.territory import CAPTURED, DESTROYED, Presence, controller, owner

RULES = Rules(rank=72)
RULE = "SR 22.6.1"


@unchanging
def runways(view: View) -> dict[str, list[Target]]:
    """Return the airbases and airfields of each Basing Box (SR 22.1)."""
    found: dict[str, list[Target]] = {}
    for site in installations(view.components).values():
        if site.kind in RUNWAYS:
            found.setdefault(base_of(view, site.place), []).append(site)
    return found


def _side(view: View, base: str) -> str:
    return NON_ALLIED if base == IRAN_BASE else view.scenario.guests.get(base, view.allied)


def _held(view: View, site: Target) -> bool:
    """Damage to a runway that has been captured is nobody's concern (SR 27.7.1)."""
    return controller(view, site.place) == owner(view, site.place)


def _record(game: Game, site: Target) -> None:
    forces = game.get(AirForces)
    if site.id not in forces.runways_lost:
        game.put(replace(forces, runways_lost=(*forces.runways_lost, site.id)))


def note_lost(game: Game, site: Target) -> None:
    """Count a runway that has just been destroyed, if its first owner held it."""
    if site.kind in RUNWAYS and _held(game, site):
        _record(game, site)


@RULES.on(CAPTURED)
def note_captured(game: Game, presence: Presence) -> None:
    """A wreck was counted when it was destroyed, and is not again while it is under repair (SR 12.1.2, 27.9.1)."""
    for site in runways_in(game, presence.place):
        wrecked = level(game, site.id) >= DESTROYED or game.get(Damage).under_repair(site.id)
        if not (_held(game, site) or wrecked):
            _record(game, site)


def _half(count: int) -> int:
    return max(1, count // 2) if count else 0


@RULES.step("ground-aircraft")
def ground_aircraft(game: Game, _: str) -> None:
    """The owner picks for its struck runways, and then the enemy for those newly lost. That count begins afresh."""
    forces = game.get(AirForces)
    by_owners, by_enemies = [], []
    counted: set[str] = set()
    for base, sites in runways(game).items():
        if base in forces.without_runways:  # GSR 13.7
            continue
        side = _side(game, base)
        name = base_name(game, base)
        own = (site for site in sites if _held(game, site) and not game.get(Damage).under_repair(site.id))
        if struck := sum(0 < level(game, site.id) < DESTROYED for site in own):
            by_owners.append(PickAircraft(side, base, _half(struck), "ground", f"struck runways in {name}", RULE))
        if lost := [site.id for site in sites if site.id in forces.runways_lost]:
            why = f"runways lost in {name}"
            by_enemies.append(PickAircraft(game.enemy(side), base, _half(len(lost)), "ground", why, RULE))
            counted.update(lost)
    game.put(replace(forces, runways_lost=tuple(id for id in forces.runways_lost if id not in counted)))
    game.push(*by_owners, *by_enemies)


def _closed(view: View, site: Target) -> bool:
    return level(view, site.id) >= 2 or view.get(Damage).under_repair(site.id) or not _held(view, site)


@RULES.step("check-runways")
def check_runways(game: Game, _: str) -> None:
    """Ground half the air units of a Basing Box that has no usable runway (GSR 13.7)."""
    closed = tuple(base for base, sites in runways(game).items() if all(_closed(game, site) for site in sites))
    game.put(replace(game.get(AirForces), without_runways=closed))
    for base in closed:
        half = ceil(len(based_at(game, base)) / 2)
        why = f"no runways in {base_name(game, base)}"
        game.push(PickAircraft(_side(game, base), base, half, "ground", why, "GSR 13.7"))
