"""The sides place Nuclear Attack markers by turns, and then all are resolved (GSR 14.3.1 to 14.3.3, 16.11, 16.12)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.advanced import targets
from engine.advanced.damage.state import Damage
from engine.advanced.detection import detected, in_contact
from engine.advanced.nuclear.blast import (
    FULL_YIELD,
    VP_NUCLEAR,
    VP_NUCLEAR_GULF,
    detonate,
    release,
)
from engine.advanced.nuclear.events import Warhead, WarheadPlaced
from engine.advanced.nuclear.orders import NuclearStrikes, Nuke
from engine.advanced.state import DETECTED, NUCLEAR_ATTACKS, NUCLEAR_WEAPONS, Nuclear
from engine.components.vocabulary import Limits
from engine.core.choices import STAKES, owed
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order, Word
from engine.core.ruleset import Answer, Rules, Trigger, Value
from engine.core.state import Corner, Step
from engine.core.view import View
from engine.iran.gulf_allies import gulf_boxes
from engine.series import limits
from engine.series.ground.attack import BATTLE_DECLARED
from engine.series.shown import MAP_MARKERS, MapMarker
from engine.series.state import ALLIED, Battle


class Resolution(NamedTuple):
    """`hurt` has the nations whose units or installations the blast affected. It may have `collateral` to come."""

    warhead: Warhead
    hurt: set[str]
    collateral: bool


RULES = Rules(rank=260)
RULES.may_decline(NuclearStrikes)
# Whether Iran can deliver a weapon by air.
AERIAL_DELIVERY: Value[None, bool] = Value()
PLACED: Trigger[Warhead] = Trigger()
RESOLVED: Trigger[Resolution] = Trigger()

WENT_NUCLEAR = Limits[str]("turn", "nuclear {}")
PLACED_FIRST = Limits[str]("phase", "first nuclear marker {}")


@RULES.on(BATTLE_DECLARED)
def in_answer_to_chemicals(game: Game, battle: Battle) -> None:
    if battle.chemical:
        release(game, "Iran's use of chemical weapons")


@dataclass(frozen=True, slots=True)
class Salvo(Corner):
    """This holds the markers that are yet to be resolved, and the sides that have declined since the last one."""

    tag = "roulette"
    placed: tuple[Warhead, ...] = ()
    declined: tuple[str, ...] = ()


@RULES.step("nuclear-strikes")
def nuclear_strikes(game: Game, first: str) -> None:
    game.push(Chance(first))


def _armed(view: View, side: str) -> bool:
    free = view.get(Nuclear).released if side == ALLIED else not limits.used(view, WENT_NUCLEAR[side])
    return free and bool(view.track(NUCLEAR_WEAPONS, side))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Chance(Step):
    """A side may place a marker. When both have let their chance go by, the markers fall."""

    tag = "spin"
    side: str

    def run(self, game: Game) -> None:
        side = self.side
        salvo = game.get(Salvo)
        if side in salvo.declined:
            game.put(replace(salvo, declined=()))
            # Iran's full yield frees the Allies to answer in the same phase (GSR 14.3.1).
            answer = [Chance(ALLIED)] if salvo.placed and not game.get(Nuclear).released else []
            game.push(*map(Burst, salvo.placed), *answer)
            return
        # It has declined unless it places a marker.
        game.put(replace(salvo, declined=(*salvo.declined, side)))
        game.push(Chance(game.enemy(side)))
        if _armed(game, side):
            game.ask(NuclearStrikes(side))

    def skip(self, game: Game) -> None:
        game.put(Salvo())


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Burst(Step):
    """A marker stays in its hex even if an earlier one has killed its target. One on a ship sunk at sea is lost."""

    tag = "burst"
    warhead: Warhead

    def run(self, game: Game) -> None:
        self.skip(game)
        target = replace(targets.known(game, self.warhead.target), place=self.warhead.place)
        if target.kind != "ship" or game.board.kind(target.place) == "land" or targets.stands(game, target):
            earlier = _rolls_due(game)
            hurt = detonate(game, self.warhead.side, target)
            RESOLVED(game, Resolution(self.warhead, hurt, collateral=_rolls_due(game) > earlier))

    def skip(self, game: Game) -> None:
        game.put(Salvo(game.get(Salvo).placed[1:]))


def _rolls_due(view: View) -> int:
    """Count the runways that have a roll for nuclear collateral damage to come."""
    return sum(1 for hit in view.get(Damage).collateral.values() if hit.nuclear and hit.level)


def _require_detected(view: View, side: str, target: targets.Target) -> None:
    """An island is a target in itself, whatever is known of those on it. Only contact finds a helicopter (SR 21.1)."""
    if target.kind == "ship":
        if DETECTED not in view.units[target.id].marks:
            raise Illegal(f"That must be point detected first: {target.name}", "GSR 14.3.3.1")
    elif view.board.kind(target.place) != "island":
        found = target.place in in_contact(view, side) if target.kind == "helicopter" else detected(view, side, target)
        if not found:
            raise Illegal(f"That must be detected first: {target.name}", "GSR 14.3.3.1")


def _islands(view: View) -> list[str]:
    """Return the ids that stand for the islands, which are targets whoever holds them and whatever is left there."""
    sites = targets.installations(view.components).values()
    return [site.id for site in sites if view.board.kind(site.place) == "island"]


def _require_allowed_there(view: View, side: str, target: targets.Target) -> None:
    kind, hex = view.board.kind(target.place), view.board.hexes.get(target.place)
    if side == ALLIED:
        if hex and hex.size == "city":
            raise Illegal("The Allies make no nuclear attack on a city", "GSR 14.3.3.1")
        open_to_it = kind == "land" or (kind == "off-map" and target.kind in targets.INSTALLATIONS)
        if not open_to_it:
            raise Illegal("The Allies attack land hexes, and installations in Off Map Zones", "GSR 14.3.3.1")
    elif kind != "land":
        if not AERIAL_DELIVERY(view, None, False):
            raise Illegal("Without aerial delivery Iran attacks only land hexes", "GSR 16.11")
        ship = target.kind == "ship" and kind != "holding" and view.board.zone(target.place)
        if not (
            ship or kind == "island" or (target.place in gulf_boxes(view) and target.kind in targets.INSTALLATIONS)
        ):
            raise Illegal("Iran reaches islands, ships in the gulfs and the Gulf Allies' installations", "GSR 16.12")


@RULES.answer(NuclearStrikes, Nuke)
class PlaceMarker(Answer[NuclearStrikes, Nuke]):
    def check(self, view: View, decision: NuclearStrikes, order: Nuke) -> None:
        side = decision.side
        if not view.track(NUCLEAR_WEAPONS, side):
            raise Illegal("You have no Nuclear Weapons Points", "GSR 14.3.2")
        if side != ALLIED and limits.used(view, WENT_NUCLEAR[side]):
            raise Illegal("The non-Allied side makes one nuclear attack a turn", "GSR 14.3.3.1")
        if order.target in _islands(view):
            target = targets.known(view, order.target)
        else:
            target = targets.enemy_target(view, side, order.target, "GSR 14.3.3.1", even_neutral=True)
        if target.kind not in (*targets.GROUND, *targets.INSTALLATIONS, "helicopter", "ssm", "ship"):
            raise Illegal("A nuclear attack is on a detected unit or an installation", "GSR 14.3.3.1")
        _require_allowed_there(view, side, target)
        _require_detected(view, side, target)
        if not order.confirmed:
            raise Illegal("A nuclear attack needs your confirmation", "GSR 14.3", f"Give 'nuke {target.id} confirm'.")

    def spend(self, game: Game, decision: NuclearStrikes, order: Nuke) -> None:
        game.add_to_track(NUCLEAR_WEAPONS, decision.side, -1)
        limits.spend(game, WENT_NUCLEAR[decision.side])
        if not limits.used(game, NUCLEAR_ATTACKS):
            limits.spend(game, PLACED_FIRST[decision.side])
        limits.spend(game, NUCLEAR_ATTACKS)

    def apply(self, game: Game, decision: NuclearStrikes, order: Nuke) -> None:
        warhead = Warhead(decision.side, order.target, targets.known(game, order.target).place)
        game.close(decision)
        self.spend(game, decision, order)
        game.put(Salvo((*game.get(Salvo).placed, warhead)))
        game.tell(WarheadPlaced(warhead, int(limits.used(game, NUCLEAR_ATTACKS))))
        PLACED(game, warhead)

    def offer(self, view: View, decision: NuclearStrikes, draft: Draft, slot: str) -> Iterable[Word]:
        if slot != "target":
            return (True,)
        enemies = (target.id for target in targets.candidates(view, decision.side))
        return dict.fromkeys((*enemies, *_islands(view)))


@RULES.on(STAKES)
def nuclear_stakes(view: View, order: Order) -> Iterator[str]:
    if not isinstance(order, Nuke):
        return
    side = owed(view).side
    target = targets.known(view, order.target)
    state = view.get(Nuclear)
    again = " (a higher one gets an even chance)" if side == ALLIED else ""
    yield f"A nuclear attack on {target.name} can't be taken back."
    yield f"It costs 1 of your {view.track(NUCLEAR_WEAPONS, side)} Nuclear Weapons Points."
    yield (
        f"A roll of {view.const(FULL_YIELD[side])} or less is a full yield{again}, which gives the enemy"
        f" {view.const(VP_NUCLEAR)} victory points (GSR 14.3.8)."
    )
    if target.place in gulf_boxes(view):
        points = view.const(VP_NUCLEAR_GULF)
        yield f"Whatever the roll, the Allies gain {points} victory points and that Gulf Ally joins the war."
    if side != ALLIED and not state.released:
        yield "A full yield frees the Allies to use their own nuclear weapons."
    if not state.checked:
        yield "After the first full yield, each intervening nation withdraws or goes all in (GSR 14.3.9)."


@RULES.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    return (MapMarker(warhead.place, "nuclear", warhead.side) for warhead in view.get(Salvo).placed)
