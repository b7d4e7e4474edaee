"""SS4 4.5.3.2: fighters patrol in secret groups, fight where the groups meet, and help only near where they are."""

from engine.options.air import missile_hunting, strain
from engine.options.air.counter_air import assigning, battle, duty, placing, shown
from engine.options.common import air_option

OPTION = air_option(
    "4.5.3.2",
    "Local air superiority with markers",
    "Fighters go secretly into counter-air markers on the map, and fight, escort and intercept only near them.",
    "air-war",
    *(module.RULES for module in (strain, missile_hunting, assigning, placing, battle, duty, shown)),
    excludes=("4.5.1.1", "4.5.1.2", "4.5.2", "4.5.3.1"),
    rank=540,
)
