"""SS4 4.22: some of Iran's opening missiles carry persistent agents, which ruin what they hit for good."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.bases import base_of
from engine.advanced.air.picking import PickAircraft
from engine.advanced.detection import strike_targets
from engine.advanced.nuclear.attacks import release
from engine.advanced.slots import TARGET
from engine.advanced.strikes.advice import shortlist
from engine.advanced.strikes.damage import destroy
from engine.advanced.strikes.orders import Ballistic, Cruise, MissileStrikes
from engine.advanced.strikes.state import Damage
from engine.advanced.strikes.table import STRIKE_EFFECT, Blow, Effect
from engine.advanced.targets import RUNWAYS, known
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer
from engine.core.state import Corner, Decision, Run
from engine.core.view import View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.notation import find_place
from engine.options.common import advanced_game
from engine.options.ground.task_force import WEAPON
from engine.players.advice import ADVISED_FIRST
from engine.series.scoring import score
from engine.series.shown import MAP_MARKERS, MapMarker
from engine.series.state import NON_ALLIED
from engine.umpire.correction import Correction, form

OPTION = Option(
    "ss4-4.22",
    "Persistent chemical weapons",
    "Up to four of Iran's opening missiles close a port or runway for the whole game with any hit.",
    lambda scenario: advanced_game(scenario) and any(row.step == "missile-strikes" for row in scenario.setup),
    chosen_by=NON_ALLIED,
    group="fires",
    rank=770,
)
RULE = "SS4 4.22"
WHY = "persistent chemicals"

PCW_MOST = Constant("pcw-most")
PCW_CITY_VP = Constant("pcw-city-vp")


@dataclass(frozen=True, slots=True)
class Contamination(Corner):
    """`places` have a marker. `aimed_at` is the target of the missile that is on its way."""

    tag = "contamination"
    places: tuple[str, ...] = ()
    fired: int = 0
    aimed_at: str = ""


@dataclass(frozen=True, slots=True)
class Contaminate(Order):
    tag = "contaminate"
    summary = "Fire an opening missile with persistent chemicals, a ballistic one unless you say"
    example = "contaminate on dhafra-airbase"
    synonyms = ("pcw",)
    grammar = (TARGET, WEAPON)
    target: str
    weapon: str = ""

    @property
    def shot(self) -> Ballistic | Cruise:
        return Cruise(self.target) if self.weapon == "cruise" else Ballistic(self.target)


@dataclass(frozen=True, slots=True)
class Contaminated(Event):
    tag = "contaminated"
    place: str


def warheads(view: View, side: str) -> int:
    opening = not view.turn and side != view.allied
    return view.const(PCW_MOST) - view.get(Contamination).fired if opening else 0


@OPTION.rules.answer(MissileStrikes, Contaminate)
class FireChemicals(Answer[MissileStrikes, Contaminate]):
    def check(self, view: View, decision: MissileStrikes, order: Contaminate) -> None:
        if warheads(view, decision.side) < 1:
            raise Illegal(f"Only Iran's missiles before the game carry these, and only {view.const(PCW_MOST)}", RULE)
        if order.weapon not in ("", "cruise", "ballistic"):
            raise Illegal("The missile is cruise or ballistic", RULE)
        view.rules.answers[MissileStrikes][type(order.shot)].check(view, decision, order.shot)
        if not (target := known(view, order.target)).place or target.kind == "ship":
            raise Illegal(f"Persistent chemicals are for a place on land, not {target.name}", RULE)

    def apply(self, game: Game, decision: MissileStrikes, order: Contaminate) -> None:
        now = game.get(Contamination)
        game.put(replace(now, fired=now.fired + 1, aimed_at=order.target))
        game.push(Run("warhead-spent"))
        game.rules.answers[MissileStrikes][type(order.shot)].apply(game, decision, order.shot)

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "weapon":
            return ("cruise", "ballistic")
        return strike_targets(view, decision.side) if warheads(view, decision.side) > 0 else ()


@OPTION.rules.step("warhead-spent")
def warhead_spent(game: Game, _: str) -> None:
    game.put(replace(game.get(Contamination), aimed_at=""))


@OPTION.rules.on(STRIKE_EFFECT)
def in_place_of_a_marker(view: View, blow: Blow, usual: Effect) -> Effect:
    return contaminate if blow.target.id == view.get(Contamination).aimed_at else usual


def contaminate(game: Game, blow: Blow, amount: int) -> None:
    target, now = blow.target, game.get(Contamination)
    if not amount:
        return
    game.put(replace(now, places=tuple(dict.fromkeys((*now.places, target.place)))))
    game.tell(Contaminated(target.place))
    if target.kind in (*RUNWAYS, "port"):
        destroy(game, blow.side, target, WHY, RULE)
        game.put(replace(game.get(Damage), ruined=(*game.get(Damage).ruined, target.id)))
    if target.kind in RUNWAYS:
        game.push(PickAircraft(target.side, base_of(game, target.place), 1, "abort", f"{WHY} at {target.name}", RULE))
    hex = game.board.hexes.get(target.place)
    if target.terrain == "urban" or (hex and hex.size == "city"):
        score(game, game.allied, game.const(PCW_CITY_VP), f"{WHY} in a city", RULE, this_turn=False)
        release(game, f"{WHY} in a city")


@rolls_of.register
def odds(order: Contaminate, view: View) -> Iterator[Forecast]:
    """Forecast the missile's own rolls, without the Strike markers that they would add up to."""
    yield from list(rolls_of(order.shot, view))[:-1]
    yield Forecast("Any hit leaves a Persistent Chemical Weapon marker", notes=("It ruins a port or a runway.",))


@OPTION.rules.on(ADVISED_FIRST)
def advice(view: View, decision: Decision) -> Iterator[Order]:
    if Contaminate in view.rules.answers[type(decision)] and warheads(view, decision.side) > 0:
        ruinable = shortlist(view, decision.side, strike_targets(view, decision.side), (*RUNWAYS, "port"))
        yield from (Contaminate(target.id) for target in ruinable)


@form(r"chemicals (?:at |on )?(.+?) (on|off)", "chemicals uae off", "the persistent chemical marker alone (ss4-4.22)")
def correct(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    place, placed = find_place(view, found[1]), found[2] == "on"
    if placed == (place in view.get(Contamination).places):
        raise Illegal(f"There is {'already a' if placed else 'no'} chemical marker at {view.name(place)}")

    def change(game: Game) -> None:
        now = game.get(Contamination)
        game.put(replace(now, places=tuple(sorted({*now.places} ^ {place}))))

    return Correction(f"{'Place a' if placed else 'Remove the'} chemical marker at {view.name(place)}", change)


@OPTION.rules.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    return (MapMarker(place, "chemical") for place in view.get(Contamination).places)
