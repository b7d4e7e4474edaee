"""The manual's one list of what is still a guess, from the explanations and the data's provenance."""

from collections import Counter
from collections.abc import Iterator

from engine.core.errors import listed
from scenarios.explanations.library import Explanation, library
from scenarios.explanations.sources import Sources

HEADING = "## What is still a guess"
LINK = "rules.md#what-is-still-a-guess"

INTRODUCTION = """\
No source that was available gives these, so a model estimated them or took them from an earlier game of the series.
Check them against your copy: `rule 173` or `rule 2310` gives the source of each value of a unit or a hex, and a
[pack](packs.md) corrects it.
"""

DATA_HEADINGS = ("Data", "File", "Rows", "Model-estimated", "In part", "From an earlier game")
RULE_HEADINGS = ("Rule", "Model-estimated", "Estimated numbers")

_DATA = {
    "hexes": "Hexes: terrain from open geographic data, with estimated beaches, ports and installations",
    "hexsides": "Roads, bridges and rivers",
    "boxes": "Boxes and Off Map Zones",
    "units": "Counters",
    "aircraft": "Air units",
    "schedule": "Arrivals",
    "allocations": "Allocations",
    "special-rules": "Scenario rules",
    "constants": "The rules' numbers",
}
# The computer's openings are no part of the game.
_NOT_RULES = ("playbook.csv",)


def data_rows(sources: Sources) -> Iterator[tuple[str, ...]]:
    """Yield a row for each file that has anything but printed and derived values."""
    for file, title in sources.files(_DATA):
        rows = sources.rows(file)
        counts = Counter(row.get("provenance") for row in rows)
        partly = sum(bool(row.get("estimated_fields")) and row["provenance"] != "estimated" for row in rows)
        figures = (counts["estimated"], partly, counts["transcribed"])
        if any(figures) and file not in _NOT_RULES:
            yield title, f"`{file}`", str(len(rows)), *(str(figure or "") for figure in figures)


def _estimated_numbers(sources: Sources, rule: Explanation) -> list[str]:
    constants = sources.components.constants.items()
    return [f"`{name}`" for name, each in constants if each.rule == rule.number and each.provenance == "estimated"]


def has_guesses(sources: Sources, rule: Explanation) -> bool:
    return bool(rule.estimated or _estimated_numbers(sources, rule))


def rule_rows(sources: Sources) -> Iterator[tuple[str, ...]]:
    for rule in library().rules.values():
        if has_guesses(sources, rule):
            names = _estimated_numbers(sources, rule)
            yield f"{rule.number} {rule.title}", rule.estimated.rstrip("."), listed(names, "and", len(names))
