from contextlib import ExitStack

from bot.record.verify import verify
from engine.games import ruleset
from engine.iran.decisions import StagingChoice
from tests.bot.exports import exported
from tests.engine.umpire.breaking import Fault, broken

OTHER = {"ann": "bob", "bob": "ann"}
STEPS = ("strait-mines", "weather", "initiative", "combat-roll", "end-phase", "victory")


async def insist(room, user, text):
    """Follows the advice after each fault, until the command or a skip in its place has gone through."""
    while (answer := await room.say(user, text))["error"] == "internal":
        assert "Fault" not in answer.text()
        if "pass over the decision" in answer.text():
            await room.do(user, "umpire skip")
            await insist(room, OTHER[user], "agree")
            return
        asked = await room.do(user, answer.command("Ask to skip"))
        await room.do(OTHER[user], asked.command("Agree"))
        if " at " in text:
            return
    assert answer["ok"], answer.text()


async def test_players_follow_the_advice_past_every_fault_and_finish(fallible_room, monkeypatch):
    room = fallible_room

    def fail(*_):
        raise Fault

    for answer in ruleset((), False, "").answers[StagingChoice].values():
        monkeypatch.setitem(vars(answer), "check", fail)
    with ExitStack() as faults:
        for title in (*STEPS, "decision:strikes"):
            faults.enter_context(broken(title))
        await room.do("ann", "new qeshm; join allied")
        await room.do("bob", "join non-allied")
        await insist(room, "ann", "start")
        while not (last := room.heard[-1])["over"]:
            user = last["waiting"][0]
            hint = await room.say(user, "hint")
            await insist(room, user, hint.buttons()[0]["command"] if hint["ok"] else "hint")
    record = await exported(room, "eve")
    events = [entry["event"] for entry in record["events"]]
    assert {event["step"] for event in events if event["tag"] == "step-skipped"} == set(STEPS)
    rulings = " ".join(event["what"] for event in events if event["tag"] == "umpired")
    assert "Skip the Allied staging decision" in rulings
    assert "Skip the Allied strikes decision" in rulings
    assert (record["turn"], verify(record).faults) == (4, ())
