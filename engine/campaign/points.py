"""Special forces, missiles, supply and replacements between theaters (SS4 2.3, 2.5.2, 2.8, 2.10)."""

from math import ceil

from engine.campaign.intervention import LEVEL_FOR_AIR, LEVEL_FOR_LIGHT, require_level
from engine.campaign.iran import departures
from engine.campaign.state import Points, Shipment
from engine.campaign.theaters import IRAN, NATIONS, POWERS, title
from engine.campaign.transfers import delay, require_transport
from engine.campaign.war import War
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal

# For each, what one is called and its rule.
POINTS: dict[Points, tuple[str, str]] = {
    "sof": ("special forces marker", "SS4 2.3"),
    "cruise-missiles": ("Cruise Missile Point", "SS4 2.8"),
    "ballistic-missiles": ("Ballistic Missile Point", "SS4 2.8"),
    "supply-points": ("Supply Point", "SS4 2.10"),
    "replacements": ("Replacement Point", "SS4 2.5.2"),
}
# These change theaters in the Reorganization Phase.
_REDISTRIBUTED = ("sof", "cruise-missiles", "ballistic-missiles")
_LEVELS = {"cruise-missiles": LEVEL_FOR_AIR, "replacements": LEVEL_FOR_LIGHT}

MISSILE_TRANSFER_MOST = Constant("missile-transfer-most")
SUPPLY_A_STACKING_POINT = Constant("supply-a-stacking-point")


def described(what: str, nation: str, amount: int) -> str:
    name = next((name for points, (name, _) in POINTS.items() if points == what), what)
    return f"{amount} {nation} {name}{'' if amount == 1 else 's'}"


def send(war: War, what: Points, nation: str, amount: int, origin: str, theater: str) -> None:
    """A companion's players take the points off their own track, and put them on it."""
    source = war.front(origin)
    front = war.unfinished(theater)
    rule = POINTS[what][1]
    side = NATIONS[nation].side
    war.require_nation(nation)
    if nation not in POWERS:
        raise Illegal(f"The points of {NATIONS[nation].name} stay in their own theater", rule)
    if origin == theater or amount < 1:
        raise Illegal("Send at least one, to another theater", rule)
    if not source.turn or not front.open:
        raise Illegal(f"{title(theater if source.turn else origin)} has yet to begin", rule)
    cargo = described(what, nation, amount)
    for end in (origin, theater):
        require_level(war, end, nation, war.const(_LEVELS[what]) if what in _LEVELS else 1, f"Sending {cargo}")
    due = war.furthest((origin, theater))
    if what in ("cruise-missiles", "ballistic-missiles"):
        _count(war, f"{nation} {what} {source.turn}", amount, war.const(MISSILE_TRANSFER_MOST), what, nation)
    shipping = ""
    if what == "supply-points":
        bulk = ceil(amount / war.const(SUPPLY_A_STACKING_POINT))
        require_transport(war, origin, side, "sea", bulk, rule)
        key = f"{origin} {side} shipping {source.turn}"
        war.campaign.sent[key] = war.campaign.sent.get(key, 0) + bulk
        due += delay(war, origin, theater)
        shipping = f" That takes {bulk} of the sea transport of {title(origin)} this turn."
    if origin == IRAN:
        _withdraw(war, what, nation, amount)
    front.shipments.append(Shipment(what, nation, amount, origin, theater, due))
    news = f"From {title(origin)} to {title(theater)}, arriving on turn {due}: {cargo} ({rule}).{shipping}"
    war.tell(news + (f" Take them off the track in {title(origin)}." if origin != IRAN else ""), origin, theater)


def _count(war: War, key: str, amount: int, most: int, what: str, nation: str) -> None:
    if (gone := war.campaign.sent.get(key, 0)) + amount > most:
        raise Illegal(f"Up to {described(what, nation, most)} change theaters in a turn, and {gone} have", "SS4 2.8")
    war.campaign.sent[key] = gone + amount


def _withdraw(war: War, what: Points, nation: str, amount: int) -> None:
    stock, key = war.fronts[IRAN].stock, f"{what} {nation}"
    if amount > stock.get(key, 0):
        raise Illegal(f"Iran has {described(what, nation, stock.get(key, 0))} to send", POINTS[what][1])
    stock[key] -= amount
    if war.iran and what in _REDISTRIBUTED:
        departures.require_reorganization(war.iran, POINTS[what][1])
    elif war.iran:
        departures.require_segment(war.iran, NATIONS[nation].side, moving=False)
