"""Where and when a counter can leave Iran (SS4 2.6.1, 2.6.2, 2.6.3.2)."""

from engine.advanced.air.forces import planes
from engine.advanced.air.orders import Relocating
from engine.advanced.state import ISOLATED
from engine.advanced.supply.orders import Repairs
from engine.campaign.state import Force, Lift
from engine.campaign.theaters import POLAND
from engine.campaign.war import NotYet
from engine.core.errors import Illegal
from engine.core.view import View
from engine.iran.state import DIEGO_GARCIA, INDIAN_OCEAN
from engine.iran.transport import air_transport, sea_transport
from engine.series import limits
from engine.series.decisions import Movement, Replacements
from engine.series.ground.zones import in_enemy_zone
from engine.series.state import ALLIED, MOVED, side_name
from engine.series.territory import controller, working
from engine.series.weather import weather

_LATE_PHASES = ("Reorganization", "Reinforcement and replacement", "Victory determination")


def used(view: View | None, side: str, lift: Lift) -> float:
    """Return how much of the present segment's transport is used."""
    return limits.used(view, transport(view, side, lift)) if view else 0


def transport(view: View, side: str, lift: Lift) -> limits.TransportLimit:
    return (air_transport if lift == "air" else sea_transport)(view, side)


def lifts(view: View, force: Force) -> tuple[Lift, ...]:
    """Return the kinds of transport that can load a counter where it stands."""
    place = view.units[force.id].at
    if view.board.kind(place) in ("holding", "off-map"):
        return ("air", "sea") if force.side == ALLIED else ("air",)
    hex = view.board.hexes.get(place)
    if hex is None or controller(view, place) != force.side:
        return ()
    ways: dict[Lift, object] = {
        "air": hex.air == "airbase" and working(view, place, "air"),
        "sea": hex.port and working(view, place, "port"),
    }
    return tuple(way for way, able in ways.items() if able)


def require_place(view: View, force: Force, theater: str) -> None:
    unit = view.units.get(force.id)
    if unit and force.kind == "ship" and theater != POLAND and unit.at not in (INDIAN_OCEAN, DIEGO_GARCIA):
        raise Illegal(f"{force.id} leaves from the Indian Ocean Box, so sail it there first", "SS4 2.6.2.1")
    if unit and force.ground and unit.in_play and (in_enemy_zone(view, unit) or ISOLATED in unit.marks):
        raise Illegal(f"{force.id} can't be loaded in an enemy zone of control, or while isolated", "SS4 2.6.1")


def in_segment(view: View, side: str, moving: bool) -> bool:
    """Return whether the game waits for that side's movement or, unless it must be `moving`, its replacements."""
    return len(view.pending) == 1 and any(
        each.side == side
        and (each.kind not in ("pregame", "elite") if isinstance(each, Movement) else not moving)
        and isinstance(each, Movement | Replacements)
        for each in view.decisions
    )


def require_segment(view: View, side: str, moving: bool) -> None:
    if not in_segment(view, side, moving):
        segment = "movement segment" if moving else "movement segment or replacements"
        raise NotYet(f"That waits for the next {side_name(side)} {segment} in Iran", "SS4 2.6.1")


def require_passage(view: View, side: str) -> None:
    """Refuse unless it is the side's turn to move by air and sea."""
    require_segment(view, side, moving=True)
    if weather(view) == "storm":
        raise NotYet("That waits for the storm in Iran to pass", "SR 4.1.3")


def reorganizing(view: View) -> bool:
    """Return whether the game waits in the Reorganization Phase, with no roll half made."""
    return bool(view.decisions) and all(isinstance(each, Relocating | Repairs) for each in view.decisions)


def require_reorganization(view: View, rule: str) -> None:
    if not reorganizing(view):
        raise NotYet("That waits for Iran's next Reorganization Phase", rule)


def require_moment(view: View, force: Force, theater: str) -> None:
    if force.kind == "air":
        require_reorganization(view, "SS4 2.6.3.2")
    elif force.kind == "ship" and theater == POLAND:
        require_reorganization(view, "SS4 2.6.2.2")
    else:
        require_passage(view, force.side)
        if MOVED in view.units[force.id].marks:
            raise NotYet(f"{force.id} has moved in this segment, so it leaves at the start of the next", "SS4 2.6.1")


def flying_turn(view: View) -> int:
    """Return the turn of the next missions, which is the next one once the Reorganization Phase has begun."""
    return view.turn + 1 if view.phase in _LATE_PHASES else view.turn


def ready(view: View, force: Force) -> bool:
    return planes(view)[force.id].box == "ready"
