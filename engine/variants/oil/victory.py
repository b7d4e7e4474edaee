"""Petroleum is all that scores (SS4 7.1)."""

from engine.advanced.targets import installations, level
from engine.components.vocabulary import Constant
from engine.core.errors import listed
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.series.rolls import roll_at_most
from engine.series.scoring import award
from engine.series.state import VICTORY_POINTS, side_name
from engine.series.territory import DESTROYED, controller
from engine.variants.oil import HOUSE, RULE

RULES = Rules(rank=40)

OIL_EACH_TURN = Constant("oil-each-turn")
OIL_LAST_INTACT = Constant("oil-last-intact")
OIL_LAST_STRIKE_1 = Constant("oil-last-strike-1")
OIL_LAST_STRIKE_2 = Constant("oil-last-strike-2")
OIL_LAST_DESTROYED = Constant("oil-last-destroyed")
OIL_ENDS_FROM = Constant("oil-ends-from")
OIL_ENDS_ON = Constant("oil-ends-on")

# By the level of its marker.
LAST_TURN = (OIL_LAST_INTACT, OIL_LAST_STRIKE_1, OIL_LAST_STRIKE_2, OIL_LAST_DESTROYED)


def yields(view: View, side: str, *, last: bool) -> list[int]:
    """Return what each facility that the side holds would bring at the end of a turn."""
    sites = (site for site in installations(view.components).values() if site.kind == "petroleum")
    markers = [level(view, site.id) for site in sites if controller(view, site.place) == side]
    if last:
        return [view.const(LAST_TURN[marker]) for marker in markers]
    return [view.const(OIL_EACH_TURN) for marker in markers if marker < DESTROYED]


def _is_last(game: Game) -> bool:
    if game.turn >= game.scenario.turns:
        return True
    due = game.turn >= game.const(OIL_ENDS_FROM)
    results = ("this is the last turn", "the war goes on")
    return due and roll_at_most(game, game.const(OIL_ENDS_ON), "A cease-fire", results, HOUSE)


@RULES.step("victory")
def victory(game: Game, _: str) -> None:
    last, sides = _is_last(game), game.scenario.sides
    for side in sides:
        held = yields(game, side, last=last)
        why = f"holding {len(held)} petroleum facilit{'y' if len(held) == 1 else 'ies'}{' at the end' if last else ''}"
        award(game, side, sum(held), why, RULE)
    if last:
        points = {side: game.track(VICTORY_POINTS, side) for side in sides}
        leaders = [side for side in sides if points[side] == max(points.values())]
        totals = listed(
            (f"{side_name(side)} {points[side]}" for side in sorted(sides, key=lambda s: -points[s])), "and"
        )
        game.end(leaders[0] if len(leaders) == 1 else None, f"the victory points are {totals}", RULE)
