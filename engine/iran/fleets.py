"""What this theater changes about ships and sea control (GSR 3.3, 5.5.1, 6.2.7.1)."""

from engine.core.errors import Illegal
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.series.naval.control import HELD_FOR_GOOD, fleets_in, sea_control
from engine.series.naval.retreat import SHIP_RETURNS
from engine.series.naval.ships import MAY_DOCK
from engine.series.territory import Visit

RULES = Rules(rank=85)


@RULES.on(HELD_FOR_GOOD)
def the_allies_keep_the_open_sea(view: View, box: str, held: bool) -> bool:
    """An At Sea Box that the Allies have won stays theirs (GSR 5.5.1), unless an enemy fleet is in it (SR 7.2.2).

    The Indian Ocean is `held` even then (GSR 6.2.7).
    """
    won = view.board.kind(box) == "at-sea" and sea_control(view, box) == view.allied
    return held or (won and fleets_in(view, box) <= {view.allied})


@RULES.on(MAY_DOCK)
def only_diego_garcia(view: View, visit: Visit) -> None:
    if visit.unit.side == view.allied:
        raise Illegal("Allied ships use no port but Diego Garcia", "GSR 6.2.7.1")


@RULES.on(SHIP_RETURNS)
def china_sends_no_second_group(view: View, ship: Unit, returns: bool) -> bool:
    """Once the Chinese SAG is lost it is out of the game (GSR 3.3)."""
    return returns and ship.counter.nation != "PRC"
