"""Doctrine, plans, odds and catching up, as players meet them."""

import re

from bot.games import delegation
from engine.core.state import Run
from engine.series.sequence import Turn
from tests.bot.room import Room, set_up
from tests.positions import position

FRONT = {"173": "2309", "1/82": "2409", "2/82": "2409", "44QBH": "2410", "8Najaf": "2310", "1/23": "2608"}
ATTACK = "attack 2410 with 1/82 2/82"


def front(segment):
    """That Allied segment, then Iran's movement and combat, then the next turn."""
    game = position(place=FRONT, at=None, tracks={("air-points", "non-allied"): 2})
    reply = (Run("basic-movement", "non-allied"), Run("basic-combat", "non-allied"))
    game.act(lambda: game.push(Run(f"basic-{segment}", "allied"), *reply, Turn()))
    return game


async def test_doctrine_defends_and_its_owner_is_told_afterwards(room):
    await set_up(room, front("combat"))
    assert (await room.do("bob", "doctrine hold 2410; spend 1 Air Point there")).readers == {"@bob"}
    fought = await room.do("ann", ATTACK)
    assert (fought["waiting"], fought.readers) == (["ann"], {"#table", "@ann"})
    assert re.search(r"defense of Suza \(2410\): 44 QBH; 1 Air Point\.", fought.text("#table"))
    assert "doctrine" not in fought.text().lower()
    (briefing,) = (await room.do("ann", "advance")).to("@bob")
    assert "Your doctrine gave “defend lead 44QBH air 1” at Suza (2410): you said to hold it." in briefing["text"]
    assert "Attack on Suza" in briefing["text"]
    assert briefing["alt"][0].startswith("non-allied")


async def test_a_doctrine_that_does_not_fit_asks_and_tells_its_owner_alone_why(room):
    await set_up(room, front("combat"))
    await room.do("bob", "doctrine lead 1/23 at 2410")
    asked = await room.do("ann", ATTACK)
    assert asked["waiting"] == ["bob"]
    assert "1/23 Cdo is not among the defenders" in asked.text("@bob")
    assert "1/23" not in asked.text("#table") + asked.text("@ann")


async def test_each_player_is_shown_the_default_and_can_change_it_by_buttons(room):
    started = await room.begin()
    assert all("spends up to 2 Air Points" in started.text(player) for player in ("@ann", "@bob"))
    answer = await room.do("ann", started.command("Change doctrine", "@ann"))
    for label in ("Hold a place", "Suza", "Preset: thrifty", "Pass elite"):
        answer = await room.do("ann", answer.command(label))
    assert re.search(r"thrifty.*1\. hold 2410\n2\. pass elite", answer.text(), re.DOTALL)
    assert "hold 2410" not in (await room.do("ann", answer.command("Forget: hold"))).text()
    await room.refuse("malformed", "ann", "doctrine hold 2309; frobnicate")
    await room.refuse("forbidden", "eve", "doctrine")
    await room.refuse("forbidden", "bob", "as allied doctrine")


async def test_two_sides_that_pass_everything_reach_the_end_in_one_request(room):
    await room.do("ann", "new qeshm; join allied; doctrine pass all; answer everything")
    await room.do("bob", "join non-allied; doctrine pass all; answer everything")
    ended = await room.do("ann", "start")
    assert (ended["over"], ended["winner"]) == (True, "non-allied")
    assert "replay of" in ended.to("#table")[-1]["alt"][0]
    assert "Your doctrine gave" in ended.text("@bob")


async def test_a_fault_in_doctrine_asks_the_player_and_keeps_the_attack(fallible_room, monkeypatch):
    await set_up(fallible_room, front("combat"))
    monkeypatch.setattr(delegation, "answer_for", lambda *_, **__: 1 / 0)
    asked = await fallible_room.do("ann", ATTACK)
    assert asked["waiting"] == ["bob"]
    assert "fault of my own" in asked.text("@bob")


async def test_a_reply_left_in_advance_survives_a_restart_and_keeps_nobody_waiting(tmp_path, sketches, no_faults):
    async with Room(tmp_path, on_disk=True) as room:
        await set_up(room, front("movement"))
        drafted = await room.do(
            "bob", "plan if 2209 is lost: move 1/23 to 2408; move 1/23 to 2509 unless 2209 is lost; done; combat: done"
        )
        assert drafted.readers == {"@bob"}
        assert "('2608', '2509')" in drafted.to("@bob")[0]["alt"][0]
        await room.do("bob", drafted.command("Submit"))
        await room.restart()
        assert "1/23" not in (await room.do("ann", "plan")).text()
        answer = await room.do("ann", "done")
        assert (await room.game()).units["1/23"].at == "2509"
        assert answer["turn"] == 2
        assert not re.search(r"\bplan\b", answer.text("#table"))
        await room.refuse("illegal", "ann", "undo")


