"""Words and status for Bootless and The Oil Must Flow!"""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, count, modifier_list, side_title
from engine.advanced.nations import POWERS
from engine.components import Components
from engine.core.errors import listed
from engine.core.state import Allegiances
from engine.core.view import View
from engine.iran.state import Missiles
from engine.iran.victory import objectives
from engine.series.state import Coalition, side_name
from engine.series.territory import controller
from engine.variants import bootless
from engine.variants.oil.rivalry import TurnOrder
from engine.variants.oil.victory import LAST_TURN, yields

_CHOICES = {"us": "the US", "ru": "Russia", "prc": "China"}


def choice_name(choice: str) -> str:
    """Of a side or a branch."""
    return _CHOICES.get(choice) or f"the {choice.upper()}"


def house_rules(components: Components) -> list[str]:
    first, roll = (components.constants[name].value for name in ("oil-ends-from", "oil-ends-on"))
    return [
        "Season and weather are rolled. Before the game, each side moves and fights once.",
        "There is no initiative. The sides take each phase in order of victory points, most first.",
        "An Iranian unit whose place a rival holds sets up nearby. You control what you set up in.",
        "The IRIN brings the patrol boats and Naval SSMs. They stand down if the US has it.",
        "On an island that all three share, one rival is fought at a time.",
        "Fighters pair with any rival's, and the air level compares the two largest forces.",
        "A mission meets its target's air defense, else a nearby rival's, else Iran's. Detection is shared.",
        "Iranian units are always in supply. Russia and China also trace to their runways and free road exits.",
        f"From turn {first}, a roll of {roll} or less makes a turn the last.",
    ]


def conditions(view: View) -> Iterator[Line]:
    if branches := view.get(Allegiances).branches:
        yield f"Iran's branches: {', '.join(f'{branch} {side_name(side)}' for branch, side in branches.items())}."
    if order := view.get(TurnOrder).sides:
        yield f"Turn order: {', '.join(map(side_name, order))}."
    for nation in POWERS if view.scenario.guests else ():
        if (turn := view.get(Coalition).since.get(nation, -1)) >= view.turn:
            yield f"{side_title(view.scenario.side_of[nation])} mechanized units come on turn {turn}."


def victory(view: View) -> Iterator[Line]:
    return _bootless(view) if view.scenario.variant == "bootless" else _oil(view)


def _bootless(view: View) -> Iterator[Line]:
    missiles = view.get(Missiles)
    yield f"{count(missiles.real_left, 'real Naval SSM')} left, among {count(len(missiles.sites), 'marker')}."
    if not view.outcome:
        yield f"Find one with recon, then strike it. Finishing this turn would rate '{bootless.victory_level(view)}'."
        turns = listed(map(str, bootless.deadlines(view)[:-1]), "and")
        yield f"The level falls after turns {turns}, and Iran wins after turn {view.scenario.turns} (SS4 7.3)."
    if shifts := bootless.shifts(view):
        yield f"Shifts: {modifier_list(shifts)}."


def _oil(view: View) -> Iterator[Line]:
    last = [view.const(name) for name in LAST_TURN]
    yield [
        f"A petroleum facility pays {view.const('oil-each-turn')} a turn, and {last[-1]} to {last[0]} on the last,"
        f" which can be any from turn {view.const('oil-ends-from')}. The most points win. House rules: ",
        Code("rule ss4 7.1.3"),
    ]
    goals = objectives(view)

    def held(side: str) -> str:
        return listed((view.name(goal) for goal in goals if controller(view, goal) == side), "and", len(goals))

    for side in view.scenario.sides:
        points, final = view.track("victory-points", side), sum(yields(view, side, last=True))
        ending = f" The last turn would add {final}." * bool(final and not view.outcome)
        yield f"{side_title(side)}: {count(points, 'VP')}, holding {held(side) or 'no facility'}.{ending}"
    if unclaimed := held(view.scenario.unseated[0]):
        yield f"In no player's hands: {unclaimed}."
