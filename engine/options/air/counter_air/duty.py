"""What a marker's fighters do for the rest of the turn: escort, intercept, and harry missiles (SS4 4.5.3.2.6)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.company import free_escorts, require_company
from engine.advanced.air.defenses import SIGHTING, flight
from engine.advanced.air.fights.state import least_aware_first
from engine.advanced.air.forces import (
    ON_STATION,
    RETURNED,
    Plane,
    box_after_flying,
    change_planes,
    fit_for,
    one_of_each,
    own_planes,
    planes,
    require_coordinated,
    send,
)
from engine.advanced.air.interception import BEFORE_THE_FIGHT
from engine.advanced.air.missions import INTERCEPTABLE, mission, update
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.strikes.air import uncommitted
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import INVARIANTS, Answer, Rules
from engine.core.state import Step
from engine.core.view import View
from engine.options.air.common import AirNoted
from engine.options.air.counter_air.markers import CounterAir, holding, tidy, within
from engine.options.air.counter_air.orders import Covering, CoverWith, Retire, Returning
from engine.options.air.missile_hunting import FIRED_AT, HARRIED
from engine.options.air.strain import Strain, add_strain, relieve, strain_of
from engine.series.air.defense import ESCORTS_MOST
from engine.series.rolls import modifier
from engine.series.sequence import RECOVERED

RULES = Rules()
RULES.may_decline(Covering)
RULES.may_decline(Returning)
RULE = "SS4 4.5.3.2.6"

COUNTER_AIR_DUTY = Constant("counter-air-duty")
COUNTER_AIR_STRAIN = Constant("counter-air-strain")
COUNTER_AIR_CRUISE = Constant("counter-air-cruise")


def covers(view: View, station: str, place: str) -> bool:
    board = view.board
    offshore = board.kind(place) in ("inshore", "island") and station == board.box_in(board.zone(place), "at-sea")
    return offshore or within(view, station, place, view.const(COUNTER_AIR_DUTY))


@RULES.on(ON_STATION)
def near_their_markers(view: View, place: str, aloft: list[Plane]) -> list[Plane]:
    """A fighter that an umpire has put up without a marker goes anywhere."""
    return [plane for plane in aloft if not (marker := holding(view, plane.id)) or covers(view, marker.place, place)]


@RULES.on(BEFORE_THE_FIGHT)
def last_word(view: View, package: Package) -> Iterator[Step]:
    """The side with the AWACS advantage chooses its escorts after the interceptors have been chosen."""
    if package.task in ("strike", "support") and least_aware_first(view)[-1] == package.side and flight(view, package):
        yield AddEscorts(package.number)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class AddEscorts(Step):
    tag = "add-escorts"
    number: int

    def run(self, game: Game) -> None:
        game.ask(Covering(mission(game, self.number).side, self.number))


def could_join(view: View, package: Package) -> list[Plane]:
    """Return the fighters that could be added to a mission's escort, best first."""
    return uncommitted(view, package.side, free_escorts(view, package.side, flight(view, package), package.place))


@RULES.answer(Covering, CoverWith)
class JoinTheMission(Answer[Covering, CoverWith]):
    def check(self, view: View, decision: Covering, order: CoverWith) -> None:
        package = mission(view, decision.mission)
        number = len(package.escorts) + len(package.weasels) + len(order.aircraft)
        if number > (most := view.const(ESCORTS_MOST)):
            raise Illegal(f"At most {most} air units go along as escorts and Wild Weasels", RULE)
        joining = require_company(view, decision.side, order.aircraft, 0, (), package.place, RULE)
        for plane in joining:
            if not uncommitted(view, decision.side, [plane]):
                raise Illegal(f"{plane.id} is already on a mission", "SR 23.1")
        require_coordinated(view, [*joining, *flight(view, package)])

    def apply(self, game: Game, decision: Covering, order: CoverWith) -> None:
        game.close(decision)
        package = mission(game, decision.mission)
        update(game, replace(package, escorts=(*package.escorts, *order.aircraft)))
        change_planes(game, order.aircraft, box="mission")
        game.tell(AirNoted(f"The mission is joined by {listed(order.aircraft, 'and')}", RULE))

    def offer(self, view: View, decision: Covering, draft: Draft, slot: str) -> Iterable[str]:
        return one_of_each(could_join(view, mission(view, decision.mission)), draft.all(slot))


