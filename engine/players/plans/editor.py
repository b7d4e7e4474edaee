"""Writing and editing a plan. Each order goes to the first stage, from the one in hand, that can take it."""

import re
from dataclasses import replace

from engine.advanced.nuclear.orders import Nuke
from engine.advanced.strikes.orders import Bombard
from engine.advanced.supply.orders import Repair, Repairs
from engine.core.errors import Illegal, Malformed
from engine.core.orders import Done, Order
from engine.core.tagged import kinds
from engine.core.view import View
from engine.forecasts.what_if import bombardment_stage
from engine.notation import did_you_mean, order_kind, outline, parse, quoted, with_verb
from engine.notation.spelling import clauses
from engine.players.plans.conditions import PATTERN, read_condition, standard_wording
from engine.players.plans.plan import (
    DONE,
    MOST_LINES,
    STAY,
    STRIKE_PHASE,
    STRIKES,
    Line,
    Plan,
    is_open,
    stage_named,
    stage_title,
    stages,
    still_ahead,
    upcoming,
)
from engine.players.plans.preview import pictured, sketch, target_of
from engine.series.decisions import Combat, Movement, Replacements
from engine.series.naval.retreat import NavalRetreat
from engine.series.orders import Advance

EXAMPLES = {
    "move 19Fajr to 2209; attack 2309 with 19Fajr; done": "your present or next movement segment, then its combat",
    "attack 2309 with 19Fajr; advance": "or stay: what to do if the attack empties the hex",
    "elite: move 1/23 to 2309; done": "or 'exploitation:', 'movement:', 'combat:', 'strikes:', 'replacements:'",
    "placement: auto": "your next reinforcements; or place each one, and end with done",
    "if 2209 is lost: attack 2209 with 14IS": "a place is held, lost, occupied or empty; or 'unless'",
    "stop if 173 is reduced": "a unit is eliminated, reduced, hurt, alive or at a place",
}

ADVANCED_EXAMPLES = {
    "commit 2 F-22 3 F-15C": "your next fighters for air superiority, or 'commitment: auto'",
    "raid sams; mark 2706 airbase; done": "your next special operations",
    "strikes: cruise sams; 2 F-15E on 2706 airbase; done": "a whole strike phase, missiles first",
    "2 F-16 on 2706 airbase until destroyed": "again and again, while there are air units for it",
    "if sams <= 5: B-52 on 2507 port": "a track has a value; a target is destroyed, damaged, intact or detected",
    "repeat": "what your plans last gave in those stages, or 'repeat strikes' for one",
}


