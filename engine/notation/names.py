"""What counters and places are called, and which of them a player means."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.components import Components
from engine.components.board import Box, Hex
from engine.components.contents import kept_with_components
from engine.components.counters import Counter
from engine.core.errors import Ambiguous, Malformed, listed
from engine.core.view import View
from engine.notation.spelling import clean, key, nearest, quoted, suggestion, words_of
from engine.series.reinforcements import schedule


class Names:
    """This maps the key of a spelling to its ids. A spelling that comes in several tiers is kept by the first."""

    def __init__(self, *tiers: Iterable[tuple[str, str]]) -> None:
        self.ids: dict[str, tuple[str, ...]] = {}
        self.keys: dict[str, list[str]] = {}
        for tier in tiers:
            taken = set(self.ids)
            for spelling, id in tier:
                spelt = key(clean(spelling))
                if spelt and spelt not in taken and id not in self.exactly(spelt):
                    self.ids[spelt] = (*self.exactly(spelt), id)
                    self.keys.setdefault(id, []).append(spelt)
        # Half a hex number is a slip, not an abbreviation.
        self._abbreviable = sorted(spelt for spelt in self.ids if not re.match(r"\d+$|\d{4}", spelt))

    def exactly(self, typed: str) -> tuple[str, ...]:
        return self.ids.get(typed, ())

    def beginning(self, typed: str) -> tuple[str, ...]:
        start, end = (bisect_left(self._abbreviable, bound) for bound in (typed, typed + chr(sys.maxunicode)))
        return tuple(sorted({id for spelt in self._abbreviable[start:end] for id in self.ids[spelt]})) if typed else ()

    def near(self, typed: str, among: Iterable[str]) -> list[str]:
        keys = (spelt for id in among for spelt in self.keys[id] if not (spelt.isdigit() and len(spelt) > 2))
        return [id for spelt in nearest(typed, keys) for id in self.ids[spelt]]


@dataclass(frozen=True, slots=True)
class NameIndex:
    units: Names
    divisions: Names
    places: Names


@kept_with_components
def name_index(components: Components) -> NameIndex:
    counters = components.counters.values()
    hexes, boxes = components.board.hexes.values(), components.board.boxes.values()
    return NameIndex(
        units=Names(
            ((counter.id, counter.id) for counter in counters),
            ((name, counter.id) for counter in counters for name in (counter.name, *counter.aliases)),
            ((name, counter.id) for counter in counters for name in _descriptions(counter)),
        ),
        divisions=Names(
            (counter.division + ending, counter.id)
            for counter in counters
            if counter.division
            for ending in ("", " Div", " Division")
        ),
        places=Names(
            ((number, hex.id) for hex in hexes for number in (hex.id, hex.id.removeprefix("0"))),
            ((name, box.id) for box in boxes for name in _box_names(box)),
            ((hex.place, hex.id) for hex in hexes),
            ((name, hex.id) for hex in hexes for name in _site_names(hex)),
        ),
    )


def _descriptions(counter: Counter) -> Iterator[str]:
    endings: list[str] = [*counter.traits, counter.kind, counter.size]
    nicknames = {"BG": counter.ship, "Abn": "air" in counter.kind, "Marines": "marine" in counter.traits}
    endings += [nickname for nickname, fits in nicknames.items() if fits]
    return (f"{name} {ending}" for name in (counter.id, counter.name) for ending in endings if ending)


def _box_names(box: Box) -> Iterator[str]:
    yield from (box.id, box.name, *box.aliases)
    if box.kind == "holding":
        yield from (f"{box.name} Box", f"{box.name} Holding Box")


def _site_names(hex: Hex) -> Iterator[str]:
    yield from (hex.installation_name, hex.air_name, hex.port)
    if hex.name:
        yield from (f"{hex.name} {hex.id}", f"{hex.id} {hex.name}")
    if hex.air:
        yield from (f"{hex.air_name} {word}" for word in (hex.air, "airport"))
    if hex.port:
        yield f"{hex.port} port"
    if hex.place:
        yield f"{hex.place} {hex.size}"
        yield hex.place.removeprefix("Bandar-e ").removeprefix("Bandar ")


def in_game(view: View, ids: Iterable[str]) -> list[str]:
    """Return the counters that the game has, or that its scenario will bring."""
    coming = {arrival.unit for arrival in schedule(view)}
    return [id for id in ids if id in view.units or id in coming]


def likeliest(view: View, ids: tuple[str, ...]) -> tuple[str, ...]:
    """Narrow several counters to those in this game, then the caller's own, then those that have arrived."""
    found = in_game(view, ids) or list(ids)
    counters = view.components.counters
    found = [id for id in found if view.side_of(counters[id]) == view.side] or found
    return tuple([id for id in found if id in view.units] or found)


def only(view: View, typed: str, ids: tuple[str, ...]) -> str:
    if len(ids) > 1:
        names = (id if id in view.components.counters else view.name(id) for id in ids)
        raise Ambiguous(f"{quoted(typed)} could be {listed(names)}", advice="Say which.")
    return ids[0]


def unknown(view: View, words: list[str], units: bool, places: bool) -> Malformed:
    """Return the refusal for a name that the first of these words begins."""
    names, word = name_index(view.components), words[0]
    if places and word.isdecimal() and len(word) in (3, 4):
        return Malformed(f"There is no hex {word.zfill(4)} on the map")
    near: list[str] = []
    for length in range(min(len(words), 3), 0, -1):
        typed = key(" ".join(words[:length]))
        found = [*likeliest(view, tuple(names.units.near(typed, in_game(view, names.units.keys))))] if units else []
        found += map(view.name, names.places.near(typed, names.places.keys)) if places else ()
        near = found or near
    what = listed(word for word, wanted in (("unit", units), ("place", places)) if wanted)
    return Malformed(f"I know no {what} called {quoted(word)}", advice=suggestion(near[:4]))


def find_unit(view: View, text: str) -> str:
    """Return a counter's id, from any of its spellings or a unique prefix."""
    words, units = _name(text, "unit"), name_index(view.components).units
    typed = key(" ".join(words))
    if ids := units.exactly(typed) or units.beginning(typed):
        return only(view, text, likeliest(view, ids))
    raise unknown(view, [" ".join(words)], units=True, places=False)


def find_place(view: View, text: str) -> str:
    """Return a hex number or a box's id, or the id of a ship, which stands for aboard it."""
    return only(view, text, find_places(view, text))


def find_places(view: View, text: str) -> tuple[str, ...]:
    """Return every place that a name could mean, which is at least one."""
    words, names = _name(text, "place"), name_index(view.components)
    typed = key(" ".join(words))
    if ids := (
        names.places.exactly(typed)
        or ships(view, names.units.exactly(typed))
        or names.places.beginning(typed)
        or ships(view, names.units.beginning(typed))
    ):
        return ids
    raise unknown(view, [" ".join(words)], units=False, places=True)


def ships(view: View, ids: tuple[str, ...]) -> tuple[str, ...]:
    return likeliest(view, tuple(id for id in ids if view.components.counters[id].ship))


def _name(text: str, what: str) -> list[str]:
    if words := words_of(text):
        return words
    raise Malformed(f"Name a {what}")
