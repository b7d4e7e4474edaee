"""Choosing which air units are set aside with a carrier that is sunk (SR 27.4.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air.bases import lose_the_wing
from engine.advanced.air.forces import Plane, change_planes, own_planes, planes
from engine.advanced.air.state import AirForces
from engine.advanced.damage.hits import SHIP_HIT, Result
from engine.advanced.naval.events import WingsExchanged
from engine.advanced.naval.orders import Exchange, WingChoice
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Step
from engine.core.view import View
from engine.series import limits

RULES = Rules(rank=206)
RULES.may_decline(WingChoice)
RULE = "SR 27.4.1"

EXCHANGED = Limits[tuple[str, str]]("phase", "{} exchanged for the loss of {}")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SetWingAside(Step):
    tag = "set-wing-aside"
    carrier: str

    def run(self, game: Game) -> None:
        lose_the_wing(game, self.carrier)


@RULES.on(SHIP_HIT)
def choose_the_wing(game: Game, result: Result) -> None:
    """The owner chooses first, so an air unit that is kept stays in the box where it is."""
    ship = game.units[result.target.id]
    if ship.in_play:
        return
    if exchanges(game, decision := WingChoice(ship.side, ship.id)):
        game.push(SetWingAside(ship.id))
        game.ask(decision)
    else:
        lose_the_wing(game, ship.id)


def _require_exchange(view: View, decision: WingChoice, kept: Plane, given: Plane) -> None:
    """Like goes for like, so that every wing stays whole (SR 30.1)."""
    if not kept.base == kept.counter.carrier == decision.carrier:
        raise Illegal(f"{kept.id} is not of the wing of {view.name(decision.carrier)}", RULE)
    carrier = view.units.get(given.base)
    if not (carrier and carrier.in_play and given.counter.carrier == carrier.id):
        raise Illegal(f"{given.id} is not of the wing of a carrier in play", RULE)
    if (kept.counter.nation, kept.counter.type) != (given.counter.nation, given.counter.type):
        raise Illegal(f"{kept.id} can take the place only of another of its nation and type", RULE)
    for plane in (kept, given):
        if plane.box == "mission" or limits.used(view, EXCHANGED[plane.id, decision.carrier]):
            raise Illegal(f"{plane.id} is on a mission, or has already changed wings", RULE)
    if (kept.steps, kept.pilot, kept.box) == (given.steps, given.pilot, given.box):
        raise Illegal(f"{kept.id} and {given.id} are just alike", RULE)


def exchanges(view: View, decision: WingChoice) -> list[tuple[Plane, Plane]]:
    """Return each air unit of the lost wing, with another that could be set aside in its place."""
    naval = [plane for plane in planes(view).values() if plane.counter.carrier]
    pairs = ((kept, given) for kept in naval if kept.base == decision.carrier for given in naval)
    return [pair for pair in pairs if allowed(_require_exchange, view, decision, *pair)]


@RULES.answer(WingChoice, Exchange)
class ChangeWings(Answer[WingChoice, Exchange]):
    def check(self, view: View, decision: WingChoice, order: Exchange) -> None:
        _require_exchange(view, decision, *own_planes(view, decision.side, [order.kept, order.given]))

    def apply(self, game: Game, decision: WingChoice, order: Exchange) -> None:
        kept, given = own_planes(game, decision.side, [order.kept, order.given])
        carriers = {kept.id: given.base, given.id: kept.base}
        game.put(replace(game.get(AirForces), carriers=game.get(AirForces).carriers | carriers))
        for id, carrier in carriers.items():
            change_planes(game, [id], base=carrier)
            limits.spend(game, EXCHANGED[id, decision.carrier])
        game.tell(WingsExchanged(kept.id, given.id, given.base))

    def offer(self, view: View, decision: WingChoice, draft: Draft, slot: str) -> Iterable[str]:
        pairs = exchanges(view, decision)
        if slot == "kept":
            return dict.fromkeys(kept.id for kept, _ in pairs)
        return [given.id for kept, given in pairs if kept.id == draft.one("kept")]
