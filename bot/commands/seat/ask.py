"""Orders for a whole side that is split by formation: one that names a teammate's units, and `done`."""

from dataclasses import dataclass, replace

from bot.games.formations import others_units
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, propose
from bot.referee.orders import as_meant, give, ordering_side
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Need, Proposal
from engine.core.choices import check
from engine.notation import order_kind, parse, write


async def ask(call: Call, text: str) -> None:
    if not text:
        raise Refused("malformed", "Give the order after it, like this: ", Code("seat ask attack 2209 with 173 1/82"))
    side, match = ordering_side(call, order_kind(first_word(as_meant(call, text))[0])), call.match
    view = match.game.view(side)
    check(view, order := parse(view, text))
    needs = (Need(side, seat.user) for seat in others_units(match, side, call.request.user, order).values())
    terms = _JointOrder(side, view.serial, write(order))
    await propose(call, terms, f"wants to order '{terms.order}'", needs, this_turn=True, private=True)


def end_segment(call: Call, _: str) -> None:
    give(call, "done", jointly=True)


@dataclass(frozen=True)
class _JointOrder(Terms):
    kind = "order"
    side: str
    serial: int
    order: str


@enacts(_JointOrder)
def _given(call: Call, proposal: Proposal) -> None:
    terms = _JointOrder.of(proposal)
    if call.match.serial(terms.side) != terms.serial:
        raise Refused("stale", "Your side has acted since that was asked, so I did nothing with it.")
    call.line = replace(call.line, side=terms.side)
    give(call, terms.order, jointly=True)
