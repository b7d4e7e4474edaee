"""The handlers of what players type. A module here declares its own `COMMANDS`, and is found by `register`."""

import pkgutil
from functools import cache
from importlib import import_module

from bot.referee.register import Register

# `help` begins with what a newcomer needs first. The other modules follow in the order of their names.
_FIRST = ("new", "option", "status", "order")


@cache
def register() -> Register:
    names = [module.name for module in pkgutil.walk_packages(__path__, f"{__name__}.")]
    names.sort(key=lambda name: (*_FIRST, name.split(".")[2]).index(name.split(".")[2]))
    return Register(command for name in names for command in getattr(import_module(name), "COMMANDS", ()))
