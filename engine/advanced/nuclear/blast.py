"""The yield of a nuclear attack, and what it destroys (GSR 14.3.3.2, 14.3.4, 14.3.8)."""

from dataclasses import replace
from math import ceil

from engine.advanced import targets
from engine.advanced.damage.collateral import ResetTurnPoints
from engine.advanced.damage.hits import destroy, harm, note_collateral, set_level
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
from engine.series.territory import DESTROYED, owner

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
    # It runs after whatever steps the blast leads to.
    game.push(ResetTurnPoints.to_now(game))
    rolls, full = roll_yield(game, side)
    game.tell(NuclearAttack(side, target.id, target.place, rolls, full))
    if target.place in gulf_boxes(game):
        score(game, ALLIED, game.const(VP_NUCLEAR_GULF), "a nuclear attack on a Gulf Ally", "GSR 14.3.8")
        join_the_war(game, target.place, WHY, "GSR 14.3.8")
    return _full_yield(game, side, target) if full else set()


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
    enemies = [unit for unit in game.at(target.place) if game.hostile(side, unit.side)]
    if kind in ("land", "island"):
        units = _blast(game, side, enemies)
        _destroy_installations(game, side, target)
    elif target.kind == "ship":
        units = _sink(game, side, game.units[target.id])
    else:
        units = [unit for unit in enemies if unit.counter.ground]
        _blast_a_box(game, side, units)
        _destroy_installations(game, side, target)
    hurt = {game.components.nations[unit.counter.nation].pool for unit in units}
    hurt |= {game.board.boxes[target.place].nation} if kind == "holding" else set()
    state = game.get(Nuclear)
    markers = (*state.markers, target.place) if kind not in ("at-sea", "inshore") else state.markers
    game.put(replace(state, markers=markers, detonated=True, affected=tuple(sorted({*state.affected, *hurt}))))
    if side != ALLIED:
        release(game, "Iran's nuclear attack")
    return hurt


def _sink(game: Game, side: str, ship: Unit) -> list[Unit]:
    """Destroy a ship, and return it with all who were aboard."""
    lost = [ship, *game.at(ship.id)]
    destroy(game, side, targets.known(game, ship.id), WHY, RULE)
    return lost


def _blast(game: Game, side: str, enemies: list[Unit]) -> list[Unit]:
    """Take a step from each enemy in a hex or on an island, and return them. A ship in port has only one."""
    units = [unit for unit in enemies if unit.counter.ground or unit.counter.helicopter]
    for unit in units:
        lose_step(game, unit.id, WHY, RULE)
    _shake(game, units)
    return [*units, *(lost for ship in enemies if ship.counter.ship for lost in _sink(game, side, ship))]


def _blast_a_box(game: Game, side: str, units: list[Unit]) -> None:
    """Only half the airborne and airmobile units lose a step: those best able to bear it."""
    light = [unit for unit in units if unit.counter.airborne or unit.counter.kind == "air-assault"]
    hit = sorted(light, key=lambda unit: -unit.steps)[: ceil(len(light) / 2)]
    for unit in hit:
        harm(game, side, targets.known(game, unit.id), DESTROYED, WHY, RULE)
    _shake(game, [unit for unit in units if unit not in hit])


def _shake(game: Game, units: list[Unit]) -> None:
    for unit in survivors(game, (unit.id for unit in units)):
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
                note_collateral(game, site.id, Hit(side, DESTROYED, nuclear=True))
            destroy(game, side, site, WHY, RULE, scores=owner(game, place) != side and site.side != side)
        if site.kind in targets.INSTALLATIONS:
            game.put(replace(game.get(Damage), ruined=tuple(dict.fromkeys((*game.get(Damage).ruined, site.id)))))
