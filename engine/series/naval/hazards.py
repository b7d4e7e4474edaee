"""What makes sea movement contested, and what modifies the roll (SR 7.5.3, 8.5.6.4.1)."""

from collections.abc import Iterator, Mapping

from engine.components.board import Board
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.ruleset import Rules, Value
from engine.core.view import View
from engine.series.naval.control import battle_groups, enemy_ships, enemy_waters, friendly_waters, sea_control
from engine.series.naval.mines import area_of_effect, minefields
from engine.series.naval.voyages import HAZARDS, RULE, VOYAGE_MODIFIERS, Stage, sea_box
from engine.series.state import ASW, CONTESTED, NON_ALLIED, SUBMARINE_THREAT, Conditions, Seas

RULES = Rules(rank=225)

# The boxes whose ships have a say in a stage's roll.
COVERING_WATERS: Value[Stage, set[str]] = Value()

VOYAGE_WARSHIP = Constant("voyage-warship")
VOYAGE_INSHORE = Constant("voyage-inshore")
VOYAGE_SUPREMACY = Constant("voyage-supremacy")


def approaches(board: Board, hex: str) -> list[str]:
    """Return the sea hexes by which a hex is reached: itself, or those beside a port or beach (SR 8.5.6.4)."""
    if board.kind(hex) == "sea":
        return [hex]
    return [other for other in board.neighbours(hex) if board.kind(other) == "sea"]


def _worst_at(board: Board, hex: str, dangers: Mapping[str, int]) -> int:
    safest = min((dangers.get(way, 0) for way in approaches(board, hex)), default=0)
    return max(dangers.get(hex, 0), safest)


def _joined(board: Board, start: str, end: str, avoiding: set[str]) -> bool:
    reached = [hex for hex in approaches(board, start) if hex == start or hex not in avoiding]
    seen = {*reached, *avoiding}
    goals = approaches(board, end)
    for hex in reached:
        if hex in goals:
            return True
        onward = [other for other in board.neighbours(hex) if other not in seen and board.kind(other) == "sea"]
        seen.update(onward)
        reached += onward
    return False


def _worst_at_the_ends(board: Board, stage: Stage, dangers: Mapping[str, int]) -> int:
    """Return the greatest of the dangers, which are by hex, where a stage begins or ends."""
    if not dangers:
        return 0
    return max((_worst_at(board, hex, dangers) for hex in stage.ends if hex in board.hexes), default=0)


def _must_pass(board: Board, stage: Stage, hexes: set[str]) -> bool:
    """Return whether a stage can't steer around these hexes."""
    if _worst_at_the_ends(board, stage, dict.fromkeys(hexes, 1)):
        return True
    along_the_coast = stage.start in board.hexes and stage.to in board.hexes
    return bool(hexes) and along_the_coast and not _joined(board, stage.start, stage.to, hexes)


def mine_density(view: View, stage: Stage) -> int:
    """Areas that overlap do not add up, and a ship leaves the one that it has laid at no risk (SR 7.5.1.1, 7.5.3).

    By the naval movement card, mines that lie between two hexes do not count.
    """
    board = view.board
    seas = view.get(Seas)

    def leaves_its_own(marker: str) -> bool:
        if not any(ship in stage.voyage.units for ship in seas.laid_by.get(marker, ())):
            return False
        area = dict.fromkeys(area_of_effect(board, marker), 1)
        inside = [place for place in stage.ends if place in board.hexes and _worst_at(board, place, area)]
        return inside == [stage.start]

    markers = {at: densities for at, densities in seas.mines.items() if not leaves_its_own(at)}
    return _worst_at_the_ends(board, stage, minefields(board, markers))


@RULES.on(HAZARDS)
def unfriendly_waters(view: View, stage: Stage) -> Iterator[str]:
    """A box that is only contested is no hazard, but its coast is."""
    board = view.board
    side = stage.voyage.side
    for place in stage.ends:
        if board.kind(place) in ("at-sea", "inshore") and enemy_waters(view, side, place):
            yield f"the enemy controls the {view.name(place)}"
        elif place in board.hexes and not friendly_waters(view, side, sea_box(board, place)):
            yield f"the {view.name(sea_box(board, place))} is not friendly"


@RULES.on(HAZARDS)
def enemy_in_the_way(view: View, stage: Stage) -> Iterator[str]:
    board = view.board
    enemies = enemy_ships(view, stage.voyage.side)
    for ship in enemies:
        if ship.at in stage.ends and ship.at in board.boxes:
            yield f"{ship.name} is in the {view.name(ship.at)}"
    if _must_pass(board, stage, {ship.at for ship in enemies if ship.at in board.hexes}):
        yield "an enemy ship lies in the way"


@RULES.on(HAZARDS)
def mined_waters(view: View, stage: Stage) -> Iterator[str]:
    if mine_density(view, stage):
        yield "the way is mined"


@RULES.on(VOYAGE_MODIFIERS)
def contested_sea_movement_chart(view: View, stage: Stage) -> Iterator[Modifier]:
    board = view.board
    voyage = stage.voyage

    def helping(friendly: bool, constant: Constant) -> int:
        return -view.const(constant) if friendly else view.const(constant)

    zone = board.zone(stage.to)
    inshore = board.box_in(zone, "inshore")
    # Ships in a Holding Box are in port, so those of the sea around it count in their place.
    at_sea = board.box_in(zone, "at-sea") or (stage.start if board.kind(stage.to) == "holding" else stage.to)
    waters = COVERING_WATERS(view, stage, {inshore, at_sea})
    for ship in battle_groups(view):
        if ship.id in voyage.units or ship.at in waters:
            yield Modifier(helping(ship.side == voyage.side, VOYAGE_WARSHIP), ship.name, RULE)
    if voyage.side == view.allied:
        yield Modifier(-view.track(ASW, view.allied), "ASW Level", "SR 7.4.2")
        yield Modifier(view.track(SUBMARINE_THREAT, NON_ALLIED), "Submarine Threat", "SR 7.4.1")
    conditions = view.get(Conditions)
    if conditions.air_level == "supremacy":
        yield Modifier(helping(conditions.air_holder == voyage.side, VOYAGE_SUPREMACY), "air supremacy", RULE)
    yield Modifier(mine_density(view, stage), "mines", "SR 7.5.3")
    if inshore and stage.to != inshore and sea_control(view, inshore) != CONTESTED:
        amount = helping(friendly_waters(view, voyage.side, inshore), VOYAGE_INSHORE)
        yield Modifier(amount, "control of the Inshore Box", RULE)
