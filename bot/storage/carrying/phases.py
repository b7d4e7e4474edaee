"""What is left of those phases of the Advanced Game that have changed too much to be matched step by step."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine.core.game import Game
from engine.core.state import Run
from engine.series.state import Spent

_MISSILES = "missile-strikes"


@dataclass(frozen=True, slots=True)
class Remainder:
    """A phase had the steps `old`, of which some are `left`. It now has the steps `new`, with some `fresh` names."""

    old: Sequence[Run]
    left: Sequence[Run]
    new: Sequence[Run]
    fresh: Collection[str]


def rest_of(game: Game, phase: Remainder) -> list[Run] | None:
    """Return the steps that the phase has still to play, or None if it is not one of these."""
    if {"missile-impacts", "strike-missions"} & set(phase.fresh):
        return _strikes(game, phase)
    if "recover-guns" in phase.fresh:
        return _reorganization(phase)
    if "second-special-operations" in phase.fresh:
        # The sides go on one after the other, since the first may have rolled already.
        return list(phase.left)
    return None


def _strikes(game: Game, phase: Remainder) -> list[Run]:
    """Strikes were rolled as they were ordered. Those still to be ordered are declared, and then rolled together."""
    due = {step.name for step in phase.left} | {decision.tag for decision in game.pending}
    fresh = set(phase.fresh) if due & {_MISSILES, "air-strikes"} else set()
    if _MISSILES not in due:
        fresh.discard("missile-impacts")
    if any(key.endswith("-minefield") for key in game.get(Spent).phase):
        fresh.discard("aerial-mining")
    missiles = [step for step in phase.left if step.name == _MISSILES]
    rest: list[Run] = []
    for step in phase.new:
        if step.name == _MISSILES:
            # The sides are asked together, unless one has already been.
            rest += [step] if len(missiles) == sum(each.name == _MISSILES for each in phase.old) else missiles
        elif step in phase.left or step.name in fresh:
            rest.append(step)
    return rest


def _reorganization(phase: Remainder) -> list[Run]:
    """Every new step is played, wherever it stands. Clearing that special forces have gone to is finished first."""
    rest = [step for step in phase.new if step in phase.left or step.name in phase.fresh]
    if Run("sof-after-clearing") in rest and Run("sof-to-clearing") not in rest:
        return sorted(rest, key=lambda step: step.name not in ("clearing", "sof-after-clearing"))
    return rest
