"""Questions for the air options, and what they add to the usual ones."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, count, place, side_title
from bot.text.prompts.offers import example
from bot.text.prompts.questions import asks
from bot.text.targets import RATINGS_KEY, by_type, roster
from engine.advanced.air.forces import SPARE
from engine.advanced.air.superiority import fighters, natural_commitment
from engine.advanced.state import Package
from engine.core.view import View
from engine.notation import write
from engine.options.air import darkstar, drones, tactical_weasels
from engine.options.air.counter_air.battle import in_reach, natural_sweeps
from engine.options.air.counter_air.duty import harries
from engine.options.air.counter_air.markers import Marker, holding, markers, members
from engine.options.air.counter_air.orders import Assign, Patrolling, Sweep, Sweeping
from engine.options.air.counter_air.placing import natural_patrol
from engine.options.air.darkstar import Overfly
from engine.options.air.drones import Drone
from engine.options.air.missile_hunting import WEAPONS
from engine.options.air.strain import strain_of
from engine.options.air.weasel_strikes import Suppress


def marker_lines(view: View, shown: list[Marker]) -> Iterator[Line]:
    for marker in shown:
        flight = members(view, marker)
        where = f" at {place(view.components, marker.place)}" if marker.place else ""
        tired = "".join(f"; {p.id} at +{strain_of(view, p.id)}" for p in flight if strain_of(view, p.id))
        yield f"  {side_title(marker.side)} {marker.label}{where}: {roster(flight) or 'secret'}{tired}"


def assignment(view: View, side: str) -> Iterator[Line]:
    yield (
        f"Put fighters in up to {view.const('counter-air-markers')} markers, {view.const('counter-air-fighters')} at "
        "most in each. You then place the markers. They fight only where they meet, and escort and intercept only "
        f"within {view.const('counter-air-duty')} hexes (SS4 4.5.3.2)."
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


@asks(Patrolling, "place counter-air markers")
def patrolling(view: View, decision: Patrolling) -> Iterator[Line]:
    yield (
        f"Each goes in a hex more than {view.const('counter-air-spacing')} from your others, or in a box of its own. "
        f"It faces air defense there, and covers missions within {view.const('counter-air-duty')} hexes. "
        f"An OCA can attack a DCA within {view.const('counter-air-attack')} (SS4 4.5.3.2.2)."
    )
    yield from marker_lines(view, [*markers(view, decision.side), *markers(view, view.enemy(decision.side))])
    yield [Code("auto"), " places them all, and begins with ", Code(write(natural_patrol(view, decision.side)))]


@asks(Sweeping, "attack counter-air markers?")
def sweeping(view: View, decision: Sweeping) -> Iterator[Line]:
    own = markers(view, decision.side)
    yield "A marker that attacks moves there, under fire. Losses decide who holds the air (SS4 4.5.3.2.4)."
    yield from marker_lines(view, [*own, *markers(view, view.enemy(decision.side))])
    for marker in own:
        if enemies := in_reach(view, marker):
            yield f"{marker.label} can reach {', '.join(enemy.label for enemy in enemies)}."
    if first := next(natural_sweeps(view, decision.side), None):
        yield [Code("auto"), " attacks wherever you are a match, and begins with ", Code(write(first))]
    yield from example(view, Sweep)


def against_a_missile(view: View, package: Package) -> str:
    if harries(view, package):
        return "One fighter can spoil its aim, and is then at +1 in air combat (SS4 4.5.3.2.6)."
    return (
        "One fighter can fire at it at long range and stand-off. "
        f"It stays up, but meets only one {WEAPONS[package.task]} in a strike phase."
    )


def drones_in_hand(view: View, side: str) -> Iterator[Line]:
    if left := view.track(drones.DRONES, side):
        most = view.const("drones-most")
        yield f"{count(left, 'Drone Strike')}, at most {most} a phase. Fighters, SAMs and AAA may stop them."
        yield from example(view, Drone)


def overflight(view: View) -> Iterator[Line]:
    if view.option(darkstar.OPTION.id) is not None and (lines := list(example(view, Overfly))):
        again = "Another SR-72 flight finds its target on an even roll. On an odd one the aircraft is lost for good."
        yield again if darkstar.overflights(view) else "The SR-72 has one more roll, which is free. Fly it first."
        yield from lines


def more_sorties(view: View, side: str) -> Iterator[Line]:
    if spare := [plane.id for plane in SPARE(view, side) if plane.ratings.strike or plane.ratings.support]:
        yield f"Able to fly a second sortie, and then aborted: {by_type(view.components, spare)} (SS4 4.3)."
    if screen := tactical_weasels.waiting_screen(view, side):
        yield f"{screen.id} will screen your next air mission that has room for it (SS4 4.5.4)."
    if view.decision and Suppress in view.rules.answers[type(view.decision)]:
        yield from example(view, Suppress)
