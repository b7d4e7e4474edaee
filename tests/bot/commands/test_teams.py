import pytest

from bot.messages import Channel, Undeliverable


async def split(room):
    """In the first Allied movement segment, with the 82nd for cat and the 173rd for ann."""
    await room.do("ann", "seat assign 82nd Airborne to cat; seat assign 173")
    await room.do("bob", "auto")
    await room.reach("movement", "allied")


async def meet_in_den(room):
    asked = await room.do("ann", f"game {room.code} seat channel", channel="den")
    assert asked.readers == {"@ann"}
    await room.do("ann", asked.command("Send our secrets here"), channel="den")


def views(answer, reader):
    return {alt.split()[0] for message in answer.to(reader) for alt in message["alt"]}


async def test_joining_a_side_needs_its_word_and_nobody_elses(game):
    asked = await game.do("cat", "seat join allied")
    assert views(await game.do("cat", "map"), "@cat") == {"public"}
    for user in ("bob", "cat"):
        await game.refuse("forbidden", user, asked.command("Agree"))
    await game.do("ann", asked.command("Agree"))
    await game.refuse("stale", "ann", asked.command("Agree"))
    turn = await game.do("bob", "auto")
    assert turn["waiting"] == ["ann", "cat"]
    assert views(turn, "@ann") == views(turn, "@cat") == {"allied"}
    await game.do("cat", "base uae")


async def test_a_refused_request_seats_nobody(game):
    await game.do("cat", "seat join non-allied")
    assert "bob has refused" in (await game.do("bob", "refuse")).text("#table")
    await game.refuse("forbidden", "cat", "auto")


async def test_a_teammate_may_leave_but_not_a_sides_last_player(team):
    await team.do("ann", "leave")
    await team.refuse("illegal", "cat", "leave")
    assert views(await team.do("ann", "map"), "@ann") == {"public"}


@pytest.mark.parametrize("way", ["seat join non-allied", "seat take bob"])
async def test_changing_sides_needs_both_to_agree(team, way):
    await team.do("cat", "leave")
    await team.refuse("forbidden", "cat", "join non-allied")
    assert "having seen the Allied secrets" in (await team.do("cat", way)).text("#table")
    assert "cat" not in (await team.do("bob", "agree"))["waiting"]
    assert "cat" in (await team.do("ann", "agree"))["waiting"]


async def test_asking_for_the_same_seat_is_not_agreeing_to_anothers_request(team):
    await team.do("cat", "leave; seat join non-allied")
    await team.do("bob", "agree")
    assert (await team.do("ann", "seat join non-allied"))["waiting"] == ["bob"]


async def test_a_substitute_takes_an_offered_seat_with_its_open_decision(game):
    offered = await game.do("bob", "seat offer")
    taken = await game.do("eve", offered.command("Take over from bob"))
    assert taken["waiting"] == ["eve"]
    await game.refuse("forbidden", "bob", "auto")
    await game.do("eve", taken.command("Default set-up", "@eve"))


@pytest.mark.parametrize(
    ("offer", "taker"), [("seat offer", "ann"), ("seat offer @eve", "fay"), ("seat offer; seat keep", "eve")]
)
async def test_a_seat_that_was_not_offered_to_them_is_only_asked_for(game, offer, taker):
    await game.do("bob", offer)
    assert (await game.do(taker, "seat take bob"))["waiting"] == ["bob"]
    assert (await game.do("bob", "agree"))["waiting"] == [taker]


async def test_a_side_can_be_split_before_the_start(room):
    await room.do("ann", "new qeshm; join allied")
    await room.do("cat", "seat join allied")
    await room.do("ann", "agree")
    choices = await room.refuse("malformed", "cat", "seat assign")
    await room.do("cat", choices.command("Take USMC"))
    assert "cat (commands USMC)" in (await room.do("ann", "seat")).text()
    await room.refuse("malformed", "cat", "seat assign 44QBH")


