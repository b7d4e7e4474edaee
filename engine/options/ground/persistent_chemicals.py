"""SS4 4.22: some of Iran's opening missiles carry persistent agents, which ruin what they hit for good."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.bases import base_of
from engine.advanced.air.picking import PickAircraft
from engine.advanced.damage.hits import destroy
from engine.advanced.damage.state import Damage
from engine.advanced.detection import strike_targets
from engine.advanced.nuclear.blast import release
from engine.advanced.slots import TARGET
from engine.advanced.strikes.advice import shortlist
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.launchers import Launcher, launcher_of
from engine.advanced.strikes.orders import Ballistic, Cruise, MissileStrikes
from engine.advanced.strikes.table import STRIKE_EFFECT, STRUCK_AGAIN, Blow, Effect
from engine.advanced.targets import RUNWAYS, known, stands
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order
from engine.core.state import Corner, Decision
from engine.core.view import View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.notation import find_place
from engine.options.common import advanced_game
from engine.options.ground.task_force import WEAPON
from engine.players.advice import ADVISED_FIRST
from engine.series.scoring import score
from engine.series.shown import MAP_MARKERS, MapMarker
from engine.series.state import NON_ALLIED
from engine.series.territory import DESTROYED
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
    """`places` have a marker, and so many warheads have been `fired`."""

    tag = "contamination"
    places: tuple[str, ...] = ()
    fired: int = 0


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
    def shot(self) -> Order:
        return Cruise(self.target) if self.weapon == "cruise" else Ballistic(self.target)


@dataclass(frozen=True, slots=True)
class Contaminated(Event):
    tag = "contaminated"
    place: str


def warheads(view: View, side: str) -> int:
    opening = not view.turn and side != view.allied
    return view.const(PCW_MOST) - view.get(Contamination).fired if opening else 0


@OPTION.rules.answer(MissileStrikes, Contaminate)
class FireChemicals(Launcher[Contaminate]):
    def missile(self, view: View, side: str, order: Contaminate) -> Missile:
        return replace(launcher_of(view, order.shot).missile(view, side, order.shot), warhead=WHY)

    def check(self, view: View, decision: MissileStrikes, order: Contaminate) -> None:
        if warheads(view, decision.side) < 1:
            raise Illegal(f"Only Iran's missiles before the game carry these, and only {view.const(PCW_MOST)}", RULE)
        if order.weapon not in ("", "cruise", "ballistic"):
            raise Illegal("The missile is cruise or ballistic", RULE)
        launcher_of(view, order.shot).check(view, decision, order.shot)
        if not (target := known(view, order.target)).place or target.kind == "ship":
            raise Illegal(f"Persistent chemicals are for a place on land, not {target.name}", RULE)

    def spend(self, game: Game, decision: MissileStrikes, order: Contaminate) -> None:
        launcher_of(game, order.shot).declare(game, self.missile(game, decision.side, order))
        now = game.get(Contamination)
        game.put(replace(now, fired=now.fired + 1))

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "weapon":
            return ("cruise", "ballistic")
        return strike_targets(view, decision.side) if warheads(view, decision.side) > 0 else ()


@OPTION.rules.on(STRIKE_EFFECT)
def in_place_of_a_marker(view: View, blow: Blow, usual: Effect) -> Effect:
    return contaminate if blow.warhead == WHY else usual


@OPTION.rules.on(STRUCK_AGAIN)
def on_a_ruin(game: Game, blow: Blow) -> None:
    """The missiles land together, so another's destroying the target spares it nothing (SR 26.1.2)."""
    if blow.warhead == WHY:
        contaminate(game, blow, DESTROYED)


def contaminate(game: Game, blow: Blow, amount: int) -> None:
    target = blow.target
    now = game.get(Contamination)
    game.put(replace(now, places=tuple(dict.fromkeys((*now.places, target.place)))))
    game.tell(Contaminated(target.place))
    if target.kind in (*RUNWAYS, "port"):
        if stands(game, target):
            destroy(game, blow.side, target, WHY, RULE)
        game.put(replace(game.get(Damage), ruined=tuple(dict.fromkeys((*game.get(Damage).ruined, target.id)))))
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
