"""Recon, targeting and raids, and living through them (SR 20, GSR 3.2, 5.5.2.3.3, 5.5.3.3.2, 6.2.6)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from engine.advanced.alternation import note_a_turn
from engine.advanced.damage.hits import LEVELS, harm
from engine.advanced.damage.state import Damage
from engine.advanced.decisions import SpecialOperations
from engine.advanced.detection import detect_site, detected
from engine.advanced.events import OperationCalledOff, OperationDeclared, OperationRolled
from engine.advanced.nations import withdrawing
from engine.advanced.naval.search import in_port
from engine.advanced.orders import Mark, Raid, Recon
from engine.advanced.state import DETECTED, SOF_MARKERS, Errand, Operation, SpecialForces
from engine.advanced.strikes.table import Aim
from engine.advanced.targets import (
    GROUND,
    INSTALLATIONS,
    RUNWAYS,
    Target,
    candidates,
    enemy_target,
    known,
    read_target,
    stands,
)
from engine.advanced.turns import non_allied_first, take_turns
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Check, Modifiers, Rules, Trigger, Value
from engine.core.state import Run, Step
from engine.core.view import View, remembered
from engine.iran.state import DIEGO_GARCIA, Missiles
from engine.series import limits
from engine.series.reinforcements import allocate
from engine.series.rolls import effective, modifier, roll_at_most
from engine.series.sequence import RECOVERED
from engine.series.state import Conditions
from engine.series.territory import destroyed, enemies_at
from engine.series.weather import weather

RULES = Rules(rank=40)
RULES.may_decline(SpecialOperations)
RULE = {"raid": "SR 20.2.1", "recon": "SR 20.2.2", "targeting": "SR 20.2.3"}
MOSSAD = "IS"
BEST_AT_SURVIVING = ("US", "UK", "FR")
# Bridges and Naval SSMs count as installations (SR 20.1.3, GSR 5.5.3.4.2).
SITES = (*INSTALLATIONS, "bridge", "ssm")
WEAPON_TRACKS = ("missiles", "nukes")
RAIDED_TRACKS = ("detection", "sams", *WEAPON_TRACKS)
# The row of the chart that a kind of target uses, where that has another name.
RECON_ROWS = {"ssm": "hq"}
RAID_ROWS = {"boats": "ship", **{kind: "installation" for kind in SITES if kind != "airfield"}}
GROUNDS = {"highland": "highland", "mountain": "close", "urban": "close"}
M = TypeVar("M", Recon, Mark, Raid)

MAY_OPERATE: Check[Operation] = Check()
# Guards that no counter stands for.
RAID_GUARDS: Modifiers[Target] = Modifiers()
# The nation of each marker that is spoken for.
BUSY_MARKERS: Value[None, list[str]] = Value()
# How many markers are already on the mission that this one would join.
JOINS: Value[Operation, int] = Value()
OPERATION_MODIFIERS: Modifiers[Operation] = Modifiers()
# Whether a marker that survives a mission goes to the Used box.
USED_UP: Value[None, bool] = Value()
MARKER_LOST: Trigger[str] = Trigger()
# How many of a nation's counters are lost, and wait on the turn track to come back.
ON_THEIR_WAY_BACK: Value[str, int] = Value()
RAID_ROW: Value[Target, str] = Value()

SOF_COUNTERS = Constants[str]("sof-counters-{}")
TARGET_MARKER = Constants("target-marker-{}", ("us", "other"))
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
# By errand and target.
ATTEMPTED = Limits[tuple[str, str]]("turn", "{} on {}")


@remembered
def free_markers(view: View, side: str) -> dict[str, int]:
    """Count the markers in the Available box by nation, those likeliest to survive first."""
    forces = view.get(SpecialForces)
    busy = BUSY_MARKERS(view, None, [*forces.used, *(operation.nation for operation in forces.declared)])
    own = (nation for nation, whose in view.scenario.side_of.items() if whose == side and not withdrawing(view, nation))
    counts = {nation: view.track(SOF_MARKERS, nation) - busy.count(nation) for nation in own}
    return {nation: count for nation, count in counts.items() if count > 0}


def markers(view: View, side: str) -> list[str]:
    """Return the nations that have a marker available."""
    return list(free_markers(view, side))


def _column(view: View, errand: Errand, target: Target) -> str:
    """Return the chart's column for a target, or nothing if it is not open to that errand (SR 20.1.3)."""
    if errand == "targeting":
        return "targeting" if target.kind in (*GROUND, *SITES) else ""
    if errand == "recon":
        row = RECON_ROWS.get(target.kind, target.kind)
    elif target.kind in RAIDED_TRACKS:
        return "track"
    elif target.kind == "roads" and target.terrain == "urban":
        return ""
    else:
        artillery = target.kind == "unit" and view.units[target.id].counter.guns
        row = RAID_ROW(view, target, "hq" if artillery else RAID_ROWS.get(target.kind, target.kind))
    return view.charts.columns["sof-columns"].get(f"{errand} {row}", {}).get(GROUNDS.get(target.terrain, "open"), "")


