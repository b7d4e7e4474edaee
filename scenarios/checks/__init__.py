"""What the rules take for granted about their data, beyond what the loader needs in order to read it.

A pack has to pass all of this. Loading runs none of it, so a stricter release still opens the games that it finds.
"""

from scenarios.checks.faults import faults
from scenarios.checks.games_in_progress import misfits
from scenarios.checks.sizes import require_size
from scenarios.checks.trial_games import Trial, rehearse, trials

__all__ = ["Trial", "faults", "misfits", "rehearse", "require_size", "trials"]
