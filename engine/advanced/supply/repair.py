"""Repairs in Reorganization: markers that fall by themselves, and what Supply Points mend (SR 27.9.1, 27.9.2)."""

from collections.abc import Iterable
from dataclasses import replace

from engine.advanced.damage.hits import record, set_level
from engine.advanced.damage.state import NO_SUPPLY, Damage
from engine.advanced.nations import leading_nation
from engine.advanced.state import AREA_DETECTED, DETECTED
from engine.advanced.supply.events import RepairWaived
from engine.advanced.supply.lines import can_be_mended
from engine.advanced.supply.orders import Neglect, Repair, Repairs
from engine.advanced.supply.points import require_supply_points, spend_supply_points
from engine.advanced.targets import AIR_DEFENSES, INSTALLATIONS, RUNWAYS, Target, known, level, track_target
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Value
from engine.core.state import Run, Waiting
from engine.core.view import View
from engine.iran.state import Missiles
from engine.series import limits
from engine.series.territory import DESTROYED

RULES = Rules(rank=250)
RULES.may_decline(Repairs)

# The highest level to which an air defense track can be repaired.
TRACK_CEILING: Value[Target, int] = Value()

REPAIR_COST = Constants("repair-{}", ("aaa", "sams", "detection", "installation", "aircraft"))
REPAIRED_TO = Constants("repaired-{}", (*RUNWAYS, "port"))
REPAIR_TRACKS_MOST = Constant("repair-tracks-most")
TRACK_REPAIRS = Limits[str]("turn", "track repairs {}")
# An installation whose marker is not to fall in this phase.
MARKER_STAYS = Limits[str]("phase", "marker stays on {}")

# A Naval SSM is an installation too (GSR 5.5.3).
_BUILT = (*INSTALLATIONS, "ssm")


def _struck(view: View) -> list[Target]:
    ids = (*view.get(Damage).levels, *(id for id in view.units if level(view, id)))
    return [known(view, id) for id in ids if level(view, id) < DESTROYED]


@RULES.step("lift-markers")
def lift_markers(game: Game, _: str) -> None:
    """Take off the turn's markers, and lower the Strike markers by one. Ships are mended only in port (SR 27.4)."""
    game.unmark_all(DETECTED, AREA_DETECTED, NO_SUPPLY)
    game.put(replace(game.get(Damage), targeted={}))
    for target in _struck(game):
        if target.kind == "ssm" and target.place not in game.get(Missiles).sites:
            record(game, target.id, 0)
        elif target.kind not in (*_BUILT, "ship"):
            set_level(game, target.id, level(game, target.id) - 1, "")
    # Where repairs follow, installations wait for their owners' word.
    if not any(step.title == "repairs" for step in game.agenda):
        mend_installations(game, "")


def _marked_sites(view: View) -> list[Target]:
    """A petroleum facility's marker never falls (GSR 2.7)."""
    return [target for target in _struck(view) if target.kind in _BUILT and target.kind != "petroleum"]


def recovering(view: View) -> list[Target]:
    """Return the installations whose markers are about to fall."""
    return [
        site
        for site in _marked_sites(view)
        if not limits.used(view, MARKER_STAYS[site.id]) and can_be_mended(view, site)
    ]


@RULES.step("mend-installations")
def mend_installations(game: Game, _: str) -> None:
    for target in recovering(game):
        set_level(game, target.id, level(game, target.id) - 1, "")


@RULES.step("repairs")
def repairs(game: Game, _: str) -> None:
    """Nothing that is bought after the last turn's fighting can change the result, so nobody waits for it."""
    # On the card the markers fall first, so a port that is repaired now is no source for that.
    for site in _marked_sites(game):
        if not can_be_mended(game, site):
            limits.spend(game, MARKER_STAYS[site.id])
    game.push(Run("mend-installations"))
    if game.turn < game.last_turn:
        game.push(Waiting(tuple(Repairs(side) for side in game.scenario.sides)))


