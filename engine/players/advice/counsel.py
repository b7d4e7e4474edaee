"""From a decision to its hints. Advisers propose freely, and `check` has the last word."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from random import Random
from typing import Any

from engine.advanced import decisions as advanced
from engine.core.choices import check, owed
from engine.core.orders import Done, Order
from engine.core.ruleset import allowed
from engine.core.state import Decision
from engine.core.view import View
from engine.insurgency import decisions as irregular
from engine.insurgency.state import is_insurgency
from engine.iran import decisions as theater
from engine.options.air.decisions import Patrolling, Sweeping
from engine.options.ground.command_checks import Confusion
from engine.options.ground.drone_boats import DroneBoats
from engine.options.ground.special_forces import Attachment
from engine.options.gsr.opportunity_sorties import OpportunitySortie
from engine.options.submarines import orders as undersea
from engine.options.updates.strategic_reserve import StrategicReserve
from engine.players.advice import (
    air_options,
    battles,
    commandos,
    counterattacks,
    fleet,
    garrisons,
    ground_options,
    insurgency,
    logistics,
    manoeuvre,
    oilfields,
    opening,
    recovery,
    reserves,
    skies,
    sorties,
    strait,
    submarines,
    variants,
)
from engine.players.simple import passive_order
from engine.series import decisions as series
from engine.variants.decisions import Bidding, Claiming, Friends, Passage

MOST = 3

Adviser = Callable[[View, Any, Random], Iterable[Order]]


def _movement(view: View, decision: series.Movement, rng: Random) -> Iterator[Order]:
    """Ships first, since where they get to decides what the marines can do."""
    if is_insurgency(view):
        yield from insurgency.moves(view, decision)
        return
    yield from fleet.sailings(view, decision)
    guarding = oilfields.guarding(view, decision.side)
    yield from garrisons.marches(view, decision) if guarding else manoeuvre.manoeuvres(view, decision)
    yield from fleet.rebasings(view, decision)
    if view.scenario.advanced:
        yield from logistics.marine_supply(view, decision)


ADVISERS: dict[type[Decision], Adviser] = {
    series.Placement: opening.by_default,
    series.Movement: _movement,
    series.Combat: battles.attacks,
    series.Defense: battles.defenses,
    series.Losses: battles.losses,
    series.Withdrawal: battles.withdrawals,
    series.Pursuit: battles.pursuits,
    series.Replacements: recovery.replacements,
    theater.StagingChoice: opening.staging,
    theater.TargetChoice: opening.targets,
    theater.WeatherChoice: opening.weather,
    theater.GulfAllies: opening.diplomacy,
    theater.MineLaying: opening.mines,
    theater.MissilePlacement: opening.by_default,
    theater.Conversion: strait.conversions,
    theater.SeaDenial: strait.sea_denial,
    theater.Interception: strait.interceptions,
    theater.Detection: strait.searches,
    theater.Strikes: strait.strikes,
    theater.SubmarineSortie: strait.submarine_sorties,
    theater.BoatSortie: strait.boat_sorties,
    OpportunitySortie: strait.boat_sorties,
    StrategicReserve: reserves.call_up,
    advanced.InterventionChoice: logistics.interventions,
    advanced.Stationing: skies.stations,
    advanced.Listening: commandos.listening,
    advanced.SpecialOperations: commandos.operations,
    advanced.Picking: skies.picks,
    advanced.Commitment: opening.by_default,
    Patrolling: air_options.patrols,
    Sweeping: air_options.sweeps,
    advanced.Pairing: skies.pairings,
    advanced.Scramble: skies.scrambles,
    advanced.SurfaceAction: sorties.engagements,
    advanced.Gauntlet: logistics.gauntlets,
    advanced.NuclearStrikes: sorties.restraint,
    advanced.MissileStrikes: sorties.missile_strikes,
    advanced.AirStrikes: sorties.air_strikes,
    advanced.Logistics: logistics.supplies,
    Friends: variants.friends,
    Bidding: variants.bids,
    Claiming: variants.claims,
    Passage: variants.passages,
    irregular.Alteration: insurgency.alterations,
    irregular.Subversion: insurgency.subversion,
    irregular.Manhunt: insurgency.manhunt,
    irregular.Bookkeeping: insurgency.leave_it,
    irregular.Packets: insurgency.leave_it,
    Confusion: ground_options.confusions,
    Attachment: ground_options.attachments,
    DroneBoats: ground_options.drone_attacks,
    undersea.Patrols: submarines.patrols,
    undersea.Surfacing: submarines.reveals,
    undersea.Torpedoes: submarines.torpedoes,
    undersea.Limping: submarines.damage,
}

# These take the place of the others for the side that guards the petroleum.
GUARDS: dict[type[Decision], Adviser] = {
    series.Placement: oilfields.deployments,
    series.Combat: counterattacks.attacks,
    series.Pursuit: counterattacks.pursuits,
    series.Replacements: garrisons.replacements,
}


def hints(view: View, rng: Random) -> list[Order]:
    """Legal orders for the decision that this view's side owes, the best first.

    Every order that is advised uses something up (a move, a point, the decision itself), so following them ends.
    """
    return list(islice(_advised(view, rng), MOST))


def computer_order(view: View, rng: Random) -> Order:
    """The first hint, without the work of finding the others."""
    owed(view)
    return next(_advised(view, rng))


def _advised(view: View, rng: Random) -> Iterator[Order]:
    if (decision := view.decision) is None:
        return
    adviser = (ADVISERS | GUARDS if oilfields.guarding(view, decision.side) else ADVISERS).get(type(decision))
    found: list[Order] = []
    first, last = ground_options.first_of_all(view, decision), ground_options.last_of_all(view, decision)
    for order in chain(first, adviser(view, decision, rng) if adviser else (), last, [Done()]):
        if order not in found and allowed(check, view, order):
            found.append(order)
            yield order
    if not found:
        yield passive_order(view)
