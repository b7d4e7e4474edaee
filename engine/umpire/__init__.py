"""Corrections that the players agree on, for when the referee is wrong or stuck. They obey no rule of the game.

A feature gives the corrections to its own markers under `@form`.
"""

from engine.umpire.correction import Correction, correct, examples, read_correction
from engine.umpire.procedure import read_step, roll_back, step_titles

__all__ = ["Correction", "correct", "examples", "read_correction", "read_step", "roll_back", "step_titles"]
