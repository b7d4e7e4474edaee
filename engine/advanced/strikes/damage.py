"""Strike markers: placing them, what they do, and their fall (SR 27.0, GSR 2.7, 5.5.2.3, 5.5.2.5)."""

from collections.abc import Iterator
from dataclasses import replace

from engine.advanced.air.bases import lose_the_wing
from engine.advanced.state import AREA_DETECTED, BOAT_RESERVE, DETECTED, PORTS_DESTROYED, STRIKE_MARKS
from engine.advanced.strikes.damage_events import Damaged
from engine.advanced.strikes.state import Damage, Hit
from engine.advanced.targets import (
    GROUND,
    INSTALLATIONS,
    RUNWAYS,
    TRACKS,
    Target,
    known,
    level,
    read_target,
    runways_in,
)
from engine.components.board import Span
from engine.components.charts import SIXTHS
from engine.components.counters import Mobility
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules, Trigger
from engine.core.view import Unit, View
from engine.iran.events import SiteChanged
from engine.iran.missiles.sites import change_site, remove_site
from engine.iran.patrol_boats import move_marker
from engine.iran.state import DIEGO_GARCIA, Missiles
from engine.series.beachheads import BEACHHEAD_REMOVED, beachheads, remove_beachhead
from engine.series.casualties import eliminate, lose_step
from engine.series.ground.bridges import REPAIRED, all_bridges, score_bridge, set_blown
from engine.series.ground.column import STRENGTH, Fighter
from engine.series.ground.costs import ALLOWANCE, BROKEN_BRIDGES, TOLLS, bridged
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.reinforcements import DEPLOYMENTS, Deployment
from engine.series.scoring import VP_AIRFIELD, VP_INSTALLATION, score
from engine.series.state import NON_ALLIED
from engine.series.territory import DAMAGE, DESTROYED, owner, settle_clearing_markers

RULES = Rules(rank=150)
LEVELS = {"": 0, "1": 1, "2": 2, "X": DESTROYED}
DOCK = f"{DIEGO_GARCIA}-port"

STRIKE_LEVEL_SET: Trigger[Target] = Trigger()
# A ship, an installation or a marker has been destroyed.
WRECKED: Trigger[Target] = Trigger()

PORTS_A_RESERVE = Constant("ports-a-reserve")


def set_level(game: Game, id: str, new: int, why: str, rule: str = "SR 27.0") -> None:
    if new == level(game, id):
        return
    target = known(game, id)
    if unit := game.units.get(id):
        marks = [mark for mark in unit.marks if mark not in STRIKE_MARKS]
        if new:
            marks.append(STRIKE_MARKS[new - 1])
        game.change(id, marks=tuple(sorted(marks)))
    else:
        _record(game, id, new)
    if target.kind == "ssm" and target.place in game.get(Missiles).sites:
        change_site(game, target.place, damaged=bool(new))
    game.tell(Damaged(id, target.place, new, why, rule))
    STRIKE_LEVEL_SET(game, target)
    if target.kind in INSTALLATIONS:
        settle_clearing_markers(game)  # SR 8.4.1.7


def _record(game: Game, id: str, new: int) -> None:
    damage = game.get(Damage)
    levels = {at: value for at, value in {**damage.levels, id: new}.items() if value}
    closed = DOCK in levels and (levels[DOCK] >= 2 or dock_closed(game))
    scored = tuple(at for at, value in levels.items() if value >= DESTROYED or at in damage.scored)
    game.put(replace(damage, levels=levels, dock_closed=closed, scored=scored))


def dock_closed(view: View) -> bool:
    """The dock is closed from Strike 2 until it is fully repaired (GSR 6.2.7.1)."""
    return level(view, DOCK) >= 2 or view.get(Damage).dock_closed


def note_collateral(game: Game, id: str, hit: Hit) -> None:
    damage = game.get(Damage)
    if (earlier := damage.collateral.get(id)) is None or (hit.nuclear, hit.level) > (earlier.nuclear, earlier.level):
        game.put(replace(damage, collateral={**damage.collateral, id: hit}))


def harm(game: Game, side: str, target: Target, amount: int, why: str, rule: str, *, scores: bool = True) -> None:
    """Apply a result of 1, 2 or X, which is 3, that `side` has got against a target."""
    kind, id = target.kind, target.id
    total = level(game, id) + amount
    if not amount:
        return
    if kind in TRACKS:
        game.add_to_track(TRACKS[kind][0], target.side, -amount, why, rule)
    elif kind == "boats":
        move_marker(game, game.board.zone(id), -amount, why)
    elif kind == "helicopter":
        note_collateral(game, id, Hit(side, amount))
    elif kind == "roads":
        set_level(game, id, max(level(game, id), min(2, amount)), why, rule)
    elif kind in GROUND:
        if amount < DESTROYED:
            set_level(game, id, min(2, total), why, rule)
        if total >= DESTROYED:
            lose_step(game, id, why, rule)
    elif kind == "beachhead":
        # No strike removes one (SR 8.5.8.2.1, 27.7.3).
        set_level(game, id, min(2, total), why, rule)
    elif total >= DESTROYED:
        destroy(game, side, target, why, rule, scores=scores)
    else:
        set_level(game, id, total, why, rule)
    if kind in (*RUNWAYS, "ship") and scores and total < DESTROYED:
        note_collateral(game, id, Hit(side, total))


