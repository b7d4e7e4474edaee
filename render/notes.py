"""Notes are drawn over the position. They show the events just past, a plan, supply, or the places to choose from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from engine.advanced import events as advanced
from engine.advanced.air.mission_events import MissionFlown
from engine.advanced.air.package import InFlight
from engine.advanced.damage.events import Damaged
from engine.advanced.naval.events import ShipsSought
from engine.advanced.nuclear.events import NuclearAttack
from engine.advanced.state import SpecialForces
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.supply import lines
from engine.advanced.supply.events import SupplyChanged
from engine.advanced.supply.sources import airheads, fixed_sources, of_kind, supplied_beachheads
from engine.advanced.targets import describe
from engine.core.events import Event, TrackChanged
from engine.core.view import View
from engine.iran import events as iran
from engine.series import events as series
from engine.series.shown import SUPPLY_AREA, TRAILS
from engine.series.state import Assaults, Fighting
from engine.series.supply_lines import supply_sources

_SITE_CHANGES = {"dummy": "dummy found"}
# What a raid, a recon or a targeting mission comes to: when it fails, and when it succeeds.
_ERRANDS = {
    "raid": ("raid failed", "raided"),
    "recon": ("not found", "found"),
    "targeting": ("not targeted", "targeted"),
}
# Of several attempts on one place, the map tells the last of these.
_OUTCOMES = ("", "missed", "hit", "not found", "not targeted", "raid failed", "found", "targeted", "raided")
_DISPLAY_NEWS = (TrackChanged, series.Scored, series.AirPointsSet, iran.BoatsChanged, iran.BaseChosen)


@dataclass(frozen=True, slots=True)
class Arrow:
    """`path` holds hexes and boxes. `manner` is a move's, or `attack`."""

    path: tuple[str, ...]
    manner: str
    side: str
    number: int = 0


@dataclass(frozen=True, slots=True)
class Mark:
    """A mark's `words` go on the map beside it."""

    place: str
    kind: Literal["battle", "target", "strike", "raid", "nuclear", "capture", "change", "source", "cut-off"]
    words: str = ""
    side: str = ""


@dataclass(frozen=True, slots=True)
class Supply:
    """A side's units are all in supply in the hexes of `everyone`, and only some of them in those of `some`."""

    side: str
    everyone: frozenset[str]
    some: frozenset[str]
    cut_off: tuple[str, ...]


@dataclass(slots=True)
class Notes:
    """`interest` weighs the places worth a close look. `lit` are the places to choose from."""

    arrows: list[Arrow] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    interest: Counter[str] = field(default_factory=Counter)
    lit: frozenset[str] = frozenset()
    tracks_changed: bool = False
    supply: Supply | None = None

    def arrow(self, view: View, path: Iterable[str], manner: str, side: str, number: int = 0) -> None:
        places = [place for step in path if (place := _place(view, step))]
        arrow = Arrow(tuple(place for place, _ in groupby(places)), manner, side, number)
        if len(arrow.path) > 1 and arrow not in self.arrows:
            self.arrows.append(arrow)
        if places:
            self.interest.update({places[0]: 1})
            self.interest.update({places[-1]: 3})

    def mark(self, view: View, mark: Mark, weight: int) -> None:
        if place := _place(view, mark.place):
            self.marks.append(Mark(place, mark.kind, mark.words, mark.side))
            self.interest[place] += weight

    def attempt(self, view: View, mark: Mark) -> None:
        """Note a strike or a raid. However many there are on a place, it has one mark for each kind."""
        place = _place(view, mark.place)
        same = [other for other in self.marks if (other.place, other.kind) == (place, mark.kind)]
        self.marks = [other for other in self.marks if other not in same]
        self.mark(view, max((mark, *same), key=lambda it: _OUTCOMES.index(it.words)), 2 if same else 8)

    def hexes(self, view: View) -> list[str]:
        places = {*self.interest, *self.lit, *(place for arrow in self.arrows for place in arrow.path)}
        return sorted(places & view.board.hexes.keys())

    def touch_display(self, view: View) -> bool:
        return self.tracks_changed or any(place in view.board.boxes for place in (*self.interest, *self.lit))


def standing(view: View) -> Notes:
    """Note the attacks that have been declared and are still to be fought."""
    notes = Notes()
    for id, target in view.get(Assaults).targets.items():
        notes.arrow(view, (id, target), "assault", view.units[id].side)
        notes.mark(view, Mark(target, "target"), 10)
    if battle := view.get(Fighting).battle:
        for id in battle.attacker.units:
            notes.arrow(view, (id, battle.target), "attack", battle.attacker.side)
        notes.mark(view, Mark(battle.target, "target"), 10)
    for operation in view.get(SpecialForces).declared:
        if aim := describe(view, operation.target):
            notes.attempt(view, Mark(aim.place, "raid"))
    for package in view.get(InFlight).missions:
        if package.target:
            notes.attempt(view, Mark(package.place, "strike"))
    return notes


def of_plan(view: View, arrows: Sequence[tuple[Sequence[str], str]], targets: Iterable[str]) -> Notes:
    notes = Notes()
    for number, (path, manner) in enumerate(arrows, 1):
        notes.arrow(view, path, manner, view.side or "", number)
    for target in targets:
        aim = describe(view, target)
        notes.mark(view, Mark(aim.place if aim else target, "target"), 10)
    return notes


