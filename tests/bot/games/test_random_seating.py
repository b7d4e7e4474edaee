"""Five users give random seat, manager, consent and privacy commands. A model of who said what judges the outcome."""

import asyncio
import re
from collections import defaultdict
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bot.storage import games
from tests.bot.room import Room, day

USERS = ("ann", "bob", "cat", "dan", "mo")
MANAGERS = ("bob", "mo")
SIDES = ("allied", "non-allied")
users, sides = st.sampled_from(USERS), st.sampled_from(SIDES)


class Seats(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        self.runner, self.room, self.today = asyncio.Runner(), Room(folder), 0
        self.runner.run(self.room.__aenter__())
        # By side, everyone who has been shown its secrets.
        self.insiders = {side: set() for side in SIDES}
        # By the user who asked, each who has agreed to a request of theirs, with the sides that they then held.
        self.consents = defaultdict(set)
        # The users whose own offer stands, and by user the day on which a manager opened their seat.
        self.offers, self.opened = set(), {}
        self.waiting_since, self.visitors = {}, set()

    def teardown(self):
        self.runner.run(self.room.__aexit__())
        self.runner.close()

    @initialize(team=st.booleans())
    def begin(self, team):
        self.runner.run(self.room.begin("any-old-port", now=day(0)))
        self.game = self.load()
        self.note_position()
        if team:
            self.say("cat", "seat join allied")
            self.answer_as("ann", "agree", self.game.details.proposals.open[0])

    @rule(user=users, side=sides, verb=st.sampled_from(["seat join", "seat take", "join"]))
    def ask_for_a_side(self, user, side, verb):
        self.say(user, f"{verb} {side}")

    @rule(user=users, holder=users)
    def ask_for_a_seat(self, user, holder):
        self.say(user, f"seat take {holder}")

    @rule(user=users, heir=st.none() | users)
    def offer(self, user, heir):
        if self.say(user, f"seat offer @{heir}" if heir else "seat offer")["ok"]:
            self.offers.add(user)

    @rule(user=users)
    def keep(self, user):
        if self.say(user, "seat keep")["ok"]:
            self.offers.discard(user)
            self.opened.pop(user, None)

    @rule(user=st.sampled_from(MANAGERS), holder=users, taker=st.none() | users, days=st.sampled_from([0, 2, 3]))
    def replace(self, user, holder, taker, days):
        if self.say(user, f"manage replace {holder}")["ok"]:
            self.opened.setdefault(holder, self.today)
        if taker:
            self.wait(days)
            self.ask_for_a_seat(taker, holder)

    @rule(user=users, side=sides, term=st.sampled_from(["for 1 turn", "off"]))
    def computer(self, user, side, term):
        self.say(user, f"seat computer {side} {term}")

    @rule(
        user=users,
        command=st.sampled_from(
            ["leave", "forget me confirm", "watch", "draw", "deadline 30 days", "holiday 30 days", "umpire volunteer"]
        ),
    )
    def give(self, user, command):
        self.say(user, command)

    @rule(user=users, command=st.sampled_from(["seat channel confirm", "status"]))
    def use_the_den(self, user, command):
        self.visitors.add(user)
        self.say(user, f"game {self.room.code} {command}", channel="den")

    @rule(user=users, word=st.sampled_from(["agree", "agree", "refuse"]), which=st.integers(0, 3), asked=st.booleans())
    def answer(self, user, word, which, asked):
        if proposals := self.game.details.proposals.open:
            proposal = proposals[which % len(proposals)]
            wanted = (name for need in proposal.needs for name in sorted(self.holders(self.game, need.side)))
            self.answer_as(next(wanted, user) if asked else user, word, proposal)

    @rule(days=st.sampled_from([1, 3, 7]))
    def wait(self, days):
        self.today += days
        self.say("dan", "seat")

    @rule(user=users)
    def play(self, user):
        if (hint := self.say(user, "hint"))["ok"] and user in hint["waiting"]:
            self.say(user, hint.buttons(f"@{user}")[0]["command"])

    @rule(user=users, side=sides)
    def look(self, user, side):
        assert self.say(user, f"as {side} map")["ok"] == (user in self.holders(self.game, side))

    @invariant()
    def nobody_waits_on_someone_who_cannot_answer(self):
        if not self.game.active:
            return
        shown = {user: self.say(user, "seat") for user in USERS} if self.game.details.proposals.open else {}
        described = {line for answer in shown.values() for line in answer.text().splitlines() if " to agree." in line}
        answerable = {each["command"] for a in shown.values() for each in a.buttons() if " agree " in each["command"]}
        assert len(described) <= len(answerable)
        for side in self.game.details.waiting:
            offered = {each.user for each in self.game.details.seating.vacancies if each.heir is None}
            seats = self.game.seats_of(side)
            assert any(seat.user.id in USERS or seat.computer or seat.user in offered for seat in seats)

    def answer_as(self, user, word, proposal):
        given = {(user, side) for side in SIDES if user in self.holders(self.game, side) and word == "agree"}
        earlier = set(self.consents[proposal.by.user.id])
        self.consents[proposal.by.user.id] |= given
        if not self.say(user, f"{word} {proposal.number}")["ok"]:
            self.consents[proposal.by.user.id] = earlier

    def say(self, user, text, **fields):
        said = self.room.say(user, text, now=day(self.today), manager=user in MANAGERS, **fields)
        answer = self.runner.run(said)
        before, self.game = self.game, self.load()
        assert answer["error"] != "internal"
        assert all(name in USERS or name.startswith("computer") for name in answer["waiting"])
        assert not re.search("(needs|asked|for) @?A former player", answer.text())
        if self.game.active:
            self.judge_seats(before, user)
            self.judge_pictures(before, answer)
        self.note_position()
        return answer

    def judge_seats(self, before, actor):
        for side in SIDES:
            old, new = self.holders(before, side), self.holders(self.game, side)
            staying = {user for user in old if not self.is_forfeit(user, side)}
            for user in new - old:
                self.judge_newcomer(before, user, side, staying)
            for user in old - new - {actor}:
                agreed = any((user, side) in self.consents[heir] for heir in new)
                assert user in self.offers or agreed or user not in staying, f"{user} lost {side} before their time"
            if self.room.heard[-1].text().count(f"The computer plays {side.title()}"):
                assert actor in old or not staying, f"the computer took {side} without its word"
            for user in new - old:
                self.consents.pop(user, None)
        for user in USERS:
            if not any(user in self.holders(self.game, side) for side in SIDES):
                self.offers.discard(user)
                self.opened.pop(user, None)

    def judge_newcomer(self, before, user, side, staying):
        agreeing = {held for giver, held in self.consents[user] if giver != user}
        assert not staying or side in agreeing or staying & self.offers, f"{user} joined {side} uninvited"
        for other in (other for other in SIDES if other != side and user in self.insiders[other]):
            assert side in agreeing or self.insiders[side] <= {user}, f"{user} saw {side} too, without its word"
            assert other in agreeing or self.holders(before, other) <= {user}, f"{user} left with {other}'s secrets"

    def judge_pictures(self, before, answer):
        for message in answer["messages"]:
            for side in {alt.split()[0] for alt in message["alt"]} & set(SIDES):
                team = self.holders(before, side) | self.holders(self.game, side)
                if message["to"] == "#den":
                    assert not self.visitors & ({seat.user.id for seat in self.game.seats} - team)
                    self.insiders[side] |= self.visitors
                else:
                    assert message["to"].removeprefix("@") in team

    def is_forfeit(self, user, side):
        silent = self.today >= self.waiting_since.get(side, self.today) + 7
        return user in self.opened and (silent or self.today >= self.opened[user] + 3)

    def note_position(self):
        self.waiting_since = {side: self.waiting_since.get(side, self.today) for side in self.game.details.waiting}
        for side in SIDES:
            self.insiders[side] |= self.holders(self.game, side)

    def load(self):
        async def read():
            async with self.room.table.bot.database.reading() as db:
                return await games.load(db, self.room.code)

        return self.runner.run(read())

    @staticmethod
    def holders(game, side):
        return {seat.user.id for seat in game.seats_of(side)} & set(USERS)


@pytest.mark.usefixtures("sketches", "no_faults")
def test_seats_and_secrets_change_hands_only_by_consent(tmp_path):
    numbers = count()
    run_state_machine_as_test(lambda: Seats(tmp_path / str(next(numbers))), settings=settings(stateful_step_count=40))
