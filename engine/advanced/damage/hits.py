"""Putting a result on any target (SR 27.0 to 27.2, 27.4, 27.5, 27.7.3, 27.10.1, GSR 5.5.2.3)."""

from dataclasses import replace
from typing import NamedTuple

from engine.advanced.damage.events import BeachheadCutOff, Damaged
from engine.advanced.damage.state import NO_SUPPLY, Damage, Hit
from engine.advanced.state import STRIKE_MARKS
from engine.advanced.targets import GROUND, INSTALLATIONS, RUNWAYS, TRACKS, Target, bridge_id, known, level
from engine.components.board import Span, span
from engine.core.game import Game
from engine.core.ruleset import Rules, Trigger
from engine.core.view import View
from engine.iran.events import SiteChanged
from engine.iran.missiles.sites import change_site, remove_site
from engine.iran.patrol_boats import move_marker
from engine.iran.state import DIEGO_GARCIA, Missiles
from engine.series.beachheads import BEACHHEAD_REMOVED, beachheads, remove_beachhead
from engine.series.casualties import eliminate, lose_step
from engine.series.ground.bridges import (
    BUILT_BRIDGE_DESTROYED,
    BUILT_BRIDGE_GONE,
    REPAIRED,
    blown_bridges,
    score_bridge,
    set_blown,
)
from engine.series.ground.costs import BUILT_BRIDGES
from engine.series.scoring import VP_AIRFIELD, VP_INSTALLATION, score
from engine.series.territory import DESTROYED, settle_clearing_markers

RULES = Rules(rank=150)
LEVELS = {"": 0, "1": 1, "2": 2, "X": DESTROYED}
WORST_MARKER = 2
DOCK = f"{DIEGO_GARCIA}-port"


class Result(NamedTuple):
    """A result of 1, 2 or X, which is 3, that `side` has got. The `target` is as it was before."""

    side: str
    target: Target
    amount: int
    why: str
    rule: str


STRIKE_LEVEL_SET: Trigger[Target] = Trigger()
# A ground unit has taken a result, and is still in play.
STRUCK: Trigger[Target] = Trigger()
# A ship has taken a result, which may have sunk it.
SHIP_HIT: Trigger[Result] = Trigger()
# A runway that is not under repair is about to be destroyed.
RUNWAY_DESTROYED: Trigger[Target] = Trigger()
# A ship, an installation or a marker has been destroyed.
WRECKED: Trigger[Target] = Trigger()


def set_level(game: Game, id: str, new: int, why: str, rule: str = "SR 27.0") -> None:
    """Give a target that Strike marker. A helicopter never has one (SR 27.5)."""
    unit = game.units.get(id)
    if new == level(game, id) or (new and unit and unit.counter.helicopter):
        return
    target = known(game, id)
    if unit:
        game.unmark(id, *STRIKE_MARKS)
        if new:
            game.mark([id], STRIKE_MARKS[new - 1])
    elif target.kind == "bridge":
        _mark_bridge(game, target, new)
    else:
        record(game, id, new)
    if target.kind == "ssm" and target.place in game.get(Missiles).sites:
        change_site(game, target.place, damaged=bool(new))
    game.tell(Damaged(id, target.place, new, why, rule))
    STRIKE_LEVEL_SET(game, target)
    if target.kind in INSTALLATIONS:
        settle_clearing_markers(game)  # SR 8.4.1.7


def record(game: Game, id: str, new: int) -> None:
    """Set the marker of anything but a unit, and tell nobody."""
    damage = game.get(Damage)
    levels = {at: value for at, value in {**damage.levels, id: new}.items() if value}
    closed = DOCK in levels and (levels[DOCK] >= WORST_MARKER or dock_closed(game))
    scored = tuple(at for at, value in levels.items() if value >= DESTROYED or at in damage.scored)
    game.put(replace(damage, levels=levels, dock_closed=closed, scored=scored))


def _mark_bridge(game: Game, target: Target, new: int) -> None:
    """A bridge works until it is destroyed, and is then just like one that has been blown (SR 27.10.1)."""
    ends = span(target.place, target.far_bank)
    if new == DESTROYED and ends in BUILT_BRIDGES(game, None):
        BUILT_BRIDGE_DESTROYED(game, ends)
    elif ends in game.board.bridges and DESTROYED in (new, level(game, target.id)):
        set_blown(game, ends, down=new == DESTROYED)
    record(game, target.key, new if new < DESTROYED else 0)


@RULES.on(REPAIRED)
@RULES.on(BUILT_BRIDGE_GONE)
def as_good_as_new(game: Game, bridge: Span) -> None:
    """A bridge that has been repaired, or taken up by its HQ, has no marker (SR 27.10.2.1)."""
    record(game, bridge_id(*bridge), 0)


def dock_closed(view: View) -> bool:
    """The dock is closed from Strike 2 until it is fully repaired (GSR 6.2.7.1)."""
    return level(view, DOCK) >= WORST_MARKER or view.get(Damage).dock_closed


def note_collateral(game: Game, id: str, hit: Hit) -> None:
    """Add a result to a runway's Collateral Damage marker, before the runway itself takes it (SR 27.7.4.2).

    No roll is due at one that came into the phase with Strike 2 (SR 27.7.4.3), or is under repair (SR 27.9.1).
    """
    damage = game.get(Damage)
    if earlier := damage.collateral.get(id):
        total = min(DESTROYED, earlier.level + hit.level) if earlier.level else 0
        hit = Hit(earlier.side, total, earlier.nuclear or hit.nuclear)
    elif level(game, id) >= WORST_MARKER or damage.under_repair(id):
        hit = replace(hit, level=0)
    game.put(replace(damage, collateral={**damage.collateral, id: hit}))


