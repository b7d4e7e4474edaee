"""Words and status for the insurgency scenarios."""

from collections.abc import Iterable, Iterator

from bot.messages import Bold, Code
from bot.text.advanced.status import resources
from bot.text.phrases import Line, chance, count, located, name, names
from bot.text.prompts import REMINDERS
from bot.text.registry import MARKS, SPELT_OUT, asks, section, tells
from bot.text.status import OTHER_VICTORY
from engine.advanced.special_forces import free_markers
from engine.advanced.state import SOF_MARKERS
from engine.components import Components
from engine.components.vocabulary import Constant
from engine.core.errors import listed
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.insurgency.cadres import STRENGTHS, cadres
from engine.insurgency.operations import (
    AGITATE_CITY,
    AGITATE_COST,
    AGITATE_MOST,
    AGITATE_TOWN,
    INFILTRATE_COST,
    INFILTRATE_RANGE,
    RALLY_COST,
    RALLY_OFF_MAP,
    pacs_left,
)
from engine.insurgency.orders import Alteration, Bookkeeping, Manhunt, Packets, Subversion
from engine.insurgency.packets import REPLACEMENTS_A_POINT, Packet, on_offer
from engine.insurgency.state import (
    ACTIVE,
    COIN,
    DAC,
    INSURGENT,
    POINTS,
    AllyDrawn,
    AlterationsRolled,
    BrokenDown,
    CadresDrawn,
    CadreTurned,
    Disbanded,
    OperationsChosen,
    is_insurgency,
    manual,
    shown,
    strength,
)
from engine.insurgency.turn import CENTERS_A_POINT, INSURGENCY_INCOME, VP_COIN_CITY, held, yields
from engine.series.decisions import Combat, Movement, Placement, Replacements
from engine.series.state import VICTORY_POINTS, side_name

SPELT_OUT.update(dac="DAC", pac="PAC")
MARKS.update({ACTIVE[value]: "Active" for value in STRENGTHS})


def house_rules(components: Components) -> list[str]:
    def number(constant: Constant) -> int:
        return components.constants[constant].value

    return [
        f"The insurgent gets {number(INSURGENCY_INCOME)} Insurgency Points a turn, to rally, infiltrate and agitate.",
        "A face-down cadre can't be attacked. COIN units search the hexes next to them, and special forces anywhere.",
        "An Active cadre that has no COIN combat unit next to it lies face down again at the end of the turn.",
        f"Each turn COIN scores {number(VP_COIN_CITY)} for each city that it holds, and the insurgent 1 for every "
        f"{number(CENTERS_A_POINT)} towns and cities. Eliminations and agitation score too.",
    ]


def cadre_line(view: View, unit: Unit) -> str:
    """Describe a cadre as `DAC3 at 2203 (2)`, with the strength if this view knows it."""
    known = strength(view, unit) if unit.counter.branch == DAC else None
    return f"{unit.id} at {unit.at} ({known})" if known else f"{unit.id} at {unit.at}"


def roll_call(view: View) -> Iterator[Line]:
    for title, up in (("Active", True), ("Face down", False)):
        if found := [cadre_line(view, unit) for unit in cadres(view) if bool(shown(unit)) == up]:
            yield f"{title}: {', '.join(found)}."


@section("Resources", rank=20)
def borrowed_resources(view: View) -> Iterable[Line]:
    return resources(view) if is_insurgency(view) else ()


@section("Insurgency", rank=30)
def underground(view: View) -> Iterator[Line]:
    if is_insurgency(view):
        mode = "resolved by the players" if manual(view) else "by the house rules"
        rule = Code("rule ss4 6.0" if manual(view) else "rule ss4 6.6")
        yield [f"{count(view.track(POINTS, INSURGENT), 'Insurgency Point')}. Operations are {mode}: ", rule]
        yield from roll_call(view)
        if places := held(view):
            yield f"The insurgent holds {names(view.components, places)}."


@OTHER_VICTORY.add
def victory(view: View, _: None) -> Iterator[Line]:
    if not is_insurgency(view):
        return
    coin, insurgent = (view.track(VICTORY_POINTS, side) for side in (COIN, INSURGENT))
    yield f"Victory points: COIN {coin}, insurgent {insurgent}."
    yield f"After turn {view.scenario.turns}, a lead of {view.fixed('draw-margin')} or less is a draw."
    if view.turn and not (manual(view) or view.outcome):
        yield f"As the map stands, this turn adds {yields(view)[COIN]} and {yields(view)[INSURGENT]}."


@tells(OperationsChosen)
def operations_chosen(components: Components, event: OperationsChosen) -> Iterator[Line]:
    if event.manual:
        yield [Bold("Manual operations"), " are in use (SS4 6.0). Resolve and score them from your Supplement 2."]
        yield "  I keep the cadres hidden, and referee movement, combat, supply, special forces and reinforcements."
        return
    yield [Bold("House rules"), " are in use for operations and scoring, since we lack Supplement 2 (SS4 6.6):"]
    yield from (f"  {rule}" for rule in house_rules(components))
    yield ["Its owners can resolve operations themselves, in a game with ", Code("option add ss4-6.0"), "."]


@tells(AllyDrawn)
def ally_drawn(components: Components, event: AllyDrawn) -> Iterator[str]:
    among = f"roll #{event.roll.number}, among {event.roll.faces} Gulf Ally units"
    yield f"{name(components, event.unit)} is drawn to join the COIN side ({among})."


