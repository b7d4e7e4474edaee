"""Where each value of one edition of the data came from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.errors import listed
from scenarios.explanations.library import PLACEHOLDER, Explanation, filled, library
from scenarios.loader import Bundle, completed, load, release
from scenarios.tables import cells

# By provenance: what a player is told, and what that means.
ORIGINS = {
    "printed": ("printed", "in one of GMT's rulebooks, cards or errata"),
    "transcribed": ("transcribed", "from an earlier game of the series, so your copy may differ"),
    "derived": ("derived", "worked out from open geographic data"),
    "estimated": ("model-estimated", "no source gives it, so check it against your copy"),
    "owner": ("from a pack", "an owner of the game has entered it"),
}

_CHARTS = {
    "air-defense": "Air defense chart",
    "air-points": "Air Points chart",
    "combined-replacements": "Combined Replacement Rates",
    "combat-columns": "Odds columns",
    "combat-results": "Combat results",
    "movement-costs": "Movement costs",
    "paradrop": "Paradrop chart",
    "aaa": "AAA chart",
    "advanced-paradrop": "Advanced paradrop chart",
    "air-detection": "Air defense detection chart",
    "collateral-damage": "Collateral damage chart",
    "dogfight": "Dogfight chart",
    "installations": "Installations in the boxes",
    "interdiction": "Interdiction results",
    "interdiction-columns": "Interdiction columns",
    "maintenance": "Maintenance chart",
    "raid": "Raid results",
    "ranged-combat": "Long range and stand-off chart",
    "recon": "Recon and targeting results",
    "sam": "SAM chart",
    "snafu": "SNAFU table",
    "random-events": "Random events table",
    "sof-columns": "Special forces columns",
    "strike-columns": "Strike columns",
    "strike-results": "Strike results",
}
_MOST_GATES = 3

Row = dict[str, str]


@dataclass(frozen=True, slots=True)
class Sourced:
    """`name` is what a pack calls the value."""

    what: str
    value: str
    provenance: str
    name: str = ""

    @property
    def origin(self) -> str:
        return ORIGINS[self.provenance][0]


class Sources:
    def __init__(self, bundle: Bundle) -> None:
        self.components = load(bundle)
        self._bundle = completed(bundle)

    def filled(self, text: str) -> str:
        return filled(text, self.components)

    def numbers(self, rule: Explanation) -> list[Sourced]:
        """Return the numbers that the rule or its rulings name, those that the data files under it, and its charts."""
        text = " ".join((rule.text, *(ruling.answer for ruling in library().rulings_on(rule.number))))
        named = {found[1] for found in PLACEHOLDER.finditer(text)}
        constants = (
            Sourced(constant.meaning, str(constant.value), constant.provenance, name)
            for name, constant in self.components.constants.items()
            if name in named or constant.rule == rule.number
        )
        charts = (part for chart in rule.charts for part in self._chart(chart))
        return [*constants, *charts, *self._gates(rule.gates), *self._forces(rule.nations)]

    def fields(self, file: str, id: str) -> dict[str, str]:
        """Return the provenance of each cell of a row that has an id."""
        row = next(row for row in self.rows(file) if row["id"] == id)
        issued = next((row for _, row in cells(release(), file) if row["id"] == id), {})
        # A pack marks a whole row, but most of its cells may be as they were. With none changed, it vouches for all.
        changed = {name for name in row if row[name] != issued.get(name)} - {"provenance"}
        if row["provenance"] != "owner":
            return {name: _of_cell(row, name) for name in row}
        return {name: "owner" if name in changed or not changed else _of_cell(issued, name) for name in row}

    def hexsides(self, id: str) -> Iterator[tuple[str, str, str]]:
        """Yield each feature, the place beyond it, and its provenance."""
        for row in self.rows("hexsides.csv"):
            if id in (row["a"], row["b"]):
                yield row["feature"], row["b"] if row["a"] == id else row["a"], row["provenance"]

    def files(self, titles: dict[str, str]) -> Iterator[tuple[str, str]]:
        """Yield each file that has one of these titles, and then each chart with its own."""
        every = titles | _CHARTS
        yield from ((f"{name}.csv", title) for name, title in every.items() if f"{name}.csv" in self._bundle)

    def rows(self, file: str) -> list[Row]:
        return [row for _, row in cells(self._bundle, file)]

    def _chart(self, chart: str) -> Iterator[Sourced]:
        rows = Counter(row.get("provenance") or "owner" for row in self.rows(f"{chart}.csv"))
        for provenance, count in rows.most_common():
            extent = "all rows" if len(rows) == 1 else f"{count} of {rows.total()} rows"
            yield Sourced(_CHARTS.get(chart, chart), extent, provenance, f"{chart}.csv")

    def _gates(self, boxes: tuple[str, ...]) -> Iterator[Sourced]:
        board = self.components.board
        for row in self.rows("gates.csv") if boxes else ():
            if row["box"] in boxes:
                hexes = list(board.gates[row["box"]])
                at = listed(hexes) if len(hexes) <= _MOST_GATES else f"any of {len(hexes)} hexes"
                what = f"Range used between {board.name(row['box'])} and {at}"
                yield Sourced(what, row["cost"], row["provenance"], "gates.csv")

    def _forces(self, nations: tuple[str, ...]) -> Iterator[Sourced]:
        counters = [counter for counter in self.components.counters.values() if counter.nation in nations]
        for provenance in dict.fromkeys(counter.provenance for counter in counters):
            ids = ", ".join(counter.id for counter in counters if counter.provenance == provenance)
            yield Sourced("Counter values", ids, provenance, "units.csv")
        aircraft = [plane for plane in self.components.aircraft.values() if plane.nation in nations]
        for provenance in dict.fromkeys(plane.provenance for plane in aircraft):
            types = dict.fromkeys(plane.type for plane in aircraft if plane.provenance == provenance)
            yield Sourced("Air unit values", ", ".join(types), provenance, "aircraft.csv")


def _of_cell(row: Row, name: str) -> str:
    for provenance in ("printed", "estimated"):
        if name in row.get(f"{provenance}_fields", "").split():
            return provenance
    return row["provenance"]
