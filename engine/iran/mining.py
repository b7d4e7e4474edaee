"""Laying mines: a scenario's free one, and by patrol boats, submarines and ships (SR 7.5.1, GSR 5.5.2.6, 5.5.5)."""

from collections.abc import Iterable
from itertools import chain

from engine.components.vocabulary import Constant, Limit
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.view import Unit, View
from engine.iran.decisions import MineLaying
from engine.iran.orders import Mine
from engine.iran.patrol_boats import boxes_up, move_marker, require_track, tracks
from engine.iran.state import STRAIT, coast_side
from engine.iran.strait import strait_hexes
from engine.series import limits
from engine.series.air.points import air_level
from engine.series.decisions import Movement, Replacements
from engine.series.naval.control import warships
from engine.series.naval.mines import lay_mines, minable_hexes, mine_room, mines, note_minelayer, thickened
from engine.series.segments import MAY_MOVE, Departure, free_to_move
from engine.series.state import MOVED, SUBMARINE_THREAT

RULES = Rules(rank=120)

STRAIT_WATCH = Constant("strait-watch")
MINELAYING_THREAT = Constant("minelaying-threat")
STRAIT_MINED = Limit("turn", "mined the Strait")


def _in_gulf(view: View, place: str, zone: str) -> bool:
    return place in view.board.hexes and view.board.zone(place) == zone


def _require_no_ship(order: Mine) -> None:
    if order.ship:
        raise Illegal("A ship lays mines in a movement segment", "SR 7.5.1.1")


def _offer_thickening(view: View, place: str) -> list[Word]:
    """It is a choice only where there is both a marker and room for another."""
    return [True] if 0 < len(mines(view, place)) < mine_room(view, place) else []


@RULES.step("free-mine")
def free_mine(game: Game, side: str) -> None:
    if zone := game.fixed("free-mine"):
        game.ask(MineLaying(side, zone))


@RULES.answer(MineLaying, Mine)
class LayFreeMine(Answer[MineLaying, Mine]):
    def check(self, view: View, decision: MineLaying, order: Mine) -> None:
        _require_no_ship(order)
        if not _in_gulf(view, order.place, decision.zone):
            advice = "Choose a sea hex or a coastal hex of that gulf."
            raise Illegal(f"This mine can't go at {view.name(order.place)}", view.scenario.rule, advice)
        thickened(view, order.place, order.thicken)

    def apply(self, game: Game, decision: MineLaying, order: Mine) -> None:
        game.close(decision)
        lay_mines(game, order.place, order.thicken)

    def offer(self, view: View, decision: MineLaying, draft: Draft, slot: str) -> Iterable[str]:
        return minable_hexes(view, decision.zone) if slot == "place" else ()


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
        _require_no_ship(order)
        zone = _layers(view, order)
        if order.place == STRAIT:
            if limits.used(view, STRAIT_MINED):
                raise Illegal("Patrol boats mine the Strait once a turn", "GSR 5.5.2.6")
            require_unwatched(view)
        elif not _in_gulf(view, order.place, zone):
            raise Illegal(
                "Patrol boats mine the Strait, or their own gulf's sea hexes and coastal hexes", "GSR 5.5.2.6"
            )
        if not boxes_up(view, zone):
            raise Illegal(f"There are no {view.name(view.board.box_in(zone, 'boats'))} left", "GSR 5.5.2.6")
        thickened(view, order.place, order.thicken)

    def spend(self, game: Game, decision: Replacements, order: Mine) -> None:
        if order.place == STRAIT:
            limits.spend(game, STRAIT_MINED)
        move_marker(game, _layers(game, order), -1, "laying mines")

    def apply(self, game: Game, decision: Replacements, order: Mine) -> None:
        self.spend(game, decision, order)
        lay_mines(game, order.place, order.thicken)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "thicken":
            return _offer_thickening(view, draft.one("place"))
        afloat = [track for track in tracks(view) if boxes_up(view, view.board.zone(track))]
        if decision.side != coast_side(view) or not afloat or slot == "ship":
            return ()
        if slot == "boats":
            return afloat if draft.one("place") == STRAIT and len(afloat) > 1 else ()
        return chain([STRAIT], *(minable_hexes(view, view.board.zone(track)) for track in afloat))


def _require_submarines(view: View, side: str) -> None:
    if view.track(SUBMARINE_THREAT, side) < (least := view.const(MINELAYING_THREAT)):
        raise Illegal(f"Submarines lay mines only with a Submarine Threat of {least} or more", "SR 7.5.1.2")


def _within_reach(view: View, ship: Unit) -> tuple[str, ...]:
    return (ship.at, *view.board.neighbours(ship.at)) if ship.at in view.board.hexes else ()


def _minelayers(view: View, decision: Movement) -> list[Unit]:
    own = (ship for ship in warships(view) if ship.side == decision.side and ship.at in view.board.hexes)
    return free_to_move(view, decision, "sail", own)


def _ship_for(view: View, decision: Movement, order: Mine) -> str:
    """Return the ship that lays the mines, if one does. It need not be named when the submarines can't."""
    if order.ship or allowed(_require_submarines, view, decision.side):
        return order.ship
    return next((ship.id for ship in _minelayers(view, decision) if order.place in _within_reach(view, ship)), "")


@RULES.answer(Movement, Mine)
class NavyLaysMines(Answer[Movement, Mine]):
    """A ship lays mines in place of its move, and submarines for a level of their Threat (SR 7.5.1.1, 7.5.1.2)."""

    def check(self, view: View, decision: Movement, order: Mine) -> None:
        if decision.side == view.allied:
            raise Illegal("Only the non-Allied side lays mines", "GSR 5.5.5")
        if decision.kind == "pregame":
            raise Illegal("Ships and submarines lay no mines before the first turn", "SR 7.5.1")
        if order.boats:
            raise Illegal("Patrol boats lay mines with your replacements", "GSR 5.5.2.6")
        if layer := _ship_for(view, decision, order):
            (ship,) = view.own(decision.side, [layer])
            if not ship.counter.warship or order.place not in _within_reach(view, ship):
                raise Illegal("It takes a warship in that hex or next to it", "SR 7.5.1.1")
            MAY_MOVE(view, Departure(ship, "sail", decision.kind))
        else:
            _require_submarines(view, decision.side)
        thickened(view, order.place, order.thicken)

    def spend(self, game: Game, decision: Movement, order: Mine) -> None:
        if layer := _ship_for(game, decision, order):
            game.mark([layer], MOVED)
            note_minelayer(game, order.place, layer)
        else:
            game.add_to_track(SUBMARINE_THREAT, decision.side, -1, "laying mines", "SR 7.5.1.2")

    def apply(self, game: Game, decision: Movement, order: Mine) -> None:
        self.spend(game, decision, order)
        lay_mines(game, order.place, order.thicken)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "thicken":
            return _offer_thickening(view, draft.one("place"))
        if decision.side == view.allied or decision.kind == "pregame" or slot == "boats":
            return ()
        if slot == "ship":
            return [ship.id for ship in _minelayers(view, decision)]
        if allowed(_require_submarines, view, decision.side):
            return chain([STRAIT], *(minable_hexes(view, box.zone) for box in view.board.boxes_of("inshore")))
        return dict.fromkeys(hex for ship in _minelayers(view, decision) for hex in _within_reach(view, ship))
