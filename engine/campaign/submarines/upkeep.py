"""What happens to the markers unasked: they are dealt, hunted, sunk and mended (SS1 1.1.1, 1.3, 2.0, 3.7)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from engine.campaign import boxes
from engine.campaign.state import Force, Ocean
from engine.campaign.submarines import fleets
from engine.campaign.theaters import NATIONS, SIDES, SURPRISES, enemy, title
from engine.campaign.war import War, shown
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import ARRIVING, ELIMINATED, Ledger, State
from engine.options.submarines import pool
from engine.options.submarines.navies import SUBMARINE_DUMMIES
from engine.options.submarines.pool import DUMMY, Hunters, Marker, Submarines
from engine.options.submarines.survival import VP_SUBMARINE
from engine.series.state import ALLIED, NON_ALLIED, side_name

# Where enemy air supremacy counts against a marker (SS1 1.3.1).
_COASTAL = ("east-china-sea", "taiwan-straits", "south-china-sea")

SURVIVAL_BALTIC = Constant("survival-baltic")
SURVIVAL_NORTHERN_APPROACHES = Constant("survival-northern-approaches")


def sea_title(place: str) -> str:
    return place if place == fleets.PORT else place.replace("-", " ").title().replace(" Of ", " of ")


@contextmanager
def table(war: War, ocean: str) -> Iterator[Game]:
    """Yield a game that holds nothing but that ocean's markers, and rolls the campaign's dice."""
    waters, turn = war.campaign.oceans[ocean], war.fronts[fleets.timing_theater(war, ocean)].turn
    state = State(next(iter(war.components.scenarios)), turn=turn, corners=(Submarines(waters.markers),))
    game = Game(war.components, Rules(), state, war.dice, Ledger(war.campaign.draws))
    yield game
    waters.markers = game.get(Submarines).markers
    war.campaign.draws = game.ledger.draws


def tell(war: War, ocean: str, text: str, side: str = "") -> None:
    war.tell(text, *fleets.theaters(war, ocean), side=side)


def adopt(war: War, theater: str, combined: bool, bluffs: bool) -> None:
    front, ocean = war.companion(theater), fleets.ocean_of(theater)
    if not ocean:
        raise Illegal(f"{title(theater)} has no submarine markers", "SS1 1.0")
    if ocean in war.campaign.oceans:
        raise Illegal("Submarine markers are in use already")
    if front.turn or any(war.fronts[each].turn for each in fleets.theaters(war, ocean)):
        raise Illegal("Submarine markers are chosen before turn 1", "SS1 1.1.1")
    if any(war.fronts[each].scenario not in SURPRISES for each in fleets.theaters(war, ocean)):
        raise Illegal("Submarine markers are for the Advanced scenarios", "SS1 1.0")
    war.campaign.oceans[ocean] = Ocean(combined=combined, bluffs=bluffs)
    levels = "beside" if combined else "in place of"
    news = f"Hidden submarine markers are in use, {levels} the Submarine Threat and ASW Levels"
    tell(war, ocean, f"{news} (SS1 {'2.0' if combined else '1.0'}).{' Dummies may bluff (SS1 1.4).' if bluffs else ''}")


def deal(war: War) -> None:
    """Deal whatever markers are due by now. This can be called at any time."""
    for ocean in war.campaign.oceans if war.campaign.stage == "war" else ():
        with table(war, ocean) as game:
            drawn = [marker for side in SIDES for marker in pool.bring_back(game, side)]
            for nation in fleets.FLEETS[ocean]:
                drawn += _draw(war, game, ocean, nation)
        for nation in dict.fromkeys(marker.nation for marker in drawn):
            own = [marker for marker in drawn if marker.nation == nation]
            when = "in this turn's Reinforcement Phase" if game.turn else "at set-up"
            tell(
                war,
                ocean,
                f"{NATIONS[nation].name} has {len(own)} submarine marker{'s' if len(own) > 1 else ''} to place {when}.",
            )
            faces = "; ".join(f"sub {marker.number}, {marker.boat}" for marker in own)
            tell(war, ocean, f"For {NATIONS[nation].name}: {faces}.", own[0].side)
            if game.turn:
                real = sum(not marker.dummy for marker in own)
                _shift_level(war, fleets.timing_theater(war, ocean), own[0].side, real)


def _draw(war: War, game: Game, ocean: str, nation: str) -> list[Marker]:
    had = war.campaign.oceans[ocean].dealt
    side = NATIONS[nation].side
    owed = fleets.owed(war, ocean, nation)
    if owed <= had.get(nation, 0):
        return []
    if first := nation not in had:
        boats = list(fleets.boats(war, fleets.FLEETS[ocean][nation]))
        if (ocean, nation) == ("atlantic", "RU") and (nuclear := [boat for boat in boats if boat.nuclear]):
            boats = [nuclear[game.draw_secretly(side, len(nuclear))], *(b for b in boats if not b.nuclear)]  # SS1 3.5
        pool.fill_cup(game, side, nation, [*boats, *[DUMMY] * war.const(SUBMARINE_DUMMIES)])
    count = owed - had.get(nation, 0)
    had[nation] = owed
    return pool.draw(game, side, nation, count, dummies=first)


def note_arrival(war: War, force: Force) -> None:
    """A ship that comes as a reinforcement raises its side's level (SS1 2.1)."""
    if force.kind == "ship" and fleets.ocean_of(force.theater) in war.campaign.oceans:
        _shift_level(war, force.theater, force.side, 1)


