"""Sea control (BR 4.2)."""

from collections.abc import Iterator
from dataclasses import replace

from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules, Trigger
from engine.core.view import Unit, View
from engine.series.events import SeaControlRolled
from engine.series.rolls import roll_at_most
from engine.series.state import ASW, CONTESTED, NON_ALLIED, SUBMARINE_THREAT, Conditions, Seas
from engine.series.territory import controller, in_play, owner

RULES = Rules(rank=210)


SEA_CONTROL_MODIFIERS: Modifiers[str] = Modifiers()
SEA_CONTROL_SETTLED: Trigger[None] = Trigger()

SEA_CONTESTED_FROM = Constant("sea-contested-from")
SEA_ALLIED_FROM = Constant("sea-allied-from")
SEA_CARRIER = Constant("sea-carrier")
SEA_WARSHIP = Constant("sea-warship")
SEA_AIR_LEVEL = Constants("sea-{}", ("superiority", "supremacy"))
SEA_ISLAND = Constant("sea-island")


def sea_control(view: View, box: str) -> str:
    """Return the side that controls a box, or CONTESTED. A box that belongs to a nation is always its side's."""
    return owner(view, box) or view.get(Seas).control.get(box, CONTESTED)


def set_sea_control(game: Game, box: str, control: str) -> None:
    seas = game.get(Seas)
    game.put(replace(seas, control={**seas.control, box: control}))


def ships(view: View) -> list[Unit]:
    return [unit for unit in view.units.values() if unit.counter.ship and unit.in_play]


def warships(view: View) -> list[Unit]:
    return [ship for ship in ships(view) if ship.counter.warship]


def boxes_to_roll(view: View) -> list[str]:
    at_sea = [box.id for box in view.board.boxes_of("at-sea") if box.zone and sea_control(view, box.id) != view.allied]
    return [*at_sea, *(box.id for box in view.board.boxes_of("inshore"))]


def levels(view: View) -> tuple[str, str, str]:
    """Return the levels of sea control, from worst to best for the Allies."""
    return NON_ALLIED, CONTESTED, view.allied


def control_for(view: View, total: int) -> str:
    return levels(view)[(total >= view.const(SEA_CONTESTED_FROM)) + (total >= view.const(SEA_ALLIED_FROM))]


def _for(view: View, side: str, amount: int) -> int:
    return amount if side == view.allied else -amount


@RULES.on(SEA_CONTROL_MODIFIERS)
def sea_control_chart(view: View, box: str) -> Iterator[Modifier]:
    zone, conditions = view.board.zone(box), view.get(Conditions)
    for ship in warships(view):
        if view.board.zone(ship.at) == zone and (ship.side == view.allied or ship.counter.kind != "amph"):
            carrier = ship.side == view.allied and ship.counter.kind == "cvn"
            yield Modifier(
                _for(view, ship.side, view.const(SEA_CARRIER if carrier else SEA_WARSHIP)), ship.name, "BR 4.2"
            )
    if conditions.air_level in ("superiority", "supremacy"):
        amount = _for(view, conditions.air_holder, view.const(SEA_AIR_LEVEL[conditions.air_level]))
        yield Modifier(amount, f"air {conditions.air_level}", "BR 4.2")
    for island in view.board.boxes_of("island"):
        if island.zone == zone and in_play(view, island.id):
            yield Modifier(_for(view, controller(view, island.id), view.const(SEA_ISLAND)), island.name, "BR 4.2")
    yield Modifier(view.track(ASW, view.allied), "ASW Level", "BR 4.2")
    yield Modifier(-view.track(SUBMARINE_THREAT, NON_ALLIED), "Submarine Threat", "BR 4.2")


@RULES.step("hunt-submarines")
def hunt_submarines(game: Game, side: str) -> None:
    level, enemy = game.track(ASW, side), game.enemy(side)
    results = ("a submarine is found", "nothing is found")
    if level and game.track(SUBMARINE_THREAT, enemy) and roll_at_most(game, level, "ASW search", results, "BR 4.2"):
        game.add_to_track(SUBMARINE_THREAT, enemy, -1, "the ASW search", "BR 4.2")


@RULES.step("sea-control")
def roll_for_sea_control(game: Game, _: str) -> None:
    for box in boxes_to_roll(game):
        roll = game.roll(SEA_CONTROL_MODIFIERS(game, box))
        rolled = control = control_for(game, roll.total)
        if game.board.kind(box) == "inshore":
            outside = sea_control(game, game.board.box_in(game.board.zone(box), "at-sea"))
            control = min(rolled, outside, key=levels(game).index)
        set_sea_control(game, box, control)
        game.tell(SeaControlRolled(box, roll, control, capped=control != rolled))
    SEA_CONTROL_SETTLED(game, None)
