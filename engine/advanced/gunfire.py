"""Strikes by HQs and artillery (SR 18.2.2, 18.6.1, GSR 5.5.3.4.2), and what a strike on one of them costs it."""

from collections.abc import Iterable, Iterator

from engine.advanced.damage.hits import STRUCK
from engine.advanced.decisions import ArtilleryStrikes, Gunfire, HqStrikes
from engine.advanced.detection import strike_target, strike_targets
from engine.advanced.headquarters import HQ_RANGE, Call, lose_use, require_a_use, require_hq_ready, use_hq, within
from engine.advanced.nations import require_committed
from engine.advanced.strikes.orders import Bombard
from engine.advanced.strikes.table import by_unit, require_column, strike
from engine.advanced.targets import GROUND, Target, describe, known, target_id
from engine.advanced.turns import non_allied_first, pass_the_turn, take_turns
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Value, allowed
from engine.core.view import Unit, View, remembered
from engine.series import limits

RULES = Rules(rank=185)
RULES.may_decline(HqStrikes)
RULES.may_decline(ArtilleryStrikes)
RULE = {"hq": "SR 18.2.2", "artillery": "SR 18.6.1"}
NAME = {"hq": "an HQ", "artillery": "artillery"}

# The kinds of target that HQs and artillery may strike.
GUN_TARGETS: Value[None, tuple[str, ...]] = Value()
# By the kind of unit that fired, and the target.
SHELLED = Limits[tuple[str, str]]("phase", "{} shelled {}")


@RULES.step("hq-strikes")
def hq_strikes(game: Game, _: str) -> None:
    take_turns(game, *map(HqStrikes, non_allied_first(game)))


@RULES.step("artillery-strikes")
def artillery_strikes(game: Game, _: str) -> None:
    take_turns(game, *map(ArtilleryStrikes, non_allied_first(game)))


@remembered
def ready_guns(view: View, side: str, kind: str) -> list[Unit]:
    """Return the side's HQs, or its artillery, that could still strike in this phase."""
    own = (unit for unit in view.forces(side) if unit.counter.kind == kind)
    ashore = (unit for unit in own if view.board.kind(unit.at) in ("land", "island"))
    return [unit for unit in ashore if allowed(require_a_use, view, unit, False)]


def _range(view: View, gun: Unit) -> int:
    return HQ_RANGE(view, Call(gun, gun.at), gun.face.range)


def _kinds(view: View) -> tuple[str, ...]:
    return GUN_TARGETS(view, None, (*GROUND, "ssm", "roads"))


def in_range(view: View, gun: Unit) -> list[Target]:
    """Return the detected targets that the unit reaches, apart from the hexes that it could interdict."""
    kinds = set(_kinds(view)) - {"roads"}
    hexes = _range(view, gun)
    targets = (known(view, id) for id in strike_targets(view, gun.side))
    return [target for target in targets if target.kind in kinds and within(view, gun, target.place, hexes)]


def _targets(view: View, guns: list[Unit]) -> Iterator[str]:
    """Any land hex may be interdicted. Those with a road come first."""
    for gun in guns:
        yield from (target.id for target in in_range(view, gun))
    for gun in (gun for gun in guns if gun.at in view.board.hexes):
        land = (hex for hex in view.board.within(gun.at, _range(view, gun)) if view.board.kind(hex) == "land")
        yield from (target_id(hex, "roads") for hex in sorted(land, key=lambda hex: (hex not in view.board.roads, hex)))


def _once_each(ids: Iterable[str]) -> Iterator[str]:
    seen = set()
    for id in ids:
        if id not in seen:
            seen.add(id)
            yield id


@RULES.answer(HqStrikes, Bombard)
@RULES.answer(ArtilleryStrikes, Bombard)
class Shell(Answer[Gunfire, Bombard]):
    def check(self, view: View, decision: Gunfire, order: Bombard) -> None:
        kind = decision.kind
        (gun,) = view.own(decision.side, [order.unit])
        if gun.counter.kind != kind:
            advice = "Helicopters strike with the air units, HQs after them, and artillery last."
            raise Illegal(f"{gun.name} is not {NAME[kind]}", RULE[kind], advice)
        if order.approach:
            raise Illegal(f"{gun.name} fires from where it stands", RULE[kind], f"Leave out '{order.approach}'.")
        require_committed(view, gun.counter.nation, gun.name, "GSR 14.3.9.1")
        target = strike_target(view, decision.side, order.target)
        if target.kind not in _kinds(view):
            advice = "It strikes ground units and Naval SSMs, and interdicts hexes."
            raise Illegal(f"{gun.name} can't strike {target.name}", RULE[kind], advice)
        if limits.used(view, SHELLED[kind, target.key]):
            raise Illegal(f"That has been struck by {NAME[kind]} in this strike phase: {target.name}", RULE[kind])
        require_hq_ready(view, gun, target.place)
        require_column(view, by_unit(gun, target))

    def spend(self, game: Game, decision: Gunfire, order: Bombard) -> None:
        target = known(game, order.target)
        limits.spend(game, SHELLED[decision.kind, target.key])
        use_hq(game, order.unit, target.place)

    def apply(self, game: Game, decision: Gunfire, order: Bombard) -> None:
        self.spend(game, decision, order)
        pass_the_turn(game, decision)
        strike(game, by_unit(game.units[order.unit], known(game, order.target)))

    def offer(self, view: View, decision: Gunfire, draft: Draft, slot: str) -> Iterable[str]:
        guns = ready_guns(view, decision.side, decision.kind)
        if slot == "target":
            return _once_each(_targets(view, guns))
        target = describe(view, draft.one("target"))
        if slot != "unit" or target is None:
            return ()
        return [gun.id for gun in guns if within(view, gun, target.place, _range(view, gun))]


@RULES.on(STRUCK)
def disrupted(game: Game, target: Target) -> None:
    """Every result of a strike or a raid costs an HQ or an artillery unit one use (SR 18.2.6, 27.3)."""
    lose_use(game, target.id)
