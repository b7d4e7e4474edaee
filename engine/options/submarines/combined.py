"""SS1 2.0: submarine markers together with the Submarine Threat and ASW Levels."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.advanced.targets import installations, level
from engine.core.dice import FACES, Modifier, net
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Corner, Run, Step
from engine.core.view import View
from engine.options.submarines import applies, pool
from engine.options.submarines.navies import COMBINED, MARKERS, at_sea
from engine.options.submarines.patrols import REINFORCED
from engine.options.submarines.pool import Marker
from engine.options.submarines.survival import LOST, harm, modifiers
from engine.series.naval.control import ships
from engine.series.naval.voyages import VOYAGE_MODIFIERS, Voyage
from engine.series.sequence import STEPS
from engine.series.state import ALLIED, ASW, NON_ALLIED, SUBMARINE_THREAT
from engine.series.territory import DESTROYED, controller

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


@dataclass(frozen=True, slots=True)
class Dockyards(Corner):
    """This holds the non-Allied ships already counted, and the destroyed ports that are not yet fully repaired."""

    tag = "dockyards"
    ships: tuple[str, ...] = ()
    ports: tuple[str, ...] = ()


def _shift(game: Game, side: str, amount: int, why: str) -> None:
    game.add_to_track(ASW if side == ALLIED else SUBMARINE_THREAT, side, amount, why, RULE)


@RULES.on(REINFORCED)
def gained(game: Game, marker: Marker) -> None:
    _shift(game, marker.side, 1, "a new submarine marker")


@RULES.on(LOST)
def lost(game: Game, marker: Marker) -> None:
    _shift(game, marker.side, -1, "a sunken submarine")


@RULES.on(STEPS)
def its_steps(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """The hunt comes before markers in port are mended."""
    hunt = [Run("hunt-markers")] if view.turn and any(step.name == "recover" for step in steps) else []
    return [*hunt, *steps, Run("count-dockyards")]


@RULES.step("count-dockyards")
def count_dockyards(game: Game, _: str) -> None:
    before = game.get(Dockyards)
    new = [ship for ship in ships(game) if ship.side == NON_ALLIED and ship.id not in before.ships]
    for ship in new if game.turn else ():
        _shift(game, NON_ALLIED, 1, f"the arrival of {ship.name}")
    broken = []
    for port in (site for site in installations(game.components).values() if site.kind == "port"):
        if level(game, port.id) >= (1 if port.id in before.ports else DESTROYED):
            broken.append(port.id)
        elif port.id in before.ports and controller(game, port.place) == NON_ALLIED:
            _shift(game, NON_ALLIED, 1, f"the repair of {port.name}")
    game.put(Dockyards((*before.ships, *(ship.id for ship in new)), tuple(broken)))


@RULES.on(VOYAGE_MODIFIERS)
def the_difference(view: View, voyage: Voyage) -> Iterator[Modifier]:
    threat = view.track(SUBMARINE_THREAT, NON_ALLIED) - view.track(ASW, ALLIED)
    yield Modifier(threat if voyage.side == ALLIED else -threat, "Submarine Threat against ASW Level", "SS1 2.3")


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
