"""This small position meets every step and decision of the Advanced Game."""

from engine.advanced.state import Nuclear
from tests.positions import advanced, next_turn

PLACE = {"173": "2409", "44QBH": "2410", "HQ-23": "2507", "1/82": "uae", "SAG1": "oman-sea"}
AIR = ["F-15E/1", "F-15C/1", "F-16/1", "A-10/1", "F-14/1", "F-14/2", "F-4/1", "F-4/2", "Su-24/1"]
TRACKS = {("sof", "US"): 1, ("sof", "IRI"): 1, ("ballistic-missiles", "non-allied"): 1, ("cruise-missiles", "US"): 1}


def skirmish():
    strikes = {"bushehr-airbase": 1, "shiraz-airbase": 2}
    table = advanced(at=None, place=PLACE, air=AIR, tracks=TRACKS, strikes=strikes, mines={"strait": (2, 2)})
    table.put(Nuclear(released=True))
    return next_turn(table)
