"""`nextwar doctor` prints a finding for each thing that it checks."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem or a warning says how to fix it. None holds a token."""

    level: Literal["ok", "warning", "problem"]
    text: str
