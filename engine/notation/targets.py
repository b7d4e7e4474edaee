"""Targets as players name them: `Bandar Abbas airbase`, `sams`, `al dhafra`, `ssm at 2105`, or just a place."""

import re
from collections.abc import Iterable, Iterator

from engine.advanced.targets import (
    FEATURES,
    OWNERS,
    RUNWAYS,
    TRACKS,
    Target,
    bridge_id,
    bridges_at,
    describe,
    installations,
    known,
    stands,
    target_id,
)
from engine.components import Components
from engine.components.contents import kept_with_components
from engine.core.errors import Ambiguous, Malformed, listed
from engine.core.view import View
from engine.iran.patrol_boats import tracks
from engine.iran.state import Missiles
from engine.notation.names import Names, in_game, likeliest, name_index
from engine.notation.spelling import clean, did_you_mean, key, quoted, suggestion, words_of
from engine.series.beachheads import beachheads

_LONGEST_NAME = 9
_KIND_NAMES = {
    "airbase": "airbase, base",
    "airfield": "airfield, airport, runway",
    "port": "port, harbor, harbour",
    "petroleum": "petroleum, petroleum facility, oil, refinery",
    "nuclear": "nuclear, nuclear facility, nuclear site",
    "ssm": "ssm, ssms, naval ssm, ssm site, ssm marker, marker",
    "beachhead": "beachhead",
    "bridge": "bridge, bridges",
    "roads": "roads, road",
    "minefield": "minefield, mines",
    "boats": "boats, patrol boats",
    "hq": "hq, headquarters",
    "depot": "depot",
    "msu": "msu",
    "unit": "unit",
    "detection": "detection, detection track, radar, radars",
    "sams": "sams, sam, sam track",
    "aaa": "aaa, aaa track, flak",
    "missiles": "missiles, ballistic missiles, scuds",
    "nukes": "nukes, nuclear weapons",
    "airmobile": "airmobile, airmobile point, airmobile points",
}
_KINDS = {key(name): kind for kind, names in _KIND_NAMES.items() for name in names.split(", ")}
_OWNERS = {
    "allied": "allied us",
    "iran": "iran irans iranian nonallied",
    "us": "us allied american",
    "ru": "ru russia russias russian",
    "prc": "prc china chinas chinese",
}
_LINKS = ("at", "in", "on", "of")


@kept_with_components
def _sites(components: Components) -> tuple[Names, Names]:
    """Index installations by their whole names, and by those of their towns."""
    sites = installations(components).values()
    whole = Names(((site.id, site.id) for site in sites), ((name, s.id) for s in sites for name in _whole_names(s)))
    return whole, Names((name, site.id) for site in sites for name in _town_names(site))


def _whole_names(site: Target) -> set[str]:
    return {site.name, site.name.partition(" (")[0]}


def _town_names(site: Target) -> set[str]:
    town = re.sub(r"( [a-z]+)*( \(\d+\))?$", "", site.name)
    return {town, town.removeprefix("Al ").removeprefix("Bandar ")}


