"""Who has submarine markers in each ocean, when they come, and where they may be (SS1 1.1, 1.5, 1.6, 3.0)."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.campaign.boxes import SEAS
from engine.campaign.theaters import KOREA, PACIFIC, POLAND, TAIWAN, VIETNAM
from engine.campaign.war import War
from engine.components.vocabulary import Constant
from engine.options.submarines.navies import CLASS_CRUISE, CLASS_MARKERS, CLASS_SURVIVABILITY, DUE, NAVIES
from engine.options.submarines.pool import Boat, Marker

PORT, INDIAN_OCEAN, NORTH_SEA = "port", "indian-ocean", "north-sea"
BALTIC = ("bornholm-basin", "southern-baltic", "northern-baltic")
WATERS = {"pacific": tuple(SEAS), "atlantic": (NORTH_SEA, *BALTIC)}
# The first that is played gives an ocean its turn and its scenario.
THEATERS_OF = {"pacific": (TAIWAN, KOREA, VIETNAM), "atlantic": (POLAND,)}
ALL = 99

_KOREAN, _VIETNAMESE = ("east-china-sea", "sea-of-japan"), ("south-china-sea", "spratlys")

LEVEL_FOR_SUBMARINES = Constant("level-for-submarines")


@dataclass(frozen=True, slots=True)
class Fleet:
    """A fleet keeps `within` those boxes and its reinforcements `enter` at these. An empty list allows any box."""

    classes: tuple[str, ...]
    within: tuple[str, ...] = ()
    enter: tuple[str, ...] = ()


_NUCLEAR = (*NAVIES["US"].classes, "Shang", "Yasen", "Akula", "Astute", "Suffren")
_RUSSIAN = ("Yasen", "Akula", "Improved Kilo")
FLEETS = {
    "pacific": {
        "US": Fleet(NAVIES["US"].classes, enter=("northern-approaches", "marianas", INDIAN_OCEAN)),
        "JP": Fleet(("Soryu",), (*_KOREAN, "ryukyus", "northern-approaches"), ("sea-of-japan", "ryukyus")),
        "ROK": Fleet(("Type 214",), _KOREAN),
        "ROC": Fleet(("Hai Lung",), ("taiwan-straits",)),
        "VN": Fleet(("Hanoi",), _VIETNAMESE),
        "UK": Fleet(("Astute",)),
        "FR": Fleet(("Suffren",)),
        "PRC": Fleet(("Shang", "Yuan", "Song"), enter=("south-china-sea", "east-china-sea", "taiwan-straits")),
        "DPRK": Fleet(("Romeo",), _KOREAN),
        "RU": Fleet(_RUSSIAN, enter=("northern-approaches", "sea-of-japan")),
    },
    "atlantic": {
        "US": Fleet(NAVIES["US"].classes, enter=(NORTH_SEA,)),
        "UK": Fleet(("Astute",), enter=(NORTH_SEA,)),
        "FR": Fleet(("Suffren",), enter=(NORTH_SEA,)),
        "PL": Fleet(("Orzel",), enter=("southern-baltic",)),
        "DE": Fleet(("Type 212",), enter=(NORTH_SEA, "bornholm-basin")),
        "NO": Fleet(("Ula",), enter=(NORTH_SEA, "bornholm-basin")),
        "SW": Fleet(("Gotland",), enter=("southern-baltic", "northern-baltic")),
        "RU": Fleet(_RUSSIAN),
    },
}

# By scenario and nation, the markers that come on each turn (SS1 1.5). The US has the schedule that it has in Iran.
_SCHEDULES = {
    "strategic-surprise": {"PRC": {0: 3, 2: 1, 3: 1}, "JP": {0: 1, 5: 1}},
    "tactical-surprise": {"PRC": {0: 4, 3: 1}, "JP": {0: 1, 3: 1}},
    "extended-buildup": {"PRC": {0: 4, 4: 1}, "JP": {0: 2}},
}


def ocean_of(theater: str) -> str:
    return next((ocean for ocean, theaters in THEATERS_OF.items() if theater in theaters), "")


def theaters(war: War, ocean: str) -> list[str]:
    return [theater for theater in THEATERS_OF[ocean] if theater in war.fronts]


def timing_theater(war: War, ocean: str) -> str:
    played = theaters(war, ocean)
    return next((theater for theater in played if not war.fronts[theater].verdict), played[0])


def boats(war: War, fleet: Fleet) -> Iterator[Boat]:
    for name in fleet.classes:
        key = name.lower().replace(" ", "-")
        boat = Boat(name, war.const(CLASS_SURVIVABILITY[key]), bool(war.const(CLASS_CRUISE[key])), name in _NUCLEAR)
        yield from [boat] * war.const(CLASS_MARKERS[key])


def owed(war: War, ocean: str, nation: str) -> int:
    """Return how many real markers a nation should have had by this turn's Reinforcement Phase."""
    if {nation} & set(war.campaign.excluded):
        return 0
    level = max(war.fronts[theater].levels.get(nation, 0) for theater in theaters(war, ocean))
    return _in_the_pacific(war, nation, level) if ocean == "pacific" else _in_the_atlantic(war, nation, level)


def _in_the_pacific(war: War, nation: str, level: int) -> int:
    front, least = war.fronts[timing_theater(war, "pacific")], war.const(LEVEL_FOR_SUBMARINES)
    if nation == "US":
        active = level >= least or len(war.fronts) > 1
        schedule = war.components.scenarios[front.scenario].allocations
        return active * sum(each.amount for each in schedule if each.track == DUE and each.turns.start <= front.turn)
    if nation in ("PRC", "JP"):
        schedule_of = _SCHEDULES[front.scenario][nation]
        return (level >= least) * sum(count for turn, count in schedule_of.items() if turn <= front.turn)
    if nation in ("UK", "FR"):
        return int(VIETNAM in war.fronts and war.fronts[VIETNAM].levels.get(nation, 0) >= least)  # SS1 1.6.1
    home = {"ROK": KOREA, "DPRK": KOREA, "ROC": TAIWAN, "VN": VIETNAM}.get(nation)
    return ALL * (home in war.fronts or level > 0)


def _in_the_atlantic(war: War, nation: str, level: int) -> int:
    turn = war.fronts[POLAND].turn
    there = (each for each in war.forces.values() if each.theater == POLAND and (each.due or 0) <= turn)
    ships = [each.type for each in there if each.kind == "ship" and each.power == nation]
    if nation == "US":
        return 1 + ships.count("CVN") + ships.count("SAG")  # SS1 3.1
    if nation in ("UK", "FR"):
        return ALL * any(type in (("AMPH",) if nation == "UK" else ("CV", "CVN")) for type in ships)  # SS1 3.2, 3.3
    return ALL * (nation == "PL" or level > 0)


def open_to(war: War, ocean: str, marker: Marker, entering: bool) -> tuple[str, ...]:
    """Return a marker's boxes. In the Pacific the set-up is free, and so is a dummy's entry anywhere (SS1 1.4)."""
    fleet = FLEETS[ocean][marker.nation]
    anywhere = fleet.within or WATERS[ocean]
    if not entering or marker.dummy:
        return anywhere
    if ocean == "atlantic":
        return fleet.enter or ((NORTH_SEA,) if marker.face.nuclear else BALTIC)  # SS1 3.5
    korea_alone = [theater for theater in PACIFIC if theater in war.fronts] == [KOREA]
    free = not war.fronts[timing_theater(war, ocean)].turn or (marker.nation == "US" and korea_alone)
    return anywhere if free else fleet.enter or anywhere
