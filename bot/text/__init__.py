"""The game in words: what happened, what is asked, how things stand, and what the charts say."""

from bot.text.calculator import calc
from bot.text.labels import choice_label, order_help, order_label
from bot.text.narration import has_detail, narrate
from bot.text.phrases import modifier_list, side_title
from bot.text.prompts import asked, prompt
from bot.text.situation import status
from bot.text.units import unit_list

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
