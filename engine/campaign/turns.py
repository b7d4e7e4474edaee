"""A companion theater's turn, weather, score and verdict, and the end of the campaign (SS4 2.2.2, 2.11, 2.14)."""

from dataclasses import replace

from engine.campaign import replacements
from engine.campaign.boxes import recall_bombers
from engine.campaign.opening import ONLY_THE_DEAD, overall, season_modifier
from engine.campaign.points import described
from engine.campaign.roster import marine_air_short
from engine.campaign.state import Verdict
from engine.campaign.submarines import upkeep
from engine.campaign.theaters import IRAN, SIDES, enemy, title
from engine.campaign.war import War, names, shown
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.series.state import ALLIED, NON_ALLIED, side_name
from engine.series.weather import OVERCAST_FROM, STORM_FROM

MOST_POINTS = 9999

ONLY_THE_DEAD_TURNS = Constant("only-the-dead-turns")


def require_war(war: War) -> None:
    if war.campaign.stage in ("lobby", "season"):
        raise Illegal("Play begins when the campaign has started and the season is chosen", "SS4 2.2")


def finish_turn(war: War, theater: str, side: str) -> None:
    """The turn moves on when both sides have finished it. Iran's own game keeps its turns, once it is set up."""
    require_war(war)
    front = war.unfinished(theater) if theater == IRAN and not war.front(IRAN).open else war.companion(theater)
    if war.campaign.scenario == ONLY_THE_DEAD and front.turn >= war.const(ONLY_THE_DEAD_TURNS):
        raise Illegal("That was the last turn", "SS4 7.2", "Record who won with 'campaign victory SIDE'.")
    if side in front.ready:
        raise Illegal(f"I have that already, and am waiting for the {side_name(enemy(side))} side")
    upkeep.require_placed(war, theater, side)
    front.ready.append(side)
    if len(front.ready) < len(SIDES):
        what = f"has finished turn {front.turn}" if front.turn else "is ready"
        war.tell(f"In {title(theater)} the {side_name(side)} side {what}.", theater)
        return
    front.ready.clear()
    if theater == IRAN:
        front.open = True
    else:
        _next_turn(war, theater)


def arriving(war: War, theater: str) -> list[str]:
    """Return what comes in this turn's Reinforcement Phase."""
    front = war.fronts[theater]
    forces = [each for each in war.forces.values() if each.theater == theater and each.due is not None]
    due = [force for force in forces if (force.due or 0) <= front.turn]
    cargo = (described(each.what, each.nation, each.amount) for each in front.shipments if each.due <= front.turn)
    return [*(force.id for force in due), *cargo]


def _next_turn(war: War, theater: str) -> None:
    front = war.fronts[theater]
    upkeep.end_turn(war, theater)
    if arrived := arriving(war, theater):
        war.tell(f"Arrived in {title(theater)} on turn {front.turn}: {listed(arrived, 'and', most=60)}.", theater)
    for force in list(war.forces.values()):
        if force.theater == theater and force.due is not None and force.due <= front.turn:
            war.put(replace(force, due=None, lift=""))
            upkeep.note_arrival(war, force)
    front.shipments = [each for each in front.shipments if each.due > front.turn]
    front.turn = front.turn + 1
    front.suppressed = []
    front.claims = {}
    recall_bombers(war, theater)
    lines = [f"{title(theater)}, turn {front.turn}. {_weather(war, theater)}"]
    if due := arriving(war, theater):
        lines.append(f"Due in this turn's Reinforcement Phase: {listed(due, 'and', most=60)}.")
    lines += filter(None, (replacements.announced(war, theater), upkeep.reminder(war, theater)))
    if len(war.fronts) > 1 and (short := marine_air_short(war, theater)):
        lines.append(f"Its MEF HQ is owed {short} more USMC air units (SS4 2.6.3.1).")
    war.tell("\n".join(lines), theater)


