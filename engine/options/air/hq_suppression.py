"""SS4 4.5.5: a Wild Weasel can silence an HQ's air defenses until the next strike phase's missiles land."""

import re
from collections.abc import Iterator

from engine.advanced.air.defenses import COVER, WATCHFUL, Cover, guarded_off_map, hqs_in_range, hqs_near
from engine.advanced.air.forces import ready
from engine.advanced.air.package import MISSILES, Package
from engine.advanced.state import SAMS
from engine.advanced.strikes.advice import MORE_WEASEL_STRIKES
from engine.advanced.strikes.modifiers import MISSILE_DEFENDERS
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Order
from engine.core.state import Run
from engine.core.view import Unit, View
from engine.options.air import weasel_strikes
from engine.options.air.weasel_strikes import STRONG_SAMS, SUPPRESSED, Suppress
from engine.options.common import air_option, inserted
from engine.series.corrections.units import present
from engine.series.sequence import STEPS
from engine.umpire.correction import Correction, form

OPTION = air_option(
    "4.5.5",
    "HQ suppression",
    "A Wild Weasel can suppress an HQ, detected or not, so that strikes near it face only local air defense.",
    "air-war",
    weasel_strikes.RULES,
    rank=560,
)


def unless_suppressed(view: View, _: object, hqs: list[Unit]) -> list[Unit]:
    return [hq for hq in hqs if SUPPRESSED not in hq.marks]


OPTION.rules.on(WATCHFUL)(unless_suppressed)
OPTION.rules.on(MISSILE_DEFENDERS)(unless_suppressed)


@OPTION.rules.on(COVER)
def only_local(view: View, package: Package, cover: Cover) -> Cover:
    """This holds for strikes alone, whatever else would make their air defense normal, unless that is another HQ."""
    if cover != "normal" or package.task not in ("strike", *MISSILES):
        return cover
    silenced = any(SUPPRESSED in hq.marks for hq in hqs_in_range(view, package))
    directed = hqs_near(view, package) or guarded_off_map(view, package)
    return "local" if silenced and not directed else cover


@OPTION.rules.on(STEPS)
def after_the_next_missiles(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """Missiles land before Wild Weasels fly, so only the next phase's can meet an HQ that is suppressed."""
    return inserted(steps, "lift-suppression", ["missile-impacts"], after=True)


@OPTION.rules.step("lift-suppression")
def lift_suppression(game: Game, _: str) -> None:
    game.unmark_all(SUPPRESSED)


@form(r"suppression (.+) (on|off)", "suppression HQ-92 off", "or on", advanced=True, needs=OPTION.id)
def correct(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    hq, wanted = present(view, found[1]), found[2] == "on"
    if hq.counter.kind != "hq":
        raise Illegal(f"{hq.name} is not an HQ")

    def change(game: Game) -> None:
        game.unmark(hq.id, SUPPRESSED)
        if wanted:
            game.mark([hq.id], SUPPRESSED)

    return Correction(f"Set {hq.name} to {'suppressed' if wanted else 'not suppressed'}", change)


@OPTION.rules.on(MORE_WEASEL_STRIKES)
def advice(view: View, side: str) -> Iterator[Order]:
    """A true Wild Weasel goes for an HQ once the SAMs are weak."""
    enemy = view.enemy(side)
    weasels = [plane for plane in ready(view, side) if plane.has("weasel")]
    if view.track(SAMS, enemy) < STRONG_SAMS:
        hqs = (unit.id for unit in view.forces(enemy) if unit.counter.kind == "hq" and unit.at in view.board.hexes)
        yield from (Suppress(hq, plane.id) for hq in hqs for plane in weasels)
