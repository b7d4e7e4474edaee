"""The modifiers of the strike and interdiction charts (SR 17.1.3, 17.1.4, 18.2.3.1, 23.4.1, GSR 6.4, 13.3.1)."""

from collections.abc import Iterator

from engine.advanced.air.posts import post_of
from engine.advanced.detection import targeting
from engine.advanced.state import DETECTED
from engine.advanced.strikes.table import AFLOAT, STRIKE_MODIFIERS, Blow
from engine.advanced.supply.status import isolated, out_of_supply
from engine.advanced.targets import GROUND, Target, level
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.ruleset import Rules, Value
from engine.core.view import Unit, View
from engine.iran.state import PERSIAN_GULF
from engine.series.ground.stacking import excess
from engine.series.rolls import modifier
from engine.series.weather import weather

RULES = Rules(rank=160)
RULE = "SR 23.4.1"
# The nations whose HQs defend against missiles.
MISSILE_DEFENSE_NATIONS = ("US", "RU", "PRC")
# Of the HQs that would defend a target against missiles, those that can.
MISSILE_DEFENDERS: Value[Target, list[Unit]] = Value()

STRIKE_TARGETED = Constant("strike-targeted")
STRIKE_OVERSTACKED = Constant("strike-overstacked")
STRIKE_FOREIGN_CRUISE = Constant("strike-foreign-cruise")
STRIKE_REDUCED_HQ = Constant("strike-reduced-hq")
STRIKE_CITY = Constant("strike-city")
STRIKE_BRIDGE = Constant("strike-bridge")
STRIKE_INTERCEPTED = Constant("strike-intercepted")
STRIKE_BUSTING = Constant("strike-busting")
STRIKE_WEATHER = Constants("strike-{}", ("overcast", "storm"))
STRIKE_AAA = Constant("strike-aaa")
STRIKE_STANDOFF_LEG = Constant("strike-standoff-leg")
STRIKE_MISSILE_DEFENSE = Constant("strike-missile-defense")
MISSILE_DEFENSE_HEXES = Constant("missile-defense-hexes")
STRIKE_THAAD = Constant("strike-thaad")
STRIKE_FAR_WEASEL = Constant("strike-far-weasel")
INTERDICTION_HELICOPTER = Constant("interdiction-helicopter")
SHIP_RESTRICTED = Constant("ship-restricted")
SHIP_NAVAL_AIR = Constant("ship-naval-air")
SHIP_CLOSE = Constant("ship-close")
SHIP_POINT = Constant("ship-point")
SHIP_CRUISE = Constant("ship-cruise")


@RULES.on(STRIKE_MODIFIERS)
def on_both_charts(view: View, blow: Blow) -> Iterator[Modifier]:
    yield Modifier(blow.plane.pilot if blow.plane else 0, "pilot skill", RULE)
    yield from blow.burdens
    yield modifier(view, STRIKE_INTERCEPTED, "intercepted", RULE, blow.intercepted)
    yield modifier(view, STRIKE_REDUCED_HQ, "reduced", "SR 18.4", blow.guns and blow.unit and blow.unit.reduced)
    if blow.target.kind == "roads":
        yield modifier(view, INTERDICTION_HELICOPTER, "helicopter", "SR 23.4.4", blow.helicopter)


@RULES.on(STRIKE_MODIFIERS)
def for_the_striker(view: View, blow: Blow) -> Iterator[Modifier]:
    if blow.target.kind == "roads":
        return
    now = weather(view)
    bombardment = blow.ship and blow.target.kind not in AFLOAT
    yield modifier(view, STRIKE_WEATHER["overcast"], now, RULE, now == "overcast" and blow.aircraft)
    hindered = blow.aircraft or blow.guns or bombardment
    yield modifier(view, STRIKE_WEATHER["storm"], now, RULE, now == "storm" and hindered)
    yield modifier(view, STRIKE_FOREIGN_CRUISE, "non-US missile", RULE, blow.cruise and blow.nation != "US")
    yield Modifier(level(view, blow.striker) if blow.ship else 0, "its own Strike marker", "SR 27.4")
    if blow.plane and blow.plane.has("weasel"):
        yield modifier(view, STRIKE_FAR_WEASEL, "from the Indian Ocean", "GSR 13.3.1", blow.plane.stretched)


