"""Russia and China come in (SS4 7.1, special rule 2), and Iran's forces take their places."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.intervention import FULL
from engine.advanced.nations import POWERS, leading_nation
from engine.advanced.state import BOAT_RESERVE
from engine.advanced.supply.state import AT_HOME
from engine.components.vocabulary import Constant
from engine.core.dice import Roll
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.ruleset import Answer, Rules
from engine.core.state import ARRIVING, Allegiances, Decision, Run
from engine.core.view import View
from engine.iran.patrol_boats import boxes_up, move_marker, tracks
from engine.iran.state import IRAN, MISSILE_POINTS
from engine.series.decisions import Placement
from engine.series.reinforcements import AREAS, LAST_RESORT, Area, arrival, arrivals
from engine.series.scoring import concede
from engine.series.state import NON_ALLIED, Coalition, Territory
from engine.variants.oil import HOUSE
from engine.variants.oil.bidding import HouseRulesApply
from engine.variants.opening import join_at

RULES = Rules(rank=20)

OIL_ENTRY_DIE = Constant("oil-entry-die")
OIL_ENTRY_EARLIEST = Constant("oil-entry-earliest")
OIL_ENTRY_PRICE = Constant("oil-entry-price")
OIL_SET_UP_RANGE = Constant("oil-set-up-range")


@dataclass(frozen=True, slots=True)
class Passage(Decision):
    """The side may pay to bring its mechanized units in before this `turn`. It answers with `hasten` or `done`."""

    tag = "passage"
    turn: int


@dataclass(frozen=True, slots=True)
class Hasten(Order):
    tag = "hasten"
    summary = "Pay victory points to bring your mechanized units in sooner"
    example = "hasten 2"
    grammar = (Slot("turns", "number", "how many turns sooner"),)
    turns: int


@dataclass(frozen=True, slots=True)
class Withhold(Order):
    tag = "withhold"
    summary = "Set Russian or Chinese units up at home, until a movement segment brings them in"
    example = "withhold 11Gds"
    grammar = (Slot("units", "unit", "the units", many=True),)
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Withheld(Event):
    tag = "withheld"
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PassageSet(Event):
    """A side's mechanized units come in this turn: as rolled, or without a roll as paid for."""

    tag = "passage-set"
    side: str
    turn: int
    roll: Roll | None = None


RULES.may_decline(Passage)
RULE = "SS4 7.1.2"
NAVY = "IRIN"


@RULES.step("house-rules")
def house_rules(game: Game, _: str) -> None:
    game.tell(HouseRulesApply())


def _come_on(game: Game, side: str, turn: int) -> None:
    """The schedule's rows that need the nation count their turns from this one."""
    coalition = game.get(Coalition)
    game.put(replace(coalition, since={**coalition.since, leading_nation(game, side): turn}))


@RULES.step("powers-enter")
def powers_enter(game: Game, _: str) -> None:
    """Both dice are seen before either side pays."""
    decisions = []
    for nation in POWERS:
        join_at(game, nation, FULL, "this scenario")
        side = game.scenario.side_of[nation]
        roll = game.roll(faces=game.const(OIL_ENTRY_DIE))
        _come_on(game, side, roll.value + 1)
        game.tell(PassageSet(side, roll.value + 1, roll))
        decisions.append(Passage(side, roll.value + 1))
    game.ask(*decisions)


def most_hastened(view: View, decision: Passage) -> int:
    return max(0, decision.turn - view.const(OIL_ENTRY_EARLIEST))


