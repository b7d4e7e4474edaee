"""Iran's patrol boats: their hold on the inshore waters, and their transfer (GSR 5.5.2)."""

from collections.abc import Iterable, Iterator

from engine.components.vocabulary import Limit
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.events import BoatsChanged
from engine.iran.orders import Transfer
from engine.iran.state import BOAT_BOXES, PATROL_BOATS, coast_side
from engine.series import limits
from engine.series.air.defense import FIRE_DEFENDED, FIRE_MODIFIERS, Mission
from engine.series.decisions import Replacements
from engine.series.naval.amphibious import BEACHES
from engine.series.naval.control import SEA_CONTROL_MODIFIERS, sea_control
from engine.series.naval.voyages import HAZARDS, VOYAGE_MODIFIERS, Stage, Voyage, contested_roll, course
from engine.series.state import NON_ALLIED
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=90)

TRANSFER_ABORTED = Limit("phase", "transfer")


def boxes_up(view: View, zone: str) -> int:
    """Return how far a track's marker is from its 0 box."""
    return view.track(PATROL_BOATS, zone)


def boats(view: View, zone: str) -> int:
    """Return what a track is worth: the digit of its marker's box (GSR 5.5.2.1)."""
    return int(BOAT_BOXES[boxes_up(view, zone)][0])


def tracks(view: View) -> list[str]:
    return [box.id for box in view.board.boxes_of("boats")]


def require_track(view: View, place: str) -> None:
    if place not in tracks(view):
        raise Illegal(f"{view.name(place)} is not a Patrol Boat Track", "GSR 5.5.2", f"Use {listed(tracks(view))}.")


def move_marker(game: Game, zone: str, boxes: int, why: str) -> None:
    before = boxes_up(game, zone)
    game.add_to_track(PATROL_BOATS, zone, boxes)
    game.tell(BoatsChanged(zone, before, boxes_up(game, zone), why))


def _patrolled(view: View, stage: Stage) -> list[str]:
    """Return the gulfs whose boats a stage meets. A port or a beach is reached, and left, through a sea hex."""
    board = view.board
    entered = [stage.start] if board.kind(stage.start) == "land" else []
    if board.kind(stage.to) in ("inshore", "sea", "land"):
        entered.append(stage.to)
    zones = dict.fromkeys(map(board.zone, entered)) if stage.voyage.side == view.allied else ()
    return [zone for zone in zones if boats(view, zone)]


@RULES.on(HAZARDS)
def contest_the_inshore_waters(view: View, stage: Stage) -> Iterator[str]:
    for zone in _patrolled(view, stage):
        yield view.name(view.board.box_in(zone, "boats"))


@RULES.on(VOYAGE_MODIFIERS)
def harass_shipping(view: View, stage: Stage) -> Iterator[Modifier]:
    strongest = max((boats(view, zone) for zone in _patrolled(view, stage)), default=0)
    yield Modifier(strongest, "patrol boats", "GSR 5.5.2.1")


@RULES.on(SEA_CONTROL_MODIFIERS)
def dispute_sea_control(view: View, box: str) -> Iterator[Modifier]:
    if view.board.kind(box) == "inshore":
        yield Modifier(-boats(view, view.board.zone(box)), "patrol boats", "GSR 5.5.2.1")


@RULES.on(BEACHES)
def bar_landings(view: View, beach: str) -> None:
    zone = view.board.zone(beach)
    if beach in view.board.hexes and boats(view, zone):
        track = view.board.box_in(zone, "boats")
        raise Illegal(f"The {view.name(track)} bar any landing", "GSR 5.5.2.1", f"Strike {track} down to 0 first.")


@RULES.on(FIRE_MODIFIERS)
def a_naval_unit_to_its_attackers(view: View, mission: Mission) -> Iterator[Modifier]:
    if mission.target in tracks(view):
        yield Modifier(view.const(FIRE_DEFENDED), "against a naval unit", "GSR 5.5.2.3")


def transfer_stage(view: View, order: Transfer) -> Stage:
    """Return the one roll of a transfer, which is made as if from one Inshore Box into the other."""
    board = view.board
    source = next(track for track in tracks(view) if track != order.to)
    start, end = (board.box_in(board.zone(track), "inshore") for track in (source, order.to))
    return Stage(Voyage(NON_ALLIED, (), "sail", end, course(board, start, end), (end,)), 0, start, (end,))


def transfer_is_contested(view: View) -> bool:
    return any(sea_control(view, box.id) != NON_ALLIED for box in view.board.boxes_of("inshore"))


@RULES.answer(Replacements, Transfer)
class TransferBoats(Answer[Replacements, Transfer]):
    def check(self, view: View, decision: Replacements, order: Transfer) -> None:
        if decision.side != coast_side(view):
            raise Illegal("Only Iran has patrol boats", "GSR 5.5.2.4")
        require_track(view, order.to)
        forbid_in_storm(view, "patrol boat transfer")
        if limits.used(view, TRANSFER_ABORTED):
            raise Illegal("This turn's transfer has been turned back", "GSR 5.5.2.4")
        source = view.board.zone(transfer_stage(view, order).start)
        zone = view.board.zone(order.to)
        most = min(boxes_up(view, source), len(BOAT_BOXES) - 1 - boxes_up(view, zone))
        if not 1 <= order.boxes <= most:
            advice = f"Transfer 1 to {most}." if most > 1 else ""
            boxes = "1 box" if most == 1 else f"{most} boxes"
            raise Illegal(f"The tracks allow a transfer of {boxes} that way", "GSR 5.5.2.4", advice)

    def apply(self, game: Game, decision: Replacements, order: Transfer) -> None:
        stage = transfer_stage(game, order)
        if not transfer_is_contested(game) or contested_roll(game, stage) == "arrives":
            move_marker(game, game.board.zone(stage.start), -order.boxes, "transfer")
            move_marker(game, game.board.zone(order.to), order.boxes, "transfer")
        else:
            limits.spend(game, TRANSFER_ABORTED)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[Word]:
        return range(1, len(BOAT_BOXES)) if slot == "boxes" else tracks(view)
