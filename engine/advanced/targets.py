"""Whatever can be detected, raided, struck or repaired.

A target's id is a unit's, a Patrol Boat Track's or an installation's in a box; or a place and a thing there, as
`2706-airbase`; or a side and a track, as `iran-sams`. A bridge is `1809-1710-bridge`, where the attack is made in the
first of its two hexes, or just `2107-bridge` from a hex that has no other.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.advanced.damage.state import Damage
from engine.advanced.state import AAA, BALLISTIC_MISSILES, DETECTION_TRACK, NUCLEAR_WEAPONS, SAMS, STRIKE_MARKS
from engine.components import Components
from engine.components.board import span
from engine.components.contents import kept_with_components
from engine.components.vocabulary import Track
from engine.core.errors import Illegal
from engine.core.ruleset import Check
from engine.core.view import View, remembered
from engine.iran.patrol_boats import boxes_up, tracks
from engine.iran.state import Diplomacy, Missiles, coast_side
from engine.series.beachheads import beachheads
from engine.series.ground.costs import bridged, river_between
from engine.series.naval.mines import mine_room
from engine.series.state import AIRMOBILE_POINTS, ALLIED, NON_ALLIED, side_name
from engine.series.territory import DESTROYED, controller, enemy_held

GROUND = ("unit", "hq", "depot", "msu")
RUNWAYS = ("airbase", "airfield")
INSTALLATIONS = (*RUNWAYS, "port", "petroleum", "nuclear")
AIR_DEFENSES = ("detection", "sams", "aaa")
HARDENED = ("depot", "beachhead", "missiles", "ssm", "nuclear")
# The track that each of these kinds of target stands for, and its name.
TRACKS = {
    "detection": (DETECTION_TRACK, "Detection"),
    "sams": (SAMS, "SAMs"),
    "aaa": (AAA, "AAA"),
    "missiles": (BALLISTIC_MISSILES, "ballistic missiles"),
    "nukes": (NUCLEAR_WEAPONS, "nuclear weapons"),
    "airmobile": (AIRMOBILE_POINTS, "Airmobile Points"),
}
OWNERS = {
    "allied": (ALLIED, "Allied"),
    "iran": (NON_ALLIED, "Iranian"),
    **{side: (side, side_name(side)) for side in ("us", "ru", "prc")},
}
# Things that can be at many places, and what each is called.
FEATURES = {
    "ssm": "Naval SSM",
    "beachhead": "beachhead",
    "bridge": "bridge",
    "roads": "roads",
    "minefield": "minefield",
}


class TargetId(NamedTuple):
    """`where` is a place, or the owner of a track."""

    where: str
    kind: str


def target_id(where: str, kind: str) -> str:
    return f"{where}-{kind}"


def bridge_id(bank: str, far_bank: str) -> str:
    return target_id(f"{bank}-{far_bank}", "bridge")


def read_target(id: str) -> TargetId:
    """Return the parts of an id that `target_id` made."""
    where, _, kind = id.rpartition("-")
    return TargetId(where, kind)


@dataclass(frozen=True, slots=True)
class Target:
    """A track has no `place`. `side` is whose it is, and empty for what anyone may strike.

    A bridge leads from `place` to its `far_bank`. An airbase that is `sheltered` has the hardened symbol (SR 23.4.3).
    """

    id: str
    kind: str
    name: str
    place: str
    side: str
    terrain: str = "flat"
    far_bank: str = ""
    sheltered: bool = False

    @property
    def key(self) -> str:
        """Return the id that its markers are kept under, which for a bridge is the same from either end."""
        return bridge_id(*span(self.place, self.far_bank)) if self.far_bank else self.id

    @property
    def track(self) -> Track:
        """Return the track that it stands for, if its kind is one of `TRACKS`."""
        return TRACKS[self.kind][0]


# Whether a target can be struck or raided at all.
MAY_ATTACK: Check[Target] = Check()


@kept_with_components
def installations(components: Components) -> dict[str, Target]:
    """Return the installations on the map, on the islands and in the boxes, without their sides."""
    found = [
        Target(site.id, site.kind, site.name, site.box, "", site.terrain, sheltered=site.hardened)
        for site in components.installations.values()
    ]
    for hex in components.board.hexes.values():
        things = ((hex.air, f"{hex.air_name} {hex.air}"), (hex.port and "port", f"{hex.port} port"))
        for kind, name in (*things, (hex.installation, hex.installation_name)):
            if kind:
                site = Target(target_id(hex.id, kind), kind, f"{name} ({hex.id})", hex.id, "", hex.terrain)
                found.append(replace(site, sheltered=hex.hardened and kind == "airbase"))
    for box in components.board.boxes.values():
        if box.installation:
            found.append(
                Target(target_id(box.id, "petroleum"), "petroleum", f"{box.name} petroleum facility", box.id, "")
            )
    return {target.id: target for target in found}


def terrain_at(view: View, place: str) -> str:
    """A box has the terrain of its first installation, and an island is flat."""
    if hex := view.board.hexes.get(place):
        return hex.terrain
    return next((site.terrain for site in view.components.installations.values() if site.box == place), "flat")


def far_banks(view: View, place: str) -> list[str]:
    """Return the hexes that bridges lead to from a place, whether or not they stand."""
    board = view.board
    return [to for to in board.neighbours(place) if span(place, to) in board.bridges or bridged(view, place, to)]


def bridges_at(view: View, place: str) -> list[str]:
    """Return the shortest id of each bridge at a place (SR 27.10.1)."""
    banks = far_banks(view, place)
    return [target_id(place, "bridge")] if len(banks) == 1 else [bridge_id(place, bank) for bank in banks]


def _bridge(view: View, id: str) -> Target | None:
    bank, _, far_bank = read_target(id).where.partition("-")
    if bank not in view.board.hexes or (far_bank and far_bank not in view.board.neighbours(bank)):
        return None
    if not far_bank and len(banks := far_banks(view, bank)) == 1:
        far_bank = banks[0]
    name = f"the bridge at {view.name(bank)} to {far_bank}" if far_bank else f"the bridge at {view.name(bank)}"
    return Target(id, "bridge", name, bank, "", terrain_at(view, bank), far_bank)


@remembered
def describe(view: View, id: str) -> Target | None:
    """Return what an id stands for, whether or not it is there now."""
    if counter := view.components.counters.get(id):
        place = view.place_of(view.units[id]) if id in view.units else ""
        kind = "ship" if counter.ship else "unit" if counter.troops else counter.kind
        return Target(id, kind, counter.name, place, view.side_of(counter), terrain_at(view, place))
    if site := installations(view.components).get(id):
        return replace(site, side=controller(view, site.place))
    if view.board.kind(id) == "boats":
        return Target(id, "boats", view.name(id), view.board.box_in(view.board.zone(id), "inshore"), coast_side(view))
    where, what = read_target(id)
    if where in OWNERS and what in TRACKS and OWNERS[where][0] in view.scenario.belligerents:
        return Target(id, what, f"{OWNERS[where][1]} {TRACKS[what][1]}", "", OWNERS[where][0])
    if what == "bridge":
        return _bridge(view, id)
    if what in FEATURES and view.board.kind(where) != "nowhere":
        builder = beachheads(view)[where].side if where in beachheads(view) else ""
        side = {"ssm": coast_side(view), "beachhead": builder}.get(what, "")
        return Target(id, what, f"the {FEATURES[what]} at {view.name(where)}", where, side, terrain_at(view, where))
    return None


def known(view: View, id: str) -> Target:
    if target := describe(view, id):
        return target
    raise Illegal(f"There is no target called {id[:40]}")


def track_target(side: str, kind: str) -> str:
    return next(target_id(word, kind) for word, (owner, _) in OWNERS.items() if owner == side)


def level(view: View, id: str) -> int:
    """Return the level of a target's Strike marker."""
    if unit := view.units.get(id):
        return next((number for number, mark in enumerate(STRIKE_MARKS, 1) if mark in unit.marks), 0)
    if id.endswith("-bridge") and (bridge := describe(view, id)) and bridge.far_bank:
        return view.get(Damage).levels.get(bridge.key, 0) if bridged(view, bridge.place, bridge.far_bank) else DESTROYED
    return view.get(Damage).levels.get(id, 0)


