"""A feature says here, as plain data, what the air display shows of it."""

from typing import NamedTuple

from engine.advanced.air.forces import Plane
from engine.core.ruleset import Gather
from engine.core.state import Decision


class Formation(NamedTuple):
    """A formation takes the air units `held` out of the Air Superiority Box, and shows them in `rows` of its own.

    It holds none where they are a secret from the viewer.
    """

    side: str
    label: str
    place: str
    held: tuple[str, ...]
    rows: dict[str, list[Plane]]


FORMATIONS: Gather[None, Formation] = Gather()
# The kinds of decision whose prompts come with the air display.
AIR_DECISIONS: Gather[None, type[Decision]] = Gather()
