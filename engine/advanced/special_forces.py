"""Recon, targeting and raids, and living through them (SR 20.0, GSR 3.2, 5.5.2.3.3, 5.5.3.3.2, 6.2.6)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from engine.advanced.decisions import SpecialOperations
from engine.advanced.detection import detect_site, detected
from engine.advanced.events import OperationDeclared, OperationRolled
from engine.advanced.nations import withdrawing
from engine.advanced.orders import Mark, Raid, Recon
from engine.advanced.state import DETECTED, SOF_MARKERS, Errand, Operation, SpecialForces
from engine.advanced.strikes.damage import LEVELS, harm
from engine.advanced.strikes.state import Damage
from engine.advanced.strikes.table import Aim
from engine.advanced.targets import GROUND, INSTALLATIONS, Target, candidates, enemy_target, known, read_target, stands
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Modifiers, Rules, Trigger, Value
from engine.core.state import Run, Step
from engine.core.view import View, remembered
from engine.iran.state import DIEGO_GARCIA, Missiles
from engine.series.ground.stacking import points
from engine.series.reinforcements import allocate
from engine.series.rolls import effective, modifier, roll_at_most
from engine.series.territory import enemies_at
from engine.series.weather import weather

RULES = Rules(rank=40)
RULES.may_decline(SpecialOperations)
RULE = "SR 20.0"
MOSSAD = "IS"
MOST_TARGETED = 2
RAIDED_TRACKS = ("detection", "sams", "missiles", "nukes")
# The row of the chart that a kind of target uses, where that has another name.
RECON_ROWS = {"ssm": "hq"}
RAID_ROWS = {
    "boats": "ship",
    **dict.fromkeys(("airbase", "port", "petroleum", "nuclear", "ssm", "bridge"), "installation"),
}
MAY_OPERATE: Check[Operation] = Check()
# Guards that no counter stands for.
RAID_GUARDS: Modifiers[Target] = Modifiers()
M = TypeVar("M", Recon, Mark, Raid)
# The nation of each marker that is spoken for.
BUSY_MARKERS: Value[None, list[str]] = Value()
OPERATION_MODIFIERS: Modifiers[Operation] = Modifiers()
MARKER_LOST: Trigger[str] = Trigger()
RAID_ROW: Value[Target, str] = Value()

RECON_REVEALED = Constant("recon-revealed")
RAID_STORM = Constant("raid-storm")
RAID_BRIDGE = Constant("raid-bridge")
RAID_CITY = Constant("raid-city")
RAID_SHIP = Constant("raid-ship")
RAID_MISSILES = Constant("raid-missiles")
RAID_GARRISON = Constant("raid-garrison")
RAID_BRIGADE = Constant("raid-brigade")
SURVIVAL_ROLL = Constant("survival")
SURVIVAL_US_UK = Constant("survival-us-uk")
SURVIVAL_ALLIED = Constant("survival-allied")
SURVIVAL_RAID = Constant("survival-raid")
SURVIVAL_INTERDICTION = Constant("survival-interdiction")


@remembered
def markers(view: View, side: str) -> list[str]:
    """Return the nations that have a marker without a mission, the likeliest to survive first."""
    busy = BUSY_MARKERS(view, None, [operation.nation for operation in view.get(SpecialForces).declared])
    own = (nation for nation, whose in view.scenario.side_of.items() if whose == side and not withdrawing(view, nation))
    return [nation for nation in own if view.track(SOF_MARKERS, nation) > busy.count(nation)]


def operation_aim(view: View, operation: Operation) -> Aim:
    """Return an operation's column and modifiers, or raise Illegal where the charts have no column for it."""
    target, errand = known(view, operation.target), operation.errand
    ground = (
        "highland" if target.terrain == "highland" else "close" if target.terrain in ("mountain", "urban") else "open"
    )
    if errand == "targeting":
        column = "targeting" if target.kind in (*GROUND, *INSTALLATIONS, "ssm", "bridge", "beachhead") else ""
    elif errand == "raid" and target.kind in RAIDED_TRACKS:
        column = "track"
    else:
        row = (RAID_ROWS if errand == "raid" else RECON_ROWS).get(target.kind, target.kind)
        row = RAID_ROW(view, target, row) if errand == "raid" else row
        column = view.charts.columns["sof-columns"].get(f"{errand} {row}", {}).get(ground, "")
    if not column:
        raise Illegal(f"The charts have no {errand} column for {target.name}", RULE)
    more = OPERATION_MODIFIERS(view, operation)
    if errand == "raid":
        usual = effective(*_raid_modifiers(view, operation.side, target))
        return Aim("raid", column, (*usual, *RAID_GUARDS(view, target), *more))
    revealed = errand == "recon" and target.kind == "ssm" and view.get(Missiles).sites[target.place].revealed
    known_site = modifier(view, RECON_REVEALED, "revealed", "GSR 5.5.3.3.2", revealed)
    return Aim("recon", column, effective(known_site, *more))


def _raid_modifiers(view: View, side: str, target: Target) -> Iterator[Modifier]:
    hex = view.board.hexes.get(target.place)
    yield modifier(view, RAID_STORM, "storm", RULE, weather(view) == "storm")
    yield modifier(view, RAID_BRIDGE, "bridge", RULE, target.kind == "bridge")
    yield modifier(view, RAID_CITY, "city", RULE, hex and hex.size == "city")
    yield modifier(view, RAID_SHIP, "a ship", RULE, target.kind in ("ship", "boats"))
    yield modifier(view, RAID_MISSILES, "SAMs or missiles", RULE, target.kind in ("sams", "missiles", "nukes"))
    if view.board.kind(target.place) in ("holding", "off-map"):
        yield modifier(view, RAID_GARRISON, "garrison under a brigade", "GSR 6.2.6")
    elif guards := points(unit for unit in enemies_at(view, target.place, side) if unit.counter.troops):
        strong = guards >= 1
        yield modifier(
            view, RAID_BRIGADE if strong else RAID_GARRISON, "garrison" if strong else "garrison under a brigade", RULE
        )


