"""Where and when a counter can leave Iran (SS4 2.6.1, 2.6.2.1)."""

from engine.advanced.air.forces import planes
from engine.advanced.state import ISOLATED
from engine.campaign.state import Force, Lift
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


def require_place(view: View, force: Force) -> None:
    unit = view.units.get(force.id)
    if unit and force.kind == "ship" and unit.at not in (INDIAN_OCEAN, DIEGO_GARCIA):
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
        raise NotYet(f"It leaves Iran at the next {side_name(side)} {segment}", "SS4 2.6.1")


def require_moment(view: View, force: Force) -> None:
    require_segment(view, force.side, moving=force.kind != "air")
    if force.kind == "air" and planes(view)[force.id].box in ("aborted", "mission"):
        raise NotYet(f"{force.id} leaves Iran once it has recovered", "SS4 2.6.3.2")
    if force.kind != "air" and MOVED in view.units[force.id].marks:
        raise NotYet(f"{force.id} has moved in this segment, so it leaves at the start of the next", "SS4 2.6.1")
