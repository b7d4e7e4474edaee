"""The sequence of play (SR 3.0): turns and phases, unrolled from the scenario's data as each is reached."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.components.scenario import SequenceStep
from engine.core.events import PhaseBegan
from engine.core.game import Game
from engine.core.ruleset import Rules, Trigger, Value
from engine.core.state import Run, Step
from engine.core.view import View
from engine.series import limits
from engine.series.events import TurnBegan
from engine.series.state import BY_AIR, BY_ASSAULT, DAMAGED, FLOWN, FLOWN_TWICE, Conditions
from engine.series.territory import claim_occupied, settle_clearing_markers

RULES = Rules(rank=10)

OPENED: Trigger[None] = Trigger()
RECOVERED: Trigger[None] = Trigger()
# The steps of the phase that is beginning, by its name.
STEPS: Value[str, list[Run]] = Value()
# The side that each `who` of the sequence stands for in the phase that is beginning.
ROLES: Value[None, dict[str, str]] = Value()


def first_side(view: View) -> str:
    """Return the side with the initiative, or in a contested turn the side that last had it (SR 5.0)."""
    conditions = view.get(Conditions)
    return conditions.initiative or conditions.last_initiative or view.allied


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SetUp(Step):
    tag = "set-up"

    def run(self, game: Game) -> None:
        self.skip(game)

    def skip(self, game: Game) -> None:
        game.push(*_phases(game.scenario.setup), Turn())


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Turn(Step):
    tag = "turn"

    def run(self, game: Game) -> None:
        self.skip(game)

    def skip(self, game: Game) -> None:
        """No game can do without its turns and phases, so passing over one is running it."""
        if game.turn >= game.last_turn:
            game.end(None, "the last turn is over, and the verdict was passed over", game.scenario.rule)
            return
        game.turn += 1
        limits.renew(game, "turn")
        game.unmark_all(BY_AIR, BY_ASSAULT)
        game.tell(TurnBegan(game.turn))
        # Units that came back to a place that they had given up get their marker now (SR 8.4.1.3).
        settle_clearing_markers(game)
        claim_occupied(game)
        game.push(*_phases(game.scenario.sequence), Turn())


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Phase(Step):
    """In a game that was carried over from another sequence, the steps that it has `played` this turn are left out."""

    tag = "phase"
    name: str
    played: tuple[str, ...] = ()

    def run(self, game: Game) -> None:
        self.skip(game)

    def skip(self, game: Game) -> None:
        rows = game.scenario.sequence if game.turn else game.scenario.setup
        rows = due(game, (row for row in rows if row.phase == self.name and row.step not in self.played))
        if rows:
            game.phase = self.name
            limits.renew(game, "phase")
            game.tell(PhaseBegan(self.name))
            game.push(*STEPS(game, self.name, runs(game, rows)), Run("end-phase"))


def due(view: View, rows: Iterable[SequenceStep]) -> tuple[SequenceStep, ...]:
    """Return the rows that this turn plays."""
    return tuple(row for row in rows if view.get(Conditions).initiative or not row.only)


def runs(view: View, rows: Iterable[SequenceStep]) -> list[Run]:
    """Return a step for each row, with the side that takes it."""
    sides = _roles(view)
    return [Run(row.step, sides.get(row.who, row.who)) for row in rows]


def _roles(view: View) -> dict[str, str]:
    return ROLES(view, None, {"first": first_side(view), "second": view.enemy(first_side(view))})


def in_turn_order(view: View) -> list[str]:
    """Return the players' sides, of which there may be one or three, beginning with the turn's first."""
    return [side for side in dict.fromkeys(_roles(view).values()) if side in view.scenario.sides]


def _phases(rows: Iterable[SequenceStep]) -> list[Phase]:
    return [Phase(name) for name in dict.fromkeys(row.phase for row in rows)]


@RULES.step("end-phase")
def end_phase(game: Game, _: str) -> None:
    game.end_phase()


@RULES.step("open-scenario")
def open_scenario(game: Game, _: str) -> None:
    OPENED(game, None)


@RULES.step("recover")
def recover(game: Game, _: str) -> None:
    game.unmark_all(FLOWN, FLOWN_TWICE, DAMAGED)
    RECOVERED(game, None)
