"""Doctrine at sea: sorties and missiles."""

from engine.core.choices import legal_orders, next_choices
from engine.core.dice import seal_digest
from engine.core.orders import Done, Draft
from engine.core.state import Seals
from engine.core.view import Unit, View
from engine.iran.decisions import BoatSortie, Interception, SeaDenial, SubmarineSortie
from engine.iran.orders import Fire, Mine, Sortie
from engine.iran.state import MISSILE_POINTS, Missiles
from engine.players.doctrine.consulting import MINOR_REACTIONS, Reply, answers
from engine.players.doctrine.instructions import SORTIE_LEVELS, Doctrine
from engine.series.naval.odds import sea_control_forecast

MINOR_REACTIONS[Mine] = "mines"


def carries_troops(view: View, unit: Unit) -> bool:
    return unit.counter.ground or any(cargo.counter.ground for cargo in view.at(unit.id))


def _sortie(view: View, doctrine: Doctrine, by: str) -> Reply:
    ships = view.pick(str(choice.word) for choice in next_choices(view, Draft(Sortie)))
    wishes = [told for told in doctrine.said("sortie", units=(ship.id for ship in ships)) if told.word in ("", by)]
    if named := next((told.unit for told in wishes if told.unit), None):
        return Sortie(named), "you named it"
    level = wishes[0].number if wishes else SORTIE_LEVELS.index(doctrine.habits.sorties_at)
    troops = [ship for ship in ships if carries_troops(view, ship)]
    if level and troops:
        return Sortie(max(troops, key=lambda ship: len(view.at(ship.id))).id), "it carries troops"
    if SORTIE_LEVELS[level] == "any" and ships:
        return Sortie(max(ships, key=lambda ship: ship.counter.kind in ("cvn", "cv")).id), "it is the best target"
    return Done(), "no troop ship is in reach" if level else "you said not to"


@answers(BoatSortie, "sorties")
def sortie_by_boats(view: View, decision: BoatSortie, doctrine: Doctrine) -> Reply:
    return _sortie(view, doctrine, "boats")


@answers(SubmarineSortie, "sorties")
def sortie_by_submarine(view: View, decision: SubmarineSortie, doctrine: Doctrine) -> Reply:
    return _sortie(view, doctrine, "submarines")


def _shots(view: View) -> list[Fire]:
    """Return the shots, those from markers that are already known first.

    The rest are shuffled by Iran's secret salt: in any order that others knew, those passed over would be dummies.
    """
    sites, salt = view.get(Missiles).sites, "".join(seal.salt for seal in view.get(Seals).seals)
    shots = [order for order in legal_orders(view, Draft(Fire)) if isinstance(order, Fire)]
    return sorted(shots, key=lambda shot: (not sites[shot.site].revealed, seal_digest(salt, shot.site)))


def _can_spare(view: View, side: str, doctrine: Doctrine) -> bool:
    told = doctrine.first("reserve")
    return view.track(MISSILE_POINTS, side) > (told.number if told else doctrine.habits.missile_reserve)


def _fires_at(doctrine: Doctrine) -> str:
    return told.word if (told := doctrine.first("fire")) else ""


@answers(SeaDenial, "missiles")
def deny(view: View, decision: SeaDenial, doctrine: Doctrine) -> Reply:
    if _fires_at(doctrine) in ("none", "troops") or not _can_spare(view, decision.side, doctrine):
        return Done(), "missiles are kept back"
    for shot in _shots(view):
        fresh = shot.box and not view.get(Missiles).fired.get(shot.box)
        if fresh and len(sea_control_forecast(view, shot.box).chances) > 1:
            return shot, "that roll is in doubt"
    return Done(), "no other roll is in doubt"


@answers(Interception, "missiles")
def intercept(view: View, decision: Interception, doctrine: Doctrine) -> Reply:
    troops = any(carries_troops(view, unit) for unit in view.pick(decision.units))
    wanted = _fires_at(doctrine) != "none" and troops
    if (shots := _shots(view)) and (
        wanted or (_fires_at(doctrine) == "any" and _can_spare(view, decision.side, doctrine))
    ):
        return shots[0], "troops are at sea" if troops else "you said to fire at any ship"
    return Done(), "missiles are kept back"