def read_target(view: View, words: list[str]) -> tuple[tuple[str, ...], int] | None:
    """Return every target that the first of the words could mean, and how many words that is."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        if ids := _named(view, words[:length]):
            return tuple(dict.fromkeys(ids)), length
    typed = key(words[0])
    (whole, towns) = _sites(view.components)
    if len(typed) > 2 or typed.isdigit():
        begun = (*whole.beginning(typed), *towns.beginning(typed))
        if ids := [*in_game(view, name_index(view.components).units.beginning(typed)), *begun]:
            return tuple(dict.fromkeys(ids)), 1
    return None


def _named(view: View, words: list[str]) -> list[str]:
    typed, names = key(" ".join(words)), name_index(view.components)
    if len(words) == 1 and (target := describe(view, words[0])) and (target.kind != "bridge" or target.far_bank):
        return [words[0]]
    if ids := names.units.exactly(typed):
        return list(likeliest(view, ids)) if len(in_game(view, ids)) < 2 else in_game(view, ids)
    if ids := _sites(view.components)[0].exactly(typed):
        return list(ids)
    if kind := _KINDS.get(typed):
        return _of_a_kind(view, kind)
    parts = [part for word in words for part in word.split("-")] if len(words) == 1 else words
    for cut in range(1, len(parts)):
        head, tail = parts[:cut], parts[cut:]
        for what, where in ((tail, head), (head, tail[tail[0] in _LINKS :])):
            if (kind := _KINDS.get(key(" ".join(what)))) and (found := _of_a_kind_at(view, kind, " ".join(where))):
                return found
    places = names.places.exactly(typed)
    found = [*_sites(view.components)[1].exactly(typed), *(id for place in places for id in _things_at(view, place))]
    if places and not found:
        roads = f"To cut its roads: interdict {places[0]}." if view.board.kind(places[0]) == "land" else ""
        raise Malformed(f"There is no installation, marker or unit at {view.name(places[0])}", advice=roads)
    return found


def _things_at(view: View, place: str) -> Iterator[str]:
    """Roads, bridges and minefields are everywhere, so they have to be named."""
    yield from (site.id for site in installations(view.components).values() if site.place == place)
    if place in view.get(Missiles).sites:
        yield target_id(place, "ssm")
    if place in beachheads(view):
        yield target_id(place, "beachhead")
    yield from (unit.id for unit in view.at(place) if not unit.counter.beachhead)
    yield from (id for id in tracks(view) if place in (id, known(view, id).place))


def _of_a_kind(view: View, kind: str) -> list[str]:
    if kind in TRACKS:
        return [f"{owner}-{kind}" for owner in OWNERS if describe(view, f"{owner}-{kind}")]
    markers = (target_id(hex, "ssm") for hex in view.get(Missiles).sites)
    ids = (*installations(view.components), *markers, *tracks(view), *view.units)
    return [id for id in ids if known(view, id).kind == kind]


def _of_a_kind_at(view: View, kind: str, where: str) -> list[str]:
    typed, towns = key(where), _sites(view.components)[1]
    if kind in TRACKS:
        ids = (f"{owner}-{kind}" for owner, words in _OWNERS.items() if typed in words.split())
        return [id for id in ids if describe(view, id)]
    places = name_index(view.components).places.exactly(typed)
    if kind == "bridge":
        return _bridges(view, where, places)
    if kind in FEATURES:
        return [f"{place}-{kind}" for place in places]
    if kind == "boats":
        return [id for id in tracks(view) if view.board.zone(id) in map(view.board.zone, places)]
    here = [*towns.exactly(typed), *(id for place in places for id in _things_at(view, place))]
    # A town's airbase can lie in the next hex.
    hexes = (view.board.hexes[place] for place in places if place in view.board.hexes)
    namesakes = [id for hex in hexes for id in towns.exactly(key(clean(hex.place)))]
    either = RUNWAYS if kind in RUNWAYS else (kind,)
    for near_by, kinds in ((here, (kind,)), (here, either), (namesakes, (kind,))):
        if found := [id for id in near_by if known(view, id).kind in kinds]:
            return found
    if places:
        near = _nearest(view, places[0], _of_a_kind(view, kind))
        raise Malformed(f"There is no {kind} at {view.name(places[0])}", advice=suggestion(near))
    return []


def _bridges(view: View, where: str, places: Iterable[str]) -> list[str]:
    """A bridge is named by one of its hexes, or by both."""
    if both := re.fullmatch(r"(\d{4})[ -](?:to |and )?(\d{4})", where):
        return [id for id in [bridge_id(both[1], both[2])] if describe(view, id)]
    return [
        id for place in places if place in view.board.hexes for id in bridges_at(view, place) or [f"{place}-bridge"]
    ]


def _nearest(view: View, place: str, ids: list[str]) -> list[str]:
    hexes = view.board.hexes
    targets = [known(view, id) for id in ids]
    near = (t for t in targets if place in hexes and t.place in hexes and view.board.distance(place, t.place) <= 2)
    return [target.name for target in near]


def likeliest_targets(view: View, ids: tuple[str, ...], own: bool = False) -> tuple[str, ...]:
    """Narrow the targets to the enemy's that still stand, or to the caller's `own`."""
    targets = [known(view, id) for id in ids]
    targets = [target for target in targets if (target.side == view.side) == own] or targets
    return tuple(target.id for target in [t for t in targets if own or stands(view, t)] or targets)


def only_target(view: View, typed: str, ids: tuple[str, ...]) -> str:
    if len(ids) > 1:
        raise Ambiguous(f"{quoted(typed)} could be {listed(known(view, id).name for id in ids)}", advice="Say which.")
    return ids[0]


def target_spellings(view: View, id: str) -> list[str]:
    name = clean(known(view, id).name).split()
    return [key(id.lower()), *(key(" ".join(name[start:])) for start in range(len(name)))]


def unknown_target(view: View, words: list[str]) -> Malformed:
    word, names = words[0], name_index(view.components)
    if word.isdecimal() and len(word) in (3, 4):
        return Malformed(f"There is no hex {word.zfill(4)} on the map")
    whole, towns = _sites(view.components)
    for length in range(min(len(words), 3), 0, -1):
        typed = key(" ".join(words[:length]))
        ids = whole.near(typed, whole.keys) if length > 1 else []
        ids = ids or towns.near(typed, towns.keys) or names.units.near(typed, in_game(view, names.units.keys))
        if advice := (did_you_mean(word, _KIND_NAMES) * (length == 1)) or suggestion(known(view, i).name for i in ids):
            break
    return Malformed(f"I know no target called {quoted(word)}", advice=advice)


def find_target(view: View, text: str, expected: str = "") -> str:
    """Find a target: the enemy's before the caller's own, and the `expected` one before any other."""
    ids = find_targets(view, text)
    return expected if expected in ids else only_target(view, text, likeliest_targets(view, ids))


def find_targets(view: View, text: str) -> tuple[str, ...]:
    """Return every target that a name could mean, which is at least one."""
    if not (words := words_of(text)):
        raise Malformed("Name a target")
    found = read_target(view, words)
    if found is None or found[1] < len(words):
        raise unknown_target(view, words[found[1] if found else 0 :])
    return found[0]
