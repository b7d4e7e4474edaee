"""Who can read a channel. Nothing is cached, because the answer decides where a secret goes."""

from collections.abc import Collection
from functools import partial

from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.slack.blocks import PLATFORM
from bot.adapters.slack.errors import NOT_A_MEMBER, Refused, call
from bot.messages import Channel, Readership, Unreachable, User

_PAGE = 200
_HIDDEN = "Slack won't tell me who can read that channel. Check that it still exists, and add me to it with /invite"


async def readership(client: AsyncWebClient, channel: Channel, users: Collection[User]) -> Readership:
    try:
        about = (await call(partial(client.conversations_info, channel=channel.id)))["channel"]
        members = await _members(client, channel.id)
    except Refused as error:
        if error.code in NOT_A_MEMBER:
            raise Unreachable(_HIDDEN) from error
        raise
    public = not (about.get("is_private") or about.get("is_mpim") or about.get("is_im"))
    readers = (
        user
        for user in users
        if user.platform == PLATFORM and (user.id in members or (public and user.realm == channel.realm))
    )
    return Readership(public, frozenset(readers))


async def _members(client: AsyncWebClient, channel: str) -> set[str]:
    members: set[str] = set()
    cursor = None
    while True:
        page = await call(partial(client.conversations_members, channel=channel, cursor=cursor, limit=_PAGE))
        members.update(page["members"])
        cursor = (page["response_metadata"] or {}).get("next_cursor")
        if not cursor:
            return members
