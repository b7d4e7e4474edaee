import asyncio
import threading
from collections import defaultdict

import pytest

import render
from bot.app import Bot
from bot.delivery import dispatch, pictures
from bot.messages import (
    Channel,
    DirectMessagesBlocked,
    Message,
    NotConnected,
    Readership,
    Request,
    TryLater,
    Undeliverable,
    Unreachable,
    User,
)
from bot.storage import outbox
from bot.storage.letters import Addressed, Letter
from bot.workers import Background, pool

HALL, ANNEX = Channel("test", "", "hall"), Channel("test", "", "annex")
ANN, BOB = User("test", "", "ann"), User("test", "", "bob")
DAY = 86400


def words(message):
    return "".join(span if isinstance(span, str) else getattr(span, "text", "@") for span in message.text)


class Post:
    """A platform that fails as it is told to, and a bot with a clock that moves only by hand."""

    platform = "test"

    def __init__(self, path):
        self.path, self.now, self.requests = path, 0.0, 0
        self.arrived, self.failures, self.keys = defaultdict(list), defaultdict(list), []
        self.stalled, self.changed = set(), asyncio.Event()

    async def open(self):
        self.bot = await Bot.open(self.path, "test", lambda: self.now)
        self.bot.outbox.add(self)

    async def send(self, to, message, key):
        self.keys.append(key)
        if self.failures[to]:
            raise self.failures[to].pop(0)
        while to in self.stalled:
            await self.changed.wait()
        self.arrived[to].append(message)
        self.notify()

    async def readership(self, channel, users):
        return Readership(False, frozenset())

    def notify(self):
        self.changed.set()
        self.changed = asyncio.Event()

    async def until(self, condition):
        async with asyncio.timeout(10):
            while not condition():
                await self.changed.wait()

    async def ask(self, user, text, channel=HALL):
        self.requests += 1
        reply = await self.bot.referee.handle(Request(str(self.requests), user, user.id, channel, text))
        assert reply.error is None, reply
        return reply

    async def begin(self, scenario="qeshm"):
        for user, text in ((ANN, f"new {scenario}"), (ANN, "join allied"), (BOB, "join non-allied"), (ANN, "start")):
            await self.ask(user, text)

    async def wait(self, seconds=0):
        self.now += seconds
        await self.bot.outbox.drain()

    def read(self, to):
        return [words(message) for message in self.arrived[to]]

    async def statuses(self):
        async with self.bot.database.reading() as db:
            return [status for (status,) in await db.rows("SELECT status FROM outbox")]


@pytest.fixture
async def post(tmp_path, sketches):
    post = Post(tmp_path / "games.db")
    await post.open()
    yield post
    await post.bot.close()


async def test_a_failed_post_is_retried_with_its_key_and_nothing_overtakes_it(post):
    post.failures[HALL] = [TryLater("outage"), TryLater("slow down", 30)]
    await post.ask(ANN, "new qeshm; join allied")
    for seconds in (0, 1, 29):
        await post.wait(seconds)
        assert not post.arrived[HALL]
    await post.wait(1)
    first, second = post.read(HALL)
    assert "Qeshm If You Can" in first
    assert "ann plays" in second
    assert post.keys[0] == post.keys[1] == post.keys[2] != post.keys[3]
    assert await post.statuses() == []


async def test_what_was_not_sent_goes_after_a_restart_with_its_picture(post):
    await post.begin()
    await post.bot.close()
    await post.open()
    await post.wait()
    assert "Waiting for" in post.read(HALL)[-1]
    assert [file.alt.split()[0] for file in post.arrived[BOB][-1].files] == ["non-allied"]


async def test_a_stalled_destination_holds_up_no_other(post):
    post.stalled.add(HALL)
    post.bot.outbox.start()
    await post.ask(ANN, "new qeshm; join allied")
    await post.ask(ANN, "new qeshm", ANNEX)
    await post.until(lambda: post.arrived[ANNEX])
    assert not post.arrived[HALL]
    post.stalled.clear()
    post.notify()
    await post.until(lambda: len(post.arrived[HALL]) == 2)
    await post.wait()
    assert len(post.keys) == len(set(post.keys)) == 3


