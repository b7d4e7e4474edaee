"""Mine markers: where they go, how far they reach, and clearing them (SR 7.5)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.components.board import Board
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot, Word
from engine.core.ruleset import Answer, Gather, Rules, Value
from engine.core.state import Decision
from engine.core.view import View
from engine.series.events import MinesChanged
from engine.series.naval.control import friendly_waters, warships
from engine.series.naval.voyages import sea_box
from engine.series.rolls import roll_at_most
from engine.series.state import Seas
from engine.series.territory import in_play
from engine.series.weather import weather

RULES = Rules(rank=260)
RULE = "SR 7.5.2"

MINE_MARKERS = Constant("mine-markers")
MINE_MOST = Constant("mine-most")
MINE_ATTEMPTS = Constant("mine-attempts")
MINE_CLEARED = Constant("mine-cleared")
MINE_SHIP = Constant("mine-ship")


@dataclass(frozen=True, slots=True)
class Sweep:
    """A sweep is one roll against a place's densest marker, or its `thinnest`. `ship` is whether a ship helps."""

    place: str
    ship: bool
    rule: str
    thinnest: bool = False


@dataclass(frozen=True, slots=True)
class MineClearance(Decision):
    """Choose which mine markers to roll for: minesweep."""

    tag = "mine-clearance"


@dataclass(frozen=True, slots=True)
class Minesweep(Order):
    tag = "minesweep"
    summary = "Choose the mine markers to roll for, when there are more than you have attempts"
    example = "minesweep strait 2411"
    grammar = (
        Slot("places", "place", "the mined places", many=True),
        Slot("thinnest", "flag", "roll for the Strait's thinner marker first", ("thinnest", "thinner"), optional=True),
    )
    places: tuple[str, ...]
    thinnest: bool = False


# Every roll that a side could make, were its attempts not limited.
SWEEPS: Gather[str, Sweep] = Gather()
# How many markers a place holds.
MINE_ROOM: Value[str, int] = Value()


def mines(view: View, place: str) -> tuple[int, ...]:
    return view.get(Seas).mines.get(place, ())


def set_mines(game: Game, place: str, markers: tuple[int, ...]) -> None:
    seas = game.get(Seas)
    markers = tuple(sorted(filter(None, markers), reverse=True))
    mined = {at: there for at, there in {**seas.mines, place: markers}.items() if there}
    game.put(replace(seas, mines=mined, laid_by={at: ids for at, ids in seas.laid_by.items() if at in mined}))
    game.tell(MinesChanged(place, markers, laid=sum(markers) > sum(seas.mines.get(place, ()))))


def mine_room(view: View, place: str) -> int:
    """Return how many markers a place holds: one for a sea hex or a coastal hex (SR 7.5.1)."""
    hex = view.board.hexes.get(place)
    return MINE_ROOM(view, place, 1 if hex and (hex.coastal or not hex.land) else 0)


def minable_hexes(view: View, zone: str) -> Iterator[str]:
    """Yield a zone's hexes that can be mined, beginning with its ports and beaches."""
    board = view.board
    coast = (hex for hex in map(board.hexes.__getitem__, board.land) if hex.coastal and hex.zone == zone)
    shores = [hex.id for hex in sorted(coast, key=lambda hex: (not hex.port, not hex.beach))]
    return (hex for hex in (*shores, *board.waters(zone)) if in_play(view, hex))


def markers_left(view: View) -> int:
    """A marker that has been cleared is out of the game (SR 7.5, 7.5.2)."""
    seas = view.get(Seas)
    return max(0, view.const(MINE_MARKERS) - seas.cleared - sum(map(len, seas.mines.values())))


def thickened(view: View, place: str, no_new_marker: bool = False) -> tuple[int, ...]:
    """Return a place's mines with a new marker if it can have one, or else with the thinnest a level up."""
    markers = mines(view, place)
    room = mine_room(view, place)
    if not room:
        raise Illegal(f"{view.name(place)} can't be mined", "SR 7.5.1", "Mines go in sea hexes and coastal hexes.")
    if not in_play(view, place):
        raise Illegal(f"{view.name(place)} is outside this scenario's play area", view.scenario.rule)
    if no_new_marker and not markers:
        raise Illegal(f"There is no marker at {view.name(place)} to thicken", "SR 7.5.1")
    if len(markers) < room and markers_left(view) and not no_new_marker:
        return (*markers, 1)
    if not markers:
        raise Illegal("Every mine marker has been used", "SR 7.5", "Those on the map can still be made denser.")
    if markers[-1] >= view.const(MINE_MOST):
        raise Illegal(f"The mines at {view.name(place)} are as dense as they can be", "SR 7.5.1")
    return (*markers[:-1], markers[-1] + 1)


def lay_mines(game: Game, place: str, no_new_marker: bool = False) -> None:
    set_mines(game, place, thickened(game, place, no_new_marker))


