"""What happens when a base is overrun or captured (SR 6.3.1, 6.5.1.3, 6.5.4), and to a base that is too full."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Decision, Run, Step
from engine.core.view import Unit, View
from engine.series.air.airmobile import forbid_lifter
from engine.series.air.defense import ESCORTED, escorts
from engine.series.air.flights import runways
from engine.series.air.forms import forbid_form
from engine.series.air.helicopters import (
    OVERRUN,
    bases,
    berths,
    overfills,
    require_base,
    require_berths,
    require_rebasing_reach,
)
from engine.series.air.lift import LANDED, Lift, in_company, missions_of, take_off
from engine.series.air.points import lose_air_point
from engine.series.casualties import eliminate, lose_step, survivors
from engine.series.decisions import Movement
from engine.series.events import Tested
from engine.series.orders import Fly
from engine.series.rolls import roll_at_most
from engine.series.segments import MOVEMENT_BEGAN
from engine.series.state import CAPTURED_POINT_LOST, CROWDING, FLOWN, FLOWN_TWICE
from engine.series.territory import CAPTURED, ENTERED, MAY_ENTER, Presence, Visit, owner, working

RULES = Rules(rank=170)

CAPTURED_HELICOPTER_DESTROYED = Constant("captured-helicopter-destroyed")
CAPTURED_HELICOPTER_DAMAGED = Constant("captured-helicopter-damaged")

# The enemy has entered a base that still stands, or one that is gone; it has taken control; or it was overfilled.
Cause = Literal["overrun", "lost", "captured", "crowded"]
CAUSE_RULES = {"overrun": "SR 6.5.1.3", "lost": "SR 6.5.1.3", "captured": "SR 6.5.4", "crowded": "SR 6.5.1.1"}


@dataclass(frozen=True, slots=True)
class Rebasing(Decision):
    """The side finds new bases for these helicopters, with `fly`. After an overrun, `done` leaves them there."""

    tag = "rebasing"
    units: tuple[str, ...]
    cause: Cause


def _enemy_helicopters(view: View, presence: Presence) -> tuple[str, ...]:
    there = view.at(presence.place)
    return tuple(unit.id for unit in there if unit.counter.helicopter and view.hostile(presence.side, unit.side))


@RULES.on(ENTERED)
def base_overrun(game: Game, presence: Presence) -> None:
    """The owner is asked afresh at each entry, but only once for units that come in together (SR 6.5.1.3)."""
    ids = _enemy_helicopters(game, presence)
    if not ids or not any(unit.counter.combatant for unit in game.pick(presence.units)):
        return
    game.mark((*ids, *presence.units), OVERRUN)
    standing = berths(game, game.units[ids[0]].side, presence.place)
    for step in (Run("end-overrun"), Evacuate(ids, "overrun" if standing else "lost")):
        if step not in game.agenda:
            game.push(step)


@RULES.step("end-overrun")
def end_overrun(game: Game, _: str) -> None:
    game.unmark_all(OVERRUN)


@RULES.on(CAPTURED)
def airbase_captured(game: Game, presence: Presence) -> None:
    """An airbase in the enemy's own country may cost it an Air Point for good (SR 6.3.1)."""
    hex = game.board.hexes.get(presence.place)
    loser = owner(game, presence.place)
    if not hex or hex.air != "airbase" or not game.hostile(presence.side, loser):
        return
    what = f"Air Points caught on the ground at {game.name(hex.id)}"
    if roll_at_most(game, game.const(CAPTURED_POINT_LOST), what, ("one is lost", "none is lost"), "SR 6.3.1"):
        lose_air_point(game, loser, f"the fall of {game.name(hex.id)}", "SR 6.3.1")


@RULES.on(CAPTURED)
def helicopters_caught(game: Game, presence: Presence) -> None:
    """Each helicopter that is still there when control passes is rolled for, and then has to leave (SR 6.5.4)."""
    ids = _enemy_helicopters(game, presence)
    damaged = game.const(CAPTURED_HELICOPTER_DAMAGED)
    why = "caught at its base"
    for id in ids:
        roll = game.roll()
        what = f"{game.name(id)} caught at {game.name(presence.place)}"
        if roll.total <= game.const(CAPTURED_HELICOPTER_DESTROYED):
            game.tell(Tested(what, roll, damaged, "it is destroyed", "SR 6.5.4"))
            eliminate(game, id, why, "SR 6.5.4")
        elif roll.total <= damaged:
            game.tell(Tested(what, roll, damaged, "it is hit", "SR 6.5.4"))
            lose_step(game, id, why, "SR 6.5.4")
        else:
            game.tell(Tested(what, roll, damaged, "it escapes", "SR 6.5.4"))
    if ids:
        game.push(Evacuate(ids, "captured"))


