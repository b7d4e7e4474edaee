"""SS4 4.12.1 to 4.12.3: HQs and artillery fire further, harder and more often, and give themselves away."""

from engine.advanced.damage.strike_effect import strike_effect
from engine.advanced.gunfire import GUN_TARGETS
from engine.advanced.headquarters import (
    COMBATS_A_SEGMENT,
    HQ_FIRED,
    HQ_RANGE,
    Call,
    full_uses,
    set_uses,
    uses_left,
    within,
)
from engine.advanced.state import DETECTED
from engine.advanced.strikes.table import STRIKE_ROW, Blow
from engine.advanced.supply.status import isolated, out_of_supply
from engine.advanced.targets import INSTALLATIONS
from engine.components.vocabulary import Constant, Limit, Limits
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Run
from engine.core.view import Unit, View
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

FIRES_COMBATS = Constant("fires-combats")
LONG_SUPPORT = Limits[str]("segment", "long shot {}")
LONG_STRIKE = Limits[str]("phase", "long shot {}")


@OPTION.rules.on(STEPS)
def after_the_second_supply_phase(view: View, phase: str, steps: list[Run]) -> list[Run]:
    supplies = [row.phase for row in view.scenario.sequence if row.step == "supply"]
    return [*steps, Run("reload")] if view.turn and phase in supplies[1:] else steps


@OPTION.rules.step("reload")
def reload(game: Game, _: str) -> None:
    """A unit in supply gets back the uses that it is short of, or only one if it has a Strike marker (SS4 4.12.1)."""
    for unit in [unit for unit in game.units.values() if unit.counter.guns and unit.in_play]:
        if not (out_of_supply(game, unit) or isolated(game, unit)):
            set_uses(game, unit.id, uses_left(game, unit) + 1 if strike_effect(game, unit) else full_uses(game, unit))


@OPTION.rules.on(STRIKE_ROW)
def by_its_range(view: View, blow: Blow, row: str) -> str:
    """The unit's range is its strike value. Interdiction keeps its own column."""
    if blow.unit and blow.unit.counter.guns and row.endswith("HQ") and blow.target.kind != "roads":
        return f"air {min(HEAVIEST, blow.unit.face.range)}"
    return row


@OPTION.rules.on(GUN_TARGETS)
def fixed_targets_too(view: View, _: None, kinds: tuple[str, ...]) -> tuple[str, ...]:
    """A bridge is an installation (SR 20.1.3)."""
    return (*kinds, *INSTALLATIONS, "bridge", "beachhead")


@OPTION.rules.on(STEPS)
def collateral_damage_last(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """Only the check for withdrawal comes later, since it asks who was hurt (GSR 14.3.9)."""
    if Run("hq-strikes") not in steps:
        return steps
    last = {"collateral-damage": 1, "withdrawal-check": 2}
    return sorted(steps, key=lambda step: last.get(step.name, 0))


@OPTION.rules.on(COMBATS_A_SEGMENT)
def twice_a_segment(view: View, hq: Unit, _: int) -> int:
    return view.const(FIRES_COMBATS)


def _long_shots(call: Call) -> Limit:
    return LONG_SUPPORT[call.hq.id] if call.support else LONG_STRIKE[call.hq.id]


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
    if not within(game, hq, call.place, hq.face.range):
        limits.spend(game, _long_shots(call))
