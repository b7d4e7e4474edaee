"""Blowing and repairing bridges (SR 8.3.4). An attempt is ordered during a movement segment, and rolled as it ends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.components.board import Span, span
from engine.components.vocabulary import Constant
from engine.core.choices import CAUTIONS, Caution
from engine.core.dice import Modifier
from engine.core.errors import Illegal, Refusal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.ruleset import Answer, Check, Rules, Trigger, allowed
from engine.core.state import Corner, Decision
from engine.core.view import Unit, View
from engine.series.decisions import Movement
from engine.series.ground.costs import BROKEN_BRIDGES, BUILT_BRIDGES, RIVERS, bridged
from engine.series.rolls import effective, modifier, roll_at_most
from engine.series.scoring import VP_INSTALLATION, score
from engine.series.segments import MOVEMENT_ENDED
from engine.series.state import Territory
from engine.series.territory import enemies_at, enemy_occupied, friends_at, owner
from engine.series.weather import weather

RULES = Rules(rank=75)
BLOWING, REPAIRING = "SR 8.3.4.1.2", "SR 8.3.4.2"

BRIDGE_BLOW = Constant("bridge-blow")
BRIDGE_BLOW_ENEMY = Constant("bridge-blow-enemy")
BRIDGE_REPAIR = Constant("bridge-repair")
BRIDGE_REPAIR_ENEMY = Constant("bridge-repair-enemy")
BRIDGE_REPAIR_STORM = Constant("bridge-repair-storm")


@dataclass(frozen=True, slots=True)
class Attempt:
    side: str
    bridge: Span
    repair: bool


@dataclass(frozen=True, slots=True)
class Bridges(Corner):
    """These are the bridges that are down, and the attempts that wait for the end of the segment."""

    tag = "bridges"
    blown: tuple[Span, ...] = ()
    attempts: tuple[Attempt, ...] = ()


@dataclass(frozen=True, slots=True)
class BridgeWork(Decision):
    """The side has ended its movement, and makes further attempts one at a time, on bridges that it has not `tried`."""

    tag = "bridge-work"
    tried: tuple[Span, ...]


RULES.may_decline(BridgeWork)


@dataclass(frozen=True, slots=True)
class BridgeOrder(Order):
    """Two hexes name the bridge between them."""

    bank: str
    far_bank: str
    now: bool = False


_BANKS = (
    Slot("bank", "place", "the hex at one end of the bridge"),
    Slot("far_bank", "place", "the hex at its other end", ("to", "and")),
    Slot("now", "flag", "end your movement, and roll before trying another bridge", ("now",), optional=True),
)


@dataclass(frozen=True, slots=True)
class Blow(BridgeOrder):
    tag = "blow"
    summary = "Try to destroy a bridge beside one of your units when this movement segment ends"
    example = "blow 2107 to 2207"
    grammar = _BANKS


@dataclass(frozen=True, slots=True)
class Mend(BridgeOrder):
    tag = "mend"
    summary = "Try to repair a blown bridge when this movement segment ends"
    example = "mend 2107 to 2207"
    grammar = _BANKS


@dataclass(frozen=True, slots=True)
class BridgeAttempt(Event):
    """An attempt was ordered or, if a reason is given in `lapsed`, could not be made after all."""

    tag = "bridge-attempt"
    attempt: Attempt
    lapsed: str = ""


MAY_REPAIR: Check[Attempt] = Check()
# A repair is about to be rolled for.
REPAIR_BEGAN: Trigger[Attempt] = Trigger()
REPAIRED: Trigger[Span] = Trigger()
# One of the `BUILT_BRIDGES` has been hit hard enough to destroy it, or has left the map for any reason.
BUILT_BRIDGE_DESTROYED: Trigger[Span] = Trigger()
BUILT_BRIDGE_GONE: Trigger[Span] = Trigger()


def bridge_name(bridge: Span) -> str:
    return f"the bridge between {bridge[0]} and {bridge[1]}"


def attempt_of(side: str, order: BridgeOrder) -> Attempt:
    return Attempt(side, span(order.bank, order.far_bank), isinstance(order, Mend))


def all_bridges(view: View) -> tuple[Span, ...]:
    """Return every bridge, whole or not. There are none where the rivers are dry (GSR 2.9)."""
    built = (bridge for bridge in BUILT_BRIDGES(view, None) if bridge not in view.board.bridges)
    return (*view.board.bridges, *built) if RIVERS(view, None, True) else ()


def blown_bridges(view: View) -> list[Span]:
    return [bridge for bridge in view.get(Bridges).blown if bridge in all_bridges(view)]


def broken_bridges(view: View) -> list[Span]:
    """Return every bridge that is down, whether it was blown or struck."""
    broken = BROKEN_BRIDGES(view, None)
    return [bridge for bridge in all_bridges(view) if bridge in broken]


@RULES.on(BROKEN_BRIDGES)
def blown(view: View, _: None) -> tuple[Span, ...]:
    return view.get(Bridges).blown


def set_blown(game: Game, bridge: Span, down: bool) -> None:
    bridges = game.get(Bridges)
    now = {*bridges.blown, bridge} if down else set(bridges.blown) - {bridge}
    game.put(replace(bridges, blown=tuple(sorted(now))))


def crew(view: View, attempt: Attempt) -> list[Unit]:
    """Return the side's ground units at either end, but for those under a Clearing marker."""
    banks = (hex for hex in attempt.bridge if hex not in view.get(Territory).clearing)
    return [unit for hex in banks for unit in friends_at(view, hex, attempt.side)]


