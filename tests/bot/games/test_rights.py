"""Nobody takes a seat, reads a secret or stalls a game by a way round. Ann has the Allies, and bob has Iran."""

from datetime import datetime

import pytest

from bot.messages import Channel, TryLater
from bot.storage import alarms, games
from tests.bot.room import day

BOSS = {"manager": True}


@pytest.fixture
async def game(room):
    """Ann has chosen her secret target, and the game has waited for her since day 0."""
    await room.begin("any-old-port", now=day(0))
    await room.reach("movement", "allied")
    return room


async def players(room, side):
    return [name for (name,) in await room.rows("SELECT name FROM seats WHERE side = ? ORDER BY rowid", side)]


async def saved(room):
    async with room.table.bot.database.reading() as db:
        return await games.load(db, room.code)


async def test_an_opponent_who_has_their_data_deleted_still_cannot_take_an_offered_seat(game):
    await game.do("ann", "seat offer")
    assert "keyed hash" in (await game.do("bob", "forget me")).text()
    assert "keyed hash" in (await game.do("bob", "forget me confirm")).text("@bob")
    await game.refuse("forbidden", "bob", "seat take ann")
    await game.refuse("forbidden", "bob", "resign confirm")
    await game.do("eve", "seat join non-allied")
    assert "having seen the Non-Allied secrets" in (await game.do("bob", "seat take ann")).text("#table")
    assert await players(game, "allied") == ["ann"]


@pytest.mark.parametrize("command", ["manage replace ann", "manage close confirm"])
async def test_a_manager_who_has_their_data_deleted_has_still_played(game, command):
    await game.do("bob", "forget me confirm")
    await game.refuse("forbidden", "bob", command, **BOSS)


async def test_someone_who_has_their_data_deleted_is_no_neutral_umpire(game):
    await game.do("bob", "forget me confirm")
    await game.refuse("illegal", "bob", "umpire volunteer")


async def test_a_visit_to_a_sides_channel_outlasts_the_visitors_deletion(game):
    await game.do("ann", f"game {game.code} seat channel confirm", channel="den")
    await game.do("eve", "help", channel="den")
    await game.do("eve", "forget me confirm", channel=None)
    await game.do("eve", "seat join non-allied")
    assert "still needs ann" in (await game.do("bob", "agree")).text()


async def test_the_hash_goes_when_the_game_ends(game):
    await game.do("bob", "forget me confirm")
    assert list((await saved(game)).details.seating.forgotten) == ["non-allied"]
    await game.do("ann", "resign confirm")
    assert (await saved(game)).details.seating.forgotten == {}


async def test_deleting_ones_data_gives_no_more_guesses_at_a_link_code(game):
    for _ in range(5):
        await game.say("eve", f"link {game.code}-AAAA-AAAA", channel="other")
    await game.do("eve", "forget me confirm", channel=None)
    assert (await game.say("eve", f"link {game.code}-AAAA-AAAA", channel="other"))["error"] == "limit"


async def test_a_player_may_come_back_to_the_seat_that_their_deletion_left(game):
    gone = await game.do("ann", "forget me confirm")
    assert (await game.do("ann", gone.command("Take over", "#table")))["waiting"] == ["ann"]


@pytest.mark.parametrize("way", ["seat take allied", "seat join allied"])
async def test_an_opponent_cannot_take_a_vacant_seat(game, way):
    await game.do("ann", "forget me confirm")
    await game.refuse("forbidden", "bob", way)
    assert (await game.do("eve", way))["waiting"] == ["eve"]


async def test_a_deleted_teammate_leaves_no_seat_for_a_stranger(game):
    await game.do("cat", "seat join allied")
    await game.do("ann", "agree; seat assign 173 to cat")
    await game.do("cat", "forget me confirm")
    await game.do("eve", "seat take allied")
    assert await players(game, "allied") == ["ann"]
    assert "Your part is done" not in (await game.do("ann", "done")).text()


