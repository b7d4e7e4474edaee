"""The small phrases that every message shares: sides, counts, units, modifiers and rolls."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.messages import Bold, Span
from engine.components import Components
from engine.core.dice import FACES, Modifier, Roll, net
from engine.core.errors import listed
from engine.core.view import Unit
from engine.insurgency.state import DAC, is_cadre, shown
from engine.iran.state import BOAT_BOXES
from engine.series.state import CONTESTED, side_name

Line = str | Sequence[Span]

# Only a long list is cut short: on a phone, this many names already fill four lines.
MOST_NAMED = 24


def side_title(side: str) -> str:
    """Return `Allied` or `Non-Allied`, to begin a line or name a seat."""
    return capital(side_name(side))


def holder(side: str | None) -> str:
    """Name who has something that can be contested."""
    return side_name(side) if side else CONTESTED


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    """End the text with a full stop, unless it is a question."""
    return text if text.endswith(("?", ".")) else f"{text}."


def count(number: float, noun: str, plural: str = "") -> str:
    return f"{number:g} {noun if number == 1 else plural or f'{noun}s'}"


def chance(most: int) -> str:
    """Write the chance of a roll of that much or less."""
    return f"{100 * max(0, min(most + 1, FACES)) // FACES}%"


def cited(text: str, rule: str) -> str:
    return f"{text} ({rule})" if rule else text


def name(components: Components, id: str) -> str:
    """Return the name of a unit or a place."""
    counter = components.counters.get(id)
    return counter.name if counter else components.board.name(id)


def names(components: Components, ids: Iterable[str], joiner: str = "and") -> str:
    return listed((name(components, id) for id in ids), joiner, MOST_NAMED)


def place(components: Components, id: str) -> str:
    """Name a place as it stands after a preposition, where some boxes take an article."""
    article = components.board.kind(id) in ("at-sea", "inshore", "strait", "boats")
    return f"the {name(components, id)}" if article else name(components, id)


def located(components: Components, id: str) -> str:
    return f"aboard {name(components, id)}" if id in components.counters else f"in {place(components, id)}"


def gulf(zone: str) -> str:
    return zone.replace("-", " ").title().replace(" Of ", " of ")


def boats(box: int) -> str:
    return BOAT_BOXES[box] if box else "none"


def densities(markers: Iterable[int]) -> str:
    return "+".join(map(str, markers))


def values(unit: Unit) -> str:
    """Write a unit's values as on its counter: attack, defense and movement, or else support."""
    face = unit.face
    if is_cadre(unit.counter):
        active = shown(unit)
        return f"{active * (unit.counter.branch == DAC)}-{active}-{face.movement}" if active else "face down"
    if unit.counter.guns:
        return f"{'HQ' if unit.counter.kind == 'hq' else 'artillery'}, support {face.support}"
    if unit.counter.holds_ground:
        return f"{face.attack}-{face.defense}-{face.movement}"
    return f"support {face.support}"


def described(unit: Unit) -> str:
    """Describe a unit by the id that is typed for it: `173 (3-4-4)`."""
    return f"{unit.id} ({values(unit)}{', reduced' if unit.reduced else ''})"


def segment_title(side: str, kind: str, activity: str) -> str:
    return f"{side_title(side)} {segment_name(kind, activity)}"


def segment_name(kind: str, activity: str) -> str:
    kind = {"pregame": "pre-game", "elite": "elite reaction"}.get(kind, kind)
    return f"{kind} {activity}"


def phase_title(turn: int, phase: str) -> str:
    return f"turn {turn}, {phase}" if turn else phase


def roll_numbers(numbers: Sequence[int]) -> str:
    """Write numbers that are in order as `rolls #3-#7 and #12`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    ranges = (f"#{run[0]}-#{run[-1]}" if len(run) > 1 else f"#{run[0]}" for run in runs)
    return f"roll{'s' if len(numbers) > 1 else ''} {listed(ranges, 'and')}"


def verdict(winner: str | None, reason: str, rule: str) -> Line:
    return [Bold(f"{side_title(winner)} victory" if winner else "A draw"), f": {cited(reason, rule)}."]


def modifier_list(modifiers: Iterable[Modifier]) -> str:
    """Write `air -2 (SR 9.6.1); town +1, port +1 (SR 9.6.2)`, citing each rule once, after those that it gives."""
    modifiers = list(modifiers)
    rules = [modifier.rule for modifier in modifiers]
    in_order = sorted(modifiers, key=lambda modifier: rules.index(modifier.rule))
    return "; ".join(
        cited(", ".join(f"{modifier.label} {modifier.amount:+}" for modifier in group), rule)
        for rule, group in groupby(in_order, lambda modifier: modifier.rule)
    )


def summed(what: str, modifiers: tuple[Modifier, ...]) -> list[str]:
    """Return an indented line such as `Shift +1: efficiency (SR 9.5.1).`, if there is anything to say."""
    total = net(modifiers)
    parts = cited(modifiers[0].label, modifiers[0].rule) if len(modifiers) == 1 else modifier_list(modifiers)
    return [f"  {what} {f'{total:+}' if total else 0}: {parts}."] if modifiers else []


def arithmetic(value: int, modifier: int) -> str:
    return f"{value} {'-' if modifier < 0 else '+'} {abs(modifier)} = {value + modifier}" if modifier else str(value)


def rolled(roll: Roll, result: str) -> list[str]:
    """Return the indented lines that follow whatever was rolled for."""
    sum_ = arithmetic(roll.value, net(roll.modifiers))
    return [*summed("Modifier", roll.modifiers), f"  Roll #{roll.number}: {sum_} -> {result}."]


def spans(lines: Iterable[Line]) -> list[Span]:
    """Join lines into one text, merging neighbouring plain strings."""
    joined: list[Span] = []
    for index, line in enumerate(lines):
        for span in ("\n" if index else "", *((line,) if isinstance(line, str) else line)):
            if isinstance(span, str) and joined and isinstance(joined[-1], str):
                joined[-1] += span
            elif span != "":
                joined.append(span)
    return joined
