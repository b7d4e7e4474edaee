"""Doctrine for submarine markers. It answers alike for a side that has only dummies left."""

from collections.abc import Iterable, Iterator
from random import Random

from engine.core.orders import Done, Order
from engine.core.view import View
from engine.iran.doctrine import carries_troops
from engine.options.submarines import OPTION
from engine.options.submarines.advice import patrols, reveals, torpedoes
from engine.options.submarines.navies import COMBINED
from engine.options.submarines.orders import Homeport, Limping, Minelay, Patrols, Surfacing, Torpedo, Torpedoes
from engine.options.submarines.pool import markers
from engine.players.doctrine.consulting import Reply, answers, first_legal
from engine.players.doctrine.description import MORE_HABITS, SORTIES_COST_A_THREAT
from engine.players.doctrine.instructions import SORTIE_LEVELS, Doctrine

TOPIC = "submarines"


def _first(view: View, orders: Iterable[Order], why: str, why_not: str) -> Reply:
    order = first_legal(view, (order for order in orders if order != Done()))
    return (order, why) if order else (Done(), why_not)


def _level(doctrine: Doctrine) -> str:
    """What is said of sorties holds for markers too."""
    wishes = [told for told in doctrine.said("sortie", units=()) if told.word in ("", TOPIC)]
    return SORTIE_LEVELS[wishes[0].number] if wishes else doctrine.habits.sorties_at


@answers(Patrols, TOPIC)
def patrol(view: View, decision: Patrols, doctrine: Doctrine) -> Reply:
    orders = patrols(view, decision, Random(0))
    wanted = (order for order in orders if not (isinstance(order, Minelay) and _level(doctrine) == "none"))
    return _first(view, wanted, "that is where it is of most use", "the others are well placed")


@answers(Surfacing, TOPIC)
def reveal(view: View, decision: Surfacing, doctrine: Doctrine) -> Reply:
    if _level(doctrine) == "none":
        return Done(), "you said not to use submarines"
    return _first(view, reveals(view, decision, Random(0)), "it is worth the risk", "the rest stay hidden")


@answers(Torpedoes, TOPIC)
def attack(view: View, decision: Torpedoes, doctrine: Doctrine) -> Reply:
    level = _level(doctrine)
    named = [told for told in doctrine.said("sortie") if told.unit and told.word != "boats"]
    shots = [
        shot
        for shot in torpedoes(view, decision, Random(0))
        if isinstance(shot, Torpedo)
        and (level == "any" or (level == "troops" and carries_troops(view, view.units[shot.target])))
    ]
    orders = (*(Torpedo(told.unit) for told in named), *shots)
    return _first(view, orders, "it is the best target", "no other attack is wanted, or worth the risk")


@answers(Limping, TOPIC)
def limp(view: View, decision: Limping, doctrine: Doctrine) -> Reply:
    return Homeport(), "it is mended only in port"


@OPTION.rules.on(MORE_HABITS)
def habits(view: View, _: None) -> Iterator[str]:
    if markers(view):
        yield (
            "Submarine markers: it brings them to the gulfs and sends the damaged home. It torpedoes, or opposes "
            "troops at sea, at no worse than an even chance of being sunk, and lays Iran's mine."
        )


@OPTION.rules.on(SORTIES_COST_A_THREAT)
def only_with_the_levels(view: View, _: None, so_far: bool) -> bool:
    return not markers(view) or view.option(COMBINED) is not None
