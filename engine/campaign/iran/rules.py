"""How Iran is played as one theater of several: its season, its interventions, and what it is sent."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from engine.advanced.air.bases import air_schedule, natural_base
from engine.advanced.air.events import AircraftStationed
from engine.advanced.air.forces import add_plane, air_counters, change_planes, planes
from engine.advanced.air.orders import Receiving, Relocating
from engine.advanced.air.state import AirBox, Squadron
from engine.advanced.events import InterventionSet
from engine.advanced.nations import supply_pool, withdrawing
from engine.advanced.state import CRUISE_MISSILES
from engine.campaign.iran.liaison import Liaison, needs_placing
from engine.campaign.replacements import combined_rate
from engine.campaign.state import Force
from engine.campaign.theaters import POWERS
from engine.components.scenario import Allocation, Arrival
from engine.components.vocabulary import Mark, Track
from engine.core.errors import Illegal
from engine.core.game import ASKED_ANYWAY, Game
from engine.core.orders import Draft
from engine.core.ruleset import Rules, StepRule
from engine.core.state import ELIMINATED, Decision
from engine.core.view import View
from engine.iran.decisions import WeatherChoice
from engine.iran.gulf_allies import MAY_INTERVENE, intervene
from engine.iran.orders import ChooseWeather
from engine.iran.setup import OpeningWeather
from engine.iran.state import INDIAN_OCEAN
from engine.series.events import Placed
from engine.series.limits import LIMITS, Journey, TransportLimit
from engine.series.reinforcements import SCHEDULE, WITHHELD, schedule
from engine.series.scoring import score
from engine.series.state import ALLIED, INTERVENTION_LEVEL, MOVED, REPLACEMENT_POINTS, Coalition, Conditions, Season

RULES = Rules()


def combined(rules: Rules) -> Rules:
    """Each of these steps is whatever the game and its options have made it, and then something more."""
    both = Rules(rules, RULES)
    both.steps["allocations"] = _then(rules.steps["allocations"], _unload)
    both.steps["arrivals"] = partial(_arrivals, rules.steps["arrivals"])
    both.steps["air-arrivals"] = partial(_air_arrivals, rules.steps["air-arrivals"])
    both.steps["weather"] = _then(_begin_turn, rules.steps["weather"])
    limits = rules.hooks[LIMITS]

    def less_transfers(view: View, journey: Journey) -> Iterator[TransportLimit]:
        for limit in (limit for rule in limits for limit in rule(view, journey)):
            tied = view.get(Liaison).tied.get(limit.key, 0)
            yield limit._replace(most=max(0, limit.most - tied), rule=f"{limit.rule}, SS4 2.6.1") if tied else limit

    both.hooks[LIMITS] = [less_transfers]
    return both


def _then(first: StepRule, second: StepRule) -> StepRule:
    def step(game: Game, side: str) -> None:
        first(game, side)
        second(game, side)

    return step


@RULES.step("intervention")
def as_agreed(game: Game, _: str) -> None:
    """The National Leaders have chosen already (SS4 2.4.1)."""
    liaison = game.get(Liaison)
    game.put(replace(game.get(Conditions), season=cast(Season, liaison.season)))
    _raise_levels(game)
    for side, points in liaison.score.items():
        score(game, side, points, "the campaign's opening", "SS4 2.14", this_turn=False)
    game.put(replace(game.get(Liaison), score={}))


def _raise_levels(game: Game) -> None:
    """The turn of the agreement, which has just ended, was the first of the new level's schedule (SS4 2.4.2)."""
    agreed = {nation: level for nation, level in game.get(Liaison).levels.items() if not withdrawing(game, nation)}
    for nation, level in agreed.items():
        needs = [f"{nation}:{each}" for each in range(game.track(INTERVENTION_LEVEL, nation) + 1, level + 1)]
        if needs:
            game.set_track(INTERVENTION_LEVEL, nation, level)
            intervene(game, *(other.id for other in game.components.nations.values() if other.pool == nation))
            game.tell(InterventionSet(nation, level, "its National Leader's word", "SS4 2.4.1"))
        if needs and game.turn:
            _catch_up(game, needs)
    game.put(replace(game.get(Liaison), levels={}))


