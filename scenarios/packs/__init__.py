"""Packs: the data as spreadsheets, and an owner's corrections laid over it. docs/packs.md has the format."""

from scenarios.packs.applying import Applied, apply, merge, play_trials
from scenarios.packs.carrying import Carried, carry
from scenarios.packs.changes import changes
from scenarios.packs.exporting import export, zipped
from scenarios.packs.problems import PackError
from scenarios.packs.uploads import Upload, read_paths, require_within_limits

__all__ = [
    "Applied",
    "Carried",
    "PackError",
    "Upload",
    "apply",
    "carry",
    "changes",
    "export",
    "merge",
    "play_trials",
    "read_paths",
    "require_within_limits",
    "zipped",
]
