"""SS4 4.15: special forces team up, join in combat and clearing, and come back when they are lost."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from engine.advanced.mission_order import same_mission
from engine.advanced.nations import withdrawing
from engine.advanced.orders import MARKER
from engine.advanced.special_forces import (
    BUSY_MARKERS,
    JOINS,
    MARKER_LOST,
    MAY_OPERATE,
    MOSSAD,
    ON_THEIR_WAY_BACK,
    OPERATION_MODIFIERS,
    SURVIVAL_ROLL,
    USED_UP,
    add_markers,
    markers,
    survival_modifiers,
    survives,
)
from engine.advanced.state import Operation, SpecialForces
from engine.advanced.targets import target_id
from engine.components.vocabulary import Constant
from engine.core.choices import owed
from engine.core.dice import FACES, Modifier, net
from engine.core.errors import Illegal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Draft, Order
from engine.core.ruleset import Answer, allowed
from engine.core.state import Corner, Decision, Run, Step, Waiting
from engine.core.view import View, with_corner
from engine.forecasts.forecast import Forecast, at_most, rolls_of
from engine.options.common import advanced_game
from engine.options.ground.command_checks import SAFE
from engine.players.advice import advises
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.clearing import CLEARING_MODIFIERS
from engine.series.clearing import Operation as Clearing
from engine.series.decisions import Defense
from engine.series.ground.advice.aims import aims_of
from engine.series.ground.attack import BATTLE_STEPS, battle
from engine.series.ground.column import SHIFTS
from engine.series.ground.odds import clearing_forecast, combat_forecast
from engine.series.rolls import modifier
from engine.series.sequence import RECOVERED, STEPS
from engine.series.shown import MAP_MARKERS, MapMarker
from engine.series.state import Battle, Territory

OPTION = Option(
    "ss4-4.15",
    "More special forces missions",
    "Special forces can team up, shift a combat and help in clearing; those that are lost come back.",
    advanced_game,
    group="fires",
    paid_to="",
    rank=700,
)
Duty = Literal["attack", "defense", "stay", "clearing"]

SOF_JOINT = Constant("sof-joint")
SOF_SHIFT = Constant("sof-shift")
SOF_CLEARING = Constant("sof-clearing")


@dataclass(frozen=True, slots=True)
class Detachment:
    side: str
    nation: str
    duty: Duty
    place: str


@dataclass(frozen=True, slots=True)
class Detachments(Corner):
    """`used` has the nation of each marker in the Used box; `returning` those of the lost, by the turn they return."""

    tag = "detachments"
    posted: tuple[Detachment, ...] = ()
    used: tuple[str, ...] = ()
    returning: dict[int, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Attachment(Decision):
    """A marker may join a combat or a clearing operation, or `stay` on to clear. The answer is `sof` or `done`."""

    tag = "attachment"
    duty: Duty
    target: str


@dataclass(frozen=True, slots=True)
class Attach(Order):
    tag = "sof"
    summary = "Add special forces to a combat or a clearing operation"
    example = "sof by us"
    grammar = (MARKER,)
    nation: str = ""


@dataclass(frozen=True, slots=True)
class Attached(Event):
    tag = "attached"
    detachment: Detachment


@OPTION.rules.on(JOINS)
def same_team(view: View, operation: Operation, _: int) -> int:
    """A marker that is given a mission again joins the last that were sent on it (SS4 4.15.1)."""
    alike = [other for other in view.get(SpecialForces).declared if same_mission(other, operation)]
    return alike[-1].joins + 1 if alike else 0


@OPTION.rules.on(OPERATION_MODIFIERS)
def more_hands(view: View, operation: Operation) -> Iterator[Modifier]:
    yield modifier(view, SOF_JOINT, f"{operation.joins + 1} markers", "SS4 4.15.1", operation.joins)


@OPTION.rules.on(USED_UP)
def available_at_once(view: View, _: None, used: bool) -> bool:
    return False


@OPTION.rules.on(BUSY_MARKERS)
def posted_or_used(view: View, _: None, busy: list[str]) -> list[str]:
    detachments = view.get(Detachments)
    return [*busy, *detachments.used, *(each.nation for each in detachments.posted)]


def risks(view: View, side: str, nation: str) -> tuple[Modifier, ...]:
    """Return the survival modifiers, which are as after a raid (SS4 4.15.4)."""
    return survival_modifiers(view, Operation(side, nation, "raid", ""))


def _fought(each: Detachment, side: str) -> bool:
    return each.side == side and each.duty in ("attack", "defense")


def at_hand(view: View, decision: Attachment) -> list[str]:
    """Return the nations whose markers could go. It counts as a raid there, which not every marker may make."""
    side = decision.side
    if decision.duty == "stay":
        return [each.nation for each in view.get(Detachments).posted if _fought(each, side)]
    raids = (Operation(side, nation, "raid", target_id(decision.target, "roads")) for nation in markers(view, side))
    return [raid.nation for raid in raids if allowed(MAY_OPERATE, view, raid)]


def detachment(view: View, decision: Attachment, order: Attach) -> Detachment:
    free = at_hand(view, decision)
    nation = order.nation.upper() or next(iter(free), "")
    if nation not in free:
        advice = f"You have markers of {listed(free, 'and')}." if free else ""
        raise Illegal("You have no such special forces marker available", "SS4 4.15.2", advice)
    return Detachment(decision.side, nation, decision.duty, decision.target)


def posting(view: View, new: Detachment) -> Detachments:
    """A marker that stays on leaves the combat behind."""
    detachments = view.get(Detachments)
    rest = (each for each in detachments.posted if not (new.duty == "stay" and _fought(each, new.side)))
    return replace(detachments, posted=(*rest, new))


OPTION.rules.may_decline(Attachment)


@OPTION.rules.answer(Attachment, Attach)
class SendAlong(Answer[Attachment, Attach]):
    def check(self, view: View, decision: Attachment, order: Attach) -> None:
        detachment(view, decision, order)

    def apply(self, game: Game, decision: Attachment, order: Attach) -> None:
        game.close(decision)
        game.put(posting(game, new := detachment(game, decision, order)))
        game.tell(Attached(new))

    def offer(self, view: View, decision: Attachment, draft: Draft, slot: str) -> Iterable[str]:
        free = at_hand(view, decision)
        return [nation.lower() for nation in free] if len(free) > 1 else ()


@OPTION.rules.on(BATTLE_STEPS)
def with_the_support(view: View, fought: Battle, steps: list[Step]) -> list[Step]:
    at = steps.index(Waiting((Defense(fought.defender.side, fought.target),)))
    attack = Waiting((Attachment(fought.attacker.side, "attack", fought.target),))
    defense = Waiting((Attachment(fought.defender.side, "defense", fought.target),))
    return [*steps[:at], attack, steps[at], defense, *steps[at + 1 :], Run("sof-after-combat")]


@OPTION.rules.on(SHIFTS)
def in_combat(view: View, fought: Battle) -> Iterator[Modifier]:
    for each in view.get(Detachments).posted:
        if each.duty in ("attack", "defense"):
            sign, whose = (1, "") if each.duty == "attack" else (-1, "defending ")
            yield modifier(view, SOF_SHIFT, f"{whose}special forces", "SS4 4.15.2", sign)


def _helped(view: View, side: str, place: str) -> bool:
    posted = view.get(Detachments).posted
    return any((each.side, each.place) == (side, place) and each.duty in ("stay", "clearing") for each in posted)


@OPTION.rules.step("sof-after-combat")
def after_combat(game: Game, _: str) -> None:
    game.push(Debrief(("attack", "defense")))
    for each in game.get(Detachments).posted:
        marker = game.get(Territory).clearing.get(each.place)
        if marker and _fought(each, marker.side) and not _helped(game, each.side, each.place):
            game.ask(Attachment(each.side, "stay", each.place))


@OPTION.rules.inner_step
@dataclass(frozen=True, slots=True)
class Debrief(Step):
    """The markers on these duties roll for survival, and are used."""

    tag = "debrief"
    duties: tuple[Duty, ...]

    def run(self, game: Game) -> None:
        posted = game.get(Detachments).posted
        done = [each for each in posted if each.duty in self.duties]
        alive = [each.nation for each in done if survives(game, each.nation, risks(game, each.side, each.nation))]
        now = game.get(Detachments)
        game.put(replace(now, posted=tuple(each for each in posted if each not in done), used=(*now.used, *alive)))

    def skip(self, game: Game) -> None:
        now = game.get(Detachments)
        game.put(replace(now, posted=tuple(each for each in now.posted if each.duty not in self.duties)))


@OPTION.rules.on(STEPS)
def in_the_sequence(view: View, phase: str, steps: list[Run]) -> list[Run]:
    around = {
        "clearing": (Run("sof-to-clearing"), Run("clearing"), Run("sof-after-clearing")),
        "allocations": (Run("allocations"), Run("sof-return")),
    }
    return [each for step in steps for each in around.get(step.name, (step,))]


@OPTION.rules.step("sof-to-clearing")
def to_clearing(game: Game, _: str) -> None:
    sides = {place: marker.side for place, marker in sorted(game.get(Territory).clearing.items())}
    wanting = (Attachment(side, "clearing", place) for place, side in sides.items() if not _helped(game, side, place))
    game.push(*(Waiting((decision,)) for decision in wanting))


@OPTION.rules.on(CLEARING_MODIFIERS)
def counterinsurgency(view: View, clearing: Clearing) -> Iterator[Modifier]:
    helped = any(_helped(view, unit.side, clearing.place) for unit in clearing.units)
    yield modifier(view, SOF_CLEARING, "special forces", "SS4 4.15.3", helped)


@OPTION.rules.step("sof-after-clearing")
def after_clearing(game: Game, _: str) -> None:
    game.push(Debrief(("stay", "clearing")))


@OPTION.rules.on(RECOVERED)
def available_again(game: Game, _: None) -> None:
    game.put(replace(game.get(Detachments), used=()))


@OPTION.rules.on(MARKER_LOST)
def reconstitute(game: Game, nation: str) -> None:
    """The Mossad comes back by its own rule (GSR 3.2)."""
    now = game.get(Detachments)
    turn = game.turn + 1
    if nation != MOSSAD:
        game.put(replace(now, returning={**now.returning, turn: (*now.returning.get(turn, ()), nation)}))


@OPTION.rules.on(ON_THEIR_WAY_BACK)
def on_the_turn_track(view: View, nation: str, others: int) -> int:
    return others + sum(nations.count(nation) for nations in view.get(Detachments).returning.values())


@OPTION.rules.step("sof-return")
def come_back(game: Game, _: str) -> None:
    """A nation that has withdrawn gets no reinforcements (GSR 14.3.9)."""
    now = game.get(Detachments)
    game.put(replace(now, returning={turn: nations for turn, nations in now.returning.items() if turn > game.turn}))
    back = [nation for turn, nations in now.returning.items() if turn <= game.turn for nation in nations]
    for nation in dict.fromkeys(back):
        if not withdrawing(game, nation):
            add_markers(game, nation, back.count(nation), "reconstitution", "SS4 4.15.5")


@rolls_of.register
def odds(order: Attach, view: View) -> Iterator[Forecast]:
    decision = owed(view)
    assert isinstance(decision, Attachment)
    sent = detachment(view, decision, order)
    helped = with_corner(view, posting(view, sent))
    fighting = decision.duty in ("attack", "defense")
    yield from combat_forecast(helped, battle(view)) if fighting else clearing_forecast(helped, decision.target)
    what, results = f"Survival of the {sent.nation} special forces", ("they get away", "they are lost")
    yield at_most(what, view.const(SURVIVAL_ROLL), results, risks(view, sent.side, sent.nation))


@advises(Attachment)
def advice(view: View, decision: Attachment, rng: Random) -> list[Order]:
    """Staying on adds no risk. The lost come back in a turn, so an objective is worth any."""
    if decision.duty == "stay" or decision.target in aims_of(view, decision.side).places:
        return [Attach(), Done()]
    dangers = (net(risks(view, decision.side, nation)) for nation in at_hand(view, decision))
    lives = (view.const(SURVIVAL_ROLL) + 1 - next(dangers, FACES)) / FACES
    return [Attach(), Done()] if lives >= SAFE else [Done(), Attach()]


@answers(Attachment, "sof-support")
def by_doctrine(view: View, decision: Attachment, doctrine: Doctrine) -> Reply:
    order = advice(view, decision, Random(0))[0]
    return order, "it is not worth the risk to a marker" if order == Done() else "it is worth the risk to a marker"


@OPTION.rules.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    return (MapMarker(each.place, "special forces", each.side) for each in view.get(Detachments).posted)
