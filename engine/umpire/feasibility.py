"""Which refused orders the engine can carry out all the same, for `umpire allow`."""

from functools import singledispatch

from engine.core.orders import Order
from engine.core.view import View


@singledispatch
def can_be_done(order: Order, view: View, side: str) -> bool:
    """Each kind of order registers its own answer. Any `units` that it names are known to be the side's."""
    return False
