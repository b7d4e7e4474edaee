"""Retreat after combat, standing fast, and being unable to retreat (SR 9.8)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Rules, Value
from engine.core.state import Run
from engine.core.view import Unit, View, with_units
from engine.series.air.airmobile import lift_named, offer_lifts, require_one_lift
from engine.series.air.defense import escorts
from engine.series.air.lift import COMPANY_OFFERS, CompanyRequest
from engine.series.beachheads import has_beachhead
from engine.series.casualties import TakeLosses, eliminate, lose_step, loss_takers, survivors
from engine.series.decisions import Withdrawal
from engine.series.ground.attack import battle
from engine.series.ground.column import battle_efficiency, has_city, terrain_of
from engine.series.ground.costs import HEIGHTS
from engine.series.ground.evacuation import evacuate, evacuations, require_escort, require_evacuation
from engine.series.ground.refuges import take_refuge
from engine.series.ground.retreat_paths import (
    Path,
    exposed,
    hemmed_in_by_zones,
    retreat_distance,
    retreat_paths,
    retreats,
)
from engine.series.orders import Lose, Retreat, Stand
from engine.series.rolls import roll_at_most
from engine.series.scoring import prizes
from engine.series.segments import COMBAT_ENDED
from engine.series.state import RETREATED, Battle, Fighting
from engine.series.territory import claim, claimant, friends_at, ground_units, must_clear, relocate, takes_control

RULES = Rules(rank=120)

MAY_STAND: Value[Battle, bool] = Value()

HOLDING_TOGETHER = ("it holds together", "it loses a step")
STANDING = ("the defenders stay", "they must retreat or lose a step")


def stack_under_attack(view: View) -> list[Unit]:
    """Return all that a retreat result affects, whether or not they fought (SR 8.1.1.1)."""
    fought = battle(view)
    return ground_units(view, fought.target, fought.defender.side)


def able_to_pay(view: View) -> list[Unit]:
    """Return all that can give up the step for a failed stand, a beachhead among them (SR 9.8.3, 8.5.8.4)."""
    fought = battle(view)
    return loss_takers(friends_at(view, fought.target, fought.defender.side))


def least_efficient(view: View, units: Iterable[Unit] = ()) -> tuple[list[Unit], int]:
    """Return the units with the rating that the stack's checks are made against, and that rating."""
    ratings = {unit: battle_efficiency(view, battle(view), unit.id) for unit in units or stack_under_attack(view)}
    lowest = min(ratings.values())
    return [unit for unit, rating in ratings.items() if rating == lowest], lowest


def trapped_title(least: Sequence[Unit]) -> str:
    return f"{least[0].name if len(least) == 1 else 'The stack'} unable to retreat"


def rating_at(view: View, unit: Unit, hex: str) -> int:
    """Return a unit's rating in a hex of its retreat, where the stack that it left no longer hampers it."""
    return battle_efficiency(with_units(view, [replace(unit, at=hex)]), battle(view), unit.id)


def may_stand(view: View, fought: Battle) -> bool:
    """SR 9.8.3"""
    place = fought.target
    beachhead = has_beachhead(view, fought.defender.side, place)
    return MAY_STAND(view, fought, terrain_of(view, place) in ("urban", *HEIGHTS) or has_city(view, place) or beachhead)


def _check_or_lose_a_step(game: Game, unit: Unit, hex: str, doing: str, rule: str) -> None:
    if not roll_at_most(game, rating_at(game, unit, hex), f"{unit.name} {doing}", HOLDING_TOGETHER, rule):
        lose_step(game, unit.id, doing, rule, hex)


@RULES.step("overrun-the-retreated")
def overrun_the_retreated(game: Game, side: str) -> None:
    """Units that retreated into the hex are shaken if none of those who defended it stays there (SR 9.8.6)."""
    sheltering = tuple(unit.id for unit in stack_under_attack(game) if RETREATED in unit.marks)
    game.put(replace(game.get(Fighting), sheltering=sheltering))
    uncover_the_retreated(game, side)


