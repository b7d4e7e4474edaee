"""Taking missions through detection, and each flyer through SAMs and AAA (SR 24.3, 24.5, 24.6)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air import forces
from engine.advanced.air.defenses import STAGE_RULES, a_real_choice, cover, defender, fire, sighting
from engine.advanced.air.mission_events import (
    Batteries,
    DefenseRolled,
    Press,
    PressedOn,
    Pressing,
    TrackFrom,
    TurnedBack,
)
from engine.advanced.air.missions import (
    INTERCEPTABLE,
    MINE_LOST,
    SETTING_OUT,
    Delivery,
    come_home,
    disclose,
    mission,
    update,
    without,
)
from engine.advanced.air.package import MINE, MISSILES, Package, Stage
from engine.advanced.air.results import Volley, effect_of, goes_along, is_cargo, targets_in_turn, volleys
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier, net
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Rules, Value
from engine.core.state import SavedStep, Step
from engine.core.view import View
from engine.series.air.airmobile_points import destroy_airmobile_point
from engine.series.casualties import TakeLosses, lose_step, survivors

RULES = Rules(rank=120)
GUNS = {"sam": "SAMs", "aaa": "AAA"}
SOURCES = ("ships", "land")

PRESS_LOSS = Constant("press-loss")
PRESS_MODIFIER = Constant("press-modifier")

# Whether each of a mission's flyers is looked for again by itself, before it is fired at.
SOUGHT_SINGLY: Value[Package, bool] = Value()


def interceptable(view: View, package: Package, seen: str) -> bool:
    return INTERCEPTABLE(view, (package, seen), seen == "ED" and package.task not in (*MISSILES, "patrol"))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Detect(Step):
    """Every mission is looked for before any is intercepted or fired at (SR 24.1)."""

    tag = "detect"
    numbers: tuple[int, ...]

    def run(self, game: Game) -> None:
        for number in self.numbers:
            if not (package := mission(game, number)).concealed:
                update(game, SETTING_OUT(game, None, package))
        game.push(*(step for number in self.numbers for step in detection(number)))


def detection(number: int) -> tuple[Step, ...]:
    return ChooseBatteries(number, "detection"), Search(number)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Search(Step):
    """This is one detection roll, for a mission or for a `flyer` of it."""

    tag = "search"
    number: int
    flyer: str = ""

    def run(self, game: Game) -> None:
        package = mission(game, self.number)
        seen = ""
        if package.strikers and (radar := fire(game, package, "detection", self.flyer)):
            roll = game.roll(radar.modifiers)
            seen = sighting(game, package, radar, roll.total)
            against = (self.flyer,) if self.flyer else () if package.concealed else package.strikers
            rolled = DefenseRolled(package.side, "detection", radar.column, roll, seen, against=against)
            game.tell(replace(rolled, naval=radar.naval, target=package.target if package.concealed else ""))
        early = not self.flyer and bool(package.strikers) and interceptable(game, package, seen)
        update(game, replace(package, detected=bool(seen), early=early))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class ChooseBatteries(Step):
    tag = "choose-batteries"
    number: int
    roll: Stage

    def run(self, game: Game) -> None:
        package = mission(game, self.number)
        needed = self.roll == "detection" or package.detected or SOUGHT_SINGLY(game, package, False)
        if needed and package.strikers and a_real_choice(game, package, self.roll):
            game.ask(Batteries(defender(game, package), self.number, self.roll))


@RULES.answer(Batteries, TrackFrom)
class MixAndMatch(Answer[Batteries, TrackFrom]):
    def check(self, view: View, decision: Batteries, order: TrackFrom) -> None:
        if order.source not in SOURCES:
            raise Illegal("The value is that of your ships, or of your track on land", "SR 17.1.5.1.3")

    def apply(self, game: Game, decision: Batteries, order: TrackFrom) -> None:
        game.close(decision)
        if order.source == "land":
            package = mission(game, decision.mission)
            update(game, replace(package, by_land=(*package.by_land, decision.roll)))

    def offer(self, view: View, decision: Batteries, draft: Draft, slot: str) -> Iterable[str]:
        return SOURCES


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Penetrate(Step):
    """Each flyer in turn faces SAMs and AAA and makes its `attack` (SR 24.5).

    The mission then comes home, unless it flies `onward`.
    """

    tag = "penetrate"
    number: int
    attack: SavedStep | None = None
    onward: bool = False

    def run(self, game: Game) -> None:
        disclose(game, self.number)
        steps = _under_fire(game, self.number, self.attack)
        game.push(*steps if self.onward else (*steps, ComeHome(self.number)))

    def skip(self, game: Game) -> None:
        if not self.onward:
            come_home(game, self.number)


def _under_fire(view: View, number: int, attack: Step | None) -> list[Step]:
    package = mission(view, number)
    steps: list[Step] = [ChooseBatteries(number, "sam")]
    for flyer in targets_in_turn(view, package):
        steps += [Search(number, flyer)] if SOUGHT_SINGLY(view, package, False) else []
        steps += (FireAt(number, flyer, "sam"), FireAt(number, flyer, "aaa"))
        if attack and not goes_along(package, flyer):
            steps.append(GetThrough(number, flyer, attack))
        steps.append(FireAt(number, flyer, "aaa", afterwards=True))
    return steps


def _standing_for(view: View, package: Package, flyer: str) -> tuple[str, ...]:
    """Return what is left of a flyer, or of a transport's load."""
    if is_cargo(view, package, flyer):
        return tuple(unit.id for unit in survivors(view, package.strikers))
    return (flyer,) if flyer in (*package.flyers, *package.escorts) else ()


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class GetThrough(Step):
    tag = "get-through"
    number: int
    flyer: str
    attack: SavedStep

    def run(self, game: Game) -> None:
        package = mission(game, self.number)
        if _standing_for(game, package, self.flyer):
            assert isinstance(self.attack, Delivery)
            flyer = "" if is_cargo(game, package, self.flyer) else self.flyer
            game.push(replace(self.attack, mission=self.number, flyer=flyer))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class ComeHome(Step):
    tag = "come-home"
    number: int

    def run(self, game: Game) -> None:
        come_home(game, self.number)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class FireAt(Step):
    tag = "fire-at"
    number: int
    flyer: str
    stage: Stage
    afterwards: bool = False

    def run(self, game: Game) -> None:
        package = mission(game, self.number)
        if not (ids := _standing_for(game, package, self.flyer)):
            return
        for volley in volleys(game, package, ids[0]):
            if (volley.stage, volley.afterwards) == (self.stage, self.afterwards):
                _fire_at(game, package, ids, volley)