@RULES.on(SIGHTING)
def always_early(view: View, package: Package, seen: str) -> str:
    return "ED" if seen and package.task in ("strike", "support") else seen


def spoils_aim(view: View, package: Package) -> bool:
    """Return whether fighters would spoil a mission's aim. With SS4 4.1.2 they fire at a cruise missile instead."""
    return package.task == "cruise" and view.option("ss4-4.1.2") is None and bool(view.get(CounterAir).markers)


@RULES.on(INTERCEPTABLE)
def seen_or_not(view: View, sighting: tuple[Package, str], so_far: bool) -> bool:
    return so_far or spoils_aim(view, sighting[0])


@RULES.on(FIRED_AT)
def not_when_harried(view: View, package: Package, so_far: bool) -> bool:
    return so_far and not spoils_aim(view, package)


@RULES.on(HARRIED)
def spoil_its_aim(game: Game, meeting: tuple[Package, str], so_far: bool) -> bool:
    package, id = meeting
    if not spoils_aim(game, package):
        return so_far
    burden = modifier(game, COUNTER_AIR_CRUISE, "harried by a fighter", RULE)
    update(game, package.burdened(MISSILE, burden))
    game.tell(AirNoted(f"{id} harries the cruise missile: {burden.amount:+} to its strike", RULE))
    change_planes(game, [id], box=box_after_flying(planes(game)[id]))
    _back_on_patrol(game, (id,))
    return True


def _back_on_patrol(game: Game, ids: tuple[str, ...]) -> tuple[str, ...]:
    """Put back in their markers those that may go back, and return them."""
    back = []
    for plane in [planes(game)[id] for id in ids]:
        id = plane.id
        if plane.box in ("flown", "recovery") and (marker := holding(game, id)):
            if strain_of(game, id) < game.const(COUNTER_AIR_STRAIN) and fit_for(plane, "patrol"):
                change_planes(game, [id], box="superiority")
                add_strain(game, id, 1)
                game.tell(AirNoted(f"{id} is back in {marker.label}, at +{strain_of(game, id)} in air combat", RULE))
                back.append(id)
            else:
                game.tell(AirNoted(f"{id} has flown its last from {marker.label}", RULE))
    relieve(game, (id for id in ids if id not in back))
    tidy(game)
    return tuple(back)


@RULES.on(RETURNED)
def after_a_mission(game: Game, ids: tuple[str, ...]) -> None:
    """Naval air from a marker does not go to its Ready Box after defending a ship, as it would by SR 17.1.5.2."""
    patrols = tuple(id for id in ids if holding(game, id))
    change_planes(game, [id for id in patrols if planes(game)[id].box == "ready"], box="flown")
    if back := _back_on_patrol(game, patrols):
        game.ask(Returning(planes(game)[back[0]].side, back))


@RULES.answer(Returning, Retire)
class StandDown(Answer[Returning, Retire]):
    def check(self, view: View, decision: Returning, order: Retire) -> None:
        for plane in own_planes(view, decision.side, order.aircraft, "superiority"):
            if plane.id not in decision.aircraft:
                advice = f"This is about {listed(decision.aircraft, 'and')}."
                raise Illegal(f"{plane.id} has not just come back", RULE, advice)

    def apply(self, game: Game, decision: Returning, order: Retire) -> None:
        game.close(decision)
        for plane in [planes(game)[id] for id in order.aircraft]:
            send(game, [plane], box_after_flying(plane), "retired for the turn", RULE)
        relieve(game, order.aircraft)
        tidy(game)

    def offer(self, view: View, decision: Returning, draft: Draft, slot: str) -> Iterable[str]:
        return decision.aircraft


@RULES.on(RECOVERED)
def markers_come_off(game: Game, _: None) -> None:
    game.put(CounterAir())
    game.put(Strain())


@RULES.on(INVARIANTS)
def each_in_one_marker(view: View, _: None) -> Iterator[str]:
    ids = [id for marker in view.get(CounterAir).markers for id in marker.aircraft]
    yield from (f"{id} is in two counter-air markers" for id in dict.fromkeys(ids) if ids.count(id) > 1)
