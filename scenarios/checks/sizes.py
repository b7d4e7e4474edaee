"""How large the data may be as a whole. One pack can be laid over another, so a pack's limits don't bound it."""

from scenarios.loader import Bundle
from scenarios.tables import Oversized, cells

MOST_CHARACTERS = 2 * 2**20
MOST_SCENARIOS = 24
MOST_ARRIVALS = 12_000
_MOST_ROWS = {
    "units.csv": 600,
    "aircraft.csv": 400,
    "installations.csv": 100,
    "nations.csv": 40,
    "scenarios.csv": MOST_SCENARIOS,
    "sequences.csv": 1000,
    "allocations.csv": 1000,
    "special-rules.csv": 1000,
    "schedule.csv": MOST_ARRIVALS,
}
_MOST_ROWS_OF_ANY = 10_000


def require_size(bundle: Bundle) -> None:
    """Raise Oversized for data that would cost too much to load. This only counts, so it is cheap for any data."""
    if sum(map(len, bundle.values())) > MOST_CHARACTERS:
        raise Oversized("The data", f"it would be larger than {MOST_CHARACTERS // 2**20} MB: leave some rows out")
    for file, text in bundle.items():
        most = _MOST_ROWS.get(file, _MOST_ROWS_OF_ANY)
        if len(text.rstrip().splitlines()) > most + 1:
            raise Oversized(file, f"it would have more than {most:,} rows: leave some out")
    schedule = cells(bundle, "schedule.csv") if "schedule.csv" in bundle else []
    if sum(len(row.get("units", "").split()) for _, row in schedule) > MOST_ARRIVALS:
        raise Oversized("schedule.csv", f"it would list more than {MOST_ARRIVALS:,} units: leave some out")