_OPEN_TO = {
    "recon": "It looks for ground units and Naval SSMs.",
    "targeting": "It is for ground units, installations, airfields and bridges.",
    "raid": "Raids go for HQs, artillery, supply units, installations, tracks, and roads in highland or mountain.",
}


def operation_aim(view: View, operation: Operation) -> Aim:
    """Return an operation's column and modifiers, or raise Illegal where the chart has no column for it."""
    target = known(view, operation.target)
    errand = operation.errand
    if not (column := _column(view, errand, target)):
        raise Illegal(f"That is no target for a {errand} mission: {target.name}", "SR 20.1.3", _OPEN_TO[errand])
    more = OPERATION_MODIFIERS(view, operation)
    if errand == "raid":
        usual = effective(*_raid_modifiers(view, operation.side, target))
        return Aim("raid", column, (*usual, *RAID_GUARDS(view, target), *more))
    revealed = errand == "recon" and target.kind == "ssm" and view.get(Missiles).sites[target.place].revealed
    known_site = modifier(view, RECON_REVEALED, "revealed", "GSR 5.5.3.3.2", revealed)
    return Aim("recon", column, effective(known_site, *more))


def _raid_modifiers(view: View, side: str, target: Target) -> Iterator[Modifier]:
    rule = RULE["raid"]
    hex = view.board.hexes.get(target.place)
    yield modifier(view, RAID_STORM, "storm", rule, weather(view) == "storm")
    yield modifier(view, RAID_BRIDGE, "bridge", "SR 27.10.1.1", target.kind == "bridge")
    yield modifier(view, RAID_CITY, "city", rule, hex and hex.size == "city")
    yield modifier(view, RAID_SHIP, "a ship", rule, target.kind in ("ship", "boats"))
    yield modifier(view, RAID_MISSILES, "SAMs or missiles", rule, target.kind in ("sams", *WEAPON_TRACKS))
    if view.board.kind(target.place) in ("holding", "off-map") and target.kind not in GROUND:
        yield modifier(view, RAID_GARRISON, "garrison under a brigade", "GSR 6.2.6")
    elif guards := [unit for unit in enemies_at(view, target.place, side) if unit.counter.combatant]:
        if len(guards) > 1 or any(unit.counter.size in ("brigade", "division") for unit in guards):
            yield modifier(view, RAID_BRIGADE, "garrison", rule)
        else:
            yield modifier(view, RAID_GARRISON, "garrison under a brigade", rule)


def survival_modifiers(view: View, operation: Operation) -> tuple[Modifier, ...]:
    nation = SURVIVAL_US_UK if operation.nation in BEST_AT_SURVIVING else SURVIVAL_ALLIED
    raid = operation.errand == "raid"
    roads = read_target(operation.target).kind == "roads"
    return effective(
        modifier(view, nation, operation.nation, "SR 20.3", operation.side == view.allied),
        modifier(view, SURVIVAL_INTERDICTION, "interdiction", "SR 20.3", raid and roads),
        modifier(view, SURVIVAL_RAID, "raid", "SR 20.3", raid and not roads),
    )


def target_marker(view: View, nation: str) -> int:
    """Return the value of the Target marker that a nation's special forces place (SR 20.2.3)."""
    return view.const(TARGET_MARKER["us" if nation == "US" else "other"])


@RULES.step("special-operations")
def special_operations(game: Game, side: str) -> None:
    """With no side named, all take turns."""
    game.push(Run("roll-operations"))
    take_turns(game, *map(SpecialOperations, [side] if side else non_allied_first(game)))


@RULES.step("second-special-operations")
def second_special_operations(game: Game, side: str) -> None:
    """The phase is the other side's when one has the initiative, and both sides' in a contested turn (SR 20.1.1)."""
    game.push(Run("special-operations", side if game.get(Conditions).initiative else ""))


