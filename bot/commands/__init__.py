"""The handlers of what players type. A module here declares its own `COMMANDS`, and is found by `register`."""

import pkgutil
from functools import cache
from importlib import import_module

from bot.lines import Action
from bot.referee.register import Register


@cache
def register() -> Register:
    names = [module.name for module in pkgutil.walk_packages(__path__, f"{__name__}.")]
    found = Register(command for name in names for command in getattr(import_module(name), "COMMANDS", ()))
    found.require_known(Action)
    return found
