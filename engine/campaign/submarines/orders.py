"""What a side does with its markers. Their effect on the players' own table is for them to apply (SS1 1.1, 1.2)."""

from collections.abc import Callable
from dataclasses import replace

from engine.campaign.submarines import fleets
from engine.campaign.submarines.upkeep import SURVIVAL_NORTHERN_APPROACHES, hunt, sea_title, table, tell
from engine.campaign.theaters import title
from engine.campaign.war import War
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.ruleset import allowed
from engine.core.state import ARRIVING, ELIMINATED
from engine.options.submarines import pool
from engine.options.submarines.pool import Hunters, Marker
from engine.options.submarines.presence import SUBMARINE_PICKET, SUBMARINE_SWAYS
from engine.series.state import ALLIED, side_name

# The most that a turn has. Naval surface combat ends each combat segment.
_STRIKE_PHASES = 2
_COMBAT_SEGMENTS = 5


def ocean_in_use(war: War, theater: str) -> str:
    war.companion(theater)
    if (ocean := fleets.ocean_of(theater)) not in war.campaign.oceans:
        raise Illegal(f"{title(theater)} is played without submarine markers", advice="'campaign subs on' adds them.")
    return ocean


def possible(war: War, order: Callable[..., None], *arguments: object) -> bool:
    """Try the order on a copy, whose rolls nobody sees."""
    return allowed(order, war.copy(), *arguments)


def own_marker(war: War, ocean: str, side: str, number: int) -> Marker:
    own = (each for each in war.campaign.oceans[ocean].markers if each.side == side)
    held = [each for each in own if each.in_play or each.at == ARRIVING]
    if (marker := next((each for each in held if each.number == number), None)) is None:
        numbers = listed((str(each.number) for each in held), "and", most=30)
        raise Illegal(f"You have no sub {number} in play", "SS1 1.1", f"You have {numbers or 'none'}.")
    return marker


def put(war: War, theater: str, side: str, number: int, sea: str) -> None:
    """Place or move a marker. Without the map, which boxes are adjacent is for the players to watch."""
    ocean = ocean_in_use(war, theater)
    with table(war, ocean) as game:
        marker = own_marker(war, ocean, side, number)
        entering = marker.at == ARRIVING or not game.turn
        if sea not in (able := fleets.open_to(war, ocean, marker, entering)):
            rule = "SS1 3.0" if ocean == "atlantic" else "SS1 1.1.5" if entering and game.turn else "SS1 1.1.6"
            raise Illegal(f"Sub {number} can't go to {sea_title(sea)}", rule, f"Try {listed(able, most=12)}.")
        if sea == marker.at or "moved" in marker.spent:
            raise Illegal(f"Sub {number} is there already, or has moved in this turn", "SS1 1.1.3")
        crowded = any(each.nation == "US" for each in pool.markers(game, side, sea))
        if marker.nation == "US" and ocean == "pacific" and not game.turn and crowded:
            raise Illegal("The US sets up one marker in a box", "SS1 1.1.2")
        pool.change(game, marker, at=sea, hit=False, spent=(*marker.spent, *(["moved"] if game.turn else [])))
    way = "is placed in" if marker.at == ARRIVING else f"moves from {sea_title(marker.at)} to"
    tell(war, ocean, f"{_called(marker)} {way} {sea_title(sea)}.")


def _called(marker: Marker) -> str:
    """Name a marker as the other side sees it."""
    strikes = f" with Strike {marker.strikes}" if marker.strikes else ""
    return f"The {marker.nation} {marker.face}" if marker.revealed else f"A face-down {marker.nation} marker{strikes}"


def go_home(war: War, theater: str, side: str, number: int) -> None:
    ocean = ocean_in_use(war, theater)
    with table(war, ocean) as game:
        marker = own_marker(war, ocean, side, number)
        if marker.nation == "ROC" or not marker.hit:
            raise Illegal("A marker goes to port when it has just been hit, and Taiwan's never do", "SS1 1.3.2")
        pool.change(game, marker, at=fleets.PORT, hit=False)
    tell(war, ocean, f"{_called(marker)} leaves {sea_title(marker.at)} for its Holding Box (SS1 1.3.2).")


