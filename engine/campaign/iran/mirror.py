"""Iran's game is the truth about Iran. `read` copies it into the campaign, and `write` carries changes back."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any

from engine.advanced.air.bases import air_schedule
from engine.advanced.air.forces import air_counters, discard_planes, planes
from engine.advanced.nations import withdrawing
from engine.advanced.state import STRIKE_MARKS
from engine.campaign import counters, replacements, turns
from engine.campaign.iran import departures
from engine.campaign.iran.liaison import Liaison, diverted
from engine.campaign.iran.rules import account, bring, present
from engine.campaign.opening import season_in_iran
from engine.campaign.points import POINTS
from engine.campaign.roster import counted, limits, pool_of
from engine.campaign.state import Force, Lift, Verdict
from engine.campaign.theaters import FULL, IRAN, POWERS, SIDES
from engine.campaign.transfers import tied_up
from engine.campaign.war import War, names
from engine.components.scenario import read_needs
from engine.components.vocabulary import Track
from engine.core.game import Game
from engine.core.state import ARRIVING, ELIMINATED, SAG_SIDE
from engine.core.view import View, remembered
from engine.series.reinforcements import in_effect, schedule
from engine.series.scoring import score
from engine.series.state import INTERVENTION_LEVEL, VICTORY_POINTS, Coalition, Conditions

_LIFTS: tuple[Lift, ...] = ("air", "sea")


def read(war: War, view: View) -> None:
    """Until the set-up begins, the view has nothing but its `Liaison`. Once the game is over, the copy is the truth."""
    front = war.fronts[IRAN]
    if front.verdict:
        war.iran = None
        return
    war.iran = view
    front.turn = view.turn
    front.weather = view.get(Conditions).weather
    front.levels = _levels(view)
    front.score = _score(view)
    front.stock = _stock(view)
    front.shipments = list(view.get(Liaison).shipments)
    for side in SIDES:
        front.gauges |= {f"{way}-transport-{side}": departures.transport(view, side, way).most for way in _LIFTS}
    elsewhere = {id: force for id, force in war.forces.items() if force.theater != IRAN}
    here = {id: _with_history(force, war.forces.get(id)) for id, force in _roster(view).items()}
    # Each keeps its place, so that reading what has not changed leaves nothing to save.
    for id in war.forces.keys() - here.keys() - elsewhere.keys():
        del war.forces[id]
    war.forces.update(here | elsewhere)
    if view.outcome:
        war.iran = None
        turns.decide(war, IRAN, Verdict(view.outcome.winner or "", view.outcome.reason.startswith("automatic")))


def _with_history(force: Force, earlier: Force | None) -> Force:
    """The other theaters' schedules are not the game's concern."""
    if earlier is None or earlier.listed == force.listed:
        return force
    return replace(force, listed=tuple((dict(earlier.listed) | dict(force.listed)).items()))


def _levels(view: View) -> dict[str, int]:
    agreed = {"US": FULL, **view.get(Liaison).levels}
    levels = {power: max(view.track(INTERVENTION_LEVEL, power), agreed.get(power, 0)) for power in POWERS}
    return {power: level for power, level in levels.items() if level and not withdrawing(view, power)}


def _score(view: View) -> dict[str, int]:
    return {side: view.track(VICTORY_POINTS, side) + view.get(Liaison).score.get(side, 0) for side in SIDES}


def _stock(view: View) -> dict[str, int]:
    """The ballistic missiles that Russia or China supplies are Iran's own from then on."""
    held = ((what, power) for what in POINTS for power in POWERS)
    own = ((what, power) for what, power in held if what != "ballistic-missiles" or power == "US")
    return {
        f"{what} {power}": view.track(Track.stored(what), account(view, what, power))
        for what, power in own
        if what != "supply-points" or account(view, what, power) == power
    }


@remembered
def _roster(view: View) -> dict[str, Force]:
    return {force.id: force for force in _forces(view)}


