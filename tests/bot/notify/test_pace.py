from datetime import UTC, datetime, timedelta

import pytest

from bot.messages import DirectMessagesBlocked, User
from tests.bot.room import Room

MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def hour(hours):
    return (MONDAY_NOON + timedelta(hours=hours)).isoformat()


@pytest.fixture
async def game(tmp_path, sketches, no_faults):
    """It has waited for bob since hour 0."""
    async with Room(tmp_path, on_disk=True) as room:
        await room.begin(now=hour(0))
        yield room


async def at(room, hours):
    return await room.do("dan", "seat", now=hour(hours))


async def reminded(room, hours, user="bob"):
    return [each for each in hours if "Reminder:" in (await at(room, each)).text(f"@{user}")]


async def agree_deadline(room, length):
    await room.do("ann", f"deadline {length}")
    await room.do("bob", "agree")


async def test_reminders_are_daily_and_only_for_whoever_is_awaited(game):
    assert await reminded(game, [23, 24, 25, 47, 48]) == [24, 48]
    assert not any(answer.to("@ann") or answer.to("#table") for answer in game.heard[-5:])
    await game.do("bob", game.heard[-1].command("Default set-up", "@bob"))
    assert (await at(game, 72)).readers == {"@ann", "@dan"}


async def test_an_interval_and_quiet_hours_hold_across_restarts(game):
    await game.do("bob", "remind me every 6 hours, quiet 10pm-7am Berlin")
    found = []
    for each in (5, 6, 7, 12, 17, 18, 19):
        await game.restart()
        found += await reminded(game, [each])
    # Hour 12 is 01:00 in Berlin, and hour 18 is 07:00.
    assert found == [6, 18]


async def test_quiet_hours_follow_summer_time(game):
    await game.do("bob", "remind 1h quiet 22-7 New York", now="2027-03-14T03:30")
    hours = [(datetime(2027, 3, 14, h, tzinfo=UTC) - MONDAY_NOON) / timedelta(hours=1) for h in (10, 11)]
    assert await reminded(game, hours) == hours[1:]


async def test_a_long_gap_brings_one_reminder_and_off_brings_none(game):
    assert len((await at(game, 100)).to("@bob")) == 1
    await game.do("bob", "remind off", channel=None)
    assert await reminded(game, [200, 400]) == []


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("remind twice a day", "12 hours"),
        ("remind 1d 12h", "1 day 12 hours"),
        ("remind quiet 11-7", "23:00 to 07:00"),
        ("remind quiet hours 22:30 to 6am UTC+5:30", "22:30 to 06:00"),
        ("timezone new york", "America/New_York"),
        ("holiday 10 days", "until Thu 11 Mar 12:00"),
        ("holiday until Friday", "until Sat 6 Mar 00:00"),
        ("holiday 20-25 March", "from Sat 20 Mar 00:00 UTC until Fri 26 Mar 00:00"),
        ("holiday March 20th-25th", "from Sat 20 Mar 00:00 UTC until Fri 26 Mar 00:00"),
        ("holiday 27 Feb to 3 Mar", "on holiday until Thu 4 Mar 00:00"),
        ("holiday 24 Dec-2 Jan", "from Fri 24 Dec 00:00 UTC until Mon 3 Jan 00:00"),
        ("holiday 2027-03-05 to 2027-03-06", "from Fri 5 Mar 00:00 UTC until Sun 7 Mar 00:00"),
    ],
)
async def test_times_are_read_as_people_type_them(room, typed, told):
    await room.do("bob", "new qeshm; join allied", now=hour(0))
    assert told in (await room.do("bob", typed)).text()


async def test_a_bad_time_is_refused(game):
    for typed in (
        "remind 5m",
        "remind quiet 25-7",
        "remind Atlantis",
        "deadline 0h",
        "deadline soon",
        "holiday 31 Feb",
    ):
        await game.refuse("malformed", "bob", typed)
    await game.refuse("limit", "bob", "holiday 99999 days")
    await game.refuse("forbidden", "dan", "holiday 3 days")


async def test_there_is_no_deadline_until_both_sides_agree(game):
    await game.do("ann", "deadline 1 day")
    assert (await at(game, 100))["waiting"] == ["bob"]


async def test_after_a_warning_and_the_deadline_doctrine_plays(game):
    await game.do("bob", "remind off")
    await agree_deadline(game, "2 days")
    assert await reminded(game, [35, 36, 47]) == [36]
    await game.restart()
    late = await at(game, 48)
    assert late["waiting"] == ["ann"]
    assert "deadline has passed" in late.text("#table")
    assert "doctrine has played" in late.text("@bob")
    assert "Deadline: Fri 5 Mar 12:00 UTC" in late.text("@ann")


async def test_a_holiday_stops_the_clock_and_the_reminders(game):
    await agree_deadline(game, "2 days")
    await game.do("bob", "holiday 20-25 June; holiday 3 days", now=hour(10))
    assert await reminded(game, [24, 81, 82]) == [82]
    assert "20 Jun" in (await game.do("ann", "deadline")).text()
    assert [(await at(game, each))["waiting"] for each in (119, 120)] == [["bob"], ["ann"]]


async def test_remind_also_takes_a_holiday_or_a_deadline(game):
    assert "bob is on holiday" in (await game.do("bob", "remind holiday 3 days")).text("#table")
    assert "proposes a deadline" in (await game.do("bob", "remind deadline 2 days")).text("#table")


async def test_coming_back_early_starts_the_clock_again(game):
    await agree_deadline(game, "1 day")
    await game.do("bob", "holiday 2 weeks", now=hour(4))
    await game.do("bob", "holiday off", now=hour(34))
    assert [(await at(game, each))["waiting"] for each in (53, 54)] == [["bob"], ["ann"]]


async def test_taking_back_done_earns_no_time(game):
    await game.reach("movement", "allied")
    await agree_deadline(game, "1 day")
    assert (await game.do("ann", "done", now=hour(20)))["waiting"] == ["bob"]
    await game.do("ann", "undo", now=hour(22))
    assert "Allied has until Tue 2 Mar 14:00" in (await game.do("ann", "deadline")).text()


async def test_the_bots_downtime_counts_against_nobody(game):
    await agree_deadline(game, "1 day")
    await at(game, 10)
    await game.restart()
    game.table.clock.fixed = (MONDAY_NOON + timedelta(hours=110)).timestamp()
    await game.table.bot.timer.tick(regular=True)
    assert [(await at(game, each))["waiting"] for each in (123, 124)] == [["bob"], ["ann"]]


async def test_deadlines_do_not_play_out_a_game_that_everyone_has_left(game):
    await agree_deadline(game, "1 hour")
    answers = [await at(game, each) for each in range(1, 10)]
    assert sum("deadline has passed" in answer.text("#table") for answer in answers) == 6
    assert not answers[-1]["over"]


async def test_a_player_who_takes_no_direct_messages_is_reminded_in_the_channel(game, monkeypatch):
    send = game.table.send

    async def blocked(to, message, key):
        if isinstance(to, User):
            raise DirectMessagesBlocked("Allow direct messages.")
        await send(to, message, key)

    monkeypatch.setattr(game.table, "send", blocked)
    await game.do("bob", "auto")
    assert (await at(game, 24)).text(
        "#table"
    ) == "Reminder: Waiting for @ann (Allied): choose a Gulf Ally to stage from."
