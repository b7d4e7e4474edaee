"""Finding the markers, and destroying them (GSR 5.5.3.3, 5.5.3.4)."""

from collections.abc import Iterable
from dataclasses import replace

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View
from engine.iran.decisions import Detection
from engine.iran.events import SiteChanged
from engine.iran.orders import Detect
from engine.iran.state import DETECTION_ATTEMPTS, EXTRA_DETECTION, MISSILE_POINTS, Missiles, coast_side
from engine.series.rolls import roll_at_most
from engine.series.scoring import score
from engine.series.sequence import RECOVERED
from engine.series.territory import (
    CAPTURED,
    EMPLACEMENTS,
    NEEDS_CLEARING,
    STRONGPOINTS,
    Presence,
    settle_clearing_markers,
)

RULES = Rules(rank=150)
RULES.may_decline(Detection)

VP_MISSILE = Constant("vp-missile")
MISSILE_ATTEMPTS = Constant("missile-attempts")
MISSILE_DETECTED = Constant("missile-detected")


def change_site(game: Game, hex: str, **changes: bool) -> None:
    missiles = game.get(Missiles)
    game.put(replace(missiles, sites={**missiles.sites, hex: replace(missiles.sites[hex], **changes)}))


def remove_site(game: Game, event: SiteChanged, scores: bool = True) -> None:
    missiles = game.get(Missiles)
    real, left = bool(missiles.sites[event.hex].real), {at: s for at, s in missiles.sites.items() if at != event.hex}
    game.put(replace(missiles, sites=left, real_left=missiles.real_left - real))
    game.reveal(event)
    if real and scores:
        score(game, game.allied, game.const(VP_MISSILE), f"destroying the Naval SSM at {event.hex}")
    if real and len(left) < game.track(MISSILE_POINTS, coast_side(game)):
        game.add_to_track(MISSILE_POINTS, coast_side(game), -1, "a marker destroyed", "GSR 5.5.3.4.3")
    settle_clearing_markers(game)  # SR 8.4.1.7


def hit(game: Game, hex: str, hits: int) -> None:
    """Damage a marker, or remove it at its second hit (GSR 13.2.3)."""
    if hits + game.get(Missiles).sites[hex].damaged > 1:
        remove_site(game, SiteChanged(hex, "destroyed"))
    else:
        change_site(game, hex, damaged=True)
        game.tell(SiteChanged(hex, "damaged"))


@RULES.on(NEEDS_CLEARING)
def sites_are_installations(view: View, place: str, usual: bool) -> bool:
    """A marker is an Installation, and until it is revealed nobody can treat a dummy otherwise (GSR 5.5.3)."""
    return usual or place in view.get(Missiles).sites


@RULES.on(STRONGPOINTS)
@RULES.on(EMPLACEMENTS)
def where_the_sites_are(view: View, _: None) -> Iterable[str]:
    return view.get(Missiles).sites


@RULES.on(CAPTURED)
def overrun(game: Game, presence: Presence) -> None:
    """By the errata to GSR 5.5.3.4.3, clearing its hex destroys a marker."""
    if presence.side != coast_side(game) and (site := game.get(Missiles).sites.get(presence.place)):
        remove_site(game, SiteChanged(presence.place, "overrun" if site.real else "dummy"))


@RULES.on(RECOVERED)
def strike_markers_fall(game: Game, _: None) -> None:
    for hex, site in game.get(Missiles).sites.items():
        if site.damaged:
            change_site(game, hex, damaged=False)
            game.tell(SiteChanged(hex, "repaired"))


def undetected(view: View) -> list[str]:
    return [hex for hex, site in view.get(Missiles).sites.items() if not site.detected]


@RULES.step("detect-missiles")
def detect_missiles(game: Game, side: str) -> None:
    if undetected(game):
        game.set_track(DETECTION_ATTEMPTS, side, game.const(MISSILE_ATTEMPTS) + game.track(EXTRA_DETECTION, side))
        game.ask(Detection(side))


@RULES.answer(Detection, Detect)
class Search(Answer[Detection, Detect]):
    """A hex may be named more than once; a try that turns out not to be needed is kept."""

    def check(self, view: View, decision: Detection, order: Detect) -> None:
        for hex in order.hexes:
            if hex not in (hidden := undetected(view)):
                advice = f"Search {listed(hidden, most=20)}."
                raise Illegal(f"There is no undetected marker at {view.name(hex)}", "GSR 5.5.3.3.1", advice)
        if len(order.hexes) > (left := view.track(DETECTION_ATTEMPTS, decision.side)):
            raise Illegal(f"You have {left} attempt{'s' * (left != 1)} left this turn", "GSR 5.5.3.3.1")

    def suppose(self, game: Game, decision: Detection, order: Detect) -> None:
        game.add_to_track(DETECTION_ATTEMPTS, decision.side, -len(set(order.hexes)))

    def apply(self, game: Game, decision: Detection, order: Detect) -> None:
        for hex in order.hexes:
            if hex in undetected(game):
                game.add_to_track(DETECTION_ATTEMPTS, decision.side, -1)
                _search(game, hex)

    def offer(self, view: View, decision: Detection, draft: Draft, slot: str) -> Iterable[str]:
        return undetected(view)


def _search(game: Game, hex: str) -> None:
    results = ("it is found", "nothing is found")
    if roll_at_most(game, game.const(MISSILE_DETECTED), f"Search for the marker at {hex}", results, "GSR 5.5.3.3.1"):
        if game.get(Missiles).sites[hex].real:
            change_site(game, hex, revealed=True, detected=True)
            game.reveal(SiteChanged(hex, "detected"))
        else:
            remove_site(game, SiteChanged(hex, "dummy"))
