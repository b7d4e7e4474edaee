"""Advice on what is settled before the first turn."""

from collections.abc import Iterator
from random import Random

from engine.core.orders import Order
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.crossing import far_side
from engine.iran.decisions import GulfAllies, MineLaying, StagingChoice, TargetChoice, WeatherChoice
from engine.iran.gulf_allies import gulf_boxes, price_of_certainty
from engine.iran.mining import waters
from engine.iran.orders import Base, ChooseWeather, Mine, Pressure, Target
from engine.iran.victory import objectives
from engine.players.advice.aims import FAR, Aims, aims_of, playbook
from engine.players.advice.approaches import posts
from engine.series.air.flights import flight_length
from engine.series.decisions import Placement
from engine.series.orders import Auto, Place
from engine.series.reinforcements import unplaced
from engine.series.state import Coalition
from engine.series.territory import ground_units


def by_default(view: View, decision: Decision, rng: Random) -> Iterator[Order]:
    """The schedules hold a sound set-up, and missiles that are hidden at random cannot be outguessed."""
    if isinstance(decision, Placement) and not view.turn and (aims := aims_of(view, decision.side)).denying:
        yield from _deployments(view, aims, decision)
    yield Auto()


def _deployments(view: View, aims: Aims, decision: Placement) -> Iterator[Order]:
    """All on one key, a city for choice. The strongest go on the aims around it and at the ferry that feeds it.

    The invader moves first, and so has to fight through them before it can attack the key.
    """
    hexes = view.board.hexes
    key = max((key for key in aims.keys if key in hexes), key=lambda key: hexes[key].city_or_urban, default="")
    around = posts(view, aims, key) if key else []
    line = [*(aim for aim in aims.places if aim in around), key, *far_side(view, key)] if key else []
    line.sort(key=lambda place: len(ground_units(view, place, aims.side)))
    troops = (unit for unit in view.pick(unplaced(view, decision)) if unit.counter.ground)
    for unit in sorted(troops, key=lambda unit: (-unit.face.attack, -unit.face.efficiency, unit.face.stacking)):
        yield from (Place((unit.id,), place) for place in line)


def _bases(view: View, side: str) -> list[str]:
    """The playbook's, then the shortest flight from the fighting."""
    focus = aims_of(view, side).focus(view)

    def flight(box: str) -> int:
        length = flight_length(view, box, focus)
        return FAR if length is None else length

    ranked = dict.fromkeys((*playbook(view, side, "base"), *sorted(gulf_boxes(view), key=flight)))
    return [box for box in ranked if box in gulf_boxes(view)]


def staging(view: View, decision: StagingChoice, rng: Random) -> Iterator[Order]:
    yield from (Base(box) for box in _bases(view, decision.side))


def targets(view: View, decision: TargetChoice, rng: Random) -> Iterator[Order]:
    """Drawn at random, or the hint would be no secret."""
    ports = list(objectives(view))
    rng.shuffle(ports)
    yield from (Target(port) for port in ports)


def weather(view: View, decision: WeatherChoice, rng: Random) -> Iterator[Order]:
    """Bad weather hampers the invader most, but a storm would cost the opening mines (GSR 4.1)."""
    yield from (ChooseWeather("wet", "overcast"), ChooseWeather("wet", "storm"), ChooseWeather("dry", "overcast"))


def diplomacy(view: View, decision: GulfAllies, rng: Random) -> Iterator[Order]:
    """Asking is free. One Holding Box near the fighting is worth paying for, if asking has brought none."""
    best, *others = _bases(view, decision.side)
    yield from (Pressure(box) for box in others)
    if not set(gulf_boxes(view)) & set(view.get(Coalition).boxes):
        yield Pressure(best, price_of_certainty(view, best))
    yield Pressure(best)


def mines(view: View, decision: MineLaying, rng: Random) -> Iterator[Order]:
    """The boxes come first, which every ship has to pass."""
    yield from (Mine(place) for place in waters(view, decision.zone))