@RULES.step("uncover-the-retreated")
def uncover_the_retreated(game: Game, _: str) -> None:
    """The last defender can fall to the result itself, to a failed retreat, or as the price of staying."""
    fought = battle(game)
    if all(unit.at != fought.target for unit in game.pick(fought.defender.units)):
        _shake(game)


def left_uncovered(view: View, leaving: Sequence[Unit] = ()) -> list[Unit]:
    """Return the sheltering units, if every defender is gone, is `leaving`, or has a retreat over land to make."""
    fought = battle(view)
    sheltering = survivors(view, view.get(Fighting).sheltering)
    there = (unit for unit in survivors(view, fought.defender.units) if unit.at == fought.target)
    going = (unit in leaving or (unit.counter.ground and retreats(view, unit)) for unit in there)
    return sheltering if sheltering and all(going) else []


def _shake(game: Game, leaving: Sequence[Unit] = ()) -> None:
    if uncovered := left_uncovered(game, leaving):
        game.put(replace(game.get(Fighting), sheltering=()))
    for unit in uncovered:
        _check_or_lose_a_step(game, unit, unit.at, "caught while retreating", "SR 9.8.6")


@RULES.on(COMBAT_ENDED)
def rally(game: Game, _: str) -> None:
    game.unmark_all(RETREATED)


@RULES.step("retreat")
def retreat(game: Game, side: str) -> None:
    fought = battle(game)
    _ask(game, Withdrawal(side, fought.target, may_stand(game, fought)))


@RULES.step("retreat-the-rest")
def retreat_the_rest(game: Game, side: str) -> None:
    _ask(game, Withdrawal(side, battle(game).target, may_stand=False))


def _ask(game: Game, decision: Withdrawal) -> None:
    """Ask about the units that are still in the hex, if any of them has a choice."""
    if not (decision.may_stand or decision.may_pay):
        _shake(game)
    stack = stack_under_attack(game)
    mobile = tuple(unit.id for unit in stack if retreats(game, unit) or any(evacuations(game, unit)))
    game.put(replace(game.get(Fighting), retreating=mobile))
    if mobile or (stack and (decision.may_stand or decision.may_pay)):
        game.ask(decision)
    elif stack:
        _fail_to_retreat(game)


def _fail_to_retreat(game: Game) -> None:
    """Those who are left stay where they are, and the least efficient checks for them all. The owner settles a tie."""
    game.put(replace(game.get(Fighting), retreating=()))
    for unit in stack_under_attack(game):
        if unit.counter.kind == "depot" or (unit.counter.kind == "msu" and hemmed_in_by_zones(game, unit)):
            eliminate(game, unit.id, "being forced to retreat", "SR 19.4.7")
    if not (stack := stack_under_attack(game)):
        return
    least, rating = least_efficient(game, loss_takers(stack))
    if not roll_at_most(game, rating, trapped_title(least), HOLDING_TOGETHER, "SR 9.8.4"):
        game.push(TakeLosses(tuple(unit.id for unit in least), 1, why="unable to retreat", rule="SR 9.8.4"))


def going_back(view: View, order: Retreat) -> list[Unit]:
    """Return the units that the order names, or else all that have yet to retreat."""
    return view.own(battle(view).defender.side, order.units or view.get(Fighting).retreating)


def _chooses_to_fly(order: Retreat) -> bool:
    return order.flying or bool(lift_named(order))


def flown_or_shipped(view: View, units: Sequence[Unit], order: Retreat) -> list[Unit]:
    """Return those of the units that choose to fly, or can't get there over land."""
    return [unit for unit in units if _chooses_to_fly(order) or order.to not in retreats(view, unit)]