@tells(AlterationsRolled)
def alterations_rolled(components: Components, event: AlterationsRolled) -> Iterator[str]:
    half = f"half of roll #{event.roll.number}, a {event.roll.value}"
    yield f"The canned set-up may be altered for {count(event.units, 'unit')} ({half})."


@tells(CadresDrawn)
def cadres_drawn(components: Components, event: CadresDrawn) -> Iterator[str]:
    drawn = ", ".join(f"{id} ({value})" for id, value in event.strengths.items())
    yield f"Drawn in secret, with the strength on the Active side: {drawn}."


@tells(CadreTurned)
def cadre_turned(components: Components, event: CadreTurned) -> Iterator[str]:
    who = f"{name(components, event.unit)} {located(components, event.at)}"
    if event.strength is None:
        yield f"{who} lies face down again."
    else:
        yield f"{who} is Active{f', with strength {event.strength}' if event.unit.startswith(DAC) else ''}."


@tells(Disbanded)
def disbanded(components: Components, event: Disbanded) -> Iterator[str]:
    yield f"{name(components, event.unit)} {located(components, event.at)} is taken off the map."


@tells(BrokenDown)
def broken_down(components: Components, event: BrokenDown) -> Iterator[str]:
    how = "regroups from" if event.regrouped else "breaks down into"
    yield f"{name(components, event.unit)} {how} {names(components, event.battalions)} {located(components, event.at)}."


@REMINDERS.add
def reminders(view: View, decision: Decision) -> Iterator[Line]:
    if not is_insurgency(view):
        return
    coin = decision.side == COIN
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
        yield "End next to a face-down cadre to search for it. Enter a town to clear it and take it back."
    elif isinstance(decision, Replacements):
        unlimited = "Your Replacement Points never run out. " if view.fixed("unlimited-replacements") else ""
        per = view.const(REPLACEMENTS_A_POINT)
        yield f"{unlimited}The insurgent gets 1 VP for every {per} that you use in a turn, or part of that."


@asks(Alteration, "changes to the canned set-up", done="Keep the rest as it is")
def alteration(view: View, decision: Alteration) -> Iterator[Line]:
    if decision.left:
        yield f"You may still move or break down {count(decision.left, 'unit')}."
    if decision.free:
        yield f"These battalions may be placed too: {listed(decision.free, 'and')}."
    yield "A unit can go to any hex. In a town or city that has a cadre, it drives the cadre out and starts clearing."


@asks(Subversion, "insurgent operations", done="End operations")
def subversion(view: View, decision: Subversion) -> Iterator[Line]:
    const = view.const
    yield f"You have {count(view.track(POINTS, INSURGENT), 'Insurgency Point')}. Each cadre has one operation a turn."
    yield (
        f"  Rally a DAC: {const(RALLY_OFF_MAP)} in an Off Map Zone, {const(RALLY_COST['dac'])} in a town with a PAC. "
        f"A PAC: {const(RALLY_COST['pac'])} in a town with a cadre ({pacs_left(view)} more this turn)."
    )
    yield f"  Infiltrate: {const(INFILTRATE_COST)}, to a town within {const(INFILTRATE_RANGE)} hexes."
    yield (
        f"  Agitate: {const(AGITATE_COST)}, for a {chance(const(AGITATE_MOST))} chance of {const(AGITATE_TOWN)}"
        f" VP ({const(AGITATE_CITY)} in a city). A PAC that fails is turned face up."
    )
    yield from roll_call(view)


@asks(Manhunt, "special forces missions", done="Finish and roll")
def manhunt(view: View, decision: Manhunt) -> Iterator[Line]:
    free = ", ".join(f"{nation} {number}" for nation, number in free_markers(view, decision.side).items())
    yield f"Markers without a mission: {free or 'none'}. All are rolled when you finish, and each must then survive."
    yield "Recon turns a face-down cadre up, so that it can be attacked. A raid harms one that is Active."
    yield "A raid on a face-down cadre can follow a recon of it, and goes ahead if that succeeds."
    yield from roll_call(view)


def _bookkeeping(view: View, decision: Bookkeeping) -> str:
    return f"enter the results of {side_name(decision.acting)} operations" if decision.acting else "enter the score"


@asks(Bookkeeping, _bookkeeping, done="Nothing more to enter")
def bookkeeping(view: View, decision: Bookkeeping) -> Iterator[Line]:
    yield ["Settle it together from Supplement 2. For a die, or to change a COIN unit, use ", Code("umpire"), "."]
    if decision.side == INSURGENT:
        left = count(view.track(POINTS, INSURGENT), "Insurgency Point")
        yield f"You have {left}. I charge only for a rally in an Off Map Zone, so tally the rest."
    yield from roll_call(view)


def _contents(view: View, packet: Packet) -> str:
    if packet.units:
        return names(view.components, packet.units)
    return "a special forces marker" if packet.track == SOF_MARKERS else f"{packet.amount} more Air Points a turn"


@asks(Packets, "reinforcement packets", done="Take no more")
def packets(view: View, decision: Packets) -> Iterator[Line]:
    yield "Each gives its price in victory points to the insurgent. Its units arrive when you finish."
    for id, packet in on_offer(view).items():
        yield ["  ", Code(id), f" {packet.cost} VP: {_contents(view, packet)}"]
