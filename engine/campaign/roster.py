"""A companion theater's roster, and the national force pools that limit it (SS4 2.4, 2.5.1, 2.6.2)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.campaign import counters
from engine.campaign.intervention import require_welcome
from engine.campaign.state import Force
from engine.campaign.theaters import HOME, IRAN, NATIONS, PACIFIC, PRC_BOX, SHARED_BOXES, title
from engine.campaign.war import War, names
from engine.components import Components
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal

MOST_FORCES = 1500

PACIFIC_CARRIERS = Constant("pacific-carriers")
MEF_AIR_UNITS = Constant("mef-air-units")
POOL_LIMIT = Constants[str]("pool-{}")


def whereabouts(force: Force) -> str:
    if force.theater == HOME:
        return "in the national Basing Box" if force.box else "at home"
    if force.due is None:
        return f"{'eliminated ' if force.lost else ''}in {title(force.theater)}"
    return f"due in {title(force.theater)} {when(force.due)}"


def when(due: int) -> str:
    return f"on turn {due}" if due else "at set-up"


def sharing(force: Force) -> tuple[str, ...]:
    """Return the theaters that can use a counter where it is. The Pacific's have one naval display (SS4 2.0.2, 2.7)."""
    if force.due is None and force.kind == "ship" and force.theater in PACIFIC:
        return PACIFIC
    return SHARED_BOXES.get(force.box, (force.theater,)) if force.due is None else (force.theater,)


def with_cargo(war: War, forces: Sequence[Force]) -> list[Force]:
    """A ship's air wing and its marines go where it goes."""
    ids = {force.id for force in forces}
    return [*forces, *(each for each in war.forces.values() if each.aboard in ids and each.id not in ids)]


def require_box(force: Force, theater: str, box: str) -> None:
    if box == PRC_BOX and force.nation != "PRC":
        raise Illegal(f"{force.id} is not Chinese, so it can't use the PRC box", "SS4 2.7")
    if box in SHARED_BOXES and (theater not in SHARED_BOXES[box] or force.side != NATIONS["US"].side):
        raise Illegal(f"{force.id} can't use the {box.title()} box from {title(theater)}", "SS4 2.7")


def enrol(war: War, theater: str, forces: Sequence[Force], turn: int | None = None, box: str = "") -> None:
    """Enter counters as that game's own set-up or schedule has them: there now, or coming on `turn`."""
    front = war.companion(theater)
    if turn is not None and turn < front.turn:
        raise Illegal(f"{title(theater)} is on turn {front.turn} already", advice="Leave the turn out.")
    if len(war.forces) + len(forces) > MOST_FORCES:
        raise Illegal(f"A campaign's rosters hold {MOST_FORCES} counters")
    entry = (theater, front.turn if turn is None else turn)
    taken = []
    for force in forces:
        old = war.forces.get(force.id)
        listed = (*(each for each in (old.listed if old else ()) if each[0] != theater), entry)
        if old and not _comes_here_first(old, *entry):
            war.put(replace(old, listed=listed))
            news = f"{old.id} is {whereabouts(old)}, so it does not also come to {title(theater)} (SS4 2.5.1)."
            war.tell(news, theater, side=war.secret_side(old.side, old.theater))
            continue
        if (old or force).aboard:
            raise Illegal(f"{force.id} belongs to the wing of {force.aboard}, and comes with it", "GSR 13.6")
        new = replace(old or force, theater=theater, due=turn or None, box=box, listed=listed)
        require_welcome(war, new, theater)
        require_box(new, theater, box)
        require_room(war, new)
        war.put(new, *(replace(each, theater=theater, due=new.due) for each in with_cargo(war, [new])[1:]))
        taken.append(new)
        if old and old.theater not in (HOME, theater):
            news = f"{old.id} comes to {title(theater)} first, so not to {title(old.theater)} (SS4 2.5.1)."
            war.tell(news, theater, old.theater, side=war.secret_side(old.side, old.theater))
    if taken:
        where = f", in the {box_title(box)} box" if box else ""
        war.tell(f"{title(theater)} has {names(taken)}{f' due {when(turn)}' if turn else ''}{where}.", theater)


def _comes_here_first(old: Force, theater: str, turn: int) -> bool:
    """A tie is for the National Leader to settle, so the earlier entry stands."""
    if old.theater == theater and not old.scheduled:
        raise Illegal(f"{old.id} is {whereabouts(old)} already", "SS4 2.4")
    if old.theater == HOME:
        return not old.box
    return old.scheduled and (old.theater == theater or turn < (old.due or 0))


def box_title(box: str) -> str:
    return box.upper() if box == PRC_BOX else box.title()


def enrol_type(war: War, theater: str, pattern: Force, count: int, turn: int | None = None, box: str = "") -> None:
    """Enter so many air units or ships of one type. Counters that were held at home come first."""
    if pattern.kind == "ship" and box and not (turn or war.companion(theater).turn) and pool_of(pattern) != "PRC-SAG":
        alike = (each for each in war.forces.values() if pool_of(each) == pool_of(pattern))
        there = sum(each.box == box and each.theater != theater and theater in sharing(each) for each in alike)
        if there:
            shared = f"The {box_title(box)} box has {there} {pattern.type} from another theater's set-up"
            war.tell(f"{shared}, and the greater number stands: {max(there, count)} (SS4 2.6.2.3).", theater)
        count -= there
    spare = [
        each
        for each in war.forces.values()
        if each.theater == HOME and not (each.box or each.aboard) and pool_of(each) == pool_of(pattern)
    ][: max(0, count)]
    taken = [*war.forces, *war.components.counters, *war.components.aircraft]
    for _ in range(count - len(spare)):
        taken.append(counters.next_id(taken, pattern.nation, pattern.type, pattern.kind == "ship"))
        spare.append(replace(pattern, id=taken[-1]))
    enrol(war, theater, spare, turn, box)


