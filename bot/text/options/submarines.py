"""Words for submarine markers, as far as a view shows them (SS1)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.text.labels import WORD_LABELS
from bot.text.phrases import Line, capital, names, rolled
from bot.text.prompts import example, first_words
from bot.text.registry import asks, section, tells
from engine.components import Components
from engine.core.dice import net
from engine.core.errors import listed
from engine.core.orders import Slot, Word
from engine.core.state import ARRIVING, ELIMINATED
from engine.core.view import View
from engine.options.submarines import orders, pool
from engine.options.submarines.navies import at_sea
from engine.options.submarines.patrols import movable
from engine.options.submarines.pool import CUP, Marker, markers
from engine.options.submarines.presence import SUBMARINE_PICKET, SUBMARINE_SWAYS
from engine.options.submarines.survival import limping, modifiers, risk
from engine.series.naval.voyages import VOYAGE_MODIFIERS, contested_stages


def described(marker: Marker, own: bool) -> str:
    """Describe a marker, without its place."""
    face = str(marker.boat or "face down")
    states = (
        "revealed" if marker.revealed or marker.committed else "",
        "picket" if marker.picket else "",
        f"Strike {marker.strikes}" if marker.strikes else "",
        f"back on turn {marker.due}" if marker.due else "",
    )
    return ", ".join(filter(None, (f"sub {marker.number}" if own else "", face, *states)))


def where(view: View, marker: Marker) -> str:
    return {ARRIVING: "to be placed", ELIMINATED: "lost"}.get(marker.at) or view.name(marker.at)


@section("Submarines", rank=50)
def submarines(view: View) -> Iterator[Line]:
    groups: dict[tuple[str, str], Counter[str]] = {}
    for marker in sorted(markers(view), key=lambda marker: (marker.side, marker.at)):
        if marker.at != CUP:
            group = groups.setdefault((view.components.nations[marker.nation].name, where(view, marker)), Counter())
            group[described(marker, marker.side == view.side)] += 1
    for (nation, place), group in groups.items():
        listing = "; ".join(f"{n} × {words}" if n > 1 else words for words, n in group.items())
        yield f"{nation}, {place}: {listing}."


def navy(components: Components, nation: str) -> str:
    """Name whose navy it is, as in `Iran's`."""
    known = components.nations.get(nation)
    return f"{known.name}'s" if known and nation != "US" else nation


@tells(pool.SubmarineNoted)
def noted(components: Components, event: pool.SubmarineNoted) -> Iterator[str]:
    yield f"{event.what}."


@tells(pool.SubmarinesPlaced)
def placed(components: Components, event: pool.SubmarinesPlaced) -> Iterator[str]:
    places = [f"{number} in {components.board.name(at)}" for at, number in Counter(event.places).items()]
    where = listed(places, "and", len(places)) or "none"
    yield f"{navy(components, event.nation)} submarine markers, face down: {where}."


@tells(pool.SubmarineActed)
def acted(components: Components, event: pool.SubmarineActed) -> Iterator[str]:
    which = f"submarine marker in {components.board.name(event.at)}{f', {event.boat},' if event.boat else ''}"
    yield f"{navy(components, event.nation)} {which} {event.what} ({event.rule})."


@tells(pool.SurvivalChecked)
def checked(components: Components, event: pool.SurvivalChecked) -> Iterator[Line]:
    yield f"Survival check of the {event.boat.name}, which evades under {event.boat.survivability} ({pool.CHECK}):"
    yield from rolled(event.roll, pool.RESULTS[event.level])


def _listing(view: View, markers: Iterable[Marker], risks: bool = False) -> Iterator[Line]:
    for marker in markers:
        line = f"  {capital(described(marker, own=True))}: {where(view, marker)}"
        if risks and marker.boat and not marker.dummy:
            line += f". Survival check at {net(modifiers(view, marker)):+}, sunk {float(risk(view, marker)):.0%}"
        yield f"{line}."


@asks(
    orders.Patrols,
    lambda view, _: "move submarine markers" if view.turn else "place submarine markers",
    done="Finish with submarines",
)
def patrols(view: View, decision: orders.Patrols) -> Iterator[Line]:
    if view.turn:
        yield "A real marker moves one box, and a dummy to any. One that lays a mine does so before it moves."
    else:
        yield "Place the one that you have drawn, or finish to have all the rest spread out."
        yield "Each box takes one real US marker."
    if len(view.scenario.sides) == 2:
        yield "The sides take turns, a marker each. The enemy sees it go, but not its face."
    yield from _listing(view, movable(view, decision.side))
    yield from example(view, orders.Dive)


def _surfacing(view: View, decision: orders.Surfacing) -> str:
    if voyage := decision.voyage:
        return f"use a submarine on the voyage of {names(view.components, voyage.units)} to {view.name(voyage.to)}?"
    return "use submarines to find ships?" if decision.searching else "use submarines for sea control?"


@asks(orders.Surfacing, _surfacing, done="Stay hidden")
def surfacing(view: View, decision: orders.Surfacing) -> Iterator[Line]:
    roll = "its gulf's sea control rolls"
    if decision.voyage:
        stage = contested_stages(view, decision.voyage)[0]
        roll = f"the roll for {view.name(stage.places[0])}, now at {net(VOYAGE_MODIFIERS(view, stage)):+},"
    if first_words(view, orders.Reveal):
        yield (
            f"A marker moves {roll} by {view.const(SUBMARINE_SWAYS)} your way. It then makes a survival check, and "
            "can't attack for the rest of the turn."
        )
    if first_words(view, orders.Picket):
        yield f"A picket, even a dummy, stays hidden and gives {view.const(SUBMARINE_PICKET):+} to find ships."
    yield from _listing(view, at_sea(view, decision.side), risks=True)
    yield from example(view, orders.Reveal, orders.Picket)


@asks(orders.Torpedoes, "attack ships with submarines?", done="Hold fire")
def torpedoes(view: View, decision: orders.Torpedoes) -> Iterator[Line]:
    yield "Each face-down marker may strike a detected ship in its waters, and then makes a survival check."
    yield f"In reach: {listed(first_words(view, orders.Torpedo), 'and') or 'none'}."
    yield from _listing(view, at_sea(view, decision.side), risks=True)
    yield from example(view, orders.Torpedo)


@asks(orders.Limping, "send the damaged submarine to port?", done="Stay at sea")
def damaged(view: View, decision: orders.Limping) -> Iterator[Line]:
    yield "In port its Strike marker falls by one a turn. At sea it stays, and a total of 3 sinks it."
    yield from _listing(view, limping(view, decision.side))


@WORD_LABELS.add
def with_its_boat(view: View, chosen: tuple[Slot, Word]) -> Iterator[str]:
    slot, word = chosen
    marker = pool.numbered(view, view.side, int(word)) if slot.name == "submarine" and view.side else None
    if marker and marker.boat:
        yield f"{word} ({marker.boat.name})"
