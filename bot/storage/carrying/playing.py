"""Makes the states of a game under way fit to play on from: what the present rules remember, and their sequence."""

from dataclasses import replace

import scenarios
from bot.storage.carrying import damage, ground, missions, nuclear, positions, ships, supply
from bot.storage.carrying.agenda import OldCourse, resumed
from bot.storage.carrying.states import open_old_game
from engine.core.game import Game
from engine.core.saving import save_state
from engine.core.state import Run
from engine.series.ground.zones import FirstMovement
from engine.series.sequence import due
from engine.series.state import Conditions


class Converter:
    """This converts one game's states. Give them in the order of play, since later ones remember earlier."""

    def __init__(self, old: scenarios.Bundle, new: scenarios.Bundle, scenario: str) -> None:
        self._components = scenarios.load(new)
        self._course = OldCourse.of(old, scenario)
        self._last_initiative = ""
        self._wrecks = ships.Wrecks()

    def __call__(self, text: str) -> str:
        return save_state(self.converted(text).state)

    def converted(self, text: str) -> Game:
        """Return a game in the converted state, which has no dice."""
        game = open_old_game(self._components, text)
        positions.complete(game)
        missions.complete(game)
        damage.complete(game)
        supply.complete(game)
        ground.complete_operations(game)
        nuclear.alternate(game)
        ships.finish_surface_combat(game)
        ships.note_lost_harbors(game)
        self._wrecks.send_for_refit(game)
        _note_first_movement(game, self._course)
        game.rewind(resumed(game, self._course))
        # These two go by what is still to come of the present sequence.
        ground.mark_uses(game)
        supply.offer_what_was_missed(game)
        # Last, because the phase that is under way keeps the order of sides that it began with.
        self._note_initiative(game)
        game.rewind(game.state)
        return game

    def _note_initiative(self, game: Game) -> None:
        conditions = game.get(Conditions)
        self._last_initiative = conditions.initiative or self._last_initiative
        if self._last_initiative:
            game.put(replace(conditions, last_initiative=self._last_initiative))


def _note_first_movement(game: Game, course: OldCourse) -> None:
    """Record whether the first movement segment of turn 1 is over."""
    if game.turn != 1:
        return
    phases = list(dict.fromkeys(row.phase for row in course.turn))
    begun = [row for row in due(game, course.turn) if phases.index(row.phase) <= phases.index(game.phase)]
    segments = sum(row.step.endswith("-movement") for row in begun)
    # A segment that is under way is counted by its end-movement step.
    unfinished = sum(isinstance(step, Run) and step.name.endswith("-movement") for step in game.agenda)
    if segments > unfinished:
        game.put(FirstMovement(over=True))
