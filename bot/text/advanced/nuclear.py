"""Words for nuclear weapons."""

from collections.abc import Iterator

from bot.messages import Bold, Code
from bot.text.phrases import Line, capital, count, rolled, side_title
from bot.text.prompts import first_words
from bot.text.registry import Additions, asks, tells
from bot.text.targets import by_type, nation_name, target_lines, target_name
from engine.advanced.nuclear.attacks import Salvo
from engine.advanced.nuclear.blast import VP_NUCLEAR
from engine.advanced.nuclear.events import NuclearAttack, ReleaseGranted, WarheadPlaced, Withdrew
from engine.advanced.nuclear.orders import NuclearStrikes, Nuke
from engine.advanced.nuclear.withdrawal import Eviction
from engine.advanced.state import NUCLEAR_WEAPONS
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View

# This takes the place of the usual line on how the world may end.
OTHER_ESCALATION: Additions[None, Line] = Additions()


@tells(ReleaseGranted)
def release_granted(components: Components, event: ReleaseGranted) -> Iterator[Line]:
    yield [Bold("Nuclear release"), f" is granted to the Allies, after {event.why} (GSR 14.3.1)."]


@tells(WarheadPlaced)
def warhead_placed(components: Components, event: WarheadPlaced) -> Iterator[Line]:
    where = f" on {target_name(components, event.warhead.target)}, number {event.number} of this phase (GSR 14.3.3.1)."
    yield [Bold(f"{side_title(event.warhead.side)} Nuclear Attack marker"), where]


@tells(NuclearAttack)
def nuclear_attack(components: Components, event: NuclearAttack) -> Iterator[Line]:
    yield [Bold(f"{side_title(event.side)} nuclear attack"), f" on {target_name(components, event.target)} (GSR 14.3):"]
    for roll in event.rolls[:-1]:
        yield from rolled(roll, "in doubt, so an even roll is needed")
    yield from rolled(event.rolls[-1], "full yield" if event.full_yield else "it fails")


@tells(Withdrew)
def withdrew(components: Components, event: Withdrew) -> Iterator[str]:
    units = f", with {by_type(components, event.units)}" if event.units else ""
    yield f"{capital(nation_name(components, event.nation))} has left the war{units} (GSR 14.3.9)."


@asks(NuclearStrikes, "make a nuclear attack?", done="Place no marker")
def nuclear_strikes(view: View, decision: NuclearStrikes) -> Iterator[Line]:
    yield (
        f"You have {count(view.track(NUCLEAR_WEAPONS, decision.side), 'Nuclear Weapons Point')}. A full yield "
        f"gives the enemy {count(view.const(VP_NUCLEAR), 'victory point')}, and nations may leave the war."
    )
    if placed := listed((target_name(view.components, each.target) for each in view.get(Salvo).placed), "and"):
        yield f"Markers are on {placed}. They are resolved once neither side places another."
    yield from OTHER_ESCALATION(view, None) or [
        "With Russia or China in it the world may end, and whoever placed first then loses (GSR 14.3.10)."
    ]
    yield from target_lines(view, targets := first_words(view, Nuke))
    if targets:
        yield ["Nothing is launched without the last word: ", Code(f"nuke {targets[0]} confirm")]


@asks(Eviction, "move the units whose hosts have left the war", auto="To the nearest box")
def eviction(view: View, decision: Eviction) -> Iterator[Line]:
    yield f"Put {listed(decision.units, 'and', most=30)} in any of your Holding Boxes (GSR 14.3.9.7)."
