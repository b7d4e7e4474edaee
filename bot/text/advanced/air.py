"""Words for air units: their bases, their fights, and the defenses that a mission meets."""

from collections.abc import Iterator
from dataclasses import replace

from bot.messages import Code
from bot.text.phrases import Line, cited, count, place, rolled, side_title
from bot.text.prompts import example
from bot.text.registry import REASONS, SPELT_OUT, Additions, asks, merges, tells
from bot.text.targets import RATINGS_KEY, base_title, by_type, flyer_name, flyers, roster, target_name
from engine.advanced import decisions, events
from engine.advanced.air import superiority
from engine.advanced.air.bases import bases_for
from engine.advanced.air.forces import planes, ready
from engine.advanced.air.missions import airborne, could_intercept, most_hunters
from engine.advanced.air.picking import natural_picks
from engine.advanced.air.support import free_escorts
from engine.advanced.orders import Commit, Intercept, Pick, Station
from engine.advanced.state import MISSILE, Package
from engine.advanced.targets import read_target
from engine.components import Components
from engine.core.view import View
from engine.notation import write
from engine.series.ground.support import AIRCRAFT_MOST

SHOTS = {
    "X": "destroyed",
    "DA": "damaged and aborted",
    "D": "damaged",
    "A": "aborted",
    "Ad": "an advantage for the next round",
    "": "a miss",
}
STAGES = {"detection": "Detection", "sam": "SAMs", "aaa": "AAA"}
_TASKS = {
    "support": "combat support at",
    "paradrop": "paradrop on",
    "airlift": "airlift to",
    "airmobile": "helicopter lift to",
    "rebase": "rebasing to",
}
REASONS.update(
    intercept="these fighters have a fair chance against the mission",
    pair="it matches your fighters with those that they can best take on",
    pick="these air units are the best suited",
    station="it is out of range where it is",
)
SPELT_OUT["cas"] = "air support"
# By side: further ways to fly, in a prompt to strike, attack or defend.
MORE_SORTIES: Additions[str, Line] = Additions()
# What fighters can do to the missile in the air.
AGAINST_A_MISSILE: Additions[Package, str] = Additions()
# These take the place of the usual prompt to commit fighters, and of what becomes of interceptors.
OTHER_COMMITMENT: Additions[str, Line] = Additions()
AFTER_INTERCEPTING: Additions[None, Line] = Additions()


@tells(events.AircraftStationed)
def stationed(components: Components, event: events.AircraftStationed) -> Iterator[str]:
    base = base_title(components, event.base)
    if event.arriving:
        yield f"Air units join the {base} Basing Box: {by_type(components, event.aircraft)}."
    else:
        yield f"{flyers(components, event.aircraft)} rebased to {base}."


@tells(events.AircraftMoved)
def aircraft_moved(components: Components, event: events.AircraftMoved) -> Iterator[str]:
    who = flyers(components, event.aircraft)
    box = {"superiority": "Air Superiority"}.get(event.box, event.box.title())
    fate = "eliminated" if event.box == "eliminated" else f"to the {box} Box"
    yield f"{cited(f'{side_title(event.side)} {who} {fate}: {event.why}', event.rule)}."


@tells(events.AircraftHit)
def aircraft_hit(components: Components, event: events.AircraftHit) -> Iterator[str]:
    yield f"  {event.aircraft} {'eliminated' if event.eliminated else 'reduced'}: {cited(event.why, event.rule)}."


@tells(events.AircraftRefitted)
def refitted(components: Components, event: events.AircraftRefitted) -> Iterator[str]:
    cost = count(event.cost, "Supply Point") if event.cost else "nothing"
    yield f"{event.aircraft} {'rebuilt' if event.rebuilt else 'restored to full strength'}, for {cost}."


@merges(events.AircraftStationed)
def stationed_together(
    first: events.AircraftStationed, second: events.AircraftStationed
) -> events.AircraftStationed | None:
    same = replace(first, aircraft=()) == replace(second, aircraft=())
    return replace(first, aircraft=first.aircraft + second.aircraft) if same else None


@tells(events.Paired)
def paired(components: Components, event: events.Paired) -> Iterator[str]:
    yield f"{event.first} takes on {event.second}."


@tells(events.ShotFired)
def shot_fired(components: Components, event: events.ShotFired) -> Iterator[str]:
    target = flyer_name(components, event.target)
    yield f"{event.firer} fires at {target}, {event.round}, column {event.column} (SR 22.6.5):"
    yield from rolled(event.roll, SHOTS[event.result])


def mission_title(components: Components, package: Package) -> str:
    if package.task in _TASKS:
        return f"{side_title(package.side)} {_TASKS[package.task]} {place(components, package.place)}"
    if package.flyers == (MISSILE,):
        weapon = "drone" if package.task == "drone" else "missile"
        return f"{side_title(package.side)} {weapon} at {target_name(components, package.target)}"
    if read_target(package.target).kind == "minefield":
        return f"{side_title(package.side)} mining of {place(components, package.place)}"
    strike = "stand-off strike" if package.standoff else "strike"
    return f"{side_title(package.side)} {strike} on {target_name(components, package.target)}"


