"""What a side has detected on land, and electronic detection (SR 21.0, GSR 5.5.3.3.2, 12.1, 12.2)."""

from collections.abc import Iterable
from math import ceil

from engine.advanced.decisions import Listening
from engine.advanced.events import SiteRevealed
from engine.advanced.nations import power_level
from engine.advanced.orders import Listen
from engine.advanced.state import AREA_DETECTED, AWACS, DETECTED
from engine.advanced.targets import GROUND, Target, candidates, enemy_target, known
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Modifiers, Rules, allowed
from engine.core.view import Unit, View, remembered
from engine.iran.events import SiteChanged
from engine.iran.missiles.sites import change_site, remove_site
from engine.iran.state import DETECTION_ATTEMPTS, Diplomacy, Missiles
from engine.series import limits
from engine.series.orders import Auto
from engine.series.rolls import effective, modifier, roll_at_most
from engine.series.state import Conditions
from engine.series.territory import ENTERED, Presence, enemy_held, ground_units, held_by
from engine.series.weather import weather

RULES = Rules(rank=30)
RULES.may_decline(Listening)
# For a side that listens for something in a place.
LISTENING_MODIFIERS: Modifiers[Presence] = Modifiers()

RECON_MOST = Constants("recon-{}", ("contested", "advantage", "superiority"))
LISTENING_ATTEMPTS = Constants("listening-{}", ("allied", "non-allied"))
LISTENING_STORM_DIVISOR = Constant("listening-storm-divisor")
LISTENING_FINDS = Constants("listening-finds-{}", ("allied", "non-allied"))
LISTENING_AWACS_FROM = Constant("listening-awacs-from")
LISTENING_AWACS = Constant("listening-awacs")
LISTENED = Limits[tuple[str, str]]("phase", "listened {} {}")


@remembered
def _watch_posts(view: View, side: str) -> set[str]:
    """Return where air reconnaissance is measured from.

    That is the side's units and runways on the map, and the ways in from its bases.
    """
    board = view.board
    hosts = view.get(Diplomacy).basing if side == view.allied else ()
    return {
        *(unit.at for unit in view.forces(side) if unit.at in board.hexes),
        *held_by(view, board.runways, side),
        *(hex for box in hosts for hex in board.gates.get(box, ())),
    }


@remembered
def _seen_from_the_air(view: View, side: str, place: str) -> bool:
    conditions, kind = view.get(Conditions), view.board.kind(place)
    if conditions.air_holder not in ("", side) or not view.turn:
        return False
    if kind not in ("land", "island"):
        return side == view.allied and conditions.air_level == "supremacy"  # GSR 12.2
    if kind == "island" or conditions.air_level == "supremacy":
        return True
    most = view.const(RECON_MOST[conditions.air_level])
    return any(view.board.distance(post, place) <= most for post in _watch_posts(view, side))


def _next_to_the_enemy(view: View, unit: Unit) -> bool:
    return not enemy_held(view, unit.side).isdisjoint((unit.at, *view.board.neighbours(unit.at)))


def detected(view: View, side: str, target: Target) -> bool:
    """Return whether a side has detected a target. Installations and tracks are always detected."""
    if target.kind == "ssm":
        return view.get(Missiles).sites[target.place].detected
    if target.kind not in (*GROUND, "ship"):
        return True
    unit = view.units[target.id]
    if DETECTED in unit.marks or AREA_DETECTED in unit.marks:
        return True
    if target.kind == "ship":
        return unit.at in view.board.hexes and _next_to_the_enemy(view, unit)
    return _next_to_the_enemy(view, unit) or _seen_from_the_air(view, side, unit.at)


@remembered
def strike_target(view: View, side: str, id: str) -> Target:
    target = enemy_target(view, side, id, "SR 23.0")
    if not detected(view, side, target):
        rule = {"ssm": "GSR 5.5.3.3.3", "ship": "SR 17.0"}.get(target.kind, "SR 21.0")
        raise Illegal(f"{target.name[0].upper()}{target.name[1:]} must be detected first", rule)
    return target


@remembered
def strike_targets(view: View, side: str) -> list[str]:
    return [target.id for target in candidates(view, side) if allowed(strike_target, view, side, target.id)]


def detect_site(game: Game, hex: str) -> None:
    """Detect a real Naval SSM marker, or remove a dummy (GSR 5.5.3.3.3)."""
    if not game.get(Missiles).sites[hex].real:
        remove_site(game, SiteChanged(hex, "dummy"))
    elif not game.get(Missiles).sites[hex].detected:
        change_site(game, hex, revealed=True, detected=True)
        game.reveal(SiteChanged(hex, "detected"))


