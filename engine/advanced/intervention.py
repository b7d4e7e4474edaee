"""Intervention Levels, and nations that join in or go further during the game (GSR 17.2.1, 17.3.2, 17.4.2)."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from engine.advanced.decisions import InterventionChoice
from engine.advanced.events import ChoiceNoted, InterventionSet
from engine.advanced.nations import POWERS, withdrawing
from engine.advanced.orders import Intervene
from engine.advanced.state import Intentions
from engine.advanced.targets import RUNWAYS, Target
from engine.components.scenario import read_needs
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules, Trigger, Value, allowed
from engine.core.state import Run
from engine.core.view import View
from engine.iran.gulf_allies import MAY_INTERVENE, intervene, open_box
from engine.iran.state import Diplomacy
from engine.series.reinforcements import in_effect
from engine.series.scoring import score
from engine.series.state import INTERVENTION_LEVEL, Coalition

RULES = Rules(rank=10)
FULL = 4
SEAL = "the Intervention Levels"
# The nation whose track each slot of the order sets. The UK's stands for the whole Commonwealth.
NATIONS = {"cw": "UK", "fr": "FR", "ru": "RU", "prc": "PRC"}
DISTRACTED: Value[None, bool] = Value()
# Every nation has the level that it starts the game with, and no unit has been set up.
LEVELS_SETTLED: Trigger[None] = Trigger()

DISTRACTION_LEVEL = Constant("distraction-level")
INTERVENTION_COST = Constants("intervention-{}-{}", product(("UK", "FR", "RU", "PRC"), (1, 2, 3, 4)))


def distracted(view: View) -> bool:
    """Return whether GSR 17.9 is in play, as a scenario of its own or laid over another."""
    return DISTRACTED(view, None, bool(view.fixed("distraction")))


def price(view: View, nation: str, level: int) -> int:
    return view.const(INTERVENTION_COST[nation, level]) if level else 0


@RULES.step("intervention")
def intervention(game: Game, _: str) -> None:
    game.put(Intentions())
    game.push(Run("open-intervention"))
    game.ask(*(InterventionChoice(side) for side in game.scenario.sides))


def _levels(order: Intervene) -> dict[str, int]:
    return {nation: getattr(order, slot) for slot, nation in NATIONS.items() if getattr(order, slot)}


@RULES.answer(InterventionChoice, Intervene)
class ChooseLevels(Answer[InterventionChoice, Intervene]):
    secret = True

    def check(self, view: View, decision: InterventionChoice, order: Intervene) -> None:
        levels = _levels(order)
        for nation, level in levels.items():
            if view.scenario.side_of[nation] != decision.side:
                raise Illegal(f"The other side chooses for {view.components.nations[nation].name}", "GSR 17.2.1.1")
            if level > FULL:
                raise Illegal(f"An Intervention Level is 0 to {FULL}", "GSR 17.3.2")
        if all(nation in levels for nation in POWERS):
            raise Illegal("Russia or China may intervene, but not both", "GSR 17.2.1.2")
        least = view.const(DISTRACTION_LEVEL)
        if distracted(view) and view.scenario.side_of["PRC"] == decision.side and order.prc < least:
            raise Illegal(
                f"China must intervene at level {least} or more", "GSR 17.9", f"Give 'intervene prc {least}'."
            )

    def apply(self, game: Game, decision: InterventionChoice, order: Intervene) -> None:
        game.close(decision)
        game.put(Intentions({**game.get(Intentions).levels, decision.side: _levels(order)}))
        words = (
            ", ".join(f"{slot.upper()} {getattr(order, slot)}" for slot in NATIONS if getattr(order, slot)) or "none"
        )
        game.tell(ChoiceNoted(f"Your Intervention Levels: {words}"), only=[decision.side])
        game.seal(decision.side, SEAL, words)

    def offer(self, view: View, decision: InterventionChoice, draft: Draft, slot: str) -> Iterable[Word]:
        return range(1, FULL + 1) if view.scenario.side_of[NATIONS[slot]] == decision.side else ()


@RULES.answer(InterventionChoice, Done)
class ChooseNone(Answer[InterventionChoice, Done]):
    secret = True

    def check(self, view: View, decision: InterventionChoice, order: Done) -> None:
        ChooseLevels().check(view, decision, Intervene())

    def apply(self, game: Game, decision: InterventionChoice, order: Done) -> None:
        ChooseLevels().apply(game, decision, Intervene())


@RULES.step("open-intervention")
def open_intervention(game: Game, _: str) -> None:
    chosen = game.get(Intentions).levels
    game.put(Intentions())
    game.unseal(SEAL)
    for side in game.scenario.sides:
        for nation, level in chosen.get(side, {}).items():
            game.set_track(INTERVENTION_LEVEL, nation, level)
            intervene(game, *(other.id for other in game.components.nations.values() if other.pool == nation))
            game.tell(InterventionSet(nation, level, "its side's choice", "GSR 17.2.1.1"))
            why = f"intervention at level {level}"
            score(game, game.enemy(side), price(game, nation, level), why, "GSR 17.2.1.2", this_turn=False)


@RULES.step("intervention-allocations")
def intervention_allocations(game: Game, _: str) -> None:
    """Add the points that the nations that have just joined bring to the set-up."""
    for allocation in game.scenario.allocations:
        joined = read_needs(allocation.needs).name in game.components.nations and in_effect(game, allocation.needs)
        if joined and 0 in allocation.turns:
            game.add_to_track(allocation.track, allocation.owner, allocation.amount)
    LEVELS_SETTLED(game, None)


def _from_now(game: Game, needs: Iterable[str]) -> None:
    coalition = game.get(Coalition)
    game.put(replace(coalition, since=coalition.since | dict.fromkeys(needs, max(1, game.turn))))


def go_all_in(game: Game, nation: str, why: str, rule: str) -> None:
    """Bring a nation that has an Intervention Level up to the full level."""
    if (level := game.track(INTERVENTION_LEVEL, nation)) < FULL:
        _from_now(game, (f"{nation}:{higher}" for higher in range(level + 1, FULL + 1)))
        game.set_track(INTERVENTION_LEVEL, nation, FULL)
        game.tell(InterventionSet(nation, FULL, why, rule))


def join_the_war(game: Game, box: str, why: str, rule: str) -> None:
    """Bring a Gulf Ally into the war. Its forces come with this turn's reinforcements."""
    nation, diplomacy = game.board.boxes[box].nation, game.get(Diplomacy)
    if box not in game.get(Coalition).boxes and not withdrawing(game, nation) and allowed(MAY_INTERVENE, game, box):
        game.put(replace(diplomacy, basing=tuple(dict.fromkeys((*diplomacy.basing, box)))))
        open_box(game, box)
        intervene(game, nation)
        _from_now(game, [nation])
        game.tell(InterventionSet(nation, FULL, why, rule))


def provoke(game: Game, target: Target) -> None:
    """An air or missile strike provokes, whatever comes of it. A raid is deniable."""
    if target.kind in RUNWAYS and target.place in game.get(Diplomacy).basing:
        join_the_war(game, target.place, f"the strike on {target.name}", "GSR 17.4.2")