def _weather(war: War, theater: str) -> str:
    """The scenario gives the first turn's weather. The weather track is Iran's."""
    front = war.fronts[theater]
    if front.turn == 1:
        return f"Weather: {front.weather}, unless your scenario has another."
    roll = war.roll((Modifier(season_modifier(war, theater), war.campaign.season, "SS4 2.2.2"),))
    worse = sum(roll.total >= war.const(name) for name in (OVERCAST_FROM, STORM_FROM))
    front.weather = ("clear", "overcast", "storm")[worse]
    return f"Weather: {front.weather}. {shown(roll)}."


def score_line(war: War, theater: str) -> str:
    score = war.fronts[theater].score
    return f"Allied {score[ALLIED]}, non-Allied {score[NON_ALLIED]}"


def score(war: War, theater: str, side: str, points: int, why: str = "") -> None:
    """Points belong to the theater in which they were earned."""
    front = war.companion(theater)
    if not points or not 0 <= front.score[side] + points <= MOST_POINTS:
        raise Illegal(f"The {side_name(side)} side has {front.score[side]} VP, and that can't change by {points}")
    front.score[side] += points
    front.claims.clear()
    reason = f" ({why})" if why else ""
    war.tell(f"{title(theater)}: {points:+} VP {side_name(side)}{reason}. Now {score_line(war, theater)}.", theater)


def pay_for_option(war: War, theater: str, name: str, side: str, points: int, everywhere: bool) -> None:
    """`side` gets the points. An option for every theater is paid for in one."""
    front = war.unfinished(theater) if everywhere else war.companion(theater)
    if paid := war.campaign.paid.get(name.lower()) or (theater if name.lower() in front.options else ""):
        raise Illegal(f"{name} has been paid for, in {title(paid)}", "SS4 2.11")
    front.options.append(name.lower())
    front.score[side] += points
    if everywhere:
        war.campaign.paid[name.lower()] = theater
    scope = ", for every theater" if everywhere else ""
    news = f"Option {name}{scope}: {points} VP {side_name(side)} in {title(theater)}"
    war.tell(f"{news} (SS4 2.11).", *([] if everywhere else [theater]))


def outcome(verdict: Verdict) -> str:
    victory = "automatic victory" if verdict.automatic else "victory"
    return f"{side_name(verdict.winner)} {victory}" if verdict.winner else "a draw"


def claim(war: War, theater: str, side: str, verdict: Verdict) -> None:
    """A verdict takes the word of both sides, or of the loser."""
    require_war(war)
    front = war.companion(theater)
    front.claims[side] = verdict
    if verdict.winner == enemy(side) or front.claims.get(enemy(side)) == verdict:
        decide(war, theater, verdict)
    else:
        news = f"The {side_name(side)} side says that {title(theater)} has ended: {outcome(verdict)}."
        war.tell(f"{news} It stands when the other side says the same.", theater)


def decide(war: War, theater: str, verdict: Verdict) -> None:
    """End a theater's war. Its forces can still be sent on, and what was on its way there can be redirected."""
    front = war.fronts[theater]
    front.verdict = verdict
    front.claims = {}
    front.ready = []
    recall_bombers(war, theater)
    war.tell(f"The war in {title(theater)} is over: {outcome(verdict)}. {score_line(war, theater)}.")
    if not all(each.verdict for each in war.fronts.values()):
        if stranded := [
            force for force in war.forces.values() if force.theater == theater and force.origin and force.due
        ]:
            war.tell(f"Still bound for {title(theater)}, unless redirected: {names(stranded)} (SS4 2.14).")
        return
    war.campaign.stage = "over"
    winner, best = overall(war.campaign)
    if len(war.fronts) > 1:
        result = (
            f"the {side_name(winner)} side wins, and its commander in {title(best)} above all" if winner else "a draw"
        )
        war.tell(f"The campaign is over: {result} (SS4 2.14).")
