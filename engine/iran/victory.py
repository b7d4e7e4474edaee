"""Petroleum, objectives and the end of the game (GSR 2.7, 15.2, 15.3, 17.1)."""

from collections.abc import Callable, Iterable

from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Value
from engine.core.state import Seals
from engine.core.view import View, unchanging
from engine.iran.decisions import TargetChoice
from engine.iran.events import TargetChosen
from engine.iran.orders import Target
from engine.iran.state import VICTORY_ATTEMPTS, Missiles
from engine.series.rolls import roll_at_most
from engine.series.scoring import score
from engine.series.state import ALLIED, NON_ALLIED, VICTORY_POINTS
from engine.series.territory import controller, destroyed, in_play

RULES = Rules(rank=170)

TARGET = "the target port"

# Whether a side that has the lead for it may roll for automatic victory.
MAY_ROLL_FOR_VICTORY: Value[str, bool] = Value()

VP_PETROLEUM_ALLIED = Constant("vp-petroleum-allied")
VP_PETROLEUM_IRAN = Constant("vp-petroleum-iran")
VP_END_PETROLEUM = Constant("vp-end-petroleum")
VP_END_MISSILE = Constant("vp-end-missile")
AUTOMATIC_VICTORY = Constants("automatic-victory-{}", (1, 2, 4, 6))


def facilities(view: View) -> list[str]:
    return [place for place in _petroleum(view) if in_play(view, place) and not destroyed(view, place, "petroleum")]


@unchanging
def _petroleum(view: View) -> list[str]:
    hexes = (id for id, hex in view.board.hexes.items() if hex.installation == "petroleum")
    return [*hexes, *(id for id, box in view.board.boxes.items() if box.installation == "petroleum")]


@unchanging
def _settlements(view: View, landmass: str) -> tuple[str, ...]:
    on_it = (hex for hex in view.board.hexes.values() if hex.landmass == landmass and hex.land)
    return tuple(hex.id for hex in on_it if hex.size or hex.air or hex.installation == "petroleum")


def objectives(view: View) -> list[str]:
    """Return the places that decide the scenario, as everyone knows them."""
    kind, named = view.fixed("victory"), view.fixed("objective")
    if view.scenario.variant == "bootless":
        return []
    if kind == "landmass":
        return list(_settlements(view, named))
    return named.split() if kind == "target" or view.scenario.variant == "insurgency" else facilities(view)


def target(view: View) -> str:
    """Return the Allies' secret port, if this view may see it."""
    return next((seal.value for seal in view.get(Seals).seals if seal.what == TARGET), "")


def lead(view: View) -> int:
    """Return the Allies' lead in victory points."""
    return view.track(VICTORY_POINTS, ALLIED) - view.track(VICTORY_POINTS, NON_ALLIED)


@RULES.step("choose-target")
def choose_target(game: Game, side: str) -> None:
    game.ask(TargetChoice(side))


@RULES.answer(TargetChoice, Target)
class ChooseTarget(Answer[TargetChoice, Target]):
    secret = True

    def check(self, view: View, decision: TargetChoice, order: Target) -> None:
        if order.port not in objectives(view):
            raise Illegal(f"The target must be {listed(map(view.name, objectives(view)))}", view.scenario.rule)

    def apply(self, game: Game, decision: TargetChoice, order: Target) -> None:
        game.close(decision)
        game.tell(TargetChosen(order.port), only=[decision.side])
        game.seal(decision.side, TARGET, order.port)

    def offer(self, view: View, decision: TargetChoice, draft: Draft, slot: str) -> Iterable[str]:
        return objectives(view)


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def _score_facilities(
    game: Game, side: str, sites: list[str], constant: Constant, rule: str, this_turn: bool = False
) -> None:
    held = sum(controller(game, place) == side for place in sites)
    why = f"holding {_count(held, 'petroleum facility', 'petroleum facilities')}"
    score(game, side, held * game.const(constant), why, rule, this_turn=this_turn)


@RULES.step("petroleum")
def petroleum(game: Game, _: str) -> None:
    """Only the Allies' points count toward the initiative."""
    _score_facilities(game, NON_ALLIED, facilities(game), VP_PETROLEUM_IRAN, "GSR 2.7")
    _score_facilities(game, ALLIED, facilities(game), VP_PETROLEUM_ALLIED, "GSR 2.7", this_turn=True)


@RULES.step("victory")
def victory(game: Game, _: str) -> None:
    if _wins_outright(game):
        game.end(ALLIED, f"automatic victory, with a lead of {lead(game)} points", "GSR 15.2")
    elif game.turn >= game.last_turn:
        VERDICTS[game.fixed("victory")](game)


def _wins_outright(game: Game) -> bool:
    """The Allies roll in every turn in which they have the lead that the scenario asks for (SR 12.2, GSR 15.2)."""
    needed = game.fixed("automatic-victory", ALLIED)
    if not needed or lead(game) < int(needed) or game.get(Missiles).real_left:
        return False
    if not MAY_ROLL_FOR_VICTORY(game, ALLIED, True):
        return False
    game.add_to_track(VICTORY_ATTEMPTS, ALLIED, 1)
    attempt = game.track(VICTORY_ATTEMPTS, ALLIED)
    most = game.const(AUTOMATIC_VICTORY[max(first for first in AUTOMATIC_VICTORY if first <= attempt)])
    return roll_at_most(
        game, most, f"Automatic victory, attempt {attempt}", ("Iran gives in", "the war goes on"), "SR 12.2"
    )


def _by_landmass(game: Game) -> None:
    if kept := [game.name(place) for place in objectives(game) if controller(game, place) != ALLIED]:
        game.end(NON_ALLIED, f"the Allies do not hold {listed(kept)}", game.scenario.rule)
    else:
        game.end(ALLIED, f"the Allies hold every objective on {game.fixed('objective')}", game.scenario.rule)


def _by_target(game: Game) -> None:
    held = controller(game, target(game)) == ALLIED
    reason = f"the Allies {'hold' if held else 'do not hold'} their target, {game.name(target(game))}"
    game.end(ALLIED if held else NON_ALLIED, reason, game.scenario.rule)


def _by_points(game: Game) -> None:
    # Unlike a turn's points, these don't depend on damage.
    sites = [place for place in _petroleum(game) if in_play(game, place)]
    _score_facilities(game, NON_ALLIED, sites, VP_END_PETROLEUM, "GSR 15.3")
    intact = sum(bool(site.real) and not site.damaged for site in game.get(Missiles).sites.values())
    why = f"{_count(intact, 'Naval SSM', 'Naval SSMs')} undamaged"
    score(game, NON_ALLIED, intact * game.const(VP_END_MISSILE), why, "GSR 15.3", this_turn=False)
    margin = abs(lead(game))
    levels = [(int(level.value), level.owner) for level in game.scenario.special_rules.get("victory-level", ())]
    if reached := max((level for level in levels if level[0] <= margin), default=None):
        winner = ALLIED if lead(game) > 0 else NON_ALLIED
        game.end(winner, f"{reached[1]} victory, by {margin} points", game.scenario.rule)
    else:
        game.end(None, f"only {_count(margin, 'point', 'points')} between the sides", game.scenario.rule)


VERDICTS: dict[str, Callable[[Game], None]] = {"landmass": _by_landmass, "target": _by_target, "points": _by_points}