def runways_in(view: View, place: str) -> list[Target]:
    return [site for site in installations(view.components).values() if site.place == place and site.kind in RUNWAYS]


def neutral(view: View, place: str) -> bool:
    """Return whether a place is a Gulf Ally that has not opened its airbases."""
    box = view.board.boxes.get(place)
    return bool(box and box.kind == "holding" and box.zone) and place not in view.get(Diplomacy).basing


def stands(view: View, target: Target) -> bool:
    """Return whether a target is there to be attacked."""
    kind = target.kind
    place = target.place
    board = view.board
    if target.id in view.components.counters:
        unit = view.units.get(target.id)
        # A beachhead is attacked under the id of its hex, like an installation.
        return bool(unit and unit.in_play and unit.at not in view.units and not unit.counter.beachhead)
    if kind in TRACKS:
        return bool(view.track(TRACKS[kind][0], target.side))
    if kind == "boats":
        return bool(boxes_up(view, board.zone(place)))
    if kind == "ssm":
        return place in view.get(Missiles).sites
    if kind == "beachhead":
        return bool(target.side)
    if kind == "roads":
        return board.kind(place) == "land"
    if kind == "minefield":
        return bool(mine_room(view, place))
    if kind == "bridge":
        return river_between(view, place, target.far_bank) and bridged(view, place, target.far_bank)
    return level(view, target.id) < DESTROYED


