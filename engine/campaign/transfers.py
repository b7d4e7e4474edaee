"""Counters that leave one theater for another (SS4 2.4.4, 2.5.2, 2.6, 2.7)."""

from collections.abc import Sequence
from dataclasses import replace

from engine.campaign.intervention import AIRBORNE, require_welcome
from engine.campaign.iran import departures
from engine.campaign.roster import require_marine_air, sharing, whereabouts, with_cargo
from engine.campaign.state import Force, Lift
from engine.campaign.theaters import HOME, INDIA, IRAN, NATIONS, PACIFIC, POLAND, POWERS, PRC_BOX, THEATERS, title
from engine.campaign.war import War, names
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.view import View
from engine.iran.transport import AIR_CAPACITY, SEA_CAPACITY

DELAY_PRC_BOX = Constant("delay-prc-box")
DELAY_ATLANTIC_SHIPS = Constant("delay-atlantic-ships")
LOADING_AIR = Constant("loading-air")
LOADING_SEA = Constant("loading-sea")
LOADING_HEAVY = Constant("loading-heavy")
REGION_DELAY = Constants(
    "delay-{}-{}",
    (
        ("atlantic", "gulf"),
        ("atlantic", "india"),
        ("atlantic", "pacific"),
        ("gulf", "india"),
        ("gulf", "pacific"),
        ("india", "pacific"),
        ("pacific", "pacific"),
    ),
)


def distance(war: War, one: str, other: str) -> int:
    """Return the delay between two regions, which is the same both ways."""
    return war.const(REGION_DELAY[min(one, other), max(one, other)]) if one != other or one == "pacific" else 0


def delay(war: War, origin: str, theater: str) -> int:
    return distance(war, THEATERS[origin].region, THEATERS[theater].region)


def loading(war: War, force: Force, lift: Lift) -> int:
    """Return the turns that a counter takes to load, by its mobility and its transport."""
    return war.const(LOADING_AIR if lift == "air" else LOADING_HEAVY if force.kind == "heavy" else LOADING_SEA)


def tied_up(war: War, theater: str, side: str, lift: Lift) -> float:
    """Units take transport at both ends until they arrive; supply, at its start for a turn (SS4 2.6.1, 2.10)."""
    moving = (each for each in war.forces.values() if each.due is not None and (each.side, each.lift) == (side, lift))
    supply = war.campaign.sent.get(f"{theater} {side} shipping {war.fronts[theater].turn}", 0) * (lift == "sea")
    return supply + sum(force.bulk for force in moving if theater in (force.origin, force.theater))


def capacity(war: War, theater: str, side: str, lift: Lift) -> int:
    """A companion has Iran's printed capacity until its players give their own."""
    printed = (AIR_CAPACITY if lift == "air" else SEA_CAPACITY)[side]
    return war.fronts[theater].gauges.get(printed, war.const(printed))


def require_transport(war: War, theater: str, side: str, lift: Lift, bulk: float, rule: str = "SS4 2.6.1") -> None:
    if war.fronts[theater].verdict:
        return
    most = capacity(war, theater, side, lift)
    used = tied_up(war, theater, side, lift) + (departures.used(war.iran, side, lift) if theater == IRAN else 0)
    if bulk > most - used:
        advice = (
            f"If your game gives more, say so there with 'campaign set {lift}-transport N'." if theater != IRAN else ""
        )
        left = f"{max(0, most - used):g} of {most} stacking points of {lift} transport left"
        raise Illegal(f"{title(theater)} has {left}, and this needs {bulk:g}", rule, advice)


def require_mobile(force: Force, origin: str, theater: str) -> None:
    """Refuse a counter whose nation does not let it go between those two theaters."""
    if force.power not in POWERS:
        rule = "SS4 2.6.2.5" if force.kind == "ship" else "SS4 2.6.1.1" if force.ground else "SS4 2.6.3.2"
        raise Illegal(f"The forces of {NATIONS[force.nation].name} stay in their own theater", rule)
    if force.kind == "ship" and force.nation == "RU":
        raise Illegal("Russian ships never leave their theater", "SS4 2.6.2.4")
    if force.kind == "ship" and force.nation == "PRC" and not {origin or theater, theater} <= set(PACIFIC):
        raise Illegal("Chinese ships move only within the Pacific", "SS4 2.6.2.4")
    if force.nation == "RU" and force.ground and force.type not in AIRBORNE and not force.like:
        raise Illegal(f"{force.id} stays: of Russia's ground units only the airborne and air assault go", "SS4 2.4.3")
    if theater == IRAN and not force.like:
        advice = f"Name a counter of Iran that has the same values: 'campaign like {force.id} COUNTER'."
        raise Illegal(f"I don't have the values of {force.id}, so I can't referee it in Iran", advice=advice)


def transfer(war: War, forces: Sequence[Force], theater: str, lift: Lift = "") -> None:
    """Send counters to a theater. Without a `lift`, each goes the quickest way that it can."""
    war.unfinished(theater)
    if war.campaign.stage != "war" or not war.fronts[theater].open:
        raise Illegal(
            f"{title(theater)} has yet to be set up", "SS4 2.6", "'campaign setup' places units at the start."
        )
    leaving = with_cargo(war, forces)
    groups: dict[tuple[str, str, int | None], list[Force]] = {}
    for force in forces:
        if force.aboard not in (each.id for each in forces):
            sent, how = _send(war, force, theater, lift)
            groups.setdefault((force.theater, how, sent[0].due), []).extend(sent)
    require_marine_air(war, leaving)
    for force in forces:
        if war.iran and not force.lost and force.aboard not in (each.id for each in forces):
            _require_moment(war.iran, force, theater)
    for (origin, how, due), group in groups.items():
        arriving = "at once" if due is None else f"arriving on turn {due}"
        war.tell(f"From {title(origin)} to {title(theater)}, {arriving}: {names(group)}, {how}.", origin, theater)


