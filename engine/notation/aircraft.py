"""Air units as players name them, as in `2 x F/A-18F from CVN1`, and the counters that this picks."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.forces import Plane, base_name, planes
from engine.advanced.air.orders import Intercept, Pair, Pick, Picking
from engine.advanced.state import HOME_BASE, IRAN_BASE
from engine.advanced.strikes.orders import Airstrike
from engine.components import Components
from engine.components.aircraft import Aircraft
from engine.components.contents import kept_with_components
from engine.core.errors import Illegal
from engine.core.orders import Order, Slot
from engine.core.view import View
from engine.notation.names import Names, name_index
from engine.notation.spelling import did_you_mean, key
from engine.series.orders import CAS

ALL = ("all", "everything", "everyone")
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_TIMES = ("x", "×")
_LONGEST_TYPE = 3
_NICKNAMES = {
    "A-10": "Warthog", "EA-18G": "Growler", "F-14": "Tomcat", "F-15C": "Eagle", "F-15E": "Strike Eagle",
    "F-22": "Raptor", "F-4": "Phantom", "F/A-18": "Hornet", "F/A-18E": "Hornet", "F/A-18F": "Hornet",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Flight:
    """A flight is `count` of the air units in `ids`, or with None as many as can go.

    An `elastic` one makes do with fewer.
    """

    name: str
    ids: tuple[str, ...]
    count: int | None = 1
    elastic: bool = False
    base: str = ""

    @property
    def exact(self) -> bool:
        return self.ids == (self.name,)

    def __str__(self) -> str:
        if self.exact:
            return self.name
        count = str(self.count or "all")
        words = (f"up to {count}" if self.elastic else count, self.name, self.base and f"from {self.base}")
        return " ".join(filter(None, words))


@dataclass(frozen=True, slots=True)
class _AircraftNames:
    """`written` has the form to write each name of `types` in."""

    ids: Names
    types: Names
    variants: Names
    written: dict[str, str]


@kept_with_components
def _hangar(components: Components) -> _AircraftNames:
    counters = components.aircraft.values()
    types = [(name, counter.id) for counter in counters for name in _spellings(counter.type)]
    national = [(name, counter.id) for counter in counters for name in _national(components, counter)]
    kinds = [(name, counter.id) for counter in counters for name in _kinds(counter)]
    variants = [(re.sub(r"(?<=\d)[A-Z]+$|[- ][A-Z]\d?$", "", name), id) for name, id in types]
    return _AircraftNames(
        ids=Names((counter.id, counter.id) for counter in counters),
        types=Names(types, national, kinds),
        variants=Names(variants),
        written={key(name.lower()): name for name, _ in (*kinds, *national, *variants, *types)},
    )


def _spellings(type: str) -> set[str]:
    return {type, type.replace("F/A-", "F-")}


def _national(components: Components, counter: Aircraft) -> Iterator[str]:
    nation = components.nations[counter.nation].name
    yield counter.id.partition("/")[0]
    yield from (f"{whose} {counter.type}" for whose in (counter.nation, nation.removesuffix(" Arabia")))


def _kinds(counter: Aircraft) -> Iterator[str]:
    yield from (_NICKNAMES[counter.type],) if counter.type in _NICKNAMES else ()
    if "weasel" in counter.traits:
        yield from ("Weasel", "Wild Weasel")
    elif counter.range == "unlimited":
        yield "bomber"
    elif "defensive" not in counter.traits and counter.full.air_combat > counter.full.strike:
        yield "fighter"


def aircraft_id(view: View, word: str) -> str:
    return next(iter(_hangar(view.components).ids.exactly(key(word))), "")


def aircraft_spellings(view: View, id: str) -> list[str]:
    hangar = _hangar(view.components)
    return [*hangar.ids.keys[id], *hangar.types.keys[id]]


def nearest_types(view: View, word: str) -> str:
    own = (plane.counter.type for plane in planes(view).values() if view.side in (None, plane.side))
    return did_you_mean(word, own)


def in_types(view: View, flights: list[Flight]) -> list[Flight]:
    """Return the flights with each counter that is named by its id counted among its type."""
    counts = Counter(view.components.aircraft[flight.name].type for flight in flights if flight.exact)
    return [*(Flight(name, (), count) for name, count in counts.items()), *(f for f in flights if not f.exact)]


def read_flight(view: View, words: list[str]) -> tuple[Flight, int] | None:
    """Return the air units that the words begin with, and how many words name them."""
    if id := aircraft_id(view, words[0]):
        return Flight(id, (id,)), 1
    elastic = words[:2] == ["up", "to"]
    if not view.scenario.advanced or not (rest := words[2 * elastic :]):
        return None
    count, rest = _count(rest)
    flight, rest = _type(view, rest)
    if flight is None:
        return None
    if count == -1 and (found := re.match(r"[x×] ?([1-9][0-9]?)(?: |$)", " ".join(rest))):
        count, rest = int(found[1]), rest[len(found[0].split()) :]
    base, rest = _base(view, rest)
    flight = replace(flight, elastic=elastic, base=base)
    return flight if count == -1 else replace(flight, count=count), len(words) - len(rest)


def _count(words: list[str]) -> tuple[int | None, list[str]]:
    """Split off the leading count, which is None for all and -1 where there is no count."""
    first, *rest = words
    if first in ALL:
        return None, [word for word in rest[:2] if word not in ("of", "my")] + rest[2:]
    if first in _NUMBERS:
        return _NUMBERS[first], rest
    if found := re.fullmatch(r"([1-9][0-9]?)(?:[x×*](.*))?", first):
        return int(found[1]), [found[2], *rest] if found[2] else rest[bool(rest and rest[0] in _TIMES) :]
    return -1, words


def _type(view: View, words: list[str]) -> tuple[Flight | None, list[str]]:
    """`F-15` is any of its variants, and so is `F/A-18` unless that very type is in play. A plural is all of them."""
    hangar = _hangar(view.components)
    for length in range(min(len(words), _LONGEST_TYPE), 0, -1):
        typed = key(" ".join(words[:length]))
        for spelt in (typed, typed.removesuffix("s")):
            ids = hangar.types.exactly(spelt)
            if ids := ids if any(id in planes(view) for id in ids) else hangar.variants.exactly(spelt) or ids:
                return Flight(hangar.written[spelt], ids, 1 if spelt == typed else None), words[length:]
    return None, words


def _base(view: View, words: list[str]) -> tuple[str, list[str]]:
    names = name_index(view.components)
    for length in (4, 3, 2) if words[:1] == ["from"] else ():
        typed = key(" ".join(words[1:length]))
        ids = (typed,) if typed in (IRAN_BASE, HOME_BASE) else names.units.exactly(typed) or names.places.exactly(typed)
        if ids:
            return ids[0], words[length:]
    return "", words


def pick_counters(
    view: View, kind: type[Order], slot: Slot, flight: Flight, named: set[str], legal: Callable[[list[str]], bool]
) -> list[str]:
    """Pick the best air units that are `legal` together.

    Where too few are, others make up the number, for `check` to say why not.
    """
    pool = [plane for plane in _pool(view, kind, slot, flight) if plane.id not in named]
    pool.sort(key=lambda plane: _merit(kind, slot, plane), reverse=kind is not Pick)
    most = flight.count or (len(pool) if slot.many else 1)
    least = 1 if flight.elastic else flight.count or 1
    if len(pool) < least:
        whose = "The enemy has" if slot.name == "enemy" else "There are" if kind is Pick else "You have"
        number = f"only {len(pool)}" if pool else "no"
        more = " more" if named.intersection(flight.ids) else ""
        where = f"at {base_name(view, flight.base)}" if flight.base else "in play"
        raise Illegal(f"{whose} {number}{more} {flight.name or 'air units'} {where}")
    taken: list[str] = []
    # The best may be of a nation that the others can't fly with.
    for nation in ("", *dict.fromkeys(plane.counter.nation for plane in pool)):
        ids: list[str] = []
        for plane in pool:
            if len(ids) < most and nation in ("", plane.counter.nation) and legal([*ids, plane.id]):
                ids.append(plane.id)
        if len(taken := max(taken, ids, key=len)) >= least:
            return taken
    return [*taken, *(plane.id for plane in pool if plane.id not in taken)][:least]


def _pool(view: View, kind: type[Order], slot: Slot, flight: Flight) -> list[Plane]:
    found = [planes(view)[id] for id in flight.ids if id in planes(view) and flight.base in ("", planes(view)[id].base)]
    if kind is Pick and isinstance(view.decision, Picking):
        return [plane for plane in found if plane.id in view.decision.aircraft]
    return [plane for plane in found if view.side is None or (plane.side == view.side) != (slot.name == "enemy")]


def _merit(kind: type[Order], slot: Slot, plane: Plane) -> tuple[int, ...]:
    on_hand = plane.box == (
        "superiority" if slot.name in ("escorts", "fighters") or kind in (Intercept, Pair) else "ready"
    )
    if kind is Airstrike and slot.name == "aircraft":
        rating: tuple[int, ...] = (plane.ratings.strike, -plane.pilot)
    else:
        rating = (plane.ratings.support, -plane.pilot) if slot == CAS else plane.fighter_rank
    return plane.steps > 0, on_hand, *rating
