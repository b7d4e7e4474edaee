"""Putting a campaign together: its theaters, who leads each nation, and the season (SS4 2.0 to 2.2, 2.9, 7.2)."""

from collections.abc import Mapping

from engine.campaign.state import Campaign, Front
from engine.campaign.theaters import FULL, IRAN, NATIONS, POLAND, POWERS, PRIORITY, SIDES, TAIWAN, THEATERS, title
from engine.campaign.war import War
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal, listed
from engine.iran.weather import SEASON_MODIFIER
from engine.series.state import ALLIED, NON_ALLIED

ONLY_THE_DEAD = "only-the-dead"
_ITS_POWERS = {IRAN: ("US", "UK", "FR", "PRC"), TAIWAN: ("US", "UK", "FR", "PRC")}
_ITS_NATIONS = ("US", "UK", "AU", "CA", "FR", "JP", "VN", "PH", "MA", "IN", "ROC", "PRC")

TRUMP_PRICE = Constant("trump-price")
THEATER_SEASON = Constants[tuple[str, str]]("season-{}-{}")


def new_campaign(scenarios: Mapping[str, str]) -> Campaign:
    """Each theater has a scenario of its own (SS4 2.9)."""
    for theater, scenario in scenarios.items():
        if scenario not in (known := THEATERS[theater].scenarios):
            raise Illegal(
                f"{title(theater)} has no scenario '{scenario[:40]}' here", "SS4 2.9", f"Try {listed(known)}."
            )
    levels = {theater: dict.fromkeys(THEATERS[theater].belligerents, FULL) for theater in scenarios}
    return Campaign({theater: Front(scenario, levels=levels[theater]) for theater, scenario in scenarios.items()})


def only_the_dead() -> Campaign:
    """Everyone who is listed is in at level 4 for nothing, and nobody else can come."""
    fronts = {at: Front("strategic-surprise", levels=dict.fromkeys(powers, FULL)) for at, powers in _ITS_POWERS.items()}
    fronts[TAIWAN].levels |= dict.fromkeys(("JP", "VN", "PH", "MA", "IN"), FULL)
    return Campaign(fronts, ONLY_THE_DEAD, excluded=[nation for nation in NATIONS if nation not in _ITS_NATIONS])


def exclude(war: War, power: str) -> None:
    require_lobby(war)
    war.require_nation(power)
    if fighting := [title(at) for at, front in war.fronts.items() if front.levels.get(power)]:
        raise Illegal(f"It is too late for that: {NATIONS[power].name} is at war in {listed(fighting, 'and')}")
    war.campaign.excluded.append(power)
    war.tell(f"This campaign is played without {NATIONS[power].name}.")


def require_lobby(war: War) -> None:
    if war.campaign.stage != "lobby":
        raise Illegal("That is settled before the campaign starts")


def led_nations(campaign: Campaign) -> list[str]:
    nations = [*POWERS, "NATO"] if POLAND in campaign.fronts else list(POWERS)
    return [nation for nation in nations if nation not in campaign.excluded]


def printed_leader(campaign: Campaign, nation: str) -> str | None:
    """Return the theater whose commander leads that nation, unless the players are left to choose."""
    return next((theater for theater in PRIORITY.get(nation, ()) if theater in campaign.fronts), None)


def leading_theater(campaign: Campaign, nation: str) -> str:
    """Return the theater that leads a nation: by the priority, or else the first in which it is a belligerent."""
    fighting = [theater for theater in campaign.fronts if nation in THEATERS[theater].belligerents]
    return printed_leader(campaign, nation) or [*fighting, *campaign.fronts][0]


def _belligerent(war: War, power: str) -> bool:
    return any(front.levels.get(power) for front in war.fronts.values())


def start(war: War) -> None:
    """A role is a nation, for its leader, or a theater, for its non-Allied commander (SS4 2.2.1)."""
    require_lobby(war)
    roles = [power for power in ("PRC", "RU") if _belligerent(war, power)]
    if IRAN in war.fronts:
        roles.append(IRAN)
    first, *others = roles or [next(iter(war.fronts))]
    trumps = [role for role in others[::-1] if role == IRAN or POLAND in war.fronts]
    war.campaign.stage = "season"
    war.campaign.choosers = [first, *trumps]


def chooser(war: War) -> str:
    if war.campaign.stage != "season":
        settled = f"The season is {war.campaign.season}"
        raise Illegal(settled if war.campaign.season else "The season is chosen once the campaign starts", "SS4 2.2.1")
    return war.campaign.choosers[0]


def role_title(role: str) -> str:
    if role in NATIONS:
        return f"the National Leader of {NATIONS[role].name}"
    return f"the non-Allied commander in {title(role)}"


def choose_season(war: War, season: str) -> None:
    """The first choice is free. To name another season after it is to trump, and to name the same is to decline."""
    campaign, role = war.campaign, chooser(war)
    campaign.choosers.pop(0)
    if not campaign.season:
        war.tell(f"{role_title(role)} chooses {season} (SS4 2.2.1).")
    elif season == campaign.season:
        war.tell(f"{role_title(role)} does not trump.")
    else:
        theater = IRAN if role == IRAN else POLAND
        price = war.const(TRUMP_PRICE)
        war.fronts[theater].score[ALLIED] += price
        campaign.choosers.clear()
        war.tell(f"{role_title(role)} trumps with {season}: {price} VP to the Allies in {title(theater)} (SS4 2.2.1).")
    campaign.season = season
    if not campaign.choosers:
        campaign.stage = "war"
        for theater, front in war.fronts.items():
            # Iran waits for its sides to settle who intervenes.
            front.open = theater != IRAN or campaign.scenario == ONLY_THE_DEAD
        effects = (f"{title(theater)} {season_modifier(war, theater):+}" for theater in war.fronts)
        war.tell(f"It is {season}. Weather rolls: {', '.join(effects)} (SS4 2.2.2).")


def season_in_iran(season: str) -> str:
    return "wet" if season in ("winter", "spring") else "dry"


def season_modifier(war: War, theater: str) -> int:
    season = war.campaign.season
    return war.const(SEASON_MODIFIER[season_in_iran(season)] if theater == IRAN else THEATER_SEASON[theater, season])


def overall(campaign: Campaign) -> tuple[str, str]:
    """Return the side that has won the most theaters, else by the most points, and its best theater (SS4 2.14)."""
    leads = {at: front.score[ALLIED] - front.score[NON_ALLIED] for at, front in campaign.fronts.items()}
    won = {
        side: [
            (front.verdict.automatic, leads[at] * (1 if side == ALLIED else -1), at)
            for at, front in campaign.fronts.items()
            if front.verdict and front.verdict.winner == side
        ]
        for side in SIDES
    }
    standing = {side: (len(wins), max((lead for _, lead, _ in wins), default=0)) for side, wins in won.items()}
    if standing[ALLIED] == standing[NON_ALLIED]:
        return "", ""
    winner = max(SIDES, key=standing.__getitem__)
    return winner, max(won[winner])[2]
