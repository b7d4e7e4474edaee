"""Words for command checks (SS4 4.8)."""

from collections.abc import Iterator

from bot.text.phrases import Line, rolled, side_title
from bot.text.registry import BARE, asks, tells
from bot.text.series.ground import odds_lines
from engine.components import Components
from engine.core.dice import FACES
from engine.core.view import View
from engine.options.ground import command_checks
from engine.options.ground.command_checks import EFFECTS, Confusion, Snafu, SnafuRolled
from engine.series.ground.attack import battle
from engine.series.ground.column import work_out

BARE[Snafu] = "Roll for a SNAFU"


@tells(SnafuRolled)
def snafu_rolled(components: Components, event: SnafuRolled) -> Iterator[str]:
    yield f"{side_title(event.side)} SNAFU, column {event.column} (SS4 4.8.2):"
    yield from rolled(event.roll, EFFECTS[event.result])


@asks(
    Confusion,
    lambda view, decision: f"take a column at {view.name(decision.target)}, or roll for a SNAFU?",
    done="Take the column",
)
def confusion(view: View, decision: Confusion) -> Iterator[Line]:
    yield f"The enemy failed its command check by {decision.margin}."
    yield f"Without the column: {next(iter(odds_lines(work_out(view, battle(view)))))}"
    results = [command_checks.snafu_result(view, decision, die) for die in range(FACES)]
    yield "A SNAFU roll, in place of the one sure column (SS4 4.8.2):"
    for result in dict.fromkeys(results):
        yield f"  {100 * results.count(result) // FACES}%: {command_checks.EFFECTS[result]}"
