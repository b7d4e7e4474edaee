"""SS4 4.8: before each combat roll, each side tests the other's command, for a column shift or a SNAFU."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import ceil
from random import Random

from engine.advanced.headquarters import commands, within
from engine.components.vocabulary import Constant
from engine.core.choices import owed
from engine.core.dice import FACES, Modifier, Roll, net
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Order
from engine.core.ruleset import Answer
from engine.core.state import Corner, Decision, Run, Step
from engine.core.view import Unit, View, with_corner
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of
from engine.forecasts.trials import totals
from engine.options.common import advanced_game
from engine.players.advice import advises
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.casualties import lose_step
from engine.series.events import Tested
from engine.series.ground.attack import BATTLE_STEPS, battle
from engine.series.ground.battle import result_of
from engine.series.ground.column import SHIFTS, battle_efficiency, work_out
from engine.series.ground.efficiency import efficiency
from engine.series.ground.odds import COMBAT_ALL_TOLD, ROLLS_BEFORE_COMBAT
from engine.series.ground.support import support_modifiers
from engine.series.rolls import effective, modifier
from engine.series.state import Battle, Fighting, Force
from engine.series.weather import weather

OPTION = Option(
    "ss4-4.8",
    "Command checks and SNAFUs",
    "In every combat each side's command is tested, for a column either way; a failure can be gambled for a SNAFU.",
    advanced_game,
    group="ground",
    paid_to="",
    rank=650,
)
RULE = "SS4 4.8.1"
WIDEST = 5
# Each result of the chart, and the columns that it costs its victim.
SNAFUS = {"": 0, "lost": 2, "chaos": 3, "jammed": 1, "fratricide": 1}
EFFECTS = {
    "": "no SNAFU, and no shift",
    "lost": "units lose their way: 2 columns",
    "chaos": "chaos: 3 columns",
    "jammed": "radios are jammed: 1 column, and no support from the air, ships or guns",
    "fratricide": "friendly fire: 1 column, and the lead unit is reduced",
}

COMMAND_FORMATION = Constant("command-formation")


@dataclass(frozen=True, slots=True)
class Command(Corner):
    """These shifts have been rolled for the battle that is being fought."""

    tag = "command"
    shifts: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Confusion(Decision):
    """The enemy failed its check by `margin`. The side takes the column with `done`, or rolls with `snafu`."""

    tag = "confusion"
    target: str
    margin: int


@dataclass(frozen=True, slots=True)
class Snafu(Order):
    tag = "snafu"
    summary = "Give up the column shift for a roll on the SNAFU table"
    example = "snafu"


@dataclass(frozen=True, slots=True)
class SnafuRolled(Event):
    """A SNAFU was rolled, which `side` suffers."""

    tag = "snafu-rolled"
    side: str
    column: str
    roll: Roll
    result: str


def commander(view: View, fought: Battle, force: Force) -> tuple[Unit, int]:
    """Return the unit that is checked, and its rating: the best HQ that can be, or else the lead unit at half."""
    hqs = [
        hq
        for hq in view.forces(force.side)
        if hq.counter.kind == "hq" and hq.face.support and within(view, hq, fought.target, hq.face.range)
        if commands(view, hq, force.units)
    ]
    if hq := max(hqs, key=lambda hq: efficiency(view, hq), default=None):
        return hq, efficiency(view, hq)
    return view.units[force.lead], ceil(battle_efficiency(view, fought, force.lead) / 2)


def check_modifiers(view: View, force: Force) -> tuple[Modifier, ...]:
    counters = (unit.counter for unit in view.pick(force.units))
    count = len({counter.formation or counter.id for counter in counters if counter.troops})
    return effective(modifier(view, COMMAND_FORMATION, f"{count} formations", RULE, max(0, count - 1)))


def snafu_column(view: View, margin: int) -> str:
    return f"{weather(view)} {min(margin, WIDEST)}"


def victim(view: View, decision: Confusion) -> Force:
    fought = battle(view)
    return fought.defender if decision.side == fought.attacker.side else fought.attacker


def snafu_result(view: View, decision: Confusion, total: int) -> str:
    """A lead unit on its last step is spared fratricide, and is lost instead."""
    result = view.charts.result("snafu", snafu_column(view, decision.margin), total)
    return "lost" if result == "fratricide" and view.units[victim(view, decision).lead].steps < 2 else result


def _shift(game: Game, force: Force, columns: int, why: str, rule: str = RULE) -> None:
    """Shift the column in that force's favor."""
    attacking = force.side == battle(game).attacker.side
    shift = Modifier(columns if attacking else -columns, f"{'attacker' if attacking else 'defender'} {why}", rule)
    game.put(Command((*game.get(Command).shifts, shift)))


@OPTION.rules.on(BATTLE_STEPS)
def before_the_roll(view: View, fought: Battle, steps: list[Step]) -> list[Step]:
    at = steps.index(Run("combat-roll"))
    checks = (Run("command-check", force.side) for force in (fought.attacker, fought.defender))
    return [*steps[:at], *checks, steps[at], Run("end-command"), *steps[at + 1 :]]


