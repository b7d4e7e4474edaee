"""Text into an order: each term goes to a slot of the verb's grammar."""

from engine.core.errors import Ambiguous, Malformed, listed
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.view import View
from engine.notation.aircraft import in_types
from engine.notation.reading import Reading, Term, example
from engine.notation.resolving import Filled, resolve, viable
from engine.notation.spelling import quoted, words_of
from engine.notation.verbs import read_verb, with_verb, write


def parse(view: View, text: str) -> Order:
    """Raises Malformed or Ambiguous. Whether the order is legal is for `check` to say."""
    reading = read(view, text)
    draft = draft_of(reading)
    _require_whole(reading, draft)
    return draft.order()


def outline(view: View, text: str, by_type: bool = False) -> str:
    """An order for later: as it is written, but with air units left by type and count, or all put `by_type`."""
    reading = read(view, text)
    filled = _filled(reading)
    settled, words = _settled(reading, filled, counters=False), list[tuple[str, Word]]()
    for slot, terms in filled.items():
        flights = [term.flight for term in terms if term.flight]
        named = map(str, in_types(view, flights) if by_type else flights) if flights else settled.all(slot.name)
        words += ((slot.name, word) for word in named)
    _require_whole(reading, draft := Draft(reading.kind, tuple(words)))
    return write(draft)


def _require_whole(reading: Reading, draft: Draft) -> None:
    if slot := draft.missing() or reading.awaited:
        after = f", after '{slot.keyword}'" if slot.keyword and slot.kind != "flag" else ""
        raise Malformed(f"'{draft.kind.tag}' still needs {slot.description}{after}", advice=example(draft.kind))


def parse_draft(view: View, text: str) -> Draft:
    """An order that may be unfinished."""
    return draft_of(read(view, text))


def read(view: View, text: str) -> Reading:
    words = words_of(with_verb(view, text))
    return Reading(view, read_verb(view, words), words[1:])


def draft_of(reading: Reading) -> Draft:
    return _settled(reading, _filled(reading), counters=True)


def _settled(reading: Reading, filled: Filled, counters: bool) -> Draft:
    view, kind = reading.view, reading.kind
    draft = resolve(view, kind, filled, counters)
    return resolve(view, kind, filled, counters) if _go_aboard(view, draft, filled) else draft


def _filled(reading: Reading) -> Filled:
    kind = reading.kind
    filled: Filled = {slot: [] for slot in kind.grammar}
    # What is surest goes first, so that a place is taken for its units only where nothing else will do.
    for term in sorted(reading.terms, key=lambda term: (not term.slot, term.kind == "origin", term.kind == "place")):
        if term.kind == "origin":
            _narrow(filled, term)
            continue
        slot = term.slot or _slot_for(reading, filled, term)
        if filled[slot] and not slot.many:
            both = f"{quoted(filled[slot][0].typed)} and {quoted(term.typed)}"
            raise Ambiguous(f"'{kind.tag}' has room for only one of {both}", advice=example(kind))
        if term.flight and not slot.many and (term.flight.count or 1) > 1:
            raise Malformed(f"'{kind.tag}' takes one air unit at a time", advice=example(kind))
        filled[slot].append(term)
    _take_target(filled)
    return filled


def _slot_for(reading: Reading, filled: Filled, term: Term) -> Slot:
    """For a term with no keyword before it."""
    kind = reading.kind
    free = [slot for slot in kind.grammar if (slot.many or not filled[slot]) and slot != reading.awaited]
    plain = [slot for slot in free if _needs_no_keyword(kind, slot)]
    units = [slot for slot in plain if slot.kind == "unit"]
    if term.kind == "place":
        from_hex = any(other.kind == "origin" for other in reading.terms)
        wanting = [slot for slot in units if not (slot.optional or filled[slot] or from_hex)]
        slots = [slot for slot in plain if slot.kind == "place" or slot in wanting]
        # Only before the destination does a further place mean more units: `move 1/7 to 2309 2409` is not plain.
        later = reading.terms[reading.terms.index(term) :]
        slots += units if any(other.slot for other in later) or reading.awaited else []
    elif term.kind in ("number", "aircraft", "target"):
        slots = [slot for slot in plain if slot.kind == term.kind]
    else:
        slots = units
        if term.kind == "unit" and reading.view.components.counters[str(term.values[0])].ship:
            slots = units or [slot for slot in plain if slot.kind == "place"]
    if slots:
        return slots[0]
    if keywords := [f"'{slot.keyword}'" for slot in free if slot.kind == term.kind and slot.keyword]:
        raise Ambiguous(f"Say what {quoted(term.typed)} is for", advice=f"Put {listed(keywords)} before it.")
    raise Malformed(f"{quoted(term.typed)} has no place in '{kind.tag}'", advice=example(kind))


def _needs_no_keyword(kind: type[Order], slot: Slot) -> bool:
    if not (slot.optional and slot.keywords):
        return True
    return [other for other in kind.grammar if other.optional and other.kind == slot.kind and not other.many] == [slot]


def _narrow(filled: Filled, origin: Term) -> None:
    """`from 2208` picks the units there, unless they are named."""
    terms = next(terms for slot, terms in filled.items() if slot.kind == "unit")
    terms[:] = [term for term in terms if term.kind != "all"]
    if all(term.kind == "place" for term in terms):
        terms.append(Term("place", origin.typed, origin.values))


def _take_target(filled: Filled) -> None:
    """In `attack with 173 2209` the hex is the target, not more attackers."""
    empty = [slot for slot, terms in filled.items() if slot.kind == "place" and not (terms or slot.optional)]
    for slot, terms in filled.items():
        if empty and not empty[0].keywords and slot.kind == "unit" and len(terms) > 1 and terms[-1].kind == "place":
            filled[empty.pop(0)].append(terms.pop())


def _go_aboard(view: View, draft: Draft, filled: Filled) -> bool:
    """In `embark 1/7 AMPH1` the ship is where the others go. Returns whether it moved one to the missing slot."""
    missing = draft.missing()
    terms = next((terms for slot, terms in filled.items() if slot.kind == "unit" and slot.many), [])
    afloat = [term.kind == "unit" and view.components.counters[str(term.values[0])].ship for term in terms]
    if not missing or len(terms) < 2 or not afloat[-1] or any(afloat[:-1]) or viable(view, draft):
        return False
    filled[missing].append(terms.pop())
    return True
