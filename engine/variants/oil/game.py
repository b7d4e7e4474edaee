"""The rules of The Oil Must Flow!, and who gets the victory points of an option among its three sides (SS4 7.1)."""

from engine.core.features import Variant, rules_in
from engine.series.state import ALLIED
from engine.variants.forces import PRC, RU, US
from engine.variants.opening import opened

FREE, CHINAS = ("gsr-16.17",), ("gsr-16.13.4.1",)


def shares(option: str, paid_to: str, cost: int) -> dict[str, int]:
    """Give half of an option's cost to each opponent of the side that it serves.

    What is meant to make up to the Allies, the US keeps.
    """
    if option in FREE:
        return {}
    if option in CHINAS:
        return dict.fromkeys((US, RU), cost // 2)
    return {US: cost} if paid_to == ALLIED else dict.fromkeys((RU, PRC), cost // 2)


OIL = Variant("oil", lambda advanced: opened(advanced, rules_in("engine.variants.oil")), shares)
