"""Choosing bases for air units as they arrive, and rebasing in the Reorganization Phase (SR 25.2, GSR 8.4, 13.6)."""

from collections.abc import Iterable, Sequence

from engine.advanced.air import forces
from engine.advanced.air.arrivals import PRINTED_BASE
from engine.advanced.air.bases import bases_for, homeless, natural_base
from engine.advanced.air.events import AircraftStationed
from engine.advanced.air.orders import Receiving, Relocating, Station, Stationing
from engine.advanced.air.state import AirBox
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules, Trigger, allowed
from engine.core.state import Decision
from engine.core.view import View
from engine.series import limits
from engine.series.air.airmobile import Airmobile
from engine.series.air.helicopters import bases as helicopter_bases
from engine.series.air.helicopters import require_unflown
from engine.series.air.lift import Lift, land
from engine.series.decisions import Movement
from engine.series.orders import Fly
from engine.series.state import FLOWN

RULES = Rules(rank=74)
RULE = "SR 25.2"

REBASED = Limits[str]("phase", "rebased {}")
# The chance to rebase has come.
REBASING_BEGINS: Trigger[None] = Trigger()


def _named(view: View, word: str) -> str:
    """A base is typed in lower case, which a ship's id is not."""
    return word.upper() if word.upper() in view.units else word


def _require_free(view: View, decision: Decision, plane: forces.Plane) -> None:
    if not plane.steps:
        raise Illegal(f"{plane.id} has been eliminated", RULE)
    if isinstance(decision, Relocating):
        if limits.used(view, REBASED[plane.id]):
            raise Illegal(f"{plane.id} has already rebased this turn", RULE)
        if forces.set_aside(view, plane):
            raise Illegal(f"{plane.id} is set aside until {view.name(plane.base)} returns", "SR 27.4.1")
    elif isinstance(decision, Receiving) and plane.id not in decision.aircraft:
        raise Illegal(f"{plane.id} has not just arrived, and rebases in the Reorganization Phase", RULE)
    elif PRINTED_BASE(view, plane.counter, ""):
        raise Illegal(f"{plane.id} begins at {forces.base_name(view, plane.base)}, and can rebase later", RULE)


def other_bases(view: View, plane: forces.Plane) -> list[str]:
    return [base for base in bases_for(view, plane.counter) if base != plane.base]


def mobile(view: View, decision: Decision) -> list[forces.Plane]:
    """Return the air units that could be given another base now."""
    own = (plane for plane in forces.planes(view).values() if plane.side == decision.side)
    return [plane for plane in own if allowed(_require_free, view, decision, plane) and other_bases(view, plane)]


def box_after_rebasing(plane: forces.Plane) -> AirBox:
    return "flown" if plane.box == "ready" else "aborted"


def rebase(game: Game, flight: Sequence[forces.Plane], base: str) -> None:
    """Fly rebasing missions, which cost each air unit its next turn at least."""
    game.tell(AircraftStationed(flight[0].side, tuple(plane.id for plane in flight), base, arriving=False))
    for plane in flight:
        limits.spend(game, REBASED[plane.id])
        forces.change_planes(game, [plane.id], base=base)
    for box in dict.fromkeys(map(box_after_rebasing, flight)):
        forces.send(game, [plane for plane in flight if box_after_rebasing(plane) == box], box, "rebasing", RULE)


# A plan's `station` is for the first decision that takes it, which is the innermost of these.
@RULES.answer(Stationing, Station)
@RULES.answer(Receiving, Station)
@RULES.answer(Relocating, Station)
class ChangeBase(Answer[Decision, Station]):
    def check(self, view: View, decision: Decision, order: Station) -> None:
        for plane in forces.own_planes(view, decision.side, order.aircraft):
            _require_free(view, decision, plane)
            if _named(view, order.base) not in (others := other_bases(view, plane)):
                advice = f"It can go to {listed(others)}." if others else ""
                raise Illegal(f"{plane.id} can't rebase to {order.base[:40]}", "GSR 13.6", advice)

    def apply(self, game: Game, decision: Decision, order: Station) -> None:
        base = _named(game, order.base)
        if isinstance(decision, Relocating):
            rebase(game, [forces.planes(game)[id] for id in order.aircraft], base)
        else:
            forces.change_planes(game, order.aircraft, base=base)
            game.tell(AircraftStationed(decision.side, order.aircraft, base, arriving=False))

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        chosen = draft.all("aircraft")
        if slot == "base":
            first = forces.planes(view).get(chosen[0]) if chosen else None
            return [base.lower() for base in other_bases(view, first)] if first else ()
        flight = mobile(view, decision)
        bases = dict.fromkeys(plane.base for plane in flight)
        return [id for at in bases for id in forces.one_of_each((p for p in flight if p.base == at), chosen)]


RULES.may_decline(Stationing)
RULES.may_decline(Receiving)


@RULES.step("rebase-aircraft")
def rebase_aircraft(game: Game, _: str) -> None:
    REBASING_BEGINS(game, None)
    game.ask(*(Relocating(side) for side in game.scenario.sides))


@RULES.answer(Relocating, Done)
class RebaseNoMore(Answer[Relocating, Done]):
    def apply(self, game: Game, decision: Relocating, order: Done) -> None:
        """Air units at a withdrawing Gulf Ally's base have to leave it now (GSR 14.3.9.7)."""
        game.close(decision)
        for plane in homeless(game):
            if plane.side == decision.side and plane.steps:
                rebase(game, [plane], natural_base(game, plane.counter))


@RULES.answer(Relocating, Fly)
class RebaseHelicopters(Answer[Relocating, Fly]):
    """A helicopter that has flown no mission rebases as it would in a movement segment, but under no fire."""

    def lifts(self, view: View, decision: Relocating, order: Fly) -> list[Lift]:
        """Return the lifts that are rolled for, of which there are none."""
        return []

    def check(self, view: View, decision: Relocating, order: Fly) -> None:
        for unit in view.own(decision.side, order.units):
            if not unit.counter.helicopter:
                raise Illegal(f"{unit.name} can't move now: only air units and attack helicopters rebase", RULE)
        if order != Fly(order.units, order.to):
            raise Illegal("Helicopters that rebase now meet no air defense, and go alone", RULE)
        Airmobile().check(view, Movement(decision.side, "basic"), order)

    def apply(self, game: Game, decision: Relocating, order: Fly) -> None:
        game.mark(order.units, FLOWN)
        land(game, [Lift(id, "rebase", order.to, 0) for id in order.units])

    def offer(self, view: View, decision: Relocating, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "units":
            helicopters = (unit for unit in view.forces(decision.side) if unit.counter.helicopter)
            return [unit.id for unit in helicopters if allowed(require_unflown, unit)]
        return helicopter_bases(view, decision.side) if slot == "to" else ()