def survival_modifiers(view: View, operation: Operation) -> tuple[Modifier, ...]:
    best = operation.nation in ("US", "UK")
    raid = operation.errand == "raid"
    roads = read_target(operation.target).kind == "roads"
    return effective(
        modifier(
            view, SURVIVAL_US_UK if best else SURVIVAL_ALLIED, operation.nation, RULE, operation.side == view.allied
        ),
        modifier(
            view, SURVIVAL_INTERDICTION if roads else SURVIVAL_RAID, "interdiction" if roads else "raid", RULE, raid
        ),
    )


@RULES.step("special-operations")
def special_operations(game: Game, side: str) -> None:
    game.push(Run("roll-operations"))
    game.ask(SpecialOperations(side))


class Send(Answer[SpecialOperations, M], Generic[M]):
    errand: Errand

    def operation(self, view: View, side: str, order: M) -> Operation:
        free = markers(view, side)
        nation = order.nation.upper() or next(iter(free), "")
        if nation not in free:
            advice = f"You have markers of {listed(free, 'and')}." if free else ""
            raise Illegal("You have no such special forces marker without a mission", RULE, advice)
        return Operation(side, nation, self.errand, order.target)

    def check(self, view: View, decision: SpecialOperations, order: M) -> None:
        side = decision.side
        target = enemy_target(view, side, order.target, RULE)
        if side != view.allied and target.place == DIEGO_GARCIA:
            raise Illegal("Non-Allied special forces can't operate on Diego Garcia", "GSR 6.2.7.1")
        if target.kind == "boats" and self.errand == "targeting":
            raise Illegal("Patrol boats can't be targeted", "GSR 5.5.2.3")
        if target.kind == "ship" and view.board.kind(target.place) != "holding":
            raise Illegal(f"Special forces can reach {target.name} only in port", RULE)
        MAY_OPERATE(view, self.operation(view, side, order))
        operation_aim(view, self.operation(view, side, order))
        if detected(view, side, target) == (self.errand == "recon"):
            state = "is already detected" if self.errand == "recon" else "must be detected first"
            raise Illegal(f"That {state}: {target.name}", "SR 21.0")

    def spend(self, game: Game, decision: SpecialOperations, order: M) -> None:
        operation = self.operation(game, decision.side, order)
        game.put(replace(game.get(SpecialForces), declared=(*game.get(SpecialForces).declared, operation)))
        game.tell(OperationDeclared(operation))

    def apply(self, game: Game, decision: SpecialOperations, order: M) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: SpecialOperations, draft: Draft, slot: str) -> Iterable[str]:
        free = markers(view, decision.side)
        if slot == "nation":
            return [nation.lower() for nation in free] if len(free) > 1 else ()
        return [target.id for target in candidates(view, decision.side)] if free else ()


@RULES.answer(SpecialOperations, Recon)
class SendRecon(Send[Recon]):
    errand = "recon"


@RULES.answer(SpecialOperations, Mark)
class SendTargeting(Send[Mark]):
    errand = "targeting"


@RULES.answer(SpecialOperations, Raid)
class SendRaid(Send[Raid]):
    errand = "raid"


@RULES.step("roll-operations")
def roll_operations(game: Game, _: str) -> None:
    forces = game.get(SpecialForces)
    game.put(replace(forces, declared=()))
    game.push(*(Operate(operation) for operation in forces.declared))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Operate(Step):
    """A marker whose target has gone comes home without a roll."""

    tag = "operate"
    operation: Operation

    def run(self, game: Game) -> None:
        operation, target = self.operation, known(game, self.operation.target)
        if not stands(game, target):
            return
        sight, risks = operation_aim(game, operation), survival_modifiers(game, operation)
        roll = game.roll(sight.modifiers)
        result = game.charts.result(sight.chart, sight.column, roll.total)
        game.tell(OperationRolled(operation, target.place, sight.column, roll, result))
        if operation.errand == "raid":
            harm(game, operation.side, target, LEVELS[result], "a raid", RULE)
        elif result and operation.errand == "targeting":
            damage = game.get(Damage)
            marked = min(MOST_TARGETED, damage.targeted.get(target.id, 0) + 1)
            game.put(replace(damage, targeted={**damage.targeted, target.id: marked}))
        elif result and target.kind == "ssm":
            detect_site(game, target.place)
        elif result:
            game.mark([target.id], DETECTED)
        survives(game, operation.nation, risks)


def survives(game: Game, nation: str, risks: tuple[Modifier, ...]) -> bool:
    what, results = f"Survival of the {nation} special forces", ("they get away", "they are lost")
    if roll_at_most(game, game.const(SURVIVAL_ROLL), what, results, RULE, risks):
        return True
    game.add_to_track(SOF_MARKERS, nation, -1)
    if nation == MOSSAD:
        forces = game.get(SpecialForces)
        game.put(replace(forces, israelis_return=(*forces.israelis_return, game.turn + 1)))
    MARKER_LOST(game, nation)
    return False


@RULES.step("allocations")
def with_the_mossad(game: Game, side: str) -> None:
    allocate(game, side)
    if back := game.get(SpecialForces).israelis_return.count(game.turn):
        game.add_to_track(SOF_MARKERS, MOSSAD, back, "Israel's special forces return", "GSR 3.2")
