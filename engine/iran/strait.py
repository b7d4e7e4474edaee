"""The mines in the Strait of Hormuz: passing them and clearing them (GSR 5.5.5.1, 5.5.5.2)."""

from collections.abc import Iterator

from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.iran.state import GULF_OF_OMAN, PERSIAN_GULF, STRAIT
from engine.series.naval.control import sea_control, warships
from engine.series.naval.hazards import COVERING_WATERS
from engine.series.naval.mines import MINE_ROOM, SWEEPS, Sweep, mines, set_mines
from engine.series.naval.voyages import HAZARDS, VOYAGE_MODIFIERS, Stage, Voyage
from engine.series.weather import weather

RULES = Rules(rank=110)

STRAIT_MINE_BOXES = Constant("strait-mine-boxes")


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


@RULES.on(MINE_ROOM)
def two_boxes(view: View, place: str, room: int) -> int:
    return view.const(STRAIT_MINE_BOXES) if place == STRAIT else room


def crosses_the_strait(view: View, stage: Stage) -> bool:
    return {view.board.zone(stage.start), view.board.zone(stage.to)} == {PERSIAN_GULF, GULF_OF_OMAN}


def _density(view: View, stage: Stage) -> int:
    """Patrol boats that transfer are neither ships nor sea transport, so the mines leave them alone."""
    return sum(mines(view, STRAIT)) if stage.voyage.units and crosses_the_strait(view, stage) else 0


@RULES.on(HAZARDS)
def mined_strait(view: View, stage: Stage) -> Iterator[str]:
    if _density(view, stage):
        yield "the Strait is mined"


@RULES.on(VOYAGE_MODIFIERS)
def both_markers_count(view: View, stage: Stage) -> Iterator[Modifier]:
    yield Modifier(_density(view, stage), "mines in the Strait", "GSR 5.5.5.1")


@RULES.on(COVERING_WATERS)
def both_inshore_boxes(view: View, stage: Stage, waters: set[str]) -> set[str]:
    return waters | {box.id for box in view.board.boxes_of("inshore")} if crosses_the_strait(view, stage) else waters


def _beside_the_strait(view: View, ship: Unit) -> bool:
    return ship.at in strait_hexes(view) if ship.at in view.board.hexes else bool(view.board.zone(ship.at))


@RULES.on(SWEEPS)
def sweep_the_strait(view: View, side: str) -> Iterator[Sweep]:
    if mines(view, STRAIT) and any(sea_control(view, box.id) == side for box in view.board.boxes_of("inshore")):
        helped = any(ship.side == side and _beside_the_strait(view, ship) for ship in warships(view))
        yield from [Sweep(STRAIT, helped, "GSR 5.5.5.2")] * (2 if helped else 1)
