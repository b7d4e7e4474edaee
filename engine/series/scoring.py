"""Victory points (SR 12.1)."""

from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.game import Game
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.events import Scored
from engine.series.state import TURN_POINTS, VICTORY_POINTS

VP_PLACE = Constants("vp-{}", ("town", "city"))
VP_AIRFIELD = Constant("vp-airfield")
VP_INSTALLATION = Constant("vp-installation")
VP_UNIT = Constants("vp-{}", ("battalion", "brigade", "division", "hq", "supply"))
VP_US_BRIGADE = Constant("vp-us-brigade")
VP_HELICOPTER = Constant("vp-helicopter")
VP_SHIP = Constant("vp-ship")
VP_CARRIER = Constant("vp-carrier")
CONCEDED = Limits[str]("phase", "conceded {}")


def score(game: Game, side: str, points: int, why: str, rule: str = "SR 12.1", *, this_turn: bool = True) -> None:
    """Only points that count for `this_turn` go toward the initiative."""
    if not game.fixed("no-battle-points"):
        award(game, side, points, why, rule, this_turn=this_turn)


def concede(game: Game, side: str, points: int, why: str, rule: str) -> None:
    """Pay a price that the other players share. Several in one phase lose at most one odd point (SS4 7.1)."""
    rivals = [other for other in game.scenario.sides if other != side]
    before = int(limits.used(game, CONCEDED[side]))
    if len(rivals) > 1:
        limits.spend(game, CONCEDED[side], points)
    for rival in rivals:
        award(game, rival, (before + points) // len(rivals) - before // len(rivals), why, rule)


def award(game: Game, side: str, points: int, why: str, rule: str, *, this_turn: bool = False) -> None:
    """Give victory points, even in a scenario where battle earns nothing."""
    if points:
        game.add_to_track(VICTORY_POINTS, side, points)
        if this_turn:
            game.add_to_track(TURN_POINTS, side, points)
        game.tell(Scored(side, points, game.track(VICTORY_POINTS, side), why, rule))


def worth_of_unit(view: View, unit: Unit) -> int:
    if unit.counter.helicopter:
        return view.const(VP_HELICOPTER)
    if unit.counter.kind in ("transport", "beachhead"):
        return 0
    if unit.counter.ship:
        return view.const(VP_CARRIER if unit.counter.kind in ("cvn", "cv") else VP_SHIP)
    if unit.counter.size == "brigade" and unit.counter.nation == "US":
        return view.const(VP_US_BRIGADE)
    return view.const(VP_UNIT[unit.counter.size])


def prizes(view: View, place: str) -> dict[str, int]:
    """Return the victory points for capturing each thing in a place. `air` is its airfield or airbase."""
    if box := view.board.boxes.get(place):
        return {box.installation: view.const(VP_INSTALLATION)} if box.installation else {}
    hex = view.board.hexes[place]
    found: dict[str, int] = {}
    if hex.size:
        found[hex.size] = view.const(VP_PLACE[hex.size])
    if hex.air:
        found["air"] = view.const(VP_AIRFIELD if hex.air == "airfield" else VP_INSTALLATION)
    if hex.port:
        found["port"] = view.const(VP_INSTALLATION)
    if hex.installation:
        found[hex.installation] = view.const(VP_INSTALLATION)
    return found
