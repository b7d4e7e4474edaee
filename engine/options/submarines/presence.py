"""What markers do to sea control, sea movement and naval detection (SS1 1.2.1, 1.2.4, 1.4)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.naval.search import SEARCH_MODIFIERS
from engine.advanced.turns import take_turns
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import Step
from engine.core.view import View
from engine.options.submarines import pool
from engine.options.submarines.navies import DUMMIES, area, areas, at_sea, enemy_markers, own_marker, require_free
from engine.options.submarines.orders import Picket, Reveal, Surfacing
from engine.options.submarines.pool import Marker, change, markers
from engine.options.submarines.survival import SurvivalCheck
from engine.series.naval.control import SEA_CONTROL_MODIFIERS, SEA_CONTROL_SETTLED, boxes_to_roll, enemy_ships
from engine.series.naval.voyages import (
    BEFORE_THE_ROLL,
    HAZARDS,
    VOYAGE_ENDED,
    VOYAGE_MODIFIERS,
    Stage,
    Voyage,
    contested_stages,
)
from engine.series.territory import Presence

RULES = Rules()
RULES.may_decline(Surfacing)
RULE = "SS1 1.2.1"

SUBMARINE_SWAYS = Constant("submarine-sways")
SUBMARINE_PICKET = Constant("submarine-picket")


def _committed(view: View, side: str = "") -> list[Marker]:
    return [marker for marker in markers(view, side) if marker.committed]


@RULES.step("submarine-reveals")
def before_sea_control(game: Game, side: str) -> None:
    game.ask(Surfacing(side))


@RULES.step("submarine-pickets")
def before_detection(game: Game, _: str) -> None:
    """Neither side's pickets bear on the other's, so all are asked at once."""
    game.ask(*(Surfacing(side, searching=True) for side in game.scenario.sides))


@RULES.step("recall-pickets")
def recall_pickets(game: Game, _: str) -> None:
    """A picket from before the game is free again in the first turn."""
    for marker in markers(game):
        change(game, marker, picket=False)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Ambush(Step):
    """An ambush comes just before each of a voyage's rolls. The moving side chooses first."""

    tag = "submarine-ambush"
    voyage: Voyage

    def run(self, game: Game) -> None:
        if contested_stages(game, self.voyage):
            sides = sorted(game.scenario.sides, key=lambda side: side != self.voyage.side)
            take_turns(game, *(Surfacing(side, self.voyage) for side in sides))


@RULES.on(BEFORE_THE_ROLL)
def lie_in_wait(view: View, stage: Stage) -> Iterator[Step]:
    """A marker that swayed the last roll has to survive before it can sway this one (SS1 1.3)."""
    if stage.voyage.prepared:
        yield from _checks(view)
    if any(markers(view, at=box) for box in areas(view, stage.voyage.places)):
        yield Ambush(replace(stage.voyage, passed=stage.number))


def _rolled_for(view: View, decision: Surfacing) -> tuple[str, ...]:
    if decision.voyage:
        return next((stage.places for stage in contested_stages(view, decision.voyage)), ())
    return () if decision.searching else tuple(boxes_to_roll(view))


@RULES.answer(Surfacing, Reveal)
class TurnUp(Answer[Surfacing, Reveal]):
    secret = True

    def check(self, view: View, decision: Surfacing, order: Reveal) -> None:
        marker = own_marker(view, decision.side, order.submarine)
        require_free(view, marker, RULE, dummy=bool(decision.voyage) and view.option(DUMMIES) is not None)
        if marker.at not in areas(view, _rolled_for(view, decision)):
            raise Illegal(f"Sub {marker.number} is not in the waters that are rolled for", RULE)
        if any(other.at == marker.at for other in _committed(view, decision.side)):
            raise Illegal("Each side uses one marker on a roll", RULE)

    def apply(self, game: Game, decision: Surfacing, order: Reveal) -> None:
        marker = change(game, own_marker(game, decision.side, order.submarine), committed=True)
        pool.show(game, marker, f"joins the roll for {'the voyage' if decision.voyage else 'sea control'}", RULE)
        if decision.voyage:
            game.close(decision)

    def offer(self, view: View, decision: Surfacing, draft: Draft, slot: str) -> Iterable[int]:
        return [marker.number for marker in at_sea(view, decision.side)]


