"""Strikes in surface combat. Those that are declared together are all rolled before any takes effect (SR 17.3)."""

from dataclasses import dataclass, replace

from engine.advanced.air.missions import Delivery, mission
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.air.sortie import Approach
from engine.advanced.naval.events import SalvoDeclared
from engine.advanced.naval.search import give_away
from engine.advanced.strikes.events import GoingIn
from engine.advanced.strikes.table import Blow, apply_result, by_unit, rated_row, roll_strike
from engine.advanced.targets import known
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Corner, Run, Step
from engine.core.view import View

RULES = Rules(rank=208)
BOATS = "patrol boats"


@dataclass(frozen=True, slots=True)
class Salvo:
    """`firer` is a ship, or BOATS with their naval strike `value`."""

    side: str
    firer: str
    target: str
    value: int = 0

    def package(self, view: View) -> Package:
        """Return what the target's close-in guns fire at."""
        return Package(self.side, "salvo", known(view, self.target).place, (MISSILE,), target=self.target)

    def blow(self, view: View, package: Package | None = None) -> Blow:
        target = known(view, self.target)
        if self.firer == BOATS:
            blow = Blow(self.side, BOATS, rated_row("naval", self.value), target)
        else:
            blow = by_unit(view.units[self.firer], target)
        return replace(blow, burdens=package.borne_by(MISSILE)) if package else blow


@dataclass(frozen=True, slots=True)
class Salvoes(Corner):
    """These salvoes have been `declared`, and those in `hits` have been rolled, each with its result."""

    tag = "salvoes"
    declared: tuple[Salvo, ...] = ()
    hits: tuple[tuple[Salvo, int], ...] = ()


def declare(game: Game, salvo: Salvo) -> None:
    salvoes = game.get(Salvoes)
    game.put(replace(salvoes, declared=(*salvoes.declared, salvo)))
    game.tell(SalvoDeclared(salvo.side, salvo.firer, salvo.target))


@RULES.step("fire-salvoes")
def fire_salvoes(game: Game, _: str) -> None:
    if declared := game.get(Salvoes).declared:
        game.push(*map(SalvoFired, declared), Run("salvo-results"))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SalvoFired(Step):
    tag = "salvo-fired"
    salvo: Salvo

    def run(self, game: Game) -> None:
        package = self.salvo.package(game)
        game.tell(GoingIn(package, self.salvo.firer))
        game.push(Approach(package, SalvoArrives(self.salvo)))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SalvoArrives(Delivery):
    tag = "salvo-arrives"
    salvo: Salvo

    def run(self, game: Game) -> None:
        if amount := roll_strike(game, self.salvo.blow(game, mission(game, self.mission))):
            salvoes = game.get(Salvoes)
            game.put(replace(salvoes, hits=(*salvoes.hits, (self.salvo, amount))))


@RULES.step("salvo-results")
def salvo_results(game: Game, _: str) -> None:
    """Every ship that fired is point detected (SR 17.1.2)."""
    salvoes = game.get(Salvoes)
    game.put(Salvoes())
    give_away(game, (salvo.firer for salvo in salvoes.declared if salvo.firer != BOATS), "point", "opening fire")
    game.push(*(SalvoHits(salvo, amount) for salvo, amount in salvoes.hits))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SalvoHits(Step):
    tag = "salvo-hits"
    salvo: Salvo
    amount: int

    def run(self, game: Game) -> None:
        apply_result(game, self.salvo.blow(game), self.amount)
