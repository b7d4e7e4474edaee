"""What a nuclear marker does for the rest of the game, and who then withdraws or goes all in (GSR 14.3.5, 14.3.9)."""

from collections.abc import Iterator
from dataclasses import replace

from engine.advanced.air.bases import leave_closed_bases
from engine.advanced.air.forces import discard_planes, planes
from engine.advanced.air.superiority import limit_awacs
from engine.advanced.events import InterventionSet
from engine.advanced.intervention import NATIONS, go_all_in, join_the_war
from engine.advanced.nations import require_committed, withdrawing
from engine.advanced.nuclear.events import Withdrew
from engine.advanced.state import NUCLEAR_ATTACKS, SOF_MARKERS, Nuclear
from engine.components.charts import SIXTHS
from engine.components.counters import Mobility
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.iran.arrivals import nearest_boxes
from engine.iran.state import Diplomacy
from engine.series import limits
from engine.series.ground.attack import MAY_ATTACK, Contact
from engine.series.ground.costs import TOLLS
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.rolls import effective, roll_at_most
from engine.series.state import ALLIED, INTERVENTION_LEVEL, Coalition
from engine.series.territory import relocate, settle_clearing_markers

RULES = Rules(rank=270)
# More than anyone has, so that only a minimum move gets in.
WHOLE_MOVE = 99

GROUND_ZERO_ALLIED = Constant("ground-zero-allied")
GROUND_ZERO_NON_ALLIED = Constant("ground-zero-non-allied")
FALLOUT_MODIFIER = Constant("fallout")
GROUND_ZERO_MOVEMENT = Constant("ground-zero-movement")
WITHDRAWAL_FROM = Constant("withdrawal-from")


@RULES.on(EFFICIENCY)
def radiation(view: View, unit: Unit, rating: int) -> int:
    markers = view.get(Nuclear).markers
    if unit.at in markers and view.board.kind(unit.at) in ("land", "island"):
        return rating + view.const(GROUND_ZERO_ALLIED if unit.side == ALLIED else GROUND_ZERO_NON_ALLIED)
    return rating + view.const(FALLOUT_MODIFIER) * any(hex in markers for hex in view.board.neighbours(unit.at))


@RULES.on(TOLLS)
def rubble(view: View, mobility: Mobility) -> Iterator[tuple[str, int]]:
    points = WHOLE_MOVE if mobility in ("leg", "light") else view.const(GROUND_ZERO_MOVEMENT)
    hexes = (place for place in dict.fromkeys(view.get(Nuclear).markers) if view.board.kind(place) == "land")
    yield from ((hex, points * SIXTHS) for hex in hexes)


RULE = "GSR 14.3.9"
WHY = "the use of nuclear weapons"


@RULES.step("withdrawal-check")
def withdrawal_check(game: Game, _: str) -> None:
    state = game.get(Nuclear)
    if state.checked or not state.detonated:
        return
    game.put(replace(state, checked=True))
    hosts = {game.board.boxes[box].nation: box for box in game.get(Diplomacy).basing}
    for nation in (*(nation for nation in NATIONS.values() if game.track(INTERVENTION_LEVEL, nation)), *hosts):
        attacks = int(limits.used(game, NUCLEAR_ATTACKS)) * (nation in state.affected)
        modifiers = effective(Modifier(attacks, "attacks in this phase", RULE))
        what = f"Withdrawal check, {'the Commonwealth' if nation == 'UK' else game.components.nations[nation].name}"
        if not roll_at_most(game, game.const(WITHDRAWAL_FROM) - 1, what, ("it stays", "it withdraws"), RULE, modifiers):
            _withdraw(game, nation)
        elif nation in hosts:
            join_the_war(game, hosts[nation], WHY, RULE)
        else:
            go_all_in(game, nation, WHY, RULE)


def _withdraw(game: Game, nation: str) -> None:
    state = game.get(Nuclear)
    game.put(replace(state, withdrawing=(*state.withdrawing, nation)))
    coalition = game.get(Coalition)
    game.put(replace(coalition, nations=tuple(id for id in coalition.nations if not withdrawing(game, id))))
    game.set_track(INTERVENTION_LEVEL, nation, 0)
    game.tell(InterventionSet(nation, 0, WHY, RULE))
    limit_awacs(game)


@RULES.on(MAY_ATTACK)
def on_the_way_out(view: View, contact: Contact) -> None:
    require_committed(view, contact.unit.counter.nation, contact.unit.name, "GSR 14.3.9.1")


@RULES.step("withdrawals")
def withdrawals(game: Game, _: str) -> None:
    """Others' units aboard a ship that leaves, or in a box that closes, go to the nearest open box."""
    if not game.get(Nuclear).withdrawing:
        return
    leave_closed_bases(game)
    coalition, diplomacy = game.get(Coalition), game.get(Diplomacy)
    closed = {id for id, box in game.board.boxes.items() if box.nation and withdrawing(game, box.nation)}
    game.put(replace(coalition, boxes=tuple(box for box in coalition.boxes if box not in closed)))
    game.put(replace(diplomacy, basing=tuple(box for box in diplomacy.basing if box not in closed)))
    leaving = [unit.id for unit in game.units.values() if withdrawing(game, unit.counter.nation)]
    for unit in game.forces(ALLIED):
        if unit.id not in leaving and (unit.at in closed or unit.at in leaving):
            relocate(
                game, [unit.id], (unit.at, nearest_boxes(game, ALLIED)[0]), "displace", "a withdrawal", "GSR 14.3.9.7"
            )
    for nation in game.get(Nuclear).withdrawing:
        pools = {id for id, other in game.components.nations.items() if other.pool == nation}
        units = [id for id in leaving if game.components.counters[id].nation in pools]
        aircraft = [plane.id for plane in planes(game).values() if plane.counter.nation in pools]
        for id in units:
            game.discard(id)
        discard_planes(game, aircraft)
        game.set_track(SOF_MARKERS, nation, 0)
        if units or aircraft:
            game.tell(Withdrew(nation, (*units, *aircraft)))
    settle_clearing_markers(game)
