"""A channel's readers are fetched afresh each time: without privileged intents, no event tells of a new role."""

import asyncio
from collections.abc import Collection

import discord

from bot.adapters.discord.errors import HIDDEN, translated_errors
from bot.adapters.discord.markup import PLATFORM
from bot.messages import Channel, Readership, Unreachable, User

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_WILL_NOT_SAY = (
    "Discord won't tell me who can read that channel. Check that it still exists and that I have View Channel there; "
    "if it is a private thread, mention me in it"
)


async def readership(client: discord.Client, channel: Channel, users: Collection[User]) -> Readership:
    with translated_errors():
        try:
            return await _readership(client, channel, [user for user in users if user.platform == PLATFORM])
        except discord.HTTPException as error:
            if error.code in HIDDEN:
                raise Unreachable(_WILL_NOT_SAY) from error
            raise


async def _readership(client: discord.Client, channel: Channel, users: list[User]) -> Readership:
    server = await client.fetch_guild(int(channel.realm), with_counts=False)
    place = await server.fetch_channel(int(channel.id))
    # A thread has no overwrites of its own.
    parent = await server.fetch_channel(place.parent_id) if isinstance(place, discord.Thread) else place
    private_thread = place if isinstance(place, discord.Thread) and place.is_private() else None

    def reads_uninvited(permissions: discord.Permissions) -> bool:
        return permissions.view_channel and (private_thread is None or permissions.manage_threads)

    async def reads(user: User) -> bool:
        try:
            permissions = parent.permissions_for(await _member(server, user))
            if private_thread and permissions.view_channel and not permissions.manage_threads:
                await private_thread.fetch_member(int(user.id))
        except discord.NotFound as error:
            if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                raise
            return False
        return permissions.view_channel

    answers = await asyncio.gather(*map(reads, users))
    readers = frozenset(user for user, answer in zip(users, answers, strict=True) if answer)
    return Readership(reads_uninvited(parent.permissions_for(server.default_role)), readers)


async def _member(server: discord.Guild, user: User) -> discord.Member:
    member = await server.fetch_member(int(user.id))
    # A time-out hides Manage Threads only for a while, and what was posted meanwhile can be read afterwards.
    member.timed_out_until = None
    return member
