"""The order of battle as it stands, place by place."""

from collections.abc import Iterable, Iterator

from bot.messages import Bold, Code, Span
from bot.text.phrases import Line, count, side_title, spans, values
from bot.text.registry import MARKS, Additions
from bot.text.targets import MARKERS, RATINGS_KEY, base_title, ratings, roster, target_lines, target_name
from engine.advanced import state as advanced
from engine.advanced.air.forces import BOX_NAMES, Plane, based_at, planes, require_flyable
from engine.advanced.air.posts import post_of
from engine.advanced.air.state import AirBox
from engine.advanced.air.umbrella import NAVAL_AAA, NAVAL_DETECTION, NAVAL_SAMS, naval_row
from engine.advanced.damage.state import Damage
from engine.advanced.detection import strike_targets
from engine.advanced.headquarters import uses_left
from engine.advanced.targets import known, runways_in
from engine.core.errors import Malformed, Refusal
from engine.core.ruleset import allowed
from engine.core.state import ARRIVING, ELIMINATED
from engine.core.view import Unit, View
from engine.insurgency.state import DAC, is_cadre, shown, strength
from engine.iran.state import IRAN
from engine.notation import clean, did_you_mean, find_places, find_unit, quoted
from engine.series import state
from engine.series.air.points import has_air_units
from engine.series.air.ship_lift import airlift_of
from engine.series.beachheads import SpentBeachheads
from engine.series.covered import Covered, covered_at
from engine.series.ground.efficiency import efficiency
from engine.series.ground.stacking import capacity
from engine.series.reinforcements import schedule

MARKS.update(
    {
        state.MOVED: "has moved",
        state.FOUGHT: "has fought",
        state.RETREATED: "has retreated",
        state.FLOWN: "has flown",
        state.FLOWN_TWICE: "has flown twice",
        state.BY_AIR: "came by air",
        state.BY_ASSAULT: "made an amphibious assault",
        state.DAMAGED: "damaged",
        **dict(zip(advanced.STRIKE_MARKS, MARKERS[1:], strict=False)),
        advanced.AREA_DETECTED: "area detected",
        advanced.UNSUPPLIED: "out of supply",
    }
)
_OFF_THE_BOARD = {ARRIVING: "To be placed", ELIMINATED: "Eliminated"}
_AIR = {"air", "aircraft", "planes"}
_KEY = "Values are attack-defense-movement; E is Efficiency."
# What an HQ or artillery unit does in place of giving support.
OTHER_FIRES: Additions[Unit, str] = Additions()
# It is given the sides whose air units were listed.
AFTER_AIR_UNITS: Additions[set[str], Line] = Additions()


def unit_list(view: View, where: str = "") -> list[Span]:
    """List the units of `where`, which is a place, a unit or a side as typed, or else everyone's.

    This can raise a Refusal.
    """
    typed, everyone = clean(where), list(view.units.values())
    sides = _sides(view)
    if not typed or typed in sides:
        chosen = sides.get(typed) or sorted(view.scenario.belligerents, key=lambda side: side != view.side)
        units = [unit for side in chosen for unit in everyone if unit.side == side]
        units = units or [unit for unit in everyone if typed == "iran" and unit.counter.nation == IRAN]
        lines = [*_listing(view, units)] or ["No such units are in play yet."]
        air: list[Line] = [[Code("units air"), " lists the air units."]] if planes(view) else []
        return spans([*lines, *_damage(view), *air])
    if (aloft := _in_the_air(view, typed, sides)) is not None:
        return spans(aloft)
    if typed in ("targets", "target") and view.scenario.advanced:
        return spans(_targets(view))
    if typed in ("damage", "damaged", "installations"):
        return spans([*_damage(view)] or ["Nothing is damaged."])
    try:
        found = _named(view, where)
    except Malformed as refusal:
        advice = did_you_mean(typed, sides) or refusal.advice
        raise Malformed(f"I know no place, unit or side called {quoted(where)}", advice=advice) from None
    if found[0] in view.components.counters:
        wing = (plane for plane in planes(view).values() if plane.base == found[0])
        return spans([*_profile(view, found[0]), *air_listing(view, wing)])
    units = [unit for unit in everyone if view.place_of(unit) in found]
    lines = [*_listing(view, units)] or [f"There are no units at {' or '.join(map(view.name, found))}."]
    bases = {*(unit.id for unit in units), *(place for place in found if runways_in(view, place))}
    based = (plane for plane in planes(view).values() if plane.base in bases)
    return spans([*lines, *air_listing(view, based), *_damage(view, found)])


