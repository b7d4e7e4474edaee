"""Paradrop (SR 8.5.3)."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from engine.components.charts import row
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules
from engine.core.view import Unit, View, unchanging
from engine.series.air.flights import is_airbase
from engine.series.air.forms import count_drops, require_drop_of_one_form
from engine.series.air.lift import LANDING, ByAir, Lift
from engine.series.casualties import lose_step
from engine.series.decisions import Movement
from engine.series.events import ParadropRolled
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Drop
from engine.series.territory import claim, installations, needs_clearing, out_of_play, owner, takes_control, working
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=180)
RULE = "SR 8.5.3"

# The column of the Paradrop Table for each terrain that can be dropped on.
COLUMNS = {"flat": "flat", "rough": "rough", "marsh": "rough"}

DROP_MODIFIERS: Modifiers[Lift] = Modifiers()

PARADROP_ZONE = Constant("paradrop-zone")


def require_drop_zone(view: View, side: str, to: str) -> None:
    """The terrain chart bars its own installations everywhere, and the rule bars all in the enemy's country."""
    if view.board.kind(to) == "island":
        return  # GSR 6.1.1
    hex = view.board.hexes.get(to)
    if not hex or hex.terrain not in COLUMNS:
        raise Illegal(f"A drop zone must be flat, rough or marsh, and {view.name(to)} is not", RULE)
    if any(view.hostile(side, unit.side) for unit in view.at(to)):
        raise Illegal(f"There is no dropping on enemy units, even helicopters, as at {view.name(to)}", RULE)
    charted = hex.size == "city" or any(what != "petroleum" for what in installations(view, to))
    if charted or (view.hostile(side, owner(view, to)) and needs_clearing(view, to)):
        reason = f"There is no dropping on a city or an installation, as at {view.name(to)}"
        raise Illegal(reason, RULE, "Drop next to it, and then 'advance'.")


@RULES.answer(Movement, Drop)
class Paradrop(ByAir[Drop]):
    manner = "paradrop"

    def require_able(self, view: View, unit: Unit) -> None:
        if not unit.counter.airborne:
            raise Illegal(f"{unit.name} can't paradrop: only airborne units can", RULE)
        forbid_in_storm(view, "paradrop")
        if not is_airbase(view, unit.side, unit.at):
            raise Illegal(f"{unit.name} must start from a friendly airbase or Holding Box to paradrop", RULE)
        if not working(view, unit.at, "air"):
            rule = RULE if unit.at in view.board.hexes else "GSR 6.2.2.1"
            raise Illegal(f"There is no working runway at {view.name(unit.at)}", rule)
        if unit.at in enemy_zones(view, unit.side):
            raise Illegal(f"No paradrop starts from {view.name(unit.at)}, which is in an enemy zone of control", RULE)

    def require_landing(self, view: View, unit: Unit, to: str) -> None:
        require_drop_zone(view, unit.side, to)

    def require_lift(self, view: View, units: list[Unit], to: str) -> None:
        require_drop_of_one_form(view, units)
        super().require_lift(view, units, to)

    def use_lift(self, game: Game, units: list[Unit], to: str) -> None:
        count_drops(game, units)
        super().use_lift(game, units, to)

    def landings(self, view: View, units: list[Unit]) -> Iterable[str]:
        return filterfalse(out_of_play(view).__contains__, _open_ground(view))


@unchanging
def _open_ground(view: View) -> tuple[str, ...]:
    hexes = (id for id, hex in view.board.hexes.items() if hex.terrain in COLUMNS)
    return (*hexes, *(box.id for box in view.board.boxes_of("island")))


@RULES.on(DROP_MODIFIERS)
def hot_drop_zone(view: View, lift: Lift) -> Iterator[Modifier]:
    if lift.to in enemy_zones(view, view.units[lift.unit].side):
        yield Modifier(view.const(PARADROP_ZONE), "enemy zone of control", RULE)


def drop_terrain(view: View, to: str) -> str:
    """An island is flat (GSR 6.1.1.2)."""
    hex = view.board.hexes.get(to)
    return hex.terrain if hex else "flat"


def scatters(view: View, to: str, total: int) -> bool:
    return view.charts.paradrop[row(view.charts.paradrop, total)][COLUMNS[drop_terrain(view, to)]]


@RULES.on(LANDING)
def paradrop_table(game: Game, lift: Lift) -> None:
    if lift.manner == "paradrop":
        roll = game.roll(DROP_MODIFIERS(game, lift))
        lost = scatters(game, lift.to, roll.total)
        game.tell(ParadropRolled(lift.unit, lift.to, drop_terrain(game, lift.to), roll, lost))
        if lost:
            unit = game.units[lift.unit]
            # It is placed before the roll, so it has entered the hex even if that is its last step (SR 8.4).
            if lift.to in game.board.hexes and takes_control(game, unit):
                claim(game, unit.side, lift.to)
            lose_step(game, lift.unit, "scattered in the drop", RULE, lift.to)
