"""A scene is a position as the pictures need it, worked out once for all of them."""

from functools import cached_property

from engine.core.view import Unit, View, remembered
from engine.iran.victory import objectives
from engine.series.decisions import Placement
from engine.series.reinforcements import arrival
from engine.series.state import Conditions, Territory
from engine.series.territory import changing_hands, controller, in_play, owner
from render import badges, cadres
from render.arrows import Route, routes
from render.basemap import Sheet
from render.colours import DIMMED, SHADES, Wash
from render.markers import markers
from render.notes import Notes


class Scene:
    def __init__(self, view: View, notes: Notes) -> None:
        self.view = view
        self.board = view.board
        self.notes = notes
        self.markers = markers(view)
        self.objectives = tuple(objectives(view))
        self._stacks: dict[str, list[Unit]] = {}
        self._badges: dict[str, tuple[str, ...]] = {}

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.board, self.view.get(Conditions).season == "wet", _out_of_play(self.view))

    @cached_property
    def held(self) -> dict[str, str]:
        """Map to its holder each hex that shows a flag: an objective, or a named place that has been captured."""
        hexes = self.board.hexes
        changed = self.view.get(Territory).control.items()
        taken = [id for id, side in changed if id in hexes and hexes[id].name and side != owner(self.view, id)]
        wanted = sorted({*taken, *self.objectives} & hexes.keys())
        return {id: side for id in wanted if (side := controller(self.view, id))}

    @cached_property
    def entered(self) -> dict[str, str]:
        """Map each named place that has been entered, but not yet taken, to the side that would take it."""
        return changing_hands(self.view)

    @cached_property
    def occupied(self) -> dict[str, None]:
        """Return the hexes that have a unit or a marker, in order."""
        return dict.fromkeys(sorted({*self.view.stacks(), *self.markers} & self.board.hexes.keys()))

    @cached_property
    def routes(self) -> list[Route]:
        return routes(self.board, self.notes.arrows, self.occupied)

    def overview_hexes(self) -> list[str]:
        islands = self.view.fixed("objective").split()
        fought_for = (hex.id for hex in self.board.hexes.values() if hex.land and hex.landmass in islands)
        marked = (*self.occupied, *self.held, *self.entered)
        hexes = sorted({*marked, *fought_for, *self.notes.hexes(self.view), *self._entry_hexes()})
        return hexes or sorted(self.board.hexes.keys() - self.sheet.dimmed)

    def _entry_hexes(self) -> set[str]:
        """Return the hexes that the schedule names for the units that the viewer is about to place."""
        units = self.view.decision.units if isinstance(self.view.decision, Placement) else ()
        return {place for id in units for place in arrival(self.view, id).where if place in self.board.hexes}

    def shade(self, hex: str) -> Wash | None:
        """Return the wash that a map of supply or of choices lays over a hex."""
        if supply := self.notes.supply:
            reach = "in supply" if hex in supply.everyone else "for some units" if hex in supply.some else "no supply"
            return SHADES[reach]
        return SHADES["no supply"] if self.notes.lit and hex not in self.notes.lit else None

    def washes(self, hex: str) -> tuple[Wash, ...]:
        return tuple(filter(None, (DIMMED if hex in self.sheet.dimmed else None, self.shade(hex))))

    def badges(self, unit: Unit) -> tuple[str, ...]:
        if unit.id not in self._badges:
            self._badges[unit.id] = badges.on_unit(self.view, unit)
        return self._badges[unit.id]

    def stack(self, place: str) -> list[Unit]:
        """List a stack from the top down: ships, each followed by its cargo, then ground units, strongest first."""
        if place not in self._stacks:
            # A beachhead is drawn among the markers.
            seen = (cadres.as_seen(self.view, unit) for unit in self.view.at(place) if not unit.counter.beachhead)
            units = sorted(seen, key=_precedence)
            self._stacks[place] = [each for unit in units for each in (unit, *self.stack(unit.id))]
        return self._stacks[place]


def _precedence(unit: Unit) -> tuple[bool, bool, int, str]:
    return not unit.counter.ship, not unit.counter.ground, -unit.face.attack - unit.face.defense, unit.id


@remembered
def _out_of_play(view: View) -> frozenset[str]:
    return frozenset(hex for hex in view.board.hexes if not in_play(view, hex))
