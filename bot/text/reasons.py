"""Why the computer would give an order, in a line. It is worked out from the same view as the order."""

from bot.text.registry import REASONS
from engine.core.orders import Done, Order
from engine.core.view import View
from engine.iran.orders import Strike
from engine.iran.state import Missiles
from engine.series.air.lost_bases import Rebasing
from engine.series.decisions import Combat, Movement, Pursuit, Withdrawal
from engine.series.ground.advance import least_advance
from engine.series.ground.advice.aims import Aims, aims_of, trek
from engine.series.ground.advice.attack_value import attack_value
from engine.series.naval.mines import Minesweep
from engine.series.naval.retreat import NavalRetreat
from engine.series.orders import Advance, Airlift, Assault, Attack, Defend, Disembark, Drop, Fly, Lose, Move, Sail, Ship
from engine.series.territory import enemy_held


def reason(view: View, order: Order) -> str:
    """Return a clause that can follow "because"."""
    match order, view.decision:
        case Done(), Movement():
            return "no other move would help to take or hold an objective"
        case Done(), Combat():
            return "no attack that is left is worth its likely losses"
        case Done(), Pursuit():
            return "your units are more use where they are"
        case Done(), Withdrawal():
            return "staying gives up no ground"
        case Done(), _:
            return "nothing else here is worth its cost"
        case Attack(), Combat() as combat if outlook := attack_value(view, _aims(view), combat, order):
            return f"it is your best attack: {outlook.chance:.0%} to empty the hex, before the defender's support"
        case Defend(air=0, support=(), aircraft=()), _:
            return "you have no support to spare for it"
        case Strike(), _ if order.target in view.get(Missiles).sites:
            return "that missile threatens your ships"
        case Strike(), _:
            return "patrol boats attack your ships and bar landings"
        case Sail(), NavalRetreat():
            return "a sea box keeps ships together, and failing that they should keep out of mines"
        case Minesweep(), _:
            return "every ship has to pass the Strait, and elsewhere a ship among the mines helps the roll"
        case Sail(), _:
            focus = _aims(view).focus(view)
            return f"that is the best station within reach for the fight at {view.name(focus)}"
        case Fly(), Rebasing():
            return "it is the nearest of the safest bases in reach"
        case Advance(), Movement() if order.to:
            return _going_to(view, order.to)
        case Move() | Drop() | Fly() | Airlift() | Ship() | Disembark(), _:
            return _going_to(view, order.to)
        case Assault(), _:
            return _going_to(view, order.target)
        case Lose(), Withdrawal():
            return "the place is worth a step"
        case Advance(), Pursuit() as pursuit if order == least_advance(view, pursuit):
            return "one attacker has to advance, and the others are more use where they are"
        case Advance(), Pursuit() as pursuit:
            return _going_to(view, pursuit.target)
    return REASONS.get(order.tag, "it is the most useful of your choices here")


def _aims(view: View) -> Aims:
    return aims_of(view, view.side or "")


def _going_to(view: View, place: str) -> str:
    aims, name = _aims(view), view.name(place)
    if place in aims.places:
        return f"{name} is an objective to {'take' if place in aims.wanted(view) else 'hold'}"
    if place not in view.board.hexes or not (ashore := [aim for aim in aims.places if aim in view.board.hexes]):
        return "it brings them within reach of the fighting"
    nearest = min(aims.wanted(view) or ashore, key=lambda aim: trek(view, place, aim))
    if nearest not in view.board.neighbours(place):
        beside = (hex for hex in view.board.neighbours(place) if hex in enemy_held(view, aims.side))
        if enemy := next((hex for hex in beside if nearest in view.board.neighbours(hex)), None):
            return f"from there they can attack {view.name(enemy)}, next to {view.name(nearest)}"
        return f"it brings them nearer to {view.name(nearest)}"
    return f"from there they can {'attack' if nearest in enemy_held(view, aims.side) else 'cover'} {view.name(nearest)}"
