"""These games of The Oil Must Flow! follow the book's examples of bidding (SS4 7.1)."""

from functools import cache

from engine import resume
from tests.positions import LoadedDice, Table, advanced, opening

OIL, SIDES = "oil-must-flow", ("us", "ru", "prc")


def points(game):
    return tuple(game.track("victory-points", side) for side in SIDES)


def bid(game, **bids):
    for side, amount in bids.items():
        game.play(side, f"bid {amount}")


def first_example(options=()):
    """Johan sits in the Chinese seat, Chris in the US one and Justin in the Russian one."""
    game = opening(OIL, options)
    bid(game, prc=6, us=4, ru=4)
    bid(game, us=2, ru=0)
    game.play("prc", "claim us")
    game.play("us", "claim ru")
    return game


def second_example(*claims, options=()):
    game = first_example(options)
    bid(game, us=6, prc=4, ru=4)
    bid(game, prc=2, ru=0)
    for side, branch in zip(("us", "prc"), claims or ("irigf", "irin"), strict=True):
        game.play(side, f"claim {branch}")
    return game


@cache
def _set_up(claims):
    game = second_example(*claims)
    game.play("us", "done")
    game.rolls(2, 1).play("us", "done")
    game.skip_until(lambda game: game.phase.startswith("Pre-game"))
    return game


def set_up(*claims):
    """The US has the IRIGF, China the IRIN and Russia the IRGC, unless others are named for the first two."""
    game = _set_up(claims)
    return Table(resume(game.components, game.state, game.ledger, LoadedDice("test")), game.notices)


def position(**setting):
    return advanced(OIL, boxes=(), **setting)
