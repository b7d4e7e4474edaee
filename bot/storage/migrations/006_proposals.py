"""Database 4 kept a lobby's votes and a campaign's requests apart from the proposals. They become proposals."""

import json
from typing import Any

import aiosqlite

Json = dict[str, Any]

_VOTES = {
    "start": "wants to start, with one player on several sides",
    "options": "proposes a change of options",
    "close": "asks to close the campaign",
}
_SEATS = "SELECT side, name, platform, realm, id FROM seats WHERE game = ? AND platform != 'nowhere' ORDER BY rowid"


async def upgrade(connection: aiosqlite.Connection) -> None:
    for code, text in await connection.execute_fetchall("SELECT code, details FROM games WHERE json_valid(details)"):
        details = json.loads(text)
        votes = details.pop("votes", {})
        campaign = details.get("campaign") or {}
        petitions = campaign.pop("petitions", [])
        asked = campaign.pop("asked", {})
        if not (votes or petitions or asked):
            continue
        seats = [
            (side, {"user": {"platform": platform, "realm": realm, "id": id}, "name": name})
            for side, name, platform, realm, id in await connection.execute_fetchall(_SEATS, (code,))
        ]
        proposals = details.setdefault("proposals", {"open": [], "counts": {}})
        # A request keeps its number, which is on buttons that were sent, so all new numbers are higher.
        if asked:
            proposals["counts"] |= asked | {"": max(asked.values())}
        proposals["open"] += map(_request, petitions)
        for subject, sides in votes.items():
            _add_vote(proposals, subject, sides, seats)
        text = json.dumps(details, separators=(",", ":"), ensure_ascii=False)
        await connection.execute("UPDATE games SET details = ? WHERE code = ?", (text, code))


def _request(petition: Json) -> Json:
    """Its need names a post, whose holder is found when the campaign is next opened."""
    by = petition["by"]
    command = petition["command"]
    return {
        "number": petition["number"],
        "kind": "request",
        "by": {"user": by["user"], "name": by["name"]},
        "what": f"asks for '{command}' ({petition['summary'].rstrip('.')})",
        "terms": {"command": command, "side": by["side"]},
        "needs": [{"side": by["side"], "role": petition["role"]}],
        "private": True,
        "granted": petition["approved"],
    }


def _add_vote(proposals: Json, subject: str, agreed: list[str], seats: list[tuple[str, Json]]) -> None:
    kind, _, options = subject.partition(" ")
    if (proposer := next((person for side, person in seats if side in agreed), None)) is None:
        return
    proposals["counts"][""] = proposals["counts"].get("", 0) + 1
    proposals["open"].append(
        {
            "number": 2 * proposals["counts"][""] - 1,
            "kind": kind,
            "by": proposer,
            "what": _VOTES[kind],
            "terms": {"options": options} if kind == "options" else {},
            "needs": [{"side": side} for side in dict(seats) if side not in agreed],
        }
    )
