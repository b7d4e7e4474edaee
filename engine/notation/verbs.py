"""The first word of an order, and writing an order in the one short form that always reads back the same."""

from functools import cache

from engine.advanced.air.orders import Commit, Intercept, Pair, Pick
from engine.advanced.naval.orders import Engage, NavalBombardment
from engine.advanced.orders import Listen, Mark, Recon
from engine.advanced.strikes.orders import Airmine, Airstrike, Bombard
from engine.core.errors import Malformed, listed
from engine.core.orders import Draft, Order
from engine.core.ruleset import Value
from engine.core.tagged import kinds
from engine.core.view import View
from engine.iran.orders import Detect, Mine, Strike, Target
from engine.notation.aircraft import read_flight
from engine.notation.names import name_index
from engine.notation.spelling import clean, did_you_mean, key, quoted, words_of

# The kind of order that stands in for one that a game does not have.
MEANT: Value[None, type[Order]] = Value()


@cache
def _by_word() -> dict[str, type[Order]]:
    return {word: kind for kind in kinds(Order) for word in (*kind.synonyms, kind.tag)}


def order_kind(word: str) -> type[Order] | None:
    """Find a kind of order by its tag or a synonym."""
    return _by_word().get(clean(word))


def open_kinds(view: View) -> list[type[Order]]:
    """Return the kinds of order that answer the side's present decision, whether or not any of them is legal."""
    return list(view.rules.answers.get(type(view.decision), ())) if view.decision else []


def with_verb(view: View, text: str) -> str:
    """Put the text under the verb that it means in the Advanced Game. Any other text is returned as it is."""
    if not (view.scenario.advanced and (words := words_of(text))):
        return text
    kind = order_kind(words[0])
    rest = words[1:]
    now = open_kinds(view)
    if kind is None and read_flight(view, words):
        kind, rest = next((each for each in (Commit, Intercept, Pick, Pair) if each in now), Airstrike), words
    elif words[0] == "interdict":
        kind, rest = Airstrike, _aimed_at(view, "roads", rest)
    elif kind is Mine and (
        MEANT(view, None, Airmine) in now or any(read_flight(view, rest[at:]) for at in range(len(rest)))
    ):
        kind = Airmine
    elif kind not in (Strike, Detect, Target, Airstrike, Airmine):
        return text
    if kind in (Strike, Airstrike):
        kind = _by_striker(view, rest)
    meant: dict[type[Order], type[Order]] = {Detect: Recon if Recon in now else Listen, Target: Mark}
    kind = MEANT(view, None, meant.get(kind, kind))
    return text if (kind.tag, rest) == (words[0], words[1:]) else " ".join([kind.tag, *rest])


def _aimed_at(view: View, what: str, words: list[str]) -> list[str]:
    """Put `what` before the place that the words name, unless they have it already."""
    places = name_index(view.components).places
    spans = ((start, start + length) for start in range(len(words)) for length in (1, 2, 3))
    start = next((start for start, end in spans if places.exactly(key(" ".join(words[start:end])))), None)
    said = any(word.endswith((what, "road", "bridge")) for word in words)
    return words if said or start is None else [*words[:start], what, *words[start:]]


def _by_striker(view: View, words: list[str]) -> type[Order]:
    """A strike `with` a helicopter, an HQ or a ship is another order than one with air units."""
    after = next((words[at + 1 :] for at, word in enumerate(words) if word in ("with", "using")), [])
    units = name_index(view.components).units
    ids = (id for length in (3, 2, 1) for id in units.exactly(key(" ".join(after[:length]))))
    if counter := view.components.counters.get(next(ids, "")):
        return Engage if counter.ship and not isinstance(view.decision, NavalBombardment) else Bombard
    return Airstrike


def read_verb(view: View, words: list[str]) -> type[Order]:
    if words and (kind := order_kind(words[0])):
        return kind
    verbs = [kind.tag for kind in open_kinds(view)]
    advice = f"You can begin with {listed(verbs, most=20)}." if verbs else ""
    if not words:
        raise Malformed("There is no order in that", advice=advice)
    near = did_you_mean(words[0], verbs) or did_you_mean(words[0], _by_word())
    raise Malformed(f"{quoted(words[0])} is not an order", advice=near or advice)


def write(order: Order | Draft) -> str:
    draft = order if isinstance(order, Draft) else Draft.of(order)
    words = [draft.kind.tag]
    for slot in draft.kind.grammar:
        if values := draft.all(slot.name):
            words += [slot.keyword, *(() if slot.kind == "flag" else values)]
    return " ".join(filter(None, words))
