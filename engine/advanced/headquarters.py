"""HQs and artillery: who answers to an HQ, their two uses a turn, and their support (SR 18, 30.3, GSR 7.3, 9)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.damage.strike_effect import strike_effect
from engine.advanced.nations import western
from engine.advanced.state import HQ_STRUCK, HQ_SUPPORTED, USED_MARKS
from engine.advanced.supply.status import isolated, out_of_supply
from engine.components.counters import Counter
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Rules, Trigger, Value
from engine.core.view import Unit, View, unchanging
from engine.series import limits
from engine.series.casualties import survivors
from engine.series.ground.artillery import supported_place
from engine.series.ground.attack import battle
from engine.series.ground.chemicals import remove_chemicals
from engine.series.ground.column import EXTRA_STRENGTH
from engine.series.ground.stacking import MARINE_CORPS
from engine.series.ground.support import BACKINGS, SUPPORT_COMMITTED, Backing
from engine.series.replacements import REPLACED
from engine.series.state import Assaults, Force
from engine.series.territory import under_clearing_marker

RULES = Rules(rank=50)
RULES.step("remove-chemicals")(remove_chemicals)

HQ_USES = Constant("hq-uses")
MEU_USES = Constant("meu-uses")
HQS_MOST = Constants("hqs-{}", ("attacking", "defending"))


@dataclass(frozen=True, slots=True)
class Call:
    """A call asks an HQ or an artillery unit for a strike, or for `support`."""

    hq: Unit
    place: str
    support: bool = False


SUBORDINATE: Value[tuple[Counter, Counter], bool] = Value()
HQ_RANGE: Value[Call, int] = Value()
# How many combats an HQ may support in one segment.
COMBATS_A_SEGMENT: Value[Unit, int] = Value()
HQ_CALLS: Check[Call] = Check()
HQ_FIRED: Trigger[Call] = Trigger()


def subordinate(view: View, unit: Counter, hq: Counter) -> bool:
    return unit.id != hq.id and SUBORDINATE(view, (unit, hq), _by_formation(view, unit, hq))


def _by_formation(view: View, unit: Counter, hq: Counter) -> bool:
    """Follow SR 18.1, as GSR 9.2 changes it. No side has a Supreme HQ (GSR 9.1)."""
    if western(view, unit.nation) and unit.nation != "US":
        return western(view, hq.nation)
    if unit.nation != hq.nation or unit.branch not in ("", hq.branch):
        return False
    if unit.nation == "US" or unit.size == "supply":  # SR 30.3
        return True
    if unit.kind == "hq":
        return bool(unit.corps) and unit.corps == hq.corps and not hq.formation
    if unit.formation and unit.formation == hq.formation:
        return True
    if unit.corps:  # GSR 7.3
        return unit.corps == hq.corps and not (unit.formation and hq.formation)
    return unit.formation not in _formations_with_an_hq(view)


@unchanging
def _formations_with_an_hq(view: View) -> frozenset[str]:
    """A unit of any other formation is independent, and answers to every HQ of its service."""
    return frozenset(counter.formation for counter in view.components.counters.values() if counter.kind == "hq")


def commands(view: View, hq: Unit, ids: Iterable[str]) -> bool:
    """Return whether any of these units is subordinate to the HQ."""
    return any(unit.counter.ground and subordinate(view, unit.counter, hq.counter) for unit in view.pick(ids))


def is_meu(counter: Counter) -> bool:
    """The HQ of a Marine Expeditionary Unit has one step, and the MEF's has two (SR 30.4)."""
    return counter.kind == "hq" and counter.branch == MARINE_CORPS and not counter.reduced


def full_uses(view: View, unit: Unit) -> int:
    return view.const(MEU_USES if is_meu(unit.counter) else HQ_USES)


def uses_left(view: View, unit: Unit) -> int:
    if isolated(view, unit):  # SR 19.7.2
        return 0
    used = next((number for number, mark in enumerate(USED_MARKS, 1) if mark in unit.marks), 0)
    return max(0, full_uses(view, unit) - used)


def set_uses(game: Game, id: str, left: int) -> None:
    unit = game.units[id]
    used = min(len(USED_MARKS), max(0, full_uses(game, unit) - max(0, left)))
    marks = [mark for mark in unit.marks if mark not in USED_MARKS]
    if used:
        marks.append(USED_MARKS[used - 1])
    if (changed := tuple(sorted(marks))) != unit.marks:
        game.change(id, marks=changed)


def lose_use(game: Game, id: str) -> None:
    """Take one use from an HQ or an artillery unit. Any other unit has none to lose."""
    unit = game.units[id]
    if unit.counter.guns and unit.in_play:
        set_uses(game, id, uses_left(game, unit) - 1)


@RULES.on(REPLACED)
def busy_with_replacements(game: Game, unit: Unit) -> None:
    """A step that is restored or rebuilt costs one of the next turn's uses (SR 27.9.3.2)."""
    lose_use(game, unit.id)


@RULES.step("recover-guns")
def recover_guns(game: Game, _: str) -> None:
    """Each level of Strike marker costs a use, and a unit that is out of supply gets none back (SR 18.2, 19.5)."""
    for unit in [unit for unit in game.units.values() if unit.counter.guns and unit.in_play]:
        left = game.const(HQ_USES) - strike_effect(game, unit)
        if out_of_supply(game, unit) or isolated(game, unit):
            left = min(left, uses_left(game, unit))
        set_uses(game, unit.id, left)


