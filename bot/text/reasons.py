"""Why the computer would give an order, in a line. It is worked out from the same view as the order."""

from engine.core.orders import Done, Order
from engine.core.view import View
from engine.iran.orders import Strike
from engine.iran.state import Missiles
from engine.series.decisions import Combat, Movement, Pursuit
from engine.series.ground.advice.aims import Aims, aims_of, trek
from engine.series.ground.advice.attack_value import attack_value
from engine.series.orders import Advance, Airlift, Assault, Attack, Defend, Drop, Fly, Move, Sail, Ship
from engine.series.territory import enemy_held

__all__ = ["reason"]

# By verb.
_USUAL = {
    "airstrike": "of the missions left, this should do the most harm for its risk",
    "auto": "the usual arrangement is sound",
    "ballistic": "no other target is worth more to a missile",
    "base": "it is the best placed for the fighting",
    "bid": "it is a modest price, drawn at random so that nobody can guess it",
    "bombard": "it is the best target in range, and a mission is left for a combat",
    "build": "it brings supply to units that need it",
    "claim": "it is the strongest of those left",
    "continue": "getting there is worth the damage so far",
    "convert": "Strike Points can hit boats and missiles, and you keep your lead in the air",
    "cruise": "no other target is worth more to a missile",
    "defend": "it commits what support can be had against the attack",
    "detect": "a missile has to be found before it can be struck",
    "donate": "Iran is running short of Supply Points",
    "engage": "it is the best target for your ships",
    "fire": "a missile is best spent on ships that are coming in",
    "hasten": "those units then arrive in time to reach the petroleum",
    "intercept": "these fighters have a fair chance against the mission",
    "intervene": "this much help is worth the points that it gives away",
    "listen": "what is detected can be struck",
    "lose": "the weakest units are missed least",
    "mark": "a marked target is easier to strike",
    "mine": "the enemy's ships have to pass there",
    "pair": "it matches your fighters with those that they can best take on",
    "pick": "these air units are the best suited",
    "place": "it guards a place that would be hard to reach later",
    "pressure": "a Gulf Ally's bases put your forces near the fighting",
    "raid": "it is the most valuable target that special forces can reach",
    "rebuild": "it brings back your strongest lost unit, as near the front as it can",
    "recon": "what is found can be struck",
    "refit": "it is the best of your damaged air units",
    "repair": "you have Supply Points to spare for it",
    "reserve": "that patrol boat track is the weaker",
    "restore": "of the reduced units that you can afford, it is the nearest to the fighting",
    "resupply": "a unit that is out of supply fights badly",
    "retreat": "it keeps your units as near the objectives as they can safely be",
    "sortie": "that ship is the most valuable within reach",
    "stand": "it gives up no ground",
    "station": "it is out of range where it is",
    "target": "it is drawn at random, so that nobody can guess it",
    "transfer": "the boats are of no use in the other gulf",
    "weather": "bad weather hampers the invader most",
}


def reason(view: View, order: Order) -> str:
    """A clause that can follow "because"."""
    match order, view.decision:
        case Done(), Movement():
            return "no other move would help to take or hold an objective"
        case Done(), Combat():
            return "no attack that is left is worth its likely losses"
        case Done(), Pursuit():
            return "your units are more use where they are"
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
        case Sail(), _:
            focus = _aims(view).focus(view)
            return f"that is the best station within reach for the fight at {view.name(focus)}"
        case Move() | Drop() | Fly() | Airlift() | Ship(), _:
            return _going_to(view, order.to)
        case Assault(), _:
            return _going_to(view, order.target)
        case Advance(), Pursuit() as pursuit:
            return _going_to(view, pursuit.target)
    return _USUAL.get(order.tag, "it is the most useful of your choices here")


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
        return f"it brings them nearer to {view.name(nearest)}"
    return f"from there they can {'attack' if nearest in enemy_held(view, aims.side) else 'cover'} {view.name(nearest)}"
