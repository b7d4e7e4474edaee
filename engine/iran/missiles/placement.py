"""Hiding the markers (GSR 5.5.3.1, 5.5.3.2). Nobody else learns anything until the layout is final."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.components.board import Board, kept_with_board
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View, remembered
from engine.iran.decisions import MissilePlacement
from engine.iran.events import LayoutChanged, SitesPlaced
from engine.iran.orders import Hide
from engine.iran.state import GULF_OF_OMAN, PERSIAN_GULF, Missiles, Site, coast_side
from engine.series.orders import Auto
from engine.series.territory import controller

RULES = Rules(rank=140)

MARKERS = ("real", "dummy", "none")
SETS = {PERSIAN_GULF: "western", GULF_OF_OMAN: "eastern"}

Layout = Mapping[str, bool]

MISSILE_SET = Constant("missile-set")
MISSILE_SET_REAL = Constant("missile-set-real")
MISSILE_EXCHANGE = Constant("missile-exchange")
MISSILE_COAST = Constant("missile-coast")
MISSILE_WEST_COLUMN = Constant("missile-west-column")
MISSILE_EAST_COLUMN = Constant("missile-east-column")


def gulf_of(view: View, hex: str) -> str:
    """Return the gulf that a marker there covers, or nothing between the two sets' columns."""
    column = view.board.hexes[hex].column
    if column <= view.const(MISSILE_WEST_COLUMN):
        return PERSIAN_GULF
    return GULF_OF_OMAN if column >= view.const(MISSILE_EAST_COLUMN) else ""


@remembered
def legal_sites(view: View) -> list[str]:
    """Return where a marker may be hidden. One in a hex that an opponent holds could never be cleared."""
    near = _in_reach_of_the_coast(view.board, view.const(MISSILE_COAST))
    opponents = set(view.scenario.sides) - {coast_side(view)}
    return [hex for hex in near if gulf_of(view, hex) and controller(view, hex) not in opponents]


@kept_with_board(most=8)
def _in_reach_of_the_coast(board: Board, hexes: int) -> list[str]:
    """Return the highland and mountain hexes with a road whose way to the coast crosses no other mountain."""
    reached = {id for id, hex in board.hexes.items() if hex.land and hex.coastal}
    for _ in range(hexes):
        through = (id for id in reached if board.hexes[id].terrain != "mountain" or board.hexes[id].coastal)
        reached = reached | {other for id in through for other in board.neighbours(id) if board.hexes[other].land}
    return sorted(id for id in reached if id in board.roads and board.hexes[id].terrain in ("highland", "mountain"))


def _count(view: View, layout: Layout, gulf: str, real: bool | None = None) -> int:
    return sum(gulf_of(view, hex) == gulf and real in (None, is_real) for hex, is_real in layout.items())


def _splits(view: View, layout: Layout) -> list[dict[str, int]]:
    """Return the ways that a layout still allows of sharing the real markers between the sets, the even one first."""
    size, even, most = view.const(MISSILE_SET), view.const(MISSILE_SET_REAL), view.const(MISSILE_EXCHANGE)
    shares = ({PERSIAN_GULF: even + n, GULF_OF_OMAN: even - n} for n in sorted(range(-most, most + 1), key=abs))
    return [
        share
        for share in shares
        if all(
            _count(view, layout, g, True) <= n and _count(view, layout, g, False) <= size - n for g, n in share.items()
        )
    ]


def _after(view: View, order: Hide) -> dict[str, bool]:
    layout = {hex: real for hex, real in view.get(Missiles).layout.items() if hex not in order.hexes}
    placed = {} if order.marker == "none" else dict.fromkeys(order.hexes, order.marker == "real")
    return dict(sorted({**layout, **placed}.items()))


def _tell_iran(game: Game, side: str, layout: Layout) -> None:
    real, dummy = (tuple(hex for hex in sorted(layout) if layout[hex] == kind) for kind in (True, False))
    game.tell(LayoutChanged(real, dummy), only=[side])


