"""How the COIN side finds cadres: by searching next to its units, and with special forces (house rules)."""

from collections.abc import Iterator
from typing import Generic

from engine.advanced.decisions import SpecialOperations
from engine.advanced.detection import IN_PLAIN_SIGHT
from engine.advanced.orders import Raid, Recon
from engine.advanced.special_forces import RAID_ROW, M, Send, markers
from engine.advanced.state import DETECTED
from engine.advanced.targets import Target
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Rules
from engine.core.state import Run
from engine.core.view import Unit, View
from engine.insurgency.cadres import cadres, turn_down, turn_up
from engine.insurgency.orders import Manhunt
from engine.insurgency.state import COIN, HOUSE, INSURGENT, is_center, manual, shown
from engine.series.rolls import roll_at_most
from engine.series.territory import enemies_at

RULES = Rules(rank=60)
RULES.may_decline(Manhunt)

SEARCH_MOST = Constant("search-most")
SEARCH_EACH_UNIT = Constant("search-each-unit")
SEARCH_COVER = Constant("search-cover")


def searchers(view: View, cadre: Unit) -> list[Unit]:
    near = (place for place in view.board.neighbours(cadre.at) if view.board.joined_by_land(place, cadre.at))
    return [unit for place in near for unit in enemies_at(view, place, INSURGENT) if unit.counter.combatant]


def search_modifiers(view: View, cadre: Unit) -> tuple[Modifier, ...]:
    others = len(searchers(view, cadre)) - 1
    cover = is_center(view, cadre.at) or view.board.hexes[cadre.at].terrain == "mountain"
    modifiers = (
        Modifier(others * view.const(SEARCH_EACH_UNIT), f"{others + 1} units", HOUSE),
        Modifier(cover * view.const(SEARCH_COVER), "town, city or mountain", HOUSE),
    )
    return tuple(modifier for modifier in modifiers if modifier.amount)


@RULES.step("search")
def search(game: Game, side: str) -> None:
    for unit in cadres(game) if side == COIN and not manual(game) else ():
        if shown(unit) is None and searchers(game, unit):
            what, results = f"Search for {unit.name} at {game.name(unit.at)}", ("it is found", "it lies low")
            if roll_at_most(game, game.const(SEARCH_MOST), what, results, HOUSE, search_modifiers(game, unit)):
                turn_up(game, unit.id)


def manhunt(game: Game) -> None:
    game.push(Run("roll-operations"), Run("show-the-detected"))
    game.ask(Manhunt(COIN))


@RULES.step("show-the-detected")
def show_the_detected(game: Game, _: str) -> None:
    for unit in cadres(game):
        if DETECTED in unit.marks:
            turn_up(game, unit.id)
    game.unmark_all(DETECTED)


@RULES.step("go-to-ground")
def go_to_ground(game: Game, _: str) -> None:
    """Supplement 2's errata put this in the Reorganization Phase. Which cadres may do it is a house rule."""
    for unit in () if manual(game) else cadres(game):
        if not searchers(game, unit):
            turn_down(game, unit.id)


@RULES.on(IN_PLAIN_SIGHT)
def only_when_active(view: View, unit: Unit, usual: bool) -> bool:
    return shown(unit) is not None if unit.side == INSURGENT else usual


@RULES.on(RAID_ROW)
def like_an_hq(view: View, target: Target, row: str) -> str:
    return "hq" if target.side == INSURGENT else row


class AfterCadres(Send[M], Generic[M]):
    def check(self, view: View, decision: SpecialOperations, order: M) -> None:
        unit = view.units.get(order.target)
        if not unit or unit.side != INSURGENT or unit.at not in view.board.hexes:
            raise Illegal("Special forces go only after cadres that are on the map", HOUSE, "For example: recon DAC1")
        Send.check(self, view, decision, order)

    def offer(self, view: View, decision: SpecialOperations, draft: Draft, slot: str) -> Iterator[Word]:
        if slot == "nation":
            yield from super().offer(view, decision, draft, slot)
        elif slot == "target" and markers(view, decision.side):
            yield from (unit.id for unit in cadres(view))


@RULES.answer(Manhunt, Recon)
class LookFor(AfterCadres[Recon]):
    errand = "recon"


@RULES.answer(Manhunt, Raid)
class GoAfter(AfterCadres[Raid]):
    errand = "raid"