@RULES.answer(Passage, Hasten)
class PayForPassage(Answer[Passage, Hasten]):
    def check(self, view: View, decision: Passage, order: Hasten) -> None:
        most = most_hastened(view, decision)
        if not 1 <= order.turns <= most:
            reason = f"They are due on turn {decision.turn}, and can't be hastened to before turn "
            advice = f"Give 'hasten' with 1 to {most}, or 'done'." if most > 1 else "Give 'hasten 1' or 'done'."
            advice = advice if most else ""
            raise Illegal(f"{reason}{view.const(OIL_ENTRY_EARLIEST)}", RULE, advice)

    def apply(self, game: Game, decision: Passage, order: Hasten) -> None:
        game.close(decision)
        _come_on(game, decision.side, decision.turn - order.turns)
        game.tell(PassageSet(decision.side, decision.turn - order.turns))
        to_each = order.turns * game.const(OIL_ENTRY_PRICE)
        concede(game, decision.side, to_each * (len(game.scenario.sides) - 1), "an opponent's early passage", RULE)

    def offer(self, view: View, decision: Passage, draft: Draft, slot: str) -> Iterable[Word]:
        return range(1, most_hastened(view, decision) + 1)


def may_stay_home(view: View, side: str) -> list[str]:
    if view.turn or view.scenario.variant != "oil":
        return []
    return [unit.id for unit in view.forces(side) if unit.counter.nation in POWERS]


@RULES.step("arrivals")
def with_the_choice_of_staying_home(game: Game, side: str) -> None:
    """A side is asked even if each of its units has only one place on the map."""
    arrivals(game, side)
    asked = any(unit.at == ARRIVING and unit.side == side for unit in game.units.values())
    if may_stay_home(game, side) and not asked:
        game.ask(Placement(side, ()))


@RULES.answer(Placement, Withhold)
class StayAtHome(Answer[Placement, Withhold]):
    """They wait in their Holding Box, and come in as units that were rebuilt there do (GSR 8.8.1)."""

    def check(self, view: View, decision: Placement, order: Withhold) -> None:
        for unit in view.own(decision.side, order.units):
            if unit.id not in may_stay_home(view, decision.side):
                raise Illegal("Only Russian and Chinese units can stay at home, and only at set-up", "SS4 7.1")

    def apply(self, game: Game, decision: Placement, order: Withhold) -> None:
        for id in order.units:
            game.change(id, at=ARRIVING)
        game.mark(order.units, AT_HOME)
        game.tell(Withheld(order.units))

    def offer(self, view: View, decision: Placement, draft: Draft, slot: str) -> Iterable[Word]:
        return may_stay_home(view, decision.side)


@RULES.on(AREAS)
def beside_a_rival(view: View, area: Area) -> Iterator[str]:
    """The branches are set up in the same towns, and those that come later make do with the country around."""
    if area.name == LAST_RESORT and not view.turn and area.unit.counter.nation == IRAN:
        entry, hexes = arrival(view, area.unit.id), view.board.hexes
        for town in (place for place in (entry.default, *entry.where) if place in hexes):
            near = view.board.within(town, view.const(OIL_SET_UP_RANGE))
            yield from (hex for hex in near if hexes[hex].land and hexes[hex].landmass == hexes[town].landmass)


@RULES.step("hold-ground")
def hold_ground(game: Game, _: str) -> None:
    """Each side begins in control of the places where it has set up."""
    ashore = (unit for unit in game.units.values() if game.board.kind(unit.at) in ("land", "island"))
    game.put(replace(game.get(Territory), control={unit.at: unit.side for unit in ashore if unit.counter.ground}))


@RULES.step("coastal-defenses")
def coastal_defenses(game: Game, _: str) -> None:
    """The coastal defenses go with Iran's navy. Only the US has ships, so in its hands they stand down."""
    side = game.get(Allegiances).branches.get(NAVY, game.allied)
    for track in (MISSILE_POINTS, BOAT_RESERVE):
        if side != game.allied:
            game.add_to_track(track, side, game.track(track, NON_ALLIED), "command of the IRIN", HOUSE)
        game.set_track(track, NON_ALLIED, 0)
    if side != game.allied:
        game.push(Run("hide-missiles", side))
        return
    for zone in map(game.board.zone, tracks(game)):
        move_marker(game, zone, -boxes_up(game, zone), "the IRIN's going over to the US")
