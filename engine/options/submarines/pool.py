"""Face-down submarine markers: cups, draws, reveals and the survival check (SS1 1.1 to 1.3).

Nothing here knows a map. A place is any word, and the caller says who is hunting there.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from engine.components.vocabulary import Constant
from engine.core.dice import Modifier, Roll
from engine.core.events import Event
from engine.core.game import Game
from engine.core.state import ARRIVING, ELIMINATED, Corner
from engine.core.view import View

CUP = "cup"
SUNK = 3
CHECK = "SS1 1.3.1"
RESULTS = ("evades", "Strike 1", "Strike 2", "destroyed")
# The nations whose sunken markers always come back.
NAVAL_POWERS = ("US", "PRC", "RU")

SURVIVAL_SHIP = Constant("survival-ship")
SURVIVAL_CARRIER = Constant("survival-carrier")
SURVIVAL_REVEALED = Constant("survival-revealed")
SURVIVAL_SUPREMACY = Constant("survival-supremacy")
SURVIVAL_SUBMARINE = Constant("survival-submarine")
SUBMARINE_RETURNS = Constant("submarine-returns")
SUBMARINE_RETURNS_COMBINED = Constant("submarine-returns-combined")


@dataclass(frozen=True, slots=True)
class Boat:
    """A boat is the face of a marker."""

    name: str
    survivability: int
    cruise: bool = False
    nuclear: bool = False

    def __str__(self) -> str:
        missiles = ", cruise missiles" if self.cruise else ""
        return f"{self.name} ({self.survivability}{missiles})" if self != DUMMY else self.name


DUMMY = Boat("dummy", 0)


@dataclass(frozen=True, slots=True)
class Marker:
    """`boat` is None where its face can't be seen. Only its owner knows its `number`, `bound` and `spent`.

    A `picket` helps naval detection. One that is `committed` counts in the roll at hand, and one that is `hit` may
    go home. `due` is the turn on which a sunken marker returns. It has `moved` until its side is done moving markers.
    Only a game that was carried over in mid-move has one that is `bound` for a box.
    """

    side: str
    number: int
    nation: str
    boat: Boat | None
    at: str = CUP
    strikes: int = 0
    revealed: bool = False
    picket: bool = False
    committed: bool = False
    hit: bool = False
    due: int = 0
    bound: str = ""
    spent: tuple[str, ...] = ()
    moved: bool = False

    @property
    def in_play(self) -> bool:
        return self.at not in (CUP, ARRIVING, ELIMINATED)

    @property
    def dummy(self) -> bool:
        """Return whether the marker is known to be a dummy."""
        return self.boat == DUMMY

    @property
    def face(self) -> Boat:
        assert self.boat is not None
        return self.boat

    @property
    def back(self) -> "Marker":
        """Return the marker as the other side sees it."""
        shown = self.revealed or self.committed or self.at == ELIMINATED
        return replace(self, number=0, boat=self.boat if shown else None, bound="", spent=())


@dataclass(frozen=True, slots=True)
class Submarines(Corner):
    tag = "submarines"
    markers: tuple[Marker, ...] = ()

    def seen_by(self, side: str | None) -> "Submarines":
        """Others' markers are numbered afresh by what shows, so none can be followed from one turn to the next."""
        seen: list[Marker] = []
        for owner in dict.fromkeys(marker.side for marker in self.markers):
            own = [marker for marker in self.markers if marker.side == owner]
            if owner != side:
                backs = sorted((marker.back for marker in own), key=repr)
                own = [replace(back, number=number) for number, back in enumerate(backs, 1)]
            seen += own
        return Submarines(tuple(seen))


@dataclass(frozen=True, slots=True)
class SubmarineNoted(Event):
    """The owner alone is told what a submarine did."""

    tag = "submarine-noted"
    what: str


@dataclass(frozen=True, slots=True)
class SubmarinesPlaced(Event):
    """A nation's markers are now in these places, with a place named once for each."""

    tag = "submarines-placed"
    nation: str
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SubmarineActed(Event):
    """`what` is a clause. There is no `boat` if it stayed face down."""

    tag = "submarine-acted"
    nation: str
    at: str
    boat: Boat | None
    what: str
    rule: str


@dataclass(frozen=True, slots=True)
class SurvivalChecked(Event):
    """`level` indexes `RESULTS`."""

    tag = "survival-checked"
    nation: str
    boat: Boat
    roll: Roll
    level: int


@dataclass(frozen=True, slots=True)
class Hunters:
    """Hunters are what the enemy has in a marker's sea area. `detection` is its modifier to naval detection there."""

    ships: int = 0
    carriers: int = 0
    supremacy: bool = False
    submarine: bool = False
    detection: int = 0


def markers(view: View, side: str = "", at: str = "") -> list[Marker]:
    return [each for each in view.get(Submarines).markers if side in ("", each.side) and at in ("", each.at)]


def numbered(view: View, side: str, number: int) -> Marker | None:
    return next((marker for marker in markers(view, side) if marker.number == number), None)


def change(game: Game, marker: Marker, **changes: Any) -> Marker:
    """Change a marker as it now is, whatever has happened to it since it was looked up."""
    now = numbered(game, marker.side, marker.number)
    assert now is not None
    changed = replace(now, **changes)
    game.put(Submarines(tuple(changed if each is now else each for each in markers(game))))
    return changed


