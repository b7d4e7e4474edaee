"""The Advanced Game's many rolls in a few lines: one for a mission, one for the air battle, one for a run of tests.

Each function takes its run of events off the front of the queue. What is not part of the run is told after it.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from bot.text.advanced.air_combat import combatant, shot_result
from bot.text.advanced.damage import collateral_result, marker_state
from bot.text.advanced.missions import STAGES, defense_effect, mission_title
from bot.text.advanced.naval import sighting
from bot.text.advanced.operations import operation_result, operation_title
from bot.text.advanced.strikes import attack_title, launch_title
from bot.text.phrases import boats, capital, count, densities, name, names, place, side_title
from bot.text.registry import ASIDES
from bot.text.targets import MARKERS, by_type, flyers, target_name
from engine.advanced import events as advanced
from engine.advanced.air.events import AircraftHit, AircraftMoved, Paired, ShotFired
from engine.advanced.air.mission_events import DefenseRolled, MissionFlown
from engine.advanced.air.package import MINE, MISSILE, TRANSPORTS, Package
from engine.advanced.damage.events import CollateralRolled, Damaged
from engine.advanced.naval.events import SalvoDeclared, ShipsSought
from engine.advanced.state import (
    BALLISTIC_MISSILES,
    BOAT_RESERVE,
    CRUISE_MISSILES,
    NUCLEAR_WEAPONS,
    SOF_MARKERS,
    SUPPLY_POINTS,
)
from engine.advanced.strikes.events import GoingIn, Launched, StrikeRolled
from engine.advanced.supply.events import SupplyChanged
from engine.components import Components
from engine.core.errors import listed
from engine.core.events import Delegated, Event, TrackChanged, Unsealed
from engine.iran.events import BoatsChanged, MissileFired, SiteChanged
from engine.series.events import BeachheadChanged, MinesChanged, Moved, ParadropRolled, Scored, StepLost, Tested
from engine.series.state import AIRMOBILE_POINTS

E = TypeVar("E", bound=Event)
Queue = deque[Event]

_EFFECTS = (Damaged, AircraftHit, StepLost, BoatsChanged, MinesChanged)
_ASIDES = (Scored, Delegated, SiteChanged, BeachheadChanged, advanced.InterventionSet, advanced.SiteRevealed)
_SITES = {"detected": "it is real, and can now be struck", "dummy": "it was a dummy", "destroyed": "now destroyed"}
_FATES = {"hit": "hit", "aborted": "driven off", "spoilt": "foiled"}
_SHORT = {
    "the Ready Box": "ready",
    "the Flown Box": "out for a turn",
    "it gets through": "supplied",
    "it fails": "not supplied",
}
_HARM = ("a strike", "a raid")
_ALLOTTED = (SUPPLY_POINTS, SOF_MARKERS, BALLISTIC_MISSILES, CRUISE_MISSILES, NUCLEAR_WEAPONS, BOAT_RESERVE)
_SERIES = re.compile(r"(Electronic detection|Recovery|Emergency supply) (?:of|for) (.+)")


@dataclass(frozen=True, slots=True)
class SummaryLine:
    """A gist is a line that stands for several events."""

    text: str


def summarized(components: Components, events: Iterable[Event]) -> Iterator[Event | SummaryLine]:
    """The Standard Game's events pass through as they are."""
    queue = deque(events)
    while queue:
        first, asides = queue[0], list[Event]()
        if _quiet(first) or _told_by_what_follows(first, queue):
            queue.popleft()
        elif summary := _summary_for(first):
            if text := summary(components, queue, asides):
                yield SummaryLine(f"{capital(text)}.")
            yield from (aside for aside in asides if not _quiet(aside))
        else:
            yield queue.popleft()


def _quiet(event: Event) -> bool:
    return getattr(event, "quiet", False)


def _told_by_what_follows(event: Event, queue: Queue) -> bool:
    match event:
        case advanced.OperationDeclared():
            return any(isinstance(later, advanced.OperationRolled) for later in queue)
        case Launched() | MissionFlown(package=Package(task="strike")):
            return any(isinstance(later, GoingIn) and _declared_by(event, later) for later in queue)
        case SalvoDeclared():
            return any(isinstance(later, StrikeRolled) and later.target == event.target for later in queue)
        case Unsealed():
            return event.what.startswith("the fighters") and not event.void
        case MissionFlown(package=package) if package.task in (*TRANSPORTS, "rebase") and not package.escorts:
            return len(queue) > 1 and isinstance(queue[1], Moved | ParadropRolled)
    return False


