"""Receiving, placing and moving submarine markers, and their mines (SS1 1.1, 1.4, 1.5)."""

from collections.abc import Iterable

from engine.components.vocabulary import Limit
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules, Trigger, allowed
from engine.core.state import ARRIVING
from engine.core.view import View
from engine.options.submarines import navies, pool
from engine.options.submarines.orders import Dive, Minelay, Patrols
from engine.options.submarines.pool import Marker, change, markers
from engine.series import limits
from engine.series.naval.mines import lay_mines, minable_hexes, thickened
from engine.series.sequence import OPENED
from engine.series.state import ALLIED

RULES = Rules()
REINFORCED: Trigger[Marker] = Trigger()

MINE_LAID = Limit("turn", "submarine mine")


@RULES.on(OPENED)
def fill_the_cups(game: Game, _: None) -> None:
    for nation in navies.NAVIES:
        pool.fill_cup(game, game.scenario.side_of[nation], nation, navies.boats_of(game, nation))


@RULES.step("submarine-patrols")
def receive_and_move(game: Game, side: str) -> None:
    received = pool.bring_back(game, side)
    for nation in (nation for nation in navies.NAVIES if game.scenario.side_of[nation] == side):
        due = game.track(navies.DUE, side) if navies.NAVIES[nation].ocean else len(markers(game, side))
        received += pool.draw(game, side, nation, due, dummies=True)
    game.set_track(navies.DUE, side, 0)
    for marker in received if game.turn else ():
        REINFORCED(game, marker)
    game.ask(Patrols(side))


def destinations(view: View, marker: Marker) -> list[str]:
    """Return the boxes that a marker can go to, the one that it is in among them."""
    seas = navies.open_seas(view, marker.nation)
    if marker.dummy or (marker.at == ARRIVING and not view.turn):
        return seas
    if marker.at == ARRIVING:
        return [ocean] if (ocean := navies.NAVIES[marker.nation].ocean) else seas
    return [marker.at, *(box for box in view.board.boxes[marker.at].adjacent if box in seas)]


def _require_room(view: View, marker: Marker, box: str) -> None:
    if view.turn or marker.nation != "US" or marker.dummy:
        return
    for other in markers(view, marker.side):
        if other.bound == box and other.number != marker.number and not other.dummy:
            reason = f"Each At Sea Box takes one real US marker at set-up, and sub {other.number} is in that one"
            raise Illegal(reason, "SS1 1.1.2")


@RULES.answer(Patrols, Dive)
class Send(Answer[Patrols, Dive]):
    secret = True

    def check(self, view: View, decision: Patrols, order: Dive) -> None:
        marker = navies.own_marker(view, decision.side, order.submarine)
        if order.to not in (boxes := destinations(view, marker)):
            rule = "SS1 1.1.5" if marker.at == ARRIVING and view.turn else "SS1 1.1.3"
            rule = rule if order.to in navies.open_seas(view, marker.nation) else "SS1 1.1.6"
            raise Illegal(f"Sub {marker.number} can't go to {view.name(order.to)}", rule, f"Choose {listed(boxes)}.")
        if order.to == (marker.bound or marker.at):
            raise Illegal(f"Sub {marker.number} will be there already", "SS1 1.1.3")
        _require_room(view, marker, order.to)

    def apply(self, game: Game, decision: Patrols, order: Dive) -> None:
        marker = change(game, navies.own_marker(game, decision.side, order.submarine), bound=order.to)
        pool.note(game, decision.side, f"Sub {marker.number}, {marker.boat}, is bound for {game.name(order.to)}")

    def offer(self, view: View, decision: Patrols, draft: Draft, slot: str) -> Iterable[Word]:
        own = navies.in_hand(view, decision.side)
        if slot == "submarine":
            return [marker.number for marker in own]
        return [
            box for marker in own if marker.number == draft.number("submarine") for box in destinations(view, marker)
        ]


def _default_box(game: Game, marker: Marker) -> str:
    """Return the emptiest box, and of those a gulf. Since the numbers were dealt in secret, this tells nothing."""
    boxes = destinations(game, marker)
    boxes = [box for box in boxes if allowed(_require_room, game, marker, box)] or boxes
    taken = [other.bound or other.at for other in markers(game, marker.side)]
    return min(boxes, key=lambda box: (taken.count(box), not game.board.zone(box)))


@RULES.answer(Patrols, Done)
class Submerge(Answer[Patrols, Done]):
    """The markers all move at once, and are face down again."""

    def apply(self, game: Game, decision: Patrols, order: Done) -> None:
        game.close(decision)
        side, before = decision.side, game.get(pool.Submarines).seen_by(None)
        for marker in markers(game, side, ARRIVING):
            if not marker.bound:
                box = change(game, marker, bound=_default_box(game, marker)).bound
                pool.note(game, side, f"Sub {marker.number}, {marker.boat}, goes to {game.name(box)}")
        for marker in navies.in_hand(game, side):
            change(game, marker, at=marker.bound or marker.at, bound="", revealed=False, picket=False, spent=())
        if game.get(pool.Submarines).seen_by(None) != before:
            for nation in dict.fromkeys(marker.nation for marker in markers(game, side)):
                pool.announce(game, side, nation)


@RULES.answer(Patrols, Minelay)
class LayMine(Answer[Patrols, Minelay]):
    secret = True

    def check(self, view: View, decision: Patrols, order: Minelay) -> None:
        if decision.side == ALLIED:
            raise Illegal("Only the non-Allied side lays mines", "GSR 5.5.5")
        if limits.used(view, MINE_LAID):
            raise Illegal("Submarines lay one mine a turn", "SS1 1.1.4")
        if order.place not in view.board.hexes or not view.board.zone(order.place):
            raise Illegal("Submarines mine a gulf's sea hexes and coastal hexes", "SS1 1.1.4")
        box = navies.area(view, order.place)
        if not any(allowed(navies.require_free, view, marker, "") for marker in markers(view, decision.side, box)):
            raise Illegal(f"You have no real marker in the {view.name(box)} that is free to do it", "SS1 1.1.4")
        thickened(view, order.place)

    def apply(self, game: Game, decision: Patrols, order: Minelay) -> None:
        limits.spend(game, MINE_LAID)
        nation = markers(game, decision.side, box := navies.area(game, order.place))[0].nation
        game.reveal(pool.SubmarineActed(nation, box, None, "lays mines", "SS1 1.1.4"))
        lay_mines(game, order.place)

    def offer(self, view: View, decision: Patrols, draft: Draft, slot: str) -> Iterable[str]:
        zones = dict.fromkeys(view.board.zone(marker.at) for marker in navies.at_sea(view, decision.side))
        return [place for zone in zones if zone and decision.side != ALLIED for place in minable_hexes(view, zone)]
