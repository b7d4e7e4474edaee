"""SS4 4.12.1 to 4.12.3: HQs and artillery fire further, harder and more often, and give themselves away."""

from engine.advanced.headquarters import HQ_CALLS, HQ_FIRED, HQ_RANGE, Call
from engine.advanced.state import DETECTED, HQ_CALLED, ISOLATED, UNSUPPLIED
from engine.advanced.strikes.table import STRIKE_ROW, Blow, heading
from engine.advanced.targets import level
from engine.components.vocabulary import Limit, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Run
from engine.core.view import View
from engine.options.common import advanced_game
from engine.options.ground.army_2030 import OPTION as ARMY
from engine.series import limits
from engine.series.sequence import STEPS

OPTION = Option(
    "ss4-4.12",
    "Fires",
    "HQs strike by their range, reach twice as far once a segment and reload in mid-turn; firing gives them away.",
    advanced_game,
    group="fires",
    paid_to="",
    rank=670,
)
HEAVIEST = 6

BOMBARDED = Limits[str]("phase", "bombarded {}")
LONG_SUPPORT = Limits[str]("segment", "long shot {}")
LONG_STRIKE = Limits[str]("phase", "long shot {}")


@OPTION.rules.on(STEPS)
def after_the_second_supply_phase(view: View, phase: str, steps: list[Run]) -> list[Run]:
    supplies = [row.phase for row in view.scenario.sequence if row.step == "supply"]
    return [*steps, Run("reload")] if view.turn and phase in supplies[1:] else steps


@OPTION.rules.step("reload")
def reload(game: Game, _: str) -> None:
    """An HQ in supply gets back the missions that it has used, or only one if it has a Strike marker (SS4 4.12.1)."""
    for unit in list(game.units.values()):
        used = limits.used(game, HQ_CALLED[unit.id])
        if used and {UNSUPPLIED, ISOLATED}.isdisjoint(unit.marks):
            limits.spend(game, HQ_CALLED[unit.id], -(1 if level(game, unit.id) else used))


@OPTION.rules.on(STRIKE_ROW)
def by_its_range(view: View, blow: Blow, row: str) -> str:
    """Guns strike on the air units' row of that number, though they still can't strike a ship or a track."""
    guns = blow.unit and blow.unit.counter.guns and row.endswith("HQ") and heading(blow.target) not in ("ship", "track")
    return f"air {min(HEAVIEST, blow.unit.face.range)}" if blow.unit and guns else row


def _long_shots(call: Call) -> Limit:
    return LONG_SUPPORT[call.hq.id] if call.support else LONG_STRIKE[call.hq.id]


@OPTION.rules.on(HQ_CALLS)
def one_strike_a_phase(view: View, call: Call) -> None:
    if not call.support and limits.used(view, BOMBARDED[call.hq.id]):
        raise Illegal(f"{call.hq.name} strikes once a strike phase", "SS4 4.12.2")


@OPTION.rules.on(HQ_RANGE)
def doubled_once(view: View, call: Call, hexes: int) -> int:
    hq = call.hq
    modern = ARMY.in_play(view) and hq.counter.nation == "US" and hq.counter.kind == "hq"  # SS4 4.25.1.3
    return hexes if modern or limits.used(view, _long_shots(call)) else 2 * hexes


@OPTION.rules.on(HQ_FIRED)
def counter_battery(game: Game, call: Call) -> None:
    """An HQ that fires is detected, and a shot beyond its range is noted (SS4 4.12.3)."""
    hq = call.hq
    game.mark([hq.id], DETECTED)
    if not call.support:
        limits.spend(game, BOMBARDED[hq.id])
    if {hq.at, call.place} <= game.board.hexes.keys() and game.board.distance(hq.at, call.place) > hq.face.range:
        limits.spend(game, _long_shots(call))
