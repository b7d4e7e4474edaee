"""What a side has detected on land, and electronic detection (SR 21, GSR 5.5.3.3.2, 12)."""

from collections.abc import Iterable

from engine.advanced.alternation import note_a_turn
from engine.advanced.damage.state import Damage
from engine.advanced.decisions import Listening
from engine.advanced.events import SiteRevealed
from engine.advanced.nations import POWERS, leading_nation
from engine.advanced.naval.search import ship_detected
from engine.advanced.orders import Listen
from engine.advanced.state import AWACS, DETECTED, SpecialForces
from engine.advanced.targets import GROUND, Target, candidates, enemy_target, known
from engine.advanced.turns import non_allied_first, take_turns
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Modifiers, Rules, Value, allowed
from engine.core.view import Unit, View, remembered
from engine.iran.events import SiteChanged
from engine.iran.missiles.sites import change_site, remove_site
from engine.iran.state import DETECTION_ATTEMPTS, Missiles, coast_side
from engine.series import limits
from engine.series.orders import Auto
from engine.series.rolls import effective, modifier, roll_at_most
from engine.series.state import INTERVENTION_LEVEL
from engine.series.territory import ENTERED, Presence, ground_units
from engine.series.weather import weather

RULES = Rules(rank=30)
RULES.may_decline(Listening)
RULE = "SR 21.3"
# The terrain that hides a unit from the air (SR 21.2).
COVER = ("highland", "mountain", "urban")
# For a side that listens for something in a place.
LISTENING_MODIFIERS: Modifiers[Presence] = Modifiers()
# Whether a ground unit is detected without a marker.
IN_PLAIN_SIGHT: Value[Unit, bool] = Value()

LISTENING_ATTEMPTS = Constants("listening-{}", ("allied", "non-allied"))
LISTENING_STORM = Constant("listening-storm")
LISTENING_FINDS = Constants("listening-finds-{}", ("allied", "non-allied"))
LISTENING_AWACS_FROM = Constant("listening-awacs-from")
LISTENING_AWACS = Constant("listening-awacs")
LISTENING_POWER = Constant("listening-power")
# By nation.
LISTENED = Limits[str]("phase", "{} listened")


@remembered
def in_contact(view: View, side: str) -> frozenset[str]:
    """Return the places next to the side's ground units. All on one island are next to each other (SR 21.1)."""
    ashore = {unit.at for unit in view.forces(side) if unit.counter.ground}
    return frozenset(place for at in ashore for place in (at, *view.board.neighbours(at)))


def _seen_from_the_air(view: View, side: str, target: Target) -> bool:
    """Only combat units and MSUs in the open are seen, at any range and whoever holds the air (SR 21.2)."""
    if side != view.allied and view.board.kind(target.place) not in ("land", "island"):  # GSR 12.2
        return False
    visible = target.kind == "msu" or view.units[target.id].counter.combatant
    return visible and target.terrain not in COVER and weather(view) != "storm"


def detected(view: View, side: str, target: Target) -> bool:
    """Return whether a side has detected a target. Installations, bridges and beachheads always are (SR 21.1)."""
    if target.kind == "ssm":
        return view.get(Missiles).sites[target.place].detected
    if target.kind == "ship":
        return ship_detected(view, view.units[target.id])
    if target.kind not in GROUND:
        return True
    unit = view.units[target.id]
    if DETECTED in unit.marks or target.id in view.get(Damage).targeted:  # SR 21.0
        return True
    return IN_PLAIN_SIGHT(view, unit, unit.at in in_contact(view, side) or _seen_from_the_air(view, side, target))


def targeting(view: View, side: str, id: str) -> int:
    """Return the value of the Target marker on something, if it is this side's (SR 20.2.3)."""
    key = known(view, id).key
    own = view.get(SpecialForces).targeted_by.get(key, side) == side
    return view.get(Damage).targeted.get(key, 0) if own else 0


@remembered
def strike_target(view: View, side: str, id: str) -> Target:
    target = enemy_target(view, side, id, "SR 23.2")
    if not detected(view, side, target):
        rule = {"ssm": "GSR 5.5.3.3.3", "ship": "SR 17.1.1"}.get(target.kind, "SR 21.0")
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
    if presence.side != coast_side(game) and presence.place in game.get(Missiles).sites:
        there = (*ground_units(game, presence.place, presence.side), *game.pick(presence.units))
        if any(unit.counter.combatant for unit in there):
            detect_site(game, presence.place)


def _friendly_power(view: View, side: str) -> str:
    """Return Russia or China, if it has intervened on this side."""
    own = (nation for nation in POWERS if view.scenario.side_of.get(nation) == side)
    return next((nation for nation in own if view.track(INTERVENTION_LEVEL, nation)), "")


def attempts(view: View, side: str) -> int:
    """Return how many electronic detection attempts a side has in a turn (GSR 12.1, SR 21.3.1)."""
    count = view.const(LISTENING_ATTEMPTS[view.camp(side)])
    if _friendly_power(view, side):
        count += 1
    return max(0, count + view.const(LISTENING_STORM)) if weather(view) == "storm" else count