def _declared_by(event: Launched | MissionFlown, attack: GoingIn) -> bool:
    package = attack.package
    if isinstance(event, Launched):
        return bool(attack.weapon) and (event.side, event.target) == (package.side, package.target)
    return not attack.weapon and (event.package.number, event.package.target) == (package.number, package.target)


def has_detail(event: Event) -> bool:
    """Return whether a summary leaves out one of the event's rolls."""
    return hasattr(event, "roll") and (_quiet(event) or _summary_for(event) is not None)


def _summary_for(event: Event) -> Callable[[Components, Queue, list[Event]], str] | None:
    match event:
        case GoingIn():
            return _attack
        case MissionFlown(package=Package(task="support") as package) if package.number:
            return _support
        case MissionFlown() | Launched() | DefenseRolled() | StrikeRolled():
            return _mission
        case MissileFired(against="ship") | AircraftMoved(why="intercepting"):
            return _mission
        case Paired() | ShotFired():
            return _air_battle
        case advanced.OperationRolled() | advanced.OperationCalledOff():
            return _operation
        case CollateralRolled():
            return _collateral
        case ShipsSought():
            return _search
        case Damaged(why=""):
            return _markers_falling
        case TrackChanged(track="supply-points", why="emergency supply"):
            return _series
        case TrackChanged(track=track, why="the reinforcement schedule") if track in _ALLOTTED:
            return _allotments
        case Tested(what=what) if _SERIES.fullmatch(what):
            return _series
    return None


def _take(queue: Queue, asides: list[Event], belongs: Callable[[Event, list[Event]], bool]) -> list[Event]:
    """Take the first event, and those after it that belong with what has been taken so far."""
    run = [queue.popleft()]
    while queue and (belongs(queue[0], run) or _is_aside(queue[0])):
        event = queue.popleft()
        (run if belongs(event, run) else asides).append(event)
    return run


def _is_aside(event: Event) -> bool:
    if type(event) in ASIDES:
        return True
    if isinstance(event, AircraftMoved) and event.why == "a second sortie":
        return True
    return isinstance(event, _ASIDES) or (isinstance(event, TrackChanged) and event.track == AIRMOBILE_POINTS)


def _of(kind: type[E], run: Iterable[Event]) -> list[E]:
    return [event for event in run if isinstance(event, kind)]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def _is_effect(event: Event) -> bool:
    site = isinstance(event, SiteChanged) and event.change in _SITES
    return site or isinstance(event, _EFFECTS) or (isinstance(event, TrackChanged) and event.why in _HARM)


def _effects(components: Components, run: list[Event], target: str = "") -> list[str]:
    """Describe how each thing that was hit ends up."""
    last: dict[object, str] = {}
    losses: dict[str, str] = {}
    for event in run:
        match event:
            case Damaged(level=0):
                # The marker has turned into a step loss, which is told instead.
                last.pop((event.target, "marker"), None)
            case Damaged() if event.target == target:
                last[target, "marker"] = f"now {MARKERS[event.level]}"
            case Damaged():
                last[event.target, "marker"] = f"{target_name(components, event.target)} {marker_state(event)}"
            case AircraftHit(aircraft=id) | StepLost(unit=id):
                losses[id] = "eliminated" if event.eliminated else "reduced"
            case SiteChanged():
                last[event.hex] = _SITES[event.change]
            case TrackChanged():
                last[event.track] = f"track now at {event.value}"
            case BoatsChanged():
                last[event.zone] = f"patrol boats now {boats(event.after)}"
            case MinesChanged():
                last[event.place] = f"mines now {densities(event.markers)}"
    fates = _grouped((fate, id) for id, fate in losses.items())
    return [*last.values(), *(f"{flyers(components, ids)} {fate}" for fate, ids in fates.items())]