def _fire_at(game: Game, package: Package, ids: tuple[str, ...], volley: Volley) -> None:
    stage, guns, afterwards = volley
    flyer = ids[0]
    roll = game.roll(guns.modifiers)
    result = game.charts.result(guns.chart, guns.column, roll.total)
    effect = effect_of(game, package, flyer, volley, result)
    column = "local" if cover(game, package) == "local" and not guns.naval else guns.column
    rolled = DefenseRolled(package.side, stage, column, roll, result, against=ids, effect=effect, naval=guns.naval)
    game.tell(replace(rolled, afterwards=afterwards, support=package.task == "support"))
    # A screen is fired at last, so it has nothing to go on to after a hit, unless it has only just taken off.
    landing_ahead = package.leaving and not package.fleeing
    over = afterwards or (goes_along(package, flyer) and not landing_ahead)
    if effect == "hindered":
        update(game, package.burdened(flyer, Modifier(int(result), GUNS[stage], STAGE_RULES[stage])))
    elif effect == "spoilt":
        _drop_out(game, package.number, flyer)
        if flyer == MINE:
            MINE_LOST(game, package)
    elif effect == "hit":
        if not over and not package.fleeing:
            game.push(MayContinue(package.number, flyer, stage))
        _lose_a_step(game, package, ids, GUNS[stage], STAGE_RULES[stage])
    elif effect == "aborted" and (afterwards or (over and flyer in package.escorts) or is_cargo(game, package, flyer)):
        _abort(game, package, ids)
    elif effect == "aborted":
        game.ask(Pressing(package.side, package.number, flyer, hit=False))


