"""A plan tried out on the position as it stands, supposing that every roll goes well."""

from copy import copy
from dataclasses import dataclass, field, replace

from engine.advanced.air.orders import Commitment
from engine.advanced.air.state import AirBox, AirForces
from engine.advanced.strikes.orders import AirStrikes, MissileStrikes
from engine.advanced.targets import describe
from engine.core.choices import CAUTIONS, answer_to, check, owed
from engine.core.errors import Refusal
from engine.core.game import sketch_of
from engine.core.orders import Order
from engine.core.view import View, with_corner, with_units
from engine.forecasts.what_if import at_stage
from engine.notation import order_kind, parse
from engine.players.plans.plan import Line, Plan, is_open, upcoming
from engine.series.decisions import Movement
from engine.series.events import Manner
from engine.series.ground.movement import routes_for
from engine.series.orders import Airlift, Assault, Disembark, Drop, Embark, Fly, Move, Sail, Ship
from engine.series.state import MOVED

MANNERS: dict[type[Order], Manner] = {
    Move: "march",
    Drop: "paradrop",
    Fly: "airmobile",
    Airlift: "airlift",
    Ship: "sealift",
    Sail: "sail",
    Assault: "assault",
    Embark: "embark",
    Disembark: "disembark",
}


@dataclass(slots=True)
class Sketch:
    """`after` is the position once the lines so far have been played, in the last one's stage.

    `doubts` has, by line number, why an order would be refused, or what it is cautioned for, if nothing changed first.
    """

    view: View
    after: View
    arrows: list[tuple[tuple[str, ...], Manner]] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    doubts: dict[int, str] = field(default_factory=dict)
    count: int = 0
    when: tuple[str, int] | None = None
    pictured: bool = False

    def outlook(self, stage: str, number: int) -> View | None:
        """Return where a further line for that stage would be given, or None if that cannot be pictured."""
        if (stage, number) == self.when:
            return self.after if self.pictured else None
        decision = self.view.decision
        if self.when is None and decision and (decision.stage, upcoming(self.view, stage)) == (stage, number):
            return self.view
        resumed = self.when is None and is_open(self.view, stage) and number == upcoming(self.view, stage)
        return pictured(self.after, stage, afresh=not resumed)

    def add(self, line: Line) -> None:
        self.count += 1
        if line.number < upcoming(self.view, line.stage):
            self.doubts[self.count] = "Its time has passed."
            return
        staged = self.outlook(*line.when)
        self.after = staged or self.after
        self.when = line.when
        self.pictured = staged is not None
        if not line.order or line.follows_attack:
            return
        order = None
        try:
            order = parse(self.after, line.order)
            if staged:
                check(staged, order)
                if cautions := CAUTIONS(staged, order):
                    self.doubts[self.count] = " ".join(caution.brief for caution in cautions)
        except Refusal as refusal:
            staged = None
            # An order about its condition's subject is meant for a position that has yet to come.
            if line.repeats or not line.condition or line.condition.subject not in line.order.split():
                self.doubts[self.count] = str(refusal)
        if order:
            # The position is left as it is for a conditional line, so that its alternative can use the same units.
            self._draw(order, legal=staged is not None, certain=line.repeats or not line.condition)

    def _draw(self, order: Order, legal: bool, certain: bool) -> None:
        paths: dict[str, tuple[str, ...]] = {}
        if type(order) in MANNERS:
            paths = _paths(self.after, order, legal)
            self.arrows += ((path, MANNERS[type(order)]) for path in dict.fromkeys(paths.values()))
        else:
            target = getattr(order, "target", "")
            target = aimed.place if (aimed := describe(self.after, target)) and self.view.scenario.advanced else target
            self.targets += [target] if target and target not in self.targets else []
        if legal and certain:
            self.after = _after_order(self.after, order, paths)


def pictured(view: View, stage: str, afresh: bool = True) -> View | None:
    """Picture a stage as `at_stage` does. Air units that have flown are supposed back by a stage still to come."""
    if stage == Commitment.tag and view.scenario.advanced:
        other = copy(_recovered(view, ("flown", "recovery", "superiority")))
        other.decisions = (Commitment(view.side or ""),)
        return other
    back = afresh and stage in (MissileStrikes.tag, AirStrikes.tag)
    return at_stage(_recovered(view, ("flown",)) if back else view, stage, afresh)


def target_of(order: str) -> str:
    """Return the Advanced Game's target that a line is aimed at, if it has one. Lines are written with it first."""
    verb, *words = order.split() or [""]
    kind = order_kind(verb)
    if not (kind and kind.grammar and kind.grammar[0].kind == "target"):
        return ""
    return words[bool(kind.grammar[0].keyword)]


def sketch(view: View, plan: Plan) -> Sketch:
    drawn = Sketch(view, view)
    for line in plan.lines:
        drawn.add(line)
    return drawn


def _paths(view: View, order: Order, legal: bool) -> dict[str, tuple[str, ...]]:
    to = next(getattr(order, slot) for slot in ("to", "target", "ship") if hasattr(order, slot))
    units = [view.units[id] for id in getattr(order, "units", ()) if id in view.units and view.units[id].in_play]
    if legal and isinstance(order, Move) and isinstance(view.decision, Movement):
        return {id: route.path for id, route in routes_for(view, view.decision.kind, order).items()}
    return {unit.id: (view.place_of(unit), to) for unit in units}


def _recovered(view: View, boxes: tuple[AirBox, ...]) -> View:
    """Return the position with the side's air units in those boxes ready again."""
    side_of = view.scenario.side_of
    aircraft = view.components.aircraft
    forces = view.get(AirForces)
    own = {id: squadron for id, squadron in forces.units.items() if side_of[aircraft[id].nation] == view.side}
    back = {id: replace(squadron, box="ready") for id, squadron in own.items() if squadron.box in boxes}
    return with_corner(view, replace(forces, units=forces.units | back)) if back else view


def _after_order(view: View, order: Order, paths: dict[str, tuple[str, ...]]) -> View:
    """Return the position without what a legal order uses up, and with its units at the ends of their paths."""
    game = sketch_of(view)
    answer_to(view, type(order)).suppose(game, owed(view), order)
    for id, path in paths.items():
        if game.units[id].at == view.units[id].at:
            game.change(id, at=path[-1])
            game.mark([id], MOVED)
    return with_units(with_corner(view, *game.corners.values()), game.units.values())
