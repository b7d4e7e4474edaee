"""What stands alone of SS4's changes to Supplement 3, whose own rules are not refereed."""

from collections.abc import Iterator
from math import ceil

from bot.text.calculator.query import LARGEST, Lookup, Query, advanced_chart
from bot.text.phrases import count, summed
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier, net

DEFENSE_BASE_SUPERIORITY = Constant("defense-base-superiority")
DEFENSE_BASE_AWACS = Constant("defense-base-awacs")
MALWARE_DIVISOR = Constants(
    "malware-{}-divisor", ("strategic-surprise", "tactical-surprise", "extended-buildup", "allied")
)
MALWARE_VP = Constant("malware-vp")
MALWARE_ALLIED_VP = Constant("malware-allied-vp")


@advanced_chart(
    "defense-base detection=5 sams=7 superiority awacs",
    "detection=N sams=N superiority enemy-superiority awacs enemy-awacs",
    "adf-base",
    "air-defense-base",
)
def defense_base(query: Query) -> Iterator[Lookup]:
    """Work out the air defense base for the flying side, against the other side's tracks."""
    tracks = (query.number(track, None, 0, query.components.tracks[track].most) for track in ("detection", "sams"))
    parts = (
        Modifier(ceil(sum(tracks) / 2), "average of Detection and SAMs", "SS4 5.1"),
        *query.balance("superiority", DEFENSE_BASE_SUPERIORITY),
        *query.balance("awacs", DEFENSE_BASE_AWACS),
        Modifier(query.number("drm", 0, -LARGEST), "drm", ""),
    )
    working = "".join(summed("Base", tuple(part for part in parts if part.amount)))
    yield Lookup(f"Air defense base for the flying side: {net(parts):+} (SS4 5.1)", note=working)


@advanced_chart(
    "malware tactical-surprise", "scenario=strategic-surprise|tactical-surprise|extended-buildup allied", "hacked"
)
def malware(query: Query) -> Iterator[Lookup]:
    allied = query.has("allied")
    divisor = query.const(MALWARE_DIVISOR["allied" if allied else query.word("scenario")])

    def markers(_: int, total: int) -> str:
        # Only the Allies' roll is rounded down (SS4 1.2).
        number = max(0, total // divisor if allied else ceil(total / divisor))
        points = number * query.const(MALWARE_ALLIED_VP) if allied else query.const(MALWARE_VP)
        return f"{count(number, 'Hacked! marker')}, and {points} VP to {'Iran' if allied else 'the Allies'}"

    yield Lookup(f"{'Allied' if allied else 'Non-Allied'} pre-positioned malware (SS4 4.9.1)", markers)
