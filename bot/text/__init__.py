"""The game in words: what happened, what is asked, how things stand, and what the charts say.

A feature's words are in the file that is named as it is in `engine`. Importing that file registers them.
"""

from bot.text.calculator import calc
from bot.text.labels import choice_label, order_help, order_label
from bot.text.narration import narrate
from bot.text.phrases import modifier_list, side_title
from bot.text.prompts import asked, prompt
from bot.text.status import status
from bot.text.summary import has_detail
from bot.text.units import unit_list
from engine.core.features import modules_in

__all__ = [
    "asked",
    "calc",
    "choice_label",
    "has_detail",
    "modifier_list",
    "narrate",
    "order_help",
    "order_label",
    "prompt",
    "side_title",
    "status",
    "unit_list",
]


modules_in(__name__)