def _catch_up(game: Game, needs: list[str]) -> None:
    coalition = game.get(Coalition)
    if game.turn == 1:
        game.put(replace(coalition, since=coalition.since | dict.fromkeys(needs, 1)))
        return
    late = (each.unit for each in (*schedule(game), *air_schedule(game)) if each.needs in needs and each.turn <= 1)
    since = coalition.since | dict.fromkeys(needs, game.turn - 1)
    game.put(replace(coalition, since=since, delayed=(*coalition.delayed, *late)))
    game.put(replace(game.get(Liaison), late=(*game.get(Liaison).late, *needs)))


@RULES.answer(WeatherChoice, ChooseWeather)
class WeatherAlone(OpeningWeather):
    def check(self, view: View, decision: WeatherChoice, order: ChooseWeather) -> None:
        if order.season != (season := view.get(Liaison).season):
            raise Illegal(f"The campaign's season is {season} here", "SS4 2.2.2", f"Give 'weather {season} clear'.")
        super().check(view, decision, order)

    def offer(self, view: View, decision: WeatherChoice, draft: Draft, slot: str) -> tuple[str, ...]:
        return (view.get(Liaison).season,) if slot == "season" else super().offer(view, decision, draft, slot)


@RULES.on(MAY_INTERVENE)
def only_those_listed(view: View, box: str) -> None:
    if view.get(Liaison).closed:
        raise Illegal(f"{view.name(box)} can open its airbases, but does not join this war", "SS4 7.2")


@RULES.on(ASKED_ANYWAY)
def a_moment_for_transfers(view: View, decision: Decision, asked: bool) -> bool:
    """The game has to stop in each Reorganization Phase, for what then goes to other theaters."""
    return asked or isinstance(decision, Relocating)


@RULES.on(WITHHELD)
def chinese_missiles(view: View, allocation: Allocation) -> Iterator[str]:
    later = view.get(Liaison).replacing is not None and view.turn and 0 not in allocation.turns
    if later and (allocation.track, allocation.owner) == (CRUISE_MISSILES, "PRC"):
        yield "SS4 2.8"


@RULES.on(WITHHELD)
def own_replacement_rates(view: View, allocation: Allocation) -> Iterator[str]:
    combined = view.get(Liaison).replacing is not None
    if combined and allocation.track == REPLACEMENT_POINTS and allocation.owner in POWERS:
        yield "SS4 2.5.2"


def account(view: View, what: str, nation: str) -> str:
    """Return the owner of the track that holds a nation's points."""
    if what == "ballistic-missiles":
        return view.scenario.side_of[nation]
    return supply_pool(view, nation) if what == "supply-points" else nation


def _unload(game: Game, _: str) -> None:
    liaison = game.get(Liaison)
    for each in (each for each in liaison.shipments if each.due <= game.turn):
        game.add_to_track(
            Track.stored(each.what), account(game, each.what, each.nation), each.amount, "a transfer", "SS4 2.6"
        )
    game.put(replace(liaison, shipments=tuple(each for each in liaison.shipments if each.due > game.turn)))
    for power in liaison.replacing or ():
        points = combined_rate(game.components, power, game.turn)
        game.add_to_track(REPLACEMENT_POINTS, power, points, "the combined rate, for all theaters", "SS4 2.5.2")
    # A level that was agreed last turn brings the points of its set-up and its first turn now.
    since = game.get(Coalition).since
    for allocation in game.scenario.allocations:
        first = 0 in allocation.turns or 1 in allocation.turns
        agreed = allocation.needs in liaison.late and since.get(allocation.needs) == game.turn - 1
        if first and agreed and not any(own_replacement_rates(game, allocation)):
            game.add_to_track(allocation.track, allocation.owner, allocation.amount, "intervention", "SS4 2.4.2")


def _on_its_way(view: View, force: Force) -> bool:
    """Nothing more comes for a nation that has withdrawn (GSR 14.3.9)."""
    return force.due is not None and not withdrawing(view, force.power)


def _due_now(view: View, force: Force) -> bool:
    return _on_its_way(view, force) and (force.due or 0) <= view.turn


@RULES.on(SCHEDULE)
def ground_units(view: View, _: None, arrivals: tuple[Arrival, ...]) -> tuple[Arrival, ...]:
    """Ground units that are sent here come as any reinforcement does (SS4 2.6.1)."""
    sent = {}
    for force in view.get(Liaison).sent.values():
        where = "iran" if force.due == 0 and force.side != ALLIED else "standard"
        turn = max(force.due or 0, view.turn) if _on_its_way(view, force) and needs_placing(force) else -1
        if force.kind != "air":
            sent[force.id] = Arrival(turn, force.id, (where,), "", "", "printed")
    return (*(each for each in arrivals if each.unit not in sent), *sent.values())


