"""GSR 16.11 and 16.12: Iran has the bomb, and perhaps the means to fly it."""

from engine.advanced.nuclear.attacks import AERIAL_DELIVERY
from engine.advanced.state import NUCLEAR_WEAPONS
from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import View
from engine.series.sequence import OPENED
from engine.series.state import NON_ALLIED

PROGRAM = Option(
    "gsr-16.11",
    "Iran's nuclear program",
    "Iran has a few unreliable nuclear weapons for land hexes. A full yield frees the Allies to use theirs.",
    lambda scenario: scenario.advanced,
    chosen_by=NON_ALLIED,
    rank=20,
)
DELIVERY = Option(
    "gsr-16.12",
    "Aerial delivery",
    "Iran's nuclear weapons also reach ships, the islands and the Gulf Allies.",
    PROGRAM.applies,
    chosen_by=NON_ALLIED,
    needs=(PROGRAM.id,),
    rank=30,
)

NUCLEAR_IRAN = Constant("nuclear-iran")


@PROGRAM.rules.on(OPENED)
def stockpile(game: Game, _: None) -> None:
    game.set_track(NUCLEAR_WEAPONS, NON_ALLIED, game.const(NUCLEAR_IRAN))


@DELIVERY.rules.on(AERIAL_DELIVERY)
def by_air(view: View, _: None, so_far: bool) -> bool:
    return True
