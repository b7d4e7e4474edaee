"""A Discord server: its roles, members and channels, and who may do what there."""

from discord import Permissions

from tests.standins.posts import Json
from tests.standins.world import World, realm_of

BOT = {"id": "900000000000000001", "username": "nextwar", "discriminator": "0", "avatar": None, "bot": True}
MEMBER = Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True)

_FIRST_SERVER = 900000000000000003
_ROLES = {
    "managers": ("900000000000000004", Permissions(manage_channels=True)),
    "administrators": ("900000000000000005", Permissions(administrator=True)),
    "moderators": ("900000000000000006", Permissions(manage_threads=True)),
}
_VIEW = str(Permissions(view_channel=True).value)
_TEXT, _PUBLIC_THREAD, _PRIVATE_THREAD = 0, 11, 12
_FOR_ROLE, _FOR_MEMBER = 0, 1


def server_id(realm: int) -> str:
    return str(_FIRST_SERVER + 100 * (realm - 1))


def realm_numbered(id: str) -> int:
    return (int(id) - _FIRST_SERVER) // 100 + 1


def person(world: World, name: str) -> Json:
    return {"id": str(world.number("user", name)), "username": name, "discriminator": "0", "avatar": None}


class Servers:
    """Every server has the same roles and members, and belongs to the user "owner"."""

    def __init__(self, world: World) -> None:
        self.roles: dict[str, set[str]] = {"managers": world.managers, "administrators": set(), "moderators": set()}
        self.strangers: set[str] = set()
        self.unjoined: set[str] = set()
        self._world = world

    def server(self, realm: int) -> Json:
        roles = {"@everyone": (server_id(realm), MEMBER), **_ROLES}
        return {
            "id": server_id(realm),
            "name": "club",
            "owner_id": person(self._world, "owner")["id"],
            "roles": [{"id": id, "name": name, "permissions": str(may.value)} for name, (id, may) in roles.items()],
        }

    def member(self, name: str) -> Json:
        roles = [_ROLES[role][0] for role, holders in self.roles.items() if name in holders]
        return {"user": person(self._world, name), "roles": roles, "flags": 0}

    def channel(self, name: str) -> Json:
        channel = {"id": self._id(name), "guild_id": server_id(realm_of(name)), "name": name}
        parent, _, thread = name.partition("/")
        if not thread:
            return channel | {"type": _TEXT, "position": 0, "permission_overwrites": self._overwrites(name)}
        state = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": "2025-01-01T00:00:00+00:00"}
        private = name in self._world.readers or name in self.unjoined
        return channel | {
            "type": _PRIVATE_THREAD if private else _PUBLIC_THREAD,
            "parent_id": self._id(parent),
            "owner_id": person(self._world, "founder")["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state | {"locked": name in self._world.archived},
        }

    def _id(self, channel: str) -> str:
        return str(self._world.number("channel", channel))

    def _overwrites(self, channel: str) -> list[Json]:
        if channel not in self._world.readers:
            return []
        allowed = [
            (_ROLES[name][0], _FOR_ROLE) if name in _ROLES else (person(self._world, name)["id"], _FOR_MEMBER)
            for name in sorted(self._world.readers[channel])
        ]
        return [
            *({"id": id, "type": kind, "allow": _VIEW, "deny": "0"} for id, kind in allowed),
            {"id": server_id(realm_of(channel)), "type": _FOR_ROLE, "allow": "0", "deny": _VIEW},
        ]
