"""Putting a result on a target, as any strike would."""

from engine.advanced.damage.hits import LEVELS, harm
from engine.advanced.targets import known


def hit(game, id, *results, by=None):
    """Each result is "1", "2" or "X". Returns the table, once whatever follows has run."""
    for result in results:
        target = known(game.game, id)
        side = by or game.enemy(target.side)
        report = game.act(lambda: harm(game.game, side, target, LEVELS[result], "a strike", "SR 27.0"))  # noqa: B023
        game.notices += report.notices
    return game
