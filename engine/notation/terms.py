"""The words after a verb are cut into terms: units, places, numbers and words, each under the keyword before it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from engine.core.errors import Malformed, listed
from engine.core.orders import Order, Slot, Word
from engine.core.view import View
from engine.notation.aircraft import ALL, Flight, nearest_types, read_flight
from engine.notation.names import in_game, likeliest, name_index, only, unknown
from engine.notation.spelling import did_you_mean, key, quoted
from engine.notation.targets import read_target, unknown_target
from engine.series.orders import CAS, ESCORT, FIGHTERS, SUPPORT_ESCORT

LONGEST_NAME = 7
MOST_DIGITS = 4

# Passed over, unless the order's grammar has a use for them.
_IDLE_WORDS = frozenset(
    ("at", "on", "in", "into", "onto", "to", "with", "using", "against", "for", "of", "my", "then")
) | {
    "unit",
    "units",
    "point",
    "points",
    "segment",
    "turn",
    "setup",
    "set-up",
    "by",
    "level",
    "vp",
    "vps",
    "turns",
    "the",
}
# The keys of other names for the words that slots list.
_OTHER_WORDS = {
    "us": ("usa",), "uk": ("britain", "sas"), "fr": ("france",), "is": ("israel", "mossad"), "sa": ("saudi",),
    "qa": ("qatar",), "iri": ("iran",), "ru": ("russia",), "prc": ("china",), "uae": ("emirates",),
    "diego-garcia": ("dg",), "home": ("russia", "china"),
}  # fmt: skip

TermKind = Literal["unit", "division", "all", "place", "origin", "number", "word", "flag", "aircraft", "target"]


@dataclass(frozen=True, slots=True)
class Term:
    """A place has several `values` where its name does. `slot` is the one that a keyword or the word itself gives."""

    kind: TermKind
    typed: str
    values: tuple[Word, ...] = ()
    slot: Slot | None = None
    flight: Flight | None = None


def vocabulary(slot: Slot) -> list[str]:
    """The description of a `word` slot lists its words."""
    return re.split(r", | or ", slot.description) if slot.kind == "word" else []


class Reading:
    """`awaited` is the slot whose keyword ends the text, and `last` the one that a further word would go on with."""

    def __init__(self, view: View, kind: type[Order], words: list[str]) -> None:
        self.view = view
        self.kind = kind
        self.terms: list[Term] = []
        self.awaited: Slot | None = None
        self.last: Slot | None = None
        self._names = name_index(view.components)
        self._kinds = {slot.kind for slot in kind.grammar}
        self._keywords = {keyword: slot for slot in reversed(kind.grammar) for keyword in slot.keywords}
        while words:
            words = words[self._read(words) :]

    def _read(self, words: list[str]) -> int:
        """Read the next term, and return how many words it took."""
        word = words[0]
        if self._begins_origin(words) and (found := self._name(words[1:], "place")):
            self.terms.append(Term("origin", found[0].typed, found[0].values))
            return 1 + found[1]
        if slot := self._keywords.get(word):
            self._open(slot)
        elif length := self._flight(words):
            return length
        elif word in _IDLE_WORDS or word == "from":
            pass
        elif word in ALL and "unit" in self._kinds:
            self._add(Term("all", word))
        elif self._is_number(word):
            self._add(Term("number", word, (_number(word),)))
        elif length := self._target(words) or self._listed_word(words):
            return length
        elif found := self._name(words, self.awaited.kind if self.awaited else ""):
            self._add(found[0])
            return found[1]
        else:
            raise self._unknown(words)
        return 1

    def _open(self, slot: Slot) -> None:
        # In `air support 2` and `with air 2`, one of the two keywords is only English.
        if self.awaited and self.awaited.kind == "number" and slot.kind == "unit":
            return
        self.awaited = self.last = None if slot.kind == "flag" else slot
        if slot.kind == "flag":
            self.terms.append(Term("flag", slot.keyword, (True,), slot))

    def _add(self, term: Term) -> None:
        slot = self.last if self.last and _fits(term, self.last, self.view) else None
        if self.awaited and not slot:
            raise Malformed(
                f"After '{self.awaited.keyword}' comes {self.awaited.description}, not {quoted(term.typed)}",
                advice=example(self.kind),
            )
        self.terms.append(replace(term, slot=slot))
        self.awaited = None
        self.last = slot if slot and slot.many else None

    def _begins_origin(self, words: list[str]) -> bool:
        """Return whether an origin begins here, as in `move 1/7 from 2208 to 2209` or `move all in 2208 to 2209`."""
        if "unit" not in self._kinds or len(words) < 2:
            return False
        if words[0] == "from":
            return "from" not in self._keywords
        after_all = bool(self.terms) and self.terms[-1].kind == "all"
        slot = self._keywords.get(words[0])
        said_again = slot is None or any(word in slot.keywords for word in words[2:])
        return after_all and words[0] in ("in", "at", "on") and said_again

    def _is_number(self, word: str) -> bool:
        if "number" not in self._kinds or not re.fullmatch(r"-?[0-9]+", word):
            return False
        if self.awaited:
            return self.awaited.kind == "number"
        if not self._kinds.isdisjoint(("place", "target")) and len(word) in (3, 4):
            return False
        # Where units can stand, digits are more likely the start of one: `44` for 44 QBH.
        return "unit" not in self._kinds or bool(self.terms and self.terms[-1].kind == "place" and not self.last)

    def _flight(self, words: list[str]) -> int:
        """Air units after `escort` are its fighters. Others go in the order's main place for them, if it has one."""
        slots = [slot for slot in self.kind.grammar if slot.kind == "aircraft"]
        found = read_flight(self.view, words) if slots else None
        if not found and slots and words[0] in ALL and (self.awaited in slots or "unit" not in self._kinds):
            found = Flight("", tuple(self.view.components.aircraft), None), 1
        if not found or ("unit" in self._kinds and self._whole_name(words[0], "unit")):
            return 0
        if self.awaited in (ESCORT, SUPPORT_ESCORT) and FIGHTERS in slots:
            self.awaited = self.last = FIGHTERS
        elif len(slots) == 1 or (CAS in slots and self.last not in slots):
            self.awaited = self.last = slots[0]
        self._add(Term("aircraft", " ".join(words[: found[1]]), flight=found[0]))
        return found[1]

    def _wanted_target(self) -> Slot | None:
        if self.awaited and self.awaited.kind == "target" and self.awaited.optional:
            return self.awaited
        slot = next((slot for slot in self.kind.grammar if slot.kind == "target"), None)
        room = slot and (slot.many or all(term.kind != "target" for term in self.terms))
        # In `post HQ-82 at minhad-airbase` the unit comes first, though it could be a target.
        if slot and self.kind.grammar[0].kind == "unit" and not (self.terms or self.awaited):
            return None
        return slot if room and self.awaited in (None, slot) else None

    def _target(self, words: list[str]) -> int:
        if not (self._wanted_target() and (found := read_target(self.view, words))):
            return 0
        ids, length = found
        unit, typed = self.view.units.get(ids[0]), " ".join(words[:length])
        # In `bombard AH-64/82 on 8Najaf` the helicopter is what strikes.
        own = unit and unit.side == self.view.side and self._names.units.exactly(key(typed))
        following = self._keywords.get(words[length]) if length < len(words) else None
        striker = own and "unit" in self._kinds and not self.awaited and length < len(words)
        striker = striker and not (following and following.kind == "unit")
        self._add(self._unit(typed, ids) if striker else Term("target", typed, ids))
        return length

    def _listed_word(self, words: list[str]) -> int:
        slots = (self.awaited,) if self.awaited else self.kind.grammar
        pairs = [(slot, each) for slot in slots for each in vocabulary(slot)]
        for length in range(min(len(words), 3) if pairs else 0, 0, -1):
            typed = key(" ".join(words[:length]))
            found = [pair for pair in pairs if key(pair[1]) == typed or typed in _OTHER_WORDS.get(pair[1], ())]
            found = found or [pair for pair in pairs if length == 1 and pair[1].startswith(words[0])]
            if len(found) == 1:
                self.terms.append(Term("word", " ".join(words[:length]), (found[0][1],), found[0][0]))
                self.awaited, self.last = None, None if self.awaited else self.last
                return length
        return 0

    def _name(self, words: list[str], wanted: str) -> tuple[Term, int] | None:
        """Return the longest name that the words begin with, and its length."""
        if not self._kinds & {"unit", "place"}:
            return None
        for length in range(min(len(words), LONGEST_NAME), 0, -1):
            typed = " ".join(words[:length])
            whole = self._whole_name(typed, wanted)
            # `oman in` is a place and a keyword, not the start of Oman Inshore.
            cut_short = not whole and not any(word in self._keywords for word in words[1:length])
            if term := whole or (self._start_of_name(typed, wanted) if cut_short else None):
                return term, length
        return None

    def _whole_name(self, typed: str, wanted: str) -> Term | None:
        spelt, names = key(typed), self._names
        if ids := names.units.exactly(spelt):
            return self._unit(typed, ids)
        if ids := names.places.exactly(spelt):
            # 110 is hex 0110, but also how 110 SF begins.
            units = in_game(self.view, names.units.beginning(spelt)) if len(spelt) == 3 and spelt.isdigit() else []
            if units and "unit" in self._kinds and wanted != "place":
                return self._unit(typed, tuple(units))
            return Term("place", typed, ids)
        if "unit" in self._kinds and (members := in_game(self.view, names.divisions.exactly(spelt))):
            return None if in_game(self.view, names.units.beginning(spelt)) else Term("division", typed, (*members,))
        return None

    def _start_of_name(self, typed: str, wanted: str) -> Term | None:
        spelt = key(typed)
        places = self._names.places.beginning(spelt)
        units = self._names.units.beginning(spelt)
        if wanted == "place" or "unit" not in self._kinds:
            units = tuple(id for id in units if self.view.components.counters[id].ship)
        first_unit = "unit" in self._kinds and wanted != "place" and not any(t.kind == "unit" for t in self.terms)
        if units and (not places or ((wanted == "unit" or first_unit) and in_game(self.view, units))):
            return self._unit(typed, units)
        return Term("place", typed, places) if places else None

    def _unit(self, typed: str, ids: tuple[str, ...]) -> Term:
        return Term("unit", typed, (only(self.view, typed, likeliest(self.view, ids)),))

    def _unknown(self, words: list[str]) -> Malformed:
        word = words[0]
        kinds = {self.awaited.kind} if self.awaited else self._kinds
        if self.awaited and self.awaited.kind == "number":
            return Malformed(f"After '{self.awaited.keyword}' comes a number, not {quoted(word)}")
        counted = word.isdecimal() and len(word) < 3 and len(words) > 1
        near = nearest_types(self.view, words[counted]) if "aircraft" in kinds else ""
        if not near and self._wanted_target() and not (counted and "aircraft" in kinds):
            refusal = unknown_target(self.view, words)
            return Malformed(refusal.reason, advice=refusal.advice or example(self.kind))
        only_air = kinds - {"target", "word"} == {"aircraft"}
        if near or (only_air and not did_you_mean(word, [*self._keywords, *vocabulary(self.kind.grammar[-1])])):
            return Malformed(f"I know no air unit called {quoted(words[counted])}", advice=near or example(self.kind))
        said = {term.slot for term in self.terms}
        choices = [each for slot in self.kind.grammar if slot not in said for each in vocabulary(slot)]
        near = did_you_mean(word, vocabulary(self.awaited) if self.awaited else [*choices, *self._keywords])
        if choices and (near or not self.terms or not kinds & {"unit", "place"}):
            return Malformed(f"{quoted(word)} is not {listed(choices)}", advice=near or example(self.kind))
        if kinds & {"unit", "place"} and not near:
            refusal = unknown(self.view, words, "unit" in kinds, "place" in kinds or word.isdecimal())
            if self.terms and not refusal.advice:
                # In `44 QHB`, the first word passed for a whole name.
                longer = unknown(self.view, [f"{self.terms[-1].typed} {word}"], "unit" in kinds, "place" in kinds)
                refusal = longer if longer.advice and len(word) < 2 * len(self.terms[-1].typed) else refusal
            return Malformed(refusal.reason, advice=refusal.advice or example(self.kind))
        return Malformed(f"{quoted(word)} has no place in '{self.kind.tag}'", advice=near or example(self.kind))


def example(kind: type[Order]) -> str:
    return f"For example: {kind.example}"


def _fits(term: Term, slot: Slot, view: View) -> bool:
    if slot.kind == "unit":
        return term.kind in ("unit", "division", "all", "place")
    if slot.kind == "place" and term.kind == "unit":
        return view.components.counters[str(term.values[0])].ship
    return term.kind == slot.kind


def _number(word: str) -> int:
    if word.startswith("-"):
        raise Malformed(f"{quoted(word)} is negative", advice="Give the number of points, without a sign.")
    if len(word) > MOST_DIGITS:
        raise Malformed(f"{quoted(word)} is too large a number")
    return int(word)
