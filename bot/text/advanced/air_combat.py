"""Words for air superiority, interception and air combat."""

from collections.abc import Iterable, Iterator

from bot.messages import Code
from bot.text.advanced.missions import mission_title
from bot.text.labels import WORD_LABELS
from bot.text.phrases import Line, capital, count, rolled, side_title
from bot.text.prompts import example
from bot.text.registry import REASONS, Additions, asks, tells
from bot.text.targets import RATINGS_KEY, by_type, flyer_name, roster
from engine.advanced.air import superiority
from engine.advanced.air.combat import LOAD, ROUNDS
from engine.advanced.air.events import BrokeOff, Paired, Scrambled, ShotFired
from engine.advanced.air.fights.breaking_off import fights_on, may_break_off
from engine.advanced.air.fights.engaging import natural_engagement, natural_pair, openings
from engine.advanced.air.fights.rounds import targets_of, undecided
from engine.advanced.air.fights.state import Fight, intercepted, opponents_of
from engine.advanced.air.forces import Plane, in_box, planes
from engine.advanced.air.interception import could_intercept, most_hunters, unmet
from engine.advanced.air.missions import mission
from engine.advanced.air.orders import (
    Aim,
    Aiming,
    BreakingOff,
    Commit,
    Commitment,
    Disengage,
    Evasion,
    Intercept,
    Pairing,
    Scramble,
)
from engine.advanced.air.package import MINE, MISSILES, Package
from engine.components import Components
from engine.core.errors import listed
from engine.core.orders import Slot, Word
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
    aim="that is the opponent that it is likelier to hurt",
    chase="they can't fire back",
    disengage="staying in the fight would risk too much",
    intercept="these fighters have a fair chance against the mission",
    pair="it matches your fighters with those that they can best take on",
)
# What fighters can do to the missile in the air.
AGAINST_A_MISSILE: Additions[Package, str] = Additions()
# What is known of a mission whose air units are a secret.
OF_A_HIDDEN_MISSION: Additions[Package, str] = Additions()
# These take the place of the usual prompt to commit fighters, and of what becomes of interceptors.
OTHER_COMMITMENT: Additions[str, Line] = Additions()
AFTER_INTERCEPTING: Additions[None, Line] = Additions()


def combatant(components: Components, id: str) -> str:
    return {LOAD: "the transports", MINE: "the minelayers"}.get(id) or flyer_name(components, id)


def combatants(components: Components, ids: Iterable[str]) -> str:
    return listed((combatant(components, id) for id in ids), "and", 60)


def _in_combat(plane: Plane) -> str:
    """Write what counts in air combat, as `6, long range, stealth`."""
    missiles = "long range" if plane.has("long-range") else "stand-off" if plane.has("missiles") else ""
    facts = (
        str(plane.ratings.air_combat),
        "unarmed" if plane.has("defensive") else missiles,
        "stealth" if plane.has("stealth") else "",
        "reduced" if plane.reduced else "",
    )
    return ", ".join(filter(None, facts))


def rated(view: View, ids: Iterable[str]) -> str:
    """Write flyers, with the air combat ratings and missiles of those that are air units."""
    alike: dict[tuple[str, str], list[str]] = {}
    for id in ids:
        plane = planes(view).get(id)
        key = (plane.counter.type, f" ({_in_combat(plane)})") if plane else (id, "")
        alike.setdefault(key, []).append(combatant(view.components, id))
    return ", ".join(f"{' '.join(names)}{facts}" for (_, facts), names in alike.items())


@tells(Scrambled)
def scrambled(components: Components, event: Scrambled) -> Iterator[str]:
    title = mission_title(components, event.package)
    yield f"{title} is intercepted by {combatants(components, event.aircraft)} (SR 24.4)."


@tells(Paired)
def paired(components: Components, event: Paired) -> Iterator[str]:
    yield f"{event.first} takes on {combatant(components, event.second)}."


def shot_result(event: ShotFired) -> str:
    if event.result and event.target == MINE:
        return "destroyed"
    chosen = (event.result, event.target) == ("Ad", LOAD)
    return "damaged or aborted, as their owner chooses" if chosen else SHOTS[event.result]


@tells(ShotFired)
def shot_fired(components: Components, event: ShotFired) -> Iterator[str]:
    target = combatant(components, event.target)
    yield f"{event.firer} fires at {target}, {event.round}, column {event.column} (SR 22.6.5):"
    yield from rolled(event.roll, shot_result(event))


@tells(BrokeOff)
def broke_off(components: Components, event: BrokeOff) -> Iterator[str]:
    yield f"{side_title(event.side)} breaks off with {combatants(components, event.flyers)} (SR 22.6.6)."


def commitment_lines(view: View, side: str) -> Iterator[Line]:
    """Yield the side's fighters, and the ways to commit them."""
    own = superiority.fighters(view, side)
    yield f"Yours: {roster(own) or 'none'}. {RATINGS_KEY}"
    if aloft := [plane for enemy in view.scenario.enemies(side) for plane in in_box(view, enemy, "superiority")]:
        yield f"The enemy has sent {rated(view, (plane.id for plane in aloft))}."
    else:
        yield f"The enemy has {count(superiority.most_opposing(view, side), 'fighter')} ready, and none is up."
    natural = superiority.natural_commitment(view, side)
    yield [Code("auto"), f" sends {by_type(view.components, natural) or 'none'}, and keeps the rest for strikes."]
    if own:
        yield ["For example: ", Code(write(Commit(tuple(plane.id for plane in own[:2]))))]


