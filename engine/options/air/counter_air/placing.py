"""Placing the markers (SS4 4.5.3.2.2). Where they go is public, and what is in them is not."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from engine.advanced.air.defenses import cover
from engine.advanced.air.package import Package
from engine.advanced.state import AWACS
from engine.advanced.targets import RUNWAYS, installations, neutral
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.view import View, remembered
from engine.iran.state import DIEGO_GARCIA
from engine.options.air.counter_air.duty import COUNTER_AIR_DUTY
from engine.options.air.counter_air.markers import Marker, announce, keep, markers, numbered, within
from engine.options.air.counter_air.orders import Patrol, Patrolling
from engine.series.orders import Auto
from engine.series.sequence import first_side

RULES = Rules()
RULE = "SS4 4.5.3.2.2"
# How much more than anything else the Allies' troops ashore and their ships in the gulfs draw the fighting.
SPEARHEAD = 4

COUNTER_AIR_SPACING = Constant("counter-air-spacing")


def unplaced(view: View, side: str) -> list[Marker]:
    return [marker for marker in markers(view, side) if not marker.place]


@RULES.step("place-patrols")
def place_patrols(game: Game, _: str) -> None:
    """The side without the AWACS advantage goes first, or else the turn's second side."""
    sides = sorted(game.scenario.sides, key=lambda side: (game.track(AWACS, side), side == first_side(game)))
    for side in reversed(sides):
        if unplaced(game, side):
            game.ask(Patrolling(side))


def require_station(view: View, side: str, place: str) -> None:
    kind = view.board.kind(place)
    if kind not in ("land", "sea", "island", "holding", "off-map", "at-sea"):
        advice = "A marker in an At Sea Box covers its Inshore Box and islands too."
        raise Illegal(
            "A marker goes in a hex, an island, a Holding Box, an Off Map Zone or an At Sea Box", RULE, advice
        )
    if neutral(view, place):
        raise Illegal(f"{view.name(place)} is neutral", "GSR 1.2.1")
    if side != view.allied and place == DIEGO_GARCIA:
        raise Illegal("Only Russian and Chinese cruise missiles reach Diego Garcia", "GSR 6.2.7.1")
    spacing = view.const(COUNTER_AIR_SPACING)
    for other in markers(view, side):
        if within(view, other.place, place, spacing):
            apart = f"within {spacing} hexes of" if kind in ("land", "sea") else "in the same box as"
            raise Illegal(f"That is {apart} your {other.label}, at {view.name(other.place)}", RULE)


@remembered
def stations(view: View, side: str) -> list[str]:
    """Return every place, and first those that have the most to fight over within a patrol's reach."""
    board, worth = view.board, Counter[str]()
    things = [(site.place, 1) for site in installations(view.components).values() if site.kind in (*RUNWAYS, "port")]
    for unit in (unit for unit in view.units.values() if unit.in_play and unit.at not in view.units):
        place = board.box_in(board.zone(unit.at), "at-sea") if board.kind(unit.at) == "inshore" else unit.at
        forward = (
            unit.side == view.allied and board.kind(place) != "holding" and (place in board.hexes or board.zone(place))
        )
        things.append((place, SPEARHEAD if forward else 1))
    for place, weight in things:
        if board.kind(place) not in ("holding", "off-map"):
            worth.update(dict.fromkeys(board.within(place, view.const(COUNTER_AIR_DUTY)), weight))
    # Fighters that stay out of the enemy's bases stay out of its SAMs.
    remote = ("holding",) if side != view.allied else ("off-map",)
    return sorted((*board.boxes, *board.hexes), key=lambda place: (-worth[place], board.kind(place) in remote))


def natural_patrol(view: View, side: str) -> Patrol:
    """Only the Allies can afford to patrol under the enemy's SAMs, unless there is nowhere else."""
    legal = (place for place in stations(view, side) if allowed(require_station, view, side, place))
    best = next(legal)
    safe = (place for place in chain([best], legal) if cover(view, Package(side, "patrol", place, ())) != "normal")
    place = best if side == view.allied else next(safe, best)
    return Patrol(unplaced(view, side)[0].number, place)


@RULES.answer(Patrolling, Patrol)
class PlaceMarker(Answer[Patrolling, Patrol]):
    def check(self, view: View, decision: Patrolling, order: Patrol) -> None:
        marker = numbered(view, decision.side, order.marker)
        if marker is None or marker.place:
            advice = f"Next is {unplaced(view, decision.side)[0].label}."
            raise Illegal(f"You have no marker {order.marker} left to place", RULE, advice)
        require_station(view, decision.side, order.to)

    def apply(self, game: Game, decision: Patrolling, order: Patrol) -> None:
        (marker,) = (marker for marker in markers(game, decision.side) if marker.number == order.marker)
        announce(game, keep(game, replace(marker, place=order.to)), "placed")
        if not unplaced(game, decision.side):
            game.close(decision)

    def offer(self, view: View, decision: Patrolling, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "marker":
            return [marker.number for marker in unplaced(view, decision.side)]
        return stations(view, decision.side)


@RULES.answer(Patrolling, Auto)
class PlaceNaturally(Answer[Patrolling, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Patrolling, order: Auto) -> None:
        while unplaced(game, decision.side):
            PlaceMarker().apply(game, decision, natural_patrol(game, decision.side))
