"""Words for what any game has: tracks, sealed choices, the umpire and the end."""

from collections.abc import Iterator
from dataclasses import replace

from bot.examples import with_examples
from bot.messages import Bold, Code, Span
from bot.text.packs import lost_corrections
from bot.text.phrases import Line, capital, cited, gulf, phase_title, roll_numbers, rolled, side_title, verdict
from bot.text.registry import merges, tells
from engine.components import Components
from engine.core import events
from engine.insurgency.state import COIN
from engine.series.state import ALLIED, NON_ALLIED, side_name
from engine.variants.forces import SIDES


def _track_title(components: Components, track: str, owner: str) -> str:
    """The owner is a side, a nation or a gulf."""
    if nation := components.nations.get(owner):
        return f"{track} ({nation.name})"
    return f"{side_title(owner) if owner in (ALLIED, NON_ALLIED, COIN, *SIDES['oil']) else gulf(owner)} {track}".strip()


@tells(events.TrackChanged)
def track_changed(components: Components, event: events.TrackChanged) -> Iterator[str]:
    track = _track_title(components, components.tracks[event.track].name, event.owner)
    yield f"{track} {event.change:+}, now {event.value}: {cited(event.why, event.rule)}."


@merges(events.TrackChanged)
def changed_twice(first: events.TrackChanged, second: events.TrackChanged) -> events.TrackChanged | None:
    same = replace(first, change=second.change, value=second.value) == second
    return replace(second, change=first.change + second.change) if same else None


@tells(events.Sealed)
def sealed(components: Components, event: events.Sealed) -> Iterator[Line]:
    yield [f"The {side_name(event.side)} side has sealed {event.what}, to be opened later: ", Code(event.digest)]


@tells(events.Unsealed)
def unsealed(components: Components, event: events.Unsealed) -> Iterator[Line]:
    value = components.board.name(event.value)
    what = f"{capital(event.what)} ({side_name(event.side)})"
    yield [f"{what}, {'rolled back and ' if event.void else ''}unsealed: {value}. Salt: ", Code(event.salt)]


@tells(events.Reseeded)
def reseeded(components: Components, event: events.Reseeded) -> Iterator[Line]:
    yield [
        "The game was restored from a backup, or moved from another host. The SHA-256 of its new seed: ",
        Code(event.commitment),
    ]


@tells(events.CarriedOver)
def carried_over(components: Components, event: events.CarriedOver) -> Iterator[Line]:
    yield from new_rules(event)


def new_rules(event: events.CarriedOver) -> Iterator[list[Span]]:
    news: list[Span] = [Bold("New rules."), " This game now follows the published Series Rules and their errata. "]
    if event.begun:
        news.append("Play goes on from the same position, with the same map, counters and schedule. ")
    yield [*news, Code("rule"), " explains any of them."]
    if event.lost:
        yield lost_corrections(event.lost)


@tells(events.GameEnded)
def game_ended(components: Components, event: events.GameEnded) -> Iterator[Line]:
    yield verdict(event.winner, event.reason, event.rule)


@tells(events.Umpired)
def umpired(components: Components, event: events.Umpired) -> Iterator[str]:
    if event.roll:
        yield from rolled(event.roll, f"the umpire's die of {event.roll.faces} faces")
    else:
        yield f"Umpire's ruling: {event.what}."


@tells(events.RolledBack)
def rolled_back(components: Components, event: events.RolledBack) -> Iterator[Line]:
    void = f", and {roll_numbers(event.rolls)} will not be used again" if event.rolls else ""
    yield [Bold("Rolled back"), f" to the start of {phase_title(event.turn, event.phase)}."]
    yield f"What was played from there until now is void{void}."


@tells(events.StepSkipped)
def step_skipped(components: Components, event: events.StepSkipped) -> Iterator[str]:
    yield f"The step '{event.step}' failed, and was passed over by the umpire's ruling."


@tells(events.Drawn)
def drawn(components: Components, event: events.Drawn) -> Iterator[str]:
    yield f"Your secret draw, from 0 to {event.faces - 1}: {event.value}."


@tells(events.Delegated)
def delegated(components: Components, event: events.Delegated) -> Iterator[Line]:
    yield [*with_examples(event.note)]
