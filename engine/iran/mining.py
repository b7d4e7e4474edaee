"""Laying mines: a scenario's free one, and those of the patrol boats (GSR 5.5.2.6, 5.5.5, 5.5.5.3)."""

from collections.abc import Iterable

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.decisions import MineLaying
from engine.iran.orders import Mine
from engine.iran.patrol_boats import boxes_up, move_marker, require_track, tracks
from engine.iran.state import STRAIT, coast_side
from engine.iran.strait import strait_hexes
from engine.series import limits
from engine.series.air.points import air_level
from engine.series.decisions import Replacements
from engine.series.naval.control import warships
from engine.series.naval.mines import mines, set_mines
from engine.series.territory import in_play

RULES = Rules(rank=120)

MINE_MOST = Constant("mine-most")
STRAIT_MINE_BOXES = Constant("strait-mine-boxes")
STRAIT_WATCH = Constant("strait-watch")


def waters(view: View, zone: str) -> list[str]:
    """Return the places where a gulf can be mined."""
    hexes = (id for id in view.board.waters(zone) if in_play(view, id))
    return [view.board.box_in(zone, "inshore"), view.board.box_in(zone, "at-sea"), *hexes]


def thickened(view: View, place: str) -> tuple[int, ...]:
    """Return a place's mines with a new marker if there is a box for it, or else with the thinnest a level up."""
    markers = mines(view, place)
    if len(markers) < (view.const(STRAIT_MINE_BOXES) if place == STRAIT else 1):
        return (*markers, 1)
    if markers[-1] >= view.const(MINE_MOST):
        raise Illegal(f"The mines at {view.name(place)} are as dense as they can be", "BR 4.8")
    return (*markers[:-1], markers[-1] + 1)


@RULES.step("free-mine")
def free_mine(game: Game, side: str) -> None:
    if zone := game.fixed("free-mine"):
        game.ask(MineLaying(side, zone))


@RULES.answer(MineLaying, Mine)
class LayFreeMine(Answer[MineLaying, Mine]):
    def check(self, view: View, decision: MineLaying, order: Mine) -> None:
        if order.place not in (places := waters(view, decision.zone)):
            advice = f"Choose {listed(places[:2])}, or one of that gulf's sea hexes."
            raise Illegal(f"This mine can't go at {view.name(order.place)}", view.scenario.rule, advice)

    def apply(self, game: Game, decision: MineLaying, order: Mine) -> None:
        game.close(decision)
        set_mines(game, order.place, thickened(game, order.place))

    def offer(self, view: View, decision: MineLaying, draft: Draft, slot: str) -> Iterable[str]:
        return waters(view, decision.zone) if slot == "place" else ()


def _layers(view: View, order: Mine) -> str:
    """Return the gulf whose boats lay the mine. For the Strait it is the stronger track, unless one is named."""
    if order.boats:
        require_track(view, order.boats)
        return view.board.zone(order.boats)
    zones = (view.board.zone(track) for track in tracks(view))
    return view.board.zone(order.place) or max(zones, key=lambda zone: boxes_up(view, zone))


def require_unwatched(view: View) -> None:
    if air_level(view, view.allied) == "supremacy":
        raise Illegal("The Strait can't be mined under Allied air supremacy", "GSR 5.5.5.3")
    for ship in warships(view):
        if ship.side == view.allied and ship.at in view.board.hexes:
            distance = min(view.board.distance(ship.at, hex) for hex in strait_hexes(view))
            if distance <= view.const(STRAIT_WATCH):
                raise Illegal(f"{ship.name} at {ship.at} is too near for the Strait to be mined", "GSR 5.5.5.3")


@RULES.answer(Replacements, Mine)
class BoatsLayMines(Answer[Replacements, Mine]):
    def check(self, view: View, decision: Replacements, order: Mine) -> None:
        if decision.side != coast_side(view):
            raise Illegal("Only the non-Allied side lays mines", "GSR 5.5.5")
        zone = _layers(view, order)
        if order.place == STRAIT:
            if limits.used(view, "turn", "mined the Strait"):
                raise Illegal("Patrol boats mine the Strait once a turn", "GSR 5.5.2.6")
            require_unwatched(view)
        elif order.place not in waters(view, zone):
            raise Illegal("Patrol boats mine the Strait, or their own gulf's sea boxes and sea hexes", "GSR 5.5.2.6")
        if not boxes_up(view, zone):
            raise Illegal(f"There are no {view.name(view.board.box_in(zone, 'boats'))} left", "GSR 5.5.2.6")
        thickened(view, order.place)

    def apply(self, game: Game, decision: Replacements, order: Mine) -> None:
        if order.place == STRAIT:
            limits.spend(game, "turn", "mined the Strait")
        move_marker(game, _layers(game, order), -1, "laying mines")
        set_mines(game, order.place, thickened(game, order.place))

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        afloat = [track for track in tracks(view) if boxes_up(view, view.board.zone(track))]
        if decision.side != coast_side(view) or not afloat:
            return ()
        if slot == "boats":
            return afloat if draft.one("place") == STRAIT and len(afloat) > 1 else ()
        return (STRAIT, *(place for track in afloat for place in waters(view, view.board.zone(track))))