def _in_the_air(view: View, typed: str, sides: dict[str, list[str]]) -> list[Line] | None:
    """List air units for `air` (with or without a side or a base), an air unit or a type. Otherwise return None."""
    words = typed.split()
    rest = " ".join(word for word in words if word not in _AIR)
    if rest in ("home", "russia", "china", "prc", "russia/prc") and view.scenario.advanced:
        return [*air_listing(view, based_at(view, advanced.HOME_BASE))] or ["No air units are based there."]
    if not _AIR.isdisjoint(words) and (not rest or rest in sides):
        chosen = sides.get(rest, view.scenario.sides)
        flight = [plane for plane in planes(view).values() if plane.side in chosen]
        none = (
            "No such air units are in play." if has_air_units(view) else "This game has Air Points, and no air units."
        )
        return [*air_listing(view, flight)] or [none]
    if not view.scenario.advanced:
        return None
    key = _squeezed(rest)
    if id := next((id for id in view.components.aircraft if clean(id) == rest), None):
        return [*air_profile(view, id)]
    alike = (p for p in planes(view).values() if key in (_squeezed(p.counter.type), _squeezed(p.base)))
    return [*air_listing(view, (p for p in alike if rest != typed or key != _squeezed(p.base)))] or None


def _targets(view: View) -> Iterator[Line]:
    for side in [view.side] if view.side else view.scenario.sides:
        yield [Bold(f"Targets that the {state.side_name(side)} side has detected")]
        yield from target_lines(view, strike_targets(view, side), most=None)


def _squeezed(word: str) -> str:
    return "".join(filter(str.isalnum, word.lower()))


def _damage(view: View, places: tuple[str, ...] = ()) -> Iterator[Line]:
    """Yield the damage to installations, roads and bridges, everywhere or in these places."""
    damage = view.get(Damage)
    ids = [id for id in {**damage.levels, **damage.targeted} if not places or known(view, id).place in places]
    if ids:
        yield [Bold("Damaged or targeted")]
    for id in ids:
        facts = [MARKERS[damage.levels[id]]] if id in damage.levels else []
        facts += [fact for fact, ids in (("beyond repair", damage.ruined), ("targeted", damage.targeted)) if id in ids]
        yield ["  ", Code(id), f" {target_name(view.components, id)}: {', '.join(facts)}"]


def _sides(view: View) -> dict[str, list[str]]:
    sides = {word: [side] for side in view.scenario.sides for word in (side, side.replace("-", " "))}
    sides |= {"all": list(view.scenario.belligerents), "allies": [view.allied], "us": [view.allied]}
    sides |= {"iran": [state.NON_ALLIED]}
    sides |= {name: [side] for name, side in (("russia", "ru"), ("china", "prc")) if side in view.scenario.sides}
    if view.side:
        sides |= {"mine": [view.side], "enemy": list(view.scenario.enemies(view.side))}
    return sides


def _named(view: View, where: str) -> tuple[str, ...]:
    try:
        return find_places(view, where)
    except Malformed as no_place:
        try:
            return (find_unit(view, where),)
        except Malformed as no_unit:
            raise (no_place if no_place.advice else no_unit) from None


def _listing(view: View, units: list[Unit]) -> Iterator[Line]:
    for side in dict.fromkeys(unit.side for unit in units):
        yield [Bold(f"{side_title(side)} units")]
        own = [unit for unit in units if unit.side == side and unit.at not in view.units]
        for place in sorted({unit.at for unit in own}, key=lambda place: (place in _OFF_THE_BOARD, place)):
            here = [unit for unit in own if unit.at == place]
            if place == ELIMINATED:
                yield f"Eliminated: {', '.join(unit.id for unit in here)}"
                continue
            yield f"{_OFF_THE_BOARD.get(place) or view.name(place)}:"
            for unit in here:
                yield _entry(view, unit, "  ")
                yield from (_entry(view, cargo, "    aboard: ") for cargo in view.at(unit.id))
            if under := covered_at(view, place, side):
                yield f"  and {count(under, 'hidden unit')}"
    if any(unit.counter.ground and unit.steps for unit in units):
        yield _KEY


def _air_defense(view: View, ship: Unit) -> list[str]:
    row = naval_row(ship)
    charts = {"Detection": NAVAL_DETECTION, "SAMs": NAVAL_SAMS, "AAA": NAVAL_AAA}
    return [f"{name} {view.const(chart[row])}" for name, chart in charts.items()]


def _entry(view: View, unit: Unit, indent: str) -> Line:
    counter = unit.counter
    if counter.guns:
        face = unit.face
        kind = "HQ" if counter.kind == "hq" else counter.kind
        facts = [f"{face.attack}-{face.defense}-{face.movement} E{efficiency(view, unit)} {kind}"]
        fires = f"support {face.support} within {face.range} hexes ({uses_left(view, unit)} left this turn)"
        facts += OTHER_FIRES(view, unit) or [fires]
    elif counter.kind == "transport":
        facts = ["transport"]
    elif counter.ship and view.scenario.advanced:
        facts = [values(unit), *_air_defense(view, unit)]
    elif counter.ship:
        facts = [values(unit), *([f"range {unit.face.range}"] if unit.face.range else [])]
    elif is_cadre(counter):
        secret = counter.branch == DAC and not shown(unit) and strength(view, unit)
        facts = [values(unit), *([f"strength {secret}"] if secret else []), f"E{efficiency(view, unit)} cadre"]
    elif counter.holds_ground:
        marine = "marine " if "marine" in counter.traits else ""
        facts = [f"{values(unit)} E{efficiency(view, unit)} {marine}{counter.kind}"]
    else:
        facts = [f"helicopter, {values(unit)}, range {unit.face.range}" if counter.helicopter else values(unit)]
    facts += [] if counter.ship else ["reduced" if unit.reduced else count(unit.steps, "step")]
    if view.scenario.advanced and (runway := post_of(view, unit)):
        facts.append(f"at {runway}")
    marks = [mark for mark in unit.marks if not (mark == state.FLOWN and state.FLOWN_TWICE in unit.marks)]
    return [indent, Code(unit.id), f" {', '.join([*facts, *(MARKS.get(mark, mark) for mark in marks)])}"]


