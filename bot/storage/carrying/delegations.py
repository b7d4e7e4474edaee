"""Moves the lines of stored plans to the stages where their orders are now given, and lets doctrine follow."""

import re
from dataclasses import replace

from engine.components.scenario import Scenario
from engine.core.game import Game
from engine.core.state import Run
from engine.players.doctrine.instructions import Doctrine
from engine.players.plans.plan import DONE, Line, Plan, is_open, upcoming

_AIR_STRIKES = "air-strikes"
_COMBAT = "combat"
_ESCORTED_FLIGHT = re.compile(r"(fly (.+) to \S+) escort \d+")
_MINING = re.compile(r"airstrike on (\S+)-minefield with .*?( escort .*?)?(?: close)?")
_BOMBARDING = re.compile(r"bombard \S+ with (\S+).*")
# By an order that was given at replacements, its present stage and the step that asks for that.
_FROM_REPLACEMENTS = {
    "repair": ("repairs", "repairs"),
    "demolish": ("demolition", "deliberate-damage"),
    "station": ("air-rebasing", "rebase-aircraft"),
    "ashore": ("air-rebasing", "rebase-aircraft"),
}


def carried_doctrine(scenario: Scenario, doctrine: Doctrine) -> Doctrine:
    """What was said of replacements was said of repairs too, which are a topic of their own now."""
    if not any(row.step == "repairs" for row in scenario.sequence):
        return doctrine
    said = (each for each in doctrine.instructions if each.verb in ("ask", "answer", "pass"))
    copies = [replace(each, word="repairs") for each in said if each.word == "replacements"]
    return replace(doctrine, instructions=(*doctrine.instructions, *copies))


def carried_plan(game: Game, side: str, plan: Plan) -> Plan:
    """Return the plan for a game that has been carried over. A stage that it ended with `done` ends the new one too."""
    lines = [_moved(game, side, _unescorted(game, line)) for line in plan.lines]
    ended = {line.when for line in plan.lines if _is_done(line)}
    moves = [(old, new) for old, new in zip(plan.lines, lines, strict=True) if old.stage != new.stage]
    # One order answers aerial mining, and a combat segment has more in it than what has moved there.
    inherited = (new for old, new in moves if old.when in ended and new.stage not in ("aerial-mining", _COMBAT))
    ending = dict.fromkeys(line.when for line in (*inherited, *(new for _, new in moves if new.when in ended)))
    # An MSU is built once the marines have landed.
    late = [new for _, new in moves if new.stage == _COMBAT]
    kept = (line for line in lines if line not in late and not (_is_done(line) and line.when in ending))
    return replace(plan, lines=(*kept, *late, *(Line(stage, number, DONE) for stage, number in ending)))


def _unescorted(game: Game, line: Line) -> Line:
    """An attack helicopter flies alone in the Advanced Game (SR 23.4.2)."""
    if not game.scenario.advanced or not (found := _ESCORTED_FLIGHT.fullmatch(line.order)):
        return line
    counters = [game.components.counters.get(id) for id in found[2].split()]
    return replace(line, order=found[1]) if all(counter and counter.helicopter for counter in counters) else line


def _is_done(line: Line) -> bool:
    return line.order == DONE and not line.condition


def _moved(game: Game, side: str, line: Line) -> Line:
    """A line stays as many times ahead in its new stage as it was in the old."""
    if not (stage := _present_stage(game, line)):
        return line
    view = game.view(side)
    ahead = line.number - upcoming(view, line.stage)
    declaring = is_open(view, _AIR_STRIKES) or Run(_AIR_STRIKES, side) in game.agenda
    if line.stage == _AIR_STRIKES and not declaring and {Run(stage), Run(stage, side)} & set(_runs(game)):
        # The line is for a later strike phase, and the new stage has yet to come in this one.
        ahead += 1
    mining = _MINING.fullmatch(line.order)
    order = f"airmine {mining[1]}{mining[2] or ''}" if mining else line.order
    return replace(line, stage=stage, number=upcoming(view, stage) + ahead, order=order)


def _runs(game: Game) -> list[Run]:
    return [step for step in game.agenda if isinstance(step, Run)]


def _present_stage(game: Game, line: Line) -> str:
    """Return the stage that the line has to move to, if any."""
    verb = line.order.partition(" ")[0]
    stage = step = ""
    if line.stage == "replacements" and not line.order.endswith("-airmobile"):
        stage, step = _FROM_REPLACEMENTS.get(verb, ("", ""))
    elif line.stage in ("movement", "exploitation") and line.order.startswith("build usmc-msu "):
        return _COMBAT
    elif line.stage == _AIR_STRIKES and verb == "engage":
        return "surface-action"
    elif line.stage == _AIR_STRIKES and _MINING.fullmatch(line.order):
        stage = step = "aerial-mining"
    elif line.stage == _AIR_STRIKES and (found := _BOMBARDING.fullmatch(line.order)):
        counter = game.components.counters.get(found[1])
        if counter and counter.guns:
            stage = step = "hq-strikes" if counter.kind == "hq" else "artillery-strikes"
    return stage if any(row.step == step for row in game.scenario.sequence) else ""
