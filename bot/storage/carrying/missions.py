"""Takes the mission that release 0.1 had in the air on through the present air defenses, from where it had got to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine.advanced.air import forces
from engine.advanced.air.gauntlet import ComeHome, GetThrough, Penetrate
from engine.advanced.air.interception import MeetMission
from engine.advanced.air.missions import missions, update
from engine.advanced.air.orders import Scramble
from engine.advanced.air.package import MINE, TRANSPORTS, Package
from engine.advanced.air.sortie import Approach
from engine.advanced.air.support import GiveSupport
from engine.advanced.air.transports import Touchdown
from engine.advanced.strikes.attacks import Attack
from engine.advanced.strikes.declared import Missile, Weapon
from engine.advanced.strikes.mining import DropMines
from engine.advanced.strikes.missiles import MissileArrives
from engine.advanced.targets import AIR_DEFENSES, known
from engine.components import Components
from engine.core.game import Game
from engine.core.ruleset import allowed
from engine.core.state import Run, Step, Waiting
from engine.core.tagged import dump, load
from engine.options.ground import persistent_chemicals
from engine.options.ground.light_artillery import Mount, TrucksLand
from engine.series.air.airmobile_points import pool_carrying
from engine.series.ground.support import AIR
from engine.series.naval.mines import minable_hexes, thickened
from engine.series.state import Fighting, Force

Json = dict[str, Any]

# Only one mission was ever in the air.
_NUMBER = 1
_DELIVERIES = ("deliver", "weasel-strike", "impact", "support-arrives", "touchdown", "trucks-land")


def restate(components: Components, agenda: list[Json], corners: dict[str, Json]) -> list[Json]:
    """Put the saved mission in the present words, and return the agenda with the present steps for it."""
    aloft = corners.get("skies", {}).pop("package", None)
    contaminated = corners.get("contamination", {}).pop("aimed_at", "")
    steps: list[Json] = []
    fire: list[str] = []
    waiting: Json | None = None
    for step in reversed(agenda):
        if (title := step.get("name", step["tag"])) in ("sam-fire", "aaa-fire", "fire-at-one"):
            fire.append(title)
        elif title == "approach":
            waiting = step["package"]
        elif title not in _DELIVERIES:
            steps.append(step)
        elif flown := waiting or aloft:
            package = _package(components, flown, title)
            delivery, *afterwards = _delivery(step, package, contaminated)
            if waiting:
                flight: list[Step] = [Approach(package, delivery)]
            else:
                package = replace(package, number=_NUMBER, detected=package.detected and fire != ["aaa-fire"])
                corners["skies"]["missions"] = [dump(Approach(package))["package"]]
                flight = [Penetrate(_NUMBER, delivery)] if fire else _past_the_guns(package, delivery)
            steps += map(dump, (*flight, *afterwards))
            waiting = None
    return steps[::-1]


def _package(components: Components, saved: Json, delivery: str) -> Package:
    """A Wild Weasel that screens is listed as such now, and one that strikes is not (SR 23.0)."""
    approach = load(Step, {"tag": Approach.tag, "package": saved})
    assert isinstance(approach, Approach)
    package = approach.package
    if delivery == "weasel-strike":
        return replace(package, weasels=(), weasel_strike=True)
    if delivery != "deliver":
        return package
    aircraft = (components.aircraft[id] for id in package.flyers if id in components.aircraft)
    screens = (*package.weasels, *(counter.id for counter in aircraft if "weasel" in counter.traits))
    return replace(package, weasels=tuple(id for id in package.flyers if id in screens))


def _delivery(step: Json, package: Package, contaminated: str) -> list[Step]:
    """Return what a flyer does once it is through, and then any steps that follow the whole mission."""
    match step["tag"]:
        case "impact":
            warhead = persistent_chemicals.WHY if contaminated == package.target else ""
            missile = Missile(package.side, _weapon(step, package), "", package.target, step["nation"], warhead)
            return [MissileArrives(missile), Run("missile-results")]
        case "support-arrives":
            return [GiveSupport()]
        case "touchdown":
            return [load(Step, step)]
        case "trucks-land":
            return [TrucksLand(), *map(Mount, package.flyers)]
    return [DropMines() if package.target.endswith("-minefield") else Attack()]


def _weapon(impact: Json, package: Package) -> Weapon:
    if impact["row"].startswith("naval"):
        return "anti-ship"
    return "ballistic" if package.task == "ballistic" else "drone" if package.task == "drone" else "cruise"


def _past_the_guns(package: Package, delivery: Step) -> list[Step]:
    """SAMs and AAA have been rolled for, so only the attack is left."""
    flyers = package.strikers[:1] if isinstance(delivery, Touchdown) else package.strikers
    return [*(GetThrough(_NUMBER, flyer, delivery) for flyer in flyers), ComeHome(_NUMBER)]


def complete(game: Game) -> None:
    """Note what the present rules know of a mission and of a battle's support, which takes the whole position."""
    for package in missions(game):
        if package.task == "strike":
            package = _as_a_strike(game, package)
        elif package.task in TRANSPORTS and (cargo := game.pick(package.flyers)):
            pool = pool_carrying(game, cargo) if package.task == "airmobile" else ""
            package = replace(package, origin=game.place_of(cargo[0]), pool=pool)
        update(game, package)
        _await_interceptors(game, package)
    _note_support_that_has_arrived(game)


def _as_a_strike(game: Game, package: Package) -> Package:
    target = known(game, package.target)
    if target.kind == "minefield":
        return _as_mining(game, package)
    if target.kind in AIR_DEFENSES and not any(id in forces.planes(game) for id in package.strikers):
        return replace(package, weasels=(), weasel_strike=True)
    return package


def _as_mining(game: Game, package: Package) -> Package:
    """The Mine marker flies in place of the air units, and to a hex in place of a sea box (SR 7.5.1, 23.6)."""
    forces.land(game, package.strikers)
    places = [package.place]
    if game.board.kind(package.place) in ("at-sea", "inshore"):
        places = list(minable_hexes(game, game.board.zone(package.place)))
    place = next((place for place in places if allowed(thickened, game, place)), "")
    marker = (MINE,) if place and package.strikers else ()
    flyers = (*marker, *package.weasels)
    return replace(package, task="mining", place=place or package.place, flyers=flyers, standoff=False)


def _await_interceptors(game: Game, package: Package) -> None:
    """Interceptors are sent now, and fight in a step of their own (SR 24.4)."""
    for index, step in enumerate(game.agenda):
        if isinstance(step, Waiting) and isinstance(scramble := step.decisions[0], Scramble):
            update(game, replace(package, early=True))
            game.agenda[index : index + 1] = MeetMission(_NUMBER), Waiting((replace(scramble, missions=(_NUMBER,)),))
            return


def _note_support_that_has_arrived(game: Game) -> None:
    fighting = game.get(Fighting)
    if not (fought := fighting.battle) or not game.scenario.advanced or Run("support-fire") in game.agenda:
        return
    attacker, defender = (
        replace(force, arrived=dict(_arrived(game, force)), turned_back={})
        for force in (fought.attacker, fought.defender)
    )
    game.put(replace(fighting, battle=replace(fought, attacker=attacker, defender=defender)))


def _arrived(game: Game, force: Force) -> Iterator[tuple[str, int]]:
    """Yield what each flyer of the missions that are over has brought. What a mission lost comes off them in turn."""
    for key, lost in force.turned_back.items():
        for id in force.aircraft if key == AIR else (key,):
            rating = forces.planes(game)[id].ratings.support if key == AIR else game.units[id].face.support
            yield id, max(0, rating - lost)
            lost = max(0, lost - rating)