@OPTION.rules.step("command-check")
def command_check(game: Game, side: str) -> None:
    fought = battle(game)
    force, other = (fought.attacker, fought.defender)[:: 1 if side == fought.attacker.side else -1]
    unit, rating = commander(game, fought, force)
    roll = game.roll(check_modifiers(game, force))
    result = "in control" if roll.total <= rating else f"not in control, by {roll.total - rating}"
    game.tell(Tested(f"Command check of {unit.name}", roll, rating, result, RULE))
    if roll.total <= rating:
        _shift(game, force, 1, "in control")
    else:
        game.ask(Confusion(other.side, fought.target, roll.total - rating))


@OPTION.rules.step("end-command")
def end_command(game: Game, _: str) -> None:
    game.put(Command())


@OPTION.rules.on(SHIFTS)
def as_rolled(view: View, fought: Battle) -> Iterator[Modifier]:
    yield from view.get(Command).shifts


@OPTION.rules.answer(Confusion, Done)
class TakeTheColumn(Answer[Confusion, Done]):
    def apply(self, game: Game, decision: Confusion, order: Done) -> None:
        game.close(decision)
        _shift(game, victim(game, decision), -1, "not in control")


@OPTION.rules.answer(Confusion, Snafu)
class RollForSnafu(Answer[Confusion, Snafu]):
    def apply(self, game: Game, decision: Confusion, order: Snafu) -> None:
        game.close(decision)
        force = victim(game, decision)
        roll = game.roll()
        fought = battle(game)
        result = snafu_result(game, decision, roll.total)
        game.tell(SnafuRolled(force.side, snafu_column(game, decision.margin), roll, result))
        _shift(game, force, -SNAFUS[result], "SNAFU", "SS4 4.8.2")
        if result == "fratricide":
            lose_step(game, force.lead, "friendly fire", "SS4 4.8.2")
        if result == "jammed":
            alone = replace(force, air=0, support=(), aircraft=())
            attacking = force.side == fought.attacker.side
            game.put(Fighting(replace(fought, attacker=alone) if attacking else replace(fought, defender=alone)))


_RESULTS = ("in control: a column its way", "not in control: a column against it, or a SNAFU roll")


@OPTION.rules.on(ROLLS_BEFORE_COMBAT)
def check_odds(view: View, fought: Battle) -> list[Forecast]:
    """The attacker's check comes first."""
    checked = ((force, *commander(view, fought, force)) for force in (fought.attacker, fought.defender))
    return [
        at_most(f"Command check of {unit.name}", rating, _RESULTS, check_modifiers(view, force))
        for force, unit, rating in checked
    ]


@OPTION.rules.on(COMBAT_ALL_TOLD)
def with_the_checks(view: View, attack: tuple[Battle, list[tuple[int, Fraction]]]) -> Iterator[Forecast]:
    fought, lost = attack
    ours, theirs = (
        [(1 if result == _RESULTS[0] else -1, chance) for result, chance in check.chances.items()]
        for check in check_odds(view, fought)
    )
    shifts = totals((a - d, p * q) for (a, p), (d, q) in product(ours, theirs))

    def results() -> Iterator[tuple[str, Fraction]]:
        for shift, chance in sorted(shifts, reverse=True):
            odds = work_out(with_corner(view, Command((Modifier(shift, "command", RULE),))), fought)
            for die, (more, share) in product(range(FACES), lost):
                result = result_of(view, fought, odds.column, die + net(odds.modifiers) + more)
                yield str(result), chance * share / FACES

    note = "This counts the command checks, if nobody rolls for a SNAFU."
    yield Forecast("The attack, all told", notes=(note,), spread=tuple(totals(results())))


@rolls_of.register
def odds(order: Snafu, view: View) -> Iterator[Forecast]:
    decision = owed(view)
    assert isinstance(decision, Confusion)
    title = f"SNAFU (column {snafu_column(view, decision.margin)})"
    yield one_roll(title, (), lambda total: EFFECTS[snafu_result(view, decision, total)])


# In columns: a step, and a point of support. A marker is risked away from an objective only at this chance of living.
STEP = 2.0
SUPPORT_POINT = 0.5
SAFE = 0.8


def snafu_worth(view: View, decision: Confusion) -> float:
    force = victim(view, decision)
    support = abs(net(tuple(support_modifiers(view, force, force.side == battle(view).attacker.side))))
    more = {"fratricide": STEP, "jammed": SUPPORT_POINT * support}
    results = (snafu_result(view, decision, die) for die in range(FACES))
    return sum(SNAFUS[result] + more.get(result, 0) for result in results) / FACES


@advises(Confusion)
def advice(view: View, decision: Confusion, rng: Random) -> list[Order]:
    return [Snafu(), Done()] if snafu_worth(view, decision) > 1 else [Done(), Snafu()]


@answers(Confusion, "snafu")
def by_doctrine(view: View, decision: Confusion, doctrine: Doctrine) -> Reply:
    order = advice(view, decision, Random(0))[0]
    return order, f"a SNAFU roll is worth {'less' if order == Done() else 'more'} than the one column"
