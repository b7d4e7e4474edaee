"""Words for counter-air markers (SS4 4.5.3.2)."""

from collections.abc import Iterator

from bot.messages import Bold, Code
from bot.text.advanced.air_combat import AFTER_INTERCEPTING, AGAINST_A_MISSILE, OTHER_COMMITMENT
from bot.text.advanced.missions import mission_title
from bot.text.labels import VERB_LABELS, WORD_LABELS
from bot.text.phrases import Line, place, side_title
from bot.text.prompts import example
from bot.text.registry import asks, tells
from bot.text.targets import RATINGS_KEY, by_type, flyers, roster
from bot.text.units import AFTER_AIR_UNITS
from engine.advanced.air.company import free_escorts
from engine.advanced.air.forces import planes
from engine.advanced.air.interception import interceptors_of
from engine.advanced.air.missions import mission
from engine.advanced.air.orders import Commitment
from engine.advanced.air.package import Package
from engine.advanced.air.superiority import fighters, natural_commitment
from engine.components import Components
from engine.core.orders import Done, Order, Slot, Word
from engine.core.view import View
from engine.notation import write
from engine.options.air.counter_air import OPTION
from engine.options.air.counter_air.assigning import COUNTER_AIR_FIGHTERS, COUNTER_AIR_MARKERS
from engine.options.air.counter_air.battle import COUNTER_AIR_ATTACK, in_reach, natural_sweeps
from engine.options.air.counter_air.duty import COUNTER_AIR_DUTY, spoils_aim
from engine.options.air.counter_air.markers import (
    CounterAir,
    Marker,
    MarkerChanged,
    enemy_markers,
    holding,
    markers,
    members,
)
from engine.options.air.counter_air.orders import (
    Assign,
    Covering,
    CoverWith,
    Patrolling,
    Retire,
    Returning,
    Sweep,
    Sweeping,
)
from engine.options.air.counter_air.placing import COUNTER_AIR_SPACING, natural_patrol
from engine.options.air.strain import strain_of


@tells(MarkerChanged)
def marker_changed(components: Components, event: MarkerChanged) -> Iterator[str]:
    where = place(components, event.place)
    what = {
        "placed": f"is placed at {where}",
        "sought": f"at {where} faces air defense",
        "opened": f"at {where} is opened: {flyers(components, event.aircraft) or 'it is empty'}",
        "removed": f"at {where} has no air units left, and is removed",
        "split": f"splits off from {event.other}",
        "attacks": f"attacks {event.other} at {where}",
    }[event.change]
    yield f"{side_title(event.side)} {event.label} {what}."


def marker_lines(view: View, shown: list[Marker]) -> Iterator[Line]:
    for marker in shown:
        flight = members(view, marker)
        where = f" at {place(view.components, marker.place)}" if marker.place else ""
        tired = "".join(f"; {p.id} at +{strain_of(view, p.id)}" for p in flight if strain_of(view, p.id))
        yield f"  {side_title(marker.side)} {marker.label}{where}: {roster(flight) or 'secret'}{tired}"


@OTHER_COMMITMENT.add
def assignment(view: View, side: str) -> Iterator[Line]:
    if not OPTION.in_play(view):
        return
    yield (
        f"Put fighters in up to {view.const(COUNTER_AIR_MARKERS)} markers, {view.const(COUNTER_AIR_FIGHTERS)} at "
        "most in each. You then place the markers. They fight only where they meet, and escort and intercept only "
        f"within {view.const(COUNTER_AIR_DUTY)} hexes (SS4 4.5.3.2)."
    )
    yield from marker_lines(view, markers(view, side))
    free = [plane for plane in fighters(view, side) if not holding(view, plane.id)]
    yield f"Free: {roster(free) or 'none'}. {RATINGS_KEY}"
    natural = by_type(view.components, (id for id in natural_commitment(view, side) if not holding(view, id)))
    yield [
        *(Code("assign"), " fills one marker, and ", Code("done"), " seals them. "),
        *(Code("commit"), " deals those that you name into markers and seals them, as "),
        *(Code("auto"), f" does with {natural or 'none'}."),
    ]
    yield from example(view, Assign)


