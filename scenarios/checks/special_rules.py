"""The special rules that the engine knows, whom each is for, and the values that it takes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from engine.components import Components
from engine.components.board import Board
from engine.components.scenario import Scenario
from engine.core.errors import listed
from engine.insurgency.orders import PACKETS
from engine.insurgency.state import VARIANT as INSURGENCY
from engine.iran.state import STRAIT
from engine.iran.victory import VERDICTS
from engine.notation import did_you_mean
from engine.options.catalog import GROUPS, OPTIONS
from engine.series.air.points import LEVELS
from engine.series.state import ALLIED, CONTESTED, NON_ALLIED, Season, Weather
from scenarios.checks.insurgency import PACKET, is_packet, unscheduled
from scenarios.loader import Bundle
from scenarios.rows import ScenarioRow, SpecialRuleRow, turns
from scenarios.tables import DataError, rows

FILE = "special-rules.csv"
_SIDES = (ALLIED, NON_ALLIED)
_ADVANCED_ONLY = ("distraction", "carrier-roll")
_STANDARD_ONLY = ("air-points", "air-superiority", "strike-points", "no-conversion")


@dataclass(frozen=True, slots=True)
class _Values:
    wanted: str
    fits: Callable[[str], object]


@dataclass(frozen=True, slots=True)
class _Rule:
    """With None for `owners`, any word will do. A `lasting` rule holds for the whole game."""

    values: _Values
    owners: Sequence[str] | None = ("",)
    lasting: bool = False


def _one_of(*words: str) -> _Values:
    return _Values(listed(words), words.__contains__)


def _number(least: int, most: int) -> _Values:
    def fits(value: str) -> bool:
        return bool(re.fullmatch(r"[0-9]{1,4}", value)) and least <= int(value) <= most

    return _Values(f"a number from {least} to {most}", fits)


def _all_of(board: Board, wanted: str, *kinds: str) -> _Values:
    return _Values(wanted, lambda value: all(board.kind(word) in kinds for word in value.split()))


def _objectives(board: Board, scenario: Scenario) -> _Values:
    if scenario.fixed("victory", 0) != "landmass":
        return _all_of(board, "land hexes or islands", "land", "island")
    built_up = (hex for hex in board.hexes.values() if hex.size or hex.air or hex.installation == "petroleum")
    return _one_of(*dict.fromkeys(hex.landmass for hex in built_up))


def _of_variants(scenario: Scenario) -> dict[str, _Rule]:
    """The loader has checked the rules that it reads."""
    checked, yes = _Values("", bool), _one_of("yes")
    ids = _Values("ids of options", lambda value: all(id in OPTIONS for id in value.split()))
    return {
        "variant": _Rule(checked, lasting=True),
        "forces": _Rule(checked, scenario.sides, lasting=True),
        "home-zone": _Rule(checked, scenario.sides, lasting=True),
        "options": _Rule(ids, ("", *GROUPS), lasting=True),
        "no-battle-points": _Rule(yes, lasting=True),
        "even-diplomacy": _Rule(yes, lasting=True),
    }


def _of_insurgencies(components: Components, scenario: Scenario) -> dict[str, _Rule]:
    yes = _Rule(_one_of("yes"), lasting=True)
    spare = _Values(
        "COIN units that are not in the schedule", lambda ids: unscheduled(components, scenario, ids.split())
    )
    return {
        "coin": _Rule(_one_of(*_SIDES), lasting=True),
        "initiative": _Rule(_one_of(*scenario.sides, CONTESTED, "most-points")),
        "packet": _Rule(_Values(PACKET, lambda text: is_packet(components, scenario, text)), PACKETS, lasting=True),
        "allies": _Rule(spare, lasting=True),
        "western-half": _Rule(_number(1, 99), lasting=True),
        "draw-margin": _Rule(_number(0, 999), lasting=True),
        **dict.fromkeys(("open-supply", "unlimited-replacements", "arrive-in-cities"), yes),
    }


def _rules(components: Components, scenario: Scenario) -> dict[str, _Rule]:
    board, yes = components.board, _one_of("yes")
    seas = [box for box in (*board.boxes_of("at-sea"), *board.boxes_of("inshore")) if box.zone]
    markers, density = (components.constants[name].value for name in ("strait-mine-boxes", "mine-most"))
    mines = _Values(
        f"up to {markers} densities, each from 1 to {density}",
        lambda value: len(value.split()) <= markers and all(map(_number(1, density).fits, value.split())),
    )
    return {
        "season": _Rule(_one_of(*get_args(Season)), lasting=True),
        "weather": _Rule(_one_of(*get_args(Weather))),
        "no-storms": _Rule(yes),
        "initiative": _Rule(_one_of(*_SIDES, CONTESTED, "most-points")),
        "initiative-points": _Rule(_number(1, 999)),
        "air-points": _Rule(_number(0, 99), _SIDES),
        "air-superiority": _Rule(_one_of(*LEVELS), _SIDES),
        "strike-points": _Rule(_number(0, 99)),
        "no-conversion": _Rule(yes),
        "out-of-play": _Rule(
            _all_of(board, "hexes, islands or Off Map Zones", "land", "sea", "island", "off-map"), lasting=True
        ),
        "first-column": _Rule(_number(1, max(hex.column for hex in board.hexes.values())), lasting=True),
        "mines": _Rule(mines, (STRAIT,)),
        "free-mine": _Rule(_one_of(*dict.fromkeys(box.zone for box in seas))),
        "sea-control": _Rule(_one_of(*_SIDES, CONTESTED), [box.id for box in seas]),
        "victory": _Rule(_one_of(*VERDICTS), lasting=True),
        "objective": _Rule(_objectives(board, scenario), lasting=True),
        "automatic-victory": _Rule(_number(1, 9999), (ALLIED,)),
        "victory-level": _Rule(_number(1, 9999), None, lasting=True),
        "gulf-boxes": _Rule(_number(1, 4), lasting=True),
        "campaign": _Rule(yes, lasting=True),
        **(_of_variants(scenario) if scenario.variant else {}),
        **(_of_insurgencies(components, scenario) if scenario.variant == INSURGENCY else {}),
        "advanced": _Rule(yes, lasting=True),
        "distraction": _Rule(yes, lasting=True),
        "carrier-roll": _Rule(_number(0, 9), [id for id, unit in components.counters.items() if unit.kind == "cvn"]),
    }


def faults(bundle: Bundle, components: Components) -> Iterator[DataError]:
    given = rows(bundle, FILE, SpecialRuleRow)
    for head in rows(bundle, "scenarios.csv", ScenarioRow):
        scenario = components.scenarios[head.id]
        known = _rules(components, scenario)
        own = [row for row in given if row.scenario == head.id]
        for index, row in enumerate(own):
            if row.name in _ADVANCED_ONLY and not scenario.advanced:
                yield DataError(FILE, f"{row.name} needs the special rule advanced: add that", row.line, "name")
            elif row.name in _STANDARD_ONLY and scenario.advanced:
                yield DataError(FILE, f"an Advanced Game has no use for {row.name}: remove the row", row.line, "name")
            elif fault := _fault(known, row, own[:index]):
                yield DataError(FILE, fault[1], row.line, fault[0])
        if not scenario.variant and (problem := _cannot_be_won(scenario)):
            yield DataError("scenarios.csv", problem, head.line, "id")


def _fault(known: dict[str, _Rule], row: SpecialRuleRow, earlier: Sequence[SpecialRuleRow]) -> tuple[str, str] | None:
    if (rule := known.get(row.name)) is None:
        near = did_you_mean(row.name, known) or f"Write {listed(known, most=40)}."
        return "name", f"there is no special rule '{row.name}'. {near}"
    if not (row.owner if rule.owners is None else row.owner in rule.owners):
        return "owner", f"write {listed(owner or 'nothing' for owner in rule.owners or ['a name'])} for {row.name}"
    if not rule.values.fits(row.value):
        return "value", f"write {rule.values.wanted} for {row.name}, or remove the row"
    if rule.lasting and row.turns:
        return "turns", f"{row.name} holds for the whole game: leave this blank"
    for other in earlier:
        if (other.name, other.owner) == (row.name, row.owner) and {*turns(other.turns)} & {*turns(row.turns)}:
            return "turns", f"{row.name} is also set for turns {other.turns or 'all'}: change or remove one of the rows"
    return None


def _cannot_be_won(scenario: Scenario) -> str:
    kind = scenario.fixed("victory", 0)
    chosen = any(row.step == "choose-target" for row in scenario.setup)
    needed = "victory" if not kind else "victory-level" if kind == "points" else "objective"
    if needed not in scenario.special_rules:
        return f"nothing says who wins {scenario.id}: give it the special rule {needed} in {FILE}"
    if chosen != (kind == "target"):
        return "victory by target goes with a set-up that has the step choose-target: use both or neither"
    return ""
