"""GSR 16.13: the Commonwealth, France, Russia or China joins in. Their units and points are in the schedules."""

from engine.core.game import Game
from engine.core.option import Option
from engine.core.ruleset import Rules
from engine.iran.gulf_allies import intervene
from engine.options.common import scheduled
from engine.series.sequence import OPENED
from engine.series.state import ALLIED, NON_ALLIED


def _option(
    id: str, name: str, side: str, nations: tuple[str, ...], summary: str, rank: int, rival: str = ""
) -> Option:
    rules = Rules()

    @rules.on(OPENED)
    def join(game: Game, _: None) -> None:
        intervene(game, *nations)

    rivals = (rival,) if rival else ()
    return Option(
        id, name, summary, scheduled(id), rules, chosen_by=side, excludes=rivals, group="intervention", rank=rank
    )


COMMONWEALTH = _option(
    "gsr-16.13.1",
    "Commonwealth intervention",
    ALLIED,
    ("UK", "AU"),
    "British and Australian units, more Air Points, and another missile search a turn.",
    rank=40,
)
FRANCE = _option(
    "gsr-16.13.2",
    "French intervention",
    ALLIED,
    ("FR",),
    "French battalions and a carrier, more Air Points, and another missile search a turn.",
    rank=50,
)
RUSSIA = _option(
    "gsr-16.13.3",
    "Russian intervention",
    NON_ALLIED,
    ("RU",),
    "Russian airborne units, and more Air and Airmobile Points.",
    rival="gsr-16.13.4",
    rank=60,
)
CHINA = _option(
    "gsr-16.13.4",
    "Chinese intervention",
    NON_ALLIED,
    ("PRC",),
    "Chinese airborne units, and more Air and Airmobile Points.",
    rival="gsr-16.13.3",
    rank=80,
)
