"""Text into an order: each term goes to a slot of the verb's grammar, and the position settles what is vague."""

from collections.abc import Iterator
from functools import partial
from math import prod

from engine.advanced.damage.orders import Demolish
from engine.advanced.supply.orders import Repair
from engine.core.choices import Choice, completion, finished, next_choices
from engine.core.errors import Ambiguous, Malformed, listed
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.state import ARRIVING
from engine.core.view import View
from engine.notation.aircraft import in_types, pick_counters
from engine.notation.names import only
from engine.notation.spelling import quoted, words_of
from engine.notation.targets import likeliest_targets, only_target
from engine.notation.terms import Reading, Term, example, vocabulary
from engine.notation.verbs import open_kinds, read_verb, with_verb, write

Filled = dict[Slot, list[Term]]
Values = dict[Slot, list[Word]]

# Each further vague name multiplies the readings to try.
MOST_READINGS = 6


def parse(view: View, text: str) -> Order:
    """Read an order, or raise Malformed or Ambiguous. Whether it is legal is for `check` to say."""
    reading = read(view, text)
    draft = draft_of(reading)
    _require_whole(reading, draft)
    return draft.order()


def outline(view: View, text: str, by_type: bool = False) -> str:
    """Write an order for later, with its air units left by type and count, or all put `by_type`."""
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
        wanted = listed(vocabulary(slot), most=12) if slot.kind == "word" else slot.description
        raise Malformed(f"'{draft.kind.tag}' still needs {wanted}{after}", advice=example(draft.kind))


def parse_draft(view: View, text: str) -> Draft:
    """Read an order that may be unfinished."""
    return draft_of(read(view, text))


def read(view: View, text: str) -> Reading:
    words = words_of(with_verb(view, text))
    return Reading(view, read_verb(view, words), words[1:])


def draft_of(reading: Reading) -> Draft:
    return _settled(reading, _filled(reading), counters=True)


def _settled(reading: Reading, filled: Filled, counters: bool) -> Draft:
    view = reading.view
    draft = resolve(view, reading.kind, filled, counters)
    return resolve(view, reading.kind, filled, counters) if _go_aboard(view, draft, filled) else draft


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
    _order_places(reading, filled)
    _take_target(filled)
    return filled


def _order_places(reading: Reading, filled: Filled) -> None:
    """Put each list of places back as it was typed, since a ship among them is given its slot before a hex."""
    position = {id(term): index for index, term in enumerate(reading.terms)}
    for slot, terms in filled.items():
        if slot.kind == "place":
            terms.sort(key=lambda term: (not term.slot, position[id(term)]))


def _slot_for(reading: Reading, filled: Filled, term: Term) -> Slot:
    """Choose the slot for a term with no keyword before it."""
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
    """In `embark 1/7 AMPH1` the ship is where the others go. Return whether one was moved to the missing slot."""
    missing = draft.missing()
    terms = next((terms for slot, terms in filled.items() if slot.kind == "unit" and slot.many), [])
    afloat = [term.kind == "unit" and view.components.counters[str(term.values[0])].ship for term in terms]
    if not missing or len(terms) < 2 or not afloat[-1] or any(afloat[:-1]) or viable(view, draft):
        return False
    filled[missing].append(terms.pop())
    return True


def resolve(view: View, kind: type[Order], filled: Filled, counters: bool = True) -> Draft:
    """Without `counters`, air units that were named by type are left out."""
    vague = [
        (slot, index, term)
        for slot, terms in filled.items()
        for index, term in enumerate(terms)
        if term.kind == "place" and len(term.values) > 1
    ]
    if not vague:
        return _with_groups(view, kind, filled, counters)
    slot, index, term = vague[0]
    ids = tuple(map(str, term.values))
    if prod(len(term.values) for *_, term in vague) > MOST_READINGS:
        only(view, term.typed, ids)
    legal = {}
    for id in ids:
        terms = [*filled[slot][:index], Term("place", term.typed, (id,)), *filled[slot][index + 1 :]]
        try:
            draft = resolve(view, kind, {**filled, slot: terms}, counters)
        except Malformed:
            continue
        if viable(view, draft):
            legal[id] = draft
    return legal[only(view, term.typed, tuple(legal) or ids)]


def viable(view: View, draft: Draft) -> bool:
    """Return whether some legal order begins with the draft."""
    return draft.kind in open_kinds(view) and completion(view, draft) is not None


def before(draft: Draft, slot: Slot) -> Draft:
    """Return the part of a draft that comes no later than a slot."""
    grammar = draft.kind.grammar
    names = {each.name for each in grammar[: grammar.index(slot) + 1]}
    return Draft(draft.kind, tuple(pair for pair in draft.words if pair[0] in names))


