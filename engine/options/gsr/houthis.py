"""GSR 16.19: a special forces marker that raids Saudi Arabia and Oman, and always comes back."""

from dataclasses import dataclass

from engine.advanced.special_forces import MAY_OPERATE
from engine.advanced.state import SOF_MARKERS, Operation
from engine.advanced.targets import known
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Corner
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.reinforcements import ALLOCATED
from engine.series.state import NON_ALLIED

HOUTHIS = "HOU"

OPTION = Option(
    "gsr-16.19",
    "Houthi special forces",
    "Iran gets a marker that can only raid Saudi Arabia and Oman. It comes back a turn after it is lost.",
    lambda scenario: advanced_war(scenario) and HOUTHIS in scenario.side_of,
    chosen_by=NON_ALLIED,
    rank=250,
)


@dataclass(frozen=True, slots=True)
class Regrouping(Corner):
    """The marker comes with this turn's reinforcements. The first time, that is the set-up."""

    tag = "houthis"
    turn: int = 0


@OPTION.rules.on(ALLOCATED)
def regroup(game: Game, _: None) -> None:
    if game.track(SOF_MARKERS, HOUTHIS):
        return
    if game.get(Regrouping).turn == game.turn:
        game.add_to_track(SOF_MARKERS, HOUTHIS, 1, "the Houthis return" if game.turn else "", "GSR 16.19")
    else:
        game.put(Regrouping(game.turn + 1))


@OPTION.rules.on(MAY_OPERATE)
def near_home(view: View, operation: Operation) -> None:
    box = view.board.boxes.get(known(view, operation.target).place)
    if operation.nation == HOUTHIS and not (operation.errand == "raid" and box and box.nation in ("SA", "OM")):
        raise Illegal("The Houthis only raid, and only in Saudi Arabia or Oman", "GSR 16.19")
