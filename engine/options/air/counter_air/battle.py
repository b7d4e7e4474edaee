"""The markers under fire and against each other, and the level that follows (SS4 4.5.3.2.3 to SS4 4.5.3.2.5)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.defenses import COVER, DEFENSES, Cover, Defenses, enemies_near
from engine.advanced.air.fights.engaging import ENGAGED
from engine.advanced.air.forces import Plane, best_fighters, planes
from engine.advanced.air.gauntlet import Detect, Penetrate
from engine.advanced.air.missions import come_home, launch, mission
from engine.advanced.air.package import Package
from engine.advanced.air.results import volleys
from engine.advanced.air.state import AirForces
from engine.advanced.air.superiority import air_combat, fighters, set_air_level
from engine.components.board import Board
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules
from engine.core.state import Run, Step
from engine.core.view import View
from engine.options.air.common import AirNoted
from engine.options.air.counter_air.assigning import COUNTER_AIR_MARKERS, defenders, new_marker, seal_name
from engine.options.air.counter_air.markers import (
    CounterAir,
    Marker,
    announce,
    enemy_markers,
    enemy_numbered,
    keep,
    markers,
    members,
    numbered,
    open_marker,
    tidy,
    within,
)
from engine.options.air.counter_air.orders import Sweep, Sweeping
from engine.options.air.strain import Strain, TakeStation
from engine.series.air.points import superiority
from engine.series.orders import Auto
from engine.series.sequence import first_side
from engine.series.state import side_name
from engine.series.territory import EMPLACEMENTS, controller, destroyed, installations

RULES = Rules()
RULES.may_decline(Sweeping)
RULE = "SS4 4.5.3.2.4"

COUNTER_AIR_RADAR = Constant("counter-air-radar")
COUNTER_AIR_ATTACK = Constant("counter-air-attack")
COUNTER_AIR_ELIMINATED = Constant("counter-air-eliminated")
COUNTER_AIR_DAMAGED = Constant("counter-air-damaged")
COUNTER_AIR_ABORTED = Constant("counter-air-aborted")


@RULES.step("open-commitments")
def declare_markers(game: Game, _: str) -> None:
    game.put(replace(game.get(CounterAir), declared=True))
    attacker = first_side(game)
    game.push(
        Run("place-patrols"),
        *(Run("patrols-under-fire", side) for side in defenders(game)),
        Run("sweeps", attacker),
        Run("patrols-under-fire", attacker),
        Run("counter-air-combat"),
    )


def patrol_package(view: View, marker: Marker) -> Package:
    return Package(marker.side, "patrol", marker.place, tuple(plane.id for plane in members(view, marker)))


@RULES.step("patrols-under-fire")
def patrols_under_fire(game: Game, side: str) -> None:
    game.push(*(SeekMarker(side, marker.number) for marker in markers(game, side) if marker.place), Run("tidy-patrols"))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SeekMarker(Step):
    tag = "seek-marker"
    side: str
    number: int

    def run(self, game: Game) -> None:
        marker = numbered(game, self.side, self.number)
        if marker and (patrol := patrol_package(game, marker)).flyers:
            announce(game, marker, "sought")
            number = launch(game, replace(patrol, concealed=not marker.opened))
            game.push(Detect((number,)), FireAtMarker(self.number, number))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class FireAtMarker(Step):
    """The rolls would give a marker's air units away, so one that is fired on is opened."""

    tag = "fire-at-marker"
    marker: int
    mission: int

    def run(self, game: Game) -> None:
        patrol = mission(game, self.mission)
        marker = numbered(game, patrol.side, self.marker)
        if marker and any(volleys(game, patrol, id) for id in patrol.flyers):
            open_marker(game, marker)
            game.push(Penetrate(self.mission, TakeStation(strains=True)), Run("patrols-thinned"))
        else:
            self.skip(game)

    def skip(self, game: Game) -> None:
        come_home(game, self.mission)


@RULES.step("tidy-patrols")
def tidy_patrols(game: Game, _: str) -> None:
    tidy(game)


def _in_sight(board: Board, start: str, end: str) -> bool:
    """Return whether the straightest line between two hexes misses mountains. Along a hexside, either hex will do."""

    def cube(id: str) -> tuple[int, int, int]:
        hex = board.hexes[id]
        row = hex.row - (hex.column + 1) // 2
        return hex.column, row, -hex.column - row

    length = board.distance(start, end)
    for step in range(1, length):
        aims = [a * (length - step) + b * step for a, b in zip(cube(start), cube(end), strict=True)]
        off = {
            id: sum((length * at - aim) ** 2 for at, aim in zip(cube(id), aims, strict=True))
            for id in board.within(start, step)
        }
        if all(board.hexes[id].terrain == "mountain" for id in off if off[id] == min(off.values())):
            return False
    return True


