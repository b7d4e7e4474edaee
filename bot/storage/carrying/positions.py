"""Works out, from a position of release 0.1, what the present rules would have noted on the way to it."""

from dataclasses import replace
from math import ceil

from engine.advanced.damage.state import Damage
from engine.core.game import Game
from engine.core.state import Run, Waiting
from engine.series.casualties import survivors
from engine.series.decisions import Movement, Pursuit, Withdrawal
from engine.series.ground.attack import assaulting, battle
from engine.series.ground.evacuation import evacuations
from engine.series.ground.retreat import stack_under_attack
from engine.series.ground.retreat_paths import retreats
from engine.series.ground.stacking import beyond_capacity, points
from engine.series.invariants import Overloaded
from engine.series.naval.beachhead_placement import OfferBeachhead
from engine.series.naval.mines import minable_hexes
from engine.series.naval.shores import amphs, troops_aboard
from engine.series.naval.voyages import sea_box
from engine.series.state import MOVED, Assaults, Fighting, Seas, Spent
from engine.series.territory import DESTROYED


def complete(game: Game) -> None:
    _note_what_has_paid(game)
    _note_overloads(game)
    _move_mines_out_of_boxes(game)
    _round_up_airmobile_points(game)
    _note_who_can_assault(game)
    if game.get(Fighting).battle:
        _note_the_landing(game)
        _note_who_can_retreat(game)
        _note_who_has_advanced(game)


def _note_what_has_paid(game: Game) -> None:
    """An installation's destruction scores only once (SR 12.1.2)."""
    damage = game.get(Damage)
    if destroyed := tuple(id for id, level in damage.levels.items() if level >= DESTROYED):
        game.put(replace(damage, scored=destroyed))


def _note_overloads(game: Game) -> None:
    places = [place for side in game.scenario.sides for place in beyond_capacity(game, side)]
    if places:
        game.put(Overloaded(tuple(places)))


def _move_mines_out_of_boxes(game: Game) -> None:
    """Mines lie in hexes (SR 7.5.1), so each marker in a sea box goes to a free port or beach of that gulf."""
    seas = game.get(Seas)
    boxes = [place for place in seas.mines if game.board.kind(place) in ("at-sea", "inshore")]
    mines = {place: markers for place, markers in seas.mines.items() if place not in boxes}
    for box in boxes:
        free = (hex for hex in minable_hexes(game, game.board.zone(box)) if hex not in mines)
        for density, hex in zip(seas.mines[box], free, strict=False):
            mines[hex] = (density,)
    if boxes:
        game.put(replace(seas, mines=mines))


def _round_up_airmobile_points(game: Game) -> None:
    spent = game.get(Spent)
    if whole := {key: ceil(amount) for key, amount in spent.turn.items() if "Airmobile lift" in key}:
        game.put(replace(spent, turn=spent.turn | whole))


def _note_who_can_assault(game: Game) -> None:
    """Marines whose ship is inshore, or has already come up to the coast, can assault in this segment (SR 8.5.8)."""
    segments = (each for each in game.pending if isinstance(each, Movement) and each.kind not in ("pregame", "elite"))
    for ship in [ship for segment in segments for ship in amphs(game, segment.side)]:
        kind = game.board.kind(ship.at)
        if kind == "sea" or (kind == "inshore" and MOVED not in ship.marks):
            ready = {unit.id: sea_box(game.board, ship.at) for unit in troops_aboard(game, ship)}
            game.put(replace(game.get(Assaults), inshore=game.get(Assaults).inshore | ready))


def _note_the_landing(game: Game) -> None:
    """A battle for a beach that has yet to be taken now ends with the choice of a beachhead (SR 8.5.8.2)."""
    fought = battle(game)
    if marines := tuple(assaulting(game, fought.target)):
        game.put(replace(game.get(Fighting), battle=replace(fought, amphibious=marines)))
        game.agenda.insert(
            game.agenda.index(Run("end-battle")), OfferBeachhead(fought.attacker.side, fought.target, marines)
        )


def _note_who_can_retreat(game: Game) -> None:
    if any(isinstance(decision, Withdrawal) for decision in game.pending):
        able = (unit.id for unit in stack_under_attack(game) if retreats(game, unit) or any(evacuations(game, unit)))
        game.put(replace(game.get(Fighting), retreating=tuple(able)))


def _note_who_has_advanced(game: Game) -> None:
    """Attackers that are no longer asked about have landed in the hex, or are vehicles that have gone through it."""
    for index, step in enumerate(game.agenda):
        if isinstance(step, Waiting) and isinstance(pursuit := step.decisions[0], Pursuit):
            absent = (unit for unit in survivors(game, battle(game).attacker.units) if unit.id not in pursuit.units)
            gone = (unit for unit in absent if unit.at == pursuit.target or not unit.counter.on_foot)
            game.agenda[index] = Waiting((replace(pursuit, advanced=points(gone)),))