async def test_a_dead_message_is_set_aside_and_later_pruned(post):
    post.failures[HALL] = [Undeliverable("too large")]
    await post.ask(ANN, "new qeshm; join allied")
    await post.wait()
    joined, notice = post.read(HALL)
    assert "ann plays" in joined
    assert "could not be delivered" in notice
    assert await post.statuses() == ["dead"]
    await post.wait(31 * DAY)
    assert await post.statuses() == []


async def test_a_post_that_meets_a_fault_steps_aside_and_goes_once_that_is_mended(post):
    post.failures[HALL] = [KeyError("a fault")] * 5
    await post.ask(ANN, "new qeshm; join allied")
    for _ in range(5):
        await post.wait(10)
    joined, notice = post.read(HALL)
    assert "ann plays" in joined
    assert "is held up" in notice
    post.failures[HALL] = [KeyError("a fault")] * 20
    for _ in range(21):
        await post.wait(2 * DAY)
    assert ["Qeshm If You Can" in text for text in post.read(HALL)] == [False, False, True]
    assert await post.statuses() == []


async def test_a_letter_that_cannot_be_read_is_set_aside(post):
    await post.ask(ANN, "new qeshm")
    async with post.bot.database.writing() as db:
        await db.run("UPDATE outbox SET letter = x'00'")
    for _ in range(5):
        await post.wait(10)
    assert await post.statuses() == ["dead"]
    assert ["could not be delivered" in text for text in post.read(HALL)] == [True]


async def test_a_notice_that_fails_brings_no_other(post):
    post.failures[HALL] = [Undeliverable("no")] * 50
    await post.ask(ANN, "new qeshm")
    await post.wait()
    assert await post.statuses() == ["dead", "dead"]


@pytest.mark.parametrize("failure", [Unreachable("closed"), NotConnected("bad token"), TryLater("outage")], ids=repr)
async def test_the_posts_of_an_unfinished_game_wait_as_long_as_it_takes(post, failure):
    post.failures[HALL] = [failure] * 40
    await post.ask(ANN, "new qeshm; join allied")
    for _ in range(41):
        await post.wait(2 * DAY)
    assert ["ann plays" in text for text in post.read(HALL)] == [False, True]
    assert len(post.arrived[ANN]) == isinstance(failure, Unreachable)


async def test_so_do_its_direct_messages(post):
    post.failures[BOB] = [Unreachable("deactivated")] * 20
    await post.begin()
    for _ in range(21):
        await post.wait(2 * DAY)
    assert post.arrived[BOB][-1].buttons


async def test_and_the_posts_of_a_damaged_game_that_may_yet_be_mended(post):
    post.failures[HALL] = [Unreachable("closed")] * 2
    await post.ask(ANN, "new qeshm")
    async with post.bot.database.writing() as db:
        await db.run("UPDATE games SET details = '[]'")
    for _ in range(3):
        await post.wait(40 * DAY)
    assert "Qeshm If You Can" in post.read(HALL)[0]


@pytest.mark.parametrize("failure", [Unreachable("closed"), TryLater("outage"), KeyError("a fault")], ids=repr)
async def test_those_of_a_finished_game_are_given_up_in_the_end(post, failure):
    post.failures[HALL] = [failure] * 50
    await post.ask(ANN, "new qeshm; cancel")
    await post.wait(31 * DAY)
    await post.wait(31 * DAY)
    assert await post.statuses() == []


async def test_many_stalled_destinations_hold_up_no_other(post, monkeypatch):
    monkeypatch.setattr(dispatch, "STALLED_SECONDS", 0.01)
    post.stalled.update(Channel("test", "", str(number)) for number in range(20))
    for channel in (*post.stalled, ANNEX):
        await post.ask(ANN, "new qeshm", channel)
    post.bot.outbox.start()
    await post.until(lambda: post.arrived[ANNEX])
    post.stalled.clear()
    post.notify()