def _enemy_installations(view: View, package: Package, hexes: int) -> list[str]:
    """Return the hexes within reach that have one. A Naval SSM marker is one, and a ruin is not (GSR 5.5.3)."""
    sites = EMPLACEMENTS(view, None)
    built = (id for id in view.board.within(package.place, hexes) if id in sites or installations(view, id))
    return [id for id in built if view.hostile(package.side, controller(view, id))]


@RULES.on(COVER)
def radars_reach_further(view: View, package: Package, so_far: Cover) -> Cover:
    reach = view.const(COUNTER_AIR_RADAR)
    if package.task != "patrol" or so_far == "normal" or package.place not in view.board.hexes:
        return so_far
    hqs = (unit.at for unit in enemies_near(view, package, reach) if unit.counter.kind == "hq")
    posts = (*hqs, *_enemy_installations(view, package, reach))
    return "normal" if any(_in_sight(view.board, post, package.place) for post in posts) else so_far


@RULES.on(DEFENSES)
def guns_only_close_by(view: View, package: Package, met: Defenses) -> Defenses:
    """AAA fires in a box that is not at sea, and on the map next to an enemy unit, airfield or installation."""
    if package.task != "patrol":
        return met
    if package.place not in view.board.hexes:
        return replace(met, aaa=view.board.kind(package.place) != "at-sea")
    near = view.board.within(package.place, 1)
    runways = (id for id in near if view.board.hexes[id].air and not destroyed(view, id, "air"))
    airfield = any(view.hostile(package.side, controller(view, id)) for id in runways)
    manned = any(unit.counter.ground or unit.counter.ship for unit in enemies_near(view, package, 1))
    return replace(met, aaa=manned or airfield or bool(_enemy_installations(view, package, 1)))


def in_reach(view: View, marker: Marker) -> list[Marker]:
    """Return the enemy's markers that a marker could attack."""
    enemies = () if marker.attacks or not marker.place else enemy_markers(view, marker.side)
    return [enemy for enemy in enemies if within(view, marker.place, enemy.place, view.const(COUNTER_AIR_ATTACK))]


@RULES.step("sweeps")
def sweeps(game: Game, side: str) -> None:
    game.put(replace(game.get(CounterAir), before=game.get(AirForces).units))
    game.ask(Sweeping(side))


