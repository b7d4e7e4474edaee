"""Patches to the order of battle. The optional counters are in the data, and no schedule brings them."""

from collections.abc import Container, Mapping
from dataclasses import replace

from engine.components.aircraft import Aircraft, AirTrait
from engine.components.scenario import Arrival

Schedule = tuple[Arrival, ...]


def alongside(schedule: Schedule, leader: str, ids: tuple[str, ...], counters: Container[str]) -> Schedule:
    """These come when, where and only if `leader` does. An edition of the data that lacks one goes without it."""
    new = [id for id in ids if id in counters and all(arrival.unit != id for arrival in schedule)]
    return (*schedule, *(replace(arrival, unit=id) for arrival in schedule if arrival.unit == leader for id in new))


def exchanged(schedule: Schedule, substitutes: Mapping[str, str]) -> Schedule:
    """Nothing comes in the place of a counter whose substitute is empty."""
    patched = (replace(a, unit=substitutes[a.unit]) if a.unit in substitutes else a for a in schedule)
    return tuple(arrival for arrival in patched if arrival.unit)


def with_trait(counters: Mapping[str, Aircraft], type: str, trait: AirTrait) -> Mapping[str, Aircraft]:
    changed = {id: replace(each, traits=(*each.traits, trait)) for id, each in counters.items() if each.type == type}
    return {**counters, **changed}
