"""SS4 4.25: the US Army of 2030. Its units are rows in the schedules; here are its corps and its modular brigades."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.headquarters import SUBORDINATE
from engine.advanced.supply.isolation import LIFELINES
from engine.advanced.supply.lines import DRAWS_ON
from engine.advanced.supply.sources import of_kind
from engine.components.counters import Counter
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules
from engine.core.state import Corner, Decision
from engine.core.view import Unit, View
from engine.options.common import any_game, scheduled
from engine.options.ground import light_artillery
from engine.players.advice import ADVISED_FIRST
from engine.series.decisions import Replacements
from engine.series.ground.column import COMBAT_MODIFIERS
from engine.series.ground.modifiers import FORMATIONS
from engine.series.rolls import modifier
from engine.series.sequence import OPENED
from engine.series.state import ALLIED, Battle, Coalition

CORPS = {"xviii": "HQ-XVIII", "iii": "HQ-III"}
OPTION = Option(
    "ss4-4.25",
    "The US Army of 2030",
    "US divisions gain cavalry, light tanks and artillery; the 11th Airborne and a corps HQ (xviii or iii) join them.",
    lambda scenario: any_game(scenario) and scheduled("ss4-4.25")(scenario),
    Rules(light_artillery.RULES),
    chosen_by=ALLIED,
    values=tuple(CORPS),
    group="forces",
    rank=790,
)
RULE = "SS4 4.25.1.2"

CORPS_DIVISIONS = Constant("corps-divisions")
MODULAR_DIVISIONS = Constant("modular-divisions")


@dataclass(frozen=True, slots=True)
class Corps(Corner):
    """These are the divisions that the player has put under the corps HQ."""

    tag = "corps"
    divisions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Assign(Order):
    tag = "subordinate"
    summary = "Put up to three US divisions under the corps HQ"
    example = "subordinate HQ-82 HQ-101"
    grammar = (Slot("units", "unit", "the HQ or any unit of each division", many=True),)
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CorpsAssigned(Event):
    tag = "corps-assigned"
    divisions: tuple[str, ...]


def _division(counter: Counter) -> str:
    return counter.division if counter.nation == "US" else ""


def under_the_corps(view: View) -> tuple[str, ...]:
    """Return the corps's divisions. Until the player says otherwise, they are the first whose HQs arrived."""
    arrived = (_division(unit.counter) for unit in view.units.values() if unit.counter.kind == "hq")
    return view.get(Corps).divisions or tuple(filter(None, arrived))[: view.const(CORPS_DIVISIONS)]


@OPTION.rules.on(OPENED)
def one_corps(game: Game, _: None) -> None:
    """Only one corps HQ comes, and the others are diverted (SS4 4.25.1.1)."""
    elsewhere = (id for value, id in CORPS.items() if value != game.option(OPTION.id))
    coalition = game.get(Coalition)
    game.put(replace(coalition, diverted=(*coalition.diverted, *elsewhere)))


@OPTION.rules.on(SUBORDINATE)
def by_assignment(view: View, pair: tuple[Counter, Counter], usual: bool) -> bool:
    unit, hq = pair
    return _division(unit) in under_the_corps(view) if hq.id in CORPS.values() else usual


@OPTION.rules.answer(Replacements, Assign)
class Subordinate(Answer[Replacements, Assign]):
    def check(self, view: View, decision: Replacements, order: Assign) -> None:
        if not any(unit.id in CORPS.values() for unit in view.forces(decision.side)):
            raise Illegal("You have no corps HQ in play", RULE)
        units, most = view.own(decision.side, order.units), view.const(CORPS_DIVISIONS)
        if stray := next((unit for unit in units if not _division(unit.counter)), None):
            raise Illegal(f"{stray.name} is not of a US Army division", RULE)
        if len(divisions := {unit.counter.division for unit in units}) > most:
            raise Illegal(f"A corps HQ commands {most} divisions at most", RULE)
        if divisions == set(under_the_corps(view)):
            raise Illegal("Those are the corps' divisions already", RULE)

    def apply(self, game: Game, decision: Replacements, order: Assign) -> None:
        divisions = tuple(dict.fromkeys(unit.counter.division for unit in game.pick(order.units)))
        game.put(Corps(divisions))
        game.tell(CorpsAssigned(divisions))

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if unit.counter.kind == "hq" and _division(unit.counter)]


@OPTION.rules.on(DRAWS_ON)
def any_hq(view: View, pair: tuple[Unit, Unit], usual: bool) -> bool:
    """A US unit can draw on any HQ (SS4 4.25.2)."""
    return usual or pair[0].counter.nation == "US"


@OPTION.rules.on(LIFELINES)
def a_path_to_any_hq(view: View, unit: Unit) -> list[str]:
    """Any other HQ keeps a US unit from isolation, as a Supreme HQ would (SS4 4.25.2)."""
    hqs = of_kind(view, unit.side, "hq") if unit.counter.nation == "US" else []
    return [hq.at for hq in hqs if hq.id != unit.id]


def _divisions(view: View, fought: Battle) -> list[str]:
    """Return the divisions in a battle, by their formations' names."""
    counters = (unit.counter for unit in view.pick(fought.attacker.units))
    return list(dict.fromkeys(counter.formation for counter in counters if _division(counter)))


@OPTION.rules.on(FORMATIONS)
def modular(view: View, fought: Battle, formations: set[str]) -> set[str]:
    """The divisions have a modifier of their own, and so count as one formation."""
    return formations - set(_divisions(view, fought)[1:])


@OPTION.rules.on(COMBAT_MODIFIERS)
def several_divisions(view: View, fought: Battle) -> Iterator[Modifier]:
    yield modifier(view, MODULAR_DIVISIONS, "several US divisions", "SS4 4.25.2", len(_divisions(view, fought)) > 1)


@OPTION.rules.on(ADVISED_FIRST)
def advice(view: View, decision: Decision) -> Iterator[Order]:
    """Divisions change places when one is ashore without the corps, and one under it is not."""
    if not isinstance(decision, Replacements):
        return
    troops = (unit for unit in view.forces(decision.side) if unit.counter.nation == "US" and unit.counter.division)
    ashore = {unit.counter.division: unit.id for unit in troops if unit.at in view.board.hexes}
    if not ashore.keys() <= (under := set(under_the_corps(view))) and not under <= ashore.keys():
        yield Assign(tuple(ashore.values())[: view.const(CORPS_DIVISIONS)])