@RULES.on(ENTERED)
def found_on_foot(game: Game, presence: Presence) -> None:
    """An HQ, depot or MSU alone finds nothing."""
    if presence.side == game.allied and presence.place in game.get(Missiles).sites:
        there = (*ground_units(game, presence.place, game.allied), *game.pick(presence.units))
        if any(unit.counter.combatant for unit in there):
            detect_site(game, presence.place)


def attempts(view: View, side: str) -> int:
    """Return how many electronic detection attempts a side has (GSR 12.1)."""
    count = view.const(LISTENING_ATTEMPTS[view.camp(side)]) + (side != view.allied and power_level(view) > 0)
    return ceil(count / view.const(LISTENING_STORM_DIVISOR)) if weather(view) == "storm" else count


@RULES.step("electronic-detection")
def electronic_detection(game: Game, _: str) -> None:
    for side in game.scenario.sides:
        game.set_track(DETECTION_ATTEMPTS, side, attempts(game, side))
    game.ask(*(Listening(side) for side in game.scenario.sides))


def listening_modifiers(view: View, side: str, place: str = "") -> tuple[Modifier, ...]:
    ahead = view.track(AWACS, side) >= view.const(LISTENING_AWACS_FROM)
    awacs = modifier(view, LISTENING_AWACS, "AWACS advantage", "SR 21.0", ahead)
    return effective(awacs, *LISTENING_MODIFIERS(view, Presence(side, place)))


def require_audible(view: View, side: str, id: str, again: bool = False) -> None:
    target = enemy_target(view, side, id, "SR 21.0")
    if target.kind not in ("hq", "ssm"):
        raise Illegal("Electronic detection finds only HQs and Naval SSM markers", "SR 21.0")
    if view.get(Missiles).sites[target.place].revealed if target.kind == "ssm" else DETECTED in view.units[id].marks:
        raise Illegal(f"There is no more to learn of {target.name} that way", "SR 21.0")
    if limits.used(view, LISTENED[side, id]) and not again:
        raise Illegal(f"You have already listened for {target.name} this turn", "SR 21.0")


def listening_targets(view: View, side: str) -> list[str]:
    """Return the targets of electronic detection, first those that are not yet detected and are on the map."""
    found = [
        t for t in candidates(view, side) if t.kind in ("hq", "ssm") and allowed(require_audible, view, side, t.id)
    ]
    found.sort(key=lambda target: (detected(view, side, target), target.place not in view.board.hexes))
    return [target.id for target in found]


def hear(game: Game, target: Target) -> None:
    if target.kind == "ssm":
        change_site(game, target.place, revealed=True)
        game.reveal(SiteRevealed(target.place, bool(game.get(Missiles).sites[target.place].real)))
    else:
        game.mark([target.id], DETECTED)


@RULES.answer(Listening, Listen)
class ListenFor(Answer[Listening, Listen]):
    def check(self, view: View, decision: Listening, order: Listen) -> None:
        for id in order.targets:
            require_audible(view, decision.side, id)
            if order.targets.count(id) > 1:
                raise Illegal(f"Each target gets one attempt a turn, and {id} is named twice", "SR 21.0")
        if len(order.targets) > (left := view.track(DETECTION_ATTEMPTS, decision.side)):
            raise Illegal(f"You have {left} attempt{'' if left == 1 else 's'} left this turn", "GSR 12.1")

    def apply(self, game: Game, decision: Listening, order: Listen) -> None:
        side = decision.side
        for target in (known(game, id) for id in order.targets):
            game.add_to_track(DETECTION_ATTEMPTS, side, -1)
            limits.spend(game, LISTENED[side, target.id])
            most, what = game.const(LISTENING_FINDS[game.camp(side)]), f"Electronic detection of {target.name}"
            results = ("it is revealed" if target.kind == "ssm" else "it is detected", "nothing is heard")
            if not roll_at_most(game, most, what, results, "SR 21.0", listening_modifiers(game, side, target.place)):
                continue
            hear(game, target)

    def offer(self, view: View, decision: Listening, draft: Draft, slot: str) -> Iterable[str]:
        return listening_targets(view, decision.side) if view.track(DETECTION_ATTEMPTS, decision.side) else ()


@RULES.answer(Listening, Auto)
class ListenNaturally(Answer[Listening, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Listening, order: Auto) -> None:
        game.close(decision)
        targets = listening_targets(game, decision.side)[: game.track(DETECTION_ATTEMPTS, decision.side)]
        ListenFor().apply(game, decision, Listen(tuple(targets)))
