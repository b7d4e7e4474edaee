"""The data that release 0.1 stored, as it is to be from now on."""

import logging
from functools import lru_cache

from bot.storage.editions import unpack_bundle
from scenarios.packs import Carried, PackError
from scenarios.packs.carrying import for_a_game_under_way, for_a_new_game

log = logging.getLogger(__name__)


@lru_cache(maxsize=16)
def under_way(packed: bytes) -> Carried:
    """Keep the map, counters and schedule that a game began with."""
    return for_a_game_under_way(unpack_bundle(packed))


@lru_cache(maxsize=16)
def afresh(packed: bytes) -> Carried | None:
    """Return the present data with the owner's corrections, or None if they do not suit it."""
    try:
        return for_a_new_game(unpack_bundle(packed))
    except PackError as error:
        log.warning("A pack does not suit this release's data, so it keeps its own counters and schedule: %s", error)
        return None
