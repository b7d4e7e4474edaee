"""Victory points (BR 1.4)."""

from engine.core.game import Game
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.events import Scored


def score(game: Game, side: str, points: int, why: str, rule: str = "BR 1.4", *, this_turn: bool = True) -> None:
    """Only points that count for `this_turn` go toward the initiative."""
    if not game.fixed("no-battle-points"):
        award(game, side, points, why, rule, this_turn=this_turn)


def concede(game: Game, side: str, points: int, why: str, rule: str) -> None:
    """Pay a price that the other players share. Several in one phase lose at most one odd point (SS4 7.1)."""
    rivals, key = [other for other in game.scenario.sides if other != side], f"conceded {side}"
    before = int(limits.used(game, "phase", key))
    if len(rivals) > 1:
        limits.spend(game, "phase", key, points)
    for rival in rivals:
        award(game, rival, (before + points) // len(rivals) - before // len(rivals), why, rule)


def award(game: Game, side: str, points: int, why: str, rule: str, *, this_turn: bool = False) -> None:
    """Give victory points, even in a scenario where battle earns nothing."""
    if points:
        game.add_to_track("victory-points", side, points)
        if this_turn:
            game.add_to_track("turn-points", side, points)
        game.tell(Scored(side, points, game.track("victory-points", side), why, rule))


def worth_of_unit(view: View, unit: Unit) -> int:
    if unit.counter.helicopter:
        return view.const("vp-helicopter")
    if unit.counter.kind == "transport":
        return 0
    if unit.counter.ship:
        return view.const("vp-carrier" if unit.counter.kind in ("cvn", "cv") else "vp-ship")
    if unit.counter.size == "brigade" and unit.counter.nation == "US":
        return view.const("vp-us-brigade")
    return view.const(f"vp-{unit.counter.size}")


def worth_of_place(view: View, place: str) -> int:
    """Return a place's victory points, counting each thing in it."""
    if box := view.board.boxes.get(place):
        return bool(box.installation) * view.const("vp-installation")
    hex = view.board.hexes[place]
    return (
        (view.const(f"vp-{hex.size}") if hex.size else 0)
        + (hex.air == "airfield") * view.const("vp-airfield")
        + hex.installations * view.const("vp-installation")
    )
