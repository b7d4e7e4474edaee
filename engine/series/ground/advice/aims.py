"""The places that a side is fighting for: the scenario's objectives, in the order that its playbook gives them."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

from engine.components.board import Board, kept_with_board
from engine.components.scenario import Advice
from engine.core.view import View
from engine.iran.display import road_heads
from engine.iran.victory import objectives, target
from engine.series.state import Territory
from engine.series.territory import claimant, controller, enemies_at, enemy_held, ground_units, in_play, owner

# A trek is a rough cost of marching, in hexes of road.
FAR = 999
OFF_ROAD = {"flat": 2, "urban": 1, "rough": 3, "highland": 5, "marsh": 6, "mountain": 12}
FERRY = 4
# The longest trek from a beach to the place that a landing is for.
BEACH = 12
# An enemy within this trek threatens a place.
THREAT = 8
# With no more objectives than this, each is worth a full garrison.
FEW = 2
# The part of its army that an invader can spare for one place.
SHARE = 0.75


@dataclass(frozen=True, slots=True)
class Aims:
    """`places` has the most pressing first. `keys` are those among them to hold in strength.

    A side that is `denying` wins by keeping any one objective. Its reinforcements enter the map at the `gates`.
    """

    side: str
    places: tuple[str, ...]
    keys: tuple[str, ...]
    invading: bool
    denying: bool = False
    gates: tuple[str, ...] = ()

    @property
    def ground(self) -> tuple[str, ...]:
        """Return every place that is worth standing on."""
        return (*self.places, *self.gates)

    def wanted(self, view: View) -> list[str]:
        """Return the aims that will not be the side's at the end of the turn, as things stand."""
        held = enemy_held(view, self.side)
        return [place for place in self.places if claimant(view, place) != self.side or place in held]

    def focus(self, view: View) -> str:
        """Return where the next effort goes, which is nowhere if the scenario has no objectives."""
        return next(iter((*self.wanted(view), *self.places)), "")


def playbook(view: View, side: str, advice: Advice) -> list[str]:
    """A pack may have changed the map since the playbook was written."""
    places = view.scenario.playbook.get((side, advice), ())
    return [place for place in places if view.board.kind(place) != "nowhere" and in_play(view, place)]


def aims_of(view: View, side: str) -> Aims:
    secret = target(view) if side == view.allied else ""
    decisive = _ashore(view, [secret] if secret else objectives(view))
    keys = _ashore(view, playbook(view, side, "hold")) or (decisive if len(decisive) <= FEW else [])
    places = dict.fromkeys((*keys, *_ashore(view, playbook(view, side, "take")), *decisive))
    invading = any(owner(view, place) != side for place in decisive)
    if not invading and view.fixed("victory") in ("landmass", "target"):
        return _denial(view, side, list(places), keys)
    # Where points decide, no one place has to be taken, and an invader leaves alone what it could not keep.
    choosy = invading and view.fixed("victory") == "points"
    chosen = [place for place in places if not choosy or place in keys or _tenable(view, side, place)]
    return Aims(side, tuple(chosen or places), tuple(keys), invading)


def _denial(view: View, side: str, places: list[str], keys: list[str]) -> Aims:
    """A secret target is taken to be any that the invader has come near, or else the one that it has come nearest."""
    if view.fixed("victory") == "target":
        trodden = {*enemy_held(view, side), *view.get(Territory).control}
        treks = {place: min((trek(view, at, place) for at in trodden), default=FAR) for place in places}
        places = keys = [place for place in places if treks[place] <= max(min(treks.values()), THREAT)]
    heads = {hex for zone in view.board.boxes_of("off-map") for hex in road_heads(view, zone.id)}
    gates = (hex for key in keys for hex in view.board.neighbours(key) if hex in heads and hex not in places)
    return Aims(side, tuple(places), tuple(keys), invading=False, denying=True, gates=tuple(gates))


def _tenable(view: View, side: str, place: str) -> bool:
    if controller(view, place) == side or ground_units(view, place, side):
        return True
    near = (at for at in enemy_held(view, side) if same_shore(view, at, place) and trek(view, at, place) <= THREAT)
    theirs = sum(unit.face.attack for at in near for unit in enemies_at(view, at, side))
    return theirs <= sum(unit.face.attack for unit in view.forces(side)) * SHARE


def _ashore(view: View, places: Iterable[str]) -> list[str]:
    return [place for place in places if view.board.kind(place) in ("land", "island")]


def trek(view: View, start: str, goal: str) -> int:
    return _treks(view.board, goal).get(start, FAR)


def same_shore(view: View, a: str, b: str) -> bool:
    hexes = view.board.hexes
    return a in hexes and b in hexes and hexes[a].landmass == hexes[b].landmass


def surroundings(view: View, goal: str, most: int) -> list[str]:
    """Return the land within a trek of a place, nearest first."""
    return [place for place, cost in _treks(view.board, goal).items() if cost <= most and in_play(view, place)]


def danger(view: View, side: str, place: str) -> int:
    """Return the nearest enemy's trek to a place."""
    return min((trek(view, held, place) for held in enemy_held(view, side)), default=FAR)


@kept_with_board(most=1024)
def _treks(board: Board, goal: str) -> dict[str, int]:
    found: dict[str, int] = {}
    frontier = [(0, goal)]
    while frontier:
        cost, here = heappop(frontier)
        if here not in found:
            found[here] = cost
            for there, stride in strides(board).get(here, ()):
                if there not in found:
                    heappush(frontier, (cost + stride, there))
    return found


@kept_with_board(most=1)
def strides(board: Board) -> dict[str, list[tuple[str, int]]]:
    """Map each land hex to the hexes that it is entered from, with the cost from each."""
    found: dict[str, list[tuple[str, int]]] = {id: [] for id, hex in board.hexes.items() if hex.land}
    for here, ways in found.items():
        for there in board.neighbours(here):
            if "crossing" in board.between(here, there):
                ways.append((there, FERRY))
            elif board.joined_by_land(here, there):
                ways.append((there, 1 if board.road_between(here, there) else OFF_ROAD[board.hexes[here].terrain]))
    return found
