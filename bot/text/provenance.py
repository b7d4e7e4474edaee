"""Values with where each came from: a rule's numbers, a counter's, an air unit's and a place's."""

from collections.abc import Iterable, Iterator, Sequence

from bot.messages import Bold
from bot.text.phrases import Line, capital, gulf
from engine.components.aircraft import Aircraft
from engine.components.scenario import Scenario
from scenarios.explanations import ORIGINS, Sourced, Sources

_FIGURES = {
    "attack": "attack",
    "defense": "defense",
    "movement": "movement",
    "efficiency": "Efficiency",
    "stacking": "stacking",
    "support": "support",
    "range": "range",
}
_RATINGS = {"air_combat": "air combat", "support": "support", "strike": "strike"}
_TRAITS = {
    "missiles": "fires at stand-off range",
    "long-range": "fires at long range",
    "defensive": "starts no fight",
    "standoff": "strikes from stand-off",
    "standoff-support": "supports from stand-off",
    "weasel": "Wild Weasel",
    "cruise": "launches cruise missiles",
    "fair-weather": "not all-weather",
    "home-defense": "flies only air superiority and interception",
}
_FEATURES = {
    "primary": "primary road",
    "secondary": "secondary road",
    "river": "river (Wet Season)",
    "all_sea": "open water",
    "city_link": "city link",
    "crossing": "ferry",
    "strait": "the line of the Strait",
}


def by_origin(values: Iterable[Sourced], joiner: str = "\n  ") -> Iterator[Line]:
    """The doubtful values come first, since those are what an owner should check."""
    values = list(values)
    for provenance in reversed(ORIGINS):
        word, meaning = ORIGINS[provenance]
        if alike := [each for each in values if each.provenance == provenance]:
            yield [Bold(capital(word)), f" ({meaning})"]
            yield "  " + joiner.join(f"{each.what}: {each.value}" if each.value else each.what for each in alike)


def counter_details(sources: Sources, id: str, scenario: Scenario | None) -> Iterator[Line]:
    counter, origin = sources.components.counters[id], sources.fields("units.csv", id)
    nation = sources.components.nations[counter.nation].name
    yield [Bold(counter.name), f" ({', '.join(filter(None, (nation, counter.branch)))})"]
    initials = counter.ship or counter.kind in ("hq", "msu")
    size = counter.size if counter.troops else ""
    kind = " ".join(filter(None, (*counter.traits, counter.kind.upper() if initials else counter.kind, size)))
    values = [
        # The rulebook names every unit, and gives none of their values.
        Sourced("name", counter.name, "owner" if origin["name"] == "owner" else "printed"),
        Sourced("type", kind, origin["kind"]),
        *([Sourced("moves as", counter.mobility, origin["mobility"])] if counter.ground else []),
        Sourced("steps", "2" if counter.reduced else "1", origin["steps"]),
    ]
    for prefix, face in (("", counter.full), ("reduced_", counter.reduced)):
        for field, label in (_FIGURES | {"defense": "AAA"} if counter.ship else _FIGURES).items():
            if prefix + field in origin and face and (figure := getattr(face, field)):
                values.append(Sourced(prefix.replace("_", " ") + label, f"{figure:g}", origin[prefix + field]))
    yield from by_origin((*values, *_arrival(scenario, id, "arrives")), "; ")


def _arrival(scenario: Scenario | None, id: str, label: str) -> Iterator[Sourced]:
    for arrival in (*scenario.arrivals, *scenario.air_arrivals) if scenario else ():
        if arrival.unit == id:
            yield Sourced(label, f"turn {arrival.turn}" if arrival.turn else "set-up", arrival.provenance)


def aircraft_details(sources: Sources, ids: Sequence[str], scenario: Scenario | None) -> Iterator[Line]:
    """Air units of one nation that differ in nothing but their pilots are shown together."""
    alike: dict[tuple[str, tuple[Sourced, ...]], list[Aircraft]] = {}
    for plane in (sources.components.aircraft[id] for id in ids):
        alike.setdefault((plane.nation, tuple(_ratings(sources, plane))), []).append(plane)
    for (nation, ratings), flight in alike.items():
        yield [Bold(", ".join(plane.id for plane in flight)), f" ({sources.components.nations[nation].name})"]
        values = list(ratings)
        for plane in flight:
            origin = sources.fields("aircraft.csv", plane.id)
            whose = f"{plane.id} " if len(flight) > 1 else ""
            values.append(Sourced(f"{whose}pilot skill", f"{plane.pilot:+}" if plane.pilot else "0", origin["pilot"]))
            if plane.carrier:
                values.append(Sourced(f"{whose}carrier", plane.carrier, origin["carrier"]))
            values += _arrival(scenario, plane.id, f"{whose}arrives")
        yield from by_origin(values, "; ")


def _ratings(sources: Sources, plane: Aircraft) -> Iterator[Sourced]:
    origin = sources.fields("aircraft.csv", plane.id)
    for prefix, face in (("", plane.full), ("reduced_", plane.reduced)):
        for field, label in _RATINGS.items() if face else ():
            yield Sourced(prefix.replace("_", " ") + label, str(getattr(face, field)), origin[prefix + field])
    yield Sourced("steps", "2" if plane.reduced else "1", origin["steps"])
    yield Sourced("range", plane.range, origin["range"])
    yield from (Sourced(_TRAITS.get(trait, trait), "", origin["traits"]) for trait in plane.traits)


def installation_details(sources: Sources, id: str) -> Iterator[Line]:
    site, origin = sources.components.installations[id], sources.fields("installations.csv", id)
    kind = "hardened airbase" if site.hardened else site.kind
    facts = {"box": sources.components.board.name(site.box), "kind": kind, "terrain": site.terrain}
    yield [Bold(site.name), f" ({id})"]
    yield from by_origin((Sourced(field, value, origin[field]) for field, value in facts.items()), "; ")


def hex_details(sources: Sources, id: str) -> Iterator[Line]:
    board, origin = sources.components.board, sources.fields("hexes.csv", id)
    hex = board.hexes[id]
    yield [Bold(board.name(id) if hex.name else f"Hex {id}")]
    facts = {
        "terrain": ("terrain", hex.terrain),
        "landmass": ("on", hex.landmass * hex.land),
        "zone": ("waters", gulf(hex.zone)),
        "place": ("place", hex.place),
        "size": ("size", hex.size),
        "port": ("port", hex.port),
        "air": ("hardened airbase" if hex.hardened else hex.air, hex.air and (hex.air_name or "yes")),
        "installation": (f"{hex.installation} site", hex.installation and (hex.installation_name or "yes")),
        "coastal": ("coastal", "yes" if hex.coastal else ""),
        "beach": ("beach", "yes" if hex.beach else ""),
    }
    values = [Sourced(*fact, origin[field]) for field, fact in facts.items() if fact[1]]
    # What an owner has taken away is worth saying too.
    values += (Sourced(field, "none", "owner") for field, fact in facts.items() if _removed(field, fact[1], origin))
    if hex.off_map:
        values.append(Sourced("edge of", board.name(hex.off_map), origin["off_map"].replace("derived", "estimated")))
    for feature, beyond, provenance in sources.hexsides(id):
        values.append(Sourced(f"{_FEATURES.get(feature, feature)} toward {beyond}", "", provenance))
    yield from by_origin(values, "; ")


def _removed(field: str, value: str, origin: dict[str, str]) -> bool:
    return not value and origin[field] == "owner" and origin["id"] != "owner"