@RULES.answer(Surfacing, Picket)
class Listen(Answer[Surfacing, Picket]):
    secret = True

    def worth_asking(self, view: View, decision: Surfacing) -> bool:
        """Pickets can wait until sea control has been settled."""
        return decision.searching or decision.voyage is not None

    def check(self, view: View, decision: Surfacing, order: Picket) -> None:
        marker, rule = own_marker(view, decision.side, order.submarine), "SS1 1.2.4"
        coming = areas(view, decision.voyage.places) if decision.voyage and decision.voyage.side != marker.side else []
        require_free(view, marker, rule, dummy=True)
        if marker.committed:
            raise Illegal(f"Sub {marker.number} is being used for sea control", rule)
        if any(other.picket for other in markers(view, decision.side, marker.at)):
            raise Illegal(f"You have a picket in the {view.name(marker.at)} already", rule)
        there = [] if decision.voyage else [area(view, ship.at) for ship in enemy_ships(view, decision.side)]
        if marker.at not in (*coming, *there):
            raise Illegal(f"There is no enemy ship for sub {marker.number} to find", rule)

    def apply(self, game: Game, decision: Surfacing, order: Picket) -> None:
        marker = change(game, own_marker(game, decision.side, order.submarine), picket=True)
        game.tell(pool.SubmarineActed(marker.nation, marker.at, None, "listens for ships", "SS1 1.2.4"))

    def offer(self, view: View, decision: Surfacing, draft: Draft, slot: str) -> Iterable[int]:
        return [marker.number for marker in at_sea(view, decision.side)]


@RULES.on(SEA_CONTROL_MODIFIERS)
def against_control(view: View, box: str) -> Iterator[Modifier]:
    for marker in _committed(view):
        if marker.at == area(view, box):
            sign = 1 if marker.side == view.allied else -1
            yield Modifier(sign * view.const(SUBMARINE_SWAYS), f"{marker.face.name} marker", RULE)


@RULES.on(HAZARDS)
def infested(view: View, stage: Stage) -> Iterator[str]:
    """A dummy counts too, or the want of a roll would show it up."""
    for box in areas(view, stage.places):
        if enemy_markers(view, stage.voyage.side, box):
            yield f"an enemy submarine marker is in the {view.name(box)}"


@RULES.on(VOYAGE_MODIFIERS)
def against_a_voyage(view: View, stage: Stage) -> Iterator[Modifier]:
    for marker in _committed(view):
        if marker.at in areas(view, stage.places):
            sign = -1 if marker.side == stage.voyage.side else 1
            yield Modifier(sign * view.const(SUBMARINE_SWAYS), f"{marker.face.name} marker", RULE)


def _checks(view: View) -> list[SurvivalCheck]:
    return [SurvivalCheck(marker.side, marker.number) for marker in sorted(_committed(view), key=_public_order)]


def hunted_afterwards(game: Game, _: object) -> None:
    game.push(*_checks(game))


RULES.on(SEA_CONTROL_SETTLED)(hunted_afterwards)
RULES.on(VOYAGE_ENDED)(hunted_afterwards)


def _public_order(marker: Marker) -> tuple[str, str]:
    return marker.side, marker.at


@RULES.on(SEARCH_MODIFIERS)
def pickets(view: View, search: Presence) -> Iterator[Modifier]:
    box = area(view, search.place)
    if box and any(marker.picket for marker in markers(view, search.side, box)):
        yield Modifier(view.const(SUBMARINE_PICKET), "submarine picket", "SS1 1.2.4")