def note(game: Game, side: str, what: str) -> None:
    game.tell(SubmarineNoted(what), only=[side])


def fill_cup(game: Game, side: str, nation: str, boats: Iterable[Boat]) -> None:
    """Put a nation's markers in the cup, dummies among them. The numbers are dealt in secret, so they say nothing."""
    left = list(boats)
    numbers = count(len(markers(game, side)) + 1)
    dealt: list[Marker] = []
    while left:
        dealt.append(Marker(side, next(numbers), nation, left.pop(game.draw_secretly(side, len(left)))))
    game.put(Submarines((*markers(game), *dealt)))


def draw(game: Game, side: str, nation: str, most: int, dummies: bool = False) -> list[Marker]:
    """Draw so many real markers, or all that are left, and with `dummies` all of those. They are `ARRIVING`."""
    cup = [marker for marker in markers(game, side, CUP) if marker.nation == nation]
    real = [marker for marker in cup if not marker.dummy]
    drawn = [real.pop(game.draw_secretly(side, len(real))) for _ in range(min(most, len(real)))]
    drawn += (marker for marker in cup if dummies and marker.dummy)
    drawn = [change(game, marker, at=ARRIVING) for marker in sorted(drawn, key=lambda marker: marker.number)]
    if drawn:
        note(game, side, f"You receive {', '.join(f'sub {marker.number}, {marker.boat}' for marker in drawn)}")
    return drawn


def announce(game: Game, side: str, nation: str) -> None:
    places = sorted(marker.at for marker in markers(game, side) if marker.nation == nation and marker.in_play)
    game.reveal(SubmarinesPlaced(nation, tuple(places)))


def show(game: Game, marker: Marker, what: str, rule: str) -> None:
    """Show a marker for a moment. One that is to stay face up must also be `revealed`."""
    game.reveal(SubmarineActed(marker.nation, marker.at, marker.face, what, rule))


def survival_modifiers(view: View, marker: Marker, hunters: Hunters) -> tuple[Modifier, ...]:
    """The marker is as it was before the action that it is checked for."""
    counted = (
        (hunters.ships * view.const(SURVIVAL_SHIP), "enemy SAGs and CVs"),
        (hunters.carriers * view.const(SURVIVAL_CARRIER), "enemy CVNs"),
        (marker.revealed * view.const(SURVIVAL_REVEALED), "already revealed"),
        (hunters.supremacy * view.const(SURVIVAL_SUPREMACY), "enemy air supremacy"),
        (hunters.submarine * view.const(SURVIVAL_SUBMARINE), "enemy submarine marker"),
        (-hunters.detection, "these waters"),
    )
    return tuple(Modifier(amount, label, CHECK) for amount, label in counted if amount)


def harm_for(boat: Boat, total: int) -> int:
    """Return the harm that a survival roll does, as an index into `RESULTS` (SS1 1.3.2)."""
    value = boat.survivability
    return SUNK if total >= 2 * value else (total >= value) + (total > value)


def turns_away(view: View, nation: str, combined: bool) -> int:
    """Return how many turns a sunken marker is away, where 0 is for good (SS1 1.3.2, 2.2)."""
    if nation in NAVAL_POWERS:
        return view.const(SUBMARINE_RETURNS)
    return view.const(SUBMARINE_RETURNS_COMBINED) if combined else 0


def survival_check(game: Game, marker: Marker, modifiers: tuple[Modifier, ...]) -> int:
    """Roll in public, and return the harm for `suffer`."""
    roll = game.roll(modifiers)
    level = harm_for(marker.face, roll.total)
    game.tell(SurvivalChecked(marker.nation, marker.face, roll, level))
    return level


def suffer(game: Game, marker: Marker, level: int, away: int) -> Marker:
    """Strike markers add up, as on a ship. One that sinks is `ELIMINATED` for `away` turns; the caller scores it."""
    if marker.strikes + level < SUNK:
        return change(game, marker, strikes=marker.strikes + level)
    due = game.turn + away if away else 0
    show(game, marker, f"is sunk, and returns on turn {due}" if due else "is sunk for good", "SS1 1.3.2")
    flags = dict.fromkeys(("revealed", "picket", "committed", "hit"), False)
    return change(game, marker, at=ELIMINATED, strikes=0, due=due, spent=(), bound="", **flags)


def bring_back(game: Game, side: str) -> list[Marker]:
    """Bring back the sunken markers that are due, as `ARRIVING`."""
    due = [marker for marker in markers(game, side, ELIMINATED) if 0 < marker.due <= game.turn]
    for marker in due:
        note(game, side, f"Sub {marker.number}, {marker.boat}, returns")
    return [change(game, marker, at=ARRIVING, due=0) for marker in due]


def mend(game: Game, ports: Container[str]) -> None:
    """Repair the damaged markers that are in these ports (SS1 1.3.2.1)."""
    for marker in markers(game):
        if marker.strikes and marker.at in ports:
            left = change(game, marker, strikes=marker.strikes - 1).strikes
            what = f"is mended to Strike {left}" if left else "is mended"
            game.tell(SubmarineActed(marker.nation, marker.at, None, what, "SS1 1.3.2.1"))
