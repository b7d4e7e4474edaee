"""Words for what this theater adds: the Gulf Allies, patrol boats, mines, missiles and strikes."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, boats, chance, count, gulf, holder, name, names, place, rolled
from bot.text.prompts import first_words
from bot.text.registry import REASONS, asks, merges, tells
from engine.components import Components
from engine.components.vocabulary import Constant
from engine.core.dice import net
from engine.core.errors import listed
from engine.core.view import View
from engine.insurgency.state import is_insurgency
from engine.iran import decisions, events
from engine.iran.gulf_allies import closed_boxes, pressure_modifiers
from engine.iran.missiles.firing import SEA_MISSILES_MOST, VOYAGE_MISSILE
from engine.iran.missiles.placement import MISSILE_EXCHANGE, MISSILE_SET, MISSILE_SET_REAL, SETS, gulf_of, legal_sites
from engine.iran.missiles.sites import MISSILE_DETECTED
from engine.iran.orders import Detect, Fire, Pressure, Sortie, Strike
from engine.iran.patrol_boats import boxes_up
from engine.iran.playing_on import LastTurnSet
from engine.iran.sorties import SORTIE_HITS, SUBMARINE_HITS
from engine.iran.state import DETECTION_ATTEMPTS, MISSILE_POINTS, STRIKE_POINTS, Diplomacy, Missiles
from engine.iran.strikes import STRIKE_MOST
from engine.iran.victory import objectives
from engine.iran.weather import SEASON_MODIFIER
from engine.series.air.flights import AIRMOBILE_HEXES
from engine.series.air.points import has_air_units, superiority
from engine.series.naval.control import SEA_ALLIED_FROM, SEA_CONTROL_MODIFIERS, boxes_to_roll
from engine.series.naval.voyages import VOYAGE_ARRIVES
from engine.series.state import AIR_POINTS_LEFT, SUBMARINE_THREAT

_SITE_CHANGES = {
    "detected": "is real, and is detected: it can now be struck",
    "dummy": "was a dummy, and is removed",
    "damaged": "is damaged",
    "destroyed": "is destroyed",
    "overrun": "is overrun and destroyed",
    "repaired": "is repaired",
}
REASONS.update(
    base="it is the best placed for the fighting",
    convert="Strike Points can hit boats and missiles, and you keep your lead in the air",
    detect="a missile has to be found before it can be struck",
    fire="a missile is best spent on ships that are coming in",
    mine="the enemy's ships have to pass there",
    pressure="a Gulf Ally's bases put your forces near the fighting",
    sortie="that ship is the most valuable within reach",
    target="it is drawn at random, so that nobody can guess it",
    transfer="the boats are of no use in the other gulf",
    weather="bad weather hampers the invader most",
)


@tells(events.BaseChosen)
def base_chosen(components: Components, event: events.BaseChosen) -> Iterator[str]:
    yield f"The Allies stage from the {name(components, event.box)} Holding Box."


@tells(events.TargetChosen)
def target_chosen(components: Components, event: events.TargetChosen) -> Iterator[str]:
    yield f"Your secret target is {name(components, event.port)}."


@tells(events.BoatsChanged)
def boats_changed(components: Components, event: events.BoatsChanged) -> Iterator[str]:
    why = f": {event.why}" if event.why else ""
    yield f"{gulf(event.zone)} patrol boats go from {boats(event.before)} to {boats(event.after)}{why}."


@tells(events.Struck)
def struck(components: Components, event: events.Struck) -> Iterator[str]:
    target = place(components, event.target)
    target = f"the Naval SSM in {target}" if event.target in components.board.hexes else target
    if event.roll is None:
        yield f"The strike on {target} was turned back by air defense."
        return
    points = (
        count(event.points, "point") if event.points == event.assigned else f"{event.points} of {event.assigned} points"
    )
    yield f"Strike on {target} with {points}, on {event.points} or less (GSR 13.2.3):"
    yield from rolled(event.roll, count(event.hits, "hit") if event.hits else "a miss")


@tells(events.LayoutChanged)
def layout_changed(components: Components, event: events.LayoutChanged) -> Iterator[str]:
    yield f"Your real Naval SSMs: {', '.join(event.real) or 'none'}."
    yield f"Your dummies: {', '.join(event.dummy) or 'none'}."


@merges(events.LayoutChanged)
def latest_layout(first: events.LayoutChanged, second: events.LayoutChanged) -> events.LayoutChanged:
    return second


@tells(events.SitesPlaced)
def sites_placed(components: Components, event: events.SitesPlaced) -> Iterator[str]:
    yield f"Naval SSM markers, real or dummy, lie face down in {', '.join(event.hexes)}."


@tells(events.SiteChanged)
def site_changed(components: Components, event: events.SiteChanged) -> Iterator[str]:
    yield f"The Naval SSM in {name(components, event.hex)} {_SITE_CHANGES[event.change]}."


@tells(events.MissileFired)
def missile_fired(components: Components, event: events.MissileFired) -> Iterator[str]:
    aim = {"sea-control": "to contest", "movement": "at ships bound for", "ship": "at"}[event.against]
    yield f"The Naval SSM in {name(components, event.site)} fires {aim} {place(components, event.at)} (GSR 5.5.3.5)."


@asks(decisions.StagingChoice, "choose a Gulf Ally to stage from")
def staging(view: View, decision: decisions.StagingChoice) -> Iterator[Line]:
    yield "Your airborne units and helicopters start in its Holding Box. Paradrops reach anywhere from it."
    if decision.boxes > 1:
        yield f"You get {decision.boxes} boxes, and choose them one at a time."
    goals = [goal for goal in objectives(view) if goal in view.board.hexes]
    for box in closed_boxes(view):
        gates = view.board.gates.get(box, {}).items()
        flights = [cost + view.board.distance(gate, goal) for gate, cost in gates for goal in goals]
        reach = f", {min(flights)} hexes' flight from the nearest objective" if flights else ""
        yield ["  ", Code(box), f": on the {gulf(view.board.zone(box))}{reach}"]
    yield f"Helicopters carry infantry {view.const(AIRMOBILE_HEXES)} hexes."


@asks(decisions.TargetChoice, "choose a target port in secret")
def target_choice(view: View, decision: decisions.TargetChoice) -> Iterator[Line]:
    yield f"Pick {names(view.components, objectives(view), 'or')}. You win if you hold it when the game ends."
    yield "The other side learns it only then."


@asks(decisions.WeatherChoice, "choose the season and the opening weather")
def weather_choice(view: View, decision: decisions.WeatherChoice) -> Iterator[Line]:
    yield (
        f"Season: dry ({view.const(SEASON_MODIFIER['dry']):+} to weather rolls) "
        f"or wet ({view.const(SEASON_MODIFIER['wet']):+}, "
        "and the rivers run). High rolls are bad weather."
    )
    if is_insurgency(view):
        yield "Weather: clear, overcast or storm. Bad weather hampers the COIN side's flying, and a storm slows all."
        return
    effect = "hampers strikes and detection" if view.scenario.advanced else "hampers helicopters"
    if not has_air_units(view):
        effect = f"cuts your Air Points and {effect}"
    yield (
        f"Weather: clear, overcast or storm. Bad weather {effect}. "
        "A storm stops all landings, but costs you your opening mines (GSR 4.1)."
    )


@asks(decisions.GulfAllies, "press the Gulf Allies to join", done="Ask no more")
def gulf_allies(view: View, decision: decisions.GulfAllies) -> Iterator[Line]:
    yield "Each is asked for its airbases, then to intervene, which opens its Holding Box. A refusal is final."
    for box in first_words(view, Pressure):
        stage = "to intervene" if box in view.get(Diplomacy).basing else "for its airbases"
        yield ["  ", Code(box), f" {stage}: {chance(-net(pressure_modifiers(view, Pressure(box))))}"]
    yield ["Add ", Code("vp 3"), " to give the enemy 3 victory points; each takes 1 off the roll (GSR 17.4.1)."]


@asks(decisions.MineLaying, "lay a mine")
def mine_laying(view: View, decision: decisions.MineLaying) -> Iterator[Line]:
    yield f"It goes in a sea hex or a coastal hex of the {gulf(decision.zone)}."
    yield "On the coast it also covers the sea hexes beside it. Ships must roll to enter or leave those (SR 7.5.3)."


@asks(decisions.MissilePlacement, "hide the Naval SSMs", done="Finish hiding")
def missile_placement(view: View, decision: decisions.MissilePlacement) -> Iterator[Line]:
    size, real, layout = view.const(MISSILE_SET), view.const(MISSILE_SET_REAL), view.get(Missiles).layout
    yield (
        f"Each of two sets has {size} markers, {real} of them real; {view.const(MISSILE_EXCHANGE)} real one may "
        "change sets. The Allies see where markers lie, but not which are real."
    )
    for zone, title in SETS.items():
        hidden = [is_real for hex, is_real in layout.items() if gulf_of(view, hex) == zone]
        free = [hex for hex in legal_sites(view) if gulf_of(view, hex) == zone and hex not in layout]
        yield f"The {title} set has {sum(hidden)} real and {count(hidden.count(False), 'dummy', 'dummies')}."
        if len(hidden) < size:
            yield f"  Free hexes: {' '.join(free)}"


@asks(decisions.Conversion, "turn Air Points into Strike Points?", done="Keep the Air Points")
def conversion(view: View, decision: decisions.Conversion) -> Iterator[Line]:
    side = decision.side
    points = {each: view.track(AIR_POINTS_LEFT, each) for each in view.scenario.sides}
    yield (
        f"You have {count(points[side], 'Air Point')} against {points[view.enemy(side)]}, "
        f"and {count(view.track(STRIKE_POINTS, side), 'Strike Point')}."
    )
    yield f"Strike Points hit patrol boats and detected missiles. Each costs {count(decision.rate, 'Air Point')}."
    by_level: dict[str, list[int]] = {}
    for given in range(decision.rate, points[side] + 1, decision.rate):
        result = superiority(view, {**points, side: points[side] - given})
        by_level.setdefault(f"{holder(result.side)} {result.level}" if result.side else "contested air", []).append(
            given
        )
    for level, amounts in by_level.items():
        yield f"  Giving up {'-'.join(map(str, sorted({amounts[0], amounts[-1]})))} leaves {level}."


def _launchers(view: View, side: str) -> Iterator[Line]:
    sites = view.get(Missiles).sites
    if ready := [hex + "*" * sites[hex].revealed for hex in first_words(view, Fire)]:
        known = " (* already revealed)" * any("*" in hex for hex in ready)
        yield f"You have {count(view.track(MISSILE_POINTS, side), 'missile')}. Ready: {', '.join(ready)}{known}."
    else:
        # The question is put even so, since skipping it would tell the Allies which markers are dummies.
        yield "None of your real markers can fire. The Allies do not know that."


@asks(decisions.SeaDenial, "fire missiles against sea control?", done="Hold fire")
def sea_denial(view: View, decision: decisions.SeaDenial) -> Iterator[Line]:
    yield (
        f"Each missile is -1 to a box's roll, at most {view.const(SEA_MISSILES_MOST)} a box. "
        f"The Allies take a box on {view.const(SEA_ALLIED_FROM)} or more. So far:"
    )
    for box in boxes_to_roll(view):
        yield ["  ", Code(box), f" rolls at {net(SEA_CONTROL_MODIFIERS(view, box)):+}"]
    yield from _launchers(view, decision.side)


@asks(
    decisions.Interception,
    lambda view, asked: f"fire at ships bound for {place(view.components, asked.to)}?",
    done="Hold fire",
)
def interception(view: View, decision: decisions.Interception) -> Iterator[Line]:
    yield f"Putting to sea: {names(view.components, decision.units)}."
    fate = "turn back or take a Strike marker" if view.scenario.advanced else "turn back"
    yield (
        f"A missile forces a roll to get through, at {view.const(VOYAGE_MISSILE):+}; "
        f"they {fate} on {view.const(VOYAGE_ARRIVES) + 1} or more (GSR 5.5.3.5.2)."
    )
    yield from _launchers(view, decision.side)


@asks(decisions.Detection, "search for Naval SSMs", done="End searches")
def detection(view: View, decision: decisions.Detection) -> Iterator[Line]:
    sites, attempts = view.get(Missiles).sites, view.track(DETECTION_ATTEMPTS, decision.side)
    yield (
        f"You have {count(attempts, 'attempt')} left, each with a {chance(view.const(MISSILE_DETECTED))} chance. "
        "A dummy that is found is removed; a real marker can then be struck."
    )
    hexes = [hex + "*" * sites[hex].revealed for hex in first_words(view, Detect)]
    yield f"Undetected: {', '.join(hexes)}{' (* known to be real)' * any('*' in hex for hex in hexes)}."


@asks(decisions.Strikes, "spend Strike Points", done="End strikes")
def strikes(view: View, decision: decisions.Strikes) -> Iterator[Line]:
    yield (
        f"You have {count(view.track(STRIKE_POINTS, decision.side), 'Strike Point')}, at most "
        f"{view.const(STRIKE_MOST)} a target. A roll of that many or less hits; under half of it hits twice."
    )
    for target in first_words(view, Strike):
        if site := view.get(Missiles).sites.get(target):
            state = f"a Naval SSM, {count(2 - site.damaged, 'hit')} from destroyed"
        else:
            boxes = boxes_up(view, view.board.zone(target))
            state = f"at {boats(boxes)}, {count(boxes, 'hit')} from gone. Until then nobody can land from that gulf."
        yield ["  ", Code(target), f": {state}"]


def sortie_targets(view: View, constant: Constant) -> Iterator[Line]:
    if view.scenario.advanced:
        yield "It is a strike on a detected ship. A hit is a Strike marker, and a total of 3 sinks it (SR 27.4)."
    else:
        yield f"With a {chance(view.const(constant))} chance, the ship is damaged and goes back to Diego Garcia."
    for ship in view.pick(first_words(view, Sortie)):
        cargo = listed((unit.id for unit in view.at(ship.id)), "and")
        yield ["  ", Code(ship.id), f" in {place(view.components, ship.at)}{f', carrying {cargo}' * bool(cargo)}"]


@asks(decisions.SubmarineSortie, "send a submarine against a ship?", done="No sortie")
def submarine_sortie(view: View, decision: decisions.SubmarineSortie) -> Iterator[Line]:
    threat = view.track(SUBMARINE_THREAT, decision.side)
    yield f"It lowers your Submarine Threat, which hinders the Allies at sea, from {threat} to {threat - 1}."
    yield from sortie_targets(view, SUBMARINE_HITS)


@asks(decisions.BoatSortie, "send patrol boats against a ship?", done="No sortie")
def boat_sortie(view: View, decision: decisions.BoatSortie) -> Iterator[Line]:
    if view.scenario.advanced:
        yield "Each gulf's boats may sortie in each round of surface combat, but the ships there can then strike back."
    else:
        yield "Each gulf's boats may sortie after every combat segment, at no cost."
    yield from sortie_targets(view, SORTIE_HITS)


@tells(LastTurnSet)
def last_turn_set(components: Components, event: LastTurnSet) -> Iterator[str]:
    yield f"By agreement, the game now ends after turn {event.turn}."
