"""Words for air units and their bases. Those for their fights are in `air_combat`."""

from collections.abc import Iterator
from dataclasses import replace

from bot.messages import Code
from bot.text.phrases import Line, cited, count, side_title
from bot.text.prompts import example
from bot.text.registry import REASONS, SPELT_OUT, asks, merges, tells
from bot.text.targets import RATINGS_KEY, base_title, by_type, flyers, roster
from engine.advanced.air.bases import homeless
from engine.advanced.air.events import AircraftDrawn, AircraftHit, AircraftMoved, AircraftStationed, PilotsDrawn
from engine.advanced.air.forces import planes
from engine.advanced.air.orders import Pick, Picking, Receiving, Relocating, Station, Stationing
from engine.advanced.air.picking import natural_picks
from engine.advanced.air.rebasing import mobile
from engine.advanced.supply.events import AircraftRefitted
from engine.components import Components
from engine.core.state import Decision
from engine.core.view import View
from engine.notation import write
from engine.series.orders import Fly
from engine.series.state import FLOWN

REASONS.update(pick="these air units are the best suited", station="it can't fly from where it is")
SPELT_OUT["cas"] = "air support"
_OUT_OF_RANGE = "Short and medium ranges can't fly from Diego Garcia or Russia/PRC."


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


@tells(PilotsDrawn)
def pilots_drawn(components: Components, event: PilotsDrawn) -> Iterator[str]:
    first, last = event.lots[0].number, event.lots[-1].number
    rolls = f"roll #{first}" if first == last else f"rolls #{first} to #{last}"
    skills = ", ".join(f"{id} {skill:+}" for id, skill in zip(event.aircraft, event.skills, strict=True))
    yield f"Pilot skills by lot, {rolls} (SR 15.2.4): {skills.replace('+0', '0')}."


def _by_base(view: View, decision: Decision) -> Iterator[Line]:
    based: dict[str, list[str]] = {}
    for plane in mobile(view, decision):
        based.setdefault(plane.base, []).append(plane.id)
    for base, ids in based.items():
        yield f"  {base_title(view.components, base)}: {by_type(view.components, ids)}"


def _first_bases(view: View, decision: Decision) -> Iterator[Line]:
    yield f"They have bases already, which cost nothing to change now. {_OUT_OF_RANGE}"
    yield from _by_base(view, decision)
    yield [Code("units air"), " lists them all, with their ratings."]
    yield from example(view, Station)


asks(Stationing, "choose bases for the air units", done="Keep these bases")(_first_bases)
asks(Receiving, "choose bases for the new air units", done="Keep these bases")(_first_bases)


@asks(Relocating, "rebase air units or helicopters?", done="Rebase no more")
def relocating(view: View, decision: Relocating) -> Iterator[Line]:
    if mobile(view, decision):
        yield f"A ready air unit that rebases misses the next turn, and any other is aborted (SR 25.2). {_OUT_OF_RANGE}"
        yield from _by_base(view, decision)
        yield from example(view, Station)
    if leaving := [plane.id for plane in homeless(view) if plane.side == decision.side and plane.steps]:
        yield f"Their host is withdrawing, so {by_type(view.components, leaving)} will go in any case (GSR 14.3.9.7)."
    if idle := [unit.id for unit in view.forces(decision.side) if unit.counter.helicopter and FLOWN not in unit.marks]:
        yield f"Unused helicopters can rebase now, and still fly next turn: {flyers(view.components, idle)}."
        yield from example(view, Fly)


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
