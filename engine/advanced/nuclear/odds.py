"""The odds of a nuclear attack."""

from collections.abc import Iterator

from engine.advanced.nuclear.blast import roll_yield
from engine.advanced.nuclear.orders import Nuke
from engine.advanced.targets import known
from engine.core.choices import owed
from engine.core.ruleset import Gather
from engine.core.view import View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.forecasts.trials import Trial, every_way, totals

ROLLS_BEFORE_YIELD: Gather[None, Forecast] = Gather()


@rolls_of.register
def _nuke(order: Nuke, view: View) -> Iterator[Forecast]:
    side, target = owed(view).side, known(view, order.target)
    full: dict[Trial, bool] = {}

    def work(trial: Trial) -> None:
        full[trial] = roll_yield(trial, side)[1]

    yield from ROLLS_BEFORE_YIELD(view, None)
    ways = every_way(Trial.of(view), work)
    spread = tuple(totals(("full yield" if full[trial] else "it fails", chance) for trial, chance in ways))
    yield Forecast(f"Nuclear attack on {target.name}", spread=spread)
