"""Words for air units: their bases, their fights, and the defenses that a mission meets."""

from collections.abc import Iterator
from dataclasses import replace

from bot.messages import Code
from bot.text.advanced.missions import (
    mission_title,
)
from bot.text.phrases import Line, cited, count, rolled, side_title
from bot.text.prompts import example
from bot.text.registry import REASONS, SPELT_OUT, Additions, asks, merges, tells
from bot.text.targets import RATINGS_KEY, base_title, by_type, flyer_name, flyers, roster
from engine.advanced.air import superiority
from engine.advanced.air.bases import bases_for
from engine.advanced.air.events import AircraftDrawn, AircraftHit, AircraftMoved, AircraftStationed, Paired, ShotFired
from engine.advanced.air.forces import planes
from engine.advanced.air.missions import airborne, could_intercept, most_hunters
from engine.advanced.air.orders import (
    Commit,
    Commitment,
    Intercept,
    Pairing,
    Pick,
    Picking,
    Scramble,
    Station,
    Stationing,
)
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.air.picking import natural_picks
from engine.advanced.supply.events import AircraftRefitted
from engine.components import Components
from engine.core.view import View
from engine.notation import write

SHOTS = {
    "X": "destroyed",
    "DA": "damaged and aborted",
    "D": "damaged",
    "A": "aborted",
    "Ad": "an advantage for the next round",
    "": "a miss",
}
REASONS.update(
    intercept="these fighters have a fair chance against the mission",
    pair="it matches your fighters with those that they can best take on",
    pick="these air units are the best suited",
    station="it is out of range where it is",
)
SPELT_OUT["cas"] = "air support"
# What fighters can do to the missile in the air.
AGAINST_A_MISSILE: Additions[Package, str] = Additions()
# These take the place of the usual prompt to commit fighters, and of what becomes of interceptors.
OTHER_COMMITMENT: Additions[str, Line] = Additions()
AFTER_INTERCEPTING: Additions[None, Line] = Additions()


@tells(AircraftStationed)
def stationed(components: Components, event: AircraftStationed) -> Iterator[str]:
    base = base_title(components, event.base)
    if event.arriving:
        yield f"Air units join the {base} Basing Box: {by_type(components, event.aircraft)}."
    else:
        yield f"{flyers(components, event.aircraft)} rebased to {base}."


@tells(AircraftMoved)
def aircraft_moved(components: Components, event: AircraftMoved) -> Iterator[str]:
    who = flyers(components, event.aircraft)
    box = {"superiority": "Air Superiority"}.get(event.box, event.box.title())
    fate = "eliminated" if event.box == "eliminated" else f"to the {box} Box"
    yield f"{cited(f'{side_title(event.side)} {who} {fate}: {event.why}', event.rule)}."


@tells(AircraftHit)
def aircraft_hit(components: Components, event: AircraftHit) -> Iterator[str]:
    yield f"  {event.aircraft} {'eliminated' if event.eliminated else 'reduced'}: {cited(event.why, event.rule)}."


@tells(AircraftRefitted)
def refitted(components: Components, event: AircraftRefitted) -> Iterator[str]:
    cost = count(event.cost, "Supply Point") if event.cost else "nothing"
    yield f"{event.aircraft} {'rebuilt' if event.rebuilt else 'restored to full strength'}, for {cost}."


@merges(AircraftStationed)
def stationed_together(first: AircraftStationed, second: AircraftStationed) -> AircraftStationed | None:
    same = replace(first, aircraft=()) == replace(second, aircraft=())
    return replace(first, aircraft=first.aircraft + second.aircraft) if same else None


@tells(AircraftDrawn)
def aircraft_drawn(components: Components, event: AircraftDrawn) -> Iterator[str]:
    yield f"Roll #{event.lot.number} draws {event.aircraft} from {flyers(components, event.among)} (SR 27.9.3.3)."


@tells(Paired)
def paired(components: Components, event: Paired) -> Iterator[str]:
    yield f"{event.first} takes on {event.second}."


@tells(ShotFired)
def shot_fired(components: Components, event: ShotFired) -> Iterator[str]:
    target = flyer_name(components, event.target)
    yield f"{event.firer} fires at {target}, {event.round}, column {event.column} (SR 22.6.5):"
    yield from rolled(event.roll, SHOTS[event.result])


