"""Where in a Holding Box or Off Map Zone an HQ or a helicopter stands (GSR 6.2.1, 6.2.2.2, 6.2.6, SR 18.2.3.1)."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.advanced.targets import installations, known, level, runways_in
from engine.core.errors import Illegal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import Corner, Decision
from engine.core.view import Unit, View
from engine.iran.gulf_allies import gulf_boxes
from engine.series.air.helicopters import require_unflown
from engine.series.decisions import Movement, Placement
from engine.series.segments import MAY_MOVE, Departure
from engine.series.state import FLOWN, FLOWN_TWICE, MOVED
from engine.series.territory import DESTROYED, RELOCATED, Presence, holding_boxes

RULES = Rules()
RULE = "GSR 6.2.1"
# The Strike marker that closes a runway.
CLOSED = 2


@dataclass(frozen=True, slots=True)
class Posts(Corner):
    """`runways` has the airfield or installation that was chosen for each unit."""

    tag = "posts"
    runways: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Post(Order):
    tag = "post"
    summary = "Choose the airbase of an HQ or a helicopter in a Holding Box or Off Map Zone"
    example = "post HQ-82 at minhad-airbase"
    grammar = (
        Slot("unit", "unit", "the HQ or helicopter"),
        Slot("runway", "target", "the airfield or installation", ("at", "to", "on", "in")),
    )
    unit: str
    runway: str


@dataclass(frozen=True, slots=True)
class Posted(Event):
    tag = "posted"
    unit: str
    runway: str


def _takes_a_post(view: View, unit: Unit) -> bool:
    in_a_box = view.board.kind(unit.at) in ("holding", "off-map")
    return in_a_box and (unit.counter.kind == "hq" or unit.counter.helicopter)


def _runways(view: View, unit: Unit) -> list[str]:
    """A helicopter leaves a runway that is destroyed (SR 27.7.1).

    Outside the Gulf Allies, an HQ may stand on any installation (SR 18.2.3.1).
    """
    if not unit.counter.helicopter and unit.at not in gulf_boxes(view):
        return [site.id for site in installations(view.components).values() if site.place == unit.at]
    sites = [site.id for site in runways_in(view, unit.at)]
    return [id for id in sites if level(view, id) < DESTROYED] if unit.counter.helicopter else sites


def _chosen(view: View, unit: Unit) -> str:
    runway = view.get(Posts).runways.get(unit.id, "")
    return runway if runway in _runways(view, unit) else ""


def post_of(view: View, unit: Unit) -> str:
    """Return where in its box an HQ or a helicopter stands, or else nothing.

    Until their owner chooses, helicopters are at the first runway. HQs take one each in turn at a Gulf Ally, and none
    elsewhere.
    """
    if not _takes_a_post(view, unit) or not (runways := _runways(view, unit)):
        return ""
    if chosen := _chosen(view, unit):
        return chosen
    if unit.counter.helicopter:
        return runways[0]
    if unit.at not in gulf_boxes(view):
        return ""
    hqs = [other.id for other in view.at(unit.at) if other.counter.kind == "hq"]
    return runways[hqs.index(unit.id) % len(runways)]


def open_posts(view: View, unit: Unit) -> list[str]:
    """Return where a unit could go within its box. No helicopter goes to a runway at Strike 2."""
    sites = (id for id in _runways(view, unit) if id != post_of(view, unit)) if _takes_a_post(view, unit) else ()
    return [id for id in sites if not (unit.counter.helicopter and level(view, id) >= CLOSED)]


def grounded_in_its_box(view: View, unit: Unit) -> bool:
    """Return whether a helicopter's own runway in a box is out of use (SR 27.7.1)."""
    if not (unit.counter.helicopter and _takes_a_post(view, unit) and runways_in(view, unit.at)):
        return False
    runway = post_of(view, unit)
    return not runway or level(view, runway) >= CLOSED


@RULES.on(RELOCATED)
def left_its_post(game: Game, presence: Presence) -> None:
    runways = game.get(Posts).runways
    if not runways.keys().isdisjoint(presence.units):
        game.put(Posts({id: runway for id, runway in runways.items() if id not in presence.units}))


def require_post(view: View, unit: Unit, runway: str) -> None:
    """Refuse unless the unit could stand at the runway, and does not yet."""
    if not _takes_a_post(view, unit):
        raise Illegal(f"{unit.name} is not an HQ or a helicopter in a Holding Box or Off Map Zone", RULE)
    if runway == post_of(view, unit):
        raise Illegal(f"{unit.name} is already there", RULE)
    if runway not in (runways := open_posts(view, unit)):
        advice = f"Choose {listed(runways)}." if runways else ""
        raise Illegal(f"{unit.name} can't stand at {known(view, runway).name}", RULE, advice)


def set_post(game: Game, id: str, runway: str) -> None:
    game.put(Posts({**game.get(Posts).runways, id: runway}))


def _takes_its_move(view: View, decision: Decision, unit: Unit) -> bool:
    """The choice is free for a unit that is being placed, or has just come to the box."""
    return isinstance(decision, Movement) and (MOVED not in unit.marks or bool(_chosen(view, unit)))


@RULES.answer(Placement, Post)
@RULES.answer(Movement, Post)
class TakePost(Answer[Decision, Post]):
    shortcut = True

    def check(self, view: View, decision: Decision, order: Post) -> None:
        (unit,) = view.own(decision.side, [order.unit])
        require_post(view, unit, order.runway)
        if isinstance(decision, Placement) and unit.id not in decision.units:
            raise Illegal(f"{unit.name} changes airbase in a movement segment", "GSR 6.2.2.2")
        if isinstance(decision, Movement) and _takes_its_move(view, decision, unit):
            MAY_MOVE(view, Departure(unit, "rebase" if unit.counter.helicopter else "march", decision.kind))
            if unit.counter.helicopter:
                require_unflown(unit)

    def spend(self, game: Game, decision: Decision, order: Post) -> None:
        unit = game.units[order.unit]
        if _takes_its_move(game, decision, unit):
            game.mark([unit.id], MOVED)
            if unit.counter.helicopter:
                game.mark([unit.id], FLOWN, FLOWN_TWICE)  # SR 6.5.1.2
        set_post(game, unit.id, order.runway)

    def apply(self, game: Game, decision: Decision, order: Post) -> None:
        self.spend(game, decision, order)
        game.tell(Posted(order.unit, order.runway))

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "runway":
            return open_posts(view, view.units[draft.one("unit")]) if draft.one("unit") in view.units else ()
        there = (unit for box in holding_boxes(view, decision.side) for unit in view.at(box))
        return [unit.id for unit in there if unit.side == decision.side and open_posts(view, unit)]
