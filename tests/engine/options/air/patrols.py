"""These positions have counter-air markers (SS4 4.5.3.2)."""

from engine.options.air.counter_air.markers import CounterAir, Marker
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced

ON = ["ss4-4.5.3.2"]
AIR_PHASE = ("commit-fighters", "air-combat", "air-level")
EAGLES = ["F-15C/1", "F-15C/2", "F-15C/3", "F-15C/4"]
AIR = [*EAGLES, "F-22/1", "B-2/1", "MiG-29/1", "MiG-29/2", "F-14/2"]


def assigned(allied, iran, **setting):
    """Assign fighters, given for each side a list of what goes in each marker."""
    game = advanced(air=AIR, at=AIR_PHASE, options=ON, **{"tracks": {("awacs", IRAN): 0}, **setting})
    for side, groups in (("allied", allied), (IRAN, iran)):
        game.play(side, *(f"assign {group}" for group in groups), "done")
    return game


def on_patrol(*placed, air=(), at="air-strikes", options=ON, **setting):
    """Each marker is a side, a place and its air units."""
    aloft = {id: "superiority" for _, _, *ids in placed for id in ids}
    game = advanced(air={**aloft, **dict.fromkeys(air, "")}, at=None, options=options, **setting)
    made = (
        Marker(side, n, side == "allied", tuple(ids), place, True) for n, (side, place, *ids) in enumerate(placed, 1)
    )
    game.game.put(CounterAir(tuple(made), declared=True))
    game.run(at)
    return game
