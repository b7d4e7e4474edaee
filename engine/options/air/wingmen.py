"""SS4 4.6: uncrewed wingmen add to a fighter's fire and take hits for it. Each programme is an option."""

from collections.abc import Iterator

from engine.advanced.air.bases import AIRCRAFT_ARRIVED
from engine.advanced.air.combat import SHOT_MODIFIERS, SHOT_RESULT, Shot
from engine.advanced.air.forces import Plane, planes
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import View
from engine.options.air.common import AirChecked, AirNoted
from engine.options.common import air_option
from engine.series.rolls import modifier
from engine.series.scoring import concede
from engine.series.state import ALLIED, NON_ALLIED

RULE = "SS4 4.6"
# By option: the nations, and how the names of their eligible types begin.
PROGRAMS = {
    "ss4-4.6": (("US",), ("F-15EX", "F-22", "F-35", "F-47")),
    "ss4-4.6.1": (("PRC",), ("J-20", "J-31", "J-35", "J-36")),
    "ss4-4.6.2": (("UK", "FR"), ("F-35",)),
}

WINGMEN_FIRE = Constant("wingmen-fire")
WINGMEN_PRICE = Constant("wingmen-price")


def _eligible(option: str, plane: Plane | None) -> bool:
    nations, types = PROGRAMS[option]
    return plane is not None and plane.counter.nation in nations and plane.counter.type.startswith(types)


def _program(number: str, name: str, whose: str, side: str, rank: int) -> Option:
    summary = f"{whose} better in air combat, and may shrug off hits."
    option = air_option(number, name, summary, "aircraft", chosen_by=side, rank=rank)

    @option.rules.on(SHOT_MODIFIERS)
    def more_missiles(view: View, shot: Shot) -> Iterator[Modifier]:
        helped = shot.round != "long range" and _eligible(option.id, shot.firer)
        yield modifier(view, WINGMEN_FIRE, "loyal wingmen", RULE, helped)

    @option.rules.on(SHOT_RESULT)
    def in_its_place(game: Game, shot: Shot, result: str) -> str:
        return _shielded(game, shot.target.id, result) if shot.target and _eligible(option.id, shot.target) else result

    return option


def _shielded(game: Game, id: str, result: str) -> str:
    """A wingman takes the damage of a DA, but not its abort."""
    if result == "Ad":
        game.tell(AirNoted(f"The wingmen of {id} cancel the advantage", RULE))
    if result not in ("D", "DA", "X"):
        return "" if result == "Ad" else result
    roll = game.roll()
    spared = roll.value % 2 == 0
    words = "even, so a wingman takes the hit" if spared else "odd, so the hit stands"
    game.tell(AirChecked(f"The wingmen of {id}", roll, words, RULE, quiet=not spared))
    return ("A" if result == "DA" else "") if spared else result


US = _program("4.6", "Loyal wingmen: US", "US F-15EXs, F-22s, F-35s and the F-47 fire", ALLIED, rank=570)
CHINA = _program("4.6.1", "Loyal wingmen: China", "China's J-20, J-31 and J-36 fire", NON_ALLIED, rank=580)
NATO = _program("4.6.2", "Loyal wingmen: NATO", "At a price for each as it comes, British F-35s fire", ALLIED, rank=590)


@NATO.rules.on(AIRCRAFT_ARRIVED)
def paid_for_as_they_come(game: Game, ids: list[str]) -> None:
    for id in ids:
        if _eligible(NATO.id, planes(game)[id]):
            concede(game, game.allied, game.const(WINGMEN_PRICE), f"wingmen for {id}", "SS4 4.6.2")
