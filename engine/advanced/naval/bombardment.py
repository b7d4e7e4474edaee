"""Naval bombardment, in each strike phase (SR 17.5)."""

from collections.abc import Iterable

from engine.advanced.detection import strike_target, strike_targets
from engine.advanced.naval.orders import NavalBombardment
from engine.advanced.naval.reach import clear_shot
from engine.advanced.naval.search import give_away
from engine.advanced.strikes.orders import Bombard
from engine.advanced.strikes.table import AFLOAT, by_unit, require_column, strike
from engine.advanced.targets import describe, known
from engine.advanced.turns import non_allied_first, pass_the_turn, take_turns
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Rules, allowed
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.naval.control import enemy_ships, warships

RULES = Rules(rank=212)
RULES.may_decline(NavalBombardment)
RULE = "SR 17.5"
MAY_BOMBARD: Check[Unit] = Check()

HAS_BOMBARDED = Limits[str]("phase", "{} has bombarded")
BOMBARDED = Limits[str]("phase", "{} was bombarded from the sea")


@RULES.step("naval-bombardment")
def naval_bombardment(game: Game, _: str) -> None:
    """The sides take turns, the non-Allied one first."""
    take_turns(game, *(NavalBombardment(side) for side in non_allied_first(game) if gunships(game, side)))


def _require_free_to_bombard(view: View, ship: Unit) -> None:
    kind = view.board.kind(ship.at)
    if not ship.counter.warship:
        raise Illegal(f"{ship.name} is not a warship", RULE)
    MAY_BOMBARD(view, ship)
    if kind not in ("sea", "inshore"):
        raise Illegal(f"{ship.name} must be in a sea hex or an Inshore Box to bombard", RULE)
    if limits.used(view, HAS_BOMBARDED[ship.id]):
        raise Illegal(f"{ship.name} has already bombarded in this strike phase", RULE)
    for enemy in enemy_ships(view, ship.side):
        if enemy.at == ship.at or clear_shot(view, ship.at, enemy.at):
            raise Illegal(f"{ship.name} can't bombard with {enemy.name} so near", RULE)


def gunships(view: View, side: str) -> list[Unit]:
    """Return the side's ships that are free to bombard."""
    return [ship for ship in warships(view) if ship.side == side and allowed(_require_free_to_bombard, view, ship)]


def within_range(view: View, ship: Unit) -> list[str]:
    """Return the places that a ship can bombard. From an Inshore Box that is the islands, and never the map."""
    board = view.board
    if ship.at in board.hexes:
        return board.within(ship.at, ship.face.range)
    return [box.id for box in board.boxes_of("island") if box.zone == board.zone(ship.at)]


def shore_targets(view: View, side: str) -> list[str]:
    """Return what a side has detected within range of its ships."""
    places = {place for ship in gunships(view, side) for place in within_range(view, ship)}
    return [id for id in strike_targets(view, side) if known(view, id).place in places] if places else []


@RULES.answer(NavalBombardment, Bombard)
class ShipBombards(Answer[NavalBombardment, Bombard]):
    """No air defense fires."""

    def check(self, view: View, decision: NavalBombardment, order: Bombard) -> None:
        (ship,) = view.own(decision.side, [order.unit])
        _require_free_to_bombard(view, ship)
        target = strike_target(view, decision.side, order.target)
        if target.kind in AFLOAT or not target.place:
            raise Illegal("Ships bombard neither ships nor tracks", RULE)
        if target.place not in within_range(view, ship):
            advice = f"It reaches {ship.face.range} from a sea hex, and the islands from their Inshore Box."
            raise Illegal(f"{ship.name} is out of range of {target.name}", RULE, advice)
        if limits.used(view, BOMBARDED[target.key]):
            raise Illegal(f"Only one ship bombards {target.name} in a strike phase", RULE)
        if order.approach:
            raise Illegal("A ship neither stands off nor closes", RULE)
        require_column(view, by_unit(ship, target))

    def spend(self, game: Game, decision: NavalBombardment, order: Bombard) -> None:
        limits.spend(game, HAS_BOMBARDED[order.unit])
        limits.spend(game, BOMBARDED[known(game, order.target).key])

    def apply(self, game: Game, decision: NavalBombardment, order: Bombard) -> None:
        self.spend(game, decision, order)
        pass_the_turn(game, decision)
        strike(game, by_unit(game.units[order.unit], known(game, order.target)))
        give_away(game, [order.unit], "area", "bombarding")

    def offer(self, view: View, decision: NavalBombardment, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "target":
            return shore_targets(view, decision.side)
        target = describe(view, draft.one("target")) if slot == "unit" else None
        return [s.id for s in gunships(view, decision.side) if target and target.place in within_range(view, s)]
