"""Release, attack, yield and the end of the world (GSR 14.3.1 to 14.3.4, 14.3.8, 14.3.10, 16.11, 16.12)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil

from engine.advanced import targets
from engine.advanced.detection import detected
from engine.advanced.intervention import join_the_war
from engine.advanced.nations import POWERS, power_level
from engine.advanced.nuclear.events import NuclearAttack, ReleaseGranted
from engine.advanced.nuclear.orders import NuclearStrikes, Nuke
from engine.advanced.state import DETECTED, NUCLEAR_ATTACKS, NUCLEAR_WEAPONS, Nuclear
from engine.advanced.strikes.collateral import ResetTurnPoints
from engine.advanced.strikes.damage import destroy, note_collateral, set_level
from engine.advanced.strikes.state import Damage, Hit
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.choices import STAKES, owed
from engine.core.dice import Roll
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order, Word
from engine.core.ruleset import Answer, Rules, Value
from engine.core.view import Unit, View
from engine.iran.gulf_allies import gulf_boxes
from engine.series import limits
from engine.series.casualties import lose_step, survivors
from engine.series.ground.attack import BATTLE_DECLARED
from engine.series.rolls import roll_at_most
from engine.series.scoring import score
from engine.series.state import ALLIED, Battle
from engine.series.territory import owner

RULES = Rules(rank=260)
RULES.may_decline(NuclearStrikes)
WHY = "a nuclear attack"
RULE = "GSR 14.3.4"
# Whether Iran can deliver a weapon by air.
AERIAL_DELIVERY: Value[None, bool] = Value()

VP_NUCLEAR = Constant("vp-nuclear")
VP_NUCLEAR_GULF = Constant("vp-nuclear-gulf")
FULL_YIELD = Constants("yield-{}", ("allied", "non-allied"))
WENT_NUCLEAR = Limits[str]("turn", "nuclear {}")


def release(game: Game, why: str) -> None:
    if not game.get(Nuclear).released:
        game.put(replace(game.get(Nuclear), released=True))
        game.tell(ReleaseGranted(why))


@RULES.on(BATTLE_DECLARED)
def in_answer_to_chemicals(game: Game, battle: Battle) -> None:
    if battle.chemical:
        release(game, "Iran's use of chemical weapons")


@RULES.step("nuclear-strikes")
def nuclear_strikes(game: Game, side: str) -> None:
    if game.track(NUCLEAR_WEAPONS, side) and (side != ALLIED or game.get(Nuclear).released):
        game.ask(NuclearStrikes(side))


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
class Detonate(Answer[NuclearStrikes, Nuke]):
    def check(self, view: View, decision: NuclearStrikes, order: Nuke) -> None:
        side = decision.side
        if not view.track(NUCLEAR_WEAPONS, side):
            raise Illegal("You have no Nuclear Weapons Points", "GSR 14.3.2")
        if side != ALLIED and limits.used(view, WENT_NUCLEAR[side]):
            raise Illegal("The non-Allied side makes one nuclear attack a turn", "GSR 14.3.3.1")
        target = targets.enemy_target(view, side, order.target, "GSR 14.3.3.1", even_neutral=True)
        if target.kind not in (*targets.GROUND, *targets.INSTALLATIONS, "ssm", "ship"):
            raise Illegal("A nuclear attack is on a detected unit or an installation", "GSR 14.3.3.1")
        _require_allowed_there(view, side, target)
        if not (DETECTED in view.units[target.id].marks if target.kind == "ship" else detected(view, side, target)):
            raise Illegal(
                f"That must be {'point ' if target.kind == 'ship' else ''}detected first: {target.name}", "GSR 14.3.3.1"
            )
        if not order.confirmed:
            raise Illegal("A nuclear attack needs your confirmation", "GSR 14.3", f"Give 'nuke {target.id} confirm'.")

    def apply(self, game: Game, decision: NuclearStrikes, order: Nuke) -> None:
        side = decision.side
        expend_weapon(game, side)
        hurt = detonate(game, side, targets.known(game, order.target))
        if power_level(game) >= 2:
            _escalate(game, side, any(nation in POWERS for nation in hurt))

    def offer(self, view: View, decision: NuclearStrikes, draft: Draft, slot: str) -> Iterable[Word]:
        return [target.id for target in targets.candidates(view, decision.side)] if slot == "target" else (True,)


def expend_weapon(game: Game, side: str) -> None:
    game.add_to_track(NUCLEAR_WEAPONS, side, -1)
    limits.spend(game, WENT_NUCLEAR[side])
    limits.spend(game, NUCLEAR_ATTACKS)


def detonate(game: Game, side: str, target: targets.Target) -> set[str]:
    """Set off a nuclear weapon, and return the nations that it affected."""
    unscored = ResetTurnPoints.to_now(game)
    rolls, full = roll_yield(game, side)
    game.tell(NuclearAttack(side, target.id, target.place, rolls, full))
    if target.place in gulf_boxes(game):
        score(game, ALLIED, game.const(VP_NUCLEAR_GULF), "a nuclear attack on a Gulf Ally", "GSR 14.3.8")
        join_the_war(game, target.place, WHY, "GSR 14.3.8")
    hurt = _full_yield(game, side, target) if full else set()
    unscored.run(game)
    return hurt


def roll_yield(game: Game, side: str) -> tuple[tuple[Roll, ...], bool]:
    """Roll for the yield, and return the rolls and whether it is full."""
    first = game.roll()
    full = first.value <= game.const(FULL_YIELD[side])
    if full or side != ALLIED:
        return (first,), full
    second = game.roll()
    return (first, second), second.value % 2 == 0


def _full_yield(game: Game, side: str, target: targets.Target) -> set[str]:
    """Apply a full yield, and return the nations whose units or installations it affected."""
    kind = game.board.kind(target.place)
    score(game, game.enemy(side), game.const(VP_NUCLEAR), "the enemy's nuclear attack", "GSR 14.3.8")
    if target.kind == "ship":
        units = [game.units[target.id], *game.at(target.id)]
        destroy(game, side, target, WHY, RULE)
    else:
        exposed = (unit for unit in game.at(target.place) if unit.counter.ground or unit.counter.helicopter)
        units = [unit for unit in exposed if game.hostile(side, unit.side)]
        _blast(game, units, boxed=kind not in ("land", "island"))
        _destroy_installations(game, side, target)
    hurt = {game.components.nations[unit.counter.nation].pool for unit in units}
    hurt |= {game.board.boxes[target.place].nation} if kind == "holding" else set()
    state = game.get(Nuclear)
    markers = (*state.markers, target.place) if kind not in ("at-sea", "inshore") else state.markers
    game.put(replace(state, markers=markers, detonated=True, affected=tuple(sorted({*state.affected, *hurt}))))
    if side != ALLIED:
        release(game, "Iran's nuclear attack")
    return hurt


def _blast(game: Game, units: list[Unit], boxed: bool) -> None:
    """In a box only half the airborne and airmobile units lose a step: those best able to bear it."""
    light = sorted((u for u in units if u.counter.kind in ("airborne", "air-assault")), key=lambda unit: -unit.steps)
    hit = light[: ceil(len(light) / 2)] if boxed else units
    for unit in hit:
        lose_step(game, unit.id, WHY, RULE)
    for unit in survivors(game, (unit.id for unit in units if not (boxed and unit in hit))):
        set_level(game, unit.id, 2, WHY, RULE)


def _destroy_installations(game: Game, side: str, target: targets.Target) -> None:
    """Destroy a place, or in a box just the installation. Iran scores nothing for its own (GSR 14.3.8)."""
    place = target.place
    ids = [target.id]
    if game.board.kind(place) in ("land", "island"):
        ids = [site.id for site in targets.installations(game.components).values() if site.place == place]
        ids += (f"{place}-{what}" for what in ("ssm", "beachhead"))
        ids += targets.bridges_at(game, place)
    for site in [targets.known(game, id) for id in ids]:
        if targets.stands(game, site):
            if site.kind in targets.RUNWAYS and site.side != side:
                note_collateral(game, site.id, Hit(side, 3, nuclear=True))
            destroy(game, side, site, WHY, RULE, scores=owner(game, place) != side and site.side != side)
        if site.kind in targets.INSTALLATIONS:
            game.put(replace(game.get(Damage), ruined=tuple(dict.fromkeys((*game.get(Damage).ruined, site.id)))))


def _escalate(game: Game, side: str, power_hit: bool) -> None:
    """An Allied launch can be mistaken for a first strike even if the weapon fails."""
    if power_hit or side == ALLIED:
        most = len(game.get(Nuclear).markers) if power_hit else 0
        if roll_at_most(game, most, "Escalation", ("global thermonuclear war", "the world goes on"), "GSR 14.3.10"):
            game.end(game.enemy(side), "global thermonuclear war, lost by the side that attacked last", "GSR 14.3.10")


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


@RULES.on(STAKES)
def risk_of_global_war(view: View, order: Order) -> Iterator[str]:
    if isinstance(order, Nuke) and power_level(view) >= 2:
        when = "it" if view.side == ALLIED else "hitting their units"
        yield f"With Russia or China in the war, {when} can start a global war, which you lose (GSR 14.3.10)."
