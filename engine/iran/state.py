"""This theater's corners of the state."""

from dataclasses import dataclass, field, replace

from engine.components.vocabulary import Track
from engine.core.state import Corner
from engine.core.view import View
from engine.series.state import NON_ALLIED

IRAN = "IRI"
STRAIT = "strait"
PERSIAN_GULF, GULF_OF_OMAN = "persian-gulf", "gulf-of-oman"
INDIAN_OCEAN = "indian-ocean"
DIEGO_GARCIA = "diego-garcia"

# The boxes of a Patrol Boat Track, by the value of the `patrol-boats` track. Each is worth its digit (GSR 5.5.2.1).
BOAT_BOXES = ("0", "1A", "1B", "2A", "2B")

STRIKE_POINTS = Track("strike-points")
EXTRA_AIR_TRANSPORT = Track("air-transport")
EXTRA_SEA_TRANSPORT = Track("sea-transport")
PATROL_BOATS = Track("patrol-boats")
MISSILE_POINTS = Track("missile-points")
DETECTION_ATTEMPTS = Track("detection-attempts")
EXTRA_DETECTION = Track("extra-detection")
VICTORY_ATTEMPTS = Track("victory-attempts")


@dataclass(frozen=True, slots=True)
class Site:
    """A site is a Naval SSM marker. `real` is None to those who do not know."""

    real: bool | None
    revealed: bool = False
    detected: bool = False
    damaged: bool = False


@dataclass(frozen=True, slots=True)
class Missiles(Corner):
    """A marker is known by its hex, and kept in hex order, so that neither says anything about it.

    `layout` is Iran's placement before it is final: whether each hex holds a real marker. `fired` counts the missiles
    spent on rolls that have still to be made, by sea box or `voyage PLACE`. `real_left` is public, since every real
    marker is shown as it leaves the map.
    """

    tag = "missiles"
    sites: dict[str, Site] = field(default_factory=dict)
    layout: dict[str, bool] = field(default_factory=dict)
    fired: dict[str, int] = field(default_factory=dict)
    real_left: int = 0
    keeper: str = NON_ALLIED

    def seen_by(self, side: str | None) -> "Missiles":
        if side == self.keeper:
            return self
        sites = {hex: site if site.revealed else replace(site, real=None) for hex, site in self.sites.items()}
        return replace(self, sites=sites, layout={})


def coast_side(view: View) -> str:
    """Return the side that commands Iran's Naval SSMs and patrol boats."""
    return view.get(Missiles).keeper


@dataclass(frozen=True, slots=True)
class Diplomacy(Corner):
    """This records the Gulf Allies that granted their airbases, and those that refused and are asked no more."""

    tag = "diplomacy"
    basing: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
