"""The mines in the Strait of Hormuz: passing them and clearing them (GSR 5.5.5.1, 5.5.5.2)."""

from collections.abc import Iterator

from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.iran.state import GULF_OF_OMAN, PERSIAN_GULF, STRAIT
from engine.series.naval.control import sea_control, warships
from engine.series.naval.mines import SWEEPS, Sweep, mines, set_mines
from engine.series.naval.voyages import COVERING_WATERS, HAZARDS, VOYAGE_MODIFIERS, Voyage
from engine.series.weather import weather

RULES = Rules(rank=110)


def passes_the_strait(view: View, voyage: Voyage) -> bool:
    return {PERSIAN_GULF, GULF_OF_OMAN} <= {view.board.zone(box) for box in voyage.waters}


def strait_hexes(view: View) -> set[str]:
    """Return the hexes on either side of the Strait's line."""
    return {hex for (hex, _), features in view.board.hexsides.items() if "strait" in features}


@RULES.step("strait-mines")
def opening_mines(game: Game, _: str) -> None:
    """A storm keeps the minelayers in port (GSR 4.1)."""
    if (markers := game.fixed("mines", STRAIT)) and weather(game) != "storm":
        set_mines(game, STRAIT, tuple(map(int, markers.split())))


def _density(view: View, voyage: Voyage) -> int:
    return sum(mines(view, STRAIT)) if voyage.side == view.allied and passes_the_strait(view, voyage) else 0


@RULES.on(HAZARDS)
def mined_strait(view: View, voyage: Voyage) -> Iterator[str]:
    if _density(view, voyage):
        yield "the Strait is mined"


@RULES.on(VOYAGE_MODIFIERS)
def both_markers_count(view: View, voyage: Voyage) -> Iterator[Modifier]:
    yield Modifier(_density(view, voyage), "mines in the Strait", "GSR 5.5.5.1")


@RULES.on(COVERING_WATERS)
def both_inshore_boxes(view: View, voyage: Voyage, waters: set[str]) -> set[str]:
    return waters | {box.id for box in view.board.boxes_of("inshore")} if passes_the_strait(view, voyage) else waters


def _beside_the_strait(view: View, ship: Unit) -> bool:
    return ship.at in strait_hexes(view) if ship.at in view.board.hexes else bool(view.board.zone(ship.at))


@RULES.on(SWEEPS)
def sweep_the_strait(view: View, side: str) -> Iterator[Sweep]:
    if any(sea_control(view, box.id) == side for box in view.board.boxes_of("inshore")):
        helped = any(ship.side == side and _beside_the_strait(view, ship) for ship in warships(view))
        yield from [Sweep(STRAIT, helped, "GSR 5.5.5.2")] * (1 + helped)