@RULES.answer(Sweeping, Sweep)
class Attack(Answer[Sweeping, Sweep]):
    secret = True

    def check(self, view: View, decision: Sweeping, order: Sweep) -> None:
        marker = numbered(view, decision.side, order.marker)
        enemy = enemy_numbered(view, decision.side, order.enemy)
        if marker is None or enemy is None:
            whose, number = ("The enemy has", order.enemy) if marker else ("You have", order.marker)
            raise Illegal(f"{whose} no marker {number}", RULE)
        if marker.attacks:
            raise Illegal(f"{marker.label} is already attacking", RULE)
        if enemy not in in_reach(view, marker):
            reach = view.const(COUNTER_AIR_ATTACK)
            raise Illegal(f"{enemy.label} is not within {reach} hexes of {marker.label}, or in its box", RULE)
        for id in order.aircraft:
            if id not in marker.aircraft or order.aircraft.count(id) > 1:
                raise Illegal(f"{id[:40]} is not in {marker.label}, or is named twice", RULE)
        most = view.const(COUNTER_AIR_MARKERS)
        if 0 < len(order.aircraft) < len(marker.aircraft) and new_marker(view, decision.side).number > most:
            raise Illegal(f"Each side has {most} markers, so none is left to split into", RULE)

    def apply(self, game: Game, decision: Sweeping, order: Sweep) -> None:
        marker = numbered(game, decision.side, order.marker)
        enemy = enemy_numbered(game, decision.side, order.enemy)
        assert marker and enemy
        if order.aircraft and (rest := tuple(id for id in marker.aircraft if id not in order.aircraft)):
            parent = keep(game, replace(marker, aircraft=rest))
            marker = replace(new_marker(game, decision.side), aircraft=order.aircraft, place=parent.place)
            announce(game, marker, "split", parent.label)
        announce(game, keep(game, replace(marker, place=enemy.place, attacks=enemy.number)), "attacks", enemy.label)
        state = game.get(CounterAir)
        game.put(replace(state, sent_against=state.sent_against | dict.fromkeys(marker.aircraft, enemy.side)))

    def offer(self, view: View, decision: Sweeping, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "marker":
            return [marker.number for marker in markers(view, decision.side)]
        if (marker := numbered(view, decision.side, draft.number("marker"))) is None:
            return ()
        return marker.aircraft if slot == "aircraft" else [enemy.number for enemy in in_reach(view, marker)]


def natural_sweeps(view: View, side: str) -> Iterator[Sweep]:
    """Attack with each marker whose best fighter matches the best that a marker in reach has, or could have."""
    for marker in markers(view, side):
        own = best_fighters(members(view, marker))
        for enemy in sorted(in_reach(view, marker), key=lambda enemy: _attackers(view, enemy)):
            theirs = best_fighters(members(view, enemy) if enemy.opened else fighters(view, enemy.side))
            if own and (not theirs or own[0].fighter_rank >= theirs[0].fighter_rank):
                yield Sweep(marker.number, enemy.number)
                break


def _attackers(view: View, enemy: Marker) -> int:
    return sum(marker.attacks == enemy.number for marker in enemy_markers(view, enemy.side))


@RULES.answer(Sweeping, Auto)
class AttackNaturally(Answer[Sweeping, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Sweeping, order: Auto) -> None:
        while sweep := next(natural_sweeps(game.view(decision.side), decision.side), None):
            Attack().apply(game, decision, sweep)
        game.close(decision)


@RULES.step("counter-air-combat")
def counter_air_combat(game: Game, _: str) -> None:
    """Nothing is left to choose by the markers, so every one is opened."""
    game.unseal(seal_name(game))
    for marker in game.get(CounterAir).markers:
        open_marker(game, marker)
    clashes = (Clash(side, marker.number) for side in defenders(game) for marker in markers(game, side))
    game.push(*clashes, Run("end-clashes"))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Clash(Step):
    """A defensive marker fights all that attack it."""

    tag = "clash"
    side: str
    number: int

    def run(self, game: Game) -> None:
        attackers = [marker for marker in enemy_markers(game, self.side) if marker.attacks == self.number]
        if attackers and (defender := numbered(game, self.side, self.number)):
            engaged = tuple(id for marker in (*attackers, defender) for id in marker.aircraft)
            game.put(replace(game.get(CounterAir), engaged=engaged))
            game.push(Run("air-combat"))


@RULES.step("air-combat")
def only_in_a_clash(game: Game, _: str) -> None:
    if game.get(CounterAir).engaged:
        air_combat(game, "")


@RULES.on(ENGAGED)
def those_of_the_clash(view: View, _: None, flight: list[Plane]) -> list[Plane]:
    engaged = view.get(CounterAir).engaged
    return [plane for plane in flight if plane.id in engaged] if engaged else flight


@RULES.step("end-clashes")
def end_clashes(game: Game, _: str) -> None:
    game.put(replace(game.get(CounterAir), engaged=()))
    game.put(Strain())
    tidy(game)


def _points_for(view: View, plane: Plane) -> int:
    was = view.get(CounterAir).before.get(plane.id)
    if was is None or was.box == "eliminated":
        return 0
    if not plane.steps:
        return view.const(COUNTER_AIR_ELIMINATED)
    damaged, aborted = plane.reduced and not was.reduced, plane.box == "aborted" != was.box
    return damaged * view.const(COUNTER_AIR_DAMAGED) + aborted * view.const(COUNTER_AIR_ABORTED)


def _credited(view: View, plane: Plane) -> str:
    """Return the side that scores for an air unit's loss. Of two defenders, it is the one that it attacked."""
    if plane.side != first_side(view):
        return first_side(view)
    only, *others = defenders(view)
    return view.get(CounterAir).sent_against.get(plane.id, "" if others else only)


@RULES.step("air-level")
def by_points(game: Game, _: str) -> None:
    sides, flight = game.scenario.sides, planes(game).values()
    points = dict.fromkeys(sides, 0)
    for plane in flight:
        if side := _credited(game, plane):
            points[side] += _points_for(game, plane)
    game.put(replace(game.get(CounterAir), before={}, sent_against={}))
    tally = ", ".join(f"{side_name(side)} {number}" for side, number in points.items())
    game.tell(AirNoted(f"Air Superiority Points: {tally}", "SS4 4.5.3.2.5"))
    set_air_level(game, superiority(game, points))
