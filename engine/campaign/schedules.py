"""Where set-up forces and reinforcements go, as their National Leader chooses (SS4 2.4.1, 2.4.5, 2.5.1)."""

from collections.abc import Sequence
from dataclasses import replace

from engine.campaign.intervention import require_welcome
from engine.campaign.roster import require_marine_air, require_room, when, whereabouts, with_cargo
from engine.campaign.state import Force
from engine.campaign.theaters import FULL, HOME, IRAN, NATIONS, THEATERS, title
from engine.campaign.transfers import delay, distance, loading, require_mobile, require_transport
from engine.campaign.war import War, names
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal

_HOMES = {"US": "atlantic", "UK": "atlantic", "CA": "atlantic", "FR": "atlantic", "RU": "atlantic"}

DELAY_FROM_US = Constant("delay-from-us")


def redirect(war: War, forces: Sequence[Force], theater: str, turn: int | None = None) -> None:
    groups: dict[int, list[Force]] = {}
    for force in _without_cargo(forces):
        if force.id not in war.forces:
            raise Illegal(f"{force.id} is on no theater's schedule", "SS4 2.5.1")
        if force.due is None and force.theater != HOME:
            raise Illegal(f"{force.id} is {whereabouts(force)}", "SS4 2.5.1", "'campaign transfer' moves it.")
        if force.due == 0:
            raise Illegal(f"{force.id} is {whereabouts(force)}", "SS4 2.4.5", "'campaign setup' chooses where.")
        if force.theater != theater:
            require_mobile(force, force.theater, theater)
        require_welcome(war, force, theater)
        if force.lift and theater != force.origin:
            require_transport(war, theater, force.side, force.lift, force.bulk)
        due = _new_turn(war, force, theater, turn)
        groups.setdefault(due, []).extend(_assign(war, force, theater, due))
    require_marine_air(war, (force for force in forces if force.theater != theater))
    ends = (theater, *(force.theater for force in forces))
    for due, group in groups.items():
        news = f"Redirected to {title(theater)}, arriving {when(due)}: {names(group)} (SS4 2.5.1)."
        war.tell(news, *ends, side=war.secret_side(forces[0].side, *ends))


def _new_turn(war: War, force: Force, theater: str, asked: int | None) -> int:
    scheduling, now = war.campaign.scheduling, war.furthest((force.theater, theater))
    listed = dict(force.listed).get(theater)
    if scheduling == "master" and not force.origin:
        if listed is None:
            raise Illegal(f"{force.id} is not on the schedule of {title(theater)}", "SS4 2.5.1.1")
        least, rule = max(listed, war.furthest((theater,))), "SS4 2.5.1.1"
    elif (scheduling == "free" and not force.origin) or force.theater == HOME:
        least, rule = war.furthest((theater,)) + _from_home(war, force, theater), "SS4 2.5.1.2"
        if scheduling != "free":
            least = max(least, *(turn for _, turn in force.listed), 0)
    elif force.theater == theater:
        raise Illegal(f"{force.id} is {whereabouts(force)} already")
    else:
        # A ship that has yet to appear may be committed to any ocean (SS4 2.6.2.5).
        turns = 0 if force.kind == "ship" and force.scheduled else delay(war, force.theater, theater)
        least, rule = max(force.due or 0, now) + turns, "SS4 2.5.1"
    if asked is not None and asked < least:
        raise Illegal(f"{force.id} can't be in {title(theater)} before turn {least}", rule)
    return asked or least


def _from_home(war: War, force: Force, theater: str) -> int:
    load = loading(war, force, "sea" if force.kind == "heavy" else "air") if force.ground else 0
    voyage = distance(war, _HOMES.get(force.nation, "pacific"), THEATERS[theater].region)
    return load + voyage + (war.const(DELAY_FROM_US) if force.nation == "US" else 0)