def _require_moment(iran: View, force: Force, theater: str) -> None:
    """A ship that comes through the Indian Ocean does so as its move (SS4 2.6.2.1)."""
    if force.theater == IRAN:
        departures.require_moment(iran, force, theater)
    elif theater == IRAN and force.kind == "ship" and force.theater != POLAND:
        departures.require_passage(iran, force.side)


def _send(war: War, force: Force, theater: str, asked: Lift) -> tuple[list[Force], str]:
    origin = force.theater
    if force.due is not None or force.lent:
        advice = "" if force.lent else "'campaign redirect' changes where it is going."
        raise Illegal(f"{force.id} is {'on loan' if force.lent else whereabouts(force)}", "SS4 2.6.1", advice)
    if origin == HOME and not force.box:
        raise Illegal(f"{force.id} is at home", "SS4 2.5.1", "'campaign redirect' sends it as a reinforcement.")
    if origin == theater:
        raise Illegal(f"{force.id} is in {title(theater)} already")
    if force.in_wing or (force.aboard and force.ground):
        raise Illegal(f"{force.id} is aboard {force.aboard}, and goes only with it", "SS4 2.6.2")
    shared = theater in sharing(force) and force.box != ""
    if not shared or force.power in POWERS:
        require_mobile(force, origin, theater)
    if origin and not war.fronts[origin].turn and not shared:
        raise Illegal(f"{title(origin)} has yet to begin turn 1", "SS4 2.6.1", "'campaign setup' is for the set-up.")
    group = with_cargo(war, [replace(force, aboard="")])
    for each in group:
        require_welcome(war, each, theater)
    if origin == IRAN and war.iran and not force.lost:
        departures.require_place(war.iran, force, theater)
    turns, lift, how = _route(war, force, theater, asked)
    if lift:
        for end in (origin, theater):
            require_transport(war, end, force.side, lift, force.bulk)
    due = None if turns is None else war.furthest((origin, theater)) + turns
    box = force.box if theater in sharing(force) or (force.box == PRC_BOX and not lift and theater != IRAN) else ""
    sent = [replace(each, theater=theater, due=due, origin=origin or theater, lift=lift, box=box) for each in group]
    war.put(*sent)
    return sent, how


def _box_after_rebasing(war: War, force: Force, theater: str) -> str:
    if force.theater == IRAN and war.iran:
        return "the Flown Box" if departures.ready(war.iran, force) else "the Abort Box"
    return "the Flown Box" if theater == IRAN else "the Flown Box, or the Abort Box if not ready"


def _route(war: War, force: Force, theater: str, asked: Lift) -> tuple[int | None, Lift, str]:
    """Return a transfer's turns, the transport that it ties up, and the way in words.

    The turns are None if the counter is there at once.
    """
    origin = force.theater
    if force.lost:
        kin = (each for each in war.forces.values() if each.theater == theater and each.due is None and not each.lost)
        if not force.formation or not any(
            (each.nation, each.formation) == (force.nation, force.formation) for each in kin
        ):
            raise Illegal(f"{force.id} is eliminated, and can be rebuilt only where its formation is", "SS4 2.5.2")
        return None, "", "to be rebuilt with its formation (SS4 2.5.2)"
    if theater in sharing(force):
        return None, "", "since the two share its box (SS4 2.7)"
    if force.kind == "air":
        # A bomber in its national box may be a reinforcement that has yet to arrive.
        wait = max(0, force.flown - war.furthest((theater,))) if origin == HOME else 0
        return wait, "", f"by rebasing to {_box_after_rebasing(war, force, theater)} (SS4 2.6.3.2, SR 25.2)"
    if force.kind == "ship":
        if "atlantic" in (THEATERS[origin].region, THEATERS[theater].region):
            return war.const(DELAY_ATLANTIC_SHIPS), "", "by way of the Atlantic (SS4 2.6.2.2)"
        return None, "", "through the Indian Ocean Box, where it is for the next movement segment (SS4 2.6.2.1)"
    if force.box == PRC_BOX and theater in (*PACIFIC, INDIA):
        return war.const(DELAY_PRC_BOX), "", "from one PRC Holding Box to the other (SS4 2.4.4)"
    ways = departures.lifts(war.iran, force) if origin == IRAN and war.iran else ("air", "sea")
    able: list[Lift] = [way for way in ways if asked in ("", way) and (way, force.kind) != ("air", "heavy")]
    if not able:
        advice = "Leg units and helicopters fly from an airbase or a Holding Box; any unit sails from a port or one."
        raise Illegal(f"{force.id} can't leave{f' by {asked}' if asked else ''} from where it is", "SS4 2.6.1", advice)
    turns = loading(war, force, able[0]) + delay(war, origin, theater)
    return turns, able[0], f"by {able[0]} transport, which is tied up at both ends until then (SS4 2.6.1)"
