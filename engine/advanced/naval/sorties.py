"""Patrol boats and submarines in surface combat (GSR 5.5.2.2.2, 5.5.2.3.2, 5.5.4, 5.5.4.2)."""

from collections.abc import Iterable

from engine.advanced.detection import strike_target
from engine.advanced.naval.orders import BoatsReply
from engine.advanced.naval.salvoes import BOATS, Salvo, declare
from engine.advanced.naval.search import in_port
from engine.advanced.strikes.table import Blow, rated_row, strike
from engine.advanced.targets import known
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Run
from engine.core.view import View
from engine.iran.decisions import BoatSortie, SubmarineSortie
from engine.iran.orders import Sortie
from engine.iran.patrol_boats import boats, tracks
from engine.iran.sorties import SORTIES_A_SEGMENT, SUBMARINE_SORTIE, BoatsAttack, SubmarineAttacks, quarry
from engine.iran.state import coast_side
from engine.series import limits
from engine.series.naval.control import ships
from engine.series.state import SUBMARINE_THREAT

RULES = Rules(rank=209)

SUBMARINE_STRIKE = Constant("submarine-strike")
# By gulf, what boats that have been attacked were worth before any result, until they have fired back.
BOATS_PROVOKED = Limits[str]("segment", "provoked {}")


def sortied(view: View, zone: str) -> bool:
    return bool(limits.used(view, SORTIES_A_SEGMENT[zone]))


def boat_salvo(view: View, ship: str) -> Salvo:
    zone = view.board.zone(view.units[ship].at)
    return Salvo(coast_side(view), BOATS, ship, int(limits.used(view, BOATS_PROVOKED[zone])) or boats(view, zone))


def torpedo(view: View, side: str, ship: str) -> Blow:
    return Blow(side, "submarine", rated_row("naval", view.const(SUBMARINE_STRIKE)), known(view, ship))


@RULES.step("boat-sorties")
def boat_sorties(game: Game, side: str) -> None:
    game.ask(BoatSortie(side))


@RULES.answer(BoatSortie, Sortie)
class BoatsStrike(BoatsAttack):
    """The boats have the first shot, which takes effect before any ship fires."""

    def check(self, view: View, decision: BoatSortie, order: Sortie) -> None:
        super().check(view, decision, order)
        strike_target(view, decision.side, order.ship)

    def spend(self, game: Game, decision: BoatSortie, order: Sortie) -> None:
        limits.spend(game, SORTIES_A_SEGMENT[game.board.zone(game.units[order.ship].at)])

    def apply(self, game: Game, decision: BoatSortie, order: Sortie) -> None:
        self.spend(game, decision, order)
        declare(game, boat_salvo(game, order.ship))
        game.push(Run("fire-salvoes"))


def provoke_boats(game: Game, zone: str) -> None:
    if not sortied(game, zone) and not limits.used(game, BOATS_PROVOKED[zone]):
        limits.spend(game, BOATS_PROVOKED[zone], boats(game, zone))


def _require_in_their_waters(view: View, decision: BoatsReply, id: str) -> None:
    ship = quarry(view, decision.side, id, "GSR 5.5.2.3.2")
    if view.board.zone(ship.at) != decision.zone or view.board.kind(ship.at) not in ("inshore", "sea"):
        raise Illegal(f"{ship.name} is not in the Inshore Box or a sea hex of those boats", "GSR 5.5.2.3.2")
    strike_target(view, decision.side, id)


@RULES.step("boats-reply")
def boats_reply(game: Game, _: str) -> None:
    """Boats that are attacked without having sortied fire with the detected ships, unless none are left."""
    side = coast_side(game)
    for zone in map(game.board.zone, tracks(game)):
        decision = BoatsReply(side, zone)
        able = side in game.scenario.sides and limits.used(game, BOATS_PROVOKED[zone]) and boats(game, zone)
        if able and any(allowed(_require_in_their_waters, game, decision, ship.id) for ship in ships(game)):
            game.ask(decision)


@RULES.answer(BoatsReply, Sortie)
class BoatsFireBack(Answer[BoatsReply, Sortie]):
    def check(self, view: View, decision: BoatsReply, order: Sortie) -> None:
        _require_in_their_waters(view, decision, order.ship)

    def apply(self, game: Game, decision: BoatsReply, order: Sortie) -> None:
        game.close(decision)
        declare(game, boat_salvo(game, order.ship))
        provoked = BOATS_PROVOKED[decision.zone]
        limits.spend(game, provoked, -limits.used(game, provoked))

    def offer(self, view: View, decision: BoatsReply, draft: Draft, slot: str) -> Iterable[str]:
        return [ship.id for ship in ships(view)]


@RULES.answer(SubmarineSortie, Sortie)
class SubmarineStrikes(SubmarineAttacks):
    """No close-in guns fire at a torpedo."""

    def check(self, view: View, decision: SubmarineSortie, order: Sortie) -> None:
        super().check(view, decision, order)
        if in_port(view, view.units[order.ship]):
            raise Illegal(f"{view.name(order.ship)} is in port", "GSR 5.5.4")
        strike_target(view, decision.side, order.ship)

    def apply(self, game: Game, decision: SubmarineSortie, order: Sortie) -> None:
        game.close(decision)
        game.add_to_track(SUBMARINE_THREAT, decision.side, -1, "a sortie", "GSR 5.5.4")
        limits.spend(game, SUBMARINE_SORTIE)
        strike(game, torpedo(game, decision.side, order.ship))