@lru_cache(maxsize=2048)
def _here(force: Force, **changes: Any) -> Force:
    """Reuse a counter's record: nearly all are as they were at the last order, and making hundreds anew is slow."""
    return replace(force, theater=IRAN, **changes)


def _forces(view: View) -> Iterator[Force]:
    sent = view.get(Liaison).sent
    flying = planes(view)
    aircraft = air_counters(view)
    barred = view.get(Liaison).barred
    coming = _schedule(view, _levels(view))
    for id, plain in counters.of_iran(view.components).items():
        force = sent.get(id, plain)
        if unit := view.units.get(id):
            marks = tuple(mark for mark in unit.marks if mark in (*STRIKE_MARKS, SAG_SIDE))
            due = view.turn if unit.at == ARRIVING else None
            aboard = unit.at if unit.at in view.units else ""
            yield _here(force, due=due, aboard=aboard, reduced=unit.reduced, lost=unit.at == ELIMINATED, marks=marks)
        elif plane := flying.get(id):
            aboard = plane.counter.carrier or (plane.base if plane.naval else "")
            yield _here(force, due=None, aboard=aboard, reduced=plane.reduced, lost=not plane.steps)
        elif id in sent and sent[id].due is not None:
            yield force
        elif id in coming and id not in barred and id not in sent:
            aboard = aircraft[id].carrier if id in aircraft else ""
            yield _here(force, due=coming[id], aboard=aboard, listed=((IRAN, coming[id]),))


def _schedule(view: View, levels: dict[str, int]) -> dict[str, int]:
    """Return the turn of all that Iran's own schedule has still to bring at those levels, barred or not."""
    coalition = view.get(Coalition)
    liaison = view.get(Liaison)
    found = {}
    arrivals, flying = (*schedule(view), *air_schedule(view)), planes(view)
    met = {needs: in_effect(view, needs) for needs in {arrival.needs for arrival in arrivals}}
    for arrival in arrivals:
        nation, level = read_needs(arrival.needs)
        if not (levels.get(nation, 0) >= level if level is not None else met[arrival.needs]):
            continue
        turn = arrival.turn
        if level is not None and view.turn and not met[arrival.needs]:
            turn = view.turn + max(1, turn - 1)
        elif (since := coalition.since.get(arrival.needs)) is not None:
            turn = since + max(arrival.needs in liaison.late, turn - 1)
        gone = arrival.unit in coalition.diverted and arrival.unit not in liaison.barred
        if not gone and (turn >= view.turn or arrival.unit in coalition.delayed):
            found[arrival.unit] = max(turn, view.turn)
    ships = found | {id: force.due for id, force in liaison.sent.items() if force.due is not None}
    ships |= {unit.id: view.turn for unit in view.units.values() if unit.steps}
    wings = {id: ships[each.carrier] for id, each in air_counters(view).items() if each.carrier in ships}
    return {id: turn for id, turn in (found | wings).items() if id not in view.units and id not in flying}


def _barred(war: War, view: View, sent: dict[str, Force]) -> tuple[str, ...]:
    """Return what serves elsewhere or comes another way, and whatever else would break a pool (SS4 2.4, 2.6.3)."""
    known, most = counters.of_iran(view.components), limits(view.components)
    barred = {id for id, force in war.forces.items() if id in known and (force.theater != IRAN or id in sent)}
    agreed, possible = _schedule(view, war.fronts[IRAN].levels), _schedule(view, dict.fromkeys(POWERS, FULL))
    coming = [id for id in possible if id in known and id not in barred]
    taken = counted(force for id, force in war.forces.items() if id not in coming)
    carriers = {id: each.carrier for id, each in air_counters(view).items() if each.carrier}
    # A wing is judged after its carrier.
    for id in sorted(coming, key=lambda id: (id not in agreed, id in carriers, possible[id])):
        pool = pool_of(known[id])
        carrier = carriers.get(id, "")
        if (carrier in barred and carrier not in sent) or taken[pool] >= most.get(pool, len(known)):
            barred.add(id)
        else:
            taken[pool] += 1
    return tuple(sorted(barred))