def _in_mission(event: Event, run: list[Event]) -> bool:
    """A ship's salvo and an HQ's strike have no event to open them, so they are told from the last by their order."""
    struck, opener = _of(StrikeRolled, run), run[0]
    if isinstance(opener, MissionFlown) and opener.package.task == "strike" and opener.package.number:
        # It is only declared. A log of release 0.1 has missions without numbers, which were rolled at once.
        return False
    if isinstance(event, StrikeRolled):
        if isinstance(opener, MissionFlown):
            return event.striker in opener.package.flyers and all(each.striker != event.striker for each in struck)
        if isinstance(opener, Launched | MissileFired) and any(d.victim for d in _of(DefenseRolled, run)):
            return False
        return not struck or (event.target == struck[0].target and event.striker not in {s.striker for s in struck})
    if isinstance(event, DefenseRolled):
        return not struck and all(
            (each.stage, each.against) != (event.stage, event.against) for each in _of(DefenseRolled, run)
        )
    intercepting = isinstance(event, AircraftMoved) and event.why in (
        "intercepting",
        "launching a cruise missile",
    )
    return intercepting or isinstance(event, ShotFired) or _is_effect(event)


def _in_attack(event: Event, run: list[Event]) -> bool:
    """The results of missiles, and those against the air defenses, come later and are told by themselves."""
    opener = run[0]
    assert isinstance(opener, GoingIn)
    flying = opener.package.flyers
    struck = [each.striker for each in _of(StrikeRolled, run)]
    match event:
        case StrikeRolled():
            return event.striker in (*flying, opener.weapon) and event.striker not in struck
        case DefenseRolled():
            return bool(event.against) and event.against[0] in flying
        case TrackChanged():
            return not opener.weapon and event.track == BALLISTIC_MISSILES and _is_effect(event)
    return not opener.weapon and _is_effect(event)


def _in_support(event: Event, run: list[Event]) -> bool:
    """All the support for a combat takes off together, and then meets the defenses."""
    if isinstance(event, MissionFlown):
        return event.package.task == "support" and not _of(DefenseRolled, run)
    return isinstance(event, DefenseRolled | AircraftHit | StepLost)


def _support(components: Components, queue: Queue, asides: list[Event]) -> str:
    run = _take(queue, asides, _in_support)
    packages = [event.package for event in _of(MissionFlown, run)]
    flights = _grouped((each.side, id) for each in packages for id in (*each.flyers, *each.escorts))
    sides = [f"{side_title(side)} {flyers(components, ids)}" for side, ids in flights.items()]
    parts = [*_defenses_met(components, run), *_effects(components, run)]
    return f"Combat support at {place(components, packages[0].place)}: {'; '.join((*sides, *parts))}"


def _defenses_met(components: Components, run: list[Event]) -> list[str]:
    rolls = _of(DefenseRolled, run)
    telling = (roll for roll in rolls if roll.stage == "detection" or (roll.result and roll.effect != "none"))
    return [_met(components, roll) for roll in telling]


def _attack(components: Components, queue: Queue, asides: list[Event]) -> str:
    return _mission_line(components, _take(queue, asides, _in_attack))


def _mission(components: Components, queue: Queue, asides: list[Event]) -> str:
    return _mission_line(components, _take(queue, asides, _in_mission))


def _mission_line(components: Components, run: list[Event]) -> str:
    struck, parts = _of(StrikeRolled, run), list[str]()
    for event in run:
        if isinstance(event, DefenseRolled) and (
            event.stage == "detection" or (event.result and event.effect != "none")
        ):
            parts.append(_met(components, event, _flying_together(run[0])))
        elif isinstance(event, AircraftMoved) and event.why == "intercepting":
            parts.append(f"intercepted by {flyers(components, event.aircraft)}")
    if aborted := _aborted(run):
        parts.append(f"{flyers(components, aborted)} aborted")
    if struck:
        hits = sum(bool(event.result) for event in struck)
        parts.append(f"{hits} of {len(struck)} hit" if len(struck) > 1 else "a hit" if hits else "a miss")
    parts += _effects(components, run, struck[0].target if struck else "")
    if not parts and isinstance(run[0], DefenseRolled):
        return ""
    title = _mission_title(components, run[0], struck)
    return f"{title or 'The incoming mission'}: {'; '.join(parts)}" if parts else title


def _flying_together(opener: Event) -> tuple[str, ...]:
    return opener.package.flyers if isinstance(opener, GoingIn | MissionFlown) else ()


