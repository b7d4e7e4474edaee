"""Firing at sea control and at ships under way, and getting more missiles (GSR 5.5.3.5, 5.5.3.6).

Iran is asked whenever a marker might be real, as far as anyone else knows: not asking would give the dummies away.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.components.vocabulary import Constant, Limits
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.decisions import Interception, SeaDenial
from engine.iran.events import MissileFired
from engine.iran.missiles.placement import gulf_of
from engine.iran.missiles.sites import change_site
from engine.iran.orders import Fire
from engine.iran.state import MISSILE_POINTS, Missiles, coast_side
from engine.iran.strait import crosses_the_strait
from engine.series import limits
from engine.series.events import Tested
from engine.series.naval.control import SEA_CONTROL_MODIFIERS, SEA_CONTROL_SETTLED, boxes_to_roll
from engine.series.naval.voyages import (
    HAZARDS,
    PUTTING_TO_SEA,
    VOYAGE_ENDED,
    VOYAGE_MODIFIERS,
    Stage,
    Voyage,
    contested_stages,
    stages,
)

RULES = Rules(rank=160)
RULES.may_decline(SeaDenial)
RULES.may_decline(Interception)

VOYAGE = "voyage"

SEA_MISSILES_MOST = Constant("sea-missiles-most")
VOYAGE_MISSILE = Constant("voyage-missile")
SITE_FIRED = Limits[str]("phase", "fired {}")


def require_launcher(view: View, hex: str) -> None:
    missiles = view.get(Missiles)
    site = missiles.sites.get(hex)
    if site is None or site.real is False or not missiles.real_left:
        raise Illegal(f"You have no real Naval SSM at {view.name(hex)}", "GSR 5.5.3.5")
    if not view.track(MISSILE_POINTS, coast_side(view)):
        raise Illegal("You have no Naval SSM Points left", "GSR 5.5.3.5")
    if limits.used(view, SITE_FIRED[hex]):
        raise Illegal(f"The marker at {hex} has already fired in this phase", "GSR 5.5.3.5")


def _launch(game: Game, event: MissileFired, key: str) -> None:
    missiles = game.get(Missiles)
    game.put(replace(missiles, fired={**missiles.fired, key: missiles.fired.get(key, 0) + 1}))
    expend(game, event)


def expend(game: Game, event: MissileFired) -> None:
    change_site(game, event.site, revealed=True)
    limits.spend(game, SITE_FIRED[event.site])
    game.add_to_track(MISSILE_POINTS, coast_side(game), -1)
    game.reveal(event)


def spent(game: Game, _: object) -> None:
    if game.get(Missiles).fired:
        game.put(replace(game.get(Missiles), fired={}))


RULES.on(SEA_CONTROL_SETTLED)(spent)
RULES.on(VOYAGE_ENDED)(spent)


@RULES.step("sea-denial")
def sea_denial(game: Game, side: str) -> None:
    if game.get(Missiles).sites:
        game.ask(SeaDenial(side))


def boxes_in_range(view: View, hex: str) -> list[str]:
    """Return the boxes still to be rolled for that another missile would count against."""
    fired, most = view.get(Missiles).fired, view.const(SEA_MISSILES_MOST)
    return [
        box for box in boxes_to_roll(view) if view.board.zone(box) == gulf_of(view, hex) and fired.get(box, 0) < most
    ]


@RULES.answer(SeaDenial, Fire)
class DenySeaControl(Answer[SeaDenial, Fire]):
    def check(self, view: View, decision: SeaDenial, order: Fire) -> None:
        require_launcher(view, order.site)
        boxes = boxes_in_range(view, order.site)
        if not boxes or (order.box and order.box not in boxes):
            reason = f"A missile counts against a roll in its own gulf, {view.const(SEA_MISSILES_MOST)} at most a box"
            raise Illegal(reason, "GSR 5.5.3.5.1", f"This one can fire at {listed(boxes)}." if boxes else "")

    def apply(self, game: Game, decision: SeaDenial, order: Fire) -> None:
        box = order.box or boxes_in_range(game, order.site)[0]
        _launch(game, MissileFired(order.site, box, "sea-control"), box)

    def offer(self, view: View, decision: SeaDenial, draft: Draft, slot: str) -> Iterable[str]:
        return view.get(Missiles).sites if slot == "site" else boxes_to_roll(view)


@RULES.on(SEA_CONTROL_MODIFIERS)
def missiles_against_control(view: View, box: str) -> Iterator[Modifier]:
    yield Modifier(-view.get(Missiles).fired.get(box, 0), "Naval SSMs", "GSR 5.5.3.5.1")


def _covering(view: View, stage: Stage) -> set[str]:
    """Return the gulfs whose missiles reach a stage, as it sets out or as it arrives. Either's cover the Strait."""
    ends = (stage.start, stage.to) if crosses_the_strait(view, stage) or not stage.number else (stage.to,)
    return {view.board.zone(place) for place in ends} - {""}


