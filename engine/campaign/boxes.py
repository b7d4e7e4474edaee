"""Boxes that several theaters share, and the Pacific's seas (SS4 2.7, 2.13)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.campaign.intervention import require_welcome
from engine.campaign.iran import departures
from engine.campaign.roster import box_title, require_box, require_here, sharing, whereabouts
from engine.campaign.state import Force
from engine.campaign.theaters import BOMBERS, HOME, IRAN, KOREA, NATIONAL, PACIFIC, SHARED_BOXES, TAIWAN, VIETNAM, title
from engine.campaign.transfers import require_mobile
from engine.campaign.war import War, names
from engine.core.errors import Illegal, listed

DAMAGE = ("undamaged", "Strike 1", "Strike 2", "destroyed")
AIR_LEVELS = ("contested", "advantage", "superiority", "supremacy")
# The game whose rules cover strikes on each shared box.
_COVERED_BY = {"japan": (KOREA, TAIWAN, VIETNAM), "vietnam": (VIETNAM, TAIWAN)}

_EASTERN = ("east-china-sea", "ryukyus", "central-approaches", "philippine-sea", "northern-approaches", "marianas")
# The theaters whose levels count in each At Sea Box. The table leaves out the Sea of Japan.
SEAS = {
    **dict.fromkeys(("tonkin", "spratlys"), (VIETNAM,)),
    **dict.fromkeys(("taiwan-straits", "celebes"), (TAIWAN,)),
    **dict.fromkeys((*_EASTERN, "sea-of-japan"), (KOREA, TAIWAN)),
    "south-china-sea": (TAIWAN, VIETNAM),
}
_ALWAYS_ROLLED = ("spratlys", "south-china-sea", "tonkin")


def base(war: War, theater: str, forces: Sequence[Force], box: str) -> None:
    """Base forces in a box. With no box, they are back on that theater's own map."""
    war.companion(theater)
    for force in forces:
        require_here(force, theater)
        require_box(force, theater, box)
        if force.theater != theater:
            require_welcome(war, force, theater)
        war.put(replace(force, box=box, theater=theater, aboard=force.aboard if force.in_wing else ""))
    where = f"In the {box_title(box)} box" if box else f"On the map of {title(theater)}"
    others = (each for force in forces for each in (*sharing(force), *SHARED_BOXES.get(box, ())) if each in war.fronts)
    war.tell(f"{where}: {names(forces)}.", theater, *others)


def retain(war: War, forces: Sequence[Force]) -> None:
    """Keep strategic bombers in their national Basing Box."""
    for force in forces:
        if force.type not in BOMBERS or force.lost or force.lent or force.box == NATIONAL:
            raise Illegal(f"The national Basing Box takes {listed(BOMBERS, 'and')} that serve elsewhere", "SS4 2.7")
        if force.due and force.origin:
            raise Illegal(f"{force.id} is {whereabouts(force)}", "SS4 2.7")
        if force.theater == IRAN and war.iran and force.due is None:
            departures.require_reorganization(war.iran, "SS4 2.6.3.2")
        war.put(replace(force, theater=HOME, due=None, box=NATIONAL, flown=_idle_until(war, force)))
    ends = [force.theater for force in forces]
    news = f"Kept in the national Basing Box: {names(forces)} (SS4 2.7)."
    war.tell(news, *ends, side=war.secret_side(forces[0].side, *ends))


def _idle_until(war: War, force: Force) -> int:
    """Return the last turn in which a bomber that goes to its national box can't fly.

    A reinforcement comes no sooner than it was due, and one that rebases misses the next turn (SR 25.2).
    """
    if force.due is not None:
        return force.due
    if force.theater == HOME:
        return min((turn for theater, turn in force.listed if theater != HOME), default=0)
    turn = war.fronts[force.theater].turn
    return turn + 1 if turn else 0


