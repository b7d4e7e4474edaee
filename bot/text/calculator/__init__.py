"""Chart look-ups, with or without a game."""

from bot.text.calculator.answer import calc

__all__ = ["calc"]
