"""What the tests of air defense share."""

from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.strikes.events import StrikeRolled
from engine.core.dice import net
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced

NO_AWACS = {("awacs", IRAN): 0}
# The results of these rolls are nothing, in any column that the tests use.
MISSES = (9,) * 12


def raid(order, *rolls, side="allied", tracks=None, **setting):
    """Declare one strike and let it fly. Rolls that are not given are 9, and neither side has an AWACS advantage."""
    game = advanced(at="air-strikes", side=side, tracks=NO_AWACS | (tracks or {}), **setting)
    game.rolls(*rolls, *MISSES).strike(side, order)
    return game


def moved(order, *rolls, side="allied", tracks=None, **setting):
    """Give one order in a movement segment, on the same terms."""
    game = advanced(side=side, tracks=NO_AWACS | (tracks or {}), **setting)
    game.rolls(*rolls, *MISSES).play(side, order)
    return game


def columns(game):
    return [(each.stage, each.column) for each in game.events(DefenseRolled)]


def amounts(game):
    return [net(each.roll.modifiers) for each in game.events(DefenseRolled)]


def story(game):
    """Each roll of air defense and each strike in turn, with whom it was for."""
    events = game.events(DefenseRolled | StrikeRolled)
    return [
        f"strike {e.striker}" if isinstance(e, StrikeRolled) else f"{e.stage} {' '.join(e.against)}" for e in events
    ]


def hindrances(game):
    """What SAMs, AAA and pressing on added to each strike."""
    labels = ("SAMs", "AAA", "pressed on")
    return [sum(m.amount for m in each.roll.modifiers if m.label in labels) for each in game.events(StrikeRolled)]
