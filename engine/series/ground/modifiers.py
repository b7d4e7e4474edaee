"""The modifiers to a combat's die roll (SR 9.6)."""

from collections import Counter
from collections.abc import Iterator

from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.ruleset import Gather, Rules, Value
from engine.core.view import View, unchanging
from engine.series.ground.chart import netted_support, several_formations, several_hexes
from engine.series.ground.column import COMBAT_MODIFIERS, has_city, terrain_of
from engine.series.ground.costs import HEIGHTS
from engine.series.ground.support import support_modifiers
from engine.series.state import Battle, Force
from engine.series.territory import controller, destroyed

RULES = Rules(rank=85)

COMBAT_LIGHT = Constant("combat-light")
COMBAT_BUILT_UP = Constant("combat-built-up")
COMBAT_NATIONS = Constant("combat-nations")

# The towns, airfields and installations in a place, each by the word for it.
COVER: Gather[str, str] = Gather()
FORMATIONS: Value[Battle, set[str]] = Value()
MIXED_NATIONS: Value[Battle, Modifier] = Value()


@RULES.on(COMBAT_MODIFIERS)
def combat_support(view: View, battle: Battle) -> tuple[Modifier, ...]:
    """SR 9.6.1"""
    ours = support_modifiers(view, battle.attacker, attacking=True)
    theirs = support_modifiers(view, battle.defender, attacking=False)
    return netted_support(view, (*ours, *theirs))


@RULES.on(COVER)
def printed_on_the_map(view: View, place: str) -> list[str]:
    """A note on the chart leaves petroleum facilities out."""
    hex = view.board.hexes.get(place)
    if hex is None:
        return []
    nuclear = hex.installation == "nuclear"
    found = {"air": hex.air, "port": "port" if hex.port else "", "nuclear": "nuclear site" if nuclear else ""}
    standing = [word for what, word in found.items() if word and not destroyed(view, place, what)]
    return ["town", *standing] if hex.size == "town" else standing


@RULES.on(COMBAT_MODIFIERS)
def buildings(view: View, battle: Battle) -> Iterator[Modifier]:
    if controller(view, battle.target) == battle.defender.side:
        for feature in COVER(view, battle.target):
            yield Modifier(view.const(COMBAT_BUILT_UP), feature, "SR 9.6.2")


@RULES.on(COMBAT_MODIFIERS)
def flanks(view: View, battle: Battle) -> Iterator[Modifier]:
    """SR 9.6.3"""
    hexes = {unit.at for unit in view.pick(battle.attacker.units) if unit.id not in battle.amphibious}
    yield several_hexes(view, len(hexes))


@RULES.on(COMBAT_MODIFIERS)
def mixed_nations(view: View, battle: Battle) -> Iterator[Modifier]:
    blocs = {view.components.nations[unit.counter.nation].bloc for unit in view.pick(battle.attacker.units)}
    if len(blocs) > 1:
        yield MIXED_NATIONS(view, battle, Modifier(view.const(COMBAT_NATIONS), "several nations", "SR 9.6.5"))


@unchanging
def _formations(view: View) -> frozenset[str]:
    """Return the formations that have several counters. A unit that is alone in its own is independent."""
    sizes = Counter(counter.formation for counter in view.components.counters.values() if counter.ground)
    return frozenset(formation for formation, size in sizes.items() if formation and size > 1)


@RULES.on(COMBAT_MODIFIERS)
def coordination(view: View, battle: Battle) -> Iterator[Modifier]:
    """SR 9.6.6"""
    formations = {unit.counter.formation for unit in view.pick(battle.attacker.units)} & _formations(view)
    yield several_formations(view, len(FORMATIONS(view, battle, formations)))


def _infantry_at_home(view: View, battle: Battle, force: Force) -> str:
    """Return the kind of the side's infantry that the terrain suits, or nothing."""
    terrain = terrain_of(view, battle.target)
    units = view.pick(force.units)
    light = any(unit.counter.light and unit.id not in battle.amphibious for unit in units)
    if light and (terrain != "flat" or has_city(view, battle.target)):
        return "light infantry"
    if terrain in HEIGHTS and any("mountain" in unit.counter.traits for unit in units):
        return "mountain infantry"
    return ""


@RULES.on(COMBAT_MODIFIERS)
def infantry_in_its_terrain(view: View, battle: Battle) -> Iterator[Modifier]:
    if kind := _infantry_at_home(view, battle, battle.attacker):
        yield Modifier(-view.const(COMBAT_LIGHT), kind, "SR 9.6.7")
    if kind := _infantry_at_home(view, battle, battle.defender):
        yield Modifier(view.const(COMBAT_LIGHT), f"defending {kind}", "SR 9.6.7")
