"""The Submarine Threat and ASW Levels, and what changes them (SR 7.4)."""

from dataclasses import dataclass

from engine.core.game import Game
from engine.core.ruleset import Rules, Value
from engine.core.state import Corner
from engine.core.view import View
from engine.series.naval.control import flag, ships
from engine.series.reinforcements import ALLOCATED
from engine.series.state import ASW, SUBMARINE_THREAT

RULES = Rules(rank=212)
RULE = "SR 7.4.3"

# Whether the game uses the two levels at all.
LEVELS_IN_USE: Value[None, bool] = Value()
# Whether a Submarine Threat of 0 can rise again.
THREAT_RECOVERS: Value[None, bool] = Value()


@dataclass(frozen=True, slots=True)
class Muster(Corner):
    """`afloat` has the ships that were in play before the latest reinforcements."""

    tag = "muster"
    afloat: tuple[str, ...] | None = None


def change_level(game: Game, side: str, amount: int, why: str, rule: str = RULE) -> None:
    """Move the Allies' ASW Level, or their enemy's Submarine Threat, which never rises from 0 (SR 7.4.3.1)."""
    if not LEVELS_IN_USE(game, None, True):
        return
    if side == game.allied:
        game.add_to_track(ASW, side, amount, why, rule)
    elif game.track(SUBMARINE_THREAT, flag(game, side)) or THREAT_RECOVERS(game, None, False):
        game.add_to_track(SUBMARINE_THREAT, flag(game, side), amount, why, rule)


def _afloat(view: View) -> tuple[str, ...]:
    return tuple(ship.id for ship in ships(view) if ship.counter.warship)


@RULES.on(ALLOCATED)
def count_the_ships(game: Game, _: None) -> None:
    if game.turn:
        game.put(Muster(_afloat(game)))


@RULES.step("adjust-levels")
def adjust_levels(game: Game, _: str) -> None:
    """Each ship that has come as a reinforcement raises its side's level."""
    if (before := game.get(Muster).afloat) is None:
        return
    for ship in game.pick(id for id in _afloat(game) if id not in before):
        change_level(game, ship.side, 1, f"the arrival of {ship.name}")
    game.put(Muster())