def _profile(view: View, id: str) -> Iterator[Line]:
    unit = view.units.get(id)
    counter = unit.counter if unit and unit.counter.ship else view.components.counters[id]
    nation = view.components.nations[counter.nation].name
    kind = counter.kind.upper() if counter.ship or counter.kind in ("hq", "msu") else counter.kind
    size = "" if counter.size == counter.kind or counter.beachhead else counter.size
    words = " ".join(filter(None, (*counter.traits, kind, size)))
    yield [Bold(counter.name), f": {words}, {', '.join(filter(None, (nation, counter.branch)))}."]
    if counter.kind == "amph" and unit and unit.in_play:
        carried = count(capacity(view, id)[0], "stacking point")
        yield f"It carries {carried} of marines, and its helicopters lift {airlift_of(view, unit)} a segment."
    if unit is None and counter.beachhead:
        back = view.get(SpentBeachheads).until.get(id, 0)
        yield f"It may be placed again from turn {back}." if back > view.turn else "It is free to be placed."
    elif id in view.get(Covered).units:
        yield "It is hidden: under another unit, or yet to be placed (SR 13.2)."
    elif unit is None:
        turn = next((arrival.turn for arrival in schedule(view) if arrival.unit == id), None)
        due = f"at the end of turn {turn}" if turn else "at set-up"
        yield "It is not in this scenario." if turn is None else f"Not in play. The schedule has it {due}."
    elif unit.at == ELIMINATED:
        yield "Eliminated."
    else:
        aboard = f"Aboard {view.name(unit.at)}, " if unit.at in view.units else ""
        yield f"{aboard}{_OFF_THE_BOARD.get(unit.at) or view.name(view.place_of(unit))}:"
        yield _entry(view, unit, "  ")
        yield from (_entry(view, cargo, "    aboard: ") for cargo in view.at(id))
        if counter.ground:
            yield f"Moves as {counter.mobility}; {count(unit.face.stacking, 'stacking point')}. {_KEY}"


_BOXES: dict[AirBox, str] = {
    "ready": "Ready",
    "superiority": "Air superiority",
    "mission": "On a mission",
    "flown": "Flown",
    "aborted": "Aborted",
    "recovery": "Recovering",
}
_TRAITS = {
    "missiles": "air-to-air missiles",
    "long-range": "long-range missiles",
    "defensive": "never fires in air combat",
    "standoff": "stand-off weapons",
    "standoff-support": "stand-off support",
    "weasel": "Wild Weasel",
    "cruise": "cruise missiles",
    "fair-weather": "not all-weather",
    "home-defense": "air superiority and interception only",
}


def air_listing(view: View, flight: Iterable[Plane]) -> Iterator[Line]:
    """The viewer's own side comes first."""
    flight = sorted(flight, key=lambda plane: plane.side != view.side)
    for side in dict.fromkeys(plane.side for plane in flight):
        yield [Bold(f"{side_title(side)} air units")]
        own = [plane for plane in flight if plane.side == side]
        for base in dict.fromkeys(plane.base for plane in own if plane.steps):
            yield f"{base_title(view.components, base)}:"
            for box, title in _BOXES.items():
                here = [plane for plane in own if (plane.base, plane.box) == (base, box)]
                down = [plane for plane in here if box == "ready" and not allowed(require_flyable, view, plane)]
                if able := [plane for plane in here if plane not in down]:
                    yield f"  {title}: {roster(able)}"
                if down:
                    yield f"  Ready, but unable to fly: {roster(down)}"
        if lost := [plane.id for plane in own if not plane.steps]:
            yield f"Eliminated: {', '.join(lost)}"
    yield from AFTER_AIR_UNITS(view, {plane.side for plane in flight})
    if flight:
        yield RATINGS_KEY


def air_profile(view: View, id: str) -> Iterator[Line]:
    counter, plane = view.components.aircraft[id], planes(view).get(id)
    facts = [view.components.nations[counter.nation].name, f"{counter.range} range"]
    yield [
        Bold(id),
        f": {', '.join([counter.type, *facts, *(_TRAITS.get(trait, trait) for trait in counter.traits)])}.",
    ]
    if plane is None or not plane.steps:
        yield "Eliminated." if plane else "Not in play."
        return
    strength = "reduced" if plane.reduced else count(plane.steps, "step")
    yield f"Based at {base_title(view.components, plane.base)}, and {BOX_NAMES[plane.box]}."
    yield f"{ratings(plane)}, {strength}, pilot skill {plane.pilot:+} (lower is better). {RATINGS_KEY}"
    try:
        require_flyable(view, plane)
    except Refusal as grounded:
        yield str(grounded)
