"""The manifest that operators paste has to grant what the adapter uses."""

import re
from pathlib import Path

from slack_sdk.web.async_client import AsyncWebClient

ROOT = Path(__file__).parents[3]
MANIFEST = (ROOT / "docs/slack-manifest.yaml").read_text(encoding="utf-8")

METHOD_SCOPES = {
    "apps_connections_open": set(),
    "auth_test": set(),
    "chat_postMessage": {"chat:write"},
    "conversations_history": {"im:history"},
    "conversations_info": {"channels:read", "groups:read", "mpim:read"},
    "conversations_members": {"channels:read", "groups:read", "mpim:read"},
    "conversations_open": {"im:write"},
    "files_info": {"files:read"},
    "files_upload_v2": {"files:write"},
    "users_info": {"users:read"},
}
LISTENER_SCOPES = {"commands", "im:history"}


def listed(key):
    return set(re.findall(r"- (\S+)", re.search(rf"{key}:\n((?: +- .*\n)+)", MANIFEST)[1]))


def test_the_scopes_are_exactly_those_of_the_methods_called():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "bot/adapters/slack").glob("*.py"))
    called = set(re.findall(r"\.([a-z]+_\w+)", source)) & {*vars(AsyncWebClient), "api_call"}
    assert called == METHOD_SCOPES.keys()
    assert listed("bot") == LISTENER_SCOPES.union(*METHOD_SCOPES.values())


def test_every_way_in_is_switched_on():
    assert listed("bot_events") == {"message.im"}
    assert {
        "- command: /nw",
        "should_escape: true",
        "socket_mode_enabled: true",
        "is_enabled: true",
        "messages_tab_enabled: true",
        "messages_tab_read_only_enabled: false",
    } <= {line.strip() for line in MANIFEST.splitlines()}
