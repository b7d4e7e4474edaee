"""Words for unmanned boats (SS4 4.17)."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.advanced.status import ARMS
from bot.text.phrases import Line, count
from bot.text.prompts import example, first_words
from bot.text.registry import SPELT_OUT, asks
from engine.advanced.strikes.missiles import MISSILE_STRIKE
from engine.core.view import View
from engine.options.ground.drone_boats import USV_THREAT, DroneBoats, Usv

SPELT_OUT["usv"] = "unmanned boats"
ARMS[USV_THREAT] = "unmanned boat attacks"


@asks(DroneBoats, "attack with unmanned boats?", done="Hold the boats back")
def unmanned_boats(view: View, decision: DroneBoats) -> Iterator[Line]:
    left = count(view.track(USV_THREAT, decision.side), "attack")
    yield f"You have {left} left in the game, and may make one now, as Naval {view.const(MISSILE_STRIKE)} (SS4 4.17)."
    yield ["In reach: ", Code(" ".join(first_words(view, Usv)))]
    yield from example(view, Usv)