def of_events(view: View, events: Iterable[Event]) -> Notes:
    notes = standing(view)
    for event in events:
        _note(view, notes, event)
        for side, path, manner in TRAILS(view, event):
            if manner:
                notes.arrow(view, path, manner, side)
            else:
                notes.interest.update(path)
    return notes


def _note(view: View, notes: Notes, event: Event) -> None:
    match event:
        case series.Moved(side=side, path=path, manner=manner):
            notes.arrow(view, path, manner, side)
        case series.BattleFought(side=side, target=target, origins=origins, result=result):
            for origin in origins:
                notes.arrow(view, (origin, target), "attack", side)
            notes.mark(view, Mark(target, "battle", str(result)), 20)
        case iran.Struck(target=target, hits=hits):
            notes.mark(view, Mark(target, "strike", "hit" if hits else "missed"), 8)
        case series.Captured(side=side, place=place):
            # A place that changed hands twice shows who took it last.
            notes.marks = [mark for mark in notes.marks if (mark.place, mark.kind) != (place, "capture")]
            notes.mark(view, Mark(place, "capture", "taken", side), 10)
        case series.AssaultFailed(target=target, repulsed=repulsed):
            notes.mark(view, Mark(target, "change", "repulsed" if repulsed else "called off"), 8)
        case series.ClearingRolled(place=place, cleared=cleared):
            notes.mark(view, Mark(place, "change", "cleared" if cleared else "not cleared"), 5)
        case iran.SiteChanged(hex=hex, change=change):
            notes.mark(view, Mark(hex, "change", _SITE_CHANGES.get(change, f"SSM {change}")), 5)
        case iran.MissileFired(site=site, at=at):
            notes.mark(view, Mark(site, "change", "SSM fired"), 4)
            notes.interest.update(filter(None, [_place(view, at)]))
        case iran.SitesPlaced(hexes=hexes):
            notes.interest.update(hexes)
        case (
            series.Placed(at=at)
            | series.StepLost(at=at)
            | series.Replaced(at=at)
            | series.BeachheadChanged(at=at)
            | series.ClearingBegan(place=at)
            | series.MinesChanged(place=at)
            | series.SeaControlRolled(box=at)
        ) if place := _place(view, at):
            notes.interest[place] += 2
        case _:
            notes.tracks_changed |= isinstance(event, _DISPLAY_NEWS)
            _note_advanced(view, notes, event)


def _note_advanced(view: View, notes: Notes, event: Event) -> None:
    match event:
        case MissionFlown(package=package) if package.target:
            notes.attempt(view, Mark(package.place, "strike"))
        case StrikeRolled(place=place, result=result):
            notes.attempt(view, Mark(place, "strike", "hit" if result else "missed"))
        case advanced.OperationRolled(operation=operation, place=place, result=result):
            notes.attempt(view, Mark(place, "raid", _ERRANDS[operation.errand][bool(result)]))
        case NuclearAttack(place=place, full_yield=full_yield):
            notes.mark(view, Mark(place, "nuclear", "full yield" if full_yield else "no full yield"), 40)
        case advanced.SiteRevealed(hex=hex, real=real):
            notes.mark(view, Mark(hex, "change", "real SSM" if real else "dummy found"), 5)
        case SupplyChanged(units=units):
            notes.interest.update(filter(None, (_place(view, id) for id in units)))
        case Damaged(place=at) | ShipsSought(place=at) if place := _place(view, at):
            notes.interest[place] += 1


def _place(view: View, id: str) -> str:
    """Return a place, or the place where a unit or ship is, or nothing if that is off the board."""
    place = view.place_of(view.units[id]) if id in view.units else id
    return place if place in view.board.hexes or place in view.board.boxes else ""


def of_supply(view: View, side: str) -> Notes:
    """Note a side's sources and who is cut off as things stand now, whatever the units' markers say."""
    ground = [unit for unit in view.forces(side) if unit.counter.ground]
    if area := SUPPLY_AREA(view, side, None):
        cut_off = [unit for unit in ground if unit.id in area.cut_off]
        sources = dict.fromkeys(supply_sources(view, side), "source")
        everyone = area.hexes
        some = frozenset[str]()
    else:
        cut_off = [unit for unit in ground if not lines.in_supply(view, unit)]
        sources = {
            **dict.fromkeys(airheads(view, side).values(), "airhead"),
            **dict.fromkeys((unit.at for unit in of_kind(view, side, "depot")), "depot"),
            **dict.fromkeys(supplied_beachheads(view, side), "beachhead"),
            **dict.fromkeys(fixed_sources(view, side), "source"),
        }
        everyone, some = lines.supplied_hexes(view, side)
    notes = Notes(supply=Supply(side, everyone, some, tuple(unit.id for unit in cut_off)))
    notes.interest = Counter(unit.at for unit in ground if unit.at in view.board.hexes)
    for place, words in sorted(sources.items()):
        notes.mark(view, Mark(place, "source", words), 1)
    for place in sorted({unit.at for unit in cut_off}):
        notes.mark(view, Mark(place, "cut-off", "cut off"), 5)
    return notes