def fly(war: War, theater: str, forces: Sequence[Force]) -> None:
    """An air unit in a shared box flies for one theater a turn."""
    turn = war.unfinished(theater).turn
    if theater == IRAN and war.iran:
        turn = departures.flying_turn(war.iran)
    for force in forces:
        reaches = force.box == NATIONAL or theater in SHARED_BOXES.get(force.box, ())
        if force.kind != "air" or force.lost or force.due is not None or not reaches:
            raise Illegal(f"{force.id} is in no Basing Box that {title(theater)} shares", "SS4 2.7")
        if not turn or force.flown >= turn:
            problem = f"{force.id} can't fly before turn {force.flown + 1}" if turn else "Play has not begun"
            raise Illegal(problem, "SS4 2.7")
        require_welcome(war, force, theater)
        war.put(replace(force, flown=turn))
        if force.box == NATIONAL:
            require_mobile(force, HOME, theater)
            war.put(replace(force, flown=turn, theater=theater, origin=theater, box="", lent=True))
    others = (each for force in forces for each in sharing(force) if each in war.fronts)
    war.tell(f"Flying for {title(theater)} in turn {turn}: {names(forces)} (SS4 2.7).", theater, *others)


def recall_bombers(war: War, theater: str) -> None:
    """Bring the lent bombers back. One that was shot down stays where it fell."""
    front = war.fronts[theater]
    for force in [each for each in war.forces.values() if each.lent and each.theater == theater]:
        iran = war.iran if theater == IRAN else None
        quiet = not iran or departures.in_segment(iran, force.side, moving=False)
        if force.lost:
            war.put(replace(force, lent=False))
        elif iran and departures.reorganizing(iran) and force.flown <= front.turn:
            # One that has failed its recovery roll spends the next turn in the Flown Box (SR 22.4).
            _recall(war, force, front.turn if departures.ready(iran, force) else front.turn + 1)
        elif (front.verdict or force.flown < front.turn) and quiet:
            _recall(war, force, force.flown)


def _recall(war: War, force: Force, idle_until: int) -> None:
    war.put(replace(force, theater=HOME, box=NATIONAL, lent=False, flown=idle_until))
    idle = f", and can't fly before turn {idle_until + 1}" if idle_until > force.flown else ""
    war.tell(f"{force.id} goes back to the national Basing Box{idle} (SS4 2.7).", force.theater)


def _require_shared(war: War, theater: str, box: str) -> None:
    war.companion(theater)
    if theater not in SHARED_BOXES[box]:
        raise Illegal(f"{title(theater)} has no {box_title(box)} box", "SS4 2.7")


def covering(war: War, box: str) -> str:
    """Return the theater whose rules are used for strikes on a box (SS4 2.7.1)."""
    order = _COVERED_BY.get(box, SHARED_BOXES[box])
    return next((theater for theater in order if theater in war.fronts), order[0])


def strike(war: War, theater: str, box: str, level: int) -> None:
    _require_shared(war, theater, box)
    war.campaign.damage[box] = level
    rules = f"Strikes on it follow the rules of {title(covering(war, box))} (SS4 2.7.1)."
    sharers = (each for each in SHARED_BOXES[box] if each in war.fronts)
    war.tell(f"The {box_title(box)} box, in every theater: {DAMAGE[level]}. {rules}", *sharers)


def suppress(war: War, theater: str, box: str) -> None:
    _require_shared(war, theater, box)
    war.fronts[theater].suppressed = sorted({*war.fronts[theater].suppressed, box})
    news = f"The air defenses of the {box_title(box)} box are suppressed this turn, for {title(theater)} only"
    war.tell(f"{news} (SS4 2.7.2).", theater)


@dataclass(frozen=True, slots=True)
class Waters:
    """`air` counts up from contested, for the Allies if it is positive."""

    theaters: tuple[str, ...]
    threat: int
    asw: int
    air: int
    always_rolled: bool


def waters(war: War, sea: str) -> Waters:
    """Where the table names no theater that is being played, those of the Pacific that are stand in."""
    pacific = [theater for theater in PACIFIC if theater in war.fronts]
    if not pacific:
        raise Illegal("This campaign has no Pacific theater", "SS4 2.13")
    theaters = tuple([theater for theater in SEAS[sea] if theater in pacific] or pacific)
    gauges = [war.fronts[theater].gauges for theater in theaters]
    threat, asw = (max(each.get(name, 0) for each in gauges) for name in ("submarine-threat", "asw"))
    levels = [each.get("air", 0) for each in gauges]
    # Equal levels on opposite sides leave it contested.
    air = 0 if max(levels) == -min(levels) else max(levels, key=abs)
    return Waters(theaters, threat, asw, air, sea in _ALWAYS_ROLLED)
