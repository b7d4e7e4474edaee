"""Receiving, placing and moving submarine markers, and their mines (SS1 1.1, 1.4, 1.5)."""

from collections.abc import Iterable

from engine.advanced.turns import non_allied_first, pass_the_turn, take_turns
from engine.components.vocabulary import Limit
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules, Trigger, allowed
from engine.core.state import ARRIVING
from engine.core.view import View
from engine.iran.state import IRAN, STRAIT
from engine.options.submarines import navies, pool
from engine.options.submarines.orders import Dive, Minelay, Patrols
from engine.options.submarines.pool import Marker, change, markers
from engine.series import limits
from engine.series.naval.mines import lay_mines, minable_hexes, mine_room, mines, thickened
from engine.series.sequence import OPENED, in_turn_order

RULES = Rules()
REINFORCED: Trigger[Marker] = Trigger()

MINE_LAID = Limit("turn", "submarine mine")


@RULES.on(OPENED)
def fill_the_cups(game: Game, _: None) -> None:
    """Iran has no markers where no player holds it (SS4 7.1, 7.3)."""
    for side in game.scenario.sides:
        for nation in navies.navies_of(game, side):
            pool.fill_cup(game, side, nation, navies.boats_of(game, nation))


def _receive(game: Game, side: str) -> None:
    received = pool.bring_back(game, side)
    for nation in navies.navies_of(game, side):
        due = game.track(navies.DUE, side) if navies.NAVIES[nation].ocean else len(markers(game, side))
        received += pool.draw(game, side, nation, due, dummies=True)
    game.set_track(navies.DUE, side, 0)
    for marker in received if game.turn else ():
        REINFORCED(game, marker)


@RULES.step("submarine-patrols")
def receive_and_move(game: Game, side: str) -> None:
    """The sides alternate: the Allies first at set-up, and later the side without the initiative (SS1 1.1.2, 1.1.3)."""
    order = in_turn_order(game)[::-1] if game.turn else non_allied_first(game)[::-1]
    sides = [each for each in order if side in ("", each) and navies.navies_of(game, each)]
    for each in sides:
        _receive(game, each)
    take_turns(game, *map(Patrols, sides))


def destinations(view: View, marker: Marker) -> list[str]:
    """Return the boxes that a marker can go to, its own among them. One whose face is unknown may be a dummy."""
    seas = navies.open_seas(view, marker.nation)
    if marker.dummy or marker.boat is None or (marker.at == ARRIVING and not view.turn):
        return seas
    if marker.at == ARRIVING:
        return [ocean] if (ocean := navies.NAVIES[marker.nation].ocean) else seas
    return [marker.at, *(box for box in view.board.boxes[marker.at].adjacent if box in seas)]


def movable(view: View, side: str) -> list[Marker]:
    """At set-up the markers come one by one in the order of their numbers, which were dealt at random (SS1 1.1.2)."""
    waiting = [marker for marker in navies.in_hand(view, side) if not (marker.moved or marker.bound)]
    return waiting if view.turn else waiting[:1]


def _require_room(view: View, marker: Marker, box: str) -> None:
    if view.turn or marker.nation != "US" or marker.dummy or marker.boat is None:
        return
    for other in markers(view, marker.side):
        if box in (other.at, other.bound) and not other.dummy:
            reason = f"Each At Sea Box takes one real US marker at set-up, and sub {other.number} is in that one"
            raise Illegal(reason, "SS1 1.1.2")


@RULES.answer(Patrols, Dive)
class Send(Answer[Patrols, Dive]):
    """Everyone sees a marker go, but not its number."""

    secret = True

    def check(self, view: View, decision: Patrols, order: Dive) -> None:
        marker = navies.own_marker(view, decision.side, order.submarine)
        if marker.moved or marker.bound:
            raise Illegal(f"Sub {marker.number} has had its move", "SS1 1.1.3" if view.turn else "SS1 1.1.2")
        if marker not in (able := movable(view, decision.side)):
            raise Illegal(f"Markers are set up as they are drawn, and sub {able[0].number} is next", "SS1 1.1.2")
        if order.to not in (boxes := destinations(view, marker)):
            rule = "SS1 1.1.5" if marker.at == ARRIVING and view.turn else "SS1 1.1.3"
            rule = rule if order.to in navies.open_seas(view, marker.nation) else "SS1 1.1.6"
            raise Illegal(f"Sub {marker.number} can't go to {view.name(order.to)}", rule, f"Choose {listed(boxes)}.")
        if order.to == marker.at:
            raise Illegal(f"Sub {marker.number} is there already", "SS1 1.1.3")
        _require_room(view, marker, order.to)

    def apply(self, game: Game, decision: Patrols, order: Dive) -> None:
        pass_the_turn(game, decision)
        marker = navies.own_marker(game, decision.side, order.submarine)
        change(game, marker, at=order.to, moved=True)
        pool.note(game, decision.side, f"Sub {marker.number}, {marker.boat}, goes to {game.name(order.to)}")
        what = f"has come from {game.name(marker.at)}" if marker.in_play else "is placed face down"
        rule = "SS1 1.1.3" if marker.in_play else "SS1 1.1.5" if game.turn else "SS1 1.1.2"
        game.tell(pool.SubmarineActed(marker.nation, order.to, marker.back.boat, what, rule))

    def offer(self, view: View, decision: Patrols, draft: Draft, slot: str) -> Iterable[Word]:
        own = movable(view, decision.side)
        if slot == "submarine":
            return [marker.number for marker in own]
        return [
            box for marker in own if marker.number == draft.number("submarine") for box in destinations(view, marker)
        ]


