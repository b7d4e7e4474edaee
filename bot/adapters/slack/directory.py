"""Slack is asked for what a payload leaves out: a user's name and standing, and who is in a channel."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from cachetools import TTLCache
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.slack.blocks import PLATFORM
from bot.adapters.slack.errors import NOT_A_MEMBER, Refused, call
from bot.messages import Channel, Readership, TryLater, Unreachable, User

_PAGE = 200
_HIDDEN = "Slack won't tell me who can read that channel. Check that it still exists, and add me to it with /invite"

log = logging.getLogger(__name__)

_KEEP_SECONDS = 300.0
_MOST_KEPT = 10_000
# A look-up only improves an answer, so it may not hold one up for long.
_PATIENCE_SECONDS = 3.0


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    admin: bool = False


@dataclass(frozen=True, slots=True)
class Room:
    joined: bool
    creator: str = ""


class Directory:
    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self._people: TTLCache[str, Person] = TTLCache(_MOST_KEPT, _KEEP_SECONDS)
        self._rooms: TTLCache[str, Room] = TTLCache(_MOST_KEPT, _KEEP_SECONDS)

    async def person(self, user: str) -> Person | None:
        """Return None if Slack does not say."""
        if known := self._people.get(user):
            return known
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                found = (await call(lambda: self._client.users_info(user=user)))["user"]
        except (Refused, TryLater, TimeoutError) as error:
            log.warning("Could not look up user %s: %r", user, error)
            return None
        profile = found.get("profile", {})
        name = profile.get("display_name") or profile.get("real_name") or found.get("name") or user
        person = self._people[user] = Person(name, bool(found.get("is_admin") or found.get("is_owner")))
        return person

    async def room(self, channel: str) -> Room:
        """If Slack does not say, the bot is taken to be in it."""
        if known := self._rooms.get(channel):
            return known
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                found = (await call(lambda: self._client.conversations_info(channel=channel)))["channel"]
        except (Refused, TryLater, TimeoutError) as error:
            if isinstance(error, Refused) and error.code in NOT_A_MEMBER:
                return Room(joined=False)
            log.warning("Could not look up channel %s: %r", channel, error)
            return Room(joined=True)
        room = Room(bool(found.get("is_member", True)), found.get("creator", ""))
        # Absence is not remembered: the next command usually follows an invitation.
        if room.joined:
            self._rooms[channel] = room
        return room

    def forget_room(self, channel: str) -> None:
        self._rooms.pop(channel, None)


async def readership(client: AsyncWebClient, channel: Channel, users: Collection[User]) -> Readership:
    """Nothing is cached, because the answer decides where a secret goes."""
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
