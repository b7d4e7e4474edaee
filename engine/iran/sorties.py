"""Patrol boat and submarine sorties in the Standard Game (GSR 5.5.2.2.1, 5.5.4.1)."""

from collections.abc import Iterable

from engine.components.vocabulary import Constant, Limit, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View
from engine.iran.decisions import BoatSortie, SubmarineSortie
from engine.iran.orders import Sortie
from engine.iran.patrol_boats import boats
from engine.iran.state import DIEGO_GARCIA, PERSIAN_GULF
from engine.series import limits
from engine.series.naval.control import ships
from engine.series.rolls import roll_at_most
from engine.series.segments import COMBAT_ENDED
from engine.series.state import DAMAGED, NON_ALLIED, SUBMARINE_THREAT
from engine.series.territory import relocate

RULES = Rules(rank=100)
RULES.may_decline(BoatSortie)
RULES.may_decline(SubmarineSortie)

SORTIE_HITS = Constant("sortie-hits")
SUBMARINE_HITS = Constant("submarine-hits")
SORTIES_A_SEGMENT = Limits[str]("segment", "sortie {}")
SUBMARINE_SORTIE = Limit("turn", "submarine sortie")


def quarry(view: View, side: str, id: str, rule: str) -> Unit:
    ship = view.units.get(id)
    if not ship or not ship.counter.ship or not view.hostile(side, ship.side):
        raise Illegal(f"{view.name(id)} is not an enemy ship at sea", rule)
    return ship


def _attack(game: Game, id: str, attacker: str, most: int, rule: str) -> bool:
    """Roll for a sortie, and return whether it hit. By the errata the ship's return is not a retreat."""
    ship = game.units[id]
    hit = roll_at_most(game, most, f"{attacker} sortie against {ship.name}", ("it is damaged", "a miss"), rule)
    if hit:
        relocate(game, [id], (ship.at, DIEGO_GARCIA), "sail", "damaged", rule)
    return hit


@RULES.on(COMBAT_ENDED)
def after_any_combat_segment(game: Game, _: str) -> None:
    game.ask(BoatSortie(NON_ALLIED))


@RULES.answer(BoatSortie, Sortie)
class BoatsAttack(Answer[BoatSortie, Sortie]):
    sorties = SORTIES_A_SEGMENT

    def check(self, view: View, decision: BoatSortie, order: Sortie) -> None:
        ship = quarry(view, decision.side, order.ship, "GSR 5.5.2.2")
        zone = view.board.zone(ship.at)
        if view.board.kind(ship.at) not in ("inshore", "sea"):
            raise Illegal("Patrol boats reach only ships in an Inshore Box or a sea hex", "GSR 5.5.2.2")
        if not boats(view, zone):
            raise Illegal(f"There are no patrol boats left where {ship.name} is", "GSR 5.5.2.2")
        if limits.used(view, self.sorties[zone]):
            raise Illegal(f"Each Patrol Boat Track sorties once a {self.sorties[zone].span}", "GSR 5.5.2.2")

    def apply(self, game: Game, decision: BoatSortie, order: Sortie) -> None:
        limits.spend(game, self.sorties[game.board.zone(game.units[order.ship].at)])
        _attack(game, order.ship, "Patrol boat", game.const(SORTIE_HITS), "GSR 5.5.2.2.1")

    def offer(self, view: View, decision: BoatSortie, draft: Draft, slot: str) -> Iterable[str]:
        return [ship.id for ship in ships(view)]


@RULES.step("submarine-sortie")
def submarine_sortie(game: Game, side: str) -> None:
    """The errata offer it at the end of each combat phase, until it has been made in that turn."""
    if game.track(SUBMARINE_THREAT, side) and not limits.used(game, SUBMARINE_SORTIE):
        game.ask(SubmarineSortie(side))


@RULES.answer(SubmarineSortie, Sortie)
class SubmarineAttacks(Answer[SubmarineSortie, Sortie]):
    def check(self, view: View, decision: SubmarineSortie, order: Sortie) -> None:
        at = quarry(view, decision.side, order.ship, "GSR 5.5.4").at
        if view.board.zone(at) != PERSIAN_GULF and view.board.kind(at) not in ("inshore", "sea"):
            advice = "They reach the whole Persian Gulf, and the Gulf of Oman's Inshore Box and sea hexes."
            raise Illegal(f"{view.name(order.ship)} is out of the submarines' reach", "GSR 5.5.4", advice)

    def apply(self, game: Game, decision: SubmarineSortie, order: Sortie) -> None:
        game.close(decision)
        game.add_to_track(SUBMARINE_THREAT, decision.side, -1, "a sortie", "GSR 5.5.4")
        limits.spend(game, SUBMARINE_SORTIE)
        if _attack(game, order.ship, "Submarine", game.const(SUBMARINE_HITS), "GSR 5.5.4.1"):
            game.mark([order.ship], DAMAGED)

    def offer(self, view: View, decision: SubmarineSortie, draft: Draft, slot: str) -> Iterable[str]:
        return [ship.id for ship in ships(view)]