def _require_within_reach(view: View, side: str, target: Target) -> None:
    if side != view.allied and target.place == DIEGO_GARCIA:
        raise Illegal("Non-Allied special forces can't operate on Diego Garcia", "GSR 6.2.7.1")
    if target.kind == "ship" and not in_port(view, view.units[target.id]):
        raise Illegal(f"Special forces can reach {target.name} only in port", "SR 20.1.3")
    if target.kind == "helicopter":
        hex = view.board.hexes.get(target.place)
        if hex is None or not hex.city_or_urban or (hex.air and not destroyed(view, hex.id, "air")):
            reason = f"Special forces can reach {target.name} only in a city that has no runway"
            raise Illegal(reason, "SR 20.1.3", "Raid its airfield or airbase instead.")


def already_tried(view: View, errand: Errand, target: Target) -> bool:
    """A target gets one mission of each kind a turn, but for the missile and nuclear markers (SR 20.2.1.2)."""
    return target.kind not in WEAPON_TRACKS and bool(limits.used(view, ATTEMPTED[errand, target.key]))


def _require_first(view: View, operation: Operation, target: Target) -> None:
    if operation.errand == "targeting" and target.key in view.get(Damage).targeted:
        raise Illegal(f"That has its one Target marker already: {target.name}", RULE["targeting"])
    if already_tried(view, operation.errand, target) and not operation.joins:
        rule = "SR 20.2.1.1" if target.kind in RAIDED_TRACKS else RULE[operation.errand]
        raise Illegal(f"That has had its one {operation.errand} mission of this turn: {target.name}", rule)


def scouted(view: View, side: str, id: str) -> bool:
    """Return whether the side has a recon of the target that is yet to be rolled."""
    declared = view.get(SpecialForces).declared
    return any((each.side, each.errand, each.target) == (side, "recon", id) for each in declared)


class Send(Answer[SpecialOperations, M], Generic[M]):
    errand: Errand

    def operation(self, view: View, side: str, order: M) -> Operation:
        free = markers(view, side)
        nation = order.nation.upper() or next(iter(free), "")
        if nation not in free:
            advice = f"You have markers of {listed(free, 'and')}." if free else ""
            raise Illegal("You have no such special forces marker available", "SR 20.1.1", advice)
        blind = self.errand != "recon" and scouted(view, side, order.target)
        operation = Operation(side, nation, self.errand, order.target, blind)
        apart = isinstance(order, Raid) and order.apart
        return operation if apart else replace(operation, joins=JOINS(view, operation, 0))

    def check(self, view: View, decision: SpecialOperations, order: M) -> None:
        side = decision.side
        target = enemy_target(view, side, order.target, "SR 20.1.3")
        if target.kind == "boats" and self.errand == "targeting":
            raise Illegal("Patrol boats can't be targeted", "GSR 5.5.2.3")
        operation = self.operation(view, side, order)
        MAY_OPERATE(view, operation)
        operation_aim(view, operation)
        _require_within_reach(view, side, target)
        if self.errand == "recon":
            if detected(view, side, target):
                raise Illegal(f"That is already detected: {target.name}", RULE["recon"])
        elif not (operation.blind or detected(view, side, target)):
            advice = f"Give 'recon {target.id}' first. This mission then goes ahead if that one succeeds."
            raise Illegal(f"That must be detected first: {target.name}", "SR 20.1.2", advice)
        _require_first(view, operation, target)

    def spend(self, game: Game, decision: SpecialOperations, order: M) -> None:
        operation = self.operation(game, decision.side, order)
        game.put(replace(game.get(SpecialForces), declared=(*game.get(SpecialForces).declared, operation)))
        limits.spend(game, ATTEMPTED[self.errand, known(game, order.target).key])
        note_a_turn(game, decision.side)
        game.tell(OperationDeclared(operation))

    def apply(self, game: Game, decision: SpecialOperations, order: M) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: SpecialOperations, draft: Draft, slot: str) -> Iterable[Word]:
        free = markers(view, decision.side)
        if slot == "nation":
            return [nation.lower() for nation in free] if len(free) > 1 else ()
        if slot == "apart":
            return (True,) if JOINS(view, Operation(decision.side, "", self.errand, draft.one("target")), 0) else ()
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


