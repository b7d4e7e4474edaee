"""GSR 16.18: storms break up dense minefields."""

from engine.core.game import Game
from engine.core.option import Option
from engine.series.naval.mines import Sweep, clear_mines, roll_to_clear
from engine.series.state import ALLIED, Seas
from engine.series.weather import weather

OPTION = Option(
    "gsr-16.18",
    "Storm clearing",
    "In a storm, each density 2 mine marker gets a clearing roll.",
    lambda scenario: not scenario.fixed("no-storms", 0),
    chosen_by=ALLIED,
    rank=110,
)


@OPTION.rules.step("clear-mines")
def storm_then_sweepers(game: Game, side: str) -> None:
    for place, markers in game.get(Seas).mines.items() if weather(game) == "storm" else ():
        for _ in range(markers.count(2)):
            roll_to_clear(game, Sweep(place, ship=False, rule="GSR 16.18"))
    clear_mines(game, side)
