"""Cadres: drawn blind, face down until they are found or act, and on foot."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from engine.advanced.supply.lines import SELF_SUFFICIENT
from engine.components.vocabulary import Constants
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.insurgency import state
from engine.series.ground.attack import BATTLE_DECLARED, MAY_ATTACK, Contact
from engine.series.ground.column import ATTACK_FACTORS, DEFENSE_FACTORS, Factor, Fighter
from engine.series.ground.paths import LEAPS
from engine.series.segments import MAY_MOVE, Departure
from engine.series.state import Battle, Territory
from engine.series.territory import NEEDS_CLEARING, STRONGPOINTS, TAKES_CONTROL, controller, enemies_at

RULES = Rules(rank=10)
STRENGTHS = (1, 2, 3)

CADRES_OF_STRENGTH = Constants("cadres-of-strength-{}", (1, 2, 3))


def cadres(view: View, branch: str = "") -> list[Unit]:
    return [unit for unit in view.forces(state.INSURGENT) if branch in ("", unit.counter.branch)]


def spare(view: View, branch: str) -> str:
    """Return the id of the next such cadre that is not in the game, or nothing."""
    counters = view.components.counters.values()
    return next((c.id for c in counters if state.is_cadre(c) and c.branch == branch and c.id not in view.units), "")


def draw(game: Game, ids: Iterable[str]) -> None:
    """Each Direct Action Cadre gets an Active side from those that are left in the cup. An empty cup is refilled."""
    mix = Counter({value: game.const(CADRES_OF_STRENGTH[value]) for value in STRENGTHS})
    strengths, drawn = dict(game.get(state.Cadres).strengths), {}
    for id in (id for id in ids if game.units[id].counter.branch == state.DAC):
        cup = list((mix - Counter(strengths.values()) or mix).elements()) or STRENGTHS[:1]
        strengths[id] = drawn[id] = cup[game.draw_secretly(state.INSURGENT, len(cup))]
    game.put(state.Cadres(strengths))
    if drawn:
        game.tell(state.CadresDrawn(drawn), only=[state.INSURGENT])


def return_to_the_cup(game: Game, id: str) -> None:
    game.discard(id)
    game.put(state.Cadres({other: value for other, value in game.get(state.Cadres).strengths.items() if other != id}))


def turn_up(game: Game, id: str) -> None:
    unit = game.units[id]
    if state.shown(unit) is None:
        # One that an umpire has put on the map has not been drawn yet.
        if state.strength(game, unit) is None:
            draw(game, [id])
        strength = state.strength(game, unit)
        assert strength is not None
        game.mark([id], state.ACTIVE[strength])
        game.reveal(state.CadreTurned(id, unit.at, state.strength(game, unit)))


def turn_down(game: Game, id: str) -> None:
    unit = game.units[id]
    if (strength := state.shown(unit)) is not None:
        game.unmark(id, state.ACTIVE[strength])
        game.tell(state.CadreTurned(id, unit.at, None))


def _active_side(view: View, unit: Unit, unknown: int) -> Iterator[Factor]:
    if state.is_cadre(unit.counter) and (value := state.strength(view, unit) or unknown) > 1:
        yield Factor(Fraction(value), "its Active side", state.HOUSE)


@RULES.on(ATTACK_FACTORS)
def attacks_with_its_active_side(view: View, fighter: Fighter) -> Iterator[Factor]:
    """To those who do not know, a cadre may be of the strongest, so asking its side to attack tells nothing."""
    return _active_side(view, fighter.unit, max(STRENGTHS))


@RULES.on(DEFENSE_FACTORS)
def defends_with_its_active_side(view: View, fighter: Fighter) -> Iterator[Factor]:
    return _active_side(view, fighter.unit, min(STRENGTHS))


@RULES.on(MAY_ATTACK)
def only_what_has_been_found(view: View, contact: Contact) -> None:
    unit = contact.unit
    if unit.counter.branch == state.PAC:
        raise Illegal(f"{unit.name} is a Political Action Cadre, and can't attack", state.HOUSE)
    there = enemies_at(view, contact.target, state.COIN)
    if unit.side == state.COIN and not state.manual(view) and there and not any(map(state.shown, there)):
        advice = "Units search the hexes next to them before each of your combat segments."
        raise Illegal(f"No cadre at {view.name(contact.target)} has been found", state.HOUSE, advice)


@RULES.on(BATTLE_DECLARED)
def fighting_shows_them(game: Game, fought: Battle) -> None:
    for unit in game.pick((*fought.attacker.units, *fought.defender.units)):
        if state.is_cadre(unit.counter):
            turn_up(game, unit.id)


@RULES.on(MAY_MOVE)
def on_foot_only(view: View, departure: Departure) -> None:
    if state.is_cadre(departure.unit.counter) and departure.manner != "march":
        raise Illegal("Cadres have no aircraft or ships", state.HOUSE, "Use 'move'.")


@RULES.on(LEAPS)
def off_the_edge(view: View, departure: Departure) -> Iterator[str]:
    """Only the insurgent can enter the Off Map Zones (SS4 6.4)."""
    hex = view.board.hexes.get(departure.unit.at)
    if hex and hex.off_map and state.is_cadre(departure.unit.counter):
        yield hex.off_map


@RULES.on(SELF_SUFFICIENT)
def living_off_the_land(view: View, unit: Unit, sufficient: bool) -> bool:
    return sufficient or state.is_cadre(unit.counter)


@RULES.on(TAKES_CONTROL)
def any_cadre_takes_control(view: View, unit: Unit, usual: bool) -> bool:
    return usual or state.is_cadre(unit.counter)


@RULES.on(STRONGPOINTS)
def contested_at_set_up(view: View, _: None) -> list[str]:
    return list(view.get(Territory).clearing)


@RULES.on(NEEDS_CLEARING)
def only_the_coin_side_clears(view: View, place: str, usual: bool) -> bool:
    """By Supplement 2's errata, even a town that the insurgent controls has to be cleared."""
    return controller(view, place) == state.INSURGENT and (usual or state.is_center(view, place))