async def test_a_player_has_three_days_to_keep_a_seat_that_a_manager_opens(game):
    asked = await game.do("mo", "manage replace ann; seat take ann; log 0", **BOSS)
    assert "3 days" in asked.text("@ann")
    assert asked.text("@mo").endswith((await game.do("eve", "log 0")).text())
    await game.say("mo", "seat take ann", now=day(2.9), **BOSS)
    assert await players(game, "allied") == ["ann"]
    await game.do("mo", "seat take ann", now=day(3), **BOSS)
    assert await players(game, "allied") == ["mo"]


@pytest.mark.parametrize("sign_of_life", ["seat keep", "done"])
async def test_she_keeps_it_by_saying_so_or_by_playing(game, sign_of_life):
    await game.do("mo", "manage replace ann", **BOSS)
    assert "is playing on" in (await game.do("ann", sign_of_life, now=day(2))).text("#table")
    await game.do("eve", "seat take ann", now=day(4))
    assert await players(game, "allied") == ["ann"]


async def test_her_three_days_do_not_run_during_her_holiday(game):
    await game.do("ann", "holiday 10 days")
    await game.do("mo", "manage replace ann", **BOSS)
    await game.do("eve", "seat take ann", now=day(12.9))
    assert await players(game, "allied") == ["ann"]
    await game.do("eve", "seat take ann", now=day(13))
    assert await players(game, "allied") == ["eve"]


async def test_a_seat_goes_at_once_when_it_has_kept_the_game_waiting_a_week(game):
    await game.do("mo", "manage replace ann; seat take ann", now=day(7), **BOSS)
    assert await players(game, "allied") == ["mo"]


async def test_a_seat_that_a_manager_opens_in_a_team_needs_a_teammates_word(game):
    await game.do("cat", "seat join allied")
    await game.do("ann", "agree")
    await game.do("mo", "manage replace cat", **BOSS)
    await game.do("eve", "seat take cat", now=day(3))
    assert await players(game, "allied") == ["ann", "cat"]
    await game.do("ann", "agree")
    assert await players(game, "allied") == ["ann", "eve"]


@pytest.mark.parametrize(("user", "opening"), [("ann", "seat offer"), ("mo", "manage replace ann")])
async def test_the_computer_plays_a_seat_on_offer_only_on_its_holders_word(game, user, opening):
    await game.do(user, opening, manager=user == "mo")
    assert (await game.do("bob", "seat computer allied"))["waiting"] == ["ann"]
    assert await players(game, "allied") == ["ann"]
    assert "The computer plays Allied" in (await game.do("ann", "agree")).text("#table")


async def test_the_computer_may_stand_in_once_her_time_to_keep_the_seat_is_up(game):
    await game.do("mo", "manage replace ann", **BOSS)
    assert "The computer plays Allied" in (await game.do("bob", "seat computer allied", now=day(3))).text("#table")


async def test_an_onlookers_deletion_leaves_a_draw_on_offer(game):
    await game.do("ann", "draw")
    await game.do("eve", "watch")
    assert not (await game.do("eve", "forget me confirm")).to("#table")
    assert (await game.do("bob", "agree"))["over"]


@pytest.mark.parametrize(
    ("user", "proposal", "leaver"),
    [
        ("ann", "draw", "ann"),
        ("ann", "draw", "bob"),
        ("eve", "seat take ann", "ann"),
        ("eve", "seat join allied", "eve"),
        ("ann", "umpire name @zebedee", "zebedee"),
    ],
)
async def test_a_proposal_lapses_with_a_post_when_a_party_to_it_is_deleted(game, user, proposal, leaver):
    await game.do(user, proposal)
    assert "Request 1 " in (await game.do(leaver, "forget me confirm")).text("#table")
    details = (await saved(game)).details
    assert details.proposals.open == []
    assert f'"{leaver}"' not in str(await game.rows("SELECT details FROM games"))


