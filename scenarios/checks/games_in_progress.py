"""Check that a game in progress can go on under other data. Only the public view is read, so no secret is told."""

from collections.abc import Iterator
from dataclasses import replace

from engine.advanced.air.bases import bases_for
from engine.advanced.air.fights.state import pairs
from engine.advanced.air.forces import base_name, planes
from engine.advanced.air.orders import Commitment, Pairing, Picking
from engine.advanced.air.package import InFlight
from engine.advanced.damage.state import Damage
from engine.advanced.decisions import InterventionChoice
from engine.advanced.state import Nuclear, SpecialForces
from engine.advanced.targets import installations
from engine.components import Components
from engine.components.counters import Counter
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.state import ARRIVING, Ledger, Overtime, State, Tracks
from engine.core.view import View
from engine.games import resume
from engine.iran.decisions import MissilePlacement
from engine.iran.state import Missiles
from engine.options import resolve
from engine.series.ground.stacking import beyond_capacity
from engine.series.state import Assaults, Fighting, Seas, Territory


def misfits(before: Components, after: Components, state: State) -> list[str]:
    """Return a sentence for each reason why the new data does not fit the game.

    For a game that has not started, give a state with no agenda.
    """
    scenario = after.scenarios.get(state.scenario)
    if scenario is None:
        return [f"The pack removes this game's scenario, {state.scenario}."]
    try:
        resolve(scenario, state.options)
    except Refusal as refusal:
        return [f"The pack takes away one of this game's options. {refusal}"]
    if not state.agenda:
        return []
    game = resume(before, state, Ledger(), Dice(""))
    view = game.view()
    checks = (_bad_moment, _units, _aircraft, _map, _installations, _course)
    if found := [problem for check in checks for problem in check(view, after)]:
        return found
    public = replace(state, corners=tuple(view.corners.values()))
    return list(_position(view, resume(after, public, Ledger(), Dice("")).view()))


def _bad_moment(view: View, after: Components) -> Iterator[str]:
    if view.get(Fighting).battle or view.get(Assaults).targets:
        yield "An attack has been declared under the present data. Settle it first."
    elif view.get(InFlight).missions or view.get(SpecialForces).declared:
        yield "A mission has been declared under the present data. Settle it first."
    choosing = any(isinstance(decision, Commitment | Pairing | Picking) for decision in view.decisions)
    if (choosing or pairs(view)) and after.aircraft != view.components.aircraft:
        yield "Air units are being chosen by their present values. Finish that first."
    sealing = any(isinstance(decision, InterventionChoice) for decision in view.decisions)
    if sealing and (after.constants != view.components.constants or after.scenarios[view.scenario.id] != view.scenario):
        yield "Intervention Levels are being chosen in secret, by the present prices and schedules. Finish that first."
    hiding = any(isinstance(decision, MissilePlacement) for decision in view.decisions)
    if hiding and (after.constants != view.components.constants or after.board.hexes != view.board.hexes):
        yield "The missiles are being hidden under the present map and constants. Finish that first."


def _role(components: Components, counter: Counter) -> tuple[object, ...]:
    special = counter.kind if counter.kind == "amph" or (counter.holds_ground and not counter.troops) else ""
    return components.nations[counter.nation].side, counter.ground, counter.helicopter, special


def _units(view: View, after: Components) -> Iterator[str]:
    was, now = ({a.unit: a for a in each.arrivals} for each in (view.scenario, after.scenarios[view.scenario.id]))
    for unit in view.units.values():
        counter = after.counters.get(unit.id)
        if counter is None or (unit.id in was and unit.id not in now):
            yield f"The pack removes {unit.name}, which is in this game. Keep it in units.csv and schedule.csv."
        elif _role(after, counter) != _role(view.components, unit.counter):
            yield f"{unit.name} is in this game, so it can't change sides or become another kind of piece."
        elif unit.reduced and not counter.reduced:
            yield f"{unit.name} is on its reduced side, which the pack takes away."
        elif unit.at == ARRIVING and was.get(unit.id) != now.get(unit.id):
            yield f"{unit.name} is being placed under the present schedule. Finish that first."
    for id, arrival in now.items():
        moved_up = id not in was or was[id].turn != arrival.turn
        if id not in view.units and moved_up and arrival.turn <= view.turn:
            yield f"{id} would be due on turn {arrival.turn}, and so never come. Give it a turn after {view.turn}."


