"""SS4 4.2: each air unit and helicopter may have a fault when it strikes, supports or fights."""

from dataclasses import dataclass, field

from engine.advanced.air.combat import RATING
from engine.advanced.air.fights.rounds import FIGHT_BEGINS, FIGHT_ENDED
from engine.advanced.air.forces import Plane, planes
from engine.advanced.air.missions import SETTING_OUT
from engine.advanced.air.package import Package
from engine.advanced.air.support import rating_left
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.state import Corner
from engine.core.view import View
from engine.options.air.common import AirChecked
from engine.options.common import air_option

OPTION = air_option(
    "4.2",
    "Aircraft maintenance",
    "Air units and helicopters roll for a fault each time that they strike, support or fight.",
    "air-war",
    rank=460,
)
RULE = "SS4 4.2"
EFFECTS = {
    "air combat": "its air combat rating is {} less",
    "support": "{} less support",
    "strike": "+{} to its strike",
}


@dataclass(frozen=True, slots=True)
class Faults(Corner):
    """This holds what each air unit in the present fight has lost of its rating."""

    tag = "faults"
    lost: dict[str, int] = field(default_factory=dict)


def _fault(game: Game, id: str, mission: str, most: int | None = None) -> int:
    roll = game.roll()
    amount = int(game.charts.result("maintenance", mission, roll.total) or 0)
    amount = amount if most is None else max(0, min(amount, most))
    result = f"a fault: {EFFECTS[mission].format(amount)}" if amount else "no effect"
    game.tell(AirChecked(f"Maintenance of {game.name(id)}", roll, result, RULE, quiet=not amount))
    return amount


@OPTION.rules.on(SETTING_OUT)
def before_a_mission(game: Game, _: None, package: Package) -> Package:
    for id in package.flyers if package.task in ("strike", "support") else ():
        # One that only screens the others makes no roll that a fault could spoil.
        if id not in package.weasels or package.flyers == package.weasels:
            most = rating_left(game, package, id) - 1 if package.task == "support" else None
            package = package.burdened(id, Modifier(_fault(game, id, package.task, most), "maintenance", RULE))
    return package


@OPTION.rules.on(FIGHT_BEGINS)
def before_a_fight(game: Game, ids: tuple[str, ...]) -> None:
    for plane in [planes(game)[id] for id in ids if id in planes(game)]:
        lost = _fault(game, plane.id, "air combat", plane.ratings.air_combat - 1)
        game.put(Faults({**game.get(Faults).lost, plane.id: lost}))


@OPTION.rules.on(RATING)
def in_every_round(view: View, plane: Plane, rating: int) -> int:
    """No fault takes a rating below 1."""
    return max(min(1, rating), rating - view.get(Faults).lost.get(plane.id, 0))


@OPTION.rules.on(FIGHT_ENDED)
def mended(game: Game, _: None) -> None:
    game.put(Faults())
