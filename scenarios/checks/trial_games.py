"""Play a scenario with players who do as little as they can, to find what no single check foresaw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.decisions import InterventionChoice
from engine.advanced.intervention import FULL, distracted
from engine.advanced.orders import Intervene
from engine.components import Components
from engine.components.counters import Counter, Face
from engine.components.scenario import Scenario
from engine.core.dice import Dice
from engine.core.orders import Order
from engine.core.view import View
from engine.games import new_game
from engine.options import OPTIONS
from engine.players.simple import passive_order
from engine.series.state import ALLIED
from scenarios.tables import DataError

# Several times what the longest scenario takes.
_MOST_ORDERS = 1000
# A whole Advanced Game would take too long, and its first turn has every step.
_ADVANCED_TURNS = 1


@dataclass(frozen=True, slots=True)
class Trial:
    """A trial is a game to try, and the turns that it lasts."""

    scenario: str
    options: tuple[str, ...]
    turns: int


def trials(before: Components | None, after: Components) -> list[Trial]:
    """List the games to try, for only those scenarios whose course can have changed."""
    return [
        Trial(scenario.id, tuple(options), _ADVANCED_TURNS if scenario.advanced else scenario.turns)
        for scenario in _touched(before, after)
        for options in _option_sets(scenario)
    ]


def rehearse(components: Components, games: Iterable[Trial]) -> list[DataError]:
    """Play the games, and stop at the first that fails."""
    for game in games:
        if trouble := _play(components, components.scenarios[game.scenario], list(game.options)):
            played = " ".join((game.scenario, *game.options))
            fix = "Check its rows in schedule.csv and special-rules.csv, and the places that they name"
            return [DataError("The pack", f"a trial game of {played} {trouble}. {fix}")]
    return []


def _touched(before: Components | None, after: Components) -> list[Scenario]:
    """Where only what they share has changed, the Advanced scenario with the largest set-up stands for the rest."""
    scenarios = list(after.scenarios.values())
    if before is None:
        return scenarios
    alike = _passive_play_data(before) == _passive_play_data(after)
    touched = [each for each in scenarios if before.scenarios.get(each.id) != each or not (alike or each.advanced)]
    if not (alike and _basing_data(before) == _basing_data(after)) and not any(each.advanced for each in touched):
        advanced = (each for each in scenarios if each.advanced and not each.variant)
        touched += sorted(advanced, key=lambda each: sum(not arrival.turn for arrival in each.arrivals))[-1:]
    return touched


def _basing_data(components: Components) -> tuple[object, ...]:
    """Return what decides where air units are based."""
    aircraft = [(plane.id, plane.nation, plane.range, plane.carrier) for plane in components.aircraft.values()]
    return aircraft, [(site.id, site.box, site.kind) for site in components.installations.values()]


def _passive_play_data(components: Components) -> tuple[object, ...]:
    """Return what passive players meet. They never fight, so strengths and charts of results are left out."""
    board, counters = components.board, list(map(_unarmed, components.counters.values()))
    rest = (components.nations, components.constants, components.tracks, components.charts.movement_costs)
    return board.hexes, board.boxes, board.hexsides, board.gates, counters, *rest


def _unarmed(counter: Counter) -> Counter:
    bulk = Face(0, 0, 0, 0, counter.full.stacking, 0, 0)
    return replace(counter, name="", aliases=(), full=bulk, reduced=None, provenance="owner")


def _option_sets(scenario: Scenario) -> Iterator[list[str]]:
    """Yield enough sets of options to bring in every unit that waits on one."""
    left = list(dict.fromkeys(arrival.needs for arrival in scenario.arrivals if arrival.needs in OPTIONS))
    left = [id for id in left if OPTIONS[id].applies(scenario)]
    while True:
        chosen: list[str] = []
        for id in left:
            if not set(OPTIONS[id].excludes) & set(chosen):
                chosen.append(id)
        yield chosen
        if not (left := [id for id in left if id not in chosen]):
            return


def _order(view: View) -> Order:
    """Friends join in fully, so that their forces are set up too."""
    if not isinstance(view.decision, InterventionChoice):
        return passive_order(view)
    if view.side == ALLIED:
        return Intervene(cw=FULL, fr=FULL)
    return Intervene(prc=FULL) if distracted(view) else Intervene(ru=FULL)


def _play(components: Components, scenario: Scenario, options: list[str]) -> str:
    when = "at set-up"
    try:
        game, _report = new_game(components, scenario.id, options, Dice("rehearsal"))
        for _ in range(_MOST_ORDERS):
            when = f"in turn {game.turn}" if game.turn else when
            if faults := game.audit():
                return f"went wrong {when}: {faults[0]}"
            if game.outcome or (scenario.advanced and game.turn > _ADVANCED_TURNS):
                return ""
            game.play(game.waiting[0], _order(game.view(game.waiting[0])))
    except MemoryError:
        raise
    except Exception:  # whatever the rules trip over, the pack must not reach a real game
        return f"could not go on {when}"
    return f"did not end: it was still {when}"
