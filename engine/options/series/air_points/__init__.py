"""SR 29.1: an Advanced scenario is played with the Standard air rules, and Air Points can also strike."""

from engine.core.option import Option
from engine.core.ruleset import Rules
from engine.options.common import advanced_war
from engine.options.series.air_points import advice, missions, odds, standard_air

# The options that need air units, the air defense tracks or Advanced air defense.
_GSR = "16.1.1 16.1.2 16.1.3 16.2 16.4 16.5 16.6 16.7 16.9 16.13.4.1 16.20"
_SS4 = (
    "3.1.2.1 3.1.2.2 3.1.2.3 3.1.4.4 4.1.2 4.1.3 4.1.6 4.1.7 4.1.9 4.1.10 4.2 4.3 4.4.1 4.4.3 4.5.1.1 4.5.1.2 4.5.2 "
    "4.5.3.1 4.5.3.2 4.5.4 4.5.5 4.6 4.6.1 4.6.2 4.7 4.11 4.13.1 4.13.2 4.14.4 4.21"
)
_SR = "29.2.1 29.2.2 29.3 29.4"

OPTION = Option(
    "sr-29.1",
    "Air Points in the Advanced Game",
    "No air units: doubled Air Points strike, support and escort, under Standard air defense.",
    advanced_war,
    Rules(standard_air.RULES, missions.RULES, odds.RULES, advice.RULES),
    excludes=tuple(
        f"{book}-{number}"
        for book, numbers in (("gsr", _GSR), ("ss4", _SS4), ("sr", _SR))
        for number in numbers.split()
    ),
    replaces=(*standard_air.REPLACED, *missions.REPLACED),
    group="air-war",
    # A campaign deals out air units among its theaters (SS4 2.6.3).
    in_campaigns=False,
)
