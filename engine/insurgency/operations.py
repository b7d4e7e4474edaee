"""The insurgent's operations: what SS4 6.4 prints of them, and house rules for the rest."""

from collections.abc import Iterable, Iterator

from engine.advanced.orders import Infiltrate
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import Decision
from engine.core.view import Unit, View, remembered
from engine.insurgency.cadres import cadres, draw, spare, turn_down, turn_up
from engine.insurgency.orders import Agitate, Bookkeeping, Rally, Subversion
from engine.insurgency.state import COIN, DAC, HOUSE, INSURGENT, PAC, POINTS, is_center, manual
from engine.series import limits
from engine.series.events import Placed
from engine.series.ground.stacking import require_room
from engine.series.rolls import roll_at_most
from engine.series.scoring import award
from engine.series.territory import MAY_ENTER, Visit, enemies_at, enemy_held, enter, in_play, owner, relocate

RULES = Rules(rank=50)
RULES.may_decline(Subversion)
OFF_MAP_RULE = "SS4 6.4"

RALLY_OFF_MAP = Constant("rally-off-map")
PACS_A_TURN = Constant("pacs-a-turn")
RALLY_COST = Constants("rally-{}", ("dac", "pac"))
INFILTRATE_COST = Constant("infiltrate-cost")
INFILTRATE_RANGE = Constant("infiltrate-range")
AGITATE_COST = Constant("agitate-cost")
AGITATE_MOST = Constant("agitate-most")
AGITATE_WATCHED = Constant("agitate-watched")
AGITATE_TOWN = Constant("agitate-town")
AGITATE_CITY = Constant("agitate-city")
OPERATED = Limits[str]("turn", "operated {}")
RALLIED = Limits[str]("turn", "rallied {}")
AGITATED = Limits[str]("turn", "agitated {}")


def require_insurgent(decision: Decision) -> None:
    if decision.side != INSURGENT:
        raise Illegal("Only the insurgent gives orders to cadres", HOUSE)


def _require_points(view: View, cost: int) -> None:
    if cost > (left := view.track(POINTS, INSURGENT)):
        raise Illegal(f"That costs {cost} of your Insurgency Points, and you have {left}", HOUSE)


def _require_fresh(view: View, unit: Unit) -> None:
    if limits.used(view, OPERATED[unit.id]) and not manual(view):
        raise Illegal(f"{unit.name} has had its one operation of this turn", HOUSE)


def rally_cost(view: View, order: Rally) -> int:
    """The players who resolve operations themselves also keep count of those that are not printed."""
    if view.board.kind(order.to) == "off-map":
        return view.const(RALLY_OFF_MAP)
    return 0 if manual(view) else view.const(RALLY_COST[order.cadre])


def pacs_left(view: View) -> int:
    return view.const(PACS_A_TURN) - int(limits.used(view, RALLIED[PAC]))


@RULES.answer(Bookkeeping, Rally)
@RULES.answer(Subversion, Rally)
class Recruit(Answer[Decision, Rally]):
    def check(self, view: View, decision: Decision, order: Rally) -> None:
        require_insurgent(decision)
        branch, to = order.cadre.upper(), order.to
        if not (id := spare(view, branch)):
            raise Illegal(f"No {branch} is left in the cup", HOUSE)
        if branch == PAC and pacs_left(view) < 1:
            raise Illegal(f"At most {view.const(PACS_A_TURN)} PACs come in a turn", view.scenario.rule)
        if view.board.kind(to) == "off-map":
            if branch != DAC or limits.used(view, RALLIED[to]):
                raise Illegal("One DAC a turn can be placed in each Off Map Zone, and no PAC", OFF_MAP_RULE)
        elif view.board.kind(to) != "land" or owner(view, to) != COIN:
            raise Illegal(f"{view.name(to)} is not in Iran", HOUSE)
        elif not manual(view):
            self._require_sponsor(view, branch, to)
        unit = Unit(id, INSURGENT, view.components.counters[id], "", False, ())
        MAY_ENTER(view, Visit(unit, to))
        require_room(view, to, [unit])
        _require_points(view, rally_cost(view, order))

    def _require_sponsor(self, view: View, branch: str, to: str) -> None:
        sponsors = cadres(view, PAC if branch == DAC else "")
        if not is_center(view, to) or all(unit.at != to for unit in sponsors):
            what = "a PAC" if branch == DAC else "a cadre"
            raise Illegal(f"On the map a {branch} rallies only in a town or city that has {what}", HOUSE)
        if limits.used(view, RALLIED[to]):
            raise Illegal(f"A cadre has already rallied at {view.name(to)} in this turn", HOUSE)

    def apply(self, game: Game, decision: Decision, order: Rally) -> None:
        id = spare(game, order.cadre.upper())
        game.add_to_track(POINTS, INSURGENT, -rally_cost(game, order))
        limits.spend(game, RALLIED[order.to])
        limits.spend(game, RALLIED[order.cadre.upper()])
        limits.spend(game, OPERATED[id])
        game.add(id, order.to)
        game.tell(Placed(INSURGENT, (id,), order.to))
        enter(game, INSURGENT, order.to, (id,))
        draw(game, [id])

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        if decision.side != INSURGENT:
            return ()
        zones = (box.id for box in view.board.boxes_of("off-map") if in_play(view, box.id))
        return ("dac", "pac") if slot == "cadre" else (*zones, *centers(view))


