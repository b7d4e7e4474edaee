"""Intervention Levels, what they cost and what they let into a theater (SS4 2.4, 2.6.1.1)."""

from engine.advanced.intervention import INTERVENTION_COST
from engine.advanced.nations import withdrawing
from engine.campaign.state import Force
from engine.campaign.theaters import FULL, INDIA, IRAN, NATIONS, PACIFIC, POWERS, enemy, title
from engine.campaign.war import War
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.series.state import side_name

# The only ground units that Russia and China send far from home (SS4 2.4.3, 2.4.4).
AIRBORNE = ("airborne", "air-assault")
FORTY_SEVENTH = "47"

INDIA_US_1_TO_3 = Constant("india-us-1-to-3")
LEVEL_FOR_AIR = Constant("level-for-air")
LEVEL_FOR_LIGHT = Constant("level-for-light")
LEVEL_FOR_GROUND = Constant("level-for-ground")


def known_price(war: War, theater: str, nation: str, level: int) -> int | None:
    """Return the difference in price between two levels. The booklet gives only one of the other games' prices."""
    now = war.fronts[theater].levels.get(nation, 0)
    if theater == IRAN:
        return war.const(INTERVENTION_COST[nation, level]) - (war.const(INTERVENTION_COST[nation, now]) if now else 0)
    return war.const(INDIA_US_1_TO_3) if (theater, nation, now, level) == (INDIA, "US", 1, 3) else None


def intervene(war: War, theater: str, nation: str, level: int, price: int | None = None) -> None:
    front = war.unfinished(theater)
    name = NATIONS[nation].name
    side = NATIONS[nation].side
    war.require_nation(nation)
    if theater == IRAN and nation not in POWERS:
        raise Illegal(f"There is no intervention by {name} in Iran", "GSR 17.3.2")
    if theater == IRAN and war.campaign.stage == "lobby":
        raise Illegal("Who intervenes in Iran is settled once the campaign has started", "SS4 2.4.1")
    if theater == IRAN and war.iran and withdrawing(war.iran, nation):
        raise Illegal(f"It is too late for that: {name} has withdrawn from the war in Iran", "GSR 14.3.9")
    if not 1 <= level <= FULL:
        raise Illegal(f"An Intervention Level is 1 to {FULL}", "GSR 17.3.2")
    if level <= (now := front.levels.get(nation, 0)):
        raise Illegal(f"The level of {name} in {title(theater)} is {now} already, and can only rise", "SS4 2.4.2")
    if theater == IRAN and front.levels.get({"RU": "PRC", "PRC": "RU"}.get(nation, "")):
        raise Illegal("Russia or China may intervene in Iran, but not both", "GSR 17.2.1.2")
    known = known_price(war, theater, nation, level)
    if theater == IRAN and price not in (None, known):
        raise Illegal(f"In Iran that costs {known} VP", "GSR 17.2.1.2")
    if (price := known if price is None else price) is None:
        advice = f"Add the difference between the two levels, like this: 'campaign intervene {nation} {level} vp 10'."
        raise Illegal(f"I don't have the price of intervention in {title(theater)}", "SS4 2.4.2", advice)
    front.levels[nation] = level
    front.score[enemy(side)] += price
    late = ""
    if front.turn:
        front.since[nation] = front.turn
        late = f" Turn {front.turn} is turn 1 of its schedule, and its set-up forces arrive in turn {front.turn + 1}."
    paid = f"{price} VP to the {side_name(enemy(side))} side"
    news = f"{name} intervenes in {title(theater)} at level {level}: {paid} (SS4 2.4.2).{late}"
    war.tell(news, theater, side=war.secret_side(side, theater))


def level_needed(war: War, force: Force) -> int:
    """Return the level that a counter needs on Iran's ladder (GSR 17.3.2), which stands in for the other games'."""
    light = force.kind == "helicopter" or force.type in (*AIRBORNE, "marine")
    return war.const(LEVEL_FOR_AIR if not force.ground else LEVEL_FOR_LIGHT if light else LEVEL_FOR_GROUND)


def require_level(war: War, theater: str, nation: str, needed: int, what: str) -> None:
    power = NATIONS[nation].power
    if power in POWERS and (level := war.fronts[theater].levels.get(power, 0)) < needed:
        problem = f"{what} needs {NATIONS[power].name} at Intervention Level {needed} in {title(theater)}, not {level}"
        raise Illegal(problem, "SS4 2.6.1.1", f"Its commander can ask with 'campaign intervene {power} {needed}'.")


def require_welcome(war: War, force: Force, theater: str) -> None:
    """Refuse a counter that may not serve in a theater at all."""
    war.unfinished(theater)
    war.require_nation(force.nation)
    if force.nation == "PRC" and force.ground:
        _require_chinese_ground(force, theater)
    if len(war.fronts) > 1:
        require_level(war, theater, force.nation, level_needed(war, force), force.id)


def _require_chinese_ground(force: Force, theater: str) -> None:
    if force.formation == FORTY_SEVENTH:
        if theater != INDIA:
            raise Illegal("The 47th Group Army serves only in India-Pakistan", "SS4 2.4.4")
    elif force.type not in AIRBORNE and theater not in PACIFIC and not (force.kind == "helicopter" and force.like):
        raise Illegal(f"{force.id} serves only in Korea, Taiwan or Vietnam: it is not airborne", "SS4 2.4.4")
