"""Putting fighters in markers, in secret (SS4 4.5.3.2.1). It takes the place of committing them."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from engine.advanced.air.forces import best_fighters, one_of_each, planes
from engine.advanced.air.orders import Commit, Commitment
from engine.advanced.air.superiority import CommitFighters, CommitNaturally, fighters, natural_commitment
from engine.advanced.events import ChoiceNoted
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules
from engine.core.state import Run
from engine.core.view import View
from engine.options.air.counter_air.markers import Marker, holding, keep, markers, numbered
from engine.options.air.counter_air.orders import Assign
from engine.series.orders import Auto
from engine.series.sequence import first_side

RULES = Rules()
RULE = "SS4 4.5.3.2.1"

COUNTER_AIR_MARKERS = Constant("counter-air-markers")
COUNTER_AIR_FIGHTERS = Constant("counter-air-fighters")


def seal_name(view: View) -> str:
    return f"the fighters in the counter-air markers of turn {view.turn}"


def defenders(view: View) -> list[str]:
    return [side for side in view.scenario.sides if side != first_side(view)]


def last_number(view: View, side: str) -> int:
    """Return the number of a side's last marker. A second defender's follow on from the first's."""
    sets = defenders(view).index(side) + 1 if side in defenders(view) else 1
    return sets * view.const(COUNTER_AIR_MARKERS)


def new_marker(view: View, side: str) -> Marker:
    before_its_own = last_number(view, side) - view.const(COUNTER_AIR_MARKERS)
    number = max((marker.number for marker in markers(view, side)), default=before_its_own) + 1
    return Marker(side, number, side == first_side(view))


def _fill(game: Game, marker: Marker, ids: Iterable[str]) -> None:
    marker = keep(game, replace(marker, aircraft=(*marker.aircraft, *ids)))
    game.tell(ChoiceNoted(f"{marker.label} has {listed(marker.aircraft, 'and')}"), only=[marker.side])


@RULES.step("commit-fighters")
def fill_markers(game: Game, _: str) -> None:
    game.push(Run("open-commitments"))
    game.ask(*(Commitment(side) for side in game.scenario.sides))


@RULES.answer(Commitment, Assign)
class FillMarker(Answer[Commitment, Assign]):
    secret = True

    def check(self, view: View, decision: Commitment, order: Assign) -> None:
        CommitFighters().check(view, decision, Commit(order.aircraft))
        for id in order.aircraft:
            if other := holding(view, id):
                raise Illegal(f"{id} is already in {other.label}", RULE)
        marker = numbered(view, decision.side, order.marker) if order.marker else new_marker(view, decision.side)
        if marker is None:
            raise Illegal(f"You have no marker {order.marker}", RULE, "Leave the number out to begin a new one.")
        if marker.number > last_number(view, decision.side):
            raise Illegal(f"Each side has {view.const(COUNTER_AIR_MARKERS)} markers", RULE)
        if len(marker.aircraft) + len(order.aircraft) > (most := view.const(COUNTER_AIR_FIGHTERS)):
            raise Illegal(f"A marker holds {most} air units", RULE)

    def apply(self, game: Game, decision: Commitment, order: Assign) -> None:
        _fill(game, numbered(game, decision.side, order.marker) or new_marker(game, decision.side), order.aircraft)

    def offer(self, view: View, decision: Commitment, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "marker":
            return [marker.number for marker in markers(view, decision.side)]
        free = (plane for plane in fighters(view, decision.side) if not holding(view, plane.id))
        return one_of_each(free, draft.all("aircraft"))


@RULES.answer(Commitment, Commit)
class DealAndSeal(CommitFighters):
    """Fighters that are in no marker yet are dealt evenly into as few new ones as will hold them."""

    secret = True

    def apply(self, game: Game, decision: Commitment, order: Commit) -> None:
        game.close(decision)
        side, size = decision.side, game.const(COUNTER_AIR_FIGHTERS)
        ids = [plane.id for plane in best_fighters(planes(game)[id] for id in order.aircraft)]
        ids = [id for id in ids if not holding(game, id)]
        count = min(ceil(len(ids) / size), game.const(COUNTER_AIR_MARKERS) - len(markers(game, side)))
        for first in range(count):
            _fill(game, new_marker(game, side), ids[first : count * size : count])
        if left := ids[count * size :]:
            game.tell(ChoiceNoted(f"No marker is left for {listed(left, 'and', most=60)}"), only=[side])
        contents = "; ".join(f"{marker.number}: {' '.join(marker.aircraft)}" for marker in markers(game, side))
        game.seal(side, seal_name(game), contents or "none")


@RULES.answer(Commitment, Auto)
class DealNaturally(CommitNaturally):
    secret = True

    def apply(self, game: Game, decision: Commitment, order: Auto) -> None:
        DealAndSeal().apply(game, decision, Commit(natural_commitment(game, decision.side)))


@RULES.answer(Commitment, Done)
class Seal(Answer[Commitment, Done]):
    secret = True

    def apply(self, game: Game, decision: Commitment, order: Done) -> None:
        DealAndSeal().apply(game, decision, Commit(()))