async def test_a_request_lapses_if_the_asker_has_since_seen_the_other_side(game):
    await game.do("eve", "seat join non-allied")
    await game.do("ann", f"game {game.code} seat channel confirm", channel="den")
    await game.do("eve", "help", channel="den")
    assert "Lapsed" in (await game.do("bob", "agree")).text("#table")
    assert await players(game, "non-allied") == ["bob"]


async def test_a_side_has_45_days_of_holiday_and_the_others_must_agree_to_more(game):
    await game.do("ann", "deadline 3 days")
    await game.do("bob", "agree; holiday 45 days")
    asked = await game.do("bob", "holiday 45 days", now=day(40))
    assert "needs ann" in asked.text("#table")
    assert "deadline has passed" not in (await game.do("eve", "seat", now=day(47.9))).text()
    assert "deadline has passed" in (await game.do("eve", "seat", now=day(48))).text()


async def test_a_holiday_that_the_others_agree_to_stops_the_clock(game):
    await game.do("bob", "deadline 3 days")
    await game.do("ann", "agree; holiday 45 days")
    await game.do("ann", "holiday 10 days", now=day(45))
    assert "ann is on holiday" in (await game.do("bob", "agree")).text("#table")
    assert "deadline has passed" not in (await game.do("eve", "seat", now=day(57.9))).text()


async def test_the_allowance_is_the_sides_and_counts_only_days_taken_within_a_year(game):
    await game.do("ann", "holiday 40 days")
    await game.do("ann", "holiday off; seat offer", now=day(30))
    await game.do("eve", "seat take ann")
    assert "15 more days" in (await game.do("eve", "holiday")).text()
    assert "needs bob" in (await game.do("eve", "holiday 16 days")).text("#table")
    assert "bob is on holiday" in (await game.do("bob", "holiday 45 days")).text("#table")
    assert "eve is on holiday" in (await game.do("eve", "holiday 45 days", now=day(396))).text("#table")


@pytest.mark.parametrize(
    "winding",
    [
        [("ann", "seat computer allied; seat computer off")],
        [("ann", "seat offer"), ("eve", "seat take ann; seat offer"), ("ann", "seat take eve")],
        [("ann", "plan ship AH-64/82 to diego garcia"), ("ann", "plan submit"), ("ann", "undo"), ("ann", "plan clear")],
    ],
)
async def test_a_side_cannot_wind_its_own_clock_back(game, winding):
    await game.do("bob", "deadline 3 days")
    await game.do("ann", "agree")
    for days in (0, 2):
        for user, command in winding:
            await game.do(user, command, now=day(days))
    assert "deadline has passed" in (await game.do("dan", "seat", now=day(3))).text()


@pytest.mark.parametrize("computer", [True, False])
async def test_nobody_waits_for_a_player_who_has_been_deleted(game, computer):
    assert (await game.do("ann", "forget me confirm"))["waiting"] == []
    assert "a substitute" in (await game.do("bob", "status")).text()
    if computer:
        await game.do("bob", "seat computer allied")
    assert "in force" in (await game.do("bob", "deadline 3 days")).text()
    assert "Done: " in (await game.do("bob", "umpire set vp non-allied 1")).text()
    answer = await game.say("bob", "draw confirm")
    assert answer["over"] or "computer does not agree" in answer.text()
    assert "former player" not in answer.text()


async def test_doctrine_plays_for_a_vacant_seat_when_its_deadline_passes(game):
    await game.do("bob", "deadline 3 days")
    await game.do("ann", "agree")
    await game.do("ann", "forget me confirm")
    assert (await game.do("bob", "seat", now=day(3)))["waiting"] == ["bob"]


async def test_a_secret_that_is_still_waiting_does_not_go_to_a_channel_that_was_given_up(game, monkeypatch):
    await game.do("ann", f"game {game.code} seat channel confirm", channel="den")
    send = game.table.send

    async def down(to, message, key):
        if to == Channel("table", "", "den"):
            raise TryLater("An outage")
        await send(to, message, key)

    with monkeypatch.context() as outage:
        outage.setattr(game.table, "send", down)
        await game.do("ann", "done")
        await game.play_until(lambda answer: answer["waiting"] == ["bob"])
        await game.play_until(lambda answer: answer["waiting"] == ["ann"])
    stopped = await game.do("ann", "seat channel off", channel=None)
    later = await game.do("dan", "seat", now=day(1))
    assert stopped.files("@ann")
    assert not stopped.files("#den") + later.files("#den")


