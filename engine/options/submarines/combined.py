"""SS1 2.0: submarine markers together with the Submarine Threat and ASW Levels."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.dice import FACES, Modifier, net
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Run, Step
from engine.core.view import View
from engine.options.submarines import applies, pool
from engine.options.submarines.navies import COMBINED, MARKERS, at_sea
from engine.options.submarines.patrols import REINFORCED
from engine.options.submarines.pool import Marker
from engine.options.submarines.survival import LOST, harm, modifiers
from engine.series.naval.levels import THREAT_RECOVERS, change_level
from engine.series.naval.voyages import VOYAGE_MODIFIERS, Stage
from engine.series.sequence import STEPS
from engine.series.state import ASW, NON_ALLIED, SUBMARINE_THREAT

OPTION = Option(
    COMBINED,
    "Submarine markers with the Threat and ASW Levels",
    "The levels stay, rise and fall with the markers, and count in sea movement. Markers are hunted every turn.",
    applies,
    needs=(MARKERS,),
    group="submarines",
    rank=820,
)
RULES = OPTION.rules
RULE = "SS1 2.1"
HUNT = "SS1 2.4"


@RULES.on(THREAT_RECOVERS)
def even_from_zero(view: View, _: None, recovers: bool) -> bool:
    return True


@RULES.on(REINFORCED)
def gained(game: Game, marker: Marker) -> None:
    change_level(game, marker.side, 1, "a new submarine marker", RULE)


@RULES.on(LOST)
def lost(game: Game, marker: Marker) -> None:
    change_level(game, marker.side, -1, "a sunken submarine", RULE)


@RULES.on(STEPS)
def its_steps(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """The hunt comes before markers in port are mended."""
    hunt = [Run("hunt-markers")] if view.turn and any(step.name == "recover" for step in steps) else []
    return [*hunt, *steps]


@RULES.on(VOYAGE_MODIFIERS)
def the_difference(view: View, stage: Stage) -> Iterator[Modifier]:
    """The Allies' rolls have both levels already."""
    if stage.voyage.side != view.allied:
        lead = view.track(ASW, view.allied) - view.track(SUBMARINE_THREAT, NON_ALLIED)
        yield Modifier(lead, "ASW Level against Submarine Threat", "SS1 2.3")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Hunt(Step):
    """The die is hidden, since a high roll that did nothing would show up a dummy."""

    tag = "submarine-hunt"
    side: str
    number: int

    def run(self, game: Game) -> None:
        marker = pool.numbered(game, self.side, self.number)
        if marker is None or marker.dummy or not marker.in_play:
            return
        die = game.draw_secretly(self.side, FACES)
        modifier = net(modifiers(game, marker))
        found = pool.harm_for(marker.face, die + modifier)
        rolled = f"{die} {'-' if modifier < 0 else '+'} {abs(modifier)} = {die + modifier}, {pool.RESULTS[found]}"
        if found:
            pool.show(game, marker, f"is found by the hunt: {rolled}", HUNT)
            harm(game, marker, found)
        else:
            pool.note(game, self.side, f"Sub {marker.number}, {marker.boat}, is hunted: {rolled} ({HUNT})")


@RULES.step("hunt-markers")
def hunt_markers(game: Game, _: str) -> None:
    hunted = sorted(at_sea(game), key=lambda marker: (marker.side, marker.at, str(marker.boat)))
    game.push(*(Hunt(marker.side, marker.number) for marker in hunted))