def _drop_out(game: Game, number: int, flyer: str) -> None:
    """Take a flyer out of its mission without aborting it."""
    package = mission(game, number)
    update(game, without(package, [flyer]))
    forces.land(game, [flyer])


def _abort(game: Game, package: Package, ids: tuple[str, ...]) -> None:
    """Carried units stay where they were, and so does a helicopter."""
    update(game, without(package, package.strikers if is_cargo(game, package, ids[0]) else ids))
    forces.abort(game, ids)
    forces.land(game, ids)


def _lose_a_step(game: Game, package: Package, ids: tuple[str, ...], why: str, rule: str) -> None:
    """A transport loses one step in all, which its owner picks, and one of the Airmobile Points that carry it."""
    flyer = ids[0]
    if flyer in forces.planes(game):
        forces.damage_plane(game, flyer, why, rule)
        plane = forces.planes(game)[flyer]
        if not plane.steps or not (goes_along(package, flyer) or forces.fit_for(plane, package.task)):  # SR 22.2.1.3
            _drop_out(game, package.number, flyer)
        return
    if package.pool:
        destroy_airmobile_point(game, package.pool)
    if len(ids) > 1:
        game.push(TakeLosses(ids, 1, why=why, rule=rule))
        return
    lose_step(game, flyer, why, rule)
    if not game.units[flyer].in_play:
        _drop_out(game, package.number, flyer)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class MayContinue(Step):
    """What has lost a step may go on or turn back. One that has nothing more to fear, and no move to make, goes on."""

    tag = "may-continue"
    number: int
    flyer: str
    stage: Stage

    def run(self, game: Game) -> None:
        package = mission(game, self.number)
        if not (ids := _standing_for(game, package, self.flyer)):
            return
        moving = is_cargo(game, package, self.flyer) or package.task in ("rebase", "patrol")
        if moving or (self.stage == "sam" and _in_danger(game, package, ids[0])):
            game.ask(Pressing(package.side, self.number, ids[0], hit=True))


def _in_danger(view: View, package: Package, flyer: str) -> bool:
    """Return whether the AAA that is still to come could cost the flyer a step."""
    for volley in volleys(view, package, flyer):
        best = view.charts.result(volley.guns.chart, volley.guns.column, net(volley.guns.modifiers))
        if volley.stage == "aaa" and effect_of(view, package, flyer, volley, best) == "hit":
            return True
    return False


@RULES.answer(Pressing, Press)
class PressOn(Answer[Pressing, Press]):
    def apply(self, game: Game, decision: Pressing, order: Press) -> None:
        game.close(decision)
        if decision.hit:
            return
        package = mission(game, decision.mission)
        roll = game.roll()
        hit = roll.total <= game.const(PRESS_LOSS)
        game.tell(PressedOn(decision.flyer, roll, hit))
        if hit:
            _lose_a_step(game, package, (decision.flyer,), "pressing on", "SR 24.5")
        else:
            update(
                game, package.burdened(decision.flyer, Modifier(game.const(PRESS_MODIFIER), "pressed on", "SR 24.5"))
            )


@RULES.answer(Pressing, Done)
class TurnBack(Answer[Pressing, Done]):
    def apply(self, game: Game, decision: Pressing, order: Done) -> None:
        game.close(decision)
        package = mission(game, decision.mission)
        ids = _standing_for(game, package, decision.flyer) or (decision.flyer,)
        game.tell(TurnedBack(ids))
        _abort(game, package, ids)
