"""Why a pack is refused."""

from collections.abc import Iterable

from scenarios.tables import DataError, Oversized

MOST_PROBLEMS = 20
_LONGEST_ECHO = 40


class PackError(Exception):
    """Nothing of the pack has been used. `problems` are sentences, each with its file, row, column and fix."""

    def __init__(self, errors: Iterable[DataError]) -> None:
        errors = list(errors)
        self.oversized = any(isinstance(error, Oversized) for error in errors)
        problems = list(dict.fromkeys(map(str, errors)))
        if (more := len(problems) - MOST_PROBLEMS) > 0:
            problems[MOST_PROBLEMS:] = [f"… and {more} more."]
        super().__init__("\n".join(problems))
        self.problems = tuple(problems)


def echo(text: str, longest: int = _LONGEST_ECHO) -> str:
    """Return as much of a stranger's text as is safe to print."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:longest])
    return shown + "…" * (len(text) > longest)
