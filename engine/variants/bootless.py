"""Bootless: Toes (SS4 7.3). One player hunts the Naval SSMs from the air and with special forces."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle

from engine.advanced.intervention import NATIONS
from engine.advanced.special_forces import RAID_GARRISON, RAID_GUARDS
from engine.advanced.strikes.advice import SPECIAL_WORTH
from engine.advanced.targets import Target, installations, level
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier, Roll, net
from engine.core.events import Event
from engine.core.features import Variant
from engine.core.game import Game
from engine.core.option import Option
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.iran.decisions import MissilePlacement
from engine.iran.gulf_allies import gulf_boxes, gulf_nations, intervene, open_box
from engine.iran.missiles.placement import HideAtRandom
from engine.iran.state import IRAN, Diplomacy, Missiles
from engine.series.orders import Auto
from engine.series.rolls import effective, modifier
from engine.series.state import ALLIED, INTERVENTION_LEVEL, NON_ALLIED, Conditions
from engine.series.territory import DESTROYED
from engine.variants.forces import SET_UP
from engine.variants.opening import opened

RULES = Rules()
RULE = "SS4 7.3"
ISRAELIS = "ss4-7.3.6"
LEVELS = (
    "Biggest, Most Beautiful Victory",
    "Great Victory",
    "OK Victory",
    "Meh Victory",
    "Pathetic Victory",
    "You call that Victory?",
)

BOOTLESS_HQS = Constant("bootless-hqs")
BOOTLESS_HQ_RANGE = Constant("bootless-hq-range")
BOOTLESS_FIRST_LEVEL = Constant("bootless-first-level")
BOOTLESS_LEVEL_EVERY = Constant("bootless-level-every")


@dataclass(frozen=True, slots=True)
class HeadquartersPosted(Event):
    """`rolls` went from marker to marker until the last came up for this one. `lot` drew the road."""

    tag = "headquarters-posted"
    unit: str
    at: str
    marker: str
    rolls: tuple[Roll, ...]
    lot: Roll


@RULES.step("all-in-the-gulf")
def all_in_the_gulf(game: Game, side: str) -> None:
    """The Allies have the initiative throughout, and every Gulf Ally for nothing."""
    game.put(replace(game.get(Conditions), initiative=side))
    game.put(Diplomacy(basing=tuple(gulf_boxes(game))))
    intervene(game, *gulf_nations(game))
    for box in gulf_boxes(game):
        open_box(game, box)


@RULES.step("scatter-missiles")
def scatter_missiles(game: Game, _: str) -> None:
    """Place the markers by Iran's hidden draws, which no player sees until the game is over."""
    HideAtRandom().apply(game, MissilePlacement(NON_ALLIED), Auto())


def roads_near(view: View, marker: str) -> list[str]:
    near = view.board.within(marker, view.const(BOOTLESS_HQ_RANGE))
    return sorted(hex for hex in near if hex in view.board.roads and not view.at(hex))


@RULES.step("post-headquarters")
def post_headquarters(game: Game, _: str) -> None:
    """The die goes round the markers, real or not, as often as it takes."""
    hqs = [id for id, counter in game.components.counters.items() if (counter.nation, counter.kind) == (IRAN, "hq")]
    sites = game.get(Missiles).sites
    markers = cycle(sites)
    for id in hqs[: game.const(BOOTLESS_HQS)]:
        if not any(roads_near(game, marker) for marker in sites):
            return
        rolls: list[Roll] = []
        while not rolls or rolls[-1].value:
            if roads := roads_near(game, marker := next(markers)):
                rolls.append(game.roll())
        lot = game.roll(faces=len(roads))
        game.add(id, roads[lot.value])
        game.tell(HeadquartersPosted(id, roads[lot.value], marker, tuple(rolls), lot))


@RULES.on(RAID_GUARDS)
def a_battalion_at_every_marker(view: View, target: Target) -> Iterator[Modifier]:
    yield modifier(view, RAID_GARRISON, "garrison under a brigade", RULE, target.kind == "ssm")


def deadlines(view: View) -> list[int]:
    """Return the last turn for each of `LEVELS`."""
    first, every = view.const(BOOTLESS_FIRST_LEVEL), view.const(BOOTLESS_LEVEL_EVERY)
    return [first + every * index for index in range(len(LEVELS))]


def shifts(view: View) -> tuple[Modifier, ...]:
    """Return the shifts in the level of victory, where up is positive."""
    nuclear = (site for site in installations(view.components).values() if site.kind == "nuclear")
    return effective(
        Modifier(-bool(view.track(INTERVENTION_LEVEL, NATIONS["cw"])), "the Commonwealth", RULE),
        Modifier(-bool(view.track(INTERVENTION_LEVEL, NATIONS["fr"])), "France", RULE),
        Modifier(-(view.option(ISRAELIS) is not None), "Israel", RULE),
        Modifier(sum(level(view, site.id) == DESTROYED for site in nuclear), "nuclear facilities destroyed", RULE),
    )


def victory_level(view: View) -> str:
    """Return the level won if the last real marker went in this turn. No shift goes beyond the schedule's ends."""
    index = sum(view.turn > last for last in deadlines(view)) - net(shifts(view))
    return LEVELS[max(0, min(len(LEVELS) - 1, index))]


@RULES.step("victory")
def victory(game: Game, _: str) -> None:
    if not (left := game.get(Missiles).real_left):
        reason = f"every Naval SSM is destroyed by turn {game.turn}, which rates '{victory_level(game)}'"
        game.end(game.allied, reason, RULE)
    elif game.turn >= game.scenario.turns:
        game.end(NON_ALLIED, f"{left} real Naval SSM{'s' if left > 1 else ''} survived turn {game.turn}", RULE)


SET_UP_OPTION = Option(
    SET_UP,
    "Set-up",
    "The Advanced scenario that the Allied forces come from. Without it, that is Tactical Surprise.",
    lambda scenario: scenario.variant == "bootless",
    chosen_by=ALLIED,
    values=("tactical-surprise", "strategic-surprise", "extended-buildup", "opportunity-in-distraction"),
    paid_to="",
    rank=830,
)
ISRAELIS_OPTION = Option(
    ISRAELIS,
    "Israeli air units",
    "Five Israeli air units join in, and the victory is a level lower.",
    lambda scenario: scenario.variant == "bootless",
    chosen_by=ALLIED,
    paid_to="",
    excludes=("sr-29.1",),
    rank=840,
)
# In Bootless only these count. A nuclear facility is a level of victory, and an HQ guards its markers.
HUNTED = {"ssm": 30.0, "nuclear": 8.0, "hq": 3.0}


@RULES.on(SPECIAL_WORTH)
def worth_to_the_hunt(view: View, target: Target, _: float | None) -> float:
    dummy = target.kind == "ssm" and view.get(Missiles).sites[target.place].real is False
    return 0 if dummy else HUNTED.get(target.kind, 0)


def for_nothing(option: str, paid_to: str, cost: int) -> dict[str, int]:
    """Victory points decide nothing here, so no option gives any."""
    return {}


BOOTLESS = Variant("bootless", lambda advanced: opened(advanced, RULES), for_nothing)
