"""What this theater changes in ground combat (GSR 2.2, 2.4, 5.1, 7.1-7.3)."""

from collections.abc import Iterator

from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.iran.gulf_allies import gulf_nations
from engine.iran.state import IRAN, Missiles
from engine.series.beachheads import beachheads
from engine.series.clearing import CLEARING_MODIFIERS, Operation, recapturing
from engine.series.ground.column import COMBAT_MODIFIERS
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.ground.modifiers import COVER, FORMATIONS, MIXED_NATIONS
from engine.series.ground.retreat_paths import FRIENDLY_EDGES
from engine.series.state import Battle, Territory
from engine.series.territory import controller, destroyed, ground_units

RULES = Rules(rank=50)

MIXED_STACK = Constant("mixed-stack")
CLEARING_IRAN = Constant("clearing-iran")
COMBAT_GULF_ALLIES = Constant("combat-gulf-allies")
COMBAT_CHINA = Constant("combat-china")
COMBAT_RIVALRY = Constant("combat-rivalry")


@RULES.on(FRIENDLY_EDGES)
def friendly_edges(view: View, side: str) -> list[str]:
    """Return the places that count as the side's friendly map edge (GSR 2.2).

    Any airbase stands in for Airbase Supply, except in the Advanced Game, which has markers for that.
    """
    if side != view.allied:
        return [id for id, hex in view.board.hexes.items() if hex.off_map]
    hexes = view.board.hexes
    held = [hexes[id] for id in view.get(Territory).control if id in hexes and controller(view, id) == side]
    ports = (hex.id for hex in held if hex.port and not destroyed(view, hex.id, "port"))
    airbases = (hex.id for hex in held if hex.air == "airbase" and not view.scenario.advanced)
    return [*beachheads(view), *ports, *airbases]


@RULES.on(CLEARING_MODIFIERS)
def paramilitaries(view: View, operation: Operation) -> Iterator[Modifier]:
    """They do not hinder those who retake their own country (SR 8.4.1.6)."""
    found = view.board.hexes.get(operation.place) or view.board.boxes[operation.place]
    if found.nation == IRAN and not recapturing(view, operation):
        yield Modifier(view.const(CLEARING_IRAN), "in Iran", "GSR 2.4")


@RULES.on(EFFICIENCY)
def mixed_stack(view: View, unit: Unit, rating: int) -> int:
    """Lower the Efficiency of a mixed stack (GSR 5.1). A Holding Box is a country, not a stack."""
    blocs = {view.components.nations[other.counter.nation].bloc for other in ground_units(view, unit.at, unit.side)}
    mixed = len(blocs) > 1 and view.board.kind(unit.at) in ("land", "island")
    return rating + view.const(MIXED_STACK) * mixed


@RULES.on(COVER)
def missile_site(view: View, place: str) -> list[str]:
    """A Naval SSM marker is an installation (GSR 5.5.3), unless it has been shown to be a dummy."""
    site = view.get(Missiles).sites.get(place)
    return ["Naval SSM site"] if site and (not site.revealed or site.real) else []


@RULES.on(MIXED_NATIONS)
def awkward_partners(view: View, battle: Battle, usual: Modifier) -> Modifier:
    nations = {unit.counter.nation for unit in view.pick(battle.attacker.units)}
    from_the_gulf = nations.intersection(gulf_nations(view))
    if from_the_gulf and from_the_gulf != nations:
        return Modifier(view.const(COMBAT_GULF_ALLIES), "Gulf Ally with other Allied units", "GSR 7.1")
    if "PRC" in nations:
        return Modifier(view.const(COMBAT_CHINA), "China with another nation", "SR 9.6.5")
    return usual


@RULES.on(COMBAT_MODIFIERS)
def interservice_rivalry(view: View, battle: Battle) -> Iterator[Modifier]:
    """Iran's branches coordinate badly."""
    branches = {unit.counter.branch for unit in view.pick(battle.attacker.units) if unit.counter.nation == IRAN}
    if len(branches) > 1:
        yield Modifier((len(branches) - 1) * view.const(COMBAT_RIVALRY), "interservice rivalry", "GSR 7.2")


@RULES.on(FORMATIONS)
def corps_independents(view: View, battle: Battle, formations: set[str]) -> set[str]:
    """A corps' independent units are a formation, except beside another unit of that corps (GSR 7.3)."""
    counters = [unit.counter for unit in view.pick(battle.attacker.units) if unit.counter.corps]
    represented = {counter.corps for counter in counters if counter.formation}
    return formations | {counter.corps for counter in counters if counter.corps not in represented}
