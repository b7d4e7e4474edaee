"""Words for nuclear weapons."""

from collections.abc import Iterator

from bot.messages import Bold, Code
from bot.text.phrases import Line, capital, count, rolled, side_title
from bot.text.prompts import first_words
from bot.text.registry import Additions, asks, tells
from bot.text.targets import by_type, nation_name, target_lines, target_name
from engine.advanced.nuclear.attacks import VP_NUCLEAR
from engine.advanced.nuclear.events import NuclearAttack, ReleaseGranted, Withdrew
from engine.advanced.nuclear.orders import NuclearStrikes, Nuke
from engine.advanced.state import NUCLEAR_WEAPONS
from engine.components import Components
from engine.core.view import View

# This takes the place of the usual line on how the world may end.
OTHER_ESCALATION: Additions[None, Line] = Additions()


@tells(ReleaseGranted)
def release_granted(components: Components, event: ReleaseGranted) -> Iterator[Line]:
    yield [Bold("Nuclear release"), f" is granted to the Allies, after {event.why} (GSR 14.3.1)."]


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


@asks(NuclearStrikes, "make a nuclear attack?", done="No nuclear attack")
def nuclear_strikes(view: View, decision: NuclearStrikes) -> Iterator[Line]:
    yield (
        f"You have {count(view.track(NUCLEAR_WEAPONS, decision.side), 'Nuclear Weapons Point')}. A full yield "
        f"gives the enemy {count(view.const(VP_NUCLEAR), 'victory point')}, and nations may leave the war."
    )
    yield from OTHER_ESCALATION(view, None) or [
        "With Russia or China in it, you may end the world and lose (GSR 14.3)."
    ]
    yield from target_lines(view, targets := first_words(view, Nuke))
    if targets:
        yield ["Nothing is launched without the last word: ", Code(f"nuke {targets[0]} confirm")]
