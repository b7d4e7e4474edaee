"""Build the charts. Each file has a key column, then the chart's own columns, then `provenance`."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from engine.components.charts import SIXTHS, Charts, CombatResult, FireResult
from scenarios.tables import DataError, cells, reading

T = TypeVar("T")

COMBAT_COLUMNS = [str(column) for column in range(1, 14)]
TERRAINS = ("flat", "rough", "marsh", "highland", "mountain", "urban")
MOBILITIES = [kind + storm for kind in ("leg", "light", "motorized", "mechanized") for storm in ("", "_storm")]
WAYS = (*TERRAINS, "secondary road", "primary road", "highway", "river or ferry", "crossing", "city link")
LEVELS = ("advantage", "superiority", "supremacy")
FIRE_COLUMNS = ["contested", *(f"{who} {level}" for who in ("firer", "flyer") for level in LEVELS)]
CAMPS = ("non-allied", "allied")
# The Air Points chart has a column for each side from each of these turns.
AIR_POINT_TURNS = (1, 2, 3, 4, 5, 6, 7, 10)
AIR_POINT_COLUMNS = [f"{camp} {turn}" for turn in AIR_POINT_TURNS for camp in CAMPS]
COMBINED_POWERS = ["US", "UK", "FR", "RU", "PRC"]

DIFFERENTIALS = ["up 4", "up 3", "up 2", "up 1", "even", "down 1", "down 2", "down 3", "down 4"]
SITES = [f"{site} {marker}" for site in ("airfield", "airbase", "helicopter") for marker in "12X"]
MARGINS = [f"{weather} {margin}" for weather in ("clear", "overcast", "storm") for margin in range(1, 6)]
SNAFUS = ("lost", "jammed", "fratricide", "chaos")
EVENTS = (
    "windfall", "shortage", "volunteers", "operatives", "blackout", "batteries", "missiles", "breakdown", "sandstorm",
)  # fmt: skip
# The Advanced Game's charts, by file name: their columns, what a cell may hold, and how an error puts that.
RESULTS = {
    "air-detection": (["local", *(f"value {n}" for n in (0, 2, *range(4, 11)))], "ED|D", "ED, D"),
    "sam": ([f"value {n}" for n in (0, 5, *range(7, 11))], "[XA12]", "X, A, 1, 2"),
    "aaa": ([f"value {n}" for n in (0, 2, 3)], "[XA12]", "X, A, 1, 2"),
    "ranged-combat": (DIFFERENTIALS, "X|DA|D|A|Ad", "X, DA, D, A, Ad"),
    "dogfight": (DIFFERENTIALS, "X|DA|D|A", "X, DA, D, A"),
    "strike-results": (list("ABCDEFGHI"), "[12X]", "1, 2, X"),
    "maintenance": (["air combat", "support", "strike"], "[123]", "1, 2, 3"),
    "interdiction": (list("ABCDEFG"), "[12]", "1, 2"),
    "collateral-damage": (SITES, r"((Air\*?|AmPt|Step|Elim)( |$))+", "Air, Air*, AmPt, Step, Elim"),
    "advanced-paradrop": (["flat strike", "rough strike"], "[12]", "1, 2"),
    "snafu": (MARGINS, "|".join(SNAFUS), ", ".join(SNAFUS)),
    "random-events": (["allied event", "non-allied event"], "|".join(EVENTS), ", ".join(EVENTS)),
    "recon": ([*"ABCDEF", "targeting"], "[DT]", "D, T"),
    "raid": ([*"ABCDEFG", "track"], "[12X]", "1, 2, X"),
}
STRIKERS = [
    *(f"air {n}" for n in range(1, 7)), *(f"naval {n}" for n in range(1, 4)), "helicopter 1", "helicopter 2",
    "US HQ", "other HQ", "ballistic missile", "cruise missile", "wild weasel",
]  # fmt: skip
OPERATIONS = [
    *(f"recon {target}" for target in ("hq", "depot", "msu", "unit")),
    *(f"raid {target}" for target in ("hq", "depot", "msu", "ship", "airfield", "helicopter", "installation", "roads")),
]
# Those that give a column of another: their own columns, their rows, and the last letter that a cell may hold.
COLUMNS = {
    "strike-columns": (["flat", "rough", "highland", "mountain", "urban", "hardened", "track", "ship"], STRIKERS, "I"),
    "interdiction-columns": (["flat", "rough", "highland", "mountain"], list("123456"), "G"),
    "sof-columns": (["open", "highland", "close"], OPERATIONS, "G"),
}


def read_charts(bundle: Mapping[str, str]) -> Charts:
    columns = _chart(bundle, "combat-columns.csv", COMBAT_COLUMNS, _odds, "odds such as 1.5:1", TERRAINS)
    for terrain, row in columns.items():
        if not any(row.values()):
            raise DataError("combat-columns.csv", f"the row for {terrain} has no odds")
    results = _rolled(bundle, "combat-results.csv", COMBAT_COLUMNS, _combat_result, "a result such as 1/2R or -/1")
    return Charts(
        combat_columns={
            terrain: {odds: int(column) for column, odds in row.items() if odds} for terrain, row in columns.items()
        },
        combat_results={roll: tuple(row.values()) for roll, row in results.items()},
        movement_costs=_chart(bundle, "movement-costs.csv", MOBILITIES, _cost, "a cost such as 2, 1/2 or P", WAYS),
        air_defense=_rolled(bundle, "air-defense.csv", FIRE_COLUMNS, _fire_result, "a result such as *2, 1 or -"),
        paradrop=_rolled(
            bundle, "paradrop.csv", ["flat", "rough"], {"step": True, "-": False}.__getitem__, "step or -"
        ),
        air_points=_air_points(bundle),
        combined_replacements=_rolled(bundle, "combined-replacements.csv", COMBINED_POWERS, int, "a whole number"),
        results={
            name: _rolled(bundle, f"{name}.csv", headings, _matching(pattern), f"{words} or -")
            for name, (headings, pattern, words) in RESULTS.items()
        },
        columns={
            name: _chart(bundle, f"{name}.csv", headings, _matching(f"[A-{last}]"), f"A to {last}, or -", keys)
            for name, (headings, keys, last) in COLUMNS.items()
        },
    )


def _air_points(bundle: Mapping[str, str]) -> dict[int, dict[str, dict[int, int]]]:
    return {
        roll: {camp: {turn: row[f"{camp} {turn}"] for turn in AIR_POINT_TURNS} for camp in CAMPS}
        for roll, row in _rolled(bundle, "air-points.csv", AIR_POINT_COLUMNS, int, "a whole number").items()
    }


def _matching(pattern: str) -> Callable[[str], str]:
    def parse(cell: str) -> str:
        if cell != "-" and not re.fullmatch(pattern, cell):
            raise ValueError(cell)
        return cell.removeprefix("-")

    return parse


def _chart(
    bundle: Mapping[str, str],
    file: str,
    columns: list[str],
    parse: Callable[[str], T],
    wanted: str,
    keys: Iterable[str] = (),
) -> dict[str, dict[str, T]]:
    chart: dict[str, dict[str, T]] = {}
    for line, row in cells(bundle, file):
        key = next(iter(row.values()))
        chart[key] = {}
        for column in columns:
            with reading(file, line, column, wanted):
                chart[key][column] = parse(row[column])
    if missing := [key for key in keys if key not in chart]:
        raise DataError(file, f"there is no row for {missing[0]}")
    return chart


def _rolled(
    bundle: Mapping[str, str], file: str, columns: list[str], parse: Callable[[str], T], wanted: str
) -> dict[int, dict[str, T]]:
    chart = {}
    for line, (key, row) in enumerate(_chart(bundle, file, columns, parse, wanted).items(), start=2):
        with reading(file, line, "1", "a whole number"):
            chart[int(key)] = row
    if not chart:
        raise DataError(file, "the chart has no rows")
    return chart


def _odds(cell: str) -> Fraction | None:
    if not cell:
        return None
    attack, defense = cell.split(":")
    return Fraction(attack) / Fraction(defense)


def _combat_result(cell: str) -> CombatResult:
    if not (match := re.fullmatch(r"([\d-])/([\d-])(R?)", cell)):
        raise ValueError(cell)
    attacker, defender, retreat = match.groups()
    return CombatResult(int(attacker.replace("-", "0")), int(defender.replace("-", "0")), bool(retreat))


def _fire_result(cell: str) -> FireResult:
    return FireResult(0 if cell == "-" else int(cell.removeprefix("*")), cell.startswith("*"))


def _cost(cell: str) -> int | None:
    if cell == "P":
        return None
    sixths = Fraction(cell) * SIXTHS
    if sixths.denominator != 1 or sixths <= 0:
        raise ValueError(cell)
    return int(sixths)