def repair_cost(view: View, side: str, target: Target) -> int:
    """Return the Supply Points that a repair costs, or refuse what they can't mend."""
    if target.side != side:
        raise Illegal(f"That is not yours to repair: {target.name}", "SR 27.9.1")
    if target.kind in AIR_DEFENSES:
        if view.track(target.track, side) >= TRACK_CEILING(view, target, view.components.tracks[target.track].most):
            raise Illegal(f"The {target.name} track can go no higher", "SR 27.9.2")
        return view.const(REPAIR_COST[target.kind])
    if target.kind == "airmobile":
        raise Illegal("Airmobile Points are bought back with your replacements", "SR 27.9.3.3")
    if target.kind == "petroleum":
        raise Illegal("Petroleum facilities are never repaired", "GSR 2.7")
    if target.id in view.get(Damage).ruined:
        raise Illegal("What a nuclear attack or persistent chemicals destroyed is never repaired", "GSR 14.3.4")
    if target.kind not in REPAIRED_TO or level(view, target.id) < DESTROYED:
        reason = "Supply Points repair only a destroyed airbase, airfield or port, or a track"
        raise Illegal(reason, "SR 27.9.1", "Strike markers fall a level each turn by themselves.")
    return view.const(REPAIR_COST["installation"])


@RULES.answer(Repairs, Repair)
class Mend(Answer[Repairs, Repair]):
    def check(self, view: View, decision: Repairs, order: Repair) -> None:
        side = decision.side
        target = known(view, order.target)
        cost = repair_cost(view, side, target)
        if target.kind in AIR_DEFENSES:
            if limits.used(view, TRACK_REPAIRS[side]) + cost > (most := view.const(REPAIR_TRACKS_MOST)):
                raise Illegal(f"At most {most} Supply Points a turn go on the air defense tracks", "SR 27.9.2")
        elif not can_be_mended(view, target):
            raise Illegal(f"No line of supply reaches {target.name}", "SR 27.9.1")
        require_supply_points(view, leading_nation(view, side), cost, "SR 19.3")

    def spend(self, game: Game, decision: Repairs, order: Repair) -> None:
        side = decision.side
        target = known(game, order.target)
        cost = repair_cost(game, side, target)
        rule = "SR 27.9.2" if target.kind in AIR_DEFENSES else "SR 27.9.1"
        spend_supply_points(game, leading_nation(game, side), cost, f"repairing {target.name}", rule)
        if target.kind in AIR_DEFENSES:
            limits.spend(game, TRACK_REPAIRS[side], cost)
            game.add_to_track(target.track, side, 1, "repair", rule)
        else:
            limits.spend(game, MARKER_STAYS[target.id])
            set_level(game, target.id, game.const(REPAIRED_TO[target.kind]), "repair", rule)

    def apply(self, game: Game, decision: Repairs, order: Repair) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Repairs, draft: Draft, slot: str) -> Iterable[str]:
        ruins = (id for id, marker in view.get(Damage).levels.items() if marker >= DESTROYED)
        return (*(track_target(decision.side, kind) for kind in AIR_DEFENSES), *ruins)


@RULES.answer(Repairs, Neglect)
class LeaveDamaged(Answer[Repairs, Neglect]):
    """Nobody has to repair an installation (SR 27.9.1)."""

    def check(self, view: View, decision: Repairs, order: Neglect) -> None:
        target = known(view, order.target)
        if target.side != decision.side or target not in recovering(view):
            raise Illegal(f"That is no installation of yours whose marker is about to fall: {target.name}", "SR 27.9.1")

    def spend(self, game: Game, decision: Repairs, order: Neglect) -> None:
        limits.spend(game, MARKER_STAYS[order.target])

    def apply(self, game: Game, decision: Repairs, order: Neglect) -> None:
        self.spend(game, decision, order)
        game.tell(RepairWaived(decision.side, order.target))

    def offer(self, view: View, decision: Repairs, draft: Draft, slot: str) -> Iterable[str]:
        return [target.id for target in recovering(view) if target.side == decision.side]
