"""Names for the Advanced Game's targets, bases, markers and air units."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.text.phrases import Line, name, place
from engine.advanced.air.forces import Plane
from engine.advanced.state import HOME_BASE, IRAN_BASE, ISRAEL_BASE
from engine.advanced.targets import FEATURES, GROUND, OWNERS, TRACKS, installations, known, read_target
from engine.components import Components
from engine.components.vocabulary import Track
from engine.core.errors import listed
from engine.core.view import View

# By level.
MARKERS = ("no marker", "Strike 1", "Strike 2", "destroyed")
RATINGS_KEY = "Ratings are air combat-support-strike."
_MOST_TARGETS = 5
_GROUPS = {
    **dict.fromkeys(TRACKS, "Tracks"),
    **dict.fromkeys(GROUND, "Units"),
    **dict.fromkeys(("ship", "boats"), "At sea"),
    **dict.fromkeys(("port", "petroleum", "nuclear"), "Other installations"),
    "airbase": "Airbases",
    "airfield": "Airfields",
    "ssm": "Naval SSMs",
    "helicopter": "Units",
    "minefield": "To mine",
    "roads": "To interdict",
    "bridge": "Bridges",
    "beachhead": "Beachheads",
}


def target_lines(view: View, ids: Iterable[str], most: int | None = _MOST_TARGETS) -> Iterator[Line]:
    """Yield the targets by kind, as they are typed."""
    groups: dict[str, list[str]] = {}
    for id in ids:
        groups.setdefault(_GROUPS.get(known(view, id).kind, "Others"), []).append(id)
    for title, group in groups.items():
        yield f"  {title}: {listed(group, 'and', most or len(group))}"


def target_name(components: Components, id: str) -> str:
    """Name a target as it stands after a preposition."""
    where, what = read_target(id)
    if site := installations(components).get(id):
        return site.name
    if where in OWNERS and what in TRACKS:
        return f"{OWNERS[where][1]} {TRACKS[what][1]}"
    bank, _, far_bank = where.partition("-")
    if what == "bridge" and far_bank in components.board.hexes:
        return f"the bridge at {place(components, bank)} to {far_bank}"
    if what in FEATURES and components.board.kind(where) != "nowhere":
        return f"the {FEATURES[what]} at {where if what == 'ssm' else place(components, where)}"
    return place(components, id)


def base_title(components: Components, base: str) -> str:
    return {IRAN_BASE: "Iran", HOME_BASE: "Russia/PRC", ISRAEL_BASE: "Israel"}.get(base) or name(components, base)


def nation_name(components: Components, nation: str) -> str:
    """Name a nation as one that intervenes."""
    return "the Commonwealth" if nation == "UK" else components.nations[nation].name


def by_nation(view: View, side: str, track: Track) -> str:
    """Write a track's points as `US 12, UK 2`, or nothing."""
    nations = (nation for nation, whose in view.scenario.side_of.items() if whose == side)
    return ", ".join(f"{nation} {points}" for nation in nations if (points := view.track(track, nation)))


def flyer_name(components: Components, id: str) -> str:
    """An air unit goes by its id, and a missile by its words."""
    return name(components, id) if id in components.counters else id


def flyers(components: Components, ids: Iterable[str]) -> str:
    return listed((flyer_name(components, id) for id in ids), "and", 60)


def by_type(components: Components, ids: Iterable[str]) -> str:
    """Write air units as `3 F-16 and F-22/1`. One that is alone of its type keeps its own name."""
    kinds = {id: components.aircraft[id].type if id in components.aircraft else id for id in ids}
    counts = Counter(kinds.values())
    parts = (f"{counts[kind]} {kind}" if counts[kind] > 1 else flyer_name(components, id) for id, kind in kinds.items())
    return listed(dict.fromkeys(parts), "and", 60)


def ratings(plane: Plane) -> str:
    """Write an air unit's ratings for air combat, combat support and strike."""
    return f"{plane.ratings.air_combat}-{plane.ratings.support}-{plane.ratings.strike}"


def roster(flight: Iterable[Plane]) -> str:
    """Write air units as `F-16/1 F-16/2 (4-2-2), F-22/1 (6-0-0)`, in the order given."""
    alike: dict[tuple[str, str], list[str]] = {}
    for plane in flight:
        rated = f"{ratings(plane)}, reduced" if plane.reduced else ratings(plane)
        alike.setdefault((plane.counter.type, rated), []).append(plane.id)
    return ", ".join(f"{' '.join(sorted(ids))} ({values})" for (_, values), ids in alike.items())
