"""Sea control (SR 7.1, 7.2, 7.2.1, 7.2.2)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.events import Event
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules, Trigger, Value
from engine.core.state import Run, Step
from engine.core.view import Unit, View, remembered
from engine.series.events import SeaControlRolled
from engine.series.state import ASW, CONTESTED, NON_ALLIED, SUBMARINE_THREAT, Conditions, Seas
from engine.series.territory import controller, in_play, owner
from engine.series.weather import weather

RULES = Rules(rank=210)

SEA_CONTROL_MODIFIERS: Modifiers[str] = Modifiers()
# Whether a box stays as it is, with no check.
HELD_FOR_GOOD: Value[str, bool] = Value()
# A side has just taken control of this box.
SEA_CONTROL_GAINED: Trigger[str] = Trigger()
SEA_CONTROL_SETTLED: Trigger[None] = Trigger()

SEA_CONTESTED_FROM = Constant("sea-contested-from")
SEA_ALLIED_FROM = Constant("sea-allied-from")
SEA_CARRIER = Constant("sea-carrier")
SEA_WARSHIP = Constant("sea-warship")
SEA_AIR_LEVEL = Constants("sea-{}", ("superiority", "supremacy"))
SEA_ISLAND = Constant("sea-island")

RULE = "SR 7.2.1"


@dataclass(frozen=True, slots=True)
class FleetsMet(Event):
    """Both sides have a carrier or a SAG in the box, which is therefore contested."""

    tag = "fleets-met"
    box: str


def sea_control(view: View, box: str) -> str:
    """Return the side that controls a box, or CONTESTED. A box that belongs to a nation is always its side's."""
    return owner(view, box) or view.get(Seas).control.get(box, CONTESTED)


def set_sea_control(game: Game, box: str, control: str) -> None:
    seas = game.get(Seas)
    game.put(replace(seas, control={**seas.control, box: control}))


def flag(view: View, side: str) -> str:
    """Return the control marker that a side uses. Every side but the Allies shares the non-Allied one."""
    return side if side == view.allied else NON_ALLIED


def friendly_waters(view: View, side: str, box: str) -> bool:
    return sea_control(view, box) == flag(view, side)


def enemy_waters(view: View, side: str, box: str) -> bool:
    return sea_control(view, box) not in (flag(view, side), CONTESTED)


def ships(view: View) -> list[Unit]:
    return list(_ships(view))


@remembered
def _ships(view: View) -> list[Unit]:
    return [unit for unit in view.units.values() if unit.counter.ship and unit.in_play]


def warships(view: View) -> list[Unit]:
    return [ship for ship in _ships(view) if ship.counter.warship]


def battle_groups(view: View) -> list[Unit]:
    """Return the carriers and SAGs."""
    return [ship for ship in _ships(view) if ship.counter.kind in ("cvn", "cv", "sag")]


def enemy_ships(view: View, side: str) -> list[Unit]:
    return [ship for ship in _ships(view) if view.hostile(side, ship.side)]


def fleets_in(view: View, box: str) -> set[str]:
    """Return the flags of the sides that have a carrier or a SAG in the box itself (SR 7.2.2)."""
    return {flag(view, ship.side) for ship in battle_groups(view) if ship.at == box}


def _boxes_to_check(view: View) -> list[str]:
    """Inshore Boxes come first, and a storm leaves every box as it is (SR 7.2)."""
    if weather(view) == "storm":
        return []
    boxes = (*view.board.boxes_of("inshore"), *view.board.boxes_of("at-sea"))
    return [box.id for box in boxes if not HELD_FOR_GOOD(view, box.id, bool(owner(view, box.id)))]


def _is_rolled_for(view: View, box: str) -> bool:
    fleets = fleets_in(view, box)
    control = sea_control(view, box)
    if len(fleets) > 1:
        return False
    if view.board.kind(box) == "at-sea" or (fleets and control not in fleets):
        return True
    outside = sea_control(view, view.board.box_in(view.board.zone(box), "at-sea"))
    return outside not in (CONTESTED, control)