def contested(view: View, attempt: Attempt) -> bool:
    return any(enemies_at(view, hex, attempt.side) for hex in attempt.bridge)


def require_possible(view: View, attempt: Attempt) -> None:
    name = bridge_name(attempt.bridge)
    if attempt.bridge not in (*view.board.bridges, *BUILT_BRIDGES(view, None)):
        near = (f"{a} to {b}" for a, b in view.board.bridges if {a, b}.intersection(attempt.bridge))
        advice = f"There is one from {others}." if (others := listed(near)) else ""
        banks = listed(map(view.name, attempt.bridge), "and")
        raise Illegal(f"No road crosses a river between {banks}", "SR 8.3.4", advice)
    if attempt.bridge not in all_bridges(view):
        raise Illegal("The rivers are dry in this season, so there is no bridge to blow or repair", "GSR 2.9")
    if attempt.repair:
        if attempt.bridge not in broken_bridges(view):
            raise Illegal(f"Nobody has destroyed {name}", REPAIRING)
        MAY_REPAIR(view, attempt)
    elif not bridged(view, *attempt.bridge):
        raise Illegal(f"There is nothing left to blow of {name}", BLOWING)
    elif all(unit.counter.kind == "msu" for unit in crew(view, attempt)):
        advice = "An MSU can't do it, nor can a unit under a Clearing marker."
        raise Illegal(f"It takes a ground unit at an end of {name} to blow it", BLOWING, advice)


@RULES.on(MAY_REPAIR)
def combat_unit_at_the_bridge(view: View, attempt: Attempt) -> None:
    if not any(unit.counter.combatant for unit in crew(view, attempt)):
        name = bridge_name(attempt.bridge)
        raise Illegal(f"It takes a combat unit, not under a Clearing marker, at an end of {name}", REPAIRING)


def chance(view: View, attempt: Attempt) -> tuple[int, tuple[Modifier, ...]]:
    """Return the highest roll that succeeds, and the modifiers."""
    if attempt.repair:
        enemy = not enemy_occupied(view, attempt.side).isdisjoint(attempt.bridge)
        storm = modifier(view, BRIDGE_REPAIR_STORM, "storm", REPAIRING, weather(view) == "storm")
        fire = modifier(view, BRIDGE_REPAIR_ENEMY, "enemy at the bridge", REPAIRING, enemy)
        return view.const(BRIDGE_REPAIR), effective(storm, fire)
    enemy = contested(view, attempt)
    return view.const(BRIDGE_BLOW), effective(modifier(view, BRIDGE_BLOW_ENEMY, "enemy at the bridge", BLOWING, enemy))


def wording(attempt: Attempt) -> tuple[str, tuple[str, str]]:
    """Return the roll's title, and its words for success and for failure."""
    if attempt.repair:
        return f"Repairing {bridge_name(attempt.bridge)}", ("it is repaired", "it stays down")
    return f"Blowing {bridge_name(attempt.bridge)}", ("it is destroyed", "it still stands")


def scorers(view: View, attempt: Attempt) -> list[str]:
    """Return who scores for a blown bridge: the side itself abroad, and its enemies at home (SR 8.3.4.1.3)."""
    if attempt.bridge in BUILT_BRIDGES(view, None):
        return []
    country = owner(view, attempt.bridge[0])
    if country == attempt.side:
        return [side for side in view.scenario.sides if view.hostile(attempt.side, side)]
    return [attempt.side] if view.hostile(attempt.side, country) else []


@RULES.on(CAUTIONS)
def points_given_away(view: View, order: Order) -> Iterator[Caution]:
    if not isinstance(order, Blow) or not view.side or view.fixed("no-battle-points"):
        return
    if set(scorers(view, attempt_of(view.side, order))) - {view.side}:
        text = f"Blowing your own bridge gives the enemy {view.const(VP_INSTALLATION)} victory points (SR 8.3.4.1.3)."
        yield Caution(text, text, "Costs points")


