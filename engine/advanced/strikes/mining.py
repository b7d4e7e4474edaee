"""Aerial mining, in which the Mine marker itself flies (SR 23.6, GSR 5.5.5)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from engine.advanced.air.missions import MINE_LOST, Delivery, mission
from engine.advanced.air.package import MINE, Package
from engine.advanced.air.sortie import Approach
from engine.advanced.strikes.air import offer_helpers, require_crews
from engine.advanced.strikes.events import MineMarkerLost
from engine.advanced.strikes.orders import AerialMining, Airmine
from engine.advanced.targets import target_id
from engine.components.vocabulary import Limits
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.mining import require_unwatched
from engine.iran.state import STRAIT
from engine.series import limits
from engine.series.naval.mines import lay_mines, markers_left, minable_hexes, mine_room, mines, thickened
from engine.series.state import Seas
from engine.series.weather import weather

RULES = Rules(rank=190)
RULES.may_decline(AerialMining)

MARKER_LOST = Limits[str]("phase", "{} lost a mine marker")


@RULES.step("aerial-mining")
def aerial_mining(game: Game, side: str) -> None:
    if weather(game) != "storm" and side != game.allied:
        game.ask(AerialMining(side))


def mining_package(view: View, side: str, order: Airmine) -> Package:
    target = target_id(order.place, "minefield")
    package = Package(side, "mining", order.place, (MINE, *order.weasels), order.escorts, target)
    return replace(package, weasels=order.weasels)


@RULES.answer(AerialMining, Airmine)
class FlyMines(Answer[AerialMining, Airmine]):
    def check(self, view: View, decision: AerialMining, order: Airmine) -> None:
        if order.place == STRAIT:
            require_unwatched(view)
        thickened(view, order.place, order.thicken)
        require_crews(view, mining_package(view, decision.side, order))

    def apply(self, game: Game, decision: AerialMining, order: Airmine) -> None:
        game.close(decision)
        game.push(Approach(mining_package(game, decision.side, order), DropMines(order.thicken)))

    def offer(self, view: View, decision: AerialMining, draft: Draft, slot: str) -> Iterable[Word]:
        place = draft.one("place")
        if slot == "place":
            return chain([STRAIT], *(minable_hexes(view, box.zone) for box in view.board.boxes_of("inshore")))
        if slot == "thicken":
            return [True] if 0 < len(mines(view, place)) < mine_room(view, place) else []
        return offer_helpers(view, decision.side, place, draft, slot)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class DropMines(Delivery):
    tag = "drop-mines"
    thicken: bool = False

    def run(self, game: Game) -> None:
        lay_mines(game, mission(game, self.mission).place, self.thicken)


@RULES.on(MINE_LOST)
def out_of_the_game(game: Game, package: Package) -> None:
    """The marker that is lost is one that was not yet on the map. Two interceptors that both hit it take only one."""
    if limits.used(game, MARKER_LOST[package.side]):
        return
    limits.spend(game, MARKER_LOST[package.side])
    if markers_left(game):
        seas = game.get(Seas)
        game.put(replace(seas, cleared=seas.cleared + 1))
    game.tell(MineMarkerLost(package.place, markers_left(game)))
