"""A failed contested sea movement roll: turning back, or sailing on with a hit (SR 25.4)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.damage.hits import harm
from engine.advanced.naval.hits import TroopLosses
from engine.advanced.naval.orders import Continue, Gauntlet
from engine.advanced.naval.retreat import forget_the_hit
from engine.advanced.targets import known, level
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Verdict
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series.casualties import survivors
from engine.series.naval.voyages import LOSES_CARGO, MAY_SAIL_ON, TURNED_BACK, Result, Voyage

RULES = Rules(rank=220)
RULES.may_decline(Gauntlet)
RULE = "SR 25.4"
WHY = "contested sea movement"
# A voyage that has failed a roll, as it would sail on.
UNDER_FIRE: Verdict[None, Voyage] = Verdict()


@RULES.on(MAY_SAIL_ON)
def only_ships(view: View, voyage: Voyage, _: bool) -> bool:
    """Sea transport always turns back, and so do patrol boats (GSR 5.5.2.4)."""
    return voyage.manner == "sail" and bool(voyage.units)


@RULES.on(LOSES_CARGO)
def not_if_it_turns_back(view: View, voyage: Voyage, _: bool) -> bool:
    return False


@RULES.on(TURNED_BACK)
def abort_or_take_a_strike(game: Game, outcome: tuple[Voyage, Result]) -> None:
    voyage, result = outcome
    if MAY_SAIL_ON(game, voyage, False):
        game.ask(Gauntlet(voyage.side, UNDER_FIRE(game, None, voyage), 1 if result == "aborts" else 2))


def vessels(view: View, voyage: Voyage) -> list[Unit]:
    """Return the ships that make a voyage. Sea transport has none, unless it is aboard some (SS4 4.10)."""
    ids = (unit.at if unit.at in view.units else unit.id for unit in view.pick(voyage.units))
    return [unit for unit in view.pick(dict.fromkeys(ids)) if unit.counter.ship]


def bearers(view: View, decision: Gauntlet) -> list[Unit]:
    """Return the ships that could take the hit, first the one that it would hurt least."""
    fleet = vessels(view, decision.voyage)
    return sorted(fleet, key=lambda s: (level(view, s.id), len(view.at(s.id)), s.counter.kind in ("cvn", "cv")))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SailOnward(Step):
    """What is left of a voyage after its hit goes on to the next roll."""

    tag = "sail-onward"
    voyage: Voyage

    def run(self, game: Game) -> None:
        voyage = self.voyage
        afloat = tuple(unit.id for unit in survivors(game, voyage.units))
        if afloat:
            berths = tuple(berth for id, berth in zip(voyage.units, voyage.berths, strict=False) if id in afloat)
            game.push(replace(voyage, units=afloat, berths=berths, passed=voyage.passed or len(voyage.places)))


@RULES.answer(Gauntlet, Continue)
class SailOn(Answer[Gauntlet, Continue]):
    def check(self, view: View, decision: Gauntlet, order: Continue) -> None:
        fleet = [ship.id for ship in bearers(view, decision)]
        if order.ship and order.ship not in fleet:
            advice = f"Choose {listed(fleet)}." if fleet else ""
            raise Illegal(f"{view.name(order.ship)} is not one of the ships under fire", RULE, advice)

    def apply(self, game: Game, decision: Gauntlet, order: Continue) -> None:
        game.close(decision)
        game.push(SailOnward(decision.voyage))
        if fleet := bearers(game, decision):
            ship = order.ship or fleet[0].id
            harm(game, game.enemy(decision.side), known(game, ship), decision.level, WHY, RULE)
            forget_the_hit(game, ship)
        else:
            game.push(TroopLosses(decision.voyage.units, decision.level, WHY))

    def offer(self, view: View, decision: Gauntlet, draft: Draft, slot: str) -> Iterable[str]:
        fleet = bearers(view, decision)
        return [ship.id for ship in fleet] if len(fleet) > 1 else ()