@RULES.on(STRIKE_MODIFIERS)
def for_the_target(view: View, blow: Blow) -> Iterator[Modifier]:
    target = blow.target
    kind = target.kind
    if kind == "roads":
        return
    crowded = any(excess(view, target.place, side) for side in view.scenario.enemies(blow.side))
    yield modifier(view, STRIKE_OVERSTACKED, "overstacked", RULE, crowded)
    yield modifier(view, STRIKE_TARGETED, "targeted", "SR 20.2.3", targeting(view, blow.side, target.id))
    yield modifier(view, STRIKE_BRIDGE, kind, RULE, kind in ("bridge", "beachhead"))
    yield modifier(view, STRIKE_BUSTING, "missile busting", "SR 26.1.3", kind == "missiles")
    yield modifier(view, STRIKE_AAA, "against AAA", RULE, kind == "aaa")
    if kind in GROUND:
        hex = view.board.hexes.get(target.place)
        on_foot = view.units[target.id].counter.on_foot
        yield modifier(view, STRIKE_CITY, "in a city", RULE, hex and hex.size == "city")
        yield modifier(view, STRIKE_STANDOFF_LEG, "stand-off against leg units", RULE, blow.standoff and on_foot)


def in_restricted_waters(view: View, place: str) -> bool:
    """Return whether a place is the Persian Gulf's boxes or one of its sea hexes (GSR 5.5.6)."""
    return view.board.zone(place) == PERSIAN_GULF and view.board.kind(place) in ("sea", "inshore", "at-sea")


@RULES.on(STRIKE_MODIFIERS)
def against_ships(view: View, blow: Blow) -> Iterator[Modifier]:
    """These come on top of the rest. Patrol boats are never more than area detected (GSR 5.5.2.3)."""
    target = blow.target
    if target.kind not in AFLOAT:
        return
    ship = view.units.get(target.id)
    yield modifier(view, SHIP_RESTRICTED, "Restricted Waters", "SR 17.1.4", in_restricted_waters(view, target.place))
    yield modifier(view, SHIP_NAVAL_AIR, "naval air unit", "SR 17.1.3", blow.plane and blow.plane.naval)
    yield modifier(view, SHIP_POINT, "point detected", "SR 17.1.3", ship and DETECTED in ship.marks)
    yield modifier(view, SHIP_CLOSE, "not stand-off", "SR 17.1.3", blow.aircraft and not blow.standoff)
    yield modifier(view, SHIP_CRUISE, "missile against a ship", "SR 17.1.3", blow.cruise)


def missile_defenders(view: View, side: str, target: Target) -> list[Unit]:
    """Return the HQs that defend a target against a side's missiles (SR 18.2.3.1).

    In a box an HQ guards only itself and the runway that it stands on (GSR 6.2.1).
    """
    if not target.place:
        return []
    places = view.board.within(target.place, view.const(MISSILE_DEFENSE_HEXES))
    near = (unit for place in places for unit in view.at(place) if view.hostile(side, unit.side))
    hqs = [unit for unit in near if unit.counter.kind == "hq" and unit.counter.nation in MISSILE_DEFENSE_NATIONS]
    if view.board.kind(target.place) in ("holding", "off-map"):
        hqs = [hq for hq in hqs if target.id in (hq.id, post_of(view, hq))]
    working = [hq for hq in hqs if not (out_of_supply(view, hq) or isolated(view, hq))]  # SR 19.5, 19.7.2
    return MISSILE_DEFENDERS(view, target, working)


@RULES.on(STRIKE_MODIFIERS)
def against_missiles(view: View, blow: Blow) -> Iterator[Modifier]:
    if not blow.missile:
        return
    box = view.board.boxes.get(blow.target.place)
    defended = bool(missile_defenders(view, blow.side, blow.target))
    yield modifier(view, STRIKE_MISSILE_DEFENSE, "an HQ's missile defense", "SR 18.2.3.1", defended)
    yield modifier(view, STRIKE_THAAD, "THAAD", "GSR 6.4", box and box.nation == "UAE")
