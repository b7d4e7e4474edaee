"""Orders for a whole side that is split by formation: one that names a teammate's units, and `done`."""

from dataclasses import replace

from bot.games.formations import others_units
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.consent import enacts, propose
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
    terms = {"side": side, "serial": str(view.serial), "order": write(order)}
    await propose(call, "order", f"wants to order '{write(order)}'", needs, terms, this_turn=True, private=True)


def end_segment(call: Call, _: str) -> None:
    give(call, "done", jointly=True)


@enacts("order")
def _given(call: Call, proposal: Proposal) -> None:
    side = proposal.terms["side"]
    if call.match.serial(side) != int(proposal.terms["serial"]):
        raise Refused("stale", "Your side has acted since that was asked, so I did nothing with it.")
    call.line = replace(call.line, side=side)
    give(call, proposal.terms["order"], jointly=True)