@asks(Stationing, "choose bases for the air units", done="Keep these bases")
def stationing(view: View, decision: Stationing) -> Iterator[Line]:
    yield "Your air units have bases already. Short and medium ranges can't fly from Diego Garcia or Russia/PRC."
    mobile: dict[str, list[str]] = {}
    for plane in planes(view).values():
        if plane.side == decision.side and len(bases_for(view, plane.counter)) > 1:
            mobile.setdefault(plane.base, []).append(plane.id)
    for base, ids in mobile.items():
        yield f"  {base_title(view.components, base)}: {by_type(view.components, ids)}"
    yield [Code("units air"), " lists them all, with their ratings."]
    yield from example(view, Station)


def _picking(view: View, decision: Picking) -> str:
    return (
        f"pick {count(decision.count, 'air unit')} to {'be grounded' if decision.fate != 'damage' else 'lose a step'}"
    )


@asks(Picking, _picking, auto="Pick for me")
def picking(view: View, decision: Picking) -> Iterator[Line]:
    flight = [planes(view)[id] for id in decision.aircraft]
    yield f"This is for {decision.why} ({decision.rule}).{' They miss this turn.' if decision.fate == 'ground' else ''}"
    whose = "your own" if flight[0].side == decision.side else "the enemy's"
    yield f"Choose among {whose}: {roster(flight)}. {RATINGS_KEY}"
    yield [Code("auto"), " is ", Code(write(Pick(natural_picks(view, decision))))]


@asks(
    Commitment,
    "commit fighters to air superiority, in secret",
    done="Commit none",
    auto="Commit the best fighters",
)
def commitment(view: View, decision: Commitment) -> Iterator[Line]:
    if other := OTHER_COMMITMENT(view, decision.side):
        yield from other
        return
    own, theirs = superiority.fighters(view, decision.side), superiority.most_opposing(view, decision.side)
    yield (
        "The sides' choices are opened together, and fight. Who has more left holds the air. "
        "They can then escort and intercept, but not strike or support (SR 22.6)."
    )
    yield f"Yours: {roster(own) or 'none'}. {RATINGS_KEY}"
    yield f"The enemy could send up to {theirs}."
    natural = superiority.natural_commitment(view, decision.side)
    yield [Code("auto"), f" sends {by_type(view.components, natural) or 'none'}, and keeps the rest for strikes."]
    if own:
        yield ["For example: ", Code(write(Commit(tuple(plane.id for plane in own[:2]))))]


@asks(Pairing, "pair fighters for air combat", auto="Pair for me")
def pairing(view: View, decision: Pairing) -> Iterator[Line]:
    yield f"Yours: {roster(superiority.unpaired(view, decision.side))}."
    yield f"Theirs: {roster(superiority.opponents(view, decision.side))}."
    yield "Each pair fights once, on the difference in air combat, which is the first rating (SR 22.6.5)."
    yield [Code("auto"), " is ", Code(write(superiority.natural_pair(view, decision.side)))]


@asks(Scramble, "intercept a mission?", done="Let it pass")
def scramble(view: View, decision: Scramble) -> Iterator[Line]:
    package = airborne(view)
    hunters = could_intercept(view, package)
    if package.flyers == (MISSILE,):
        yield f"{mission_title(view.components, package)}. {AGAINST_A_MISSILE(view, package)[0]}"
        yield f"Choose from {roster(hunters)}. {RATINGS_KEY}"
        yield from example(view, Intercept)
        return
    flight = roster(planes(view)[id] for id in package.flyers if id in planes(view))
    yield f"{mission_title(view.components, package)}: {flight or flyers(view.components, package.flyers)}."
    if package.escorts:
        yield f"Its escorts are met first: {roster(planes(view)[id] for id in package.escorts)}."
    yield f"Send up to {min(len(hunters), most_hunters(view, package))} of {roster(hunters)}. {RATINGS_KEY}"
    yield from AFTER_INTERCEPTING(view, None) or [
        "Each fights one of the mission, and has then flown for this turn (SR 24.0)."
    ]
    yield from example(view, Intercept)