def hardened(target: Target, missile: bool = False) -> bool:
    """Return whether a target is hardened, as a port is against missiles (SR 23.4.3, GSR 2.1)."""
    return target.kind in HARDENED or target.sheltered or (missile and target.kind == "port")


def enemy_target(view: View, side: str, id: str, rule: str, *, even_neutral: bool = False) -> Target:
    target = known(view, id)
    if target.side == side:
        raise Illegal(f"That is your own: {target.name}", rule)
    MAY_ATTACK(view, target)
    if not stands(view, target):
        raise Illegal(f"There is nothing left or in the open to attack there: {target.name}", rule)
    if neutral(view, target.place) and not even_neutral:
        raise Illegal(f"{view.name(target.place)} is neutral", "GSR 1.2.1")
    if side == view.allied and target.kind == "minefield":
        raise Illegal("Only the non-Allied side lays mines", "GSR 5.5.5")
    if target.side == view.allied and target.kind in ("missiles", "nukes"):
        raise Illegal(f"{target.name} can't be attacked", "GSR 14.2.1")
    if target.side == view.allied and target.kind in AIR_DEFENSES and not _allied_defenses_deployed(view):
        reason = "until an Allied HQ is ashore in Iran or a Gulf Ally opens its airbases"
        raise Illegal(f"The Allied air defenses can't be attacked {reason}", "GSR 13.8")
    return target


def _allied_defenses_deployed(view: View) -> bool:
    hqs = (unit for unit in view.forces(view.allied) if unit.counter.kind == "hq")
    return bool(view.get(Diplomacy).basing) or any(view.board.kind(hq.at) in ("land", "island") for hq in hqs)


@remembered
def candidates(view: View, side: str) -> list[Target]:
    """Return the targets to offer a side. The only roads are those that the enemy is on, and the only seas a few."""
    targets = (known(view, id) for id in _ids(view, side))
    return [target for target in targets if target.side != side and stands(view, target)]


def _ids(view: View, side: str) -> Iterator[str]:
    enemies = view.scenario.enemies(side)
    yield from (track_target(enemy, kind) for enemy in enemies for kind in TRACKS)
    yield from tracks(view)
    yield from installations(view.components)
    yield from (target_id(hex, "ssm") for hex in view.get(Missiles).sites)
    yield from (target_id(hex, "beachhead") for hex in beachheads(view))
    yield from (unit.id for enemy in enemies for unit in view.forces(enemy) if not unit.counter.beachhead)
    held = sorted(enemy_held(view, side) & view.board.roads)
    yield from (target_id(hex, "roads") for hex in held)
    yield from (id for hex in held for id in bridges_at(view, hex))
