"""Changing a Russian airborne unit between its light and motorized forms (SR 2.8.5.3, GSR 8.2.1.2)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, cast

from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.air.airmobile import Airmobile, Trip, lifter_for
from engine.series.air.defense import ESCORTED, escorts
from engine.series.air.flights import is_airbase, runways
from engine.series.air.forms import (
    LIGHT,
    MOTORIZED,
    forbid_form,
    form_of,
    has_two_forms,
    in_form,
    other_form,
    take_form,
)
from engine.series.air.lift import COMPANY_OFFERS, AirManner, ByAir, CompanyRequest, Lift, missions_of, take_off
from engine.series.air.paradrop import Paradrop
from engine.series.air.transport import AirTransport
from engine.series.decisions import Movement, Placement
from engine.series.ground.costs import passable
from engine.series.ground.zones import enemy_zones
from engine.series.orders import COMPANY, ESCORT
from engine.series.segments import MAY_MOVE, Departure
from engine.series.state import AIR_POINTS_LEFT, HALF_MOVE, MOVED
from engine.series.supply_lines import has_supply_line
from engine.series.territory import working
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=205)
RULE = "SR 2.8.5.3"

DELIVERIES: dict[str, ByAir[Any]] = {"airlift": AirTransport(), "airmobile": Airmobile(), "paradrop": Paradrop()}

SWITCHED = Limits[str]("segment", "switched {}")


@dataclass(frozen=True, slots=True)
class Switch(Order):
    tag = "switch"
    summary = "Change a Russian airborne unit between light and motorized, before anything moves"
    example = "switch 11Gds"
    grammar = (
        Slot("unit", "unit", "the unit"),
        Slot("by", "word", "airlift, airmobile or paradrop", ("by",), optional=True),
        ESCORT,
        *COMPANY,
    )
    unit: str
    by: str = ""
    escort: int = 0
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()

    @property
    def accompanied(self) -> bool:
        return bool(self.escort or self.weasels or self.fighters)


def _require_two_forms(view: View, unit: Unit) -> None:
    if not has_two_forms(view, unit):
        forbid_form(unit, MOTORIZED)


def _require_delivery(view: View, decision: Movement, unit: Unit, by: str) -> None:
    """The vehicles come as the motorized unit itself would: to where it could land, and within the same limits."""
    if decision.kind in ("elite", "pregame"):
        MAY_MOVE(view, Departure(unit, cast(AirManner, by), decision.kind))
    forbid_in_storm(view, "flying in of vehicles")
    others = (base for base in runways(view, unit.side) if base != unit.at and base not in enemy_zones(view, unit.side))
    if by != "airmobile" and not any(is_airbase(view, unit.side, at) and working(view, at, "air") for at in others):
        raise Illegal("You have no airbase to fly its vehicles from", RULE)
    DELIVERIES[by].require_landing(view, unit, unit.at)
    DELIVERIES[by].require_lift(view, [unit], unit.at)


@RULES.answer(Movement, Switch)
class SwitchForm(Answer[Movement, Switch]):
    def check(self, view: View, decision: Movement, order: Switch) -> None:
        (unit,) = view.own(decision.side, [order.unit])
        _require_two_forms(view, unit)
        if any(MOVED in each.marks or HALF_MOVE in each.marks for each in view.forces(decision.side)):
            raise Illegal("Units switch form at the start of a segment, before anything moves", RULE)
        if limits.used(view, SWITCHED[unit.id]):
            raise Illegal(f"{unit.name} has had its switch in this segment", RULE)
        if order.accompanied and not order.by:
            raise Illegal("There is nothing in the air to escort", "SR 6.2.2")
        if form_of(unit) == MOTORIZED:
            if order.by:
                raise Illegal(f"{unit.name} already has its vehicles", RULE, f"'switch {unit.id}' makes it {LIGHT}.")
            return
        mounted = in_form(view, unit, MOTORIZED)
        if not passable(view, mounted, unit.at):
            raise Illegal(f"Vehicles can't stand in the terrain of {view.name(unit.at)}", "SR 8.3.3")
        if order.by:
            _require_delivery(view, decision, mounted, order.by)
            if order.accompanied:
                ESCORTED(view, missions_of(view, self.lifts(view, decision, order)))
        elif not has_supply_line(view, mounted):
            advice = "Fly them in: add 'by airlift', 'by airmobile' or 'by paradrop'."
            raise Illegal(f"{unit.name} has no supply line to bring up its vehicles", RULE, advice)

    def lifts(self, view: View, decision: Movement, order: Switch) -> list[Lift]:
        """Return the flight that delivers the vehicles, if there is one."""
        if not order.by:
            return []
        unit = in_form(view, view.units[order.unit], MOTORIZED)
        trip = Trip((unit,), unit.at)
        pool = lifter_for(view, trip)[0].pool(view, trip) if order.by == "airmobile" else ""
        lift = Lift(unit.id, cast(AirManner, order.by), unit.at, order.escort, pool, form=MOTORIZED)
        return [replace(lift, weasels=order.weasels, fighters=order.fighters)]

    def spend(self, game: Game, decision: Movement, order: Switch) -> None:
        unit = game.units[order.unit]
        limits.spend(game, SWITCHED[unit.id])
        if order.by:
            DELIVERIES[order.by].use_lift(game, [in_form(game, unit, MOTORIZED)], unit.at)

    def suppose(self, game: Game, decision: Movement, order: Switch) -> None:
        self.spend(game, decision, order)
        game.add_to_track(AIR_POINTS_LEFT, decision.side, -order.escort)
        take_form(game, order.unit, other_form(game.units[order.unit]))

    def apply(self, game: Game, decision: Movement, order: Switch) -> None:
        if lifts := self.lifts(game, decision, order):
            self.spend(game, decision, order)
            take_off(game, lifts)
        else:
            self.suppose(game, decision, order)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "by":
            return DELIVERIES
        if slot == "escort":
            return escorts(view, decision.side) if draft.one("by") else ()
        if slot in ("weasels", "fighters"):
            return COMPANY_OFFERS(view, CompanyRequest(decision.side, draft, slot)) if draft.one("by") else ()
        return [unit.id for unit in view.forces(decision.side) if has_two_forms(view, unit)]


@RULES.answer(Placement, Switch)
class ArriveInForm(Answer[Placement, Switch]):
    """Reinforcements come in either form (GSR 8.2.1.2)."""

    shortcut = True

    def check(self, view: View, decision: Placement, order: Switch) -> None:
        if order.unit not in decision.units or order.by or order.accompanied:
            raise Illegal("Only a unit that is being placed can switch form now, and it needs no flight", RULE)
        unit = view.units[order.unit]
        _require_two_forms(view, unit)
        if not passable(view, in_form(view, unit, other_form(unit)), unit.at):
            raise Illegal(f"Vehicles can't stand in the terrain of {view.name(unit.at)}", "SR 8.3.3")

    def apply(self, game: Game, decision: Placement, order: Switch) -> None:
        take_form(game, order.unit, other_form(game.units[order.unit]))

    def offer(self, view: View, decision: Placement, draft: Draft, slot: str) -> Iterable[Word]:
        return [id for id in decision.units if id in view.components.second_forms] if slot == "unit" else ()
