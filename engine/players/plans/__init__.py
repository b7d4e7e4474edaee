"""Orders left in advance. A plan is a side's secret, kept outside the game, and is judged on that side's view."""

from engine.players.plans.editor import (
    ADVANCED_EXAMPLES,
    EXAMPLES,
    extend,
    insert,
    listing,
    outlook,
    remove,
    submit,
    substitute,
)
from engine.players.plans.following import Advice, follow
from engine.players.plans.history import forget, remember, repeat, repeatable
from engine.players.plans.plan import MOST_LINES, Plan, load_plan, save_plan, stage_named, stage_title, still_ahead
from engine.players.plans.preview import Sketch, sketch

__all__ = [
    "ADVANCED_EXAMPLES",
    "EXAMPLES",
    "MOST_LINES",
    "Advice",
    "Plan",
    "Sketch",
    "extend",
    "follow",
    "forget",
    "insert",
    "listing",
    "load_plan",
    "outlook",
    "remember",
    "remove",
    "repeat",
    "repeatable",
    "save_plan",
    "sketch",
    "stage_named",
    "stage_title",
    "still_ahead",
    "submit",
    "substitute",
]