@RULES.answer(Withdrawal, Retreat)
class FallBack(Answer[Withdrawal, Retreat]):
    def check(self, view: View, decision: Withdrawal, order: Retreat) -> None:
        retreating = view.get(Fighting).retreating
        units = going_back(view, order)
        if not units:
            raise Illegal("None of your units has anywhere to retreat to", "SR 9.8.4")
        for unit in units:
            if unit.at == decision.target and unit.id not in retreating:
                raise Illegal(f"{unit.name} has nowhere to retreat to", "SR 9.8.4")
            if unit.id not in retreating:
                raise Illegal(f"{unit.name} is not retreating", "SR 9.8.1", f"These are: {listed(retreating, 'and')}.")
        require_one_lift(view, decision.side, order)
        carried = flown_or_shipped(view, units, order)
        for unit in carried:
            if _chooses_to_fly(order) and (order.to in view.units or order.to not in evacuations(view, unit)):
                reason = "that takes helicopters to carry it, and a friendly runway in their range"
                raise Illegal(f"{unit.name} can't fly to {view.name(order.to)}: {reason}", "SR 9.8.2")
            if order.to not in evacuations(view, unit):
                raise _no_way(view, unit, order.to)
        if carried:
            require_evacuation(view, carried, order.to, lift_named(order))
        for unit in units:
            if order.via and (unit in carried or order.to not in retreats(view, unit, order.via)):
                way = f"to {view.name(order.to)} through {view.name(order.via)}"
                raise Illegal(f"{unit.name} can't retreat {way}", "SR 9.8.1", "Leave out 'via', or name another hex.")
        if order.escort or order.weasels or order.fighters:
            require_escort(view, carried, order)

    def apply(self, game: Game, decision: Withdrawal, order: Retreat) -> None:
        game.close(decision)
        game.push(Run("retreat-the-rest", decision.side))
        named = going_back(game, order)
        _shake(game, named)
        units = survivors(game, (unit.id for unit in named))
        if not units:
            return
        carried = flown_or_shipped(game, units, order)
        columns: dict[Path, list[Unit]] = {}
        for unit in units:
            if unit not in carried:
                columns.setdefault(retreats(game, unit, order.via)[order.to], []).append(unit)
        take_refuge(game, units, order.to)
        for path, column in columns.items():
            _march(game, column, path)
        if carried:
            evacuate(game, carried, order)

    def offer(self, view: View, decision: Withdrawal, draft: Draft, slot: str) -> Iterable[Word]:
        everyone = view.pick(view.get(Fighting).retreating)
        going = [unit for unit in everyone if unit.id in draft.all("units")] or everyone
        if slot == "via":
            return _ways_that_differ(view, going[0], draft.one("to")) if going else ()
        if slot == "escort":
            return escorts(view, decision.side)
        if slot in ("weasels", "fighters"):
            return COMPANY_OFFERS(view, CompanyRequest(decision.side, draft, slot))
        if slot in ("by", "points"):
            return offer_lifts(view, going, draft.one("to"), slot)
        if slot == "flying":
            return (True,) if any(draft.one("to") in retreats(view, unit) for unit in going) else ()
        if slot == "to":
            named = [unit for unit in everyone if unit.id == draft.one("units")]
            return _destinations(view, (named or everyone)[0]) if everyone else ()
        if len(everyone) == 1:
            return ()
        ways = {tuple(_destinations(view, unit)) for unit in everyone}
        one_way = len(ways) == 1 and len(min(ways)) == 1 and not any(any(evacuations(view, unit)) for unit in everyone)
        may_part = one_way and _ways_that_differ(view, everyone[0], min(ways)[0])
        return () if one_way and not may_part else [unit.id for unit in everyone]


def _ways_that_differ(view: View, unit: Unit, to: str) -> list[str]:
    """Return the hexes that lead there, if the choice decides whether a place of note is taken in passing (SR 8.4)."""
    hexes = [hex for path in retreat_paths(view, unit) if path[-1] == to for hex in path[1:-1]]
    notable = (hex for hex in hexes if _of_note(view, unit.side, hex))
    return hexes if len(hexes) > 1 and any(claimant(view, hex) != unit.side for hex in notable) else []


def _of_note(view: View, side: str, id: str) -> bool:
    """A beach counts, since marines embark and beachheads go where their side has control (SR 8.5.8.2, 8.5.8.3)."""
    hex = view.board.hexes[id]
    return bool(hex.name or hex.beach or prizes(view, id)) or must_clear(view, side, id)


