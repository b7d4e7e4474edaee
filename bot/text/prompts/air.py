"""Questions about air units."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.narration.air import mission_title
from bot.text.phrases import Line, count
from bot.text.prompts import air_options
from bot.text.prompts.offers import example
from bot.text.prompts.questions import asks
from bot.text.targets import RATINGS_KEY, base_title, by_type, flyers, roster, target_lines
from engine.advanced import decisions
from engine.advanced.air.bases import bases_for
from engine.advanced.air.forces import planes, ready
from engine.advanced.air.missions import airborne, could_intercept, most_hunters
from engine.advanced.air.picking import natural_picks
from engine.advanced.air.superiority import (
    fighters,
    most_opposing,
    natural_commitment,
    natural_pair,
    opponents,
    unpaired,
)
from engine.advanced.air.support import free_escorts
from engine.advanced.detection import strike_targets
from engine.advanced.orders import Airstrike, Bombard, Commit, Engage, Intercept, Pick, Station
from engine.advanced.state import MISSILE
from engine.advanced.strikes.air import STAGES, require_in_order
from engine.core.choices import completion, offered
from engine.core.errors import listed
from engine.core.orders import Draft
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.notation import write
from engine.options.air.counter_air.orders import Assign


@asks(decisions.Stationing, "choose bases for the air units")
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


@asks(decisions.Picking, _picking)
def picking(view: View, decision: decisions.Picking) -> Iterator[Line]:
    flight = [planes(view)[id] for id in decision.aircraft]
    yield f"This is for {decision.why} ({decision.rule}).{' They miss this turn.' * (decision.fate == 'ground')}"
    whose = "your own" if flight[0].side == decision.side else "the enemy's"
    yield f"Choose among {whose}: {roster(flight)}. {RATINGS_KEY}"
    yield [Code("auto"), " is ", Code(write(Pick(natural_picks(view, decision))))]


@asks(decisions.Commitment, "commit fighters to air superiority, in secret")
def commitment(view: View, decision: decisions.Commitment) -> Iterator[Line]:
    if Assign in view.rules.answers[decisions.Commitment]:
        yield from air_options.assignment(view, decision.side)
        return
    own, theirs = fighters(view, decision.side), most_opposing(view, decision.side)
    yield (
        "The sides' choices are opened together, and fight. Who has more left holds the air. "
        "They can then escort and intercept, but not strike or support (BR 5.6)."
    )
    yield f"Yours: {roster(own) or 'none'}. {RATINGS_KEY}"
    yield f"The enemy could send up to {theirs}."
    natural = natural_commitment(view, decision.side)
    yield [Code("auto"), f" sends {by_type(view.components, natural) or 'none'}, and keeps the rest for strikes."]
    if own:
        yield ["For example: ", Code(write(Commit(tuple(plane.id for plane in own[:2]))))]


@asks(decisions.Pairing, "pair fighters for air combat")
def pairing(view: View, decision: decisions.Pairing) -> Iterator[Line]:
    yield f"Yours: {roster(unpaired(view, decision.side))}."
    yield f"Theirs: {roster(opponents(view, decision.side))}."
    yield "Each pair fights once, on the difference in air combat, which is the first rating (BR 5.7)."
    yield [Code("auto"), " is ", Code(write(natural_pair(view, decision.side)))]


@asks(decisions.Scramble, "intercept a mission?")
def scramble(view: View, decision: decisions.Scramble) -> Iterator[Line]:
    package, components = airborne(view), view.components
    hunters = could_intercept(view, package)
    if package.flyers == (MISSILE,):
        yield f"{mission_title(components, package)}. {air_options.against_a_missile(view, package)}"
        yield f"Choose from {roster(hunters)}. {RATINGS_KEY}"
        yield from example(view, Intercept)
        return
    flight = roster(planes(view)[id] for id in package.flyers if id in planes(view))
    yield f"{mission_title(components, package)}: {flight or flyers(components, package.flyers)}."
    if package.escorts:
        yield f"Its escorts are met first: {roster(planes(view)[id] for id in package.escorts)}."
    yield f"Send up to {min(len(hunters), most_hunters(view, package))} of {roster(hunters)}. {RATINGS_KEY}"
    if Assign in view.rules.answers[decisions.Commitment]:
        yield "Each fights one of the mission, and goes back to its marker at +1 in air combat (SS4 4.5.3.2.6)."
    else:
        yield "Each fights one of the mission, and has then flown for this turn (BR 5.9)."
    yield from example(view, Intercept)


@asks(decisions.AirStrikes, "fly strikes")
def air_strikes(view: View, decision: decisions.AirStrikes) -> Iterator[Line]:
    side = decision.side
    stages = [stage for stage in STAGES if allowed(require_in_order, view, side, stage)]
    yield f"Each is rolled at once, and they go in this order: {', '.join(stages)} (BR 5.8)."
    able = sorted(ready(view, side), key=lambda plane: -plane.ratings.strike) if STAGES[1] in stages else []
    if weasels := [plane.id for plane in able if plane.has("weasel")]:
        yield f"Wild Weasels, to strike air defenses or screen a mission: {listed(weasels, 'and')}."
    if strikers := [plane for plane in able if plane.ratings.strike and not plane.has("weasel")]:
        yield f"Ready: {roster(strikers)}. {RATINGS_KEY}"
        escorts = by_type(view.components, (plane.id for plane in free_escorts(view, side)))
        yield f"A mission is up to {view.const('mission-most')} units, escorts too. Escorts: {escorts or 'none'}."
        yield "Those that fly now can't support a combat this turn."
    yield from air_options.more_sorties(view, side)
    if units := _bombarding(view):
        yield f"Helicopters and HQs with a target in range: {listed(units, 'and')}."
    yield ["Targets (", Code("units targets"), " has them all):"]
    yield from target_lines(view, strike_targets(view, side))
    yield from example(view, Airstrike, Bombard, Engage)


def _bombarding(view: View) -> list[str]:
    able: list[str] = []
    if Bombard in view.rules.answers[decisions.AirStrikes] and completion(view, Draft(Bombard)):
        target, unit, *_ = Bombard.grammar
        for draft in (Draft(Bombard).plus(target, word) for word in offered(view, Draft(Bombard), target)):
            untried = (word for word in offered(view, draft, unit) if word not in able)
            able += [str(word) for word in untried if completion(view, draft.plus(unit, word))]
    return able


def air_support(view: View, side: str, attacking: bool) -> Iterator[Line]:
    """For a prompt to attack or defend."""
    able = sorted((p for p in ready(view, side) if p.ratings.support), key=lambda plane: -plane.ratings.support)
    if most := min(len(able), view.const("aircraft-attacking" if attacking else "aircraft-defending")):
        yield [
            f"You have {count(len(able), 'air unit')} ready for support. Add up to ",
            Code(f"air {most}"),
            " for the best suited, or name one: ",
            Code(f"cas {able[0].id}"),
        ]
        yield from escorts_free(view, side)
    yield from air_options.more_sorties(view, side)


def escorts_free(view: View, side: str) -> Iterator[Line]:
    if free := len(free_escorts(view, side)):
        yield [Code("escort 1"), f" sends a fighter along with a flight; you have {free} to spare."]