def within(view: View, unit: Unit, place: str, hexes: int) -> bool:
    """Return whether a place is within so many hexes. From a ship in a sea box, that gulf's islands are."""
    board = view.board
    start = view.place_of(unit)
    if board.kind(place) == "island":
        offshore = board.kind(start) in ("inshore", "at-sea") and board.zone(start) == board.zone(place)
        return start == place or offshore
    return start in board.hexes and place in board.hexes and board.distance(start, place) <= hexes


def require_a_use(view: View, unit: Unit, support: bool) -> None:
    """Refuse a strike or support that an HQ or artillery unit can't give now, wherever the target is (SR 18.2.6)."""
    if isolated(view, unit):
        raise Illegal(f"{unit.name} is isolated", "SR 19.7.2")
    if not uses_left(view, unit):
        most = full_uses(view, unit)
        often = "once" if most == 1 else f"{most} times"
        raise Illegal(f"{unit.name} strikes or supports {often} a turn at most, and has no use left", "SR 18.2.6")
    carrier = view.units.get(unit.at)
    if carrier and carrier.counter.kind != "amph":
        raise Illegal(f"{unit.name} can do nothing from aboard {carrier.name}", "SR 18.2.6")
    if not support:
        if carrier or under_clearing_marker(view, unit):
            where = "aboard ship" if carrier else "under a Clearing marker"
            raise Illegal(f"{unit.name} is {where}, and can give support but not strike", "SR 18.2.6")
        if limits.used(view, HQ_STRUCK[unit.id]):
            raise Illegal(f"{unit.name} has made its one strike of this strike phase", "SR 18.2.6")
    elif unit.counter.kind == "hq":  # Artillery may support several combats a segment (SR 9.5.6).
        if out_of_supply(view, unit):
            raise Illegal(f"{unit.name} is out of supply, and can't support a combat", "SR 18.2.1")
        if limits.used(view, HQ_SUPPORTED[unit.id]) >= COMBATS_A_SEGMENT(view, unit, 1):
            raise Illegal(f"{unit.name} has already supported a combat in this segment", "SR 18.2.6")


def require_hq_ready(view: View, hq: Unit, place: str, support: bool = False) -> None:
    call = Call(hq, place, support)
    HQ_CALLS(view, call)
    require_a_use(view, hq, support)
    if not within(view, hq, place, hexes := HQ_RANGE(view, call, hq.face.range)):
        reason = f"{view.name(place) or 'That'} is not within {hexes} hexes of {hq.name}"
        raise Illegal(reason, "SR 18.2.1" if support else "SR 18.2.2")


def use_hq(game: Game, id: str, place: str, support: bool = False) -> None:
    lose_use(game, id)
    limits.spend(game, HQ_SUPPORTED[id] if support else HQ_STRUCK[id])
    HQ_FIRED(game, Call(game.units[id], place, support))


def _guns(view: View, force: Force) -> list[Unit]:
    return [unit for unit in survivors(view, force.support) if unit.counter.guns]


def _hqs(view: View, force: Force) -> list[Unit]:
    return [unit for unit in _guns(view, force) if unit.counter.kind == "hq"]


def _measured_to(view: View, unit: Unit, backing: Backing) -> str:
    """An HQ has to reach the attacked hex (SR 18.2.1), and artillery the unit that it supports (SR 9.5.6)."""
    return backing.target if unit.counter.kind == "hq" else supported_place(view, unit, backing)


@RULES.on(BACKINGS)
def hqs_for_their_own(view: View, backing: Backing) -> None:
    view.own(backing.force.side, backing.force.support)
    hqs = _hqs(view, backing.force)
    if len(hqs) > (most := view.const(HQS_MOST[backing.role])):
        reason = f"At most {most} {'HQ' if most == 1 else 'HQs'} may support the {backing.role} side"
        raise Illegal(reason, "SR 18.2.1")
    for unit in _guns(view, backing.force):
        require_hq_ready(view, unit, _measured_to(view, unit, backing), support=True)
    for hq in hqs:
        if not commands(view, hq, backing.force.units):
            raise Illegal(f"None of the units in this combat is subordinate to {hq.name}", "GSR 9.2")


@RULES.on(SUPPORT_COMMITTED)
def counted_against_its_uses(game: Game, force: Force) -> None:
    for unit in _guns(game, force):
        fought = battle(game)
        backing = Backing(force, fought.target, attacking=force.side == fought.attacker.side)
        use_hq(game, unit.id, _measured_to(game, unit, backing), support=True)


@RULES.on(EXTRA_STRENGTH)
def its_guns(view: View, force: Force) -> Iterator[Modifier]:
    """Support is added after all doubling and halving (SR 18.2.1). From a ship, a landing gets half (SR 18.2.6)."""
    landing = not view.get(Assaults).targets.keys().isdisjoint(force.units)
    for hq in _hqs(view, force):
        if landing and hq.at in view.units:
            yield Modifier(hq.face.support // 2, f"{hq.name}, halved from aboard ship,", "SR 18.2.6")
        else:
            yield Modifier(hq.face.support, hq.name, "SR 18.2.1")