def _destinations(view: View, unit: Unit) -> list[str]:
    return list(dict.fromkeys((*retreats(view, unit), *evacuations(view, unit))))


def _no_way(view: View, unit: Unit, to: str) -> Illegal:
    hexes = retreat_distance(view, unit.at)
    far = "1 hex" if hexes == 1 else f"{hexes} hexes"
    reason = f"a retreat from here is {far}, clear of enemy zones and toward a friendly edge where it can be"
    advice = f"It can go to {listed(_destinations(view, unit))}."
    return Illegal(f"{unit.name} can't retreat to {view.name(to)}: {reason}", "SR 9.8.1", advice)


def _march(game: Game, units: Sequence[Unit], path: Path) -> None:
    ids = [unit.id for unit in units]
    for hex in path[1:]:
        if exposed(game, units[0].side, hex):
            for unit in survivors(game, ids):
                if takes_control(game, unit):
                    claim(game, unit.side, hex)  # It has entered the hex even if it gets no further (SR 8.4).
                doing = f"retreating through the enemy zone of control at {hex}"
                if unit.counter.kind == "msu":
                    eliminate(game, unit.id, doing, "SR 19.4.7")
                else:
                    _check_or_lose_a_step(game, unit, hex, doing, "SR 9.8.5")
    if left := survivors(game, ids):
        relocate(game, [unit.id for unit in left], path, "retreat")


@RULES.answer(Withdrawal, Stand)
class StandFast(Answer[Withdrawal, Stand]):
    def check(self, view: View, decision: Withdrawal, order: Stand) -> None:
        if decision.may_stand:
            return
        if decision.may_pay:
            raise Illegal("The check has failed", "SR 9.8.3", "Retreat, or stay at the cost of a step: 'lose UNIT'.")
        where = "a city, a beachhead, or urban, highland or mountain terrain"
        raise Illegal(f"Defenders can try to stand only before any of them retreats, and only in {where}", "SR 9.8.3")

    def apply(self, game: Game, decision: Withdrawal, order: Stand) -> None:
        game.close(decision)
        _, rating = least_efficient(game)
        if roll_at_most(game, rating, f"Standing fast at {game.name(decision.target)}", STANDING, "SR 9.8.3"):
            game.put(replace(game.get(Fighting), retreating=()))
        else:
            _ask(game, replace(decision, may_stand=False, may_pay=True))


@RULES.answer(Withdrawal, Lose)
class PayToStay(Answer[Withdrawal, Lose]):
    def check(self, view: View, decision: Withdrawal, order: Lose) -> None:
        if not decision.may_pay:
            raise Illegal("A step buys a stay only just after a try at standing has failed", "SR 9.8.3")
        units = view.own(decision.side, order.units)
        stack = able_to_pay(view)
        if len(units) > 1 or units[0] not in stack:
            advice = f"Choose {listed(unit.id for unit in stack)}."
            raise Illegal("Staying costs one step, from one unit in the hex", "SR 9.8.3", advice)

    def apply(self, game: Game, decision: Withdrawal, order: Lose) -> None:
        game.close(decision)
        game.put(replace(game.get(Fighting), retreating=()))
        lose_step(game, order.units[0], f"holding on at {game.name(decision.target)}", "SR 9.8.3")

    def offer(self, view: View, decision: Withdrawal, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in able_to_pay(view)] if decision.may_pay and not draft.words else ()


@RULES.answer(Withdrawal, Done)
class StayPut(Answer[Withdrawal, Done]):
    """Leaving by ship or by air is a choice, so units with no way out by land may stay instead (SR 9.8.4)."""

    def check(self, view: View, decision: Withdrawal, order: Done) -> None:
        if decision.may_stand:
            raise Illegal("Either retreat or try to stand", "SR 9.8.3", "Trying costs nothing: give 'stand'.")
        for unit in stack_under_attack(view):
            if ways := retreats(view, unit):
                raise Illegal(f"{unit.name} has to retreat", "SR 9.8.1", f"It can go to {listed(ways)}.")

    def apply(self, game: Game, decision: Withdrawal, order: Done) -> None:
        game.close(decision)
        _fail_to_retreat(game)
