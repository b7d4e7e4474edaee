"""The files of a pack: their columns, and what names a row. Each comes after those that it refers to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import get_args

from engine.components.aircraft import Reach
from engine.components.board import BoxKind, Feature, Terrain
from engine.components.counters import Kind, Mobility, Size
from engine.components.scenario import Advice
from engine.variants.forces import SIDES
from scenarios.charts import (
    AIR_POINT_COLUMNS,
    COLUMNS,
    COMBAT_COLUMNS,
    COMBINED_POWERS,
    FIRE_COLUMNS,
    MOBILITIES,
    RESULTS,
)
from scenarios.checks.schedules import NATIONAL_TRACKS
from scenarios.packs.columns import (
    ALIASES,
    COST,
    FIRE,
    FLAG,
    HALVES,
    HEX,
    NEEDS,
    ODDS,
    RESULT,
    TEXT,
    TURNS,
    VALUES,
    WHOLE,
    Column,
    choice,
    keyword,
    keywords,
    marks,
    name,
    optional,
    place,
    places,
)
from scenarios.rows import HARDENED_AIRBASE

FORMAT = 2
# An exported file says its format by an empty column with this heading, since it may be sent without pack.csv.
FORMAT_HEADING = f"format {FORMAT}"

# Columns that any file may have. They are about a row, and no part of it.
REMOVE, ORIGINAL, PROVENANCE = "remove", "original", "provenance"
FIELD_PROVENANCE = ("printed_fields", "estimated_fields")
# A step's place in its sequence, so that sorting the rows does not change it.
ORDER = "order"
# A counter's three figures in one cell, as it is printed.
FACES = {prefix + "values": [prefix + n for n in ("attack", "defense", "movement")] for prefix in ("", "reduced_")}

Record = dict[str, str]
Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """A row is named by its `key`, and a new one `needs` some columns.

    The `movable` part of a key is what an owner may want to correct, so an export repeats it in the column `original`.
    The rules are written around the rows of a `closed` file, and around the `locked` columns.
    """

    name: str
    key: tuple[str, ...]
    columns: Mapping[str, Column]
    needs: tuple[str, ...] = ()
    movable: tuple[str, ...] = ()
    closed: bool = False
    locked: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return f"{self.name}.csv"

    @property
    def naming(self) -> tuple[str, ...]:
        """Return the columns that every row fills in."""
        return tuple(column for column in self.key if not self.columns[column].optional)

    def column(self, heading: str, row: Mapping[str, str]) -> Column:
        """A special rule's value is of the kind that the rule takes."""
        if self.name == "special-rules" and heading == "value" and row.get("name") in ("objective", "out-of-play"):
            return places("hexes:landmass")
        return self.columns[heading]

    def respelt(self, key: dict[str, str]) -> dict[str, str]:
        """`us` is a side and `US` a nation. However it was typed, the rest of the row says which is meant."""
        if (owner := key.get("owner", "").lower()) not in SIDES["oil"]:
            return key
        national = key["track"] in NATIONAL_TRACKS if "track" in key else key.get("name") not in ("forces", "home-zone")
        return {**key, "owner": owner.upper() if national else owner}

    def key_of(self, row: Mapping[str, str]) -> Key:
        key = tuple(row.get(column, "") for column in self.key)
        return (*sorted(key[:2]), key[2]) if self.name == "hexsides" else key

    def original(self, row: Mapping[str, str]) -> str:
        return " ".join(filter(None, (row.get(column) for column in self.movable)))


def label(key: Key) -> str:
    return " ".join(filter(None, key))


def _chart(file: str, key: str, columns: list[str], cell: Column) -> Layout:
    """One that is read by a roll or a turn may gain and lose rows."""
    cells = {key: WHOLE if key in ("roll", "turn", "strike") else keyword(), **dict.fromkeys(columns, cell)}
    return Layout(file, (key,), cells, needs=tuple(columns), closed=key not in ("roll", "turn"))


def _advanced_charts() -> Iterator[Layout]:
    for file, (columns, _, words) in RESULTS.items():
        yield _chart(file, "roll", columns, marks(*words.split(", "), several=file == "collateral-damage"))
    for file, key in (("strike-columns", "striker"), ("interdiction-columns", "strike"), ("sof-columns", "mission")):
        columns, _, last = COLUMNS[file]
        yield _chart(file, key, columns, marks(*ascii_uppercase[: ascii_uppercase.index(last) + 1]))


_NATION, _SCENARIO, _SEQUENCE = name("nations:id"), keyword("scenarios:id"), keyword("sequences:sequence")
_LABEL, _WORD = optional(TEXT), optional(keyword())
_OWNER = keyword("nations:id", "nations:side", "boxes:id", "boxes:zone")
_RATINGS = ("air_combat", "support", "strike")
_FIGURES = ("attack", "defense", "movement", "efficiency", "support")

MANIFEST = Layout("pack", ("format",), {"format": WHOLE})