@RULES.on(BEACHHEAD_REMOVED)
def markers_go_with_the_beachhead(game: Game, _: None) -> None:
    for target in [known(game, id) for id in game.get(Damage).levels]:
        if target.kind == "beachhead" and target.place not in beachheads(game):
            _record(game, target.id, 0)


def destroy(game: Game, side: str, target: Target, why: str, rule: str, *, scores: bool = True) -> None:
    """Destroy any target but a ground unit, a helicopter or a track."""
    kind = target.kind
    id = target.id
    place = target.place
    pays = scores and id not in game.get(Damage).scored  # SR 12.1.2
    spans = [bridge for bridge in all_bridges(game) if kind == "bridge" and place in bridge and bridged(game, *bridge)]
    if kind == "ship":
        for lost in (*(unit.id for unit in game.at(id)), id):
            eliminate(game, lost, why, rule)
        lose_the_wing(game, id)
    elif kind == "ssm":
        _record(game, id, 0)
        remove_site(game, SiteChanged(place, "destroyed" if game.get(Missiles).sites[place].real else "dummy"))
    elif kind == "beachhead":
        remove_beachhead(game, place, why)
    else:
        set_level(game, id, DESTROYED, why, rule)
    WRECKED(game, target)
    if kind in INSTALLATIONS and pays:
        points = game.const(VP_AIRFIELD if kind == "airfield" else VP_INSTALLATION)
        score(game, side, points, f"destroying {target.name}")
    if scores:
        for bridge in spans:
            score_bridge(game, side, bridge)
    if kind in RUNWAYS and scores:
        note_collateral(game, id, Hit(side, DESTROYED))
    if kind == "port" and owner(game, place) == NON_ALLIED:
        game.add_to_track(PORTS_DESTROYED, NON_ALLIED, 1)
        if game.track(PORTS_DESTROYED, NON_ALLIED) % game.const(PORTS_A_RESERVE) == 0:
            game.add_to_track(BOAT_RESERVE, NON_ALLIED, -1, "ports destroyed", "GSR 5.5.2.5")


@RULES.step("lift-markers")
def lift_markers(game: Game, _: str) -> None:
    """Petroleum facilities stay as they are, and a ship is mended only in Diego Garcia's port (GSR 6.2.7.1)."""
    dock_open = not dock_closed(game)
    game.unmark_all(DETECTED, AREA_DETECTED)
    game.put(replace(game.get(Damage), targeted={}))
    for id in (*game.get(Damage).levels, *(id for id in game.units if level(game, id))):
        target = known(game, id)
        stays = target.kind == "petroleum" or (
            target.kind == "ship" and not (dock_open and target.place == DIEGO_GARCIA)
        )
        if target.kind == "ssm" and target.place not in game.get(Missiles).sites:
            _record(game, id, 0)
        elif not stays and level(game, id) < DESTROYED:
            set_level(game, id, level(game, id) - 1, "")


@RULES.on(DAMAGE)
def by_its_markers(view: View, thing: tuple[str, str], _: int) -> int:
    """A Holding Box has a nominal airbase and port. An Off Map Zone is as good as its best runway (GSR 6.2.1)."""
    place, what = thing
    if view.board.kind(place) == "holding":
        return 0
    if what == "air":
        return min((level(view, site.id) for site in runways_in(view, place)), default=0)
    return level(view, f"{place}-{what}")


@RULES.on(DEPLOYMENTS)
def through_diego_garcias_port(view: View, deployment: Deployment) -> None:
    if deployment.place == DIEGO_GARCIA and dock_closed(view):
        raise Illegal("Nothing arrives at Diego Garcia until its port is repaired, unless on an AMPH", "GSR 6.2.7.1")


@RULES.on(STRENGTH)
def weakened(view: View, fighter: Fighter, strength: int) -> int:
    return max(min(1, strength), strength - level(view, fighter.unit.id))


@RULES.on(ALLOWANCE)
def slowed(view: View, unit: Unit, points: int) -> int:
    return max(0, points - level(view, unit.id))


@RULES.on(EFFICIENCY)
def shaken(view: View, unit: Unit, rating: int) -> int:
    return rating - level(view, unit.id)


@RULES.on(TOLLS)
def interdicted(view: View, _: Mobility) -> Iterator[tuple[str, int]]:
    for id, marker in view.get(Damage).levels.items():
        place, kind = read_target(id)
        if kind == "roads":
            yield place, marker * SIXTHS


@RULES.on(BROKEN_BRIDGES)
def bridges_down(view: View, _: None) -> Iterator[Span]:
    for id, marker in view.get(Damage).levels.items():
        place, kind = read_target(id)
        if kind == "bridge" and marker >= DESTROYED:  # SR 27.10.1
            yield from (bridge for bridge in view.board.bridges if place in bridge)


@RULES.on(REPAIRED)
def clear_the_wreck(game: Game, repaired: Span) -> None:
    """Take off the Destroyed marker (SR 27.10.2). Any other bridge that it stood for stays down."""
    for place in repaired:
        if level(game, id := f"{place}-bridge") >= DESTROYED:
            _record(game, id, 0)
            for bridge in game.board.bridges:
                if place in bridge and bridge != repaired:
                    set_blown(game, bridge, down=True)