def note_minelayer(game: Game, place: str, ship: str) -> None:
    seas = game.get(Seas)
    game.put(replace(seas, laid_by={**seas.laid_by, place: (*seas.laid_by.get(place, ()), ship)}))


def area_of_effect(board: Board, place: str) -> list[str]:
    """Return the hexes that a marker affects. One on the coast reaches the sea hexes beside it (SR 7.5.3)."""
    if board.kind(place) == "land":
        return [place, *(hex for hex in board.neighbours(place) if board.kind(hex) == "sea")]
    return [place] if board.kind(place) == "sea" else []


def minefields(board: Board, markers: Mapping[str, Sequence[int]]) -> dict[str, int]:
    """Return the density in each hex that the markers affect, which is the densest one's where they overlap."""
    densities: dict[str, int] = {}
    for place, there in markers.items():
        for hex in area_of_effect(board, place):
            densities[hex] = max([densities.get(hex, 0), *there])
    return densities


@RULES.on(SWEEPS)
def along_a_friendly_coast(view: View, side: str) -> Iterator[Sweep]:
    for place in view.get(Seas).mines:
        area = area_of_effect(view.board, place)
        if area and friendly_waters(view, side, sea_box(view.board, place)):
            yield Sweep(place, any(ship.side == side and ship.at in area for ship in warships(view)), RULE)


def sweep_modifiers(view: View, sweep: Sweep) -> tuple[Modifier, ...]:
    return (Modifier(view.const(MINE_SHIP), "ship there", sweep.rule),) if sweep.ship else ()


def roll_to_clear(game: Game, sweep: Sweep, density: int = 0) -> None:
    """Roll for the place's marker of that `density`, if one is given."""
    if not (markers := mines(game, sweep.place)):
        return
    what = f"Mine clearing, {game.name(sweep.place)}"
    results = ("a marker falls a level", "no effect")
    if roll_at_most(game, game.const(MINE_CLEARED), what, results, sweep.rule, sweep_modifiers(game, sweep)):
        target = density or (min if sweep.thinnest else max)(markers)
        others = list(markers)
        others.remove(target)
        set_mines(game, sweep.place, (target - 1, *others))
        if target == 1:
            game.put(replace(game.get(Seas), cleared=game.get(Seas).cleared + 1))


def roll_for_each(game: Game, sweeps: Sequence[Sweep]) -> None:
    """Two attempts in a place that has two markers are one for each (SR 7.5.2)."""
    untried = {sweep.place: sorted(mines(game, sweep.place), reverse=sweep.thinnest) for sweep in sweeps}
    for sweep in sweeps:
        markers = untried[sweep.place]
        roll_to_clear(game, sweep, markers.pop() if markers else 0)


def uneven(view: View, place: str) -> bool:
    """Return whether a place has markers of different densities to choose between."""
    return len(set(mines(view, place))) > 1


@RULES.step("clear-mines")
def clear_mines(game: Game, side: str) -> None:
    """Both sequence cards leave out the first turn, and the Advanced one leaves out storms."""
    if game.turn == 1 or (game.scenario.advanced and weather(game) == "storm"):
        return
    sweeps = SWEEPS(game, side)
    one_of_two = any(uneven(game, sweep.place) and sweeps.count(sweep) == 1 for sweep in sweeps)
    if len(sweeps) > game.const(MINE_ATTEMPTS) or one_of_two:
        game.ask(MineClearance(side))
    else:
        roll_for_each(game, sweeps)


def chosen_sweeps(view: View, side: str, order: Minesweep) -> list[Sweep]:
    """Return the rolls at the places named, in their order. An attempt is free, so none is left unused."""
    possible = list(SWEEPS(view, side))
    chosen = []
    for place in order.places:
        sweep = next((each for each in possible if each.place == place), None)
        if sweep is None:
            advice = f"Choose from {listed(dict.fromkeys(each.place for each in SWEEPS(view, side)), 'and')}."
            raise Illegal(f"You have no roll to make at {view.name(place)}", RULE, advice)
        possible.remove(sweep)
        chosen.append(sweep)
    if len(chosen) > (most := view.const(MINE_ATTEMPTS)):
        raise Illegal(f"You have {most} attempts a turn", RULE)
    possible.sort(key=lambda sweep: (sweep.place not in order.places, not sweep.ship))
    return [replace(sweep, thinnest=order.thinnest) for sweep in (*chosen, *possible)][:most]


@RULES.answer(MineClearance, Minesweep)
class ChooseSweeps(Answer[MineClearance, Minesweep]):
    def check(self, view: View, decision: MineClearance, order: Minesweep) -> None:
        chosen_sweeps(view, decision.side, order)

    def apply(self, game: Game, decision: MineClearance, order: Minesweep) -> None:
        game.close(decision)
        roll_for_each(game, chosen_sweeps(game, decision.side, order))

    def offer(self, view: View, decision: MineClearance, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "thinnest":
            return [True] if any(uneven(view, place) for place in draft.all("places")) else []
        return dict.fromkeys(sweep.place for sweep in SWEEPS(view, decision.side))