def _met(components: Components, event: DefenseRolled, named: tuple[str, ...] = ()) -> str:
    """A roll against all who are `named` in the line's title does not name them again."""
    guns = STAGES[event.stage]
    counters = event.against and {MISSILE, MINE}.isdisjoint(event.against) and set(event.against) != set(named)
    whom = f"{by_type(components, event.against)} " if counters else ""
    if event.stage == "detection":
        return whom + {"ED": "seen early", "D": "seen coming", "": "unseen"}[event.result]
    if event.victim == MISSILE or (event.effect == "spoilt" and MISSILE in event.against):
        return f"stopped by {guns}"
    if event.victim:
        return f"{defense_effect(components, event)} by {guns}"
    if event.effect in ("hit", "aborted", "spoilt"):
        return f"{whom}{_FATES[event.effect]} by {guns}"
    return f"{whom}hampered by {guns} ({'-' if event.support else '+'}{event.result})"


def _mission_title(components: Components, opener: Event, struck: list[StrikeRolled]) -> str:
    if isinstance(opener, GoingIn):
        return attack_title(components, opener)
    if isinstance(opener, MissionFlown):
        package = opener.package
        escorts = f" (escort {by_type(components, package.escorts)})" if package.escorts else ""
        if package.escort:
            escorts = f" (escort {package.escort})"
        flown = f" by {by_type(components, package.flyers)}" if package.flyers != (MINE,) else ""
        return f"{mission_title(components, package)}{flown}{escorts}"
    if isinstance(opener, Launched):
        return launch_title(components, opener)
    if isinstance(opener, MissileFired):
        return f"The Naval SSM in {name(components, opener.site)} fires at {name(components, opener.at)}"
    if isinstance(opener, DefenseRolled) and opener.target:
        return f"{side_title(opener.side)} strike on {target_name(components, opener.target)}"
    if isinstance(opener, DefenseRolled) and opener.against and not struck:
        return "Air defense"
    if struck:
        strikers = by_type(components, (event.striker for event in struck))
        return f"{side_title(struck[0].side)} strike on {target_name(components, struck[0].target)} by {strikers}"
    return ""


def _aborted(run: list[Event]) -> list[str]:
    lost = {event.aircraft for event in _of(AircraftHit, run) if event.eliminated}
    return [shot.target for shot in _of(ShotFired, run) if shot.result in ("A", "DA") and shot.target not in lost]


def _air_battle(components: Components, queue: Queue, asides: list[Event]) -> str:
    kinds = (Paired, ShotFired, AircraftHit)
    run = _take(queue, asides, lambda event, _: isinstance(event, kinds))
    shots = _of(ShotFired, run)
    if not shots:
        pairs = (f"{pair.first} with {combatant(components, pair.second)}" for pair in _of(Paired, run))
        return f"Paired: {', '.join(pairs)}"
    fates = {hit.aircraft: "eliminated" if hit.eliminated else "reduced" for hit in _of(AircraftHit, run)}
    fates |= {id: "reduced and aborted" if id in fates else "aborted" for id in _aborted(run)}
    fates = {id: fate for id, fate in fates.items() if id in components.aircraft}
    others = [shot for shot in shots if shot.result and shot.target not in components.aircraft]
    tallies = []
    for side in dict.fromkeys(nation.side for nation in components.nations.values()):
        own = (id for id in fates if components.nations[components.aircraft[id].nation].side == side)
        groups = _grouped((fates[id], id) for id in own)
        losses = "; ".join(f"{listed(ids, 'and', 60)} {fate}" for fate, ids in groups.items())
        tallies.append(f"{side_title(side)}: {losses or 'unharmed'}")
    fights = len({frozenset((shot.firer, shot.target)) for shot in shots})
    hits = [capital(f"{combatant(components, shot.target)}: {shot_result(shot)}") for shot in others]
    results = [*(tallies if fates else ()), *hits] or ["No losses"]
    rounds = {shot.round for shot in shots}
    title = f"Air battle, {shots[0].round}" if len(rounds) == 1 else "Air battle"
    return ". ".join([f"{title}, {count(fights, 'fight')}", *results])


def _operation(components: Components, queue: Queue, asides: list[Event]) -> str:
    def belongs(event: Event, run: list[Event]) -> bool:
        survival = isinstance(event, Tested) and event.what.startswith("Survival")
        return not _of(Tested, run) and (survival or _is_effect(event))

    run = _take(queue, asides, belongs)
    opener = run[0]
    assert isinstance(opener, advanced.OperationRolled | advanced.OperationCalledOff)
    parts = [operation_result(opener), *_effects(components, run, opener.operation.target)]
    parts += (survival.result for survival in _of(Tested, run))
    return f"{operation_title(components, opener.operation)}: {'; '.join(parts)}"


