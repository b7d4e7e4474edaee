"""Paradrop (BR 3.2)."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from engine.components.charts import row
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules
from engine.core.view import Unit, View, unchanging
from engine.series.air.lift import LANDING, ByAir, Lift
from engine.series.casualties import lose_step
from engine.series.decisions import Movement
from engine.series.events import ParadropRolled
from engine.series.ground.column import terrain_of
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Drop
from engine.series.territory import controller, holding_boxes, out_of_play, working
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=180)

DROP_MODIFIERS: Modifiers[Lift] = Modifiers()

PARADROP_ZONE = Constant("paradrop-zone")


@RULES.answer(Movement, Drop)
class Paradrop(ByAir[Drop]):
    manner = "paradrop"

    def require_able(self, view: View, unit: Unit) -> None:
        if unit.counter.kind != "airborne" and "parachute" not in unit.counter.traits:
            raise Illegal(f"{unit.name} can't paradrop: only airborne units can", "BR 3.2")
        forbid_in_storm(view, "paradrop")
        hex = view.board.hexes.get(unit.at)
        airbase = hex and hex.air == "airbase" and controller(view, hex.id) == unit.side
        if not airbase and unit.at not in holding_boxes(view, unit.side):
            raise Illegal(f"{unit.name} must start from a friendly airbase or Holding Box to paradrop", "BR 3.2")
        if not working(view, unit.at, "air"):
            raise Illegal(f"There is no working runway at {view.name(unit.at)}", "BR 5.10" if hex else "GSR 6.2.2.1")

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        if view.board.kind(to) == "island":
            return
        hex = view.board.hexes.get(to)
        if not hex or hex.terrain not in ("flat", "rough"):
            raise Illegal(f"A drop zone must be flat or rough, and {view.name(to)} is not", "BR 3.2")
        if hex.size == "city" or hex.port or hex.air == "airbase":
            raise Illegal(f"There is no dropping on a city, port or airbase, as at {view.name(to)}", "BR 3.2")

    def landings(self, view: View, unit: Unit) -> Iterable[str]:
        return filterfalse(out_of_play(view).__contains__, _open_ground(view))


@unchanging
def _open_ground(view: View) -> tuple[str, ...]:
    hexes = (id for id, hex in view.board.hexes.items() if hex.terrain in ("flat", "rough"))
    return (*hexes, *(box.id for box in view.board.boxes_of("island")))


@RULES.on(DROP_MODIFIERS)
def hot_drop_zone(view: View, lift: Lift) -> Iterator[Modifier]:
    if lift.to in enemy_zones(view, view.units[lift.unit].side):
        yield Modifier(view.const(PARADROP_ZONE), "enemy zone of control", "BR 3.2")


def scatters(view: View, to: str, total: int) -> bool:
    return view.charts.paradrop[row(view.charts.paradrop, total)][terrain_of(view, to)]


@RULES.on(LANDING)
def paradrop_table(game: Game, lift: Lift) -> None:
    if lift.manner == "paradrop":
        roll = game.roll(DROP_MODIFIERS(game, lift))
        lost = scatters(game, lift.to, roll.total)
        game.tell(ParadropRolled(lift.unit, lift.to, terrain_of(game, lift.to), roll, lost))
        if lost:
            lose_step(game, lift.unit, "scattered in the drop", "BR 3.2")