class _Writer:
    """The writer adds lines at the end of a plan. Each is read in the position that those before it would lead to."""

    def __init__(self, view: View, plan: Plan) -> None:
        self.view = view
        self.lines = list(plan.lines)
        self.drawn = sketch(view, plan)
        last = plan.lines[-1] if plan.lines else None
        # The stage that the next line goes on with.
        self.when = last.when if last and not last.closes and last.number >= upcoming(view, last.stage) else None

    def enter(self, stage: str) -> tuple[str, int]:
        """Going on to another stage ends the one before."""
        if self.when and self.when[0] != stage and Done in stages(self.view)[self.when[0]]:
            self.put(Line(*self.when, DONE))
        if not self.when or self.when[0] != stage:
            used = [line.number + 1 for line in self.lines if line.stage == stage]
            # Air strikes that follow missiles are for those missiles' phase, not for one that is under way.
            after_missiles = self.lines and (self.lines[-1].stage, stage) == STRIKE_PHASE
            used += [upcoming(self.view, stage) + 1] if after_missiles and self.missiles_to_come() else []
            self.when = stage, max([upcoming(self.view, stage), *used])
        return self.when

    def missiles_to_come(self) -> bool:
        missiles, air = STRIKE_PHASE
        return is_open(self.view, air) and self.lines[-1].number >= upcoming(self.view, missiles)

    def stage_for(self, kind: type[Order] | None) -> str:
        taking = stages(self.view)
        likely = [self.when[0]] if self.when else []
        if not self.lines:
            likely += (decision.stage for decision in reversed(self.view.pending) if decision.side == self.view.side)
        elif self.lines[-1].stage in (Movement.tag, "exploitation"):
            likely.append(Combat.tag)
        elif self.lines[-1].stage == STRIKE_PHASE[0]:
            likely.append(STRIKE_PHASE[1])
        elif self.lines[-1].stage == NavalRetreat.tag:
            likely.append(NavalRetreat.tag)
        if kind and not any(kind in kinds for kinds in taking.values()):
            raise Illegal(f"This game has no use for '{kind.tag}'")
        return next(stage for stage in (*likely, *taking) if stage in taking and kind in (None, *taking[stage]))

    def add(self, clause: str, stage: str = "") -> None:
        order, found = _split(clause)
        order = with_verb(self.reading_view(stage), order)
        kind = _kind_of(order)
        bombardment = self.bombardment(order) if kind is Bombard else ""
        if stage == STRIKES and self.view.scenario.advanced:
            stage = self.enter_strike_phase(kind)
        if bombardment:
            stage = self.enter_bombardment(bombardment, stage)
        if kind is Repair and stage in ("", Repairs.tag, Replacements.tag) and Repairs.tag in stages(self.view):
            stage = Replacements.tag if "airmobile" in order.lower() else Repairs.tag
        if stage and kind and kind not in stages(self.view)[stage]:
            raise Illegal(f"'{order.split()[0]}' does not belong in that part of the plan, which is {stage}")
        when = self.enter(stage or self.stage_for(kind))
        if order and order != STAY:
            order = outline(self.drawn.outlook(*when) or self.view, order)
        target = target_of(order)
        repeats = bool(found and found["if"] == "until")
        if repeats and (not target or kind is Nuke):
            raise Malformed("'until' goes with a strike, as in '2 F-15E on 2706 airbase until destroyed'")
        condition = read_condition(self.view, found, found["if"] != "if", target) if found else None
        self.put(Line(*when, order, condition, repeats))

    def reading_view(self, stage: str) -> View:
        """A line without a verb is read as for the stage in hand."""
        if not self.view.scenario.advanced or not (stage or self.lines):
            return self.view
        stage = stage or (self.when[0] if self.when else "")
        return pictured(self.view, stage) or pictured(self.view, STRIKE_PHASE[1]) or self.view

    def enter_strike_phase(self, kind: type[Order] | None) -> str:
        """A strike phase that does not begin with a missile has none."""
        missiles, air = STRIKE_PHASE
        if kind is not Done and kind in (None, *stages(self.view)[missiles]):
            return missiles
        if not is_open(self.view, air) or any(line.stage == air for line in self.lines):
            self.put(Line(*self.enter(missiles), DONE))
        return air

    def bombardment(self, order: str) -> str:
        """Return the stage in which the unit that a `bombard` line names has its turn."""
        view = pictured(self.view, STRIKE_PHASE[1]) or self.view
        read = parse(view, order)
        return bombardment_stage(view, read) if isinstance(read, Bombard) else ""

    def enter_bombardment(self, own: str, named: str) -> str:
        """Guns fire after the air strikes, so a strike phase that comes straight to them has none."""
        missiles, air = STRIKE_PHASE
        if named == air or (not named and self.when and self.when[0] == missiles):
            self.enter(air)
        return own if named in ("", air) else named

    def put(self, line: Line) -> None:
        if len(self.lines) >= MOST_LINES:
            raise Malformed(f"A plan holds at most {MOST_LINES} lines")
        self.lines.append(line)
        self.drawn.add(line)
        self.when = None if line.closes else line.when


def extend(view: View, plan: Plan, text: str) -> Plan:
    """Add lines at the end. If one cannot be read, none is added. An edited plan must be submitted again."""
    writer, heading = _Writer(view, plan), ""
    for clause in clauses(text, MOST_LINES):
        named, rest = stage_named(view, clause)
        if named and heading:
            writer.add(DONE, heading)
        heading = named or heading
        if rest:
            writer.add(rest, heading)
            heading = ""
    if heading:
        raise Malformed(f"Say what to do in '{heading}'", advice=f"'{heading}: done' passes it.")
    return Plan(tuple(writer.lines))


