"""Carries an owner's corrections from one release's data to another's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scenarios import checks
from scenarios.loader import Bundle, load, release
from scenarios.packs import first_release
from scenarios.packs.applying import merge_sheets, play_trials
from scenarios.packs.corrections import Lost, between, described, lost_rows, suited
from scenarios.packs.merging import Merger
from scenarios.packs.pinned import KEPT, with_present_rules
from scenarios.packs.problems import PackError
from scenarios.packs.sheets import Sheet
from scenarios.tables import DataError


@dataclass(frozen=True, slots=True)
class Carried:
    """`lost` has a line for each file, which names the corrections that the new data has no place for."""

    bundle: Bundle
    lost: tuple[str, ...] = ()


def carry(corrected: Bundle, origin: Bundle, onto: Bundle) -> Carried:
    """Carry the cells in which `corrected` differs from `origin`. Raises PackError if they do not suit `onto`."""
    sheets, lost = suited(between(origin, corrected), origin, onto)
    applied = merge_sheets(onto, sheets)
    play_trials(applied.bundle, applied.trials)
    return Carried(applied.bundle, described(lost))


def for_a_new_game(old: Bundle) -> Carried:
    """Lay the corrections in a bundle of release 0.1 over the present data. Raises PackError if they do not suit it."""
    sheets, lost = suited(_corrections(old), first_release.data(), release())
    bundle = Merger(release(), sheets).bundle
    if bundle != release() and (faults := checks.faults(bundle)):
        raise PackError(faults)
    return Carried(bundle, described(lost))


def for_a_game_under_way(old: Bundle) -> Carried:
    """Give a bundle of release 0.1 the present charts, constants and sequences, with its owner's corrections."""
    base = with_present_rules(old)
    corrections = [sheet for sheet in _corrections(old) if sheet.layout.name not in KEPT]
    sheets, lost = suited(corrections, first_release.data(), base)
    rows = [replace(sheet, rows=[row]) for sheet in sheets for row in sheet.rows if not _is_own_sequence(row[1])]
    bundle = _with_those_that_fit(base, rows, lost, len(checks.faults(base))) if rows else base
    return Carried(bundle, described(lost))


def _corrections(old: Bundle) -> list[Sheet]:
    return between(first_release.data(), old, first_release.layouts())


def _is_own_sequence(row: dict[str, str]) -> bool:
    """An owner's own sequence is in the base already, since their scenario can't be loaded without it."""
    return "sequence" in row and row["sequence"] not in first_release.sequences()


def _with_those_that_fit(base: Bundle, rows: Sequence[Sheet], lost: list[Lost], faults: int) -> Bundle:
    """Apply the corrections that add nothing to the `faults` of the base, and note the rest as `lost`."""
    try:
        bundle = Merger(base, rows).bundle
        load(bundle)
        if len(checks.faults(bundle)) <= faults:
            return bundle
    except (PackError, DataError):
        pass
    if len(rows) == 1:
        lost += lost_rows(rows[0])
        return base
    half = len(rows) // 2
    return _with_those_that_fit(_with_those_that_fit(base, rows[:half], lost, faults), rows[half:], lost, faults)