def _finish(game: Game, decision: MissilePlacement, layout: Layout) -> None:
    game.close(decision)
    hexes = tuple(sorted(layout))
    game.put(Missiles({hex: Site(layout[hex]) for hex in hexes}, real_left=sum(layout.values()), keeper=decision.side))
    game.tell(SitesPlaced(hexes))
    game.seal(decision.side, "the real Naval SSMs", " ".join(hex for hex in hexes if layout[hex]))


@RULES.step("hide-missiles")
def hide_missiles(game: Game, side: str) -> None:
    # The corner is there from the start, or its appearing in a view would show that Iran had begun.
    game.put(Missiles(keeper=side))
    game.ask(MissilePlacement(side))


@RULES.answer(MissilePlacement, Hide)
class HideMarkers(Answer[MissilePlacement, Hide]):
    secret = True

    def check(self, view: View, decision: MissilePlacement, order: Hide) -> None:
        if order.marker not in MARKERS:
            raise Illegal(f"A marker is {listed(MARKERS)}", "GSR 5.5.3")
        legal = legal_sites(view)
        for hex in order.hexes:
            if hex not in legal:
                known = hex in view.board.hexes
                near = sorted(legal, key=lambda site: view.board.distance(site, hex))[:4] if known else legal[:4]
                reason = "it takes highland or mountain with a road, near the coast, clear of the middle columns"
                raise Illegal(f"No marker can go at {view.name(hex)}: {reason}", "GSR 5.5.3.1", f"Try {listed(near)}.")
            if order.marker == "none" and hex not in view.get(Missiles).layout:
                raise Illegal(f"There is no marker at {hex} to take up")
        if not _splits(view, _after(view, order)):
            size, even, most = (view.const(each) for each in (MISSILE_SET, MISSILE_SET_REAL, MISSILE_EXCHANGE))
            raise Illegal(
                f"Each set is {size} markers, {even} of them real, and only {most} real may change sets", "GSR 5.5.3.2"
            )

    def apply(self, game: Game, decision: MissilePlacement, order: Hide) -> None:
        game.put(replace(game.get(Missiles), layout=_after(game, order)))
        _tell_iran(game, decision.side, game.get(Missiles).layout)

    def offer(self, view: View, decision: MissilePlacement, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "marker":
            return MARKERS
        layout = view.get(Missiles).layout
        if (marker := draft.one("marker")) == "none":
            return layout
        # One hex speaks for its whole set, which saves trying every group of hexes in a set that is full.
        chosen = tuple(hex for hex in draft.all("hexes") if hex in legal_sites(view))
        free = [hex for hex in legal_sites(view) if hex not in layout and hex not in chosen]
        samples = {gulf_of(view, hex): hex for hex in free}
        roomy = [gulf for gulf, hex in samples.items() if _splits(view, _after(view, Hide(marker, (*chosen, hex))))]
        return [hex for hex in free if gulf_of(view, hex) in roomy]


@RULES.answer(MissilePlacement, Auto)
class HideAtRandom(Answer[MissilePlacement, Auto]):
    """Every marker's hex is drawn alike, so where one lies says nothing of what it is."""

    shortcut = True

    def apply(self, game: Game, decision: MissilePlacement, order: Auto) -> None:
        layout = dict(game.get(Missiles).layout)
        for gulf, real in _splits(game, layout)[0].items():
            free = [hex for hex in legal_sites(game) if gulf_of(game, hex) == gulf and hex not in layout]
            for kind, wanted in ((True, real), (False, game.const(MISSILE_SET) - real)):
                for _ in range(min(len(free), wanted - _count(game, layout, gulf, kind))):
                    layout[free.pop(game.draw_secretly(decision.side, len(free)))] = kind
        _tell_iran(game, decision.side, layout)
        _finish(game, decision, layout)


@RULES.answer(MissilePlacement, Done)
class EndHiding(Answer[MissilePlacement, Done]):
    def check(self, view: View, decision: MissilePlacement, order: Done) -> None:
        for gulf, name in SETS.items():
            if short := view.const(MISSILE_SET) - _count(view, view.get(Missiles).layout, gulf):
                advice = "Hide them, or give 'auto' to place the rest at random."
                raise Illegal(f"The {name} set is {short} short", "GSR 5.5.3.1", advice)

    def apply(self, game: Game, decision: MissilePlacement, order: Done) -> None:
        _finish(game, decision, game.get(Missiles).layout)