def _with_groups(view: View, kind: type[Order], filled: Filled, counters: bool) -> Draft:
    values: Values = {
        slot: [word for term in terms if not _is_group(slot, term) for word in _plain(term)]
        for slot, terms in filled.items()
    }
    for slot, terms in filled.items():
        for term in terms:
            if term.kind == "target" and len(term.values) > 1:
                values[slot].append(_target(view, kind, values, slot, term))
    for slot, terms in filled.items():
        for term in terms:
            # A slot that is the order's subject already means all when it is empty.
            if _is_group(slot, term) and not (term.kind == "all" and slot.optional and not slot.keywords):
                values[slot] += _members(view, kind, values, slot, term)
    flights = [(slot, t.flight) for slot, terms in filled.items() for t in terms if t.flight and not t.flight.exact]
    # `all` takes what room the others leave.
    for slot, flight in sorted(flights, key=lambda pair: pair[1].count is None) if counters else ():
        named = {str(word) for words in values.values() for word in words}
        values[slot] += pick_counters(view, kind, slot, flight, named, partial(_viable_with, view, kind, values, slot))
    return _draft(kind, values)


def _plain(term: Term) -> tuple[Word, ...]:
    """Return a term's value, unless the position has to settle it."""
    if term.flight:
        return term.flight.ids if term.flight.exact else ()
    return () if term.kind == "target" and len(term.values) > 1 else term.values[:1]


def _viable_with(view: View, kind: type[Order], values: Values, slot: Slot, ids: list[str]) -> bool:
    return viable(view, _draft(kind, {**values, slot: [*values[slot], *ids]}))


def _target(view: View, kind: type[Order], values: Values, slot: Slot, term: Term) -> str:
    """Return the only target that the order could have, if there is just one."""
    ids = likeliest_targets(view, tuple(map(str, term.values)), own=kind in (Repair, Demolish))
    fitting = tuple(id for id in ids if _viable_with(view, kind, values, slot, [id]))
    return only_target(view, term.typed, fitting or ids)


def _is_group(slot: Slot, term: Term) -> bool:
    return slot.kind == "unit" and term.kind != "unit"


def _draft(kind: type[Order], values: Values) -> Draft:
    return Draft(kind, tuple((slot.name, word) for slot in kind.grammar for word in values[slot]))


def _members(view: View, kind: type[Order], values: Values, slot: Slot, term: Term) -> list[str]:
    """If the order can take none of them, some are returned even so, for `check` to say why not."""
    pools = [[id for id in pool if id not in values[slot]] for pool in _pools(view, term)]
    if not any(pools):
        if values[slot]:
            return []
        where = f" in {view.name(str(term.values[0]))}" if term.kind == "place" else " to give that order to"
        raise Malformed(f"You have no units{where}")
    members = next(filter(None, (_taken(view, kind, values, slot, pool) for pool in pools if pool)), None)
    if members is None and term.kind == "all" and slot.optional:
        return []
    members = members or _offered(view, kind, values, slot, pools[-1]) or next(filter(None, pools))
    return members if slot.many else [only(view, term.typed, tuple(members))]


def _pools(view: View, term: Term) -> Iterator[list[str]]:
    """Yield the units that a term may mean, the likelier first."""
    own = [unit for unit in view.units.values() if unit.side == view.side]
    if term.kind == "place":
        yield [unit.id for unit in own if view.place_of(unit) == term.values[0]]
        return
    own = [unit for unit in own if term.kind == "all" or unit.id in term.values]
    yield [unit.id for unit in own if unit.at == ARRIVING]
    yield [unit.id for unit in own if unit.in_play]


def _taken(view: View, kind: type[Order], values: Values, slot: Slot, pool: list[str]) -> list[str]:
    """Return as many of the pool as the order can legally take."""

    def legal(ids: list[str]) -> bool:
        draft = _draft(kind, {**values, slot: [*values[slot], *ids]})
        return viable(view, draft) if draft.missing() else finished(view, draft) is not None

    if kind not in open_kinds(view):
        return []
    if not slot.many:
        return [id for id in pool if legal([id])]
    if legal(pool):
        return pool
    # Together first, since each alone may be too weak to attack.
    if (offered := _offered(view, kind, values, slot, pool)) and legal(offered):
        return offered
    taken: list[str] = []
    # Twice, since a unit may be legal only beside one that comes after it, such as the lead unit.
    for id in offered * 2:
        if id not in taken and legal([*taken, id]):
            taken.append(id)
    return [id for id in pool if id in taken]


def _offered(view: View, kind: type[Order], values: Values, slot: Slot, pool: list[str]) -> list[str]:
    """Return the units that would do for the slot, whatever comes after it."""

    def narrow(choices: list[Choice]) -> None:
        choices[:] = [choice for choice in choices if choice.slot == slot and choice.word in pool]

    offered = {choice.word for choice in next_choices(view, before(_draft(kind, values), slot), narrow)}
    return [id for id in pool if id in offered]
