"""`pack`: the game's data as files, and an owner's corrections to it."""

from bot.commands.packs.command import COMMANDS
from bot.commands.packs.next_game import data_notice
from bot.commands.packs.sources import components_for_new_game, data_for_new_game

__all__ = ["COMMANDS", "components_for_new_game", "data_for_new_game", "data_notice"]