def listeners(view: View, side: str) -> list[str]:
    """Return the nation that makes each attempt that is left. Russia's or China's one is the best, and comes first."""
    left = view.track(DETECTION_ATTEMPTS, side)
    power = _friendly_power(view, side)
    first = [power] if power and not limits.used(view, LISTENED[power]) else []
    return [*first, *[leading_nation(view, side)] * left][:left]


@RULES.step("electronic-detection")
def electronic_detection(game: Game, _: str) -> None:
    for side in game.scenario.sides:
        game.set_track(DETECTION_ATTEMPTS, side, attempts(game, side))
    take_turns(game, *map(Listening, non_allied_first(game)))


def listening_modifiers(view: View, side: str, place: str = "", nation: str = "") -> tuple[Modifier, ...]:
    ahead = view.track(AWACS, side) >= view.const(LISTENING_AWACS_FROM)
    return effective(
        modifier(view, LISTENING_AWACS, "AWACS advantage", RULE, ahead),
        modifier(view, LISTENING_POWER, f"{nation} attempt", RULE, nation in POWERS),
        *LISTENING_MODIFIERS(view, Presence(side, place)),
    )


def emits(view: View, target: Target) -> bool:
    """Return whether a target is of a kind that electronic detection finds."""
    return target.kind == "ssm" or (target.kind in GROUND and view.units[target.id].counter.guns)


def _heard(view: View, target: Target) -> bool:
    if target.kind == "ssm":
        return view.get(Missiles).sites[target.place].revealed
    return DETECTED in view.units[target.id].marks


def require_audible(view: View, side: str, id: str) -> None:
    """An HQ aboard a ship is no target at all (SR 21.3)."""
    target = enemy_target(view, side, id, RULE)
    if not emits(view, target):
        raise Illegal("Electronic detection finds only HQs, artillery and Naval SSM markers", RULE)
    if _heard(view, target):
        raise Illegal(f"There is no more to learn of {target.name} that way", RULE)


def listening_targets(view: View, side: str) -> list[str]:
    """Return the targets of electronic detection, first those that are not yet detected and are on the map."""
    found = [t for t in candidates(view, side) if emits(view, t) and allowed(require_audible, view, side, t.id)]
    found.sort(key=lambda target: (detected(view, side, target), target.place not in view.board.hexes))
    return [target.id for target in found]


def hear(game: Game, target: Target) -> None:
    """A Naval SSM marker is only revealed (GSR 5.5.3.3.2)."""
    if target.kind == "ssm":
        change_site(game, target.place, revealed=True)
        game.reveal(SiteRevealed(target.place, bool(game.get(Missiles).sites[target.place].real)))
    else:
        game.mark([target.id], DETECTED)


def chosen_listeners(view: View, side: str, order: Listen) -> list[str]:
    """Return the attempts that an order may draw on."""
    return [nation for nation in listeners(view, side) if order.nation.upper() in ("", nation)]


@RULES.answer(Listening, Listen)
class ListenFor(Answer[Listening, Listen]):
    """A target may be named more than once. Once it is found, the further attempts on it are kept."""

    def check(self, view: View, decision: Listening, order: Listen) -> None:
        for id in order.targets:
            require_audible(view, decision.side, id)
        left = len(chosen_listeners(view, decision.side, order))
        if order.nation and not left and (others := dict.fromkeys(listeners(view, decision.side))):
            raise Illegal("You have no attempt of that nation left", "GSR 12.1", f"You have {listed(others, 'and')}.")
        if len(order.targets) > left:
            such = " such" if order.nation else ""
            raise Illegal(f"You have {left}{such} attempt{'' if left == 1 else 's'} left this turn", "GSR 12.1")

    def apply(self, game: Game, decision: Listening, order: Listen) -> None:
        side = decision.side
        for target in (known(game, id) for id in order.targets):
            if _heard(game, target):
                continue
            nation = next(iter(chosen_listeners(game, side, order)), leading_nation(game, side))
            game.add_to_track(DETECTION_ATTEMPTS, side, -1)
            limits.spend(game, LISTENED[nation])
            note_a_turn(game, side)
            most = game.const(LISTENING_FINDS[game.camp(side)])
            results = ("it is revealed" if target.kind == "ssm" else "it is detected", "nothing is heard")
            modifiers = listening_modifiers(game, side, target.place, nation)
            if roll_at_most(game, most, f"Electronic detection of {target.name}", results, RULE, modifiers):
                hear(game, target)

    def offer(self, view: View, decision: Listening, draft: Draft, slot: str) -> Iterable[str]:
        nations = dict.fromkeys(listeners(view, decision.side))
        if slot == "nation":
            return [nation.lower() for nation in nations] if len(nations) > 1 else ()
        return listening_targets(view, decision.side) if nations else ()


@RULES.answer(Listening, Auto)
class ListenNaturally(Answer[Listening, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Listening, order: Auto) -> None:
        game.close(decision)
        side = decision.side
        while targets := listening_targets(game, side)[: game.track(DETECTION_ATTEMPTS, side)]:
            ListenFor().apply(game, decision, Listen(tuple(targets)))
