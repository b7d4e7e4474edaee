"""GSR 16.1 and 18.2.1.1: F-35Cs in the carriers' wings, and a Hornet squadron on the French carrier."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle

from engine.advanced.air.forces import AIRCRAFT
from engine.advanced.nations import withdrawing
from engine.components.aircraft import Aircraft
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.state import ALLIED

NAVY_COUNTERS, MARINE_COUNTER = ("F-35C-USN/1", "F-35C-USN/2", "F-35C-USN/3"), "F-35C/3"
FRENCH_CARRIER = "CVN-FR"

NAVY = Option(
    "gsr-16.1.1",
    "USN F-35Cs",
    "An F-35C replaces the F/A-18E in the first 1, 2 or 3 carrier wings. Add f for F/A-18Fs, or a letter for each.",
    advanced_war,
    chosen_by=ALLIED,
    values=("1", "2", "3", "1f", "2f", "3f", "2ef", "3eef", "3eff"),
    group="forces",
    priced_each=True,
    rank=130,
)
MARINES = Option(
    "gsr-16.1.2",
    "USMC F-35C",
    "A Marine F-35C replaces the F/A-18E (e) or an F/A-18F (f) in the first carrier wing that has no F-35C.",
    advanced_war,
    chosen_by=ALLIED,
    values=("e", "f"),
    group="forces",
    rank=140,
)
INTEROPERABILITY = Option(
    "gsr-16.1.3",
    "Allied interoperability",
    "One F/A-18 that an F-35C replaced flies from the French carrier, if France starts at level 2 or more.",
    advanced_war,
    chosen_by=ALLIED,
    group="forces",
    needs_one=(NAVY.id, MARINES.id),
    levels=("FR:2",),
    rank=150,
)


def _exchanges(view: View) -> Iterator[tuple[Aircraft, Aircraft]]:
    """Yield each F-35C and the F/A-18 that it replaces: of two, the one with the worse pilots."""
    counters = view.components.aircraft
    navy = view.option(NAVY.id) or "0"
    newcomers = list(zip(NAVY_COUNTERS[: int(navy[0])], cycle(navy[1:] or "e")))
    newcomers += [(MARINE_COUNTER, model)] if (model := view.option(MARINES.id)) else []
    wings = sorted({each.carrier for each in counters.values() if each.nation == "US" and each.carrier})
    for (id, letter), wing in zip(newcomers, wings, strict=False):
        hornets = [each for each in counters.values() if (each.carrier, each.type) == (wing, f"F/A-18{letter.upper()}")]
        if hornets and id in counters:
            yield counters[id], max(hornets, key=lambda each: each.pilot)


def re_equip(view: View, _: None, counters: Mapping[str, Aircraft]) -> Mapping[str, Aircraft]:
    """An air unit with no carrier and no place in the schedule never arrives."""
    patched = dict(counters)
    for lightning, hornet in _exchanges(view):
        patched[lightning.id] = replace(counters[lightning.id], carrier=hornet.carrier)
        patched[hornet.id] = replace(counters[hornet.id], carrier="")
    return patched


NAVY.rules.on(AIRCRAFT)(re_equip)
MARINES.rules.on(AIRCRAFT)(re_equip)


@INTEROPERABILITY.rules.on(AIRCRAFT)
def cross_deck(view: View, _: None, counters: Mapping[str, Aircraft]) -> Mapping[str, Aircraft]:
    """The air unit on the French carrier goes ashore if France withdraws."""
    spare = [counters[hornet.id] for _, hornet in _exchanges(view)]
    if not (spare and INTEROPERABILITY.in_play(view)) or withdrawing(view, "FR") or FRENCH_CARRIER not in view.units:
        return counters
    best = min(spare, key=lambda each: each.pilot)
    return {**counters, best.id: replace(best, carrier=FRENCH_CARRIER)}
