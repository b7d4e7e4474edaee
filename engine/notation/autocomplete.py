"""Autocomplete: the legal ways to go on from what has been typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest

from engine.advanced.air.forces import planes
from engine.advanced.targets import known
from engine.core.choices import Choice, next_choices
from engine.core.errors import Refusal
from engine.core.orders import Order, Slot
from engine.core.tagged import kinds
from engine.core.view import View
from engine.notation.aircraft import aircraft_spellings
from engine.notation.names import name_index
from engine.notation.parsing import before, draft_of, parse_draft, read, viable
from engine.notation.spelling import LONGEST_TEXT, clean, key
from engine.notation.targets import target_spellings
from engine.notation.verbs import with_verb

MOST_COMPLETIONS = 25
# How many of the last words may be one unfinished name, as in `bandar ab`.
LONGEST_UNFINISHED = 4
_COUNTED = re.compile(r"(?:.*\s)?[1-9][0-9]?\s?[x×]?\s+")


def complete(view: View, text: str) -> list[tuple[str, str]]:
    """Return labels, each with the whole text: its unfinished last word completed, or one more word added."""
    if len(text) > LONGEST_TEXT:
        return []
    starts = [match.start() for match in re.finditer(r"[^\s,=]+", text)]
    found: list[tuple[str, str]] = []
    if starts and not re.search(r"[\s,=]$", text):
        for start in reversed(starts[-LONGEST_UNFINISHED:]):
            found = found or _ways(view, text[:start], text[start:])
    # A last word that is finished as it stands leads on to the next.
    if not found or (len(found) == 1 and clean(found[0][1]) == clean(text)):
        found += _ways(view, text, "")
    return found[:MOST_COMPLETIONS]


def _ways(view: View, head: str, unfinished: str) -> list[tuple[str, str]]:
    typed = key(clean(unfinished))
    try:
        ways = _words(view, head.strip(), typed) if clean(head) else _verbs(view, typed)
        if view.scenario.advanced and _COUNTED.fullmatch(head):
            ways = _types(view, head.strip(), typed)
        return list(islice(ways, MOST_COMPLETIONS))
    except Refusal:
        return []


def _types(view: View, head: str, typed: str) -> Iterator[tuple[str, str]]:
    """After a count come the types of air unit of which that many can go. Any other number leads on as usual."""
    types = {p.counter.type: p.id for p in planes(view).values() if p.side == view.side}
    offered = False
    for name, id in types.items():
        with suppress(Refusal):
            begun = any(spelt.startswith(typed) for spelt in aircraft_spellings(view, id))
            if begun and viable(view, parse_draft(view, f"{head} {name}")):
                offered = True
                yield f"{head.split()[-1]} {name}", f"{head} {name}"
    if not offered:
        yield from _words(view, head, typed)


def _verbs(view: View, typed: str) -> Iterator[tuple[str, str]]:
    def narrow(choices: list[Choice]) -> None:
        by_tag = [choice for choice in choices if choice.draft.kind.tag.startswith(typed)]
        by_synonym = [c for c in choices if any(word.startswith(typed) for word in c.draft.kind.synonyms)]
        meant = {with_verb(view, kind.tag) for kind in kinds(Order) if kind.tag.startswith(typed)}
        choices[:] = by_tag or by_synonym or [choice for choice in choices if choice.draft.kind.tag in meant]

    for choice in next_choices(view, None, narrow):
        yield f"{choice.word}: {choice.draft.kind.summary}", str(choice.word)


def _words(view: View, head: str, typed: str) -> Iterator[tuple[str, str]]:
    reading = read(view, head)
    draft = draft_of(reading)
    # Where slots were typed out of order, the next word belongs in the middle of the draft.
    gap = reading.awaited or draft.missing()
    stem = before(draft, gap) if gap else draft

    def keyword(slot: Slot) -> str:
        going_on = slot in (reading.awaited, reading.last)
        return "" if going_on else slot.keyword

    def narrow(choices: list[Choice]) -> None:
        by_slot: dict[Slot, list[Choice]] = {}
        for choice in sorted(choices, key=lambda choice: _nameless(view, choice)):
            slot = choice.slot
            if slot and reading.awaited in (None, slot):
                spellings = [*_spellings(view, choice), *(slot.keywords if keyword(slot) else ())]
                if any(spelt.startswith(typed) for spelt in spellings):
                    by_slot.setdefault(slot, []).append(choice)
        # In turns, so that a long list of further units does not crowd out the places.
        choices[:] = filter(None, chain.from_iterable(zip_longest(*reversed(by_slot.values()))))

    for choice in next_choices(view, stem, narrow):
        assert choice.slot
        word = "" if choice.slot.kind == "flag" else str(choice.word)
        text = _joined(head, keyword(choice.slot), word)
        if stem == draft or viable(view, parse_draft(view, text)):
            named = view.name(word) if choice.slot.kind in ("unit", "place") else word
            named = known(view, word).name if choice.slot.kind == "target" else named
            yield _joined(choice.slot.keyword, named), text


def _nameless(view: View, choice: Choice) -> bool:
    """Hexes without a name come last: there are hundreds, and few are wanted."""
    hex = view.board.hexes.get(str(choice.word))
    return bool(hex and not hex.name)


def _spellings(view: View, choice: Choice) -> list[str]:
    names, word = name_index(view.components), str(choice.word)
    if choice.slot and choice.slot.kind in ("unit", "place"):
        return names.units.keys.get(word) or names.places.keys.get(word, [])
    if choice.slot and choice.slot.kind in ("aircraft", "target"):
        return (aircraft_spellings if choice.slot.kind == "aircraft" else target_spellings)(view, word)
    return [] if choice.slot and choice.slot.kind == "flag" else [word]


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))
