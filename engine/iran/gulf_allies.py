"""The Gulf Allies: winning them over (GSR 17.4.1), and their sovereignty (GSR 6.3)."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from engine.components.vocabulary import Constant, Constants
from engine.core.dice import FACES, Modifier, net
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Check, Rules
from engine.core.view import View
from engine.iran.decisions import GulfAllies, StagingChoice
from engine.iran.orders import Pressure
from engine.iran.state import Diplomacy
from engine.series.rolls import roll_at_most
from engine.series.scoring import concede
from engine.series.state import INTERVENTION_LEVEL, Coalition
from engine.series.territory import MAY_ENTER, Visit

RULES = Rules(rank=20)
RULES.may_decline(GulfAllies)
# Whether the Gulf Ally with that Holding Box can join the war.
MAY_INTERVENE: Check[str] = Check()

PRESSURE_MODIFIER = Constants("{}-{}", product(("basing", "intervention"), ("OM", "SA", "QA", "UAE")))
OPPOSED_PRESSURE_MODIFIER = Constants("{}-{}-opposed", product(("basing", "intervention"), ("OM", "SA", "QA", "UAE")))
COMMONWEALTH_OMAN = Constant("commonwealth-oman")


def gulf_boxes(view: View) -> list[str]:
    return [box.id for box in view.board.boxes_of("holding") if box.zone]


def closed_boxes(view: View) -> list[str]:
    return [box for box in gulf_boxes(view) if box not in view.get(Coalition).boxes]


def gulf_nations(view: View) -> list[str]:
    return [view.board.boxes[box].nation for box in gulf_boxes(view)]


def require_gulf_box(view: View, box: str) -> None:
    if box not in gulf_boxes(view):
        raise Illegal(f"{view.name(box)} is not a Gulf Ally", "GSR 6.2", f"Choose {listed(gulf_boxes(view))}.")


def open_box(game: Game, box: str) -> None:
    coalition = game.get(Coalition)
    game.put(replace(coalition, boxes=(*coalition.boxes, box)))


def intervene(game: Game, *nations: str) -> None:
    coalition = game.get(Coalition)
    game.put(replace(coalition, nations=(*coalition.nations, *nations)))


@RULES.step("gulf-allies")
def gulf_allies(game: Game, side: str) -> None:
    """A scenario that grants a number of Holding Boxes has no rolls for them (GSR 17.1.3)."""
    granted = min(int(game.fixed("gulf-boxes") or 0), len(gulf_boxes(game)))
    game.ask(StagingChoice(side, granted) if granted > 0 else GulfAllies(side))


def pressure_modifiers(view: View, order: Pressure) -> tuple[Modifier, ...]:
    nation, joined = view.board.boxes[order.box].nation, view.get(Coalition).nations
    stage = "intervention" if order.box in view.get(Diplomacy).basing else "basing"
    chart = OPPOSED_PRESSURE_MODIFIER if "RU" in joined or "PRC" in joined else PRESSURE_MODIFIER
    british = "UK" in joined and view.track(INTERVENTION_LEVEL, "UK") != 1
    modifiers = (
        Modifier(view.const(chart[stage, nation]), view.name(order.box), "GSR 17.4.1"),
        Modifier(view.const(COMMONWEALTH_OMAN) * (nation == "OM" and british), "Commonwealth", "GSR 16.13.1"),
        Modifier(-order.points, "victory points given", "GSR 17.4.1"),
    )
    counted = modifiers[-1:] if view.fixed("even-diplomacy") else modifiers
    return tuple(modifier for modifier in counted if modifier.amount)


def price_of_certainty(view: View, box: str) -> int:
    return max(0, FACES - 1 + net(pressure_modifiers(view, Pressure(box))))


@RULES.answer(GulfAllies, Pressure)
class Press(Answer[GulfAllies, Pressure]):
    def check(self, view: View, decision: GulfAllies, order: Pressure) -> None:
        require_gulf_box(view, order.box)
        if order.box in (*view.get(Diplomacy).refused, *view.get(Coalition).boxes):
            raise Illegal(f"{view.name(order.box)} has given its answer", "GSR 17.4.1")
        if order.box in view.get(Diplomacy).basing:
            MAY_INTERVENE(view, order.box)
        if order.points > (enough := price_of_certainty(view, order.box)):
            raise Illegal(f"{enough} victory points already make it certain", "GSR 17.4.1")

    def apply(self, game: Game, decision: GulfAllies, order: Pressure) -> None:
        diplomacy, name = game.get(Diplomacy), game.name(order.box)
        concede(game, decision.side, order.points, f"pressure on {name}", "GSR 17.4.1")
        second = order.box in diplomacy.basing
        what = f"{name}: {'full intervention' if second else 'airbase usage rights'}"
        if not roll_at_most(game, 0, what, ("it agrees", "it refuses"), "GSR 17.4.1", pressure_modifiers(game, order)):
            game.put(replace(diplomacy, refused=(*diplomacy.refused, order.box)))
        elif second:
            open_box(game, order.box)  # GSR 17.4.1.2
            intervene(game, game.board.boxes[order.box].nation)
        else:
            game.put(replace(diplomacy, basing=(*diplomacy.basing, order.box)))

    def offer(self, view: View, decision: GulfAllies, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "box":
            return gulf_boxes(view)
        return range(1, price_of_certainty(view, draft.one("box")) + 1) if draft.one("box") in gulf_boxes(view) else ()


@RULES.on(MAY_ENTER)
def sovereignty(view: View, visit: Visit) -> None:
    box, nation = view.board.boxes.get(visit.place), visit.unit.counter.nation
    if box and box.id in gulf_boxes(view) and nation in gulf_nations(view) and nation != box.nation:
        raise Illegal(f"{visit.unit.name} can't enter another Gulf Ally's Holding Box", "GSR 6.3")
