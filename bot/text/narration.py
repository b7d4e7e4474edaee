"""Events into sentences, set under their headings, with runs of like events merged."""

from collections.abc import Iterable, Iterator

from bot.messages import Bold, Span
from bot.text.phrases import Line, segment_title, spans
from bot.text.registry import MERGERS, SENTENCES
from bot.text.summary import SummaryLine, summarized
from engine.advanced.air.events import AircraftHit
from engine.components import Components
from engine.core.events import Event, PhaseBegan, PhaseEnded
from engine.series.events import Placed, SegmentBegan, StepLost, TurnBegan

HEADINGS = (TurnBegan, PhaseBegan, PhaseEnded, SegmentBegan)


def narrate(components: Components, events: Iterable[Event], brief: bool = False) -> list[Span]:
    """Tell the story of the events, which is empty if nothing happened.

    A heading is printed only once there is something to put under it. A `brief` story has the Advanced Game's missions
    and searches without their rolls.
    """
    lines: list[Line] = []
    turn = heading = ""
    previous: Event | SummaryLine | None = None
    for event in _merged(summarized(components, events) if brief else events):
        if isinstance(event, HEADINGS):
            turn = f"Turn {event.turn}" if isinstance(event, TurnBegan) else turn
            heading = _heading(event)
        elif told := _sentences(components, event):
            # `Weather: clear` is its own heading.
            needless = isinstance(told[0], str) and told[0].startswith(f"{heading}:")
            lines += ([Bold(title)] for title in (turn, "" if needless else heading) if title)
            turn = heading = ""
            if _runs_on(previous, event) and isinstance(lines[-1], str):
                lines[-1] = f"{lines[-1].removesuffix('.')}; {str(told.pop(0)).lstrip()}"
            lines += told
        previous = event
    return spans(lines)


def _sentences(components: Components, event: Event | SummaryLine) -> list[Line]:
    return [event.text] if isinstance(event, SummaryLine) else list(SENTENCES[type(event)](components, event))


def _heading(event: Event) -> str:
    if isinstance(event, SegmentBegan):
        return segment_title(event.side, event.kind, event.activity)
    return event.phase if isinstance(event, PhaseBegan) else ""


def _runs_on(previous: Event | SummaryLine | None, event: Event | SummaryLine) -> bool:
    return isinstance(previous, StepLost | AircraftHit) and isinstance(event, StepLost | AircraftHit)


def _merged(events: Iterable[Event | SummaryLine]) -> Iterator[Event | SummaryLine]:
    run: list[Event] = []
    for event in events:
        if run and type(event) is not type(run[0]):
            yield from run
            run = []
        if isinstance(event, SummaryLine):
            yield event
            continue
        merger = MERGERS.get(type(event))
        # Placements can be told in any order; anything else merges only with the event just before it.
        reach = range(len(run)) if isinstance(event, Placed) else range(len(run))[-1:]
        for index in reach:
            if merger and (both := merger(run[index], event)):
                if isinstance(event, Placed) and any(_share_units(event, later) for later in run[index + 1 :]):
                    continue
                run[index] = both
                break
        else:
            run.append(event)
    yield from run


def _share_units(placed: Placed, other: Event) -> bool:
    return isinstance(other, Placed) and not {*placed.units, placed.at}.isdisjoint(other.units)