@asks(Commitment, "commit fighters to air superiority", done="Commit none", auto="Commit the best fighters")
def commitment(view: View, decision: Commitment) -> Iterator[Line]:
    if other := OTHER_COMMITMENT(view, decision.side):
        yield from other
        return
    yield (
        "They fight the enemy's, and who has more left holds the air. "
        "They can then escort and intercept, but not strike or support (SR 22.6)."
    )
    yield from commitment_lines(view, decision.side)


def _pairing(view: View, decision: Pairing) -> str:
    return "engage with free fighters?" if decision.optional else "pair fighters for air combat"


@asks(Pairing, _pairing, done="Stay out", auto="Pair for me")
def pairing(view: View, decision: Pairing) -> Iterator[Line]:
    free = openings(view, decision.side)
    targets = list(dict.fromkeys(id for ids in free.values() for id in ids))
    if package := intercepted(view):
        title = mission_title(view.components, package)
        first = " Fighters meet the enemy's free fighters first (SR 24.4.1)." if package.escorts else ""
        yield f"{title}, {view.get(Fight).round} round.{first}"
    elif decision.optional:
        yield "Each may join a fight, two against one at most, or stay out and survive (SR 22.6.2)."
    else:
        yield "Each pair fights three rounds, on the difference in air combat ratings (SR 22.6.3)."
    yield f"Yours: {rated(view, free)}."
    yield f"Theirs: {rated(view, targets)}."
    if natural_pair(view, decision):
        joins = " begins with " if decision.optional else " is "
        yield [Code("auto"), joins, Code(write(natural_engagement(view, decision)))]


def _facing(view: View, id: str) -> str:
    fight = view.get(Fight)
    own = capital(rated(view, [id]))
    edge = ", at a disadvantage" if any(over == id for _, over in fight.gained) else ""
    return f"  {own} {f'faces {rated(view, enemies)}' if (enemies := opponents_of(view, id)) else 'is free'}{edge}"


@asks(Aiming, "choose targets in air combat", auto="Choose for me")
def aiming(view: View, decision: Aiming) -> Iterator[Line]:
    yield f"In the {view.get(Fight).round} round each can fire at one of its two opponents (SR 22.6.4.1)."
    waiting = undecided(view, decision.side)
    yield from (_facing(view, id) for id in waiting)
    yield [Code("auto"), " begins with ", Code(write(Aim(waiting[0], targets_of(view, waiting[0])[0])))]


@asks(BreakingOff, "break off from air combat?", done="Go on")
def breaking_off(view: View, decision: BreakingOff) -> Iterator[Line]:
    able = may_break_off(view, decision.side)
    if (package := intercepted(view)) and not fights_on(view):
        title = mission_title(view.components, package)
        yield f"{title}: the air combat is over. {rated(view, able)} can abort, or go on to the SAMs (SR 24.4.1)."
    else:
        following = ROUNDS[ROUNDS.index(view.get(Fight).round) + 1]
        yield f"The {following} round is next. An air unit that breaks off is aborted (SR 22.6.6)."
        yield from (_facing(view, id) for id in able)
    first = next((id for id in able if id in planes(view)), "")
    yield ["For example: ", Code(write(Disengage((first,)) if first else Disengage(mission=True)))]


@asks(Evasion, "turn the transports back, or lose a step?", done="Lose a step and fly on")
def evasion(view: View, decision: Evasion) -> Iterator[Line]:
    yield "An interceptor has the advantage. Your transports either turn back, or lose a step and fly on (SR 22.6.5)."
    yield [Code(write(Disengage(mission=True))), " turns them back."]


def _make_up(view: View, package: Package) -> str:
    if package.task in MISSILES:
        return AGAINST_A_MISSILE(view, package)[0]
    if not package.flyers:
        return f"{next(iter(OF_A_HIDDEN_MISSION(view, package)), 'its air units are a secret')}."
    escorts = f"; escort {rated(view, package.escorts)}" if package.escorts else ""
    return f"{rated(view, package.flyers)}{escorts}."


def _scramble(view: View, decision: Scramble) -> str:
    return "intercept a mission?" if len(decision.missions) == 1 else "intercept missions?"


@asks(Scramble, _scramble, done="Let the rest pass")
def scramble(view: View, decision: Scramble) -> Iterator[Line]:
    waiting = unmet(view, decision.missions)
    for package in waiting:
        number = f"Mission {package.number}. " if len(waiting) > 1 else ""
        yield f"{number}{mission_title(view.components, package)}: {_make_up(view, package)}"
    hunters = dict.fromkeys(plane.id for package in waiting for plane in could_intercept(view, package))
    most = max(most_hunters(view, package) for package in waiting)
    each = " against each" if len(waiting) > 1 else ""
    yield f"Send up to {most}{each}, of {rated(view, hunters)}."
    if any(package.task not in MISSILES for package in waiting):
        yield from AFTER_INTERCEPTING(view, None) or ["They meet escorts first, and have then flown (SR 24.4)."]
    yield from example(view, Intercept)


@WORD_LABELS.add
def mission_by_number(view: View, chosen: tuple[Slot, Word]) -> Iterator[str]:
    slot, word = chosen
    decision = view.decision
    if slot.name == "mission" and isinstance(decision, Scramble) and str(word) in map(str, decision.missions):
        package = mission(view, int(word))
        yield f"{word} ({view.name(package.target or package.place)})"