def _collateral(components: Components, queue: Queue, asides: list[Event]) -> str:
    run = _take(queue, asides, lambda event, _: isinstance(event, CollateralRolled))
    rolls = _of(CollateralRolled, run)
    harm = (f"{target_name(components, each.target)} loses {collateral_result(each)}" for each in rolls if each.result)
    if told := "; ".join(harm):
        return f"Collateral damage: {told}"
    spared = dict.fromkeys(target_name(components, each.target) for each in rolls)
    return f"No collateral damage to {listed(spared)}"


def _search(components: Components, queue: Queue, asides: list[Event]) -> str:
    searches = _of(ShipsSought, _take(queue, asides, lambda event, _: isinstance(event, ShipsSought)))
    parts = []
    for at in dict.fromkeys(each.place for each in searches):
        found = _grouped((sighting(each), ship) for each in searches if each.place == at for ship in each.ships)
        sightings = ", ".join(f"{names(components, ships)} {result}" for result, ships in found.items())
        parts.append(f"{sightings} in {place(components, at)}")
    return "; ".join(parts)


def _markers_falling(components: Components, queue: Queue, asides: list[Event]) -> str:
    run = _take(queue, asides, lambda event, _: isinstance(event, Damaged) and not event.why)
    groups = _grouped(
        (f"{MARKERS[each.level]} now on" if each.level else "gone from", target_name(components, each.target))
        for each in _of(Damaged, run)
    )
    return f"Strike markers fall: {'; '.join(f'{state} {_all(on)}' for state, on in groups.items())}"


def _series(components: Components, queue: Queue, asides: list[Event]) -> str:
    def parted(event: Event) -> tuple[str, ...]:
        found = _SERIES.fullmatch(event.what) if isinstance(event, Tested) else None
        return found.groups() if found else ("", "")

    def belongs(event: Event, run: list[Event]) -> bool:
        paid = isinstance(event, TrackChanged) and event.why == "emergency supply"
        fed = isinstance(event, SupplyChanged) and event.state == "supplied"
        return parted(event)[0] == title or (title == "Emergency supply" and (paid or fed))

    title = parted(queue[0])[0] or "Emergency supply"
    run = _take(queue, asides, belongs)
    asides += _of(TrackChanged, run)
    if title == "Electronic detection":
        return _detection_line(_of(Tested, run), asides)
    groups = _grouped((_SHORT.get(test.result, test.result), parted(test)[1]) for test in _of(Tested, run))
    return f"{title}: {'; '.join(f'{_all(whom)} {result}' for result, whom in groups.items())}"


def _detection_line(tests: list[Tested], asides: list[Event]) -> str:
    """Take the markers that were turned over out of the `asides`."""
    hqs = [test.what.partition(" of ")[2] for test in tests if test.result == "it is detected"]
    sites = _grouped(("real" if site.real else "dummy", site.hex) for site in _of(advanced.SiteRevealed, asides))
    asides[:] = [event for event in asides if not isinstance(event, advanced.SiteRevealed)]
    found = [f"{_all(hqs)} detected"] if hqs else []
    found += [f"{kind} Naval SSM at {_all(at)}" for kind, at in sites.items()]
    if "real" in sites:
        found.append("a real one can be struck only once it is also detected")
    return f"Electronic detection, {count(len(tests), 'attempt')}: {'; '.join(found) or 'nothing is heard'}"


def _allotments(components: Components, queue: Queue, asides: list[Event]) -> str:
    run = _take(queue, asides, lambda event, _: _summary_for(event) is _allotments)
    totals = Counter[tuple[str, str]]()
    for each in _of(TrackChanged, run):
        owner = each.owner if each.owner in components.nations else side_title(each.owner)
        totals[components.tracks[each.track].name, owner] += each.change
    gains = [(track, f"{owner} {change:+}") for (track, owner), change in totals.items()]
    return f"By the schedule: {'; '.join(f'{track} {_all(whose)}' for track, whose in _grouped(gains).items())}"


def _all(things: list[str]) -> str:
    return listed(things, "and", len(things))
