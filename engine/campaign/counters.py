"""What the campaign knows of a counter: all that Iran's data says, or as much as a player has told it."""

from collections.abc import Iterable

from engine.campaign.state import Force, Kind
from engine.campaign.theaters import NATIONS, POWERS
from engine.components import Components
from engine.components.aircraft import Aircraft
from engine.components.contents import kept_with_components
from engine.components.counters import Counter
from engine.series.limits import HELICOPTERS_A_POINT


@kept_with_components
def of_iran(components: Components) -> dict[str, Force]:
    """Return Iran's counters that could serve elsewhere. Depots, MSUs and transports never do (SS4 2.6.1)."""
    serving = (each for each in components.counters.values() if each.size != "supply" and each.kind != "transport")
    units = (_unit(components, each) for each in serving)
    found = (*units, *map(_plane, components.aircraft.values()))
    return {each.id: each for each in found if each.nation in NATIONS and each.power in POWERS}


def _unit(components: Components, counter: Counter) -> Force:
    id = counter.id
    if counter.ship:
        return Force(id, counter.nation, "ship", counter.kind.upper(), counter.branch, like=id)
    kind: Kind = "helicopter" if counter.helicopter else "foot" if counter.on_foot else "heavy"
    type = "marine" if "marine" in counter.traits else "airborne" if "parachute" in counter.traits else counter.kind
    bulk = 1 / components.constants[HELICOPTERS_A_POINT].value if counter.helicopter else counter.full.stacking
    return Force(id, counter.nation, kind, type, counter.branch, counter.formation, bulk, like=id)


def _plane(counter: Aircraft) -> Force:
    id = counter.id
    return Force(id, counter.nation, "air", counter.type, counter.service, aboard=counter.carrier, like=id)


def model(components: Components, nation: str, type: str, service: str = "") -> Force | None:
    """Return a counter of Iran that has the values of that type."""
    alike = (each for each in of_iran(components).values() if (each.nation, each.type) == (nation, type))
    return next((each for each in alike if not each.ground and service in ("", each.service)), None)


def next_id(taken: Iterable[str], nation: str, type: str, ship: bool) -> str:
    stem = type.replace("/", "").replace(" ", "-") + (f"-{nation}" if nation != "US" else "")
    used = set(taken)
    gap = "" if ship and nation == "US" else "/"
    return next(id for number in range(1, len(used) + 2) if (id := f"{stem}{gap}{number}") not in used)
