"""Words for hidden air superiority (SR 29.2.2)."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.advanced.air_combat import OTHER_COMMITMENT, commitment_lines, rated
from bot.text.phrases import Line, count
from bot.text.prompts import example
from bot.text.registry import REASONS, asks
from engine.advanced.air.fights.engaging import unpaired
from engine.advanced.air.fights.state import engagements, side_of
from engine.core.view import View
from engine.options.series.hidden_assignment import OPTION, Avoid, Redirecting, Swap

REASONS.update(swap="a better fighter is free", avoid="it is too far outrated")


@OTHER_COMMITMENT.add
def in_secret(view: View, side: str) -> Iterator[Line]:
    if OPTION.in_play(view):
        yield "Your choice is secret. Your first fighter meets their first, and so on (SR 29.2.2)."
        yield from commitment_lines(view, side)
        yield [Code("field"), " gives just one, and asks again when you have seen its opponent."]


@asks(Redirecting, "change the engagements?", done="No more changes")
def redirecting(view: View, decision: Redirecting) -> Iterator[Line]:
    yield f"Your AWACS advantage allows {count(decision.changes, 'more change')} (SR 29.2.2)."
    for ids in engagements(view):
        own = [id for id in ids if side_of(view, id) == decision.side]
        yield f"  {rated(view, own)} against {rated(view, (id for id in ids if id not in own))}"
    if free := [plane.id for side in view.scenario.sides for plane in unpaired(view, side)]:
        yield f"Free: {rated(view, free)}."
    yield from example(view, Swap)
    yield from example(view, Avoid)