LAYOUTS = (
    Layout(
        "nations",
        ("id",),
        {"id": name(), "name": TEXT, "side": keyword(), "bloc": name(), "pool": _NATION},
        needs=("name", "side", "bloc", "pool"),
        locked=("side",),
    ),
    Layout(
        "boxes",
        ("id",),
        {
            "id": keyword(),
            "name": TEXT,
            "kind": choice(*get_args(BoxKind)),
            "zone": _WORD,
            "nation": optional(_NATION),
            "adjacent": optional(places()),
            "arrows": optional(places()),
            "installation": choice("", "petroleum"),
            "aliases": ALIASES,
        },
        closed=True,
        locked=("kind", "zone", "nation", "adjacent"),
    ),
    Layout(
        "hexes",
        ("id",),
        {
            "id": HEX,
            "terrain": choice(*get_args(Terrain)),
            "nation": optional(_NATION),
            "landmass": optional(name()),
            "coastal": FLAG,
            "beach": FLAG,
            "zone": _WORD,
            "place": _LABEL,
            "size": choice("", "town", "city"),
            "port": _LABEL,
            "air": choice("", "airfield", "airbase", HARDENED_AIRBASE),
            "air_name": _LABEL,
            "installation": choice("", "petroleum", "nuclear"),
            "installation_name": _LABEL,
            "off_map": optional(keyword("boxes:id")),
        },
        needs=("terrain",),
    ),
    Layout(
        "hexsides",
        ("a", "b", "feature"),
        {"a": HEX, "b": place(), "feature": choice(*get_args(Feature))},
        movable=("feature",),
    ),
    Layout("gates", ("box",), {"box": place(), "hexes": places(), "cost": WHOLE, "rule": TEXT}, closed=True),
    Layout(
        "units",
        ("id",),
        {
            "id": name(),
            "name": TEXT,
            "nation": _NATION,
            "branch": optional(name()),
            "kind": choice(*get_args(Kind)),
            "size": choice(*get_args(Size)),
            "mobility": choice(*get_args(Mobility)),
            "traits": optional(keywords()),
            **dict.fromkeys(("division", "formation", "corps"), optional(name())),
            **dict.fromkeys(("steps", "range", *_FIGURES, *(f"reduced_{figure}" for figure in _FIGURES)), WHOLE),
            **dict.fromkeys(("stacking", "reduced_stacking"), HALVES),
            **dict.fromkeys(FACES, VALUES),
            "aliases": ALIASES,
        },
        needs=("name", "nation", "kind", "steps"),
    ),
    Layout(
        "aircraft",
        ("id",),
        {
            "id": name(),
            "type": name(),
            "nation": _NATION,
            "service": optional(name()),
            **dict.fromkeys(("steps", "pilot", *_RATINGS, *(f"reduced_{rating}" for rating in _RATINGS)), WHOLE),
            "range": choice(*get_args(Reach)),
            "traits": optional(keywords()),
            "carrier": optional(name("units:id")),
        },
        needs=("type", "nation", "steps", "range"),
    ),
    Layout(
        "installations",
        ("id",),
        {
            "id": keyword(),
            "name": TEXT,
            "box": place(),
            "kind": choice("airbase", HARDENED_AIRBASE, "airfield", "port", "nuclear"),
            "terrain": choice(*get_args(Terrain)),
        },
        needs=("name", "box", "kind", "terrain"),
    ),
    _chart("combat-columns", "terrain", COMBAT_COLUMNS, ODDS),
    _chart("combat-results", "roll", COMBAT_COLUMNS, RESULT),
    _chart("movement-costs", "terrain", MOBILITIES, COST),
    _chart("air-defense", "roll", FIRE_COLUMNS, FIRE),
    _chart("paradrop", "roll", ["flat", "rough"], choice("step", "-")),
    _chart("air-points", "roll", AIR_POINT_COLUMNS, WHOLE),
    _chart("combined-replacements", "turn", COMBINED_POWERS, WHOLE),
    *_advanced_charts(),
    Layout("constants", ("name",), {"name": keyword(), "value": WHOLE, "rule": TEXT, "meaning": TEXT}, closed=True),
    Layout("tracks", ("id",), {"id": keyword(), "name": TEXT, "most": WHOLE}, closed=True),
    Layout(
        "sequences",
        ("sequence", "phase", "step", "who"),
        {
            "sequence": keyword(),
            ORDER: WHOLE,
            "phase": name(),
            "step": keyword(),
            "who": _WORD,
            "only": choice("", "initiative"),
        },
        movable=("phase", "step", "who"),
    ),
    Layout(
        "scenarios",
        ("id",),
        {
            "id": keyword(),
            "name": TEXT,
            "rule": _LABEL,
            "turns": WHOLE,
            "sides": keywords(),
            "setup": _SEQUENCE,
            "sequence": _SEQUENCE,
            "summary": _LABEL,
            "like": optional(_SCENARIO),
        },
        needs=("name", "turns", "sides", "setup", "sequence"),
    ),
    Layout(
        "schedule",
        ("scenario", "units"),
        {
            "scenario": _SCENARIO,
            "turn": WHOLE,
            "units": name("units:id", "aircraft:id"),
            "where": places("units:id"),
            "default": optional(place("units:id")),
            "needs": NEEDS,
        },
        needs=("turn", "where"),
    ),
    Layout(
        "allocations",
        ("scenario", "turns", "track", "owner", "needs"),
        {
            "scenario": _SCENARIO,
            "turns": TURNS,
            "track": keyword("tracks:id"),
            "owner": _OWNER,
            "amount": WHOLE,
            "needs": NEEDS,
        },
        needs=("amount",),
        movable=("turns", "track", "owner", "needs"),
    ),
    Layout(
        "special-rules",
        ("scenario", "turns", "name", "owner"),
        {
            "scenario": _SCENARIO,
            "turns": TURNS,
            "name": keyword(),
            "owner": optional(keyword(*_OWNER.refers, "units:id")),
            "value": keywords(),
        },
        needs=("value",),
        movable=("turns", "name", "owner"),
    ),
    Layout(
        "playbook",
        ("scenario", "side", "advice"),
        {"scenario": _SCENARIO, "side": keyword(), "advice": choice(*get_args(Advice)), "places": places()},
        needs=("places",),
    ),
)