async def test_a_teammates_units_move_only_with_their_word(team):
    await split(team)
    refusal = await team.refuse("forbidden", "ann", "drop 1/82 on 2409")
    asked = await team.do("ann", refusal.command("Ask them"))
    assert asked.readers == {"@ann", "@cat"}
    assert "1/82" not in (await team.do("bob", "seat")).text()
    agreed = await team.do("cat", asked.command("Agree", "@cat"), channel=None)
    assert "Accepted: `drop 1/82 on 2409`" in agreed.text("@cat")
    await team.do("ann", "seat release; drop 2/82 on 2409")


@pytest.mark.parametrize(("user", "ending"), [("cat", "done"), ("ann", "seat done")])
async def test_a_split_sides_segment_stays_open_for_a_teammate_who_can_still_move(team, user, ending):
    await split(team)
    before = (await team.game()).decisions
    part = await team.do("ann", "done")
    assert (part.readers, (await team.game()).decisions) == ({"@ann", "@cat"}, before)
    assert "ann has finished" in part.text("@cat")
    await team.do("cat", "drop 1/82 on 2409")
    await team.do(user, ending)
    assert (await team.game()).decisions != before


async def test_a_teams_channel_gets_its_prompts_and_takes_its_orders(team):
    await meet_in_den(team)
    turn = await team.do("bob", "auto")
    assert views(turn, "#den") == views(turn, "@cat") == {"allied"}
    assert not turn.to("@ann")
    assert "own channel" not in (await team.do("bob", "seat")).text()
    await team.refuse("illegal", "dan", "map", channel="den")
    await team.do("ann", "base uae", channel="den")


async def test_secrets_never_go_where_the_enemy_has_been(team):
    await team.do("bob", "help", channel="pub")
    for channel in ("table", "pub"):
        await team.refuse("forbidden", "ann", f"game {team.code} seat channel confirm", channel=channel)
    await meet_in_den(team)
    await team.refuse("illegal", "bob", "status", channel="den")
    turn = await team.do("bob", "auto")
    assert not turn.to("#den")
    assert "stopped sending" in turn.text("@ann")
    assert views(turn, "@ann") == {"allied"}


async def test_whoever_has_used_a_teams_channel_has_seen_its_secrets(team):
    await meet_in_den(team)
    await team.do("dan", "help", channel="den")
    await team.do("dan", "seat join non-allied")
    assert (await team.do("bob", "agree"))["waiting"] == ["bob"]


async def test_what_a_teams_channel_refuses_goes_by_direct_message(team, monkeypatch):
    await meet_in_den(team)
    send = team.table.send

    async def barred(to, message, key):
        if to == Channel("table", "", "den"):
            raise Undeliverable("The channel has been deleted")
        await send(to, message, key)

    monkeypatch.setattr(team.table, "send", barred)
    turn = await team.do("bob", "auto")
    assert [len(turn.to(reader)) for reader in ("@ann", "@cat")] == [1, 1]
    assert "Allied" in turn.text("@ann")
    assert views(turn, "#table") <= {"public"}


async def test_a_spectator_gets_the_public_posts_and_nothing_else(game):
    await game.refuse("forbidden", "dan", f"game {game.code} map", channel=None)
    await game.do("dan", "watch")
    start = len(game.heard)
    await game.reach("movement", "allied")
    for answer in game.heard[start:]:
        assert answer.text("@dan").replace(f"Game {game.code}: ", "") == answer.text("#table")
        assert views(answer, "@dan") <= {"public"}
    assert any(answer.files("@dan") for answer in game.heard[start:])
    assert views(await game.do("dan", f"game {game.code} map", channel=None), "@dan") == {"public"}
    for command in ("done", "hint", "doctrine", "as allied map", "share", "resign", "link"):
        await game.refuse("forbidden", "dan", f"game {game.code} {command}", channel=None)
    await game.do("dan", "watch off")
    assert not (await game.do("ann", "done")).to("@dan")
