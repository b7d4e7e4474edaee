"""An export may be no larger than this. Play stays well within each limit."""

LARGEST_FOR_REVIEW = 8 * 2**20
LARGEST_FILE = 64 * 2**20
LARGEST_ARCHIVE = 32 * 2**20
LARGEST_STATE = 2**20
LARGEST_HEADING = 2**18
# The events and phases, compressed as they are stored.
LARGEST_PAST = 4 * 2**20
# An export has a line for each value, so it takes more than this for each. Parsed, a value takes far more.
LEAST_BYTES_A_VALUE = 16
MOST_PHRASES, LONGEST_PHRASE = 8, 200
MOST_SEEDS, LONGEST_SEED = 1000, 200
MOST_ROLLS = 100_000
MOST_EVENTS = 200_000
# For `review`, which keeps them. A turn of the Advanced Game has about 600.
MOST_KEPT_EVENTS, MOST_EVENTS_A_TURN = 40_000, 5000
MOST_PLAYERS = 100
MOST_PHASES = 1000


class BadExport(Exception):
    """The file is not the export of a finished game. The text says why."""


class OversizedExport(BadExport):
    """The file is past one of the limits."""


def require_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise OversizedExport(f"it has more than {most:,} {what}, which no game does")
