"""The rules of The Oil Must Flow!, and who gets the victory points of an option among its three sides (SS4 7.1)."""

from engine.core.features import Variant, rules_in
from engine.variants.forces import PRC, RU, US
from engine.variants.opening import opened

FREE = ("gsr-16.17",)
# These weaken the side that chooses them, which keeps their points.
HANDICAPS = {"gsr-16.3": US, "gsr-16.13.3.1": RU}
# Who chooses the options that are not the US's.
CHOOSERS = {
    "ss4-4.14.4": (RU,),
    **dict.fromkeys(("gsr-16.13.4.1", "ss4-4.6.1", "ss4-4.13.1", "ss4-4.13.2"), (PRC,)),
    **dict.fromkeys(("gsr-16.20", "ss4-4.5.4"), (RU, PRC)),
}


def choosers(option: str) -> tuple[str, ...]:
    """Return the sides that may choose an option that needs no agreement."""
    return (HANDICAPS[option],) if option in HANDICAPS else CHOOSERS.get(option, (US,))


def paid_by(side: str, option: str, cost: int) -> dict[str, int]:
    """Give half of an option's cost to each opponent of the side that chooses it."""
    if option in HANDICAPS:
        return {side: cost}
    return {other: cost // 2 for other in (US, RU, PRC) if other != side}


def shares(option: str, paid_to: str, cost: int) -> dict[str, int]:
    """Share the cost of an option that is agreed before the bids. For one that serves both rivals, the US gets all."""
    if option in FREE:
        return {}
    side, *others = choosers(option)
    return {US: cost} if others else paid_by(side, option, cost)


OIL = Variant("oil", lambda advanced: opened(advanced, rules_in("engine.variants.oil")), shares)
