"""The questions of the insurgency scenarios."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.insurgency import roll_call
from bot.text.phrases import Line, chance, count, names
from bot.text.prompts.questions import asks
from engine.advanced.special_forces import markers
from engine.advanced.state import SpecialForces
from engine.core.errors import listed
from engine.core.view import View
from engine.insurgency.operations import pacs_left
from engine.insurgency.orders import Alteration, Bookkeeping, Manhunt, Packets, Subversion
from engine.insurgency.packets import Packet, on_offer
from engine.insurgency.state import COIN, INSURGENT, POINTS, is_insurgency, manual
from engine.series.decisions import Combat, Movement, Placement, Replacements
from engine.series.state import side_name


def reminders(view: View) -> Iterator[Line]:
    """What an insurgency adds to the series' own questions."""
    decision = view.decision if is_insurgency(view) else None
    coin = bool(decision and decision.side == COIN)
    if isinstance(decision, Placement) and not view.turn:
        if coin:
            yield [Code("auto"), " is the canned set-up, some of which you may alter once the cadres are placed."]
        else:
            half = f" Half go in column {last} or west of it." if (last := view.fixed("western-half")) else ""
            yield f"One to a hex, outside COIN zones of control.{half} You learn their strengths when you finish."
    elif isinstance(decision, Movement | Combat) and not coin:
        moving = isinstance(decision, Movement)
        yield "Cadres take the towns that they enter." if moving else "Cadres that fight are turned face up."
        yield from roll_call(view)
    elif isinstance(decision, Movement) and not manual(view):
        yield "End next to a face-down cadre to search for it. Enter a town to take it back."
    elif isinstance(decision, Replacements):
        unlimited = "Your Replacement Points never run out. " * bool(view.fixed("unlimited-replacements"))
        per = view.const("replacements-a-point")
        yield f"{unlimited}The insurgent gets 1 VP for every {per} that you use in a turn, or part of that."


@asks(Alteration, "changes to the canned set-up")
def alteration(view: View, decision: Alteration) -> Iterator[Line]:
    if decision.left:
        yield f"You may still move or break down {count(decision.left, 'unit')}."
    if decision.free:
        yield f"These battalions may be placed too: {listed(decision.free, 'and')}."
    yield "A unit can go to any hex. In a town or city that has a cadre, it drives the cadre out and starts clearing."


@asks(Subversion, "insurgent operations")
def subversion(view: View, decision: Subversion) -> Iterator[Line]:
    const = view.const
    yield f"You have {count(view.track(POINTS, INSURGENT), 'Insurgency Point')}. Each cadre has one operation a turn."
    yield (
        f"  Rally a DAC: {const('rally-off-map')} in an Off Map Zone, {const('rally-dac')} in a town with a PAC. "
        f"A PAC: {const('rally-pac')} in a town with a cadre ({pacs_left(view)} more this turn)."
    )
    yield f"  Infiltrate: {const('infiltrate-cost')}, to a town within {const('infiltrate-range')} hexes."
    yield (
        f"  Agitate: {const('agitate-cost')}, for a {chance(const('agitate-most'))} chance of {const('agitate-town')}"
        f" VP ({const('agitate-city')} in a city). A PAC that fails is turned face up."
    )
    yield from roll_call(view)


@asks(Manhunt, "special forces missions")
def manhunt(view: View, decision: Manhunt) -> Iterator[Line]:
    busy = [operation.nation for operation in view.get(SpecialForces).declared]
    free = ", ".join(f"{each} {view.track('sof', each) - busy.count(each)}" for each in markers(view, decision.side))
    yield f"Markers without a mission: {free or 'none'}. All are rolled when you finish, and each must then survive."
    yield "Recon turns a face-down cadre up, so that it can be attacked. A raid harms one that is Active."
    yield from roll_call(view)


def _bookkeeping(view: View, decision: Bookkeeping) -> str:
    return f"enter the results of {side_name(decision.acting)} operations" if decision.acting else "enter the score"


@asks(Bookkeeping, _bookkeeping)
def bookkeeping(view: View, decision: Bookkeeping) -> Iterator[Line]:
    yield ["Settle it together from Supplement 2. For a die, or to change a COIN unit, use ", Code("umpire"), "."]
    if decision.side == INSURGENT:
        left = count(view.track(POINTS, INSURGENT), "Insurgency Point")
        yield f"You have {left}. I charge only for a rally in an Off Map Zone, so tally the rest."
    yield from roll_call(view)


def _contents(view: View, packet: Packet) -> str:
    if packet.units:
        return names(view.components, packet.units)
    return "a special forces marker" if packet.track == "sof" else f"{packet.amount} more Air Points a turn"


@asks(Packets, "reinforcement packets")
def packets(view: View, decision: Packets) -> Iterator[Line]:
    yield "Each gives its price in victory points to the insurgent. Its units arrive when you finish."
    for id, packet in on_offer(view).items():
        yield ["  ", Code(id), f" {packet.cost} VP: {_contents(view, packet)}"]
