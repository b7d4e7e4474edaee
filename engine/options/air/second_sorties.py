"""SS4 4.3: an air unit in the Flown Box may strike or support once more, and is then aborted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from engine.advanced.air.bases import RECOVERY_MODIFIERS
from engine.advanced.air.forces import RETURNED, SPARE, Plane, in_box, planes, send
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.state import Corner, Run
from engine.core.view import View
from engine.options.common import STRIKE_PHASE, air_option, inserted
from engine.series.decisions import CombatKind, MovementKind
from engine.series.rolls import modifier
from engine.series.sequence import RECOVERED, STEPS

OPTION = air_option(
    "4.3",
    "Second sorties",
    "An air unit that has flown may strike or support again, and is then aborted. Aborted units recover more easily.",
    "air-war",
    rank=470,
)
RULE = "SS4 4.3"
COMBAT = [f"{kind}-combat" for kind in get_args(CombatKind)]
MOVEMENT = [f"{kind}-movement" for kind in get_args(MovementKind)]

SECOND_SORTIE_RECOVERY = Constant("second-sortie-recovery")


@dataclass(frozen=True, slots=True)
class Rearmed(Corner):
    """These air units began the present strike phase or combat segment in the Flown Box."""

    tag = "rearmed"
    aircraft: tuple[str, ...] = ()


@OPTION.rules.on(STEPS)
def before_strikes_and_combat(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """No second sortie is flown in a movement segment, so a Wild Weasel that has flown screens no transport."""
    before = dict.fromkeys(COMBAT, (Run("rearm"),)) | dict.fromkeys(MOVEMENT, (Run("end-second-sorties"),))
    return inserted([each for step in steps for each in (*before.get(step.name, ()), step)], "rearm", STRIKE_PHASE)


@OPTION.rules.step("rearm")
def rearm(game: Game, _: str) -> None:
    game.put(Rearmed(tuple(plane.id for plane in planes(game).values() if plane.box == "flown")))


@OPTION.rules.step("end-second-sorties")
def end_second_sorties(game: Game, _: str) -> None:
    game.put(Rearmed())


@OPTION.rules.on(SPARE)
def flown_once(view: View, side: str) -> Iterator[Plane]:
    yield from (plane for plane in in_box(view, side, "flown") if plane.id in view.get(Rearmed).aircraft)


@OPTION.rules.on(RETURNED)
def worn_out(game: Game, ids: tuple[str, ...]) -> None:
    again = (planes(game)[id] for id in ids if id in game.get(Rearmed).aircraft)
    send(game, [plane for plane in again if plane.box in ("flown", "recovery")], "aborted", "a second sortie", RULE)


@OPTION.rules.on(RECOVERED)
def a_new_day(game: Game, _: None) -> None:
    game.put(Rearmed())


@OPTION.rules.on(RECOVERY_MODIFIERS)
def quick_turnaround(view: View, _: None) -> Iterator[Modifier]:
    yield modifier(view, SECOND_SORTIE_RECOVERY, "second sorties", RULE)