@tells(events.MissionFlown)
def mission_flown(components: Components, event: events.MissionFlown) -> Iterator[str]:
    package = event.package
    escorts = f", escorted by {flyers(components, package.escorts)}" if package.escorts else ""
    yield f"{mission_title(components, package)}: {flyers(components, package.flyers)}{escorts}."


def defense_effect(components: Components, event: events.DefenseRolled) -> str:
    if event.stage == "detection":
        return {"ED": "detected early", "D": "detected", "": "undetected"}[event.result]
    if event.victim == MISSILE:
        return "it is stopped"
    if event.victim:
        return f"{flyer_name(components, event.victim)} {'hit' if event.result == 'X' else 'turned back'}"
    return f"+{event.result} to its rolls" if event.result else "no effect"


@tells(events.DefenseRolled)
def defense_rolled(components: Components, event: events.DefenseRolled) -> Iterator[str]:
    whom = f" {'of' if event.stage == 'detection' else 'against'} {flyers(components, event.against)}"
    yield f"{STAGES[event.stage]}{whom * bool(event.against)}, {event.column} (SR 24.0):"
    yield from rolled(event.roll, defense_effect(components, event))
    if event.lot:
        yield from rolled(event.lot, f"the lot falls on {flyer_name(components, event.victim)}")


@asks(decisions.Stationing, "choose bases for the air units", done="Keep these bases")
def stationing(view: View, decision: decisions.Stationing) -> Iterator[Line]:
    yield "Your air units have bases already. Short and medium ranges can't fly from Diego Garcia or Russia/PRC."
    mobile: dict[str, list[str]] = {}
    for plane in planes(view).values():
        if plane.side == decision.side and len(bases_for(view, plane.counter)) > 1:
            mobile.setdefault(plane.base, []).append(plane.id)
    for base, ids in mobile.items():
        yield f"  {base_title(view.components, base)}: {by_type(view.components, ids)}"
    yield [Code("units air"), " lists them all, with their ratings."]
    yield from example(view, Station)


def _picking(view: View, decision: decisions.Picking) -> str:
    return (
        f"pick {count(decision.count, 'air unit')} to {'be grounded' if decision.fate != 'damage' else 'lose a step'}"
    )


@asks(decisions.Picking, _picking, auto="Pick for me")
def picking(view: View, decision: decisions.Picking) -> Iterator[Line]:
    flight = [planes(view)[id] for id in decision.aircraft]
    yield f"This is for {decision.why} ({decision.rule}).{' They miss this turn.' if decision.fate == 'ground' else ''}"
    whose = "your own" if flight[0].side == decision.side else "the enemy's"
    yield f"Choose among {whose}: {roster(flight)}. {RATINGS_KEY}"
    yield [Code("auto"), " is ", Code(write(Pick(natural_picks(view, decision))))]


@asks(
    decisions.Commitment,
    "commit fighters to air superiority, in secret",
    done="Commit none",
    auto="Commit the best fighters",
)
def commitment(view: View, decision: decisions.Commitment) -> Iterator[Line]:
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


@asks(decisions.Pairing, "pair fighters for air combat", auto="Pair for me")
def pairing(view: View, decision: decisions.Pairing) -> Iterator[Line]:
    yield f"Yours: {roster(superiority.unpaired(view, decision.side))}."
    yield f"Theirs: {roster(superiority.opponents(view, decision.side))}."
    yield "Each pair fights once, on the difference in air combat, which is the first rating (SR 22.6.5)."
    yield [Code("auto"), " is ", Code(write(superiority.natural_pair(view, decision.side)))]


@asks(decisions.Scramble, "intercept a mission?", done="Let it pass")
def scramble(view: View, decision: decisions.Scramble) -> Iterator[Line]:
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


def air_support(view: View, side: str, attacking: bool) -> Iterator[Line]:
    """Yield the lines on air support for a prompt to attack or defend."""
    able = sorted((p for p in ready(view, side) if p.ratings.support), key=lambda plane: -plane.ratings.support)
    if most := min(len(able), view.const(AIRCRAFT_MOST["attacking"] if attacking else AIRCRAFT_MOST["defending"])):
        yield [
            f"You have {count(len(able), 'air unit')} ready for support. Add up to ",
            Code(f"air {most}"),
            " for the best suited, or name one: ",
            Code(f"cas {able[0].id}"),
        ]
        yield from escorts_free(view, side)
    yield from MORE_SORTIES(view, side)


def escorts_free(view: View, side: str) -> Iterator[Line]:
    if free := len(free_escorts(view, side)):
        yield [Code("escort 1"), f" sends a fighter along with a flight; you have {free} to spare."]
