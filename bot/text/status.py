"""How the game stands, as far as a view shows it."""

from collections.abc import Iterator

from bot.messages import Bold, Code, Span
from bot.text.phrases import Line, boats, capital, count, densities, gulf, holder, names, side_title, spans, verdict
from bot.text.registry import SECTIONS, Additions, section
from bot.text.series.movement import bridges_down
from engine.core.errors import listed
from engine.core.view import View
from engine.insurgency.state import is_insurgency
from engine.iran.patrol_boats import boxes_up
from engine.iran.playing_on import may_play_on
from engine.iran.state import MISSILE_POINTS, STRIKE_POINTS, Diplomacy, Missiles, coast_side
from engine.iran.victory import lead, objectives, target
from engine.series.air.airmobile_points import airmobile_limit
from engine.series.beachheads import SpentBeachheads, beachheads
from engine.series.initiative import points_needed
from engine.series.naval.control import sea_control
from engine.series.sequence import first_side
from engine.series.state import (
    AIR_POINTS_LEFT,
    AIRMOBILE_POINTS,
    ALLIED,
    ASW,
    CHEMICAL_POINTS,
    NON_ALLIED,
    REPLACEMENT_POINTS,
    SUBMARINE_THREAT,
    TURN_POINTS,
    VICTORY_POINTS,
    Coalition,
    Conditions,
    Seas,
    Territory,
    side_name,
)
from engine.series.territory import changing_hands, controller

# Shown for each side that has any.
_POINTS = (AIR_POINTS_LEFT, STRIKE_POINTS, CHEMICAL_POINTS, SUBMARINE_THREAT, ASW)
MORE_CONDITIONS: Additions[None, Line] = Additions()
# A variant's own lines take the place of the usual ones.
OTHER_VICTORY: Additions[None, Line] = Additions()


def status(view: View) -> list[Span]:
    """Whose decision it is, and what they can do, is for `prompt` to say."""
    when = f"turn {view.turn} of {view.last_turn}" if view.turn else f"before turn 1 of {view.last_turn}"
    lines: list[Line] = [[Bold(view.scenario.name), f", {when}"]]
    lines.append(
        verdict(view.outcome.winner, view.outcome.reason, view.outcome.rule)
        if view.outcome
        else f"Phase: {view.phase}."
    )
    lines += (*_conditions(view), *_points(view))
    for _, title, lines_of in sorted(SECTIONS, key=lambda each: each[0]):
        if body := list(lines_of(view)):
            lines += ([Bold(title)], *body)
    return spans(lines)


def _conditions(view: View) -> Iterator[Line]:
    now = view.get(Conditions)
    if view.turn or view.phase not in (view.scenario.setup[0].phase, "Bidding for branches", "Set-up"):
        yield f"Weather: {now.weather} ({now.season} season)."
    if view.turn and len(view.scenario.sides) > 1:
        air = f"{holder(now.air_holder)} {now.air_level}" if now.air_holder else "contested"
        first = "" if now.initiative else f", {holder(first_side(view))} first"
        initiative = "" if view.scenario.variant else f"Initiative: {holder(now.initiative)}{first}. "
        yield f"{initiative}In the air: {air}."
    yield from MORE_CONDITIONS(view, None)


def _points(view: View) -> Iterator[Line]:
    tracks = view.components.tracks
    for side in view.scenario.sides:
        parts = [f"{tracks[track].name} {value}" for track in _POINTS if (value := view.track(track, side))]
        for nation, its_side in view.scenario.side_of.items():
            if its_side == side and view.track(AIRMOBILE_POINTS, nation):
                limit = airmobile_limit(view, nation)
                parts.append(f"Airmobile Points ({nation}) {limit.left(view):g} of {limit.most}")
            if its_side == side and (points := view.track(REPLACEMENT_POINTS, nation)):
                parts.append(f"Replacement Points ({nation}) {points}")
        if parts:
            yield f"{side_title(side)}: {', '.join(parts)}."


@section("At sea", rank=40)
def _seas(view: View) -> Iterator[Line]:
    if is_insurgency(view):
        return
    board = view.board
    for zone in (box.zone for box in board.boxes_of("at-sea") if box.zone and len(view.scenario.sides) > 1):
        at_sea, inshore = (holder(sea_control(view, board.box_in(zone, kind))) for kind in ("at-sea", "inshore"))
        yield f"{gulf(zone)}: at sea {at_sea}, inshore {inshore}; patrol boats {boats(boxes_up(view, zone))}."
    if mines := view.get(Seas).mines:
        yield f"Mines: {', '.join(f'{view.name(at)} ({densities(markers)})' for at, markers in mines.items())}."


