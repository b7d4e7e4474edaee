"""Advice on what is settled before the first turn."""

from collections.abc import Iterator
from random import Random

from engine.core.orders import Order
from engine.core.view import View
from engine.iran.decisions import GulfAllies, MineLaying, MissilePlacement, StagingChoice, TargetChoice, WeatherChoice
from engine.iran.gulf_allies import gulf_boxes, price_of_certainty
from engine.iran.orders import Base, ChooseWeather, Mine, Pressure, Target
from engine.iran.victory import objectives
from engine.players.advice import advises
from engine.series.advice import by_default
from engine.series.air.flights import flight_length
from engine.series.ground.advice.aims import FAR, aims_of, playbook
from engine.series.naval.advice import worth_mining
from engine.series.naval.mines import minable_hexes
from engine.series.state import Coalition


def _bases(view: View, side: str) -> list[str]:
    """Rank the Gulf Allies' boxes: the playbook's first, then by the shortest flight from the fighting."""
    focus = aims_of(view, side).focus(view)

    def flight(box: str) -> int:
        length = flight_length(view, box, focus)
        return FAR if length is None else length

    ranked = dict.fromkeys((*playbook(view, side, "base"), *sorted(gulf_boxes(view), key=flight)))
    return [box for box in ranked if box in gulf_boxes(view)]


@advises(StagingChoice)
def staging(view: View, decision: StagingChoice, rng: Random) -> Iterator[Order]:
    yield from (Base(box) for box in _bases(view, decision.side))


@advises(TargetChoice)
def targets(view: View, decision: TargetChoice, rng: Random) -> Iterator[Order]:
    """Propose the ports in random order, or the hint would be no secret."""
    ports = list(objectives(view))
    rng.shuffle(ports)
    yield from (Target(port) for port in ports)


@advises(WeatherChoice)
def weather(view: View, decision: WeatherChoice, rng: Random) -> Iterator[Order]:
    """Bad weather hampers the invader most, but a storm would cost the opening mines (GSR 4.1)."""
    yield from (ChooseWeather("wet", "overcast"), ChooseWeather("wet", "storm"), ChooseWeather("dry", "overcast"))


@advises(GulfAllies)
def diplomacy(view: View, decision: GulfAllies, rng: Random) -> Iterator[Order]:
    """Asking is free. One Holding Box near the fighting is worth paying for, if asking has brought none."""
    best, *others = _bases(view, decision.side)
    yield from (Pressure(box) for box in others)
    if not set(gulf_boxes(view)) & set(view.get(Coalition).boxes):
        yield Pressure(best, price_of_certainty(view, best))
    yield Pressure(best)


@advises(MineLaying)
def mines(view: View, decision: MineLaying, rng: Random) -> Iterator[Order]:
    yield from map(Mine, (*worth_mining(view, decision.side), *minable_hexes(view, decision.zone)))


advises(MissilePlacement)(by_default)
