"""An AMPH's own transport helicopters (SR 2.4.1, 8.5.5)."""

from dataclasses import dataclass

from engine.components.vocabulary import Constants, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules, allowed
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.air.airmobile import AIRMOBILE_CAPABLE, LIFTERS, POINTS, Lifter, Trip
from engine.series.air.flights import AIRMOBILE_HEXES, flight_length, require_flight_deck
from engine.series.ground.stacking import MARINE_CORPS, points
from engine.series.naval.shores import amphs

RULES = Rules(rank=192)
RULE = "SR 8.5.5"

AMPH_AIRLIFT = Constants("amph-airlift-{}", ("us", "other"))
SHIP_LIFTED = Limits[str]("segment", "airlift of {}")
SHIP_LOAD = Limits[tuple[str, str, str]]("segment", "load of {} at {} from {}")


def airlift_of(view: View, ship: Unit) -> int:
    """Return the stacking points that an AMPH's helicopters carry."""
    return view.const(AMPH_AIRLIFT["us" if ship.counter.nation == "US" else "other"])


@dataclass(frozen=True, slots=True)
class FromShip(Lifter):
    """They belong to no nation's Airmobile Points, and so air defense destroys none."""

    ship: str

    def reach(self, view: View, trip: Trip) -> int:
        ship = view.units[self.ship]
        require_flight_deck(view, ship)
        for unit in trip.units:
            if "marine" not in unit.counter.traits:
                raise Illegal(f"{unit.name} can't use an AMPH's helicopters: only marines can", RULE)
        # Units that begin stacked share the one use, though they may fly apart (SR 8.5.4.1, 8.5.4.3).
        loaded = limits.used(view, SHIP_LOAD[ship.id, ship.at, trip.units[0].at])
        most = airlift_of(view, ship)
        if limits.used(view, SHIP_LIFTED[self.ship]) and not 0 < loaded < most:
            raise Illegal(f"{ship.name}'s helicopters have already flown in this segment", RULE)
        if (total := loaded + points(trip.units)) > most:
            raise Illegal(f"{ship.name}'s helicopters lift {most}, and this would make {total:g}", RULE)
        pickup = view.place_of(trip.units[0])
        fetch = flight_length(view, ship.at, pickup)
        if fetch is None or fetch > view.const(AIRMOBILE_HEXES):
            raise Illegal(f"{view.name(pickup)} is beyond the reach of {ship.name}'s helicopters", RULE)
        return view.const(AIRMOBILE_HEXES) - fetch

    def spend(self, game: Game, trip: Trip) -> None:
        limits.spend(game, SHIP_LIFTED[self.ship])
        limits.spend(game, SHIP_LOAD[self.ship, game.units[self.ship].at, trip.units[0].at], points(trip.units))


@RULES.on(LIFTERS)
def ships_first(view: View, trip: Trip, others: tuple[Lifter, ...]) -> tuple[Lifter, ...]:
    """Unless the order chooses, the ship at either end has the first call, then any other, then Airmobile Points."""
    if trip.by:
        return others if trip.by == POINTS else (FromShip(trip.by),)
    first = trip.units[0]
    ends = (first.at, trip.to)
    ships = amphs(view, first.side)
    if not any(ship.id in ends for ship in ships) and "marine" not in first.counter.traits:
        return others
    own = (FromShip(ship.id) for ship in ships if ship.id in ends)
    spare = (FromShip(ship.id) for ship in ships if ship.id not in ends)
    return (*own, *(lifter for lifter in spare if allowed(lifter.reach, view, trip)), *others)


@RULES.on(AIRMOBILE_CAPABLE)
def us_marine_infantry(view: View, unit: Unit, capable: bool) -> bool:
    """A US AMPH's helicopters would otherwise have no battalion to carry."""
    return capable or (unit.counter.branch == MARINE_CORPS and unit.counter.kind == "infantry")