def _arrivals(usual: StepRule, game: Game, side: str) -> None:
    """A unit comes at the strength that it left with."""
    sent = [each for each in game.get(Liaison).sent.values() if each.side == side and each.id not in game.units]
    for force in sent:
        if force.kind == "ship" and _due_now(game, force):
            bring(game, force)
    usual(game, side)
    for force in sent:
        if force.reduced and force.id in game.units and game.units[force.id].counter.reduced:
            game.change(force.id, reduced=True)


def _begin_turn(game: Game, _: str) -> None:
    for force in game.get(Liaison).sent.values():
        if force.id in game.units:
            _note_arrival(game, force)
    _ground_overdue_bombers(game)
    _raise_levels(game)


def _ground_overdue_bombers(game: Game) -> None:
    """A bomber that was lent for an earlier turn flies no more while it waits to go back (SS4 2.7)."""
    lent = (force.id for force in game.get(Liaison).sent.values() if force.lent and force.flown < game.turn)
    change_planes(game, [id for id in lent if id in planes(game) and planes(game)[id].steps], box="flown")


def _air_arrivals(usual: StepRule, game: Game, side: str) -> None:
    """Their owner chooses the bases of those that are sent here, along with those of the schedule's."""
    before = set(planes(game))
    _land(game, side)
    landed = [id for id in planes(game) if id not in before]
    usual(game, side)
    if landed and game.turn:
        for decision in [each for each in game.decisions if isinstance(each, Receiving)]:
            game.close(decision)
            landed += decision.aircraft
        game.ask(Receiving(side, tuple(landed)))


def _land(game: Game, side: str) -> None:
    for force in game.get(Liaison).sent.values():
        if force.kind == "air" and not force.aboard and force.side == side and _due_now(game, force):
            bring(game, force)
    delayed = [id for id in game.get(Coalition).delayed if id in game.components.aircraft and id not in planes(game)]
    for id in (id for id in delayed if id not in game.get(Coalition).diverted):
        counter = game.components.aircraft[id]
        if game.scenario.side_of[counter.nation] == side and not withdrawing(game, counter.nation):
            bring(game, Force(id, counter.nation, "air"))


def _note_arrival(game: Game, force: Force) -> None:
    liaison = game.get(Liaison)
    if force.id in liaison.sent:
        game.put(replace(liaison, sent={**liaison.sent, force.id: replace(force, due=None, lift="")}))


def present(view: View, id: str) -> bool:
    return id in view.units or id in planes(view)


def _first_box(force: Force) -> AirBox:
    """An air unit that has rebased from another theater misses a turn (SR 25.2)."""
    if force.lost:
        return "eliminated"
    return "flown" if force.origin and not (force.lent or force.aboard) else "ready"


def bring(game: Game, force: Force) -> None:
    """Bring in what needs no placing: an air unit, a ship with all aboard it, or a counter that waits to be rebuilt."""
    if force.kind == "air":
        counter = air_counters(game)[force.id]
        base = force.aboard or natural_base(game, counter)
        reduced = force.reduced and bool(counter.reduced)
        add_plane(game, force.id, Squadron(base, _first_box(force), reduced))
        if not force.aboard:
            game.tell(AircraftStationed(force.side, (force.id,), base, arriving=True))
    else:
        place = ELIMINATED if force.lost else force.aboard or INDIAN_OCEAN
        if force.kind == "ship" and force.side != ALLIED:
            place = next(each.default for each in game.scenario.arrivals if each.unit == force.like)
        game.add(force.id, place, force.reduced and bool(game.components.counters[force.id].reduced))
        game.mark([force.id], *map(Mark.stored, force.marks))
        if force.kind == "ship" and force.due is None:
            game.mark([force.id], MOVED)  # SS4 2.6.2.1
        if not force.lost:
            game.tell(Placed(force.side, (force.id,), place))
    _note_arrival(game, force)
    for cargo in game.get(Liaison).sent.values():
        if cargo.aboard == force.id and not present(game, cargo.id):
            bring(game, cargo)