def harm(game: Game, side: str, target: Target, amount: int, why: str, rule: str, *, scores: bool = True) -> None:
    """Apply a result of 1, 2 or X, which is 3, that `side` has got against a target.

    What does not `score` gives no victory points for an installation, and no collateral damage. It may push steps.
    """
    if not amount:
        return
    result = Result(side, target, amount, why, rule)
    if target.kind in TRACKS:
        game.add_to_track(target.track, target.side, -amount, why, rule)  # SR 27.8
    elif target.kind == "boats":
        move_marker(game, game.board.zone(target.id), -amount, why)  # GSR 5.5.2.3.2
    elif target.kind == "helicopter":
        lose_step(game, target.id, why, rule)  # SR 27.5
    elif target.kind == "roads":
        set_level(game, target.id, min(WORST_MARKER, level(game, target.id) + amount), why, rule)  # SR 23.4.4
    elif target.kind in ("depot", "msu"):
        _harm_supply_unit(game, result)
    elif target.kind in GROUND:
        _harm_unit(game, result)
    elif target.kind == "ship":
        _harm_ship(game, result)
    elif target.kind == "beachhead":
        _harm_beachhead(game, result)
    else:
        _harm_installation(game, result, scores)


def _harm_unit(game: Game, result: Result) -> None:
    """Markers add up. A third level, or an X, costs a step and takes the marker off (SR 27.1)."""
    _, target, amount, why, rule = result
    total = level(game, target.id) + amount
    if total < DESTROYED:
        set_level(game, target.id, total, why, rule)
    else:
        lose_step(game, target.id, why, rule)
        set_level(game, target.id, 0, "it has lost a step", "SR 27.1")
    if game.units[target.id].in_play:
        STRUCK(game, target)


def _harm_supply_unit(game: Game, result: Result) -> None:
    """Only an X, or a 2 on top of Strike 2, removes a depot or an MSU (SR 27.1.1, 27.3.3)."""
    _, target, amount, why, rule = result
    before = level(game, target.id)
    if amount == DESTROYED or amount == before == WORST_MARKER:
        eliminate(game, target.id, why, rule)
    else:
        set_level(game, target.id, min(WORST_MARKER, before + amount), why, rule)


def _harm_ship(game: Game, result: Result) -> None:
    """Markers add up, and a third level or an X sinks it (SR 27.4)."""
    _, target, amount, why, rule = result
    total = level(game, target.id) + amount
    if total < DESTROYED:
        set_level(game, target.id, total, why, rule)
    else:
        for lost in (*(unit.id for unit in game.at(target.id) if unit.counter.ground), target.id):
            eliminate(game, lost, why, rule)
        WRECKED(game, target)
    SHIP_HIT(game, result)


def _harm_beachhead(game: Game, result: Result) -> None:
    """What would remove a depot turns a beachhead to its No Supply side, with Strike 2 (SR 27.7.3)."""
    _, target, amount, why, rule = result
    before = level(game, target.id)
    set_level(game, target.id, min(WORST_MARKER, before + amount), why, rule)
    beachhead = beachheads(game)[target.place]
    if (amount == DESTROYED or amount == before == WORST_MARKER) and NO_SUPPLY not in beachhead.marks:
        game.mark([beachhead.id], NO_SUPPLY)
        game.tell(BeachheadCutOff(target.place))


@RULES.on(BEACHHEAD_REMOVED)
def markers_go_with_the_beachhead(game: Game, _: None) -> None:
    for target in [known(game, id) for id in game.get(Damage).levels]:
        if target.kind == "beachhead" and target.place not in beachheads(game):
            record(game, target.id, 0)


def _harm_installation(game: Game, result: Result, scores: bool) -> None:
    """Markers add up, and a third level destroys it. Later strikes do nothing more (SR 27.2, 27.10.1)."""
    side, target, amount, why, rule = result
    before = level(game, target.id)
    if before >= DESTROYED:
        return
    if target.kind in RUNWAYS:
        note_collateral(game, target.id, Hit(side, amount if scores else 0))
    if before + amount < DESTROYED:
        set_level(game, target.id, before + amount, why, rule)
    else:
        _wreck(game, result, scores)


def destroy(game: Game, side: str, target: Target, why: str, rule: str, *, scores: bool = True) -> None:
    """Destroy any target but a ground unit, a helicopter or a track. Only this can remove a beachhead."""
    if target.kind == "beachhead":
        remove_beachhead(game, target.place, why)
        WRECKED(game, target)
    else:
        harm(game, side, target, DESTROYED, why, rule, scores=scores)


def _wreck(game: Game, result: Result, scores: bool) -> None:
    side, target, _, why, rule = result
    kind = target.kind
    place = target.place
    pays = scores and target.id not in game.get(Damage).scored  # SR 12.1.2, 27.2
    crossing = span(place, target.far_bank)
    road_bridge = crossing in game.board.bridges and crossing not in blown_bridges(game)
    if kind in RUNWAYS and not game.get(Damage).under_repair(target.id):
        RUNWAY_DESTROYED(game, target)
    if kind == "ssm":
        record(game, target.id, 0)
        remove_site(game, SiteChanged(place, "destroyed" if game.get(Missiles).sites[place].real else "dummy"), scores)
    else:
        set_level(game, target.id, DESTROYED, why, rule)
    WRECKED(game, target)
    if kind in INSTALLATIONS and pays:
        points = game.const(VP_AIRFIELD if kind == "airfield" else VP_INSTALLATION)
        score(game, side, points, f"destroying {target.name}")
    if road_bridge and scores:
        score_bridge(game, side, crossing)