def insert(view: View, plan: Plan, number: int, text: str) -> Plan:
    """Put orders before line `number`, in its stage."""
    _require_line(plan, number)
    writer = _Writer(view, Plan(plan.lines[: number - 1]))
    before = plan.lines[number - 1]
    for clause in clauses(text, MOST_LINES):
        writer.when = before.when
        writer.add(clause, before.stage)
    if len(writer.lines) < number:
        raise Malformed(f"Say what to put at line {number}")
    for line in plan.lines[number - 1 :]:
        writer.put(line)
    return Plan(tuple(writer.lines))


def substitute(view: View, plan: Plan, number: int, text: str) -> Plan:
    """Put orders in the place of line `number`."""
    longer = insert(view, plan, number, text)
    return remove(longer, number + len(longer.lines) - len(plan.lines))


def remove(plan: Plan, *numbers: int) -> Plan:
    for number in numbers:
        _require_line(plan, number)
    return Plan(tuple(line for number, line in enumerate(plan.lines, start=1) if number not in numbers))


def submit(view: View, plan: Plan) -> Plan:
    """Submit a plan, without the lines whose time has passed, which could only stop it."""
    if lines := still_ahead(view, plan):
        return Plan(lines, submitted=True)
    raise Illegal("Every line of the plan is for a time that has passed" if plan.lines else "The plan is empty")


def outlook(view: View, plan: Plan, stage: str = "", begun: str = "") -> tuple[str, View | None]:
    """Return the stage that a further line would be for, and the position that it would be given in if that can be
    told. `begun` is as much of that line as there is.
    """
    writer = _Writer(view, plan)
    kind = order_kind(with_verb(writer.reading_view(stage), begun).partition(" ")[0])
    stage = STRIKE_PHASE[0] if stage == STRIKES and view.scenario.advanced else stage
    when = writer.enter(stage or writer.stage_for(kind))
    return when[0], writer.drawn.outlook(*when)


def listing(view: View, plan: Plan) -> list[tuple[str, str]]:
    """Return each line's heading and text. The heading is empty where it is that of the line before."""
    rows = []
    for earlier, line in zip((None, *plan.lines), plan.lines, strict=False):
        ahead = line.number - upcoming(view, line.stage)
        when = "passed" if ahead < 0 else "next" if not ahead else f"{ahead} after the next"
        if is_open(view, line.stage):
            when = {0: "now", 1: "next"}.get(ahead, when if ahead < 0 else f"{ahead - 1} after the next")
        rows.append(
            ("" if earlier and earlier.when == line.when else f"{stage_title(line.stage)} ({when})", text_of(line))
        )
    return rows


def text_of(line: Line) -> str:
    if not line.order:
        return f"stop if {line.condition}" if line.condition else "stop"
    if line.condition and line.repeats:
        return f"{line.order} until {replace(line.condition, negated=not line.condition.negated)}"
    return f"if {line.condition}: {line.order}" if line.condition else line.order


def _split(clause: str) -> tuple[str, re.Match[str] | None]:
    """Return the order, which is empty for a stop, and its condition."""
    clause = standard_wording(clause)
    leading = re.fullmatch(rf"(?P<if>if|unless|until) {PATTERN}(?: ?: ?| then | )(?:then )?(?P<order>.+)", clause)
    found = leading or re.fullmatch(rf"(?P<order>.+?) (?P<if>if|unless|until) {PATTERN}", clause)
    order = found["order"] if found else clause
    if re.search(r"\b(if|unless|until)\b", order):
        advice = "A line has one condition." if found else "Write it like 'if 2209 is lost: ORDER'."
        raise Malformed("I can't read that condition", advice=advice)
    return "" if order in ("stop", "ask", "ask me") else order, found


def _kind_of(order: str) -> type[Order] | None:
    kind = Advance if order == STAY else order_kind(order.split()[0]) if order else None
    if order and kind is None:
        near = did_you_mean(word := order.split()[0], (kind.tag for kind in kinds(Order)))
        raise Malformed(f"{quoted(word)} is not an order", advice=near or "'plan help' has examples.")
    return kind


def _require_line(plan: Plan, number: int) -> None:
    if not 1 <= number <= len(plan.lines):
        raise Malformed(f"The plan has no line {number}")