def aim_points(view: View, voyage: Voyage) -> dict[str, str]:
    """Return where a missile from each gulf would count: on the first roll that it reaches, or else on a new one."""
    points: dict[str, str] = {}
    for stage in (*contested_stages(view, voyage), *stages(view, voyage)):
        for zone in sorted(_covering(view, stage)):
            points.setdefault(zone, stage.to)
    return points


@RULES.on(PUTTING_TO_SEA)
def chance_to_intercept(game: Game, voyage: Voyage) -> None:
    if voyage.side == game.allied and game.get(Missiles).sites and (points := aim_points(game, voyage)):
        game.ask(Interception(coast_side(game), voyage.units, voyage.to, tuple(points), tuple(points.values())))


@RULES.answer(Interception, Fire)
class Intercept(Answer[Interception, Fire]):
    def check(self, view: View, decision: Interception, order: Fire) -> None:
        require_launcher(view, order.site)
        if gulf_of(view, order.site) not in decision.zones:
            raise Illegal(f"The marker at {order.site} covers the other gulf", "GSR 5.5.3.5")

    def apply(self, game: Game, decision: Interception, order: Fire) -> None:
        game.close(decision)
        place = dict(zip(decision.zones, decision.places, strict=False)).get(gulf_of(game, order.site), decision.to)
        _launch(game, MissileFired(order.site, decision.to, "movement"), f"{VOYAGE} {place}")

    def offer(self, view: View, decision: Interception, draft: Draft, slot: str) -> Iterable[str]:
        return view.get(Missiles).sites if slot == "site" else ()


def _fired_at(view: View, stage: Stage) -> int:
    return sum(view.get(Missiles).fired.get(f"{VOYAGE} {place}", 0) for place in stage.places)


@RULES.on(HAZARDS)
def under_missile_fire(view: View, stage: Stage) -> Iterator[str]:
    if _fired_at(view, stage):
        yield "a Naval SSM is fired"


@RULES.on(VOYAGE_MODIFIERS)
def missile_against_movement(view: View, stage: Stage) -> Iterator[Modifier]:
    yield Modifier(_fired_at(view, stage) * view.const(VOYAGE_MISSILE), "Naval SSM", "GSR 5.5.3.5.2")


@RULES.step("missile-reinforcement")
def missile_reinforcement(game: Game, side: str) -> None:
    """The number of real markers caps gains only, so with that many points or more there is nothing to roll for."""
    real = game.get(Missiles).real_left
    if (room := real - game.track(MISSILE_POINTS, side)) > 0:
        roll = game.roll()
        gain = min(room, 2 if roll.total == 0 else 1 if roll.total <= real else 0)
        game.tell(Tested("Naval SSM reinforcement", roll, real, f"{gain or 'no'} more", "GSR 5.5.3.6"))
        game.add_to_track(MISSILE_POINTS, side, gain, "reinforcement", "GSR 5.5.3.6")