@RULES.on(MOVEMENT_BEGAN)
def crowded_bases(game: Game, segment: Movement) -> None:
    """A helicopter that fled to a full base moves on in the next turn, and this is its last chance (SR 6.5.1.1)."""
    ids = tuple(unit.id for unit in game.forces(segment.side) if CROWDING in unit.marks and FLOWN not in unit.marks)
    if ids and segment.kind == "basic":
        game.push(Evacuate(ids, "crowded"))


@RULES.on(LANDED)
def rebased(game: Game, lift: Lift) -> None:
    """Rebasing uses up a turn's missions (SR 6.5.1.2). A base that falls at the turn's end costs none of the next."""
    if lift.manner != "rebase":
        return
    if FLOWN in game.units[lift.unit].marks:
        game.mark([lift.unit], FLOWN_TWICE)
    if overfills(game, lift.to, [game.units[lift.unit]]):
        game.mark([lift.unit], CROWDING)
    else:
        game.unmark(lift.unit, CROWDING)


def require_refuge(view: View, units: list[Unit], to: str, cause: Cause) -> None:
    """From an overrun they need a runway (SR 6.5.1.3). Any that flee may overfill one, but no other base."""
    runway = to in runways(view, units[0].side) and working(view, to, "air")
    for unit in units:
        if unit.at == to:
            raise Illegal(f"{unit.name} is already at {view.name(to)}")
        MAY_ENTER(view, Visit(unit, to))
        require_base(view, unit, to)
        if cause in ("overrun", "lost") and not runway:
            reason = f"A helicopter flees only to an airfield, an airbase or a Holding Box, and not to {view.name(to)}"
            raise Illegal(reason, "SR 6.5.1.3")
        require_rebasing_reach(view, unit, to)
    if cause == "crowded" or not runway:
        require_berths(view, to, units)


def refuges(view: View, unit: Unit, cause: Cause) -> Iterator[str]:
    return (base for base in bases(view, unit.side) if allowed(require_refuge, view, [unit], base, cause))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Evacuate(Step):
    """This asks where helicopters go. One that has lost its base and can reach no other is eliminated (SR 6.5.1.3)."""

    tag = "evacuate"
    units: tuple[str, ...]
    cause: Cause

    def run(self, game: Game) -> None:
        able = []
        for unit in survivors(game, self.units):
            if any(refuges(game, unit, self.cause)):
                able.append(unit)
            elif self.cause == "crowded" and not overfills(game, unit.at, [unit]):
                game.unmark(unit.id, CROWDING)
            elif self.cause in ("lost", "captured"):
                eliminate(game, unit.id, "no airfield or airbase in reach", "SR 6.5.1.3")
        if able:
            game.ask(Rebasing(able[0].side, tuple(unit.id for unit in able), self.cause))


@RULES.answer(Rebasing, Fly)
class FlyOut(Answer[Rebasing, Fly]):
    """Neither the weather nor its missions keep a helicopter from fleeing, and no abort turns it back."""

    def lifts(self, view: View, decision: Rebasing, order: Fly) -> list[Lift]:
        fleeing = decision.cause != "crowded"
        return in_company((Lift(id, "rebase", order.to, order.escort, fleeing=fleeing) for id in order.units), order)

    def check(self, view: View, decision: Rebasing, order: Fly) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            if unit.id not in decision.units:
                advice = f"This is about {listed(decision.units, 'and')}."
                raise Illegal(f"{unit.name} can't rebase now", CAUSE_RULES[decision.cause], advice)
            forbid_form(unit, order.form)
        forbid_lifter(order, units)
        require_refuge(view, units, order.to, decision.cause)
        ESCORTED(view, missions_of(view, self.lifts(view, decision, order)))

    def apply(self, game: Game, decision: Rebasing, order: Fly) -> None:
        game.close(decision)
        if rest := tuple(id for id in decision.units if id not in order.units):
            game.push(Evacuate(rest, decision.cause))
        if decision.cause != "captured":
            game.mark(order.units, FLOWN)
        take_off(game, self.lifts(game, decision, order))

    def offer(self, view: View, decision: Rebasing, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "units":
            return decision.units
        if slot == "to":
            return bases(view, decision.side)
        return escorts(view, decision.side) if slot == "escort" else ()


@RULES.answer(Rebasing, Done)
class StayPut(Answer[Rebasing, Done]):
    def check(self, view: View, decision: Rebasing, order: Done) -> None:
        if decision.cause != "overrun":
            raise Illegal(f"{listed(decision.units, 'and')} must rebase", CAUSE_RULES[decision.cause], "Use 'fly'.")

    def apply(self, game: Game, decision: Rebasing, order: Done) -> None:
        game.close(decision)
