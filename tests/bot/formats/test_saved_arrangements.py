"""What players had arranged under release 0.1 still holds: packs, votes, teams, campaigns and unsent posts."""

import pytest

from bot.cli import main
from tests.bot.formats.saved import FOLDER, SavedRoom, check_position, manifest, position, saved_game

pytestmark = pytest.mark.usefixtures("sketches", "no_faults", "unrehearsed")


def channels(prefix):
    return [game["channel"] for game in manifest("arrangements")["games"] if game["channel"].startswith(prefix)]


@pytest.fixture
async def room(tmp_path):
    async with SavedRoom(tmp_path, "arrangements") as room:
        yield room


async def check_corrections(room, like):
    """The owner's rows are those of that saved game, and no others."""
    expected = {(each["file"], each["row"]): each["cells"] for each in saved_game("arrangements", like)["corrections"]}
    owned = await room.owned_rows()
    assert owned.keys() == expected.keys()
    assert {key: {column: owned[key][column] for column in cells} for key, cells in expected.items()} == expected


@pytest.mark.parametrize("channel", channels("pack-"))
async def test_a_game_keeps_its_owners_corrections_and_gains_none(channel, room):
    room.visit(channel)
    await check_corrections(room, like=channel)


@pytest.mark.parametrize(("channel", "like"), [("pack-next", "pack-owner"), ("elsewhere", "pack-default")])
async def test_a_new_game_gets_the_channels_pack_or_else_the_servers(channel, like, room):
    room.channel = channel
    assert (await room.begin())["waiting"]
    await check_corrections(room, like)


def test_the_releases_whole_exported_pack_changes_nothing(capsys):
    assert main(["pack", "check", str(FOLDER / "pack.zip")]) == 0
    assert "makes no changes" in capsys.readouterr().out


def test_the_releases_whole_exported_pack_with_one_edit_makes_that_change_alone(capsys):
    assert main(["pack", "check", str(FOLDER / "pack-one-edit.zip")]) == 0
    report = capsys.readouterr().out
    assert "44QBH: attack" in report
    assert "makes 1 change." in report


@pytest.mark.parametrize("channel", channels("undo-"))
async def test_moves_can_still_be_taken_back_and_given_again(channel, room):
    saved = room.visit(channel)
    moves = [step["order"] for step in saved["undo"][-3:]]
    for move in reversed(moves):
        assert move in (await room.do("bob", "undo")).text("@bob")
    assert position(await room.game())["units"] != saved["position"]["units"]
    for move in moves:
        await room.do("bob", move)
    # Elite reaction stays open after the last move, since the submarines can lay mines in it (SR 7.5.1.2).
    elite = [["non-allied", "movement", "elite"]]
    if position(await room.game())["owed"] == elite != saved["position"]["owed"]:
        await room.do("bob", "done")
    check_position(await room.game(), saved)


async def test_a_submitted_plan_is_played_and_a_draft_is_not(room):
    room.visit("plans")
    await room.do("ann", "status")
    for _ in range(20):
        if position(await room.game())["units"]["44QBH"][0] == "2309":
            break
        (user,) = room.heard[-1]["waiting"]
        if not (await room.say(user, "done"))["ok"]:
            await room.do(*await room.hint())
    assert "Your plan gave “move 44QBH to 2309”" in (await room.do("bob", "log 1")).text("@bob")
    assert "Your plan gave" not in (await room.do("ann", "log 1")).text("@ann")


async def test_teammates_keep_their_formations(room):
    room.visit("team")
    assert (await room.say("ann", "drop 1/82 on 2409"))["error"] == "forbidden"
    assert (await room.say("cat", "drop 173 on 2409"))["error"] == "forbidden"
    assert "3 days" in (await room.do("ann", "deadline")).text()
    assert "@dan" in (await room.do("cat", "anyway drop 1/82 on 2409")).readers


async def test_a_lobby_fills_and_starts(room):
    room.visit("lobby")
    await room.do("bob", "join non-allied")
    assert (await room.do("ann", "start"))["waiting"]
    assert "thrifty" in (await room.do("ann", "doctrine")).text("@ann").splitlines()[0]


async def test_a_vote_for_an_option_needs_only_the_other_side(room):
    room.visit("vote-option")
    await room.do("bob", "option add ss4-4.24")
    assert (await room.record("ann"))["options"] == ["ss4-4.24"]


async def test_a_vote_to_start_needs_only_the_other_player(room):
    room.visit("vote-start")
    assert sorted((await room.do("bob", "start"))["waiting"]) == ["ann", "bob"]


async def test_a_proposed_correction_can_be_agreed(room):
    saved = room.visit("proposal-umpire")
    place, strength = saved["position"]["units"]["44QBH"]
    await room.do("bob", "agree")
    assert (strength, position(await room.game())["units"]["44QBH"]) == ("full", [place, "reduced"])


async def test_a_proposed_rollback_can_be_agreed_and_repeats_no_roll(room):
    saved = room.visit("proposal-rollback")
    assert (saved["turn"], (await room.do("bob", "agree"))["turn"]) == (2, 1)
    assert position(await room.game())["rolls"] >= saved["position"]["rolls"]
    await room.do(*await room.hint())


async def test_a_proposed_pack_can_be_agreed(room):
    room.visit("proposal-pack")
    await room.do("bob", "agree")
    await check_corrections(room, like="pack-owner")


async def test_a_campaign_keeps_its_books_and_its_requests_can_be_approved(room):
    saved = room.visit("iran")
    campaign = manifest("arrangements")["campaign"]

    async def give(user, text):
        return (await room.do(user, f"campaign {text}", channel=campaign["players"][user])).text(f"@{user}")

    overview = (await give("ann", "")).splitlines()
    for name, theater in campaign["theaters"].items():
        line = next(line for line in overview if line.startswith(name.title()))
        assert f"turn {theater['turn']}" in line
        assert f"Allied {theater['score']['allied']}, non-Allied {theater['score']['non-allied']}" in line
    assert "1/2" in await give("kim", "roster korea")
    assert "Pusan" in await give("kim", "log")
    assert len(campaign["requests"]) == 3
    for request in campaign["requests"]:
        assert request["command"] in await give(request["by"], "requests")
        await give(request["to"], f"approve {request['number']}")
        assert request["command"] not in await give(request["by"], "requests")
    assert position(await room.game())["score"]["allied"] > saved["position"]["score"]["allied"]
    assert "PRC 3" in await give("bob", "")


async def test_unsent_posts_arrive_once_and_in_order_with_their_maps(tmp_path):
    unsent = manifest("unsent")["unsent"]
    async with SavedRoom(tmp_path, "unsent") as room:
        first = await room.do("eve", "help")
        assert (await room.do("eve", "help")).readers == {"@eve"}
    for reader in {letter["to"] for letter in unsent}:
        expected = [(letter["text"], letter["map"]) for letter in unsent if letter["to"] == reader]
        arrived = [(message["text"], bool(message["files"])) for message in first.to(reader)]
        assert arrived[: len(expected)] == expected