def _require_untried(view: View, attempt: Attempt, tried: Iterable[Span]) -> None:
    if attempt.bridge in tried:
        reason = f"You have already ordered this segment's one attempt on {bridge_name(attempt.bridge)}"
        raise Illegal(reason, REPAIRING if attempt.repair else BLOWING)
    require_possible(view, attempt)


def _ordered(view: View) -> tuple[Span, ...]:
    return tuple(attempt.bridge for attempt in view.get(Bridges).attempts)


def _banks(view: View, draft: Draft, slot: str) -> Iterable[str]:
    if draft.kind is Mend:
        bridges = broken_bridges(view)
    else:
        bridges = [(a, b) for a, b in all_bridges(view) if view.at(a) or view.at(b)]
    if slot == "bank":
        return dict.fromkeys(a for a, _ in bridges)
    bank = draft.one("bank")
    return [a if b == bank else b for a, b in bridges if bank in (a, b)]


def _more_to_try(view: View, side: str, tried: tuple[Span, ...]) -> bool:
    attempts = (Attempt(side, bridge, repair=not bridged(view, *bridge)) for bridge in all_bridges(view))
    return any(allowed(_require_untried, view, attempt, tried) for attempt in attempts)


@RULES.answer(Movement, Blow)
@RULES.answer(Movement, Mend)
class OrderAttempt(Answer[Movement, BridgeOrder]):
    def check(self, view: View, decision: Movement, order: BridgeOrder) -> None:
        if decision.kind == "pregame":
            raise Illegal("Bridges can't be blown or repaired before the war begins", "SR 8.3.4")
        _require_untried(view, attempt_of(decision.side, order), _ordered(view))

    def spend(self, game: Game, decision: Movement, order: BridgeOrder) -> None:
        bridges = game.get(Bridges)
        game.put(replace(bridges, attempts=(*bridges.attempts, attempt_of(decision.side, order))))

    def apply(self, game: Game, decision: Movement, order: BridgeOrder) -> None:
        self.spend(game, decision, order)
        if order.now:
            game.close(decision)
            game.ask(BridgeWork(decision.side, _ordered(game)))
            make_the_attempts(game, decision.side)
        else:
            game.tell(BridgeAttempt(attempt_of(decision.side, order)))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        if slot != "now":
            return _banks(view, draft, slot)
        tried = (*_ordered(view), span(draft.one("bank"), draft.one("far_bank")))
        return (True,) if _more_to_try(view, decision.side, tried) else ()


@RULES.answer(BridgeWork, Blow)
@RULES.answer(BridgeWork, Mend)
class FurtherAttempt(Answer[BridgeWork, BridgeOrder]):
    def check(self, view: View, decision: BridgeWork, order: BridgeOrder) -> None:
        _require_untried(view, attempt_of(decision.side, order), decision.tried)

    def apply(self, game: Game, decision: BridgeWork, order: BridgeOrder) -> None:
        attempt = attempt_of(decision.side, order)
        game.close(decision)
        game.ask(replace(decision, tried=(*decision.tried, attempt.bridge)))
        _roll(game, attempt)

    def offer(self, view: View, decision: BridgeWork, draft: Draft, slot: str) -> Iterable[Word]:
        return () if slot == "now" else _banks(view, draft, slot)


@RULES.on(MOVEMENT_ENDED)
def make_the_attempts(game: Game, _: str) -> None:
    if attempts := game.get(Bridges).attempts:
        game.put(replace(game.get(Bridges), attempts=()))
    for attempt in attempts:
        try:
            require_possible(game, attempt)
        except Refusal as refusal:
            game.tell(BridgeAttempt(attempt, lapsed=str(refusal)))
        else:
            _roll(game, attempt)


def _roll(game: Game, attempt: Attempt) -> None:
    if attempt.repair:
        REPAIR_BEGAN(game, attempt)
    most, modifiers = chance(game, attempt)
    title, results = wording(attempt)
    if not roll_at_most(game, most, title, results, REPAIRING if attempt.repair else BLOWING, modifiers):
        return
    if attempt.repair:
        _rebuild(game, attempt)
    else:
        _destroy(game, attempt)


def _rebuild(game: Game, attempt: Attempt) -> None:
    set_blown(game, attempt.bridge, down=False)
    REPAIRED(game, attempt.bridge)


def _destroy(game: Game, attempt: Attempt) -> None:
    if attempt.bridge in BUILT_BRIDGES(game, None):
        BUILT_BRIDGE_DESTROYED(game, attempt.bridge)
    else:
        score_bridge(game, attempt.side, attempt.bridge)
        set_blown(game, attempt.bridge, down=True)


def score_bridge(game: Game, side: str, bridge: Span) -> None:
    """Give the points for a bridge that the side is destroying, by whatever means."""
    for scorer in scorers(game, Attempt(side, bridge, repair=False)):
        score(game, scorer, game.const(VP_INSTALLATION), f"the destruction of {bridge_name(bridge)}", "SR 8.3.4.1.3")
