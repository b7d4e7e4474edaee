"""The words for damage."""

from collections.abc import Iterator

from bot.text.phrases import capital, cited, rolled
from bot.text.registry import tells
from bot.text.targets import MARKERS, target_name
from engine.advanced.strikes.damage_events import CollateralRolled, Damaged
from engine.components import Components
from engine.core.errors import listed

_COLLATERAL = {
    "Air": "an air step",
    "Air*": "an air step of the attacker's choice",
    "AmPt": "any Airmobile Point",
    "Step": "a step",
    "Elim": "the whole unit",
}


def marker_state(event: Damaged) -> str:
    return ("is clear of its marker", "is at Strike 1", "is at Strike 2", f"is {MARKERS[-1]}")[event.level]


@tells(Damaged)
def damaged(components: Components, event: Damaged) -> Iterator[str]:
    text = f"{capital(target_name(components, event.target))} {marker_state(event)}"
    yield f"{cited(f'{text}: {event.why}' if event.why else text, event.rule)}."


def collateral_result(event: CollateralRolled) -> str:
    return listed((_COLLATERAL[word] for word in event.result.split()), "and") or "none"


@tells(CollateralRolled)
def collateral_rolled(components: Components, event: CollateralRolled) -> Iterator[str]:
    yield f"Collateral damage to {target_name(components, event.target)}, column {event.column} (SR 27.7.4):"
    yield from rolled(event.roll, collateral_result(event))
