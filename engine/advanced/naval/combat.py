"""Surface combat, and the sorties of patrol boats and submarines (SR 17.0, GSR 5.5.2.2.2, 5.5.2.3.2, 5.5.4.2)."""

from collections.abc import Iterable

from engine.advanced.air.missions import Approach
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.detection import strike_target
from engine.advanced.nations import require_committed
from engine.advanced.naval.orders import Engage, SurfaceAction
from engine.advanced.state import ENGAGED, SORTIES_A_TURN
from engine.advanced.strikes.air import reach_stage
from engine.advanced.strikes.missiles import Impact
from engine.advanced.strikes.orders import AirStrikes
from engine.advanced.strikes.table import Blow, by_unit, require_column, strike
from engine.advanced.targets import Target, known
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import Decision, Step
from engine.core.view import Unit, View
from engine.iran.decisions import BoatSortie, SubmarineSortie
from engine.iran.orders import Sortie
from engine.iran.patrol_boats import boats, tracks
from engine.iran.sorties import BoatsAttack, SubmarineAttacks
from engine.iran.state import coast_side
from engine.series import limits
from engine.series.naval.control import ships
from engine.series.naval.voyages import sea_box
from engine.series.state import SUBMARINE_THREAT

RULES = Rules(rank=210)
RULES.may_decline(SurfaceAction)

SUBMARINE_STRIKE = Constant("submarine-strike")
BOATS_REPLIED = Limits[str]("phase", "answered {}")
SORTIE_AT = Limits[str]("phase", "sortie at {}")


def salvo(view: View, side: str, striker: str, row: str, ship: str) -> tuple[Approach, Impact]:
    """The ship's AAA fires first."""
    return Approach(Package(side, "salvo", view.units[ship].at, (MISSILE,), target=ship)), Impact(striker, row)


def boat_salvo(view: View, ship: str) -> tuple[Approach, Impact]:
    return salvo(
        view, coast_side(view), "patrol boats", f"naval {boats(view, view.board.zone(view.units[ship].at))}", ship
    )


def boats_reply(view: View, ship: Unit) -> bool:
    """Boats that made no sortie fire back once, with what they were worth before any result."""
    zone = view.board.zone(ship.at)
    return not (limits.used(view, SORTIES_A_TURN[zone]) or limits.used(view, BOATS_REPLIED[zone]))


def torpedo(view: View, side: str, ship: str) -> Blow:
    return Blow(side, "submarine", f"naval {view.const(SUBMARINE_STRIKE)}", known(view, ship))


@RULES.step("boat-sorties")
def boat_sorties(game: Game, side: str) -> None:
    game.ask(BoatSortie(side))


@RULES.answer(BoatSortie, Sortie)
class BoatsStrike(BoatsAttack):
    sorties = SORTIES_A_TURN

    def check(self, view: View, decision: BoatSortie, order: Sortie) -> None:
        super().check(view, decision, order)
        strike_target(view, decision.side, order.ship)

    def apply(self, game: Game, decision: BoatSortie, order: Sortie) -> None:
        place = game.units[order.ship].at
        limits.spend(game, SORTIES_A_TURN[game.board.zone(place)])
        limits.spend(game, SORTIE_AT[place])
        game.push(*boat_salvo(game, order.ship))


@RULES.answer(SubmarineSortie, Sortie)
class SubmarineStrikes(SubmarineAttacks):
    def check(self, view: View, decision: SubmarineSortie, order: Sortie) -> None:
        super().check(view, decision, order)
        if view.board.kind(view.units[order.ship].at) == "holding":
            raise Illegal(f"{view.name(order.ship)} is in port", "GSR 5.5.4")
        strike_target(view, decision.side, order.ship)

    def apply(self, game: Game, decision: SubmarineSortie, order: Sortie) -> None:
        game.close(decision)
        game.add_to_track(SUBMARINE_THREAT, decision.side, -1, "a sortie", "GSR 5.5.4")
        strike(game, torpedo(game, decision.side, order.ship))


@RULES.step("surface-combat")
def surface_combat(game: Game, side: str) -> None:
    game.ask(SurfaceAction(side))


def _require_in_reach(view: View, decision: Decision, ship: Unit, target: Target) -> None:
    board = view.board
    if target.kind == "ship":
        if {"holding", "land"} & {board.kind(ship.at), board.kind(target.place)}:
            raise Illegal("There is no surface combat in port", "SR 17.0")
        if sea_box(board, ship.at) != sea_box(board, target.place):
            raise Illegal(f"{ship.name} must be in the same box as {target.name}, or its sea hexes", "SR 17.0")
    elif target.kind != "boats":
        raise Illegal("Warships strike only ships and patrol boats", "SR 17.0", "Use 'cruise' against the land.")
    elif not isinstance(decision, SurfaceAction):
        raise Illegal("Warships fight patrol boats in the air and naval phase", "GSR 5.5.2.3.2")
    elif board.zone(ship.at) != board.zone(target.id):
        raise Illegal(f"{ship.name} is not in that gulf", "GSR 5.5.2.3.2")
    elif limits.used(view, SORTIES_A_TURN[board.zone(target.id)]):
        if not limits.used(view, SORTIE_AT[ship.at]):
            raise Illegal("Only ships where the patrol boats made their sortie can answer it", "GSR 5.5.2.2.2")
    elif board.kind(ship.at) != "sea":
        raise Illegal(f"{ship.name} must be in a sea hex to go after patrol boats", "GSR 5.5.2.3.2")


@RULES.answer(AirStrikes, Engage)
@RULES.answer(SurfaceAction, Engage)
class WarshipStrikes(Answer[Decision, Engage]):
    def check(self, view: View, decision: Decision, order: Engage) -> None:
        (ship,) = view.own(decision.side, [order.ship])
        target = strike_target(view, decision.side, order.target)
        if not ship.counter.warship:
            raise Illegal(f"{ship.name} is not a warship", "SR 17.0")
        require_committed(view, ship.counter.nation, ship.name, "GSR 14.3.9.4")
        if limits.used(view, ENGAGED[ship.id]):
            raise Illegal(f"{ship.name} has already struck in this phase", "SR 17.0")
        _require_in_reach(view, decision, ship, target)
        require_column(view, by_unit(ship, target))

    def spend(self, game: Game, decision: Decision, order: Engage) -> None:
        limits.spend(game, ENGAGED[order.ship])
        if isinstance(decision, AirStrikes):
            reach_stage(game, decision.side, "Ships")

    def apply(self, game: Game, decision: Decision, order: Engage) -> None:
        ship, target = game.units[order.ship], known(game, order.target)
        blow, zone = by_unit(ship, target), game.board.zone(ship.at)
        self.spend(game, decision, order)
        if target.kind == "ship":
            game.push(*salvo(game, ship.side, ship.id, blow.row, target.id))
            return
        reply: tuple[Step, ...] = boat_salvo(game, ship.id) if boats_reply(game, ship) else ()
        limits.spend(game, BOATS_REPLIED[zone])
        strike(game, blow)
        game.push(*reply)

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "ship":
            return [ship.id for ship in ships(view) if ship.side == decision.side]
        return [*(ship.id for ship in ships(view) if ship.side != decision.side), *tracks(view)]
