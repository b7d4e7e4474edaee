"""Counters by name: those that are on the books, and new ones as a player describes them."""

import re
from dataclasses import replace

from bot.messages import Code
from bot.referee.call import Call
from bot.referee.campaign_words import NATION_WORDS, Words
from bot.refusals import Refused
from engine.campaign import counters
from engine.campaign.roster import limits, pool_of, sharing
from engine.campaign.secrets import seen_by
from engine.campaign.state import Force, Kind
from engine.campaign.theaters import NATIONS
from engine.campaign.war import War
from engine.core.errors import listed
from engine.notation import clean, did_you_mean, quoted
from engine.notation.spelling import key

MOST_AT_ONCE = 40
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9/.-]{0,17}")
_SHIPS = ("CVN", "CV", "SAG", "AMPH")
_SERVICES = {word.lower(): word for word in ("USAF", "USMC", "USN")}
_KINDS: dict[str, tuple[Kind, str]] = {
    **dict.fromkeys(("leg", "infantry", "foot"), ("foot", "infantry")),
    **dict.fromkeys(("marine", "marines"), ("foot", "marine")),
    "airborne": ("foot", "airborne"),
    "air-assault": ("foot", "air-assault"),
    **{word: ("heavy", word) for word in ("motorized", "mechanized", "armor")},
    **dict.fromkeys(("mech", "armour", "heavy"), ("heavy", "mechanized")),
    **dict.fromkeys(("helicopter", "helo"), ("helicopter", "helicopter")),
    **dict.fromkeys(("air", "aircraft"), ("air", "")),
}


def _key(word: str) -> str:
    return key(clean(word))


def _spellings(war: War, force: Force) -> set[str]:
    counter = war.components.counters.get(force.id)
    names = (
        force.id,
        force.id.removesuffix(f"-{force.nation}"),
        *((counter.name, *counter.aliases) if counter else ()),
    )
    return {_key(name) for name in names}


def _index(war: War, forces: list[Force]) -> dict[str, list[Force]]:
    index: dict[str, list[Force]] = {}
    for force in forces:
        for spelling in _spellings(war, force):
            index.setdefault(spelling, []).append(force)
    return index


def _longest(words: list[str], index: dict[str, list[Force]]) -> tuple[list[Force], int]:
    """Return what the most of the first words name, and how many words that is."""
    for count in range(min(len(words), 3), 0, -1):
        if found := index.get(_key(" ".join(words[:count]))):
            return [each for each in found if _key(each.id) == _key(words[0])] or found, count
    return [], 0


def find(call: Call, said: Words, theater: str = "", coming: bool = False, unlisted: bool = False) -> list[Force]:
    """Find the caller's own counters, by name or as a number and a type. Of a type, those in `theater` are meant.

    With `coming`, a type means those that have yet to arrive. With `unlisted`, any counter of Iran can be named.
    """
    war = call.war
    sides = call.player_sides()
    words = said.typed
    own = [each for side in sides for each in seen_by(war.campaign, side).forces.values() if each.side == side]
    spare = [
        each for id, each in counters.of_iran(war.components).items() if id not in war.forces and each.side in sides
    ]
    index = _index(war, own + spare if unlisted else own)
    found = list[Force]()
    while words:
        count = int(words[0]) if words[0].isdecimal() and len(words[0]) < 3 and len(words) > 1 else 0
        alike = [each for each in own if not each.ground and _key(each.type) == _key(words[bool(count)])]
        named, used = _longest(words, index)
        if len(named) > 1:
            raise Refused("ambiguous", f"{quoted(words[0])} could be {listed(each.id for each in named)}.")
        if alike and not named:
            named = _some(alike, found, count or 1, theater, coming)
            used = 1 + bool(count)
        if not named:
            advice = did_you_mean(words[0], (each.id for each in own))
            problem = f"Your side has no {quoted(words[0])} on the books. {advice}".strip()
            raise Refused("malformed", f"{problem} ", Code("campaign roster"), " lists them.")
        found += (each for each in named if each not in found)
        del words[:used]
    if not found:
        raise Refused("malformed", "Name the counters. ", Code("campaign roster"), " lists them.")
    return found


def _some(alike: list[Force], taken: list[Force], count: int, theater: str, coming: bool) -> list[Force]:
    free = [each for each in alike if each not in taken and not each.lost and (each.due is not None) == coming]
    here = [each for each in free if theater in sharing(each)] or (free if len({e.theater for e in free}) == 1 else [])
    if len(here) < count:
        places = listed((each.id for each in free), "and") or "none"
        raise Refused("illegal", f"I can't find {count} {alike[0].type} for that. Name them: there are {places}.")
    return here[:count]


def _types(war: War) -> dict[str, list[Force]]:
    """Return a pattern for each type of air unit or ship, for each nation that is known to have it."""
    patterns = {
        (pool_of(each), each.nation): replace(each, id="", aboard="")
        for each in reversed(counters.of_iran(war.components).values())
        if not each.ground
    }
    found: dict[str, list[Force]] = {}
    for pattern in reversed(patterns.values()):
        found.setdefault(_key(pattern.type), []).append(pattern)
    for pool in limits(war.components):
        owner, type = pool.split("-", 1)
        nation, service = ("US", owner) if owner in _SERVICES.values() else ("UK" if owner == "CW" else owner, "")
        pattern = patterns.get((pool, nation)) or Force("", nation, "ship" if type in _SHIPS else "air", type, service)
        if pattern not in found.setdefault(_key(type), []):
            found[_key(type)].append(pattern)
    return found