@remembered
def centers(view: View) -> list[str]:
    return [id for id in view.board.hexes if is_center(view, id) and in_play(view, id)]


@remembered
def centers_in_reach(view: View, start: str) -> list[str]:
    """Return the Population Centers that a cadre can infiltrate from there, its own among them."""
    board, held = view.board, enemy_held(view, INSURGENT)
    if board.kind(start) == "off-map":
        return [id for id in centers(view) if board.hexes[id].off_map == start and id not in held]
    if manual(view):
        return [id for id in centers(view) if id not in held]
    found, edge = {start}, [start]
    for _ in range(view.const(INFILTRATE_RANGE)):
        steps = ((a, b) for a in edge if a == start or not board.hexes[a].off_map for b in board.neighbours(a))
        edge = list({b for a, b in steps if board.joined_by_land(a, b)} - found - held)
        found.update(edge)
    return [id for id in centers(view) if id in found]


@RULES.answer(Bookkeeping, Infiltrate)
@RULES.answer(Subversion, Infiltrate)
class SlipThrough(Answer[Decision, Infiltrate]):
    def _cost(self, view: View) -> int:
        return 0 if manual(view) else view.const(INFILTRATE_COST)

    def check(self, view: View, decision: Decision, order: Infiltrate) -> None:
        require_insurgent(decision)
        if len(order.units) > 1 or order.through:
            raise Illegal("Name one cadre and where it goes", HOUSE, "For example: infiltrate DAC3 to 3504")
        (unit,) = view.own(INSURGENT, order.units)
        _require_fresh(view, unit)
        if order.to == unit.at:
            raise Illegal(f"{unit.name} is already at {view.name(unit.at)}")
        if order.to not in (places := [place for place in centers_in_reach(view, unit.at) if place != unit.at]):
            advice = f"It can reach {listed(map(view.name, places))}." if places else "It has no town within reach."
            rule = HOUSE if unit.at in view.board.hexes else OFF_MAP_RULE
            raise Illegal(f"{unit.name} can't infiltrate {view.name(order.to)}", rule, advice)
        require_room(view, order.to, [unit])
        _require_points(view, self._cost(view))

    def apply(self, game: Game, decision: Decision, order: Infiltrate) -> None:
        game.add_to_track(POINTS, INSURGENT, -self._cost(game))
        (cadre,) = order.units
        limits.spend(game, OPERATED[cadre])
        relocate(game, [cadre], (game.units[cadre].at, order.to), "march", "infiltrating", HOUSE)
        turn_down(game, cadre)

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        own = [unit.id for unit in cadres(view) if decision.side == INSURGENT]
        cadre = draft.one("units")
        if slot == "units":
            return () if cadre else own
        return centers_in_reach(view, view.units[cadre].at) if slot == "to" and cadre in own else ()


def agitation_modifiers(view: View, unit: Unit) -> tuple[Modifier, ...]:
    watched = any(enemies_at(view, place, INSURGENT) for place in view.board.neighbours(unit.at))
    return (Modifier(view.const(AGITATE_WATCHED), "COIN units next to it", HOUSE),) if watched else ()


def agitation_points(view: View, unit: Unit) -> int:
    return view.const(AGITATE_TOWN if view.board.hexes[unit.at].size == "town" else AGITATE_CITY)


@RULES.answer(Subversion, Agitate)
class StirUp(Answer[Subversion, Agitate]):
    def check(self, view: View, decision: Subversion, order: Agitate) -> None:
        (unit,) = view.own(INSURGENT, [order.cadre])
        if unit.counter.branch != PAC or not is_center(view, unit.at):
            raise Illegal("Only a PAC in a town or city can agitate", HOUSE)
        _require_fresh(view, unit)
        if limits.used(view, AGITATED[unit.at]):
            raise Illegal(f"{view.name(unit.at)} has already been stirred up in this turn", HOUSE)
        _require_points(view, view.const(AGITATE_COST))

    def apply(self, game: Game, decision: Subversion, order: Agitate) -> None:
        unit = game.units[order.cadre]
        game.add_to_track(POINTS, INSURGENT, -game.const(AGITATE_COST))
        limits.spend(game, OPERATED[unit.id])
        limits.spend(game, AGITATED[unit.at])
        what, results = f"{unit.name} agitating in {game.name(unit.at)}", ("the crowds come out", "it is found out")
        if roll_at_most(game, game.const(AGITATE_MOST), what, results, HOUSE, agitation_modifiers(game, unit)):
            why = f"unrest in {game.name(unit.at)}"
            award(game, INSURGENT, agitation_points(game, unit), why, HOUSE, this_turn=True)
        else:
            turn_up(game, unit.id)

    def offer(self, view: View, decision: Subversion, draft: Draft, slot: str) -> Iterator[str]:
        return (unit.id for unit in cadres(view, PAC))
