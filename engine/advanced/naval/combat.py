"""The Naval Surface Combat Step, which ends every combat segment (SR 17.3, GSR 5.5.2.2.2, 5.5.2.3.2)."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.advanced.detection import strike_target
from engine.advanced.nations import require_committed
from engine.advanced.naval.orders import Engage, SurfaceAction, Wave
from engine.advanced.naval.reach import SURFACE_RANGE, clear_shot
from engine.advanced.naval.salvoes import Salvo, declare
from engine.advanced.naval.search import in_port, ship_detected
from engine.advanced.naval.sorties import provoke_boats, sortied
from engine.advanced.strikes.table import by_unit, require_column
from engine.advanced.targets import Target
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Value, allowed
from engine.core.state import Run, Step
from engine.core.view import Unit, View
from engine.iran.patrol_boats import tracks
from engine.iran.state import coast_side
from engine.series import limits
from engine.series.naval.control import enemy_ships, ships, warships
from engine.series.naval.voyages import sea_box
from engine.series.segments import COMBAT_ENDED

RULES = Rules(rank=210)
RULES.may_decline(SurfaceAction)
RULE = "SR 17.3"
# The attacks that open the step, before any ship fires.
OPENING_ATTACKS: Value[None, list[Run]] = Value()

# By ship and gulf, since one that sails through both can be drawn into a fight in each (GSR 16.16.1).
ENGAGED = Limits[tuple[str, str]]("segment", "{} engaged in {}")


@RULES.on(COMBAT_ENDED)
def after_every_combat_segment(game: Game, _: str) -> None:
    if ships(game):
        game.push(Run("surface-combat"))


@RULES.step("surface-combat")
def surface_combat(game: Game, _: str) -> None:
    coast = coast_side(game)
    sorties = [Run("boat-sorties", coast), Run("submarine-sortie", coast)] if coast in game.scenario.sides else []
    game.push(*OPENING_ATTACKS(game, None, sorties), *exchange_of_fire())


def exchange_of_fire(box: str = "") -> tuple[Step, ...]:
    """Return the rule's three stages, for every location or for one Inshore Box and its sea hexes."""
    return OpenFire("undetected", box), OpenFire("detected", box), Run("ship-retreats")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class OpenFire(Step):
    """Every side declares its ships' targets at once, and then they are rolled."""

    tag = "open-fire"
    wave: Wave
    box: str = ""

    def run(self, game: Game) -> None:
        game.push(*([Run("boats-reply")] if self.wave == "detected" else []), Run("fire-salvoes"))
        asked = (SurfaceAction(side, self.wave, self.box) for side in game.scenario.sides)
        if decisions := [decision for decision in asked if engagements(game, decision)]:
            game.ask(*decisions)


def _require_ready(view: View, decision: SurfaceAction, ship: Unit) -> None:
    if not ship.counter.warship:
        raise Illegal(f"{ship.name} is not a warship", RULE)
    if in_port(view, ship):
        raise Illegal(f"{ship.name} is in port, and can't fight from there", "SR 17.0")
    require_committed(view, ship.counter.nation, ship.name, "GSR 14.3.9.4")
    if limits.used(view, ENGAGED[ship.id, view.board.zone(ship.at)]):
        raise Illegal(f"{ship.name} has already made its one strike", RULE)
    if decision.box and sea_box(view.board, ship.at) != decision.box:
        raise Illegal(f"{ship.name} is not where the patrol boats made their sortie", "GSR 5.5.2.2.2")
    if decision.wave == "undetected" and ship_detected(view, ship):
        raise Illegal(f"{ship.name} is detected, and fires after the ships that are not", RULE)
    if decision.wave == "detected" and not ship_detected(view, ship):
        raise Illegal(f"{ship.name} is undetected, and its chance to fire has passed", RULE)


def _require_ship_in_reach(view: View, ship: Unit, enemy: Unit) -> None:
    """An Inshore Box is one location with its sea hexes (SR 17.1.2)."""
    board = view.board
    if in_port(view, enemy):
        raise Illegal(f"{enemy.name} is in port, where only air units can strike it", "SR 17.1")
    if board.kind(ship.at) == board.kind(enemy.at) == "sea":
        if not clear_shot(view, ship.at, enemy.at):
            most = view.const(SURFACE_RANGE)
            reason = f"{ship.name} needs a straight line to {enemy.name}, of at most {most} hexes and no land hexside"
            raise Illegal(reason, RULE)
    elif sea_box(board, ship.at) != sea_box(board, enemy.at):
        raise Illegal(f"{ship.name} is not in the same location as {enemy.name}", RULE)


def _require_boats_in_reach(view: View, ship: Unit, track: Target) -> None:
    if sea_box(view.board, ship.at) != track.place:
        raise Illegal(f"{ship.name} is not in the inshore waters of the {track.name}", "GSR 5.5.2.3.2")
    if view.board.kind(ship.at) != "sea" and not sortied(view, view.board.zone(ship.at)):
        raise Illegal(f"{ship.name} must be in a sea hex to go after boats that made no sortie", "GSR 5.5.2.3.2")


def require_engagement(view: View, decision: SurfaceAction, order: Engage) -> None:
    (ship,) = view.own(decision.side, [order.ship])
    _require_ready(view, decision, ship)
    target = strike_target(view, decision.side, order.target)
    if target.kind == "ship":
        _require_ship_in_reach(view, ship, view.units[target.id])
    elif target.kind == "boats":
        _require_boats_in_reach(view, ship, target)
    else:
        raise Illegal("Surface combat is against ships and patrol boats", RULE, "Ships 'bombard' in a strike phase.")
    require_column(view, by_unit(ship, target))


def _quarry(view: View, side: str) -> list[str]:
    return [*(ship.id for ship in enemy_ships(view, side)), *tracks(view)]


def engagements(view: View, decision: SurfaceAction) -> list[Engage]:
    """Return every strike that the side could declare."""
    own = (ship for ship in warships(view) if ship.side == decision.side)
    ready = [ship for ship in own if allowed(_require_ready, view, decision, ship)]
    orders = (Engage(target, ship.id) for ship in ready for target in _quarry(view, decision.side))
    return [order for order in orders if allowed(require_engagement, view, decision, order)]


@RULES.answer(SurfaceAction, Engage)
class WarshipFires(Answer[SurfaceAction, Engage]):
    def check(self, view: View, decision: SurfaceAction, order: Engage) -> None:
        require_engagement(view, decision, order)

    def spend(self, game: Game, decision: SurfaceAction, order: Engage) -> None:
        limits.spend(game, ENGAGED[order.ship, game.board.zone(game.units[order.ship].at)])

    def apply(self, game: Game, decision: SurfaceAction, order: Engage) -> None:
        self.spend(game, decision, order)
        declare(game, Salvo(decision.side, order.ship, order.target))
        if order.target in tracks(game):
            provoke_boats(game, game.board.zone(order.target))

    def offer(self, view: View, decision: SurfaceAction, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "ship":
            return [ship.id for ship in warships(view) if ship.side == decision.side]
        return _quarry(view, decision.side)