def report_hunters(
    war: War, theater: str, side: str, sea: str, ships: int, carriers: int, detection: int | None
) -> None:
    """Record what that side has in a box, until it is reported again."""
    ocean = ocean_in_use(war, theater)
    known = war.campaign.oceans[ocean].hunters
    usual = -war.const(SURVIVAL_NORTHERN_APPROACHES) * ((side, sea) == (ALLIED, "northern-approaches"))
    detection = known.get(f"{side} {sea}", Hunters(detection=usual)).detection if detection is None else detection
    known[f"{side} {sea}"] = Hunters(ships, carriers, detection=detection)
    found = f"{ships} SAG or CV, {carriers} CVN, naval detection {detection:+}"
    tell(war, ocean, f"{side_name(side)} hunters in {sea_title(sea)}: {found} (SS1 1.3.1).")


def _sway(war: War, game: Game, ocean: str, marker: Marker) -> str:
    if marker.dummy and not war.campaign.oceans[ocean].bluffs:
        raise Illegal(f"Sub {marker.number} is a dummy", "SS1 1.4")
    worth = f"{war.const(SUBMARINE_SWAYS)} in the {side_name(marker.side)} side's favor"
    if marker.dummy:
        pool.change(game, marker, at=ELIMINATED)
        return f"is revealed, counts {worth} on one sea movement roll, and is taken away (SS1 1.4)"
    pool.change(game, marker, revealed=True)
    return f"is revealed: {worth} on this sea control or sea movement roll (SS1 1.2.1)"


def _spend(game: Game, marker: Marker, what: str, most: int, rule: str) -> None:
    if marker.dummy or marker.revealed:
        raise Illegal(f"Sub {marker.number} is {'a dummy' if marker.dummy else 'face up this turn'}", rule)
    if marker.spent.count(what) >= most:
        raise Illegal(f"Sub {marker.number} has done all of that that it can in this turn", rule)
    pool.change(game, marker, spent=(*marker.spent, what))


def _attack(war: War, game: Game, ocean: str, marker: Marker) -> str:
    _spend(game, marker, "attack", _COMBAT_SEGMENTS, "SS1 1.2.2")
    return f"attacks a detected ship, with a naval strike value of {marker.face.survivability // 2} (SS1 1.2.2)"


def _launch(war: War, game: Game, ocean: str, marker: Marker) -> str:
    if not marker.face.cruise:
        raise Illegal(f"Sub {marker.number} has no cruise missiles", "SS1 1.2.3")
    _spend(game, marker, "cruise", _STRIKE_PHASES, "SS1 1.2.3")
    return "launches a cruise missile attack, for no points (SS1 1.2.3)"


def _picket(war: War, game: Game, ocean: str, marker: Marker) -> str:
    pool.change(game, marker, picket=True)
    return f"is a picket for this turn: {war.const(SUBMARINE_PICKET):+} to detect ships there (SS1 1.2.4)"


def _mine(war: War, game: Game, ocean: str, marker: Marker) -> str:
    if marker.dummy or any("mine" in each.spent for each in pool.markers(game, marker.side)):
        raise Illegal("A side's real markers lay one mine a turn", "SS1 1.1.4")
    pool.change(game, marker, spent=(*marker.spent, "mine"))
    return "lays a mine marker, or makes one denser (SS1 1.1.4)"


# For each, whether it shows the marker and brings a survival check.
ACTIONS: dict[str, tuple[Callable[[War, Game, str, Marker], str], bool]] = {
    "reveal": (_sway, True),
    "attack": (_attack, True),
    "cruise": (_launch, True),
    "picket": (_picket, False),
    "mine": (_mine, False),
}


def act(war: War, theater: str, side: str, number: int, action: str) -> None:
    ocean = ocean_in_use(war, theater)
    (deed, shows) = ACTIONS[action]
    with table(war, ocean) as game:
        marker = own_marker(war, ocean, side, number)
        if not game.turn or marker.at not in fleets.WATERS[ocean]:
            raise Illegal(f"Sub {number} is not at sea" if game.turn else "Turn 1 has not begun", "SS1 1.2.1")
        if marker.picket:
            raise Illegal(f"Sub {number} is a picket for the rest of this turn", "SS1 1.2.4")
        what = deed(war, game, ocean, marker)
        tell(
            war,
            ocean,
            f"{_called(replace(marker, revealed=shows or marker.revealed))} in {sea_title(marker.at)} {what}.",
        )
        if shows and not marker.dummy:
            hunt(war, game, ocean, marker, theater)