def boxes_to_roll(view: View) -> list[str]:
    return [box for box in _boxes_to_check(view) if _is_rolled_for(view, box)]


def _on_the_chart(view: View, total: int) -> str:
    if total >= view.const(SEA_ALLIED_FROM):
        return view.allied
    return CONTESTED if total >= view.const(SEA_CONTESTED_FROM) else NON_ALLIED


def control_for(view: View, box: str, total: int) -> str:
    """Return what a roll makes of a box. One that a fleet holds alone can't go to its enemy (SR 7.2.2)."""
    result = _on_the_chart(view, total)
    fleets = fleets_in(view, box)
    return CONTESTED if fleets and result not in fleets else result


def _for(view: View, side: str, amount: int) -> int:
    return amount if side == view.allied else -amount


@RULES.on(SEA_CONTROL_MODIFIERS)
def ships_present(view: View, box: str) -> Iterator[Modifier]:
    """A ship counts for both boxes of its zone, but from a sea hex only for the Inshore Box, and in port for none."""
    board = view.board
    berths = ("at-sea", "inshore", "sea") if board.kind(box) == "inshore" else ("at-sea", "inshore")
    for ship in warships(view):
        if board.zone(ship.at) != board.zone(box) or board.kind(ship.at) not in berths:
            continue
        if ship.side == view.allied:
            yield Modifier(
                view.const(SEA_CARRIER if ship.counter.kind == "cvn" else SEA_WARSHIP), ship.name, "SR 7.2.2"
            )
        elif ship.counter.kind != "amph":
            yield Modifier(-view.const(SEA_WARSHIP), ship.name, "SR 7.2.2")


@RULES.on(SEA_CONTROL_MODIFIERS)
def air_islands_and_submarines(view: View, box: str) -> Iterator[Modifier]:
    board = view.board
    conditions = view.get(Conditions)
    if conditions.air_level in ("superiority", "supremacy"):
        amount = _for(view, conditions.air_holder, view.const(SEA_AIR_LEVEL[conditions.air_level]))
        yield Modifier(amount, f"air {conditions.air_level}", RULE)
    for island in board.boxes_of("island") if board.kind(box) == "inshore" else ():
        if island.zone == board.zone(box) and in_play(view, island.id):
            yield Modifier(_for(view, controller(view, island.id), view.const(SEA_ISLAND)), island.name, RULE)
    yield Modifier(view.track(ASW, view.allied), "ASW Level", "SR 7.4.2")
    yield Modifier(-view.track(SUBMARINE_THREAT, NON_ALLIED), "Submarine Threat", "SR 7.4.1")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class CheckControl(Step):
    """Each box is a step of its own, because ships that retreat from one can change the roll for the next."""

    tag = "check-sea-control"
    box: str

    def run(self, game: Game) -> None:
        before = sea_control(game, self.box)
        if len(fleets_in(game, self.box)) > 1:
            set_sea_control(game, self.box, CONTESTED)
            game.tell(FleetsMet(self.box))
        elif _is_rolled_for(game, self.box):
            roll = game.roll(SEA_CONTROL_MODIFIERS(game, self.box))
            control = control_for(game, self.box, roll.total)
            set_sea_control(game, self.box, control)
            game.tell(SeaControlRolled(self.box, roll, control, denied=control != _on_the_chart(game, roll.total)))
            if control not in (before, CONTESTED):
                SEA_CONTROL_GAINED(game, self.box)


@RULES.step("sea-control")
def check_sea_control(game: Game, _: str) -> None:
    game.push(*map(CheckControl, _boxes_to_check(game)), Run("sea-control-settled"))


@RULES.step("sea-control-settled")
def settled(game: Game, _: str) -> None:
    SEA_CONTROL_SETTLED(game, None)
