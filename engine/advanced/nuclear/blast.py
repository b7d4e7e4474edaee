"""The yield of a nuclear attack, and what it destroys (GSR 14.3.3.2, 14.3.4, 14.3.8)."""

from dataclasses import replace
from math import ceil

from engine.advanced import targets
from engine.advanced.damage.collateral import ResetTurnPoints
from engine.advanced.damage.hits import destroy, note_collateral, set_level
from engine.advanced.damage.state import Damage, Hit
from engine.advanced.headquarters import lose_use
from engine.advanced.intervention import join_the_war
from engine.advanced.nuclear.events import NuclearAttack, ReleaseGranted
from engine.advanced.state import Nuclear
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Roll
from engine.core.game import Game
from engine.core.view import Unit
from engine.iran.gulf_allies import gulf_boxes
from engine.series.casualties import lose_step, survivors
from engine.series.scoring import score
from engine.series.state import ALLIED
from engine.series.territory import owner

WHY = "a nuclear attack"
RULE = "GSR 14.3.4"
VP_NUCLEAR = Constant("vp-nuclear")
VP_NUCLEAR_GULF = Constant("vp-nuclear-gulf")
FULL_YIELD = Constants("yield-{}", ("allied", "non-allied"))


def release(game: Game, why: str) -> None:
    if not game.get(Nuclear).released:
        game.put(replace(game.get(Nuclear), released=True))
        game.tell(ReleaseGranted(why))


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
        lose_use(game, unit.id)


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
