"""Positions at sea with nothing to modify a roll but what a test puts there.

2411, 2412 and 2609 are sea hexes of the Persian Gulf. Jask (3918) is a port with a beach, beside 3818, 3919 and 4018.
"""

from engine.series.events import VoyageRolled
from tests.engine.situations import IRAN, amounts, moving
from tests.positions import position

BOXES = ("oman-inshore", "gulf-inshore", "oman-sea", "gulf-sea")
OURS = dict.fromkeys(BOXES, "allied")
THEIRS = dict.fromkeys(BOXES, IRAN)
DISPUTED = dict.fromkeys(BOXES, "contested")
NO_BOATS = {"persian-gulf": 0, "gulf-of-oman": 0}


def levels(asw=0, threat=0):
    return {("asw", "allied"): asw, ("submarine-threat", IRAN): threat}


def sailing(place, sea=None, **more):
    """Return a movement segment in which the Allies hold every box that `sea` does not name."""
    return moving(place, **{"sea": OURS | (sea or {}), "patrol_boats": NO_BOATS, "tracks": levels(), **more})


def checking(place, sea, scenario="qeshm", **more):
    """Return the position after the sea control step, in which every box that `sea` does not name was contested."""
    setting = {"sea": DISPUTED | sea, "patrol_boats": NO_BOATS, "tracks": levels(), "at": "sea-control", **more}
    return position(scenario, place=place, **setting)


def rolled_for(game):
    return [event.to for event in game.events(VoyageRolled)]


def modifiers(game):
    return [amounts(event.roll.modifiers) for event in game.events(VoyageRolled)]