async def test_a_blocked_player_is_told_once_and_the_channel_learns_nothing(post):
    post.failures[BOB] = [DirectMessagesBlocked("Turn them on.")] * 50
    await post.begin()
    await post.wait()
    assert "Turn them on." in post.read(HALL)[-1]
    assert not any("auto" in button.command for message in post.arrived[HALL] for button in message.buttons)
    *missed, status = (await post.ask(BOB, post.arrived[HALL][-1].buttons[0].command)).messages
    assert "So far" in words(missed[-1])
    assert "Turn them on." in words(status)
    await post.ask(BOB, status.buttons[0].command)
    while len(post.failures[BOB]) == 49:
        await post.ask(ANN, (await post.ask(ANN, "hint")).messages[0].buttons[0].command)
        await post.wait()
    assert sum("Turn them on." in text for text in post.read(HALL)) == 1


async def test_a_picture_that_fails_becomes_a_note(post, monkeypatch):
    monkeypatch.setattr(render, "report", lambda view, events: 1 / 0)
    await post.begin()
    await post.wait()
    *_, prompt = post.arrived[BOB]
    assert "could not draw" in words(prompt)
    assert prompt.buttons
    assert not prompt.files


async def test_maps_are_drawn_off_the_loop_in_a_bounded_queue(post, monkeypatch):
    await post.begin()
    release, look = threading.Event(), render.look
    monkeypatch.setattr(pool, "MOST_EACH", 2)
    monkeypatch.setattr(render, "look", lambda view, where: release.wait(10) and look(view, where))
    asking = [asyncio.create_task(post.ask(ANN, f"map {hex}")) for hex in (2208, 2209, 2310)]
    (turned_away,), _ = await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
    release.set()
    assert "too busy" in words(turned_away.result().messages[0])
    assert sorted(len(reply.messages[0].files) for reply in await asyncio.gather(*asking)) == [0, 1, 1]


async def test_secret_news_that_is_refused_comes_with_the_next_private_reply(post):
    await post.begin()
    await post.wait()
    posts, post.failures[ANN] = len(post.arrived[HALL]), [DirectMessagesBlocked("Turn them on.")]
    async with post.bot.database.writing() as db:
        ((code,),) = await db.rows("SELECT code FROM games")
        await outbox.add(db, code, [Addressed(ANN, Letter(Message(("A secret.",))), "news")], post.now)
    await post.wait()
    await post.wait(90 * DAY)
    assert len(post.arrived[HALL]) == posts
    replies = [await post.ask(user, "units") for user in (BOB, ANN, ANN)]
    assert ["A secret." in map(words, reply.messages) for reply in replies] == [False, True, False]


async def test_a_run_of_orders_is_posted_three_minutes_after_its_last_one(post):
    await post.begin()
    await post.wait(100)
    before = len(post.arrived[HALL])
    for unit in ("44QBH", "8Najaf"):
        await post.ask(BOB, f"place {unit} at 2410")
        await post.wait(179)
        assert len(post.arrived[HALL]) == before
    await post.wait(1)
    assert len(post.arrived[HALL]) == before + 1


async def test_orders_from_two_places_at_once_are_both_kept(post):
    await post.begin()
    await asyncio.gather(post.ask(BOB, "place 44QBH at 2410"), post.ask(BOB, "place 8Najaf at 2410", None))
    stack = words((await post.ask(BOB, "units 2410")).messages[0])
    assert "44QBH" in stack
    assert "8Najaf" in stack


async def test_one_persons_games_leave_places_for_the_posts_of_others(post, monkeypatch):
    add_to, drawing, never = pictures.PictureMaker.add_to, [], asyncio.Event()

    async def slowly_for_bob(picture_maker, letter, account):
        if account == Background("games", BOB):
            drawing.append(letter)
            await never.wait()
        return await add_to(picture_maker, letter, account)

    for number in range(20):
        channel = Channel(HALL.platform, HALL.realm, f"room-{number}")
        await post.bot.referee.handle(Request(f"opening-{number}", BOB, "Bob", channel, "new qeshm"))
    await post.ask(ANN, "new qeshm")
    monkeypatch.setattr(pictures.PictureMaker, "add_to", slowly_for_bob)
    post.bot.outbox.start()
    try:
        async with asyncio.timeout(20):
            while not post.arrived[HALL]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert len(drawing) == 4
    finally:
        never.set()