def _without_cargo(forces: Sequence[Force]) -> list[Force]:
    ids = {force.id for force in forces}
    if stray := next((force for force in forces if force.aboard and force.aboard not in ids), None):
        raise Illegal(f"{stray.id} is aboard {stray.aboard}, and goes only with it", "SS4 2.6.2")
    return [force for force in forces if not force.aboard]


def _assign(war: War, force: Force, theater: str, due: int | None) -> list[Force]:
    if war.iran and force.id in war.iran.units:
        raise Illegal(f"{force.id} has arrived in Iran, and is being placed", "SS4 2.5.1")
    if force.id not in war.forces:
        require_room(war, replace(force, theater=theater, due=due))
    # The entry for home shows that the leader has had a say, so that it no longer gives way to others.
    group = [
        replace(each, theater=theater, due=due, box="", listed=tuple({**dict(each.listed), HOME: 0}.items()))
        for each in with_cargo(war, [force])
    ]
    war.put(*group)
    return group


def _require_unbegun(war: War, theater: str) -> None:
    front = war.front(theater)
    if front.turn or (theater == IRAN and front.open):
        raise Illegal(f"The set-up of {title(theater)} is settled", "SS4 2.4.5")


def hold(war: War, forces: Sequence[Force]) -> None:
    """Keep at home what a set-up or a schedule offers (SS4 2.4.1)."""
    held = []
    for force in _without_cargo(forces):
        if force.theater == HOME:
            raise Illegal(f"{force.id} is {whereabouts(force)} already")
        if not force.scheduled:
            _require_unbegun(war, force.theater)
        held += _assign(war, force, HOME, None)
    require_marine_air(war, forces)
    ends = [force.theater for force in forces]
    war.tell(f"Held at home: {names(held)} (SS4 2.4.1).", *ends, side=war.secret_side(forces[0].side, *ends))


def set_up(war: War, forces: Sequence[Force], theater: str) -> None:
    """Set up any counters in place of those that are listed, but below level 4 no more of them (SS4 2.4.1)."""
    _require_unbegun(war, theater)
    placed = []
    for force in _without_cargo(forces):
        if force.theater and not force.scheduled:
            _require_unbegun(war, force.theater)
        if force.theater != theater:
            require_mobile(force, force.theater, theater)
        require_welcome(war, force, theater)
        at_start = force.due == 0 or any(at and not turn for at, turn in force.listed)
        # Only a nation that intervenes can swap what is listed for other units.
        if force.power in THEATERS[theater].belligerents and not at_start:
            rule = "SS4 2.5.1.2" if war.campaign.scheduling == "free" else "SS4 2.4.5"
            raise Illegal(f"{force.id} is in no theater's set-up", rule, "'campaign redirect' sends it later.")
        placed += _assign(war, force, theater, 0 if theater == IRAN else None)
    for force in forces:
        _require_no_more_than_listed(war, force, theater)
    require_marine_air(war, (force for force in forces if force.theater != theater))
    ends = (theater, *(force.theater for force in forces))
    news = f"Set up in {title(theater)}: {names(placed)} (SS4 2.4.1)."
    war.tell(news, *ends, side=war.secret_side(forces[0].side, *ends))


def _sort(force: Force) -> str:
    return {"air": "air units", "ship": "ships", "helicopter": "helicopters"}.get(force.kind, "ground units")


def _require_no_more_than_listed(war: War, force: Force, theater: str) -> None:
    level = war.fronts[theater].levels.get(force.power, 0)
    if level >= FULL:
        return
    alike = [each for each in war.forces.values() if (each.power, _sort(each)) == (force.power, _sort(force))]
    most = sum((theater, 0) in each.listed for each in alike)
    if sum(each.theater == theater and not each.due for each in alike) > most:
        problem = (
            f"At level {level} the set-up of {title(theater)} has {most} {_sort(force)} of {NATIONS[force.power].name}"
        )
        raise Illegal(problem, "SS4 2.4.1", "'campaign hold' keeps one at home, to make room for another.")
