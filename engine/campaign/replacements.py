"""The great powers have one rate of Replacement Points for all theaters together (SS4 2.5.2)."""

from engine.campaign.intervention import LEVEL_FOR_LIGHT
from engine.campaign.opening import leading_theater
from engine.campaign.theaters import NATIONS, POWERS, title
from engine.campaign.war import War
from engine.components import Components
from engine.components.charts import row


def combined_rate(components: Components, power: str, turn: int) -> int:
    rates = components.charts.combined_replacements
    return rates[row(rates, turn)][power] if turn >= min(rates) else 0


def _paying_theater(war: War, power: str) -> str | None:
    """A power's points go to the theater that leads it, or else the first that is open to its ground units."""
    theaters = (leading_theater(war.campaign, power), *war.fronts)
    fighting = (theater for theater in theaters if not war.fronts[theater].verdict)
    return next((at for at in fighting if war.fronts[at].levels.get(power, 0) >= war.const(LEVEL_FOR_LIGHT)), None)


def paid_in(war: War, theater: str) -> tuple[str, ...] | None:
    """Return the powers whose points that theater gets, or None if it is played alone and keeps its own rates."""
    if len(war.fronts) == 1:
        return None
    return tuple(power for power in POWERS if _paying_theater(war, power) == theater)


def announced(war: War, theater: str) -> str:
    """Tell a companion what its great powers get in this turn, in place of what their own game gives them."""
    front = war.fronts[theater]
    if len(war.fronts) == 1:
        return ""
    shares = []
    for power in (power for power in POWERS if front.levels.get(power, 0) >= war.const(LEVEL_FOR_LIGHT)):
        paying = _paying_theater(war, power) or theater
        points = combined_rate(war.components, power, front.turn)
        name = NATIONS[power].name
        shares.append(f"{points} for {name}" if paying == theater else f"none for {name}, which {title(paying)} pays")
    rates = "; ".join(shares)
    return f"Replacement Points, in place of your game's own: {rates} (SS4 2.5.2)." if shares else ""
