"""The Advanced Game, laid over the Standard Game and the theater."""

from engine.core.features import rules_in
from engine.core.ruleset import Rules
from engine.iran.missiles.sites import strike_markers_fall
from engine.iran.setup import pregame_movement
from engine.iran.sorties import after_any_combat_segment
from engine.series.air.defense import air_points_as_escorts
from engine.series.air.lost_bases import airbase_captured
from engine.series.air.paradrop import paradrop_table
from engine.series.clearing import take_control
from engine.series.ground.artillery import artillery_fires, artillery_ready
from engine.series.ground.bridges import combat_unit_at_the_bridge
from engine.series.ground.evacuation import fire_at_the_retreat
from engine.series.ground.support import enough_air_points, offer_air_points
from engine.series.naval.voyages import lost_at_sea

STANDARD_ONLY = (
    enough_air_points,
    offer_air_points,
    artillery_ready,
    artillery_fires,
    air_points_as_escorts,
    fire_at_the_retreat,
    airbase_captured,
    paradrop_table,
    lost_at_sea,
    take_control,
    after_any_combat_segment,
    strike_markers_fall,
    pregame_movement,
    combat_unit_at_the_bridge,
)


def advanced_game(standard: Rules) -> Rules:
    return Rules(standard.without(*STANDARD_ONLY), rules_in("engine.advanced"))