@section("Naval SSMs", rank=60)
def _missiles(view: View) -> Iterator[Line]:
    sites, groups = view.get(Missiles).sites, dict[str, list[str]]()
    for hex, site in sites.items():
        if site.detected:
            label = "detected and damaged" if site.damaged else "detected"
        elif site.revealed:
            label = "revealed as a dummy" if site.real is False else "revealed as real"
        else:
            label = {None: "hidden", True: "hidden, real", False: "hidden, dummy"}[site.real]
        groups.setdefault(label, []).append(hex)
    if sites and coast_side(view) in view.scenario.sides:
        yield f"{count(view.track(MISSILE_POINTS, coast_side(view)), 'missile')} to fire."
    yield from (f"{capital(label)}: {' '.join(hexes)}" for label, hexes in sorted(groups.items()))


@section("On land", rank=70)
def _land(view: View) -> Iterator[Line]:
    territory = view.get(Territory)
    if boxes := [box for box in view.get(Coalition).boxes if view.board.zone(box)]:
        yield f"Gulf Allies open to the Allies: {names(view.components, boxes)}."
    if hosts := [box for box in view.get(Diplomacy).basing if box not in boxes]:
        yield f"Gulf Allies that have opened only their airbases: {names(view.components, hosts)}."
    if beachheads(view):
        yield f"Beachheads: {names(view.components, beachheads(view))}."
    for id, turn in view.get(SpentBeachheads).until.items():
        if turn > view.turn and id not in view.units:
            yield f"{view.name(id)} may be placed again from turn {turn}."
    for place, marker in territory.clearing.items():
        value = "" if marker.value is None else f" (marker {marker.value})"
        yield f"{side_title(marker.side)} units are clearing {view.name(place)}{value}."
    for side in view.scenario.belligerents:
        if entered := [place for place, claimant in changing_hands(view).items() if claimant == side]:
            places = names(view.components, entered)
            yield f"Entered, and {side_name(side)} at the end of the turn unless an enemy enters first: {places}."
    yield from bridges_down(view)


def _race_for_the_initiative(view: View) -> Iterator[Line]:
    """Show this turn's points while they will decide who has the next turn's initiative."""
    if view.outcome or not 0 < view.turn < view.last_turn or (needed := points_needed(view, view.turn + 1)) is None:
        return
    score = ", ".join(f"{holder(side)} {view.track(TURN_POINTS, side)}" for side in view.scenario.sides)
    taker = f"a side that alone reaches {needed} (SR 5.1.1)" if needed else "the side that scores more (SR 5.1.2)"
    yield f"Scored this turn: {score}. The next initiative goes to {taker}."


@section("Victory", rank=80)
def _victory(view: View) -> Iterator[Line]:
    scenario = view.scenario
    if other := OTHER_VICTORY(view, None):
        yield from other
        return
    yield f"{scenario.summary.removesuffix('.')} ({scenario.rule})."
    if levels := scenario.special_rules.get("victory-level"):
        yield f"It takes a final lead of {min(int(level.value) for level in levels)} points; less is a draw."
    if may_play_on(view) and view.turn >= view.last_turn - 1 and not view.outcome:
        yield ["To play on after the last turn, both sides agree to ", Code("extend"), " before it ends."]
    if needed := view.fixed("automatic-victory", ALLIED):
        yield f"With a lead of {needed} and no real Naval SSM left, the Allies roll each turn to win outright."
    score = ", ".join(f"{holder(side)} {view.track(VICTORY_POINTS, side)}" for side in scenario.sides)
    ahead = f" ({holder(ALLIED if lead(view) > 0 else NON_ALLIED)} lead {abs(lead(view))})"
    yield f"Victory points: {score}{ahead if levels and lead(view) else ''}."
    yield from _race_for_the_initiative(view)
    if port := target(view):
        yield f"The {'' if view.outcome else 'secret '}target is {view.name(port)}."
    goals = objectives(view)
    for side in scenario.sides:
        held = [view.name(goal) for goal in goals if controller(view, goal) == side]
        yield f"Objectives in {holder(side)} hands: {listed(held, 'and', len(goals)) or 'none'}."