class Description:
    """It holds what `add` is told, besides where and when: `counters` by name, and a number of each of `types`."""

    def __init__(self, war: War, words: Words, theater: str, sides: list[str]) -> None:
        self._war = war
        self._sides = sides
        self._present = war.fronts[theater].levels
        self._like = words.after("like")
        self._formation = words.after("formation")
        self._size = words.number("size")
        self._service = words.one_of(_SERVICES) or ""
        self._nation = words.one_of(NATION_WORDS) or ("US" if self._service else "")
        self._kind = words.one_of(_KINDS)
        if self._nation and NATIONS[self._nation].side not in sides:
            raise Refused("forbidden", f"The other side keeps the books for {NATIONS[self._nation].name}.")
        self.counters: list[Force] = []
        self.types: list[tuple[Force, int]] = []
        self._read(words.typed)
        if not 0 < len(self.counters) + sum(count for _, count in self.types) <= MOST_AT_ONCE:
            raise Refused("malformed", f"Add 1 to {MOST_AT_ONCE} counters, like this: ", Code("campaign add 2 F-22"))

    def _fits(self, force: Force) -> bool:
        nation = self._nation in ("", force.nation) or (self._nation == "UK" and force.power == "UK")
        return force.side in self._sides and nation and self._service in ("", force.service)

    def _read(self, words: list[str]) -> None:
        known = {**counters.of_iran(self._war.components), **self._war.forces}
        index = _index(self._war, list(filter(self._fits, known.values())))
        types = _types(self._war)
        while words:
            count = int(words[0]) if words[0].isdecimal() and len(words[0]) < 3 and len(words) > 1 else None
            word = words[count is not None]
            named, used = _longest(words, index)
            flying = self._kind == ("air", "")
            if _key(word) in types or (flying and not named):
                self.types.append((self._pattern(word, types.get(_key(word), [])), 1 if count is None else count))
                used = 1 + (count is not None)
            elif len(named) > 1:
                raise Refused("ambiguous", f"{quoted(words[0])} could be {listed(each.id for each in named)}.")
            elif (force := named[0] if named else self._new(words[0])) not in self.counters:
                self.counters.append(force)
            del words[: used or 1]

    def _pattern(self, word: str, known: list[Force]) -> Force:
        fitting = [each for each in known if self._fits(each)]
        present = [each for each in fitting if each.power in self._present] or fitting
        usual = [each for each in fitting if each.nation == (self._nation or "US")] or present
        if len({each.nation for each in usual}) == 1:
            return usual[0]
        if not self._nation:
            raise Refused("ambiguous", f"Whose {quoted(word)}? Add the nation: ", Code(f"campaign add {_id(word)} RU"))
        kind, type = (known[0].kind, known[0].type) if known else ("air", _id(word))
        american = "USAF" if kind == "air" else "USN"
        service = self._service or (american if self._nation == "US" else "")
        return Force("", self._nation, kind, type, service)

    def _new(self, word: str) -> Force:
        like = model(self._war, self._like, self._sides) if self._like else None
        nation = self._nation or (like.nation if like else "")
        if not nation or not (like or self._kind):
            problem = f"I don't know {quoted(word)}, so give its nation and its kind, like this: "
            kinds = (
                "\nThe kinds are leg, airborne, air-assault, marine, motorized, mechanized, armor, helicopter and air."
            )
            raise Refused("malformed", problem, Code("campaign add 1/2 US mechanized"), kinds)
        id = _id(word)
        taken = {
            _key(each) for each in (*self._war.forces, *self._war.components.counters, *self._war.components.aircraft)
        }
        if _key(id) in taken:
            id += f"-{nation}"
        formation = _id(self._formation) if self._formation else word.rpartition("/")[2] if "/" in word else ""
        if like:
            _require_same_nation(like, nation)
            return replace(like, id=id, formation=formation, aboard="")
        assert self._kind
        kind, type = self._kind
        bulk = (2 if kind == "heavy" else 1) if self._size is None else self._size
        return Force(id, nation, kind, type, self._service, formation, bulk)


def _id(word: str) -> str:
    if not _ID.fullmatch(word):
        raise Refused("malformed", f"{quoted(word)} can't name a counter. Use up to 18 letters, digits, / and -.")
    return word


def model(war: War, word: str, sides: list[str]) -> Force:
    """Find the counter of Iran whose values another is to have."""
    known = [each for each in counters.of_iran(war.components).values() if each.side in sides]
    if len(found := _index(war, known).get(_key(word), [])) != 1:
        advice = did_you_mean(word, (each.id for each in known))
        raise Refused("malformed", f"Your side has no counter {quoted(word)} in Iran's game. {advice}".strip())
    return found[0]


def _require_same_nation(like: Force, nation: str) -> None:
    if like.power != NATIONS[nation].power:
        raise Refused("illegal", f"{like.id} belongs to {NATIONS[like.nation].name}. Choose one of the same nation.")


def likened(force: Force, like: Force) -> Force:
    _require_same_nation(like, force.nation)
    if force.like == force.id or force.ground != like.ground or (not force.ground and force.kind != like.kind):
        raise Refused("illegal", f"{force.id} has values of its own, or is not the same kind of counter as {like.id}.")
    if force.ground:
        return replace(force, like=like.id, kind=like.kind, type=like.type, bulk=like.bulk)
    return replace(force, like=like.id)
