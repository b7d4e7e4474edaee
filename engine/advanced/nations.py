"""Who fights together, whose points pay, and who is on the way out of the war."""

from engine.advanced.state import Nuclear
from engine.core.errors import Illegal
from engine.core.view import View
from engine.series.state import INTERVENTION_LEVEL

POWERS = ("RU", "PRC")


def bloc(view: View, nation: str) -> str:
    return view.components.nations[nation].bloc


def western(view: View, nation: str) -> bool:
    return bloc(view, nation) == bloc(view, "US")


def supply_pool(view: View, nation: str) -> str:
    """US Supply Points serve every Ally. Iran, Russia and China do not share theirs (GSR 11.2)."""
    return "US" if view.scenario.side_of[nation] == view.allied else nation


def leading_nation(view: View, side: str) -> str:
    """Return the nation whose Supply Points pay for what belongs to the side as a whole."""
    return next((nation for nation in ("US", "IRI", *POWERS) if view.scenario.side_of.get(nation) == side), "IRI")


def power_level(view: View) -> int:
    """Return the Intervention Level of Russia or China, whichever has joined in."""
    return max(view.track(INTERVENTION_LEVEL, nation) for nation in POWERS)


def withdrawing(view: View, nation: str) -> bool:
    return view.components.nations[nation].pool in view.get(Nuclear).withdrawing


def require_committed(view: View, nation: str, name: str, rule: str) -> None:
    if withdrawing(view, nation):
        raise Illegal(f"{name} can't do that: {view.components.nations[nation].name} is withdrawing", rule)
