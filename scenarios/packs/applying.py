"""From an owner's files to a bundle that is fit to play."""

from collections.abc import Sequence
from dataclasses import dataclass

from scenarios import checks
from scenarios.loader import Bundle, load
from scenarios.packs.changes import changes
from scenarios.packs.first_format import brought_up_to_date
from scenarios.packs.limits import MOST_TRIAL_TURNS
from scenarios.packs.merging import Merger
from scenarios.packs.problems import PackError
from scenarios.packs.sheets import Sheet
from scenarios.packs.uploads import Upload, read_sheets
from scenarios.tables import Oversized


@dataclass(frozen=True, slots=True)
class Applied:
    """`notes` tell of whatever in the files was passed over. The bundle is fit to play once its `trials` pass."""

    bundle: Bundle
    changes: tuple[str, ...]
    notes: tuple[str, ...]
    trials: tuple[checks.Trial, ...]


def apply(base: Bundle, uploads: Sequence[Upload]) -> Applied:
    """Merge the files, check the result and play its trial games. Raises PackError."""
    applied = merge(base, uploads)
    play_trials(applied.bundle, applied.trials)
    return applied


def merge(base: Bundle, uploads: Sequence[Upload]) -> Applied:
    """Do all of `apply` but the trial games, which can then be played a few at a time. Raises PackError."""
    sheets, notes = read_sheets(uploads)
    sheets, carried = brought_up_to_date(sheets, base)
    return merge_sheets(base, sheets, [*carried, *notes])


def merge_sheets(base: Bundle, sheets: Sequence[Sheet], notes: Sequence[str] = ()) -> Applied:
    merger = Merger(base, sheets)
    bundle = merger.bundle
    if bundle != base and (faults := checks.faults(bundle)):
        raise PackError(map(merger.traced, faults[:100]))
    trials = checks.trials(load(base), load(bundle)) if bundle != base else []
    if sum(trial.turns for trial in trials) > MOST_TRIAL_TURNS:
        problem = f"its trial games would last more than {MOST_TRIAL_TURNS:,} turns: send fewer scenarios at once"
        raise PackError([Oversized("The pack", problem)])
    return Applied(bundle, tuple(changes(base, bundle)), (*notes, *merger.notes), tuple(trials))


def play_trials(bundle: Bundle, trials: Sequence[checks.Trial]) -> None:
    """Raise PackError if one of the games goes wrong."""
    if trials and (faults := checks.rehearse(load(bundle), trials)):
        raise PackError(faults)
