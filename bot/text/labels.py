"""What buttons say, and the help for each order."""

from dataclasses import replace

from bot.messages import Bold, Code, Span
from bot.text.phrases import Line, capital, spans, values
from bot.text.registry import BARE, QUESTIONS, SPELT_OUT, Additions
from bot.text.targets import MARKERS, base_title, by_type, ratings, target_name
from engine.advanced.air.forces import planes
from engine.advanced.targets import level
from engine.core.choices import Choice
from engine.core.orders import Done, Draft, Order, Slot, Word
from engine.core.view import View
from engine.series.decisions import Pursuit
from engine.series.ground.advance import advancing
from engine.series.orders import Advance, Auto, Retreat

LONGEST_LABEL = 75
# What a feature would have a button say in place of the usual: for a verb, and for a word in a slot.
VERB_LABELS: Additions[type[Order], str] = Additions()
WORD_LABELS: Additions[tuple[Slot, Word], str] = Additions()


def order_label(view: View, order: Order) -> str:
    """Return the label for a button that gives the whole order."""
    if isinstance(order, Advance) and isinstance(view.decision, Pursuit) and not order.units:
        going = tuple(unit.id for unit in advancing(view, view.decision, order))
        if len(going) < len(view.decision.units):
            order = replace(order, units=going)
    draft = Draft.of(order)
    if not draft.words:
        return BARE.get(type(order)) or verb_label(view, type(order))
    words = [capital(SPELT_OUT.get(order.tag, order.tag))]
    if isinstance(order, Advance | Retreat) and not order.units:
        words.append("all")
    for slot in order.grammar:
        if given := draft.all(slot.name):
            named = ", ".join(_named(view, slot, word) for word in given)
            named = by_type(view.components, given) if slot.kind == "aircraft" and len(given) > 2 else named
            words += [SPELT_OUT.get(slot.keyword, slot.keyword), "" if slot.kind == "flag" else named]
    return fitted(" ".join(filter(None, words)))


def choice_label(view: View, choice: Choice) -> str:
    """Return the label for a button that begins an order, or adds one word to it."""
    slot = choice.slot
    if slot is None:
        return verb_label(view, choice.draft.kind)
    if slot.kind == "flag":
        return fitted(capital(slot.description))
    label = _named(view, slot, choice.word)
    if slot.kind == "unit" and (unit := view.units.get(str(choice.word))) and not unit.counter.ship:
        if unit.counter.guns:
            label += f" (support {unit.face.support})"
        else:
            label += f" {values(unit)}" if unit.counter.ground else f" ({values(unit)})"
    if slot.kind == "aircraft" and (plane := planes(view).get(str(choice.word))):
        label += f" ({ratings(plane)}{', reduced' if plane.reduced else ''}, {base_title(view.components, plane.base)})"
    if slot.kind == "target" and (marker := level(view, str(choice.word))):
        label += f", {MARKERS[marker]}"
    # Optional slots are offered side by side, so each says which it is.
    if slot.keyword and (slot.optional or slot.kind == "number"):
        label = f"{SPELT_OUT.get(slot.keyword, slot.keyword)} {label}"
    return fitted(capital(label))


def order_help(kind: type[Order]) -> list[Span]:
    lines: list[Line] = [[Bold(kind.tag), f": {kind.summary}."]]
    if kind.grammar:
        lines.append([Code(" ".join([kind.tag, *map(_usage, kind.grammar)]))])
        lines += (f"  {_placeholder(slot)}: {slot.description}" for slot in kind.grammar)
        lines.append(["For example: ", Code(kind.example)])
    if kind.synonyms:
        lines.append(f"Also typed as {', '.join(kind.synonyms)}.")
    return spans(lines)


def pattern(kind: type[Order]) -> str:
    """Return the least that has to be typed: `move UNIT… to PLACE`."""
    return " ".join([kind.tag, *(_placeholder(slot) for slot in kind.grammar if not slot.optional)])


def verb_label(view: View, kind: type[Order]) -> str:
    if special := VERB_LABELS(view, kind):
        return special[0]
    question = QUESTIONS[type(view.decision)] if view.decision else None
    if kind is Done:
        return question.done if question else "Done"
    if kind is Auto and question and question.auto:
        return question.auto
    if kind is Auto:
        return "Default placement" if view.turn else "Default set-up"
    return BARE[kind] if kind in BARE and not kind.grammar else capital(SPELT_OUT.get(kind.tag, kind.tag))


def _named(view: View, slot: Slot, word: Word) -> str:
    if slot.kind == "target":
        return target_name(view.components, str(word)).removeprefix("the ")
    if special := WORD_LABELS(view, (slot, word)):
        return special[0]
    if slot.name == "base":
        return base_title(view.components, str(word))
    if slot.name == "nation" and str(word).upper() in view.components.nations:
        return view.components.nations[str(word).upper()].name
    return view.name(str(word)) if slot.kind in ("unit", "place") else SPELT_OUT.get(str(word), str(word))


def fitted(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1].rstrip(', ')}…"


def _placeholder(slot: Slot) -> str:
    if slot.kind == "flag":
        return slot.keyword
    noun = {"number": "N", "word": slot.name.upper()}.get(slot.kind, slot.kind.upper())
    return f"{slot.keyword} {noun}{'…' if slot.many else ''}".strip()


def _usage(slot: Slot) -> str:
    return f"[{_placeholder(slot)}]" if slot.optional else _placeholder(slot)
