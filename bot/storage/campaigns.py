"""A campaign is a row of `games` whose details hold it, so whatever keeps or moves a game does the same for it."""

from dataclasses import dataclass, field

from bot.messages import Channel, User
from bot.storage.arrangements import Person
from bot.storage.database import Transaction
from engine.campaign.iran.liaison import Liaison
from engine.campaign.state import Campaign

# What such a row has in place of a scenario.
CAMPAIGN = "campaign"


@dataclass(frozen=True, slots=True)
class Member:
    user: User
    name: str
    theater: str
    side: str


@dataclass(slots=True)
class Record:
    """`iran` is the code of that theater's game, which has its own seats and channels; `members` and `venues` are the
    companions'. `prelude` is what that game will be told when it starts.
    """

    state: Campaign
    iran: str = ""
    prelude: Liaison = field(default_factory=Liaison)
    members: list[Member] = field(default_factory=list)
    venues: dict[str, Channel] = field(default_factory=dict)
    # Those who were chosen, where the printed priority gives no leader.
    leaders: dict[str, Person] = field(default_factory=dict)
    # The theater that the open invitation moves.
    moving: str = ""


async def holding(db: Transaction, code: str) -> str | None:
    """Return the code of the campaign that this is, or that this game is a theater of. It never changes."""
    row = await db.row(
        "SELECT iif(json_extract(details, '$.scenario') = ?, code, json_extract(details, '$.theater_of')) FROM games"
        " WHERE code = ? AND json_valid(details)",
        CAMPAIGN,
        code,
    )
    return row[0] or None if row else None


async def narrowed(db: Transaction, codes: list[str], wanted: bool) -> list[str]:
    """Keep only the campaigns if they are `wanted`, or else list each campaign once, as its game of Iran."""
    held = {code: await holding(db, code) for code in codes} if len(codes) > 1 else {}
    if wanted:
        return sorted({campaign for campaign in held.values() if campaign}) or codes
    return [code for code in codes if not any(campaign == code != other for other, campaign in held.items())]