@asks(Patrolling, "place counter-air markers", auto="Place them for me")
def patrolling(view: View, decision: Patrolling) -> Iterator[Line]:
    yield (
        f"Each goes in a hex more than {view.const(COUNTER_AIR_SPACING)} from your others, or in a box of its own. "
        f"It faces air defense there, and covers missions within {view.const(COUNTER_AIR_DUTY)} hexes. "
        f"An OCA can attack a DCA within {view.const(COUNTER_AIR_ATTACK)} (SS4 4.5.3.2.2)."
    )
    yield from marker_lines(view, [*markers(view, decision.side), *enemy_markers(view, decision.side)])
    yield [Code("auto"), " places them all, and begins with ", Code(write(natural_patrol(view, decision.side)))]


@asks(Sweeping, "attack counter-air markers?", done="Attack no more", auto="Attack where we are a match")
def sweeping(view: View, decision: Sweeping) -> Iterator[Line]:
    own = markers(view, decision.side)
    yield "A marker that attacks moves there, under fire. Losses decide who holds the air (SS4 4.5.3.2.4)."
    yield from marker_lines(view, [*own, *enemy_markers(view, decision.side)])
    for marker in own:
        if enemies := in_reach(view, marker):
            yield f"{marker.label} can reach {', '.join(enemy.label for enemy in enemies)}."
    if first := next(natural_sweeps(view, decision.side), None):
        yield [Code("auto"), " attacks wherever you are a match, and begins with ", Code(write(first))]
    yield from example(view, Sweep)


@asks(Covering, "add escorts to an intercepted mission?", done="No more escorts")
def covering(view: View, decision: Covering) -> Iterator[Line]:
    package = mission(view, decision.mission)
    hunters = roster(planes(view)[id] for id in interceptors_of(view, package.number))
    yield f"{mission_title(view.components, package)} is intercepted by {hunters}. You choose last (SS4 4.5.3.2.6)."
    yield f"In reach: {roster(free_escorts(view, decision.side, (), package.place))}. {RATINGS_KEY}"
    yield from example(view, CoverWith)


@asks(Returning, "keep fighters on patrol?", done="Keep them on patrol")
def returning(view: View, decision: Returning) -> Iterator[Line]:
    back = flyers(view.components, decision.aircraft)
    yield f"Back on patrol, and worse in air combat: {back}. You may send any home instead (SS4 4.5.3.2.6)."
    yield from example(view, Retire)


@AFTER_INTERCEPTING.add
def back_to_the_marker(view: View, _: None) -> Iterator[Line]:
    if OPTION.in_play(view):
        yield "Afterwards each may go back to its marker, at +1 in air combat (SS4 4.5.3.2.6)."


@AGAINST_A_MISSILE.add
def harrying(view: View, package: Package) -> Iterator[str]:
    if spoils_aim(view, package):
        yield "One fighter can spoil its aim, and is then at +1 in air combat (SS4 4.5.3.2.6)."


@AFTER_AIR_UNITS.add
def listing(view: View, sides: set[str]) -> Iterator[Line]:
    if shown := [marker for marker in view.get(CounterAir).markers if marker.side in sides]:
        yield [Bold("Counter-air markers")]
        yield from marker_lines(view, shown)


@VERB_LABELS.add
def sealing(view: View, kind: type[Order]) -> Iterator[str]:
    if kind is Done and isinstance(view.decision, Commitment) and markers(view, view.decision.side):
        yield "Seal these markers"


@WORD_LABELS.add
def by_label(view: View, chosen: tuple[Slot, Word]) -> Iterator[str]:
    slot, word = chosen
    if slot.name in ("marker", "enemy") and slot.kind == "number" and view.side:
        whose = markers(view, view.side) if slot.name == "marker" else enemy_markers(view, view.side)
        yield from (marker.label for marker in whose if str(marker.number) == str(word))