def _shift_level(war: War, theater: str, side: str, change: int) -> None:
    """Change the ASW Level or the Submarine Threat, in an ocean that uses the combined rules (SS1 2.1)."""
    ocean = fleets.ocean_of(theater)
    if war.campaign.oceans[ocean].combined and change:
        gauges = war.fronts[theater].gauges
        name = "asw" if side == ALLIED else "submarine-threat"
        gauges[name] = max(0, gauges.get(name, 0) + change)
        level = "ASW Level" if side == ALLIED else "Submarine Threat"
        tell(war, ocean, f"The {level} of {title(theater)} is now {gauges[name]} (SS1 2.1).")


def reminder(war: War, theater: str) -> str:
    """Return what the combined rules leave the players to apply at their table in a new turn (SS1 2.1, 2.3)."""
    ocean = war.campaign.oceans.get(fleets.ocean_of(theater))
    if not (ocean and ocean.combined):
        return ""
    gauges = war.fronts[theater].gauges
    lead = gauges.get("asw", 0) - gauges.get("submarine-threat", 0)
    favor = f"{abs(lead)} in the {side_name(ALLIED if lead > 0 else NON_ALLIED)} side's favor" if lead else "even"
    return (
        f"ASW Level against Submarine Threat, on both sides' contested sea movement: {favor} (SS1 2.3)."
        " Raise the Threat by 1 for each destroyed port that is fully repaired (SS1 2.1)."
    )


def modifiers(war: War, game: Game, ocean: str, marker: Marker) -> tuple[Modifier, ...]:
    """Ships and detection are as the players have reported them. Any enemy marker counts, or a dummy would show."""
    hunter = enemy(marker.side)
    northern = (hunter, marker.at) == (ALLIED, "northern-approaches")
    usual = Hunters(detection=-war.const(SURVIVAL_NORTHERN_APPROACHES) * northern)
    hunters = war.campaign.oceans[ocean].hunters.get(f"{hunter} {marker.at}", usual)
    supremacy = marker.at in _COASTAL and boxes.waters(war, marker.at).air == (3 if hunter == ALLIED else -3)
    hunters = replace(hunters, supremacy=supremacy, submarine=bool(pool.markers(game, hunter, marker.at)))
    shallows = marker.face.nuclear and marker.at in fleets.BALTIC
    baltic = [Modifier(war.const(SURVIVAL_BALTIC), "nuclear, in the Baltic", "SS1 3.7")] if shallows else []
    return (*pool.survival_modifiers(game, marker, hunters), *baltic)


def hunt(war: War, game: Game, ocean: str, marker: Marker, theater: str) -> None:
    """Make a marker's survival check. Its points go to `theater` (SS4 2.14)."""
    roll = game.roll(modifiers(war, game, ocean, marker))
    waters = war.campaign.oceans[ocean]
    level = pool.harm_for(marker.face, roll.total)
    check = f"Survival check for the {marker.nation} {marker.face} in {sea_title(marker.at)}. {shown(roll)}"
    after = pool.suffer(game, marker, level, pool.turns_away(game, marker.nation, waters.combined)) if level else marker
    if after.at != ELIMINATED:
        pool.change(game, marker, hit=bool(level) or marker.hit)
        tell(war, ocean, f"{check}: {f'Strike {after.strikes}' if level else 'it evades'} (SS1 1.3.2).")
        return
    points, hunter = war.const(VP_SUBMARINE), enemy(marker.side)
    war.fronts[theater].score[hunter] += points
    fate = f"it returns on turn {after.due}" if after.due else "it is gone for good"
    tell(
        war, ocean, f"{check}: destroyed, and {fate}. {points} VP {side_name(hunter)} in {title(theater)} (SS1 1.3.2)."
    )
    _shift_level(war, fleets.timing_theater(war, ocean), marker.side, -1)


def require_placed(war: War, theater: str, side: str) -> None:
    ocean = fleets.ocean_of(theater)
    if ocean in war.campaign.oceans and theater == fleets.timing_theater(war, ocean):
        own = (each for each in war.campaign.oceans[ocean].markers if each.side == side)
        if left := [str(each.number) for each in own if each.at == ARRIVING]:
            problem = f"Still to be placed: sub {listed(left, 'and', most=30)}"
            raise Illegal(problem, "SS1 1.1.2", "'campaign subs' has a button for each.")


def end_turn(war: War, theater: str) -> None:
    ocean = fleets.ocean_of(theater)
    if ocean not in war.campaign.oceans or theater != fleets.timing_theater(war, ocean) or not war.fronts[theater].turn:
        return
    with table(war, ocean) as game:
        for marker in pool.markers(game):
            pool.change(game, marker, hit=False)
        # In the order of what the checks show, so that it tells nothing of the markers' numbers (SS1 2.4).
        hunted = [each for each in pool.markers(game) if each.at in fleets.WATERS[ocean] and not each.dummy]
        for marker in sorted(hunted, key=lambda each: repr(replace(each, number=0, spent=()))):
            if war.campaign.oceans[ocean].combined:
                hunt(war, game, ocean, marker, theater)
        pool.mend(game, [fleets.PORT])
        for marker in pool.markers(game):
            pool.change(game, marker, revealed=False, picket=False, spent=())