def can_go_ahead(view: View, operation: Operation) -> bool:
    """Return whether the target is still there, and has been found if the mission waited on a recon."""
    target = known(view, operation.target)
    return stands(view, target) and (not operation.blind or detected(view, operation.side, target))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Operate(Step):
    """A mission has one roll. The `others` are markers that share it."""

    tag = "operate"
    operation: Operation
    others: tuple[Operation, ...] = ()

    def run(self, game: Game) -> None:
        operation = self.operation
        team = (*self.others, operation)
        target = known(game, operation.target)
        if not can_go_ahead(game, operation):
            forces = game.get(SpecialForces)
            game.put(replace(forces, idle=(*forces.idle, *team)))
            game.tell(OperationCalledOff(operation, gone=not stands(game, target)))
            return
        sight = operation_aim(game, operation)
        roll = game.roll(sight.modifiers)
        result = game.charts.result(sight.chart, sight.column, roll.total)
        game.tell(OperationRolled(operation, target.place, sight.column, roll, result))
        game.push(*map(ComeBack, team))
        if not result:
            return
        if operation.errand == "raid":
            _raid(game, operation.side, target, LEVELS[result])
        elif operation.errand == "targeting":
            _place_marker(game, operation.side, target, max(target_marker(game, each.nation) for each in team))
        elif target.kind == "ssm":
            detect_site(game, target.place)
        else:
            game.mark([target.id], DETECTED)


def _raid(game: Game, side: str, target: Target, amount: int) -> None:
    """A raid's collateral damage is rolled at once (SR 27.7.4.1)."""
    if target.kind in (*RUNWAYS, "ship"):
        game.push(Run("collateral-damage"))
    harm(game, side, target, amount, "a raid", RULE["raid"])


def _place_marker(game: Game, side: str, target: Target, value: int) -> None:
    damage = game.get(Damage)
    forces = game.get(SpecialForces)
    game.put(replace(damage, targeted={**damage.targeted, target.key: value}))
    game.put(replace(forces, targeted_by={**forces.targeted_by, target.key: side}))


@RULES.step("withdraw-operations")
def withdraw_operations(game: Game, _: str) -> None:
    """A marker that had nothing to do still rolls for its survival, when the phase ends (SR 20.3)."""
    forces = game.get(SpecialForces)
    game.put(replace(forces, idle=()))
    game.push(*map(ComeBack, forces.idle))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class ComeBack(Step):
    """A marker that survives its mission is used for the rest of the turn (SR 20.3)."""

    tag = "come-back"
    operation: Operation

    def run(self, game: Game) -> None:
        nation = self.operation.nation
        if survives(game, nation, survival_modifiers(game, self.operation)) and USED_UP(game, None, True):
            use_up(game, nation)


def use_up(game: Game, nation: str) -> None:
    forces = game.get(SpecialForces)
    game.put(replace(forces, used=(*forces.used, nation)))


def survives(game: Game, nation: str, risks: tuple[Modifier, ...]) -> bool:
    what = f"Survival of the {nation} special forces"
    if roll_at_most(game, game.const(SURVIVAL_ROLL), what, ("they get away", "they are lost"), "SR 20.3", risks):
        return True
    game.add_to_track(SOF_MARKERS, nation, -1)
    if nation == MOSSAD:
        forces = game.get(SpecialForces)
        game.put(replace(forces, israelis_return=(*forces.israelis_return, game.turn + 1)))
    MARKER_LOST(game, nation)
    return False


@RULES.on(RECOVERED)
def available_again(game: Game, _: None) -> None:
    forces = game.get(SpecialForces)
    if forces.used or forces.targeted_by:
        game.put(replace(forces, used=(), targeted_by={}))


def spare_counters(view: View, nation: str) -> int:
    """Return how many more markers the counter mix has for a nation (SR 20.4)."""
    counters = SOF_COUNTERS[nation.lower()]
    if counters not in view.components.constants:
        return 0
    return max(0, view.const(counters) - view.track(SOF_MARKERS, nation) - ON_THEIR_WAY_BACK(view, nation, 0))


def add_markers(game: Game, nation: str, count: int, why: str, rule: str) -> None:
    """Bring in markers. Those that the counter mix has no counter for are lost (SR 20.4)."""
    game.add_to_track(SOF_MARKERS, nation, min(count, spare_counters(game, nation)), why, rule)


@RULES.step("allocations")
def with_the_markers(game: Game, side: str) -> None:
    """Markers that a campaign has sent from other theaters have their own counters, so only new ones are lost."""
    most = {nation: game.track(SOF_MARKERS, nation) + spare_counters(game, nation) for nation in game.scenario.side_of}
    allocate(game, side)
    for nation, count in most.items():
        if (excess := game.track(SOF_MARKERS, nation) - count) > 0:
            game.add_to_track(SOF_MARKERS, nation, -excess, "there is no counter for more", "SR 20.4")
    if back := game.get(SpecialForces).israelis_return.count(game.turn):
        add_markers(game, MOSSAD, back, "Israel's special forces return", "GSR 3.2")
