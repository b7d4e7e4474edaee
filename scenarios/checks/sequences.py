"""A sequence may use the steps that the release's own use: in the same game and part of it, for the same players."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.components import Components
from engine.components.scenario import Scenario
from engine.core.errors import listed
from engine.notation import did_you_mean
from scenarios.loader import Bundle, load
from scenarios.rows import ScenarioRow, SequenceRow
from scenarios.tables import DataError, rows

FILE = "sequences.csv"
# Each leaves the air units where the next expects them.
_AIR_WAR = ("commit-fighters", "air-combat", "air-level", "recover-aircraft")


def faults(bundle: Bundle, components: Components) -> Iterator[DataError]:
    steps = rows(bundle, FILE, SequenceRow)
    for head in rows(bundle, "scenarios.csv", ScenarioRow):
        advanced = components.scenarios[head.id].advanced
        if variant := components.scenarios[head.id].variant:
            yield from _unchanged(head, components.scenarios[head.id], variant)
            continue
        kinds = ("arrivals", "air-arrivals") if advanced else ("arrivals",)
        arrivals = [(step, side) for step in kinds for side in head.sides]
        air_war = [(step, "") for step in _AIR_WAR if advanced]
        for column, name, needed in (
            ("setup", head.setup, [("open-scenario", ""), *arrivals]),
            ("sequence", head.sequence, [("weather", ""), *air_war, ("recover", ""), *arrivals, ("victory", "")]),
        ):
            own = [row for row in steps if row.sequence == name]
            always = {(row.step, row.who) for row in own if not row.only}
            # A step that the first and the second player each take is taken by both sides.
            in_turn = [step for step, who in always if who == "first" and (step, "second") in always]
            always |= {(step, side) for step in in_turn for side in head.sides}
            if missing := [f"{step} {who}".strip() for step, who in needed if (step, who) not in always]:
                problem = f"{name} lacks {listed(missing, 'and')}: put that in {FILE}, or choose another sequence"
                yield DataError("scenarios.csv", problem, head.line, column)
            else:
                yield from _steps(own, *_usual(column, advanced))


def _unchanged(head: ScenarioRow, scenario: Scenario, variant: str) -> Iterator[DataError]:
    """Each step of a variant's sequences leans on those before it."""
    model = next(each for each in load().scenarios.values() if each.variant == variant)
    for column in ("setup", "sequence"):
        if getattr(scenario, column) != getattr(model, column):
            problem = f"a scenario of this variant keeps the steps of {model.id} as they are: put them back in {FILE}"
            yield DataError("scenarios.csv", problem, head.line, column)


def _usual(part: str, advanced: bool) -> tuple[dict[str, set[str]], set[str]]:
    """Return who may take each step, and which may come twice. Where the initiative decides, a side may be named."""
    usual: dict[str, set[str]] = {}
    repeated: set[str] = set()
    for scenario in (each for each in load().scenarios.values() if each.advanced == advanced and not each.variant):
        steps = scenario.setup if part == "setup" else scenario.sequence
        repeated.update(step for (step, _), count in Counter((row.step, row.who) for row in steps).items() if count > 1)
        for row in steps:
            takers = ("first", "second", *scenario.sides) if row.who in ("first", "second") else (row.who,)
            usual.setdefault(row.step, set()).update(takers)
    return usual, repeated


def _steps(steps: Sequence[SequenceRow], usual: dict[str, set[str]], repeated: set[str]) -> Iterator[DataError]:
    # Nations that withdraw leave after the victory check (GSR 14.3.9.6).
    last = next(row for row in reversed(steps) if row.step != "withdrawals")
    for index, row in enumerate(steps):
        earlier = steps[:index]
        if row.step not in usual:
            near = did_you_mean(row.step, usual) or f"Write {listed(usual, most=60)}."
            yield DataError(FILE, f"'{row.step}' is no step of this part of the game. {near}", row.line, "step")
        elif row.who not in usual[row.step]:
            takers = listed(sorted(who or "nothing" for who in usual[row.step]))
            yield DataError(FILE, f"write {takers} for {row.step}", row.line, "who")
        elif row.step not in repeated and any((other.step, other.who) == (row.step, row.who) for other in earlier):
            yield DataError(FILE, f"{row.sequence} has this step twice: remove one", row.line, "step")
        elif row.step in _AIR_WAR and not {other.step for other in earlier} >= {*_AIR_WAR[: _AIR_WAR.index(row.step)]}:
            yield DataError(FILE, f"{listed(_AIR_WAR, 'and')} come in that order: change this", row.line, "order")
        elif earlier and earlier[-1].phase != row.phase and any(other.phase == row.phase for other in earlier):
            yield DataError(FILE, "the steps of a phase must be together: change its order", row.line, "phase")
        elif (row.step == "open-scenario" and earlier) or (row.step == "victory" and row is not last):
            end = "last" if row.step == "victory" else "first"
            yield DataError(FILE, f"{row.step} must come {end}: change its order", row.line, "order")