async def test_giving_and_taking_back_orders_still_keeps_the_game_waiting(game):
    await game.do("ann", "ship AH-64/82 to diego garcia; undo", now=day(6))
    assert (await game.do("bob", "manage close confirm", now=day(7), **BOSS))["over"]


async def test_a_seat_that_a_player_opened_in_the_lobby_is_closed_by_the_start(room):
    await room.do("ann", "new qeshm; join allied", now=day(0))
    await room.do("bob", "join non-allied; manage replace ann; start", **BOSS)
    assert "It needs ann" in (await room.do("bob", "seat computer allied", now=day(4))).text()


async def test_a_managers_offer_ends_when_they_join_the_other_side(game):
    await game.do("mo", "manage replace ann; seat join non-allied", **BOSS)
    await game.do("bob", "agree")
    assert "It needs ann" in (await game.do("mo", "seat computer allied", now=day(4))).text()


async def test_nobody_waits_for_a_vanished_player_whose_side_the_computer_has(game):
    await game.do("mo", "manage replace ann", **BOSS)
    await game.do("bob", "seat computer allied", now=day(3))
    assert "in force" in (await game.do("bob", "deadline 3 days")).text()
    assert "Done: " in (await game.do("bob", "umpire set vp non-allied 1")).text()
    await game.refuse("illegal", "bob", "draw")


async def test_a_manager_can_open_a_vanished_teammates_seat(game):
    await game.do("cat", "seat join non-allied")
    await game.do("bob", "agree; manage replace cat", **BOSS)
    await game.do("bob", "seat take cat", now=day(3))
    assert await players(game, "non-allied") == ["bob"]


async def test_a_holiday_is_not_left_on_another_sides_allowance(room):
    await room.do("bob", "new qeshm; join allied; holiday 2 Mar to 14 Apr", now=day(0))
    await room.do("bob", "leave; join non-allied")
    assert "45 more days" in (await room.do("ann", "join allied; holiday")).text()


async def test_a_proposal_that_only_the_computer_could_now_answer_lapses_with_a_post(room):
    await room.do("ann", "new persian-incursion; join allied; option add 16.17")
    assert "Lapsed: ann proposes" in (await room.do("ann", "seat computer non-allied")).text("#table")


async def test_a_side_that_is_dealt_to_another_player_does_not_bring_its_earlier_secrets(room):
    await room.do("ann", "new oil-must-flow; join us")
    await room.do("bob", "join ru")
    await room.do("cat", "join prc; start")
    await room.do("ann", "umpire draw d1000")
    for user in ("bob", "cat"):
        await room.do(user, "agree")
    assert "Your secret draw" in (await room.do("ann", "log 0")).text()
    for user, order in (("ann", "bid 2"), ("bob", "bid 6"), ("cat", "bid 4"), ("bob", "claim us")):
        await room.do(user, order)
    dealt = await room.do("cat", "claim ru")
    assert await players(room, "us") == ["bob"]
    assert "Your secret draw" not in dealt.text("@bob") + (await room.do("bob", "log 0")).text()


async def test_her_three_days_do_not_run_while_the_bot_is_away(game):
    await game.do("mo", "manage replace ann", **BOSS)
    async with game.table.bot.database.writing() as db:
        await alarms.note_outage(db, "table", *(datetime.fromisoformat(day(n)).timestamp() for n in (1, 9)))
    await game.do("eve", "seat take ann", now=day(10.9))
    assert await players(game, "allied") == ["ann"]
    await game.do("eve", "seat take ann", now=day(11))
    assert await players(game, "allied") == ["eve"]