async def test_a_plan_is_built_by_buttons_and_a_second_tap_adds_nothing(room):
    await set_up(room, front("movement"))
    answer = await room.do("bob", "plan")
    for label in ("Combat", "Gavarzin", "Attack"):
        pressed = answer.command(label)
        answer = await room.do("bob", pressed)
    await room.refuse("stale", "bob", pressed)
    for label in ("Stop if 8 Najaf", "End the combat", "Submit"):
        answer = await room.do("bob", answer.command(label))
    assert re.findall(r"\d\. `(.*)`", answer.text()) == ["attack 2309 with 8Najaf", "stop if 8Najaf is hurt", "done"]
    assert "submitted" in answer.text()


async def test_done_is_taken_back_until_it_is_answered_and_a_stopped_plan_stands_again(room):
    await set_up(room, front("movement"))
    await room.do("bob", "plan move 1/23 to 2409; done; submit")
    ended = await room.do("ann", "done")
    assert "Units that have not moved: 173, 1/82 and 2/82" in ended.text("@ann")
    assert "Your plan stopped at “move 1/23 to 2409”" in ended.text("@bob")
    back = await room.do("ann", ended.command("Take it back"))
    assert back["waiting"] == ["ann"]
    assert "not your turn yet" in back.text("@bob")
    assert "submitted" in (await room.do("bob", "plan")).text()
    await room.do("ann", "done")
    await room.do("bob", "move 1/23 to 2509")
    await room.refuse("illegal", "ann", "undo")


async def test_a_plan_whose_time_has_passed_is_not_offered_for_submitting(room):
    await set_up(room, front("movement"))
    await room.do("ann", "plan move 173 to 2209")
    await room.do("ann", "done")
    labels = [button["label"] for button in (await room.do("ann", "plan")).buttons()]
    assert ("Clear" in labels, "Submit" in labels) == (True, False)


async def test_taking_back_done_tells_nothing_of_secret_orders_given_since(tmp_path, sketches, no_faults):
    seen, layouts = [], []
    for index, secrets in enumerate(
        ([], ["hide real 2108"], ["hide real 2108", "undo"], ["plan missile-placement: hide real 2108; submit"])
    ):
        game = position("persian-incursion", place={"173": "uae"}, at=None)
        game.act(lambda game=game: game.push(Run("basic-movement", "allied"), Run("hide-missiles", "non-allied")))
        async with Room(tmp_path / str(index)) as room:
            await set_up(room, game, "persian-incursion")
            await room.do("ann", "done")
            for text in secrets:
                assert (await room.do("bob", text)).readers == {"@bob"}
            answers = [await room.do("ann", text) for text in ("undo", "done")]
            seen.append([(a.text(reader), a.buttons(reader)) for a in answers for reader in ("@ann", "#table")])
            layouts.append((await room.game()).corners["missiles"].layout)
            if index == 1:
                assert "“hide real at 2108” is void" in answers[1].text("@bob")
    assert seen == [seen[0]] * 4
    assert layouts == [{}, {}, {}, {"2108": True}]


async def test_odds_change_nothing_and_their_button_gives_the_order(room):
    await set_up(room, front("combat"))
    await room.do("bob", "doctrine yield everywhere")
    before = await room.contents()
    odds = await room.do("ann", "odds attack Suza")
    assert "If you could give" in (await room.do("bob", "odds attack 2309 with 8Najaf")).text()
    assert (odds.readers, await room.contents()) == ({"@ann"}, before)
    assert sum(map(int, re.findall(r"(\d+)%", odds.text()))) == 100
    figures = re.search(r"Attack on Suza \(2410\): 6 against 2.*?(?=\n  On column)", odds.text(), re.DOTALL)[0]
    assert figures in (await room.do("ann", odds.buttons()[0]["command"])).text("#table")
    await room.refuse("illegal", "ann", "odds attack 2608")
    await room.refuse("malformed", "ann", "odds")


async def test_a_long_story_is_told_without_its_arithmetic(room):
    await room.begin()
    await room.reach("movement", "non-allied")
    briefing = room.heard[-1].text("@bob")
    assert "Attack on" in briefing
    assert not re.search("Modifier|Roll #", briefing)
    assert "Modifier" in (await room.do("bob", room.heard[-1].command("Log", "@bob"))).text()


async def test_games_puts_first_those_that_await_you(room):
    await room.do("bob", "new any-old-port; join allied", channel="other")
    await room.begin()
    listed = (await room.do("bob", "games", channel=None)).text().splitlines()
    assert listed[0] == "One game awaits you."
    assert ("your turn" in listed[1], room.code in listed[1], "Not started" in listed[2]) == (True, True, True)
    assert "waiting for bob" in (await room.do("ann", "games")).text()
    assert "not in a game" in (await room.do("eve", "games")).text()


async def test_a_past_phase_is_shown_as_it_was(room):
    await room.begin()
    await room.refuse("illegal", "ann", "map past")
    await room.reach("strikes")
    posted = next(message["alt"][0] for message in room.heard[-1].to("#table") if message["alt"])
    await room.reach("combat")
    past, now = [(await room.do("eve", text)).to("@eve")[0]["alt"][0] for text in ("map turn 1 initiative", "map")]
    assert posted == past != now
    await room.refuse("illegal", "ann", "map turn 3")
    await room.refuse("malformed", "ann", "map turn 1 teatime")
