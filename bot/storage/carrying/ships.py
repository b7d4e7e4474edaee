"""Carries over surface combat that is under way, and gives sunk ships the return that the rules now promise."""

from dataclasses import replace

from engine.advanced.air import forces
from engine.advanced.air.state import AirForces, Squadron
from engine.advanced.damage.state import Damage
from engine.advanced.naval.combat import ENGAGED
from engine.advanced.naval.reserve import LostHarbors
from engine.advanced.targets import known
from engine.core.game import Game
from engine.core.state import ELIMINATED, Run, Waiting
from engine.iran.sorties import SORTIES_A_SEGMENT
from engine.series import limits
from engine.series.naval.retreat import SHIP_RETURNS, SHIP_RETURNS_AFTER, Refits
from engine.series.state import Spent

# The Advanced air and naval phase had these steps. Surface combat now follows each combat segment (SR 17.3).
SURFACE_STEPS = ("boat-sorties", "submarine-sortie", "drone-boats", "surface-combat", "submarine-attacks")
_SURFACE_DECISIONS = ("boat-sortie", "submarine-sortie", "drone-boats", "surface-action", "submarine-attacks")


def finish_surface_combat(game: Game) -> None:
    """The side that is being asked has its say, but no ship or boat that has struck does so again."""
    asking = (step for step in game.agenda if isinstance(step, Waiting) and step.decisions[0].tag in _SURFACE_DECISIONS)
    if not game.scenario.advanced or not (waiting := next(asking, None)):
        return
    index = game.agenda.index(waiting)
    game.agenda[index:index] = Run("ship-retreats"), Run("fire-salvoes")
    spent = game.get(Spent)
    limits.renew(game, "segment")
    for ship in game.units.values():
        if f"engaged {ship.id}" in spent.phase and ship.in_play:
            limits.spend(game, ENGAGED[ship.id, game.board.zone(ship.at)])
    for box in game.board.boxes_of("inshore"):
        if f"sortie {box.zone}" in spent.turn:
            limits.spend(game, SORTIES_A_SEGMENT[box.zone])


def note_lost_harbors(game: Game) -> None:
    """A port counts against the boat reserve only once (GSR 5.5.2.5)."""
    wrecked = (known(game, id) for id in game.get(Damage).scored)
    if ports := tuple(site.id for site in wrecked if site.kind == "port" and site.place in game.board.hexes):
        game.put(LostHarbors(ports))


class Wrecks:
    """This learns from a game's states, in the order of play, when each ship sank and what it had aboard."""

    def __init__(self) -> None:
        self._sunk: dict[str, int] = {}
        self._wings: dict[str, dict[str, Squadron]] = {}

    def send_for_refit(self, game: Game) -> None:
        """A ship comes back some turns later, and its air units are set aside until then (SR 27.4, 27.4.1)."""
        if not game.scenario.advanced:
            return
        for ship in [unit for unit in game.units.values() if unit.counter.ship]:
            if ship.at != ELIMINATED:
                self._sunk.pop(ship.id, None)
                self._wings[ship.id] = _wing(game, ship.id)
            elif SHIP_RETURNS(game, ship, ship.counter.warship):
                due = self._sunk.setdefault(ship.id, game.turn) + game.const(SHIP_RETURNS_AFTER)
                game.put(Refits({**game.get(Refits).due, ship.id: due}))
                self._set_aside(game, ship.id)

    def _set_aside(self, game: Game, ship: str) -> None:
        """Those that had been shot down when the ship was last seen afloat stay lost."""
        wing = _wing(game, ship)
        before = self._wings.get(ship, {})
        if saved := [id for id in wing if id not in before or before[id].box != "eliminated"]:
            forces.change_planes(game, saved, box="flown")
            game.put(replace(game.get(AirForces), sunk=(*game.get(AirForces).sunk, ship)))


def _wing(game: Game, ship: str) -> dict[str, Squadron]:
    return {id: squadron for id, squadron in game.get(AirForces).units.items() if squadron.base == ship}