def changes(war: War, view: View) -> Liaison | None:
    """Return what the game is to be told, if `write` has work. Reinforcements that lose their place are news."""
    front = war.fronts[IRAN]
    old = view.get(Liaison)
    liaison = _liaison(war, view)
    if (front.score, front.stock, liaison) == (_score(view), _stock(view), old) and not _leaving(war, view):
        return None
    barred = (war.forces.get(id) for id in liaison.barred if id not in old.barred and id not in liaison.sent)
    ignored = [force for force in barred if force and force.theater == IRAN]
    for side in dict.fromkeys(force.side for force in ignored):
        own = names(force for force in ignored if force.side == side)
        secret = war.secret_side(side, IRAN)
        war.tell(f"The pools are full, so Iran will not get {own} (SS4 2.6.3).", IRAN, side=secret)
    return liaison


def _leaving(war: War, view: View) -> list[str]:
    elsewhere = (id for id, force in war.forces.items() if force.theater != IRAN)
    return [id for id in elsewhere if id in counters.of_iran(view.components) and present(view, id)]


def _liaison(war: War, view: View) -> Liaison:
    front = war.fronts[IRAN]
    old = view.get(Liaison)
    now = _roster(view)
    sent = {}
    for id, force in war.forces.items():
        moved = id not in now or (force.due, force.origin, force.lent) != (now[id].due, now[id].origin, now[id].lent)
        if force.theater == IRAN and (moved or id in old.sent):
            sent[id] = force if moved else old.sent[id]
    levels = _levels(view)
    raised = {power: level for power, level in front.levels.items() if level > levels.get(power, 0)}
    tied = {
        departures.transport(view, side, way).key: ceil(bulk)
        for side in SIDES
        for way in _LIFTS
        if (bulk := tied_up(war, IRAN, side, way))
    }
    return replace(
        old,
        season=season_in_iran(war.campaign.season),
        levels=old.levels | raised,
        sent=sent,
        barred=_barred(war, view, sent),
        shipments=tuple(front.shipments),
        tied=tied,
        replacing=replacements.paid_in(war, IRAN),
    )


def write(war: War, game: Game, liaison: Liaison, begun: bool = True) -> None:
    front, old = war.fronts[IRAN], game.get(Liaison)
    leaving = _leaving(war, game)
    owed = {side: front.score[side] - had for side, had in _score(game).items()}
    for key, had in _stock(game).items():
        what, nation = key.split()
        if change := front.stock.get(key, had) - had:
            game.add_to_track(Track.stored(what), account(game, what, nation), change)
    for id in (id for id in leaving if id in game.units):
        game.discard(id)
    discard_planes(game, leaving)
    game.put(liaison if begun else replace(liaison, score=dict(front.score)))
    coalition = game.get(Coalition)
    gone = (*(id for id in coalition.diverted if id not in old.barred), *diverted(liaison))
    delayed = tuple(id for id in coalition.delayed if id not in liaison.barred)
    game.put(replace(coalition, diverted=gone, delayed=delayed))
    for force in liaison.sent.values():
        if force.due is None and not force.aboard and old.sent.get(force.id) != force and not present(game, force.id):
            bring(game, force)
    for side, points in owed.items() if begun else ():
        score(game, side, points, "the campaign", "SS4 2.14", this_turn=False)


def crosses(before: Liaison, after: Liaison) -> bool:
    """Return whether a change is one that no rollback may cross. What follows from other theaters' play is not."""
    return replace(before, tied=after.tied, replacing=after.replacing) != after


def missing(war: War) -> list[Force]:
    """Return the counters that are bound for Iran, and that its data does not have yet."""
    known = counters.of_iran(war.components)
    return [force for force in war.forces.values() if force.theater == IRAN and force.id not in known]
