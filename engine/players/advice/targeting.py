"""What is worth attacking in the Advanced Game, and what a blow can be expected to bring. Worth is in rough VP."""

from collections.abc import Container, Iterable

from engine.advanced.air.defenses import Stage, fire
from engine.advanced.state import Package
from engine.advanced.strikes.damage import LEVELS
from engine.advanced.strikes.table import Aim, Blow, aim
from engine.advanced.targets import AIR_DEFENSES, GROUND, RUNWAYS, TRACKS, Target, known, level
from engine.core.dice import FACES, Modifier, net
from engine.core.errors import Refusal
from engine.core.view import View
from engine.iran.patrol_boats import boxes_up
from engine.iran.state import Diplomacy, Missiles
from engine.players.advice.aims import THREAT, Aims, aims_of, danger, playbook, trek
from engine.players.advice.fleet import troops_aboard
from engine.players.advice.oilfields import guarding
from engine.players.advice.variants import bootless_worth
from engine.series.state import Coalition
from engine.series.territory import DESTROYED, owner

# Destroying one.
WORTH = {"ssm": 14.0, "petroleum": 7.0, "airbase": 6.0, "beachhead": 6.0, "nuclear": 2.0, "airfield": 2.0, "port": 2.0}
SHIP, CARRIER, UNIT, HQ, REAR_UNIT = 10.0, 18.0, 4.0, 5.0, 1.0
# A point off a track. An air defense's is by its present value, and counts for little to the side that seldom flies.
AIR_DEFENSE, GROUNDED, BOATS, MISSILES = {"detection": 0.8, "sams": 0.7, "aaa": 0.8}, 0.15, 3.0, 0.5
# A marker that falls again by itself is worth this much of its share of a destruction.
PASSING = 0.7
# Only so many targets are weighed against each weapon.
SHORTLIST = 12


def worth(view: View, aims: Aims, target: Target) -> float:
    """Of a result of X. Nothing that the side means to take, or has built itself, is worth wrecking."""
    kind, place = target.kind, target.place
    if kind in AIR_DEFENSES:
        return (
            DESTROYED
            * AIR_DEFENSE[kind]
            * view.track(kind, target.side)
            * (1 if aims.side == view.allied else GROUNDED)
        )
    if view.scenario.variant == "bootless":
        return bootless_worth(view, target)
    # Where only petroleum scores, there is no gain in wrecking what no rival uses.
    if view.scenario.variant == "oil" and (kind == "nuclear" or target.side not in view.scenario.sides):
        return 0
    if kind == "missiles":
        return DESTROYED * MISSILES
    if kind == "boats":
        return DESTROYED * BOATS / (1 if view.board.zone(place) == view.board.zone(aims.focus(view)) else 2)
    if kind == "ship":
        ship = view.units[target.id]
        return (CARRIER if ship.counter.kind in ("cvn", "cv") else SHIP) + UNIT * len(troops_aboard(view, ship))
    if kind in GROUND:
        near = danger(view, target.side, place) <= THREAT or trek(view, place, aims.focus(view)) <= THREAT
        return (HQ if kind == "hq" else UNIT) + (place in aims.places) if near else REAR_UNIT
    if kind == "ssm":
        return WORTH[kind] * (view.get(Missiles).sites[place].real is not False)
    # Wrecking one that the invader has taken ends its income.
    if kind == "petroleum" and guarding(view, aims.side):
        return view.const("vp-installation") + view.const("vp-petroleum-allied") * (view.scenario.turns - view.turn + 1)
    coveted = (*aims.places, *playbook(view, aims.side, "take")) if aims.invading else ()
    if kind != "beachhead" and (place in coveted or (owner(view, place) == aims.side and kind != "petroleum")):
        return 0
    # A strike on its runways would bring a Gulf Ally that only lends them into the war (GSR 17.4.2).
    provokes = kind in RUNWAYS and place in view.get(Diplomacy).basing and place not in view.get(Coalition).boxes
    return WORTH.get(kind, 0) / (2 if provokes else 1)


def shortlist(view: View, side: str, ids: Iterable[str], kinds: Container[str] | None = None) -> dict[Target, float]:
    """The best first, and no more than three of a kind, so that every weapon finds something that it can hit."""
    aims, targets = aims_of(view, side), (known(view, id) for id in ids)
    rated = [(target, worth(view, aims, target)) for target in targets if kinds is None or target.kind in kinds]
    found: dict[Target, float] = {}
    for target, value in sorted(rated, key=lambda pair: (-pair[1], -level(view, pair[0].id))):
        if value and len(found) < SHORTLIST and sum(other.kind == target.kind for other in found) < 3:
            found[target] = value
    return found


def results(view: View, chart: str, column: str, modifiers: tuple[Modifier, ...]) -> list[str]:
    """One for each face of the die."""
    return [view.charts.result(chart, column, die + net(modifiers)) for die in range(FACES)]


def damage(view: View, target: Target, sight: Aim) -> float:
    """The part of the target's worth that one roll can be expected to take."""
    amounts = [LEVELS[sight.result(view, die + net(sight.modifiers))] for die in range(FACES)]
    if target.kind in TRACKS or target.kind == "boats":
        on_track = target.kind in TRACKS
        left = (
            view.track(TRACKS[target.kind][0], target.side) if on_track else boxes_up(view, view.board.zone(target.id))
        )
        return sum(min(amount, left) for amount in amounts) / DESTROYED / FACES
    if not (left := DESTROYED - level(view, target.id)):
        return 0
    return sum(1 if amount >= left else PASSING * amount / DESTROYED for amount in amounts) / FACES


def effect(view: View, blow: Blow) -> float:
    """As `damage`, and nothing where the chart has no column."""
    try:
        return damage(view, blow.target, aim(view, blow))
    except Refusal:
        return 0


def peril(view: View, package: Package) -> float:
    """The chance that SAMs or AAA take a step from the mission."""

    def chance(stage: Stage, *outcomes: str) -> float:
        guns = fire(view, package, stage)
        rolled = results(view, guns.chart, guns.column, guns.modifiers) if guns else []
        return sum(result in outcomes for result in rolled) / FACES

    return chance("detection", "D", "ED") * chance("sam", "X") + chance("aaa", "X")