def require_here(force: Force, theater: str) -> None:
    if theater not in sharing(force) or force.due is not None:
        raise Illegal(f"{force.id} is {whereabouts(force)}", "SS4 2.4")


def strike_off(war: War, theater: str, forces: Sequence[Force]) -> None:
    """Remove an entry made by mistake. A counter that came from another theater was no mistake."""
    war.companion(theater)
    for force in forces:
        if force.theater != theater:
            raise Illegal(f"{force.id} is {whereabouts(force)}", "SS4 2.4")
        if force.origin or force.aboard:
            advice = "If it was eliminated, say so with 'campaign lose'."
            raise Illegal(f"{force.id} came by transfer, so it stays on the books", "SS4 2.4", advice)
    for force in with_cargo(war, forces):
        del war.forces[force.id]
    war.tell(f"{title(theater)} strikes {names(forces)} off its roster.", theater)


def set_strength(war: War, theater: str, forces: Sequence[Force], reduced: bool, lost: bool) -> None:
    war.companion(theater)
    for force in forces:
        require_here(force, theater)
    # A sunk ship's air units are only set aside (SR 27.4.1).
    changed = [each for each in with_cargo(war, forces) if each in forces or each.ground] if lost else forces
    war.put(*(replace(force, reduced=reduced, lost=lost, marks=()) for force in changed))
    state = "eliminated" if lost else "reduced" if reduced else "at full strength"
    war.tell(f"In {title(theater)}, {state}: {names(changed)}.", theater)


def marine_air_short(war: War, theater: str) -> int:
    """Return how many more USMC air units a theater with a MEF HQ is owed (SS4 2.6.3.1)."""
    here = [force for force in war.forces.values() if force.theater == theater and not force.scheduled]
    if not any("MEF" in force.id.upper() and not force.lost for force in here):
        return 0
    committed = (each for each in war.forces.values() if each.theater == theater)
    return max(0, war.const(MEF_AIR_UNITS) - sum(each.kind == "air" and each.service == "USMC" for each in committed))


def require_marine_air(war: War, gone: Iterable[Force]) -> None:
    """Refuse to take a MEF HQ's air units away. Those that have `gone` are as they were before."""
    for origin in dict.fromkeys(force.theater for force in gone if (force.service, force.kind) == ("USMC", "air")):
        if origin and not war.fronts[origin].verdict and marine_air_short(war, origin):
            least = war.const(MEF_AIR_UNITS)
            raise Illegal(f"{title(origin)} has a MEF HQ, so it keeps {least} USMC air units", "SS4 2.6.3.1")


# Types that the order of battle counts under another name.
_SAME = {
    "USAF-F-22": "USAF-F-22A",
    "CW-F-35A": "CW-F-35",
    "CW-F-35B": "CW-F-35",
    "CW-Typh": "CW-Typhoon",
    "PRC-Su-30MKK": "PRC-Su-30",
}


def pool_of(force: Force) -> str:
    owner = "CW" if force.power == "UK" else force.service if force.nation == "US" else force.nation
    name = f"{owner}-{force.type.replace('/', '').replace(' ', '-')}"
    return "" if force.ground else _SAME.get(name, name)


def limits(components: Components) -> dict[str, int]:
    constants = components.constants.items()
    return {pool: each.value for name, each in constants if (pool := POOL_LIMIT.key_of(name))}


def counted(forces: Iterable[Force]) -> Counter[str]:
    """A counter that is eliminated can be rebuilt, so it keeps its place."""
    return Counter(map(pool_of, forces))


def require_room(war: War, force: Force) -> None:
    """What Iran's schedule brings later gives way to a counter, and is then ignored (SS4 2.5.1, 2.6.3)."""
    pool = pool_of(force)
    due = force.due or war.fronts[force.theater].turn
    if (most := limits(war.components).get(pool)) is None:
        return
    others = [each for each in war.forces.values() if each.id != force.id and pool_of(each) == pool]
    firm = [each for each in others if not (gives_way(each) and (each.due or 0) > due)]
    if len(firm) >= most:
        rule = "SS4 2.6.2.6" if force.kind == "ship" else "SS4 2.6.3.1"
        advice = "One can be transferred or redirected here instead."
        raise Illegal(f"The {pool.replace('-', ' ', 1)} pool has {most}, and all are taken", rule, advice)
    if pool == "USN-CVN" and force.theater in PACIFIC:
        most = war.const(PACIFIC_CARRIERS)
        if sum(any(theater in PACIFIC for theater, _ in each.listed) for each in firm) >= most:
            raise Illegal(f"The Pacific has {most} US carriers of its own", "SS4 2.6.2.6", "Transfer another in.")


def gives_way(force: Force) -> bool:
    """Return whether a counter is so far only a line of Iran's own schedule."""
    return force.theater == IRAN and force.scheduled and force.listed == ((IRAN, force.due),)
