"""The two forms of Russia's airborne units, light and motorized, and the limit on dropping them (SR 2.8.5)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.components.vocabulary import Constant, Limit, Limits
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.state import SECOND_FORM
from engine.core.view import Unit, View
from engine.series import limits

LIGHT = "light"
MOTORIZED = "motorized"

MOTORIZED_DROPS = Constant("motorized-drops")
MOTORIZED_DROP_HQS = Constant("motorized-drop-hqs")
DROPPED = Limits[tuple[str, str]]("turn", "{} dropped {}")


@dataclass(frozen=True, slots=True)
class FormChanged(Event):
    tag = "form-changed"
    unit: str
    at: str
    form: str


def has_two_forms(view: View, unit: Unit) -> bool:
    return unit.id in view.components.second_forms


def form_of(unit: Unit) -> str:
    return MOTORIZED if SECOND_FORM in unit.marks else LIGHT


def other_form(unit: Unit) -> str:
    return LIGHT if SECOND_FORM in unit.marks else MOTORIZED


def in_form(view: View, unit: Unit, form: str) -> Unit:
    """Return the unit as it would be in that form. Without a form, or with only one, it is as it stands."""
    if not form or not has_two_forms(view, unit) or form == form_of(unit):
        return unit
    if form == MOTORIZED:
        marks = tuple(sorted((*unit.marks, SECOND_FORM)))
        return replace(unit, counter=view.components.second_forms[unit.id], marks=marks)
    marks = tuple(mark for mark in unit.marks if mark != SECOND_FORM)
    return replace(unit, counter=view.components.counters[unit.id], marks=marks)


def forbid_form(unit: Unit, form: str) -> None:
    if form:
        raise Illegal(f"{unit.name} has one form: only Russia's airborne troops are light or motorized", "SR 2.8.5")


def take_form(game: Game, id: str, form: str) -> None:
    unit = game.units[id]
    changed = in_form(game, unit, form)
    if changed is not unit:
        game.change(id, marks=changed.marks)
        game.tell(FormChanged(id, game.place_of(unit), form))


def _drops(unit: Unit, what: str = "") -> Limit:
    what = what or ("hq" if unit.counter.kind == "hq" else form_of(unit))
    return DROPPED[unit.counter.nation, what]


def require_drop_of_one_form(view: View, units: Sequence[Unit]) -> None:
    """In a turn when vehicles are dropped, their nation drops only two units and an HQ (SR 2.8.5.2)."""
    keys = [_drops(unit) for unit in units]

    def dropped(unit: Unit, what: str) -> float:
        return limits.used(view, _drops(unit, what)) + keys.count(_drops(unit, what))

    most = view.const(MOTORIZED_DROPS)
    for unit in units:
        if not dropped(unit, MOTORIZED):
            continue
        if dropped(unit, LIGHT):
            raise Illegal("A turn's paradrops are all light or all motorized", "SR 2.8.5.2")
        if dropped(unit, MOTORIZED) > most or dropped(unit, "hq") > view.const(MOTORIZED_DROP_HQS):
            raise Illegal(f"A motorized paradrop is at most {most} units and an HQ in a turn", "SR 2.8.5.2")


def count_drops(game: Game, units: Sequence[Unit]) -> None:
    for unit in units:
        if has_two_forms(game, unit) or unit.counter.kind == "hq":
            limits.spend(game, _drops(unit))
