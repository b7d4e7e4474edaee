"""An insurgency's rules: the Standard Game on Iran's map, with the Advanced Game's HQs, supply and special forces."""

from engine.advanced import headquarters, mission_order, special_forces
from engine.advanced.damage import effects as markers
from engine.advanced.damage import hits
from engine.advanced.supply import depots, effects, phase, repair, replacements
from engine.core.features import Variant, rules_in
from engine.core.option import Option
from engine.core.ruleset import Rules
from engine.insurgency.state import MANUAL, VARIANT
from engine.iran import crossing, display, ground, transport, weather
from engine.iran import setup as opening
from engine.series.air.lost_bases import airbase_captured
from engine.series.decisions import Replacements
from engine.series.naval.retreat import ride_out_the_storm
from engine.series.orders import Move

BORROWED = (
    opening,
    weather,
    crossing,
    ground,
    transport,
    display,
    headquarters,
    special_forces,
    mission_order,
    hits,
    markers,
)
SUPPLY = (effects, phase, depots, replacements)

# What needs the Strategic Display, or an enemy with aircraft to lose.
UNUSED = (opening.home_boxes, opening.opening_sea_control, ride_out_the_storm, airbase_captured)


def insurgency_game(_: Rules) -> Rules:
    rules = Rules(
        rules_in("engine.series"),
        *(module.RULES for module in (*BORROWED, *SUPPLY)),
        rules_in("engine.insurgency"),
    ).without(*UNUSED)
    rules.step("lift-markers")(repair.lift_markers)
    del rules.answers[Replacements][Move]
    return rules


OPTION = Option(
    MANUAL,
    "Manual operations",
    "Owners of Supplement 2 resolve and score operations themselves, in place of the house rules.",
    lambda scenario: scenario.variant == VARIANT,
    paid_to="",
    rank=850,
)


INSURGENCY = Variant(VARIANT, insurgency_game)
