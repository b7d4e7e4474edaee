"""GSR 16.1 and 18.2.1.1: F-35Cs in the carriers' wings, and a Hornet squadron on the French carrier."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.advanced.air.arrivals import UNNAMED_IN_THE_MIX
from engine.advanced.air.forces import AIRCRAFT
from engine.advanced.nations import withdrawing
from engine.components.aircraft import Aircraft
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_war
from engine.series.state import ALLIED

NAVY_COUNTERS, MARINE_COUNTER = ("F-35C-USN/1", "F-35C-USN/2", "F-35C-USN/3"), "F-35C/3"
FRENCH_CARRIER = "CVN-FR"
# In an option's value, this stands for a wing that keeps its F/A-18s.
SKIP = "x"

NAVY = Option(
    "gsr-16.1.1",
    "USN F-35Cs",
    "An F-35C replaces the F/A-18E in the first 1, 2 or 3 carrier wings. Add f for F/A-18Fs, or e, f or x for each.",
    advanced_war,
    chosen_by=ALLIED,
    values=("1", "2", "3", "1f", "2f", "3f", "2ef", "3eef", "3eff"),
    other_values=r"(?=.{2,5}$)(1(x*[ef]){1}|2(x*[ef]){2}|3(x*[ef]){3})x*",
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
    other_values=r"x{1,3}[ef]",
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
    other_values=r"[ef]",
    needs_one=(NAVY.id, MARINES.id),
    levels=("FR:2",),
    rank=150,
)


def _newcomers(view: View) -> Iterator[tuple[str, str, str]]:
    """Yield each F-35C, its carrier, and the letter of the F/A-18 that it replaces."""
    wings = sorted({each.carrier for each in view.components.aircraft.values() if each.nation == "US"} - {""})
    navy = view.option(NAVY.id) or "0"
    letters = navy[1:] if len(navy) > 2 else (navy[1:] or "e") * int(navy[0])
    changed = {wing: letter for wing, letter in zip(wings, letters, strict=False) if letter != SKIP}
    yield from zip(NAVY_COUNTERS, changed, changed.values(), strict=False)
    marines = view.option(MARINES.id)
    if marines and (free := [wing for wing in wings if wing not in changed]):
        yield MARINE_COUNTER, free[min(marines.count(SKIP), len(free) - 1)], marines[-1]


def _exchanges(view: View) -> Iterator[tuple[Aircraft, Aircraft]]:
    """Yield each F-35C and the F/A-18 that it replaces."""
    counters = view.components.aircraft
    for id, wing, letter in _newcomers(view):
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


def still_drawn(view: View, _: None) -> list[str]:
    """A wing is drawn from all the Navy's counters, whichever names have been left out (SR 30.1)."""
    return [*NAVY_COUNTERS, *(hornet.id for _, hornet in _exchanges(view))]


for option in (NAVY, MARINES):
    option.rules.on(AIRCRAFT)(re_equip)
    option.rules.on(UNNAMED_IN_THE_MIX)(still_drawn)


@INTEROPERABILITY.rules.on(AIRCRAFT)
def cross_deck(view: View, _: None, counters: Mapping[str, Aircraft]) -> Mapping[str, Aircraft]:
    """The air unit on the French carrier goes ashore if France withdraws."""
    spare = [counters[hornet.id] for _, hornet in _exchanges(view)]
    if not (spare and INTEROPERABILITY.in_play(view)) or withdrawing(view, "FR") or FRENCH_CARRIER not in view.units:
        return counters
    wanted = f"F/A-18{(view.option(INTEROPERABILITY.id) or '').upper()}"
    chosen = min(spare, key=lambda each: (each.type != wanted, each.pilot))
    return {**counters, chosen.id: replace(chosen, carrier=FRENCH_CARRIER)}
