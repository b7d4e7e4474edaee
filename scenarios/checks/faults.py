"""Every check that needs only the data."""

from scenarios.checks import aircraft, board, names, numbers, schedules, sequences, special_rules
from scenarios.checks.sizes import require_size
from scenarios.loader import Bundle, completed, load
from scenarios.tables import DataError

_CHECKS = (names, numbers, board, aircraft, schedules, sequences, special_rules)


def faults(bundle: Bundle) -> list[DataError]:
    try:
        require_size(bundle)
        components = load(bundle)
    except DataError as error:
        return [error]
    complete = completed(bundle)
    return [fault for check in _CHECKS for fault in check.faults(complete, components)]