def _default_box(view: View, marker: Marker) -> str:
    """Return the emptiest box, and of those a gulf. Since the numbers were dealt in secret, this tells nothing."""
    boxes = destinations(view, marker)
    boxes = [box for box in boxes if allowed(_require_room, view, marker, box)] or boxes
    taken = [other.bound or other.at for other in markers(view, marker.side)]
    return min(boxes, key=lambda box: (taken.count(box), not view.board.zone(box)))


@RULES.answer(Patrols, Done)
class Submerge(Answer[Patrols, Done]):
    """Markers that have still to be placed are spread out, and all are face down again."""

    def apply(self, game: Game, decision: Patrols, order: Done) -> None:
        game.close(decision)
        side = decision.side
        changed = any(marker.at == ARRIVING or marker.bound or marker.revealed for marker in markers(game, side))
        for marker in markers(game, side, ARRIVING):
            box = change(game, marker, at=marker.bound or _default_box(game, marker)).at
            pool.note(game, side, f"Sub {marker.number}, {marker.boat}, goes to {game.name(box)}")
        for marker in navies.in_hand(game, side):
            at = marker.bound or marker.at
            change(game, marker, at=at, bound="", moved=False, revealed=False, picket=False, spent=())
        for nation in navies.navies_of(game, side) if changed else ():
            pool.announce(game, side, nation)


def _layer(view: View, side: str, place: str) -> Marker | None:
    """Return a marker that could mine a place. The Strait belongs to both gulfs (GSR 5.5.3.5)."""
    boxes = navies.open_seas(view, IRAN) if place == STRAIT else [navies.area(view, place)]
    near = (marker for marker in navies.at_sea(view, side) if marker.at in boxes and not marker.moved)
    return next((marker for marker in near if allowed(navies.require_free, view, marker, "")), None)


@RULES.answer(Patrols, Minelay)
class LayMine(Answer[Patrols, Minelay]):
    secret = True

    def check(self, view: View, decision: Patrols, order: Minelay) -> None:
        if decision.side == view.allied:
            raise Illegal("Only the non-Allied side lays mines", "GSR 5.5.5")
        if limits.used(view, MINE_LAID):
            raise Illegal("Submarines lay one mine a turn", "SS1 1.1.4")
        if order.place != STRAIT and not (order.place in view.board.hexes and view.board.zone(order.place)):
            raise Illegal("Submarines mine the Strait, and a gulf's sea hexes and coastal hexes", "SS1 1.1.4")
        if not _layer(view, decision.side, order.place):
            raise Illegal("You have no real marker in those waters that is free, and has not moved", "SS1 1.1.4")
        thickened(view, order.place, order.thicken)

    def apply(self, game: Game, decision: Patrols, order: Minelay) -> None:
        """A mine in the Strait does not show which gulf has a real marker."""
        limits.spend(game, MINE_LAID)
        waters = STRAIT if order.place == STRAIT else navies.area(game, order.place)
        game.reveal(pool.SubmarineActed(IRAN, waters, None, "lays mines", "SS1 1.1.4"))
        lay_mines(game, order.place, order.thicken)

    def offer(self, view: View, decision: Patrols, draft: Draft, slot: str) -> Iterable[Word]:
        if decision.side == view.allied:
            return ()
        if slot == "thicken":
            return (True,) if 0 < len(mines(view, draft.one("place"))) < mine_room(view, draft.one("place")) else ()
        zones = dict.fromkeys(view.board.zone(marker.at) for marker in navies.at_sea(view, decision.side))
        return [STRAIT, *(place for zone in zones if zone for place in minable_hexes(view, zone))]