def _aircraft(view: View, after: Components) -> Iterator[str]:
    was, now = ({a.unit: a for a in each.air_arrivals} for each in (view.scenario, after.scenarios[view.scenario.id]))
    for plane in planes(view).values():
        counter, printed = after.aircraft.get(plane.id), view.components.aircraft[plane.id]
        if counter is None or (plane.id in was and plane.id not in now):
            yield f"The pack removes {plane.id}, which is in this game. Keep it in aircraft.csv and schedule.csv."
        elif (counter.nation, counter.carrier) != (printed.nation, printed.carrier):
            yield f"{plane.id} is in this game, so it can't change its nation or its carrier."
        elif plane.reduced and not counter.reduced:
            yield f"{plane.id} is on its reduced side, which the pack takes away."
    for id, arrival in now.items():
        moved_up = id not in was or was[id].turn != arrival.turn
        if id not in planes(view) and moved_up and arrival.turn <= view.turn:
            yield f"{id} would be due on turn {arrival.turn}, and so never come. Give it a turn after {view.turn}."


def _installations(view: View, after: Components) -> Iterator[str]:
    """The Standard Game keeps no record of installations."""
    now, damage = installations(after), view.get(Damage)
    for id, site in installations(view.components).items() if view.scenario.advanced else ():
        marked = id in (*damage.levels, *damage.targeted, *damage.ruined, *damage.collateral)
        if marked and (id not in now or (now[id].place, now[id].kind) != (site.place, site.kind)):
            yield f"{site.name} has a marker on it, so the pack can't remove it, move it or change its kind."


def _map(view: View, after: Components) -> Iterator[str]:
    territory = view.get(Territory)
    marked = {*territory.clearing, *view.get(Seas).mines, *view.get(Missiles).sites}
    marked |= {*view.get(Nuclear).markers, *(id.partition("-")[0] for id in view.get(Damage).levels)}
    for id in view.board.hexes:
        was, now = view.board.kind(id), after.board.kind(id)
        there = view.at(id)[0].name if view.at(id) else "A marker" if id in marked else ""
        if now == "nowhere":
            # The game's log and its secrets may name any hex.
            yield f"The pack removes hex {id}, and a game that has started can't lose a hex."
        elif now != was and there:
            yield f"{there} is in hex {id}, which the pack makes {now}."


def _course(view: View, after: Components) -> Iterator[str]:
    was, now = view.scenario, after.scenarios[view.scenario.id]
    if was.sequence != now.sequence or (was.setup != now.setup and not view.turn):
        yield "The sequence of play can't change once a game has started."
    by_target = "target" in (was.fixed("victory", 0), now.fixed("victory", 0))
    if by_target and any(was.fixed(name, 0) != now.fixed(name, 0) for name in ("victory", "objective")):
        yield "The target is chosen in secret, so the victory conditions can't change once this game has started."
    if now.turns + view.get(Overtime).turns < view.turn:
        yield f"The pack ends the game on turn {now.turns}, which has passed."


def _position(before: View, after: View) -> Iterator[str]:
    for side in after.scenario.sides:
        for place in beyond_capacity(after, side):
            if place not in beyond_capacity(before, side):
                yield f"The stack at {after.name(place)} would be too large. Move some of it first."
    for plane in planes(after).values():
        lawful = plane.base in bases_for(before, planes(before)[plane.id].counter)
        if plane.steps and lawful and plane.base not in bases_for(after, plane.counter):
            yield f"{plane.id} could no longer be based at {base_name(after, plane.base)}. Rebase it first."
    for id, levels in after.get(Tracks).values.items():
        track = after.components.tracks[id]
        if max(levels.values(), default=0) > track.most:
            yield f"The track for {track.name} stands above {track.most}, the most that the pack allows."
