"""Sentences for what this theater adds: patrol boats, missiles, strikes and options."""

from collections.abc import Iterator

from bot.text.narration.sentences import merges, tells
from bot.text.phrases import boats, count, gulf, name, place, rolled
from engine.components import Components
from engine.iran.events import (
    BaseChosen,
    BoatsChanged,
    LayoutChanged,
    MissileFired,
    SiteChanged,
    SitesPlaced,
    Struck,
    TargetChosen,
)
from engine.options.catalog import OptionTaken
from engine.options.gsr.chemical_weapons import ChemicalsRolled
from engine.options.gsr.russian_efficiency import EfficiencyRolled

_SITE_CHANGES = {
    "detected": "is real, and is detected: it can now be struck",
    "dummy": "was a dummy, and is removed",
    "damaged": "is damaged",
    "destroyed": "is destroyed",
    "overrun": "is overrun and destroyed",
    "repaired": "is repaired",
}


@tells(BaseChosen)
def base_chosen(components: Components, event: BaseChosen) -> Iterator[str]:
    yield f"The Allies stage from the {name(components, event.box)} Holding Box."


@tells(TargetChosen)
def target_chosen(components: Components, event: TargetChosen) -> Iterator[str]:
    yield f"Your secret target is {name(components, event.port)}."


@tells(BoatsChanged)
def boats_changed(components: Components, event: BoatsChanged) -> Iterator[str]:
    why = f": {event.why}" if event.why else ""
    yield f"{gulf(event.zone)} patrol boats go from {boats(event.before)} to {boats(event.after)}{why}."


@tells(Struck)
def struck(components: Components, event: Struck) -> Iterator[str]:
    target = place(components, event.target)
    target = f"the Naval SSM in {target}" if event.target in components.board.hexes else target
    if event.roll is None:
        yield f"The strike on {target} was turned back by air defense."
        return
    points = (
        count(event.points, "point") if event.points == event.assigned else f"{event.points} of {event.assigned} points"
    )
    yield f"Strike on {target} with {points}, on {event.points} or less (GSR 13.2.3):"
    yield from rolled(event.roll, count(event.hits, "hit") if event.hits else "a miss")


@tells(LayoutChanged)
def layout_changed(components: Components, event: LayoutChanged) -> Iterator[str]:
    yield f"Your real Naval SSMs: {', '.join(event.real) or 'none'}."
    yield f"Your dummies: {', '.join(event.dummy) or 'none'}."


@merges(LayoutChanged)
def latest_layout(first: LayoutChanged, second: LayoutChanged) -> LayoutChanged:
    return second


@tells(SitesPlaced)
def sites_placed(components: Components, event: SitesPlaced) -> Iterator[str]:
    yield f"Naval SSM markers, real or dummy, lie face down in {', '.join(event.hexes)}."


@tells(SiteChanged)
def site_changed(components: Components, event: SiteChanged) -> Iterator[str]:
    yield f"The Naval SSM in {name(components, event.hex)} {_SITE_CHANGES[event.change]}."


@tells(MissileFired)
def missile_fired(components: Components, event: MissileFired) -> Iterator[str]:
    aim = {"sea-control": "to contest", "movement": "at ships bound for", "ship": "at"}[event.against]
    yield f"The Naval SSM in {name(components, event.site)} fires {aim} {place(components, event.at)} (GSR 5.5.3.5)."


@tells(OptionTaken)
def option_taken(components: Components, event: OptionTaken) -> Iterator[str]:
    yield f"Optional rule in play: {event.name} ({event.option})."


@tells(ChemicalsRolled)
def chemicals_rolled(components: Components, event: ChemicalsRolled) -> Iterator[str]:
    yield f"Iran has {count(event.points, 'Chemical Weapons Point')}, by its best roll (GSR 16.8):"
    for roll in event.rolls:
        yield from rolled(roll, "the best" if roll.value == event.points else "set aside")


@tells(EfficiencyRolled)
def efficiency_rolled(components: Components, event: EfficiencyRolled) -> Iterator[str]:
    yield f"Efficiency of {name(components, event.unit)} for this battle:"
    yield from rolled(event.roll, f"Efficiency {event.efficiency}")
