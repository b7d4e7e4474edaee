"""HQs: who answers to them, and their support (SR 18.2, GSR 7.3, 9.2, 16.8)."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.advanced.nations import western
from engine.advanced.state import HQ_CALLED, UNSUPPLIED
from engine.components.counters import Counter
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Rules, Trigger, Value
from engine.core.view import Unit, View
from engine.iran.state import IRAN
from engine.series import limits
from engine.series.casualties import survivors
from engine.series.ground.artillery import supported_place
from engine.series.ground.attack import BATTLES, battle
from engine.series.ground.column import EXTRA_STRENGTH
from engine.series.ground.support import BACKINGS, SUPPORT_COMMITTED, Backing
from engine.series.state import Battle, Force

RULES = Rules(rank=50)

HQ_USES = Constant("hq-uses")
HQS_MOST = Constants("hqs-{}", ("attacking", "defending"))


@dataclass(frozen=True, slots=True)
class Call:
    """A call asks an HQ's guns for a strike, or for `support`."""

    hq: Unit
    place: str
    support: bool = False


SUBORDINATE: Value[tuple[Counter, Counter], bool] = Value()
HQ_RANGE: Value[Call, int] = Value()
HQ_CALLS: Check[Call] = Check()
HQ_FIRED: Trigger[Call] = Trigger()


def subordinate(view: View, unit: Counter, hq: Counter) -> bool:
    return SUBORDINATE(view, (unit, hq), _by_formation(view, unit, hq))


def _by_formation(view: View, unit: Counter, hq: Counter) -> bool:
    """No side has a Supreme HQ (GSR 9.1)."""
    if western(view, unit.nation) and unit.nation != "US":
        return western(view, hq.nation)
    if (unit.nation, unit.branch) != (hq.nation, hq.branch):
        return False
    if unit.nation == "US" or (unit.formation and unit.formation == hq.formation):
        return True
    if unit.corps:
        return unit.corps == hq.corps and not (unit.formation and hq.formation)
    # A unit whose formation has no HQ is independent, and any of its service's will do.
    return not any(c.kind == "hq" and c.formation == unit.formation for c in view.components.counters.values())


def uses_left(view: View, hq: Unit) -> int:
    return view.const(HQ_USES) - int(limits.used(view, HQ_CALLED[hq.id]))


def require_hq_ready(view: View, hq: Unit, place: str, support: bool = False) -> None:
    HQ_CALLS(view, Call(hq, place, support))
    if limits.used(view, HQ_CALLED[hq.id]) >= (most := view.const(HQ_USES)):
        raise Illegal(f"{hq.name} supports or strikes {most} times a turn", "SR 18.2")
    if UNSUPPLIED in hq.marks:
        raise Illegal(f"{hq.name} is out of supply", "SR 19.0")
    reach = HQ_RANGE(view, Call(hq, place, support), hq.face.range)
    near = hq.at in view.board.hexes and place in view.board.hexes and view.board.distance(hq.at, place) <= reach
    if not near and not (hq.at == place and view.board.kind(place) == "island"):
        raise Illegal(f"{view.name(place)} is not within {reach} hexes of {hq.name}", "SR 18.2")


def use_hq(game: Game, id: str, place: str, support: bool = False) -> None:
    limits.spend(game, HQ_CALLED[id])
    HQ_FIRED(game, Call(game.units[id], place, support))


def _guns(view: View, force: Force) -> list[Unit]:
    return [unit for unit in survivors(view, force.support) if unit.counter.guns]


def _hqs(view: View, force: Force) -> list[Unit]:
    return [unit for unit in _guns(view, force) if unit.counter.kind == "hq"]


@RULES.on(BACKINGS)
def hqs_for_their_own(view: View, backing: Backing) -> None:
    view.own(backing.force.side, backing.force.support)
    hqs = _hqs(view, backing.force)
    if len(hqs) > (most := view.const(HQS_MOST[backing.role])):
        raise Illegal(f"At most {most} {'HQ' if most == 1 else 'HQs'} may support the {backing.role} side", "SR 18.2")
    for unit in _guns(view, backing.force):
        place = backing.target if unit in hqs else supported_place(view, unit, backing)
        require_hq_ready(view, unit, place, support=True)
    for hq in hqs:
        fighters = (unit.counter for unit in view.pick(backing.force.units) if unit.counter.troops)
        if not any(subordinate(view, counter, hq.counter) for counter in fighters):
            raise Illegal(f"None of the units in this combat is subordinate to {hq.name}", "GSR 9.2")


@RULES.on(SUPPORT_COMMITTED)
def counted_against_its_uses(game: Game, force: Force) -> None:
    for unit in _guns(game, force):
        use_hq(game, unit.id, battle(game).target, support=True)


@RULES.on(EXTRA_STRENGTH)
def its_guns(view: View, force: Force) -> Iterator[Modifier]:
    yield from (Modifier(hq.face.support, hq.name, "SR 18.2") for hq in _hqs(view, force))


@RULES.on(BATTLES)
def chemicals_need_an_hq(view: View, battle: Battle) -> None:
    if battle.chemical and not any(hq.counter.nation == IRAN for hq in _hqs(view, battle.attacker)):
        raise Illegal("It takes an Iranian HQ in support to place a chemical marker", "GSR 16.8")
